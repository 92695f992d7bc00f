#pragma once

#include <array>
#include <cstdint>

namespace reprise {

/// The first bytes of every recording.
/// As in PNG, these bytes do not survive a transfer that treats the file as text.
inline constexpr std::array<std::uint8_t, 8> log_magic = {0x89, 'R',  'P',  'L',
                                                          '\r', '\n', 0x1a, '\n'};

}  // namespace reprise
