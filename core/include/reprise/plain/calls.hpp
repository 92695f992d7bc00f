// Written by scripts/generate from the schemas. Do not edit.
// This header declares a call for each command and query. To make one, include reprise/reprise.hpp,
// or reprise/kit.hpp in a library of rules.
// clang-format off
#pragma once

#include <cstdint>
#include <optional>

#include "reprise/protocol/enums_generated.h"

struct reprise_query_result_t;

namespace reprise::plain {

class Batch;
class Scratch;
template <class T> class List;
template <class T> class Found;
template <class T> class Optional;
// NOLINTBEGIN(bugprone-forward-declaration-namespace): the engine has types of these names too.
struct Vec3;
struct Hull;
struct Triangle;
using protocol::UpAxis;
struct Mesh;
struct HeightField;
struct Cylinder;
struct Cone;
struct Sphere;
struct Box;
struct Capsule;
struct RoundCylinder;
struct Quat;
struct Child;
struct Compound;
struct GeometryDef;
struct DestroyGeometry;
using protocol::BodyType;
struct Locks;
using protocol::Combine;
struct Material;
struct ShapeDef;
struct BodyDef;
struct DestroyBody;
struct Frame;
struct Swing;
struct Range;
struct RotationSpring;
struct RotationMotor;
struct Spherical;
struct AngularSpring;
struct AngularMotor;
struct Revolute;
struct PositionSpring;
struct Weld;
struct LinearSpring;
struct LinearMotor;
struct Distance;
struct Prismatic;
struct Wheel;
struct PositionMotor;
struct MotorJoint;
struct Parallel;
struct FilterJoint;
struct SixAxis;
struct JointDef;
struct DestroyJoint;
struct ApplyImpulse;
struct ApplyAngularImpulse;
struct ApplyForce;
struct ApplyTorque;
struct SetVelocity;
struct SetPose;
struct SetGravity;
struct SetBody;
struct SetMass;
struct SetType;
struct EnableBody;
struct DisableBody;
struct WakeBody;
struct SleepBody;
struct SetTarget;
struct AddShape;
struct SetShape;
struct RemoveShape;
struct SetMaterial;
struct Explode;
struct SetJoint;
using protocol::Physique;
struct RagdollDef;
struct CharacterDef;
struct MoveCharacter;
struct AddPlayer;
struct RemovePlayer;
struct SetInput;
struct WriteMemory;
struct RaiseEvent;
struct SkinWeight;
struct SkinDef;
struct FigureDef;
struct DestroyFigure;
struct WalkTo;
struct Sit;
struct StandUp;
struct LieDown;
struct GetUp;
using protocol::FigureMode;
struct SetFigureMode;
struct BonePose;
struct PoseFigure;
struct WheelDef;
struct VehicleTuning;
struct VehicleDef;
struct DestroyVehicle;
struct DriveVehicle;
struct SetVehicle;
using protocol::MemoryFieldType;
struct MemoryFieldDef;
struct DeclareRules;
struct StartGame;
struct FinishGame;
struct QueryFilter;
struct CastRay;
struct QueryShape;
struct CastShape;
struct Overlap;
struct ClosestPoint;
struct ReadCharacter;
struct ReadBody;
struct ReadContacts;
struct ReadOverlaps;
struct ReadJoint;
struct ReadFigure;
struct SeatSpot;
struct BedrollSpot;
struct FarthestFlesh;
struct ReadVehicle;
struct ReadPastPose;
struct ReadGame;
struct ReadMemory;
struct Hit;
struct CharacterState;
struct BodyInfo;
struct ContactPoint;
struct Contact;
struct SensorOverlap;
struct JointState;
using protocol::FigureFailure;
struct FigureState;
struct Spot;
struct WheelState;
struct VehicleState;
struct PastPose;
struct GameState;
struct Settings;
struct BodyState;
using protocol::EventKind;
struct Event;
struct Player;
// NOLINTEND(bugprone-forward-declaration-namespace)

/// The commands, for a class that has `Result give(std::uint32_t action, const void* command)`.
template <class Self, class Result>
class CommandCalls {
 public:
  /// The definition of a geometry, which `create_geometry` adds to the world. A geometry never
  /// changes, and any number of shapes can share it.
  Result create_geometry(const GeometryDef& command);
  /// Destroys a geometry. The command is refused while a shape uses the geometry.
  Result destroy_geometry(const DestroyGeometry& command);
  /// Destroys a geometry. The command is refused while a shape uses the geometry.
  Result destroy_geometry(std::uint64_t geometry);
  /// The definition of a rigid body, which `create_body` adds to the world.
  Result create_body(const BodyDef& command);
  /// Destroys a body with its joints and its vehicle, and wakes what it touched.
  Result destroy_body(const DestroyBody& command);
  /// Destroys a body with its joints and its vehicle, and wakes what it touched.
  Result destroy_body(std::uint64_t body);
  /// The definition of a joint, which `create_joint` adds to the world. Creating a joint wakes both
  /// bodies, except that a filter joint wakes them only if they touch.
  Result create_joint(const JointDef& command);
  /// Destroys a joint.
  Result destroy_joint(const DestroyJoint& command);
  /// Destroys a joint.
  Result destroy_joint(std::uint64_t joint);
  /// Applies an impulse, which changes a dynamic body's velocity at once. Other bodies ignore it.
  Result apply_impulse(const ApplyImpulse& command);
  /// Applies an impulse, which changes a dynamic body's velocity at once. Other bodies ignore it.
  Result apply_impulse(std::uint64_t body, const Vec3& impulse);
  /// Applies an impulse, which changes a dynamic body's velocity at once. Other bodies ignore it.
  Result apply_impulse(std::uint64_t body, const Vec3& impulse, const Vec3& point);
  /// Applies an angular impulse, which changes a dynamic body's angular velocity at once. Other
  /// bodies ignore it.
  Result apply_angular_impulse(const ApplyAngularImpulse& command);
  /// Applies an angular impulse, which changes a dynamic body's angular velocity at once. Other
  /// bodies ignore it.
  Result apply_angular_impulse(std::uint64_t body, const Vec3& impulse);
  /// Applies a force to a dynamic body throughout the next tick. Other bodies ignore it.
  Result apply_force(const ApplyForce& command);
  /// Applies a force to a dynamic body throughout the next tick. Other bodies ignore it.
  Result apply_force(std::uint64_t body, const Vec3& force);
  /// Applies a force to a dynamic body throughout the next tick. Other bodies ignore it.
  Result apply_force(std::uint64_t body, const Vec3& force, const Vec3& point);
  /// Applies a torque to a dynamic body throughout the next tick. Other bodies ignore it.
  Result apply_torque(const ApplyTorque& command);
  /// Applies a torque to a dynamic body throughout the next tick. Other bodies ignore it.
  Result apply_torque(std::uint64_t body, const Vec3& torque);
  /// Sets a body's linear velocity, angular velocity or both. A field that is left out stays as it
  /// is. A static body ignores the command.
  Result set_velocity(const SetVelocity& command);
  /// Sets a body's linear velocity, angular velocity or both. A field that is left out stays as it
  /// is. A static body ignores the command.
  Result set_velocity(std::uint64_t body, const Vec3& linear);
  /// Sets a body's linear velocity, angular velocity or both. A field that is left out stays as it
  /// is. A static body ignores the command.
  Result set_velocity(std::uint64_t body, const Vec3& linear, const Vec3& angular);
  /// Teleports a body. A field that is left out stays as it is.
  Result set_pose(const SetPose& command);
  /// Teleports a body. A field that is left out stays as it is.
  Result set_pose(std::uint64_t body, const Vec3& position);
  /// Teleports a body. A field that is left out stays as it is.
  Result set_pose(std::uint64_t body, const Vec3& position, const Quat& rotation);
  /// Sets the world's gravity. If the value changes, every dynamic body wakes.
  Result set_gravity(const SetGravity& command);
  /// Changes a body's options, and wakes it. A field that is left out stays as it is.
  Result set_body(const SetBody& command);
  /// Replaces the overrides of a body's mass properties, and wakes the body. A property that is
  /// left out is computed from its shapes again.
  Result set_mass(const SetMass& command);
  /// Changes a body's type, and wakes it and what it touches. A body that becomes static stops. A
  /// body with a mesh, a height field or a compound cannot become dynamic.
  Result set_type(const SetType& command);
  /// Changes a body's type, and wakes it and what it touches. A body that becomes static stops. A
  /// body with a mesh, a height field or a compound cannot become dynamic.
  Result set_type(std::uint64_t body, BodyType type);
  /// Puts a disabled body back into the simulation, awake and at rest.
  Result enable_body(const EnableBody& command);
  /// Puts a disabled body back into the simulation, awake and at rest.
  Result enable_body(std::uint64_t body);
  /// Takes a body out of the simulation and stops it. It keeps its id, pose, shapes and joints.
  /// Nothing touches, senses or hits it, its joints have no effect, and it ignores velocities,
  /// forces and impulses.
  Result disable_body(const DisableBody& command);
  /// Takes a body out of the simulation and stops it. It keeps its id, pose, shapes and joints.
  /// Nothing touches, senses or hits it, its joints have no effect, and it ignores velocities,
  /// forces and impulses.
  Result disable_body(std::uint64_t body);
  /// Wakes a body and everything that rests on it, and restarts its sleep timer.
  Result wake_body(const WakeBody& command);
  /// Wakes a body and everything that rests on it, and restarts its sleep timer.
  Result wake_body(std::uint64_t body);
  /// Stops a dynamic body and puts it to sleep, together with every body that contacts and joints
  /// link it to. The command does nothing if sleep is off for the world or for one of those bodies,
  /// or if a character or an awake kinematic body is linked to them.
  Result sleep_body(const SleepBody& command);
  /// Stops a dynamic body and puts it to sleep, together with every body that contacts and joints
  /// link it to. The command does nothing if sleep is off for the world or for one of those bodies,
  /// or if a character or an awake kinematic body is linked to them.
  Result sleep_body(std::uint64_t body);
  /// Gives a kinematic body the constant velocity that takes it to a pose, and stops it there.
  /// Other bodies ignore the command. A position or rotation that is left out defaults to the
  /// body's present one. The speed limits still apply.
  Result set_target(const SetTarget& command);
  /// Gives a kinematic body the constant velocity that takes it to a pose, and stops it there.
  /// Other bodies ignore the command. A position or rotation that is left out defaults to the
  /// body's present one. The speed limits still apply.
  Result set_target(std::uint64_t body, const Vec3& position);
  /// Gives a kinematic body the constant velocity that takes it to a pose, and stops it there.
  /// Other bodies ignore the command. A position or rotation that is left out defaults to the
  /// body's present one. The speed limits still apply.
  Result set_target(std::uint64_t body, const Vec3& position, const Quat& rotation);
  /// Adds a shape to a body, and updates the body's mass. The shape's id defaults to one more than
  /// the body's highest.
  Result add_shape(const AddShape& command);
  /// Adds a shape to a body, and updates the body's mass. The shape's id defaults to one more than
  /// the body's highest.
  Result add_shape(std::uint64_t body, const ShapeDef& shape);
  /// Replaces the whole of the body's shape that has the same id as `shape`. That id defaults to 1.
  /// The body's mass is updated, and what the shape touched wakes.
  Result set_shape(const SetShape& command);
  /// Replaces the whole of the body's shape that has the same id as `shape`. That id defaults to 1.
  /// The body's mass is updated, and what the shape touched wakes.
  Result set_shape(std::uint64_t body, const ShapeDef& shape);
  /// Removes a shape from a body. The body's mass is updated, and what the shape touched wakes.
  Result remove_shape(const RemoveShape& command);
  /// Removes a shape from a body. The body's mass is updated, and what the shape touched wakes.
  Result remove_shape(std::uint64_t body, std::uint64_t shape);
  /// Replaces a shape's own material, and wakes what it touches. Its contacts persist.
  Result set_material(const SetMaterial& command);
  /// Pushes each dynamic shape in range away from a point. The impulse acts at the shape's nearest
  /// point, and is proportional to the area that the shape presents to the blast. Nothing gives
  /// cover.
  Result explode(const Explode& command);
  /// Changes the fields of a joint that it gives, at any depth, and leaves the rest as they are. It
  /// wakes the bodies as `create_joint` does.
  Result set_joint(const SetJoint& command);
  /// The definition of a ragdoll, which stands upright and has twelve capsule bones, or fourteen
  /// with ankles. The whole ragdoll is refused if one of the ids that it needs is taken.
  Result create_ragdoll(const RagdollDef& command);
  /// The definition of a character, which is a body with one upright capsule that the character
  /// controller moves. Up is +y. Destroy it with `destroy_body`, and teleport it with `set_pose`,
  /// which may turn it about y only.
  Result create_character(const CharacterDef& command);
  /// Sets a character's walking velocity, makes it jump, or both. The command is refused unless the
  /// body is a character.
  Result move_character(const MoveCharacter& command);
  /// Sets a character's walking velocity, makes it jump, or both. The command is refused unless the
  /// body is a character.
  Result move_character(std::uint64_t body, const Vec3& velocity);
  /// Sets a character's walking velocity, makes it jump, or both. The command is refused unless the
  /// body is a character.
  Result move_character(std::uint64_t body, const Vec3& velocity, double jump);
  /// Adds a player, whose inputs start empty.
  Result add_player(const AddPlayer& command);
  /// Adds a player, whose inputs start empty.
  Result add_player(std::uint64_t player);
  /// Marks a player as leaving, so that the rules see it one last time. The next step removes it.
  Result remove_player(const RemovePlayer& command);
  /// Marks a player as leaving, so that the rules see it one last time. The next step removes it.
  Result remove_player(std::uint64_t player);
  /// Replaces both parts of a player's input.
  Result set_input(const SetInput& command);
  /// Changes the rules' memory, which starts empty.
  Result write_memory(const WriteMemory& command);
  /// Makes the next step report an event of the kind `game`, such as a goal.
  Result raise_event(const RaiseEvent& command);
  /// Makes the next step report an event of the kind `game`, such as a goal.
  Result raise_event(std::uint64_t code);
  /// Makes the next step report an event of the kind `game`, such as a goal.
  Result raise_event(std::uint64_t code, std::uint64_t subject);
  /// The definition of a figure, which is a powered ragdoll. Destroying one of its bones leaves the
  /// rest as plain bodies.
  Result create_figure(const FigureDef& command);
  /// Destroys a figure and its bones.
  Result destroy_figure(const DestroyFigure& command);
  /// Destroys a figure and its bones.
  Result destroy_figure(std::uint64_t figure);
  /// Makes a figure turn and walk to a point. It avoids other figures and small obstacles, but
  /// plans no route.
  Result walk_to(const WalkTo& command);
  /// Makes a figure turn and walk to a point. It avoids other figures and small obstacles, but
  /// plans no route.
  Result walk_to(std::uint64_t figure, const Vec3& target);
  /// Makes a figure walk to the spot in front of a seat, and sit down.
  Result sit(const Sit& command);
  /// Makes a figure walk to the spot in front of a seat, and sit down.
  Result sit(std::uint64_t figure, const Vec3& seat);
  /// Makes a seated figure stand up. It also cancels a `sit` that is under way.
  Result stand_up(const StandUp& command);
  /// Makes a seated figure stand up. It also cancels a `sit` that is under way.
  Result stand_up(std::uint64_t figure);
  /// Makes a figure lie down on its back, where it stands.
  Result lie_down(const LieDown& command);
  /// Makes a figure lie down on its back, where it stands.
  Result lie_down(std::uint64_t figure);
  /// Makes a lying or limp figure get up. If the figure was walking when it lay down or fell, it
  /// resumes that walk.
  Result get_up(const GetUp& command);
  /// Makes a lying or limp figure get up. If the figure was walking when it lay down or fell, it
  /// resumes that walk.
  Result get_up(std::uint64_t figure);
  /// Ends whatever a figure was doing, and makes it limp or standing.
  Result set_figure_mode(const SetFigureMode& command);
  /// Ends whatever a figure was doing, and makes it limp or standing.
  Result set_figure_mode(std::uint64_t figure, FigureMode mode);
  /// Makes a figure's bones follow a pose that the game gives, until the next pose or a change of
  /// mode.
  Result pose_figure(const PoseFigure& command);
  /// The definition of a vehicle, which puts wheels under a dynamic body. The body's front is +z
  /// and its top is +y. The vehicle is destroyed with its body.
  Result create_vehicle(const VehicleDef& command);
  /// Destroys a vehicle, and leaves its body.
  Result destroy_vehicle(const DestroyVehicle& command);
  /// Destroys a vehicle, and leaves its body.
  Result destroy_vehicle(std::uint64_t vehicle);
  /// Sets a vehicle's controls. Each is 0 at first, and holds until it is changed.
  Result drive_vehicle(const DriveVehicle& command);
  /// Changes a vehicle's tuning, and wakes it.
  Result set_vehicle(const SetVehicle& command);
  /// Replaces the declaration of the world's rules, and empties any part of an input that is too
  /// large for them. Running rules that carry a declaration gives this command. It needs revision
  /// 2.
  Result declare_rules(const DeclareRules& command);
  /// Starts a game at this tick, and drops the result of an earlier one. A field that is left out
  /// or empty stays as it is, and so does the rules' memory. It needs revision 2.
  Result start_game(const StartGame& command);
  /// Finishes the game, so that the rules do not run again. A match is over once this tick is
  /// confirmed. If the game is finished already, its result stands. It needs revision 2.
  Result finish_game(const FinishGame& command);

 private:
  friend Self;
  CommandCalls() = default;
  Self& self() { return static_cast<Self&>(*this); }
};

/// The queries, for a class that has `ask(std::uint32_t kind, const void* query, Scratch&)`. An
/// optional answer is empty if the query names something that the world does not have.
template <class Self>
class QueryCalls {
 public:
  /// Finds where a line segment first meets each shape. It skips a solid shape that contains the
  /// origin.
  Found<Hit> cast_ray(const CastRay& query) const;
  /// Finds where a shape that moves in a straight line first meets each other shape. A shape that
  /// it overlaps at the start is hit at a fraction of 0.
  Found<Hit> cast_shape(const CastShape& query) const;
  /// Finds the shapes that a given shape overlaps.
  Found<Hit> overlap(const Overlap& query) const;
  /// Finds the point of each shape that is nearest to a given point. A solid shape that contains
  /// the point is at a distance of 0.
  Found<Hit> closest_point(const ClosestPoint& query) const;
  /// Reads a character's state. If there is no such character, the result says `not_found`.
  std::optional<CharacterState> read_character(const ReadCharacter& query) const;
  /// Reads a character's state. If there is no such character, the result says `not_found`.
  std::optional<CharacterState> read_character(std::uint64_t body) const;
  /// Reads a body's mass and options. If there is no such body, the result says `not_found`.
  std::optional<BodyInfo> read_body(const ReadBody& query) const;
  /// Reads a body's mass and options. If there is no such body, the result says `not_found`.
  std::optional<BodyInfo> read_body(std::uint64_t body) const;
  /// Reads the contacts that a body had in the last step, with their impulses. If there is no such
  /// body, the result says `not_found`.
  Found<Contact> read_contacts(const ReadContacts& query) const;
  /// Reads the contacts that a body had in the last step, with their impulses. If there is no such
  /// body, the result says `not_found`.
  Found<Contact> read_contacts(std::uint64_t body) const;
  /// Reads the shapes that are inside a body's sensors, and the sensors that the body is inside, as
  /// of the last step. If there is no such body, the result says `not_found`.
  Found<SensorOverlap> read_overlaps(const ReadOverlaps& query) const;
  /// Reads the shapes that are inside a body's sensors, and the sensors that the body is inside, as
  /// of the last step. If there is no such body, the result says `not_found`.
  Found<SensorOverlap> read_overlaps(std::uint64_t body) const;
  /// Reads a joint's state. If there is no such joint, the result says `not_found`.
  std::optional<JointState> read_joint(const ReadJoint& query) const;
  /// Reads a joint's state. If there is no such joint, the result says `not_found`.
  std::optional<JointState> read_joint(std::uint64_t joint) const;
  /// Reads a figure's state. If there is no such figure, the result says `not_found`.
  std::optional<FigureState> read_figure(const ReadFigure& query) const;
  /// Reads a figure's state. If there is no such figure, the result says `not_found`.
  std::optional<FigureState> read_figure(std::uint64_t figure) const;
  /// Finds the spot where `sit` would make a figure stand before it sits down. If there is no such
  /// figure, the result says `not_found`.
  std::optional<Spot> seat_spot(const SeatSpot& query) const;
  /// Finds the spot where a figure must stand so that `lie_down` ends with its middle on a given
  /// point. If there is no such figure, the result says `not_found`.
  std::optional<Spot> bedroll_spot(const BedrollSpot& query) const;
  /// Finds the vertex of a figure's drawn mesh that is farthest along a direction, among the
  /// vertices that follow one bone more than any other. The result has no hit, or one with the
  /// bone's body and the point. If there is no such figure, it says `not_found`.
  Found<Hit> farthest_flesh(const FarthestFlesh& query) const;
  /// Reads a vehicle's state. If there is no such vehicle, the result says `not_found`.
  std::optional<VehicleState> read_vehicle(const ReadVehicle& query) const;
  /// Reads a vehicle's state. If there is no such vehicle, the result says `not_found`.
  std::optional<VehicleState> read_vehicle(std::uint64_t vehicle) const;
  /// Reads where a search with this `tick` in its filter meets a body. If there is no such body, or
  /// it was created in that tick or later, the result says `not_found`.
  std::optional<PastPose> read_past_pose(const ReadPastPose& query) const;
  /// Reads where a search with this `tick` in its filter meets a body. If there is no such body, or
  /// it was created in that tick or later, the result says `not_found`.
  std::optional<PastPose> read_past_pose(std::uint64_t body, std::uint64_t tick) const;
  /// Reads the rules' declaration, and the game's parameters, seed and result.
  std::optional<GameState> read_game(const ReadGame& query) const;
  /// Reads the rules' declaration, and the game's parameters, seed and result.
  std::optional<GameState> read_game() const;
  /// Reads the rules' memory, or the part of a range that lies within it. The rules themselves see
  /// it as it was when they were called.
  Found<std::uint8_t> read_memory(const ReadMemory& query) const;
  /// Reads the rules' memory, or the part of a range that lies within it. The rules themselves see
  /// it as it was when they were called.
  Found<std::uint8_t> read_memory() const;

 private:
  friend Self;
  QueryCalls() = default;
  const Self& self() const { return static_cast<const Self&>(*this); }
};

}  // namespace reprise::plain
