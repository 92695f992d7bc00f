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

BodyType = Literal["static", "kinematic", "dynamic"]
ClockMode = Literal["by_request", "real_time", "paused"]
Combine = Literal["default", "geometric_mean", "average", "minimum", "maximum", "multiply"]
ErrorCode = Literal[
    "internal", "malformed", "invalid_value", "not_found", "already_exists", "in_use",
    "limit_exceeded", "version_mismatch", "io", "damaged", "denied", "cancelled",
]
EventKind = Literal[
    "contact_begin", "contact_end", "sensor_begin", "sensor_end", "hit", "wake", "sleep",
    "joint_break", "joint_overload", "game",
]
EventStatus = Literal["predicted", "confirmed", "cancelled", "unknown"]
FigureFailure = Literal[
    "none", "no_seat", "seat_too_low", "seat_too_high", "no_room", "blocked", "wrong_mode",
]
FigureMode = Literal[
    "limp", "standing", "walking", "acting", "seated", "lying", "getting_up", "posed",
]
NoticeKind = Literal[
    "clock_changed", "fell_behind", "tick_failed", "stalled", "resumed", "loaded", "ended",
    "desync",
]
Physique = Literal["average", "stocky", "dummy"]
Precision = Literal["single", "double"]
Role = Literal["spectator", "player", "owner"]
Substitute = Literal["idle", "repeat"]
UpAxis = Literal["y", "z"]


class AddPlayer(TypedDict, total=False):
    """A player starts with empty inputs."""

    player: int


class AddShape(TypedDict, total=False):
    """Adds a shape to a body, whose mass follows. The shape's id defaults to one more than the
    body's highest.
    """

    body: int
    shape: ShapeDef


class AngularMotor(TypedDict, total=False):
    """Drives an angle at a speed.

    speed: rad/s. Default 0.
    max_torque: N m. Required; 0 turns it off.
    """

    speed: float
    max_torque: float


class AngularSpring(TypedDict, total=False):
    """Pulls an angle toward a target; by the shorter way if the angle has no limits.

    frequency: Hz, up to 10,000, at which the two bodies alone would swing. Required; 0 turns it
        off.
    damping_ratio: Up to 1,000. Default 1.
    target: Radians, from -pi to pi. Default 0.
    max_torque: N m. Default 1e15.
    """

    frequency: float
    damping_ratio: float
    target: float
    max_torque: float


class ApplyAngularImpulse(TypedDict, total=False):
    """Changes a dynamic body's spin at once. Other bodies ignore it."""

    body: int
    impulse: Numbers


class ApplyForce(TypedDict, total=False):
    """Acts on a dynamic body through the next tick. Other bodies ignore it.

    point: In the world. Defaults to the centre of mass.
    """

    body: int
    force: Numbers
    point: Numbers


class ApplyImpulse(TypedDict, total=False):
    """Changes a dynamic body's velocity at once. Other bodies ignore it.

    point: In the world. Defaults to the centre of mass.
    """

    body: int
    impulse: Numbers
    point: Numbers


class ApplyTorque(TypedDict, total=False):
    """Acts on a dynamic body through the next tick. Other bodies ignore it."""

    body: int
    torque: Numbers


class BedrollSpot(TypedDict, total=False):
    """Finds where to stand, so that `lie_down` ends with the figure's middle on a point.

    bedroll: The middle of the bedroll's top.
    """

    figure: int
    bedroll: Numbers
    head: Numbers


class BodyDef(TypedDict, total=False):
    """The table BodyDef.

    type: Default "dynamic".
    position: Of the body's origin.
    linear_velocity: Of the centre of mass.
    linear_damping: Each substep of h seconds multiplies the velocity by max(0, 1 - damping * h).
    gravity_factor: Default 1.
    bullet: A bullet is swept against dynamic bodies too. Default False.
    lock_rotation: Short for the three `about` locks. Default False.
    allow_sleep: Whether the body may fall asleep. Default True.
    enabled: See `disable_body`. Default True.
    user_value: Kept for the caller, who can read it back.
    gyroscopic: Whether the gyroscopic term is integrated, so that an uneven body wobbles as it
        spins. Default False.
    shapes: Mass comes from the shapes. A dynamic body whose shapes have none weighs 1 kg.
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


@dataclass(frozen=True, slots=True)
class BodyInfo:
    """The table BodyInfo.

    mass: kg. 0 unless the body is dynamic.
    centre_of_mass: In the world.
    shapes: The ids of its shapes, ascending.
    """

    body: int
    user_value: int
    enabled: bool
    mass: float
    centre_of_mass: tuple[float, float, float]
    shapes: list[int]


class BonePose(TypedDict, total=False):
    """Of a bone's body, in the world."""

    position: Numbers
    rotation: Numbers


class Box(TypedDict, total=False):
    """The table Box."""

    half_extents: Numbers


class Cancel(TypedDict, total=False):
    """Takes effect as it arrives, ahead of the requests that wait before it. A step that has begun
    stops at the tick that it has reached. Answered, in its turn, by Done.

    request: The id of an earlier request of this connection. With 0, the step that the request's
        world is running, whoever asked for it. Only an owner may give 0.
    """

    request: int


class Capsule(TypedDict, total=False):
    """Lies along its y axis.

    half_height: Half the distance between the centres of the caps.
    """

    radius: float
    half_height: float


class CastRay(TypedDict, total=False):
    """Finds where a segment first meets each shape. A solid shape that contains the origin is
    passed over.

    translation: From the origin to the segment's end.
    max_hits: How many of the nearest hits to give, from 1 to 4,096. Default 1.
    """

    origin: Numbers
    translation: Numbers
    filter: QueryFilter
    max_hits: int


class CastShape(TypedDict, total=False):
    """Finds where a shape that moves in a straight line first meets each other shape. One that it
    overlaps at the start is hit at a fraction of 0.

    translation: The whole move, in metres.
    max_hits: How many of the nearest hits to give, from 1 to 4,096. Default 1.
    """

    shape: QueryShape
    translation: Numbers
    filter: QueryFilter
    max_hits: int


class CharacterDef(TypedDict, total=False):
    """Makes a body with one upright capsule, which the character mover moves. Up is +y. It is
    destroyed by `destroy_body` and teleported by `set_pose`, which may turn it about y only.

    id: Among the ids of bodies.
    position: Of the feet: the capsule's lowest point.
    radius: In metres, from 0.01 to 100. Default 0.3.
    height: In metres from the feet to the top, from twice the radius to 1,000. Default 1.8.
    mass: In kilograms, from 0.001 to 1e9. It weighs on dynamic ground, and only a body at least as
        heavy can shove it. Default 70.
    max_slope: The steepest ground that it stands on, in radians from 0 to 1.5. Default 0.8.
    step_height: The highest step that it walks up or down, in metres from 0 to its height. Default
        0.35.
    push_force: The most that it pushes with while it walks, in newtons from 0 to 1e9. Default 500.
    gravity_factor: Default 1.
    category: As for a shape. Default 1.
    mask: Default 18446744073709551615.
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


@dataclass(frozen=True, slots=True)
class CharacterState:
    """The ground is as the last step found it.

    position: Of the feet.
    velocity: In the world, the ground's own included.
    walk_velocity: As `move_character` last gave it.
    grounded: Whether it stands on something no steeper than its limit. If not, the rest is zero.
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


class Child(TypedDict, total=False):
    """One convex part of a compound.

    position: In the compound's frame.
    material: A material index.
    """

    sphere: Sphere
    box: Box
    capsule: Capsule
    hull: Hull
    position: Numbers
    rotation: Numbers
    material: int


class ClosestPoint(TypedDict, total=False):
    """Finds the point of each shape that is nearest to a point. A solid shape that contains the
    point is at a distance of 0.

    max_distance: In metres, from 0 to 4e9. Anything farther is left out. Default 4000000000.
    max_hits: How many of the nearest hits to give, from 1 to 4,096. Default 1.
    """

    point: Numbers
    max_distance: float
    filter: QueryFilter
    max_hits: int


class Command(TypedDict, total=False):
    """The table Command."""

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


class Compound(TypedDict, total=False):
    """Many convex parts baked into one shape, for static and kinematic bodies. A result that names
    a triangle of a mesh names a child of a compound, by its place in the list from 0.

    children: At least one.
    """

    children: Sequence[Child]


class Cone(TypedDict, total=False):
    """A hull: a regular pyramid with its base at y = -half_height and its tip at y = half_height.

    radius: Metres from the axis to a corner of the base. One corner lies toward +x.
    half_height: Half the distance from base to tip, in metres.
    sides: From 3 to 64. Default 16.
    """

    radius: float
    half_height: float
    sides: int


class Confirm(TypedDict, total=False):
    """Makes the ticks up to this one final, which records and publishes them. Answered by
    WorldInfo.
    """

    tick: int


@dataclass(frozen=True, slots=True)
class Contact:
    """Up to four points that share a normal. Two shapes may have several, if one is a mesh or a
    compound. They are sorted by bodies, shapes, then triangle or child.

    body_a: The lower id.
    normal: From a toward b.
    impulse: What b received over the whole step, friction included, in N s. Body a received the
        opposite.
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


class CreateWorld(TypedDict, total=False):
    """The world stays until it is destroyed, whoever disconnects. A scene cannot name a file, and
    its script plays as the world is stepped. Only the owner of every world may send it. Answered by
    WorldInfo.

    recording: If given, the name of a new recording that starts with the world. A world that is
        being recorded outlives a restart or a crash of the server.
    """

    settings: Settings
    scene: Scene
    scene_json: SceneJson
    snapshot_bytes: SnapshotBytes
    stored_snapshot: StoredSnapshot
    recording: str
    clock: SetClock


class Cylinder(TypedDict, total=False):
    """A hull: a regular prism along the y axis, centred on the origin.

    radius: Metres from the axis to a corner. One corner of each end lies toward +x.
    half_height: Half the distance between the ends, in metres.
    sides: From 3 to 64. Default 16.
    """

    radius: float
    half_height: float
    sides: int


class DestroyBody(TypedDict, total=False):
    """Destroys the body's joints too, and wakes what it touched."""

    body: int


class DestroyFigure(TypedDict, total=False):
    """Destroys the bones too."""

    figure: int


class DestroyGeometry(TypedDict, total=False):
    """Refused while a shape uses the geometry."""

    geometry: int


class DestroyJoint(TypedDict, total=False):
    """The table DestroyJoint."""

    joint: int


class DestroyWorld(TypedDict, total=False):
    """Finishes the world's recording too. Answered by the world's last WorldInfo."""


class DisableBody(TypedDict, total=False):
    """Takes a body out of the simulation and stops it. It keeps its id, pose, shapes and joints,
    but nothing touches, senses or hits it, its joints are slack, and it ignores velocities and
    loads.
    """

    body: int


class Distance(TypedDict, total=False):
    """A rod, rope or spring between the origins of the two frames. Refused with none of its fields.

    length: Makes a rod: both limits at this many metres, from 0.001. Refused beside `limits`.
    limits: Metres, from 0. A rope is [0, its length].
    spring: Its `target` is the length at rest.
    friction: The force, in newtons, that resists a change of length. Default 0.
    """

    length: float
    limits: Numbers
    spring: LinearSpring
    motor: LinearMotor
    friction: float


@dataclass(frozen=True, slots=True)
class Done:
    """The answer that has nothing to say."""


class DropState(TypedDict, total=False):
    """Answered by WorldInfo."""

    name: str


class EnableBody(TypedDict, total=False):
    """Puts a disabled body back into the simulation, awake and at rest."""

    body: int


class EndMatch(TypedDict, total=False):
    """Substitutes the missing inputs and confirms the present. Answered by WorldInfo."""


class EnterMatch(TypedDict, total=False):
    """Has a player enter the match, without making the connection a peer. Answered by Done.

    player: As in JoinMatch.
    tick: By default the present one.
    """

    player: int
    tick: int


@dataclass(frozen=True, slots=True)
class Event:
    """A tick's events come as contact ends, contact begins, hits, sensor ends, sensor begins,
    wakes, then sleeps, each sorted by bodies and then shapes. Those of joints follow, sorted by
    joint, and then the game's, sorted by code and subject.

    tick: The tick that the step arrived at.
    body_a: The lower id of a contact, or the body that holds the sensor.
    triangle: Where a contact begins, the lowest triangle or child touched. Otherwise 0.
    point: Of a hit: where, the normal from a toward b, and the speed of approach along it in m/s.
    joint: Of a joint's event, whose bodies are the joint's and whose shapes are 0. Otherwise 0.
    code: Of a game's event. Otherwise 0.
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
    """Each event is told twice under one key: as predicted, and later as confirmed or cancelled.
    """

    key: int
    status: EventStatus
    event: Event


class Exchange(TypedDict, total=False):
    """Carries a peer's inputs, acknowledgements and checks. Answered by Done."""

    messages: Sequence[MatchMessage]


class Explode(TypedDict, total=False):
    """Pushes each dynamic shape in range away from a point, at its nearest point, by the area that
    it shows to the blast. Nothing gives cover.

    radius: Metres, within which the blast has its full strength.
    falloff: Metres beyond the radius, over which it fades to nothing.
    impulse_per_area: N s per m^2. A negative value pulls.
    mask: Only shapes whose category shares a bit with this are pushed. Default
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

    field: The place in the request, as JSON spells it: "step.commands[2].create_body.id". May be
        empty.
    message: The cause, for people.
    partial: Present if a Step was accepted and then stopped early: what it had done by then.
    """

    code: ErrorCode
    field: str
    message: str
    partial: StepResult | None


class FarthestFlesh(TypedDict, total=False):
    """Finds the drawn vertex that is farthest along a direction, among those that follow one bone
    more than any other. The result has one hit, with the bone's body and the point, or none.

    direction: In any direction, up and down too.
    point: With a point, only vertices within `radius` metres of it count.
    radius: Default 1.
    """

    figure: int
    bone: int
    direction: Numbers
    point: Numbers
    radius: float


class FigureDef(TypedDict, total=False):
    """Makes a ragdoll, and powers it. Destroying one of its bones leaves the rest as plain bodies.

    id: Among the ids of figures.
    name: Also put with a dot before the name of each bone and joint.
    position: On the ground between the feet.
    facing: Default [0, 0, 1].
    height: Metres, from 0.5 to 4. Default 1.8.
    physique: Average or stocky. Default "average".
    legs: These multiply the usual length of the limbs beside the trunk's, by 0.85 to 1.15. Default
        1.
    arms: Default 1.
    ankles: False fixes the feet to the calves. Default True.
    first_body: The bones take ids among the 14 from this one. Defaults to `id`.
    first_joint: The joints take ids among the 31 from this one. Defaults to `first_body`.
    knockdown_speed: A hit that changes the whole body's velocity by this much, in m/s, knocks it
        limp. Default 1.2.
    gets_up: Whether it gets up by itself after a fall. Default True.
    skin: Left out, it is the box man.
    category: Of every shape. Default 1.
    mask: Default 18446744073709551615.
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


@dataclass(frozen=True, slots=True)
class FigureState:
    """The table FigureState.

    failure: Why it gave up the last order, after that had been accepted.
    position: On the ground between the feet. While limp or posed, that of the pelvis.
    support: The body that it stands, sits or lies on, or 0.
    left_foot_planted: Whether each foot is held to one place on the ground.
    targets: What each bone is drawn toward. Empty while limp.
    vertices: With `mesh`: the skin's vertices in the world, and its triangles.
    skin: With `skin`: a vertex v is drawn at the sum over its weights of weight * (body's position
        + body's rotation * (v - rest_positions[bone])).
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
    """Only stops the two bodies from colliding. They sleep and wake apart."""


class ForkWorld(TypedDict, total=False):
    """Makes a new world with this one's state and script, stepped by request. Only the owner of
    every world may send it. Answered by the new world's WorldInfo.

    recording: If given, the name of a recording of the new world.
    at_tick: A tick of the world's history, instead of the present.
    """

    name: str
    recording: str
    at_tick: int


class Frame(TypedDict, total=False):
    """A place and orientation on a body, from the body's origin."""

    position: Numbers
    rotation: Numbers


@dataclass(frozen=True, slots=True)
class GeometryBytes:
    """The table GeometryBytes.

    bytes: A size-prefixed GeometryData.
    """

    bytes: builtins.bytes
    content_hash: int


class GeometryDef(TypedDict, total=False):
    """Geometry never changes, and any number of shapes can share it."""

    id: int
    name: str
    hull: Hull
    mesh: Mesh
    height_field: HeightField
    cylinder: Cylinder
    cone: Cone
    compound: Compound


class GetUp(TypedDict, total=False):
    """From lying or limp. It goes on with the walk that it lay down or fell from, if there was one.
    """

    figure: int


class HeightField(TypedDict, total=False):
    """A grid of heights, for static and kinematic bodies. It collides as a mesh does, on both
    sides. The sample in column i and row j is at (i * cell_size_x, height, j * cell_size_z). The
    cell that starts there is number j * (columns - 1) + i, and its triangles are 2 * cell and 2 *
    cell + 1.

    columns: Samples along x; at least 2.
    rows: Samples along z; at least 2.
    cell_size_x: Metres between columns. Default 1.
    cell_size_z: Metres between rows. Default 1.
    heights: columns * rows heights in metres, row after row, in single precision.
    holes: The cells that are left out, in any order. Refused if no cell remains.
    materials: A material index for each cell, or none for all 0.
    """

    columns: int
    rows: int
    cell_size_x: float
    cell_size_z: float
    heights: Numbers
    holes: Numbers
    materials: Numbers


class Hello(TypedDict, total=False):
    """Opens the conversation. The server refuses it if a value that is given differs from its own.
    Answered by Welcome.

    token: The server's token, which owns every world, or that of a Pass for one world. A server
        that has no token takes a client without one as the owner of every world.
    role: A lesser role than the token gives, for a tool that must not change anything.
    """

    protocol_version: int
    format_version: int
    simulation_revision: int
    precision: Precision
    token: str
    role: Role


@dataclass(frozen=True, slots=True)
class Hit:
    """A query gives at most one hit for each shape.

    triangle: The index of a mesh's triangle or a compound's child, the lowest among equals.
        Otherwise 0.
    fraction: Of a cast: how far along the translation, from 0 to 1. Otherwise 0.
    distance: In metres: how far a cast went, or how far the closest point is. 0 for an overlap.
    point: On the surface. Where the two overlap, the query's own position.
    normal: Unit, out of the surface toward what was asked with. Zero where the two overlap.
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
    """The table InputReceipt.

    accepted: False if that tick's input was known already, or had been substituted.
    ticks_ahead: By how much the player's inputs are early. Above a few it should slow down; below 0
        it is late.
    """

    accepted: bool
    next_input_tick: int
    ticks_ahead: int
    tick: int
    confirmed_tick: int


class Invite(TypedDict, total=False):
    """Gives the token for a role in this world, the same one each time until it is revoked. It
    lasts as long as the world does. Answered by Pass.

    role: Default "spectator".
    player: The player's id. For another role, any number that tells its passes apart.
    """

    role: Role
    player: int


class JoinMatch(TypedDict, total=False):
    """Makes this connection a peer, which runs the simulation itself, in place of the player's
    earlier one. A player who is not in the match enters it now. MatchMessages and Notices then come
    under this request's id. Answered by MatchWelcome.

    player: By default that of the pass. Only an owner may name another. 0 only follows the match.
    known_geometry: The content hashes of geometry that need not be sent.
    """

    player: int
    known_geometry: Numbers


class JointDef(TypedDict, total=False):
    """Wakes both bodies. A filter wakes them only if they touch.

    collide_connected: Whether the two bodies still collide with each other. Default False.
    force_threshold: Newtons. A greater reaction in any substep overloads the joint. Default 0,
        which is never.
    torque_threshold: The same for the torque, in N m.
    breakable: Whether an overload destroys the joint, with a `joint_break` event. Otherwise each
        such tick has a `joint_overload` event. Default true.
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
    """The table JointState.

    force: What the joint did to body b in the last substep in which it was awake, in the world's
        axes. The force acts at frame b's origin. Body a got the opposite.
    translation: Frame b's origin in frame a. Its length is a distance joint's length.
    angles: About x, y and z. For a wheel or a six-axis joint, those of its axes. Otherwise the
        swing's rotation vector, then the twist or the hinge's angle.
    linear_velocity: Of frame b, as seen from frame a.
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


class LeaveMatch(TypedDict, total=False):
    """Has a player leave the match, and ends this connection's peer if it is that player's. A
    player who only disconnects stays in. Answered by Done.

    player: As in JoinMatch.
    tick: By default the present one.
    """

    player: int
    tick: int


class LieDown(TypedDict, total=False):
    """Lies down on its back, where it stands.

    head: The direction in which the head will lie. Left out, it is behind the figure.
    """

    figure: int
    head: Numbers


class LinearMotor(TypedDict, total=False):
    """Drives a translation or a distance at a speed.

    speed: m/s. Default 0.
    max_force: Newtons. Required; 0 turns it off.
    """

    speed: float
    max_force: float


class LinearSpring(TypedDict, total=False):
    """Pulls a translation or a distance toward a target.

    frequency: Hz, up to 10,000, at which the two bodies alone would swing. Required; 0 turns it
        off.
    damping_ratio: Up to 1,000. Default 1, the least that does not overshoot.
    target: Metres. Default 0.
    max_force: Newtons. Default 1e15.
    """

    frequency: float
    damping_ratio: float
    target: float
    max_force: float


class ListWorlds(TypedDict, total=False):
    """Answered by WorldList."""


class LoadSnapshot(TypedDict, total=False):
    """Replaces the world's state and ends its scene's script. A running recording is finished, and
    one that is linked to it starts. Answered by WorldInfo.

    recording: The name of the recording that starts. After a running recording NAME, the default is
        the first free one of NAME.2, NAME.3 and so on.
    """

    snapshot_bytes: SnapshotBytes
    stored_snapshot: StoredSnapshot
    recording: str


class LoadState(TypedDict, total=False):
    """Returns to a saved state, as LoadSnapshot does. Answered by WorldInfo."""

    name: str


class Locks(TypedDict, total=False):
    """The world's axes along which a body cannot move, and about which it cannot turn.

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
class MatchInfo:
    """The counts are since the match, or the server, started.

    players: Those that the world has at its present tick.
    """

    players: list[int]
    peers: int
    rollbacks: int
    deepest_rollback_ticks: int
    substituted_inputs: int
    checks_compared: int
    desyncs: int


class MatchMessage(TypedDict, total=False):
    """What a predicting session and a match say to each other. It may be lost or repeated."""

    bytes: Bytes


@dataclass(frozen=True, slots=True)
class MatchMessages:
    """For a peer, after each tick. While the world is not in real time, also after each Exchange.
    """

    messages: Sequence[MatchMessage]


@dataclass(frozen=True, slots=True)
class MatchNews:
    """What a match has predicted, confirmed, cancelled or refused, when there is any of that.

    rollback_ticks: How many ticks were simulated again.
    missed: How many before this one were left out because the client did not read.
    """

    tick: int
    confirmed_tick: int
    rollback_ticks: int
    events: Sequence[EventNotice]
    refused: Sequence[RefusedBatch]
    missed: int


class MatchSettings(TypedDict, total=False):
    """The same on every peer.

    input_delay_ticks: A peer's input counts for the tick this far ahead of its own. Each hides a
        tick of latency.
    deadline_ticks: An input that is later than this is substituted. With 0 the match waits for it.
        Default 20.
    substitute: Default "idle".
    max_prediction_ticks: A peer that is this far past the confirmed tick waits. More than
        `deadline_ticks`. Default 40.
    history_ticks: The length of the ring of checkpoints. What it has beyond the ticks in prediction
        serves lag compensation and desync reports. Default 64.
    max_lead_ticks: How far past the present an input, a join, a leave or a scheduled batch may be.
        Default 600.
    max_scheduled_batches: How many scheduled batches may wait for their ticks to be confirmed.
        Default 4096.
    check_interval_ticks: Clients report the hash and digest of the confirmed ticks that are
        multiples of this. Default 1.
    event_slack_ticks: A predicted event that a rollback moves by up to this many ticks is still the
        same event. Default 2.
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
    """All that a peer needs to join a match that is under way.

    peer: Names this peer, until it leaves or joins again.
    player: 0 for a spectator.
    snapshot: Of the confirmed tick, without geometry.
    geometry: What the snapshot needs, less what the peer said that it has.
    facts: All that is known of the ticks since, in the compact form of the host's messages.
    log_position: The place in the host's log at which its messages go on.
    next_input_tick: The first tick for which the host awaits this player's input.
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


class Material(TypedDict, total=False):
    """The table Material.

    friction: Default 0.6.
    restitution: The share of an impact's speed that comes back, from 0 to 1.
    rolling_resistance: Rolling is resisted by a torque of this times the roller's radius times its
        load. Two surfaces take the greater value.
    conveyor_velocity: How the surface moves while the shape stays, in the shape's frame. Only the
        part along the surface counts.
    friction_combine: Default "default".
    restitution_combine: Default "default".
    """

    friction: float
    restitution: float
    rolling_resistance: float
    conveyor_velocity: Numbers
    friction_combine: Combine
    restitution_combine: Combine


class Mesh(TypedDict, total=False):
    """Triangles, for static and kinematic bodies. Both sides of a triangle collide.

    file: An OBJ file in place of the two lists, relative to the scene's file. Only a scene that is
        read from disk may name one.
    materials: A material index for each triangle, or none for all 0.
    scale: Metres to each unit of the `file`: 0.01 for centimetres. Default 1.
    up: Of the `file`. Default "y".
    """

    vertices: Rows
    triangles: Rows
    file: str
    materials: Numbers
    scale: float
    up: UpAxis


class MotorJoint(TypedDict, total=False):
    """Holds nothing rigidly, but drives frame b with bounded force and torque.

    linear_friction: Newtons. Default 0.
    angular_friction: N m. Default 0.
    """

    linear_spring: PositionSpring
    angular_spring: RotationSpring
    linear_motor: PositionMotor
    angular_motor: RotationMotor
    linear_friction: float
    angular_friction: float


class MoveCharacter(TypedDict, total=False):
    """Refused unless the body is a character.

    velocity: The velocity to walk at over the ground, in m/s, held until it is changed. Its y is
        ignored. Left out, it stays as it is.
    jump: An upward speed in m/s, from 0 to 1,000. The next step adds it if the character is on the
        ground, and otherwise drops it. 0 leaves a waiting jump as it is.
    """

    body: int
    velocity: Numbers
    jump: float


@dataclass(frozen=True, slots=True)
class Notice:
    """News of a world, for those who subscribe to it.

    message: For people.
    """

    kind: NoticeKind
    message: str
    info: WorldInfo


class Overlap(TypedDict, total=False):
    """Finds the shapes that a shape overlaps.

    max_hits: How many hits to give, from 1 to 4,096. Those with the lowest ids are kept. Default
        4096.
    """

    shape: QueryShape
    filter: QueryFilter
    max_hits: int


class Parallel(TypedDict, total=False):
    """Keeps the frames' z axes parallel and leaves all else free.

    spring: When on, takes the place of the rigid hold. It does not act about the z axis.
    """

    spring: RotationSpring


@dataclass(frozen=True, slots=True)
class Pass:
    """What Hello needs for a role in one world."""

    role: Role
    player: int
    token: str


class PoseFigure(TypedDict, total=False):
    """Makes the bones follow a pose of the game's own, until the next one or a change of mode.

    bones: One for each bone that the figure has, all within 10 m of the first.
    """

    figure: int
    bones: Sequence[BonePose]


class PositionMotor(TypedDict, total=False):
    """Drives frame b's origin at a velocity.

    velocity: m/s, in frame a. Default zero.
    max_force: Newtons, in any direction. Required; 0 turns it off.
    """

    velocity: Numbers
    max_force: float


class PositionSpring(TypedDict, total=False):
    """Pulls frame b's origin toward a point.

    frequency: Hz, up to 10,000, at which the two bodies alone would swing. Required; 0 turns it
        off.
    damping_ratio: Up to 1,000. Default 1.
    target: In frame a. Default its origin.
    max_force: Newtons, in any direction. Default 1e15.
    """

    frequency: float
    damping_ratio: float
    target: Numbers
    max_force: float


class Prismatic(TypedDict, total=False):
    """A slider along frame a's z axis that does not turn, or one sliding axis of another kind. A
    missing limit means free.

    limits: Metres.
    friction: The force, in newtons, that resists sliding. Default 0.
    """

    limits: Numbers
    spring: LinearSpring
    motor: LinearMotor
    friction: float


@dataclass(frozen=True, slots=True)
class Progress:
    """How far a Step has come.

    last_tick: Where the request will end.
    """

    tick: int
    confirmed_tick: int
    last_tick: int


class Query(TypedDict, total=False):
    """The table Query."""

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


class QueryFilter(TypedDict, total=False):
    """Which shapes a query sees. Left out, it is all but sensors.

    mask: Only shapes whose category shares a bit with this are seen. Default 18446744073709551615.
    ignore: The ids of up to 1,024 bodies to pass over. They need not exist.
    static_bodies: Default True.
    kinematic_bodies: Default True.
    dynamic_bodies: Other than characters. Default True.
    characters: Default True.
    sensors: Default False.
    """

    mask: int
    ignore: Numbers
    static_bodies: bool
    kinematic_bodies: bool
    dynamic_bodies: bool
    characters: bool
    sensors: bool


@dataclass(frozen=True, slots=True)
class QueryResult:
    """The table QueryResult.

    not_found: The query names something that the world does not have.
    hits: Sorted by fraction, distance, body and shape. Empty when nothing was hit.
    character: Of `read_character`.
    body: Of `read_body`, `read_contacts` and `read_overlaps`.
    joint: Of `read_joint`.
    figure: Of `read_figure`.
    spot: Of `seat_spot` and `bedroll_spot`.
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


class QueryShape(TypedDict, total=False):
    """A convex shape placed in the world. Has either a `kind` or a `geometry`.

    geometry: The id of a hull. If there is none, the result says `not_found`.
    """

    sphere: Sphere
    box: Box
    capsule: Capsule
    hull: Hull
    geometry: int
    position: Numbers
    rotation: Numbers


class RagdollDef(TypedDict, total=False):
    """Makes twelve capsule bones, or fourteen with ankles, standing upright. Refused whole if one
    of the ids that it needs is taken.

    name: Each bone and joint is named `NAME.PART`, or `PART` without this. The filters have no
        names.
    position: On the ground between the feet.
    facing: A direction whose y is ignored. Default [0, 0, 1].
    height: Metres, from 0.05 to 100. Default 1.8.
    physique: Default "average".
    ankles: Whether the feet are bones of their own, and not fixed to the calves. By default,
        whether the physique has feet. True is refused if it has none.
    first_body: The bones take ids among the 14 from this one.
    first_joint: The joints take ids among the 19 from this one. Defaults to `first_body`.
    linear_velocity: Of every bone.
    joint_friction: Multiplies the friction in the joints, which already suits the size. Up to
        1,000. Default 1.
    category: Of every shape. Default 1.
    mask: Default 18446744073709551615.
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


class RaiseEvent(TypedDict, total=False):
    """Has the next step report an event of the kind `game`, such as a goal.

    code: What happened, and to what. Both are whole numbers up to 2^53 - 1.
    """

    code: int
    subject: int


class ReadBody(TypedDict, total=False):
    """Reads a body's mass and options."""

    body: int


class ReadCharacter(TypedDict, total=False):
    """Reads a character's state. If there is no such character, the result says `not_found`."""

    body: int


class ReadContacts(TypedDict, total=False):
    """Reads the contacts that a body had in the last step, with their impulses."""

    body: int


class ReadFigure(TypedDict, total=False):
    """If there is no such figure, this and the three queries below say `not_found`.

    mesh: Whether to give the mesh as it is drawn now. Default False.
    skin: Whether to give the mesh at rest with its weights, to be skinned by the caller. Default
        False.
    """

    figure: int
    mesh: bool
    skin: bool


class ReadJoint(TypedDict, total=False):
    """Asks for a joint's state. The result is `not_found` if there is no such joint."""

    joint: int


class ReadOverlaps(TypedDict, total=False):
    """Reads what a body's sensors hold, and the sensors that hold it, as of the last step."""

    body: int


class ReadState(TypedDict, total=False):
    """Answered by WorldState.

    bodies: The ids of the bodies to read, in the order wanted. Without any, all in ascending id
        order.
    with_digest: Default False.
    at_tick: A tick of the world's history, instead of the present.
    """

    bodies: Numbers
    with_digest: bool
    at_tick: int


@dataclass(frozen=True, slots=True)
class RefusedBatch:
    """A batch of the timeline that the world refused, in a tick that is now confirmed.

    sender: 0 for the owner's own.
    """

    tick: int
    sender: int
    sequence: int
    code: ErrorCode
    field: str
    message: str


class RemovePlayer(TypedDict, total=False):
    """Marks the player as leaving, so that the rules see it once. The next step removes it."""

    player: int


class RemoveShape(TypedDict, total=False):
    """Removes a shape. The body's mass follows, and what the shape touched is woken."""

    body: int
    shape: int


class ReportState(TypedDict, total=False):
    """A peer's confirmed state, which the match has asked for after a desync. Answered by Done."""

    tick: int
    snapshot: Bytes


class Revoke(TypedDict, total=False):
    """Ends a Pass, and the connections that used it. Answered by Done.

    role: Default "spectator".
    """

    role: Role
    player: int


class Revolute(TypedDict, total=False):
    """A hinge about the frames' z axis, or one turning axis of another kind. A missing limit means
    free.

    limits: Radians, from -pi to pi.
    friction: The torque, in N m, that resists turning. Default 0.
    """

    limits: Numbers
    spring: AngularSpring
    motor: AngularMotor
    friction: float


class Rewind(TypedDict, total=False):
    """Returns to a tick of the history that is not below the confirmed one. Answered by WorldInfo.
    """

    tick: int


class RotationMotor(TypedDict, total=False):
    """Drives frame b at an angular velocity.

    velocity: rad/s, in frame a. Default zero.
    max_torque: N m, about any axis. Required; 0 turns it off.
    """

    velocity: Numbers
    max_torque: float


class RotationSpring(TypedDict, total=False):
    """Turns frame b toward a rotation, by the shortest way.

    frequency: Hz, up to 10,000, at which the two bodies alone would swing. Required; 0 turns it
        off.
    damping_ratio: Up to 1,000. Default 1.
    target: In frame a. Default none.
    max_torque: N m, about any axis. Default 1e15.
    """

    frequency: float
    damping_ratio: float
    target: Numbers
    max_torque: float


class SaveSnapshot(TypedDict, total=False):
    """Answered by SavedSnapshot.

    name: If given, the snapshot is stored in the data folder under this name instead of returned.
        Only the owner of every world may give it.
    replace: Whether a stored snapshot of that name may be replaced. Default False.
    at_tick: A tick of the world's history, instead of the present.
    """

    name: str
    replace: bool
    at_tick: int


class SaveState(TypedDict, total=False):
    """Keeps the present state in the server's memory under a name. Answered by WorldInfo."""

    name: str


@dataclass(frozen=True, slots=True)
class SavedSnapshot:
    """The table SavedSnapshot.

    bytes: Absent if the snapshot was stored by name.
    """

    tick: int
    hash: int
    bytes: builtins.bytes


class Scene(TypedDict, total=False):
    """The table Scene.

    ticks: How long `reprise run` goes unless it is told. Default 600.
    script: The entries for one tick are one batch, in the order listed.
    ragdolls: Made after the bodies and before the joints, which may name their bones.
    figures: Made just after the ragdolls.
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


class SceneJson(TypedDict, total=False):
    """A scene in its JSON form."""

    text: str


class Schedule(TypedDict, total=False):
    """A batch for any tick of a match that is not confirmed. A tick's batches apply in the order of
    sender and sequence, and a repeat of all three is ignored. Answered by Done.

    sender: Default 1.
    """

    tick: int
    sender: int
    sequence: int
    commands: Sequence[Command]


class ScriptEntry(TypedDict, total=False):
    """A command that applies to the state at `tick`, before the step that leaves it."""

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


class SeatSpot(TypedDict, total=False):
    """Finds where `sit` would have the figure stand."""

    figure: int
    seat: Numbers
    facing: Numbers


class SendInput(TypedDict, total=False):
    """One tick's input, from a client that is not a peer. Answered by InputReceipt.

    player: As in JoinMatch.
    tick: By default the first that lacks this player's input.
    held: Is predicted to go on.
    once: Is never repeated.
    """

    player: int
    tick: int
    held: Bytes
    once: Bytes


@dataclass(frozen=True, slots=True)
class SensorOverlap:
    """A shape inside a sensor. They are sorted by bodies, then shapes.

    body_a: Holds the sensor.
    """

    body_a: int
    body_b: int
    shape_a: int
    shape_b: int


class SetBody(TypedDict, total=False):
    """Changes a body's options, and wakes it. A field that is left out stays as it is.

    locks: Replaces all six locks.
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


class SetClock(TypedDict, total=False):
    """What is left out stays as it is. Answered by WorldInfo.

    speed: Simulated seconds in a real one. At first 1.
    """

    mode: ClockMode
    speed: float


class SetFigureMode(TypedDict, total=False):
    """Ends whatever the figure was doing.

    mode: Limp, which lasts until it is told to get up, or standing. Default "limp".
    """

    figure: int
    mode: FigureMode


class SetGravity(TypedDict, total=False):
    """Wakes every dynamic body if the value changes."""

    gravity: Numbers


class SetHistory(TypedDict, total=False):
    """Keeps recent ticks, for Rewind and `at_tick`. Answered by WorldInfo.

    ticks: How many ticks before the present one are kept. At first 0.
    confirm_on_request: Whether ticks stay open to Rewind until a Confirm. Otherwise each is
        confirmed as it is made. Default False.
    """

    ticks: int
    confirm_on_request: bool


class SetInput(TypedDict, total=False):
    """Replaces both parts of a player's input.

    held: Stays until it is replaced, as a stick or a held key does.
    once: Lasts for this tick only, as a shot or a purchase does.
    """

    player: int
    held: Bytes
    once: Bytes


class SetJoint(TypedDict, total=False):
    """Changes what it gives, at any depth, and leaves the rest of the joint as it is. Wakes the
    bodies as `create_joint` does.

    replace: Reads `kind` as for a new joint, so that the limits, springs, motors and friction that
        it leaves out are removed. Refused without a kind. Default False.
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
    """Replaces what overrides a body's mass, and wakes it. What is left out comes from its shapes
    again.

    mass: kg. The shapes' inertia is scaled to it.
    centre_of_mass: In the body's frame.
    inertia: The principal moments about the centre of mass, in kg m^2.
    inertia_rotation: Turns the principal axes into the body's frame.
    """

    body: int
    mass: float
    centre_of_mass: Numbers
    inertia: Numbers
    inertia_rotation: Numbers


class SetMaterial(TypedDict, total=False):
    """Replaces a shape's own material, and wakes what it touches. Its contacts go on.

    shape: Defaults to every shape of the body.
    """

    body: int
    shape: int
    material: Material


class SetPose(TypedDict, total=False):
    """Teleports a body. A part that is left out stays as it is."""

    body: int
    position: Numbers
    rotation: Numbers


class SetShape(TypedDict, total=False):
    """Replaces the whole of the shape with the same id, which defaults to 1. The body's mass
    follows, and what the shape touched is woken.
    """

    body: int
    shape: ShapeDef


class SetTarget(TypedDict, total=False):
    """Gives a kinematic body the steady velocity that takes it to a pose, and stops it there. Other
    bodies ignore it. A part that is left out is where the body is. The speed limits still hold.

    ticks: How many ticks the move takes. Default 1.
    """

    body: int
    position: Numbers
    rotation: Numbers
    ticks: int


class SetType(TypedDict, total=False):
    """Changes a body's type, and wakes it and what it touches. A body that becomes static stops.
    One with a mesh, a height field or a compound cannot become dynamic.

    type: Default "dynamic".
    """

    body: int
    type: BodyType


class SetVelocity(TypedDict, total=False):
    """A part that is left out stays as it is. A static body ignores it."""

    body: int
    linear: Numbers
    angular: Numbers


class Settings(TypedDict, total=False):
    """Fixed when the world is made, except for gravity.

    tick_rate: Ticks per simulated second. Default 60.
    substeps: Solver steps in each tick. More make stacks and joints stiffer. Default 4.
    gravity: Default [0, -9.81, 0].
    sleep: Whether bodies at rest fall asleep. Default True.
    continuous: Whether fast bodies are swept, so that they cannot pass through static or kinematic
        shapes. Default True.
    restitution_threshold: An impact slower than this, in m/s, does not bounce. Default 1.
    restitution_passes: How often the restitution pass runs. More settle a bounce that is shared
        between contacts. Default 1.
    restitution_propagation: Whether contacts that do not bounce pass a bounce on, so that a pile is
        a firm floor for it. Every contact then takes part in each restitution pass. Default False.
    continuous_threshold: A body is swept when it moves by this share of its thinnest shape's half
        thickness in a tick. At most 0.5. Less keeps fast impacts shallower, at the cost of more
        sweeps. Default 0.5.
    hit_threshold: A slower impact, in m/s, raises no hit event. Default 1.
    max_bodies: A command that would make more bodies is refused. Default 1000000.
    max_joints: A command that would make more joints is refused. Default 1000000.
    max_contacts: A step is abandoned if more pairs of shapes than this, with one awake, have
        overlapping bounds. Default 1000000.
    max_geometry_bytes: A command that would make more geometry is refused. It counts as 64 bytes
        for each triangle of a mesh or height field and each child of a compound, and 256 for each
        corner of a hull. Default 4294967296.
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


class ShapeDef(TypedDict, total=False):
    """Has either a `kind` or a `geometry`.

    id: Local to the body. Defaults to the shape's place in the list, from 1.
    geometry: The id of a geometry.
    position: In the body's frame.
    density: kg/m^3. Zero adds no mass. Default 1000.
    friction: Default 0.6.
    friction_combine: Default "default".
    restitution_combine: Default "default".
    materials: What the geometry's material indices stand for. Without it, all is of the shape's own
        material.
    scale: Stretches the geometry along its own axes; a negative factor mirrors it. Default [1, 1,
        1].
    hit_events: Whether an impact on this shape raises a hit event. Default False.
    category: Two shapes collide when each one's category shares a bit with the other's mask.
        Default 1.
    mask: Default 18446744073709551615.
    sensor: A sensor reports what overlaps it, pushes nothing and has no mass. Default False.
    """

    id: int
    name: str
    sphere: Sphere
    box: Box
    capsule: Capsule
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


class Sit(TypedDict, total=False):
    """Walks to the seat's spot, and sits down.

    seat: A point on the seat's top.
    facing: Left out, it is from the seat toward the figure.
    """

    figure: int
    seat: Numbers
    facing: Numbers


class SixAxis(TypedDict, total=False):
    """Each axis is locked if left out. Frame b is frame a moved along its x, y and z, then turned
    about y, about the new x, and about the new z.

    about_x: Within 1.5 rad of 0, past which the other two angles lose their meaning. It stops there
        unless all three angles are wholly free.
    """

    x: Prismatic
    y: Prismatic
    z: Prismatic
    about_x: Revolute
    about_y: Revolute
    about_z: Revolute


class SkinDef(TypedDict, total=False):
    """A mesh of the figure at its own height, standing on the origin with its arms down, facing +z.

    weights: From one to four for each vertex, in any order. Those of a vertex are scaled to a sum
        of 1.
    """

    vertices: Rows
    triangles: Rows
    weights: Rows


class SleepBody(TypedDict, total=False):
    """Stops a dynamic body and puts it to sleep, with every body that contacts and joints link it
    to. Does nothing if sleep is off, for the world or one of them, or if a character or an awake
    kinematic body is linked to them.
    """

    body: int


class SnapshotBytes(TypedDict, total=False):
    """The content of a snapshot file."""

    bytes: Bytes


class Sphere(TypedDict, total=False):
    """The table Sphere."""

    radius: float


class Spherical(TypedDict, total=False):
    """A ball joint. A missing limit means free.

    swing: Keeps frame b's z axis inside a cone around frame a's. Each from 0 to pi.
    twist: Limits frame b's turn about its z axis. From -pi to pi.
    friction: The torque, in N m, that resists any turn. Default 0.
    """

    swing: Numbers
    twist: Numbers
    spring: RotationSpring
    motor: RotationMotor
    friction: float


@dataclass(frozen=True, slots=True)
class Spot:
    """The table Spot.

    failure: Unless this is none, the rest is zero.
    position: On the ground between the feet.
    """

    failure: FigureFailure
    position: tuple[float, float, float]
    facing: tuple[float, float, float]


class StandUp(TypedDict, total=False):
    """Also takes back a `sit` that is under way."""

    figure: int


class StartMatch(TypedDict, total=False):
    """Hands the world to a timeline of players' inputs, which predicts, rolls back and confirms.
    The clock or Step still advances it. Answered by WorldInfo.

    settings: The two limits among them are lowered to the server's.
    with_rules: Whether the operator's rules run in each tick. By default they do if the server has
        any.
    """

    settings: MatchSettings
    with_rules: bool


class StartRecording(TypedDict, total=False):
    """Records from the present state on. No recording is ever overwritten. Answered by WorldInfo.
    """

    name: str


class Step(TypedDict, total=False):
    """Applies the commands, advances the world, then runs the queries. A spectator may send one
    that has no commands and no ticks. Answered by StepResult.

    commands: One batch: all or none.
    ticks: May be 0, and must be while the world runs in real time. Default 1.
    with_bodies: Whether the result lists changed and destroyed bodies. Default True.
    with_events: Default True.
    with_tick_hashes: Default False.
    with_digest: The digest reads the whole state, so it costs more than a tick of a world at rest.
        Default False.
    expected_tick: The tick that the request starts from, which makes it safe to repeat. A world
        that is past it takes no commands, and advances only as far as `expected_tick` + `ticks`.
        One that is before it refuses.
    progress_ms: Asks for a Progress this often while the request runs. 0 asks for none.
    at_tick: Runs the queries on this tick of the world's history, instead of the present.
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
    """The table StepResult.

    tick: The tick reached.
    hash: Of the bodies as they are now.
    tick_hashes: The hash after each of the request's ticks.
    events: Of all the request's ticks, in order.
    bodies: The present state of each body that the request made, moved, woke or put to sleep, in
        ascending id order. In a match, where a rollback may move any, that of all.
    destroyed: The ids that the request destroyed and did not use again, ascending.
    query_results: One for each query.
    confirmed_tick: As in WorldInfo.
    repeated: The world was already past `expected_tick`, so the commands were not applied.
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


class StopRecording(TypedDict, total=False):
    """Finishes the recording. Answered by WorldInfo."""


class StoredSnapshot(TypedDict, total=False):
    """A snapshot in the server's data folder. Only the owner of every world may name one."""

    name: str


class Subscribe(TypedDict, total=False):
    """Asks for an Update of each confirmed tick, after a complete one at once, and for the world's
    Notices. It replaces the connection's earlier subscription to that world. Answered by WorldInfo.

    every: Updates come at the ticks that are multiples of this, and hold all since the one before.
        Default 1.
    bodies: Only these bodies, and the events that name one of them. Without any, all.
    with_bodies: Default True.
    with_events: Default True.
    with_tick_hashes: Default False.
    with_match_news: Whether MatchNews comes too. Default False.
    """

    every: int
    bodies: Numbers
    with_bodies: bool
    with_events: bool
    with_tick_hashes: bool
    with_match_news: bool


class Unsubscribe(TypedDict, total=False):
    """No Update follows the answer. Answered by Done."""


@dataclass(frozen=True, slots=True)
class Update:
    """What has changed since a subscription's last Update. A client that reads slowly gets fewer,
    each of which covers more ticks.

    tick: A confirmed tick.
    hash: Of the bodies as they are here.
    after_commands: Whether that is after commands, and so may differ from the tick's hash in a
        recording.
    complete: `bodies` lists all that exist, so forget any other.
    bodies: In ascending id order.
    tick_hashes: Of consecutive ticks, of which the last is `tick`.
    missed_events: How many of the oldest were left out because the client did not read.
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


class WakeBody(TypedDict, total=False):
    """Wakes a body and all that rests on it, and restarts its sleep timer."""

    body: int


class WalkTo(TypedDict, total=False):
    """Turns and walks, around other figures and small obstacles. It plans no route.

    target: Its y is ignored.
    facing: The direction to end in. Left out, it is that of the last step.
    speed: In m/s, from 0.1 to 2. Left out, it is an easy pace for the legs: 0.9 at a height of 1.8
        m.
    """

    figure: int
    target: Numbers
    facing: Numbers
    speed: float


@dataclass(frozen=True, slots=True)
class Welcome:
    """The table Welcome.

    product_version: The release of the server, such as "0.1.0".
    max_frame_bytes: Of a frame in either direction, its size prefix included.
    world: The one world that the role holds for. Absent if it holds for all.
    player: That of the Pass.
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


class Weld(TypedDict, total=False):
    """Holds the two frames together. A spring that is on takes the place of the rigid hold."""

    linear_spring: PositionSpring
    angular_spring: RotationSpring


class Wheel(TypedDict, total=False):
    """Body b is a wheel that spins about frame b's z axis. It rides along frame a's y axis, and
    steers about it.

    suspension: Locked if left out.
    steering: Locked if left out.
    spin: Free if left out.
    """

    suspension: Prismatic
    steering: Revolute
    spin: Revolute


@dataclass(frozen=True, slots=True)
class WorldInfo:
    """The table WorldInfo.

    hash: Of the bodies as they are now.
    after_commands: Whether commands have been applied since the tick was reached. If so, `hash` may
        differ from the tick's hash in a trace or a recording.
    recording: The name of the running recording, if there is one.
    confirmed_tick: The last tick that is final. If the world is being recorded, it is written too.
    late_ticks: In real time: the ticks that ended after the next was due.
    dropped_ticks: In real time: the ticks' worth of time that the clock gave up rather than catch
        up.
    stalled: Why the recording cannot be written, which holds the world still. Absent if nothing
        does.
    match: Absent unless the world has a match.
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


@dataclass(frozen=True, slots=True)
class WorldList:
    """The table WorldList.

    worlds: Sorted by name.
    """

    worlds: Sequence[WorldInfo]


@dataclass(frozen=True, slots=True)
class WorldState:
    """The table WorldState.

    body_names: One for each of `bodies`; empty for a body that has no name.
    """

    info: WorldInfo
    settings: Settings
    digest: int | None
    bodies: Bodies
    body_names: Sequence[str]


class WriteMemory(TypedDict, total=False):
    """Changes the rules' memory, which starts empty.

    size: If given, the memory first takes this size. New bytes are 0.
    bytes: They must fit in the memory.
    """

    size: int
    offset: int
    bytes: Bytes
