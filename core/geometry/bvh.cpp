// Built from the top by halving the longest side of the box around the items' centres, which is
// nearly as good as the surface area heuristic for items of like size, and several times quicker.
#include "geometry/bvh.hpp"

#include <algorithm>
#include <cassert>

namespace reprise {
namespace {

/// Halving space may peel off one item at a time, so deeper nodes halve the count instead.
constexpr unsigned bvh_spatial_depth = 24;
static_assert(bvh_spatial_depth + 17 <= AabbTree::max_depth, "17 levels hold 4^16 items");

/// The cap on one node's decay, so that a few items that flew far weigh heavily, but not as much as
/// the whole tree.
constexpr float bvh_max_node_decay = 8;

/// A path to the root costs about as much as this many nodes of a pass over the tree.
constexpr std::size_t bvh_nodes_per_path = 8;

float size_for_decay(const Aabb& box) {
  // Keeps the ratio of sizes finite for points and for emptied nodes.
  constexpr float least_size_m = 1e-3F;
  const Vector3<float> sides = box.high - box.low;
  return max(sides.x + sides.y + sides.z, least_size_m);
}

}  // namespace

/// A run of centres that will be below one lane.
struct Bvh::Part {
  Centre* begin;
  Centre* end;
  /// False once nth_element has left it in an order that differs between standard libraries.
  bool portable_order;

  std::size_t size() const { return std::size_t(end - begin); }
};

/// Leaves the lower half in `part`, and returns the upper.
Bvh::Part Bvh::split(Part& part, bool at_median) {
  Float4 low = AabbNode::infinity;
  Float4 high = -AabbNode::infinity;
  for (const Centre* centre = part.begin; centre != part.end; ++centre) {
    low = min(low, Float4::load(centre->place));
    high = max(high, Float4::load(centre->place));
  }
  const Float4 sides = high - low;
  int axis = sides[2] > sides[0] ? 2 : 0;
  axis = sides[1] > sides[axis] ? 1 : axis;

  Centre* middle = part.begin;
  if (!at_median) {
    // Lomuto's partition, which needs no branch.
    const float plane = 0.5F * (low[axis] + high[axis]);
    for (Centre* centre = part.begin; centre != part.end; ++centre) {
      const bool below = centre->place[axis] < plane;
      std::swap(*centre, *middle);
      middle += below;
    }
  }
  if (middle == part.begin || middle == part.end) {
    middle = part.begin + part.size() / 2;
    std::nth_element(part.begin, middle, part.end, [axis](const Centre& a, const Centre& b) {
      return a.place[axis] != b.place[axis] ? a.place[axis] < b.place[axis] : a.item < b.item;
    });
    part.portable_order = false;
  }
  const Part upper{middle, part.end, part.portable_order};
  part.end = middle;
  return upper;
}

Index Bvh::build_node(const Part& whole, unsigned depth, std::span<const Item> items,
                      std::span<Index> leaves) {
  Part parts[4] = {whole};
  unsigned part_count = 1;
  for (; part_count < 4; ++part_count) {
    Part* largest = parts;
    for (unsigned i = 1; i < part_count; ++i) {
      if (parts[i].size() > largest->size()) largest = &parts[i];
    }
    if (largest->size() <= 4) break;
    parts[part_count] = split(*largest, depth >= bvh_spatial_depth);
  }

  const auto node = Index(nodes_.size());
  nodes_.emplace_back();
  links_.push_back({no_index, 0, 0});
  std::size_t spare_lanes = 4 - part_count;
  unsigned lane = 0;
  for (const Part& part : std::span(parts, part_count)) {
    if (part.size() > spare_lanes + 1) {
      const Index child = build_node(part, depth + 1, items, leaves);
      nodes_[node].children[lane] = child;
      links_[child] = {4 * node + lane, size_for_decay(nodes_[node].enclose(lane, nodes_[child])),
                       0};
      ++lane;
      continue;
    }
    spare_lanes -= part.size() - 1;
    if (!part.portable_order) {
      std::sort(part.begin, part.end,
                [](const Centre& a, const Centre& b) { return a.item < b.item; });
    }
    for (const Centre* centre = part.begin; centre != part.end; ++centre, ++lane) {
      const Item& item = items[centre->item];
      assert(item.index < AabbNode::item_bit);
      nodes_[node].set_box(lane, item.box);
      nodes_[node].children[lane] = item.index | AabbNode::item_bit;
      nodes_[node].categories[lane] = AabbNode::fold(item.category);
      if (!leaves.empty()) leaves[item.index] = 4 * node + lane;
    }
  }
  return node;
}

void Bvh::build(std::span<const Item> items, std::span<Index> leaves) {
  nodes_.clear();
  links_.clear();
  change_count_ = 0;
  total_decay_ = 0;
  if (items.empty()) return;

  // Room for the worst shape, so that the same items in other places never allocate.
  if (items.size() > centres_.capacity()) {
    const std::size_t room = std::max(items.size(), 2 * centres_.capacity());
    centres_.reserve(room);
    nodes_.reserve(room);
    links_.reserve(room);
    changed_.reserve(room / bvh_nodes_per_path);
  }
  centres_.resize(items.size());
  for (Index i = 0; i < items.size(); ++i) {
    const Vector3<float> place = items[i].box.low + items[i].box.high;
    centres_[i] = {{place.x, place.y, place.z, 0}, i};
  }
  build_node({centres_.data(), centres_.data() + centres_.size(), true}, 0, items, leaves);
  changed_.resize(nodes_.size() / bvh_nodes_per_path);
}

void Bvh::freeze() {
  nodes_.shrink_to_fit();
  centres_ = std::vector<Centre>();
  links_ = std::vector<Link>();
  changed_ = std::vector<Index>();
}

void Bvh::refit_node(Index node) {
  Link& link = links_[node];
  const float size = size_for_decay(nodes_[link.parent / 4].enclose(link.parent % 4, nodes_[node]));
  // Shrinking counts too: when a cloud settles into a heap, its nodes come to overlap.
  const float decay = min(abs(size - link.built_size) / link.built_size, bvh_max_node_decay);
  total_decay_ += double(decay) - double(link.decay);
  link.decay = decay;
}

void Bvh::refit() {
  if (change_count_ > changed_.size()) {
    for (auto node = Index(nodes_.size() - 1); node > 0; --node) refit_node(node);
  } else {
    for (Index node : std::span(changed_).first(change_count_)) {
      for (; node > 0; node = links_[node].parent / 4) refit_node(node);
    }
  }
  change_count_ = 0;
}

}  // namespace reprise
