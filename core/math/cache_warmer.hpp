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

  /// Reads each whole, or not at all if it is more than is left of the budget.
  template <class... Arrays>
  void read(const Arrays&... arrays) {
    (read_bytes(std::data(arrays), std::size(arrays) * sizeof *std::data(arrays)), ...);
  }

  /// Returns whether it did.
  bool read_bytes(const void* start, std::size_t size) {
    if (size > bytes_left_) return false;
    bytes_left_ -= size;
    // Loads, because the processor drops prefetches that come this fast.
    const auto* bytes = static_cast<const volatile unsigned char*>(start);
    for (std::size_t offset = 0; offset < size; offset += cache_line_bytes) (void)bytes[offset];
    return true;
  }

 private:
  std::size_t bytes_left_;
};

}  // namespace reprise
