#include "collision/broad_phase.hpp"

#include <gtest/gtest.h>

#include <vector>

#include "core/trees/box_oracle.hpp"

namespace reprise {
namespace {

/// A broad phase beside a plain list of the same proxies.
class BroadPhaseAgainstList : public testing::TestWithParam<Layout> {
 protected:
  struct Entry {
    Aabb box{};
    std::uint64_t category = 0;
    bool present = false;
    Activity activity = Activity::Awake;
  };

  /// Mostly a few changes, which are patched in, and sometimes so many that they bring a rebuild.
  void change_at_random() {
    const Index count = 1 + source.below(source.below(8) == 0 ? 2 * list.size() : 6);
    const bool mostly_remove = source.below(6) == 0;
    for (Index i = 0; i < count; ++i) {
      const Index proxy = source.below(list.size());
      Entry& entry = list[proxy];
      const Index choice = source.below(4);
      if (!entry.present) {
        if (mostly_remove) continue;
        entry = {source.box(), source.categories(), true,
                 choice == 0 ? Activity::Static : Activity::Awake};
        phase.add(proxy, entry.box, entry.category, entry.activity);
      } else if (choice == 0 || mostly_remove) {
        entry.present = false;
        phase.remove(proxy);
      } else if (choice == 1) {
        entry.activity = Activity(source.below(3));
        phase.set_activity(proxy, entry.activity);
      } else {
        entry.box = source.box();
        phase.move(proxy, entry.box);
      }
      ASSERT_TRUE(!entry.present ||
                  (contains(phase.box(proxy), entry.box) && contains(entry.box, phase.box(proxy))));
    }
  }

  template <class Test>
  std::vector<Index> listed(std::uint64_t mask, const Test& test) const {
    std::vector<Index> result;
    for (Index i = 0; i < list.size(); ++i) {
      if (list[i].present && (list[i].category & mask) != 0 && test(list[i])) result.push_back(i);
    }
    return result;
  }

  BoxSource source{GetParam()};
  BroadPhase phase;
  std::vector<Entry> list{700};
};

std::vector<Index> ascending(std::vector<Index> proxies) {
  std::sort(proxies.begin(), proxies.end());
  return proxies;
}

TEST_P(BroadPhaseAgainstList, BoxSearchesVisitExactlyTheOverlappingProxies) {
  std::size_t total = 0;
  for (int round = 0; round < 1000; ++round) {
    change_at_random();
    const Aabb box = merge(source.box(), source.box());
    const std::uint64_t mask = source.categories();
    std::vector<Index> found;
    const auto collect = [&](Index proxy) { found.push_back(proxy); };

    const Activity resting = round % 2 == 0 ? Activity::Asleep : Activity::Static;
    phase.search_among(resting, box, mask, collect);
    ASSERT_EQ(ascending(found), listed(mask, [&](const Entry& entry) {
                return entry.activity == resting && overlaps(entry.box, box);
              }));

    found.clear();
    phase.refresh();
    phase.search(box, mask, collect);
    ASSERT_EQ(ascending(found),
              listed(mask, [&](const Entry& entry) { return overlaps(entry.box, box); }));
    total += found.size();
  }
  EXPECT_GT(total, 1000U);
}

TEST_P(BroadPhaseAgainstList, ARayVisitsEveryProxyUpToItsLimitTiesIncluded) {
  std::size_t total = 0;
  for (int round = 0; round < 1000; ++round) {
    change_at_random();
    phase.refresh();
    const TestSegment segment = source.segment(list[source.below(list.size())].box);
    const std::uint64_t mask = source.categories();
    const bool nearest_only = round % 2 == 0;
    double limit = 1;
    std::vector<Index> found;
    phase.search_ray(segment.origin, segment.translation, mask, [&](Index proxy) {
      EXPECT_TRUE(list[proxy].present && (list[proxy].category & mask) != 0);
      found.push_back(proxy);
      if (nearest_only) limit = std::min(limit, entry_fraction(segment, list[proxy].box));
      return limit;
    });
    const std::vector<Index> met = listed(
        mask, [&](const Entry& entry) { return entry_fraction(segment, entry.box) <= limit; });
    found = ascending(found);
    ASSERT_TRUE(std::includes(found.begin(), found.end(), met.begin(), met.end())) << round;
    ASSERT_EQ(std::adjacent_find(found.begin(), found.end()), found.end());
    total += met.size();
  }
  EXPECT_GT(total, 200U);
}

INSTANTIATE_TEST_SUITE_P(Layouts, BroadPhaseAgainstList, every_layout(), layout_name);

constexpr Aabb unit_cube{{0, 0, 0}, {1, 1, 1}};

std::size_t count_overlaps(const BroadPhase& phase, const Aabb& box) {
  std::size_t count = 0;
  phase.search(box, 1, [&](Index) { ++count; });
  return count;
}

// These sizes finish at once if each operation is logarithmic, and take minutes if it is linear.

TEST(BroadPhase, HoldsAGridOfRestingProxiesOnAHugeGround) {
  constexpr Index side = 450;
  const auto cell = [](Index i) {
    const Index row = i / side;
    return translate(unit_cube, {2.0 * (i % side), 0, 2.0 * row});
  };
  BroadPhase phase;
  phase.add(side * side, {{-1e5, -1, -1e5}, {1e5, 0.5, 1e5}}, 1, Activity::Static);
  for (Index i = 0; i < side * side; ++i) phase.add(i, cell(i), 1, Activity::Static);
  for (Index i = 0; i < side * side; ++i) {
    ASSERT_EQ(count_overlaps(phase, cell(i)), 2U);
    phase.remove(i);
  }
  EXPECT_EQ(count_overlaps(phase, inflate(unit_cube, 1e4)), 1U);
}

TEST(BroadPhase, HoldsManyProxiesInOnePlace) {
  constexpr Index count = 200'000;
  BroadPhase phase;
  for (Index i = 0; i < count; ++i) phase.add(i, unit_cube, 1, Activity::Static);
  EXPECT_EQ(count_overlaps(phase, unit_cube), count);
  for (Index i = 0; i < count; i += 2) phase.set_activity(i, Activity::Awake);
  phase.refresh();
  EXPECT_EQ(count_overlaps(phase, unit_cube), count);
}

TEST(BroadPhase, FindsEachAwakeProxyAsSoonAsItIsAdded) {
  BroadPhase phase;
  for (Index i = 0; i < 10'000; ++i) {
    const Aabb box = translate(unit_cube, {2.0 * i, 0, 0});
    phase.add(i, box, 1, Activity::Awake);
    phase.refresh();
    ASSERT_EQ(count_overlaps(phase, box), 1U);
  }
}

TEST(BroadPhase, ARayPassesOverProxiesBeyondItsLimitOrOffItsPath) {
  for (const bool resting : {false, true}) {
    BroadPhase phase;
    for (Index i = 0; i < 1000; ++i) {
      phase.add(i, translate(unit_cube, {2.0 * (i % 500), i < 500 ? 0.0 : 2.0, 0}), 1,
                resting ? Activity::Asleep : Activity::Awake);
    }
    phase.refresh();
    for (const double limit : {1.0, 0.001}) {
      std::size_t count = 0;
      phase.search_ray({-1, 0.5, 0.5}, {1000, 0, 0}, 1, [&](Index) {
        ++count;
        return limit;
      });
      EXPECT_EQ(count, limit == 1 ? 500U : 1U);
    }
  }
}

}  // namespace
}  // namespace reprise
