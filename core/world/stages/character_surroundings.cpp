#include "world/stages/character_surroundings.hpp"

#include <algorithm>

#include "collision/placed_parts.hpp"
#include "collision/tolerances.hpp"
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

void Surroundings::visit_parts(const Shape& shape, const Region& region,
                               ObstacleVisitor visit) const {
  const Body& body = world.bodies[shape.body];
  if (shape.sensor || shape.body == ignored_body || body.inverse_mass > most_inverse_mass) return;
  if (!should_collide(world, world.shapes[self.first_shape], shape)) return;
  const bool firm = body.character || body.inverse_mass <= self.inverse_mass;
  const CorePose pose =
      nested_pose(body_pose(world, shape.body, phase, self.position), shape.local);
  // A character is sought in a far wider box than it mostly needs.
  if (body.character && world.revision().closed_form_distances) {
    const Position apart = abs(pose.position - region.centre) - region.half_extents;
    if (max(apart.x, apart.z) > shape.collider.radius + linear_slop_m) return;
  }
  const bool one_way = is_one_way(shape);
  for_each_placed_part(shape.collider, pose, region,
                       [&](const PlacedCore& part, std::uint32_t index) {
                         if (!one_way || blocks_character(world, self, shape, part, index))
                           visit({part, {body.id, shape.id, index}, firm, body.character});
                       });
}

std::optional<GroundContact> Surroundings::former_ground(const Character& character,
                                                         const MoverShape& mover) const {
  const Index slot =
      character.ground_body != 0 ? world.order.find(character.ground_body) : no_index;
  if (slot == no_index) return std::nullopt;
  const Body& body = world.bodies[slot];
  if (body.type != BodyType::Static || !body.enabled) return std::nullopt;
  const Index shape = find_shape(world, body, character.ground_shape);
  if (shape == no_index) return std::nullopt;
  const auto search = [&](const Region& region, ObstacleVisitor visit) {
    if (searched != nullptr) *searched = merge(*searched, box_around(region, self.position));
    visit_parts(world.shapes[shape], region, visit);
  };
  return ground_under(mover, convert<double>(character.ground_normal), search);
}

void Surroundings::operator()(const Region& region, ObstacleVisitor visit) const {
  const Shape& capsule = world.shapes[self.first_shape];
  const Aabb near = box_around(region, self.position), wide = inflate(near, short_path_m);
  if (searched != nullptr) *searched = merge(*searched, near);
  const auto meet = [&](Index slot) {
    const Shape& shape = world.shapes[slot];
    const bool is_near = world.bodies[shape.body].character ? overlaps(wide, shape.bounds)
                         : phase == TickPhase::End          ? may_pass_through(world, shape, near)
                                                            : overlaps(near, shape.bounds);
    if (is_near) visit_parts(shape, region, visit);
  };
  if (phase == TickPhase::End) {
    search_paths(world, near, capsule.mask, meet);
  } else {
    world.broad_phase.search(wide, capsule.mask, meet);
  }
}

Support Surroundings::support(const GroundContact& contact, Position point) const {
  const Index slot = world.order.find(contact.key.body);
  const Body& body = world.bodies[slot];
  const Shape& shape = world.shapes[find_shape(world, body, contact.key.shape)];
  const Vec3 conveyor = material_at(shape, contact.key.part).conveyor_velocity;
  if (world.revision().remembered_ground && body.type == BodyType::Static && conveyor == Vec3{})
    return {slot, {}, {}};
  const CorePose pose = body_pose(world, slot, phase, self.position);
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
  for (const Index slot : world.awake_characters) {
    // A step's plan may have taken it off the list.
    const Index place = world.bodies[slot].awake_place;
    if (place < world.awake.size() && world.awake[place] == slot)
      characters.push_back({nullptr, slot});
  }
  const auto id_of = [&](const ActiveCharacter& active) { return world.bodies[active.slot].id; };
  if (!std::ranges::is_sorted(characters, {}, id_of)) std::ranges::sort(characters, {}, id_of);
  // Where most characters are awake, each follows the last in the map.
  auto& by_id = world.characters.by_id;
  auto next = by_id.begin();
  for (ActiveCharacter& active : characters) {
    if (next->first != id_of(active)) next = by_id.find(id_of(active));
    active.character = &next++->second;
  }
}

}  // namespace reprise
