#include "reprise/limits.hpp"

#include "scene/import/gltf_nodes.hpp"

namespace reprise::gltf {
namespace {

/// Stands for an infinite mass that still moves.
constexpr double huge_mass_kg = 1e12;
/// The ratio of an infinite moment's stand-in to the largest finite moment. With more, that one
/// would be lost in rounding.
constexpr double huge_moment_ratio = 1e4;
/// Stands for three infinite moments.
constexpr double huge_inertia_kg_m2 = 1e18;

protocol::LocksT& locks_of(protocol::BodyDefT& body) {
  if (!body.locks) body.locks = std::make_unique<protocol::LocksT>();
  return *body.locks;
}

/// Locks hold the world's axes. They are exact for a body that can turn only about one of those.
bool lock_all_but(Position free_axis, Position spin, protocol::BodyDefT& body) {
  constexpr double tolerance = 1e-6;
  for (int axis = 0; axis < 3; ++axis) {
    if (length(cross(free_axis, unit_axis(axis))) > tolerance ||
        length(cross(spin, unit_axis(axis))) > tolerance * length(spin)) {
      continue;
    }
    protocol::LocksT& locks = locks_of(body);
    locks.about_x = axis != 0;
    locks.about_y = axis != 1;
    locks.about_z = axis != 2;
    return true;
  }
  return false;
}

/// In the file, a moment of zero is infinite.
void apply_inertia(const Node& node, Position spin, Nodes& nodes, protocol::BodyDefT& body) {
  const Value motion = node.physics["motion"];
  const Value given = motion["inertiaDiagonal"];
  Position moments = read_position(given);
  const Rotation axes = read_rotation(motion["inertiaOrientation"]);
  if (min(moments.x, min(moments.y, moments.z)) < 0) given.refuse("must not be negative");
  const double largest = max(moments.x, max(moments.y, moments.z));
  if (largest == 0) {
    body.lock_rotation = spin == Position{};
    if (!body.lock_rotation) body.inertia = unless_zero(huge_inertia_kg_m2 * Position{1, 1, 1});
    return;
  }
  const int infinite = int(moments.x == 0) + int(moments.y == 0) + int(moments.z == 0);
  const bool locked =
      infinite == 2 &&
      lock_all_but(rotate(node.world.rotation * axes, moments / largest), spin, body);
  if (infinite > 0 && !locked) {
    nodes.warn(node, "an infinite moment of inertia is approximated by a large one");
  }
  for (int axis = 0; axis < 3; ++axis) {
    if (moments[axis] == 0) moments[axis] = locked ? largest : huge_moment_ratio * largest;
    moments[axis] = clamp(moments[axis], limits::min_inertia_kg_m2, limits::max_inertia_kg_m2);
  }
  body.inertia = unless_zero(moments);
  body.inertia_rotation = unless_identity(axes);
}

}  // namespace

void apply_motion(const Node& node, Nodes& nodes, protocol::BodyDefT& body) {
  const Value motion = node.physics["motion"];
  const Position velocity = rotate(node.world.rotation, read_position(motion["linearVelocity"]));
  const Position spin = rotate(node.world.rotation, read_position(motion["angularVelocity"]));
  body.linear_velocity = unless_zero(velocity);
  body.angular_velocity = unless_zero(spin);

  const Value mass = motion["mass"];
  const bool immovable = mass && mass.non_negative() == 0;
  const bool can_be_turned = read_position(motion["inertiaDiagonal"]) != Position{};
  if (motion["isKinematic"].flag(false) || (immovable && !can_be_turned)) {
    body.type = protocol::BodyType::Kinematic;
    return;
  }
  body.type = protocol::BodyType::Dynamic;
  body.gravity_factor = immovable ? 0 : motion["gravityFactor"].number(1);
  if (mass) body.mass = immovable ? huge_mass_kg : mass.number();
  if (immovable && velocity == Position{}) {
    protocol::LocksT& locks = locks_of(body);
    locks.x = locks.y = locks.z = true;
  }
  if (const Value centre = motion["centerOfMass"]) {
    const Position at = node.world.stretch * read_position(centre);
    body.centre_of_mass = std::make_unique<protocol::Vec3>(at.x, at.y, at.z);
  }
  if (motion["inertiaDiagonal"]) apply_inertia(node, spin, nodes, body);
}

}  // namespace reprise::gltf
