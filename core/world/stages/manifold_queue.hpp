#pragma once

#include "dynamics/pair_kernels.hpp"
#include "math/prefetch.hpp"
#include "world/stages/pair_summaries.hpp"

namespace reprise {

/// The pairs whose manifolds one thread must find again. They wait until there are enough to sort
/// by their kinds of shape, so that like pairs share lanes and run through the same code in turn.
class ManifoldQueue {
 public:
  ManifoldQueue(WorldState& world, const PairKernels& kernels) : world_(world), kernels_(kernels) {}

  /// The pair's summary must be clear.
  REPRISE_INLINE void add(ListedPair listed) {
    if (count_ == capacity) flush();
    waiting_[count_++] = listed;
    for (const Index slot : listed.pair->shape) {
      const Shape& shape = world_.shapes[slot];
      prefetch(&shape.collider);
      prefetch(&shape.one_way);
      prefetch(&shape.materials);
    }
    prefetch(&world_.bodies[listed.entry->body_a].local_centre);
    prefetch(&world_.bodies[listed.entry->body_b].local_centre);
  }
  /// Brings all that wait up to date.
  void flush();

 private:
  /// Pairs that wait longer would leave the cache.
  static constexpr std::size_t capacity = 192;
  /// Pairs go through each step in groups of this many, whose records fit the nearest cache.
  static constexpr std::size_t group_size = 32;
  /// The most lanes that a kernel has.
  static constexpr int renewals_at_once = 8;

  void sort_by_kinds(ListedPair* sorted) const;
  void update_group(std::span<const ListedPair> pairs);

  WorldState& world_;
  const PairKernels& kernels_;
  ListedPair waiting_[capacity];
  std::size_t count_ = 0;
  /// Those of the pairs whose patches wait to be renewed, and then the next pair's.
  Manifolds found_[renewals_at_once];
};

}  // namespace reprise
