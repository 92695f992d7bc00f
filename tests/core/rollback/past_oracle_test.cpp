// A query with a past tick in its filter must give what the same query gives on World::at.
#include <map>

#include "core/laws/scenarios.hpp"
#include "rollback/verified_message.hpp"

namespace reprise::support {
namespace {

constexpr std::uint32_t oracle_depth = 12;

void keep_all_poses(RandomScenario& scenario, std::uint32_t ticks) {
  const auto keep = [&](auto* definition) {
    if (definition != nullptr) definition->pose_history_ticks = ticks;
  };
  for (const auto& body : scenario.scene.bodies) keep(body.get());
  for (const auto& character : scenario.scene.characters) keep(character.get());
  for (const auto& ragdoll : scenario.scene.ragdolls) keep(ragdoll.get());
  for (const auto& figure : scenario.scene.figures) keep(figure.get());
  for (auto& batches : scenario.ticks) {
    for (ScenarioBatch& sent : batches) {
      for (const auto& command : sent.batch.commands) {
        keep(command->action.AsCreateBody());
        keep(command->action.AsSetBody());
        keep(command->action.AsCreateCharacter());
        keep(command->action.AsCreateRagdoll());
        keep(command->action.AsCreateFigure());
      }
    }
  }
}

/// By body, the last tick of each change that a pose history does not undo.
struct LastingChanges {
  void apply(World& world, const protocol::BatchT& batch) {
    const auto before = world.bodies();
    if (refusal_of([&] { world.apply(batch); })) return;
    for (const protocol::BodyState& body : before) {
      if (!world.body(body.id())) destroyed[body.id()] = world.tick();
    }
    const auto note = [&](auto& changes, const auto* action) {
      if (action != nullptr) changes[action->body] = world.tick();
    };
    for (const auto& command : batch.commands) {
      note(destroyed, command->action.AsDestroyBody());
      note(reshaped, command->action.AsAddShape());
      note(reshaped, command->action.AsSetShape());
      note(reshaped, command->action.AsRemoveShape());
    }
  }

  static void add_since(const std::map<Id, std::uint64_t>& changes, std::uint64_t tick,
                        std::vector<Id>& ids) {
    for (const auto& [id, changed] : changes) {
      if (changed >= tick) ids.push_back(id);
    }
  }

  std::map<Id, std::uint64_t> destroyed, reshaped;
};

/// Draws a search of any kind near a point. `filter` is left pointing at its filter.
protocol::QueryT random_search(Random& random, const protocol::Vec3& place,
                               protocol::QueryFilterT*& filter) {
  protocol::QueryT query;
  const auto finish = [&](auto search) {
    search.max_hits = random.pick({1U, 3U, 4096U});
    search.filter = boxed(protocol::QueryFilterT{});
    filter = search.filter.get();
    filter->mask = random.pick<std::uint64_t>({2, ~std::uint64_t{0}, ~std::uint64_t{0}});
    filter->sensors = random.one_in(2);
    filter->characters = !random.one_in(4);
    query.kind.Set(std::move(search));
  };
  const protocol::Vec3 path = random.vector(6), near_by = random.vector(0.7, place);
  const protocol::Vec3 start(near_by.x() - path.x() / 2, near_by.y() - path.y() / 2,
                             near_by.z() - path.z() / 2);
  protocol::QueryShapeT shape;
  shape.rotation = boxed(random.rotation());
  if (random.one_in(2)) {
    shape.kind.Set(protocol::SphereT(*sphere_shape(0.3).kind.AsSphere()));
  } else {
    shape.kind.Set(protocol::BoxT(*box_shape({0.1, 0.6, 0.3}).kind.AsBox()));
  }
  const std::uint64_t kind = random.below(4);
  shape.position = boxed(kind == 0 ? start : near_by);
  if (kind == 0) {
    protocol::CastShapeT cast;
    cast.shape = boxed(shape);
    cast.translation = boxed(path);
    finish(std::move(cast));
  } else if (kind == 1) {
    protocol::OverlapT overlap;
    overlap.shape = boxed(shape);
    finish(std::move(overlap));
  } else if (kind == 2) {
    protocol::CastRayT ray;
    ray.origin = boxed(start);
    ray.translation = boxed(path);
    finish(std::move(ray));
  } else {
    protocol::ClosestPointT closest;
    closest.point = boxed(near_by);
    closest.max_distance = 2;
    finish(std::move(closest));
  }
  return query;
}

struct OracleCounts {
  std::size_t hits = 0, differing = 0;
};

void ask_both(const World& world, const LastingChanges& changes, Random& random,
              OracleCounts& counts) {
  const std::uint64_t tick =
      world.tick() - 1 - random.below(std::min<std::uint64_t>(world.tick(), oracle_depth));
  const auto bodies = world.at(tick).bodies();
  std::vector<std::pair<protocol::QueryT, Bytes>> asked(8);
  for (auto& [query, answer] : asked) {
    protocol::QueryFilterT* filter = nullptr;
    query = random_search(random, random.pick(bodies).position(), filter);
    LastingChanges::add_since(changes.reshaped, tick, filter->ignore);
    filter->tick = tick;
    answer = pack_message(world.query(query));
    // A body that has the id of a destroyed one was not ignored above, and must not have been met.
    LastingChanges::add_since(changes.destroyed, tick, filter->ignore);
    filter->tick = flatbuffers::nullopt;
  }
  for (const auto& [query, answer] : asked) {
    const protocol::QueryResultT expected = world.at(tick).query(query);
    counts.hits += expected.hits.size();
    counts.differing += pack_message(expected) != answer ? 1 : 0;
  }
}

OracleCounts compare_with_history(std::uint64_t seed, std::uint32_t kept_ticks, std::size_t ticks) {
  ScenarioOptions options{.ticks = ticks};
  if (seed % 2 == 0) options.floor = Floor::MovingKinematic;
  if (seed % 3 == 0) options.origin = {1e7, -300, -2e5};
  RandomScenario scenario = random_scenario(seed, options);
  keep_all_poses(scenario, kept_ticks);
  World world = world_of(scenario.scene);
  world.set_history({oracle_depth});
  Random random(~seed);
  LastingChanges changes;
  OracleCounts counts;
  for (const auto& batches : scenario.ticks) {
    for (const ScenarioBatch& sent : batches) changes.apply(world, sent.batch);
    // This is when rules ask, with some of the tick's commands applied.
    if (world.tick() > 0) ask_both(world, changes, random, counts);
    world.step();
  }
  return counts;
}

TEST(PastOracle, EverySearchAtAPastTickGivesTheBitsThatItGivesOnThatTicksCheckpoint) {
  for (const std::uint64_t seed : seeds()) {
    const OracleCounts counts = compare_with_history(seed, oracle_depth, 100);
    EXPECT_GT(counts.hits, 500U) << "REPRISE_FIRST_SEED=" << seed;
    EXPECT_EQ(counts.differing, 0U) << "REPRISE_FIRST_SEED=" << seed;
  }
}

TEST(PastOracle, ControlAHistoryThatIsOneTickTooShortIsNoticed) {
  EXPECT_GT(compare_with_history(1, oracle_depth - 1, 50).differing, 0U);
}

}  // namespace
}  // namespace reprise::support
