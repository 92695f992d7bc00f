#pragma once

#include <compare>

#include "world/state/edge.hpp"
#include "world/state/patch_store.hpp"

namespace reprise {

/// What contacts are named and sorted by. `body_a` is the lower id.
struct ContactKey {
  Id body_a = 0, body_b = 0, shape_a = 0, shape_b = 0;

  auto operator<=>(const ContactKey&) const = default;
};

inline ContactKey reversed(const ContactKey& key) {
  return {key.body_b, key.body_a, key.shape_b, key.shape_a};
}

/// All that a step writes to a pair, apart from its patches. A checkpoint copies it whole.
struct ContactState {
  /// Side 1's centre of mass as seen from side 0's, when the narrow phase last ran.
  Transform pose;
  /// How far side 1 may move from `pose` before the narrow phase runs again.
  Real slack = 0;
  CollisionCache cache;
  std::uint8_t patch_count = 0;
  /// A contact has no patches only between an edit of its bodies and the next step.
  bool touching = false;
};

/// A pair without its patches. The journal copies it whole.
struct PairHead : ContactState {
  /// Set while the pair is in the active list.
  bool active = false;
  /// Set if a command removed the pair while it was active. The list then frees the slot.
  bool removed = false;
  Index shape[2] = {no_index, no_index};
  Real reach = 0;

  // Of a candidate, the narrow phase reads only the fields above, which fill one cache line.

  /// The patches are in the axes of side 0: the body that is not dynamic, or else the larger.
  Edge edge;
  ContactKey key;
};

/// Two shapes whose boxes overlap in the broad phase.
///
/// While they touch, the pair is a contact and is state. Otherwise it is only a candidate, which
/// may or may not exist depending on the broad phase's history, and holds nothing that can change
/// a result.
struct alignas(64) Pair : PairHead {
  /// Only a pair with a composite has several.
  PatchRoom patches;
};

using PairLists = EdgeLists<Pair, &Body::first_pair>;

/// All that the serial parts of a step need of a pair, so that they stream through little memory.
struct ActivePair {
  enum class Change : std::uint8_t { None, Began, Ended, Apart };

  Index slot;
  Index body_a, body_b;
  /// The point count of each patch, four bits apiece.
  std::uint32_t points = 0;
  /// It is set along with `points`. In a later tick it is only a guess.
  Patch* patches = nullptr;
  Change change = Change::None;
  bool has_restitution = false;
  /// Side 0 is not dynamic; and is kinematic.
  bool ground = false;
  bool a_is_kinematic = false;
  bool hit_events : 1 = false;
  /// Side 0 is a mesh or a compound.
  bool composite : 1 = false;
  bool conveyor = false;
  /// A bit for each patch that is buried in a seam.
  std::uint8_t ghost_patches = 0;
  /// See Body::deep_in_mesh.
  bool deep_in_mesh = false;
};

}  // namespace reprise
