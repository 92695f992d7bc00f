#include "support/story.hpp"

#include <algorithm>

#include "reprise/limits.hpp"
#include "support/stage.hpp"

namespace reprise::support {
namespace {

/// Of the commands that the world accepts one by one.
StoryBatch valid_batch(Stage& stage, World& world) {
  StoryBatch result;
  result.batch.source = protocol::BatchSource(world.tick() % 3);
  for (auto draws = 1 + stage.random.below(3); draws > 0; --draws) {
    take_census(stage, world);
    for (protocol::CommandT& command : random_commands(stage)) {
      if (refusal_of([&] { world.apply(batch_of(command)); })) continue;
      result.batch.commands.push_back(boxed(std::move(command)));
    }
  }
  return result;
}

StoryBatch invalid_batch(Stage& stage, const World& world) {
  World trial = World::from_snapshot(world.snapshot());
  StoryBatch result = valid_batch(stage, trial);
  auto& commands = result.batch.commands;
  const auto place = std::ptrdiff_t(stage.random.below(commands.size() + 1));
  commands.insert(commands.begin() + place, boxed(random_bad_command(stage)));
  result.valid = false;
  return result;
}

}  // namespace

void take_census(Stage& stage, const World& world) {
  stage.bodies = world.bodies();
  std::erase_if(stage.bodies,
                [&](const auto& body) { return body.id() == stage.options.floor_id; });
  const Bytes bytes = world.snapshot_without_geometry();
  const auto& snapshot = root_of<protocol::Snapshot>(bytes);
  stage.joints.clear();
  for (const auto* joint : *snapshot.joints()) stage.joints.push_back(joint->id());
  stage.characters.clear();
  for (const auto* record : *snapshot.characters()) stage.characters.push_back(record->body());
  stage.figures = world.figures();
  stage.hulls.clear();
  stage.meshes.clear();
  for (const auto* geometry : *snapshot.geometry()) {
    const Bytes data = world.geometry_data(geometry->content_hash());
    const bool hull = root_of<protocol::GeometryData>(data).content_as_HullData() != nullptr;
    (hull ? stage.hulls : stage.meshes).push_back(geometry->id());
  }
}

Id Stage::free_id() {
  for (;;) {
    Id id = random.pick<Id>(
        {random.below(200), random.below(1 << 20), random.bits() >> 11, limits::max_id});
    id = id / 4 * 4 + options.id_remainder;
    if (!destroyed.empty() && random.one_in(3)) id = random.pick(destroyed);
    const auto has = [&](const std::vector<Id>& ids) { return std::ranges::count(ids, id) > 0; };
    if (has(joints) || has(hulls) || has(meshes)) continue;
    if (std::ranges::count(bodies, id, &protocol::BodyState::id) == 0) return id;
  }
}

protocol::Vec3 Stage::place(double x, double y, double z) const {
  return {options.origin.x() + options.offset_m + x, options.origin.y() + y,
          options.origin.z() + z};
}

protocol::Vec3 Stage::place_in_heap() { return random.vector(1.2, place(0, 1.4, 0)); }

Story random_story(std::uint64_t seed, const StoryOptions& options) {
  Stage stage{Random(seed), options};
  Story story{random_scene(stage, seed)};
  World world = world_of(story.scene);
  story.ticks.resize(options.ticks);
  for (auto& batches : story.ticks) {
    // Every third stretch is left in peace, so that bodies fall asleep.
    while (world.tick() / 20 % 3 != 1 && stage.random.one_in(3)) {
      batches.push_back(stage.random.one_in(5) ? invalid_batch(stage, world)
                                               : valid_batch(stage, world));
    }
    world.step();
  }
  for (int i = 0; i < 8; ++i) {
    const protocol::Vec3 from = stage.random.vector(3, stage.place(0, 4, 0));
    const protocol::Vec3 to = stage.random.vector(2, stage.place(0, -1, 0));
    story.rays.push_back({from, {to.x() - from.x(), to.y() - from.y(), to.z() - from.z()}});
  }
  return story;
}

}  // namespace reprise::support
