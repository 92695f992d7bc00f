// The typed calls of C++, written as a game writes them.
#include <gmock/gmock.h>

#include <cmath>
#include <numbers>
#include <thread>

#include "core/rollback/allocations.hpp"
#include "reprise/c_rules.hpp"
#include "reprise/limits.hpp"
#include "reprise/match.hpp"
#include "reprise/plain/batch.hpp"
#include "reprise/plain/declaration.hpp"
#include "reprise/plain/inputs.hpp"
#include "reprise/plain/shapes.hpp"
#include "support/refusal.hpp"

namespace reprise::plain {
namespace {

using support::count_allocations;

constexpr Id ground = 1, ball = 2, sensor = 3, chassis = 4, walker = 5, wheel = 6, lift = 7,
             figure = 100;

World playground() {
  World world({.sleep = false});
  Batch batch;
  batch.create_body({.id = ground,
                     .type = BodyType::Static,
                     .position = {0, -1, 0},
                     .shapes = {box({90, 1, 90})}});
  batch.create_body({.id = ball,
                     .position = {0, 0.5, 0},
                     .shapes = {sphere(0.5, {.density = 20})},
                     .pose_history_ticks = 4});
  batch.create_body(
      {.id = sensor, .type = BodyType::Static, .shapes = {sphere(3, {.sensor = true})}});
  batch.create_body({.id = chassis, .position = {9, 0.6, 0}, .shapes = {box({1, 0.2, 2})}});
  batch.create_vehicle(
      {.id = 1, .body = chassis, .wheels = {{{1, -0.3, 1}}, {{-1, -0.3, 1}}, {{0, -0.3, -1}}}});
  batch.create_character({.id = walker, .position = {-9, 0, 0}});
  batch.create_body({.id = wheel, .position = {0, 9, -9}, .shapes = {cylinder(1, 0.2)}});
  batch.create_joint({.id = 1,
                      .body_a = ground,
                      .body_b = wheel,
                      .frame_a = {.position = {0, 10, -9}},
                      .kind = Revolute{.motor = {{.speed = 1, .max_torque = 1e5}}}});
  batch.create_body({.id = lift,
                     .type = BodyType::Kinematic,
                     .position = {0, 20, 0},
                     .shapes = {capsule(0.5, 1)}});
  batch.create_figure({.id = figure, .position = {0, 0, 9}});
  world.apply(batch);
  return world;
}

TEST(PlainCalls, AnswersHoldWhatMechanicsPredicts) {
  World world = playground();
  for (int tick = 0; tick < 30; ++tick) world.step();
  const double mass = 20 * 4 * std::numbers::pi / 3 * 0.125;
  EXPECT_NEAR(world.read_body(ball)->mass, mass, 1e-4);
  EXPECT_NEAR(world.read_contacts(ball).at(0).impulse.y, mass * 9.81 / 60, 1e-2);
  EXPECT_NEAR(world.read_joint(1)->angular_velocity.z, 1, 1e-2);
  EXPECT_EQ(world.read_vehicle(1)->wheels.size(), 3U);
  EXPECT_TRUE(world.read_character(walker)->grounded);

  const Found<Hit> hits =
      world.cast_ray({.origin = {0, 5, 0}, .translation = {0, -9, 0}, .max_hits = 5});
  ASSERT_EQ(hits.size(), 2U);
  EXPECT_EQ(hits[0].body, ball);
  EXPECT_NEAR(hits[0].distance, 4, 0.01);
  EXPECT_EQ(hits[1].normal, (Vec3{0, 1, 0}));

  world.apply_impulse(ball, {2 * mass, 0, 0});
  EXPECT_NEAR(world.body_state(ball)->linear_velocity.x, 2, 1e-4);
  world.set_pose(ball, {1, 2, 3});
  EXPECT_EQ(world.pose(ball).position, (Vec3{1, 2, 3}));
  world.raise_event(7, 8);
  world.step();
  EXPECT_EQ(world.read_events().back().subject, 8U);
  EXPECT_EQ(world.body_states().size(), world.body_count());
}

TEST(PlainCalls, AFieldThatIsLeftOutStaysAsItIsAndZeroIsNotLeftOut) {
  World world = playground();
  world.set_velocity(ball, {1, 2, 3}, {4, 5, 6});
  world.set_velocity({.body = ball, .angular = {0, 0, 0}});
  EXPECT_EQ(world.body_state(ball)->linear_velocity, (Vec3{1, 2, 3}));
  EXPECT_EQ(world.body_state(ball)->angular_velocity, Vec3{});
  world.set_velocity(ball, {});
  EXPECT_EQ(world.body_state(ball)->linear_velocity, Vec3{});
  static_assert(!std::is_default_constructible_v<Optional<Vec3>>);
  EXPECT_EQ(World({.gravity = {0, 0, 0}}).read_settings().gravity, Vec3{});
}

TEST(PlainCalls, WhatIsMissingIsToldApartFromWhatIsEmpty) {
  const World world = playground();
  EXPECT_TRUE(world.read_contacts(99).not_found);
  EXPECT_FALSE(world.read_contacts(lift).not_found);
  EXPECT_FALSE(world.read_character(ball));
  EXPECT_FALSE(world.body_state(99));
  EXPECT_EQ(refusal_of([&] { world.pose(99); })->code(), ErrorCode::NotFound);
}

TEST(PlainCalls, ARefusalNamesItsFieldAndABatchAppliesAllOrNone) {
  World world = playground();
  const std::uint64_t digest = world.digest();
  Batch batch;
  batch.destroy_body(ball);
  batch.create_body({.id = 50, .shapes = {box({1, 1, 1}), sphere(-1)}});
  EXPECT_EQ(refusal_of([&] { world.apply(batch); })->field(),
            "commands[1].create_body.shapes[1].sphere.radius");
  EXPECT_EQ(refusal_of([&] { world.cast_ray({.translation = {0, 1, 0}, .max_hits = 0}); })->field(),
            "cast_ray.max_hits");
  EXPECT_EQ(refusal_of([] { World({.substeps = 0}); })->field(), "settings.substeps");
  EXPECT_EQ(refusal_of([&] { world.set_body({.body = ball, .name = {'a', '\0', 'b'}}); })->field(),
            "commands[0].set_body.name");
  EXPECT_EQ(refusal_of([&] { world.apply_impulse(ball, {std::nan(""), 0, 0}); })->field(),
            "commands[0].apply_impulse.impulse");
  EXPECT_EQ(refusal_of([&] { world.apply_force(ball, {}, {1e99, 0, 0}); })->field(),
            "commands[0].apply_force.point");
  EXPECT_EQ(refusal_of([&] { world.apply_torque(99, {}); })->code(), ErrorCode::NotFound);
  EXPECT_EQ(world.digest(), digest);
}

TEST(PlainCalls, AWorldsPoseHistoriesAreLimitedInSumThroughEditsRewindsAndLoads) {
  World world;
  world.set_history({4, Confirming::OnRequest});
  constexpr std::uint32_t most = limits::max_pose_history_ticks;
  constexpr Id full = limits::max_world_pose_history_ticks / most;
  const auto takes = [](World& to, Id id, std::uint32_t ticks) {
    return !refusal_of(
        [&] { to.create_body({.id = id, .type = BodyType::Static, .pose_history_ticks = ticks}); });
  };
  for (Id id = 1; id <= full; ++id) ASSERT_TRUE(takes(world, id, most));
  EXPECT_FALSE(takes(world, full + 1, 1));
  world.step();
  world.destroy_body(1);
  world.set_body({.body = 2, .pose_history_ticks = 1});
  EXPECT_TRUE(takes(world, full + 1, most));
  EXPECT_TRUE(takes(world, full + 2, most - 1));
  EXPECT_FALSE(takes(world, full + 3, 1));
  world.destroy_body(3);
  world.rewind(1);
  World loaded = World::from_snapshot(world.snapshot());
  EXPECT_FALSE(takes(world, full + 1, 1));
  EXPECT_FALSE(takes(loaded, full + 1, 1));
}

TEST(PlainCalls, AMatchTakesTypedCommandsAndGivesThemAgainAfterARollback) {
  World world;
  Match match(world);
  match.join(1);
  match.advance(2);
  match.create_body({.id = ball, .gravity_factor = 0});
  Batch push;
  push.set_velocity(ball, {60, 0, 0});
  match.schedule(3, 1, 1, push);
  match.advance(3);
  match.add_input(1, 0, {.held = {1}});
  EXPECT_EQ(match.advance().rollback_ticks, 5U);
  EXPECT_NEAR(match.world().pose(ball).position.x, 3, 1e-5);
}

/// What a game does on every tick, to a world or from its rules.
template <class Target>
void play_steadily(Target& target, std::uint64_t tick) {
  const double sway = tick % 2 == 0 ? 0.01 : -0.01;
  target.apply_impulse(ball, {sway, 0, 0});
  target.apply_force(ball, {0, -1, 0}, {0, 0, 0});
  target.apply_torque(ball, {sway, 0, 0});
  target.set_velocity(ball, {0, 0, 0});
  target.set_body({.body = ball, .linear_damping = 1 + sway});
  target.set_target(lift, {sway, 20, 0});
  target.set_pose(lift, {0, 20, sway});
  target.move_character(walker, {sway, 0, 0});
  target.drive_vehicle({.vehicle = 1, .brake = 1, .steer = sway});
  target.set_vehicle({.vehicle = 1, .tuning = {.grip = 1 + sway}});
  target.set_joint({.joint = 1, .kind = Revolute{.motor = {{.speed = sway}}}});
  target.walk_to(figure, {0, 0, 9});
  target.explode({.position = {0, -1, 0}, .radius = 2, .impulse_per_area = 0.01});
  target.raise_event(1);
  const QueryShape probe{.kind = Sphere{30}};
  std::size_t found = target.overlap({.shape = probe}).size();
  found += target
               .cast_ray({.origin = {0, 5, 0},
                          .translation = {0, -9, 0},
                          .filter = {.ignore = {ground}, .tick = tick - 2}})
               .size();
  found += target.cast_shape({.shape = probe, .translation = {1, 0, 0}}).size();
  found += target.closest_point({.point = {3, 3, 3}}).size();
  found += target.read_contacts(ground).size() + target.read_overlaps(sensor).size();
  found += target.read_body(ball)->shapes.size() + target.read_vehicle(1)->wheels.size();
  found += target.read_figure({.figure = figure, .mesh = true})->targets.size();
  found += target.read_past_pose(ball, tick - 1)->body;
  found += target.read_character(walker)->body + target.read_joint(1)->joint;
  if (tick > 0 && found < 50) throw std::logic_error("the queries found too little");
}

struct SteadyMemory {
  std::uint8_t ticks[2];
};

void steady_rules(Tick& tick, SteadyMemory& memory) {
  play_steadily(tick, tick.number());
  const std::size_t read =
      tick.read_players().size() + tick.read_events().size() + tick.body_states().size();
  memory.ticks[tick.number() % 2] ^= std::uint8_t(read | 1);
}

TEST(PlainCalls, ASteadyTickAllocatesNothingInAWorldABatchOrRules) {
  const Rules from_library =
      rules_from_c([](const reprise_rules_api* api, reprise_world* world, void*) {
        return internal::run_tick(*api, world, steady_rules);
      });
  const Rules in_program = [](RulesTick& tick) { play_steadily(tick, tick.world().tick()); };
  World world = playground();
  world.add_player(1);
  world.set_input({.player = 1, .held = {1, 2}});
  world.set_history({4, Confirming::OnRequest});
  const auto play = [&] {
    for (int i = 0; i < 60; ++i) {
      play_steadily(world, world.tick());
      Batch batch;
      for (int push = 0; push < 300; ++push)
        batch.set_joint({.joint = 1, .collide_connected = false});
      world.apply(batch);
      run_rules(world, from_library);
      run_rules(world, in_program);
      world.step();
    }
  };
  play();
  play();
  EXPECT_EQ(count_allocations(play), 0U);
  EXPECT_GT(count_allocations([&] { world.create_body({.id = 50, .shapes = {sphere(1)}}); }), 0U);
}

TEST(PlainCalls, AListMayOutliveTheThreadThatMadeIt) {
  List<int> made;
  std::thread([&] { made = List<int>(List<int>(1000, 7).size(), 3); }).join();
  EXPECT_EQ(made.back(), 3);
}

TEST(KitTick, RulesSeeRefusalsAndGoOn) {
  World world = playground();
  run_rules(world, rules_from_c([](const reprise_rules_api* api, reprise_world* handle, void*) {
              Tick tick(*api, handle);
              EXPECT_FALSE(tick.destroy_body(99));
              EXPECT_THAT(tick.refusal(), testing::HasSubstr("there is no body 99"));
              EXPECT_FALSE(tick.add_player(1));
              EXPECT_TRUE(tick.cast_ray({.translation = {std::nan(""), 0, 0}}).empty());
              EXPECT_THAT(tick.refusal(), testing::HasSubstr("cast_ray.translation"));
              EXPECT_TRUE(tick.destroy_body(ball));
              EXPECT_EQ(tick.refusal(), nullptr);
              EXPECT_FALSE(tick.body_state(ball));
              return 0;
            }));
  EXPECT_FALSE(world.body_state(ball));
  run_rules(world, [](RulesTick& tick) {
    EXPECT_TRUE(tick.cast_ray({.translation = {std::nan(""), 0, 0}}).empty());
    EXPECT_EQ(tick.refusal()->field(), "cast_ray.translation");
  });
}

TEST(KitTick, RulesRefuseAnEngineWithoutTypedCalls) {
  const reprise_rules_api old{.size = offsetof(reprise_rules_api, give)};
  EXPECT_EQ(internal::run_tick(old, nullptr, steady_rules), REPRISE_VERSION_MISMATCH);
}

TEST(KitTick, AnInputOfAnotherSizeIsNoInput) {
  const std::array<std::int16_t, 2> stick{-3, 4};
  EXPECT_EQ((from_bytes<std::array<std::int16_t, 2>>(to_bytes(stick))), stick);
  EXPECT_FALSE(from_bytes<std::int16_t>(to_bytes(stick)));
  EXPECT_FALSE(from_bytes<std::int64_t>(to_bytes(stick)));
}

TEST(KitFields, TheMacrosFindEachMembersTypeAndPlace) {
  struct Runner {
    std::int32_t lap;
    float health;
  };
  struct Game {
    Vec3 spot;
    std::array<std::uint16_t, 4> score;
    Runner runners[3];
    BodyType type;
  };
  const auto row = [](const reprise_memory_field& field) {
    return std::tuple(std::string(field.name), field.type, field.offset, field.count, field.stride);
  };
  using testing::FieldsAre;
  EXPECT_THAT(row(REPRISE_FIELD(Game, spot)), FieldsAre("spot", REPRISE_FIELD_VEC3, 0, 0, 0));
  EXPECT_THAT(row(REPRISE_FIELD(Game, score)), FieldsAre("score", REPRISE_FIELD_U16, 24, 4, 2));
  EXPECT_THAT(row(REPRISE_FIELD(Game, type)), FieldsAre("type", REPRISE_FIELD_U8, 56, 0, 0));
  EXPECT_THAT(row(REPRISE_FIELD_OF_EACH(Game, runners, lap)),
              FieldsAre("runners[].lap", REPRISE_FIELD_I32, 32, 3, 8));
  EXPECT_THAT(row(REPRISE_FIELD_OF_EACH(Game, runners, health)),
              FieldsAre("runners[].health", REPRISE_FIELD_F32, 36, 3, 8));
}

}  // namespace
}  // namespace reprise::plain
