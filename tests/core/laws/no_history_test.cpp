// Law 3: results depend on ids, never on slots, creation order or the broad phase's boxes.
#include "core/laws/scenarios.hpp"
#include "world/commands/commands.hpp"
#include "world/facade/world_access.hpp"

namespace reprise::support {
namespace {

protocol::SceneT shuffled(protocol::SceneT scene, Random& random) {
  random.shuffle(scene.geometry);
  random.shuffle(scene.bodies);
  random.shuffle(scene.characters);
  random.shuffle(scene.joints);
  random.shuffle(scene.vehicles);
  for (auto& body : scene.bodies) {
    for (std::size_t i = 0; i < body->shapes.size(); ++i) {
      body->shapes[i]->id = body->shapes[i]->id.value_or(i + 1);
    }
    random.shuffle(body->shapes);
  }
  return scene;
}

TEST(NoHistory, TheOrderOfCreationChangesNothing) {
  for_each_scenario([](const RandomScenario& scenario, Random& random) {
    EXPECT_EQ(
        difference(play(scenario, world_of(shuffled(scenario.scene, random))), play(scenario)), "");
  });
}

TEST(NoHistory, ControlTheOrderOfIdsChangesTheMotion) {
  RandomScenario scenario = control_scenario();
  scenario.scene.joints.clear();
  scenario.scene.ragdolls.clear();
  scenario.scene.figures.clear();
  scenario.scene.vehicles.clear();
  scenario.ticks.assign(30, {});
  RandomScenario renamed = scenario;
  for (auto& body : renamed.scene.bodies) body->id = (Id{1} << 53) - body->id;
  const auto heights = [](const RandomScenario& played) {
    std::vector<double> result;
    for (const auto& body : World::from_snapshot(play(played).back().snapshot).bodies()) {
      result.push_back(body.position().y());
    }
    std::ranges::sort(result);
    return result;
  };
  EXPECT_NE(heights(scenario), heights(renamed));
}

/// Makes jointed bodies among the others, and gives the batch that destroys them in another order.
protocol::BatchT add_passers_by(World& world, Random& random) {
  const protocol::Vec3 place = random.pick(world.bodies()).position();
  protocol::BatchT make, destroy;
  for (std::uint64_t i = 0, count = 1 + random.below(12); i < count; ++i) {
    auto body = body_with(spare_id(i), protocol::BodyType::Dynamic, random.vector(1, place),
                          sphere_shape(1));
    if (random.one_in(2)) body.shapes.push_back(boxed(box_shape({1, 1, 1})));
    make.commands.push_back(boxed(command_of(std::move(body))));
    destroy.commands.push_back(boxed(destroy_body(spare_id(i))));
    if (i == 0) continue;
    protocol::JointDefT joint;
    joint.id = joint.body_a = spare_id(i);
    joint.body_b = spare_id(random.below(i));
    joint.kind.Set(protocol::WeldT{});
    make.commands.push_back(boxed(command_of(std::move(joint))));
  }
  world.apply(make);
  random.shuffle(destroy.commands);
  return destroy;
}

TEST(NoHistory, BodiesThatCameAndWentBetweenTicksChangeNothing) {
  for_each_scenario([](const RandomScenario& scenario, Random& random) {
    const auto churn = [&](World& world) { world.apply(add_passers_by(world, random)); };
    const auto apply_in_a_crowd = [&](World& world, const protocol::BatchT& batch) {
      // These two look at what stands near, and so rightly see a crowd.
      const bool looks_around = std::ranges::any_of(batch.commands, [](const auto& command) {
        return command->action.AsSit() != nullptr || command->action.AsLieDown() != nullptr;
      });
      const protocol::BatchT leave =
          looks_around ? protocol::BatchT{} : add_passers_by(world, random);
      const auto error = refusal_of([&] { world.apply(batch); });
      world.apply(leave);
      if (error) throw Error(*error);
    };
    EXPECT_EQ(difference(play(scenario, {.before_commands = churn, .apply = apply_in_a_crowd}),
                         play(scenario)),
              "");
  });
}

TEST(NoHistory, ControlBodiesThatStayedForAStepAreNoticedAfterwards) {
  const RandomScenario scenario = control_scenario();
  Random random(1);
  const auto step_late = [&](World& world) {
    const auto leave = world.tick() == 5 ? add_passers_by(world, random) : protocol::BatchT{};
    world.step();
    world.apply(leave);
  };
  EXPECT_NE(play(scenario, {.step = step_late}).back().snapshot, play(scenario).back().snapshot);
}

/// A seed of 0 gives the usual margins.
World world_with_margins(const protocol::SceneT& scene, std::uint64_t margin_seed) {
  const Bytes bytes = packed(scene);
  World world(root_of<protocol::Scene>(bytes).settings());
  WorldAccess::state(world).margin_seed = margin_seed;
  apply_scene(WorldAccess::state(world), root_of<protocol::Scene>(bytes));
  return world;
}

TEST(NoHistory, TheBroadPhasesMarginsChangeNothing) {
  for_each_scenario([](const RandomScenario& scenario, Random& random) {
    const Observations expected = play(scenario);
    for (int i = 0; i < 2; ++i) {
      World world = world_with_margins(scenario.scene, random.bits() | 1);
      EXPECT_EQ(difference(play(scenario, std::move(world)), expected), "");
    }
  });
}

TEST(NoHistory, ControlRandomMarginsChangeTheCandidates) {
  const RandomScenario scenario = control_scenario();
  const auto candidates = [&](std::uint64_t margin_seed) {
    World world = world_with_margins(scenario.scene, margin_seed);
    world.step();
    return WorldAccess::state(world).pairs.size();
  };
  EXPECT_GT(candidates(1), candidates(0));
}

/// After each abandoned tick an awake body is destroyed, until there is room.
Observations play_within_limit(const RandomScenario& scenario, std::uint64_t margin_seed,
                               bool reload, int& abandoned) {
  const auto step = [&](World& world) {
    for (;;) {
      const Bytes before = world.snapshot();
      const std::vector<Id> changed = world.changed_bodies();
      const auto error = refusal_of([&] { world.step(); });
      if (!error) return;
      ++abandoned;
      EXPECT_EQ(error->code(), ErrorCode::LimitExceeded);
      EXPECT_EQ(error->field(), "settings.max_contacts");
      EXPECT_EQ(snapshot_difference(world.snapshot(), before), "");
      EXPECT_EQ(world.changed_bodies(), changed);
      world.validate();
      if (reload) world = World::from_snapshot(before);
      auto awake = world.bodies();
      std::erase_if(awake, [](const protocol::BodyState& body) { return !body.awake(); });
      world.apply(batch_of(destroy_body(awake.at(world.tick() % awake.size()).id())));
    }
  };
  return play(scenario, world_with_margins(scenario.scene, margin_seed), {.step = step});
}

TEST(NoHistory, TheContactLimitAbandonsTheSameTicksUnderAnyMarginsAndChangesNothing) {
  for_each_scenario([](RandomScenario scenario, Random& random) {
    scenario.scene.settings->max_contacts = std::uint32_t(10 + random.below(20));
    int abandoned = 0, again = 0;
    const Observations expected = play_within_limit(scenario, 0, true, abandoned);
    EXPECT_EQ(difference(play_within_limit(scenario, random.bits() | 1, false, again), expected),
              "");
    EXPECT_GT(abandoned, 0);
    EXPECT_EQ(again, abandoned);
  });
}

TEST(NoHistory, TheContactLimitCountsExactlyThePairsThatOverlap) {
  protocol::SceneT scene;
  scene.settings = boxed(protocol::SettingsT{});
  for (std::uint64_t i = 0; i < 5; ++i) {
    scene.bodies.push_back(boxed(body_with(spare_id(i), protocol::BodyType::Dynamic,
                                           {0.99 * double(i), 0, 0}, sphere_shape(0.5))));
  }
  for (const std::uint64_t margin_seed : {0, 1, 2, 3}) {
    for (const std::uint32_t limit : {3U, 4U}) {
      scene.settings->max_contacts = limit;
      EXPECT_EQ(!refusal_of([&] { world_with_margins(scene, margin_seed).step(); }), limit == 4);
    }
  }
}

}  // namespace
}  // namespace reprise::support
