// A character among things that move, and as a part of the world's state.
#include <fstream>
#include <sstream>

#include "core/queries/walker.hpp"
#include "reprise/replay/script.hpp"

namespace reprise::mechanics {
namespace {

/// Body 2, with its top at a height of 0.
std::string platform_body(const std::string& more) {
  return fill(R"({"id": 2, "position": [0, -0.25, 0], "shapes": [$], $},)", box({4, 0.25, 4}),
              more);
}

/// Body 2: a cube of 1 m that stands from x = 1 to 2.
std::string crate_body(double mass) {
  return fill(R"({"id": 2, "position": [1.5, 0.5, 0], "shapes": [$]},)",
              box({0.5, 0.5, 0.5}, fill(R"("density": $)", mass)));
}

TEST(Character, RidesAKinematicPlatformThatStartsStopsAndTurns) {
  Walker walker(platform_body(R"("type": "kinematic")"), {2, 0, 1});
  walker.run(60);
  ASSERT_FALSE(walker.awake());
  double worst = 0;
  for (const auto& [linear, spin] : {std::pair<V, double>{{5, 0, 0}, 0},
                                     {{0, 6, 0}, 0},
                                     {{0, -6, 0}, 0},
                                     {{1, 1, -2}, 2},
                                     {{}, 0}}) {
    send(walker.world,
         fill(R"("set_velocity": {"body": 2, "linear": $, "angular": [0, $, 0]})", linear, spin));
    for (int tick = 0; tick < 90; ++tick) {
      ASSERT_EQ(walker.run(1), 0);
      const V arm = read(walker.world.body(2)->rotation()) * V{2, 0.25, 1};
      worst = std::max(worst, norm(walker.feet() - walker.position_of(2) - arm));
      EXPECT_LT(norm(read(walker.state().velocity) - linear - cross({0, spin, 0}, arm)), 1e-3);
    }
  }
  print_measured("slip on the platform (m)", worst, 1e-3);
}

TEST(Character, JumpsFromAMovingPlatformAndLandsOnTheSameSpot) {
  for (const V velocity : {V{6, 0, 0}, V{2, 3, 0}, V{0, -3, 2}}) {
    Walker walker(platform_body(fill(R"("type": "kinematic", "linear_velocity": $)", velocity)),
                  {});
    send(walker.world, fill(R"("set_velocity": {"body": 100, "linear": $})", velocity));
    walker.run(5);
    walker.move({}, 4);
    EXPECT_NEAR(walker.run(70), 47, 1);
    EXPECT_LT(norm(walker.feet() - walker.position_of(2) - V{0, 0.25, 0}), 0.11);
  }
}

TEST(Character, IsCarriedByAConveyor) {
  Walker walker(fixed_body(1, {0, -1, 0}, box({9, 1, 9}, R"("conveyor_velocity": [2, 5, 0])")), {});
  EXPECT_EQ(walker.run(120), 0);
  EXPECT_LT(norm(walker.feet() - V{4, 0, 0}), 1e-3);
}

TEST(Character, StartsFromRestWhenItIsEnabledAgain) {
  Walker walker("", {});
  walker.move({3, 0, 0});
  walker.run(20);
  send(walker.world, R"("disable_body": {"body": 100})");
  walker.move({});
  walker.run(20);
  send(walker.world, R"("enable_body": {"body": 100})");
  walker.run(20);
  EXPECT_NEAR(walker.feet().x, 1, 1e-4);
}

TEST(Character, RidesADynamicPlatformAndWeighsOnIt) {
  // The platform weighs 32 t and floats.
  Walker walker(platform_body(R"("gravity_factor": 0, "linear_velocity": [3, 0, 0])"), {},
                R"("mass": 800)");
  EXPECT_EQ(walker.run(120), 0);
  EXPECT_LT(norm(walker.feet() - walker.position_of(2) - V{0, 0.25, 0}), 1e-3);
  EXPECT_NEAR(walker.feet().x, 6, 1e-3);
  const double expected = -2 * 8000.0 / 32800;
  print_measured("error in the speed that its weight gives (share)",
                 std::abs(walker.world.body(2)->linear_velocity().y() / expected - 1), 0.03);
}

TEST(Character, RestsAndSleepsOnACrateFarLighterThanItself) {
  Walker walker(level_floor() + crate_body(5), {1.4, 1.5, 0.1});
  walker.run(180);
  EXPECT_EQ(walker.state().ground_body, 2U);
  EXPECT_LT(norm(walker.feet() - V{1.4, 1, 0.1}), 0.02);
  EXPECT_EQ(walker.world.awake_count(), 0U);
}

TEST(Character, PushesACrateOnlyIfItsForceBeatsTheFriction) {
  // At 500 N and a friction of 0.6, the limit is 83 kg.
  for (const double mass : {2.0, 20.0, 65.0, 100.0, 10000.0}) {
    Walker walker(level_floor() + crate_body(mass), {});
    walker.run(60);
    walker.move({1, 0, 0});
    EXPECT_EQ(walker.run(240), 0);
    const double moved = walker.position_of(2).x - 1.5;
    fmt::print("a crate of {} kg moved {:.3f} m of 3.3\n", mass, moved);
    // It arrives as an inelastic collision at 1 m/s, and the two then move as one.
    const double speed = 70 / (70 + mass), acceleration = (500 - 6 * mass) / (70 + mass);
    if (acceleration < 0) {
      EXPECT_NEAR(moved, speed * speed / (-2 * acceleration), 0.02);
    } else {
      EXPECT_THAT(moved, testing::AllOf(testing::Gt(2.5), testing::Lt(3.31)));
    }
    EXPECT_LT(walker.feet().x, 0.7 + moved + 0.01);
  }
}

TEST(Character, GivesAFreeBodyNoMoreMomentumThanItsForceCan) {
  Walker walker(level_floor() + fill(R"({"id": 2, "position": [0.8, 0.9, 0], "gravity_factor": 0,
                                         "lock_rotation": true, "shapes": [$]})",
                                     box()),
                {}, R"("push_force": 200)");
  walker.move({3, 0, 0});
  walker.run(120);
  EXPECT_NEAR(walker.world.body(2)->linear_velocity().x(), 2 * 200.0 / 1070, 0.03);
}

TEST(Character, StopsALightBallAndIsShovedByAHeavyBodyOrAKinematicOne) {
  const auto thrown = [](const std::string& type, double density, double speed) {
    Walker walker(level_floor() + fill(R"({"id": 2, "type": "$", "position": [-2, 1, 0],
        "gravity_factor": 0, "linear_velocity": [$, 0, 0], "shapes": [$]})",
                                       type, speed, ball(0.5, fill(R"("density": $)", density))),
                  {});
    walker.run(90);
    EXPECT_GT(walker.feet().x - walker.position_of(2).x, 0.77) << type << density;
    return walker.feet().x;
  };
  EXPECT_EQ(thrown("dynamic", 2, 8), 0);
  EXPECT_GT(thrown("dynamic", 10000, 4), 4);
  EXPECT_NEAR(thrown("kinematic", 1, 4), 4.8, 1e-3);
}

TEST(Character, IsNotSqueezedThroughAWall) {
  Walker walker(level_floor() + fixed_body(3, {1, 0, 0}, box({0.01, 5, 5})) +
                    fill(R"({"id": 2, "type": "kinematic", "position": [-2, 1, 0],
                             "linear_velocity": [1, 0, 0], "shapes": [$]})",
                         box({1, 3, 5})),
                {});
  for (int tick = 0; tick < 150; ++tick) {
    walker.run(1);
    ASSERT_LT(walker.feet().x, 0.691);
    ASSERT_GT(walker.feet().y, -1e-3);
  }
}

TEST(Character, IsBlockedByAnotherWhichItDoesNotMove) {
  for (const double other_speed : {0.0, -5.0}) {
    Walker walker(level_floor(), {});
    send(walker.world, R"("create_character": {"id": 7, "position": [3, 0, 0]})");
    send(walker.world,
         fill(R"("move_character": {"body": 7, "velocity": [$, 0, 0]})", other_speed));
    walker.move({5, 0, 0});
    for (int tick = 0; tick < 90; ++tick) {
      walker.run(1);
      ASSERT_GT(walker.position_of(7).x - walker.feet().x, 0.599);
    }
    EXPECT_NEAR(walker.feet().x, other_speed == 0 ? 2.4 : 1.2, other_speed == 0 ? 1e-3 : 0.09);
  }
}

TEST(Character, ACrowdThatPressesTogetherKeepsItsDistanceAndItsFeetOnTheFloor) {
  Walker walker(level_floor(), {});
  for (int id = 2; id < 26; ++id) {
    const V outward = turn({0, 1, 0}, id * pi / 12) * V{1, 0, 0};
    send(walker.world, fill(R"("create_character": {"id": $, "position": $})", id, 4 * outward));
    send(walker.world, fill(R"("move_character": {"body": $, "velocity": $})", id, -4 * outward));
  }
  double deepest = 0;
  for (int tick = 0; tick < 120; ++tick) {
    walker.world.step();
    for (Id a = 2; a < 26; ++a) {
      ASSERT_NEAR(walker.position_of(a).y, 0, 1e-3);
      for (Id b = 2; b < a; ++b)
        deepest = std::max(deepest, 0.6 - norm(walker.position_of(a) - walker.position_of(b)));
    }
  }
  print_measured("deepest overlap in the crowd (m)", deepest, 1e-3);
}

TEST(Character, TwoThatAreMadeInOnePlaceComeApart) {
  Walker walker(level_floor(), {});
  send(walker.world, R"("create_character": {"id": 7})");
  walker.run(5);
  EXPECT_NEAR(norm(walker.position_of(7) - walker.feet()), 0.6, 1e-3);
}

TEST(Character, AHundredThatAreMadeInOnePlaceComeApartOnTheirSideOfAWallAndSleep) {
  Walker walker(level_floor() + fixed_body(2, {1, 0, 0}, box({0.01, 5, 30})), {});
  for (int id = 101; id < 200; ++id)
    send(walker.world, fill(R"("create_character": {"id": $})", id));
  walker.run(120);
  EXPECT_EQ(walker.world.awake_count(), 0U);
  for (Id a = 100; a < 200; ++a) {
    const V place = walker.position_of(a);
    EXPECT_NEAR(place.y, 0, 1e-3);
    EXPECT_LT(place.x, 0.691);
    // Shoulder to shoulder, they would reach 4.5 m.
    EXPECT_LT(norm(place), 8);
    for (Id b = 100; b < a; ++b) ASSERT_GT(norm(place - walker.position_of(b)), 0.598);
  }
}

/// It is 0.7 m wide, runs along x, and is closed behind the origin.
std::string dead_end() {
  return level_floor() + fixed_body(2, {0, 1, 0.45}, box({20, 2, 0.1})) +
         fixed_body(3, {0, 1, -0.45}, box({20, 2, 0.1})) +
         fixed_body(4, {-0.45, 1, 0}, box({0.1, 2, 1}));
}

TEST(Character, ThoseThatPartInADeadEndNeverGetPastOneThatStoodClear) {
  for (const int count : {1, 2, 3, 5}) {
    Walker guard(dead_end(), {0.62, 0, 0});
    for (int id = 101; id <= 101 + count; ++id)
      send(guard.world, fill(R"("create_character": {"id": $})", id));
    for (int tick = 0; tick < 120; ++tick) {
      guard.run(1);
      for (int id = 101; id <= 101 + count; ++id)
        ASSERT_LT(guard.position_of(Id(id)).x, guard.feet().x) << count << " at " << tick;
    }
    EXPECT_EQ(guard.world.awake_count(), 0U) << count;
  }
}

TEST(Character, ThoseThatAreMadeInOnePlaceThrowNoCrateThatBoxesThemIn) {
  for (const int count : {2, 4, 6, 8}) {
    const std::string slab = fill(R"({"id": 5, "position": [0.6, 1, 0], "shapes": [$]},)",
                                  box({0.1, 1, 0.3}, R"("density": 100)"));
    Walker walker(dead_end() + slab, {});
    for (int id = 101; id < 100 + count; ++id)
      send(walker.world, fill(R"("create_character": {"id": $})", id));
    for (int tick = 0; tick < 180; ++tick) {
      walker.run(1);
      // About a runner's speed.
      ASSERT_LT(norm(read(walker.world.body(5)->linear_velocity())), 6) << count << " at " << tick;
    }
  }
}

TEST(Character, FallsFromTheNextTickWhenItsGroundGoes) {
  for (const char* command :
       {R"("destroy_body": {"body": 1})", R"("set_pose": {"body": 1, "position": [0, -9, 0]})",
        R"("disable_body": {"body": 1})", R"("remove_shape": {"body": 1, "shape": 1})",
        R"("set_pose": {"body": 100, "position": [99, 0, 0]})"}) {
    Walker walker(level_floor(), {});
    walker.run(60);
    ASSERT_EQ(walker.world.awake_count(), 0U);
    send(walker.world, command);
    EXPECT_EQ(walker.run(30), 30);
    EXPECT_NEAR(walker.feet().y, -1.25, 1e-4);
  }
}

TEST(Character, IsThrownByAnUpwardImpulse) {
  Walker walker(level_floor(), {});
  walker.run(60);
  send(walker.world, R"("apply_impulse": {"body": 100, "impulse": [140, 350, 0]})");
  walker.run(30);
  EXPECT_LT(norm(walker.feet() - V{1, 1.25, 0}), 1e-3);
}

TEST(Character, RaisesContactAndSensorEventsAndIsReadByAQuery) {
  Walker walker(level_floor() + fixed_body(2, {2, 1, 0}, box({0.5, 1, 1}, R"("sensor": true)")),
                {});
  walker.move({4, 0, 0});
  std::vector<std::pair<protocol::EventKind, Id>> events;
  for (int tick = 0; tick < 60; ++tick) {
    walker.run(1);
    for (const auto& event : walker.world.events()) events.emplace_back(event.kind, event.body_a);
  }
  using Kind = protocol::EventKind;
  EXPECT_THAT(events, testing::ElementsAre(std::pair(Kind::ContactBegin, Id{1}),
                                           std::pair(Kind::SensorBegin, Id{2}),
                                           std::pair(Kind::SensorEnd, Id{2})));
  const auto result = ask(walker.world, R"("read_character": {"body": 100})");
  ASSERT_NE(result.character, nullptr);
  EXPECT_NEAR(result.character->position.x(), 4, 1e-4);
  EXPECT_EQ(result.character->ground_body, 1U);
}

TEST(Character, ABadCommandIsRefusedByNameAndChangesNothing) {
  Walker walker(level_floor(), {});
  const std::uint64_t digest = walker.world.digest();
  const auto expect = [&](const std::string& name, const std::string& keys,
                          const std::string& field) {
    EXPECT_EQ(refused_field([&] { send(walker.world, fill(R"("$": {$})", name, keys)); }),
              "commands[0]." + name + "." + field);
  };
  for (const char* field : {"radius", "height", "mass", "max_slope", "step_height", "push_force"}) {
    for (const double value : {-1.0, 1e20})
      expect("create_character", fill(R"("id": 5, "$": $)", field, value), field);
  }
  expect("create_character", R"("id": 1)", "id");
  expect("create_character", R"("id": 5, "height": 0.5)", "height");
  expect("create_character", R"("id": 5, "position": [2e9, 0, 0])", "position");
  expect("move_character", R"("body": 1)", "body");
  expect("move_character", R"("body": 100, "jump": -1)", "jump");
  expect("move_character", R"("body": 100, "velocity": [2000, 0, 0])", "velocity");
  expect("set_pose", R"("body": 100, "rotation": [1, 0, 0, 1])", "rotation");
  expect("set_type", R"("body": 100, "type": "static")", "body");
  expect("remove_shape", R"("body": 100, "shape": 1)", "body");
  expect("set_body", R"("body": 100, "locks": {})", "locks");
  EXPECT_EQ(walker.world.digest(), digest);

  send(walker.world, R"("set_pose": {"body": 100, "rotation": [0, 1, 0, 1]})");
  walker.run(1);
  send(walker.world, R"("destroy_body": {"body": 100}}, {"create_body": {"id": 100})");
  EXPECT_FALSE(walker.world.character(100));
  expect("move_character", R"("body": 100)", "body");
}

TEST(Character, ASnapshotWhoseCharacterHasNoFittingBodyIsRefused) {
  const Bytes saved = Walker(level_floor(), {}).world.snapshot();
  const auto field_refused = [&](auto spoil) {
    protocol::SnapshotT snapshot;
    protocol::GetSizePrefixedSnapshot(saved.data())->UnPackTo(&snapshot);
    spoil(snapshot.characters);
    flatbuffers::FlatBufferBuilder builder;
    protocol::FinishSizePrefixedSnapshotBuffer(builder,
                                               protocol::Snapshot::Pack(builder, &snapshot));
    return refused_field(
        [&] { World::from_snapshot({builder.GetBufferPointer(), builder.GetSize()}); });
  };
  EXPECT_EQ(field_refused([](auto&) {}), "accepted");
  EXPECT_EQ(field_refused([](auto& list) { list[0]->body = 9; }), "characters[0].body");
  EXPECT_EQ(field_refused([](auto& list) { list[0]->body = 1; }), "characters");
  EXPECT_EQ(field_refused([](auto& list) { list[0]->max_slope = 2; }), "characters[0].max_slope");
  EXPECT_EQ(field_refused([](auto& list) { list[0]->jump = 2; }), "digest");
}

/// The text of each block of a page of the manual that opens with `fence`.
std::vector<std::string> blocks_of(const std::string& page, const std::string& fence) {
  std::stringstream stream;
  stream << std::ifstream(REPRISE_SOURCE_DIR "/docs/guides/" + page).rdbuf();
  const std::string text = stream.str();
  std::vector<std::string> blocks;
  for (std::size_t at = 0; (at = text.find(fence, at)) != std::string::npos;) {
    at += fence.size();
    blocks.push_back(text.substr(at, text.find("```", at) - at));
  }
  return blocks;
}

TEST(Manual, TheExamplesOfCharactersAndQueriesDoWhatTheirPagesSay) {
  const Scene scene = Scene::from_json(blocks_of("characters.md", "```json\n").at(0));
  World world = scene.make_world();
  Script script(scene);
  while (world.tick() < scene.table().ticks()) {
    script.apply(world);
    world.step();
  }
  EXPECT_LT(norm(read(world.character(3).value().position) - V{4, 0.3, 0}), 1e-3);

  std::vector<double> distances;
  std::istringstream lines(blocks_of("queries.md", "```jsonl\n").at(0));
  for (std::string line; std::getline(lines, line);)
    distances.push_back(world.query(parse_json<protocol::QueryT>(line)).hits.at(0)->distance);
  EXPECT_THAT(distances, testing::Pointwise(testing::DoubleNear(1e-3), {2.9, 4.2, 0.0, 1.0}));
}

}  // namespace
}  // namespace reprise::mechanics
