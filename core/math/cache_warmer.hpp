#pragma once

#include <cstddef>
#include <iterator>

#include "math/prefetch.hpp"

namespace reprise {

/// Reads memory only to bring it into the cache, up to a budget. Reading an array from end to end
/// takes a fraction of the time that missing its lines one by one would.
class CacheWarmer {
 public:
  explicit CacheWarmer(std::size_t budget_bytes) : bytes_left_(budget_bytes) {}

  /// Reads each whole, or not at all if it is more than is left of the budget. No other thread may
  /// be writing to them.
  template <class... Arrays>
  void read(const Arrays&... arrays) {
    (read_bytes(std::data(arrays), std::size(arrays) * sizeof *std::data(arrays)), ...);
  }

  /// Takes that much of the budget, if it is left.
  bool spend(std::size_t bytes) {
    if (bytes > bytes_left_) return false;
    bytes_left_ -= bytes;
    return true;
  }
  std::size_t bytes_left() const { return bytes_left_; }

 private:
  void read_bytes(const void* start, std::size_t size) {
    if (!spend(size)) return;
    // Loads, because the processor drops prefetches that come this fast.
    const auto* bytes = static_cast<const volatile unsigned char*>(start);
#pragma GCC unroll 8
    for (std::size_t offset = 0; offset < size; offset += cache_line_bytes) (void)bytes[offset];
  }

  std::size_t bytes_left_;
};

}  // namespace reprise
