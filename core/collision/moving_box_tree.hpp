// A hierarchy of boxes that move through a tick, which finds those that meet at the same time.
#pragma once

#include <span>
#include <vector>

#include "geometry/aabb_tree.hpp"
#include "math/function_ref.hpp"

namespace reprise {

/// Each face moves at a steady speed from its place in `first` to its place in `last`.
struct MovingBox {
  Aabb first, last;
};

/// A node is a moving box too, as in the trees that ray tracers use for motion blur. Items that fly
/// side by side therefore cost what they would at rest.
class MovingBoxTree {
 public:
  struct Item {
    MovingBox box;
    /// What searches report. It is below AabbNode::item_bit.
    Index index;
    /// A search passes over the items of its own owner, however many they are.
    Index owner;
    std::uint64_t category;
  };

  /// O(n log n), and allocates only for more items than ever before.
  void build(std::span<const Item> items);

  /// Visits, once, at least each item of another owner that overlaps `box` at some time and whose
  /// category meets `mask`. Returns how many nodes it has tested.
  std::size_t search(const MovingBox& box, Index owner, std::uint64_t mask,
                     FunctionRef<void(Index)> visit) const;

 private:
  struct Node {
    /// At the start and at the end.
    Float4 low[2][3], high[2][3];
    Index children[4];
    /// The one owner of all below a lane, or else no_index.
    Index owners[4];
    /// They are zero in an empty lane.
    std::uint64_t categories[4];

    unsigned lanes_meeting(const MovingBox& box) const;
  };
  struct Key {
    /// Twice the first and the last centre.
    float place[6];
    Index item;
  };

  /// Returns the upper part, and leaves the lower one in `keys`.
  static std::span<Key> split(std::span<Key>& keys);
  /// Returns the keys as one item, whose index is a node or has AabbNode::item_bit.
  Item build_part(std::span<Key> keys, std::span<const Item> items, bool is_root);

  std::vector<Node> nodes_;
  std::vector<Key> keys_;
};

}  // namespace reprise
