// Law 1: a world changes only by a command or a step.
#include <set>

#include "core/laws/scenarios.hpp"
#include "world/facade/world_access.hpp"

namespace reprise::support {
namespace {

struct ChangeLog : WorldObserver {
  struct Entry {
    /// Empty for a step.
    protocol::BatchT batch;
    std::uint64_t digest = 0;
  };

  void on_commands(const World& world, std::span<const protocol::Command* const> commands,
                   protocol::BatchSource /*source*/) override {
    Entry& entry = entries.emplace_back(Entry{{}, world.digest()});
    for (const auto* command : commands) entry.batch.commands.emplace_back(command->UnPack());
  }
  void on_step(const World& world) override { entries.push_back({{}, world.digest()}); }

  std::vector<Entry> entries;
};

bool log_replays(const RandomScenario& scenario, const Playback& playback) {
  ChangeLog log;
  World observed = world_of(scenario.scene);
  observed.set_observer(&log);
  const Observations observations = play(scenario, std::move(observed), playback);
  World world = world_of(scenario.scene);
  for (const ChangeLog::Entry& entry : log.entries) {
    if (entry.batch.commands.empty()) world.step();
    world.apply(entry.batch);
    if (world.digest() != entry.digest) return false;
  }
  return world.snapshot() == observations.back().snapshot;
}

TEST(OneDoor, AnObserversLogReplaysToTheSameDigests) {
  for_each_scenario(
      [](const RandomScenario& scenario, Random&) { EXPECT_TRUE(log_replays(scenario, {})); });
}

TEST(OneDoor, ControlAChangeBehindTheObserversBackDoesNotReplay) {
  const auto meddle = [](World& world) {
    if (world.tick() == 10) WorldAccess::state(world).settings.restitution_threshold += 1;
  };
  EXPECT_FALSE(log_replays(control_scenario(), {.before_commands = meddle}));
}

RandomScenario without_invalid_batches(RandomScenario scenario) {
  for (auto& batches : scenario.ticks) {
    std::erase_if(batches, [](const ScenarioBatch& sent) { return !sent.valid; });
  }
  return scenario;
}

void apply_one_by_one(World& world, const protocol::BatchT& batch) {
  for (const auto& command : batch.commands) world.apply(batch_of(*command));
}

std::string difference_made_by_refusals(const RandomScenario& scenario, const Playback& playback) {
  Observations observations = play(scenario, playback);
  for (TickObservation& observation : observations) observation.refusals.clear();
  return difference(observations, play(without_invalid_batches(scenario)));
}

TEST(OneDoor, ABatchWithOneBadCommandAnywhereIsRefusedWhole) {
  const auto corrupt_everywhere = [](World& world, const protocol::BatchT& batch) {
    const Bytes before = world.snapshot();
    const std::vector<Id> changed = world.changed_bodies();
    for (std::size_t place = 0; place <= batch.commands.size(); ++place) {
      protocol::BatchT corrupted = batch;
      corrupted.commands.insert(corrupted.commands.begin() + std::ptrdiff_t(place),
                                boxed(destroy_body(spare_id(0))));
      EXPECT_TRUE(refusal_of([&] { world.apply(corrupted); }));
      EXPECT_EQ(snapshot_difference(world.snapshot(), before), "");
      EXPECT_EQ(world.changed_bodies(), changed);
    }
    world.apply(batch);
  };
  for_each_scenario([&](const RandomScenario& scenario, Random&) {
    EXPECT_EQ(difference_made_by_refusals(scenario, {.apply = corrupt_everywhere}), "");
  });
}

TEST(OneDoor, ControlABatchThatIsAppliedUpToItsBadCommandIsNoticed) {
  EXPECT_NE(difference_made_by_refusals(random_scenario(1), {.apply = apply_one_by_one}), "");
}

TEST(OneDoor, ABatchEqualsItsCommandsOneByOne) {
  for_each_scenario([](const RandomScenario& whole, Random&) {
    const RandomScenario scenario = without_invalid_batches(whole);
    EXPECT_EQ(difference(play(scenario), play(scenario, {.apply = apply_one_by_one})), "");
  });
}

/// Over so few ids that most commands depend on earlier ones.
protocol::CommandT crowded_command(Random& random) {
  const Id body = 1 + random.below(4), joint = 1 + random.below(3), geometry = 1 + random.below(2);
  switch (random.below(10)) {
    case 0: {
      protocol::GeometryDefT definition;
      definition.id = geometry;
      protocol::HullT hull;
      hull.points = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, random.pick({1.0, 2.0})}};
      protocol::MeshT mesh;
      mesh.vertices = hull.points;
      mesh.triangles = {{0, 1, 2}};
      random.one_in(3) ? definition.kind.Set(mesh) : definition.kind.Set(hull);
      return command_of(std::move(definition));
    }
    case 1:
      return destroy_geometry(geometry);
    case 2:
    case 3:
    case 4: {
      protocol::ShapeDefT shape;
      shape.geometry = geometry;
      const auto type = random.pick({protocol::BodyType::Static, protocol::BodyType::Dynamic});
      auto made = body_with(body, type, random.vector(1), sphere_shape(0.5));
      for (auto uses = random.below(3); uses > 0; --uses) made.shapes.push_back(boxed(shape));
      return command_of(std::move(made));
    }
    case 5:
      return destroy_body(body);
    case 6:
    case 7: {
      protocol::JointDefT definition;
      definition.id = joint;
      definition.body_a = body;
      definition.body_b = 1 + random.below(4);
      definition.kind.Set(protocol::SphericalT{});
      return command_of(std::move(definition));
    }
    case 8:
      return destroy_joint(joint);
    default:
      return set_position(body, random.vector(1));
  }
}

TEST(OneDoor, ABatchThatMakesAndDestroysIsJudgedAsItsCommandsWouldBeOneByOne) {
  protocol::SceneT scene;
  scene.settings = boxed(protocol::SettingsT{});
  scene.settings->max_bodies = 3;
  scene.settings->max_joints = 2;
  for (const std::uint64_t seed : seeds()) {
    Random random(seed);
    World batched = world_of(scene), single = world_of(scene);
    std::set<ErrorCode> codes;
    for (int round = 0; round < 100; ++round) {
      protocol::BatchT batch;
      for (auto tries = random.below(50); tries > 0; --tries) {
        const protocol::CommandT command = crowded_command(random);
        batch.commands.push_back(boxed(command));
        const auto alone = refusal_of([&] { single.apply(batch_of(command)); });
        if (!alone) continue;
        const auto together = refusal_of([&] { batched.apply(batch); });
        batch.commands.pop_back();
        ASSERT_TRUE(together) << "seed " << seed << ": " << alone->what();
        ASSERT_EQ(together->what(),
                  "commands[" + std::to_string(batch.commands.size()) + "]" +
                      std::string(alone->what()).substr(std::string("commands[0]").size()));
        codes.insert(together->code());
      }
      batched.apply(batch);
      batched.validate();
      ASSERT_EQ(snapshot_difference(batched.snapshot(), single.snapshot()), "") << "seed " << seed;
      if (random.one_in(2)) continue;
      batched.step();
      single.step();
    }
    EXPECT_EQ(codes, std::set({ErrorCode::InvalidValue, ErrorCode::NotFound, ErrorCode::InUse,
                               ErrorCode::AlreadyExists, ErrorCode::LimitExceeded}));
  }
}

/// Reads nothing until the end, unless `look` does.
Bytes last_snapshot(const RandomScenario& scenario, const std::function<void(World&)>& look) {
  World world = world_of(scenario.scene);
  for (const auto& batches : scenario.ticks) {
    look(world);
    for (const ScenarioBatch& sent : batches) {
      if (sent.valid) world.apply(sent.batch);
      look(world);
    }
    world.step();
  }
  return world.snapshot();
}

TEST(OneDoor, ReadsRaysAndSnapshotsChangeNoLaterBit) {
  for_each_scenario([](const RandomScenario& scenario, Random& random) {
    std::size_t hits = 0;
    const auto read_everything = [&](const World& world) {
      const ScenarioRay ray = random.pick(scenario.rays);
      hits += world.cast_ray(ray.origin, ray.translation) ? 1 : 0;
      world.hash();
      world.digest();
      const std::vector<protocol::BodyState> bodies = world.bodies();
      const std::size_t place = random.below(bodies.size());
      EXPECT_EQ(world.body_names().at(place), world.body_name(bodies[place].id()));
      world.changed_bodies();
      world.validate();
      random.one_in(2) ? world.snapshot() : world.snapshot_without_geometry();
    };
    EXPECT_EQ(snapshot_difference(last_snapshot(scenario, read_everything),
                                  last_snapshot(scenario, [](World&) {})),
              "");
    EXPECT_GT(hits, 0U);
  });
}

TEST(OneDoor, ControlALookThatKeepsBodiesAwakeChangesLaterBits) {
  const RandomScenario scenario = control_scenario();
  const auto disturb = [](World& world) {
    for (Body& body : WorldAccess::state(world).bodies.slots()) body.still_ticks = 0;
  };
  EXPECT_NE(last_snapshot(scenario, disturb), last_snapshot(scenario, [](World&) {}));
}

}  // namespace
}  // namespace reprise::support
