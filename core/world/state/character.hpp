#pragma once

#include <map>
#include <vector>

#include "math/aabb.hpp"
#include "world/state/body.hpp"

namespace reprise {

/// What a character has beside its body, which is dynamic, cannot turn and has one capsule.
struct Character {
  Id body = 0;
  Real max_slope = 0, step_height = 0, push_force = 0;
  /// Level.
  Vec3 walk_velocity{};
  /// For the next step.
  Real jump = 0;
  /// The part of the body's velocity that came from walking or being shoved. Unlike the rest, it
  /// does not carry on by itself.
  Vec3 stride{};
  /// As the last step found it. All zero in the air.
  Id ground_body = 0, ground_shape = 0;
  Vec3 ground_normal{}, ground_velocity{};
  /// The height to take as soon as there is room, or 0.
  Real wanted_height = 0;
  /// Whether the last step left it squeezed, with no way out.
  bool crushed = false;
};

/// What an awake character carries from before the solver to after it.
struct ActiveCharacter {
  Character* character;
  Index slot;
  /// Its velocity apart from its stride.
  Position drift{};
  /// The slot of the body that it stands on, or no_index.
  Index ground = no_index;
  /// Whether that body is too light or loose to take the character wherever it goes.
  bool on_loose_ground = false;
  /// Of the ground's surface, if it is a conveyor.
  Position belt_velocity{};
  /// What the solver would make of its velocity without contacts, and what it did make of it.
  Position unhindered{}, solved{};
  /// Around every region that it has looked at before the solver, and while it moved. No shape that
  /// lay outside has had a part in the result.
  Aabb searched_first{}, searched_moving{};
};

struct Characters {
  std::map<Id, Character> by_id;
  /// Kept between ticks only for its memory.
  std::vector<ActiveCharacter> active;
};

}  // namespace reprise
