// Each way in which a late command can reach a body that it does not name, or reach it unseen.
#include "core/laws/scenarios.hpp"

namespace reprise::support {
namespace {

struct RedoCase {
  const char* name;
  /// Lists of commands: those that make the scene, the late ones, and those that every future has
  /// one tick after them.
  std::string setup, late, after = {};
  std::uint32_t depth_ticks = 8;
};

/// The late commands are tried at each of these ticks.
constexpr std::uint64_t first_late_tick = 2, last_late_tick = 11;

std::string block(Id id, const std::string& place, const std::string& half_extents,
                  const std::string& more = R"("type": "static")") {
  return R"({"create_body": {"id": )" + std::to_string(id) + R"(, "position": [)" + place + "], " +
         more + R"(, "shapes": [{"box": {"half_extents": [)" + half_extents + "]}}]}},";
}
std::string moving(const std::string& velocity) {
  return R"("linear_velocity": [)" + velocity + "]";
}
std::string walker(Id id, const std::string& place, const std::string& velocity) {
  return R"({"create_character": {"id": )" + std::to_string(id) + R"(, "position": [)" + place +
         R"(]}}, {"move_character": {"body": )" + std::to_string(id) + R"(, "velocity": [)" +
         velocity + "]}},";
}
std::string push(Id id, const std::string& velocity) {
  return R"({"set_velocity": {"body": )" + std::to_string(id) + R"(, "linear": [)" + velocity +
         R"(], "angular": [0, 0, 0]}},)";
}
std::string put(Id id, const std::string& place, const std::string& velocity) {
  return R"({"set_pose": {"body": )" + std::to_string(id) + R"(, "position": [)" + place +
         R"(], "rotation": [0, 0, 0, 1]}},)" + push(id, velocity);
}
std::string rolling(const std::string& resistance) {
  return R"({"set_material": {"body": 1, "material": {"rolling_resistance": )" + resistance +
         "}}},";
}

std::vector<RedoCase> redo_cases() {
  const std::string crate = block(2, "0, 0.5, 0", "0.5, 0.5, 0.5", moving("3, 0, 0"));
  const std::string car = block(2, "0, 0.8, 0", "0.8, 0.2, 2", moving("0, 0, 6")) +
                          R"({"create_vehicle": {"id": 1, "body": 2, "wheels": [
        {"position": [1.2, -0.4, 1.5], "radius": 0.4}, {"position": [-1.2, -0.4, 1.5], "radius": 0.4},
        {"position": [1.2, -0.4, -1.5], "radius": 0.4}, {"position": [-1.2, -0.4, -1.5], "radius": 0.4}]}},)";
  const std::string shot = block(2, "0, 3, 0", "0.05, 0.05, 0.05", moving("30, 0, 0"));
  const std::string bullet =
      block(2, "0, 3, 0", "0.05, 0.05, 0.05", moving("30, 0, 0") + R"(, "bullet": true)");
  const std::string pendulum = block(2, "1, 3, 0", "0.2, 0.2, 0.2", moving("0, 0, 0"));
  const std::string rod = R"({"create_joint": {"id": 1, "body_a": 1, "body_b": 2,
      "frame_a": {"position": [0, 4, 0]}, "frame_b": {"position": [-1, 0, 0]}, )";
  const std::string still = R"("allow_sleep": false)", floating = R"("gravity_factor": 0)";
  const std::string figure = R"({"create_figure": {"id": 1, "position": [0, 0.2, 0],
      "first_body": 100, "first_joint": 100}},)";
  return {
      {"the floor's friction", crate,
       R"({"set_material": {"body": 1, "material": {"friction": 0.1}}},)"},
      {"gravity", shot, R"({"set_gravity": {"gravity": [0, -3, 0]}},)"},
      {"a contact's impulses alone", crate, push(2, "0, -2, 1"), put(2, "0, 0.5, 0", "3, 0, 0")},
      {"a contact that an edit takes apart", crate,
       R"({"set_type": {"body": 2, "type": "kinematic"}}, {"set_type": {"body": 2, "type": "dynamic"}},)"},
      {"a joint's impulses alone",
       pendulum + block(3, "2, 3, 0", "0.3, 0.3, 0.3", moving("0, 0, 0")) + rod +
           R"("spherical": {}}},
         {"create_joint": {"id": 2, "body_a": 2, "body_b": 3, "frame_b": {"position": [-1, 0, 0]},
                           "spherical": {}}},)",
       push(3, "4, 0, 0"), put(2, "1, 3, 0", "0, 0, 0") + put(3, "2, 3, 0", "0, 0, 0")},
      {"a joint that is made", pendulum, rod + R"("revolute": {"limits": [-0.01, 0.01]}}},)"},
      {"a filter", crate + block(3, "1.6, 0.5, 0", "0.5, 0.5, 0.5"),
       R"({"create_joint": {"id": 1, "body_a": 3, "body_b": 2, "filter": {}}},)"},
      {"a filter with what then becomes ground",
       block(2, "0, 3, 0", "1, 1, 1", moving("0, -1, 0")) +
           block(3, "0, 1.2, 0", "2, 0.5, 2", floating),
       R"({"create_joint": {"id": 1, "body_a": 3, "body_b": 2, "filter": {}}},)",
       R"({"set_type": {"body": 3, "type": "static"}},)"},
      {"a resistance that is gone for a moment",
       R"({"create_body": {"id": 2, "position": [0, 0.5, 0], "linear_velocity": [2, 0, 0],
           "angular_velocity": [0, 0, -4], "shapes": [{"sphere": {"radius": 0.5}}]}},)" +
           rolling("0.1"),
       rolling("0") + rolling("0.1")},
      {"a ledge under a slow fall", block(2, "0, 3, 0", "1, 1, 1", moving("0, -1, 0")),
       block(3, "0, 1.2, 0", "2, 0.5, 2")},
      {"a lift under a slow fall",
       block(2, "0, 3, 0", "1, 1, 1", moving("0, -1, 0")) +
           block(3, "0, 1.2, 0", "2, 0.5, 2", R"("type": "kinematic", "allow_sleep": false)"),
       push(3, "0, -1, 0")},
      {"a wall in a fast flight", shot, block(3, "6.2, 3, 0", "0.01, 2, 2")},
      {"a target in a bullet's flight", bullet, block(3, "6.2, 3, 0", "0.01, 2, 2", floating)},
      {"a sleeping bullet in a fast flight",
       shot + block(3, "6.2, 3, 0", "0.01, 2, 2", floating + R"(, "bullet": true)"),
       R"({"sleep_body": {"body": 3}},)"},
      {"a plate under a wheel", car, block(3, "1.2, 0, 2.7", "0.3, 0.05, 0.3")},
      {"a wheel that is steered onto a slab", car + block(3, "2.8, 0.03, 3", "1, 0.03, 2", still),
       push(2, "8, 0, 6")},
      {"a vehicle's controls", car, R"({"drive_vehicle": {"vehicle": 1, "brake": 1}},)"},
      {"a wall before a runner", walker(2, "0, 0, 0", "9, 0, 0"),
       block(3, "2.1, 1, 0", "0.1, 1, 2")},
      {"a runner that stops before another",
       walker(2, "0.65, 0, 0", "9, 0, 0") + walker(4, "0, 0, 0", "9, 0, 0"),
       block(3, "2.45, 1, 0", "0.1, 1, 2")},
      {"a beam that is stopped short of a walker",
       walker(2, "0, 0, 0", "0.1, 0, 0") +
           block(3, "3, 1, 3.7", "5, 0.5, 0.2", floating + ", " + moving("0, 0, -20")),
       block(4, "7.5, 1, 0.25", "0.2, 1, 0.2")},
      {"a sleeper that is knocked against a walker",
       walker(2, "0, 0, -0.85", "0.1, 0, 0") + block(3, "0, 1, 0", "0.5, 0.5, 0.5", floating) +
           R"({"sleep_body": {"body": 3}},)" +
           block(4, "0, 1, 2.5", "0.5, 0.5, 0.5", floating + ", " + moving("0, 0, -10")),
       push(4, "0, 0, 0")},
      {"a crate that falls asleep elsewhere before a runner",
       walker(2, "-4.5, 0, 0", "9, 0, 0") +
           block(3, "2.6, 0.5, 0", "0.5, 0.5, 0.5", moving("0, 0, 0")),
       put(3, "2.5, 0.5, 0", "0, 0, 0"), "", 48},
      {"a crush beside a change",
       walker(2, "0, 0, 0", "0, 0, 0") +
           block(3, "0, 2.9, 0", "1, 1, 1", R"("type": "kinematic", )" + moving("0, -2, 0")) +
           block(4, "9, 3, 0", "0.1, 0.1, 0.1", floating),
       push(4, "1, 0, 0")},
      {"a figure's order",
       figure + block(2, "0, 0.1, 0", "3, 0.1, 3") +
           R"({"walk_to": {"figure": 1, "target": [0, 0.2, 2]}},)",
       R"({"walk_to": {"figure": 1, "target": [2, 0.2, 0]}},)", "", 48},
      {"the raft under a figure", figure + block(2, "0, 0.1, 0", "3, 0.1, 3", still),
       R"({"destroy_body": {"body": 100}},)"},
  };
}

void give_redo_case(World& world, const std::string& commands) {
  if (commands.empty()) return;
  const std::string list = commands.substr(0, commands.size() - 1);
  world.apply(parse_json<protocol::BatchT>(R"({"commands": [)" + list + "]}"));
}

/// The digests of the futures without, with and again without the late commands.
std::vector<std::uint64_t> digests_of_futures(const RedoCase& given, Redo redo) {
  World world(nullptr, {.redo = redo});
  give_redo_case(world, block(1, "0, -1, 0", "50, 1, 50") + given.setup);
  world.set_history({given.depth_ticks, Confirming::OnRequest});
  while (world.tick() < first_late_tick) world.step();
  std::vector<std::uint64_t> digests;
  for (std::uint64_t tick = first_late_tick; tick <= last_late_tick; ++tick) {
    for (const bool late : {false, true, false}) {
      if (late) give_redo_case(world, given.late);
      while (world.tick() < tick + given.depth_ticks) {
        if (world.tick() == tick + 1) give_redo_case(world, given.after);
        world.step();
        digests.push_back(world.digest());
      }
      world.rewind(tick);
    }
    world.step();
  }
  return digests;
}

TEST(Redo, FollowsALateCommandAlongEveryWayThatItCanTake) {
  for (const RedoCase& given : redo_cases()) {
    SCOPED_TRACE(given.name);
    const auto full = digests_of_futures(given, Redo::Everything);
    EXPECT_NE(full[given.depth_ticks - 1], full[2 * given.depth_ticks - 1]) << "it changes nothing";
    EXPECT_TRUE(digests_of_futures(given, Redo::WhatChanged) == full);
  }
}

/// Body 2 loses its joint to body 3, which is disabled. If it is static, it later becomes dynamic.
RedoStatistics redo_without_a_joint(bool dynamic, const std::string& ends) {
  World world;
  give_redo_case(
      world, block(2, "0, 9, 0", "1, 1, 1", dynamic ? moving("0, 0, 0") : R"("type": "static")") +
                 block(3, "9, 9, 0", "1, 1, 1", R"("enabled": false)") +
                 R"({"create_joint": {"id": 1, )" + ends + R"(, "spherical": {}}},)");
  world.step();
  world.set_history({8, Confirming::OnRequest});
  for (const bool late : {false, true}) {
    world.rewind(1);
    if (late) give_redo_case(world, R"({"destroy_joint": {"joint": 1}},)");
    while (world.tick() < 9) {
      if (world.tick() == 2 && !dynamic)
        give_redo_case(world, R"({"set_type": {"body": 2, "type": "dynamic"}},)");
      world.step();
    }
  }
  return world.redo_statistics();
}

TEST(Redo, ABodyThatLosesAJointIsRedoneEvenIfTheJointDidNothing) {
  for (const bool dynamic : {true, false}) {
    for (const char* ends : {R"("body_a": 2, "body_b": 3)", R"("body_a": 3, "body_b": 2)"}) {
      const RedoStatistics statistics = redo_without_a_joint(dynamic, ends);
      EXPECT_GT(statistics.body_ticks, 0U);
      EXPECT_EQ(statistics.reused_body_ticks, 0U) << dynamic << ", " << ends;
    }
  }
}

TEST(Redo, WhatGamesOftenDoToALevelLeavesTheBodiesOnItReused) {
  const std::string lamp = block(3, "9, 3, 0", "0.2, 0.2, 0.2", moving("0, 0, 0")) +
                           R"({"create_joint": {"id": 1, "body_a": 1, "body_b": 3,
                               "frame_a": {"position": [9, 4, 0]}, "spherical": {}}},)";
  const RedoCase cases[] = {
      {"a lamp is destroyed", lamp, R"({"destroy_body": {"body": 3}},)"},
      {"the floor is tagged", "", R"({"set_body": {"body": 1, "user_value": 7}},)"},
      {"the floor's material is set", "", "", rolling("0.1")},
      {"the floor stops",
       R"({"set_type": {"body": 1, "type": "kinematic"}},)" + push(1, "0, 0, 0.1"), "",
       push(1, "0, 0, 0")}};
  for (const RedoCase& given : cases) {
    World world;
    give_redo_case(world, block(1, "0, -1, 0", "50, 1, 50") + given.setup +
                              block(2, "0, 0.5, 0", "0.5, 0.5, 0.5", moving("5, 0, 0")));
    world.step();
    world.set_history({given.depth_ticks, Confirming::OnRequest});
    for (const bool late : {false, true}) {
      world.rewind(1);
      if (late) give_redo_case(world, given.late);
      while (world.tick() <= given.depth_ticks) {
        if (world.tick() == 2) give_redo_case(world, given.after);
        world.step();
      }
    }
    EXPECT_EQ(world.redo_statistics().reused_body_ticks, given.depth_ticks) << given.name;
  }
}

}  // namespace
}  // namespace reprise::support
