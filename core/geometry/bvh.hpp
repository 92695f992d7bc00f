// A bounding volume hierarchy that is built in one go, and refitted if its items move.
#pragma once

#include <span>
#include <vector>

#include "geometry/aabb_tree.hpp"

namespace reprise {

/// The searches are those of AabbTree. The same items give the same tree on every target.
class Bvh : public AabbTree {
 public:
  struct Item {
    Aabb box;
    /// What searches report. Distinct, and below AabbNode::item_bit.
    Index index;
    std::uint64_t category = all_categories;
  };

  /// O(n log n) for any finite boxes, and allocates only for more items than ever before. If
  /// `leaves` is not empty, `leaves[item.index]` becomes the handle for `move` and `remove`.
  void build(std::span<const Item> items, std::span<Index> leaves = {});
  /// Frees all that only `move`, `remove`, `refit` and a further `build` need.
  void freeze();

  /// Changes a leaf's box. Call `refit` before the next search.
  void move(Index leaf, const Aabb& box) {
    nodes_[leaf / 4].set_box(leaf % 4, box);
    note_change(leaf / 4);
  }
  void remove(Index leaf) {
    nodes_[leaf / 4].clear(leaf % 4);
    note_change(leaf / 4);
  }
  /// Costs no more than a path to the root for each change, nor than one pass over the tree.
  void refit();

  /// The mean relative change in the size of a node from the build to the last refit.
  double decay() const { return links_.empty() ? 0 : total_decay_ / double(links_.size()); }

 private:
  struct Centre {
    /// Twice the centre, and a zero that fills the lanes.
    float place[4];
    Index item;
  };
  struct Link {
    /// Four times the parent node, plus the lane.
    Index parent;
    float built_size;
    float decay;
  };
  struct Part;

  static Part split(Part& part, bool at_median);
  Index build_node(const Part& whole, unsigned depth, std::span<const Item> items,
                   std::span<Index> leaves);
  void refit_node(Index node);
  void note_change(Index node) {
    if (change_count_ < changed_.size()) changed_[change_count_] = node;
    ++change_count_;
  }

  std::vector<Centre> centres_;
  /// The link of each node. A parent comes before its children.
  std::vector<Link> links_;
  /// The nodes with a changed leaf, as far as they fit. Past that, one pass is quicker.
  std::vector<Index> changed_;
  std::size_t change_count_ = 0;
  double total_decay_ = 0;
};

}  // namespace reprise
