#pragma once

#include <cstdint>

#include "math/matrix.hpp"

namespace reprise {

using Id = std::uint64_t;

/// Numbered as protocol::BodyType.
enum class BodyType : std::uint8_t { Static, Kinematic, Dynamic };

/// Ordered by use: the narrow phase reads only the first cache line.
/// Fields marked derived are rebuilt on load; the others are state.
struct alignas(64) Body {
  /// Of the origin.
  Position position{};
  Quat rotation = no_rotation;
  /// Derived: from the origin to the centre of mass, in the world's axes.
  Vec3 centre_offset{};
  BodyType type = BodyType::Static;
  bool awake = false;
  bool bullet = false;
  bool gyroscopic = false;
  /// 0 in a free slot.
  Id id = 0;

  /// Of the centre of mass. Zero unless awake.
  Vec3 linear_velocity{};
  Vec3 angular_velocity{};
  /// Both zero unless dynamic. The inertia is in the body's frame.
  Real inverse_mass = 0;
  Sym3 inverse_inertia{};
  Vec3 local_centre{};

  /// For the next step.
  Vec3 force{};
  Vec3 torque{};
  Real linear_damping = 0;
  Real angular_damping = 0;
  Real gravity_factor = 1;
  std::uint32_t still_ticks = 0;
  /// See locks.hpp.
  std::uint8_t locks = 0;
  bool enabled = true;
  bool allow_sleep = true;
  /// Within a tick: deep enough in a mesh that even a slow move could take it through.
  bool sunk = false;
  /// Derived: whether the world has a Character under its id.
  bool character = false;
  /// Derived: it is the first bone of `figure`; and that figure is not limp.
  bool pelvis = false, powered = false;

  /// Derived: half the thickness of the thinnest shape, and how far any shape reaches from the
  /// centre of mass.
  Real inner_radius = 0;
  Real reach = 0;
  /// Derived: the heads of the world's lists of what belongs to this body.
  Index first_shape = no_index;
  Index first_pair = no_index;
  Index first_joint = no_index;
  /// Derived: its place in the world's list of awake bodies.
  Index awake_place = no_index;
  /// Derived: in how many sensor overlaps it has a part.
  Index overlap_count = 0;
  /// Changed while not awake, so the next step looks at its sensor overlaps.
  bool unsensed = false;
  /// If not 0, a kinematic body stops when the step this many from now begins.
  std::uint32_t stop_in = 0;
  std::uint64_t user_value = 0;
  /// Derived: the figure that it is a bone of, or 0.
  Id figure = 0;
};

/// From one body's centre of mass to another's.
REPRISE_INLINE Vec3 centre_to_centre(const Body& from, const Body& to) {
  return convert<Real>(to.position - from.position) + (to.centre_offset - from.centre_offset);
}

/// Where the solver has taken a body in this tick.
struct Motion {
  /// Of the centre of mass.
  Vec3 shift;
  Quat rotation;
};

}  // namespace reprise
