// Written by scripts/generate from the schemas. Do not edit.

import type { BodyStates } from "../body_states.js";

/** A player starts with empty inputs. */
export interface AddPlayer {
  player: number;
}

/** Adds a shape to a body, whose mass follows. The shape's id defaults to one more than the body's highest. */
export interface AddShape {
  body: number;
  shape?: ShapeDef;
}

/** Drives an angle at a speed. */
export interface AngularMotor {
  /** rad/s. Default 0. */
  speed?: number;
  /** N m. Required; 0 turns it off. */
  max_torque?: number;
}

/** Pulls an angle toward a target; by the shorter way if the angle has no limits. */
export interface AngularSpring {
  /** Hz, up to 10,000, at which the two bodies alone would swing. Required; 0 turns it off. */
  frequency?: number;
  /** Up to 1,000. Default 1. */
  damping_ratio?: number;
  /** Radians, from -pi to pi. Default 0. */
  target?: number;
  /** N m. Default 1e15. */
  max_torque?: number;
}

/** Changes a dynamic body's spin at once. Other bodies ignore it. */
export interface ApplyAngularImpulse {
  body: number;
  impulse?: Vec3;
}

/** Acts on a dynamic body through the next tick. Other bodies ignore it. */
export interface ApplyForce {
  body: number;
  force?: Vec3;
  /** In the world. Defaults to the centre of mass. */
  point?: Vec3;
}

/** Changes a dynamic body's velocity at once. Other bodies ignore it. */
export interface ApplyImpulse {
  body: number;
  impulse?: Vec3;
  /** In the world. Defaults to the centre of mass. */
  point?: Vec3;
}

/** Acts on a dynamic body through the next tick. Other bodies ignore it. */
export interface ApplyTorque {
  body: number;
  torque?: Vec3;
}

/** Commands that are applied in order, all or none. */
export interface Batch {
  commands: Command[];
  source: BatchSource;
}

/** Who gave a batch. It changes no result, and tells a replay which batches the rules must repeat. */
export type BatchSource = "owner" | "timeline" | "rules";

/** Finds where to stand, so that `lie_down` ends with the figure's middle on a point. */
export interface BedrollSpot {
  figure: number;
  /** The middle of the bedroll's top. */
  bedroll?: Vec3;
  head?: Vec3;
}

export interface BodyDef {
  id: number;
  name: string;
  type: BodyType;
  /** Of the body's origin. */
  position?: Vec3;
  rotation?: Quat;
  /** Of the centre of mass. */
  linear_velocity?: Vec3;
  angular_velocity?: Vec3;
  /** Each substep of h seconds multiplies the velocity by max(0, 1 - damping * h). */
  linear_damping: number;
  angular_damping: number;
  gravity_factor: number;
  /** A bullet is swept against dynamic bodies too. */
  bullet: boolean;
  /** Short for the three `about` locks. */
  lock_rotation: boolean;
  locks?: Locks;
  /** Whether the body may fall asleep. */
  allow_sleep: boolean;
  /** See `disable_body`. */
  enabled: boolean;
  /** Kept for the caller, who can read it back. */
  user_value: bigint;
  mass?: number;
  centre_of_mass?: Vec3;
  inertia?: Vec3;
  inertia_rotation?: Quat;
  /** Whether the gyroscopic term is integrated, so that an uneven body wobbles as it spins. */
  gyroscopic: boolean;
  /** Mass comes from the shapes. A dynamic body whose shapes have none weighs 1 kg. */
  shapes: ShapeDef[];
}

export interface BodyInfo {
  body: number;
  user_value: bigint;
  enabled: boolean;
  /** kg. 0 unless the body is dynamic. */
  mass: number;
  /** In the world. */
  centre_of_mass: Vec3;
  /** The ids of its shapes, ascending. */
  shapes: number[];
}

export interface BodyName {
  id: number;
  name: string;
}

export interface BodyRecord {
  id: number;
  name: string;
  type: BodyType;
  awake: boolean;
  position: Vec3;
  rotation: Quat;
  linear_velocity: Vec3;
  angular_velocity: Vec3;
  /** Waiting for the next step. */
  force: Vec3;
  torque: Vec3;
  linear_damping: number;
  angular_damping: number;
  gravity_factor: number;
  bullet: boolean;
  /** Bits 0 to 2 lock moving along x, y and z, and bits 3 to 5 turning about them. */
  locks: number;
  enabled: boolean;
  allow_sleep: boolean;
  /** Changed while not awake, so the next step looks at its sensor overlaps. */
  unsensed: boolean;
  user_value: bigint;
  /** On the way to a target: it stops when the step that many from now begins. */
  stop_in: number;
  /** Each of these overrides the shapes unless it is 0 or its flag is clear. */
  given_mass: number;
  has_given_centre: boolean;
  given_centre: Vec3;
  given_inertia: Symmetric;
  gyroscopic: boolean;
  /** Ticks spent slow enough to sleep. */
  still_ticks: number;
  inverse_mass: number;
  /** The centre of mass, in the body's frame. */
  local_centre: Vec3;
  /** About the centre of mass, in the body's frame. */
  inverse_inertia: Symmetric;
}

/** All of a body that the world hash covers. */
export interface BodyState {
  id: number;
  position: Vec3;
  rotation: Quat;
  /** Zero unless the body is awake. */
  linear_velocity: Vec3;
  angular_velocity: Vec3;
  type: BodyType;
  awake: boolean;
}

export type BodyType = "static" | "kinematic" | "dynamic";

/** Of a bone's body, in the world. */
export interface BonePose {
  position: Vec3;
  rotation: Quat;
}

export interface Box {
  half_extents?: Vec3;
}

/** Takes effect as it arrives, ahead of the requests that wait before it. A step that has begun stops at the tick that it has reached. Answered, in its turn, by Done. */
export interface Cancel {
  /** The id of an earlier request of this connection. With 0, the step that the request's world is running, whoever asked for it. Only an owner may give 0. */
  request: number;
}

/** Lies along its y axis. */
export interface Capsule {
  radius: number;
  /** Half the distance between the centres of the caps. */
  half_height?: number;
}

/** Finds where a segment first meets each shape. A solid shape that contains the origin is passed over. */
export interface CastRay {
  origin?: Vec3;
  /** From the origin to the segment's end. */
  translation?: Vec3;
  filter?: QueryFilter;
  /** How many of the nearest hits to give, from 1 to 4,096. */
  max_hits: number;
}

/** Finds where a shape that moves in a straight line first meets each other shape. One that it overlaps at the start is hit at a fraction of 0. */
export interface CastShape {
  shape?: QueryShape;
  /** The whole move, in metres. */
  translation?: Vec3;
  filter?: QueryFilter;
  /** How many of the nearest hits to give, from 1 to 4,096. */
  max_hits: number;
}

/** Makes a body with one upright capsule, which the character mover moves. Up is +y. It is destroyed by `destroy_body` and teleported by `set_pose`, which may turn it about y only. */
export interface CharacterDef {
  /** Among the ids of bodies. */
  id: number;
  name: string;
  /** Of the feet: the capsule's lowest point. */
  position?: Vec3;
  /** In metres, from 0.01 to 100. */
  radius: number;
  /** In metres from the feet to the top, from twice the radius to 1,000. */
  height: number;
  /** In kilograms, from 0.001 to 1e9. It weighs on dynamic ground, and only a body at least as heavy can shove it. */
  mass: number;
  /** The steepest ground that it stands on, in radians from 0 to 1.5. */
  max_slope: number;
  /** The highest step that it walks up or down, in metres from 0 to its height. */
  step_height: number;
  /** The most that it pushes with while it walks, in newtons from 0 to 1e9. */
  push_force: number;
  gravity_factor: number;
  /** As for a shape. */
  category: bigint;
  mask: bigint;
}

/** What a snapshot holds of a character beside its body and shape. */
export interface CharacterRecord {
  body: number;
  max_slope: number;
  step_height: number;
  push_force: number;
  walk_velocity: Vec3;
  /** Waiting for the next step. */
  jump: number;
  /** The part of the body's velocity that came from walking or being shoved. */
  stride: Vec3;
  /** 0 in the air. */
  ground_body: number;
  ground_shape: number;
  ground_normal: Vec3;
  ground_velocity: Vec3;
}

/** The ground is as the last step found it. */
export interface CharacterState {
  body: number;
  /** Of the feet. */
  position: Vec3;
  /** In the world, the ground's own included. */
  velocity: Vec3;
  /** As `move_character` last gave it. */
  walk_velocity: Vec3;
  /** Whether it stands on something no steeper than its limit. If not, the rest is zero. */
  grounded: boolean;
  ground_body: number;
  ground_shape: number;
  ground_normal: Vec3;
  ground_velocity: Vec3;
}

/** One convex part of a compound. */
export interface Child {
  sphere?: Sphere;
  box?: Box;
  /** Lies along its y axis. */
  capsule?: Capsule;
  /** The convex hull of some points, which must enclose a volume. */
  hull?: Hull;
  /** In the compound's frame. */
  position?: Vec3;
  rotation?: Quat;
  /** A material index. */
  material: number;
}

/** A child as it was built. */
export interface ChildData {
  type: ShapeType;
  /** Of a sphere or a capsule. */
  radius: number;
  /** Of a box. A capsule's half height is y. */
  half_extents?: Vec3;
  hull?: HullData;
  position?: Vec3;
  rotation?: Quat;
  material: number;
}

export type ClockMode = "by_request" | "real_time" | "paused";

/** Finds the point of each shape that is nearest to a point. A solid shape that contains the point is at a distance of 0. */
export interface ClosestPoint {
  point?: Vec3;
  /** In metres, from 0 to 4e9. Anything farther is left out. */
  max_distance: number;
  filter?: QueryFilter;
  /** How many of the nearest hits to give, from 1 to 4,096. */
  max_hits: number;
}

/** How two surfaces' values mix. Where both name a way, the one listed first wins. */
export type Combine = "default" | "geometric_mean" | "average" | "minimum" | "maximum" | "multiply";

export interface Command {
  /** Geometry never changes, and any number of shapes can share it. */
  create_geometry?: GeometryDef;
  /** Refused while a shape uses the geometry. */
  destroy_geometry?: DestroyGeometry;
  create_body?: BodyDef;
  /** Destroys the body's joints too, and wakes what it touched. */
  destroy_body?: DestroyBody;
  /** Wakes both bodies. A filter wakes them only if they touch. */
  create_joint?: JointDef;
  destroy_joint?: DestroyJoint;
  /** Changes a dynamic body's velocity at once. Other bodies ignore it. */
  apply_impulse?: ApplyImpulse;
  /** Changes a dynamic body's spin at once. Other bodies ignore it. */
  apply_angular_impulse?: ApplyAngularImpulse;
  /** Acts on a dynamic body through the next tick. Other bodies ignore it. */
  apply_force?: ApplyForce;
  /** Acts on a dynamic body through the next tick. Other bodies ignore it. */
  apply_torque?: ApplyTorque;
  /** A part that is left out stays as it is. A static body ignores it. */
  set_velocity?: SetVelocity;
  /** Teleports a body. A part that is left out stays as it is. */
  set_pose?: SetPose;
  /** Wakes every dynamic body if the value changes. */
  set_gravity?: SetGravity;
  /** Changes a body's options, and wakes it. A field that is left out stays as it is. */
  set_body?: SetBody;
  /** Replaces what overrides a body's mass, and wakes it. What is left out comes from its shapes again. */
  set_mass?: SetMass;
  /** Changes a body's type, and wakes it and what it touches. A body that becomes static stops. One with a mesh, a height field or a compound cannot become dynamic. */
  set_type?: SetType;
  /** Puts a disabled body back into the simulation, awake and at rest. */
  enable_body?: EnableBody;
  /** Takes a body out of the simulation and stops it. It keeps its id, pose, shapes and joints, but nothing touches, senses or hits it, its joints are slack, and it ignores velocities and loads. */
  disable_body?: DisableBody;
  /** Wakes a body and all that rests on it, and restarts its sleep timer. */
  wake_body?: WakeBody;
  /** Stops a dynamic body and puts it to sleep, with every body that contacts and joints link it to. Does nothing if sleep is off, for the world or one of them, or if a character or an awake kinematic body is linked to them. */
  sleep_body?: SleepBody;
  /** Gives a kinematic body the steady velocity that takes it to a pose, and stops it there. Other bodies ignore it. A part that is left out is where the body is. The speed limits still hold. */
  set_target?: SetTarget;
  /** Adds a shape to a body, whose mass follows. The shape's id defaults to one more than the body's highest. */
  add_shape?: AddShape;
  /** Replaces the whole of the shape with the same id, which defaults to 1. The body's mass follows, and what the shape touched is woken. */
  set_shape?: SetShape;
  /** Removes a shape. The body's mass follows, and what the shape touched is woken. */
  remove_shape?: RemoveShape;
  /** Replaces a shape's own material, and wakes what it touches. Its contacts go on. */
  set_material?: SetMaterial;
  /** Pushes each dynamic shape in range away from a point, at its nearest point, by the area that it shows to the blast. Nothing gives cover. */
  explode?: Explode;
  /** Changes what it gives, at any depth, and leaves the rest of the joint as it is. Wakes the bodies as `create_joint` does. */
  set_joint?: SetJoint;
  /** Makes twelve capsule bones, or fourteen with ankles, standing upright. Refused whole if one of the ids that it needs is taken. */
  create_ragdoll?: RagdollDef;
  /** Makes a body with one upright capsule, which the character mover moves. Up is +y. It is destroyed by `destroy_body` and teleported by `set_pose`, which may turn it about y only. */
  create_character?: CharacterDef;
  /** Refused unless the body is a character. */
  move_character?: MoveCharacter;
  /** A player starts with empty inputs. */
  add_player?: AddPlayer;
  /** Marks the player as leaving, so that the rules see it once. The next step removes it. */
  remove_player?: RemovePlayer;
  /** Replaces both parts of a player's input. */
  set_input?: SetInput;
  /** Changes the rules' memory, which starts empty. */
  write_memory?: WriteMemory;
  /** Has the next step report an event of the kind `game`, such as a goal. */
  raise_event?: RaiseEvent;
  /** Makes a ragdoll, and powers it. Destroying one of its bones leaves the rest as plain bodies. */
  create_figure?: FigureDef;
  /** Destroys the bones too. */
  destroy_figure?: DestroyFigure;
  /** Turns and walks, around other figures and small obstacles. It plans no route. */
  walk_to?: WalkTo;
  /** Walks to the seat's spot, and sits down. */
  sit?: Sit;
  /** Also takes back a `sit` that is under way. */
  stand_up?: StandUp;
  /** Lies down on its back, where it stands. */
  lie_down?: LieDown;
  /** From lying or limp. It goes on with the walk that it lay down or fell from, if there was one. */
  get_up?: GetUp;
  /** Ends whatever the figure was doing. */
  set_figure_mode?: SetFigureMode;
  /** Makes the bones follow a pose of the game's own, until the next one or a change of mode. */
  pose_figure?: PoseFigure;
}

/** Commands that do not wait for a Tick record: those after the last step, and those of a tick that has too many to hold in memory. */
export interface CommandsRecord {
  /** The tick that they were accepted at. */
  tick: number;
  batches: Batch[];
}

/** Many convex parts baked into one shape, for static and kinematic bodies. A result that names a triangle of a mesh names a child of a compound, by its place in the list from 0. */
export interface Compound {
  /** At least one. */
  children: Child[];
}

export interface CompoundData {
  children: ChildData[];
}

export type Compression = "uncompressed" | "zstd" | "zstd_stream_start" | "zstd_stream" | "suffix";

/** A hull: a regular pyramid with its base at y = -half_height and its tip at y = half_height. */
export interface Cone {
  /** Metres from the axis to a corner of the base. One corner lies toward +x. */
  radius: number;
  /** Half the distance from base to tip, in metres. */
  half_height: number;
  /** From 3 to 64. */
  sides: number;
}

/** Makes the ticks up to this one final, which records and publishes them. Answered by WorldInfo. */
export interface Confirm {
  tick: number;
}

/** Up to four points that share a normal. Two shapes may have several, if one is a mesh or a compound. They are sorted by bodies, shapes, then triangle or child. */
export interface Contact {
  /** The lower id. */
  body_a: number;
  body_b: number;
  shape_a: number;
  shape_b: number;
  triangle: number;
  /** From a toward b. */
  normal: Vec3;
  points: ContactPoint[];
  /** What b received over the whole step, friction included, in N s. Body a received the opposite. */
  impulse: Vec3;
}

/** The pose at which a contact was last examined, and what was found. */
export interface ContactCache {
  position: Vec3;
  rotation: Quat;
  feature: number;
  patches: PatchCache[];
}

export interface ContactPoint {
  /** In the world, midway between the surfaces. */
  position: Vec3;
  /** Along the normal when the step began. Negative in overlap. */
  separation: number;
  /** N s along the normal, over the whole step, any bounce included. */
  impulse: number;
}

/** Two shapes that touch. `body_a` is the lower id. */
export interface ContactRecord {
  body_a: number;
  body_b: number;
  shape_a: number;
  shape_b: number;
}

/** The world stays until it is destroyed, whoever disconnects. A scene cannot name a file, and its script plays as the world is stepped. Only the owner of every world may send it. Answered by WorldInfo. */
export interface CreateWorld {
  /** Fixed when the world is made, except for gravity. */
  settings?: Settings;
  scene?: Scene;
  /** A scene in its JSON form. */
  scene_json?: SceneJson;
  /** The content of a snapshot file. */
  snapshot_bytes?: SnapshotBytes;
  /** A snapshot in the server's data folder. Only the owner of every world may name one. */
  stored_snapshot?: StoredSnapshot;
  /** If given, the name of a new recording that starts with the world. A world that is being recorded outlives a restart or a crash of the server. */
  recording: string;
  clock?: SetClock;
}

/** A hull: a regular prism along the y axis, centred on the origin. */
export interface Cylinder {
  /** Metres from the axis to a corner. One corner of each end lies toward +x. */
  radius: number;
  /** Half the distance between the ends, in metres. */
  half_height: number;
  /** From 3 to 64. */
  sides: number;
}

/** Destroys the body's joints too, and wakes what it touched. */
export interface DestroyBody {
  body: number;
}

/** Destroys the bones too. */
export interface DestroyFigure {
  figure: number;
}

/** Refused while a shape uses the geometry. */
export interface DestroyGeometry {
  geometry: number;
}

export interface DestroyJoint {
  joint: number;
}

/** Finishes the world's recording too. Answered by the world's last WorldInfo. */
export type DestroyWorld = Record<string, never>;

/** Takes a body out of the simulation and stops it. It keeps its id, pose, shapes and joints, but nothing touches, senses or hits it, its joints are slack, and it ignores velocities and loads. */
export interface DisableBody {
  body: number;
}

/** A rod, rope or spring between the origins of the two frames. Refused with none of its fields. */
export interface Distance {
  /** Makes a rod: both limits at this many metres, from 0.001. Refused beside `limits`. */
  length?: number;
  /** Metres, from 0. A rope is [0, its length]. */
  limits?: Range;
  /** Its `target` is the length at rest. */
  spring?: LinearSpring;
  motor?: LinearMotor;
  /** The force, in newtons, that resists a change of length. Default 0. */
  friction?: number;
}

/** The answer that has nothing to say. */
export type Done = Record<string, never>;

/** Answered by WorldInfo. */
export interface DropState {
  name: string;
}

/** Puts a disabled body back into the simulation, awake and at rest. */
export interface EnableBody {
  body: number;
}

/** Substitutes the missing inputs and confirms the present. Answered by WorldInfo. */
export type EndMatch = Record<string, never>;

/** Has a player enter the match, without making the connection a peer. Answered by Done. */
export interface EnterMatch {
  /** As in JoinMatch. */
  player?: number;
  /** By default the present one. */
  tick?: number;
}

/** Why something was refused. The numbers never change. */
export type ErrorCode = "internal" | "malformed" | "invalid_value" | "not_found" | "already_exists" | "in_use" | "limit_exceeded" | "version_mismatch" | "io" | "damaged" | "denied" | "cancelled";

/** A tick's events come as contact ends, contact begins, hits, sensor ends, sensor begins, wakes, then sleeps, each sorted by bodies and then shapes. Those of joints follow, sorted by joint, and then the game's, sorted by code and subject. */
export interface Event {
  /** The tick that the step arrived at. */
  tick: number;
  kind: EventKind;
  /** The lower id of a contact, or the body that holds the sensor. */
  body_a: number;
  body_b: number;
  shape_a: number;
  shape_b: number;
  /** Where a contact begins, the lowest triangle or child touched. Otherwise 0. */
  triangle: number;
  /** Of a hit: where, the normal from a toward b, and the speed of approach along it in m/s. */
  point: Vec3;
  normal: Vec3;
  speed: number;
  /** Of a joint's event, whose bodies are the joint's and whose shapes are 0. Otherwise 0. */
  joint: number;
  /** Of a game's event. Otherwise 0. */
  code: number;
  subject: number;
}

export type EventKind = "contact_begin" | "contact_end" | "sensor_begin" | "sensor_end" | "hit" | "wake" | "sleep" | "joint_break" | "joint_overload" | "game";

/** Each event is told twice under one key: as predicted, and later as confirmed or cancelled. */
export interface EventNotice {
  key: bigint;
  status: EventStatus;
  event?: Event;
}

export type EventStatus = "predicted" | "confirmed" | "cancelled" | "unknown";

/** Carries a peer's inputs, acknowledgements and checks. Answered by Done. */
export interface Exchange {
  messages: MatchMessage[];
}

/** Pushes each dynamic shape in range away from a point, at its nearest point, by the area that it shows to the blast. Nothing gives cover. */
export interface Explode {
  position?: Vec3;
  /** Metres, within which the blast has its full strength. */
  radius: number;
  /** Metres beyond the radius, over which it fades to nothing. */
  falloff: number;
  /** N s per m^2. A negative value pulls. */
  impulse_per_area: number;
  /** Only shapes whose category shares a bit with this are pushed. */
  mask: bigint;
}

/** The answer to any request that fails. */
export interface Failure {
  code: ErrorCode;
  /** The place in the request, as JSON spells it: "step.commands[2].create_body.id". May be empty. */
  field: string;
  /** The cause, for people. */
  message: string;
  /** Present if a Step was accepted and then stopped early: what it had done by then. */
  partial?: StepResult;
}

/** Finds the drawn vertex that is farthest along a direction, among those that follow one bone more than any other. The result has one hit, with the bone's body and the point, or none. */
export interface FarthestFlesh {
  figure: number;
  bone: number;
  /** In any direction, up and down too. */
  direction?: Vec3;
  /** With a point, only vertices within `radius` metres of it count. */
  point?: Vec3;
  radius: number;
}

/** What a figure is doing, in more detail than its mode. */
export type FigureActivity = "limp" | "afoot" | "seat" | "face_up" | "face_down" | "posed";

/** Makes a ragdoll, and powers it. Destroying one of its bones leaves the rest as plain bodies. */
export interface FigureDef {
  /** Among the ids of figures. */
  id: number;
  /** Also put with a dot before the name of each bone and joint. */
  name: string;
  /** On the ground between the feet. */
  position?: Vec3;
  /** Default [0, 0, 1]. */
  facing?: Vec3;
  /** Metres, from 0.5 to 4. */
  height: number;
  /** Average or stocky. */
  physique: Physique;
  /** These multiply the usual length of the limbs beside the trunk's, by 0.85 to 1.15. */
  legs: number;
  arms: number;
  /** False fixes the feet to the calves. */
  ankles: boolean;
  /** The bones take ids among the 14 from this one. Defaults to `id`. */
  first_body?: number;
  /** The joints take ids among the 31 from this one. Defaults to `first_body`. */
  first_joint?: number;
  /** A hit that changes the whole body's velocity by this much, in m/s, knocks it limp. */
  knockdown_speed: number;
  /** Whether it gets up by itself after a fall. */
  gets_up: boolean;
  /** Left out, it is the box man. */
  skin?: SkinDef;
  /** Of every shape. */
  category: bigint;
  mask: bigint;
}

export type FigureErrand = "none" | "walk" | "walk_and_face" | "sit";

/** Why a figure cannot do what it was told. */
export type FigureFailure = "none" | "no_seat" | "seat_too_low" | "seat_too_high" | "no_room" | "blocked" | "wrong_mode";

export type FigureMode = "limp" | "standing" | "walking" | "acting" | "seated" | "lying" | "getting_up" | "posed";

/** What a snapshot holds of a figure beside its bodies and joints. `core/figure/figure.hpp` describes the fields. */
export interface FigureRecord {
  id: number;
  name: string;
  first_body: number;
  first_joint: number;
  height: number;
  physique: Physique;
  legs: number;
  arms: number;
  ankles: boolean;
  /** The content hash of a SkinRecord, or 0 for the box man. */
  skin: bigint;
  knockdown_speed: number;
  gets_up: boolean;
  activity: FigureActivity;
  failure: FigureFailure;
  descending: boolean;
  recovering: boolean;
  clock: number;
  beat: number;
  velocity: Vec3;
  frame?: BonePose;
  pose: BonePose[];
  given: BonePose[];
  blend: number;
  feet: BonePose[];
  hip_height: number;
  floor?: BonePose;
  seated_hips: Vec3;
  flexed_hip_height: number;
  support: number;
  support_frame?: BonePose;
  passing: number;
  errand: FigureErrand;
  goal?: BonePose;
  speed: number;
  seat: number;
  seat_frame?: BonePose;
  nearest: number;
  stalled: number;
  detour: number;
  lying_down: boolean;
  bed?: BonePose;
  stepping: boolean;
  swing: number;
  closing: number;
  step_time: number;
  lift: number;
  landing?: BonePose;
  landing_body: number;
  landing_hip_height: number;
  start_velocity: Vec3;
  end_velocity: Vec3;
}

export interface FigureState {
  id: number;
  name: string;
  mode: FigureMode;
  /** Why it gave up the last order, after that had been accepted. */
  failure: FigureFailure;
  first_body: number;
  first_joint: number;
  /** On the ground between the feet. While limp or posed, that of the pelvis. */
  position: Vec3;
  facing: Vec3;
  /** The body that it stands, sits or lies on, or 0. */
  support: number;
  /** Whether each foot is held to one place on the ground. */
  left_foot_planted: boolean;
  right_foot_planted: boolean;
  /** What each bone is drawn toward. Empty while limp. */
  targets: BonePose[];
  /** With `mesh`: the skin's vertices in the world, and its triangles. */
  vertices: Vec3[];
  triangles: Triangle[];
  /** With `skin`: a vertex v is drawn at the sum over its weights of weight * (body's position + body's rotation * (v - rest_positions[bone])). */
  skin?: SkinDef;
  rest_positions: Vec3[];
}

/** Only stops the two bodies from colliding. They sleep and wake apart. */
export type FilterJoint = Record<string, never>;

/** Makes a new world with this one's state and script, stepped by request. Only the owner of every world may send it. Answered by the new world's WorldInfo. */
export interface ForkWorld {
  name: string;
  /** If given, the name of a recording of the new world. */
  recording: string;
  /** A tick of the world's history, instead of the present. */
  at_tick?: number;
}

/** A place and orientation on a body, from the body's origin. */
export interface Frame {
  position?: Vec3;
  rotation?: Quat;
}

export interface GeometryBytes {
  /** A size-prefixed GeometryData. */
  bytes: Uint8Array;
  content_hash: bigint;
}

/** Stored once, however many ids and shapes share it. */
export interface GeometryData {
  /** XXH3-64 of the content. */
  content_hash: bigint;
  /** A hull as it was built. */
  hull_data?: HullData;
  mesh_data?: MeshData;
  /** A grid of heights, for static and kinematic bodies. It collides as a mesh does, on both sides. The sample in column i and row j is at (i * cell_size_x, height, j * cell_size_z). The cell that starts there is number j * (columns - 1) + i, and its triangles are 2 * cell and 2 * cell + 1. */
  height_field?: HeightField;
  compound_data?: CompoundData;
}

/** Geometry never changes, and any number of shapes can share it. */
export interface GeometryDef {
  id: number;
  name: string;
  /** The convex hull of some points, which must enclose a volume. */
  hull?: Hull;
  /** Triangles, for static and kinematic bodies. Both sides of a triangle collide. */
  mesh?: Mesh;
  /** A grid of heights, for static and kinematic bodies. It collides as a mesh does, on both sides. The sample in column i and row j is at (i * cell_size_x, height, j * cell_size_z). The cell that starts there is number j * (columns - 1) + i, and its triangles are 2 * cell and 2 * cell + 1. */
  height_field?: HeightField;
  /** A hull: a regular prism along the y axis, centred on the origin. */
  cylinder?: Cylinder;
  /** A hull: a regular pyramid with its base at y = -half_height and its tip at y = half_height. */
  cone?: Cone;
  /** Many convex parts baked into one shape, for static and kinematic bodies. A result that names a triangle of a mesh names a child of a compound, by its place in the list from 0. */
  compound?: Compound;
}

export interface GeometryRecord {
  id: number;
  name: string;
  content_hash: bigint;
}

/** From lying or limp. It goes on with the walk that it lay down or fell from, if there was one. */
export interface GetUp {
  figure: number;
}

/** A grid of heights, for static and kinematic bodies. It collides as a mesh does, on both sides. The sample in column i and row j is at (i * cell_size_x, height, j * cell_size_z). The cell that starts there is number j * (columns - 1) + i, and its triangles are 2 * cell and 2 * cell + 1. */
export interface HeightField {
  /** Samples along x; at least 2. */
  columns: number;
  /** Samples along z; at least 2. */
  rows: number;
  /** Metres between columns. */
  cell_size_x: number;
  /** Metres between rows. */
  cell_size_z: number;
  /** columns * rows heights in metres, row after row, in single precision. */
  heights: number[];
  /** The cells that are left out, in any order. Refused if no cell remains. */
  holes: number[];
  /** A material index for each cell, or none for all 0. */
  materials: Uint8Array;
}

/** Opens the conversation. The server refuses it if a value that is given differs from its own. Answered by Welcome. */
export interface Hello {
  protocol_version: number;
  format_version?: number;
  simulation_revision?: number;
  precision?: Precision;
  /** The server's token, which owns every world, or that of a Pass for one world. A server that has no token takes a client without one as the owner of every world. */
  token: string;
  /** A lesser role than the token gives, for a tool that must not change anything. */
  role?: Role;
}

/** A query gives at most one hit for each shape. */
export interface Hit {
  body: number;
  shape: number;
  /** The index of a mesh's triangle or a compound's child, the lowest among equals. Otherwise 0. */
  triangle: number;
  /** Of a cast: how far along the translation, from 0 to 1. Otherwise 0. */
  fraction: number;
  /** In metres: how far a cast went, or how far the closest point is. 0 for an overlap. */
  distance: number;
  /** On the surface. Where the two overlap, the query's own position. */
  point: Vec3;
  /** Unit, out of the surface toward what was asked with. Zero where the two overlap. */
  normal: Vec3;
}

/** The convex hull of some points, which must enclose a volume. */
export interface Hull {
  points: Vec3[];
}

/** A hull as it was built. */
export interface HullData {
  vertices: Vec3[];
  /** How many vertices each face has. */
  face_sizes: number[];
  /** The faces' vertex indices, one face after another, counter-clockwise seen from outside. */
  face_vertices: number[];
}

export interface IndexEntry {
  /** A keyframe's or a marker's tick, or a geometry's content hash. */
  key: bigint;
  place: RecordPlace;
}

export interface InputReceipt {
  /** False if that tick's input was known already, or had been substituted. */
  accepted: boolean;
  next_input_tick: number;
  /** By how much the player's inputs are early. Above a few it should slow down; below 0 it is late. */
  ticks_ahead: number;
  tick: number;
  confirmed_tick: number;
}

/** Gives the token for a role in this world, the same one each time until it is revoked. It lasts as long as the world does. Answered by Pass. */
export interface Invite {
  role: Role;
  /** The player's id. For another role, any number that tells its passes apart. */
  player: number;
}

/** Makes this connection a peer, which runs the simulation itself, in place of the player's earlier one. A player who is not in the match enters it now. MatchMessages and Notices then come under this request's id. Answered by MatchWelcome. */
export interface JoinMatch {
  /** By default that of the pass. Only an owner may name another. 0 only follows the match. */
  player?: number;
  /** The content hashes of geometry that need not be sent. */
  known_geometry: bigint[];
}

export interface JointCache {
  linear_impulse: Vec3;
  angular_impulse: Vec3;
  /** One for each of the joint's terms. */
  terms: JointTermCache[];
}

/** A distance joint's length is X. The last two are three coordinates at once. */
export type JointCoordinate = "x" | "y" | "z" | "about_x" | "about_y" | "about_z" | "position" | "rotation";

/** Wakes both bodies. A filter wakes them only if they touch. */
export interface JointDef {
  id: number;
  name: string;
  body_a: number;
  body_b: number;
  frame_a?: Frame;
  frame_b?: Frame;
  /** Whether the two bodies still collide with each other. */
  collide_connected: boolean;
  /** A ball joint. A missing limit means free. */
  spherical?: Spherical;
  /** A hinge about the frames' z axis, or one turning axis of another kind. A missing limit means free. */
  revolute?: Revolute;
  /** Holds the two frames together. A spring that is on takes the place of the rigid hold. */
  weld?: Weld;
  /** A rod, rope or spring between the origins of the two frames. Refused with none of its fields. */
  distance?: Distance;
  /** A slider along frame a's z axis that does not turn, or one sliding axis of another kind. A missing limit means free. */
  prismatic?: Prismatic;
  /** Body b is a wheel that spins about frame b's z axis. It rides along frame a's y axis, and steers about it. */
  wheel?: Wheel;
  /** Holds nothing rigidly, but drives frame b with bounded force and torque. */
  motor?: MotorJoint;
  /** Keeps the frames' z axes parallel and leaves all else free. */
  parallel?: Parallel;
  /** Only stops the two bodies from colliding. They sleep and wake apart. */
  filter?: FilterJoint;
  /** Each axis is locked if left out. Frame b is frame a moved along its x, y and z, then turned about y, about the new x, and about the new z. */
  six_axis?: SixAxis;
  /** Newtons. A greater reaction in any substep overloads the joint. Default 0, which is never. */
  force_threshold?: number;
  /** The same for the torque, in N m. */
  torque_threshold?: number;
  /** Whether an overload destroys the joint, with a `joint_break` event. Otherwise each such tick has a `joint_overload` event. Default true. */
  breakable?: boolean;
}

export interface JointRecord {
  id: number;
  name: string;
  type: JointType;
  body_a: number;
  body_b: number;
  position_a: Vec3;
  rotation_a: Quat;
  position_b: Vec3;
  rotation_b: Quat;
  collide_connected: boolean;
  limit_swing: boolean;
  swing_about_x: number;
  swing_about_y: number;
  /** Of the angle about z. */
  limit_twist: boolean;
  twist_low: number;
  twist_high: number;
  force_threshold: number;
  torque_threshold: number;
  breakable: boolean;
  terms: JointTermRecord[];
}

export type JointRole = "friction" | "spring" | "motor" | "limit";

export interface JointState {
  joint: number;
  body_a: number;
  body_b: number;
  /** What the joint did to body b in the last substep in which it was awake, in the world's axes. The force acts at frame b's origin. Body a got the opposite. */
  force: Vec3;
  torque: Vec3;
  /** Frame b's origin in frame a. Its length is a distance joint's length. */
  translation: Vec3;
  /** About x, y and z. For a wheel or a six-axis joint, those of its axes. Otherwise the swing's rotation vector, then the twist or the hinge's angle. */
  angles: Vec3;
  /** Of frame b, as seen from frame a. */
  linear_velocity: Vec3;
  angular_velocity: Vec3;
}

export interface JointTermCache {
  impulse: Vec3;
}

/** Sorted by coordinate, then role. */
export interface JointTermRecord {
  coordinate: JointCoordinate;
  role: JointRole;
  frequency: number;
  damping_ratio: number;
  /** The greatest force or torque. */
  strength: number;
  /** A target or a velocity, in x alone for one coordinate. Limits are x and y. */
  goal: Vec3;
  goal_rotation: Quat;
}

export type JointType = "spherical" | "revolute" | "weld" | "distance" | "prismatic" | "wheel" | "motor" | "parallel" | "filter" | "six_axis";

/** Has a player leave the match, and ends this connection's peer if it is that player's. A player who only disconnects stays in. Answered by Done. */
export interface LeaveMatch {
  /** As in JoinMatch. */
  player?: number;
  /** By default the present one. */
  tick?: number;
}

/** Lies down on its back, where it stands. */
export interface LieDown {
  figure: number;
  /** The direction in which the head will lie. Left out, it is behind the figure. */
  head?: Vec3;
}

/** Drives a translation or a distance at a speed. */
export interface LinearMotor {
  /** m/s. Default 0. */
  speed?: number;
  /** Newtons. Required; 0 turns it off. */
  max_force?: number;
}

/** Pulls a translation or a distance toward a target. */
export interface LinearSpring {
  /** Hz, up to 10,000, at which the two bodies alone would swing. Required; 0 turns it off. */
  frequency?: number;
  /** Up to 1,000. Default 1, the least that does not overshoot. */
  damping_ratio?: number;
  /** Metres. Default 0. */
  target?: number;
  /** Newtons. Default 1e15. */
  max_force?: number;
}

/** Answered by WorldList. */
export type ListWorlds = Record<string, never>;

/** Replaces the world's state and ends its scene's script. A running recording is finished, and one that is linked to it starts. Answered by WorldInfo. */
export interface LoadSnapshot {
  /** The content of a snapshot file. */
  snapshot_bytes?: SnapshotBytes;
  /** A snapshot in the server's data folder. Only the owner of every world may name one. */
  stored_snapshot?: StoredSnapshot;
  /** The name of the recording that starts. After a running recording NAME, the default is the first free one of NAME.2, NAME.3 and so on. */
  recording: string;
}

/** Returns to a saved state, as LoadSnapshot does. Answered by WorldInfo. */
export interface LoadState {
  name: string;
}

/** The world's axes along which a body cannot move, and about which it cannot turn. */
export interface Locks {
  x: boolean;
  y: boolean;
  z: boolean;
  about_x: boolean;
  about_y: boolean;
  about_z: boolean;
}

/** The user's note on a tick, such as a goal or a bug report. It changes no result. */
export interface Marker {
  tick: number;
  name: string;
  text: string;
}

/** The counts are since the match, or the server, started. */
export interface MatchInfo {
  /** Those that the world has at its present tick. */
  players: number[];
  peers: number;
  rollbacks: number;
  deepest_rollback_ticks: number;
  substituted_inputs: number;
  checks_compared: number;
  desyncs: number;
}

/** What a predicting session and a match say to each other. It may be lost or repeated. */
export interface MatchMessage {
  bytes: Uint8Array;
}

/** For a peer, after each tick. While the world is not in real time, also after each Exchange. */
export interface MatchMessages {
  messages: MatchMessage[];
}

/** What a match has predicted, confirmed, cancelled or refused, when there is any of that. */
export interface MatchNews {
  tick: number;
  confirmed_tick: number;
  /** How many ticks were simulated again. */
  rollback_ticks: number;
  events: EventNotice[];
  refused: RefusedBatch[];
  /** How many before this one were left out because the client did not read. */
  missed: number;
}

/** The same on every peer. */
export interface MatchSettings {
  /** A peer's input counts for the tick this far ahead of its own. Each hides a tick of latency. */
  input_delay_ticks: number;
  /** An input that is later than this is substituted. With 0 the match waits for it. */
  deadline_ticks: number;
  substitute: Substitute;
  /** A peer that is this far past the confirmed tick waits. More than `deadline_ticks`. */
  max_prediction_ticks: number;
  /** The length of the ring of checkpoints. What it has beyond the ticks in prediction serves lag compensation and desync reports. */
  history_ticks: number;
  /** How far past the present an input, a join, a leave or a scheduled batch may be. */
  max_lead_ticks: number;
  /** How many scheduled batches may wait for their ticks to be confirmed. */
  max_scheduled_batches: number;
  /** Clients report the hash and digest of the confirmed ticks that are multiples of this. */
  check_interval_ticks: number;
  /** A predicted event that a rollback moves by up to this many ticks is still the same event. */
  event_slack_ticks: number;
}

/** All that a peer needs to join a match that is under way. */
export interface MatchWelcome {
  /** Names this peer, until it leaves or joins again. */
  peer: number;
  /** 0 for a spectator. */
  player: number;
  settings?: MatchSettings;
  /** Of the confirmed tick, without geometry. */
  snapshot: Uint8Array;
  /** What the snapshot needs, less what the peer said that it has. */
  geometry: GeometryBytes[];
  /** All that is known of the ticks since, in the compact form of the host's messages. */
  facts: Uint8Array;
  /** The place in the host's log at which its messages go on. */
  log_position: number;
  host_tick: number;
  /** The first tick for which the host awaits this player's input. */
  next_input_tick: number;
}

export interface Material {
  friction: number;
  /** The share of an impact's speed that comes back, from 0 to 1. */
  restitution: number;
  /** Rolling is resisted by a torque of this times the roller's radius times its load. Two surfaces take the greater value. */
  rolling_resistance: number;
  /** How the surface moves while the shape stays, in the shape's frame. Only the part along the surface counts. */
  conveyor_velocity?: Vec3;
  friction_combine: Combine;
  restitution_combine: Combine;
}

export interface MaterialRecord {
  friction: number;
  restitution: number;
  rolling_resistance: number;
  conveyor_velocity: Vec3;
  friction_combine: Combine;
  restitution_combine: Combine;
}

/** Triangles, for static and kinematic bodies. Both sides of a triangle collide. */
export interface Mesh {
  vertices: Vec3[];
  triangles: Triangle[];
  /** An OBJ file in place of the two lists, relative to the scene's file. Only a scene that is read from disk may name one. */
  file: string;
  /** A material index for each triangle, or none for all 0. */
  materials: Uint8Array;
  /** Metres to each unit of the `file`: 0.01 for centimetres. */
  scale: number;
  /** Of the `file`. */
  up: UpAxis;
}

export interface MeshData {
  vertices: Vec3[];
  triangles: Triangle[];
  materials: Uint8Array;
}

/** How a Request or a Reply starts. It gives the id of one whose other fields cannot be read. */
export interface MessageHead {
  id: number;
}

/** A fact of the user's own, such as a map's name or a build number. */
export interface MetadataEntry {
  key: string;
  value: string;
}

/** Holds nothing rigidly, but drives frame b with bounded force and torque. */
export interface MotorJoint {
  linear_spring?: PositionSpring;
  angular_spring?: RotationSpring;
  linear_motor?: PositionMotor;
  angular_motor?: RotationMotor;
  /** Newtons. Default 0. */
  linear_friction?: number;
  /** N m. Default 0. */
  angular_friction?: number;
}

/** Refused unless the body is a character. */
export interface MoveCharacter {
  body: number;
  /** The velocity to walk at over the ground, in m/s, held until it is changed. Its y is ignored. Left out, it stays as it is. */
  velocity?: Vec3;
  /** An upward speed in m/s, from 0 to 1,000. The next step adds it if the character is on the ground, and otherwise drops it. 0 leaves a waiting jump as it is. */
  jump: number;
}

/** News of a world, for those who subscribe to it. */
export interface Notice {
  kind: NoticeKind;
  /** For people. */
  message: string;
  info?: WorldInfo;
}

export type NoticeKind = "clock_changed" | "fell_behind" | "tick_failed" | "stalled" | "resumed" | "loaded" | "ended" | "desync";

/** Finds the shapes that a shape overlaps. */
export interface Overlap {
  shape?: QueryShape;
  filter?: QueryFilter;
  /** How many hits to give, from 1 to 4,096. Those with the lowest ids are kept. */
  max_hits: number;
}

/** Keeps the frames' z axes parallel and leaves all else free. */
export interface Parallel {
  /** When on, takes the place of the rigid hold. It does not act about the z axis. */
  spring?: RotationSpring;
}

/** What Hello needs for a role in one world. */
export interface Pass {
  role: Role;
  player: number;
  token: string;
}

/** Up to four points that share a normal. */
export interface PatchCache {
  normal: Vec3;
  arm: Vec3;
  /** Along the two tangents, and about the normal. */
  friction_impulse: Vec3;
  total_friction: Vec3;
  rolling_impulse_u: number;
  rolling_impulse_v: number;
  triangle: number;
  points: PointCache[];
}

export type Physique = "average" | "stocky" | "dummy";

export interface Player {
  id: number;
  /** The tick at which it was added. */
  joined: number;
  leaving: boolean;
  held: Uint8Array;
  once: Uint8Array;
}

export interface PointCache {
  /** The point's place in the patch, along the two tangents. */
  u: number;
  v: number;
  /** At the cached pose, and when the last step began. */
  separation: number;
  gap: number;
  /** Of the last substep, and of the whole step. */
  impulse: number;
  total_impulse: number;
  feature: number;
}

/** Makes the bones follow a pose of the game's own, until the next one or a change of mode. */
export interface PoseFigure {
  figure: number;
  /** One for each bone that the figure has, all within 10 m of the first. */
  bones: BonePose[];
}

/** Drives frame b's origin at a velocity. */
export interface PositionMotor {
  /** m/s, in frame a. Default zero. */
  velocity?: Vec3;
  /** Newtons, in any direction. Required; 0 turns it off. */
  max_force?: number;
}

/** Pulls frame b's origin toward a point. */
export interface PositionSpring {
  /** Hz, up to 10,000, at which the two bodies alone would swing. Required; 0 turns it off. */
  frequency?: number;
  /** Up to 1,000. Default 1. */
  damping_ratio?: number;
  /** In frame a. Default its origin. */
  target?: Vec3;
  /** Newtons, in any direction. Default 1e15. */
  max_force?: number;
}

/** The width of every real but positions, which are always f64. */
export type Precision = "single" | "double";

/** The recording that ended where this one began, as when a world loads a snapshot. */
export interface PreviousRecording {
  /** The file's name, without its folder. */
  name: string;
  last_tick: number;
  /** Of its End record. */
  checksum: bigint;
}

/** A slider along frame a's z axis that does not turn, or one sliding axis of another kind. A missing limit means free. */
export interface Prismatic {
  /** Metres. */
  limits?: Range;
  spring?: LinearSpring;
  motor?: LinearMotor;
  /** The force, in newtons, that resists sliding. Default 0. */
  friction?: number;
}

/** How far a Step has come. */
export interface Progress {
  tick: number;
  confirmed_tick: number;
  /** Where the request will end. */
  last_tick: number;
}

/** A rotation. One whose squared length is within 1e-6 of 1 keeps its bits; any other is normalised. */
export type Quat = [x: number, y: number, z: number, w: number];

export interface Query {
  /** Finds where a segment first meets each shape. A solid shape that contains the origin is passed over. */
  cast_ray?: CastRay;
  /** Finds where a shape that moves in a straight line first meets each other shape. One that it overlaps at the start is hit at a fraction of 0. */
  cast_shape?: CastShape;
  /** Finds the shapes that a shape overlaps. */
  overlap?: Overlap;
  /** Finds the point of each shape that is nearest to a point. A solid shape that contains the point is at a distance of 0. */
  closest_point?: ClosestPoint;
  /** Reads a character's state. If there is no such character, the result says `not_found`. */
  read_character?: ReadCharacter;
  /** Reads a body's mass and options. */
  read_body?: ReadBody;
  /** Reads the contacts that a body had in the last step, with their impulses. */
  read_contacts?: ReadContacts;
  /** Reads what a body's sensors hold, and the sensors that hold it, as of the last step. */
  read_overlaps?: ReadOverlaps;
  /** Asks for a joint's state. The result is `not_found` if there is no such joint. */
  read_joint?: ReadJoint;
  /** If there is no such figure, this and the three queries below say `not_found`. */
  read_figure?: ReadFigure;
  /** Finds where `sit` would have the figure stand. */
  seat_spot?: SeatSpot;
  /** Finds where to stand, so that `lie_down` ends with the figure's middle on a point. */
  bedroll_spot?: BedrollSpot;
  /** Finds the drawn vertex that is farthest along a direction, among those that follow one bone more than any other. The result has one hit, with the bone's body and the point, or none. */
  farthest_flesh?: FarthestFlesh;
}

/** Which shapes a query sees. Left out, it is all but sensors. */
export interface QueryFilter {
  /** Only shapes whose category shares a bit with this are seen. */
  mask: bigint;
  /** The ids of up to 1,024 bodies to pass over. They need not exist. */
  ignore: number[];
  static_bodies: boolean;
  kinematic_bodies: boolean;
  /** Other than characters. */
  dynamic_bodies: boolean;
  characters: boolean;
  sensors: boolean;
}

export interface QueryResult {
  /** The query names something that the world does not have. */
  not_found: boolean;
  /** Sorted by fraction, distance, body and shape. Empty when nothing was hit. */
  hits: Hit[];
  /** Of `read_character`. */
  character?: CharacterState;
  /** Of `read_body`, `read_contacts` and `read_overlaps`. */
  body?: BodyInfo;
  contacts: Contact[];
  overlaps: SensorOverlap[];
  /** Of `read_joint`. */
  joint?: JointState;
  /** Of `read_figure`. */
  figure?: FigureState;
  /** Of `seat_spot` and `bedroll_spot`. */
  spot?: Spot;
}

/** A convex shape placed in the world. Has either a `kind` or a `geometry`. */
export interface QueryShape {
  sphere?: Sphere;
  box?: Box;
  /** Lies along its y axis. */
  capsule?: Capsule;
  /** The convex hull of some points, which must enclose a volume. */
  hull?: Hull;
  /** The id of a hull. If there is none, the result says `not_found`. */
  geometry?: number;
  position?: Vec3;
  rotation?: Quat;
}

/** Makes twelve capsule bones, or fourteen with ankles, standing upright. Refused whole if one of the ids that it needs is taken. */
export interface RagdollDef {
  /** Each bone and joint is named `NAME.PART`, or `PART` without this. The filters have no names. */
  name: string;
  /** On the ground between the feet. */
  position?: Vec3;
  /** A direction whose y is ignored. Default [0, 0, 1]. */
  facing?: Vec3;
  /** Metres, from 0.05 to 100. */
  height: number;
  physique: Physique;
  /** Whether the feet are bones of their own, and not fixed to the calves. By default, whether the physique has feet. True is refused if it has none. */
  ankles?: boolean;
  /** The bones take ids among the 14 from this one. */
  first_body: number;
  /** The joints take ids among the 19 from this one. Defaults to `first_body`. */
  first_joint?: number;
  /** Of every bone. */
  linear_velocity?: Vec3;
  /** Multiplies the friction in the joints, which already suits the size. Up to 1,000. */
  joint_friction: number;
  /** Of every shape. */
  category: bigint;
  mask: bigint;
}

/** Has the next step report an event of the kind `game`, such as a goal. */
export interface RaiseEvent {
  /** What happened, and to what. Both are whole numbers up to 2^53 - 1. */
  code: number;
  subject: number;
}

/** A closed interval. */
export type Range = [low: number, high: number];

/** Reads a body's mass and options. */
export interface ReadBody {
  body: number;
}

/** Reads a character's state. If there is no such character, the result says `not_found`. */
export interface ReadCharacter {
  body: number;
}

/** Reads the contacts that a body had in the last step, with their impulses. */
export interface ReadContacts {
  body: number;
}

/** If there is no such figure, this and the three queries below say `not_found`. */
export interface ReadFigure {
  figure: number;
  /** Whether to give the mesh as it is drawn now. */
  mesh: boolean;
  /** Whether to give the mesh at rest with its weights, to be skinned by the caller. */
  skin: boolean;
}

/** Asks for a joint's state. The result is `not_found` if there is no such joint. */
export interface ReadJoint {
  joint: number;
}

/** Reads what a body's sensors hold, and the sensors that hold it, as of the last step. */
export interface ReadOverlaps {
  body: number;
}

/** Answered by WorldState. */
export interface ReadState {
  /** The ids of the bodies to read, in the order wanted. Without any, all in ascending id order. */
  bodies: number[];
  with_digest: boolean;
  /** A tick of the world's history, instead of the present. */
  at_tick?: number;
}

export type RecordKind = "header" | "geometry" | "keyframe" | "commands" | "tick" | "index" | "end" | "marker";

/** All that a reader needs to start at a record. */
export type RecordPlace = [offset: number, previous_checksum: bigint];

/** Has a fixed size, so that it can be found from the end of the file. */
export interface RecordingEnd {
  last_tick: number;
  index: RecordPlace;
}

export interface RecordingHeader {
  format_version: number;
  protocol_version: number;
  simulation_revision: number;
  precision: Precision;
  /** The release of Reprise that wrote the file. */
  product_version: string;
  follows?: PreviousRecording;
  /** Sorted by key, each key once. */
  metadata: MetadataEntry[];
  /** Whether every Tick record has `states`. */
  stores_states: boolean;
}

/** Holds nothing that a scan of the file cannot rebuild. The lists are in the file's order. */
export interface RecordingIndex {
  /** Without a closing keyframe that follows commands, since no replay starts there. */
  keyframes: IndexEntry[];
  geometry: IndexEntry[];
  markers: IndexEntry[];
}

/** A batch of the timeline that the world refused, in a tick that is now confirmed. */
export interface RefusedBatch {
  tick: number;
  /** 0 for the owner's own. */
  sender: number;
  sequence: number;
  code: ErrorCode;
  field: string;
  message: string;
}

/** Marks the player as leaving, so that the rules see it once. The next step removes it. */
export interface RemovePlayer {
  player: number;
}

/** Removes a shape. The body's mass follows, and what the shape touched is woken. */
export interface RemoveShape {
  body: number;
  shape: number;
}

export interface Reply {
  /** That of the request. With 0 the message concerns the connection: a Failure then says why the server is closing it. */
  id: number;
  /** The answer to any request that fails. */
  failure?: Failure;
  welcome?: Welcome;
  world_info?: WorldInfo;
  world_list?: WorldList;
  step_result?: StepResult;
  world_state?: WorldState;
  saved_snapshot?: SavedSnapshot;
  /** How far a Step has come. */
  progress?: Progress;
  /** What has changed since a subscription's last Update. A client that reads slowly gets fewer, each of which covers more ticks. */
  update?: Update;
  /** News of a world, for those who subscribe to it. */
  notice?: Notice;
  /** What Hello needs for a role in one world. */
  pass?: Pass;
  /** The answer that has nothing to say. */
  done?: Done;
  /** All that a peer needs to join a match that is under way. */
  match_welcome?: MatchWelcome;
  /** For a peer, after each tick. While the world is not in real time, also after each Exchange. */
  match_messages?: MatchMessages;
  /** What a match has predicted, confirmed, cancelled or refused, when there is any of that. */
  match_news?: MatchNews;
  input_receipt?: InputReceipt;
}

/** A peer's confirmed state, which the match has asked for after a desync. Answered by Done. */
export interface ReportState {
  tick: number;
  snapshot: Uint8Array;
}

export interface Request {
  /** Chosen by the client and repeated in the reply. Not 0. */
  id: number;
  /** The name of the world. Hello and ListWorlds need none. */
  world: string;
  /** Opens the conversation. The server refuses it if a value that is given differs from its own. Answered by Welcome. */
  hello?: Hello;
  /** The world stays until it is destroyed, whoever disconnects. A scene cannot name a file, and its script plays as the world is stepped. Only the owner of every world may send it. Answered by WorldInfo. */
  create_world?: CreateWorld;
  /** Finishes the world's recording too. Answered by the world's last WorldInfo. */
  destroy_world?: DestroyWorld;
  /** Answered by WorldList. */
  list_worlds?: ListWorlds;
  /** Applies the commands, advances the world, then runs the queries. A spectator may send one that has no commands and no ticks. Answered by StepResult. */
  step?: Step;
  /** Answered by WorldState. */
  read_state?: ReadState;
  /** Answered by SavedSnapshot. */
  save_snapshot?: SaveSnapshot;
  /** Replaces the world's state and ends its scene's script. A running recording is finished, and one that is linked to it starts. Answered by WorldInfo. */
  load_snapshot?: LoadSnapshot;
  /** Records from the present state on. No recording is ever overwritten. Answered by WorldInfo. */
  start_recording?: StartRecording;
  /** Finishes the recording. Answered by WorldInfo. */
  stop_recording?: StopRecording;
  /** Makes a new world with this one's state and script, stepped by request. Only the owner of every world may send it. Answered by the new world's WorldInfo. */
  fork_world?: ForkWorld;
  /** What is left out stays as it is. Answered by WorldInfo. */
  set_clock?: SetClock;
  /** Takes effect as it arrives, ahead of the requests that wait before it. A step that has begun stops at the tick that it has reached. Answered, in its turn, by Done. */
  cancel?: Cancel;
  /** Asks for an Update of each confirmed tick, after a complete one at once, and for the world's Notices. It replaces the connection's earlier subscription to that world. Answered by WorldInfo. */
  subscribe?: Subscribe;
  /** No Update follows the answer. Answered by Done. */
  unsubscribe?: Unsubscribe;
  /** Gives the token for a role in this world, the same one each time until it is revoked. It lasts as long as the world does. Answered by Pass. */
  invite?: Invite;
  /** Ends a Pass, and the connections that used it. Answered by Done. */
  revoke?: Revoke;
  /** Keeps recent ticks, for Rewind and `at_tick`. Answered by WorldInfo. */
  set_history?: SetHistory;
  /** Returns to a tick of the history that is not below the confirmed one. Answered by WorldInfo. */
  rewind?: Rewind;
  /** Makes the ticks up to this one final, which records and publishes them. Answered by WorldInfo. */
  confirm?: Confirm;
  /** Keeps the present state in the server's memory under a name. Answered by WorldInfo. */
  save_state?: SaveState;
  /** Returns to a saved state, as LoadSnapshot does. Answered by WorldInfo. */
  load_state?: LoadState;
  /** Answered by WorldInfo. */
  drop_state?: DropState;
  /** Hands the world to a timeline of players' inputs, which predicts, rolls back and confirms. The clock or Step still advances it. Answered by WorldInfo. */
  start_match?: StartMatch;
  /** Substitutes the missing inputs and confirms the present. Answered by WorldInfo. */
  end_match?: EndMatch;
  /** Makes this connection a peer, which runs the simulation itself, in place of the player's earlier one. A player who is not in the match enters it now. MatchMessages and Notices then come under this request's id. Answered by MatchWelcome. */
  join_match?: JoinMatch;
  /** Carries a peer's inputs, acknowledgements and checks. Answered by Done. */
  exchange?: Exchange;
  /** A peer's confirmed state, which the match has asked for after a desync. Answered by Done. */
  report_state?: ReportState;
  /** Has a player enter the match, without making the connection a peer. Answered by Done. */
  enter_match?: EnterMatch;
  /** Has a player leave the match, and ends this connection's peer if it is that player's. A player who only disconnects stays in. Answered by Done. */
  leave_match?: LeaveMatch;
  /** One tick's input, from a client that is not a peer. Answered by InputReceipt. */
  send_input?: SendInput;
  /** A batch for any tick of a match that is not confirmed. A tick's batches apply in the order of sender and sequence, and a repeat of all three is ignored. Answered by Done. */
  schedule?: Schedule;
}

/** Ends a Pass, and the connections that used it. Answered by Done. */
export interface Revoke {
  role: Role;
  player: number;
}

/** A hinge about the frames' z axis, or one turning axis of another kind. A missing limit means free. */
export interface Revolute {
  /** Radians, from -pi to pi. */
  limits?: Range;
  spring?: AngularSpring;
  motor?: AngularMotor;
  /** The torque, in N m, that resists turning. Default 0. */
  friction?: number;
}

/** Returns to a tick of the history that is not below the confirmed one. Answered by WorldInfo. */
export interface Rewind {
  tick: number;
}

/** Each role may do all that those before it may. */
export type Role = "spectator" | "player" | "owner";

/** Drives frame b at an angular velocity. */
export interface RotationMotor {
  /** rad/s, in frame a. Default zero. */
  velocity?: Vec3;
  /** N m, about any axis. Required; 0 turns it off. */
  max_torque?: number;
}

/** Turns frame b toward a rotation, by the shortest way. */
export interface RotationSpring {
  /** Hz, up to 10,000, at which the two bodies alone would swing. Required; 0 turns it off. */
  frequency?: number;
  /** Up to 1,000. Default 1. */
  damping_ratio?: number;
  /** In frame a. Default none. */
  target?: Quat;
  /** N m, about any axis. Default 1e15. */
  max_torque?: number;
}

/** Answered by SavedSnapshot. */
export interface SaveSnapshot {
  /** If given, the snapshot is stored in the data folder under this name instead of returned. Only the owner of every world may give it. */
  name: string;
  /** Whether a stored snapshot of that name may be replaced. */
  replace: boolean;
  /** A tick of the world's history, instead of the present. */
  at_tick?: number;
}

/** Keeps the present state in the server's memory under a name. Answered by WorldInfo. */
export interface SaveState {
  name: string;
}

export interface SavedSnapshot {
  tick: number;
  hash: bigint;
  /** Absent if the snapshot was stored by name. */
  bytes: Uint8Array;
}

export interface Scene {
  settings?: Settings;
  /** How long `reprise run` goes unless it is told. */
  ticks: number;
  geometry: GeometryDef[];
  bodies: BodyDef[];
  characters: CharacterDef[];
  joints: JointDef[];
  /** The entries for one tick are one batch, in the order listed. */
  script: ScriptEntry[];
  /** Made after the bodies and before the joints, which may name their bones. */
  ragdolls: RagdollDef[];
  /** Made just after the ragdolls. */
  figures: FigureDef[];
}

/** A scene in its JSON form. */
export interface SceneJson {
  text: string;
}

/** A batch for any tick of a match that is not confirmed. A tick's batches apply in the order of sender and sequence, and a repeat of all three is ignored. Answered by Done. */
export interface Schedule {
  tick: number;
  sender: number;
  sequence: number;
  commands: Command[];
}

/** A command that applies to the state at `tick`, before the step that leaves it. */
export interface ScriptEntry {
  tick: number;
  /** Geometry never changes, and any number of shapes can share it. */
  create_geometry?: GeometryDef;
  /** Refused while a shape uses the geometry. */
  destroy_geometry?: DestroyGeometry;
  create_body?: BodyDef;
  /** Destroys the body's joints too, and wakes what it touched. */
  destroy_body?: DestroyBody;
  /** Wakes both bodies. A filter wakes them only if they touch. */
  create_joint?: JointDef;
  destroy_joint?: DestroyJoint;
  /** Changes a dynamic body's velocity at once. Other bodies ignore it. */
  apply_impulse?: ApplyImpulse;
  /** Changes a dynamic body's spin at once. Other bodies ignore it. */
  apply_angular_impulse?: ApplyAngularImpulse;
  /** Acts on a dynamic body through the next tick. Other bodies ignore it. */
  apply_force?: ApplyForce;
  /** Acts on a dynamic body through the next tick. Other bodies ignore it. */
  apply_torque?: ApplyTorque;
  /** A part that is left out stays as it is. A static body ignores it. */
  set_velocity?: SetVelocity;
  /** Teleports a body. A part that is left out stays as it is. */
  set_pose?: SetPose;
  /** Wakes every dynamic body if the value changes. */
  set_gravity?: SetGravity;
  /** Changes a body's options, and wakes it. A field that is left out stays as it is. */
  set_body?: SetBody;
  /** Replaces what overrides a body's mass, and wakes it. What is left out comes from its shapes again. */
  set_mass?: SetMass;
  /** Changes a body's type, and wakes it and what it touches. A body that becomes static stops. One with a mesh, a height field or a compound cannot become dynamic. */
  set_type?: SetType;
  /** Puts a disabled body back into the simulation, awake and at rest. */
  enable_body?: EnableBody;
  /** Takes a body out of the simulation and stops it. It keeps its id, pose, shapes and joints, but nothing touches, senses or hits it, its joints are slack, and it ignores velocities and loads. */
  disable_body?: DisableBody;
  /** Wakes a body and all that rests on it, and restarts its sleep timer. */
  wake_body?: WakeBody;
  /** Stops a dynamic body and puts it to sleep, with every body that contacts and joints link it to. Does nothing if sleep is off, for the world or one of them, or if a character or an awake kinematic body is linked to them. */
  sleep_body?: SleepBody;
  /** Gives a kinematic body the steady velocity that takes it to a pose, and stops it there. Other bodies ignore it. A part that is left out is where the body is. The speed limits still hold. */
  set_target?: SetTarget;
  /** Adds a shape to a body, whose mass follows. The shape's id defaults to one more than the body's highest. */
  add_shape?: AddShape;
  /** Replaces the whole of the shape with the same id, which defaults to 1. The body's mass follows, and what the shape touched is woken. */
  set_shape?: SetShape;
  /** Removes a shape. The body's mass follows, and what the shape touched is woken. */
  remove_shape?: RemoveShape;
  /** Replaces a shape's own material, and wakes what it touches. Its contacts go on. */
  set_material?: SetMaterial;
  /** Pushes each dynamic shape in range away from a point, at its nearest point, by the area that it shows to the blast. Nothing gives cover. */
  explode?: Explode;
  /** Changes what it gives, at any depth, and leaves the rest of the joint as it is. Wakes the bodies as `create_joint` does. */
  set_joint?: SetJoint;
  /** Makes twelve capsule bones, or fourteen with ankles, standing upright. Refused whole if one of the ids that it needs is taken. */
  create_ragdoll?: RagdollDef;
  /** Makes a body with one upright capsule, which the character mover moves. Up is +y. It is destroyed by `destroy_body` and teleported by `set_pose`, which may turn it about y only. */
  create_character?: CharacterDef;
  /** Refused unless the body is a character. */
  move_character?: MoveCharacter;
  /** A player starts with empty inputs. */
  add_player?: AddPlayer;
  /** Marks the player as leaving, so that the rules see it once. The next step removes it. */
  remove_player?: RemovePlayer;
  /** Replaces both parts of a player's input. */
  set_input?: SetInput;
  /** Changes the rules' memory, which starts empty. */
  write_memory?: WriteMemory;
  /** Has the next step report an event of the kind `game`, such as a goal. */
  raise_event?: RaiseEvent;
  /** Makes a ragdoll, and powers it. Destroying one of its bones leaves the rest as plain bodies. */
  create_figure?: FigureDef;
  /** Destroys the bones too. */
  destroy_figure?: DestroyFigure;
  /** Turns and walks, around other figures and small obstacles. It plans no route. */
  walk_to?: WalkTo;
  /** Walks to the seat's spot, and sits down. */
  sit?: Sit;
  /** Also takes back a `sit` that is under way. */
  stand_up?: StandUp;
  /** Lies down on its back, where it stands. */
  lie_down?: LieDown;
  /** From lying or limp. It goes on with the walk that it lay down or fell from, if there was one. */
  get_up?: GetUp;
  /** Ends whatever the figure was doing. */
  set_figure_mode?: SetFigureMode;
  /** Makes the bones follow a pose of the game's own, until the next one or a change of mode. */
  pose_figure?: PoseFigure;
}

/** Finds where `sit` would have the figure stand. */
export interface SeatSpot {
  figure: number;
  seat?: Vec3;
  facing?: Vec3;
}

/** One tick's input, from a client that is not a peer. Answered by InputReceipt. */
export interface SendInput {
  /** As in JoinMatch. */
  player?: number;
  /** By default the first that lacks this player's input. */
  tick?: number;
  /** Is predicted to go on. */
  held: Uint8Array;
  /** Is never repeated. */
  once: Uint8Array;
}

/** A shape inside a sensor. They are sorted by bodies, then shapes. */
export interface SensorOverlap {
  /** Holds the sensor. */
  body_a: number;
  body_b: number;
  shape_a: number;
  shape_b: number;
}

/** Changes a body's options, and wakes it. A field that is left out stays as it is. */
export interface SetBody {
  body: number;
  name: string;
  user_value?: bigint;
  linear_damping?: number;
  angular_damping?: number;
  gravity_factor?: number;
  bullet?: boolean;
  gyroscopic?: boolean;
  allow_sleep?: boolean;
  /** Replaces all six locks. */
  locks?: Locks;
}

/** What is left out stays as it is. Answered by WorldInfo. */
export interface SetClock {
  mode?: ClockMode;
  /** Simulated seconds in a real one. At first 1. */
  speed?: number;
}

/** Ends whatever the figure was doing. */
export interface SetFigureMode {
  figure: number;
  /** Limp, which lasts until it is told to get up, or standing. */
  mode: FigureMode;
}

/** Wakes every dynamic body if the value changes. */
export interface SetGravity {
  gravity?: Vec3;
}

/** Keeps recent ticks, for Rewind and `at_tick`. Answered by WorldInfo. */
export interface SetHistory {
  /** How many ticks before the present one are kept. At first 0. */
  ticks: number;
  /** Whether ticks stay open to Rewind until a Confirm. Otherwise each is confirmed as it is made. */
  confirm_on_request: boolean;
}

/** Replaces both parts of a player's input. */
export interface SetInput {
  player: number;
  /** Stays until it is replaced, as a stick or a held key does. */
  held: Uint8Array;
  /** Lasts for this tick only, as a shot or a purchase does. */
  once: Uint8Array;
}

/** Changes what it gives, at any depth, and leaves the rest of the joint as it is. Wakes the bodies as `create_joint` does. */
export interface SetJoint {
  joint: number;
  frame_a?: Frame;
  frame_b?: Frame;
  collide_connected?: boolean;
  /** A ball joint. A missing limit means free. */
  spherical?: Spherical;
  /** A hinge about the frames' z axis, or one turning axis of another kind. A missing limit means free. */
  revolute?: Revolute;
  /** Holds the two frames together. A spring that is on takes the place of the rigid hold. */
  weld?: Weld;
  /** A rod, rope or spring between the origins of the two frames. Refused with none of its fields. */
  distance?: Distance;
  /** A slider along frame a's z axis that does not turn, or one sliding axis of another kind. A missing limit means free. */
  prismatic?: Prismatic;
  /** Body b is a wheel that spins about frame b's z axis. It rides along frame a's y axis, and steers about it. */
  wheel?: Wheel;
  /** Holds nothing rigidly, but drives frame b with bounded force and torque. */
  motor?: MotorJoint;
  /** Keeps the frames' z axes parallel and leaves all else free. */
  parallel?: Parallel;
  /** Only stops the two bodies from colliding. They sleep and wake apart. */
  filter?: FilterJoint;
  /** Each axis is locked if left out. Frame b is frame a moved along its x, y and z, then turned about y, about the new x, and about the new z. */
  six_axis?: SixAxis;
  /** Reads `kind` as for a new joint, so that the limits, springs, motors and friction that it leaves out are removed. Refused without a kind. */
  replace: boolean;
  force_threshold?: number;
  torque_threshold?: number;
  breakable?: boolean;
}

/** Replaces what overrides a body's mass, and wakes it. What is left out comes from its shapes again. */
export interface SetMass {
  body: number;
  /** kg. The shapes' inertia is scaled to it. */
  mass?: number;
  /** In the body's frame. */
  centre_of_mass?: Vec3;
  /** The principal moments about the centre of mass, in kg m^2. */
  inertia?: Vec3;
  /** Turns the principal axes into the body's frame. */
  inertia_rotation?: Quat;
}

/** Replaces a shape's own material, and wakes what it touches. Its contacts go on. */
export interface SetMaterial {
  body: number;
  /** Defaults to every shape of the body. */
  shape?: number;
  material?: Material;
}

/** Teleports a body. A part that is left out stays as it is. */
export interface SetPose {
  body: number;
  position?: Vec3;
  rotation?: Quat;
}

/** Replaces the whole of the shape with the same id, which defaults to 1. The body's mass follows, and what the shape touched is woken. */
export interface SetShape {
  body: number;
  shape?: ShapeDef;
}

/** Gives a kinematic body the steady velocity that takes it to a pose, and stops it there. Other bodies ignore it. A part that is left out is where the body is. The speed limits still hold. */
export interface SetTarget {
  body: number;
  position?: Vec3;
  rotation?: Quat;
  /** How many ticks the move takes. */
  ticks: number;
}

/** Changes a body's type, and wakes it and what it touches. A body that becomes static stops. One with a mesh, a height field or a compound cannot become dynamic. */
export interface SetType {
  body: number;
  type: BodyType;
}

/** A part that is left out stays as it is. A static body ignores it. */
export interface SetVelocity {
  body: number;
  linear?: Vec3;
  angular?: Vec3;
}

/** Fixed when the world is made, except for gravity. */
export interface Settings {
  /** Ticks per simulated second. */
  tick_rate: number;
  /** Solver steps in each tick. More make stacks and joints stiffer. */
  substeps: number;
  /** Default [0, -9.81, 0]. */
  gravity?: Vec3;
  /** Whether bodies at rest fall asleep. */
  sleep: boolean;
  /** Whether fast bodies are swept, so that they cannot pass through static or kinematic shapes. */
  continuous: boolean;
  /** An impact slower than this, in m/s, does not bounce. */
  restitution_threshold: number;
  /** How often the restitution pass runs. More settle a bounce that is shared between contacts. */
  restitution_passes: number;
  /** Whether contacts that do not bounce pass a bounce on, so that a pile is a firm floor for it. Every contact then takes part in each restitution pass. */
  restitution_propagation: boolean;
  /** A body is swept when it moves by this share of its thinnest shape's half thickness in a tick. At most 0.5. Less keeps fast impacts shallower, at the cost of more sweeps. */
  continuous_threshold: number;
  /** A slower impact, in m/s, raises no hit event. */
  hit_threshold: number;
  /** A command that would make more bodies is refused. */
  max_bodies: number;
  /** A command that would make more joints is refused. */
  max_joints: number;
  /** A step is abandoned if more pairs of shapes than this, with one awake, have overlapping bounds. */
  max_contacts: number;
  /** A command that would make more geometry is refused. It counts as 64 bytes for each triangle of a mesh or height field and each child of a compound, and 256 for each corner of a hull. */
  max_geometry_bytes: number;
}

export interface SettingsRecord {
  tick_rate: number;
  substeps: number;
  gravity: Vec3;
  sleep: boolean;
  continuous: boolean;
  restitution_threshold: number;
  restitution_passes: number;
  restitution_propagation: boolean;
  continuous_threshold: number;
  hit_threshold: number;
  max_bodies: number;
  max_joints: number;
  max_contacts: number;
  max_geometry_bytes: number;
}

/** Has either a `kind` or a `geometry`. */
export interface ShapeDef {
  /** Local to the body. Defaults to the shape's place in the list, from 1. */
  id?: number;
  name: string;
  sphere?: Sphere;
  box?: Box;
  /** Lies along its y axis. */
  capsule?: Capsule;
  /** The id of a geometry. */
  geometry?: number;
  /** In the body's frame. */
  position?: Vec3;
  rotation?: Quat;
  /** kg/m^3. Zero adds no mass. */
  density: number;
  friction: number;
  restitution: number;
  rolling_resistance: number;
  conveyor_velocity?: Vec3;
  friction_combine: Combine;
  restitution_combine: Combine;
  /** What the geometry's material indices stand for. Without it, all is of the shape's own material. */
  materials: Material[];
  /** Stretches the geometry along its own axes; a negative factor mirrors it. Default [1, 1, 1]. */
  scale?: Vec3;
  /** Whether an impact on this shape raises a hit event. */
  hit_events: boolean;
  /** Two shapes collide when each one's category shares a bit with the other's mask. */
  category: bigint;
  mask: bigint;
  /** A sensor reports what overlaps it, pushes nothing and has no mass. */
  sensor: boolean;
}

/** Sorted by body, then id. */
export interface ShapeRecord {
  body: number;
  id: number;
  name: string;
  type: ShapeType;
  /** Of a sphere or a capsule. */
  radius: number;
  /** Of a box. A capsule's half height is y. */
  half_extents: Vec3;
  /** The id of a geometry, or 0. */
  geometry: number;
  position: Vec3;
  rotation: Quat;
  density: number;
  material?: MaterialRecord;
  materials: MaterialRecord[];
  scale: Vec3;
  hit_events: boolean;
  category: bigint;
  mask: bigint;
  sensor: boolean;
}

export type ShapeType = "sphere" | "capsule" | "box" | "hull" | "mesh" | "compound";

/** Walks to the seat's spot, and sits down. */
export interface Sit {
  figure: number;
  /** A point on the seat's top. */
  seat?: Vec3;
  /** Left out, it is from the seat toward the figure. */
  facing?: Vec3;
}

/** Each axis is locked if left out. Frame b is frame a moved along its x, y and z, then turned about y, about the new x, and about the new z. */
export interface SixAxis {
  x?: Prismatic;
  y?: Prismatic;
  z?: Prismatic;
  /** Within 1.5 rad of 0, past which the other two angles lose their meaning. It stops there unless all three angles are wholly free. */
  about_x?: Revolute;
  about_y?: Revolute;
  about_z?: Revolute;
}

/** A mesh of the figure at its own height, standing on the origin with its arms down, facing +z. */
export interface SkinDef {
  vertices: Vec3[];
  triangles: Triangle[];
  /** From one to four for each vertex, in any order. Those of a vertex are scaled to a sum of 1. */
  weights: SkinWeight[];
}

/** Sorted by content hash, each once. */
export interface SkinRecord {
  content_hash: bigint;
  skin?: SkinDef;
}

/** The share of a vertex that follows a bone. */
export type SkinWeight = [vertex: number, bone: number, weight: number];

/** Stops a dynamic body and puts it to sleep, with every body that contacts and joints link it to. Does nothing if sleep is off, for the world or one of them, or if a character or an awake kinematic body is linked to them. */
export interface SleepBody {
  body: number;
}

export interface Snapshot {
  format_version: number;
  simulation_revision: number;
  precision: Precision;
  tick: number;
  /** Whether commands have been applied since the tick was reached. */
  after_commands: boolean;
  /** Of the state below. Loading checks both. */
  hash: bigint;
  digest: bigint;
  settings?: SettingsRecord;
  geometry: GeometryRecord[];
  /** A recording leaves this out of its keyframes and stores each content once. */
  geometry_data: GeometryData[];
  bodies: BodyRecord[];
  shapes: ShapeRecord[];
  joints: JointRecord[];
  contacts: ContactRecord[];
  overlaps: SensorOverlap[];
  /** Of the last step. */
  events: Event[];
  /** Caused by commands since then. The next step reports them. */
  pending_events: Event[];
  solver?: SolverCache;
  characters: CharacterRecord[];
  players: Player[];
  /** The rules' own. */
  memory: Uint8Array;
  figures: FigureRecord[];
  skins: SkinRecord[];
}

/** The content of a snapshot file. */
export interface SnapshotBytes {
  bytes: Uint8Array;
}

/** What the solver carries from tick to tick. Only the revision that wrote it can use it. */
export interface SolverCache {
  simulation_revision: number;
  /** One for each of the snapshot's contacts. */
  contacts: ContactCache[];
  /** One for each of the snapshot's joints. */
  joints: JointCache[];
}

export interface Sphere {
  radius: number;
}

/** A ball joint. A missing limit means free. */
export interface Spherical {
  /** Keeps frame b's z axis inside a cone around frame a's. Each from 0 to pi. */
  swing?: Swing;
  /** Limits frame b's turn about its z axis. From -pi to pi. */
  twist?: Range;
  spring?: RotationSpring;
  motor?: RotationMotor;
  /** The torque, in N m, that resists any turn. Default 0. */
  friction?: number;
}

export interface Spot {
  /** Unless this is none, the rest is zero. */
  failure: FigureFailure;
  /** On the ground between the feet. */
  position: Vec3;
  facing: Vec3;
}

/** Also takes back a `sit` that is under way. */
export interface StandUp {
  figure: number;
}

/** Hands the world to a timeline of players' inputs, which predicts, rolls back and confirms. The clock or Step still advances it. Answered by WorldInfo. */
export interface StartMatch {
  /** The two limits among them are lowered to the server's. */
  settings?: MatchSettings;
  /** Whether the operator's rules run in each tick. By default they do if the server has any. */
  with_rules?: boolean;
}

/** Records from the present state on. No recording is ever overwritten. Answered by WorldInfo. */
export interface StartRecording {
  name: string;
}

/** Applies the commands, advances the world, then runs the queries. A spectator may send one that has no commands and no ticks. Answered by StepResult. */
export interface Step {
  /** One batch: all or none. */
  commands: Command[];
  /** May be 0, and must be while the world runs in real time. */
  ticks: number;
  queries: Query[];
  /** Whether the result lists changed and destroyed bodies. */
  with_bodies: boolean;
  with_events: boolean;
  with_tick_hashes: boolean;
  /** The digest reads the whole state, so it costs more than a tick of a world at rest. */
  with_digest: boolean;
  /** The tick that the request starts from, which makes it safe to repeat. A world that is past it takes no commands, and advances only as far as `expected_tick` + `ticks`. One that is before it refuses. */
  expected_tick?: number;
  /** Asks for a Progress this often while the request runs. 0 asks for none. */
  progress_ms: number;
  /** Runs the queries on this tick of the world's history, instead of the present. */
  at_tick?: number;
}

export interface StepResult {
  /** The tick reached. */
  tick: number;
  /** Of the bodies as they are now. */
  hash: bigint;
  digest?: bigint;
  /** The hash after each of the request's ticks. */
  tick_hashes: bigint[];
  /** Of all the request's ticks, in order. */
  events: Event[];
  /** The present state of each body that the request made, moved, woke or put to sleep, in ascending id order. In a match, where a rollback may move any, that of all. */
  bodies: BodyStates;
  /** The ids that the request destroyed and did not use again, ascending. */
  destroyed: number[];
  /** One for each query. */
  query_results: QueryResult[];
  /** As in WorldInfo. */
  confirmed_tick: number;
  /** The world was already past `expected_tick`, so the commands were not applied. */
  repeated: boolean;
}

/** Finishes the recording. Answered by WorldInfo. */
export type StopRecording = Record<string, never>;

/** A snapshot in the server's data folder. Only the owner of every world may name one. */
export interface StoredSnapshot {
  name: string;
}

/** Asks for an Update of each confirmed tick, after a complete one at once, and for the world's Notices. It replaces the connection's earlier subscription to that world. Answered by WorldInfo. */
export interface Subscribe {
  /** Updates come at the ticks that are multiples of this, and hold all since the one before. */
  every: number;
  /** Only these bodies, and the events that name one of them. Without any, all. */
  bodies: number[];
  with_bodies: boolean;
  with_events: boolean;
  with_tick_hashes: boolean;
  /** Whether MatchNews comes too. */
  with_match_news: boolean;
}

/** What stands in for an input that misses its deadline. */
export type Substitute = "idle" | "repeat";

/** The half-angles of an elliptical cone around a frame's z axis. */
export type Swing = [about_x: number, about_y: number];

/** A symmetric 3 x 3 matrix. */
export type Symmetric = [xx: number, yy: number, zz: number, xy: number, xz: number, yz: number];

/** One step, and the commands since the record before it. */
export interface TickRecord {
  /** The tick that the step arrived at. */
  tick: number;
  /** The world hash there. */
  hash: bigint;
  /** Accepted at `tick` - 1, in this order. */
  batches: Batch[];
  states?: TickStates;
}

/** The exact state after a step, as its difference from the Tick or Keyframe record before. */
export interface TickStates {
  digest: bigint;
  /** Those that are new or changed. */
  bodies: BodyStates;
  removed_bodies: number[];
  /** Those that are new or changed. */
  names: BodyName[];
  events: Event[];
}

/** Three indices into a mesh's vertices, counter-clockwise seen from outside. */
export type Triangle = [a: number, b: number, c: number];

/** No Update follows the answer. Answered by Done. */
export type Unsubscribe = Record<string, never>;

/** The axis that points up in a file. From z, the point (x, y, z) becomes (x, z, -y). */
export type UpAxis = "y" | "z";

/** What has changed since a subscription's last Update. A client that reads slowly gets fewer, each of which covers more ticks. */
export interface Update {
  /** A confirmed tick. */
  tick: number;
  /** Of the bodies as they are here. */
  hash: bigint;
  /** Whether that is after commands, and so may differ from the tick's hash in a recording. */
  after_commands: boolean;
  /** `bodies` lists all that exist, so forget any other. */
  complete: boolean;
  /** In ascending id order. */
  bodies: BodyStates;
  destroyed: number[];
  events: Event[];
  /** Of consecutive ticks, of which the last is `tick`. */
  tick_hashes: bigint[];
  /** How many of the oldest were left out because the client did not read. */
  missed_events: number;
  missed_tick_hashes: bigint;
}

export type Vec3 = [x: number, y: number, z: number];

/** Wakes a body and all that rests on it, and restarts its sleep timer. */
export interface WakeBody {
  body: number;
}

/** Turns and walks, around other figures and small obstacles. It plans no route. */
export interface WalkTo {
  figure: number;
  /** Its y is ignored. */
  target?: Vec3;
  /** The direction to end in. Left out, it is that of the last step. */
  facing?: Vec3;
  /** In m/s, from 0.1 to 2. Left out, it is an easy pace for the legs: 0.9 at a height of 1.8 m. */
  speed?: number;
}

export interface Welcome {
  protocol_version: number;
  format_version: number;
  simulation_revision: number;
  precision: Precision;
  /** The release of the server, such as "0.1.0". */
  product_version: string;
  /** Of a frame in either direction, its size prefix included. */
  max_frame_bytes: number;
  role: Role;
  /** The one world that the role holds for. Absent if it holds for all. */
  world: string;
  /** That of the Pass. */
  player: number;
}

/** Holds the two frames together. A spring that is on takes the place of the rigid hold. */
export interface Weld {
  linear_spring?: PositionSpring;
  angular_spring?: RotationSpring;
}

/** Body b is a wheel that spins about frame b's z axis. It rides along frame a's y axis, and steers about it. */
export interface Wheel {
  /** Locked if left out. */
  suspension?: Prismatic;
  /** Locked if left out. */
  steering?: Revolute;
  /** Free if left out. */
  spin?: Revolute;
}

export interface WorldFile {
  format_version: number;
  /** The running recording, which holds the state. */
  recording: string;
  /** The name that a client last gave a recording, and the number last put after it. */
  series: string;
  series_part: number;
  clock: ClockMode;
  speed: number;
  history?: SetHistory;
  match?: StartMatch;
  passes: Pass[];
  /** A scene that holds only the script. */
  script?: Scene;
}

export interface WorldInfo {
  name: string;
  tick: number;
  /** Of the bodies as they are now. */
  hash: bigint;
  /** Whether commands have been applied since the tick was reached. If so, `hash` may differ from the tick's hash in a trace or a recording. */
  after_commands: boolean;
  body_count: number;
  awake_count: number;
  joint_count: number;
  /** The name of the running recording, if there is one. */
  recording: string;
  /** The last tick that is final. If the world is being recorded, it is written too. */
  confirmed_tick: number;
  clock: ClockMode;
  speed: number;
  tick_rate: number;
  /** In real time: the ticks that ended after the next was due. */
  late_ticks: number;
  /** In real time: the ticks' worth of time that the clock gave up rather than catch up. */
  dropped_ticks: number;
  /** Why the recording cannot be written, which holds the world still. Absent if nothing does. */
  stalled: string;
  subscribers: number;
  /** Absent unless the world has a match. */
  match?: MatchInfo;
}

export interface WorldList {
  /** Sorted by name. */
  worlds: WorldInfo[];
}

export interface WorldState {
  info?: WorldInfo;
  settings?: Settings;
  digest?: bigint;
  bodies: BodyStates;
  /** One for each of `bodies`; empty for a body that has no name. */
  body_names: string[];
}

/** Changes the rules' memory, which starts empty. */
export interface WriteMemory {
  /** If given, the memory first takes this size. New bytes are 0. */
  size?: number;
  offset: number;
  /** They must fit in the memory. */
  bytes: Uint8Array;
}

/** Every table, by its name. */
export interface Tables {
  AddPlayer: AddPlayer;
  AddShape: AddShape;
  AngularMotor: AngularMotor;
  AngularSpring: AngularSpring;
  ApplyAngularImpulse: ApplyAngularImpulse;
  ApplyForce: ApplyForce;
  ApplyImpulse: ApplyImpulse;
  ApplyTorque: ApplyTorque;
  Batch: Batch;
  BedrollSpot: BedrollSpot;
  BodyDef: BodyDef;
  BodyInfo: BodyInfo;
  BodyName: BodyName;
  BodyRecord: BodyRecord;
  BonePose: BonePose;
  Box: Box;
  Cancel: Cancel;
  Capsule: Capsule;
  CastRay: CastRay;
  CastShape: CastShape;
  CharacterDef: CharacterDef;
  CharacterRecord: CharacterRecord;
  CharacterState: CharacterState;
  Child: Child;
  ChildData: ChildData;
  ClosestPoint: ClosestPoint;
  Command: Command;
  CommandsRecord: CommandsRecord;
  Compound: Compound;
  CompoundData: CompoundData;
  Cone: Cone;
  Confirm: Confirm;
  Contact: Contact;
  ContactCache: ContactCache;
  ContactRecord: ContactRecord;
  CreateWorld: CreateWorld;
  Cylinder: Cylinder;
  DestroyBody: DestroyBody;
  DestroyFigure: DestroyFigure;
  DestroyGeometry: DestroyGeometry;
  DestroyJoint: DestroyJoint;
  DestroyWorld: DestroyWorld;
  DisableBody: DisableBody;
  Distance: Distance;
  Done: Done;
  DropState: DropState;
  EnableBody: EnableBody;
  EndMatch: EndMatch;
  EnterMatch: EnterMatch;
  Event: Event;
  EventNotice: EventNotice;
  Exchange: Exchange;
  Explode: Explode;
  Failure: Failure;
  FarthestFlesh: FarthestFlesh;
  FigureDef: FigureDef;
  FigureRecord: FigureRecord;
  FigureState: FigureState;
  FilterJoint: FilterJoint;
  ForkWorld: ForkWorld;
  Frame: Frame;
  GeometryBytes: GeometryBytes;
  GeometryData: GeometryData;
  GeometryDef: GeometryDef;
  GeometryRecord: GeometryRecord;
  GetUp: GetUp;
  HeightField: HeightField;
  Hello: Hello;
  Hit: Hit;
  Hull: Hull;
  HullData: HullData;
  InputReceipt: InputReceipt;
  Invite: Invite;
  JoinMatch: JoinMatch;
  JointCache: JointCache;
  JointDef: JointDef;
  JointRecord: JointRecord;
  JointState: JointState;
  JointTermCache: JointTermCache;
  JointTermRecord: JointTermRecord;
  LeaveMatch: LeaveMatch;
  LieDown: LieDown;
  LinearMotor: LinearMotor;
  LinearSpring: LinearSpring;
  ListWorlds: ListWorlds;
  LoadSnapshot: LoadSnapshot;
  LoadState: LoadState;
  Locks: Locks;
  Marker: Marker;
  MatchInfo: MatchInfo;
  MatchMessage: MatchMessage;
  MatchMessages: MatchMessages;
  MatchNews: MatchNews;
  MatchSettings: MatchSettings;
  MatchWelcome: MatchWelcome;
  Material: Material;
  MaterialRecord: MaterialRecord;
  Mesh: Mesh;
  MeshData: MeshData;
  MessageHead: MessageHead;
  MetadataEntry: MetadataEntry;
  MotorJoint: MotorJoint;
  MoveCharacter: MoveCharacter;
  Notice: Notice;
  Overlap: Overlap;
  Parallel: Parallel;
  Pass: Pass;
  PatchCache: PatchCache;
  Player: Player;
  PointCache: PointCache;
  PoseFigure: PoseFigure;
  PositionMotor: PositionMotor;
  PositionSpring: PositionSpring;
  PreviousRecording: PreviousRecording;
  Prismatic: Prismatic;
  Progress: Progress;
  Query: Query;
  QueryFilter: QueryFilter;
  QueryResult: QueryResult;
  QueryShape: QueryShape;
  RagdollDef: RagdollDef;
  RaiseEvent: RaiseEvent;
  ReadBody: ReadBody;
  ReadCharacter: ReadCharacter;
  ReadContacts: ReadContacts;
  ReadFigure: ReadFigure;
  ReadJoint: ReadJoint;
  ReadOverlaps: ReadOverlaps;
  ReadState: ReadState;
  RecordingEnd: RecordingEnd;
  RecordingHeader: RecordingHeader;
  RecordingIndex: RecordingIndex;
  RefusedBatch: RefusedBatch;
  RemovePlayer: RemovePlayer;
  RemoveShape: RemoveShape;
  Reply: Reply;
  ReportState: ReportState;
  Request: Request;
  Revoke: Revoke;
  Revolute: Revolute;
  Rewind: Rewind;
  RotationMotor: RotationMotor;
  RotationSpring: RotationSpring;
  SaveSnapshot: SaveSnapshot;
  SaveState: SaveState;
  SavedSnapshot: SavedSnapshot;
  Scene: Scene;
  SceneJson: SceneJson;
  Schedule: Schedule;
  ScriptEntry: ScriptEntry;
  SeatSpot: SeatSpot;
  SendInput: SendInput;
  SensorOverlap: SensorOverlap;
  SetBody: SetBody;
  SetClock: SetClock;
  SetFigureMode: SetFigureMode;
  SetGravity: SetGravity;
  SetHistory: SetHistory;
  SetInput: SetInput;
  SetJoint: SetJoint;
  SetMass: SetMass;
  SetMaterial: SetMaterial;
  SetPose: SetPose;
  SetShape: SetShape;
  SetTarget: SetTarget;
  SetType: SetType;
  SetVelocity: SetVelocity;
  Settings: Settings;
  SettingsRecord: SettingsRecord;
  ShapeDef: ShapeDef;
  ShapeRecord: ShapeRecord;
  Sit: Sit;
  SixAxis: SixAxis;
  SkinDef: SkinDef;
  SkinRecord: SkinRecord;
  SleepBody: SleepBody;
  Snapshot: Snapshot;
  SnapshotBytes: SnapshotBytes;
  SolverCache: SolverCache;
  Sphere: Sphere;
  Spherical: Spherical;
  Spot: Spot;
  StandUp: StandUp;
  StartMatch: StartMatch;
  StartRecording: StartRecording;
  Step: Step;
  StepResult: StepResult;
  StopRecording: StopRecording;
  StoredSnapshot: StoredSnapshot;
  Subscribe: Subscribe;
  TickRecord: TickRecord;
  TickStates: TickStates;
  Unsubscribe: Unsubscribe;
  Update: Update;
  WakeBody: WakeBody;
  WalkTo: WalkTo;
  Welcome: Welcome;
  Weld: Weld;
  Wheel: Wheel;
  WorldFile: WorldFile;
  WorldInfo: WorldInfo;
  WorldList: WorldList;
  WorldState: WorldState;
  WriteMemory: WriteMemory;
}
