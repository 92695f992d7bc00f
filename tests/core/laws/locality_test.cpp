// Law 4: bodies that never come near each other and share no joint do not affect each other.
#include <algorithm>
#include <array>

#include "core/laws/scenarios.hpp"

namespace reprise::support {
namespace {

constexpr Id own_remainder = 3, others_remainder = 1;

template <class T>
void append_copies(std::vector<T>& to, const std::vector<T>& from) {
  for (const T& item : from) to.push_back(boxed(*item));
}

/// A floor with the same id is shared.
RandomScenario merged(RandomScenario scenario, const RandomScenario& other) {
  append_copies(scenario.scene.geometry, other.scene.geometry);
  append_copies(scenario.scene.ragdolls, other.scene.ragdolls);
  append_copies(scenario.scene.figures, other.scene.figures);
  append_copies(scenario.scene.joints, other.scene.joints);
  append_copies(scenario.scene.characters, other.scene.characters);
  append_copies(scenario.scene.vehicles, other.scene.vehicles);
  for (const auto& body : other.scene.bodies) {
    if (body->id != scenario.scene.bodies[0]->id) scenario.scene.bodies.push_back(boxed(*body));
  }
  for (std::size_t tick = 0; tick < scenario.ticks.size(); ++tick) {
    for (const ScenarioBatch& sent : other.ticks[tick]) scenario.ticks[tick].push_back(sent);
  }
  return scenario;
}

/// For each tick, the bits of the first scenario's own bodies and their events.
std::vector<std::string> own_bits(const RandomScenario& own, const RandomScenario& scenario) {
  std::vector<std::string> ticks;
  World world = world_of(scenario.scene);
  for (const auto& batches : scenario.ticks) {
    std::string& bits = ticks.emplace_back();
    const std::size_t own_batches = own.ticks[ticks.size() - 1].size();
    for (std::size_t i = 0; i < batches.size(); ++i) {
      if (!batches[i].valid) continue;
      // A batch is refused if a joint that it names has broken. That may happen to the second
      // scenario for no fault, since it was drawn without the first one's changes of gravity.
      const bool refused = refusal_of([&] { world.apply(batches[i].batch); }).has_value();
      if (refused && i < own_batches) bits += "refused";
    }
    world.step();
    const auto keep = [&](const auto& value) {
      bits.append(reinterpret_cast<const char*>(&value), sizeof value);
    };
    for (const protocol::BodyState& body : world.bodies()) {
      if (id_remainder_of(body.id()) == own_remainder) keep(body);
    }
    for (const protocol::EventT& event : world.events()) {
      if (id_remainder_of(event.body_a) != own_remainder &&
          id_remainder_of(event.body_b) != own_remainder)
        continue;
      keep(std::array<Id, 6>{Id(event.kind), event.body_a, event.body_b, event.shape_a,
                             event.shape_b, event.triangle});
    }
  }
  return ticks;
}

/// The first tick at which a second scenario shows in the first, or 0.
std::size_t first_influence(std::uint64_t seed, ScenarioOptions own, ScenarioOptions others) {
  own.id_remainder = own_remainder;
  others.id_remainder = others_remainder;
  others.global_commands = false;
  const RandomScenario scenario = random_scenario(seed, own);
  const auto alone = own_bits(scenario, scenario);
  const auto together = own_bits(scenario, merged(scenario, random_scenario(seed + 1000, others)));
  const auto differing = std::ranges::mismatch(alone, together).in1;
  return differing == alone.end() ? 0 : std::size_t(differing - alone.begin()) + 1;
}

void expect_no_influence_through(Floor floor) {
  const ScenarioOptions own{.floor = floor, .floor_half_width_m = 3000};
  ScenarioOptions others = own;
  others.offset_m = 2000;
  for (const std::uint64_t seed : seeds()) {
    ASSERT_EQ(first_influence(seed, own, others), 0U) << "REPRISE_FIRST_SEED=" << seed;
  }
}

TEST(Locality, DistantBodiesWithInterleavedIdsChangeNoBit) {
  for (const std::uint64_t seed : seeds()) {
    ASSERT_EQ(first_influence(seed, {}, {.floor_id = 6, .origin = {-1e6, 50, 4e4}}), 0U)
        << "REPRISE_FIRST_SEED=" << seed;
  }
}

TEST(Locality, DistantBodiesOnTheSameStaticFloorChangeNoBit) {
  expect_no_influence_through(Floor::Static);
}

TEST(Locality, DistantBodiesOnTheSameStillKinematicFloorChangeNoBit) {
  expect_no_influence_through(Floor::StillKinematic);
}

TEST(Locality, DistantBodiesOnTheSameMovingKinematicFloorChangeNoBit) {
  expect_no_influence_through(Floor::MovingKinematic);
}

TEST(Locality, AStaticSensorSeesASleepingKinematicBodyWithoutWakingWhatItCarries) {
  using Type = protocol::BodyType;
  protocol::SceneT scene;
  scene.bodies.push_back(
      boxed(body_with(1, Type::Kinematic, {0, -1, 0}, box_shape({100, 1, 100}))));
  scene.bodies.push_back(boxed(body_with(2, Type::Dynamic, {90, 0.5, 0}, sphere_shape(0.5))));
  World world = world_of(scene);
  for (int i = 0; i < 120; ++i) world.step();
  const auto events_after = [&](protocol::CommandT command) {
    world.apply(batch_of(std::move(command)));
    EXPECT_EQ(world.awake_count(), 0U);
    world = World::from_snapshot(world.snapshot());
    world.step();
    world.validate();
    std::vector<protocol::EventKind> kinds;
    for (const protocol::EventT& event : world.events()) kinds.push_back(event.kind);
    return kinds;
  };
  const std::vector begin{protocol::EventKind::SensorBegin}, end{protocol::EventKind::SensorEnd};
  protocol::ShapeDefT sensor = sphere_shape(1);
  sensor.sensor = true;
  EXPECT_EQ(events_after(command_of(body_with(3, Type::Static, {}, sensor))), begin);
  EXPECT_TRUE(events_after(set_position(3, {5, 0, 0})).empty());
  EXPECT_EQ(events_after(set_position(3, {5, 9, 0})), end);
  EXPECT_EQ(events_after(set_position(3, {})), begin);
  EXPECT_EQ(events_after(destroy_body(3)), end);
}

TEST(Locality, ControlNearbyBodiesAreNoticed) {
  EXPECT_NE(first_influence(1, {.ticks = 30}, {.ticks = 30, .offset_m = 2}), 0U);
}

}  // namespace
}  // namespace reprise::support
