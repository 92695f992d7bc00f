// Law 5: a snapshot is the whole state, in one canonical form.
#include <map>

#include "core/laws/scenarios.hpp"
#include "world/facade/world_access.hpp"

namespace reprise::support {
namespace {

void reload(World& world) {
  const Bytes bytes = world.snapshot();
  world = World::from_snapshot(bytes);
  EXPECT_EQ(snapshot_difference(world.snapshot(), bytes), "");
}

TEST(Snapshot, ReloadingOnEveryTickChangesNothing) {
  for_each_scenario([](const RandomScenario& scenario, Random&) {
    EXPECT_EQ(difference(play(scenario, {.before_commands = reload}), play(scenario)), "");
  });
}

TEST(Snapshot, ReloadingAfterEveryCommandChangesNothing) {
  for_each_scenario([](RandomScenario scenario, Random&) {
    for (auto& batches : scenario.ticks) {
      std::erase_if(batches, [](const ScenarioBatch& sent) { return !sent.valid; });
    }
    const auto apply = [](World& world, const protocol::BatchT& batch) {
      for (const auto& command : batch.commands) {
        world.apply(batch_of(*command));
        reload(world);
        EXPECT_TRUE(world.after_commands());
      }
    };
    EXPECT_EQ(difference(play(scenario, {.apply = apply}), play(scenario)), "");
  });
}

TEST(Snapshot, ControlAReloadThatForgetsTheJointsImpulsesIsNoticed) {
  const RandomScenario scenario = control_scenario();
  const auto forget = [](World& world) {
    reload(world);
    for (JointSlot& slot : WorldAccess::state(world).joints.slots()) slot.joint.linear_impulse = {};
  };
  EXPECT_NE(difference(play(scenario, {.before_commands = forget}), play(scenario)), "");
}

TEST(Snapshot, OneWithoutGeometryLoadsToTheSameWorldFromAGeometrySource) {
  for_each_scenario([](const RandomScenario& scenario, Random& random) {
    const auto reload_in_parts = [&](World& world) {
      if (!random.one_in(4)) return;
      std::map<std::uint64_t, Bytes> stored;
      for (const auto hash : world.geometry_hashes()) stored[hash] = world.geometry_data(hash);
      const Bytes whole = world.snapshot();
      world =
          World::from_snapshot(world.snapshot_without_geometry(), {},
                               [&](std::uint64_t hash) -> const Bytes& { return stored.at(hash); });
      EXPECT_EQ(snapshot_difference(world.snapshot(), whole), "");
    };
    EXPECT_EQ(difference(play(scenario, {.before_commands = reload_in_parts}), play(scenario)), "");
  });
}

TEST(Snapshot, OneWithoutGeometryIsRefusedIfTheSourceGivesNoneOrTheWrongOne) {
  const World world = world_of(control_scenario().scene);
  const Bytes bytes = world.snapshot_without_geometry();
  const Bytes first = world.geometry_data(world.geometry_hashes().front()), junk(64, 0xAB), none;
  EXPECT_TRUE(refusal_of([&] { World::from_snapshot(bytes); }));
  for (const Bytes* given : {&first, &junk, &none}) {
    const auto source = [&](std::uint64_t) -> const Bytes& { return *given; };
    EXPECT_TRUE(refusal_of([&] { World::from_snapshot(bytes, {}, source); }));
  }
}

/// Of ten ids that twenty bodies use.
std::size_t stored_hulls(double growth_m) {
  protocol::SceneT scene;
  for (Id id = 1; id <= 10; ++id) {
    protocol::HullT hull;
    hull.points = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1 + growth_m * double(id)}};
    protocol::GeometryDefT geometry;
    geometry.id = id;
    geometry.kind.Set(hull);
    scene.geometry.push_back(boxed(geometry));
    protocol::ShapeDefT shape;
    shape.geometry = id;
    for (const Id body : {id, id + 10}) {
      scene.bodies.push_back(boxed(body_with(body, protocol::BodyType::Dynamic, {}, shape)));
    }
  }
  const Bytes bytes = World::from_snapshot(world_of(scene).snapshot()).snapshot();
  return root_of<protocol::Snapshot>(bytes).geometry_data()->size();
}

TEST(Snapshot, GeometryIsStoredOnceForEachDistinctContent) {
  EXPECT_EQ(stored_hulls(0), 1U);
  EXPECT_EQ(stored_hulls(0.1), 10U);
}

}  // namespace
}  // namespace reprise::support
