#pragma once

#include <algorithm>
#include <cstdint>
#include <span>

#include "reprise/limits.hpp"

namespace reprise {

/// The most bytes that a search may hash unless it is the last resort. It is some seconds of work.
inline constexpr std::uint64_t ordinary_bit_search_bytes =
    std::min(limits::max_bit_search_bytes, std::uint64_t{64} << 30);

/// Flips each bit in turn until `is_sound()` holds, and returns whether it did. Otherwise the bytes
/// are left as they were. Each try takes `try_bytes` from `budget_bytes`, and the search stops when
/// that is spent. With a 64-bit checksum as the test, a wrong correction is not to be expected.
template <class Test>
bool correct_flipped_bit(std::span<std::uint8_t> bytes, std::uint64_t try_bytes,
                         std::uint64_t& budget_bytes, const Test& is_sound) {
  for (std::uint8_t& byte : bytes) {
    for (unsigned bit = 0; bit < 8; ++bit) {
      if (budget_bytes < try_bytes) return false;
      budget_bytes -= try_bytes;
      byte ^= static_cast<std::uint8_t>(1U << bit);
      if (is_sound()) return true;
      byte ^= static_cast<std::uint8_t>(1U << bit);
    }
  }
  return false;
}

}  // namespace reprise
