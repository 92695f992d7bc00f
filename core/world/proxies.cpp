#include "world/proxies.hpp"

#include "collision/tolerances.hpp"

namespace reprise {
namespace {

/// The room around a moving shape, as a share of its size. More means fewer searches but more
/// candidates.
constexpr float margin_share = 0.1F;
constexpr float max_margin_m = 0.1F;
/// A box also reaches ahead by this many ticks of travel, up to the shape's own diameter.
constexpr double ticks_ahead = 4;

/// From 0 to 1 (Knuth's MMIX generator).
float next_random(std::uint64_t& state) {
  state = state * 6364136223846793005U + 1442695040888963407U;
  return float(state >> 40) / float(1 << 24);
}

Aabb roomy_box(WorldState& world, const Shape& shape, const Aabb& needed) {
  if (world.margin_seed != 0) return inflate(needed, next_random(world.margin_seed));
  const Body& body = world.bodies[shape.body];
  if (body.type == BodyType::Static) return needed;
  const auto radius = float(shape.extent.outer_radius);
  const Aabb box = inflate(needed, min(margin_share * radius, max_margin_m));
  const Vector3<float> most{2 * radius, 2 * radius, 2 * radius}, none{};
  const auto ahead =
      convert<float>(Real(ticks_ahead / world.settings.tick_rate) * body.linear_velocity);
  return {box.low + max_each(min_each(ahead, none), -most),
          box.high + min_each(max_each(ahead, none), most)};
}

}  // namespace

Aabb shape_bounds(const Shape& shape, Position position, Quat rotation) {
  const Aabb local = collider_bounds(shape.collider, Transform{{}, rotation} * shape.local);
  return translate(inflate(local, float(contact_margin_m / 2)), position);
}

void add_proxy(WorldState& world, Index slot) {
  const Shape& shape = world.shapes[slot];
  world.broad_phase.add(slot, roomy_box(world, shape, shape.bounds), shape.category,
                        !world.bodies[shape.body].awake);
  mark_unsearched(world, slot);
}

void refit_proxy(WorldState& world, Index slot, const Aabb& needed) {
  world.broad_phase.move(slot, roomy_box(world, world.shapes[slot], needed));
  mark_unsearched(world, slot);
}

void mark_unsearched(WorldState& world, Index slot) {
  if (!std::exchange(world.shapes[slot].unsearched, true)) world.unsearched.push_back(slot);
}

void tidy_unsearched(WorldState& world) {
  std::erase_if(world.unsearched,
                [&](Index slot) { return !std::exchange(world.shapes[slot].unsearched, false); });
  for (const Index slot : world.unsearched) world.shapes[slot].unsearched = true;
}

}  // namespace reprise
