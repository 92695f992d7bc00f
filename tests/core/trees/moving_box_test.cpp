// The searches that keep volleys and bodies of many shapes cheap, against trying every box.
#include <gtest/gtest.h>

#include <vector>

#include "collision/broad_phase.hpp"
#include "collision/moving_box_tree.hpp"
#include "core/trees/box_oracle.hpp"

namespace reprise {
namespace {

bool overlap_at_some_time(const MovingBox& a, const MovingBox& b) {
  double entry = 0, exit = 1;
  const auto require = [&](double first, double last) {
    if (first < 0) entry = std::max(entry, last < 0 ? 2 : first / (first - last));
    if (last < 0 && first >= 0) exit = std::min(exit, first / (first - last));
  };
  for (int i = 0; i < 3; ++i) {
    require(double(a.first.high[i]) - b.first.low[i], double(a.last.high[i]) - b.last.low[i]);
    require(double(b.first.high[i]) - a.first.low[i], double(b.last.high[i]) - a.last.low[i]);
  }
  return entry <= exit;
}

using MovingBoxesOverLayout = testing::TestWithParam<Layout>;

TEST_P(MovingBoxesOverLayout, TheTreeFindsEachOfAnotherOwnerThatIsMetOnce) {
  BoxSource source(GetParam());
  MovingBoxTree tree;
  for (const Index count : {0U, 1U, 4U, 5U, 17U, 300U}) {
    std::vector<MovingBoxTree::Item> items(count);
    for (Index i = 0; i < count; ++i)
      items[i] = {{source.box(), source.box()}, i, i * 3 / count, source.categories()};
    tree.build(items);
    for (int round = 0; round < 30; ++round) {
      const MovingBox box{source.box(), source.box()};
      const Index owner = source.below(4);
      const std::uint64_t mask = source.categories();
      std::vector<int> visits(count);
      tree.search(box, owner, mask, [&](Index i) { ++visits[i]; });
      for (const MovingBoxTree::Item& item : items) {
        const bool wanted = item.owner != owner && (item.category & mask) != 0;
        ASSERT_LE(visits[item.index], int(wanted));
        ASSERT_GE(visits[item.index], int(wanted && overlap_at_some_time(box, item.box)));
      }
    }
  }
}

TEST_P(MovingBoxesOverLayout, TheBroadPhaseFindsWhatOneMeetsAndLeavesOutAnOwner) {
  BoxSource source(GetParam());
  BroadPhase phase;
  constexpr Index count = 240;
  const auto activity_of = [](Index i) { return Activity(i % 5 % 3); };
  const auto owner_of = [](Index i) { return i % 7 / 4 * i; };
  for (Index added = 0; added < count; ++added) {
    phase.add(added, source.box(), 1, activity_of(added), owner_of(added));
    phase.move(source.below(added + 1), source.box());
    phase.refresh();
    if (added % 8 != 0) continue;
    const MovingBox box{source.box(), source.box()};
    std::vector<int> met(count), others(count);
    const Activity activity = activity_of(added / 8);
    phase.search_moving(activity, box, 1, [&](Index i) { ++met[i]; });
    phase.search_others(box.first, 0, 1, [&](Index i) { ++others[i]; });
    for (Index i = 0; i <= added; ++i) {
      const bool wanted = activity_of(i) == activity;
      ASSERT_LE(met[i], int(wanted));
      ASSERT_GE(met[i], int(wanted && overlap_at_some_time(box, {phase.box(i), phase.box(i)})));
      const bool own = activity_of(i) == Activity::Awake && owner_of(i) == 0;
      ASSERT_EQ(others[i], int(!own && overlaps(box.first, phase.box(i))));
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Layouts, MovingBoxesOverLayout, every_layout(), layout_name);

TEST(MovingBoxTree, ASearchInAVolleyOrAmongOnesOwnTestsFewNodes) {
  constexpr Index side = 16, count = side * side * side;
  for (const bool one_owner : {false, true}) {
    std::vector<MovingBoxTree::Item> items(count);
    for (Index i = 0; i < count; ++i) {
      const Vector3<Index> cell{i % side, i / side % side, i / side / side};
      const Position place = (one_owner ? 0 : 0.1) * convert<double>(cell);
      const Aabb box = inflate({}, 0.02F);
      items[i] = {{translate(box, place), translate(box, place + Position{9, -9, 9})},
                  i,
                  one_owner ? 0 : i,
                  1};
    }
    MovingBoxTree tree;
    tree.build(items);
    std::size_t nodes = 0, visits = 0;
    for (const MovingBoxTree::Item& item : items)
      nodes += tree.search(item.box, item.owner, 1, [&](Index) { ++visits; });
    EXPECT_EQ(visits, 0U);
    // The tree has six levels.
    EXPECT_LE(nodes, 12 * count);
  }
}

}  // namespace
}  // namespace reprise
