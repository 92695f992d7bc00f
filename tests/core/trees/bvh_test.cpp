#include "geometry/bvh.hpp"

#include <gtest/gtest.h>

#include <vector>

#include "core/trees/box_oracle.hpp"

namespace reprise {
namespace {

class InspectedBvh : public Bvh {
 public:
  const AabbNode* storage() const { return nodes_.data(); }
  unsigned depth(Index child = 0) const {
    if (child & AabbNode::item_bit) return 0;
    unsigned deepest = 0;
    for (const Index next : nodes_[child].children) deepest = std::max(deepest, depth(next));
    return deepest + 1;
  }
};

std::vector<Bvh::Item> make_items(BoxSource& source, Index count) {
  std::vector<Bvh::Item> items;
  items.reserve(count);
  for (Index i = 0; i < count; ++i) items.push_back({source.box(), i});
  return items;
}

using BvhOverLayout = testing::TestWithParam<Layout>;

TEST_P(BvhOverLayout, FindsTheOverlappingItemsAtEverySmallCount) {
  BoxSource source(GetParam());
  Bvh bvh;
  for (Index count = 0; count < 100; ++count) {
    const std::vector<Bvh::Item> items = make_items(source, count);
    bvh.build(items);
    bvh.freeze();
    for (const Aabb& box : {source.box(), inflate(source.box(), AabbNode::infinity)}) {
      std::vector<int> visits(count);
      bvh.search(box, [&](Index item) { ++visits.at(item); });
      for (Index i = 0; i < count; ++i) ASSERT_EQ(visits[i], int(overlaps(box, items[i].box)));
    }
  }
}

TEST_P(BvhOverLayout, StaysWithinTheDepthThatSearchesAllowFor) {
  BoxSource source(GetParam());
  InspectedBvh bvh;
  bvh.build(make_items(source, 20'000));
  EXPECT_LE(bvh.depth(), AabbTree::max_depth);
  std::size_t count = 0;
  bvh.search(inflate({}, AabbNode::infinity), [&](Index) { ++count; });
  EXPECT_EQ(count, 20'000U);
}

TEST_P(BvhOverLayout, RebuildsAsManyItemsInTheSameMemory) {
  BoxSource first(Layout::one_place);
  BoxSource second(GetParam());
  InspectedBvh bvh;
  bvh.build(make_items(first, 1024));
  const AabbNode* const storage = bvh.storage();
  bvh.build(make_items(second, 1024));
  EXPECT_EQ(bvh.storage(), storage);
}

INSTANTIATE_TEST_SUITE_P(Layouts, BvhOverLayout, every_layout(), layout_name);

TEST(Bvh, DecaysWhenItemsMixButNotWhenTheyMoveTogether) {
  BoxSource source(Layout::scattered);
  const std::vector<Bvh::Item> items = make_items(source, 1000);
  std::vector<Index> leaves(items.size());
  Bvh bvh;
  bvh.build(items, leaves);
  for (const Bvh::Item& item : items) bvh.move(leaves[item.index], translate(item.box, {50, 0, 0}));
  bvh.refit();
  EXPECT_LT(bvh.decay(), 1e-3);
  for (const Index leaf : leaves) bvh.move(leaf, source.box());
  bvh.refit();
  EXPECT_GT(bvh.decay(), 1);
}

}  // namespace
}  // namespace reprise
