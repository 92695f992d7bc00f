// The search of a query's segment through one tree or several.
#pragma once

#include <array>
#include <utility>

#include "geometry/aabb_tree.hpp"

namespace reprise {

/// As AabbTree::search_segment, over all the trees.
///
/// On the way down a tree, each node waits for its parent's test and for a branch that cannot be
/// predicted. So the first nodes of all the trees are tested breadth first and without branches,
/// several at a time. That finishes most searches. What is left is taken nearest first.
template <std::size_t Count, class Visit>
void search_forest(const std::array<const AabbTree*, Count>& trees, const SlabSegment& segment,
                   std::uint64_t mask, double limit, Visit&& visit, WorkMeter meter) {
  // In a crowded place, more would mostly lie behind the first hit.
  constexpr std::size_t most_tested = 32;
  // A place is four times the number of a tested node, plus a lane.
  const AabbTree* tree_of[most_tested];
  float entries[4 * most_tested];
  Index children[4 * most_tested], queue[4 * most_tested], found[4 * most_tested];
  std::size_t count = 0, head = 0, tail = 0, found_count = 0;
  const auto first_limit = float(limit);
  const std::uint32_t folded_mask = AabbNode::fold(mask);
  const auto test = [&](const AabbTree* tree, Index index) __attribute__((always_inline)) {
    meter.spend(AabbTree::segment_node_cost_ns);
    const AabbNode& node = tree->nodes()[index];
    Float4 entry;
    const unsigned hits = bits(segment.meets(node, first_limit, entry) && node.meets(folded_mask));
    const unsigned items = hits & node.item_lanes();
    tree_of[count] = tree;
    entry.store(entries + 4 * count);
    __builtin_memcpy(children + 4 * count, node.children, sizeof node.children);
    found_count += AabbTree::list_lanes(Index(count), items, found + found_count);
    tail += AabbTree::list_lanes(Index(count), hits ^ items, queue + tail);
    ++count;
  };
  for (const AabbTree* tree : trees) {
    if (!tree->empty()) test(tree, 0);
  }
  for (; head < tail && count < most_tested; ++head)
    test(tree_of[queue[head] / 4], children[queue[head]]);
  while (head < tail) found[found_count++] = queue[head++];

  while (found_count > 0) {
    // Each comparison takes about a nanosecond.
    meter.spend(found_count);
    // An entry and then its index in `found`. Floats that are not negative sort as their bits do.
    std::uint64_t nearest = ~std::uint64_t{0};
    for (std::size_t i = 0; i < found_count; ++i) {
      const std::uint64_t entry = std::bit_cast<std::uint32_t>(entries[found[i]]);
      nearest = min(nearest, entry << 32 | i);
    }
    const Index place = std::exchange(found[Index(nearest)], found[found_count - 1]);
    --found_count;
    if (entries[place] > float(limit)) return;
    const Index child = children[place];
    limit = child & AabbNode::item_bit
                ? visit(child ^ AabbNode::item_bit)
                : tree_of[place / 4]->search_segment(segment, visit, mask, limit, meter, child);
  }
}

}  // namespace reprise
