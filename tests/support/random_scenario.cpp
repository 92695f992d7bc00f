#include "support/random_scenario.hpp"

#include <algorithm>

#include "reprise/limits.hpp"
#include "support/generator_context.hpp"

namespace reprise::support {
namespace {

/// Of the commands that the world accepts one by one.
ScenarioBatch valid_batch(GeneratorContext& context, World& world) {
  ScenarioBatch result;
  result.batch.source = protocol::BatchSource(world.tick() % 3);
  for (auto draws = 1 + context.random.below(3); draws > 0; --draws) {
    refresh_context(context, world);
    for (protocol::CommandT& command : random_commands(context)) {
      if (refusal_of([&] { world.apply(batch_of(command)); })) continue;
      result.batch.commands.push_back(boxed(std::move(command)));
    }
  }
  return result;
}

ScenarioBatch invalid_batch(GeneratorContext& context, const World& world) {
  World trial = World::from_snapshot(world.snapshot());
  ScenarioBatch result = valid_batch(context, trial);
  auto& commands = result.batch.commands;
  const auto place = std::ptrdiff_t(context.random.below(commands.size() + 1));
  commands.insert(commands.begin() + place, boxed(random_bad_command(context)));
  result.valid = false;
  return result;
}

}  // namespace

void refresh_context(GeneratorContext& context, const World& world) {
  context.bodies = world.bodies();
  std::erase_if(context.bodies,
                [&](const auto& body) { return body.id() == context.options.floor_id; });
  const Bytes bytes = world.snapshot_without_geometry();
  const auto& snapshot = root_of<protocol::Snapshot>(bytes);
  context.joints.clear();
  for (const auto* joint : *snapshot.joints()) context.joints.push_back(joint->id());
  context.characters.clear();
  for (const auto* record : *snapshot.characters()) context.characters.push_back(record->body());
  context.figures = world.figures();
  context.vehicles.clear();
  for (const auto& vehicle : world.vehicles()) context.vehicles.push_back(vehicle.id);
  context.hulls.clear();
  context.meshes.clear();
  for (const auto* geometry : *snapshot.geometry()) {
    const Bytes data = world.geometry_data(geometry->content_hash());
    const bool hull = root_of<protocol::GeometryData>(data).content_as_HullData() != nullptr;
    (hull ? context.hulls : context.meshes).push_back(geometry->id());
  }
}

Id GeneratorContext::free_id() {
  for (;;) {
    Id id = random.pick<Id>(
        {random.below(200), random.below(1 << 20), random.bits() >> 11, limits::max_id});
    id = id / 4 * 4 + options.id_remainder;
    if (!destroyed.empty() && random.one_in(2)) id = random.pick(destroyed);
    const auto has = [&](const std::vector<Id>& ids) { return std::ranges::count(ids, id) > 0; };
    if (has(joints) || has(hulls) || has(meshes)) continue;
    if (std::ranges::count(bodies, id, &protocol::BodyState::id) == 0) return id;
  }
}

protocol::Vec3 GeneratorContext::place(double x, double y, double z) const {
  return {options.origin.x() + options.offset_m + x, options.origin.y() + y,
          options.origin.z() + z};
}

protocol::Vec3 GeneratorContext::place_in_heap() { return random.vector(1.2, place(0, 1.4, 0)); }

RandomScenario random_scenario(std::uint64_t seed, const ScenarioOptions& options) {
  GeneratorContext context{Random(seed), options};
  RandomScenario scenario{random_scene(context, seed)};
  World world = world_of(scenario.scene);
  scenario.ticks.resize(options.ticks);
  for (auto& batches : scenario.ticks) {
    // Every third stretch is left in peace, so that bodies fall asleep.
    while (world.tick() / 20 % 3 != 1 && context.random.one_in(3)) {
      batches.push_back(context.random.one_in(5) ? invalid_batch(context, world)
                                                 : valid_batch(context, world));
    }
    world.step();
  }
  for (int i = 0; i < 8; ++i) {
    const protocol::Vec3 from = context.random.vector(3, context.place(0, 4, 0));
    const protocol::Vec3 to = context.random.vector(2, context.place(0, -1, 0));
    scenario.rays.push_back({from, {to.x() - from.x(), to.y() - from.y(), to.z() - from.z()}});
  }
  return scenario;
}

}  // namespace reprise::support
