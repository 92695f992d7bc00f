// A hierarchy whose items have owners, so that a search can pass over all those of one at once.
#pragma once

#include <array>

#include "geometry/bvh.hpp"

namespace reprise {

class OwnedBvh : public Bvh {
 public:
  /// Must follow each `build`, and holds through moves and removals.
  template <class OwnerOf>
  void label(OwnerOf owner_of_item) {
    owners_.reserve(nodes_.capacity());
    owners_.resize(nodes_.size());
    for (std::size_t node = nodes_.size(); node-- > 0;) {
      for (unsigned lane = 0; lane < 4; ++lane) {
        const Index child = nodes_[node].children[lane];
        Index& owner = owners_[node][lane];
        if (child == no_index) {
          owner = owners_[node][0];
        } else if ((child & AabbNode::item_bit) != 0) {
          owner = owner_of_item(child ^ AabbNode::item_bit);
        } else {
          const auto [a, b, c, d] = owners_[child];
          owner = a == b && b == c && c == d ? a : no_index;
        }
      }
    }
  }

  /// As `search`, without the items of `owner`.
  template <class Visit>
  void search_others(const Aabb& box, Index owner, Visit&& visit, std::uint64_t mask) const {
    const Vector3<Float4> low = broadcast<Float4>(box.low), high = broadcast<Float4>(box.high);
    Index waiting[3 * max_depth + 1];
    std::size_t count = 0;
    if (!nodes_.empty()) waiting[count++] = 0;
    while (count > 0) {
      const Index index = waiting[--count];
      const AabbNode& node = nodes_[index];
      unsigned lanes =
          bits(node.low[0] <= high.x && low.x <= node.high[0] && node.low[1] <= high.y &&
               low.y <= node.high[1] && node.low[2] <= high.z && low.z <= node.high[2] &&
               node.meets(AabbNode::fold(mask)));
      for (; lanes != 0; lanes &= lanes - 1) {
        const auto lane = std::size_t(std::countr_zero(lanes));
        if (owners_[index][lane] == owner) continue;
        const Index child = node.children[lane];
        if ((child & AabbNode::item_bit) != 0) {
          visit(child ^ AabbNode::item_bit);
        } else {
          waiting[count++] = child;
        }
      }
    }
  }

 private:
  /// For each lane of each node, the one owner of all below it, or else no_index.
  std::vector<std::array<Index, 4>> owners_;
};

}  // namespace reprise
