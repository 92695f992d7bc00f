#include "core/terrain/grounds.hpp"
#include "math/trigonometry.hpp"

namespace reprise::mechanics {
namespace {

using testing::HasSubstr;

TEST(SineCosine, AgreeWithTheLibraryAndAreExactAtQuarterTurns) {
  for (int i = -2000; i <= 2000; ++i) {
    const SineCosine found = sine_cosine_of_turns(i / 1000.0);
    // The reference rounds an angle of up to 13 rad.
    ASSERT_NEAR(found.sine, std::sin(2 * pi * (i / 1000.0)), 3e-15) << i;
    ASSERT_NEAR(found.cosine, std::cos(2 * pi * (i / 1000.0)), 3e-15) << i;
    if (i % 250 == 0) {
      ASSERT_EQ(found.sine * found.cosine, 0);
    }
  }
}

TEST(RoundHulls, HaveTheFacesAndMassOfAPrismAndAPyramid) {
  constexpr double radius = 0.7, height = 2.4;
  for (int sides = 3; sides <= 64; ++sides) {
    SCOPED_TRACE(sides);
    const double area = sides * radius * radius * std::sin(2 * pi / sides) / 2;
    // The mean squared distance from the middle of a regular polygon.
    const double polar = radius * radius * (2 + std::cos(2 * pi / sides)) / 6;
    const auto expect = [&](const char* kind, int faces, double mass, double centre, double along,
                            double mean_squared_height) {
      const SharedGeometry made = built(fill(R"("$": {"radius": $, "half_height": $, "sides": $})",
                                             kind, radius, height / 2, sides));
      const MassProperties found = collider_mass(made->collider(), {}, 1);
      EXPECT_EQ(int(made->collider().hull->faces.size()), faces);
      EXPECT_NEAR(found.mass / mass, 1, 1e-6);
      EXPECT_NEAR(length(found.centre - Position{0, centre, 0}), 0, 1e-6);
      EXPECT_NEAR(found.inertia.yy / mass, along, 1e-6);
      EXPECT_NEAR(found.inertia.xx / mass, along / 2 + mean_squared_height, 1e-6);
      EXPECT_NEAR(found.inertia.zz / mass, along / 2 + mean_squared_height, 1e-6);
    };
    expect("cylinder", sides + 2, area * height, 0, polar, height * height / 12);
    expect("cone", sides + 1, area * height / 3, -height / 4, 0.6 * polar,
           3 * height * height / 80);
  }
}

TEST(RoundHulls, StandOnEveryKindOfGround) {
  for (const char* kind : {"cylinder", "cone"}) {
    for (const auto& ground : {level_mesh(4, 1), level_field(4, 1), level_compound(4, 1)}) {
      World world =
          world_with(fill(R"($}, {"id": 2, "$": {"radius": 0.5, "half_height": 0.4, "sides": 64})",
                          ground, kind),
                     body_at(1, {}, geometry(1), {}, R"("type": "static")") +
                         body_at(2, {2, 0.5, 2}, geometry(2)));
      run_for(world, 60);
      EXPECT_LT(norm(position_of(world, 2) - V{2, 0.4, 2}), 0.005) << kind << ground.substr(0, 9);
    }
  }
}

std::string hull_of(const std::string& points) {
  return fill(R"("hull": {"points": [$]})", points);
}

TEST(Definitions, ABadOneIsRefusedByFieldAndChangesNothing) {
  const auto field = [](const std::string& keys) { return fill(R"("height_field": {$})", keys); };
  const std::string grid = R"("columns": 3, "rows": 2, )";
  const std::string sound = grid + R"("heights": [0, 0, 0, 0, 0, 0], )";
  const auto child = [](const std::string& text) {
    return fill(R"("compound": {"children": [$, $]})", ball(), text);
  };
  const std::pair<std::string, std::string> cases[] = {
      {hull_of(""), "hull.points: there are no points"},
      {hull_of("[0, 0, 0]"), "hull.points: there is only 1 point"},
      {hull_of("[0, 0, 0], [1, 0, 0]"), "hull.points: there are only 2 points"},
      {hull_of("[0, 0, 0], [1, 1, 1], [2, 2, 2], [5, 5, 5]"),
       "hull.points: the points lie on a line"},
      {hull_of("[0, 0, 0], [1, 0, 1], [0, 1, 0], [1, 1, 1]"),
       "hull.points: the points lie in a plane"},
      {field(R"("columns": 1, "rows": 2)"), "height_field.columns: "},
      {field(R"("columns": 2, "rows": 0)"), "height_field.rows: "},
      {field(R"("columns": 65537, "rows": 65537)"),
       "height_field.rows: and columns make 4294967296"},
      {field(grid + R"("heights": [0, 0])"), "height_field.heights: has 2 items, but needs 6"},
      {field(grid + R"("heights": [0, 0, 0, 0, 2e5, 0])"), "height_field.heights[4]: "},
      {field(sound + R"("cell_size_x": 60000)"), "height_field.cell_size_x: "},
      {field(sound + R"("cell_size_z": 0)"), "height_field.cell_size_z: "},
      {field(sound + R"("holes": [0, 2])"), "height_field.holes[1]: "},
      {field(sound + R"("holes": [1, 0])"), "height_field.holes: leave no cell"},
      {field(sound + R"("materials": [1])"), "height_field.materials: has 1 items, but needs 2"},
      {R"("mesh": {"vertices": [[0, 0, 0], [1, 0, 0], [0, 1, 0]], "triangles": [[0, 1, 2]],
                   "materials": [1, 2]})",
       "mesh.materials: "},
      {R"("cylinder": {"radius": -1, "half_height": 1})", "cylinder.radius: "},
      {R"("cylinder": {"radius": 1, "half_height": 1, "sides": 2})", "cylinder.sides: "},
      {R"("cone": {"radius": 1})", "cone.half_height: "},
      {R"("cone": {"radius": 1, "half_height": 1, "sides": 65})", "cone.sides: "},
      {R"("compound": {})", "compound.children: "},
      {child("{}"), "compound.children[1]: needs one of"},
      {child(ball(0)), "compound.children[1].sphere.radius: "},
      {child("{" + hull_of("") + "}"), "compound.children[1].hull.points: "},
      {child(ball(1, R"("position": [0, 2e5, 0])")), "compound.children[1].position: "},
      {child(ball(1, R"("rotation": [0, 0, 0, 0])")), "compound.children[1].rotation: "},
  };
  World world = world_on(field(sound));
  const Bytes before = world.snapshot();
  for (const auto& [kind, message] : cases) {
    const auto batch = parse_json<protocol::BatchT>(
        fill(R"({"commands": [{"create_geometry": {"id": 2, $}}]})", kind));
    EXPECT_THAT(refusal_text([&] { world.apply(batch); }), HasSubstr("create_geometry." + message));
    EXPECT_EQ(world.snapshot(), before);
  }
}

TEST(Definitions, AHeightFieldOrCompoundIsRefusedOnADynamicBodyAndAsASensor) {
  for (const std::string& kind : {level_field(1, 1), level_compound(1, 1)}) {
    EXPECT_THAT(refusal_text([&] { world_with(kind, body_at(1, {}, geometry(1))); }),
                HasSubstr("shapes[0].geometry: "));
    const std::string sensor = geometry(1, R"("sensor": true)");
    EXPECT_THAT(
        refusal_text([&] { world_with(kind, body_at(1, {}, sensor, {}, R"("type": "static")")); }),
        HasSubstr("shapes[0].sensor: "));
  }
}

TEST(Definitions, AThinBladeAndNoisyCornersGiveHullsThatRestAndReload) {
  Dice dice(1);
  const V blade{1, 0.002, 0.1}, cube{0.5, 0.5, 0.5};
  const auto corner = [](int i) {
    return V{i & 1 ? 1.0 : -1.0, i & 2 ? 1.0 : -1.0, i & 4 ? 1.0 : -1.0};
  };
  const std::pair<V, std::string> cases[] = {
      {blade, each(2000, [&](int) { return each_times(blade, dice.in_cube(-1, 1)); })},
      {cube, each(2000, [&](int i) { return 0.5 * corner(i) + dice.in_cube(-1e-7, 1e-7); })}};
  for (const auto& [half, points] : cases) {
    // Random points fill all but a few hundredths of their box.
    EXPECT_NEAR(built(hull_of(points))->collider().hull->volume / (8 * half.x * half.y * half.z), 1,
                0.06);
    World world = world_with(hull_of(points),
                             body_at(1, {0, -1, 0}, box({5, 1, 5}), {}, R"("type": "static")") +
                                 body_at(2, {0, half.y + 0.05, 0}, geometry(1)));
    run_for(world, 60);
    EXPECT_NEAR(position_of(world, 2).y, half.y, 0.002);
    EXPECT_EQ(World::from_snapshot(world.snapshot()).digest(), world.digest());
  }
}

TEST(StoredGeometry, EveryKindReloadsToTheSameBytesAndFutureWithOrWithoutItsContent) {
  Dice dice(2);
  for (const std::string& kind :
       {level_mesh(4, 1, 3), level_field(4, 1, 3, R"("holes": [15, 3, 3])"), rubble(dice, 40, 1.5),
        std::string(R"("cone": {"radius": 4, "half_height": 0.5})")}) {
    World world =
        world_on(kind, body_at(2, {1, 2.8, 1}, box()) + body_at(3, {0.3, 4, 0.5}, ball()));
    run_for(world, 50);
    const Bytes content = world.geometry_data(world.geometry_hashes().at(0));
    World whole = World::from_snapshot(world.snapshot());
    World parted = World::from_snapshot(world.snapshot_without_geometry(), {},
                                        [&](std::uint64_t) { return std::span(content); });
    for (World* one : {&world, &whole, &parted}) run_for(*one, 30);
    EXPECT_EQ(whole.snapshot(), world.snapshot());
    EXPECT_EQ(parted.snapshot(), world.snapshot());
  }
}

TEST(StoredGeometry, AHeightFieldTakesFiveBytesForASampleAndItsMaterial) {
  const World world = world_on(level_field(64, 1, 3));
  EXPECT_LT(world.geometry_data(world.geometry_hashes().at(0)).size(), 5U * 65 * 65 + 128);
}

}  // namespace
}  // namespace reprise::mechanics
