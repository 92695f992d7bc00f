#include <map>

#include "core/mechanics/lab.hpp"

namespace reprise::mechanics {
namespace {

std::optional<protocol::HitT> cast(const Lab& lab, V from, V along, std::uint64_t mask = ~0ULL) {
  return lab.world.cast_ray(written(from), written(along), mask);
}

/// 0 for a miss.
Id body_hit(const Lab& lab, V from, V along, std::uint64_t mask = ~0ULL) {
  const auto hit = cast(lab, from, along, mask);
  return hit ? hit->body : 0;
}

/// A box, a capsule or a ball: all points within `radius` of a box.
struct RoundedBox {
  V half;
  double radius;
  V position;
  Q rotation;

  double distance(const Reading& body, V point) const {
    const V p = undo(rotation) * (undo(unit(body.rotation)) * (point - body.position) - position);
    const auto beyond = [](double x, double side) { return std::max(std::abs(x) - side, 0.0); };
    return norm(V{beyond(p.x, half.x), beyond(p.y, half.y), beyond(p.z, half.z)}) - radius;
  }

  /// Walks along the ray by the distance that is known to be free. Gives 2 for a miss.
  double first_touch(const Reading& body, V from, V along) const {
    for (double t = 0; t <= 1;) {
      const double free = distance(body, from + t * along);
      if (free < 1e-9) return t == 0 ? 2 : t;
      t += free / norm(along);
    }
    return 2;
  }
};

TEST(Rays, AgreeWithBruteForceWhileBodiesMoveSleepAndAreReplaced) {
  Lab lab({.gravity = 0, .sleep = true});
  lab.add_brick_geometry(1, {0.3, 0.5, 0.7});
  Dice dice(11);
  std::map<Id, RoundedBox> solids;
  const auto create = [&](Id id) {
    const V size = dice.in_cube(0.2, 0.9), offset = dice.in_cube(-0.5, 0.5);
    const Q rotation = dice.rotation();
    const std::string more =
        fill(R"("position": $, "rotation": $, "category": $)", offset, rotation, 1 << id % 3);
    const std::pair<std::string, RoundedBox> kinds[] = {
        {ball(size.x, more), {{}, size.x, offset, rotation}},
        {capsule(size.x, size.y, more), {{0, size.y, 0}, size.x, offset, rotation}},
        {box(size, more), {size, 0, offset, rotation}},
        {geometry(1, more), {{0.3, 0.5, 0.7}, 0, offset, rotation}}};
    solids[id] = kinds[id % 4].second;
    const V place = dice.in_cube(-6, 6), velocity = dice.in_cube(-2, 2);
    const std::string motions[] = {R"("type": "static",)", "", moving(velocity, velocity)};
    lab.add(id, place, kinds[id % 4].first, motions[id % 5 % 3] + turned(dice.rotation()));
  };
  for (Id id = 1; id <= 50; ++id) create(id);

  int hits = 0;
  double worst = 0;
  for (Id round = 0; round < 16; ++round) {
    if (round % 4 == 1) lab.step(20);
    if (round % 4 == 2) {
      for (Id id = round; id <= 50; id += 7) lab.move(id, dice.in_cube(-6, 6));
      lab.destroy(round + 1);
      create(round + 1);
    }
    if (round % 4 == 3) lab.reload();
    for (int ray = 0; ray < 40; ++ray) {
      const V from = dice.in_cube(-7, 7), along = dice.in_cube(-7, 7) - from;
      const std::uint64_t mask = ray % 2 == 0 ? 7 : 1 + ray % 7;
      std::pair<double, Id> nearest{2, 0};
      for (const auto& [id, solid] : solids) {
        if ((mask >> id % 3 & 1) == 0) continue;
        nearest = std::min(nearest, {solid.first_touch(lab[id], from, along), id});
      }
      const auto hit = cast(lab, from, along, mask);
      ASSERT_EQ(hit ? hit->body : 0, nearest.second) << "round " << round << ", ray " << ray;
      if (!hit) continue;
      ++hits;
      const V point = read(hit->point);
      worst = std::max(worst, norm(point - (from + nearest.first * along)));
      // Only along the outward normal does the distance grow at a rate of 1.
      EXPECT_NEAR(solids[hit->body].distance(lab[hit->body], point + read(hit->normal)), 1, 1e-5);
    }
  }
  expect_between("hits", hits, 100, 600);
  expect_at_most("error of a point", worst, 1e-4);
}

TEST(Rays, SeeACreateATeleportARestoreAndADestroyBeforeAnyStep) {
  for (const char* type : {"static", "kinematic", "dynamic"}) {
    Lab lab;
    const V down{0, -10, 0}, here{0, 5, 0}, there{50, 5, 0};
    lab.add(1, {}, box(), fill(R"("type": "$")", type));
    EXPECT_EQ(body_hit(lab, here, down), 1U);
    const Bytes saved = lab.world.snapshot();
    lab.move(1, {50, 0, 0});
    EXPECT_EQ(body_hit(lab, here, down), 0U);
    EXPECT_EQ(body_hit(lab, there, down), 1U);
    lab.world = World::from_snapshot(saved);
    EXPECT_EQ(body_hit(lab, there, down), 0U);
    EXPECT_DOUBLE_EQ(cast(lab, here, down).value_or(protocol::HitT{}).fraction, 0.45);
    lab.destroy(1);
    EXPECT_EQ(body_hit(lab, here, down), 0U);
  }
}

TEST(Rays, TheLowestBodyShapeAndTriangleWinATie) {
  std::vector<Id> ids{1, 2, 3, 4};
  do {
    Lab lab;
    lab.add_sheet_geometry(1, 4);
    for (const Id id : ids) {
      const std::string shapes =
          id == 1 ? fill("$, $", geometry(1, R"("id": 9)"), geometry(1, R"("id": 5)"))
                  : box({double(id), 0.5, 1});
      lab.add(id, {0, id == 1 ? 0 : -0.5, 0}, shapes, id == 3 ? "" : R"("type": "static")");
    }
    // Down the sheet's diagonal.
    const protocol::HitT hit = cast(lab, {0.5, 2, 0.5}, {0, -8, 0}).value_or(protocol::HitT{});
    EXPECT_EQ(hit.shape, 5U);
    EXPECT_EQ(hit.triangle, 0U);
    for (Id id = 1; id <= 4; ++id) {
      EXPECT_EQ(body_hit(lab, {0.5, 2, 0.5}, {0, -8, 0}), id);
      lab.destroy(id);
    }
  } while (std::next_permutation(ids.begin(), ids.end()));
}

TEST(Rays, PassSensorsMaskedShapesAndTheShapeThatTheyStartIn) {
  Lab lab;
  lab.add(1, {}, ball());
  lab.add(2, {2, 0, 0}, ball(0.5, R"("sensor": true)"));
  lab.add(3, {4, 0, 0}, ball(0.5, R"("category": 2, "mask": 0)"));
  lab.add(4, {6, 0, 0}, ball(0.5, fill(R"("category": $)", std::uint64_t{1} << 63)));
  EXPECT_EQ(body_hit(lab, {}, {10, 0, 0}), 3U);
  EXPECT_EQ(body_hit(lab, {}, {10, 0, 0}, ~2ULL), 4U);
  EXPECT_EQ(body_hit(lab, {}, {10, 0, 0}, 1), 0U);
  EXPECT_EQ(body_hit(lab, {}, {3.4, 0, 0}), 0U);
}

}  // namespace
}  // namespace reprise::mechanics
