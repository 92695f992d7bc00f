#include "world/snapshots/character_records.hpp"

#include "dynamics/locks.hpp"
#include "world/operations/characters.hpp"
#include "world/operations/revision_checks.hpp"
#include "world/snapshots/field_values.hpp"

namespace reprise {
namespace {

bool suits_character(const WorldState& world, const Body& body) {
  if (body.type != BodyType::Dynamic || !is_upright(body.rotation)) return false;
  if (body.locks != all_rotations_locked) return false;
  if (!(body.angular_velocity == Vec3{}) || body.first_shape == no_index) return false;
  const Shape& shape = world.shapes[body.first_shape];
  const Collider& capsule = shape.collider;
  return shape.next == no_index && !shape.sensor && capsule.kind == ColliderKind::Capsule &&
         is_upright(shape.local.rotation) &&
         shape.local.position == Vec3{0, capsule.radius + capsule.half_extents.y, 0};
}

}  // namespace

void load_characters(WorldState& world, const protocol::Snapshot& snapshot) {
  FieldReader reader;
  Id last = 0;
  read_records("characters", snapshot.characters(), [&](auto& record, Index) {
    Character character;
    character_fields(reader, character, record);
    if (character.wanted_height != 0)
      require_feature("wanted_height", world.revision(), &Revision::character_heights);
    if (character.crushed) require_feature("crushed", world.revision(), &Revision::crush_events);
    check_ascending(last, character.body);
    if (world.order.find(character.body) == no_index) refuse("body", "is not there");
    add_character(world, character);
  });
  within("characters", [&] { validate_characters(world); });
}

void validate_characters(const WorldState& world) {
  for (const auto* events : {&world.events, &world.pending_events}) {
    events->for_each([&](const Event& event) {
      if (event.kind == EventKind::CharacterCrush)
        require_feature("events.kind", world.revision(), &Revision::crush_events);
    });
  }
  for (const auto& [id, character] : world.characters.by_id) {
    const Index slot = world.order.find(id);
    if (slot == no_index || !world.bodies[slot].character ||
        !suits_character(world, world.bodies[slot]) || character.walk_velocity.y != 0) {
      refuse("", "character " + std::to_string(id) + " is not an upright capsule on a level walk",
             ErrorCode::Damaged);
    }
  }
}

}  // namespace reprise
