#include "world/operations/proxies.hpp"

#include "world/state/write_barrier.hpp"

namespace reprise {
namespace {

/// The room around a moving shape, as a share of its size. More means fewer searches but more
/// candidates.
constexpr float margin_fraction = 0.1F;
constexpr float max_margin_m = 0.1F;
/// A box also reaches ahead by this many ticks of travel, up to the shape's own diameter.
constexpr double ticks_ahead = 4;

/// From 0 to 1 (Knuth's MMIX generator).
float next_random(std::uint64_t& state) {
  state = state * 6364136223846793005U + 1442695040888963407U;
  return float(state >> 40) / float(1 << 24);
}

Activity activity_of(const Body& body) {
  return body.awake                      ? Activity::Awake
         : body.type == BodyType::Static ? Activity::Static
                                         : Activity::Asleep;
}

Aabb fat_aabb(WorldState& world, const Shape& shape, const Aabb& needed) {
  if (world.margin_seed != 0) return inflate(needed, next_random(world.margin_seed));
  const Body& body = world.bodies[shape.body];
  if (body.type == BodyType::Static) return needed;
  const auto radius = float(shape.extent.outer_radius);
  const Aabb box = inflate(needed, min(margin_fraction * radius, max_margin_m));
  const Vector3<float> most{2 * radius, 2 * radius, 2 * radius}, none{};
  const auto ahead =
      convert<float>(Real(ticks_ahead / world.settings.tick_rate) * body.linear_velocity);
  return {box.low + max_each(min_each(ahead, none), -most),
          box.high + min_each(max_each(ahead, none), most)};
}

}  // namespace

void add_proxy(WorldState& world, Index slot) {
  before_shape_write(world, slot);
  const Shape& shape = world.shapes[slot];
  insert_tree_leaf(world, slot, fat_aabb(world, shape, shape.bounds));
  queue_pair_search(world, slot);
}

void insert_tree_leaf(WorldState& world, Index slot, const Aabb& box) {
  const Shape& shape = world.shapes[slot];
  const Activity activity = activity_of(world.bodies[shape.body]);
  world.broad_phase.add(slot, box, shape.category, activity, shape.body);
  if (shape.sensor) {
    world.sensor_phase.add(slot, box, shape.category, activity);
    ++world.sensor_count;
  }
}

void erase_tree_leaf(WorldState& world, Index slot) {
  world.broad_phase.remove(slot);
  if (world.shapes[slot].sensor) {
    world.sensor_phase.remove(slot);
    --world.sensor_count;
  }
}

void remove_proxy(WorldState& world, Index slot) {
  before_shape_write(world, slot);
  erase_tree_leaf(world, slot);
  world.shapes[slot].needs_pair_search = false;
  // A program that makes and destroys bodies but never steps must not grow this list for ever.
  if (world.search_queue.size() > 2 * world.shapes.slots().size()) compact_search_queue(world);
}

void update_proxy_trees(WorldState& world, Index body) {
  const Activity activity = activity_of(world.bodies[body]);
  for_each_shape(world, world.bodies[body], [&](Index slot) {
    before_shape_write(world, slot);
    world.broad_phase.set_activity(slot, activity);
    if (world.shapes[slot].sensor) world.sensor_phase.set_activity(slot, activity);
    // Its candidates were dropped when it came to rest.
    if (activity == Activity::Awake) queue_pair_search(world, slot);
  });
}

void refit_proxy(WorldState& world, Index slot, const Aabb& needed) {
  move_proxy(world, slot, fat_aabb(world, world.shapes[slot], needed));
  queue_pair_search(world, slot);
}

void move_proxy(WorldState& world, Index slot, const Aabb& box) {
  world.broad_phase.move(slot, box);
  if (world.shapes[slot].sensor) world.sensor_phase.move(slot, box);
}

void queue_pair_search(WorldState& world, Index slot) {
  Shape& shape = world.shapes[slot];
  if (shape.sensor || !world.bodies[shape.body].enabled) return;
  if (!std::exchange(shape.needs_pair_search, true)) world.search_queue.push_back(slot);
}

void compact_search_queue(WorldState& world) {
  std::erase_if(world.search_queue, [&](Index slot) {
    return !std::exchange(world.shapes[slot].needs_pair_search, false);
  });
  for (const Index slot : world.search_queue) world.shapes[slot].needs_pair_search = true;
}

}  // namespace reprise
