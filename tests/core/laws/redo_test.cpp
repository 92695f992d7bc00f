// Redoing only what changed gives exactly what redoing everything gives.
#include <gmock/gmock.h>

#include "core/laws/scenarios.hpp"
#include "reprise/rollback_check.hpp"
#include "reprise/rules.hpp"
#include "support/generator_context.hpp"
#include "world/facade/world_access.hpp"
#include "world/operations/pairs.hpp"

namespace reprise::support {
namespace {

constexpr std::uint32_t ring_ticks = 8;

/// They read the world, so a late change far from a body can still change what they do to it.
void meddling_rules(RulesTick& tick) {
  auto& seen = tick.memory_as<std::uint64_t>();
  seen += tick.world().events().size();
  if (tick.world().tick() % 5 != 0) return;
  const std::vector<protocol::BodyState> bodies = tick.world().bodies();
  protocol::ApplyImpulseT impulse;
  impulse.body = bodies[seen % bodies.size()].id();
  impulse.impulse = boxed(protocol::Vec3{0, 0.1, 0});
  tick.apply(std::move(impulse));
}

/// Whether two shapes that are due no search overlap in the broad phase and have no pair. That
/// would show in the state only if they went on to touch.
bool lacks_a_candidate(const WorldState& world) {
  const auto is_settled = [&](Index slot) {
    return world.broad_phase.has(slot) && !world.shapes[slot].needs_pair_search;
  };
  for (const Index body : world.awake) {
    for (Index a = world.bodies[body].first_shape; a != no_index; a = world.shapes[a].next) {
      if (!is_settled(a)) continue;
      for (Index b = 0; b < world.shapes.slot_count(); ++b) {
        if (is_settled(b) && overlaps(world.broad_phase.box(a), world.broad_phase.box(b)) &&
            should_collide(world, world.shapes[a], world.shapes[b]) &&
            !world.pair_set.contains(a, b)) {
          return true;
        }
      }
    }
  }
  return false;
}

/// Two worlds that are given the same commands and rewinds, of which one redoes everything.
class RedoComparison {
 public:
  RedoComparison(const RandomScenario& scenario, Random& random, Rules rules)
      : context_{Random(random.bits()), {}},
        rules_(std::move(rules)),
        partial_(world_of(scenario.scene)),
        full_(world_of(scenario.scene, {.redo = Redo::Everything})) {
    context_.options.origin = *scenario.scene.bodies[0]->position;
    context_.options.revision = partial_.revision();
    for (World* world : {&partial_, &full_})
      world->set_history({ring_ticks, Confirming::OnRequest});
    for (const auto& batches : scenario.ticks) {
      timeline_.emplace_back();
      for (const ScenarioBatch& sent : batches) timeline_.back().push_back(sent.batch);
    }
  }

  World& partial() { return partial_; }
  World& full() { return full_; }

  /// Names the first difference between the two, or is empty if there is none.
  std::string play() {
    Random& random = context_.random;
    for (std::uint64_t present = 1; present <= timeline_.size(); ++present) {
      if (std::string found = step_to(present); !found.empty()) return found;
      // Now and then a second rewind comes before the first has been made up for.
      for (int rewinds = random.pick({0, 0, 0, 0, 1, 1, 1, 2}); rewinds > 0; --rewinds) {
        const std::uint64_t room = partial_.tick() - partial_.confirmed_tick();
        if (room == 0) break;
        const std::uint64_t back = partial_.tick() - 1 - random.below(room);
        partial_.rewind(back);
        full_.rewind(back);
        change_the_past(back, present);
        const std::uint64_t end = rewinds == 1 ? present : back + random.below(present - back);
        if (std::string found = step_to(end); !found.empty()) return found;
      }
    }
    partial_.validate();
    return snapshot_difference(full_.snapshot(), partial_.snapshot());
  }

  std::string step_to(std::uint64_t end) {
    while (partial_.tick() < end) {
      for (World* world : {&partial_, &full_}) {
        for (const protocol::BatchT& batch : timeline_[world->tick()])
          refusal_of([&] { world->apply(batch); });
        if (rules_) run_rules(*world, rules_);
        world->step();
      }
      if (lacks_a_candidate(WorldAccess::state(partial_))) return "a candidate is missing";
      if (context_.random.one_in(16)) partial_.at(partial_.oldest_tick()).digest();
      // The digest covers the events.
      if (partial_.hash() == full_.hash() && partial_.digest() == full_.digest()) continue;
      return "tick " + std::to_string(full_.tick()) + ": " +
             snapshot_difference(full_.snapshot(), partial_.snapshot());
    }
    return "";
  }

 private:
  /// Something small beside a body, in the way of its feet, its wheels or its flight.
  protocol::CommandT draw_obstacle() {
    Random& random = context_.random;
    const protocol::Vec3 place = random.vector(0.8, random.pick(context_.bodies).position());
    if (random.one_in(2)) return set_position(random.pick(context_.bodies).id(), place);
    return command_of(body_with(context_.free_id(), protocol::BodyType(random.below(3)), place,
                                box_shape({0.3, 0.05, 0.3})));
  }

  /// A command comes late, is withdrawn, or moves to another tick.
  void change_the_past(std::uint64_t back, std::uint64_t present) {
    Random& random = context_.random;
    const auto any_tick = [&]() -> auto& { return timeline_[back + random.below(present - back)]; };
    std::vector<protocol::BatchT>& batches = random.one_in(2) ? timeline_[back] : any_tick();
    const std::uint64_t choice = random.below(8);
    if (choice < 3) {
      if (batches.empty()) return;
      const auto chosen = batches.begin() + std::ptrdiff_t(random.below(batches.size()));
      protocol::BatchT batch = std::move(*chosen);
      batches.erase(chosen);
      if (choice == 0) any_tick().push_back(std::move(batch));
      return;
    }
    refresh_context(context_, full_);
    if (context_.bodies.empty()) return;
    if (choice == 3) {
      const protocol::BodyState body = random.pick(context_.bodies);
      batches.push_back(
          batch_of(set_linear_velocity(body.id(), random.vector(0.01, body.linear_velocity()))));
    } else if (choice == 4) {
      batches.push_back(batch_of(draw_obstacle()));
    } else {
      for (protocol::CommandT& command : random_commands(context_))
        batches.push_back(batch_of(std::move(command)));
    }
  }

  GeneratorContext context_;
  Rules rules_;
  std::vector<std::vector<protocol::BatchT>> timeline_;
  World partial_, full_;
};

TEST(Redo, GivesTheStatesOfAFullRedoAfterAnyChangeOfThePast) {
  for_each_scenario([](const RandomScenario& scenario, Random& random) {
    RedoComparison worlds(scenario, random, random.one_in(2) ? meddling_rules : Rules());
    EXPECT_EQ(worlds.play(), "");
    const RedoStatistics partial = worlds.partial().redo_statistics();
    const RedoStatistics full = worlds.full().redo_statistics();
    EXPECT_GT(partial.reused_body_ticks, 0U);
    EXPECT_EQ(partial.body_ticks, full.body_ticks);
    EXPECT_EQ(full.reused_body_ticks, 0U);
  });
}

/// Characters, vehicles, props and bullets that keep passing close by each other on a small floor,
/// so that most of them are alone in their islands but not in their surroundings.
RandomScenario busy_square(std::uint64_t seed) {
  GeneratorContext context{Random(seed), {}};
  Random& random = context.random;
  RandomScenario scenario;
  protocol::SceneT& scene = scenario.scene;
  const auto add = [&](protocol::BodyType type, protocol::Vec3 place, protocol::ShapeDefT shape) {
    const Id id = spare_id(scene.bodies.size());
    return scene.bodies.emplace_back(boxed(body_with(id, type, place, std::move(shape)))).get();
  };
  const auto spot = [&](double height) {
    const double x = random.between(-4, 4);
    return protocol::Vec3{x, height, random.between(-4, 4)};
  };
  add(protocol::BodyType::Static, {0, -1, 0}, box_shape({40, 1, 40}));
  add(protocol::BodyType::Kinematic, spot(0.4), box_shape({1.5, 0.3, 0.05}))->angular_velocity =
      boxed(protocol::Vec3{0, 6, 0});
  for (int i = 0; i < 30; ++i) {
    protocol::BodyDefT* prop = add(protocol::BodyType::Dynamic, spot(random.between(0.1, 2)),
                                   i % 2 == 0 ? sphere_shape(0.1) : box_shape({0.2, 0.05, 0.2}));
    prop->linear_velocity = boxed(random.vector(i % 5 == 0 ? 20 : 2));
    prop->bullet = i % 10 == 0;
    prop->shapes[0]->hit_events = true;
  }
  scenario.ticks.resize(90);
  for (int i = 0; i < 10; ++i) {
    const Id id = scene.characters.emplace_back(boxed(random_character(context, spot(0))))->id;
    context.bodies.push_back({id, {}, {0, 0, 0, 1}, {}, {}, protocol::BodyType::Dynamic, true});
    context.characters.push_back(id);
  }
  add_vehicles(context, scene);
  for (const auto& vehicle : scene.vehicles) context.vehicles.push_back(vehicle->id);
  for (auto& batches : scenario.ticks) {
    for (protocol::CommandT& command :
         random.one_in(4) ? draw_vehicle_commands(context) : draw_move_character(context))
      batches.push_back({batch_of(std::move(command))});
  }
  return scenario;
}

TEST(Redo, GivesTheStatesOfAFullRedoAmongCharactersAndVehicles) {
  for (const std::uint64_t seed : seeds()) {
    Random random(~seed);
    RedoComparison worlds(busy_square(seed), random, {});
    ASSERT_EQ(worlds.play(), "") << "REPRISE_FIRST_SEED=" << seed;
    EXPECT_GT(worlds.partial().redo_statistics().reused_share(), 0.25);
  }
}

void roughen_behind_the_barrier(World& world) {
  WorldState& state = WorldAccess::state(world);
  for (Shape& shape : state.shapes.slots()) shape.material.friction += Real(0.25);
}

TEST(Redo, ControlAChangeThatSkipsTheBarrierIsMissedByAPartialRedoAlone) {
  Random random(1);
  RedoComparison worlds(busy_square(1), random, {});
  ASSERT_EQ(worlds.step_to(30), "");
  for (World* world : {&worlds.partial(), &worlds.full()}) {
    world->rewind(30 - ring_ticks);
    roughen_behind_the_barrier(*world);
  }
  EXPECT_THAT(worlds.step_to(30), testing::HasSubstr("tick "));
}

TEST(Redo, ControlMeetingsThatTheLogLacksAreNotSearchedFor) {
  Random random(1);
  RedoComparison worlds(busy_square(1), random, {});
  ASSERT_EQ(worlds.step_to(30), "");
  for (std::uint64_t tick = 30 - ring_ticks; tick < 30; ++tick)
    WorldAccess::core(worlds.partial()).history.at(tick).log.search.met.items.clear();
  for (World* world : {&worlds.partial(), &worlds.full()}) world->rewind(30 - ring_ticks);
  EXPECT_EQ(worlds.step_to(30), "a candidate is missing");
}

TEST(Redo, GoesOnAfterAStepThatWasRefused) {
  for (std::uint64_t refused = 30 - ring_ticks; refused < 30; ++refused) {
    Random random(1);
    RedoComparison worlds(busy_square(1), random, {});
    ASSERT_EQ(worlds.step_to(30), "");
    for (World* world : {&worlds.partial(), &worlds.full()}) world->rewind(30 - ring_ticks);
    ASSERT_EQ(worlds.step_to(refused), "");
    for (World* world : {&worlds.partial(), &worlds.full()}) {
      std::uint32_t& limit = WorldAccess::state(*world).settings.max_contacts;
      const std::uint32_t usual = std::exchange(limit, 1);
      EXPECT_THROW(world->step(), Error);
      limit = usual;
    }
    EXPECT_FALSE(lacks_a_candidate(WorldAccess::state(worlds.partial())));
    EXPECT_EQ(worlds.step_to(30), "");
  }
}

TEST(Redo, ControlTheRollbackCheckNoticesAWrongOldResult) {
  const World world = world_of(busy_square(1).scene);
  WorldCore* twin = nullptr;
  const auto spoil = [&](std::string_view stage) {
    if (stage != "hash" || twin == nullptr) return;
    for (LoggedSolution& body : twin->history.at(twin->state->tick - 1).log.solutions.items())
      body.linear_velocity.x += 1;
  };
  RollbackCheck check(world, 4, {.on_stage_end = spoil});
  check.stray_and_rewind();
  ASSERT_EQ(check.compare(world), std::nullopt);
  twin = &WorldAccess::core(check.twin());
  check.stray_and_rewind();
  EXPECT_THAT(check.compare(world), testing::Optional(testing::HasSubstr("only what changed")));
}

TEST(Redo, ShapesThatOverlapWithoutCollidingDoNotFillTheHistory) {
  const auto history_bytes = [](Id count) {
    protocol::SceneT scene;
    for (Id id = 1; id <= count; ++id) {
      protocol::BodyDefT ghost = body_with(id, protocol::BodyType::Kinematic, {}, sphere_shape(1));
      ghost.linear_velocity = boxed(protocol::Vec3{200, 0, 0});
      scene.bodies.push_back(boxed(std::move(ghost)));
    }
    World world = world_of(scene);
    world.set_history({2, Confirming::OnRequest});
    for (int pass = 0; pass < 2; ++pass) {
      world.rewind(0);
      world.step();
      world.step();
    }
    return world.history_bytes();
  };
  EXPECT_LT(history_bytes(1000), 5 * history_bytes(250));
}

/// Ten boxes that slide along a floor, far apart.
World sliding_boxes() {
  protocol::SceneT scene;
  scene.bodies.push_back(
      boxed(body_with(100, protocol::BodyType::Static, {0, -1, 0}, box_shape({99, 1, 99}))));
  for (Id id = 1; id <= 10; ++id) {
    protocol::BodyDefT box = body_with(id, protocol::BodyType::Dynamic, {5.0 * double(id), 0.5, 0},
                                       box_shape({0.5, 0.5, 0.5}));
    box.linear_velocity = boxed(protocol::Vec3{0, 0, 5});
    scene.bodies.push_back(boxed(std::move(box)));
  }
  World world = world_of(scene);
  world.set_history({ring_ticks, Confirming::OnRequest});
  return world;
}

/// Takes the ring's ticks after a rewind to tick 0, and counts the bodies that were computed again.
std::uint64_t redone_body_ticks(World& world, const std::function<void(std::uint64_t)>& give) {
  const RedoStatistics before = world.redo_statistics();
  world.rewind(0);
  for (std::uint64_t tick = 0; tick < ring_ticks; ++tick) {
    give(tick);
    world.step();
  }
  const RedoStatistics after = world.redo_statistics();
  return (after.body_ticks - before.body_ticks) -
         (after.reused_body_ticks - before.reused_body_ticks);
}

TEST(Redo, ComputesOnlyTheIslandThatALateCommandTouched) {
  World world = sliding_boxes();
  EXPECT_EQ(redone_body_ticks(world, [](std::uint64_t) {}), 0U);
  EXPECT_EQ(world.redo_statistics().body_ticks, 0U);
  EXPECT_EQ(redone_body_ticks(world, [](std::uint64_t) {}), 0U);
  EXPECT_EQ(world.redo_statistics().reused_share(), 1);
  const auto push = [&](std::uint64_t tick) {
    if (tick == 3) world.apply(batch_of(set_linear_velocity(4, {1, 0, 5})));
  };
  EXPECT_EQ(redone_body_ticks(world, push), ring_ticks - 3);
  EXPECT_EQ(redone_body_ticks(world, push), 0U);
}

TEST(Redo, ASpawnThatIsRepeatedInAnotherSlotIsNotComputedAgain) {
  World world = sliding_boxes();
  const auto spawn = [&](Id id) {
    const protocol::Vec3 place{0, 9, double(id)};
    world.apply(
        batch_of(command_of(body_with(id, protocol::BodyType::Dynamic, place, sphere_shape(0.2)))));
  };
  redone_body_ticks(world, [&](std::uint64_t tick) {
    if (tick == 4) spawn(20);
  });
  const auto with_another_first = [&](std::uint64_t tick) {
    if (tick == 2) spawn(30);
    if (tick == 4) spawn(20);
  };
  EXPECT_EQ(redone_body_ticks(world, with_another_first), ring_ticks - 2);
}

TEST(Redo, AnIslandThatComesBackToItsOldBitsIsReusedAgain) {
  World world = sliding_boxes();
  const auto throw_up = [&](std::uint64_t tick) {
    if (tick != 2) return;
    protocol::SetPoseT pose;
    pose.body = 4;
    pose.position = boxed(protocol::Vec3{20, 9, 0});
    pose.rotation = boxed(protocol::Quat{0, 0, 0, 1});
    protocol::SetVelocityT velocity;
    velocity.body = 4;
    velocity.linear = boxed(protocol::Vec3{0, 1, 0});
    velocity.angular = boxed(protocol::Vec3{});
    world.apply(batch_of(command_of(std::move(pose))));
    world.apply(batch_of(command_of(std::move(velocity))));
  };
  redone_body_ticks(world, throw_up);
  const auto push_first = [&](std::uint64_t tick) {
    if (tick == 0) world.apply(batch_of(set_linear_velocity(4, {1, 0, 5})));
    throw_up(tick);
  };
  // In the third tick the box is as it was, but its contact with the floor is not.
  EXPECT_EQ(redone_body_ticks(world, push_first), 3U);
}

}  // namespace
}  // namespace reprise::support
