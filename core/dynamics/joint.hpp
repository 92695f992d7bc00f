// The one general joint that every kind is a case of. What ball joints and hinges need is inline,
// and the rest is a short list of terms, each a limit or a drive on a coordinate.
#pragma once

#include <memory>
#include <vector>

#include "dynamics/rigid_body.hpp"
#include "reprise/plain/list.hpp"
#include "revisions/revisions.hpp"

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

/// Numbered as protocol::JointRole. Every role but Limit is a drive.
enum class TermRole : std::uint8_t { Friction, Spring, Motor, Limit, Damping, Load };
inline constexpr int role_count = 6;

/// A set of terms, with a bit for each role on each coordinate.
using TermBits = std::uint64_t;

REPRISE_INLINE constexpr TermBits term_bit(Coordinate coordinate, TermRole role) {
  return TermBits{1} << (int(coordinate) * role_count + int(role));
}
/// Of all roles.
REPRISE_INLINE constexpr TermBits term_bits(Coordinate coordinate) {
  return ((TermBits{1} << role_count) - 1) << (int(coordinate) * role_count);
}

/// A little over pi, so that pi rounded to a few decimals counts as a half turn.
inline constexpr double half_turn_rad = 3.14159265358979323846 + 0.01;
inline constexpr double whole_turn_rad = 2 * 3.14159265358979323846;

struct JointTerm {
  Coordinate coordinate = Coordinate::X;
  TermRole role = TermRole::Friction;
  /// Of a spring.
  Real frequency = 0, damping_ratio = 0;
  /// The greatest force or torque, or the coefficient of damping.
  Real strength = 0;
  /// A target, a velocity or a load, in x alone for one coordinate. Limits are x and y.
  Vec3 goal{};
  /// The target of a spring on the rotation.
  Quat goal_rotation = no_rotation;
  /// Of one substep: in x alone, or in the world's axes. A limit's is with the joint.
  Vec3 impulse{};

  REPRISE_INLINE TermBits bit() const { return term_bit(coordinate, role); }
  /// Damping and loads came after revision 1, and only `solve_whole_joint` applies them.
  REPRISE_INLINE bool is_damping_or_load() const { return role > TermRole::Limit; }
  /// Of a limit, a friction, a spring or a motor.
  REPRISE_INLINE bool is_on() const {
    return role == TermRole::Limit || (strength > 0 && (role != TermRole::Spring || frequency > 0));
  }
};

/// Its memory is recycled, since `set_joint` edits copies and a game may give that on every tick.
struct JointExtras {
  static void* operator new(std::size_t bytes) { return plain::internal::Recycler::take(bytes); }
  static void operator delete(void* block, std::size_t bytes) {
    plain::internal::Recycler::give_back(block, bytes);
  }

  /// In the order of their bits, each at most once.
  plain::List<JointTerm> terms;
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
/// starting, and its count of turns. A checkpoint copies it whole.
struct JointImpulses {
  /// This is in the world's axes if the joint is pinned or solved whole. Otherwise it is of the
  /// limits of X, Y and Z.
  Vec3 linear_impulse{};
  /// This has one component for each of the three angular rows, unless the joint is solved whole:
  /// then it is in the world's axes.
  Vec3 angular_impulse{};
  /// The full angle about z is `hinge_angle` plus so many whole turns.
  std::int64_t turns = 0;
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
  /// Derived: whether `solve_whole_joint` takes the joint, whose terms then keep no impulses of
  /// their own, and whether `turns` is kept up.
  bool solved_whole = false, counts_turns = false;
  /// Within a tick, of a joint that is solved whole: a motor or a load is moving it.
  bool running = false;
  /// Within a tick, of a joint that counts turns: how far it has turned, to within pi.
  Real turned = 0;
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
/// For a substep that is so many times as long.
void scale_impulses(Joint& joint, Real factor);
/// Sets the derived fields, and frees extras that say nothing.
void derive_locks(Joint& joint);
/// Sets the derived fields that depend on the world's revision.
void derive_method(Joint& joint, const Revision& revision);

/// Whether the joint's angle about z is that of a hinge or a wheel, which can wind up.
REPRISE_INLINE bool has_hinge(const Joint& joint) {
  return joint.type == JointType::Revolute || is_gimbal(joint);
}
/// That angle from -pi to pi, for the given rotations of the bodies. The count of turns changes
/// where this jumps, so all that use the count must measure with this function.
Real hinge_angle(const Joint& joint, Quat rotation_a, Quat rotation_b);
/// The whole number that is nearest to an angle in turns.
std::int64_t nearest_turns(double angle);

}  // namespace reprise
