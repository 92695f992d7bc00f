#pragma once

#include <cstdint>
#include <vector>

#include "math/cache_warmer.hpp"
#include "math/real.hpp"

namespace reprise {

/// Which pairs of shape slots have which Pair. Open addressing, because pairs come and go in every
/// tick and the standard sets allocate for each.
class PairSet {
 public:
  bool contains(Index a, Index b) const { return cells_[find(key_of(a, b))] != empty; }
  /// True of most pairs that are in the set, and of no other. It takes no branch.
  bool surely_contains(Index a, Index b) const {
    const std::uint64_t key = key_of(a, b);
    const std::size_t home = home_of(key);
    return min(cells_[home] ^ key, cells_[(home + 1) & (cells_.size() - 1)] ^ key) == 0;
  }
  /// The pair's slot, or no_index.
  Index slot_of(Index a, Index b) const {
    const std::size_t cell = find(key_of(a, b));
    return cells_[cell] == empty ? no_index : slots_[cell];
  }
  void insert(Index a, Index b, Index slot);
  void erase(Index a, Index b);
  std::size_t size() const { return size_; }
  void warm(CacheWarmer& warmer) const { warmer.read(cells_); }

 private:
  /// No pair has the same slot twice.
  static constexpr std::uint64_t empty = 0;

  static std::uint64_t key_of(Index a, Index b) {
    return std::uint64_t{min(a, b)} << 32 | max(a, b);
  }
  std::size_t home_of(std::uint64_t key) const {
    // Fibonacci hashing (Knuth, volume 3, section 6.4).
    return std::size_t(key * 0x9E3779B97F4A7C15 >> shift_);
  }
  /// The key's cell, or the empty one where it belongs.
  std::size_t find(std::uint64_t key) const {
    std::size_t cell = home_of(key);
    while (cells_[cell] != empty && cells_[cell] != key) cell = (cell + 1) & (cells_.size() - 1);
    return cell;
  }

  int shift_ = 58;
  std::vector<std::uint64_t> cells_ = std::vector<std::uint64_t>(std::size_t{1} << (64 - shift_));
  /// By cell.
  std::vector<Index> slots_ = std::vector<Index>(cells_.size());
  std::size_t size_ = 0;
};

}  // namespace reprise
