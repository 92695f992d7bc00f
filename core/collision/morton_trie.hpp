// An AABB tree that inserts and removes one item at a time, and is never rebuilt.
#pragma once

#include <array>
#include <vector>

#include "geometry/aabb_tree.hpp"

namespace reprise {

/// A radix tree with compressed paths (Morrison's PATRICIA, 1968) over the Morton codes of the
/// boxes' centres, two bits to a level. Its shape follows from the items alone, so unlike a tree
/// balanced by rotations it has no bad order of insertion. A change costs one path from the root:
/// O(log n) for items that are spread out or all in one place, and never more than max_depth.
class MortonTrie : public AabbTree {
 public:
  /// The item must be absent, and below AabbNode::item_bit.
  void insert(Index item, const Aabb& box, std::uint64_t category);
  /// The box must be the one that the item was inserted with.
  void remove(Index item, const Aabb& box);

 private:
  /// The sort key: the size class, the Morton code and the item, most significant first.
  using Key = std::array<std::uint64_t, 3>;
  struct Branch {
    /// Every key below the node starts as this one does, up to `digit`.
    Key prefix;
    /// The digit that chooses the lane.
    unsigned digit;
    /// Four times the parent node, plus the lane. In a free node, it is the next free one.
    Index parent;
  };

  static Key make_key(Index item, const Aabb& box);
  Index make_node(const Branch& branch);
  /// Gives lane `to` the child, box and categories of lane `from`; both are 4 * node + lane.
  void copy_lane(Index from, Index to);
  void refit_above(Index node);

  /// The branch of each node.
  std::vector<Branch> branches_;
  Index first_free_ = no_index;
};

}  // namespace reprise
