// A character that changes its height, and one that is crushed.
#include "core/queries/walker.hpp"

namespace reprise::mechanics {
namespace {

void ask_for_height(Walker& walker, double height) {
  send(walker.world, fill(R"("move_character": {"body": 100, "height": $})", height));
}

/// Body 2, from x = 1 to 3.
std::string low_ceiling(double height) {
  return fixed_body(2, {2, height + 0.05, 0}, box({1, 0.05, 2}));
}

TEST(Crouch, ACharacterPassesUnderACeilingAndRisesOnlyBeyondIt) {
  for (const double low : {0.6, 0.9, 1.4}) {
    for (const double speed : {1.0, 6.0}) {
      Walker walker(level_floor() + low_ceiling(low + 0.02), {});
      walker.run(60);
      ask_for_height(walker, low);
      walker.move({speed, 0, 0});
      EXPECT_EQ(walker.run(1), 0);
      EXPECT_NEAR(walker.state().height, low, 1e-6);
      walker.run(int(120 / speed));
      ask_for_height(walker, 1.8);
      while (walker.state().height < 1.79) {
        ASSERT_LT(walker.feet().x, 3.31 + speed / 60);
        ASSERT_EQ(walker.run(1), 0);
        walker.world = World::from_snapshot(walker.world.snapshot());
      }
      EXPECT_GT(walker.feet().x, 3.29);
      EXPECT_NEAR(walker.feet().y, 0, 1e-4);
    }
  }
}

TEST(Crouch, ChangesTheShapeThatQueriesSeeAndEndsNoContact) {
  Walker walker(level_floor(), {});
  walker.run(2);
  for (const double height : {1.0, 2.5}) {
    ask_for_height(walker, height);
    walker.run(1);
    EXPECT_TRUE(walker.world.events().empty());
    const auto result =
        ask(walker.world, R"("cast_ray": {"origin": [0, 5, 0], "translation": [0, -9, 0]})");
    EXPECT_NEAR(result.hits.at(0)->distance, 5 - height, 1e-4);
  }
}

TEST(Crouch, ACharacterThatWaitsRisesWhenTheCeilingGoesAndThenSleeps) {
  Walker walker(level_floor() + low_ceiling(1.5), {2, 0, 0}, R"("height": 1)");
  ask_for_height(walker, 1.8);
  walker.run(90);
  EXPECT_NEAR(walker.state().height, 1, 1e-6);
  send(walker.world, R"("destroy_body": {"body": 2})");
  walker.run(1);
  EXPECT_NEAR(walker.state().height, 1.8, 1e-6);
  walker.run(60);
  ask_for_height(walker, 1.8);
  EXPECT_FALSE(walker.awake());
}

TEST(Crouch, IsRefusedByNameOutOfRangeAndInRevision1) {
  Walker walker(level_floor(), {});
  for (const double height : {0.59, -1.0, 1001.0})
    EXPECT_EQ(refused_field([&] { ask_for_height(walker, height); }),
              "commands[0].move_character.height");
  EXPECT_EQ(refused_field([&] {
              send(walker.world, R"("create_character": {"id": 7, "radius": 0.5}},
                                    {"move_character": {"body": 7, "height": 0.9})");
            }),
            "commands[1].move_character.height");
  walker.world = Scene::from_json(R"({"settings": {"revision": 1}, "characters": [{"id": 100}]})")
                     .make_world();
  EXPECT_EQ(refused_field([&] { ask_for_height(walker, 1); }), "commands[0].move_character.height");
}

/// Body 2, a cube of 2 m. A mass of 0 makes it kinematic.
std::string ram(V position, V velocity, double mass) {
  return fill(
      R"({"id": 2, "position": $, "linear_velocity": $, "shapes": [$], $},)", position, velocity,
      box({1, 1, 1}, R"("friction": 0)"),
      mass > 0 ? fill(R"("mass": $, "lock_rotation": true)", mass) : R"("type": "kinematic")");
}

int count_crushes(Walker& walker, int ticks) {
  int crushes = 0;
  for (int tick = 0; tick < ticks; ++tick) {
    walker.world.step();
    for (const protocol::EventT& event : walker.world.events()) {
      if (event.kind != protocol::EventKind::CharacterCrush) continue;
      ++crushes;
      EXPECT_EQ(std::pair(event.body_a, event.body_b), (std::pair<Id, Id>(100, 2)));
      EXPECT_TRUE(walker.state().crushed);
    }
  }
  return crushes;
}

std::string wall_ahead() { return fixed_body(3, {1.5, 2, 0}, box({0.5, 2, 4})); }

/// Two walls at a right angle, which stop a character at x = 0.7 as `wall_ahead` does.
std::string corner_ahead() {
  const auto wall = [](int id, double angle) {
    const Q rotation = turn({0, 1, 0}, angle);
    return fixed_body(id, V{0.7, 2, 0} + rotation * V{0.8, 0, 0}, box({0.5, 2, 4}), rotation);
  };
  return wall(3, pi / 4) + wall(4, -pi / 4);
}

TEST(Crush, AKinematicBodyThatSqueezesACharacterRaisesOneEvent) {
  for (const double speed : {0.3, 2.0, 10.0}) {
    const std::pair<std::string, double> traps[] = {
        {level_floor() + ram({0, 3, 0}, {0, -speed, 0}, 0), 0.2},
        {level_floor() + wall_ahead() + ram({-1.5, 1, 0}, {speed, 0, 0}, 0), 0.9},
        {fixed_body(3, {0, 3, 0}, box({2, 1, 2})) + ram({0, -1, 0}, {0, speed, 0}, 0), 0.2},
        {level_floor() + corner_ahead() + ram({-1.5, 1, 0}, {speed, 0, 0}, 0), 0.9}};
    for (const auto& [bodies, room] : traps) {
      Walker walker(bodies, {});
      EXPECT_EQ(count_crushes(walker, int(60 * room / speed)), 0) << bodies;
      EXPECT_EQ(count_crushes(walker, int(60 * 0.25 / speed) + 2), 1) << bodies;
      EXPECT_EQ(count_crushes(walker, int(60 * 1.0 / speed)), 0) << bodies;
      send(walker.world, R"("destroy_body": {"body": 2})");
      walker.run(2);
      EXPECT_FALSE(walker.state().crushed);
    }
  }
}

TEST(Crush, OnlyAHeavyDynamicBodyCrushes) {
  for (const double mass : {5.0, 60.0, 400.0, 2e4}) {
    for (const std::string& bodies : {ram({0, 2.9, 0}, {}, mass), ram({0, 5, 0}, {}, mass),
                                      wall_ahead() + ram({-1.5, 1, 0}, {3, 0, 0}, mass)}) {
      Walker walker(level_floor() + bodies, {});
      EXPECT_EQ(count_crushes(walker, 120), mass > 100 ? 1 : 0) << bodies;
    }
  }
}

TEST(Crush, PushingOrBeingPushedWithAWayOutIsNone) {
  const std::string loose =
      fill(R"({"id": 4, "position": [1.5, 0.5, 0], "mass": 100, "shapes": [$]},)", box());
  const std::string slanted = fixed_body(3, {2, 2, 0}, box({0.1, 2, 3}), turn({0, 1, 0}, pi / 4));
  for (const double speed : {0.5, 5.0}) {
    for (const double mass : {0.0, 5000.0}) {
      for (const std::string& ahead : {std::string(), loose, slanted}) {
        Walker walker(level_floor() + ahead + ram({-1.5, 1, 0}, {speed, 0, 0}, mass), {});
        EXPECT_EQ(count_crushes(walker, int(130 / speed)), 0) << speed << " " << mass << ahead;
      }
    }
  }
  Walker pusher(level_floor() + wall_ahead() + ram({-1.31, 1, 0}, {}, 5000), {},
                R"("push_force": 1e4)");
  pusher.move({-3, 0, 0});
  EXPECT_EQ(count_crushes(pusher, 60), 0);
}

}  // namespace
}  // namespace reprise::mechanics
