// A compound against the brute force of trying each child.
#include <set>

#include "collision/contact_patch.hpp"
#include "collision/ray_cast.hpp"
#include "collision/sweep.hpp"
#include "core/terrain/grounds.hpp"
#include "geometry/compound.hpp"

namespace reprise::mechanics {
namespace {

class Rubble : public testing::Test {
 protected:
  Transform random_pose(double reach) {
    return {narrow(dice.in_cube(-reach, reach)), narrow(dice.rotation())};
  }
  /// A sphere, box, capsule or hull.
  const Collider& mover(int trial) const { return children[trial % 4].collider; }

  Dice dice{5};
  const SharedGeometry made = built(rubble(dice, 120, 3));
  const Collider whole = made->collider();
  const std::vector<CompoundChild>& children = whole.compound->children;
};

TEST_F(Rubble, ARayHitsTheNearestChild) {
  int hits = 0;
  for (int trial = 0; trial < 500; ++trial) {
    const V origin = dice.in_cube(-5, 5), translation = dice.in_cube(-3, 3) - origin;
    std::optional<RayHit> nearest;
    V normal;
    for (Index i = 0; i < children.size(); ++i) {
      const Q back = undo(plain(children[i].pose.rotation));
      const auto hit =
          cast_ray(children[i].collider, wide(back * (origin - plain(children[i].pose.position))),
                   wide(back * translation));
      if (!hit || (nearest && nearest->fraction <= hit->fraction)) continue;
      nearest = RayHit{hit->fraction, {}, i};
      normal = undo(back) * plain(hit->normal);
    }
    const auto found = cast_ray(whole, wide(origin), wide(translation));
    ASSERT_EQ(found.has_value(), nearest.has_value());
    if (!found) continue;
    ++hits;
    EXPECT_EQ(found->triangle, nearest->triangle);
    EXPECT_EQ(material_index(whole, found->triangle), nearest->triangle % 5);
    EXPECT_NEAR(found->fraction, nearest->fraction, 1e-9);
    EXPECT_LT(norm(plain(found->normal) - normal), 1e-5);
  }
  EXPECT_GT(hits, 200);
}

TEST_F(Rubble, EachChildThatIsTouchedGivesAManifoldInEitherOrderOrIsCovered) {
  int touches = 0, covered = 0;
  for (int trial = 0; trial < 400; ++trial) {
    const Transform pose = random_pose(3.5);
    std::vector<Manifold> expected;
    CollisionCache cache;
    Manifolds found, reversed;
    for (Index i = 0; i < children.size(); ++i) {
      cache = {};
      collide(children[i].collider, mover(trial), relative(children[i].pose, pose), cache, found);
      if (found.count > 0) expected.emplace_back(found.items[0]).triangle = i;
    }
    collide(whole, mover(trial), pose, cache, found);
    collide(mover(trial), whole, inverse(pose), cache, reversed);
    const auto kept = std::span(found.items).first(found.count);
    std::erase_if(expected, [&](Manifold& manifold) {
      if (std::ranges::count(kept, manifold.triangle, &Manifold::triangle) > 0) return false;
      // Pushing the mover out of a child that covers this one frees it from both.
      EXPECT_TRUE(std::ranges::any_of(kept, [&](Manifold& cover) {
        return least_separation(points_of(cover)) <
               least_separation(points_of(manifold)) + linear_slop_m + patch_error_m;
      }));
      ++covered;
      return true;
    });
    ASSERT_EQ(found.count, int(expected.size()));
    ASSERT_EQ(reversed.count, found.count);
    for (int i = 0; i < found.count; ++i, ++touches) {
      const Transform& frame = children[expected[i].triangle].pose;
      EXPECT_EQ(found.items[i].triangle, expected[i].triangle);
      EXPECT_EQ(reversed.items[i].triangle, expected[i].triangle);
      EXPECT_LT(length(unrotate(frame.rotation, found.items[i].normal) - expected[i].normal), 1e-5);
      EXPECT_LT(length(to_inner(frame, found.items[i].points[0].position) -
                       expected[i].points[0].position),
                1e-5);
    }
  }
  EXPECT_GT(touches, 150);
  EXPECT_LT(covered, touches / 10);
}

TEST_F(Rubble, ASweepStopsAtTheFirstChildWhetherOrNotTheCompoundMoves) {
  int stops = 0;
  for (int trial = 0; trial < 120; ++trial) {
    const Sweep path{{}, random_pose(5), random_pose(3)};
    Sweep carrier{random_pose(0.5), random_pose(0.5), {}};
    carrier.end = carrier.start;
    if (trial % 3 > 0) carrier.end.position += narrow(dice.in_cube(-1, 1));
    if (trial % 3 > 1) carrier.end.rotation = narrow(turn({1, 2, 3}, 0.3)) * carrier.start.rotation;
    Real first = 1;
    for (const CompoundChild& child : children) {
      first =
          min(first, time_of_impact(mover(trial), path, child.collider,
                                    {carrier.local * child.pose, carrier.start, carrier.end}, 1));
    }
    EXPECT_EQ(time_of_impact(mover(trial), path, whole, carrier, 1), first) << trial;
    stops += first < 1 ? 1 : 0;
  }
  EXPECT_GT(stops, 60);
}

TEST_F(Rubble, ThePartsInABoxAreThoseWhoseBoundsOverlapIt) {
  const Aabb region{{-1, -2, 0}, {2, 1, 1}};
  std::multiset<Index> expected, found;
  for (Index i = 0; i < children.size(); ++i) {
    if (overlaps(region, collider_bounds(children[i].collider, children[i].pose)))
      expected.insert(i);
  }
  whole.compound->bvh.search(region, [&](Index child) { found.insert(child); });
  EXPECT_FALSE(found.empty());
  EXPECT_EQ(found, expected);
}

TEST(Compound, OfTwoChildrenAtOneDistanceARayNamesTheLower) {
  const auto hit = world_on(level_compound(4, 1)).cast_ray({2, 1, 2}, {0, -2, 0});
  EXPECT_EQ(hit.value().triangle, 5U);
}

TEST(Compound, OnAKinematicBodyLiftsABoxAndNamesTheChildThatItTouched) {
  World world = world_with(level_compound(4, 1),
                           body_at(1, {}, geometry(1), {0, 1, 0}, R"("type": "kinematic")") +
                               body_at(2, {2.5, 0.25, 1.5}, box({0.25, 0.25, 0.25}), {0, 1, 0}));
  world.step();
  ASSERT_EQ(world.events().size(), 1U);
  EXPECT_EQ(world.events()[0].triangle, 6U);
  run_for(world, 59);
  EXPECT_NEAR(position_of(world, 2).y, 1.25, 0.005);
}

}  // namespace
}  // namespace reprise::mechanics
