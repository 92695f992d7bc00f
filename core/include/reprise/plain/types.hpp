// Written by scripts/generate from the schemas. Do not edit.
// This header holds the value structs that the typed calls take and return.
// clang-format off
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>

#include "reprise/plain/list.hpp"
#include "reprise/plain/optional.hpp"
#include "reprise/plain/vectors.hpp"
#include "reprise/protocol/enums_generated.h"

namespace reprise::plain {

/// The convex hull of some points, which must enclose a volume.
struct Hull {
  List<Vec3> points{};
};

/// A triangle, as three indices into a mesh's vertices. They run counter-clockwise seen from
/// outside.
struct Triangle {
  std::uint32_t a{};
  std::uint32_t b{};
  std::uint32_t c{};
};

using protocol::UpAxis;

/// A triangle mesh, for static and kinematic bodies. Both sides of a triangle collide.
struct Mesh {
  List<Vec3> vertices{};
  List<Triangle> triangles{};
  /// The path of an OBJ file that replaces the vertices and triangles, relative to the scene's
  /// file. Only a scene that is read from disk may name one.
  std::string file{};
  /// The material index of each triangle. Without this list, every index is 0.
  List<std::uint8_t> materials{};
  /// The number of metres in one unit of the `file`, such as 0.01 for centimetres.
  double scale = 1;
  /// The axis that points up in the `file`.
  UpAxis up = UpAxis::Y;
};

/// A grid of heights, for static and kinematic bodies. It collides as a mesh does, on both sides.
/// The sample in column i and row j is at (i * cell_size_x, height, j * cell_size_z). The cell that
/// starts there has the number j * (columns - 1) + i, and its triangles are 2 * cell and 2 * cell +
/// 1.
struct HeightField {
  /// The number of samples along x, which is at least 2.
  std::uint32_t columns = 0;
  /// The number of samples along z, which is at least 2.
  std::uint32_t rows = 0;
  /// The distance between columns, in metres.
  double cell_size_x = 1;
  /// The distance between rows, in metres.
  double cell_size_z = 1;
  /// The columns * rows heights in metres, row after row, in single precision.
  List<float> heights{};
  /// The numbers of the cells that are left out, in any order. At least one cell must remain.
  List<std::uint32_t> holes{};
  /// The material index of each cell. Without this list, every index is 0.
  List<std::uint8_t> materials{};
};

/// A hull in the form of a regular prism along the y axis, centred on the origin.
struct Cylinder {
  /// The distance from the axis to a corner, in metres. One corner of each end lies toward +x.
  double radius = 0;
  /// Half the distance between the ends, in metres.
  double half_height = 0;
  /// The number of sides, from 3 to 64.
  std::uint32_t sides = 16;
};

/// A hull in the form of a regular pyramid, with its base at y = -half_height and its tip at y =
/// half_height.
struct Cone {
  /// The distance from the axis to a corner of the base, in metres. One corner lies toward +x.
  double radius = 0;
  /// Half the distance from base to tip, in metres.
  double half_height = 0;
  /// The number of sides, from 3 to 64.
  std::uint32_t sides = 16;
};

/// A sphere centred on the origin.
struct Sphere {
  double radius = 0;
};

/// A box centred on the origin.
struct Box {
  /// Half the box's size along each axis.
  Vec3 half_extents{};
};

/// A capsule that lies along its y axis.
struct Capsule {
  double radius = 0;
  /// Half the distance between the centres of the caps.
  std::optional<double> half_height{};
};

/// A truly round cylinder that lies along its y axis, centred on the origin. It needs revision 2.
struct RoundCylinder {
  double radius = 0;
  /// Half the distance between the ends.
  double half_height = 0;
};

/// The convex forms that a child of a compound can take.
using ChildKind = std::variant<
    std::monostate,
    Sphere,
    Box,
    Capsule,
    Hull,
    RoundCylinder>;

/// One convex part of a compound.
struct Child {
  ChildKind kind{};
  /// The child's position in the compound's frame.
  Vec3 position{};
  /// The child's rotation in the compound's frame.
  Quat rotation{};
  /// The child's material index.
  std::uint8_t material = 0;
};

/// A shape that is baked from many convex parts, for static and kinematic bodies. Where a result
/// would name a triangle of a mesh, it names a child of a compound, by its place in the list
/// counted from 0.
struct Compound {
  /// The convex parts, of which there is at least one.
  List<Child> children{};
};

/// The forms that a geometry can take.
using GeometryKind = std::variant<
    std::monostate,
    Hull,
    Mesh,
    HeightField,
    Cylinder,
    Cone,
    Compound>;

/// The definition of a geometry, which `create_geometry` adds to the world. A geometry never
/// changes, and any number of shapes can share it.
struct GeometryDef {
  std::uint64_t id = 0;
  std::string name{};
  GeometryKind kind{};
};

/// Destroys a geometry. The command is refused while a shape uses the geometry.
struct DestroyGeometry {
  std::uint64_t geometry = 0;
};

using protocol::BodyType;

/// The world axes along which a body cannot move, and those about which it cannot turn.
struct Locks {
  bool x = false;
  bool y = false;
  bool z = false;
  bool about_x = false;
  bool about_y = false;
  bool about_z = false;
};

/// The primitives that a shape can be without using a geometry.
using ShapeKind = std::variant<
    std::monostate,
    Sphere,
    Box,
    Capsule,
    RoundCylinder>;

using protocol::Combine;

/// The properties of a surface.
struct Material {
  /// The coefficient of friction.
  double friction = 0.6;
  /// The fraction of an impact's speed that a bounce gives back, from 0 to 1.
  double restitution = 0;
  /// The coefficient of rolling resistance. The resisting torque is this times the rolling shape's
  /// radius times its load. Two surfaces use the greater of their values.
  double rolling_resistance = 0;
  /// The velocity at which the surface moves while the shape stays in place, in the shape's frame.
  /// Only the part along the surface counts.
  Vec3 conveyor_velocity{};
  /// The rule that mixes this friction with that of the other surface.
  Combine friction_combine = Combine::Default;
  /// The rule that mixes this restitution with that of the other surface.
  Combine restitution_combine = Combine::Default;
};

/// The definition of one shape of a body. It has either a `kind` or a `geometry`.
struct ShapeDef {
  /// The shape's id, which is local to its body. It defaults to the shape's place in the list,
  /// counted from 1.
  std::optional<std::uint64_t> id{};
  std::string name{};
  ShapeKind kind{};
  /// The id of the geometry that the shape uses.
  std::optional<std::uint64_t> geometry{};
  /// The shape's position in the body's frame.
  Vec3 position{};
  /// The shape's rotation in the body's frame.
  Quat rotation{};
  /// The density in kg/m^3. A shape of density 0 adds no mass.
  double density = 1000;
  /// The coefficient of friction.
  double friction = 0.6;
  /// The fraction of an impact's speed that a bounce gives back, from 0 to 1.
  double restitution = 0;
  /// The coefficient of rolling resistance. The resisting torque is this times the rolling shape's
  /// radius times its load. Two surfaces use the greater of their values.
  double rolling_resistance = 0;
  /// The velocity at which the surface moves while the shape stays in place, in the shape's frame.
  /// Only the part along the surface counts.
  Vec3 conveyor_velocity{};
  /// The rule that mixes this friction with that of the other surface.
  Combine friction_combine = Combine::Default;
  /// The rule that mixes this restitution with that of the other surface.
  Combine restitution_combine = Combine::Default;
  /// The materials that the geometry's material indices select. Without this list, the whole shape
  /// has its own material.
  List<Material> materials{};
  /// The factors that stretch the geometry along its own axes. A negative factor mirrors it. The
  /// default is [1, 1, 1].
  Optional<Vec3> scale = std::nullopt;
  /// Whether an impact on this shape raises a hit event.
  bool hit_events = false;
  /// The shape's collision category bits. Two shapes collide when each one's category shares a bit
  /// with the other's mask.
  std::uint64_t category = 1;
  /// The categories that this shape collides with, as bits.
  std::uint64_t mask = UINT64_MAX;
  /// Whether the shape is a sensor, which reports what overlaps it, pushes nothing and has no mass.
  bool sensor = false;
  /// The direction, in the shape's frame, of the only side on which the shape is solid. With [0, 1,
  /// 0] it is a platform that bears what comes from above, and lets through what comes from below
  /// or from the side. Without it, the shape is solid on every side. It needs revision 2.
  Optional<Vec3> one_way = std::nullopt;
};

/// The definition of a rigid body, which `create_body` adds to the world.
struct BodyDef {
  std::uint64_t id = 0;
  std::string name{};
  BodyType type = BodyType::Dynamic;
  /// The position of the body's origin.
  Vec3 position{};
  Quat rotation{};
  /// The velocity of the centre of mass.
  Vec3 linear_velocity{};
  Vec3 angular_velocity{};
  /// The damping of the linear velocity, in 1/s. Each substep of h seconds multiplies the velocity
  /// by max(0, 1 - damping * h).
  double linear_damping = 0;
  /// The damping of the angular velocity, in 1/s. It works as `linear_damping` does.
  double angular_damping = 0;
  /// The factor by which gravity is multiplied for this body.
  double gravity_factor = 1;
  /// Whether the body is swept against dynamic bodies too, and not only against static and
  /// kinematic ones.
  bool bullet = false;
  /// Whether the body cannot turn. It is short for setting the three `about` locks.
  bool lock_rotation = false;
  Locks locks{};
  /// Whether the body may fall asleep.
  bool allow_sleep = true;
  /// Whether the body takes part in the simulation. `disable_body` describes a body that does not.
  bool enabled = true;
  /// A value that the engine keeps for the caller, who can read it back.
  std::uint64_t user_value = 0;
  /// The mass in kg, in place of what the shapes give. The shapes' inertia is scaled to match.
  std::optional<double> mass{};
  /// The centre of mass in the body's frame, in place of what the shapes give.
  Optional<Vec3> centre_of_mass = std::nullopt;
  /// The principal moments of inertia about the centre of mass, in kg m^2, in place of what the
  /// shapes give.
  Optional<Vec3> inertia = std::nullopt;
  /// The rotation from the principal axes of `inertia` to the body's frame.
  Optional<Quat> inertia_rotation = std::nullopt;
  /// Whether the gyroscopic term is integrated, so that an uneven body wobbles as it spins.
  bool gyroscopic = false;
  /// The body's shapes, which give it its mass. A dynamic body whose shapes have no mass weighs 1
  /// kg.
  List<ShapeDef> shapes{};
  /// The fewest substeps that the body and all that it touches or is joined to take in a tick. It
  /// has no effect below the world's `substeps`. It needs revision 2.
  std::uint32_t min_substeps = 0;
  /// The number of past ticks, up to 256, for which the world keeps the body's pose, so that
  /// queries and rules can meet the body where it was. It needs revision 2.
  std::uint32_t pose_history_ticks = 0;
};

/// Destroys a body with its joints and its vehicle, and wakes what it touched.
struct DestroyBody {
  std::uint64_t body = 0;
};

/// A position and rotation on a body, relative to the body's origin.
struct Frame {
  Optional<Vec3> position = std::nullopt;
  Optional<Quat> rotation = std::nullopt;
};

/// The half-angles of an elliptical cone around a frame's z axis.
struct Swing {
  double about_x{};
  double about_y{};
};

/// A closed interval of numbers.
struct Range {
  double low{};
  double high{};
};

/// A spring that turns frame b toward a rotation, by the shortest way.
struct RotationSpring {
  /// The frequency at which the two bodies alone would oscillate, in Hz up to 10,000. It is
  /// required, and 0 turns the spring off.
  std::optional<double> frequency{};
  /// The damping ratio, up to 1,000. The default is 1, which is the least that does not overshoot.
  std::optional<double> damping_ratio{};
  /// The target rotation, in frame a. The default is no rotation.
  Optional<Quat> target = std::nullopt;
  /// The greatest torque about any axis, in N m. The default is 1e15.
  std::optional<double> max_torque{};
};

/// A motor that drives frame b at an angular velocity.
struct RotationMotor {
  /// The target angular velocity in frame a, in rad/s. The default is zero.
  Optional<Vec3> velocity = std::nullopt;
  /// The greatest torque about any axis, in N m. It is required, and 0 turns the motor off.
  std::optional<double> max_torque{};
};

/// A ball joint. A limit that is left out leaves that motion free.
struct Spherical {
  /// The cone around frame a's z axis that frame b's z axis must stay inside. Each half-angle is
  /// from 0 to pi.
  Optional<Swing> swing = std::nullopt;
  /// The limits of frame b's rotation about its z axis, from -pi to pi.
  Optional<Range> twist = std::nullopt;
  std::optional<RotationSpring> spring{};
  std::optional<RotationMotor> motor{};
  /// The torque that resists any rotation, in N m. The default is 0.
  std::optional<double> friction{};
  /// The viscous damping of any rotation, in N m s/rad. The default is 0. It needs revision 2.
  std::optional<double> damping{};
  /// A steady torque on body b, in frame a, in N m. Body a takes the opposite. It needs revision 2.
  Optional<Vec3> torque = std::nullopt;
};

/// A spring that pulls an angle toward a target. If the angle has no limits and the target is
/// within pi of 0, it takes the shorter way round.
struct AngularSpring {
  /// The frequency at which the two bodies alone would oscillate, in Hz up to 10,000. It is
  /// required, and 0 turns the spring off.
  std::optional<double> frequency{};
  /// The damping ratio, up to 1,000. The default is 1, which is the least that does not overshoot.
  std::optional<double> damping_ratio{};
  /// The target in radians, in the range that the limits may have. The default is 0.
  std::optional<double> target{};
  /// The greatest torque, in N m. The default is 1e15.
  std::optional<double> max_torque{};
};

/// A motor that drives an angle at a speed.
struct AngularMotor {
  /// The target speed, in rad/s. The default is 0.
  std::optional<double> speed{};
  /// The greatest torque, in N m. It is required, and 0 turns the motor off.
  std::optional<double> max_torque{};
};

/// A hinge about the frames' z axis, or one rotational axis of another kind of joint. Without
/// limits, it turns freely.
struct Revolute {
  /// The limits of the angle in radians, from -pi to pi. From revision 2, those of an angle about z
  /// may be from -10,000 to 10,000.
  Optional<Range> limits = std::nullopt;
  std::optional<AngularSpring> spring{};
  std::optional<AngularMotor> motor{};
  /// The torque that resists turning, in N m. The default is 0.
  std::optional<double> friction{};
  /// The viscous damping, in N m s/rad. The default is 0. It needs revision 2.
  std::optional<double> damping{};
  /// A steady torque about the axis on body b, in N m. Body a takes the opposite. It needs revision
  /// 2.
  std::optional<double> torque{};
};

/// A spring that pulls frame b's origin toward a point.
struct PositionSpring {
  /// The frequency at which the two bodies alone would oscillate, in Hz up to 10,000. It is
  /// required, and 0 turns the spring off.
  std::optional<double> frequency{};
  /// The damping ratio, up to 1,000. The default is 1, which is the least that does not overshoot.
  std::optional<double> damping_ratio{};
  /// The target point, in frame a. The default is frame a's origin.
  Optional<Vec3> target = std::nullopt;
  /// The greatest force in any direction, in newtons. The default is 1e15.
  std::optional<double> max_force{};
};

/// A joint that holds the two frames together. A spring that is on replaces the rigid constraint.
struct Weld {
  std::optional<PositionSpring> linear_spring{};
  std::optional<RotationSpring> angular_spring{};
};

/// A spring that pulls a translation or a distance toward a target.
struct LinearSpring {
  /// The frequency at which the two bodies alone would oscillate, in Hz up to 10,000. It is
  /// required, and 0 turns the spring off.
  std::optional<double> frequency{};
  /// The damping ratio, up to 1,000. The default is 1, which is the least that does not overshoot.
  std::optional<double> damping_ratio{};
  /// The target in metres. The default is 0.
  std::optional<double> target{};
  /// The greatest force, in newtons. The default is 1e15.
  std::optional<double> max_force{};
};

/// A motor that drives a translation or a distance at a speed.
struct LinearMotor {
  /// The target speed, in m/s. The default is 0.
  std::optional<double> speed{};
  /// The greatest force, in newtons. It is required, and 0 turns the motor off.
  std::optional<double> max_force{};
};

/// A rod, rope or spring between the origins of the two frames. It needs at least one of its
/// fields.
struct Distance {
  /// The length of a rod in metres, from 0.001. It sets both limits, and cannot be given together
  /// with `limits`.
  std::optional<double> length{};
  /// The limits of the distance in metres, from 0. A rope has the limits [0, its length].
  Optional<Range> limits = std::nullopt;
  /// A spring on the distance. Its `target` is the rest length.
  std::optional<LinearSpring> spring{};
  std::optional<LinearMotor> motor{};
  /// The force that resists a change of length, in newtons. The default is 0.
  std::optional<double> friction{};
  /// The viscous damping, in N s/m. The default is 0. It needs revision 2.
  std::optional<double> damping{};
  /// A steady force along the axis on body b, in newtons. Body a takes the opposite. It needs
  /// revision 2.
  std::optional<double> force{};
};

/// A slider along frame a's z axis that does not turn, or one sliding axis of another kind of
/// joint. Without limits, it slides freely.
struct Prismatic {
  /// The limits of the translation, in metres.
  Optional<Range> limits = std::nullopt;
  std::optional<LinearSpring> spring{};
  std::optional<LinearMotor> motor{};
  /// The force that resists sliding, in newtons. The default is 0.
  std::optional<double> friction{};
  /// The viscous damping, in N s/m. The default is 0. It needs revision 2.
  std::optional<double> damping{};
  /// A steady force along the axis on body b, in newtons. Body a takes the opposite. It needs
  /// revision 2.
  std::optional<double> force{};
};

/// A joint in which body b is a wheel that spins about frame b's z axis. The wheel slides along
/// frame a's y axis, and steers about that axis.
struct Wheel {
  /// The sliding axis of the suspension. It is locked if it is left out.
  std::optional<Prismatic> suspension{};
  /// The steering axis. It is locked if it is left out.
  std::optional<Revolute> steering{};
  /// The axis that the wheel spins about. It is free if it is left out.
  std::optional<Revolute> spin{};
};

/// A motor that drives frame b's origin at a velocity.
struct PositionMotor {
  /// The target velocity in frame a, in m/s. The default is zero.
  Optional<Vec3> velocity = std::nullopt;
  /// The greatest force in any direction, in newtons. It is required, and 0 turns the motor off.
  std::optional<double> max_force{};
};

/// A joint that holds nothing rigidly, but drives frame b with a bounded force and torque.
struct MotorJoint {
  std::optional<PositionSpring> linear_spring{};
  std::optional<RotationSpring> angular_spring{};
  std::optional<PositionMotor> linear_motor{};
  std::optional<RotationMotor> angular_motor{};
  /// The force that resists movement, in newtons. The default is 0.
  std::optional<double> linear_friction{};
  /// The torque that resists rotation, in N m. The default is 0.
  std::optional<double> angular_friction{};
};

/// A joint that keeps the frames' z axes parallel, and leaves every other motion free.
struct Parallel {
  /// A spring that replaces the rigid constraint while it is on. It does not act about the z axis.
  std::optional<RotationSpring> spring{};
};

/// A joint that only stops the two bodies from colliding. They sleep and wake independently.
struct FilterJoint {
};

/// A joint with three sliding and three rotational axes, each of which is locked if it is left out.
/// Frame b is frame a moved along its x, y and z, and then turned about y, about the new x, and
/// about the new z.
struct SixAxis {
  std::optional<Prismatic> x{};
  std::optional<Prismatic> y{};
  std::optional<Prismatic> z{};
  /// The rotation about x. It stays within 1.5 rad of 0, because the other two angles lose their
  /// meaning past that. The joint stops there unless all three angles are wholly free.
  std::optional<Revolute> about_x{};
  std::optional<Revolute> about_y{};
  std::optional<Revolute> about_z{};
};

/// The kinds of joint.
using JointKind = std::variant<
    std::monostate,
    Spherical,
    Revolute,
    Weld,
    Distance,
    Prismatic,
    Wheel,
    MotorJoint,
    Parallel,
    FilterJoint,
    SixAxis>;

/// The definition of a joint, which `create_joint` adds to the world. Creating a joint wakes both
/// bodies, except that a filter joint wakes them only if they touch.
struct JointDef {
  std::uint64_t id = 0;
  std::string name{};
  std::uint64_t body_a = 0;
  std::uint64_t body_b = 0;
  Frame frame_a{};
  Frame frame_b{};
  /// Whether the two bodies still collide with each other.
  bool collide_connected = false;
  JointKind kind{};
  /// The force in newtons above which the reaction in any substep overloads the joint. The default
  /// is 0, which means never.
  std::optional<double> force_threshold{};
  /// The torque in N m above which the reaction in any substep overloads the joint. The default is
  /// 0, which means never.
  std::optional<double> torque_threshold{};
  /// Whether an overload destroys the joint, with a `joint_break` event. If not, each tick with an
  /// overload has a `joint_overload` event. The default is true.
  std::optional<bool> breakable{};
};

/// Destroys a joint.
struct DestroyJoint {
  std::uint64_t joint = 0;
};

/// Applies an impulse, which changes a dynamic body's velocity at once. Other bodies ignore it.
struct ApplyImpulse {
  std::uint64_t body = 0;
  Vec3 impulse{};
  /// The point of application, in world coordinates. It defaults to the centre of mass.
  Optional<Vec3> point = std::nullopt;
};

/// Applies an angular impulse, which changes a dynamic body's angular velocity at once. Other
/// bodies ignore it.
struct ApplyAngularImpulse {
  std::uint64_t body = 0;
  Vec3 impulse{};
};

/// Applies a force to a dynamic body throughout the next tick. Other bodies ignore it.
struct ApplyForce {
  std::uint64_t body = 0;
  Vec3 force{};
  /// The point of application, in world coordinates. It defaults to the centre of mass.
  Optional<Vec3> point = std::nullopt;
};

/// Applies a torque to a dynamic body throughout the next tick. Other bodies ignore it.
struct ApplyTorque {
  std::uint64_t body = 0;
  Vec3 torque{};
};

/// Sets a body's linear velocity, angular velocity or both. A field that is left out stays as it
/// is. A static body ignores the command.
struct SetVelocity {
  std::uint64_t body = 0;
  Optional<Vec3> linear = std::nullopt;
  Optional<Vec3> angular = std::nullopt;
};

/// Teleports a body. A field that is left out stays as it is.
struct SetPose {
  std::uint64_t body = 0;
  Optional<Vec3> position = std::nullopt;
  Optional<Quat> rotation = std::nullopt;
};

/// Sets the world's gravity. If the value changes, every dynamic body wakes.
struct SetGravity {
  Vec3 gravity{};
};

/// Changes a body's options, and wakes it. A field that is left out stays as it is.
struct SetBody {
  std::uint64_t body = 0;
  std::string name{};
  std::optional<std::uint64_t> user_value{};
  std::optional<double> linear_damping{};
  std::optional<double> angular_damping{};
  std::optional<double> gravity_factor{};
  std::optional<bool> bullet{};
  std::optional<bool> gyroscopic{};
  std::optional<bool> allow_sleep{};
  /// The new locks, which replace all six of the body's.
  std::optional<Locks> locks{};
  std::optional<std::uint32_t> min_substeps{};
  std::optional<std::uint32_t> pose_history_ticks{};
};

/// Replaces the overrides of a body's mass properties, and wakes the body. A property that is left
/// out is computed from its shapes again.
struct SetMass {
  std::uint64_t body = 0;
  /// The mass in kg, in place of what the shapes give. The shapes' inertia is scaled to match.
  std::optional<double> mass{};
  /// The centre of mass in the body's frame, in place of what the shapes give.
  Optional<Vec3> centre_of_mass = std::nullopt;
  /// The principal moments of inertia about the centre of mass, in kg m^2, in place of what the
  /// shapes give.
  Optional<Vec3> inertia = std::nullopt;
  /// The rotation from the principal axes of `inertia` to the body's frame.
  Optional<Quat> inertia_rotation = std::nullopt;
};

/// Changes a body's type, and wakes it and what it touches. A body that becomes static stops. A
/// body with a mesh, a height field or a compound cannot become dynamic.
struct SetType {
  std::uint64_t body = 0;
  BodyType type = BodyType::Dynamic;
};

/// Puts a disabled body back into the simulation, awake and at rest.
struct EnableBody {
  std::uint64_t body = 0;
};

/// Takes a body out of the simulation and stops it. It keeps its id, pose, shapes and joints.
/// Nothing touches, senses or hits it, its joints have no effect, and it ignores velocities, forces
/// and impulses.
struct DisableBody {
  std::uint64_t body = 0;
};

/// Wakes a body and everything that rests on it, and restarts its sleep timer.
struct WakeBody {
  std::uint64_t body = 0;
};

/// Stops a dynamic body and puts it to sleep, together with every body that contacts and joints
/// link it to. The command does nothing if sleep is off for the world or for one of those bodies,
/// or if a character or an awake kinematic body is linked to them.
struct SleepBody {
  std::uint64_t body = 0;
};

/// Gives a kinematic body the constant velocity that takes it to a pose, and stops it there. Other
/// bodies ignore the command. A position or rotation that is left out defaults to the body's
/// present one. The speed limits still apply.
struct SetTarget {
  std::uint64_t body = 0;
  Optional<Vec3> position = std::nullopt;
  Optional<Quat> rotation = std::nullopt;
  /// The number of ticks that the move takes.
  std::uint32_t ticks = 1;
};

/// Adds a shape to a body, and updates the body's mass. The shape's id defaults to one more than
/// the body's highest.
struct AddShape {
  std::uint64_t body = 0;
  ShapeDef shape{};
};

/// Replaces the whole of the body's shape that has the same id as `shape`. That id defaults to 1.
/// The body's mass is updated, and what the shape touched wakes.
struct SetShape {
  std::uint64_t body = 0;
  ShapeDef shape{};
};

/// Removes a shape from a body. The body's mass is updated, and what the shape touched wakes.
struct RemoveShape {
  std::uint64_t body = 0;
  std::uint64_t shape = 0;
};

/// Replaces a shape's own material, and wakes what it touches. Its contacts persist.
struct SetMaterial {
  std::uint64_t body = 0;
  /// The id of the shape. If it is left out, every shape of the body changes.
  std::optional<std::uint64_t> shape{};
  Material material{};
};

/// Pushes each dynamic shape in range away from a point. The impulse acts at the shape's nearest
/// point, and is proportional to the area that the shape presents to the blast. Nothing gives
/// cover.
struct Explode {
  Vec3 position{};
  /// The distance in metres within which the blast has its full strength.
  double radius = 0;
  /// The distance in metres beyond the radius over which the blast fades to nothing.
  double falloff = 0;
  /// The strength of the blast, in N s per m^2. A negative value pulls.
  double impulse_per_area = 0;
  /// Only shapes whose category shares a bit with this mask are pushed.
  std::uint64_t mask = UINT64_MAX;
};

/// Changes the fields of a joint that it gives, at any depth, and leaves the rest as they are. It
/// wakes the bodies as `create_joint` does.
struct SetJoint {
  std::uint64_t joint = 0;
  std::optional<Frame> frame_a{};
  std::optional<Frame> frame_b{};
  std::optional<bool> collide_connected{};
  /// The fields of the joint's kind to change. A kind other than the joint's own is refused unless
  /// `replace` is set.
  JointKind kind{};
  /// Whether `kind` is read as for a new joint, which removes the limits, springs, motors and
  /// friction that it leaves out. It is refused without a `kind`.
  bool replace = false;
  std::optional<double> force_threshold{};
  std::optional<double> torque_threshold{};
  std::optional<bool> breakable{};
};

using protocol::Physique;

/// The definition of a ragdoll, which stands upright and has twelve capsule bones, or fourteen with
/// ankles. The whole ragdoll is refused if one of the ids that it needs is taken.
struct RagdollDef {
  /// The prefix of the names. Each bone and joint is named `NAME.PART`, or just `PART` without a
  /// prefix. The filter joints have no names.
  std::string name{};
  /// The point on the ground between the feet.
  Vec3 position{};
  /// The direction to face, whose y is ignored. The default is [0, 0, 1].
  Optional<Vec3> facing = std::nullopt;
  /// The height in metres, from 0.05 to 100.
  double height = 1.8;
  Physique physique = Physique::Average;
  /// Whether the feet are bones of their own, rather than fixed to the calves. It defaults to
  /// whether the physique has feet, and true is refused if it has none.
  std::optional<bool> ankles{};
  /// The first of the 14 consecutive body ids that the bones take theirs from.
  std::uint64_t first_body = 0;
  /// The first of the 19 consecutive joint ids that the joints take theirs from. It defaults to
  /// `first_body`.
  std::optional<std::uint64_t> first_joint{};
  /// The initial velocity of every bone.
  Vec3 linear_velocity{};
  /// The factor, up to 1,000, that multiplies the friction in the joints. That friction already
  /// suits the ragdoll's size.
  double joint_friction = 1;
  /// The collision category bits of every shape, as in ShapeDef.
  std::uint64_t category = 1;
  /// The categories that every shape collides with, as in ShapeDef.
  std::uint64_t mask = UINT64_MAX;
  /// The number of past ticks for which each bone's pose is kept, as in BodyDef.
  std::uint32_t pose_history_ticks = 0;
};

/// The definition of a character, which is a body with one upright capsule that the character
/// controller moves. Up is +y. Destroy it with `destroy_body`, and teleport it with `set_pose`,
/// which may turn it about y only.
struct CharacterDef {
  /// The character's id, which is a body id.
  std::uint64_t id = 0;
  std::string name{};
  /// The position of the feet, which are the capsule's lowest point.
  Vec3 position{};
  /// The capsule's radius in metres, from 0.01 to 100.
  double radius = 0.3;
  /// The distance from the feet to the top in metres, from twice the radius to 1,000.
  double height = 1.8;
  /// The mass in kilograms, from 0.001 to 1e9. The character weighs on dynamic ground, and only a
  /// body that is at least as heavy can shove it.
  double mass = 70;
  /// The steepest slope that the character stands on, in radians from 0 to 1.5.
  double max_slope = 0.8;
  /// The highest step that the character walks up or down, in metres from 0 to its height.
  double step_height = 0.35;
  /// The greatest force that the character pushes with while it walks, in newtons from 0 to 1e9.
  double push_force = 500;
  double gravity_factor = 1;
  /// The capsule's collision category bits, as in ShapeDef.
  std::uint64_t category = 1;
  /// The categories that the capsule collides with, as in ShapeDef.
  std::uint64_t mask = UINT64_MAX;
  /// The number of past ticks for which the character's pose and height are kept, as in BodyDef.
  std::uint32_t pose_history_ticks = 0;
};

/// Sets a character's walking velocity, makes it jump, or both. The command is refused unless the
/// body is a character.
struct MoveCharacter {
  std::uint64_t body = 0;
  /// The velocity to walk at over the ground, in m/s, which holds until it is changed. Its y is
  /// ignored. If it is left out, the walking velocity stays as it is.
  Optional<Vec3> velocity = std::nullopt;
  /// The upward speed of a jump in m/s, from 0 to 1,000. The next step adds it if the character is
  /// on the ground, and otherwise drops it. 0 leaves a pending jump as it is.
  double jump = 0;
  /// The height to take in metres, from twice the radius to 1,000. The feet stay where they are. A
  /// character crouches in the next step, and rises as soon as there is room. It needs revision 2.
  std::optional<double> height{};
};

/// Adds a player, whose inputs start empty.
struct AddPlayer {
  std::uint64_t player = 0;
};

/// Marks a player as leaving, so that the rules see it one last time. The next step removes it.
struct RemovePlayer {
  std::uint64_t player = 0;
};

/// Replaces both parts of a player's input.
struct SetInput {
  std::uint64_t player = 0;
  /// The part that stays until it is replaced, such as a stick or a held key.
  List<std::uint8_t> held{};
  /// The part that lasts for this tick only, such as a shot or a purchase.
  List<std::uint8_t> once{};
};

/// Changes the rules' memory, which starts empty.
struct WriteMemory {
  /// The size to give the memory before writing, if it should change. New bytes are 0.
  std::optional<std::uint32_t> size{};
  /// The position in the memory at which the bytes are written.
  std::uint32_t offset = 0;
  /// The bytes to write, which must fit in the memory.
  List<std::uint8_t> bytes{};
};

/// Makes the next step report an event of the kind `game`, such as a goal.
struct RaiseEvent {
  /// The game's own number for what happened, up to 2^53 - 1.
  std::uint64_t code = 0;
  /// The game's own number for what it happened to, up to 2^53 - 1.
  std::uint64_t subject = 0;
};

/// The weight with which one vertex of a skin follows one bone.
struct SkinWeight {
  std::uint32_t vertex{};
  std::uint32_t bone{};
  double weight{};
};

/// A figure's skinned mesh. It shows the figure at its own height, standing on the origin with its
/// arms down and facing +z.
struct SkinDef {
  List<Vec3> vertices{};
  List<Triangle> triangles{};
  /// The bone weights, from one to four for each vertex, in any order. A vertex's weights are
  /// scaled to a sum of 1.
  List<SkinWeight> weights{};
};

/// The definition of a figure, which is a powered ragdoll. Destroying one of its bones leaves the
/// rest as plain bodies.
struct FigureDef {
  /// The figure's id. Figures have their own ids, apart from those of bodies and joints.
  std::uint64_t id = 0;
  /// The figure's name. It also prefixes the name of each bone and joint, followed by a dot.
  std::string name{};
  /// The point on the ground between the feet.
  Vec3 position{};
  /// The direction to face, whose y is ignored. The default is [0, 0, 1].
  Optional<Vec3> facing = std::nullopt;
  /// The height in metres, from 0.5 to 4.
  double height = 1.8;
  /// The figure's build, which is average or stocky.
  Physique physique = Physique::Average;
  /// The length of the legs relative to the trunk, as a factor of the usual one, from 0.85 to 1.15.
  double legs = 1;
  /// The length of the arms relative to the trunk, as a factor of the usual one, from 0.85 to 1.15.
  double arms = 1;
  /// Whether the feet are bones of their own. If not, they are fixed to the calves.
  bool ankles = true;
  /// The first of the 14 consecutive body ids that the bones take theirs from. It defaults to `id`.
  std::optional<std::uint64_t> first_body{};
  /// The first of the 31 consecutive joint ids that the joints take theirs from. It defaults to
  /// `first_body`.
  std::optional<std::uint64_t> first_joint{};
  /// The change in the whole body's velocity, in m/s, at which a hit knocks the figure limp.
  double knockdown_speed = 1.2;
  /// Whether the figure gets up by itself after a fall.
  bool gets_up = true;
  /// The mesh to draw. If it is left out, the figure has the built-in skin of boxes.
  std::optional<SkinDef> skin{};
  /// The collision category bits of every shape, as in ShapeDef.
  std::uint64_t category = 1;
  /// The categories that every shape collides with, as in ShapeDef.
  std::uint64_t mask = UINT64_MAX;
  /// The number of past ticks for which each bone's pose is kept, as in BodyDef.
  std::uint32_t pose_history_ticks = 0;
};

/// Destroys a figure and its bones.
struct DestroyFigure {
  std::uint64_t figure = 0;
};

/// Makes a figure turn and walk to a point. It avoids other figures and small obstacles, but plans
/// no route.
struct WalkTo {
  std::uint64_t figure = 0;
  /// The point to walk to. Its y is ignored.
  Vec3 target{};
  /// The direction to face on arrival. If it is left out, the figure keeps the direction of its
  /// last step.
  Optional<Vec3> facing = std::nullopt;
  /// The walking speed in m/s, from 0.1 to 2. It defaults to an easy pace for the figure's legs,
  /// which is 0.9 at a height of 1.8 m.
  std::optional<double> speed{};
};

/// Makes a figure walk to the spot in front of a seat, and sit down.
struct Sit {
  std::uint64_t figure = 0;
  /// A point on the top of the seat.
  Vec3 seat{};
  /// The direction to face when seated. It defaults to the direction from the seat toward the
  /// figure.
  Optional<Vec3> facing = std::nullopt;
};

/// Makes a seated figure stand up. It also cancels a `sit` that is under way.
struct StandUp {
  std::uint64_t figure = 0;
};

/// Makes a figure lie down on its back, where it stands.
struct LieDown {
  std::uint64_t figure = 0;
  /// The direction in which the head will lie. By default it lies behind the figure.
  Optional<Vec3> head = std::nullopt;
};

/// Makes a lying or limp figure get up. If the figure was walking when it lay down or fell, it
/// resumes that walk.
struct GetUp {
  std::uint64_t figure = 0;
};

using protocol::FigureMode;

/// Ends whatever a figure was doing, and makes it limp or standing.
struct SetFigureMode {
  std::uint64_t figure = 0;
  /// The new mode, which is limp or standing. A figure that is made limp stays so until it is told
  /// to get up.
  FigureMode mode = FigureMode::Limp;
};

/// The position and rotation of a bone's body, in world coordinates.
struct BonePose {
  Vec3 position{};
  Quat rotation{};
};

/// Makes a figure's bones follow a pose that the game gives, until the next pose or a change of
/// mode.
struct PoseFigure {
  std::uint64_t figure = 0;
  /// The pose of each bone that the figure has. All must be within 10 m of the first.
  List<BonePose> bones{};
};

/// One wheel of a vehicle. Its suspension runs along the body's y.
struct WheelDef {
  /// The wheel's centre at rest, in the body. It is required.
  Vec3 position{};
  /// The radius in metres, from 0.001 to 100.
  double radius = 0.3;
  /// Whether the wheel steers. If no wheel says that it does, those that leave this out steer if
  /// they are at the front.
  std::optional<bool> steers{};
  /// Whether the engine turns the wheel. If no wheel says that it does, it turns all that leave
  /// this out.
  std::optional<bool> drives{};
  /// Whether the handbrake acts on the wheel. If no wheel says that it does, it acts on those that
  /// leave this out and do not steer, or on all of those if every wheel steers.
  std::optional<bool> handbrake{};
  /// A factor on the vehicle's `grip` for this wheel, from 0 to 100.
  double grip = 1;
};

/// How a vehicle behaves. No value depends on the mass, so one tuning suits a body of any weight. A
/// field that is left out takes its default in `create_vehicle`, and stays as it is in
/// `set_vehicle`.
struct VehicleTuning {
  /// The frequency at which the body bounces on its springs, in hertz from 0.1 to 100. The default
  /// is 1.5, or more for small wheels, a low floor or a tall body.
  std::optional<double> suspension_frequency{};
  /// The damping ratio of that bounce, from 0 to 100. The default is 0.7.
  std::optional<double> suspension_damping{};
  /// How far a wheel rises from rest before it meets the bump stop, in metres from 0 to 100. The
  /// default is half of the smallest radius.
  std::optional<double> suspension_travel{};
  /// The stiffness that anti-roll bars add against roll, as a multiple of what the springs give,
  /// from 0 to 100. The default is 0.5.
  std::optional<double> anti_roll{};
  /// A tyre's coefficient of friction as a multiple of the ground's, from 0 to 100. The default is
  /// 2, or up to 4 if the driven wheels bear little of the weight.
  std::optional<double> grip{};
  /// How far a tyre slips to give a force equal to its load at rest, as a share of its speed, from
  /// 0 to 1. The default is 0.06.
  std::optional<double> slip{};
  /// The force that resists rolling as a share of the load, from 0 to 1. The default is 0.015.
  std::optional<double> rolling_resistance{};
  /// What full throttle gives from rest, in m/s² from 0 to 1,000. The default is 5.
  std::optional<double> acceleration{};
  /// The speed at which the engine's force has faded to nothing, in m/s from 0.01 to 1,000. The
  /// default is 50.
  std::optional<double> top_speed{};
  /// The same in reverse. The default is 15.
  std::optional<double> reverse_speed{};
  /// What the full brake gives if the tyres hold, in m/s² from 0 to 1,000. The default is 10.
  std::optional<double> braking{};
  /// The same for the handbrake. The default is 12, which locks its wheels.
  std::optional<double> handbraking{};
  /// The steering angle at full lock, in radians from 0 to 1.5. The default is 0.6.
  std::optional<double> max_steer{};
  /// How fast the steering follows `steer`, in full locks a second from 0.01 to 1,000. The default
  /// is 4.
  std::optional<double> steer_rate{};
  /// At speed, full lock is narrowed to the angle that gives this sideways acceleration, in m/s²
  /// from 0 to 1,000. The default is 10.
  std::optional<double> cornering{};
  /// The largest share of a wheel's load that cornering or braking can move to other wheels, from 0
  /// to 100. The tyres' forces act as high on the body as that needs, so above 1 a tall vehicle can
  /// roll over. The default is 0.45.
  std::optional<double> weight_transfer{};
  /// The frequency of a spring that holds the body upright while a wheel is on the ground, in hertz
  /// from 0 to 100. The default is 2 for a driven vehicle whose wheels are in one line, and else 0.
  std::optional<double> balance{};
  /// Whether the engine is held back so that no wheel spins. The default is true.
  std::optional<bool> traction_control{};
  /// Whether the brake is held back so that no wheel locks. The default is true.
  std::optional<bool> anti_lock{};
  /// Whether the leading wheels give up sideways grip so that the trailing ones do not slide out.
  /// The handbrake suspends it. The default is true.
  std::optional<bool> stability_control{};
  /// Whether each wheel finds the ground with a ray instead of a sphere of its radius. A ray costs
  /// less, but meets a kerb all at once and drops into gaps. The default is false.
  std::optional<bool> ray_wheels{};
};

/// The definition of a vehicle, which puts wheels under a dynamic body. The body's front is +z and
/// its top is +y. The vehicle is destroyed with its body.
struct VehicleDef {
  /// The vehicle's id. Vehicles have ids of their own.
  std::uint64_t id = 0;
  std::string name{};
  /// The chassis, which must be dynamic, and neither a character nor part of another vehicle.
  std::uint64_t body = 0;
  /// The wheels, of which there are from 1 to 32.
  List<WheelDef> wheels{};
  VehicleTuning tuning{};
  /// The categories that the wheels ride on, among the shapes that the body's first solid shape
  /// collides with.
  std::uint64_t mask = UINT64_MAX;
};

/// Destroys a vehicle, and leaves its body.
struct DestroyVehicle {
  std::uint64_t vehicle = 0;
};

/// Sets a vehicle's controls. Each is 0 at first, and holds until it is changed.
struct DriveVehicle {
  std::uint64_t vehicle = 0;
  /// The throttle, from -1 to 1. A negative one drives backward.
  std::optional<double> throttle{};
  /// The brake, from 0 to 1.
  std::optional<double> brake{};
  /// The steering, from -1 to 1. A positive value turns to the driver's right, which is the body's
  /// -x.
  std::optional<double> steer{};
  /// The handbrake, from 0 to 1.
  std::optional<double> handbrake{};
};

/// Changes a vehicle's tuning, and wakes it.
struct SetVehicle {
  std::uint64_t vehicle = 0;
  VehicleTuning tuning{};
};

using protocol::MemoryFieldType;

/// A named value, or an array of them, in the rules' memory.
struct MemoryFieldDef {
  /// The name that reports show. An array's index goes in place of `[]`, or else at the end.
  std::string name{};
  MemoryFieldType type = MemoryFieldType::Bool;
  /// The position of the first item in the memory, in bytes.
  std::uint32_t offset = 0;
  /// The number of items, or 0 if the field is not an array.
  std::uint32_t count = 0;
  /// The number of bytes from one item to the next, or 0 for the size of the type.
  std::uint32_t stride = 0;
};

/// Replaces the declaration of the world's rules, and empties any part of an input that is too
/// large for them. Running rules that carry a declaration gives this command. It needs revision 2.
struct DeclareRules {
  /// The name of the game, which must not be empty.
  std::string name{};
  std::string version{};
  /// The most bytes that the rules accept in each part of an input, or 0 for the engine's limit.
  std::uint32_t max_input_bytes = 0;
  /// The fields of the rules' memory, which must not overlap.
  List<MemoryFieldDef> fields{};
};

/// Starts a game at this tick, and drops the result of an earlier one. A field that is left out or
/// empty stays as it is, and so does the rules' memory. It needs revision 2.
struct StartGame {
  /// Up to 16 KiB that the rules can read, such as a mode or a score limit.
  List<std::uint8_t> parameters{};
  /// The seed of the rules' random numbers.
  std::optional<std::uint64_t> seed{};
};

/// Finishes the game, so that the rules do not run again. A match is over once this tick is
/// confirmed. If the game is finished already, its result stands. It needs revision 2.
struct FinishGame {
  /// Up to 16 KiB that say how the game went.
  List<std::uint8_t> result{};
};

/// A filter that chooses which shapes a query sees. Without one, a query sees every shape but
/// sensors.
struct QueryFilter {
  /// Only shapes whose category shares a bit with this mask are seen.
  std::uint64_t mask = UINT64_MAX;
  /// The ids of up to 1,024 bodies to skip. They need not exist.
  List<std::uint64_t> ignore{};
  bool static_bodies = true;
  bool kinematic_bodies = true;
  /// Whether dynamic bodies other than characters are seen.
  bool dynamic_bodies = true;
  bool characters = true;
  bool sensors = false;
  /// A past tick at which to meet the bodies that have `pose_history_ticks`. Other bodies are met
  /// as they are now. Every value is valid: a tick that is older than a body's history counts as
  /// the oldest in it, and the present tick or a later one means now.
  std::optional<std::uint64_t> tick{};
};

/// Finds where a line segment first meets each shape. It skips a solid shape that contains the
/// origin.
struct CastRay {
  Vec3 origin{};
  /// The vector from the origin to the segment's end.
  Vec3 translation{};
  QueryFilter filter{};
  /// The most hits to return, from 1 to 4,096. The nearest are kept.
  std::uint32_t max_hits = 1;
};

/// The convex forms that a query can use. A hull may have at most 1,024 points, and is built from
/// them for each query.
using QueryShapeKind = std::variant<
    std::monostate,
    Sphere,
    Box,
    Capsule,
    Hull,
    RoundCylinder>;

/// A convex shape that is placed in the world for a query. It has either a `kind` or a `geometry`.
struct QueryShape {
  QueryShapeKind kind{};
  /// The id of a hull geometry. If there is no such hull, the result says `not_found`.
  std::optional<std::uint64_t> geometry{};
  Vec3 position{};
  Quat rotation{};
};

/// Finds where a shape that moves in a straight line first meets each other shape. A shape that it
/// overlaps at the start is hit at a fraction of 0.
struct CastShape {
  QueryShape shape{};
  /// The shape's whole movement, in metres.
  Vec3 translation{};
  QueryFilter filter{};
  /// The most hits to return, from 1 to 4,096. The nearest are kept.
  std::uint32_t max_hits = 1;
};

/// Finds the shapes that a given shape overlaps.
struct Overlap {
  QueryShape shape{};
  QueryFilter filter{};
  /// The most hits to return, from 1 to 4,096. Those with the lowest ids are kept.
  std::uint32_t max_hits = 4096;
};

/// Finds the point of each shape that is nearest to a given point. A solid shape that contains the
/// point is at a distance of 0.
struct ClosestPoint {
  Vec3 point{};
  /// The greatest distance to search, in metres from 0 to 4e9. Anything farther is left out.
  double max_distance = 4000000000;
  QueryFilter filter{};
  /// The most hits to return, from 1 to 4,096. The nearest are kept.
  std::uint32_t max_hits = 1;
};

/// Reads a character's state. If there is no such character, the result says `not_found`.
struct ReadCharacter {
  std::uint64_t body = 0;
};

/// Reads a body's mass and options. If there is no such body, the result says `not_found`.
struct ReadBody {
  std::uint64_t body = 0;
};

/// Reads the contacts that a body had in the last step, with their impulses. If there is no such
/// body, the result says `not_found`.
struct ReadContacts {
  std::uint64_t body = 0;
};

/// Reads the shapes that are inside a body's sensors, and the sensors that the body is inside, as
/// of the last step. If there is no such body, the result says `not_found`.
struct ReadOverlaps {
  std::uint64_t body = 0;
};

/// Reads a joint's state. If there is no such joint, the result says `not_found`.
struct ReadJoint {
  std::uint64_t joint = 0;
};

/// Reads a figure's state. If there is no such figure, the result says `not_found`.
struct ReadFigure {
  std::uint64_t figure = 0;
  /// Whether the result includes the mesh as it is drawn now.
  bool mesh = false;
  /// Whether the result includes the mesh at rest with its weights, for the caller to skin.
  bool skin = false;
};

/// Finds the spot where `sit` would make a figure stand before it sits down. If there is no such
/// figure, the result says `not_found`.
struct SeatSpot {
  std::uint64_t figure = 0;
  /// A point on the top of the seat.
  Vec3 seat{};
  /// The direction to face when seated. It defaults to the direction from the seat toward the
  /// figure.
  Optional<Vec3> facing = std::nullopt;
};

/// Finds the spot where a figure must stand so that `lie_down` ends with its middle on a given
/// point. If there is no such figure, the result says `not_found`.
struct BedrollSpot {
  std::uint64_t figure = 0;
  /// The middle of the top of the bedroll, which is the surface to lie on.
  Vec3 bedroll{};
  /// The direction in which the head will lie.
  Optional<Vec3> head = std::nullopt;
};

/// Finds the vertex of a figure's drawn mesh that is farthest along a direction, among the vertices
/// that follow one bone more than any other. The result has no hit, or one with the bone's body and
/// the point. If there is no such figure, it says `not_found`.
struct FarthestFlesh {
  std::uint64_t figure = 0;
  std::uint32_t bone = 0;
  /// The direction to search along. It may point up or down too.
  Vec3 direction{};
  /// The centre of the region to search. If it is given, only vertices within `radius` metres of it
  /// count.
  Optional<Vec3> point = std::nullopt;
  double radius = 1;
};

/// Reads a vehicle's state. If there is no such vehicle, the result says `not_found`.
struct ReadVehicle {
  std::uint64_t vehicle = 0;
};

/// Reads where a search with this `tick` in its filter meets a body. If there is no such body, or
/// it was created in that tick or later, the result says `not_found`.
struct ReadPastPose {
  std::uint64_t body = 0;
  /// The tick to read. It is clamped to the body's `pose_history_ticks` before the present, and to
  /// the present.
  std::uint64_t tick = 0;
};

/// Reads the rules' declaration, and the game's parameters, seed and result.
struct ReadGame {
  /// Whether the result lists the fields of the rules' memory.
  bool with_fields = false;
};

/// Reads the rules' memory, or the part of a range that lies within it. The rules themselves see it
/// as it was when they were called.
struct ReadMemory {
  /// The position of the first byte to read.
  std::uint32_t offset = 0;
  /// The most bytes to read. It defaults to all of them.
  std::optional<std::uint32_t> max_bytes{};
};

/// A shape that a query found. A query returns at most one hit for each shape.
struct Hit {
  std::uint64_t body = 0;
  std::uint64_t shape = 0;
  /// The index of a mesh's triangle or a compound's child, and the lowest one if several tie. It is
  /// 0 for other shapes.
  std::uint32_t triangle = 0;
  /// The fraction of a cast's translation at which the hit occurs, from 0 to 1. It is 0 for other
  /// queries.
  double fraction = 0;
  /// The distance in metres that a cast travelled, or the distance to the closest point. It is 0
  /// for an overlap.
  double distance = 0;
  /// The point on the surface that was hit. If the query overlaps the shape, it is the query's own
  /// position.
  Vec3 point{};
  /// The unit normal, which points out of the surface toward the query's ray, shape or point. It is
  /// zero if the query overlaps the shape.
  Vec3 normal{};
};

/// The state of a character. Its ground is as the last step found it.
struct CharacterState {
  std::uint64_t body = 0;
  /// The position of the feet.
  Vec3 position{};
  /// The velocity in world coordinates, including that of the ground.
  Vec3 velocity{};
  /// The walking velocity that `move_character` last gave.
  Vec3 walk_velocity{};
  /// Whether the character stands on something no steeper than its `max_slope`. If not, the
  /// `ground_` fields are zero.
  bool grounded = false;
  std::uint64_t ground_body = 0;
  std::uint64_t ground_shape = 0;
  Vec3 ground_normal{};
  Vec3 ground_velocity{};
  /// The present height in metres, which is less than the one last asked for while there is no
  /// room.
  double height = 0;
  /// Whether the last step left the character squeezed, with no way out.
  bool crushed = false;
};

/// The mass and options of a body, as `read_body` returns them.
struct BodyInfo {
  std::uint64_t body = 0;
  std::uint64_t user_value = 0;
  bool enabled = false;
  /// The mass in kg. It is 0 unless the body is dynamic.
  double mass = 0;
  /// The centre of mass, in world coordinates.
  Vec3 centre_of_mass{};
  /// The ids of the body's shapes, in ascending order.
  List<std::uint64_t> shapes{};
};

/// One point of a contact.
struct ContactPoint {
  /// The point midway between the two surfaces, in world coordinates.
  Vec3 position{};
  /// The distance between the surfaces along the normal when the step began. It is negative if they
  /// overlapped.
  double separation{};
  /// The impulse along the normal over the whole step, including any bounce, in N s.
  double impulse{};
};

/// A contact manifold: up to four points that share a normal. Two shapes may have several if one is
/// a mesh or a compound. Contacts are sorted by bodies, then shapes, then triangle or child.
struct Contact {
  /// The body with the lower id.
  std::uint64_t body_a = 0;
  std::uint64_t body_b = 0;
  std::uint64_t shape_a = 0;
  std::uint64_t shape_b = 0;
  std::uint32_t triangle = 0;
  /// The normal, which points from a toward b.
  Vec3 normal{};
  List<ContactPoint> points{};
  /// The impulse that body b received over the whole step, including friction, in N s. Body a
  /// received the opposite.
  Vec3 impulse{};
};

/// A shape that is inside a sensor. Overlaps are sorted by bodies, then shapes.
struct SensorOverlap {
  /// The body that holds the sensor.
  std::uint64_t body_a = 0;
  std::uint64_t body_b = 0;
  std::uint64_t shape_a = 0;
  std::uint64_t shape_b = 0;
};

/// The reaction of a joint, and the relative pose and velocity of its frames.
struct JointState {
  std::uint64_t joint = 0;
  std::uint64_t body_a = 0;
  std::uint64_t body_b = 0;
  /// The force that the joint applied to body b in the last substep in which it was awake, in world
  /// axes. It acts at frame b's origin. Body a received the opposite.
  Vec3 force{};
  /// The torque that the joint applied to body b in the last substep in which it was awake, in
  /// world axes. Body a received the opposite.
  Vec3 torque{};
  /// The position of frame b's origin in frame a. For a distance joint, its length is the joint's
  /// length.
  Vec3 translation{};
  /// The angles about x, y and z. For a wheel or a six-axis joint, they are those of its axes. For
  /// other kinds, x and y are the swing's rotation vector, and z is the twist or the hinge's angle.
  Vec3 angles{};
  /// The velocity of frame b, as seen from frame a.
  Vec3 linear_velocity{};
  /// The angular velocity of frame b, as seen from frame a.
  Vec3 angular_velocity{};
  /// The whole turns that a hinge has made, so that its full angle is the z of `angles` plus 2 pi
  /// times this. It is 0 in revision 1.
  std::int64_t turns = 0;
};

using protocol::FigureFailure;

/// The state of a figure.
struct FigureState {
  std::uint64_t id = 0;
  std::string name{};
  FigureMode mode = FigureMode::Limp;
  /// The reason why the figure gave up its last order, after that order had been accepted.
  FigureFailure failure = FigureFailure::None;
  std::uint64_t first_body = 0;
  std::uint64_t first_joint = 0;
  /// The point on the ground between the feet. While the figure is limp or posed, it is the
  /// position of the pelvis.
  Vec3 position{};
  Vec3 facing{};
  /// The body that the figure stands, sits or lies on, or 0.
  std::uint64_t support = 0;
  /// Whether the left foot is held to one place on the ground.
  bool left_foot_planted = false;
  /// Whether the right foot is held to one place on the ground.
  bool right_foot_planted = false;
  /// The pose that each bone is pulled toward. The list is empty while the figure is limp.
  List<BonePose> targets{};
  /// The skin's vertices in world coordinates, if the query set `mesh`.
  List<Vec3> vertices{};
  /// The skin's triangles, if the query set `mesh`.
  List<Triangle> triangles{};
  /// The skin at rest, if the query set `skin`. A vertex v is drawn at the sum over its weights of
  /// weight * (body's position + body's rotation * (v - rest_positions[bone])).
  std::optional<SkinDef> skin{};
  /// The position of each bone in the skin at rest, if the query set `skin`.
  List<Vec3> rest_positions{};
};

/// A place for a figure to stand, as `seat_spot` and `bedroll_spot` return it.
struct Spot {
  /// The reason why there is no spot. Unless it is none, the other fields are zero.
  FigureFailure failure = FigureFailure::None;
  /// The point on the ground between the feet.
  Vec3 position{};
  Vec3 facing{};
};

/// The state of a wheel, as the last step left it.
struct WheelState {
  /// The wheel's centre, in world coordinates.
  Vec3 position{};
  /// The wheel's rotation in the world, with its steering and its turning. Its axle is its x.
  Quat rotation{};
  double radius = 0;
  /// How far the wheel is above its place at rest, in metres.
  double compression = 0;
  /// The steering angle in radians, which is positive to the right.
  double steer_angle = 0;
  /// The speed of turning in radians a second, which is positive when rolling forward.
  double spin = 0;
  /// Whether the wheel presses on something. If not, the fields that follow are zero.
  bool grounded = false;
  std::uint64_t ground_body = 0;
  std::uint64_t ground_shape = 0;
  Vec3 ground_point{};
  Vec3 ground_normal{};
  /// The force along the ground's normal, in newtons.
  double load = 0;
  /// How much faster the tread turns than the wheel travels, in m/s. It is positive in a wheelspin
  /// and negative in a skid, when going forward.
  double forward_slip = 0;
  /// How fast the tyre slides to the right over the ground, in m/s.
  double side_slip = 0;
};

/// The state of a vehicle.
struct VehicleState {
  std::uint64_t id = 0;
  std::string name{};
  std::uint64_t body = 0;
  /// The forward speed over the ground in m/s, as the last step left it.
  double speed = 0;
  double throttle = 0;
  double brake = 0;
  double steer = 0;
  double handbrake = 0;
  /// The wheels, in the order of their definitions.
  List<WheelState> wheels{};
  /// The tuning, with every default filled in.
  VehicleTuning tuning{};
};

/// The pose of a body at a past tick, as `read_past_pose` returns it.
struct PastPose {
  std::uint64_t body = 0;
  /// The tick that was read, after clamping.
  std::uint64_t tick = 0;
  Vec3 position{};
  Quat rotation{};
  /// Whether the body was enabled. A search does not meet a body that was not.
  bool enabled = false;
  /// The height that a character had, in metres. It is 0 for other bodies.
  double height = 0;
};

/// The game that a world holds. Whatever no command has set is empty or 0.
struct GameState {
  /// The name that the rules have declared.
  std::string name{};
  std::string version{};
  /// The most bytes that the rules accept in each part of an input, or 0 for the engine's limit.
  std::uint32_t max_input_bytes = 0;
  List<MemoryFieldDef> fields{};
  List<std::uint8_t> parameters{};
  std::uint64_t seed = 0;
  /// The tick at which `start_game` was last given.
  std::uint64_t start_tick = 0;
  /// Whether the game is finished. In a tick that is only predicted, a rollback may undo that.
  bool finished = false;
  /// The tick at which `finish_game` was given.
  std::uint64_t finish_tick = 0;
  List<std::uint8_t> result{};
};

/// The settings of a world. All but gravity are fixed when the world is created.
struct Settings {
  /// The number of ticks in a simulated second.
  double tick_rate = 60;
  /// The number of solver steps in each tick. More make stacks and joints stiffer.
  std::uint32_t substeps = 4;
  /// The acceleration of gravity, in m/s^2. The default is [0, -9.81, 0].
  Optional<Vec3> gravity = std::nullopt;
  /// Whether bodies at rest fall asleep.
  bool sleep = true;
  /// Whether fast bodies are swept, so that they cannot pass through static or kinematic shapes.
  bool continuous = true;
  /// The speed of impact, in m/s, below which bodies do not bounce.
  double restitution_threshold = 1;
  /// The number of times that the restitution pass runs. More passes settle a bounce that several
  /// contacts share.
  std::uint32_t restitution_passes = 1;
  /// Whether contacts that do not bounce still pass a bounce on, so that a pile acts as a firm
  /// floor. Every contact then takes part in each restitution pass.
  bool restitution_propagation = false;
  /// A body is swept when it moves by this fraction of half the thickness of its thinnest shape in
  /// one tick. The value is at most 0.5. A lower one keeps fast impacts shallower, at the cost of
  /// more sweeps.
  double continuous_threshold = 0.5;
  /// The speed of impact, in m/s, below which no hit event is raised.
  double hit_threshold = 1;
  /// The most bodies in the world. A command that would create more is refused.
  std::uint32_t max_bodies = 1000000;
  /// The most joints in the world. A command that would create more is refused.
  std::uint32_t max_joints = 1000000;
  /// The most pairs of shapes that may have overlapping bounds while one of the two is awake. A
  /// step that finds more is abandoned.
  std::uint32_t max_contacts = 1000000;
  /// The most bytes of geometry in the world. A command that would create more is refused. Each
  /// triangle of a mesh or height field and each child of a compound counts as 64 bytes, and each
  /// vertex of a hull as 256.
  std::uint64_t max_geometry_bytes = 4294967296;
  /// The simulation revision, which fixes every bit that the world computes. The default is the
  /// newest, or on a server the one that the client's Hello states.
  std::optional<std::uint32_t> revision{};
};

/// The state of one body, which includes everything of it that the world hash covers.
struct BodyState {
  std::uint64_t id{};
  Vec3 position{};
  Quat rotation{};
  /// The velocity of the centre of mass. It is zero unless the body is awake.
  Vec3 linear_velocity{};
  /// The angular velocity. It is zero unless the body is awake.
  Vec3 angular_velocity{};
  BodyType type{};
  bool awake{};
};

using protocol::EventKind;

/// Something that happened in a step. A tick's events come in this order: contact ends, contact
/// begins, hits, crushes, sensor ends, sensor begins, wakes and sleeps, each sorted by bodies and
/// then shapes. The joints' events follow, sorted by joint, and then the game's, sorted by code and
/// subject.
struct Event {
  /// The tick that the step arrived at.
  std::uint64_t tick = 0;
  EventKind kind = EventKind::ContactBegin;
  /// The body with the lower id in a contact, or the body that holds the sensor.
  std::uint64_t body_a = 0;
  std::uint64_t body_b = 0;
  std::uint64_t shape_a = 0;
  std::uint64_t shape_b = 0;
  /// The lowest triangle or child that is touched when a contact begins. It is 0 in other events.
  std::uint32_t triangle = 0;
  /// The point of a hit.
  Vec3 point{};
  /// The normal of a hit, which points from a toward b.
  Vec3 normal{};
  /// The speed of approach along the normal of a hit, in m/s.
  double speed = 0;
  /// The joint of a joint's event, and 0 in other events. The bodies of such an event are the
  /// joint's, and its shapes are 0.
  std::uint64_t joint = 0;
  /// The code that `raise_event` gave. It is 0 in other events.
  std::uint64_t code = 0;
  /// The subject that `raise_event` gave. It is 0 in other events.
  std::uint64_t subject = 0;
};

/// A player of the game, with its present input.
struct Player {
  std::uint64_t id = 0;
  /// The tick at which the player was added.
  std::uint64_t joined = 0;
  /// Whether the next step removes the player.
  bool leaving = false;
  /// The part of the input that stays until it is replaced.
  List<std::uint8_t> held{};
  /// The part of the input that lasts for this tick only.
  List<std::uint8_t> once{};
};

using protocol::ErrorCode;

using protocol::EventStatus;

}  // namespace reprise::plain
