#include "collision/moving_box_tree.hpp"

#include <algorithm>

namespace reprise {
namespace {

/// Several times the rounding of a fraction of the tick.
constexpr float meeting_time_error = 1e-6F;
/// Each level quarters the items, and leaves up to three nodes waiting.
constexpr std::size_t most_waiting_nodes = 3 * 20 + 1;

}  // namespace

unsigned MovingBoxTree::Node::lanes_meeting(const MovingBox& box) const {
  Float4 entry = 0.0F, exit = 1.0F;
  Float4::Mask apart{};
  // The boxes overlap while none of six depths is negative.
  const auto require = [&](Float4 first, Float4 last) {
    const Float4::Mask before = first < 0.0F, after = last < 0.0F;
    const Float4 time = first / select(first == last, Float4(1.0F), first - last);
    apart = apart || (before && after);
    entry = max(entry, select(before, time, Float4(0.0F)));
    exit = min(exit, select(after, time, Float4(1.0F)));
  };
  for (int axis = 0; axis < 3; ++axis) {
    require(high[0][axis] - box.first.low[axis], high[1][axis] - box.last.low[axis]);
    require(box.first.high[axis] - low[0][axis], box.last.high[axis] - low[1][axis]);
  }
  return bits(!apart && entry <= exit + meeting_time_error);
}

std::span<MovingBoxTree::Key> MovingBoxTree::split(std::span<Key>& keys) {
  const std::span<Key> all = keys;
  if (all.size() <= 4) return {};
  Key low = all[0], high = all[0];
  for (const Key& key : all) {
    for (int i = 0; i < 6; ++i) {
      low.place[i] = min(low.place[i], key.place[i]);
      high.place[i] = max(high.place[i], key.place[i]);
    }
  }
  int axis = 0;
  for (int i = 1; i < 6; ++i) {
    if (high.place[i] - low.place[i] > high.place[axis] - low.place[axis]) axis = i;
  }
  // A multiple of four fills the nodes at the bottom.
  const std::size_t middle = (all.size() / 2 + 3) / 4 * 4;
  std::nth_element(all.begin(), all.begin() + std::ptrdiff_t(middle), all.end(),
                   [axis](const Key& a, const Key& b) { return a.place[axis] < b.place[axis]; });
  keys = all.first(middle);
  return all.subspan(middle);
}

MovingBoxTree::Item MovingBoxTree::build_part(std::span<Key> keys, std::span<const Item> items,
                                              bool is_root) {
  if (keys.size() == 1 && !is_root) {
    Item item = items[keys[0].item];
    item.index |= AabbNode::item_bit;
    return item;
  }
  std::span<Key> parts[4] = {keys};
  if (keys.size() <= 4) {
    for (std::size_t i = 0; i < keys.size(); ++i) parts[i] = keys.subspan(i, 1);
  } else {
    parts[2] = split(parts[0]);
    parts[1] = split(parts[0]);
    parts[3] = split(parts[2]);
  }
  const auto index = Index(nodes_.size());
  nodes_.push_back({});
  Item all{};
  for (int lane = 0; lane < 4; ++lane) {
    if (parts[lane].empty()) continue;
    const Item part = build_part(parts[lane], items, false);
    Node& node = nodes_[index];
    for (int axis = 0; axis < 3; ++axis) {
      node.low[0][axis].set(lane, part.box.first.low[axis]);
      node.low[1][axis].set(lane, part.box.last.low[axis]);
      node.high[0][axis].set(lane, part.box.first.high[axis]);
      node.high[1][axis].set(lane, part.box.last.high[axis]);
    }
    node.children[lane] = part.index;
    node.owners[lane] = part.owner;
    node.categories[lane] = part.category;
    if (lane == 0) all = part;
    all = {{merge(all.box.first, part.box.first), merge(all.box.last, part.box.last)},
           index,
           all.owner == part.owner ? all.owner : no_index,
           all.category | part.category};
  }
  return all;
}

void MovingBoxTree::build(std::span<const Item> items) {
  nodes_.clear();
  keys_.clear();
  for (const Item& item : items) {
    const Vector3<float> first = item.box.first.low + item.box.first.high;
    const Vector3<float> last = item.box.last.low + item.box.last.high;
    keys_.push_back({{first.x, first.y, first.z, last.x, last.y, last.z}, Index(keys_.size())});
  }
  // There are fewer nodes than items, so fewer items never allocate.
  nodes_.reserve(keys_.capacity());
  if (!items.empty()) build_part(keys_, items, true);
}

std::size_t MovingBoxTree::search(const MovingBox& box, Index owner, std::uint64_t mask,
                                  FunctionRef<void(Index)> visit) const {
  Index waiting[most_waiting_nodes];
  std::size_t count = 0, tested = 0;
  if (!nodes_.empty()) waiting[count++] = 0;
  for (; count > 0; ++tested) {
    const Node& node = nodes_[waiting[--count]];
    for (unsigned lanes = node.lanes_meeting(box); lanes != 0; lanes &= lanes - 1) {
      const int lane = std::countr_zero(lanes);
      if ((node.categories[lane] & mask) == 0 || node.owners[lane] == owner) continue;
      const Index child = node.children[lane];
      if ((child & AabbNode::item_bit) != 0) {
        visit(child ^ AabbNode::item_bit);
      } else {
        waiting[count++] = child;
      }
    }
  }
  return tested;
}

}  // namespace reprise
