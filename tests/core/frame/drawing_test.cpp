// A debug drawing is checked against the geometry that it stands for.
#include <gmock/gmock.h>

#include <cmath>
#include <numbers>

#include "core/laws/scenarios.hpp"
#include "core/rollback/allocations.hpp"
#include "reprise/debug_draw.hpp"
#include "reprise/json.hpp"
#include "reprise/plain/math.hpp"

namespace reprise::support {
namespace {

using DrawOptions = plain::DebugDrawOptions;

constexpr DrawOptions draw_all{true, true, true, true, true, true, true, true, true};

plain::DebugDrawing drawn(const World& world, const DrawOptions& options = {}) {
  plain::DebugDrawing drawing;
  debug_draw(world, options, drawing);
  return drawing;
}

/// A turned static body with one shape, far from the origin.
World lone_shape(const std::string& shape) {
  return world_from_json(R"({"geometry": [
      {"id": 1, "hull": {"points": [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]]}},
      {"id": 2, "mesh": {"vertices": [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]],
                         "triangles": [[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]]}},
      {"id": 3, "compound": {"children": [
        {"box": {"half_extents": [1, 1, 1]}},
        {"hull": {"points": [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]]}, "position": [4, 0, 0]}]}}],
    "bodies": [{"id": 1, "type": "static", "position": [1e5, 0, 0], "rotation": [1, 2, 3, 4],
                "shapes": [{"position": [0, 2, 0], "rotation": [4, 1, 0, 2], )" +
                         shape + "}]}]}");
}

TEST(DebugDraw, EachKindOfShapeEnclosesItsVolumeLiesOnItsSurfaceAndHasItsOutline) {
  constexpr double half_turn = std::numbers::pi;
  const struct {
    const char* shape;
    double volume;
    std::size_t lines;
  } cases[] = {{R"("sphere": {"radius": 1})", 4 * half_turn / 3, 3 * 64},
               {R"("capsule": {"radius": 1, "half_height": 2})", 16 * half_turn / 3, 4 * 64 + 4},
               {R"("cylinder": {"radius": 1, "half_height": 2})", 4 * half_turn, 2 * 64 + 4},
               {R"("box": {"half_extents": [1, 2, 3]})", 48, 12},
               {R"("geometry": 1)", 1.0 / 6, 6},
               {R"("geometry": 1, "scale": [1, 2, 3])", 1, 6},
               {R"("geometry": 2)", 1.0 / 6, 6},
               {R"("geometry": 3)", 8 + 1.0 / 6, 18}};
  for (const auto& [shape, volume, lines] : cases) {
    SCOPED_TRACE(shape);
    const World world = lone_shape(shape);
    const auto drawing = drawn(world, {.solid_shapes = true, .round_sides = 64});
    EXPECT_EQ(drawing.lines.size(), lines);
    // By the divergence theorem, which holds only if every triangle faces outward.
    const plain::Vec3 origin{1e5, 0, 0};
    double enclosed = 0;
    for (const auto& [a, b, c, colour] : drawing.triangles)
      enclosed += dot(a - origin, cross(b - origin, c - origin)) / 6;
    EXPECT_NEAR(enclosed, volume, 0.005 * volume);
    for (std::size_t i = 0; i < drawing.triangles.size(); i += 1 + i / 8) {
      const auto& [a, b, c, colour] = drawing.triangles[i];
      const plain::Vec3 way = -0.02 * normalize(cross(b - a, c - a)), from = (a + b + c) / 3 - way;
      EXPECT_TRUE(world.cast_ray({from.x, from.y, from.z}, {2 * way.x, 2 * way.y, 2 * way.z}));
    }
  }
}

/// A height field of 20 by 20 cells of 1 m, with a hole in the last.
World flat_field() {
  std::string heights = "0";
  for (int i = 1; i < 21 * 21; ++i) heights += ",0";
  return world_from_json(
      R"({"geometry": [{"id": 1, "height_field": {"columns": 21, "rows": 21, "holes": [399],
                                                  "heights": [)" +
      heights + R"(]}}], "bodies": [{"id": 1, "type": "static", "shapes": [{"geometry": 1}]}]})");
}

TEST(DebugDraw, AHeightFieldHasEachEdgeOnceAndOnlyItsCellsInARegion) {
  const World world = flat_field();
  const auto whole = drawn(world, {.solid_shapes = true});
  EXPECT_EQ(whole.triangles.size(), 2 * 399U);
  EXPECT_EQ(whole.lines.size(), 2 * 20 * 21 + 400 - 3U);
  const plain::DebugRegion two_by_three{{4.5, -HUGE_VAL, 4.5}, {5.5, HUGE_VAL, 6.5}};
  EXPECT_EQ(drawn(world, {.solid_shapes = true, .region = two_by_three}).triangles.size(), 12U);
}

TEST(DebugDraw, ALimitKeepsTheMovingBodiesBeforeTheLevelAndSaysWhenItCuts) {
  World world = flat_field();
  apply_json(world, R"({"create_body": {"id": 2, "position": [5, 9, 5],
                                        "shapes": [{"box": {"half_extents": [1, 1, 1]}}]}})");
  const auto cut = drawn(world, {.solid_shapes = true, .max_lines = 12, .max_triangles = 5});
  EXPECT_TRUE(cut.truncated);
  ASSERT_EQ(cut.lines.size(), 12U);
  EXPECT_EQ(cut.triangles.size(), 5U);
  for (const plain::DebugLine& line : cut.lines) EXPECT_GE(line.from.y, 8);
  const std::size_t all = drawn(world).lines.size();
  EXPECT_FALSE(drawn(world, {.max_lines = all, .max_triangles = 0}).truncated);
  EXPECT_TRUE(drawn(world, {.max_lines = all - 1}).truncated);
}

TEST(DebugDraw, ColoursTellTypesSleepAndSensorsApartAndADisabledBodyIsNotDrawn) {
  World world;
  std::vector<plain::DebugColour> seen;
  apply_json(world, R"({"create_body": {"id": 1, "shapes": [{"sphere": {"radius": 1}}]}})");
  for (
      const char* change :
      {R"([])", R"({"sleep_body": {"body": 1}})",
       R"({"set_type": {"body": 1, "type": "kinematic"}})",
       R"({"set_type": {"body": 1, "type": "static"}})",
       R"({"set_shape": {"body": 1, "shape": {"id": 1, "sphere": {"radius": 1}, "sensor": true}}})"}) {
    apply_json(world, change);
    const plain::DebugColour colour = drawn(world, {.solid_shapes = true}).triangles.at(0).colour;
    EXPECT_EQ(std::ranges::count(seen, colour), 0) << change;
    seen.push_back(colour);
  }
  EXPECT_LT(seen.back().alpha, 255);
  apply_json(world, R"({"disable_body": {"body": 1}})");
  EXPECT_TRUE(drawn(world, draw_all).lines.empty());
}

bool has_line(const plain::DebugDrawing& drawing, plain::Vec3 from, plain::Vec3 to) {
  return std::ranges::any_of(drawing.lines, [&](const plain::DebugLine& line) {
    return distance(line.from, from) < 0.02 && distance(line.to, to) < 0.02;
  });
}

TEST(DebugDraw, EachMarkerIsDrawnWhereItBelongsAndOnlyIfAskedFor) {
  World world = world_from_json(R"({"bodies": [
      {"id": 1, "type": "static", "position": [0, -1, 0], "shapes": [{"box": {"half_extents": [50, 1, 50]}}]},
      {"id": 2, "shapes": [{"sphere": {"radius": 1}, "position": [0, 1, 0]}]},
      {"id": 3, "position": [9, 5, 0], "gravity_factor": 0, "linear_velocity": [0, 0, 10]},
      {"id": 4, "position": [-9, 5, 0]},
      {"id": 5, "position": [0, 0.63, 20], "mass": 1200, "shapes": [{"box": {"half_extents": [0.7, 0.2, 2]}}]}],
    "joints": [{"id": 1, "body_a": 1, "body_b": 4, "frame_a": {"position": [-9, 8, 0]},
                "frame_b": {"position": [0, 2, 0]}, "spherical": {}}],
    "characters": [{"id": 6, "position": [0, 0, -9]}],
    "vehicles": [{"id": 1, "body": 5, "wheels": [
      {"position": [1, -0.25, 1], "radius": 0.38}, {"position": [-1, -0.25, 1], "radius": 0.38},
      {"position": [1, -0.25, -1], "radius": 0.38}, {"position": [-1, -0.25, -1], "radius": 0.38}]}]})");
  for (int tick = 0; tick < 6; ++tick) world.step();
  apply_json(world, R"({"move_character": {"body": 6, "velocity": [10, 0, 0]}})");
  const struct {
    bool DrawOptions::* option;
    plain::Vec3 from, to;
  } cases[] = {{&DrawOptions::bounds, {-1, 0, -1}, {1, 0, -1}},
               {&DrawOptions::contacts, {0, 0, 0}, {0, 0.25, 0}},
               {&DrawOptions::joints, {-9, 5, 0}, {-9, 7, 0}},
               {&DrawOptions::centres_of_mass, {0, 1, 0}, {0.25, 1, 0}},
               {&DrawOptions::velocities, {9, 5, 1}, {9, 5, 2}},
               {&DrawOptions::characters, {0, 0, -9}, {1, 0, -9}},
               {&DrawOptions::wheels, {1, 0, 21}, {1, 0.25, 21}}};
  for (const auto& [option, from, to] : cases) {
    DrawOptions alone{.wire_shapes = false}, others = draw_all;
    alone.*option = true;
    others.*option = false;
    SCOPED_TRACE(testing::Message() << "the line to " << to.x << ' ' << to.y << ' ' << to.z);
    EXPECT_TRUE(has_line(drawn(world, alone), from, to));
    EXPECT_FALSE(has_line(drawn(world, others), from, to));
  }
  EXPECT_TRUE(drawn(world, {.wire_shapes = false}).lines.empty());
}

TEST(DebugDraw, EqualWorldsGiveEqualDrawingsAndARegionKeepsEveryTriangleThatReachesIntoIt) {
  for (const std::uint64_t seed : seeds()) {
    SCOPED_TRACE("REPRISE_FIRST_SEED=" + std::to_string(seed));
    const RandomScenario scenario = random_scenario(seed, {.ticks = 30});
    Random random(seed);
    World world = world_of(scenario.scene);
    for (const auto& batches : scenario.ticks) {
      for (const ScenarioBatch& sent : batches) refusal_of([&] { world.apply(sent.batch); });
      world.step();
    }
    DrawOptions options = draw_all;
    options.round_sides = 4;
    const World reloaded = World::from_snapshot(world.snapshot());
    const auto whole = drawn(world, options);
    EXPECT_TRUE(drawn(reloaded, options).lines == whole.lines);

    const plain::Vec3 centre = random.pick(whole.triangles).a, half{1, 1, 1};
    options.region = {centre - half, centre + half};
    const auto part = drawn(world, options);
    EXPECT_TRUE(drawn(reloaded, options).lines == part.lines);
    EXPECT_LT(part.triangles.size(), whole.triangles.size());
    for (const plain::DebugTriangle& triangle : whole.triangles) {
      if (distance(triangle.a, centre) > 1) continue;
      EXPECT_NE(std::ranges::find(part.triangles, triangle), part.triangles.end());
    }
  }
}

TEST(DebugDraw, DrawingChangesNoLaterBitAndAllocatesNothingTheSecondTime) {
  const RandomScenario scenario = random_scenario(1, {.ticks = 25});
  DrawOptions options = draw_all;
  options.region = {{-5, -5, -5}, {5, 5, 5}};
  options.round_sides = 4;
  plain::DebugDrawing drawing;
  const Playback drawing_twice{.step = [&](World& world) {
    debug_draw(world, options, drawing);
    EXPECT_EQ(count_allocations([&] { debug_draw(world, options, drawing); }), 0U);
    world.step();
  }};
  EXPECT_EQ(difference(play(scenario, drawing_twice), play(scenario)), "");
}

TEST(DebugDraw, ABadOptionIsRefusedByNameAndLeavesTheDrawing) {
  const World world = flat_field();
  auto drawing = drawn(world);
  const auto refused = [&](const DrawOptions& options) {
    return refused_field([&] { debug_draw(world, options, drawing); });
  };
  for (const std::uint32_t sides : {0U, 6U, 68U})
    EXPECT_EQ(refused({.round_sides = sides}), "round_sides");
  EXPECT_EQ(refused({.marker_size = NAN}), "marker_size");
  EXPECT_EQ(refused({.region = plain::DebugRegion{{1, 0, 0}, {0, 0, 0}}}), "region");
  EXPECT_EQ(refused({.region = plain::DebugRegion{{0, NAN, 0}, {0, 0, 0}}}), "region");
  EXPECT_FALSE(drawing.lines.empty());
}

}  // namespace
}  // namespace reprise::support
