// Getting memory into the processor's cache before it is needed. None of this changes a result.
#pragma once

#include <cstddef>

#include "math/real.hpp"

namespace reprise {

inline constexpr std::size_t cache_line_bytes = 64;

/// Asks for the line that holds `address`, and does not wait for it.
REPRISE_INLINE void prefetch(const void* address) {
  __builtin_prefetch(address);
  // g++ takes a function that only prefetches for one that does nothing, and drops its calls.
  __asm__ volatile("");
}

/// The same for every line of an object's first `Bytes`.
template <std::size_t Bytes>
REPRISE_INLINE void prefetch_bytes(const void* object) {
  const auto* start = static_cast<const char*>(object);
  for (std::size_t offset = 0; offset < Bytes; offset += cache_line_bytes) prefetch(start + offset);
  prefetch(start + Bytes - 1);
}

}  // namespace reprise
