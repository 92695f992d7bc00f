#pragma once

#include <cstdint>
#include <string_view>

namespace reprise {

inline constexpr std::string_view product_version = "0.1.0";

/// Of the messages on a connection.
inline constexpr std::uint32_t protocol_version = 1;

/// Of snapshots, recordings and traces.
inline constexpr std::uint32_t format_version = 1;

/// Rises with any change to the bits that a released simulation computes.
inline constexpr std::uint32_t simulation_revision = 1;

}  // namespace reprise
