// A round cylinder in queries, as a sensor, under a character, and in a world that cannot have one.
#include "core/queries/gap_oracle.hpp"
#include "core/queries/walker.hpp"
#include "reprise/protocol/snapshot_generated.h"

namespace reprise::mechanics {
namespace {

SimpleSolid random_cylinder(Dice& dice) {
  const double radius = dice.between(0.05, 0.8);
  return {.centre = dice.in_cube(-0.5, 0.5),
          .rotation = dice.rotation(),
          .half = {radius, dice.between(0.01, 0.8), radius},
          .is_cylinder = true};
}

std::string pose_text(const SimpleSolid& solid) {
  return fill(R"("position": $, "rotation": $)", solid.centre, solid.rotation);
}

std::string cylinder_text(const SimpleSolid& solid) {
  return round_cylinder(solid.half.x, solid.half.y, pose_text(solid));
}

/// The shape is static body 1, by itself or as the child of a compound.
World world_of(const std::string& shape, bool as_child) {
  if (!as_child) return world_with(fill(R"("bodies": [$])", fixed_body(1, {}, shape)));
  return world_with(fill(R"("geometry": [{"id": 1, "compound": {"children": [$]}}], "bodies": [$])",
                         shape, fixed_body(1, {}, geometry(1))));
}

double cast_fraction(const World& world, const std::string& shape, V path) {
  const auto hits =
      ask(world, fill(R"("cast_shape": {"shape": $, "translation": $})", shape, path)).hits;
  return hits.empty() ? 2 : hits[0]->fraction;
}

TEST(CylinderQueries, RaysAndClosestPointsFindTheRoundSurface) {
  Dice dice(1);
  int hits = 0;
  for (int i = 0; i < 300; ++i) {
    SimpleSolid solid = random_cylinder(dice);
    if (i % 3 == 0) solid.rotation = {};
    const World world = world_of(cylinder_text(solid), i % 2 == 0);
    // Some rays run exactly along the axis or square to it.
    const V way = i % 6 == 0 ? V{0, 1, 0} : i % 6 == 3 ? V{1, 0, 0} : unit(dice.in_cube(-1, 1));
    const SimpleSolid bead{.centre = dice.in_cube(-0.5, 0.5) - 3 * way, .radius = 1e-7};
    const auto ray =
        ask(world, fill(R"("cast_ray": {"origin": $, "translation": $})", bead.centre, 6 * way));
    const std::optional<double> expected = first_within(bead, 6 * way, solid, 0);
    ASSERT_EQ(ray.hits.size(), expected ? 1U : 0U) << i;
    if (expected) {
      ++hits;
      EXPECT_NEAR(ray.hits[0]->fraction, *expected, 1e-5);
      EXPECT_NEAR(point_gap(read(ray.hits[0]->point) + read(ray.hits[0]->normal), solid), 1, 1e-5);
    }

    const V point = dice.in_cube(-1.5, 1.5);
    const auto near =
        ask(world, fill(R"("closest_point": {"point": $, "max_distance": 9})", point));
    EXPECT_NEAR(near.hits.at(0)->distance, point_gap(point, solid), 1e-6);
    EXPECT_LT(point_gap(read(near.hits[0]->point), solid), 1e-6);
  }
  EXPECT_GT(hits, 80);
}

TEST(CylinderQueries, ACapsuleAndACylinderMeetAlikeWhicheverIsTheQuery) {
  Dice dice(2);
  for (int i = 0; i < 100; ++i) {
    const SimpleSolid solid = random_cylinder(dice);
    const SimpleSolid pill{(i % 2 == 0 ? 3 : 0.8) * unit(dice.in_cube(-1, 1)),
                           dice.rotation(),
                           dice.between(0.05, 0.4),
                           {0, i % 3 * 0.3, 0}};
    const std::string pill_text = capsule(pill.radius, pill.half.y, pose_text(pill));
    const V path = dice.in_cube(-1, 1) - 2 * pill.centre;
    const double expected = first_within(pill, path, solid, 1e-9).value_or(2);
    const World with_cylinder = world_of(cylinder_text(solid), i % 4 < 2);
    const World with_pill = world_of(pill_text, false);
    EXPECT_NEAR(cast_fraction(with_cylinder, pill_text, path), expected, 1e-4) << i;
    EXPECT_NEAR(cast_fraction(with_pill, cylinder_text(solid), -1 * path), expected, 1e-4) << i;
    const std::size_t overlaps = solid_gap(pill, solid) < 0 ? 1 : 0;
    EXPECT_EQ(bodies_hit(with_cylinder, fill(R"("overlap": {"shape": $})", pill_text)).size(),
              overlaps);
    EXPECT_EQ(
        bodies_hit(with_pill, fill(R"("overlap": {"shape": $})", cylinder_text(solid))).size(),
        overlaps);
  }
}

TEST(CylinderQueries, ACastEndsBetweenThoseOfThePrismsInsideAndAroundIt) {
  Dice dice(3);
  for (int i = 0; i < 60; ++i) {
    SimpleSolid mover = random_cylinder(dice);
    mover.centre = 4 * unit(mover.centre);
    const SimpleSolid other = random_cylinder(dice);
    World world =
        world_of(i % 2 == 0 ? cylinder_text(other) : box(other.half, pose_text(other)), false);
    const V path = dice.in_cube(-1, 1) - 2 * mover.centre;
    const auto prism_fraction = [&](int id, double radius) {
      send(world, fill(R"("create_geometry": {"id": $, "cylinder": {"radius": $, "half_height": $,
                                                                    "sides": 48}})",
                       id, radius, mover.half.y));
      return cast_fraction(world, geometry(Id(id), pose_text(mover)), path);
    };
    const double fraction = cast_fraction(world, cylinder_text(mover), path);
    EXPECT_LE(fraction, prism_fraction(1, mover.half.x) + 1e-6) << i;
    EXPECT_GE(fraction, prism_fraction(2, mover.half.x / std::cos(pi / 48)) - 1e-6) << i;
  }
}

TEST(CylinderSensor, SensesWhatIsWithinItsRadiusAndNotInTheCornersOfItsBox) {
  for (const double distance : {1.09, 1.11}) {
    World world = world_with(
        fill(R"("bodies": [$ {"id": 2, "position": $, "gravity_factor": 0, "shapes": [$]}])",
             fixed_body(1, {}, round_cylinder(1, 1, R"("sensor": true)")),
             distance * V{0.6, 0, 0.8}, round_cylinder(0.1, 0.1)));
    world.step();
    EXPECT_EQ(world.events().size(), distance < 1.1 ? 1U : 0U);
  }
}

TEST(CylinderAndCharacter, ItWalksOverACapAndIsStoppedByASide) {
  Walker on_top(fixed_body(1, {0, -1, 0}, round_cylinder(4, 1)), {-3, 0, 0});
  on_top.move({3, 0, 0.5});
  EXPECT_EQ(on_top.run(120), 0);
  EXPECT_LT(norm(on_top.feet() - V{3, 0, 1}), 1e-3);

  for (const double radius : {0.05, 0.5, 3.0}) {
    Walker walker(level_floor() + fixed_body(2, {0, 1, 0}, round_cylinder(radius, 1)),
                  {-radius - 1, 0, 0.1 * radius}, R"("radius": 0.3)");
    walker.move({3, 0, 0});
    double nearest = 1;
    for (int tick = 0; tick < 360; ++tick) {
      EXPECT_EQ(walker.run(1), 0);
      nearest = std::min(nearest, std::hypot(walker.feet().x, walker.feet().z) - radius - 0.3);
    }
    EXPECT_NEAR(nearest, 0.005, 0.0101);
    EXPECT_GT(walker.feet().x, radius) << "it slides round the side";
  }
}

TEST(CylinderAndFigure, ItWalksOverACapAndSitsOnAnother) {
  World world = world_with(
      fill(R"("bodies": [$ $], "figures": [{"id": 1, "first_body": 100, "first_joint": 100}])",
           fixed_body(1, {0, -1, 0}, round_cylinder(4, 1)),
           fixed_body(2, {2, 0.225, 0}, round_cylinder(0.22, 0.225))));
  send(world, R"("sit": {"figure": 1, "seat": [2, 0.45, 0], "facing": [-1, 0, 0]})");
  run_ticks(world, 600);
  EXPECT_EQ(world.figure(1).value().mode, protocol::FigureMode::Seated);
}

TEST(CylinderRefusals, RevisionOneRefusesItByNameButAnswersAQueryWithIt) {
  World world =
      Scene::from_json(fill(R"({"settings": {"revision": 1}, "bodies": [$]})", level_floor()))
          .make_world();
  const std::string shape = round_cylinder(1, 1);
  const auto field_of = [&](const std::string& keys) {
    return refusal_text([&] { send(world, keys); });
  };
  using testing::HasSubstr;
  const auto digest = world.digest();
  EXPECT_THAT(field_of(fill(R"("create_body": {"id": 2, "shapes": [$, $]})", ball(), shape)),
              testing::AllOf(HasSubstr("shapes[1].cylinder"), HasSubstr("revision 2")));
  EXPECT_THAT(field_of(fill(R"("add_shape": {"body": 1, "shape": $})", shape)),
              HasSubstr("shape.cylinder"));
  EXPECT_THAT(
      field_of(fill(R"("create_geometry": {"id": 1, "compound": {"children": [$]}})", shape)),
      HasSubstr("compound.children[0].cylinder"));
  EXPECT_EQ(world.digest(), digest);
  EXPECT_EQ(bodies_hit(world, fill(R"("overlap": {"shape": $})", shape)).size(), 1U);
}

TEST(CylinderRefusals, ASnapshotOfRevisionOneCannotHoldOne) {
  for (const bool as_child : {false, true}) {
    const Bytes bytes = world_of(round_cylinder(1, 1), as_child).snapshot();
    protocol::SnapshotT snapshot;
    flatbuffers::GetSizePrefixedRoot<protocol::Snapshot>(bytes.data())->UnPackTo(&snapshot);
    snapshot.simulation_revision = snapshot.solver->simulation_revision = 1;
    flatbuffers::FlatBufferBuilder builder;
    builder.ForceDefaults(true);
    protocol::FinishSizePrefixedSnapshotBuffer(builder,
                                               protocol::Snapshot::Pack(builder, &snapshot));
    EXPECT_THAT(refusal_text(
                    [&] { World::from_snapshot({builder.GetBufferPointer(), builder.GetSize()}); }),
                testing::HasSubstr("cylinder: needs simulation revision 2"));
  }
}

TEST(CylinderRefusals, ASizeOrAScaleThatMakesNoCylinderIsRefused) {
  using testing::HasSubstr;
  EXPECT_THAT(refusal_text([] { world_of(round_cylinder(0, 1), false); }),
              HasSubstr("cylinder.radius"));
  EXPECT_THAT(refusal_text([] { world_of(round_cylinder(1, -1), true); }),
              HasSubstr("cylinder.half_height"));
  World world = world_of(round_cylinder(1, 1), true);
  const auto add_scaled = [&](V scale) {
    send(world, fill(R"("add_shape": {"body": 1, "shape": {"geometry": 1, "scale": $}})", scale));
  };
  EXPECT_THAT(refusal_text([&] { add_scaled({2, 1, 1}); }), HasSubstr("flatten a cylinder"));
  add_scaled({2, 3, -2});
  const World loaded = World::from_snapshot(world.snapshot());
  const auto near = ask(loaded, R"("closest_point": {"point": [3, 7, 4], "max_distance": 9})");
  EXPECT_NEAR(near.hits.at(0)->distance, 5, 1e-6);
}

}  // namespace
}  // namespace reprise::mechanics
