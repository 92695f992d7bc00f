// A proof of a miss must never change what a sweep finds.
#include "collision/sweep_misses.hpp"

#include <gtest/gtest.h>

#include <cmath>

#include "core/casts/test_obstacles.hpp"

namespace reprise {
namespace {

struct ClosePass {
  Collider mover, other;
  Sweep own, theirs;
};

Real any_size(RandomShapes& random, double least, double most) {
  return Real(least * std::pow(most / least, double(random.between(0, 1))));
}

Collider convex_or_cylinder(RandomShapes& random, Real size) {
  const Collider collider = random.convex(size);
  const Vec3 half = collider.half_extents;
  if (collider.kind != ColliderKind::Box || random.below(3) != 0) return collider;
  return {ColliderKind::Cylinder, 0, {half.x, half.y, half.x}};
}

Quat turned_a_little(RandomShapes& random, Quat rotation, double most) {
  if (random.below(4) == 0) return rotation;
  return normalize(turn_about(random.in_cube(1), any_size(random, 1e-3, most)) * rotation);
}

/// The mover starts near touching, on either side of each threshold, and moves mostly sideways.
ClosePass close_pass(RandomShapes& random, const Mesh* mesh) {
  ClosePass pass;
  const Real size = any_size(random, 0.02, 1);
  pass.mover = convex_or_cylinder(random, size);
  pass.other = mesh ? collider_of(*mesh) : convex_or_cylinder(random, any_size(random, 0.3, 20));
  const Transform rest = random.pose(random.below(8) == 0 ? 100 : 1);
  pass.theirs = {random.below(2) == 0 ? Transform{} : random.pose(1), rest, rest};
  if (random.below(2) == 0) pass.theirs.end.position += random.in_cube(any_size(random, 1e-3, 0.1));
  if (!mesh) pass.theirs.end.rotation = turned_a_little(random, rest.rotation, 0.1);

  const Transform frame = rest * pass.theirs.local;
  const Vec3 up = rotate(frame.rotation, mesh ? Vec3{0, 1, 0} : normalize(random.in_cube(1)));
  pass.own.local = random.below(2) == 0 ? Transform{} : random.pose(size);
  Transform& start = pass.own.start;
  start = {frame.position + random.in_cube(0.2) + Real(mesh ? 4 : 60) * up, random.rotation()};
  const Real wanted =
      random.below(3) == 0 ? random.between(-0.1, 0.5) * size : random.between(-0.006, 0.012);
  for (int step = 0; step < 6; ++step) {
    const double gap = gap_between(convex_core(pass.mover), core_pose(start * pass.own.local),
                                   pass.other, core_pose(frame));
    start.position -= (Real(gap) - (step < 5 ? Real(0.012) : wanted)) * up;
  }
  Vec3 shift = random.in_cube(any_size(random, 2e-3, 1));
  if (random.below(2) == 0) shift -= Real(0.9) * dot(shift, up) * up;
  pass.own.end = {start.position + shift, turned_a_little(random, start.rotation, 3)};
  return pass;
}

TEST(SweepMisses, AreProvedOftenAndOnlyWhereTheFullSearchFindsNoImpact) {
  RandomShapes random(50);
  const Mesh gentle = terrain(1, 1, [&](Real, Real) { return random.between(-0.08, 0.08); });
  const Mesh rough = terrain(1, 1, [&](Real, Real) { return random.between(-0.4, 0.4); });
  constexpr int rounds = 4000;
  for (const Mesh* mesh : {static_cast<const Mesh*>(nullptr), &gentle, &rough}) {
    int proved = 0, hits = 0;
    for (int round = 0; round < rounds; ++round) {
      const ClosePass pass = close_pass(random, mesh);
      const Real fraction = full_time_of_impact(pass.mover, pass.own, pass.other, pass.theirs, 1,
                                                {.thin = round % 2 == 0});
      hits += fraction < 1;
      if (!surely_misses(pass.mover, pass.own, pass.other, pass.theirs)) continue;
      ++proved;
      ASSERT_EQ(fraction, 1) << round;
    }
    EXPECT_GT(proved, rounds / 10);
    EXPECT_GT(hits, rounds / 20);
  }
}

}  // namespace
}  // namespace reprise
