// Planks, plates and rods that are thrown on hills.
#include "core/mechanics/lab.hpp"

namespace reprise::mechanics {
namespace {

constexpr int hill_samples = 25;

struct Hills {
  double cell_m, height_m;
  bool as_field;
};

void add_hills(Lab& lab, const Hills& hills) {
  Dice dice(3);
  std::string heights, vertices, triangles;
  for (int j = 0; j < hill_samples; ++j) {
    for (int i = 0; i < hill_samples; ++i) {
      const double y =
          hills.height_m * (std::sin(0.8 * i) * std::cos(0.65 * j) + dice.between(-0.1, 0.1));
      heights += fill("$,", y);
      vertices += fill("$,", V{i * hills.cell_m, y, j * hills.cell_m});
      const int a = j * hill_samples + i, b = a + hill_samples;
      if (i + 1 == hill_samples || j + 1 == hill_samples) continue;
      // The windings disagree, which must make no difference.
      triangles += fill("[$, $, $], [$, $, $],", a, b, b + 1, a, a + 1, b + 1);
    }
  }
  const std::string kind =
      hills.as_field
          ? fill(R"("height_field": {"columns": $, "rows": $, "cell_size_x": $, "cell_size_z": $,
                                     "heights": [$]})",
                 hill_samples, hill_samples, hills.cell_m, hills.cell_m, heights)
          : fill(R"("mesh": {"vertices": [$], "triangles": [$]})", vertices, triangles);
  lab.apply(fill(R"({"create_geometry": {"id": 1, $}})", kind));
  lab.add_static(ground, {}, geometry(1));
}

/// The least height above the hills of the middle sheet of a shape with these half extents.
double least_height(const Lab& lab, Id id, V half) {
  const Reading body = lab[id];
  double least = 1;
  for (int i = -4; i <= 4; ++i) {
    for (int k = -2; k <= 2; ++k) {
      const V p = body.position + body.rotation * V{half.x * i / 4, 0, half.z * k / 2};
      const auto hit = lab.world.cast_ray({p.x, 10, p.z}, {0, -20, 0}, 1);
      least = std::min(least, hit ? p.y - hit->point.y() : -1);
    }
  }
  return least;
}

enum class ThinKind : std::uint8_t { Box, Hull, Rod };

void expect_all_lie_on_top(const Hills& hills, ThinKind kind, V half, Id count) {
  Lab lab({.sleep = true});
  add_hills(lab, hills);
  if (kind == ThinKind::Hull) lab.add_brick_geometry(2, half);
  const std::string alone = R"("category": 2, "mask": 1,)";
  const std::string shape =
      kind == ThinKind::Box ? box(half, alone)
      : kind == ThinKind::Hull
          ? geometry(2, alone)
          : capsule(half.y, half.x,
                    alone + turned(turn({0, 0, 1}, pi / 2)) + R"("rolling_resistance": 1)");
  Dice dice(11);
  for (Id id = 1; id <= count; ++id) {
    const V place = each_times({hills.cell_m, 0, hills.cell_m}, dice.in_cube(7, 17));
    const V above{0, hills.height_m + half.x + dice.between(0.3, 2), 0};
    const Q rotation = dice.rotation();
    const V velocity = dice.in_cube(-1.5, 1.5) - V{0, id % 4 == 0 ? 15 : 1.5, 0};
    lab.add(id, place + above, shape, turned(rotation) + moving(velocity, dice.in_cube(-5, 5)));
  }
  lab.step(600);
  int cut = 0, awake = 0;
  for (Id id = 1; id <= count; ++id) {
    cut += least_height(lab, id, half) < 0 ? 1 : 0;
    awake += lab[id].awake ? 1 : 0;
  }
  const std::string what = fill("of $ on cells of $ m", half, hills.cell_m);
  expect_at_most("cut, " + what, cut, 0);
  expect_at_most("awake, " + what, awake, 0);
}

TEST(ThinShapes, PlanksThatAreThrownOnHillsEndOnTopAndAsleep) {
  expect_all_lie_on_top({2.5, 1, false}, ThinKind::Box, {0.4, 0.005, 0.15}, 150);
  expect_all_lie_on_top({0.5, 0.25, true}, ThinKind::Box, {0.4, 0.005, 0.15}, 40);
  expect_all_lie_on_top({1, 0.5, false}, ThinKind::Box, {1, 0.02, 0.1}, 40);
}

TEST(ThinShapes, SoDoThinHullsAndRods) {
  for (const bool as_field : {false, true}) {
    expect_all_lie_on_top({1, 0.4, as_field}, ThinKind::Hull, {0.3, 0.004, 0.3}, 30);
    expect_all_lie_on_top({1, 0.4, as_field}, ThinKind::Rod, {0.5, 0.005, 0}, 30);
  }
}

TEST(ThinShapes, APlankThatStartsCutByACrestIsPushedOutOnTheSideOfItsCentre) {
  for (const double slope : {0.1, 0.3, 0.5}) {
    for (const double tilt : {1.5, 2.0}) {
      Lab lab({.sleep = true});
      const double low = -3 * slope;
      lab.apply(fill(R"({"create_geometry": {"id": 1, "height_field": {"columns": 3, "rows": 2,
          "cell_size_x": 3, "cell_size_z": 6, "heights": [$, 0, $, $, 0, $]}}})",
                     low, low, low, low));
      lab.add_static(ground, {-3, 0, -3}, geometry(1));
      lab.add(1, {-0.05, 0.002 - 0.05 * slope, 0}, box({0.4, 0.005, 0.15}, R"("category": 2)"),
              turned(turn({0, 0, 1}, -tilt * slope)));
      lab.step(240);
      EXPECT_GT(least_height(lab, 1, {0.4, 0, 0.15}), 0.003) << slope << " " << tilt;
    }
  }
}

/// A square pillar of a mesh with one of its upright edges on the y axis. It fills -x and -z.
void add_pillar(Lab& lab, double side) {
  std::string vertices, triangles;
  for (const V corner : {V{0, 0, 0}, V{0, 0, -side}, V{-side, 0, -side}, V{-side, 0, 0}})
    vertices += fill("$, $,", corner - V{0, 1, 0}, corner + V{0, 0.05, 0});
  for (int i = 0; i < 8; i += 2) {
    const int next = (i + 2) % 8;
    triangles += fill("[$, $, $], [$, $, $],", i, next, next + 1, i, next + 1, i + 1);
  }
  lab.apply(fill(R"({"create_geometry": {"id": 1, "mesh": {"vertices": [$], "triangles": [$]}}})",
                 vertices, triangles));
  lab.add_static(ground, {}, geometry(1));
}

TEST(ThinShapes, ASlabThatLeansOnTheCornerOfAWallIsNotPushedByTheFaceBeyond) {
  constexpr double overlap = 0.002;
  double fastest = 0;
  for (const V half : {V{2, 0.3, 0.9}, V{1, 0.1, 0.05}}) {
    for (const double angle : {0.2, 0.5, 0.8, 1.1, 1.4}) {
      for (const double along : {-0.8, -0.4, 0.4, 0.8}) {
        Lab lab({.gravity = 0});
        add_pillar(lab, 5);
        const Q rotation = turn({0, 1, 0}, angle);
        lab.add(1, rotation * V{along * half.x, 0, half.z - overlap}, box(half), turned(rotation));
        lab.step(3);
        fastest = std::max(fastest, norm(lab[1].velocity));
        EXPECT_LT(norm(lab[1].position - rotation * V{along * half.x, 0, half.z}), 2 * overlap);
      }
    }
  }
  expect_at_most("speed", fastest, 0.05);
}

}  // namespace
}  // namespace reprise::mechanics
