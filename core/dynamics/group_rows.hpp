#pragma once

#include <span>
#include <vector>

#include "math/real.hpp"

namespace reprise {

/// Numbers the bodies of one group, in the order that GroupData describes.
class GroupRows {
 public:
  /// Forgets the last group. The first `dynamic` of the group's own `bodies` are dynamic, and all
  /// slots are below `slot_count`.
  void start(std::span<const Index> bodies, Index dynamic, std::size_t slot_count) {
    if (row_of_slot_.size() < slot_count) row_of_slot_.resize(slot_count, no_index);
    // Here and not at the end, so that a failed allocation leaves no mark for another world to
    // find.
    for (const Index slot : slot_of_row_) row_of_slot_[slot] = no_index;
    slot_of_row_.assign(bodies.begin(), bodies.end());
    for (Index row = 0; row < bodies.size(); ++row) row_of_slot_[bodies[row]] = row;
    dynamic_ = dynamic;
  }

  /// Gives the body a row if it has none.
  Index add(Index slot) {
    if (row_of_slot_[slot] == no_index) [[unlikely]] {
      slot_of_row_.push_back(slot);
      row_of_slot_[slot] = Index(slot_of_row_.size() - 1);
    }
    return row_of_slot_[slot];
  }

  /// It has no_index for a body without a row, and `add` does not move it.
  std::span<const Index> by_slot() const { return row_of_slot_; }
  Index dynamic_count() const { return dynamic_; }
  /// By row.
  std::span<const Index> slots() const { return slot_of_row_; }

 private:
  /// By slot, and no_index for those not in `slot_of_row_`. As long as the largest world has
  /// needed.
  std::vector<Index> row_of_slot_;
  std::vector<Index> slot_of_row_;
  Index dynamic_ = 0;
};

}  // namespace reprise
