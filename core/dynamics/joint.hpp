// The one general joint that every kind is a case of. What ball joints and hinges need is inline,
// and the rest is a short list of terms, each a limit, spring, motor or friction on a coordinate.
#pragma once

#include <memory>
#include <vector>

#include "dynamics/rigid_body.hpp"

namespace reprise {

/// Numbered as protocol::JointType.
enum class JointType : std::uint8_t {
  Spherical,
  Revolute,
  Weld,
  Distance,
  Prismatic,
  Wheel,
  Motor,
  Parallel,
  Filter,
  SixAxis,
};

/// Of frame b in frame a. A distance joint's length is X. The last two are three at once, with one
/// bound on the length of their force or torque. Numbered as protocol::JointCoordinate.
enum class Coordinate : std::uint8_t { X, Y, Z, AboutX, AboutY, AboutZ, Origin, Rotation };
inline constexpr int coordinate_count = 8;

/// In the order of solving. Numbered as protocol::JointRole.
enum class TermRole : std::uint8_t { Friction, Spring, Motor, Limit };
inline constexpr int role_count = 4;

REPRISE_INLINE constexpr unsigned term_bit(Coordinate coordinate, TermRole role) {
  return 1U << (int(coordinate) * role_count + int(role));
}
/// Of all roles.
REPRISE_INLINE constexpr unsigned term_bits(Coordinate coordinate) {
  return ((1U << role_count) - 1) << (int(coordinate) * role_count);
}

struct JointTerm {
  Coordinate coordinate = Coordinate::X;
  TermRole role = TermRole::Friction;
  /// Of a spring.
  Real frequency = 0, damping_ratio = 0;
  /// The greatest force or torque.
  Real strength = 0;
  /// A target or a velocity, in x alone for one coordinate. Limits are x and y.
  Vec3 goal{};
  /// The target of a spring on the rotation.
  Quat goal_rotation = no_rotation;
  /// Of one substep: in x alone, or in the world's axes. A limit's is with the joint.
  Vec3 impulse{};

  REPRISE_INLINE unsigned bit() const { return term_bit(coordinate, role); }
  REPRISE_INLINE bool is_on() const {
    return role == TermRole::Limit || (strength > 0 && (role != TermRole::Spring || frequency > 0));
  }
};

struct JointExtras {
  /// In the order of their bits, each at most once.
  std::vector<JointTerm> terms;
  /// 0 is none.
  Real force_threshold = 0, torque_threshold = 0;
  bool breakable = true;
  /// Within a tick: a threshold was passed.
  bool overloaded = false;
};

/// Extras that take no memory until they are written, and are copied with their joint.
class LazyExtras {
 public:
  LazyExtras() = default;
  LazyExtras(const LazyExtras& other)
      : extras_(other.extras_ ? std::make_unique<JointExtras>(*other.extras_) : nullptr) {}
  LazyExtras(LazyExtras&&) noexcept = default;
  /// Uses its own memory again.
  LazyExtras& operator=(const LazyExtras& other) {
    if (!other.extras_) {
      extras_.reset();
    } else if (this != &other) {
      get() = *other.extras_;
    }
    return *this;
  }
  LazyExtras& operator=(LazyExtras&&) noexcept = default;
  ~LazyExtras() = default;

  REPRISE_INLINE JointExtras* find() const { return extras_.get(); }
  const JointExtras& get() const {
    static const JointExtras none;
    return extras_ ? *extras_ : none;
  }
  JointExtras& get() {
    if (!extras_) extras_ = std::make_unique<JointExtras>();
    return *extras_;
  }

 private:
  std::unique_ptr<JointExtras> extras_;
};

/// All that a step writes to a joint, apart from its terms: the impulses of one substep, for warm
/// starting. A checkpoint copies it whole.
struct JointImpulses {
  /// This is in the world's axes if the joint is pinned. Otherwise it is of the limits of X, Y and
  /// Z.
  Vec3 linear_impulse{};
  /// This has one component for each of the three angular rows.
  Vec3 angular_impulse{};
};

struct Joint : JointImpulses {
  /// 0 in a free slot.
  Id id = 0;
  JointType type = JointType::Spherical;
  bool collide_connected = false;
  bool limit_swing = false;
  bool limit_twist = false;
  /// Derived: whether the frames' origins, their z axes and their angle about z are held together.
  bool point_locked = false, swing_locked = false, twist_locked = false;
  /// From each body's origin.
  Transform frame_a, frame_b;
  Real swing_about_x = 0, swing_about_y = 0;
  Real twist_low = 0, twist_high = 0;
  LazyExtras extras;
};

/// Whether the angles are those of a gimbal, and not a swing and a twist.
REPRISE_INLINE bool is_gimbal(const Joint& joint) {
  return joint.type == JointType::Wheel || joint.type == JointType::SixAxis;
}

/// Null if the joint has none.
const JointTerm* find_term(const Joint& joint, Coordinate coordinate, TermRole role);
/// Adds it if need be, turned off.
JointTerm& term_of(Joint& joint, Coordinate coordinate, TermRole role);
/// Sets the derived fields, and frees extras that say nothing.
void derive_locks(Joint& joint);

}  // namespace reprise
