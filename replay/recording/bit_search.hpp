#pragma once

#include <cstdint>
#include <span>

namespace reprise {

/// Flips each bit in turn until `is_sound()` holds, and returns whether it did. Otherwise the bytes
/// are left as they were. Each try takes their size from `budget_bytes`, and the search stops when
/// that is spent. With a 64-bit checksum as the test, a wrong correction is not to be expected.
template <class Test>
bool correct_flipped_bit(std::span<std::uint8_t> bytes, std::uint64_t& budget_bytes,
                         const Test& is_sound) {
  for (std::uint8_t& byte : bytes) {
    for (unsigned bit = 0; bit < 8; ++bit) {
      if (budget_bytes < bytes.size()) return false;
      budget_bytes -= bytes.size();
      byte ^= static_cast<std::uint8_t>(1U << bit);
      if (is_sound()) return true;
      byte ^= static_cast<std::uint8_t>(1U << bit);
    }
  }
  return false;
}

}  // namespace reprise
