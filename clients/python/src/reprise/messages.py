# Written by scripts/generate from the schemas. Do not edit.
"""The protocol's messages.

What a program sends is a dict, spelled as in a scene's JSON. What only the server sends is a frozen
dataclass, in which a text or a list that the server left out is empty. A number's default is 0
unless its description gives another.
"""

from __future__ import annotations

import builtins
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, TypedDict, Union

from numpy.typing import NDArray

from ._bodies import Bodies
from ._equality import same_fields

Numbers = Union[Sequence[float], NDArray[Any]]
Rows = Union[Sequence[Numbers], NDArray[Any]]
Bytes = Union[bytes, bytearray, memoryview, Sequence[int]]
BytesOrText = Union[Bytes, str]

BodyType = Literal["static", "kinematic", "dynamic"]
ClockMode = Literal["by_request", "real_time", "paused"]
Combine = Literal["default", "geometric_mean", "average", "minimum", "maximum", "multiply"]
EndReason = Literal["rules", "owner", "time_limit", "empty"]
ErrorCode = Literal[
    "internal", "malformed", "invalid_value", "not_found", "already_exists", "in_use",
    "limit_exceeded", "version_mismatch", "io", "damaged", "denied", "cancelled",
]
EventKind = Literal[
    "contact_begin", "contact_end", "sensor_begin", "sensor_end", "hit", "wake", "sleep",
    "joint_break", "joint_overload", "game", "character_crush",
]
EventStatus = Literal["predicted", "confirmed", "cancelled", "unknown"]
FigureFailure = Literal[
    "none", "no_seat", "seat_too_low", "seat_too_high", "no_room", "blocked", "wrong_mode",
]
FigureMode = Literal[
    "limp", "standing", "walking", "acting", "seated", "lying", "getting_up", "posed",
]
LinkReason = Literal["load", "rollover", "recovery", "revision"]
MemoryFieldType = Literal[
    "bool", "u8", "i8", "u16", "i16", "u32", "i32", "u64", "i64", "f32", "f64", "vec3", "quat",
]
NoticeKind = Literal[
    "clock_changed", "fell_behind", "tick_failed", "stalled", "resumed", "loaded", "ended",
    "desync", "finished",
]
Physique = Literal["average", "stocky", "dummy"]
Precision = Literal["single", "double"]
RecordingForm = Literal["full", "inputs"]
Role = Literal["spectator", "player", "owner"]
Substitute = Literal["idle", "repeat"]
UpAxis = Literal["y", "z"]


class AddMarker(TypedDict, total=False):
    """Adds a marker to a world's running recording.

    tick: The tick that the marker is about. It defaults to the present one.
    """

    name: str
    text: str
    tick: int


class AddPlayer(TypedDict, total=False):
    """Adds a player, whose inputs start empty."""

    player: int


class AddShape(TypedDict, total=False):
    """Adds a shape to a body, and updates the body's mass. The shape's id defaults to one more than
    the body's highest.
    """

    body: int
    shape: ShapeDef


class AngularMotor(TypedDict, total=False):
    """A motor that drives an angle at a speed.

    speed: The target speed, in rad/s. The default is 0.
    max_torque: The greatest torque, in N m. It is required, and 0 turns the motor off.
    """

    speed: float
    max_torque: float


class AngularSpring(TypedDict, total=False):
    """A spring that pulls an angle toward a target. If the angle has no limits and the target is
    within pi of 0, it takes the shorter way round.

    frequency: The frequency at which the two bodies alone would oscillate, in Hz up to 10,000. It
        is required, and 0 turns the spring off.
    damping_ratio: The damping ratio, up to 1,000. The default is 1, which is the least that does
        not overshoot.
    target: The target in radians, in the range that the limits may have. The default is 0.
    max_torque: The greatest torque, in N m. The default is 1e15.
    """

    frequency: float
    damping_ratio: float
    target: float
    max_torque: float


class ApplyAngularImpulse(TypedDict, total=False):
    """Applies an angular impulse, which changes a dynamic body's angular velocity at once. Other
    bodies ignore it.
    """

    body: int
    impulse: Numbers


class ApplyForce(TypedDict, total=False):
    """Applies a force to a dynamic body throughout the next tick. Other bodies ignore it.

    point: The point of application, in world coordinates. It defaults to the centre of mass.
    """

    body: int
    force: Numbers
    point: Numbers


class ApplyImpulse(TypedDict, total=False):
    """Applies an impulse, which changes a dynamic body's velocity at once. Other bodies ignore it.

    point: The point of application, in world coordinates. It defaults to the centre of mass.
    """

    body: int
    impulse: Numbers
    point: Numbers


class ApplyTorque(TypedDict, total=False):
    """Applies a torque to a dynamic body throughout the next tick. Other bodies ignore it."""

    body: int
    torque: Numbers


class BedrollSpot(TypedDict, total=False):
    """Finds the spot where a figure must stand so that `lie_down` ends with its middle on a given
    point. If there is no such figure, the result says `not_found`.

    bedroll: The middle of the top of the bedroll, which is the surface to lie on.
    head: The direction in which the head will lie.
    """

    figure: int
    bedroll: Numbers
    head: Numbers


class BodyDef(TypedDict, total=False):
    """The definition of a rigid body, which `create_body` adds to the world.

    type: Default "dynamic".
    position: The position of the body's origin.
    linear_velocity: The velocity of the centre of mass.
    linear_damping: The damping of the linear velocity, in 1/s. Each substep of h seconds multiplies
        the velocity by max(0, 1 - damping * h).
    angular_damping: The damping of the angular velocity, in 1/s. It works as `linear_damping` does.
    gravity_factor: The factor by which gravity is multiplied for this body. Default 1.
    bullet: Whether the body is swept against dynamic bodies too, and not only against static and
        kinematic ones. Default False.
    lock_rotation: Whether the body cannot turn. It is short for setting the three `about` locks.
        Default False.
    allow_sleep: Whether the body may fall asleep. Default True.
    enabled: Whether the body takes part in the simulation. `disable_body` describes a body that
        does not. Default True.
    user_value: A value that the engine keeps for the caller, who can read it back.
    mass: The mass in kg, in place of what the shapes give. The shapes' inertia is scaled to match.
    centre_of_mass: The centre of mass in the body's frame, in place of what the shapes give.
    inertia: The principal moments of inertia about the centre of mass, in kg m^2, in place of what
        the shapes give.
    inertia_rotation: The rotation from the principal axes of `inertia` to the body's frame.
    gyroscopic: Whether the gyroscopic term is integrated, so that an uneven body wobbles as it
        spins. Default False.
    shapes: The body's shapes, which give it its mass. A dynamic body whose shapes have no mass
        weighs 1 kg.
    min_substeps: The fewest substeps that the body and all that it touches or is joined to take in
        a tick. It has no effect below the world's `substeps`. It needs revision 2.
    pose_history_ticks: The number of past ticks, up to 256, for which the world keeps the body's
        pose, so that queries and rules can meet the body where it was. It needs revision 2.
    """

    id: int
    name: str
    type: BodyType
    position: Numbers
    rotation: Numbers
    linear_velocity: Numbers
    angular_velocity: Numbers
    linear_damping: float
    angular_damping: float
    gravity_factor: float
    bullet: bool
    lock_rotation: bool
    locks: Locks
    allow_sleep: bool
    enabled: bool
    user_value: int
    mass: float
    centre_of_mass: Numbers
    inertia: Numbers
    inertia_rotation: Numbers
    gyroscopic: bool
    shapes: Sequence[ShapeDef]
    min_substeps: int
    pose_history_ticks: int


@dataclass(frozen=True, slots=True)
class BodyInfo:
    """The mass and options of a body, as `read_body` returns them.

    mass: The mass in kg. It is 0 unless the body is dynamic.
    centre_of_mass: The centre of mass, in world coordinates.
    shapes: The ids of the body's shapes, in ascending order.
    """

    body: int
    user_value: int
    enabled: bool
    mass: float
    centre_of_mass: tuple[float, float, float]
    shapes: list[int]


class BonePose(TypedDict, total=False):
    """The position and rotation of a bone's body, in world coordinates."""

    position: Numbers
    rotation: Numbers


class Box(TypedDict, total=False):
    """A box centred on the origin.

    half_extents: Half the box's size along each axis.
    """

    half_extents: Numbers


class Cancel(TypedDict, total=False):
    """Cancels a request. It takes effect as it arrives, ahead of the requests that wait before it,
    but is answered in its turn. A step that has begun stops at the tick that it has reached.

    request: The id of an earlier request on this connection. 0 means the step that the named world
        is running, whoever asked for it. Only an owner may give 0.
    """

    request: int


class Capsule(TypedDict, total=False):
    """A capsule that lies along its y axis.

    half_height: Half the distance between the centres of the caps.
    """

    radius: float
    half_height: float


class CastRay(TypedDict, total=False):
    """Finds where a line segment first meets each shape. It skips a solid shape that contains the
    origin.

    translation: The vector from the origin to the segment's end.
    max_hits: The most hits to return, from 1 to 4,096. The nearest are kept. Default 1.
    """

    origin: Numbers
    translation: Numbers
    filter: QueryFilter
    max_hits: int


class CastShape(TypedDict, total=False):
    """Finds where a shape that moves in a straight line first meets each other shape. A shape that
    it overlaps at the start is hit at a fraction of 0.

    translation: The shape's whole movement, in metres.
    max_hits: The most hits to return, from 1 to 4,096. The nearest are kept. Default 1.
    """

    shape: QueryShape
    translation: Numbers
    filter: QueryFilter
    max_hits: int


class CharacterDef(TypedDict, total=False):
    """The definition of a character, which is a body with one upright capsule that the character
    controller moves. Up is +y. Destroy it with `destroy_body`, and teleport it with `set_pose`,
    which may turn it about y only.

    id: The character's id, which is a body id.
    position: The position of the feet, which are the capsule's lowest point.
    radius: The capsule's radius in metres, from 0.01 to 100. Default 0.3.
    height: The distance from the feet to the top in metres, from twice the radius to 1,000. Default
        1.8.
    mass: The mass in kilograms, from 0.001 to 1e9. The character weighs on dynamic ground, and only
        a body that is at least as heavy can shove it. Default 70.
    max_slope: The steepest slope that the character stands on, in radians from 0 to 1.5. Default
        0.8.
    step_height: The highest step that the character walks up or down, in metres from 0 to its
        height. Default 0.35.
    push_force: The greatest force that the character pushes with while it walks, in newtons from 0
        to 1e9. Default 500.
    gravity_factor: Default 1.
    category: The capsule's collision category bits, as in ShapeDef. Default 1.
    mask: The categories that the capsule collides with, as in ShapeDef. Default
        18446744073709551615.
    pose_history_ticks: The number of past ticks for which the character's pose and height are kept,
        as in BodyDef.
    """

    id: int
    name: str
    position: Numbers
    radius: float
    height: float
    mass: float
    max_slope: float
    step_height: float
    push_force: float
    gravity_factor: float
    category: int
    mask: int
    pose_history_ticks: int


@dataclass(frozen=True, slots=True)
class CharacterState:
    """The state of a character. Its ground is as the last step found it.

    position: The position of the feet.
    velocity: The velocity in world coordinates, including that of the ground.
    walk_velocity: The walking velocity that `move_character` last gave.
    grounded: Whether the character stands on something no steeper than its `max_slope`. If not, the
        `ground_` fields are zero.
    height: The present height in metres, which is less than the one last asked for while there is
        no room.
    crushed: Whether the last step left the character squeezed, with no way out.
    """

    body: int
    position: tuple[float, float, float]
    velocity: tuple[float, float, float]
    walk_velocity: tuple[float, float, float]
    grounded: bool
    ground_body: int
    ground_shape: int
    ground_normal: tuple[float, float, float]
    ground_velocity: tuple[float, float, float]
    height: float
    crushed: bool


class Child(TypedDict, total=False):
    """One convex part of a compound.

    position: The child's position in the compound's frame.
    rotation: The child's rotation in the compound's frame.
    material: The child's material index.
    """

    sphere: Sphere
    box: Box
    capsule: Capsule
    hull: Hull
    cylinder: RoundCylinder
    position: Numbers
    rotation: Numbers
    material: int


class ClosestPoint(TypedDict, total=False):
    """Finds the point of each shape that is nearest to a given point. A solid shape that contains
    the point is at a distance of 0.

    max_distance: The greatest distance to search, in metres from 0 to 4e9. Anything farther is left
        out. Default 4000000000.
    max_hits: The most hits to return, from 1 to 4,096. The nearest are kept. Default 1.
    """

    point: Numbers
    max_distance: float
    filter: QueryFilter
    max_hits: int


class Command(TypedDict, total=False):
    """One change to a world."""

    create_geometry: GeometryDef
    destroy_geometry: DestroyGeometry
    create_body: BodyDef
    destroy_body: DestroyBody
    create_joint: JointDef
    destroy_joint: DestroyJoint
    apply_impulse: ApplyImpulse
    apply_angular_impulse: ApplyAngularImpulse
    apply_force: ApplyForce
    apply_torque: ApplyTorque
    set_velocity: SetVelocity
    set_pose: SetPose
    set_gravity: SetGravity
    set_body: SetBody
    set_mass: SetMass
    set_type: SetType
    enable_body: EnableBody
    disable_body: DisableBody
    wake_body: WakeBody
    sleep_body: SleepBody
    set_target: SetTarget
    add_shape: AddShape
    set_shape: SetShape
    remove_shape: RemoveShape
    set_material: SetMaterial
    explode: Explode
    set_joint: SetJoint
    create_ragdoll: RagdollDef
    create_character: CharacterDef
    move_character: MoveCharacter
    add_player: AddPlayer
    remove_player: RemovePlayer
    set_input: SetInput
    write_memory: WriteMemory
    raise_event: RaiseEvent
    create_figure: FigureDef
    destroy_figure: DestroyFigure
    walk_to: WalkTo
    sit: Sit
    stand_up: StandUp
    lie_down: LieDown
    get_up: GetUp
    set_figure_mode: SetFigureMode
    pose_figure: PoseFigure
    create_vehicle: VehicleDef
    destroy_vehicle: DestroyVehicle
    drive_vehicle: DriveVehicle
    set_vehicle: SetVehicle
    declare_rules: DeclareRules
    start_game: StartGame
    finish_game: FinishGame


class Compound(TypedDict, total=False):
    """A shape that is baked from many convex parts, for static and kinematic bodies. Where a result
    would name a triangle of a mesh, it names a child of a compound, by its place in the list
    counted from 0.

    children: The convex parts, of which there is at least one.
    """

    children: Sequence[Child]


class Cone(TypedDict, total=False):
    """A hull in the form of a regular pyramid, with its base at y = -half_height and its tip at y =
    half_height.

    radius: The distance from the axis to a corner of the base, in metres. One corner lies toward
        +x.
    half_height: Half the distance from base to tip, in metres.
    sides: The number of sides, from 3 to 64. Default 16.
    """

    radius: float
    half_height: float
    sides: int


class Confirm(TypedDict, total=False):
    """Makes the ticks up to this one final, which records and publishes them."""

    tick: int


@dataclass(frozen=True, slots=True)
class Contact:
    """A contact manifold: up to four points that share a normal. Two shapes may have several if one
    is a mesh or a compound. Contacts are sorted by bodies, then shapes, then triangle or child.

    body_a: The body with the lower id.
    normal: The normal, which points from a toward b.
    impulse: The impulse that body b received over the whole step, including friction, in N s. Body
        a received the opposite.
    """

    body_a: int
    body_b: int
    shape_a: int
    shape_b: int
    triangle: int
    normal: tuple[float, float, float]
    points: NDArray[Any]
    impulse: tuple[float, float, float]

    def __eq__(self, other: object) -> bool:
        return same_fields(self, other)


class CopyRecording(TypedDict, total=False):
    """Carries a part of a recording of a match that has been offered.

    offset: The position in the file of the first of the bytes.
    """

    move: MoveId
    name: str
    offset: int
    bytes: Bytes


class CreateMatch(TypedDict, total=False):
    """Makes a world from a stored level, starts a match in it, and returns the passes of its
    players. When that match ends, the server closes its recording, frees its world and keeps its
    result.

    world: The name of the new world. It is refused while a world or a stored result has that name.
    level: The name of a level in the operator's `--levels` folder, or else of a stored snapshot.
        Without one, the world starts empty.
    rules: The name of the rules, which defaults to that of the server's first library.
    rules_version: Their version, which defaults to the newest that the server has.
    parameters: Up to 16 KiB that the rules can read.
    seed: The seed of the rules' random numbers. For declared rules, the server picks one by
        default.
    players: The ids of the players. Each gets a pass, and enters the match on joining it.
    clock: The mode and speed of the world's clock, which by default runs in real time.
    wait_for_players_s: The longest time for which a match in real time waits for all its players to
        join, at its start and after a restart of the server. With 0, it does not wait. Default 30.
    max_empty_s: The match ends once it has run in real time for this long with no player connected
        or sending input. With 0, it never ends for that reason. Default 60.
    time_limit_s: The simulated time after which the match ends. With 0, there is no limit.
    spectator_delay_s: The simulated time by which all that a spectator's pass shows lags behind the
        match.
    with_recording: Whether the match is recorded, which also lets it survive a restart or a crash.
        Default True.
    recording: The name of the recording, which defaults to the world's.
    recording_form: The form that the recording has once the match has ended. Default "full".
    metadata: The backend's own keys and values, which the recording and the result carry.
    """

    world: str
    level: str
    rules: str
    rules_version: str
    parameters: BytesOrText
    seed: int
    players: Numbers
    settings: MatchSettings
    clock: SetClock
    wait_for_players_s: float
    max_empty_s: float
    time_limit_s: float
    spectator_delay_s: float
    with_recording: bool
    recording: str
    recording_form: RecordingForm
    metadata: Sequence[MetadataEntry]


class CreateWorld(TypedDict, total=False):
    """Creates a world, which stays until it is destroyed, whoever disconnects. A scene cannot name
    a file, and its script plays as the world is stepped. Only the owner of every world may send
    this request.

    recording: The name of a new recording that starts with the world, if it should have one. A
        world that is being recorded survives a restart or a crash of the server.
    clock: The mode and speed that the world's clock starts with.
    default_revision: The world's simulation revision, unless its source states one. It defaults to
        the Welcome's.
    """

    settings: Settings
    scene: Scene
    scene_json: SceneJson
    snapshot_bytes: SnapshotBytes
    stored_snapshot: StoredSnapshot
    recording: str
    clock: SetClock
    default_revision: int


class Cylinder(TypedDict, total=False):
    """A hull in the form of a regular prism along the y axis, centred on the origin.

    radius: The distance from the axis to a corner, in metres. One corner of each end lies toward
        +x.
    half_height: Half the distance between the ends, in metres.
    sides: The number of sides, from 3 to 64. Default 16.
    """

    radius: float
    half_height: float
    sides: int


class DeclareRules(TypedDict, total=False):
    """Replaces the declaration of the world's rules, and empties any part of an input that is too
    large for them. Running rules that carry a declaration gives this command. It needs revision 2.

    name: The name of the game, which must not be empty.
    max_input_bytes: The most bytes that the rules accept in each part of an input, or 0 for the
        engine's limit.
    fields: The fields of the rules' memory, which must not overlap.
    """

    name: str
    version: str
    max_input_bytes: int
    fields: Sequence[MemoryFieldDef]


class DeleteRecording(TypedDict, total=False):
    """Deletes a recording. One that belongs to the run of a world that is still being recorded is
    refused.
    """

    name: str


class DeleteResult(TypedDict, total=False):
    """Deletes a stored result, which ends the webhook's attempts to deliver it. Its recordings
    stay, and keep their names.
    """

    world: str


class DestroyBody(TypedDict, total=False):
    """Destroys a body with its joints and its vehicle, and wakes what it touched."""

    body: int


class DestroyFigure(TypedDict, total=False):
    """Destroys a figure and its bones."""

    figure: int


class DestroyGeometry(TypedDict, total=False):
    """Destroys a geometry. The command is refused while a shape uses the geometry."""

    geometry: int


class DestroyJoint(TypedDict, total=False):
    """Destroys a joint."""

    joint: int


class DestroyVehicle(TypedDict, total=False):
    """Destroys a vehicle, and leaves its body."""

    vehicle: int


class DestroyWorld(TypedDict, total=False):
    """Destroys a world, finishes its recording, and returns its last WorldInfo."""


class DisableBody(TypedDict, total=False):
    """Takes a body out of the simulation and stops it. It keeps its id, pose, shapes and joints.
    Nothing touches, senses or hits it, its joints have no effect, and it ignores velocities, forces
    and impulses.
    """

    body: int


class Distance(TypedDict, total=False):
    """A rod, rope or spring between the origins of the two frames. It needs at least one of its
    fields.

    length: The length of a rod in metres, from 0.001. It sets both limits, and cannot be given
        together with `limits`.
    limits: The limits of the distance in metres, from 0. A rope has the limits [0, its length].
    spring: A spring on the distance. Its `target` is the rest length.
    friction: The force that resists a change of length, in newtons. The default is 0.
    damping: The viscous damping, in N s/m. The default is 0. It needs revision 2.
    force: A steady force along the axis on body b, in newtons. Body a takes the opposite. It needs
        revision 2.
    """

    length: float
    limits: Numbers
    spring: LinearSpring
    motor: LinearMotor
    friction: float
    damping: float
    force: float


@dataclass(frozen=True, slots=True)
class Done:
    """The answer to a request that succeeds and has nothing to return."""


class Drain(TypedDict, total=False):
    """Makes the server refuse new matches, and may hand its running ones to another server. The
    request returns at once, and ReadServer tells how many matches are left.

    to: The address of the server that takes the matches, which must have this one's token. It
        defaults to the operator's `--drain-to`. Without either, the matches run on to their ends.
    cancel: Whether the server stops draining instead, and takes new matches again. Default False.
    """

    to: str
    cancel: bool


class DriveVehicle(TypedDict, total=False):
    """Sets a vehicle's controls. Each is 0 at first, and holds until it is changed.

    throttle: The throttle, from -1 to 1. A negative one drives backward.
    brake: The brake, from 0 to 1.
    steer: The steering, from -1 to 1. A positive value turns to the driver's right, which is the
        body's -x.
    handbrake: The handbrake, from 0 to 1.
    """

    vehicle: int
    throttle: float
    brake: float
    steer: float
    handbrake: float


class DropState(TypedDict, total=False):
    """Discards a saved state."""

    name: str


class EnableBody(TypedDict, total=False):
    """Puts a disabled body back into the simulation, awake and at rest."""

    body: int


class EndMatch(TypedDict, total=False):
    """Ends a world's match. It substitutes the missing inputs and confirms the present. The world
    of a match that CreateMatch made is then freed.
    """


class EnterMatch(TypedDict, total=False):
    """Adds a player to the match, without making the connection a peer.

    player: The player's id. It defaults to the player of the pass, and only an owner may name
        another.
    tick: The tick at which the player enters. It defaults to the present one.
    """

    player: int
    tick: int


@dataclass(frozen=True, slots=True)
class Event:
    """Something that happened in a step. A tick's events come in this order: contact ends, contact
    begins, hits, crushes, sensor ends, sensor begins, wakes and sleeps, each sorted by bodies and
    then shapes. The joints' events follow, sorted by joint, and then the game's, sorted by code and
    subject.

    tick: The tick that the step arrived at.
    body_a: The body with the lower id in a contact, or the body that holds the sensor.
    triangle: The lowest triangle or child that is touched when a contact begins. It is 0 in other
        events.
    point: The point of a hit.
    normal: The normal of a hit, which points from a toward b.
    speed: The speed of approach along the normal of a hit, in m/s.
    joint: The joint of a joint's event, and 0 in other events. The bodies of such an event are the
        joint's, and its shapes are 0.
    code: The code that `raise_event` gave. It is 0 in other events.
    subject: The subject that `raise_event` gave. It is 0 in other events.
    """

    tick: int
    kind: EventKind
    body_a: int
    body_b: int
    shape_a: int
    shape_b: int
    triangle: int
    point: tuple[float, float, float]
    normal: tuple[float, float, float]
    speed: float
    joint: int
    code: int
    subject: int


@dataclass(frozen=True, slots=True)
class EventNotice:
    """An event of a match, with its status. Each event is reported twice under one key: first as
    predicted, and later as confirmed or cancelled.
    """

    key: int
    status: EventStatus
    event: Event


class Exchange(TypedDict, total=False):
    """Carries a peer's inputs, acknowledgements and state checks to the match."""

    messages: Sequence[MatchMessage]


class Explode(TypedDict, total=False):
    """Pushes each dynamic shape in range away from a point. The impulse acts at the shape's nearest
    point, and is proportional to the area that the shape presents to the blast. Nothing gives
    cover.

    radius: The distance in metres within which the blast has its full strength.
    falloff: The distance in metres beyond the radius over which the blast fades to nothing.
    impulse_per_area: The strength of the blast, in N s per m^2. A negative value pulls.
    mask: Only shapes whose category shares a bit with this mask are pushed. Default
        18446744073709551615.
    """

    position: Numbers
    radius: float
    falloff: float
    impulse_per_area: float
    mask: int


@dataclass(frozen=True, slots=True)
class Failure:
    """The answer to any request that fails.

    field: The path of the bad field in the request, as JSON spells it, such as
        "step.commands[2].create_body.id". It may be empty.
    message: The cause, in words for people.
    partial: What a Step had done when it stopped early. It is present only if the Step had been
        accepted.
    moved_to: The address of the server that the world's match has moved to, if that is the cause.
    """

    code: ErrorCode
    field: str
    message: str
    partial: StepResult | None
    moved_to: str


class FarthestFlesh(TypedDict, total=False):
    """Finds the vertex of a figure's drawn mesh that is farthest along a direction, among the
    vertices that follow one bone more than any other. The result has no hit, or one with the bone's
    body and the point. If there is no such figure, it says `not_found`.

    direction: The direction to search along. It may point up or down too.
    point: The centre of the region to search. If it is given, only vertices within `radius` metres
        of it count.
    radius: Default 1.
    """

    figure: int
    bone: int
    direction: Numbers
    point: Numbers
    radius: float


class FigureDef(TypedDict, total=False):
    """The definition of a figure, which is a powered ragdoll. Destroying one of its bones leaves
    the rest as plain bodies.

    id: The figure's id. Figures have their own ids, apart from those of bodies and joints.
    name: The figure's name. It also prefixes the name of each bone and joint, followed by a dot.
    position: The point on the ground between the feet.
    facing: The direction to face, whose y is ignored. The default is [0, 0, 1].
    height: The height in metres, from 0.5 to 4. Default 1.8.
    physique: The figure's build, which is average or stocky. Default "average".
    legs: The length of the legs relative to the trunk, as a factor of the usual one, from 0.85 to
        1.15. Default 1.
    arms: The length of the arms relative to the trunk, as a factor of the usual one, from 0.85 to
        1.15. Default 1.
    ankles: Whether the feet are bones of their own. If not, they are fixed to the calves. Default
        True.
    first_body: The first of the 14 consecutive body ids that the bones take theirs from. It
        defaults to `id`.
    first_joint: The first of the 31 consecutive joint ids that the joints take theirs from. It
        defaults to `first_body`.
    knockdown_speed: The change in the whole body's velocity, in m/s, at which a hit knocks the
        figure limp. Default 1.2.
    gets_up: Whether the figure gets up by itself after a fall. Default True.
    skin: The mesh to draw. If it is left out, the figure has the built-in skin of boxes.
    category: The collision category bits of every shape, as in ShapeDef. Default 1.
    mask: The categories that every shape collides with, as in ShapeDef. Default
        18446744073709551615.
    pose_history_ticks: The number of past ticks for which each bone's pose is kept, as in BodyDef.
    """

    id: int
    name: str
    position: Numbers
    facing: Numbers
    height: float
    physique: Physique
    legs: float
    arms: float
    ankles: bool
    first_body: int
    first_joint: int
    knockdown_speed: float
    gets_up: bool
    skin: SkinDef
    category: int
    mask: int
    pose_history_ticks: int


@dataclass(frozen=True, slots=True)
class FigureState:
    """The state of a figure.

    failure: The reason why the figure gave up its last order, after that order had been accepted.
    position: The point on the ground between the feet. While the figure is limp or posed, it is the
        position of the pelvis.
    support: The body that the figure stands, sits or lies on, or 0.
    left_foot_planted: Whether the left foot is held to one place on the ground.
    right_foot_planted: Whether the right foot is held to one place on the ground.
    targets: The pose that each bone is pulled toward. The list is empty while the figure is limp.
    vertices: The skin's vertices in world coordinates, if the query set `mesh`.
    triangles: The skin's triangles, if the query set `mesh`.
    skin: The skin at rest, if the query set `skin`. A vertex v is drawn at the sum over its weights
        of weight * (body's position + body's rotation * (v - rest_positions[bone])).
    rest_positions: The position of each bone in the skin at rest, if the query set `skin`.
    """

    id: int
    name: str
    mode: FigureMode
    failure: FigureFailure
    first_body: int
    first_joint: int
    position: tuple[float, float, float]
    facing: tuple[float, float, float]
    support: int
    left_foot_planted: bool
    right_foot_planted: bool
    targets: Sequence[BonePose]
    vertices: NDArray[Any]
    triangles: NDArray[Any]
    skin: SkinDef | None
    rest_positions: NDArray[Any]

    def __eq__(self, other: object) -> bool:
        return same_fields(self, other)


class FilterJoint(TypedDict, total=False):
    """A joint that only stops the two bodies from colliding. They sleep and wake independently."""


class FinishGame(TypedDict, total=False):
    """Finishes the game, so that the rules do not run again. A match is over once this tick is
    confirmed. If the game is finished already, its result stands. It needs revision 2.

    result: Up to 16 KiB that say how the game went.
    """

    result: BytesOrText


class ForkWorld(TypedDict, total=False):
    """Creates a new world with this one's state and script, and returns the new world's WorldInfo.
    The new world is stepped by request. Only the owner of every world may send this request.

    name: The name of the new world.
    recording: The name of a recording of the new world, if it should have one.
    at_tick: The tick of the world's history to fork from, instead of the present.
    """

    name: str
    recording: str
    at_tick: int


class Frame(TypedDict, total=False):
    """A position and rotation on a body, relative to the body's origin."""

    position: Numbers
    rotation: Numbers


@dataclass(frozen=True, slots=True)
class GameState:
    """The game that a world holds. Whatever no command has set is empty or 0.

    name: The name that the rules have declared.
    max_input_bytes: The most bytes that the rules accept in each part of an input, or 0 for the
        engine's limit.
    start_tick: The tick at which `start_game` was last given.
    finished: Whether the game is finished. In a tick that is only predicted, a rollback may undo
        that.
    finish_tick: The tick at which `finish_game` was given.
    """

    name: str
    version: str
    max_input_bytes: int
    fields: Sequence[MemoryFieldDef]
    parameters: builtins.bytes
    seed: int
    start_tick: int
    finished: bool
    finish_tick: int
    result: builtins.bytes


@dataclass(frozen=True, slots=True)
class GeometryBytes:
    """One geometry that a host sends to a peer.

    bytes: The geometry, as a size-prefixed GeometryData.
    """

    bytes: builtins.bytes
    content_hash: int


class GeometryDef(TypedDict, total=False):
    """The definition of a geometry, which `create_geometry` adds to the world. A geometry never
    changes, and any number of shapes can share it.
    """

    id: int
    name: str
    hull: Hull
    mesh: Mesh
    height_field: HeightField
    cylinder: Cylinder
    cone: Cone
    compound: Compound


class GetUp(TypedDict, total=False):
    """Makes a lying or limp figure get up. If the figure was walking when it lay down or fell, it
    resumes that walk.
    """

    figure: int


class HeightField(TypedDict, total=False):
    """A grid of heights, for static and kinematic bodies. It collides as a mesh does, on both
    sides. The sample in column i and row j is at (i * cell_size_x, height, j * cell_size_z). The
    cell that starts there has the number j * (columns - 1) + i, and its triangles are 2 * cell and
    2 * cell + 1.

    columns: The number of samples along x, which is at least 2.
    rows: The number of samples along z, which is at least 2.
    cell_size_x: The distance between columns, in metres. Default 1.
    cell_size_z: The distance between rows, in metres. Default 1.
    heights: The columns * rows heights in metres, row after row, in single precision.
    holes: The numbers of the cells that are left out, in any order. At least one cell must remain.
    materials: The material index of each cell. Without this list, every index is 0.
    """

    columns: int
    rows: int
    cell_size_x: float
    cell_size_z: float
    heights: Numbers
    holes: Numbers
    materials: Numbers


class Hello(TypedDict, total=False):
    """Opens the conversation, and must be the first request. The server refuses it if it gives a
    protocol, a file format or a precision other than the server's own, or a simulation revision
    that the server lacks.

    simulation_revision: The simulation revision of the worlds that this client creates, unless
        their scenes or snapshots state another.
    token: The server's token, which owns every world, or the token of a Pass for one world. A
        server that has no token treats a client without one as the owner of every world.
    role: The role to take, if it should be lower than the one that the token gives. It suits a tool
        that must not change anything.
    newest_revision: The newest simulation revision that this client can predict. It defaults to
        `simulation_revision`. The client cannot join a match of a later revision, and its worlds
        have no later one unless it asks for that.
    """

    protocol_version: int
    format_version: int
    simulation_revision: int
    precision: Precision
    token: str
    role: Role
    newest_revision: int


@dataclass(frozen=True, slots=True)
class Hit:
    """A shape that a query found. A query returns at most one hit for each shape.

    triangle: The index of a mesh's triangle or a compound's child, and the lowest one if several
        tie. It is 0 for other shapes.
    fraction: The fraction of a cast's translation at which the hit occurs, from 0 to 1. It is 0 for
        other queries.
    distance: The distance in metres that a cast travelled, or the distance to the closest point. It
        is 0 for an overlap.
    point: The point on the surface that was hit. If the query overlaps the shape, it is the query's
        own position.
    normal: The unit normal, which points out of the surface toward the query's ray, shape or point.
        It is zero if the query overlaps the shape.
    """

    body: int
    shape: int
    triangle: int
    fraction: float
    distance: float
    point: tuple[float, float, float]
    normal: tuple[float, float, float]


class Hull(TypedDict, total=False):
    """The convex hull of some points, which must enclose a volume."""

    points: Rows


@dataclass(frozen=True, slots=True)
class InputReceipt:
    """The answer to SendInput.

    accepted: Whether the input was taken. It is false if that tick's input was already known, or
        had been substituted.
    next_input_tick: The first tick that lacks the player's input.
    ticks_ahead: The number of ticks by which the player's inputs are early. A player who is more
        than a few ahead should slow down, and one below 0 is late.
    """

    accepted: bool
    next_input_tick: int
    ticks_ahead: int
    tick: int
    confirmed_tick: int


class Invite(TypedDict, total=False):
    """Returns the pass for a role in this world. Its token is the same each time until the pass
    ends. A pass that is returned to an owner's pass ends when that one does.

    role: Default "spectator".
    player: The player's id. For another role, it is any number that tells that role's passes apart.
    lifetime_s: The number of seconds from now after which the pass expires. If it is left out, a
        new pass lasts as long as the world does, and an existing one keeps its expiry.
    """

    role: Role
    player: int
    lifetime_s: int


class JoinMatch(TypedDict, total=False):
    """Makes this connection a peer, which runs the simulation itself. It replaces the player's
    earlier peer. A player who is not in the match enters it now. MatchMessages and Notices then
    come under this request's id.

    player: The player to join as. It defaults to the player of the pass, and only an owner may name
        another. With 0, the peer only follows the match.
    known_geometry: The content hashes of the geometry that the client has, which need not be sent.
    rules: The rules that the client predicts with. The request is refused if the match's rules
        declare another name or version.
    """

    player: int
    known_geometry: Numbers
    rules: RulesIdentity


class JointDef(TypedDict, total=False):
    """The definition of a joint, which `create_joint` adds to the world. Creating a joint wakes
    both bodies, except that a filter joint wakes them only if they touch.

    collide_connected: Whether the two bodies still collide with each other. Default False.
    force_threshold: The force in newtons above which the reaction in any substep overloads the
        joint. The default is 0, which means never.
    torque_threshold: The torque in N m above which the reaction in any substep overloads the joint.
        The default is 0, which means never.
    breakable: Whether an overload destroys the joint, with a `joint_break` event. If not, each tick
        with an overload has a `joint_overload` event. The default is true.
    """

    id: int
    name: str
    body_a: int
    body_b: int
    frame_a: Frame
    frame_b: Frame
    collide_connected: bool
    spherical: Spherical
    revolute: Revolute
    weld: Weld
    distance: Distance
    prismatic: Prismatic
    wheel: Wheel
    motor: MotorJoint
    parallel: Parallel
    filter: FilterJoint
    six_axis: SixAxis
    force_threshold: float
    torque_threshold: float
    breakable: bool


@dataclass(frozen=True, slots=True)
class JointState:
    """The reaction of a joint, and the relative pose and velocity of its frames.

    force: The force that the joint applied to body b in the last substep in which it was awake, in
        world axes. It acts at frame b's origin. Body a received the opposite.
    torque: The torque that the joint applied to body b in the last substep in which it was awake,
        in world axes. Body a received the opposite.
    translation: The position of frame b's origin in frame a. For a distance joint, its length is
        the joint's length.
    angles: The angles about x, y and z. For a wheel or a six-axis joint, they are those of its
        axes. For other kinds, x and y are the swing's rotation vector, and z is the twist or the
        hinge's angle.
    linear_velocity: The velocity of frame b, as seen from frame a.
    angular_velocity: The angular velocity of frame b, as seen from frame a.
    turns: The whole turns that a hinge has made, so that its full angle is the z of `angles` plus 2
        pi times this. It is 0 in revision 1.
    """

    joint: int
    body_a: int
    body_b: int
    force: tuple[float, float, float]
    torque: tuple[float, float, float]
    translation: tuple[float, float, float]
    angles: tuple[float, float, float]
    linear_velocity: tuple[float, float, float]
    angular_velocity: tuple[float, float, float]
    turns: int


class LeaveMatch(TypedDict, total=False):
    """Takes a player out of the match, and ends this connection's peer if it is that player's. A
    player who only disconnects stays in the match.

    player: The player's id. It defaults to the player of the pass, and only an owner may name
        another.
    tick: The tick at which the player leaves. It defaults to the present one.
    """

    player: int
    tick: int


class LieDown(TypedDict, total=False):
    """Makes a figure lie down on its back, where it stands.

    head: The direction in which the head will lie. By default it lies behind the figure.
    """

    figure: int
    head: Numbers


class LinearMotor(TypedDict, total=False):
    """A motor that drives a translation or a distance at a speed.

    speed: The target speed, in m/s. The default is 0.
    max_force: The greatest force, in newtons. It is required, and 0 turns the motor off.
    """

    speed: float
    max_force: float


class LinearSpring(TypedDict, total=False):
    """A spring that pulls a translation or a distance toward a target.

    frequency: The frequency at which the two bodies alone would oscillate, in Hz up to 10,000. It
        is required, and 0 turns the spring off.
    damping_ratio: The damping ratio, up to 1,000. The default is 1, which is the least that does
        not overshoot.
    target: The target in metres. The default is 0.
    max_force: The greatest force, in newtons. The default is 1e15.
    """

    frequency: float
    damping_ratio: float
    target: float
    max_force: float


class ListRecordings(TypedDict, total=False):
    """Lists the recordings of the data folder in order of their names.

    prefix: The text that the names must start with.
    after: The name after which the list starts, such as the last one of the previous page.
    limit: The most recordings to return. Default 100.
    """

    prefix: str
    after: str
    limit: int


class ListResults(TypedDict, total=False):
    """Lists the stored results in order of their worlds' names.

    after: The name after which the list starts, such as the last one of the previous page.
    limit: The most results to return. Default 100.
    """

    after: str
    limit: int


class ListRules(TypedDict, total=False):
    """Lists the rules that new matches can use."""


class ListWorlds(TypedDict, total=False):
    """Describes the server's worlds. After a restart, it waits until all of them are back."""


class LoadSnapshot(TypedDict, total=False):
    """Replaces a world's state with a snapshot, and ends its scene's script. The world takes the
    snapshot's simulation revision. A running recording is finished, and a new one that is linked to
    it starts.

    recording: The name of the recording that starts. After a running recording NAME, it defaults to
        the first free name of NAME.2, NAME.3 and so on.
    """

    snapshot_bytes: SnapshotBytes
    stored_snapshot: StoredSnapshot
    recording: str


class LoadState(TypedDict, total=False):
    """Returns a world to a saved state, with the same effects as LoadSnapshot."""

    name: str


class Locks(TypedDict, total=False):
    """The world axes along which a body cannot move, and those about which it cannot turn.

    x: Default False.
    y: Default False.
    z: Default False.
    about_x: Default False.
    about_y: Default False.
    about_z: Default False.
    """

    x: bool
    y: bool
    z: bool
    about_x: bool
    about_y: bool
    about_z: bool


@dataclass(frozen=True, slots=True)
class MatchEnded:
    """A message that tells a subscriber of results that a match has ended."""

    result: MatchResult


@dataclass(frozen=True, slots=True)
class MatchInfo:
    """A summary of a match. Its counters are totals since the match started, or since the server
    did if that was later.

    players: The ids of the players that the world has at its present tick.
    rollback_body_ticks: The awake bodies of all the ticks that rollbacks have redone, and how many
        of those took the result that they had before. The second over the first is the share that
        was reused.
    finished: Whether the game's finish is confirmed, so that the match is over.
    finish_tick: The tick at which `finish_game` was given, and its result.
    rules: The rules that the match runs. It is absent if it runs none.
    awaited_players: The players for whom the match waits before its clock runs.
    """

    players: list[int]
    peers: int
    rollbacks: int
    deepest_rollback_ticks: int
    substituted_inputs: int
    checks_compared: int
    desyncs: int
    rollback_body_ticks: int
    reused_body_ticks: int
    finished: bool
    finish_tick: int
    result: builtins.bytes
    rules: RulesIdentity | None
    awaited_players: list[int]


class MatchMessage(TypedDict, total=False):
    """One message between a predicting session and a match. It may be lost or repeated."""

    bytes: Bytes


@dataclass(frozen=True, slots=True)
class MatchMessages:
    """The match's messages for one peer. They come after each tick, and also after each Exchange
    while the world is not in real time.
    """

    messages: Sequence[MatchMessage]


@dataclass(frozen=True, slots=True)
class MatchMoved:
    """The answer to MoveMatch.

    address: The address at which clients now reach the match.
    tick: The confirmed tick at which the other server took over.
    """

    address: str
    tick: int


@dataclass(frozen=True, slots=True)
class MatchNews:
    """The events that a match has predicted, confirmed or cancelled, and the batches that it has
    refused. It is sent only when there are some.

    rollback_ticks: The number of ticks that were re-simulated.
    missed: The number of MatchNews before this one that were left out because the client did not
        read.
    """

    tick: int
    confirmed_tick: int
    rollback_ticks: int
    events: Sequence[EventNotice]
    refused: Sequence[RefusedBatch]
    missed: int


@dataclass(frozen=True, slots=True)
class MatchResult:
    """How a match that CreateMatch made has ended.

    world: The name that the match's world had.
    id: The id that CreateMatch returned. No other match has it, so it reveals a repeated delivery.
    result: What the rules gave to `finish_game`.
    result_text: The same as text. It is absent unless those bytes are UTF-8.
    hash: The world hash at the last tick.
    players: The players that the match was made for.
    absent_players: Those of them who never joined.
    recordings: The names of the match's recordings in the order of their ticks. They are on this
        server.
    memory: The declared values of the rules' memory at the last tick.
    created_at: When the match was made and when it ended, in seconds since 1970 UTC.
    server: The address at which clients reach the server on which the match ended, if it has been
        told.
    """

    world: str
    id: str
    reason: EndReason
    result: builtins.bytes
    result_text: str
    last_tick: int
    hash: int
    rules: RulesIdentity | None
    level: str
    seed: int
    players: list[int]
    absent_players: list[int]
    recordings: Sequence[str]
    metadata: Sequence[MetadataEntry]
    memory: Sequence[NamedValue]
    created_at: int
    ended_at: int
    desyncs: int
    server: str


class MatchSettings(TypedDict, total=False):
    """The settings of a match, which are the same on every peer.

    input_delay_ticks: The input delay. A peer's input counts for the tick that is this far ahead of
        its own, and each tick of delay hides a tick of latency.
    deadline_ticks: The number of ticks after which a missing input is substituted. With 0, the
        match waits for it. Default 20.
    substitute: Default "idle".
    max_prediction_ticks: The most ticks that a peer may run past the confirmed tick before it
        waits. It must be more than `deadline_ticks`. Default 40.
    history_ticks: The number of past ticks that keep a checkpoint. Those beyond the predicted ticks
        serve lag compensation and desync reports. Default 64.
    max_lead_ticks: The most ticks by which an input, a join, a leave or a scheduled batch may be
        ahead of the present. Default 600.
    max_scheduled_batches: The most scheduled batches that may wait for their ticks to be confirmed.
        Default 4096.
    check_interval_ticks: The interval between state checks. Clients report the hash and digest of
        the confirmed ticks that are multiples of it. Default 1.
    event_slack_ticks: The most ticks by which a rollback may move a predicted event that still
        counts as the same event. Default 2.
    """

    input_delay_ticks: int
    deadline_ticks: int
    substitute: Substitute
    max_prediction_ticks: int
    history_ticks: int
    max_lead_ticks: int
    max_scheduled_batches: int
    check_interval_ticks: int
    event_slack_ticks: int


@dataclass(frozen=True, slots=True)
class MatchWelcome:
    """Everything that a peer needs to join a match that is under way.

    peer: The number that identifies this peer until it leaves or joins again.
    player: The peer's player, or 0 for a spectator.
    snapshot: A snapshot of the confirmed tick, without geometry.
    geometry: The geometry that the snapshot needs, except for what the peer said that it has.
    facts: The timeline's entries since the confirmed tick, in the compact form of the host's
        messages.
    log_position: The position in the host's log from which its messages continue.
    host_tick: The host's present tick.
    next_input_tick: The first tick for which the host awaits this player's input.
    rules: The rules that a server runs in the match. It is absent if it runs none.
    waiting: Whether a server's clock stands still until other players have joined. The peer should
        then not step until it gets the notice Resumed, or hears that the host has stepped.
    """

    peer: int
    player: int
    settings: MatchSettings
    snapshot: builtins.bytes
    geometry: Sequence[GeometryBytes]
    facts: builtins.bytes
    log_position: int
    host_tick: int
    next_input_tick: int
    rules: RulesIdentity | None
    waiting: bool


class Material(TypedDict, total=False):
    """The properties of a surface.

    friction: The coefficient of friction. Default 0.6.
    restitution: The fraction of an impact's speed that a bounce gives back, from 0 to 1.
    rolling_resistance: The coefficient of rolling resistance. The resisting torque is this times
        the rolling shape's radius times its load. Two surfaces use the greater of their values.
    conveyor_velocity: The velocity at which the surface moves while the shape stays in place, in
        the shape's frame. Only the part along the surface counts.
    friction_combine: The rule that mixes this friction with that of the other surface. Default
        "default".
    restitution_combine: The rule that mixes this restitution with that of the other surface.
        Default "default".
    """

    friction: float
    restitution: float
    rolling_resistance: float
    conveyor_velocity: Numbers
    friction_combine: Combine
    restitution_combine: Combine


class MemoryFieldDef(TypedDict, total=False):
    """A named value, or an array of them, in the rules' memory.

    name: The name that reports show. An array's index goes in place of `[]`, or else at the end.
    type: Default "bool".
    offset: The position of the first item in the memory, in bytes.
    count: The number of items, or 0 if the field is not an array.
    stride: The number of bytes from one item to the next, or 0 for the size of the type.
    """

    name: str
    type: MemoryFieldType
    offset: int
    count: int
    stride: int


class Mesh(TypedDict, total=False):
    """A triangle mesh, for static and kinematic bodies. Both sides of a triangle collide.

    file: The path of an OBJ file that replaces the vertices and triangles, relative to the scene's
        file. Only a scene that is read from disk may name one.
    materials: The material index of each triangle. Without this list, every index is 0.
    scale: The number of metres in one unit of the `file`, such as 0.01 for centimetres. Default 1.
    up: The axis that points up in the `file`. Default "y".
    """

    vertices: Rows
    triangles: Rows
    file: str
    materials: Numbers
    scale: float
    up: UpAxis


class MetadataEntry(TypedDict, total=False):
    """One item of the user's own metadata, such as a map's name or a build number."""

    key: str
    value: str


class MotorJoint(TypedDict, total=False):
    """A joint that holds nothing rigidly, but drives frame b with a bounded force and torque.

    linear_friction: The force that resists movement, in newtons. The default is 0.
    angular_friction: The torque that resists rotation, in N m. The default is 0.
    """

    linear_spring: PositionSpring
    angular_spring: RotationSpring
    linear_motor: PositionMotor
    angular_motor: RotationMotor
    linear_friction: float
    angular_friction: float


class MoveCharacter(TypedDict, total=False):
    """Sets a character's walking velocity, makes it jump, or both. The command is refused unless
    the body is a character.

    velocity: The velocity to walk at over the ground, in m/s, which holds until it is changed. Its
        y is ignored. If it is left out, the walking velocity stays as it is.
    jump: The upward speed of a jump in m/s, from 0 to 1,000. The next step adds it if the character
        is on the ground, and otherwise drops it. 0 leaves a pending jump as it is.
    height: The height to take in metres, from twice the radius to 1,000. The feet stay where they
        are. A character crouches in the next step, and rises as soon as there is room. It needs
        revision 2.
    """

    body: int
    velocity: Numbers
    jump: float
    height: float


class MoveId(TypedDict, total=False):
    """Names one attempt to move one match.

    match: The id that the match keeps on every server.
    number: A number that is higher than that of every earlier attempt to move the match.
    """

    world: str
    match: str
    number: int


class MoveMatch(TypedDict, total=False):
    """Hands a world's running match to another server, with its passes and its recordings, and
    answers once that server runs it. Clients follow by themselves. Only the owner of every world
    may send this request.

    to: The address of the other server, which must have this one's token and the match's rules.
    client_address: The address at which clients reach the other server. It defaults to that
        server's `--advertise`, or else to `to`.
    """

    to: str
    client_address: str


class MoveToRevision(TypedDict, total=False):
    """Moves a world to a later simulation revision, and keeps its state and its script. A running
    recording is finished, and a new one that is linked to it starts. The history starts again. The
    request does nothing if the world has that revision, and is refused for an earlier one, during a
    match, and while any tick is not confirmed.

    recording: The name of the recording that starts, which defaults as that of LoadSnapshot does.
    """

    revision: int
    recording: str


@dataclass(frozen=True, slots=True)
class NamedValue:
    """One number or flag in the rules' memory.

    name: The name that the rules have declared, such as `score[1]` or `goal.x`.
    value: The value, which for a flag is 0 or 1. It is absent if it is not finite.
    text: The value as text, which is exact even for a whole number above 2^53.
    """

    name: str
    value: float | None
    text: str


@dataclass(frozen=True, slots=True)
class NewMatch:
    """The answer to CreateMatch.

    id: The id that the match's result will have.
    passes: The passes of the players, in the order of the request.
    spectator_pass: A pass for spectators.
    """

    id: str
    info: WorldInfo
    passes: Sequence[Pass]
    spectator_pass: Pass


@dataclass(frozen=True, slots=True)
class Notice:
    """A message that tells a world's subscribers of something that happened to it.

    message: A description for people to read.
    moved_to: The address of the server that the world's match has moved to, if it has. The same
        token is valid there.
    result: The result, if the notice ends a match that CreateMatch made. Players and spectators get
        notices too, so it lacks the metadata and the recordings.
    """

    kind: NoticeKind
    message: str
    info: WorldInfo
    moved_to: str
    result: MatchResult | None


@dataclass(frozen=True, slots=True)
class OfferAccepted:
    """The answer to OfferMatch.

    server_address: The address at which other servers reach this very server, if it has been told.
    client_address: The address at which clients reach it, if it has been told.
    """

    server_address: str
    client_address: str


class OfferMatch(TypedDict, total=False):
    """Asks another server whether it would take a match, and has it keep a place for a short time.

    recordings: The names of the recordings that will be copied.
    """

    move: MoveId
    rules: RulesIdentity
    simulation_revision: int
    recordings: Sequence[str]


class Overlap(TypedDict, total=False):
    """Finds the shapes that a given shape overlaps.

    max_hits: The most hits to return, from 1 to 4,096. Those with the lowest ids are kept. Default
        4096.
    """

    shape: QueryShape
    filter: QueryFilter
    max_hits: int


class Parallel(TypedDict, total=False):
    """A joint that keeps the frames' z axes parallel, and leaves every other motion free.

    spring: A spring that replaces the rigid constraint while it is on. It does not act about the z
        axis.
    """

    spring: RotationSpring


@dataclass(frozen=True, slots=True)
class Pass:
    """The credentials that Hello needs for a role in one world.

    expires_at: When the pass expires, in seconds since 1970 UTC. It is absent if the pass does not
        expire.
    """

    role: Role
    player: int
    token: str
    expires_at: int | None


@dataclass(frozen=True, slots=True)
class PastPose:
    """The pose of a body at a past tick, as `read_past_pose` returns it.

    tick: The tick that was read, after clamping.
    enabled: Whether the body was enabled. A search does not meet a body that was not.
    height: The height that a character had, in metres. It is 0 for other bodies.
    """

    body: int
    tick: int
    position: tuple[float, float, float]
    rotation: tuple[float, float, float, float]
    enabled: bool
    height: float


class PoseFigure(TypedDict, total=False):
    """Makes a figure's bones follow a pose that the game gives, until the next pose or a change of
    mode.

    bones: The pose of each bone that the figure has. All must be within 10 m of the first.
    """

    figure: int
    bones: Sequence[BonePose]


class PositionMotor(TypedDict, total=False):
    """A motor that drives frame b's origin at a velocity.

    velocity: The target velocity in frame a, in m/s. The default is zero.
    max_force: The greatest force in any direction, in newtons. It is required, and 0 turns the
        motor off.
    """

    velocity: Numbers
    max_force: float


class PositionSpring(TypedDict, total=False):
    """A spring that pulls frame b's origin toward a point.

    frequency: The frequency at which the two bodies alone would oscillate, in Hz up to 10,000. It
        is required, and 0 turns the spring off.
    damping_ratio: The damping ratio, up to 1,000. The default is 1, which is the least that does
        not overshoot.
    target: The target point, in frame a. The default is frame a's origin.
    max_force: The greatest force in any direction, in newtons. The default is 1e15.
    """

    frequency: float
    damping_ratio: float
    target: Numbers
    max_force: float


class PrepareMove(TypedDict, total=False):
    """Carries a match that its server has stopped. The other server stores it, but does not run it
    yet.

    world_file: The world's WorldFile, as JSON.
    snapshot: A snapshot of the confirmed tick.
    follows: The recording that ends at that tick, if the world is being recorded.
    connected_players: The players who were connected, and for whom the match waits briefly before
        it goes on.
    """

    move: MoveId
    world_file: str
    snapshot: Bytes
    follows: PreviousRecording
    unconfirmed: UnconfirmedTicks
    connected_players: Numbers


class PreviousRecording(TypedDict, total=False):
    """The recording that ended where this one began, as when a world loads a snapshot.

    name: The name of that recording's file, without its folder.
    checksum: The checksum of that recording's End record. It is 0 if that recording is damaged.
    reason: Default "load".
    """

    name: str
    last_tick: int
    checksum: int
    reason: LinkReason


class Prismatic(TypedDict, total=False):
    """A slider along frame a's z axis that does not turn, or one sliding axis of another kind of
    joint. Without limits, it slides freely.

    limits: The limits of the translation, in metres.
    friction: The force that resists sliding, in newtons. The default is 0.
    damping: The viscous damping, in N s/m. The default is 0. It needs revision 2.
    force: A steady force along the axis on body b, in newtons. Body a takes the opposite. It needs
        revision 2.
    """

    limits: Numbers
    spring: LinearSpring
    motor: LinearMotor
    friction: float
    damping: float
    force: float


@dataclass(frozen=True, slots=True)
class Progress:
    """A report of how far a running Step has come.

    last_tick: The tick at which the request will end.
    """

    tick: int
    confirmed_tick: int
    last_tick: int


class Query(TypedDict, total=False):
    """One question about a world. Asking it changes nothing."""

    cast_ray: CastRay
    cast_shape: CastShape
    overlap: Overlap
    closest_point: ClosestPoint
    read_character: ReadCharacter
    read_body: ReadBody
    read_contacts: ReadContacts
    read_overlaps: ReadOverlaps
    read_joint: ReadJoint
    read_figure: ReadFigure
    seat_spot: SeatSpot
    bedroll_spot: BedrollSpot
    farthest_flesh: FarthestFlesh
    read_vehicle: ReadVehicle
    read_past_pose: ReadPastPose
    read_game: ReadGame
    read_memory: ReadMemory


class QueryFilter(TypedDict, total=False):
    """A filter that chooses which shapes a query sees. Without one, a query sees every shape but
    sensors.

    mask: Only shapes whose category shares a bit with this mask are seen. Default
        18446744073709551615.
    ignore: The ids of up to 1,024 bodies to skip. They need not exist.
    static_bodies: Default True.
    kinematic_bodies: Default True.
    dynamic_bodies: Whether dynamic bodies other than characters are seen. Default True.
    characters: Default True.
    sensors: Default False.
    tick: A past tick at which to meet the bodies that have `pose_history_ticks`. Other bodies are
        met as they are now. Every value is valid: a tick that is older than a body's history counts
        as the oldest in it, and the present tick or a later one means now.
    """

    mask: int
    ignore: Numbers
    static_bodies: bool
    kinematic_bodies: bool
    dynamic_bodies: bool
    characters: bool
    sensors: bool
    tick: int


@dataclass(frozen=True, slots=True)
class QueryResult:
    """The answer to one query. Each kind of query fills its own fields.

    not_found: Whether the query names something that the world does not have.
    hits: The hits, sorted by fraction, distance, body and shape. The list is empty if nothing was
        hit.
    character: The result of `read_character`.
    body: The result of `read_body`.
    contacts: The result of `read_contacts`.
    overlaps: The result of `read_overlaps`.
    joint: The result of `read_joint`.
    figure: The result of `read_figure`.
    spot: The result of `seat_spot` or `bedroll_spot`.
    vehicle: The result of `read_vehicle`.
    past_pose: The result of `read_past_pose`.
    game: The result of `read_game`.
    memory: The result of `read_memory`.
    """

    not_found: bool
    hits: Sequence[Hit]
    character: CharacterState | None
    body: BodyInfo | None
    contacts: Sequence[Contact]
    overlaps: Sequence[SensorOverlap]
    joint: JointState | None
    figure: FigureState | None
    spot: Spot | None
    vehicle: VehicleState | None
    past_pose: PastPose | None
    game: GameState | None
    memory: builtins.bytes


class QueryShape(TypedDict, total=False):
    """A convex shape that is placed in the world for a query. It has either a `kind` or a
    `geometry`.

    geometry: The id of a hull geometry. If there is no such hull, the result says `not_found`.
    """

    sphere: Sphere
    box: Box
    capsule: Capsule
    hull: Hull
    cylinder: RoundCylinder
    geometry: int
    position: Numbers
    rotation: Numbers


class RagdollDef(TypedDict, total=False):
    """The definition of a ragdoll, which stands upright and has twelve capsule bones, or fourteen
    with ankles. The whole ragdoll is refused if one of the ids that it needs is taken.

    name: The prefix of the names. Each bone and joint is named `NAME.PART`, or just `PART` without
        a prefix. The filter joints have no names.
    position: The point on the ground between the feet.
    facing: The direction to face, whose y is ignored. The default is [0, 0, 1].
    height: The height in metres, from 0.05 to 100. Default 1.8.
    physique: Default "average".
    ankles: Whether the feet are bones of their own, rather than fixed to the calves. It defaults to
        whether the physique has feet, and true is refused if it has none.
    first_body: The first of the 14 consecutive body ids that the bones take theirs from.
    first_joint: The first of the 19 consecutive joint ids that the joints take theirs from. It
        defaults to `first_body`.
    linear_velocity: The initial velocity of every bone.
    joint_friction: The factor, up to 1,000, that multiplies the friction in the joints. That
        friction already suits the ragdoll's size. Default 1.
    category: The collision category bits of every shape, as in ShapeDef. Default 1.
    mask: The categories that every shape collides with, as in ShapeDef. Default
        18446744073709551615.
    pose_history_ticks: The number of past ticks for which each bone's pose is kept, as in BodyDef.
    """

    name: str
    position: Numbers
    facing: Numbers
    height: float
    physique: Physique
    ankles: bool
    first_body: int
    first_joint: int
    linear_velocity: Numbers
    joint_friction: float
    category: int
    mask: int
    pose_history_ticks: int


class RaiseEvent(TypedDict, total=False):
    """Makes the next step report an event of the kind `game`, such as a goal.

    code: The game's own number for what happened, up to 2^53 - 1.
    subject: The game's own number for what it happened to, up to 2^53 - 1.
    """

    code: int
    subject: int


class ReadBody(TypedDict, total=False):
    """Reads a body's mass and options. If there is no such body, the result says `not_found`."""

    body: int


class ReadCharacter(TypedDict, total=False):
    """Reads a character's state. If there is no such character, the result says `not_found`."""

    body: int


class ReadContacts(TypedDict, total=False):
    """Reads the contacts that a body had in the last step, with their impulses. If there is no such
    body, the result says `not_found`.
    """

    body: int


class ReadFigure(TypedDict, total=False):
    """Reads a figure's state. If there is no such figure, the result says `not_found`.

    mesh: Whether the result includes the mesh as it is drawn now. Default False.
    skin: Whether the result includes the mesh at rest with its weights, for the caller to skin.
        Default False.
    """

    figure: int
    mesh: bool
    skin: bool


class ReadGame(TypedDict, total=False):
    """Reads the rules' declaration, and the game's parameters, seed and result.

    with_fields: Whether the result lists the fields of the rules' memory. Default False.
    """

    with_fields: bool


class ReadJoint(TypedDict, total=False):
    """Reads a joint's state. If there is no such joint, the result says `not_found`."""

    joint: int


class ReadMemory(TypedDict, total=False):
    """Reads the rules' memory, or the part of a range that lies within it. The rules themselves see
    it as it was when they were called.

    offset: The position of the first byte to read.
    max_bytes: The most bytes to read. It defaults to all of them.
    """

    offset: int
    max_bytes: int


class ReadOverlaps(TypedDict, total=False):
    """Reads the shapes that are inside a body's sensors, and the sensors that the body is inside,
    as of the last step. If there is no such body, the result says `not_found`.
    """

    body: int


class ReadPastPose(TypedDict, total=False):
    """Reads where a search with this `tick` in its filter meets a body. If there is no such body,
    or it was created in that tick or later, the result says `not_found`.

    tick: The tick to read. It is clamped to the body's `pose_history_ticks` before the present, and
        to the present.
    """

    body: int
    tick: int


class ReadRecording(TypedDict, total=False):
    """Reads a part of a recording's file.

    offset: The position in the file of the first byte to read.
    max_bytes: The most bytes to read. The server returns no more than 4 MiB at a time.
    """

    name: str
    offset: int
    max_bytes: int


class ReadResult(TypedDict, total=False):
    """Returns the result of a match that has ended. It fails with the code InUse while the match
    runs, and says where a match has gone if it was moved to another server.

    world: The name that the match's world had.
    """

    world: str


class ReadRulesMemory(TypedDict, total=False):
    """Reads the rules' memory at the confirmed tick, by the names that the rules have declared.

    with_bytes: Whether the result includes the memory's bytes too. Default False.
    """

    with_bytes: bool


class ReadServer(TypedDict, total=False):
    """Describes the server's room for matches."""


class ReadState(TypedDict, total=False):
    """Reads a world's settings, and the states and names of its bodies.

    bodies: The ids of the bodies to read, in the order wanted. With no ids, all bodies are read in
        ascending id order.
    with_digest: Whether the result includes the digest. Default False.
    at_tick: The tick of the world's history to read, instead of the present.
    """

    bodies: Numbers
    with_digest: bool
    at_tick: int


class ReadVehicle(TypedDict, total=False):
    """Reads a vehicle's state. If there is no such vehicle, the result says `not_found`."""

    vehicle: int


@dataclass(frozen=True, slots=True)
class RecordingList:
    """The answer to ListRecordings.

    has_more: Whether further recordings follow the last of these.
    """

    recordings: Sequence[StoredRecording]
    has_more: bool


@dataclass(frozen=True, slots=True)
class RecordingPart:
    """The answer to ReadRecording.

    size_bytes: The size of the whole file.
    running: Whether a world is still writing the file.
    """

    bytes: builtins.bytes
    size_bytes: int
    running: bool


@dataclass(frozen=True, slots=True)
class RefusedBatch:
    """A batch of the timeline that the world refused, in a tick that is now confirmed.

    sender: The sender that scheduled the batch, or 0 for a batch that the owner applied directly.
    """

    tick: int
    sender: int
    sequence: int
    code: ErrorCode
    field: str
    message: str


class ReleaseWorld(TypedDict, total=False):
    """Lets a held world go on. Only the owner of every world may send this request.

    tick: The tick that a world which has lost confirmed ticks goes on from, with the last state
        that could be rebuilt. It defaults to the first tick after the lost ones, and must be given
        if the server cannot tell which that is.
    rules: The name of other rules for the world's match to go on with, if the server lacks its own.
    rules_version: Their version, which defaults to the newest that the server has.
    """

    tick: int
    rules: str
    rules_version: str


class ReloadRules(TypedDict, total=False):
    """Has the server look again at the files and folders that its operator gave with `--rules`, as
    SIGHUP does. Running matches keep the rules that they have.
    """


class RemovePlayer(TypedDict, total=False):
    """Marks a player as leaving, so that the rules see it one last time. The next step removes it.
    """

    player: int


class RemoveShape(TypedDict, total=False):
    """Removes a shape from a body. The body's mass is updated, and what the shape touched wakes.
    """

    body: int
    shape: int


class ReportState(TypedDict, total=False):
    """Carries the confirmed state that the match has asked a peer for after a desync."""

    tick: int
    snapshot: Bytes


@dataclass(frozen=True, slots=True)
class ResultList:
    """The answer to ListResults.

    has_more: Whether further results follow the last of these.
    """

    results: Sequence[MatchResult]
    has_more: bool


class Revoke(TypedDict, total=False):
    """Ends a Pass and the passes that were returned to it. It closes their connections, and
    withdraws the inputs and the scheduled batches that they sent for ticks still to come.

    role: Default "spectator".
    """

    role: Role
    player: int


class Revolute(TypedDict, total=False):
    """A hinge about the frames' z axis, or one rotational axis of another kind of joint. Without
    limits, it turns freely.

    limits: The limits of the angle in radians, from -pi to pi. From revision 2, those of an angle
        about z may be from -10,000 to 10,000.
    friction: The torque that resists turning, in N m. The default is 0.
    damping: The viscous damping, in N m s/rad. The default is 0. It needs revision 2.
    torque: A steady torque about the axis on body b, in N m. Body a takes the opposite. It needs
        revision 2.
    """

    limits: Numbers
    spring: AngularSpring
    motor: AngularMotor
    friction: float
    damping: float
    torque: float


class Rewind(TypedDict, total=False):
    """Returns a world to a tick of its history. The tick must not be below the confirmed one."""

    tick: int


class RotationMotor(TypedDict, total=False):
    """A motor that drives frame b at an angular velocity.

    velocity: The target angular velocity in frame a, in rad/s. The default is zero.
    max_torque: The greatest torque about any axis, in N m. It is required, and 0 turns the motor
        off.
    """

    velocity: Numbers
    max_torque: float


class RotationSpring(TypedDict, total=False):
    """A spring that turns frame b toward a rotation, by the shortest way.

    frequency: The frequency at which the two bodies alone would oscillate, in Hz up to 10,000. It
        is required, and 0 turns the spring off.
    damping_ratio: The damping ratio, up to 1,000. The default is 1, which is the least that does
        not overshoot.
    target: The target rotation, in frame a. The default is no rotation.
    max_torque: The greatest torque about any axis, in N m. The default is 1e15.
    """

    frequency: float
    damping_ratio: float
    target: Numbers
    max_torque: float


class RoundCylinder(TypedDict, total=False):
    """A truly round cylinder that lies along its y axis, centred on the origin. It needs revision
    2.

    half_height: Half the distance between the ends.
    """

    radius: float
    half_height: float


class RulesIdentity(TypedDict, total=False):
    """The name and version of a game's rules.

    declared: Whether the rules declare these themselves. If not, the name is the stem of their
        library's file, and the version is a digest of its bytes. Default True.
    """

    name: str
    version: str
    declared: bool


@dataclass(frozen=True, slots=True)
class RulesList:
    """The answer to ListRules and ReloadRules.

    rules: The rules, sorted by name and then from the oldest version to the newest.
    errors: The reason for each library that could not be loaded the last time.
    """

    rules: Sequence[RulesIdentity]
    errors: Sequence[str]


@dataclass(frozen=True, slots=True)
class RulesMemory:
    """The answer to ReadRulesMemory.

    omitted_values: The number of declared values that were left out because there are too many.
    """

    tick: int
    values: Sequence[NamedValue]
    omitted_values: int
    bytes: builtins.bytes


class SaveSnapshot(TypedDict, total=False):
    """Takes a snapshot of a world, and returns it or stores it on the server.

    name: The name under which to store the snapshot in the data folder, instead of returning it.
        Only the owner of every world may give one.
    replace: Whether a stored snapshot of that name may be replaced. Default False.
    at_tick: The tick of the world's history to save, instead of the present.
    """

    name: str
    replace: bool
    at_tick: int


class SaveState(TypedDict, total=False):
    """Keeps a world's present state in the server's memory under a name."""

    name: str


@dataclass(frozen=True, slots=True)
class SavedSnapshot:
    """The answer to SaveSnapshot.

    bytes: The snapshot. It is absent if the snapshot was stored by name.
    """

    tick: int
    hash: int
    bytes: builtins.bytes


class Scene(TypedDict, total=False):
    """A world at tick 0, with a script of the commands that follow.

    ticks: The number of ticks that `reprise run` simulates unless it is told otherwise. Default
        600.
    script: The commands to apply at later moments. The entries for one tick form one batch, in the
        order listed.
    ragdolls: The ragdolls. They are created after the bodies and before the joints, so a joint may
        name their bones.
    figures: The figures. They are created just after the ragdolls.
    vehicles: The vehicles. They are created last, and need revision 2.
    game: The game's parameters and seed, which need revision 2.
    """

    settings: Settings
    ticks: int
    geometry: Sequence[GeometryDef]
    bodies: Sequence[BodyDef]
    characters: Sequence[CharacterDef]
    joints: Sequence[JointDef]
    script: Sequence[ScriptEntry]
    ragdolls: Sequence[RagdollDef]
    figures: Sequence[FigureDef]
    vehicles: Sequence[VehicleDef]
    game: StartGame


class SceneJson(TypedDict, total=False):
    """A scene in its JSON form."""

    text: str


class Schedule(TypedDict, total=False):
    """Schedules a batch for any tick of a match that is not yet confirmed. A tick's batches apply
    in order of sender and then sequence. A batch that repeats the same tick, sender and sequence is
    ignored.

    sender: Default 1.
    """

    tick: int
    sender: int
    sequence: int
    commands: Sequence[Command]


class ScriptEntry(TypedDict, total=False):
    """A command of a scene's script. It applies to the state at `tick`, before the step that leaves
    that tick.
    """

    tick: int
    create_geometry: GeometryDef
    destroy_geometry: DestroyGeometry
    create_body: BodyDef
    destroy_body: DestroyBody
    create_joint: JointDef
    destroy_joint: DestroyJoint
    apply_impulse: ApplyImpulse
    apply_angular_impulse: ApplyAngularImpulse
    apply_force: ApplyForce
    apply_torque: ApplyTorque
    set_velocity: SetVelocity
    set_pose: SetPose
    set_gravity: SetGravity
    set_body: SetBody
    set_mass: SetMass
    set_type: SetType
    enable_body: EnableBody
    disable_body: DisableBody
    wake_body: WakeBody
    sleep_body: SleepBody
    set_target: SetTarget
    add_shape: AddShape
    set_shape: SetShape
    remove_shape: RemoveShape
    set_material: SetMaterial
    explode: Explode
    set_joint: SetJoint
    create_ragdoll: RagdollDef
    create_character: CharacterDef
    move_character: MoveCharacter
    add_player: AddPlayer
    remove_player: RemovePlayer
    set_input: SetInput
    write_memory: WriteMemory
    raise_event: RaiseEvent
    create_figure: FigureDef
    destroy_figure: DestroyFigure
    walk_to: WalkTo
    sit: Sit
    stand_up: StandUp
    lie_down: LieDown
    get_up: GetUp
    set_figure_mode: SetFigureMode
    pose_figure: PoseFigure
    create_vehicle: VehicleDef
    destroy_vehicle: DestroyVehicle
    drive_vehicle: DriveVehicle
    set_vehicle: SetVehicle
    declare_rules: DeclareRules
    start_game: StartGame
    finish_game: FinishGame


class SeatSpot(TypedDict, total=False):
    """Finds the spot where `sit` would make a figure stand before it sits down. If there is no such
    figure, the result says `not_found`.

    seat: A point on the top of the seat.
    facing: The direction to face when seated. It defaults to the direction from the seat toward the
        figure.
    """

    figure: int
    seat: Numbers
    facing: Numbers


class SendInput(TypedDict, total=False):
    """Sends a player's input for one tick, from a client that is not a peer.

    player: The player's id. It defaults to the player of the pass, and only an owner may name
        another.
    tick: The tick that the input is for. It defaults to the first that lacks this player's input.
    held: The part of the input that is predicted to continue.
    once: The part of the input that is never repeated.
    """

    player: int
    tick: int
    held: Bytes
    once: Bytes


@dataclass(frozen=True, slots=True)
class SensorOverlap:
    """A shape that is inside a sensor. Overlaps are sorted by bodies, then shapes.

    body_a: The body that holds the sensor.
    """

    body_a: int
    body_b: int
    shape_a: int
    shape_b: int


@dataclass(frozen=True, slots=True)
class ServerInfo:
    """The answer to ReadServer and Drain.

    matches: The number of matches, including those that are arriving or leaving.
    free_places: The number of further matches that the server would take, which is 0 while it
        drains.
    drain_to: The address of the server that a drain hands the matches to.
    address: The address at which clients reach this server, if it has been told.
    stored_results: The number of results that the server holds.
    undelivered_results: The number of those that the operator's webhook has not yet accepted.
    """

    matches: int
    max_matches: int
    free_places: int
    draining: bool
    drain_to: str
    address: str
    stored_results: int
    undelivered_results: int


class SetBody(TypedDict, total=False):
    """Changes a body's options, and wakes it. A field that is left out stays as it is.

    locks: The new locks, which replace all six of the body's.
    """

    body: int
    name: str
    user_value: int
    linear_damping: float
    angular_damping: float
    gravity_factor: float
    bullet: bool
    gyroscopic: bool
    allow_sleep: bool
    locks: Locks
    min_substeps: int
    pose_history_ticks: int


class SetClock(TypedDict, total=False):
    """Sets the mode of a world's clock, its speed, or both. A field that is left out stays as it
    is.

    speed: The number of simulated seconds in a real second. A new world's speed is 1.
    """

    mode: ClockMode
    speed: float


class SetFigureMode(TypedDict, total=False):
    """Ends whatever a figure was doing, and makes it limp or standing.

    mode: The new mode, which is limp or standing. A figure that is made limp stays so until it is
        told to get up. Default "limp".
    """

    figure: int
    mode: FigureMode


class SetGravity(TypedDict, total=False):
    """Sets the world's gravity. If the value changes, every dynamic body wakes."""

    gravity: Numbers


class SetHistory(TypedDict, total=False):
    """Makes a world keep its recent ticks, for Rewind and `at_tick`.

    ticks: The number of ticks before the present one to keep. A new world keeps none.
    confirm_on_request: Whether ticks can be rewound until a Confirm makes them final. If not, each
        tick is confirmed as it is made. Default False.
    """

    ticks: int
    confirm_on_request: bool


class SetInput(TypedDict, total=False):
    """Replaces both parts of a player's input.

    held: The part that stays until it is replaced, such as a stick or a held key.
    once: The part that lasts for this tick only, such as a shot or a purchase.
    """

    player: int
    held: Bytes
    once: Bytes


class SetJoint(TypedDict, total=False):
    """Changes the fields of a joint that it gives, at any depth, and leaves the rest as they are.
    It wakes the bodies as `create_joint` does.

    replace: Whether `kind` is read as for a new joint, which removes the limits, springs, motors
        and friction that it leaves out. It is refused without a `kind`. Default False.
    """

    joint: int
    frame_a: Frame
    frame_b: Frame
    collide_connected: bool
    spherical: Spherical
    revolute: Revolute
    weld: Weld
    distance: Distance
    prismatic: Prismatic
    wheel: Wheel
    motor: MotorJoint
    parallel: Parallel
    filter: FilterJoint
    six_axis: SixAxis
    replace: bool
    force_threshold: float
    torque_threshold: float
    breakable: bool


class SetMass(TypedDict, total=False):
    """Replaces the overrides of a body's mass properties, and wakes the body. A property that is
    left out is computed from its shapes again.

    mass: The mass in kg, in place of what the shapes give. The shapes' inertia is scaled to match.
    centre_of_mass: The centre of mass in the body's frame, in place of what the shapes give.
    inertia: The principal moments of inertia about the centre of mass, in kg m^2, in place of what
        the shapes give.
    inertia_rotation: The rotation from the principal axes of `inertia` to the body's frame.
    """

    body: int
    mass: float
    centre_of_mass: Numbers
    inertia: Numbers
    inertia_rotation: Numbers


class SetMaterial(TypedDict, total=False):
    """Replaces a shape's own material, and wakes what it touches. Its contacts persist.

    shape: The id of the shape. If it is left out, every shape of the body changes.
    """

    body: int
    shape: int
    material: Material


class SetMetadata(TypedDict, total=False):
    """Sets items of a world's metadata, which its recording and its match's result carry. An item
    with an empty value is removed.
    """

    metadata: Sequence[MetadataEntry]


class SetPose(TypedDict, total=False):
    """Teleports a body. A field that is left out stays as it is."""

    body: int
    position: Numbers
    rotation: Numbers


class SetShape(TypedDict, total=False):
    """Replaces the whole of the body's shape that has the same id as `shape`. That id defaults to
    1. The body's mass is updated, and what the shape touched wakes.
    """

    body: int
    shape: ShapeDef


class SetTarget(TypedDict, total=False):
    """Gives a kinematic body the constant velocity that takes it to a pose, and stops it there.
    Other bodies ignore the command. A position or rotation that is left out defaults to the body's
    present one. The speed limits still apply.

    ticks: The number of ticks that the move takes. Default 1.
    """

    body: int
    position: Numbers
    rotation: Numbers
    ticks: int


class SetType(TypedDict, total=False):
    """Changes a body's type, and wakes it and what it touches. A body that becomes static stops. A
    body with a mesh, a height field or a compound cannot become dynamic.

    type: Default "dynamic".
    """

    body: int
    type: BodyType


class SetVehicle(TypedDict, total=False):
    """Changes a vehicle's tuning, and wakes it."""

    vehicle: int
    tuning: VehicleTuning


class SetVelocity(TypedDict, total=False):
    """Sets a body's linear velocity, angular velocity or both. A field that is left out stays as it
    is. A static body ignores the command.
    """

    body: int
    linear: Numbers
    angular: Numbers


class Settings(TypedDict, total=False):
    """The settings of a world. All but gravity are fixed when the world is created.

    tick_rate: The number of ticks in a simulated second. Default 60.
    substeps: The number of solver steps in each tick. More make stacks and joints stiffer. Default
        4.
    gravity: The acceleration of gravity, in m/s^2. The default is [0, -9.81, 0].
    sleep: Whether bodies at rest fall asleep. Default True.
    continuous: Whether fast bodies are swept, so that they cannot pass through static or kinematic
        shapes. Default True.
    restitution_threshold: The speed of impact, in m/s, below which bodies do not bounce. Default 1.
    restitution_passes: The number of times that the restitution pass runs. More passes settle a
        bounce that several contacts share. Default 1.
    restitution_propagation: Whether contacts that do not bounce still pass a bounce on, so that a
        pile acts as a firm floor. Every contact then takes part in each restitution pass. Default
        False.
    continuous_threshold: A body is swept when it moves by this fraction of half the thickness of
        its thinnest shape in one tick. The value is at most 0.5. A lower one keeps fast impacts
        shallower, at the cost of more sweeps. Default 0.5.
    hit_threshold: The speed of impact, in m/s, below which no hit event is raised. Default 1.
    max_bodies: The most bodies in the world. A command that would create more is refused. Default
        1000000.
    max_joints: The most joints in the world. A command that would create more is refused. Default
        1000000.
    max_contacts: The most pairs of shapes that may have overlapping bounds while one of the two is
        awake. A step that finds more is abandoned. Default 1000000.
    max_geometry_bytes: The most bytes of geometry in the world. A command that would create more is
        refused. Each triangle of a mesh or height field and each child of a compound counts as 64
        bytes, and each vertex of a hull as 256. Default 4294967296.
    revision: The simulation revision, which fixes every bit that the world computes. The default is
        the newest, or on a server the one that the client's Hello states.
    """

    tick_rate: float
    substeps: int
    gravity: Numbers
    sleep: bool
    continuous: bool
    restitution_threshold: float
    restitution_passes: int
    restitution_propagation: bool
    continuous_threshold: float
    hit_threshold: float
    max_bodies: int
    max_joints: int
    max_contacts: int
    max_geometry_bytes: int
    revision: int


class SettleMove(TypedDict, total=False):
    """Tells the other server whether it is to run a match that it has been offered, or to forget
    it. The request may be repeated.

    commit: Default False.
    """

    move: MoveId
    commit: bool


class ShapeDef(TypedDict, total=False):
    """The definition of one shape of a body. It has either a `kind` or a `geometry`.

    id: The shape's id, which is local to its body. It defaults to the shape's place in the list,
        counted from 1.
    geometry: The id of the geometry that the shape uses.
    position: The shape's position in the body's frame.
    rotation: The shape's rotation in the body's frame.
    density: The density in kg/m^3. A shape of density 0 adds no mass. Default 1000.
    friction: The coefficient of friction. Default 0.6.
    restitution: The fraction of an impact's speed that a bounce gives back, from 0 to 1.
    rolling_resistance: The coefficient of rolling resistance. The resisting torque is this times
        the rolling shape's radius times its load. Two surfaces use the greater of their values.
    conveyor_velocity: The velocity at which the surface moves while the shape stays in place, in
        the shape's frame. Only the part along the surface counts.
    friction_combine: The rule that mixes this friction with that of the other surface. Default
        "default".
    restitution_combine: The rule that mixes this restitution with that of the other surface.
        Default "default".
    materials: The materials that the geometry's material indices select. Without this list, the
        whole shape has its own material.
    scale: The factors that stretch the geometry along its own axes. A negative factor mirrors it.
        The default is [1, 1, 1].
    hit_events: Whether an impact on this shape raises a hit event. Default False.
    category: The shape's collision category bits. Two shapes collide when each one's category
        shares a bit with the other's mask. Default 1.
    mask: The categories that this shape collides with, as bits. Default 18446744073709551615.
    sensor: Whether the shape is a sensor, which reports what overlaps it, pushes nothing and has no
        mass. Default False.
    one_way: The direction, in the shape's frame, of the only side on which the shape is solid. With
        [0, 1, 0] it is a platform that bears what comes from above, and lets through what comes
        from below or from the side. Without it, the shape is solid on every side. It needs revision
        2.
    """

    id: int
    name: str
    sphere: Sphere
    box: Box
    capsule: Capsule
    cylinder: RoundCylinder
    geometry: int
    position: Numbers
    rotation: Numbers
    density: float
    friction: float
    restitution: float
    rolling_resistance: float
    conveyor_velocity: Numbers
    friction_combine: Combine
    restitution_combine: Combine
    materials: Sequence[Material]
    scale: Numbers
    hit_events: bool
    category: int
    mask: int
    sensor: bool
    one_way: Numbers


class Sit(TypedDict, total=False):
    """Makes a figure walk to the spot in front of a seat, and sit down.

    seat: A point on the top of the seat.
    facing: The direction to face when seated. It defaults to the direction from the seat toward the
        figure.
    """

    figure: int
    seat: Numbers
    facing: Numbers


class SixAxis(TypedDict, total=False):
    """A joint with three sliding and three rotational axes, each of which is locked if it is left
    out. Frame b is frame a moved along its x, y and z, and then turned about y, about the new x,
    and about the new z.

    about_x: The rotation about x. It stays within 1.5 rad of 0, because the other two angles lose
        their meaning past that. The joint stops there unless all three angles are wholly free.
    """

    x: Prismatic
    y: Prismatic
    z: Prismatic
    about_x: Revolute
    about_y: Revolute
    about_z: Revolute


class SkinDef(TypedDict, total=False):
    """A figure's skinned mesh. It shows the figure at its own height, standing on the origin with
    its arms down and facing +z.

    weights: The bone weights, from one to four for each vertex, in any order. A vertex's weights
        are scaled to a sum of 1.
    """

    vertices: Rows
    triangles: Rows
    weights: Rows


class SleepBody(TypedDict, total=False):
    """Stops a dynamic body and puts it to sleep, together with every body that contacts and joints
    link it to. The command does nothing if sleep is off for the world or for one of those bodies,
    or if a character or an awake kinematic body is linked to them.
    """

    body: int


class SnapshotBytes(TypedDict, total=False):
    """The content of a snapshot file."""

    bytes: Bytes


class Sphere(TypedDict, total=False):
    """A sphere centred on the origin."""

    radius: float


class Spherical(TypedDict, total=False):
    """A ball joint. A limit that is left out leaves that motion free.

    swing: The cone around frame a's z axis that frame b's z axis must stay inside. Each half-angle
        is from 0 to pi.
    twist: The limits of frame b's rotation about its z axis, from -pi to pi.
    friction: The torque that resists any rotation, in N m. The default is 0.
    damping: The viscous damping of any rotation, in N m s/rad. The default is 0. It needs revision
        2.
    torque: A steady torque on body b, in frame a, in N m. Body a takes the opposite. It needs
        revision 2.
    """

    swing: Numbers
    twist: Numbers
    spring: RotationSpring
    motor: RotationMotor
    friction: float
    damping: float
    torque: Numbers


@dataclass(frozen=True, slots=True)
class Spot:
    """A place for a figure to stand, as `seat_spot` and `bedroll_spot` return it.

    failure: The reason why there is no spot. Unless it is none, the other fields are zero.
    position: The point on the ground between the feet.
    """

    failure: FigureFailure
    position: tuple[float, float, float]
    facing: tuple[float, float, float]


class StandUp(TypedDict, total=False):
    """Makes a seated figure stand up. It also cancels a `sit` that is under way."""

    figure: int


class StartGame(TypedDict, total=False):
    """Starts a game at this tick, and drops the result of an earlier one. A field that is left out
    or empty stays as it is, and so does the rules' memory. It needs revision 2.

    parameters: Up to 16 KiB that the rules can read, such as a mode or a score limit.
    seed: The seed of the rules' random numbers.
    """

    parameters: BytesOrText
    seed: int


class StartMatch(TypedDict, total=False):
    """Starts a match, which steps the world by a timeline of players' inputs, and predicts, rolls
    back and confirms ticks. The clock or Step still advances it.

    settings: The match's settings. `max_lead_ticks` and `max_scheduled_batches` are lowered to the
        server's limits.
    with_rules: Whether the operator's rules run in each tick. By default they do, if the server has
        any.
    parameters: Up to 16 KiB that the rules can read. They default to the world's, and need revision
        2.
    seed: The seed of the rules' random numbers, which needs revision 2. It defaults to the world's.
        For declared rules, the server picks one if that is 0 or belongs to a finished game.
    rules: The name of the rules, which defaults to that of the server's first library.
    rules_version: Their version, which defaults to the newest that the server has.
    """

    settings: MatchSettings
    with_rules: bool
    parameters: BytesOrText
    seed: int
    rules: str
    rules_version: str


class StartRecording(TypedDict, total=False):
    """Starts to record a world from its present state. No recording is ever overwritten."""

    name: str


class Step(TypedDict, total=False):
    """Applies the commands, advances the world, and then runs the queries. A spectator may send a
    Step that has no commands and no ticks.

    commands: The commands, which form one batch and apply all or none.
    ticks: The number of ticks to advance. It may be 0, and must be 0 while the world runs in real
        time. Default 1.
    with_bodies: Whether the result lists changed and destroyed bodies. Default True.
    with_events: Whether the result lists the events. Default True.
    with_tick_hashes: Whether the result lists the hash after each tick. Default False.
    with_digest: Whether the result includes the digest. The digest reads the whole state, so it
        costs more than a tick of a world at rest. Default False.
    expected_tick: The tick that the request expects to start from, which makes it safe to repeat. A
        world that is past this tick applies no commands, and advances only as far as
        `expected_tick` + `ticks`. A world that is before it refuses the request.
    progress_ms: The interval at which the server sends a Progress while the request runs. With 0 it
        sends none.
    at_tick: The tick of the world's history to run the queries on, instead of the present.
    """

    commands: Sequence[Command]
    ticks: int
    queries: Sequence[Query]
    with_bodies: bool
    with_events: bool
    with_tick_hashes: bool
    with_digest: bool
    expected_tick: int
    progress_ms: int
    at_tick: int


@dataclass(frozen=True, slots=True)
class StepResult:
    """The answer to a Step.

    tick: The tick that the world reached.
    hash: The world hash of the bodies as they are now.
    digest: The digest of the whole state, if the request set `with_digest`.
    tick_hashes: The hash after each of the request's ticks.
    events: The events of all the request's ticks, in order.
    bodies: The present state of each body that the request created, moved, woke or put to sleep, in
        ascending id order. In a match it lists all bodies, because a rollback may move any of them.
    destroyed: The ids of the bodies that the request destroyed and did not use again, in ascending
        order.
    query_results: The results of the queries, one for each.
    confirmed_tick: The last tick that is final. If the world is being recorded, that tick has been
        written too.
    repeated: Whether the world was already past `expected_tick`, so that the commands were not
        applied.
    finished: Whether the game's finish is confirmed. A match takes no more ticks then, so the
        request may have stopped early.
    """

    tick: int
    hash: int
    digest: int | None
    tick_hashes: list[int]
    events: Sequence[Event]
    bodies: Bodies
    destroyed: list[int]
    query_results: Sequence[QueryResult]
    confirmed_tick: int
    repeated: bool
    finished: bool


class StopRecording(TypedDict, total=False):
    """Finishes a world's recording."""


@dataclass(frozen=True, slots=True)
class StoredRecording:
    """One recording of the data folder.

    running: Whether a world is still writing it.
    follows: The name of the recording that it is linked to, if it follows one.
    """

    name: str
    size_bytes: int
    running: bool
    follows: str
    form: RecordingForm


class StoredSnapshot(TypedDict, total=False):
    """The name of a snapshot in the server's data folder. Only the owner of every world may name
    one.
    """

    name: str


class Subscribe(TypedDict, total=False):
    """Subscribes to a world. The server sends a complete Update at once, then an Update of each
    confirmed tick, and the world's Notices. The request replaces the connection's earlier
    subscription to that world.

    every: The interval between updates. They come at the ticks that are multiples of it, and each
        holds everything since the one before. Default 1.
    bodies: The ids of the bodies to follow. Updates then hold only these bodies, and the events
        that name one of them. With no ids, they hold all.
    with_bodies: Default True.
    with_events: Default True.
    with_tick_hashes: Default False.
    with_match_news: Whether the server also sends MatchNews. Default False.
    """

    every: int
    bodies: Numbers
    with_bodies: bool
    with_events: bool
    with_tick_hashes: bool
    with_match_news: bool


class SubscribeResults(TypedDict, total=False):
    """Subscribes to the results of all the server's matches. The server sends a MatchEnded for each
    match that ends from now on. The request replaces the connection's earlier one.

    with_stored: Whether the server first sends the results that it has stored, so that none is
        missed. Default False.
    """

    with_stored: bool


class UnconfirmedTicks(TypedDict, total=False):
    """All that a match holds beyond its confirmed tick, for another host to go on from.

    tick: The host's present tick.
    entries: The timeline's entries since the confirmed tick, in the compact form of the host's
        messages.
    """

    confirmed_tick: int
    tick: int
    entries: Bytes
    awaited_inputs: Rows


class Unsubscribe(TypedDict, total=False):
    """Ends the connection's subscription to a world. No Update follows the answer."""


@dataclass(frozen=True, slots=True)
class Update:
    """The changes in a world since a subscription's last Update. A client that reads slowly gets
    fewer updates, each of which covers more ticks.

    tick: The confirmed tick that the update describes.
    hash: The world hash of the bodies as this update leaves them.
    after_commands: Whether the state is that after the tick's commands. If so, `hash` may differ
        from the tick's hash in a recording.
    complete: Whether `bodies` lists every body that exists, so that the client should forget any
        other.
    bodies: The states of the bodies that changed, in ascending id order.
    destroyed: The ids of the bodies that were destroyed.
    tick_hashes: The hashes of consecutive ticks, of which the last is `tick`.
    missed_events: The number of oldest events that were left out because the client did not read.
    missed_tick_hashes: The number of oldest hashes that were left out because the client did not
        read.
    """

    tick: int
    hash: int
    after_commands: bool
    complete: bool
    bodies: Bodies
    destroyed: list[int]
    events: Sequence[Event]
    tick_hashes: list[int]
    missed_events: int
    missed_tick_hashes: int


class VehicleDef(TypedDict, total=False):
    """The definition of a vehicle, which puts wheels under a dynamic body. The body's front is +z
    and its top is +y. The vehicle is destroyed with its body.

    id: The vehicle's id. Vehicles have ids of their own.
    body: The chassis, which must be dynamic, and neither a character nor part of another vehicle.
    wheels: The wheels, of which there are from 1 to 32.
    mask: The categories that the wheels ride on, among the shapes that the body's first solid shape
        collides with. Default 18446744073709551615.
    """

    id: int
    name: str
    body: int
    wheels: Sequence[WheelDef]
    tuning: VehicleTuning
    mask: int


@dataclass(frozen=True, slots=True)
class VehicleState:
    """The state of a vehicle.

    speed: The forward speed over the ground in m/s, as the last step left it.
    wheels: The wheels, in the order of their definitions.
    tuning: The tuning, with every default filled in.
    """

    id: int
    name: str
    body: int
    speed: float
    throttle: float
    brake: float
    steer: float
    handbrake: float
    wheels: Sequence[WheelState]
    tuning: VehicleTuning | None


class VehicleTuning(TypedDict, total=False):
    """How a vehicle behaves. No value depends on the mass, so one tuning suits a body of any
    weight. A field that is left out takes its default in `create_vehicle`, and stays as it is in
    `set_vehicle`.

    suspension_frequency: The frequency at which the body bounces on its springs, in hertz from 0.1
        to 100. The default is 1.5, or more for small wheels, a low floor or a tall body.
    suspension_damping: The damping ratio of that bounce, from 0 to 100. The default is 0.7.
    suspension_travel: How far a wheel rises from rest before it meets the bump stop, in metres from
        0 to 100. The default is half of the smallest radius.
    anti_roll: The stiffness that anti-roll bars add against roll, as a multiple of what the springs
        give, from 0 to 100. The default is 0.5.
    grip: A tyre's coefficient of friction as a multiple of the ground's, from 0 to 100. The default
        is 2, or up to 4 if the driven wheels bear little of the weight.
    slip: How far a tyre slips to give a force equal to its load at rest, as a share of its speed,
        from 0 to 1. The default is 0.06.
    rolling_resistance: The force that resists rolling as a share of the load, from 0 to 1. The
        default is 0.015.
    acceleration: What full throttle gives from rest, in m/s² from 0 to 1,000. The default is 5.
    top_speed: The speed at which the engine's force has faded to nothing, in m/s from 0.01 to
        1,000. The default is 50.
    reverse_speed: The same in reverse. The default is 15.
    braking: What the full brake gives if the tyres hold, in m/s² from 0 to 1,000. The default is
        10.
    handbraking: The same for the handbrake. The default is 12, which locks its wheels.
    max_steer: The steering angle at full lock, in radians from 0 to 1.5. The default is 0.6.
    steer_rate: How fast the steering follows `steer`, in full locks a second from 0.01 to 1,000.
        The default is 4.
    cornering: At speed, full lock is narrowed to the angle that gives this sideways acceleration,
        in m/s² from 0 to 1,000. The default is 10.
    weight_transfer: The largest share of a wheel's load that cornering or braking can move to other
        wheels, from 0 to 100. The tyres' forces act as high on the body as that needs, so above 1 a
        tall vehicle can roll over. The default is 0.45.
    balance: The frequency of a spring that holds the body upright while a wheel is on the ground,
        in hertz from 0 to 100. The default is 2 for a driven vehicle whose wheels are in one line,
        and else 0.
    traction_control: Whether the engine is held back so that no wheel spins. The default is true.
    anti_lock: Whether the brake is held back so that no wheel locks. The default is true.
    stability_control: Whether the leading wheels give up sideways grip so that the trailing ones do
        not slide out. The handbrake suspends it. The default is true.
    ray_wheels: Whether each wheel finds the ground with a ray instead of a sphere of its radius. A
        ray costs less, but meets a kerb all at once and drops into gaps. The default is false.
    """

    suspension_frequency: float
    suspension_damping: float
    suspension_travel: float
    anti_roll: float
    grip: float
    slip: float
    rolling_resistance: float
    acceleration: float
    top_speed: float
    reverse_speed: float
    braking: float
    handbraking: float
    max_steer: float
    steer_rate: float
    cornering: float
    weight_transfer: float
    balance: float
    traction_control: bool
    anti_lock: bool
    stability_control: bool
    ray_wheels: bool


class WakeBody(TypedDict, total=False):
    """Wakes a body and everything that rests on it, and restarts its sleep timer."""

    body: int


class WalkTo(TypedDict, total=False):
    """Makes a figure turn and walk to a point. It avoids other figures and small obstacles, but
    plans no route.

    target: The point to walk to. Its y is ignored.
    facing: The direction to face on arrival. If it is left out, the figure keeps the direction of
        its last step.
    speed: The walking speed in m/s, from 0.1 to 2. It defaults to an easy pace for the figure's
        legs, which is 0.9 at a height of 1.8 m.
    """

    figure: int
    target: Numbers
    facing: Numbers
    speed: float


@dataclass(frozen=True, slots=True)
class Welcome:
    """The server's answer to Hello, which gives its versions and the client's role.

    simulation_revision: The simulation revision of the worlds that this client creates, unless they
        state another.
    product_version: The release of the server, such as "0.1.0".
    max_frame_bytes: The largest frame in either direction, including its size prefix.
    world: The one world that the role applies to. It is absent if the role applies to all worlds.
    player: The player number of the Pass that the client gave.
    newest_revision: The newest simulation revision that the server has. It also has every earlier
        one.
    """

    protocol_version: int
    format_version: int
    simulation_revision: int
    precision: Precision
    product_version: str
    max_frame_bytes: int
    role: Role
    world: str
    player: int
    newest_revision: int


class Weld(TypedDict, total=False):
    """A joint that holds the two frames together. A spring that is on replaces the rigid
    constraint.
    """

    linear_spring: PositionSpring
    angular_spring: RotationSpring


class Wheel(TypedDict, total=False):
    """A joint in which body b is a wheel that spins about frame b's z axis. The wheel slides along
    frame a's y axis, and steers about that axis.

    suspension: The sliding axis of the suspension. It is locked if it is left out.
    steering: The steering axis. It is locked if it is left out.
    spin: The axis that the wheel spins about. It is free if it is left out.
    """

    suspension: Prismatic
    steering: Revolute
    spin: Revolute


class WheelDef(TypedDict, total=False):
    """One wheel of a vehicle. Its suspension runs along the body's y.

    position: The wheel's centre at rest, in the body. It is required.
    radius: The radius in metres, from 0.001 to 100. Default 0.3.
    steers: Whether the wheel steers. If no wheel says that it does, those that leave this out steer
        if they are at the front.
    drives: Whether the engine turns the wheel. If no wheel says that it does, it turns all that
        leave this out.
    handbrake: Whether the handbrake acts on the wheel. If no wheel says that it does, it acts on
        those that leave this out and do not steer, or on all of those if every wheel steers.
    grip: A factor on the vehicle's `grip` for this wheel, from 0 to 100. Default 1.
    """

    position: Numbers
    radius: float
    steers: bool
    drives: bool
    handbrake: bool
    grip: float


@dataclass(frozen=True, slots=True)
class WheelState:
    """The state of a wheel, as the last step left it.

    position: The wheel's centre, in world coordinates.
    rotation: The wheel's rotation in the world, with its steering and its turning. Its axle is its
        x.
    compression: How far the wheel is above its place at rest, in metres.
    steer_angle: The steering angle in radians, which is positive to the right.
    spin: The speed of turning in radians a second, which is positive when rolling forward.
    grounded: Whether the wheel presses on something. If not, the fields that follow are zero.
    load: The force along the ground's normal, in newtons.
    forward_slip: How much faster the tread turns than the wheel travels, in m/s. It is positive in
        a wheelspin and negative in a skid, when going forward.
    side_slip: How fast the tyre slides to the right over the ground, in m/s.
    """

    position: tuple[float, float, float]
    rotation: tuple[float, float, float, float]
    radius: float
    compression: float
    steer_angle: float
    spin: float
    grounded: bool
    ground_body: int
    ground_shape: int
    ground_point: tuple[float, float, float]
    ground_normal: tuple[float, float, float]
    load: float
    forward_slip: float
    side_slip: float


@dataclass(frozen=True, slots=True)
class WorldInfo:
    """A summary of a hosted world.

    hash: The world hash of the bodies as they are now.
    after_commands: Whether commands have been applied since the tick was reached. If so, `hash` may
        differ from the tick's hash in a trace or a recording.
    recording: The name of the running recording, if there is one. A long recording goes on in
        numbered segments, and this names the latest.
    confirmed_tick: The last tick that is final. If the world is being recorded, that tick has been
        written too.
    late_ticks: The number of real-time ticks that ended after the next one was due.
    dropped_ticks: The time that the real-time clock gave up rather than catch up, counted in ticks.
    stalled: The reason why the recording cannot be written, which stops the world from changing. It
        is absent unless the world is stalled.
    match: The summary of the world's match. It is absent if there is no match, except that it stays
        for as long as the world's game is finished.
    held: The reason why the world waits for its operator, and how to let it go on. It is absent
        unless the world is held.
    oldest_tick: The oldest tick of the world's history.
    budgeted_bytes: The memory that the world's history, its saved states and the buffers of its
        passes take.
    revision: The simulation revision that the world computes.
    """

    name: str
    tick: int
    hash: int
    after_commands: bool
    body_count: int
    awake_count: int
    joint_count: int
    recording: str
    confirmed_tick: int
    clock: ClockMode
    speed: float
    tick_rate: float
    late_ticks: int
    dropped_ticks: int
    stalled: str
    subscribers: int
    match: MatchInfo | None
    held: str
    oldest_tick: int
    budgeted_bytes: int
    revision: int


@dataclass(frozen=True, slots=True)
class WorldList:
    """The answer to ListWorlds.

    worlds: The worlds, sorted by name.
    """

    worlds: Sequence[WorldInfo]


@dataclass(frozen=True, slots=True)
class WorldState:
    """The answer to ReadState.

    body_names: The name of each of `bodies`. It is empty for a body that has no name.
    """

    info: WorldInfo
    settings: Settings
    digest: int | None
    bodies: Bodies
    body_names: Sequence[str]


class WriteMemory(TypedDict, total=False):
    """Changes the rules' memory, which starts empty.

    size: The size to give the memory before writing, if it should change. New bytes are 0.
    offset: The position in the memory at which the bytes are written.
    bytes: The bytes to write, which must fit in the memory.
    """

    size: int
    offset: int
    bytes: Bytes
