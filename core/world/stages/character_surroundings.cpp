#include "world/stages/character_surroundings.hpp"

#include <algorithm>

#include "collision/placed_parts.hpp"
#include "world/operations/characters.hpp"
#include "world/operations/one_way_shapes.hpp"
#include "world/operations/pairs.hpp"
#include "world/operations/shapes.hpp"
#include "world/stages/swept_paths.hpp"

namespace reprise {

CorePose body_pose(const WorldState& world, Index slot, TickPhase phase, Position origin) {
  const Body& body = world.bodies[slot];
  if (phase == TickPhase::Start || !body.awake)
    return {exact_axes(body.rotation), body.position - origin};
  const Motion& motion = world.motions[slot];
  return {exact_axes(motion.rotation), origin_after(body, motion) - origin};
}

void Surroundings::operator()(const Region& region, ObstacleVisitor visit) const {
  const Shape& capsule = world.shapes[self.first_shape];
  const Aabb near = box_around(region, self.position), wide = inflate(near, character_travel_m);
  if (searched != nullptr) *searched = merge(*searched, near);
  const auto meet = [&](Index slot, const Aabb& around) {
    const Shape& shape = world.shapes[slot];
    const Body& body = world.bodies[shape.body];
    if (shape.sensor || shape.body == ignored_body || body.inverse_mass > most_inverse_mass) return;
    if (body.character ? !overlaps(wide, shape.bounds) : !overlaps(near, around)) return;
    if (!should_collide(world, capsule, shape)) return;
    const bool firm = body.character || body.inverse_mass <= self.inverse_mass;
    const CorePose pose = body_pose(world, shape.body, phase, self.position);
    for_each_placed_part(shape.collider, nested_pose(pose, shape.local), region,
                         [&](const PlacedCore& part, std::uint32_t index) {
                           if (!blocks_character(world, self, shape, part, index)) return;
                           visit({part, {body.id, shape.id, index}, firm});
                         });
  };
  if (phase == TickPhase::End) {
    search_paths(world, wide, capsule.mask, meet);
  } else {
    world.broad_phase.search(wide, capsule.mask,
                             [&](Index slot) { meet(slot, world.broad_phase.box(slot)); });
  }
}

Support Surroundings::support(const GroundContact& contact, Position point) const {
  const Index slot = world.order.find(contact.key.body);
  const Body& body = world.bodies[slot];
  const Shape& shape = world.shapes[find_shape(world, body, contact.key.shape)];
  const CorePose pose = body_pose(world, slot, phase, self.position);
  const Vec3 conveyor = material_at(shape, contact.key.part).conveyor_velocity;
  Position belt = pose.axes * convert<double>(rotate(shape.local.rotation, conveyor));
  belt -= dot(belt, contact.normal) * contact.normal;
  const Position arm = point - pose.place(convert<double>(body.local_centre));
  return {slot, belt,
          belt + convert<double>(body.linear_velocity) +
              cross(convert<double>(body.angular_velocity), arm)};
}

MoverShape mover_shape(const WorldState& world, const ActiveCharacter& active) {
  const Collider& capsule = capsule_of(world, world.bodies[active.slot]);
  return {capsule.radius, capsule.half_extents.y, active.character->max_slope,
          active.character->step_height, world.revision().wedged_support};
}

void list_awake_characters(WorldState& world) {
  auto& characters = world.characters.active;
  characters.clear();
  if (world.characters.by_id.empty()) return;
  for (const Index slot : world.awake) {
    const Body& body = world.bodies[slot];
    if (body.character) characters.push_back({&world.characters.by_id.at(body.id), slot});
  }
  std::ranges::sort(characters, {},
                    [](const ActiveCharacter& active) { return active.character->body; });
}

}  // namespace reprise
