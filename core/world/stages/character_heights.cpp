// The step's stage in which characters crouch and rise.

#include "world/commands/body_edits.hpp"
#include "world/operations/characters.hpp"
#include "world/operations/pair_search.hpp"
#include "world/operations/pose_keeping.hpp"
#include "world/stages/character_surroundings.hpp"
#include "world/stages/stages.hpp"

namespace reprise {
namespace {

bool has_room_to_rise(WorldState& world, const ActiveCharacter& active) {
  const Body& body = world.bodies[active.slot];
  const double rise = double(active.character->wanted_height) - height_of(capsule_of(world, body));
  if (rise <= 0) return true;
  world.broad_phase.refresh();
  const Surroundings surroundings{world, body, TickPhase::Start};
  NearbyObstacles obstacles(surroundings, world.revision().closed_form_distances);
  return CapsuleMover(mover_shape(world, active), obstacles).has_headroom(rise);
}

/// As `set_shape` would, so that contacts, the journal and the digest follow.
void take_wanted_height(WorldState& world, const ActiveCharacter& active) {
  keep_pose(world, active.slot);
  Shape shape = world.shapes[world.bodies[active.slot].first_shape];
  Collider& capsule = shape.collider;
  capsule.half_extents.y = max(active.character->wanted_height / 2 - capsule.radius, Real(0));
  shape.local.position.y = capsule.radius + capsule.half_extents.y;
  shape.needs_pair_search = shape.on_long_path = false;
  put_shape(world, active.slot, std::move(shape));
  active.character->wanted_height = 0;
}

}  // namespace

void resize_characters(WorldState& world) {
  if (!world.revision().character_heights) return;
  list_awake_characters(world);
  bool resized = false;
  for (const ActiveCharacter& active : world.characters.active) {
    if (active.character->wanted_height == 0 || !has_room_to_rise(world, active)) continue;
    take_wanted_height(world, active);
    resized = true;
  }
  if (resized) find_pairs(world);
}

}  // namespace reprise
