#pragma once

#include "dynamics/body.hpp"

namespace reprise {

/// Numbered as protocol::JointType.
enum class JointType : std::uint8_t { Spherical, Revolute, Weld, Distance };

struct Joint {
  /// 0 in a free slot.
  Id id = 0;
  JointType type = JointType::Spherical;
  bool collide_connected = false;
  bool limit_swing = false;
  bool limit_twist = false;
  /// From each body's origin.
  Transform frame_a, frame_b;
  Real swing_about_x = 0, swing_about_y = 0;
  Real twist_low = 0, twist_high = 0;
  Real length = 0;

  /// Of one substep, for warm starting. A rod's is x alone, along the rod.
  Vec3 linear_impulse{};
  /// Of the two swing rows and the twist row.
  Vec3 angular_impulse{};
};

/// Whether the joint needs more than its point constraint.
REPRISE_INLINE bool has_rows(const Joint& joint) {
  return joint.type != JointType::Spherical || joint.limit_swing || joint.limit_twist;
}

}  // namespace reprise
