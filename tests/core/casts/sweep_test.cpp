#include "collision/sweep.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "collision/tolerances.hpp"
#include "core/casts/test_obstacles.hpp"

namespace reprise {
namespace {

Sweep slide(Vec3 from, Vec3 to) { return {{}, {from}, {to}}; }

CorePose pose_during(const Sweep& sweep, double fraction) {
  const auto t = Real(fraction);
  const Transform body{sweep.start.position + t * (sweep.end.position - sweep.start.position),
                       blend(sweep.start.rotation, sweep.end.rotation, t)};
  return core_pose(body * sweep.local);
}

struct Encounter {
  Collider mover, other;
  Sweep mover_sweep, other_sweep;

  Real impact(Real limit = 1) const {
    return time_of_impact(mover, mover_sweep, other, other_sweep, limit);
  }
  double gap(const ConvexCore& core, double fraction) const {
    return gap_between(core, pose_during(mover_sweep, fraction), other,
                       pose_during(other_sweep, fraction));
  }
  double least_gap(const ConvexCore& core, double until) const {
    constexpr int samples = 100;
    double least = gap(core, 0);
    for (int i = 1; i <= samples; ++i) least = min(least, gap(core, until * i / samples));
    return least;
  }
};

/// Movers of two sizes, some off their body's centre, turning by up to half a turn. Obstacles rest,
/// slide or tumble.
Encounter random_encounter(RandomShapes& random, const Mesh& mesh) {
  Encounter e;
  e.mover = random.convex(random.below(2) == 0 ? 0.1 : 0.7);
  e.other = random.below(5) == 0 ? collider_of(mesh) : random.convex(1);
  for (Collider* collider : {&e.mover, &e.other}) {
    const Vec3 half = collider->half_extents;
    if (collider->kind != ColliderKind::Box || random.below(2) == 0) continue;
    *collider = {ColliderKind::Cylinder, 0, {half.x, half.y, half.x}};
  }
  e.mover_sweep = {random.pose(random.below(3) == 0 ? 0.5 : 0), random.pose(1.5), random.pose(1)};
  e.mover_sweep.end.position -= e.mover_sweep.start.position;
  if (random.below(4) == 0) e.mover_sweep.end.rotation = e.mover_sweep.start.rotation;
  if (e.mover.kind == ColliderKind::Cylinder && random.below(2) == 0) {
    // As a wheel turns, true or wobbling.
    const Vec3 axle = rotate(e.mover_sweep.local.rotation, Vec3{0, 1, 0} + random.in_cube(0.2));
    const Quat start = e.mover_sweep.start.rotation;
    e.mover_sweep.end.rotation = start * turn_about(axle, random.between(-3, 3));
  }
  const Transform rest = random.pose(0.2);
  e.other_sweep = {random.pose(0.3), rest, rest};
  const std::size_t motion = random.below(4);
  if (motion >= 2) e.other_sweep.end.position = random.in_cube(1);
  if (motion == 3) e.other_sweep.end.rotation = random.rotation();
  return e;
}

Mesh crumpled_sheet(RandomShapes& random) {
  return terrain(1, 1, [&](Real, Real) { return random.between(-0.4, 0.4); });
}

/// What must stay outside an obstacle that the mover grazes by a quarter of its inner radius.
ConvexCore inner_part(const Collider& collider) {
  ConvexCore core = convex_core(collider);
  const double depth = 0.26 * collider_extent(collider).inner_radius;
  core.hull_scale = 0.74;
  core.radius *= 0.74;
  if (collider.half_extents.x > 0) core.half_extents -= Position{depth, depth, depth};
  return core;
}

TEST(TimeOfImpact, StopsASlopShortAndLetsNothingPassButAGraze) {
  RandomShapes random(40);
  const Mesh mesh = crumpled_sheet(random);
  int stopped = 0, free = 0;
  for (int round = 0; round < 3000; ++round) {
    const Encounter e = random_encounter(random, mesh);
    const ConvexCore whole = convex_core(e.mover);
    if (e.gap(whole, 0) < 2 * linear_slop_m) continue;
    SCOPED_TRACE(round);
    const Real fraction = e.impact();
    ASSERT_GT(fraction, 0);
    ASSERT_GT(e.least_gap(inner_part(e.mover), fraction), 0);
    if (fraction == 1) {
      ++free;
      continue;
    }
    ++stopped;
    ASSERT_LE(e.gap(whole, fraction), 1.26 * linear_slop_m);
    // In a mesh, a triangle that is only grazed may be nearer.
    if (e.other.mesh) continue;
    ASSERT_GE(e.least_gap(whole, fraction), 0.99 * linear_slop_m);
  }
  EXPECT_GT(stopped, 600);
  EXPECT_GT(free, 600);
}

TEST(TimeOfImpact, NeverCarriesACentreAcrossASurfaceNorFreezesOneThatIsClear) {
  RandomShapes random(41);
  const Mesh mesh = crumpled_sheet(random);
  int stopped = 0;
  for (int round = 0; round < 3000; ++round) {
    Encounter e = random_encounter(random, mesh);
    e.mover_sweep.start.position = Real(0.5) * e.mover_sweep.start.position;
    const ConvexCore centre{.centre = convert<double>(collider_extent(e.mover).centre)};
    if (e.gap(convex_core(e.mover), 0) > linear_slop_m || e.gap(centre, 0) < 1e-3) continue;
    const Real fraction = e.impact();
    ASSERT_GT(fraction, 0) << round;
    stopped += fraction < 1;
    // Chords, since a point would step over a triangle between two samples.
    const auto seen_by_other = [&](double t) {
      const CorePose frame = pose_during(e.other_sweep, t);
      return project(frame.axes,
                     pose_during(e.mover_sweep, t).place(centre.centre) - frame.position);
    };
    for (int i = 0; i < 100; ++i) {
      const Position a = seen_by_other(fraction * Real(i) / 100.0),
                     b = seen_by_other(fraction * Real(i + 1) / 100.0);
      const ConvexCore chord{.kind = ConvexCore::Kind::Triangle, .triangle = {a, a, b}};
      ASSERT_GT(gap_between(chord, {}, e.other, {}), 0) << round;
    }
  }
  EXPECT_GT(stopped, 150);
}

TEST(TimeOfImpact, IsTheLesserOfTheLimitAndOneFractionInEveryBit) {
  RandomShapes random(42);
  const Mesh mesh = crumpled_sheet(random);
  for (int round = 0; round < 3000; ++round) {
    const Encounter e = random_encounter(random, mesh);
    const Real fraction = e.impact();
    for (const Real limit :
         {Real(0), random.between(0, 1), fraction, std::nextafter(fraction, Real(0)),
          std::nextafter(fraction, Real(1))}) {
      ASSERT_EQ(e.impact(limit), min(limit, fraction)) << round;
    }
  }
}

TEST(TimeOfImpact, OfTwoBulletsHeadOnIsWhenTheyAreASlopApart) {
  const Encounter e{sphere_of(Real(0.05)), sphere_of(Real(0.05)), slide({-1, 0, 0}, {1, 0, 0}),
                    slide({1, 0, 0}, {-1, 0, 0})};
  EXPECT_NEAR(e.impact(), (2 - 0.1 - linear_slop_m) / 4, 1e-6);
}

TEST(TimeOfImpact, StopsASmallObjectAtTheGreatestSpeedOnEitherSideOfAHugeFloor) {
  RandomShapes random(43);
  const Mesh mesh = level_terrain(1, 400);
  for (int round = 0; round < 1000; ++round) {
    const Real side = round % 4 < 2 ? 1 : -1;
    Encounter e{random.convex(0.025), round % 2 ? collider_of(mesh) : box_of({400, 0.01F, 400})};
    const Vec3 from = multiply(random.in_cube(380), {1, 0, 1}) + Vec3{0, side * 3, 0};
    e.mover_sweep = {{},
                     {from, random.rotation()},
                     {from + random.in_cube(8) - Vec3{0, side * 12, 0}, random.rotation()}};
    const Real fraction = e.impact();
    ASSERT_GT(side * pose_during(e.mover_sweep, fraction).position.y, 0) << round;
    ASSERT_NEAR(e.gap(convex_core(e.mover), fraction), linear_slop_m, 0.3 * linear_slop_m) << round;
  }
}

TEST(TimeOfImpact, StopsASpinningRodAtAPostThatItClearsAtBothEndsOfTheTick) {
  Encounter e{box_of({2, Real(0.02), Real(0.02)}), capsule_of(Real(0.02), 1)};
  e.mover_sweep.end.rotation = turn_about({0, 1, 0}, 3);
  e.other_sweep = slide({0, 0, Real(1.9)}, {0, 0, Real(1.9)});
  const Quat stop = blend(no_rotation, e.mover_sweep.end.rotation, e.impact());
  EXPECT_NEAR(2 * std::acos(stop.w), std::acos((0.04 + linear_slop_m) / 1.9), 1e-3);
}

TEST(TimeOfImpact, StopsASpearWhosePointAloneWouldPassAWall) {
  const Vec3 half{Real(0.01), 1, Real(0.01)};
  const Hull hull = build_hull(box_corners(half));
  const Mesh wall = level_terrain(1, 1);
  for (const Collider& spear : {box_of(half), capsule_of(half.x, Real(0.99)), collider_of(hull)}) {
    const Encounter e{spear, collider_of(wall), slide({0, 2, 0}, {0, Real(0.98), 0})};
    EXPECT_NEAR(e.impact(), (1 - linear_slop_m) / 1.02, 1e-3);
  }
}

TEST(TimeOfImpact, DoesNotHoldUpWhatRollsOrSlidesOverTrianglesOrASeam) {
  RandomShapes random(44);
  const Mesh mesh = level_terrain(24, 0.25);
  const Hull cube = build_hull(box_corners({0.25, 0.25, 0.25}));
  const Hull slab = build_hull(box_corners({5, 1, 5}));
  for (int round = 0; round < 900; ++round) {
    const std::array movers{sphere_of(0.25), capsule_of(0.25, 0), box_of({0.25, 0.25, 0.25}),
                            collider_of(cube)};
    const std::array floors{collider_of(mesh), box_of({5, 1, 5}), collider_of(slab)};
    Encounter e{movers[round % 4], floors[round % 3]};
    if (!e.other.mesh) e.other_sweep = slide({5.5, -1, 0}, {5.5, -1, 0});
    const Real y = Real(0.25) + random.between(-0.02, 0.01);
    e.mover_sweep = slide({random.between(-0.2, 0.3), y, 0},
                          {random.between(0.6, 4), y - Real(0.002), random.between(-1, 1)});
    const Vec3 axis = e.mover.radius > 0 ? Vec3{0, 0, -1} : Vec3{0, 1, 0};
    e.mover_sweep.end.rotation = turn_about(axis, random.between(0, 3));
    ASSERT_EQ(e.impact(), 1) << round;
  }
}

TEST(TimeOfImpact, LetsADeeplySunkBodyMoveAlongOrAwayButNeverThrough) {
  const Mesh mesh = level_terrain(24, 0.25);
  for (const Collider& mover : {sphere_of(0.5), capsule_of(0.25, 0.5), box_of({0.5, 0.5, 0.5})}) {
    for (const Collider& floor : {collider_of(mesh), box_of({6, Real(0.001), 6})}) {
      const auto impact = [&](Vec3 from, Vec3 travel) {
        return Encounter{mover, floor, slide(from, from + travel)}.impact();
      };
      Vec3 centre{Real(0.1), Real(0.3), Real(0.1)};
      for (int tick = 0; tick < 40; ++tick) {
        ASSERT_EQ(impact(centre, {3, 0, 1}), 1);
        ASSERT_EQ(impact(centre, {3, 2, 1}), 1);
        const Vec3 down{Real(0.2), -2, 0};
        centre += impact(centre, down) * down;
        ASSERT_GT(centre.y, floor.half_extents.y);
      }
    }
  }
}

TEST(TimeOfImpact, StopsAtTheRimOfASheetAndAtAWallBeyondTheFloorThatItSlidesOn) {
  const Mesh sheet = level_terrain(2, 1);
  const Encounter edge_on{box_of({0.5, 0.5, 0.5}), collider_of(sheet),
                          slide({-4, 0.25, 0}, {0, 0.25, 0})};
  EXPECT_NEAR(edge_on.impact(), (1.5 - linear_slop_m) / 4, 1e-3);

  const Mesh room =
      build_mesh({{-9, 0, 0}, {2, 0, 9}, {2, 0, -9}, {2, 9, 0}}, {{0, 1, 2}, {2, 1, 3}});
  const Encounter sliding{box_of({0.5, 0.5, 0.5}), collider_of(room),
                          slide({0, 0.5, 0}, {4, 0.5, 0})};
  EXPECT_NEAR(sliding.impact(), (1.5 - linear_slop_m) / 4, 1e-3);
}

}  // namespace
}  // namespace reprise
