// Notices a character that a kinematic or heavy body squeezes against something else.
#pragma once

#include "world/stages/character_surroundings.hpp"

namespace reprise {

/// Sets Character::crushed once the mover has done what it can, and raises the event when that
/// becomes true. `mover` searches `surroundings`, whose filter this changes.
void update_crush(WorldState& world, const ActiveCharacter& active, Surroundings& surroundings,
                  const CapsuleMover& mover);

}  // namespace reprise
