#pragma once

#include <concepts>
#include <cstdint>
#include <span>

#include "math/matrix.hpp"

namespace reprise {

using Id = std::uint64_t;

/// Numbered as protocol::BodyType.
enum class BodyType : std::uint8_t { Static, Kinematic, Dynamic };

/// The part of a body that the solver reads and writes. The fields are ordered by use: the narrow
/// phase reads only the first cache line. Those marked derived are rebuilt on load.
struct RigidBody {
  /// The position of the body's origin.
  Position position{};
  Quat rotation = no_rotation;
  /// Derived: the vector from the origin to the centre of mass, in the world's axes.
  Vec3 centre_offset{};
  BodyType type = BodyType::Static;
  bool awake = false;
  bool bullet = false;
  bool gyroscopic = false;
  /// The id is 0 in a free slot.
  Id id = 0;

  /// The velocities are those of the centre of mass, and are zero unless the body is awake.
  Vec3 linear_velocity{};
  Vec3 angular_velocity{};
  /// Both inverses are zero unless the body is dynamic. The inertia is in the body's frame.
  Real inverse_mass = 0;
  Sym3 inverse_inertia{};
  Vec3 local_centre{};

  /// The force and the torque act during the next step.
  Vec3 force{};
  Vec3 torque{};
  Real linear_damping = 0;
  Real angular_damping = 0;
  Real gravity_factor = 1;
  /// One bit for each locked axis; see locks.hpp.
  std::uint8_t locks = 0;
  /// The substeps that the user asks for the body's island, and those that the solver last found it
  /// to need. Each is 0 for none.
  std::uint16_t min_substeps = 0, needed_substeps = 0;
};

/// A view of an array of RigidBody, or of any type that is derived from it.
class RigidBodies {
 public:
  template <std::derived_from<RigidBody> Element>
  RigidBodies(std::span<Element> bodies)
      : first_(reinterpret_cast<char*>(static_cast<RigidBody*>(bodies.data()))),
        stride_(sizeof(Element)),
        size_(bodies.size()) {}

  REPRISE_INLINE RigidBody& operator[](std::size_t slot) const {
    return *reinterpret_cast<RigidBody*>(first_ + slot * stride_);
  }
  std::size_t size() const { return size_; }

 private:
  char* first_;
  std::size_t stride_, size_;
};

/// From one body's centre of mass to another's.
REPRISE_INLINE Vec3 centre_to_centre(const RigidBody& from, const RigidBody& to) {
  return convert<Real>(to.position - from.position) + (to.centre_offset - from.centre_offset);
}

/// Turns a rotation further by a small rotation vector, as a substep does.
inline Quat turned_by(Quat rotation, Vec3 turn) {
  return normalize(Quat{turn.x / 2, turn.y / 2, turn.z / 2, 1} * rotation);
}

/// Where the solver has taken a body in this tick.
struct Motion {
  /// Of the centre of mass.
  Vec3 shift;
  Quat rotation;
};

}  // namespace reprise
