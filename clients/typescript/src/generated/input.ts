// Written by scripts/generate from the schemas. Do not edit.

/** Adds a marker to a world's running recording. */
export interface AddMarker {
  name?: string;
  text?: string;
  /** The tick that the marker is about. It defaults to the present one. */
  tick?: (number | bigint);
}

/** Adds a player, whose inputs start empty. */
export interface AddPlayer {
  player?: (number | bigint);
}

/** Adds a shape to a body, and updates the body's mass. The shape's id defaults to one more than the body's highest. */
export interface AddShape {
  body?: (number | bigint);
  shape?: ShapeDef;
}

/** A motor that drives an angle at a speed. */
export interface AngularMotor {
  /** The target speed, in rad/s. The default is 0. */
  speed?: number;
  /** The greatest torque, in N m. It is required, and 0 turns the motor off. */
  max_torque?: number;
}

/** A spring that pulls an angle toward a target. If the angle has no limits and the target is within pi of 0, it takes the shorter way round. */
export interface AngularSpring {
  /** The frequency at which the two bodies alone would oscillate, in Hz up to 10,000. It is required, and 0 turns the spring off. */
  frequency?: number;
  /** The damping ratio, up to 1,000. The default is 1, which is the least that does not overshoot. */
  damping_ratio?: number;
  /** The target in radians, in the range that the limits may have. The default is 0. */
  target?: number;
  /** The greatest torque, in N m. The default is 1e15. */
  max_torque?: number;
}

/** Applies an angular impulse, which changes a dynamic body's angular velocity at once. Other bodies ignore it. */
export interface ApplyAngularImpulse {
  body?: (number | bigint);
  impulse?: Vec3;
}

/** Applies a force to a dynamic body throughout the next tick. Other bodies ignore it. */
export interface ApplyForce {
  body?: (number | bigint);
  force?: Vec3;
  /** The point of application, in world coordinates. It defaults to the centre of mass. */
  point?: Vec3;
}

/** Applies an impulse, which changes a dynamic body's velocity at once. Other bodies ignore it. */
export interface ApplyImpulse {
  body?: (number | bigint);
  impulse?: Vec3;
  /** The point of application, in world coordinates. It defaults to the centre of mass. */
  point?: Vec3;
}

/** Applies a torque to a dynamic body throughout the next tick. Other bodies ignore it. */
export interface ApplyTorque {
  body?: (number | bigint);
  torque?: Vec3;
}

/** The first tick for which a host awaits one player's input. */
export type AwaitedInput = readonly [player: (number | bigint), tick: (number | bigint)];

/** A list of commands that are applied in order, all or none. */
export interface Batch {
  commands?: readonly Command[];
  /** Default "owner". */
  source?: BatchSource;
}

/** The origin of a batch. It changes no result, but tells a replay which batches the rules must repeat. */
export type BatchSource = "owner" | "timeline" | "rules";

/** Finds the spot where a figure must stand so that `lie_down` ends with its middle on a given point. If there is no such figure, the result says `not_found`. */
export interface BedrollSpot {
  figure?: (number | bigint);
  /** The middle of the top of the bedroll, which is the surface to lie on. */
  bedroll?: Vec3;
  /** The direction in which the head will lie. */
  head?: Vec3;
}

/** The definition of a rigid body, which `create_body` adds to the world. */
export interface BodyDef {
  id?: (number | bigint);
  name?: string;
  /** Default "dynamic". */
  type?: BodyType;
  /** The position of the body's origin. */
  position?: Vec3;
  rotation?: Quat;
  /** The velocity of the centre of mass. */
  linear_velocity?: Vec3;
  angular_velocity?: Vec3;
  /** The damping of the linear velocity, in 1/s. Each substep of h seconds multiplies the velocity by max(0, 1 - damping * h). */
  linear_damping?: number;
  /** The damping of the angular velocity, in 1/s. It works as `linear_damping` does. */
  angular_damping?: number;
  /** The factor by which gravity is multiplied for this body. Default 1. */
  gravity_factor?: number;
  /** Whether the body is swept against dynamic bodies too, and not only against static and kinematic ones. Default false. */
  bullet?: boolean;
  /** Whether the body cannot turn. It is short for setting the three `about` locks. Default false. */
  lock_rotation?: boolean;
  locks?: Locks;
  /** Whether the body may fall asleep. Default true. */
  allow_sleep?: boolean;
  /** Whether the body takes part in the simulation. `disable_body` describes a body that does not. Default true. */
  enabled?: boolean;
  /** A value that the engine keeps for the caller, who can read it back. */
  user_value?: (number | bigint);
  /** The mass in kg, in place of what the shapes give. The shapes' inertia is scaled to match. */
  mass?: number;
  /** The centre of mass in the body's frame, in place of what the shapes give. */
  centre_of_mass?: Vec3;
  /** The principal moments of inertia about the centre of mass, in kg m^2, in place of what the shapes give. */
  inertia?: Vec3;
  /** The rotation from the principal axes of `inertia` to the body's frame. */
  inertia_rotation?: Quat;
  /** Whether the gyroscopic term is integrated, so that an uneven body wobbles as it spins. Default false. */
  gyroscopic?: boolean;
  /** The body's shapes, which give it its mass. A dynamic body whose shapes have no mass weighs 1 kg. */
  shapes?: readonly ShapeDef[];
  /** The fewest substeps that the body and all that it touches or is joined to take in a tick. It has no effect below the world's `substeps`. It needs revision 2. */
  min_substeps?: (number | bigint);
  /** The number of past ticks, up to 256, for which the world keeps the body's pose, so that queries and rules can meet the body where it was. It needs revision 2. */
  pose_history_ticks?: (number | bigint);
}

/** The mass and options of a body, as `read_body` returns them. */
export interface BodyInfo {
  body?: (number | bigint);
  user_value?: (number | bigint);
  /** Default false. */
  enabled?: boolean;
  /** The mass in kg. It is 0 unless the body is dynamic. */
  mass?: number;
  /** The centre of mass, in world coordinates. */
  centre_of_mass?: Vec3;
  /** The ids of the body's shapes, in ascending order. */
  shapes?: ArrayLike<(number | bigint)>;
}

/** The name of one body. */
export interface BodyName {
  id?: (number | bigint);
  name?: string;
}

/** The state of a body as a snapshot stores it. */
export interface BodyRecord {
  id?: (number | bigint);
  name?: string;
  /** Default "static". */
  type?: BodyType;
  /** Default false. */
  awake?: boolean;
  position?: Vec3;
  rotation?: Quat;
  linear_velocity?: Vec3;
  angular_velocity?: Vec3;
  /** The force that the next step will apply. */
  force?: Vec3;
  /** The torque that the next step will apply. */
  torque?: Vec3;
  linear_damping?: number;
  angular_damping?: number;
  gravity_factor?: number;
  /** Default false. */
  bullet?: boolean;
  /** The body's locks. Bits 0 to 2 lock movement along x, y and z, and bits 3 to 5 lock rotation about them. */
  locks?: (number | bigint);
  /** Default false. */
  enabled?: boolean;
  /** Default false. */
  allow_sleep?: boolean;
  /** Whether the body changed while it was not awake, so that the next step must update its sensor overlaps. Default false. */
  unsensed?: boolean;
  user_value?: (number | bigint);
  /** The countdown of a body that is moving to a target, or 0. The body stops at the start of the step that is this many steps from now. */
  stop_in?: (number | bigint);
  /** The mass that overrides the shapes' mass, or 0 for none. */
  given_mass?: number;
  /** Default false. */
  has_given_centre?: boolean;
  /** The centre of mass that overrides the shapes', if `has_given_centre` is set. */
  given_centre?: Vec3;
  /** The inertia that overrides the shapes', or zero for none. */
  given_inertia?: Symmetric;
  /** Default false. */
  gyroscopic?: boolean;
  /** The number of ticks for which the body has been slow enough to sleep. */
  still_ticks?: (number | bigint);
  inverse_mass?: number;
  /** The centre of mass, in the body's frame. */
  local_centre?: Vec3;
  /** The inverse of the inertia about the centre of mass, in the body's frame. */
  inverse_inertia?: Symmetric;
  min_substeps?: (number | bigint);
  /** The substeps that the body's island was found to need, if they are more than the world's. */
  needed_substeps?: (number | bigint);
  pose_history_ticks?: (number | bigint);
}

/** The state of one body, which includes everything of it that the world hash covers. */
export interface BodyState {
  id: (number | bigint);
  position: Vec3;
  rotation: Quat;
  /** The velocity of the centre of mass. It is zero unless the body is awake. */
  linear_velocity: Vec3;
  /** The angular velocity. It is zero unless the body is awake. */
  angular_velocity: Vec3;
  type: BodyType;
  awake: boolean;
}

/** The type of a body says what moves it. */
export type BodyType = "static" | "kinematic" | "dynamic";

/** The position and rotation of a bone's body, in world coordinates. */
export interface BonePose {
  position?: Vec3;
  rotation?: Quat;
}

/** A box centred on the origin. */
export interface Box {
  /** Half the box's size along each axis. */
  half_extents?: Vec3;
}

/** Cancels a request. It takes effect as it arrives, ahead of the requests that wait before it, but is answered in its turn. A step that has begun stops at the tick that it has reached. */
export interface Cancel {
  /** The id of an earlier request on this connection. 0 means the step that the named world is running, whoever asked for it. Only an owner may give 0. */
  request?: (number | bigint);
}

/** A capsule that lies along its y axis. */
export interface Capsule {
  radius?: number;
  /** Half the distance between the centres of the caps. */
  half_height?: number;
}

/** Finds where a line segment first meets each shape. It skips a solid shape that contains the origin. */
export interface CastRay {
  origin?: Vec3;
  /** The vector from the origin to the segment's end. */
  translation?: Vec3;
  filter?: QueryFilter;
  /** The most hits to return, from 1 to 4,096. The nearest are kept. Default 1. */
  max_hits?: (number | bigint);
}

/** Finds where a shape that moves in a straight line first meets each other shape. A shape that it overlaps at the start is hit at a fraction of 0. */
export interface CastShape {
  shape?: QueryShape;
  /** The shape's whole movement, in metres. */
  translation?: Vec3;
  filter?: QueryFilter;
  /** The most hits to return, from 1 to 4,096. The nearest are kept. Default 1. */
  max_hits?: (number | bigint);
}

/** The definition of a character, which is a body with one upright capsule that the character controller moves. Up is +y. Destroy it with `destroy_body`, and teleport it with `set_pose`, which may turn it about y only. */
export interface CharacterDef {
  /** The character's id, which is a body id. */
  id?: (number | bigint);
  name?: string;
  /** The position of the feet, which are the capsule's lowest point. */
  position?: Vec3;
  /** The capsule's radius in metres, from 0.01 to 100. Default 0.3. */
  radius?: number;
  /** The distance from the feet to the top in metres, from twice the radius to 1,000. Default 1.8. */
  height?: number;
  /** The mass in kilograms, from 0.001 to 1e9. The character weighs on dynamic ground, and only a body that is at least as heavy can shove it. Default 70. */
  mass?: number;
  /** The steepest slope that the character stands on, in radians from 0 to 1.5. Default 0.8. */
  max_slope?: number;
  /** The highest step that the character walks up or down, in metres from 0 to its height. Default 0.35. */
  step_height?: number;
  /** The greatest force that the character pushes with while it walks, in newtons from 0 to 1e9. Default 500. */
  push_force?: number;
  /** Default 1. */
  gravity_factor?: number;
  /** The capsule's collision category bits, as in ShapeDef. Default 1. */
  category?: (number | bigint);
  /** The categories that the capsule collides with, as in ShapeDef. Default 18446744073709551615. */
  mask?: (number | bigint);
  /** The number of past ticks for which the character's pose and height are kept, as in BodyDef. */
  pose_history_ticks?: (number | bigint);
}

/** The state of a character that a snapshot stores in addition to its body and shape. */
export interface CharacterRecord {
  body?: (number | bigint);
  max_slope?: number;
  step_height?: number;
  push_force?: number;
  walk_velocity?: Vec3;
  /** The upward speed of the jump that waits for the next step. */
  jump?: number;
  /** The part of the body's velocity that came from walking or being shoved. */
  stride?: Vec3;
  /** The body that the character stands on, or 0 in the air. */
  ground_body?: (number | bigint);
  ground_shape?: (number | bigint);
  ground_normal?: Vec3;
  ground_velocity?: Vec3;
  /** The height that the character is waiting for room to rise to. */
  wanted_height?: number;
  crushed?: boolean;
}

/** The state of a character. Its ground is as the last step found it. */
export interface CharacterState {
  body?: (number | bigint);
  /** The position of the feet. */
  position?: Vec3;
  /** The velocity in world coordinates, including that of the ground. */
  velocity?: Vec3;
  /** The walking velocity that `move_character` last gave. */
  walk_velocity?: Vec3;
  /** Whether the character stands on something no steeper than its `max_slope`. If not, the `ground_` fields are zero. Default false. */
  grounded?: boolean;
  ground_body?: (number | bigint);
  ground_shape?: (number | bigint);
  ground_normal?: Vec3;
  ground_velocity?: Vec3;
  /** The present height in metres, which is less than the one last asked for while there is no room. */
  height?: number;
  /** Whether the last step left the character squeezed, with no way out. Default false. */
  crushed?: boolean;
}

/** One convex part of a compound. */
export interface Child {
  /** A sphere centred on the origin. */
  sphere?: Sphere;
  /** A box centred on the origin. */
  box?: Box;
  /** A capsule that lies along its y axis. */
  capsule?: Capsule;
  /** The convex hull of some points, which must enclose a volume. */
  hull?: Hull;
  /** A truly round cylinder that lies along its y axis, centred on the origin. It needs revision 2. */
  cylinder?: RoundCylinder;
  /** The child's position in the compound's frame. */
  position?: Vec3;
  /** The child's rotation in the compound's frame. */
  rotation?: Quat;
  /** The child's material index. */
  material?: (number | bigint);
}

/** A child of a compound as the engine built it. */
export interface ChildData {
  /** Default "sphere". */
  type?: ShapeType;
  /** The radius of a sphere or a capsule. */
  radius?: number;
  /** The half extents of a box. For a capsule, y is the half height. For a cylinder, they are its radius, half height and radius. */
  half_extents?: Vec3;
  hull?: HullData;
  position?: Vec3;
  rotation?: Quat;
  material?: (number | bigint);
}

/** The mode of a world's clock says what advances the world. */
export type ClockMode = "by_request" | "real_time" | "paused";

/** Finds the point of each shape that is nearest to a given point. A solid shape that contains the point is at a distance of 0. */
export interface ClosestPoint {
  point?: Vec3;
  /** The greatest distance to search, in metres from 0 to 4e9. Anything farther is left out. Default 4000000000. */
  max_distance?: number;
  filter?: QueryFilter;
  /** The most hits to return, from 1 to 4,096. The nearest are kept. Default 1. */
  max_hits?: (number | bigint);
}

/** A rule for mixing the values of two surfaces. If both surfaces name a rule, the one that is listed first here wins. */
export type Combine = "default" | "geometric_mean" | "average" | "minimum" | "maximum" | "multiply";

/** One change to a world. */
export interface Command {
  /** The definition of a geometry, which `create_geometry` adds to the world. A geometry never changes, and any number of shapes can share it. */
  create_geometry?: GeometryDef;
  /** Destroys a geometry. The command is refused while a shape uses the geometry. */
  destroy_geometry?: DestroyGeometry;
  /** The definition of a rigid body, which `create_body` adds to the world. */
  create_body?: BodyDef;
  /** Destroys a body with its joints and its vehicle, and wakes what it touched. */
  destroy_body?: DestroyBody;
  /** The definition of a joint, which `create_joint` adds to the world. Creating a joint wakes both bodies, except that a filter joint wakes them only if they touch. */
  create_joint?: JointDef;
  /** Destroys a joint. */
  destroy_joint?: DestroyJoint;
  /** Applies an impulse, which changes a dynamic body's velocity at once. Other bodies ignore it. */
  apply_impulse?: ApplyImpulse;
  /** Applies an angular impulse, which changes a dynamic body's angular velocity at once. Other bodies ignore it. */
  apply_angular_impulse?: ApplyAngularImpulse;
  /** Applies a force to a dynamic body throughout the next tick. Other bodies ignore it. */
  apply_force?: ApplyForce;
  /** Applies a torque to a dynamic body throughout the next tick. Other bodies ignore it. */
  apply_torque?: ApplyTorque;
  /** Sets a body's linear velocity, angular velocity or both. A field that is left out stays as it is. A static body ignores the command. */
  set_velocity?: SetVelocity;
  /** Teleports a body. A field that is left out stays as it is. */
  set_pose?: SetPose;
  /** Sets the world's gravity. If the value changes, every dynamic body wakes. */
  set_gravity?: SetGravity;
  /** Changes a body's options, and wakes it. A field that is left out stays as it is. */
  set_body?: SetBody;
  /** Replaces the overrides of a body's mass properties, and wakes the body. A property that is left out is computed from its shapes again. */
  set_mass?: SetMass;
  /** Changes a body's type, and wakes it and what it touches. A body that becomes static stops. A body with a mesh, a height field or a compound cannot become dynamic. */
  set_type?: SetType;
  /** Puts a disabled body back into the simulation, awake and at rest. */
  enable_body?: EnableBody;
  /** Takes a body out of the simulation and stops it. It keeps its id, pose, shapes and joints. Nothing touches, senses or hits it, its joints have no effect, and it ignores velocities, forces and impulses. */
  disable_body?: DisableBody;
  /** Wakes a body and everything that rests on it, and restarts its sleep timer. */
  wake_body?: WakeBody;
  /** Stops a dynamic body and puts it to sleep, together with every body that contacts and joints link it to. The command does nothing if sleep is off for the world or for one of those bodies, or if a character or an awake kinematic body is linked to them. */
  sleep_body?: SleepBody;
  /** Gives a kinematic body the constant velocity that takes it to a pose, and stops it there. Other bodies ignore the command. A position or rotation that is left out defaults to the body's present one. The speed limits still apply. */
  set_target?: SetTarget;
  /** Adds a shape to a body, and updates the body's mass. The shape's id defaults to one more than the body's highest. */
  add_shape?: AddShape;
  /** Replaces the whole of the body's shape that has the same id as `shape`. That id defaults to 1. The body's mass is updated, and what the shape touched wakes. */
  set_shape?: SetShape;
  /** Removes a shape from a body. The body's mass is updated, and what the shape touched wakes. */
  remove_shape?: RemoveShape;
  /** Replaces a shape's own material, and wakes what it touches. Its contacts persist. */
  set_material?: SetMaterial;
  /** Pushes each dynamic shape in range away from a point. The impulse acts at the shape's nearest point, and is proportional to the area that the shape presents to the blast. Nothing gives cover. */
  explode?: Explode;
  /** Changes the fields of a joint that it gives, at any depth, and leaves the rest as they are. It wakes the bodies as `create_joint` does. */
  set_joint?: SetJoint;
  /** The definition of a ragdoll, which stands upright and has twelve capsule bones, or fourteen with ankles. The whole ragdoll is refused if one of the ids that it needs is taken. */
  create_ragdoll?: RagdollDef;
  /** The definition of a character, which is a body with one upright capsule that the character controller moves. Up is +y. Destroy it with `destroy_body`, and teleport it with `set_pose`, which may turn it about y only. */
  create_character?: CharacterDef;
  /** Sets a character's walking velocity, makes it jump, or both. The command is refused unless the body is a character. */
  move_character?: MoveCharacter;
  /** Adds a player, whose inputs start empty. */
  add_player?: AddPlayer;
  /** Marks a player as leaving, so that the rules see it one last time. The next step removes it. */
  remove_player?: RemovePlayer;
  /** Replaces both parts of a player's input. */
  set_input?: SetInput;
  /** Changes the rules' memory, which starts empty. */
  write_memory?: WriteMemory;
  /** Makes the next step report an event of the kind `game`, such as a goal. */
  raise_event?: RaiseEvent;
  /** The definition of a figure, which is a powered ragdoll. Destroying one of its bones leaves the rest as plain bodies. */
  create_figure?: FigureDef;
  /** Destroys a figure and its bones. */
  destroy_figure?: DestroyFigure;
  /** Makes a figure turn and walk to a point. It avoids other figures and small obstacles, but plans no route. */
  walk_to?: WalkTo;
  /** Makes a figure walk to the spot in front of a seat, and sit down. */
  sit?: Sit;
  /** Makes a seated figure stand up. It also cancels a `sit` that is under way. */
  stand_up?: StandUp;
  /** Makes a figure lie down on its back, where it stands. */
  lie_down?: LieDown;
  /** Makes a lying or limp figure get up. If the figure was walking when it lay down or fell, it resumes that walk. */
  get_up?: GetUp;
  /** Ends whatever a figure was doing, and makes it limp or standing. */
  set_figure_mode?: SetFigureMode;
  /** Makes a figure's bones follow a pose that the game gives, until the next pose or a change of mode. */
  pose_figure?: PoseFigure;
  /** The definition of a vehicle, which puts wheels under a dynamic body. The body's front is +z and its top is +y. The vehicle is destroyed with its body. */
  create_vehicle?: VehicleDef;
  /** Destroys a vehicle, and leaves its body. */
  destroy_vehicle?: DestroyVehicle;
  /** Sets a vehicle's controls. Each is 0 at first, and holds until it is changed. */
  drive_vehicle?: DriveVehicle;
  /** Changes a vehicle's tuning, and wakes it. */
  set_vehicle?: SetVehicle;
  /** Replaces the declaration of the world's rules, and empties any part of an input that is too large for them. Running rules that carry a declaration gives this command. It needs revision 2. */
  declare_rules?: DeclareRules;
  /** Starts a game at this tick, and drops the result of an earlier one. A field that is left out or empty stays as it is, and so does the rules' memory. It needs revision 2. */
  start_game?: StartGame;
  /** Finishes the game, so that the rules do not run again. A match is over once this tick is confirmed. If the game is finished already, its result stands. It needs revision 2. */
  finish_game?: FinishGame;
}

/** A record of commands that do not wait for a Tick record. They are those after the last step, or those of a tick that has too many to hold in memory. */
export interface CommandsRecord {
  /** The tick at which the batches were accepted. */
  tick?: (number | bigint);
  batches?: readonly Batch[];
}

/** A shape that is baked from many convex parts, for static and kinematic bodies. Where a result would name a triangle of a mesh, it names a child of a compound, by its place in the list counted from 0. */
export interface Compound {
  /** The convex parts, of which there is at least one. */
  children?: readonly Child[];
}

/** A compound as the engine built it. */
export interface CompoundData {
  children?: readonly ChildData[];
}

/** The way in which a record's payload is stored. */
export type Compression = "uncompressed" | "zstd" | "zstd_stream_start" | "zstd_stream" | "suffix";

/** A hull in the form of a regular pyramid, with its base at y = -half_height and its tip at y = half_height. */
export interface Cone {
  /** The distance from the axis to a corner of the base, in metres. One corner lies toward +x. */
  radius?: number;
  /** Half the distance from base to tip, in metres. */
  half_height?: number;
  /** The number of sides, from 3 to 64. Default 16. */
  sides?: (number | bigint);
}

/** Makes the ticks up to this one final, which records and publishes them. */
export interface Confirm {
  tick?: (number | bigint);
}

/** A contact manifold: up to four points that share a normal. Two shapes may have several if one is a mesh or a compound. Contacts are sorted by bodies, then shapes, then triangle or child. */
export interface Contact {
  /** The body with the lower id. */
  body_a?: (number | bigint);
  body_b?: (number | bigint);
  shape_a?: (number | bigint);
  shape_b?: (number | bigint);
  triangle?: (number | bigint);
  /** The normal, which points from a toward b. */
  normal?: Vec3;
  points?: readonly ContactPoint[];
  /** The impulse that body b received over the whole step, including friction, in N s. Body a received the opposite. */
  impulse?: Vec3;
}

/** The pose at which the narrow phase last examined a contact, and what it found. */
export interface ContactCache {
  position?: Vec3;
  rotation?: Quat;
  feature?: (number | bigint);
  patches?: readonly PatchCache[];
}

/** One point of a contact. */
export interface ContactPoint {
  /** The point midway between the two surfaces, in world coordinates. */
  position: Vec3;
  /** The distance between the surfaces along the normal when the step began. It is negative if they overlapped. */
  separation: number;
  /** The impulse along the normal over the whole step, including any bounce, in N s. */
  impulse: number;
}

/** A pair of shapes that touch. `body_a` is the body with the lower id. */
export interface ContactRecord {
  body_a?: (number | bigint);
  body_b?: (number | bigint);
  shape_a?: (number | bigint);
  shape_b?: (number | bigint);
}

/** Carries a part of a recording of a match that has been offered. */
export interface CopyRecording {
  move?: MoveId;
  name?: string;
  /** The position in the file of the first of the bytes. */
  offset?: (number | bigint);
  bytes?: ArrayLike<(number | bigint)>;
}

/** Makes a world from a stored level, starts a match in it, and returns the passes of its players. When that match ends, the server closes its recording, frees its world and keeps its result. */
export interface CreateMatch {
  /** The name of the new world. It is refused while a world or a stored result has that name. */
  world?: string;
  /** The name of a level in the operator's `--levels` folder, or else of a stored snapshot. Without one, the world starts empty. */
  level?: string;
  /** The name of the rules, which defaults to that of the server's first library. */
  rules?: string;
  /** Their version, which defaults to the newest that the server has. */
  rules_version?: string;
  /** Up to 16 KiB that the rules can read. */
  parameters?: ArrayLike<(number | bigint)> | string;
  /** The seed of the rules' random numbers. For declared rules, the server picks one by default. */
  seed?: (number | bigint);
  /** The ids of the players. Each gets a pass, and enters the match on joining it. */
  players?: ArrayLike<(number | bigint)>;
  settings?: MatchSettings;
  /** The mode and speed of the world's clock, which by default runs in real time. */
  clock?: SetClock;
  /** The longest time for which a match in real time waits for all its players to join, at its start and after a restart of the server. With 0, it does not wait. Default 30. */
  wait_for_players_s?: number;
  /** The match ends once it has run in real time for this long with no player connected or sending input. With 0, it never ends for that reason. Default 60. */
  max_empty_s?: number;
  /** The simulated time after which the match ends. With 0, there is no limit. */
  time_limit_s?: number;
  /** The simulated time by which all that a spectator's pass shows lags behind the match. */
  spectator_delay_s?: number;
  /** Whether the match is recorded, which also lets it survive a restart or a crash. Default true. */
  with_recording?: boolean;
  /** The name of the recording, which defaults to the world's. */
  recording?: string;
  /** The form that the recording has once the match has ended. Default "full". */
  recording_form?: RecordingForm;
  /** The backend's own keys and values, which the recording and the result carry. */
  metadata?: readonly MetadataEntry[];
}

/** Creates a world, which stays until it is destroyed, whoever disconnects. A scene cannot name a file, and its script plays as the world is stepped. Only the owner of every world may send this request. */
export interface CreateWorld {
  /** The settings of a world. All but gravity are fixed when the world is created. */
  settings?: Settings;
  /** A world at tick 0, with a script of the commands that follow. */
  scene?: Scene;
  /** A scene in its JSON form. */
  scene_json?: SceneJson;
  /** The content of a snapshot file. */
  snapshot_bytes?: SnapshotBytes;
  /** The name of a snapshot in the server's data folder. Only the owner of every world may name one. */
  stored_snapshot?: StoredSnapshot;
  /** The name of a new recording that starts with the world, if it should have one. A world that is being recorded survives a restart or a crash of the server. */
  recording?: string;
  /** The mode and speed that the world's clock starts with. */
  clock?: SetClock;
  /** The world's simulation revision, unless its source states one. It defaults to the Welcome's. */
  default_revision?: (number | bigint);
}

/** A hull in the form of a regular prism along the y axis, centred on the origin. */
export interface Cylinder {
  /** The distance from the axis to a corner, in metres. One corner of each end lies toward +x. */
  radius?: number;
  /** Half the distance between the ends, in metres. */
  half_height?: number;
  /** The number of sides, from 3 to 64. Default 16. */
  sides?: (number | bigint);
}

/** Replaces the declaration of the world's rules, and empties any part of an input that is too large for them. Running rules that carry a declaration gives this command. It needs revision 2. */
export interface DeclareRules {
  /** The name of the game, which must not be empty. */
  name?: string;
  version?: string;
  /** The most bytes that the rules accept in each part of an input, or 0 for the engine's limit. */
  max_input_bytes?: (number | bigint);
  /** The fields of the rules' memory, which must not overlap. */
  fields?: readonly MemoryFieldDef[];
}

/** Deletes a recording. One that belongs to the run of a world that is still being recorded is refused. */
export interface DeleteRecording {
  name?: string;
}

/** Deletes a stored result, which ends the webhook's attempts to deliver it. Its recordings stay, and keep their names. */
export interface DeleteResult {
  world?: string;
}

/** Destroys a body with its joints and its vehicle, and wakes what it touched. */
export interface DestroyBody {
  body?: (number | bigint);
}

/** Destroys a figure and its bones. */
export interface DestroyFigure {
  figure?: (number | bigint);
}

/** Destroys a geometry. The command is refused while a shape uses the geometry. */
export interface DestroyGeometry {
  geometry?: (number | bigint);
}

/** Destroys a joint. */
export interface DestroyJoint {
  joint?: (number | bigint);
}

/** Destroys a vehicle, and leaves its body. */
export interface DestroyVehicle {
  vehicle?: (number | bigint);
}

/** Destroys a world, finishes its recording, and returns its last WorldInfo. */
export type DestroyWorld = Record<string, never>;

/** Takes a body out of the simulation and stops it. It keeps its id, pose, shapes and joints. Nothing touches, senses or hits it, its joints have no effect, and it ignores velocities, forces and impulses. */
export interface DisableBody {
  body?: (number | bigint);
}

/** A rod, rope or spring between the origins of the two frames. It needs at least one of its fields. */
export interface Distance {
  /** The length of a rod in metres, from 0.001. It sets both limits, and cannot be given together with `limits`. */
  length?: number;
  /** The limits of the distance in metres, from 0. A rope has the limits [0, its length]. */
  limits?: Range;
  /** A spring on the distance. Its `target` is the rest length. */
  spring?: LinearSpring;
  motor?: LinearMotor;
  /** The force that resists a change of length, in newtons. The default is 0. */
  friction?: number;
  /** The viscous damping, in N s/m. The default is 0. It needs revision 2. */
  damping?: number;
  /** A steady force along the axis on body b, in newtons. Body a takes the opposite. It needs revision 2. */
  force?: number;
}

/** The answer to a request that succeeds and has nothing to return. */
export type Done = Record<string, never>;

/** Makes the server refuse new matches, and may hand its running ones to another server. The request returns at once, and ReadServer tells how many matches are left. */
export interface Drain {
  /** The address of the server that takes the matches, which must have this one's token. It defaults to the operator's `--drain-to`. Without either, the matches run on to their ends. */
  to?: string;
  /** Whether the server stops draining instead, and takes new matches again. Default false. */
  cancel?: boolean;
}

/** Sets a vehicle's controls. Each is 0 at first, and holds until it is changed. */
export interface DriveVehicle {
  vehicle?: (number | bigint);
  /** The throttle, from -1 to 1. A negative one drives backward. */
  throttle?: number;
  /** The brake, from 0 to 1. */
  brake?: number;
  /** The steering, from -1 to 1. A positive value turns to the driver's right, which is the body's -x. */
  steer?: number;
  /** The handbrake, from 0 to 1. */
  handbrake?: number;
}

/** Discards a saved state. */
export interface DropState {
  name?: string;
}

/** Puts a disabled body back into the simulation, awake and at rest. */
export interface EnableBody {
  body?: (number | bigint);
}

/** Ends a world's match. It substitutes the missing inputs and confirms the present. The world of a match that CreateMatch made is then freed. */
export type EndMatch = Record<string, never>;

/** The reason why a match has ended. */
export type EndReason = "rules" | "owner" | "time_limit" | "empty";

/** Adds a player to the match, without making the connection a peer. */
export interface EnterMatch {
  /** The player's id. It defaults to the player of the pass, and only an owner may name another. */
  player?: (number | bigint);
  /** The tick at which the player enters. It defaults to the present one. */
  tick?: (number | bigint);
}

/** The reason why something was refused. The numbers never change. */
export type ErrorCode = "internal" | "malformed" | "invalid_value" | "not_found" | "already_exists" | "in_use" | "limit_exceeded" | "version_mismatch" | "io" | "damaged" | "denied" | "cancelled";

/** Something that happened in a step. A tick's events come in this order: contact ends, contact begins, hits, crushes, sensor ends, sensor begins, wakes and sleeps, each sorted by bodies and then shapes. The joints' events follow, sorted by joint, and then the game's, sorted by code and subject. */
export interface Event {
  /** The tick that the step arrived at. */
  tick?: (number | bigint);
  /** Default "contact_begin". */
  kind?: EventKind;
  /** The body with the lower id in a contact, or the body that holds the sensor. */
  body_a?: (number | bigint);
  body_b?: (number | bigint);
  shape_a?: (number | bigint);
  shape_b?: (number | bigint);
  /** The lowest triangle or child that is touched when a contact begins. It is 0 in other events. */
  triangle?: (number | bigint);
  /** The point of a hit. */
  point?: Vec3;
  /** The normal of a hit, which points from a toward b. */
  normal?: Vec3;
  /** The speed of approach along the normal of a hit, in m/s. */
  speed?: number;
  /** The joint of a joint's event, and 0 in other events. The bodies of such an event are the joint's, and its shapes are 0. */
  joint?: (number | bigint);
  /** The code that `raise_event` gave. It is 0 in other events. */
  code?: (number | bigint);
  /** The subject that `raise_event` gave. It is 0 in other events. */
  subject?: (number | bigint);
}

/** The kinds of event that a step reports. */
export type EventKind = "contact_begin" | "contact_end" | "sensor_begin" | "sensor_end" | "hit" | "wake" | "sleep" | "joint_break" | "joint_overload" | "game" | "character_crush";

/** An event of a match, with its status. Each event is reported twice under one key: first as predicted, and later as confirmed or cancelled. */
export interface EventNotice {
  key?: (number | bigint);
  /** Default "predicted". */
  status?: EventStatus;
  event?: Event;
}

/** The status of an event in a match. */
export type EventStatus = "predicted" | "confirmed" | "cancelled" | "unknown";

/** Carries a peer's inputs, acknowledgements and state checks to the match. */
export interface Exchange {
  messages?: readonly MatchMessage[];
}

/** Pushes each dynamic shape in range away from a point. The impulse acts at the shape's nearest point, and is proportional to the area that the shape presents to the blast. Nothing gives cover. */
export interface Explode {
  position?: Vec3;
  /** The distance in metres within which the blast has its full strength. */
  radius?: number;
  /** The distance in metres beyond the radius over which the blast fades to nothing. */
  falloff?: number;
  /** The strength of the blast, in N s per m^2. A negative value pulls. */
  impulse_per_area?: number;
  /** Only shapes whose category shares a bit with this mask are pushed. Default 18446744073709551615. */
  mask?: (number | bigint);
}

/** The answer to any request that fails. */
export interface Failure {
  /** Default "internal". */
  code?: ErrorCode;
  /** The path of the bad field in the request, as JSON spells it, such as "step.commands[2].create_body.id". It may be empty. */
  field?: string;
  /** The cause, in words for people. */
  message?: string;
  /** What a Step had done when it stopped early. It is present only if the Step had been accepted. */
  partial?: StepResult;
  /** The address of the server that the world's match has moved to, if that is the cause. */
  moved_to?: string;
}

/** Finds the vertex of a figure's drawn mesh that is farthest along a direction, among the vertices that follow one bone more than any other. The result has no hit, or one with the bone's body and the point. If there is no such figure, it says `not_found`. */
export interface FarthestFlesh {
  figure?: (number | bigint);
  bone?: (number | bigint);
  /** The direction to search along. It may point up or down too. */
  direction?: Vec3;
  /** The centre of the region to search. If it is given, only vertices within `radius` metres of it count. */
  point?: Vec3;
  /** Default 1. */
  radius?: number;
}

/** What a figure is doing, in more detail than its mode says. */
export type FigureActivity = "limp" | "afoot" | "seat" | "face_up" | "face_down" | "posed";

/** The definition of a figure, which is a powered ragdoll. Destroying one of its bones leaves the rest as plain bodies. */
export interface FigureDef {
  /** The figure's id. Figures have their own ids, apart from those of bodies and joints. */
  id?: (number | bigint);
  /** The figure's name. It also prefixes the name of each bone and joint, followed by a dot. */
  name?: string;
  /** The point on the ground between the feet. */
  position?: Vec3;
  /** The direction to face, whose y is ignored. The default is [0, 0, 1]. */
  facing?: Vec3;
  /** The height in metres, from 0.5 to 4. Default 1.8. */
  height?: number;
  /** The figure's build, which is average or stocky. Default "average". */
  physique?: Physique;
  /** The length of the legs relative to the trunk, as a factor of the usual one, from 0.85 to 1.15. Default 1. */
  legs?: number;
  /** The length of the arms relative to the trunk, as a factor of the usual one, from 0.85 to 1.15. Default 1. */
  arms?: number;
  /** Whether the feet are bones of their own. If not, they are fixed to the calves. Default true. */
  ankles?: boolean;
  /** The first of the 14 consecutive body ids that the bones take theirs from. It defaults to `id`. */
  first_body?: (number | bigint);
  /** The first of the 31 consecutive joint ids that the joints take theirs from. It defaults to `first_body`. */
  first_joint?: (number | bigint);
  /** The change in the whole body's velocity, in m/s, at which a hit knocks the figure limp. Default 1.2. */
  knockdown_speed?: number;
  /** Whether the figure gets up by itself after a fall. Default true. */
  gets_up?: boolean;
  /** The mesh to draw. If it is left out, the figure has the built-in skin of boxes. */
  skin?: SkinDef;
  /** The collision category bits of every shape, as in ShapeDef. Default 1. */
  category?: (number | bigint);
  /** The categories that every shape collides with, as in ShapeDef. Default 18446744073709551615. */
  mask?: (number | bigint);
  /** The number of past ticks for which each bone's pose is kept, as in BodyDef. */
  pose_history_ticks?: (number | bigint);
}

/** The kind of goal that a figure is pursuing. */
export type FigureErrand = "none" | "walk" | "walk_and_face" | "sit";

/** The reason why a figure cannot do what it was told. */
export type FigureFailure = "none" | "no_seat" | "seat_too_low" | "seat_too_high" | "no_room" | "blocked" | "wrong_mode";

/** What a figure is doing. */
export type FigureMode = "limp" | "standing" | "walking" | "acting" | "seated" | "lying" | "getting_up" | "posed";

/** The state of a figure that a snapshot stores in addition to its bodies and joints. `core/figure/figure.hpp` describes the fields. */
export interface FigureRecord {
  id?: (number | bigint);
  name?: string;
  first_body?: (number | bigint);
  first_joint?: (number | bigint);
  height?: number;
  /** Default "average". */
  physique?: Physique;
  legs?: number;
  arms?: number;
  /** Default false. */
  ankles?: boolean;
  /** The content hash of a SkinRecord, or 0 for the built-in skin. */
  skin?: (number | bigint);
  knockdown_speed?: number;
  /** Default false. */
  gets_up?: boolean;
  /** Default "limp". */
  activity?: FigureActivity;
  /** Default "none". */
  failure?: FigureFailure;
  /** Default false. */
  descending?: boolean;
  /** Default false. */
  recovering?: boolean;
  clock?: number;
  beat?: (number | bigint);
  velocity?: Vec3;
  frame?: BonePose;
  pose?: readonly BonePose[];
  given?: readonly BonePose[];
  blend?: number;
  feet?: readonly BonePose[];
  hip_height?: number;
  floor?: BonePose;
  seated_hips?: Vec3;
  flexed_hip_height?: number;
  support?: (number | bigint);
  support_frame?: BonePose;
  passing?: (number | bigint);
  /** Default "none". */
  errand?: FigureErrand;
  goal?: BonePose;
  speed?: number;
  seat?: (number | bigint);
  seat_frame?: BonePose;
  nearest?: number;
  stalled?: number;
  detour?: number;
  /** Default false. */
  lying_down?: boolean;
  bed?: BonePose;
  /** Default false. */
  stepping?: boolean;
  swing?: (number | bigint);
  closing?: (number | bigint);
  step_time?: number;
  lift?: number;
  landing?: BonePose;
  landing_body?: (number | bigint);
  landing_hip_height?: number;
  start_velocity?: Vec3;
  end_velocity?: Vec3;
}

/** The state of a figure. */
export interface FigureState {
  id?: (number | bigint);
  name?: string;
  /** Default "limp". */
  mode?: FigureMode;
  /** The reason why the figure gave up its last order, after that order had been accepted. Default "none". */
  failure?: FigureFailure;
  first_body?: (number | bigint);
  first_joint?: (number | bigint);
  /** The point on the ground between the feet. While the figure is limp or posed, it is the position of the pelvis. */
  position?: Vec3;
  facing?: Vec3;
  /** The body that the figure stands, sits or lies on, or 0. */
  support?: (number | bigint);
  /** Whether the left foot is held to one place on the ground. Default false. */
  left_foot_planted?: boolean;
  /** Whether the right foot is held to one place on the ground. Default false. */
  right_foot_planted?: boolean;
  /** The pose that each bone is pulled toward. The list is empty while the figure is limp. */
  targets?: readonly BonePose[];
  /** The skin's vertices in world coordinates, if the query set `mesh`. */
  vertices?: readonly Vec3[] | Float32Array | Float64Array | Uint32Array;
  /** The skin's triangles, if the query set `mesh`. */
  triangles?: readonly Triangle[] | Float32Array | Float64Array | Uint32Array;
  /** The skin at rest, if the query set `skin`. A vertex v is drawn at the sum over its weights of weight * (body's position + body's rotation * (v - rest_positions[bone])). */
  skin?: SkinDef;
  /** The position of each bone in the skin at rest, if the query set `skin`. */
  rest_positions?: readonly Vec3[] | Float32Array | Float64Array | Uint32Array;
}

/** A joint that only stops the two bodies from colliding. They sleep and wake independently. */
export type FilterJoint = Record<string, never>;

/** Finishes the game, so that the rules do not run again. A match is over once this tick is confirmed. If the game is finished already, its result stands. It needs revision 2. */
export interface FinishGame {
  /** Up to 16 KiB that say how the game went. */
  result?: ArrayLike<(number | bigint)> | string;
}

/** Creates a new world with this one's state and script, and returns the new world's WorldInfo. The new world is stepped by request. Only the owner of every world may send this request. */
export interface ForkWorld {
  /** The name of the new world. */
  name?: string;
  /** The name of a recording of the new world, if it should have one. */
  recording?: string;
  /** The tick of the world's history to fork from, instead of the present. */
  at_tick?: (number | bigint);
}

/** A position and rotation on a body, relative to the body's origin. */
export interface Frame {
  position?: Vec3;
  rotation?: Quat;
}

/** The game that a world holds. Whatever no command has set is empty or 0. */
export interface GameState {
  /** The name that the rules have declared. */
  name?: string;
  version?: string;
  /** The most bytes that the rules accept in each part of an input, or 0 for the engine's limit. */
  max_input_bytes?: (number | bigint);
  fields?: readonly MemoryFieldDef[];
  parameters?: ArrayLike<(number | bigint)>;
  seed?: (number | bigint);
  /** The tick at which `start_game` was last given. */
  start_tick?: (number | bigint);
  /** Whether the game is finished. In a tick that is only predicted, a rollback may undo that. Default false. */
  finished?: boolean;
  /** The tick at which `finish_game` was given. */
  finish_tick?: (number | bigint);
  result?: ArrayLike<(number | bigint)>;
}

/** One geometry that a host sends to a peer. */
export interface GeometryBytes {
  /** The geometry, as a size-prefixed GeometryData. */
  bytes?: ArrayLike<(number | bigint)>;
  content_hash?: (number | bigint);
}

/** The content of a geometry. It is stored once, however many ids and shapes share it. */
export interface GeometryData {
  /** The XXH3-64 hash of the content. */
  content_hash?: (number | bigint);
  /** A hull as the engine built it. */
  hull_data?: HullData;
  /** A mesh as the engine stores it. */
  mesh_data?: MeshData;
  /** A grid of heights, for static and kinematic bodies. It collides as a mesh does, on both sides. The sample in column i and row j is at (i * cell_size_x, height, j * cell_size_z). The cell that starts there has the number j * (columns - 1) + i, and its triangles are 2 * cell and 2 * cell + 1. */
  height_field?: HeightField;
  /** A compound as the engine built it. */
  compound_data?: CompoundData;
}

/** The definition of a geometry, which `create_geometry` adds to the world. A geometry never changes, and any number of shapes can share it. */
export interface GeometryDef {
  id?: (number | bigint);
  name?: string;
  /** The convex hull of some points, which must enclose a volume. */
  hull?: Hull;
  /** A triangle mesh, for static and kinematic bodies. Both sides of a triangle collide. */
  mesh?: Mesh;
  /** A grid of heights, for static and kinematic bodies. It collides as a mesh does, on both sides. The sample in column i and row j is at (i * cell_size_x, height, j * cell_size_z). The cell that starts there has the number j * (columns - 1) + i, and its triangles are 2 * cell and 2 * cell + 1. */
  height_field?: HeightField;
  /** A hull in the form of a regular prism along the y axis, centred on the origin. */
  cylinder?: Cylinder;
  /** A hull in the form of a regular pyramid, with its base at y = -half_height and its tip at y = half_height. */
  cone?: Cone;
  /** A shape that is baked from many convex parts, for static and kinematic bodies. Where a result would name a triangle of a mesh, it names a child of a compound, by its place in the list counted from 0. */
  compound?: Compound;
}

/** A geometry's id and name as a snapshot stores them, with the hash of its GeometryData. */
export interface GeometryRecord {
  id?: (number | bigint);
  name?: string;
  content_hash?: (number | bigint);
}

/** Makes a lying or limp figure get up. If the figure was walking when it lay down or fell, it resumes that walk. */
export interface GetUp {
  figure?: (number | bigint);
}

/** A grid of heights, for static and kinematic bodies. It collides as a mesh does, on both sides. The sample in column i and row j is at (i * cell_size_x, height, j * cell_size_z). The cell that starts there has the number j * (columns - 1) + i, and its triangles are 2 * cell and 2 * cell + 1. */
export interface HeightField {
  /** The number of samples along x, which is at least 2. */
  columns?: (number | bigint);
  /** The number of samples along z, which is at least 2. */
  rows?: (number | bigint);
  /** The distance between columns, in metres. Default 1. */
  cell_size_x?: number;
  /** The distance between rows, in metres. Default 1. */
  cell_size_z?: number;
  /** The columns * rows heights in metres, row after row, in single precision. */
  heights?: ArrayLike<number>;
  /** The numbers of the cells that are left out, in any order. At least one cell must remain. */
  holes?: ArrayLike<(number | bigint)>;
  /** The material index of each cell. Without this list, every index is 0. */
  materials?: ArrayLike<(number | bigint)>;
}

/** Opens the conversation, and must be the first request. The server refuses it if it gives a protocol, a file format or a precision other than the server's own, or a simulation revision that the server lacks. */
export interface Hello {
  protocol_version?: (number | bigint);
  format_version?: (number | bigint);
  /** The simulation revision of the worlds that this client creates, unless their scenes or snapshots state another. */
  simulation_revision?: (number | bigint);
  precision?: Precision;
  /** The server's token, which owns every world, or the token of a Pass for one world. A server that has no token treats a client without one as the owner of every world. */
  token?: string;
  /** The role to take, if it should be lower than the one that the token gives. It suits a tool that must not change anything. */
  role?: Role;
  /** The newest simulation revision that this client can predict. It defaults to `simulation_revision`. The client cannot join a match of a later revision, and its worlds have no later one unless it asks for that. */
  newest_revision?: (number | bigint);
}

/** A shape that a query found. A query returns at most one hit for each shape. */
export interface Hit {
  body?: (number | bigint);
  shape?: (number | bigint);
  /** The index of a mesh's triangle or a compound's child, and the lowest one if several tie. It is 0 for other shapes. */
  triangle?: (number | bigint);
  /** The fraction of a cast's translation at which the hit occurs, from 0 to 1. It is 0 for other queries. */
  fraction?: number;
  /** The distance in metres that a cast travelled, or the distance to the closest point. It is 0 for an overlap. */
  distance?: number;
  /** The point on the surface that was hit. If the query overlaps the shape, it is the query's own position. */
  point?: Vec3;
  /** The unit normal, which points out of the surface toward the query's ray, shape or point. It is zero if the query overlaps the shape. */
  normal?: Vec3;
}

/** The convex hull of some points, which must enclose a volume. */
export interface Hull {
  points?: readonly Vec3[] | Float32Array | Float64Array | Uint32Array;
}

/** A hull as the engine built it. */
export interface HullData {
  vertices?: readonly Vec3[] | Float32Array | Float64Array | Uint32Array;
  /** The number of vertices of each face. */
  face_sizes?: ArrayLike<(number | bigint)>;
  /** The faces' vertex indices, one face after another, counter-clockwise seen from outside. */
  face_vertices?: ArrayLike<(number | bigint)>;
}

/** The place of one keyframe, geometry or marker in a recording. */
export interface IndexEntry {
  /** The tick of a keyframe or a marker, or the content hash of a geometry. */
  key: (number | bigint);
  place: RecordPlace;
}

/** The answer to SendInput. */
export interface InputReceipt {
  /** Whether the input was taken. It is false if that tick's input was already known, or had been substituted. Default false. */
  accepted?: boolean;
  /** The first tick that lacks the player's input. */
  next_input_tick?: (number | bigint);
  /** The number of ticks by which the player's inputs are early. A player who is more than a few ahead should slow down, and one below 0 is late. */
  ticks_ahead?: (number | bigint);
  tick?: (number | bigint);
  confirmed_tick?: (number | bigint);
}

/** The record of several consecutive steps in the form Inputs. */
export interface InputTicksRecord {
  /** The tick that the first step arrived at. */
  first_tick?: (number | bigint);
  /** The world hash after each step. */
  hashes?: ArrayLike<(number | bigint)>;
  /** The steps' batches, apart from those of the rules, in a packed form. */
  packed_batches?: ArrayLike<(number | bigint)>;
}

/** Returns the pass for a role in this world. Its token is the same each time until the pass ends. A pass that is returned to an owner's pass ends when that one does. */
export interface Invite {
  /** Default "spectator". */
  role?: Role;
  /** The player's id. For another role, it is any number that tells that role's passes apart. */
  player?: (number | bigint);
  /** The number of seconds from now after which the pass expires. If it is left out, a new pass lasts as long as the world does, and an existing one keeps its expiry. */
  lifetime_s?: (number | bigint);
}

/** Makes this connection a peer, which runs the simulation itself. It replaces the player's earlier peer. A player who is not in the match enters it now. MatchMessages and Notices then come under this request's id. */
export interface JoinMatch {
  /** The player to join as. It defaults to the player of the pass, and only an owner may name another. With 0, the peer only follows the match. */
  player?: (number | bigint);
  /** The content hashes of the geometry that the client has, which need not be sent. */
  known_geometry?: ArrayLike<(number | bigint)>;
  /** The rules that the client predicts with. The request is refused if the match's rules declare another name or version. */
  rules?: RulesIdentity;
}

/** The warm-start impulses of a joint. */
export interface JointCache {
  linear_impulse?: Vec3;
  angular_impulse?: Vec3;
  /** The impulses of the joint's terms, one for each. */
  terms?: readonly JointTermCache[];
  /** The whole turns that a hinge has made. */
  turns?: (number | bigint);
}

/** The coordinate that a term of a joint acts on. A distance joint's length is X. Position and Rotation each stand for three coordinates at once. */
export type JointCoordinate = "x" | "y" | "z" | "about_x" | "about_y" | "about_z" | "position" | "rotation";

/** The definition of a joint, which `create_joint` adds to the world. Creating a joint wakes both bodies, except that a filter joint wakes them only if they touch. */
export interface JointDef {
  id?: (number | bigint);
  name?: string;
  body_a?: (number | bigint);
  body_b?: (number | bigint);
  frame_a?: Frame;
  frame_b?: Frame;
  /** Whether the two bodies still collide with each other. Default false. */
  collide_connected?: boolean;
  /** A ball joint. A limit that is left out leaves that motion free. */
  spherical?: Spherical;
  /** A hinge about the frames' z axis, or one rotational axis of another kind of joint. Without limits, it turns freely. */
  revolute?: Revolute;
  /** A joint that holds the two frames together. A spring that is on replaces the rigid constraint. */
  weld?: Weld;
  /** A rod, rope or spring between the origins of the two frames. It needs at least one of its fields. */
  distance?: Distance;
  /** A slider along frame a's z axis that does not turn, or one sliding axis of another kind of joint. Without limits, it slides freely. */
  prismatic?: Prismatic;
  /** A joint in which body b is a wheel that spins about frame b's z axis. The wheel slides along frame a's y axis, and steers about that axis. */
  wheel?: Wheel;
  /** A joint that holds nothing rigidly, but drives frame b with a bounded force and torque. */
  motor?: MotorJoint;
  /** A joint that keeps the frames' z axes parallel, and leaves every other motion free. */
  parallel?: Parallel;
  /** A joint that only stops the two bodies from colliding. They sleep and wake independently. */
  filter?: FilterJoint;
  /** A joint with three sliding and three rotational axes, each of which is locked if it is left out. Frame b is frame a moved along its x, y and z, and then turned about y, about the new x, and about the new z. */
  six_axis?: SixAxis;
  /** The force in newtons above which the reaction in any substep overloads the joint. The default is 0, which means never. */
  force_threshold?: number;
  /** The torque in N m above which the reaction in any substep overloads the joint. The default is 0, which means never. */
  torque_threshold?: number;
  /** Whether an overload destroys the joint, with a `joint_break` event. If not, each tick with an overload has a `joint_overload` event. The default is true. */
  breakable?: boolean;
}

/** A joint as a snapshot stores it. */
export interface JointRecord {
  id?: (number | bigint);
  name?: string;
  /** Default "spherical". */
  type?: JointType;
  body_a?: (number | bigint);
  body_b?: (number | bigint);
  position_a?: Vec3;
  rotation_a?: Quat;
  position_b?: Vec3;
  rotation_b?: Quat;
  /** Default false. */
  collide_connected?: boolean;
  /** Default false. */
  limit_swing?: boolean;
  swing_about_x?: number;
  swing_about_y?: number;
  /** Whether the angle about z is limited to the range from `twist_low` to `twist_high`. Default false. */
  limit_twist?: boolean;
  twist_low?: number;
  twist_high?: number;
  force_threshold?: number;
  torque_threshold?: number;
  /** Default false. */
  breakable?: boolean;
  terms?: readonly JointTermRecord[];
}

/** What a term of a joint does to its coordinate. */
export type JointRole = "friction" | "spring" | "motor" | "limit" | "damping" | "load";

/** The reaction of a joint, and the relative pose and velocity of its frames. */
export interface JointState {
  joint?: (number | bigint);
  body_a?: (number | bigint);
  body_b?: (number | bigint);
  /** The force that the joint applied to body b in the last substep in which it was awake, in world axes. It acts at frame b's origin. Body a received the opposite. */
  force?: Vec3;
  /** The torque that the joint applied to body b in the last substep in which it was awake, in world axes. Body a received the opposite. */
  torque?: Vec3;
  /** The position of frame b's origin in frame a. For a distance joint, its length is the joint's length. */
  translation?: Vec3;
  /** The angles about x, y and z. For a wheel or a six-axis joint, they are those of its axes. For other kinds, x and y are the swing's rotation vector, and z is the twist or the hinge's angle. */
  angles?: Vec3;
  /** The velocity of frame b, as seen from frame a. */
  linear_velocity?: Vec3;
  /** The angular velocity of frame b, as seen from frame a. */
  angular_velocity?: Vec3;
  /** The whole turns that a hinge has made, so that its full angle is the z of `angles` plus 2 pi times this. It is 0 in revision 1. */
  turns?: (number | bigint);
}

/** The warm-start impulse of one term of a joint. */
export interface JointTermCache {
  impulse?: Vec3;
}

/** One limit or drive of a joint, as a snapshot stores it. Terms are sorted by coordinate, then role. */
export interface JointTermRecord {
  /** Default "x". */
  coordinate?: JointCoordinate;
  /** Default "friction". */
  role?: JointRole;
  frequency?: number;
  damping_ratio?: number;
  /** The greatest force or torque, or the coefficient of damping. */
  strength?: number;
  /** The spring's target, the motor's velocity or the load. A term of one coordinate uses only x, and a limit has its two bounds in x and y. */
  goal?: Vec3;
  /** The target of a spring on the rotation. */
  goal_rotation?: Quat;
}

/** The kind of a joint, as a snapshot stores it. */
export type JointType = "spherical" | "revolute" | "weld" | "distance" | "prismatic" | "wheel" | "motor" | "parallel" | "filter" | "six_axis";

/** Takes a player out of the match, and ends this connection's peer if it is that player's. A player who only disconnects stays in the match. */
export interface LeaveMatch {
  /** The player's id. It defaults to the player of the pass, and only an owner may name another. */
  player?: (number | bigint);
  /** The tick at which the player leaves. It defaults to the present one. */
  tick?: (number | bigint);
}

/** Makes a figure lie down on its back, where it stands. */
export interface LieDown {
  figure?: (number | bigint);
  /** The direction in which the head will lie. By default it lies behind the figure. */
  head?: Vec3;
}

/** A motor that drives a translation or a distance at a speed. */
export interface LinearMotor {
  /** The target speed, in m/s. The default is 0. */
  speed?: number;
  /** The greatest force, in newtons. It is required, and 0 turns the motor off. */
  max_force?: number;
}

/** A spring that pulls a translation or a distance toward a target. */
export interface LinearSpring {
  /** The frequency at which the two bodies alone would oscillate, in Hz up to 10,000. It is required, and 0 turns the spring off. */
  frequency?: number;
  /** The damping ratio, up to 1,000. The default is 1, which is the least that does not overshoot. */
  damping_ratio?: number;
  /** The target in metres. The default is 0. */
  target?: number;
  /** The greatest force, in newtons. The default is 1e15. */
  max_force?: number;
}

/** The reason why one recording follows another. */
export type LinkReason = "load" | "rollover" | "recovery" | "revision";

/** Lists the recordings of the data folder in order of their names. */
export interface ListRecordings {
  /** The text that the names must start with. */
  prefix?: string;
  /** The name after which the list starts, such as the last one of the previous page. */
  after?: string;
  /** The most recordings to return. Default 100. */
  limit?: (number | bigint);
}

/** Lists the stored results in order of their worlds' names. */
export interface ListResults {
  /** The name after which the list starts, such as the last one of the previous page. */
  after?: string;
  /** The most results to return. Default 100. */
  limit?: (number | bigint);
}

/** Lists the rules that new matches can use. */
export type ListRules = Record<string, never>;

/** Describes the server's worlds. After a restart, it waits until all of them are back. */
export type ListWorlds = Record<string, never>;

/** Replaces a world's state with a snapshot, and ends its scene's script. The world takes the snapshot's simulation revision. A running recording is finished, and a new one that is linked to it starts. */
export interface LoadSnapshot {
  /** The content of a snapshot file. */
  snapshot_bytes?: SnapshotBytes;
  /** The name of a snapshot in the server's data folder. Only the owner of every world may name one. */
  stored_snapshot?: StoredSnapshot;
  /** The name of the recording that starts. After a running recording NAME, it defaults to the first free name of NAME.2, NAME.3 and so on. */
  recording?: string;
}

/** Returns a world to a saved state, with the same effects as LoadSnapshot. */
export interface LoadState {
  name?: string;
}

/** The world axes along which a body cannot move, and those about which it cannot turn. */
export interface Locks {
  /** Default false. */
  x?: boolean;
  /** Default false. */
  y?: boolean;
  /** Default false. */
  z?: boolean;
  /** Default false. */
  about_x?: boolean;
  /** Default false. */
  about_y?: boolean;
  /** Default false. */
  about_z?: boolean;
}

/** A note on a tick. It changes no result. */
export interface Marker {
  tick?: (number | bigint);
  name?: string;
  text?: string;
  /** Default "note". */
  kind?: MarkerKind;
  rules?: RulesIdentity;
}

/** The kind of a marker says what it notes. */
export type MarkerKind = "note" | "rules_started" | "rules_ended" | "metadata";

/** A message that tells a subscriber of results that a match has ended. */
export interface MatchEnded {
  result?: MatchResult;
}

/** A summary of a match. Its counters are totals since the match started, or since the server did if that was later. */
export interface MatchInfo {
  /** The ids of the players that the world has at its present tick. */
  players?: ArrayLike<(number | bigint)>;
  peers?: (number | bigint);
  rollbacks?: (number | bigint);
  deepest_rollback_ticks?: (number | bigint);
  substituted_inputs?: (number | bigint);
  checks_compared?: (number | bigint);
  desyncs?: (number | bigint);
  /** The awake bodies of all the ticks that rollbacks have redone, and how many of those took the result that they had before. The second over the first is the share that was reused. */
  rollback_body_ticks?: (number | bigint);
  reused_body_ticks?: (number | bigint);
  /** Whether the game's finish is confirmed, so that the match is over. Default false. */
  finished?: boolean;
  /** The tick at which `finish_game` was given, and its result. */
  finish_tick?: (number | bigint);
  result?: ArrayLike<(number | bigint)>;
  /** The rules that the match runs. It is absent if it runs none. */
  rules?: RulesIdentity;
  /** The players for whom the match waits before its clock runs. */
  awaited_players?: ArrayLike<(number | bigint)>;
}

/** What a world's file holds about a match that CreateMatch made. That request explains the fields which it shares. */
export interface MatchLife {
  level?: string;
  players?: ArrayLike<(number | bigint)>;
  /** Those of the players who have not joined yet. */
  absent_players?: ArrayLike<(number | bigint)>;
  wait_for_players_s?: number;
  max_empty_s?: number;
  time_limit_s?: number;
  spectator_delay_s?: number;
  /** The name that the recording takes when it is converted to the form Inputs, if it is to be. */
  small_recording?: string;
  first_tick?: (number | bigint);
  created_at?: (number | bigint);
  /** The desyncs on the servers that the match has left, and once it has ended, all of them. */
  earlier_desyncs?: (number | bigint);
  /** Why the match has ended, once that is decided and until its world is freed. */
  end_reason?: EndReason;
}

/** One message between a predicting session and a match. It may be lost or repeated. */
export interface MatchMessage {
  bytes?: ArrayLike<(number | bigint)>;
}

/** The match's messages for one peer. They come after each tick, and also after each Exchange while the world is not in real time. */
export interface MatchMessages {
  messages?: readonly MatchMessage[];
}

/** The answer to MoveMatch. */
export interface MatchMoved {
  /** The address at which clients now reach the match. */
  address?: string;
  /** The confirmed tick at which the other server took over. */
  tick?: (number | bigint);
}

/** The events that a match has predicted, confirmed or cancelled, and the batches that it has refused. It is sent only when there are some. */
export interface MatchNews {
  tick?: (number | bigint);
  confirmed_tick?: (number | bigint);
  /** The number of ticks that were re-simulated. */
  rollback_ticks?: (number | bigint);
  events?: readonly EventNotice[];
  refused?: readonly RefusedBatch[];
  /** The number of MatchNews before this one that were left out because the client did not read. */
  missed?: (number | bigint);
}

/** How a match that CreateMatch made has ended. */
export interface MatchResult {
  /** The name that the match's world had. */
  world?: string;
  /** The id that CreateMatch returned. No other match has it, so it reveals a repeated delivery. */
  id?: string;
  /** Default "rules". */
  reason?: EndReason;
  /** What the rules gave to `finish_game`. */
  result?: ArrayLike<(number | bigint)>;
  /** The same as text. It is absent unless those bytes are UTF-8. */
  result_text?: string;
  last_tick?: (number | bigint);
  /** The world hash at the last tick. */
  hash?: (number | bigint);
  rules?: RulesIdentity;
  level?: string;
  seed?: (number | bigint);
  /** The players that the match was made for. */
  players?: ArrayLike<(number | bigint)>;
  /** Those of them who never joined. */
  absent_players?: ArrayLike<(number | bigint)>;
  /** The names of the match's recordings in the order of their ticks. They are on this server. */
  recordings?: readonly string[];
  metadata?: readonly MetadataEntry[];
  /** The declared values of the rules' memory at the last tick. */
  memory?: readonly NamedValue[];
  /** When the match was made and when it ended, in seconds since 1970 UTC. */
  created_at?: (number | bigint);
  ended_at?: (number | bigint);
  desyncs?: (number | bigint);
  /** The address at which clients reach the server on which the match ended, if it has been told. */
  server?: string;
}

/** The settings of a match, which are the same on every peer. */
export interface MatchSettings {
  /** The input delay. A peer's input counts for the tick that is this far ahead of its own, and each tick of delay hides a tick of latency. */
  input_delay_ticks?: (number | bigint);
  /** The number of ticks after which a missing input is substituted. With 0, the match waits for it. Default 20. */
  deadline_ticks?: (number | bigint);
  /** Default "idle". */
  substitute?: Substitute;
  /** The most ticks that a peer may run past the confirmed tick before it waits. It must be more than `deadline_ticks`. Default 40. */
  max_prediction_ticks?: (number | bigint);
  /** The number of past ticks that keep a checkpoint. Those beyond the predicted ticks serve lag compensation and desync reports. Default 64. */
  history_ticks?: (number | bigint);
  /** The most ticks by which an input, a join, a leave or a scheduled batch may be ahead of the present. Default 600. */
  max_lead_ticks?: (number | bigint);
  /** The most scheduled batches that may wait for their ticks to be confirmed. Default 4096. */
  max_scheduled_batches?: (number | bigint);
  /** The interval between state checks. Clients report the hash and digest of the confirmed ticks that are multiples of it. Default 1. */
  check_interval_ticks?: (number | bigint);
  /** The most ticks by which a rollback may move a predicted event that still counts as the same event. Default 2. */
  event_slack_ticks?: (number | bigint);
}

/** Everything that a peer needs to join a match that is under way. */
export interface MatchWelcome {
  /** The number that identifies this peer until it leaves or joins again. */
  peer?: (number | bigint);
  /** The peer's player, or 0 for a spectator. */
  player?: (number | bigint);
  settings?: MatchSettings;
  /** A snapshot of the confirmed tick, without geometry. */
  snapshot?: ArrayLike<(number | bigint)>;
  /** The geometry that the snapshot needs, except for what the peer said that it has. */
  geometry?: readonly GeometryBytes[];
  /** The timeline's entries since the confirmed tick, in the compact form of the host's messages. */
  facts?: ArrayLike<(number | bigint)>;
  /** The position in the host's log from which its messages continue. */
  log_position?: (number | bigint);
  /** The host's present tick. */
  host_tick?: (number | bigint);
  /** The first tick for which the host awaits this player's input. */
  next_input_tick?: (number | bigint);
  /** The rules that a server runs in the match. It is absent if it runs none. */
  rules?: RulesIdentity;
  /** Whether a server's clock stands still until other players have joined. The peer should then not step until it gets the notice Resumed, or hears that the host has stepped. Default false. */
  waiting?: boolean;
}

/** The properties of a surface. */
export interface Material {
  /** The coefficient of friction. Default 0.6. */
  friction?: number;
  /** The fraction of an impact's speed that a bounce gives back, from 0 to 1. */
  restitution?: number;
  /** The coefficient of rolling resistance. The resisting torque is this times the rolling shape's radius times its load. Two surfaces use the greater of their values. */
  rolling_resistance?: number;
  /** The velocity at which the surface moves while the shape stays in place, in the shape's frame. Only the part along the surface counts. */
  conveyor_velocity?: Vec3;
  /** The rule that mixes this friction with that of the other surface. Default "default". */
  friction_combine?: Combine;
  /** The rule that mixes this restitution with that of the other surface. Default "default". */
  restitution_combine?: Combine;
}

/** A Material as a snapshot stores it. */
export interface MaterialRecord {
  friction?: number;
  restitution?: number;
  rolling_resistance?: number;
  conveyor_velocity?: Vec3;
  /** Default "default". */
  friction_combine?: Combine;
  /** Default "default". */
  restitution_combine?: Combine;
}

/** A named value, or an array of them, in the rules' memory. */
export interface MemoryFieldDef {
  /** The name that reports show. An array's index goes in place of `[]`, or else at the end. */
  name?: string;
  /** Default "bool". */
  type?: MemoryFieldType;
  /** The position of the first item in the memory, in bytes. */
  offset?: (number | bigint);
  /** The number of items, or 0 if the field is not an array. */
  count?: (number | bigint);
  /** The number of bytes from one item to the next, or 0 for the size of the type. */
  stride?: (number | bigint);
}

/** The type of a field in the rules' memory. Numbers are little-endian. */
export type MemoryFieldType = "bool" | "u8" | "i8" | "u16" | "i16" | "u32" | "i32" | "u64" | "i64" | "f32" | "f64" | "vec3" | "quat";

/** A triangle mesh, for static and kinematic bodies. Both sides of a triangle collide. */
export interface Mesh {
  vertices?: readonly Vec3[] | Float32Array | Float64Array | Uint32Array;
  triangles?: readonly Triangle[] | Float32Array | Float64Array | Uint32Array;
  /** The path of an OBJ file that replaces the vertices and triangles, relative to the scene's file. Only a scene that is read from disk may name one. */
  file?: string;
  /** The material index of each triangle. Without this list, every index is 0. */
  materials?: ArrayLike<(number | bigint)>;
  /** The number of metres in one unit of the `file`, such as 0.01 for centimetres. Default 1. */
  scale?: number;
  /** The axis that points up in the `file`. Default "y". */
  up?: UpAxis;
}

/** A mesh as the engine stores it. */
export interface MeshData {
  vertices?: readonly Vec3[] | Float32Array | Float64Array | Uint32Array;
  triangles?: readonly Triangle[] | Float32Array | Float64Array | Uint32Array;
  materials?: ArrayLike<(number | bigint)>;
}

/** The start that a Request and a Reply share. It gives the id of a message whose other fields cannot be read. */
export interface MessageHead {
  id?: (number | bigint);
}

/** One item of the user's own metadata, such as a map's name or a build number. */
export interface MetadataEntry {
  key?: string;
  value?: string;
}

/** A joint that holds nothing rigidly, but drives frame b with a bounded force and torque. */
export interface MotorJoint {
  linear_spring?: PositionSpring;
  angular_spring?: RotationSpring;
  linear_motor?: PositionMotor;
  angular_motor?: RotationMotor;
  /** The force that resists movement, in newtons. The default is 0. */
  linear_friction?: number;
  /** The torque that resists rotation, in N m. The default is 0. */
  angular_friction?: number;
}

/** Sets a character's walking velocity, makes it jump, or both. The command is refused unless the body is a character. */
export interface MoveCharacter {
  body?: (number | bigint);
  /** The velocity to walk at over the ground, in m/s, which holds until it is changed. Its y is ignored. If it is left out, the walking velocity stays as it is. */
  velocity?: Vec3;
  /** The upward speed of a jump in m/s, from 0 to 1,000. The next step adds it if the character is on the ground, and otherwise drops it. 0 leaves a pending jump as it is. */
  jump?: number;
  /** The height to take in metres, from twice the radius to 1,000. The feet stay where they are. A character crouches in the next step, and rises as soon as there is room. It needs revision 2. */
  height?: number;
}

/** Names one attempt to move one match. */
export interface MoveId {
  world?: string;
  /** The id that the match keeps on every server. */
  match?: string;
  /** A number that is higher than that of every earlier attempt to move the match. */
  number?: (number | bigint);
}

/** Hands a world's running match to another server, with its passes and its recordings, and answers once that server runs it. Clients follow by themselves. Only the owner of every world may send this request. */
export interface MoveMatch {
  /** The address of the other server, which must have this one's token and the match's rules. */
  to?: string;
  /** The address at which clients reach the other server. It defaults to that server's `--advertise`, or else to `to`. */
  client_address?: string;
}

/** What the server keeps about a match that has arrived from another server, or has left for one. */
export interface MoveNote {
  match?: string;
  /** The number of the latest move that brought the match here, or 0. */
  arrived_by?: (number | bigint);
  /** The address at which clients reach the server that the match has left for, if it has left. */
  moved_to?: string;
  /** The passes that are told that address. */
  passes?: readonly StoredPass[];
  /** The recordings of a move that are to be deleted unless the world has a file. */
  unowned_recordings?: readonly string[];
  /** When the note was written, in seconds since 1970 UTC. */
  written_at?: (number | bigint);
}

/** Where a match stands in a move between two servers. */
export type MovePhase = "settled" | "arriving" | "leaving";

/** What a world's file holds about the latest attempt to move its match. */
export interface MoveState {
  /** The number of that attempt. */
  number?: (number | bigint);
  /** Default "settled". */
  phase?: MovePhase;
  /** The address at which this server reaches the one that it has offered the match to. */
  server_address?: string;
  /** The address at which clients reach that server. */
  client_address?: string;
}

/** Moves a world to a later simulation revision, and keeps its state and its script. A running recording is finished, and a new one that is linked to it starts. The history starts again. The request does nothing if the world has that revision, and is refused for an earlier one, during a match, and while any tick is not confirmed. */
export interface MoveToRevision {
  revision?: (number | bigint);
  /** The name of the recording that starts, which defaults as that of LoadSnapshot does. */
  recording?: string;
}

/** One number or flag in the rules' memory. */
export interface NamedValue {
  /** The name that the rules have declared, such as `score[1]` or `goal.x`. */
  name?: string;
  /** The value, which for a flag is 0 or 1. It is absent if it is not finite. */
  value?: number;
  /** The value as text, which is exact even for a whole number above 2^53. */
  text?: string;
}

/** The answer to CreateMatch. */
export interface NewMatch {
  /** The id that the match's result will have. */
  id?: string;
  info?: WorldInfo;
  /** The passes of the players, in the order of the request. */
  passes?: readonly Pass[];
  /** A pass for spectators. */
  spectator_pass?: Pass;
}

/** A message that tells a world's subscribers of something that happened to it. */
export interface Notice {
  /** Default "clock_changed". */
  kind?: NoticeKind;
  /** A description for people to read. */
  message?: string;
  info?: WorldInfo;
  /** The address of the server that the world's match has moved to, if it has. The same token is valid there. */
  moved_to?: string;
  /** The result, if the notice ends a match that CreateMatch made. Players and spectators get notices too, so it lacks the metadata and the recordings. */
  result?: MatchResult;
}

/** What a Notice reports. */
export type NoticeKind = "clock_changed" | "fell_behind" | "tick_failed" | "stalled" | "resumed" | "loaded" | "ended" | "desync" | "finished";

/** The answer to OfferMatch. */
export interface OfferAccepted {
  /** The address at which other servers reach this very server, if it has been told. */
  server_address?: string;
  /** The address at which clients reach it, if it has been told. */
  client_address?: string;
}

/** Asks another server whether it would take a match, and has it keep a place for a short time. */
export interface OfferMatch {
  move?: MoveId;
  rules?: RulesIdentity;
  simulation_revision?: (number | bigint);
  /** The names of the recordings that will be copied. */
  recordings?: readonly string[];
}

/** Finds the shapes that a given shape overlaps. */
export interface Overlap {
  shape?: QueryShape;
  filter?: QueryFilter;
  /** The most hits to return, from 1 to 4,096. Those with the lowest ids are kept. Default 4096. */
  max_hits?: (number | bigint);
}

/** A joint that keeps the frames' z axes parallel, and leaves every other motion free. */
export interface Parallel {
  /** A spring that replaces the rigid constraint while it is on. It does not act about the z axis. */
  spring?: RotationSpring;
}

/** The credentials that Hello needs for a role in one world. */
export interface Pass {
  /** Default "spectator". */
  role?: Role;
  player?: (number | bigint);
  token?: string;
  /** When the pass expires, in seconds since 1970 UTC. It is absent if the pass does not expire. */
  expires_at?: (number | bigint);
}

/** The pose of a body at a past tick, as `read_past_pose` returns it. */
export interface PastPose {
  body?: (number | bigint);
  /** The tick that was read, after clamping. */
  tick?: (number | bigint);
  position?: Vec3;
  rotation?: Quat;
  /** Whether the body was enabled. A search does not meet a body that was not. Default false. */
  enabled?: boolean;
  /** The height that a character had, in metres. It is 0 for other bodies. */
  height?: number;
}

/** A pose that a body with `pose_history_ticks` has had. They are sorted by body, then tick. */
export interface PastPoseRecord {
  body?: (number | bigint);
  /** The last tick that the body reached with this pose. The pose also stands for the ticks since the body's record before this one. */
  tick?: (number | bigint);
  position?: Vec3;
  rotation?: Quat;
  /** The half height of a character's capsule, and 0 for other bodies. */
  half_height?: number;
  /** Whether the body had been created. Default false. */
  existed?: boolean;
  /** Default false. */
  enabled?: boolean;
}

/** What the solver keeps of one contact manifold, which is up to four points that share a normal. */
export interface PatchCache {
  normal?: Vec3;
  /** The vector from body b's centre of mass to the patch's centre. */
  arm?: Vec3;
  /** The friction impulses along the two tangents and about the normal. */
  friction_impulse?: Vec3;
  total_friction?: Vec3;
  rolling_impulse_u?: number;
  rolling_impulse_v?: number;
  triangle?: (number | bigint);
  points?: readonly PointCache[];
}

/** The build of a ragdoll or a figure. */
export type Physique = "average" | "stocky" | "dummy";

/** A player of the game, with its present input. */
export interface Player {
  id?: (number | bigint);
  /** The tick at which the player was added. */
  joined?: (number | bigint);
  /** Whether the next step removes the player. Default false. */
  leaving?: boolean;
  /** The part of the input that stays until it is replaced. */
  held?: ArrayLike<(number | bigint)>;
  /** The part of the input that lasts for this tick only. */
  once?: ArrayLike<(number | bigint)>;
}

/** What the solver keeps of one contact point between ticks. */
export interface PointCache {
  /** The point's offset from the patch's centre along the first tangent. */
  u?: number;
  /** The point's offset from the patch's centre along the second tangent. */
  v?: number;
  /** The separation at the cached pose. */
  separation?: number;
  /** The separation when the last step began. */
  gap?: number;
  /** The normal impulse of the last substep. */
  impulse?: number;
  /** The normal impulse over the whole of the last step. */
  total_impulse?: number;
  /** The id of the features that meet at this point. */
  feature?: (number | bigint);
}

/** Makes a figure's bones follow a pose that the game gives, until the next pose or a change of mode. */
export interface PoseFigure {
  figure?: (number | bigint);
  /** The pose of each bone that the figure has. All must be within 10 m of the first. */
  bones?: readonly BonePose[];
}

/** A motor that drives frame b's origin at a velocity. */
export interface PositionMotor {
  /** The target velocity in frame a, in m/s. The default is zero. */
  velocity?: Vec3;
  /** The greatest force in any direction, in newtons. It is required, and 0 turns the motor off. */
  max_force?: number;
}

/** A spring that pulls frame b's origin toward a point. */
export interface PositionSpring {
  /** The frequency at which the two bodies alone would oscillate, in Hz up to 10,000. It is required, and 0 turns the spring off. */
  frequency?: number;
  /** The damping ratio, up to 1,000. The default is 1, which is the least that does not overshoot. */
  damping_ratio?: number;
  /** The target point, in frame a. The default is frame a's origin. */
  target?: Vec3;
  /** The greatest force in any direction, in newtons. The default is 1e15. */
  max_force?: number;
}

/** The width of the engine's real numbers. Positions are f64 in either precision. */
export type Precision = "single" | "double";

/** Carries a match that its server has stopped. The other server stores it, but does not run it yet. */
export interface PrepareMove {
  move?: MoveId;
  /** The world's WorldFile, as JSON. */
  world_file?: string;
  /** A snapshot of the confirmed tick. */
  snapshot?: ArrayLike<(number | bigint)>;
  /** The recording that ends at that tick, if the world is being recorded. */
  follows?: PreviousRecording;
  unconfirmed?: UnconfirmedTicks;
  /** The players who were connected, and for whom the match waits briefly before it goes on. */
  connected_players?: ArrayLike<(number | bigint)>;
}

/** The recording that ended where this one began, as when a world loads a snapshot. */
export interface PreviousRecording {
  /** The name of that recording's file, without its folder. */
  name?: string;
  last_tick?: (number | bigint);
  /** The checksum of that recording's End record. It is 0 if that recording is damaged. */
  checksum?: (number | bigint);
  /** Default "load". */
  reason?: LinkReason;
}

/** A slider along frame a's z axis that does not turn, or one sliding axis of another kind of joint. Without limits, it slides freely. */
export interface Prismatic {
  /** The limits of the translation, in metres. */
  limits?: Range;
  spring?: LinearSpring;
  motor?: LinearMotor;
  /** The force that resists sliding, in newtons. The default is 0. */
  friction?: number;
  /** The viscous damping, in N s/m. The default is 0. It needs revision 2. */
  damping?: number;
  /** A steady force along the axis on body b, in newtons. Body a takes the opposite. It needs revision 2. */
  force?: number;
}

/** A report of how far a running Step has come. */
export interface Progress {
  tick?: (number | bigint);
  confirmed_tick?: (number | bigint);
  /** The tick at which the request will end. */
  last_tick?: (number | bigint);
}

/** A rotation, as a quaternion. One whose squared length is within 1e-6 of 1 keeps its bits, and any other is normalised. */
export type Quat = readonly [x: number, y: number, z: number, w: number];

/** One question about a world. Asking it changes nothing. */
export interface Query {
  /** Finds where a line segment first meets each shape. It skips a solid shape that contains the origin. */
  cast_ray?: CastRay;
  /** Finds where a shape that moves in a straight line first meets each other shape. A shape that it overlaps at the start is hit at a fraction of 0. */
  cast_shape?: CastShape;
  /** Finds the shapes that a given shape overlaps. */
  overlap?: Overlap;
  /** Finds the point of each shape that is nearest to a given point. A solid shape that contains the point is at a distance of 0. */
  closest_point?: ClosestPoint;
  /** Reads a character's state. If there is no such character, the result says `not_found`. */
  read_character?: ReadCharacter;
  /** Reads a body's mass and options. If there is no such body, the result says `not_found`. */
  read_body?: ReadBody;
  /** Reads the contacts that a body had in the last step, with their impulses. If there is no such body, the result says `not_found`. */
  read_contacts?: ReadContacts;
  /** Reads the shapes that are inside a body's sensors, and the sensors that the body is inside, as of the last step. If there is no such body, the result says `not_found`. */
  read_overlaps?: ReadOverlaps;
  /** Reads a joint's state. If there is no such joint, the result says `not_found`. */
  read_joint?: ReadJoint;
  /** Reads a figure's state. If there is no such figure, the result says `not_found`. */
  read_figure?: ReadFigure;
  /** Finds the spot where `sit` would make a figure stand before it sits down. If there is no such figure, the result says `not_found`. */
  seat_spot?: SeatSpot;
  /** Finds the spot where a figure must stand so that `lie_down` ends with its middle on a given point. If there is no such figure, the result says `not_found`. */
  bedroll_spot?: BedrollSpot;
  /** Finds the vertex of a figure's drawn mesh that is farthest along a direction, among the vertices that follow one bone more than any other. The result has no hit, or one with the bone's body and the point. If there is no such figure, it says `not_found`. */
  farthest_flesh?: FarthestFlesh;
  /** Reads a vehicle's state. If there is no such vehicle, the result says `not_found`. */
  read_vehicle?: ReadVehicle;
  /** Reads where a search with this `tick` in its filter meets a body. If there is no such body, or it was created in that tick or later, the result says `not_found`. */
  read_past_pose?: ReadPastPose;
  /** Reads the rules' declaration, and the game's parameters, seed and result. */
  read_game?: ReadGame;
  /** Reads the rules' memory, or the part of a range that lies within it. The rules themselves see it as it was when they were called. */
  read_memory?: ReadMemory;
}

/** A filter that chooses which shapes a query sees. Without one, a query sees every shape but sensors. */
export interface QueryFilter {
  /** Only shapes whose category shares a bit with this mask are seen. Default 18446744073709551615. */
  mask?: (number | bigint);
  /** The ids of up to 1,024 bodies to skip. They need not exist. */
  ignore?: ArrayLike<(number | bigint)>;
  /** Default true. */
  static_bodies?: boolean;
  /** Default true. */
  kinematic_bodies?: boolean;
  /** Whether dynamic bodies other than characters are seen. Default true. */
  dynamic_bodies?: boolean;
  /** Default true. */
  characters?: boolean;
  /** Default false. */
  sensors?: boolean;
  /** A past tick at which to meet the bodies that have `pose_history_ticks`. Other bodies are met as they are now. Every value is valid: a tick that is older than a body's history counts as the oldest in it, and the present tick or a later one means now. */
  tick?: (number | bigint);
}

/** The answer to one query. Each kind of query fills its own fields. */
export interface QueryResult {
  /** Whether the query names something that the world does not have. Default false. */
  not_found?: boolean;
  /** The hits, sorted by fraction, distance, body and shape. The list is empty if nothing was hit. */
  hits?: readonly Hit[];
  /** The result of `read_character`. */
  character?: CharacterState;
  /** The result of `read_body`. */
  body?: BodyInfo;
  /** The result of `read_contacts`. */
  contacts?: readonly Contact[];
  /** The result of `read_overlaps`. */
  overlaps?: readonly SensorOverlap[];
  /** The result of `read_joint`. */
  joint?: JointState;
  /** The result of `read_figure`. */
  figure?: FigureState;
  /** The result of `seat_spot` or `bedroll_spot`. */
  spot?: Spot;
  /** The result of `read_vehicle`. */
  vehicle?: VehicleState;
  /** The result of `read_past_pose`. */
  past_pose?: PastPose;
  /** The result of `read_game`. */
  game?: GameState;
  /** The result of `read_memory`. */
  memory?: ArrayLike<(number | bigint)>;
}

/** A convex shape that is placed in the world for a query. It has either a `kind` or a `geometry`. */
export interface QueryShape {
  /** A sphere centred on the origin. */
  sphere?: Sphere;
  /** A box centred on the origin. */
  box?: Box;
  /** A capsule that lies along its y axis. */
  capsule?: Capsule;
  /** The convex hull of some points, which must enclose a volume. */
  hull?: Hull;
  /** A truly round cylinder that lies along its y axis, centred on the origin. It needs revision 2. */
  cylinder?: RoundCylinder;
  /** The id of a hull geometry. If there is no such hull, the result says `not_found`. */
  geometry?: (number | bigint);
  position?: Vec3;
  rotation?: Quat;
}

/** The definition of a ragdoll, which stands upright and has twelve capsule bones, or fourteen with ankles. The whole ragdoll is refused if one of the ids that it needs is taken. */
export interface RagdollDef {
  /** The prefix of the names. Each bone and joint is named `NAME.PART`, or just `PART` without a prefix. The filter joints have no names. */
  name?: string;
  /** The point on the ground between the feet. */
  position?: Vec3;
  /** The direction to face, whose y is ignored. The default is [0, 0, 1]. */
  facing?: Vec3;
  /** The height in metres, from 0.05 to 100. Default 1.8. */
  height?: number;
  /** Default "average". */
  physique?: Physique;
  /** Whether the feet are bones of their own, rather than fixed to the calves. It defaults to whether the physique has feet, and true is refused if it has none. */
  ankles?: boolean;
  /** The first of the 14 consecutive body ids that the bones take theirs from. */
  first_body?: (number | bigint);
  /** The first of the 19 consecutive joint ids that the joints take theirs from. It defaults to `first_body`. */
  first_joint?: (number | bigint);
  /** The initial velocity of every bone. */
  linear_velocity?: Vec3;
  /** The factor, up to 1,000, that multiplies the friction in the joints. That friction already suits the ragdoll's size. Default 1. */
  joint_friction?: number;
  /** The collision category bits of every shape, as in ShapeDef. Default 1. */
  category?: (number | bigint);
  /** The categories that every shape collides with, as in ShapeDef. Default 18446744073709551615. */
  mask?: (number | bigint);
  /** The number of past ticks for which each bone's pose is kept, as in BodyDef. */
  pose_history_ticks?: (number | bigint);
}

/** Makes the next step report an event of the kind `game`, such as a goal. */
export interface RaiseEvent {
  /** The game's own number for what happened, up to 2^53 - 1. */
  code?: (number | bigint);
  /** The game's own number for what it happened to, up to 2^53 - 1. */
  subject?: (number | bigint);
}

/** A closed interval of numbers. */
export type Range = readonly [low: number, high: number];

/** Reads a body's mass and options. If there is no such body, the result says `not_found`. */
export interface ReadBody {
  body?: (number | bigint);
}

/** Reads a character's state. If there is no such character, the result says `not_found`. */
export interface ReadCharacter {
  body?: (number | bigint);
}

/** Reads the contacts that a body had in the last step, with their impulses. If there is no such body, the result says `not_found`. */
export interface ReadContacts {
  body?: (number | bigint);
}

/** Reads a figure's state. If there is no such figure, the result says `not_found`. */
export interface ReadFigure {
  figure?: (number | bigint);
  /** Whether the result includes the mesh as it is drawn now. Default false. */
  mesh?: boolean;
  /** Whether the result includes the mesh at rest with its weights, for the caller to skin. Default false. */
  skin?: boolean;
}

/** Reads the rules' declaration, and the game's parameters, seed and result. */
export interface ReadGame {
  /** Whether the result lists the fields of the rules' memory. Default false. */
  with_fields?: boolean;
}

/** Reads a joint's state. If there is no such joint, the result says `not_found`. */
export interface ReadJoint {
  joint?: (number | bigint);
}

/** Reads the rules' memory, or the part of a range that lies within it. The rules themselves see it as it was when they were called. */
export interface ReadMemory {
  /** The position of the first byte to read. */
  offset?: (number | bigint);
  /** The most bytes to read. It defaults to all of them. */
  max_bytes?: (number | bigint);
}

/** Reads the shapes that are inside a body's sensors, and the sensors that the body is inside, as of the last step. If there is no such body, the result says `not_found`. */
export interface ReadOverlaps {
  body?: (number | bigint);
}

/** Reads where a search with this `tick` in its filter meets a body. If there is no such body, or it was created in that tick or later, the result says `not_found`. */
export interface ReadPastPose {
  body?: (number | bigint);
  /** The tick to read. It is clamped to the body's `pose_history_ticks` before the present, and to the present. */
  tick?: (number | bigint);
}

/** Reads a part of a recording's file. */
export interface ReadRecording {
  name?: string;
  /** The position in the file of the first byte to read. */
  offset?: (number | bigint);
  /** The most bytes to read. The server returns no more than 4 MiB at a time. */
  max_bytes?: (number | bigint);
}

/** Returns the result of a match that has ended. It fails with the code InUse while the match runs, and says where a match has gone if it was moved to another server. */
export interface ReadResult {
  /** The name that the match's world had. */
  world?: string;
}

/** Reads the rules' memory at the confirmed tick, by the names that the rules have declared. */
export interface ReadRulesMemory {
  /** Whether the result includes the memory's bytes too. Default false. */
  with_bytes?: boolean;
}

/** Describes the server's room for matches. */
export type ReadServer = Record<string, never>;

/** Reads a world's settings, and the states and names of its bodies. */
export interface ReadState {
  /** The ids of the bodies to read, in the order wanted. With no ids, all bodies are read in ascending id order. */
  bodies?: ArrayLike<(number | bigint)>;
  /** Whether the result includes the digest. Default false. */
  with_digest?: boolean;
  /** The tick of the world's history to read, instead of the present. */
  at_tick?: (number | bigint);
}

/** Reads a vehicle's state. If there is no such vehicle, the result says `not_found`. */
export interface ReadVehicle {
  vehicle?: (number | bigint);
}

/** The kind of a record says which table its payload holds. */
export type RecordKind = "header" | "geometry" | "keyframe" | "commands" | "tick" | "index" | "end" | "marker" | "input_ticks";

/** Everything that a reader needs to start reading at a record. */
export type RecordPlace = readonly [offset: (number | bigint), previous_checksum: (number | bigint)];

/** The last record of a recording. It has a fixed size, so that a reader can find it from the end of the file. */
export interface RecordingEnd {
  last_tick?: (number | bigint);
  index?: RecordPlace;
}

/** The form of a recording says which commands it stores. */
export type RecordingForm = "full" | "inputs";

/** The first record of a recording. */
export interface RecordingHeader {
  format_version?: (number | bigint);
  protocol_version?: (number | bigint);
  simulation_revision?: (number | bigint);
  /** Default "single". */
  precision?: Precision;
  /** The release of Reprise that wrote the file. */
  product_version?: string;
  follows?: PreviousRecording;
  /** The user's metadata, sorted by key. Each key occurs once. */
  metadata?: readonly MetadataEntry[];
  /** Whether every Tick record has `states`. Default false. */
  stores_states?: boolean;
  /** Default "full". */
  form?: RecordingForm;
}

/** The index of a recording. It holds nothing that a scan of the file cannot rebuild, and its lists are in the file's order. */
export interface RecordingIndex {
  /** The keyframes. A closing keyframe that follows commands is left out, because no replay starts there. */
  keyframes?: readonly IndexEntry[];
  geometry?: readonly IndexEntry[];
  markers?: readonly IndexEntry[];
}

/** The answer to ListRecordings. */
export interface RecordingList {
  recordings?: readonly StoredRecording[];
  /** Whether further recordings follow the last of these. Default false. */
  has_more?: boolean;
}

/** The answer to ReadRecording. */
export interface RecordingPart {
  bytes?: ArrayLike<(number | bigint)>;
  /** The size of the whole file. */
  size_bytes?: (number | bigint);
  /** Whether a world is still writing the file. Default false. */
  running?: boolean;
}

/** A batch of the timeline that the world refused, in a tick that is now confirmed. */
export interface RefusedBatch {
  tick?: (number | bigint);
  /** The sender that scheduled the batch, or 0 for a batch that the owner applied directly. */
  sender?: (number | bigint);
  sequence?: (number | bigint);
  /** Default "internal". */
  code?: ErrorCode;
  field?: string;
  message?: string;
}

/** Lets a held world go on. Only the owner of every world may send this request. */
export interface ReleaseWorld {
  /** The tick that a world which has lost confirmed ticks goes on from, with the last state that could be rebuilt. It defaults to the first tick after the lost ones, and must be given if the server cannot tell which that is. */
  tick?: (number | bigint);
  /** The name of other rules for the world's match to go on with, if the server lacks its own. */
  rules?: string;
  /** Their version, which defaults to the newest that the server has. */
  rules_version?: string;
}

/** Has the server look again at the files and folders that its operator gave with `--rules`, as SIGHUP does. Running matches keep the rules that they have. */
export type ReloadRules = Record<string, never>;

/** Marks a player as leaving, so that the rules see it one last time. The next step removes it. */
export interface RemovePlayer {
  player?: (number | bigint);
}

/** Removes a shape from a body. The body's mass is updated, and what the shape touched wakes. */
export interface RemoveShape {
  body?: (number | bigint);
  shape?: (number | bigint);
}

/** The content of every frame that the server sends. */
export interface Reply {
  /** The id of the request. With 0, the message concerns the connection, and a Failure then says why the server is closing it. */
  id?: (number | bigint);
  /** The answer to any request that fails. */
  failure?: Failure;
  /** The server's answer to Hello, which gives its versions and the client's role. */
  welcome?: Welcome;
  /** A summary of a hosted world. */
  world_info?: WorldInfo;
  /** The answer to ListWorlds. */
  world_list?: WorldList;
  /** The answer to a Step. */
  step_result?: StepResult;
  /** The answer to ReadState. */
  world_state?: WorldState;
  /** The answer to SaveSnapshot. */
  saved_snapshot?: SavedSnapshot;
  /** A report of how far a running Step has come. */
  progress?: Progress;
  /** The changes in a world since a subscription's last Update. A client that reads slowly gets fewer updates, each of which covers more ticks. */
  update?: Update;
  /** A message that tells a world's subscribers of something that happened to it. */
  notice?: Notice;
  /** The credentials that Hello needs for a role in one world. */
  pass?: Pass;
  /** The answer to a request that succeeds and has nothing to return. */
  done?: Done;
  /** Everything that a peer needs to join a match that is under way. */
  match_welcome?: MatchWelcome;
  /** The match's messages for one peer. They come after each tick, and also after each Exchange while the world is not in real time. */
  match_messages?: MatchMessages;
  /** The events that a match has predicted, confirmed or cancelled, and the batches that it has refused. It is sent only when there are some. */
  match_news?: MatchNews;
  /** The answer to SendInput. */
  input_receipt?: InputReceipt;
  /** The answer to CreateMatch. */
  new_match?: NewMatch;
  /** The answer to ReadRulesMemory. */
  rules_memory?: RulesMemory;
  /** How a match that CreateMatch made has ended. */
  match_result?: MatchResult;
  /** The answer to ListResults. */
  result_list?: ResultList;
  /** A message that tells a subscriber of results that a match has ended. */
  match_ended?: MatchEnded;
  /** The answer to ListRecordings. */
  recording_list?: RecordingList;
  /** The answer to ReadRecording. */
  recording_part?: RecordingPart;
  /** The answer to ListRules and ReloadRules. */
  rules_list?: RulesList;
  /** The answer to ReadServer and Drain. */
  server_info?: ServerInfo;
  /** The answer to MoveMatch. */
  match_moved?: MatchMoved;
  /** The answer to OfferMatch. */
  offer_accepted?: OfferAccepted;
}

/** Carries the confirmed state that the match has asked a peer for after a desync. */
export interface ReportState {
  tick?: (number | bigint);
  snapshot?: ArrayLike<(number | bigint)>;
}

/** The content of every frame that a client sends. */
export interface Request {
  /** The request's id, which the client chooses and the reply repeats. It must not be 0. */
  id?: (number | bigint);
  /** The name of the world. Hello, ListWorlds and the requests for the server as a whole need none. */
  world?: string;
  /** Opens the conversation, and must be the first request. The server refuses it if it gives a protocol, a file format or a precision other than the server's own, or a simulation revision that the server lacks. */
  hello?: Hello;
  /** Creates a world, which stays until it is destroyed, whoever disconnects. A scene cannot name a file, and its script plays as the world is stepped. Only the owner of every world may send this request. */
  create_world?: CreateWorld;
  /** Destroys a world, finishes its recording, and returns its last WorldInfo. */
  destroy_world?: DestroyWorld;
  /** Describes the server's worlds. After a restart, it waits until all of them are back. */
  list_worlds?: ListWorlds;
  /** Applies the commands, advances the world, and then runs the queries. A spectator may send a Step that has no commands and no ticks. */
  step?: Step;
  /** Reads a world's settings, and the states and names of its bodies. */
  read_state?: ReadState;
  /** Takes a snapshot of a world, and returns it or stores it on the server. */
  save_snapshot?: SaveSnapshot;
  /** Replaces a world's state with a snapshot, and ends its scene's script. The world takes the snapshot's simulation revision. A running recording is finished, and a new one that is linked to it starts. */
  load_snapshot?: LoadSnapshot;
  /** Starts to record a world from its present state. No recording is ever overwritten. */
  start_recording?: StartRecording;
  /** Finishes a world's recording. */
  stop_recording?: StopRecording;
  /** Creates a new world with this one's state and script, and returns the new world's WorldInfo. The new world is stepped by request. Only the owner of every world may send this request. */
  fork_world?: ForkWorld;
  /** Sets the mode of a world's clock, its speed, or both. A field that is left out stays as it is. */
  set_clock?: SetClock;
  /** Cancels a request. It takes effect as it arrives, ahead of the requests that wait before it, but is answered in its turn. A step that has begun stops at the tick that it has reached. */
  cancel?: Cancel;
  /** Subscribes to a world. The server sends a complete Update at once, then an Update of each confirmed tick, and the world's Notices. The request replaces the connection's earlier subscription to that world. */
  subscribe?: Subscribe;
  /** Ends the connection's subscription to a world. No Update follows the answer. */
  unsubscribe?: Unsubscribe;
  /** Returns the pass for a role in this world. Its token is the same each time until the pass ends. A pass that is returned to an owner's pass ends when that one does. */
  invite?: Invite;
  /** Ends a Pass and the passes that were returned to it. It closes their connections, and withdraws the inputs and the scheduled batches that they sent for ticks still to come. */
  revoke?: Revoke;
  /** Makes a world keep its recent ticks, for Rewind and `at_tick`. */
  set_history?: SetHistory;
  /** Returns a world to a tick of its history. The tick must not be below the confirmed one. */
  rewind?: Rewind;
  /** Makes the ticks up to this one final, which records and publishes them. */
  confirm?: Confirm;
  /** Keeps a world's present state in the server's memory under a name. */
  save_state?: SaveState;
  /** Returns a world to a saved state, with the same effects as LoadSnapshot. */
  load_state?: LoadState;
  /** Discards a saved state. */
  drop_state?: DropState;
  /** Starts a match, which steps the world by a timeline of players' inputs, and predicts, rolls back and confirms ticks. The clock or Step still advances it. */
  start_match?: StartMatch;
  /** Ends a world's match. It substitutes the missing inputs and confirms the present. The world of a match that CreateMatch made is then freed. */
  end_match?: EndMatch;
  /** Makes this connection a peer, which runs the simulation itself. It replaces the player's earlier peer. A player who is not in the match enters it now. MatchMessages and Notices then come under this request's id. */
  join_match?: JoinMatch;
  /** Carries a peer's inputs, acknowledgements and state checks to the match. */
  exchange?: Exchange;
  /** Carries the confirmed state that the match has asked a peer for after a desync. */
  report_state?: ReportState;
  /** Adds a player to the match, without making the connection a peer. */
  enter_match?: EnterMatch;
  /** Takes a player out of the match, and ends this connection's peer if it is that player's. A player who only disconnects stays in the match. */
  leave_match?: LeaveMatch;
  /** Sends a player's input for one tick, from a client that is not a peer. */
  send_input?: SendInput;
  /** Schedules a batch for any tick of a match that is not yet confirmed. A tick's batches apply in order of sender and then sequence. A batch that repeats the same tick, sender and sequence is ignored. */
  schedule?: Schedule;
  /** Lets a held world go on. Only the owner of every world may send this request. */
  release_world?: ReleaseWorld;
  /** Moves a world to a later simulation revision, and keeps its state and its script. A running recording is finished, and a new one that is linked to it starts. The history starts again. The request does nothing if the world has that revision, and is refused for an earlier one, during a match, and while any tick is not confirmed. */
  move_to_revision?: MoveToRevision;
  /** Makes a world from a stored level, starts a match in it, and returns the passes of its players. When that match ends, the server closes its recording, frees its world and keeps its result. */
  create_match?: CreateMatch;
  /** Reads the rules' memory at the confirmed tick, by the names that the rules have declared. */
  read_rules_memory?: ReadRulesMemory;
  /** Adds a marker to a world's running recording. */
  add_marker?: AddMarker;
  /** Sets items of a world's metadata, which its recording and its match's result carry. An item with an empty value is removed. */
  set_metadata?: SetMetadata;
  /** Returns the result of a match that has ended. It fails with the code InUse while the match runs, and says where a match has gone if it was moved to another server. */
  read_result?: ReadResult;
  /** Lists the stored results in order of their worlds' names. */
  list_results?: ListResults;
  /** Deletes a stored result, which ends the webhook's attempts to deliver it. Its recordings stay, and keep their names. */
  delete_result?: DeleteResult;
  /** Subscribes to the results of all the server's matches. The server sends a MatchEnded for each match that ends from now on. The request replaces the connection's earlier one. */
  subscribe_results?: SubscribeResults;
  /** Lists the recordings of the data folder in order of their names. */
  list_recordings?: ListRecordings;
  /** Reads a part of a recording's file. */
  read_recording?: ReadRecording;
  /** Deletes a recording. One that belongs to the run of a world that is still being recorded is refused. */
  delete_recording?: DeleteRecording;
  /** Lists the rules that new matches can use. */
  list_rules?: ListRules;
  /** Has the server look again at the files and folders that its operator gave with `--rules`, as SIGHUP does. Running matches keep the rules that they have. */
  reload_rules?: ReloadRules;
  /** Describes the server's room for matches. */
  read_server?: ReadServer;
  /** Makes the server refuse new matches, and may hand its running ones to another server. The request returns at once, and ReadServer tells how many matches are left. */
  drain?: Drain;
  /** Hands a world's running match to another server, with its passes and its recordings, and answers once that server runs it. Clients follow by themselves. Only the owner of every world may send this request. */
  move_match?: MoveMatch;
  /** Asks another server whether it would take a match, and has it keep a place for a short time. */
  offer_match?: OfferMatch;
  /** Carries a part of a recording of a match that has been offered. */
  copy_recording?: CopyRecording;
  /** Carries a match that its server has stopped. The other server stores it, but does not run it yet. */
  prepare_move?: PrepareMove;
  /** Tells the other server whether it is to run a match that it has been offered, or to forget it. The request may be repeated. */
  settle_move?: SettleMove;
}

/** The answer to ListResults. */
export interface ResultList {
  results?: readonly MatchResult[];
  /** Whether further results follow the last of these. Default false. */
  has_more?: boolean;
}

/** Ends a Pass and the passes that were returned to it. It closes their connections, and withdraws the inputs and the scheduled batches that they sent for ticks still to come. */
export interface Revoke {
  /** Default "spectator". */
  role?: Role;
  player?: (number | bigint);
}

/** A hinge about the frames' z axis, or one rotational axis of another kind of joint. Without limits, it turns freely. */
export interface Revolute {
  /** The limits of the angle in radians, from -pi to pi. From revision 2, those of an angle about z may be from -10,000 to 10,000. */
  limits?: Range;
  spring?: AngularSpring;
  motor?: AngularMotor;
  /** The torque that resists turning, in N m. The default is 0. */
  friction?: number;
  /** The viscous damping, in N m s/rad. The default is 0. It needs revision 2. */
  damping?: number;
  /** A steady torque about the axis on body b, in N m. Body a takes the opposite. It needs revision 2. */
  torque?: number;
}

/** Returns a world to a tick of its history. The tick must not be below the confirmed one. */
export interface Rewind {
  tick?: (number | bigint);
}

/** The role of a client. Each role may do everything that those before it may. */
export type Role = "spectator" | "player" | "owner";

/** A motor that drives frame b at an angular velocity. */
export interface RotationMotor {
  /** The target angular velocity in frame a, in rad/s. The default is zero. */
  velocity?: Vec3;
  /** The greatest torque about any axis, in N m. It is required, and 0 turns the motor off. */
  max_torque?: number;
}

/** A spring that turns frame b toward a rotation, by the shortest way. */
export interface RotationSpring {
  /** The frequency at which the two bodies alone would oscillate, in Hz up to 10,000. It is required, and 0 turns the spring off. */
  frequency?: number;
  /** The damping ratio, up to 1,000. The default is 1, which is the least that does not overshoot. */
  damping_ratio?: number;
  /** The target rotation, in frame a. The default is no rotation. */
  target?: Quat;
  /** The greatest torque about any axis, in N m. The default is 1e15. */
  max_torque?: number;
}

/** A truly round cylinder that lies along its y axis, centred on the origin. It needs revision 2. */
export interface RoundCylinder {
  radius?: number;
  /** Half the distance between the ends. */
  half_height?: number;
}

/** The name and version of a game's rules. */
export interface RulesIdentity {
  name?: string;
  version?: string;
  /** Whether the rules declare these themselves. If not, the name is the stem of their library's file, and the version is a digest of its bytes. Default true. */
  declared?: boolean;
}

/** The answer to ListRules and ReloadRules. */
export interface RulesList {
  /** The rules, sorted by name and then from the oldest version to the newest. */
  rules?: readonly RulesIdentity[];
  /** The reason for each library that could not be loaded the last time. */
  errors?: readonly string[];
}

/** The answer to ReadRulesMemory. */
export interface RulesMemory {
  tick?: (number | bigint);
  values?: readonly NamedValue[];
  /** The number of declared values that were left out because there are too many. */
  omitted_values?: (number | bigint);
  bytes?: ArrayLike<(number | bigint)>;
}

/** Takes a snapshot of a world, and returns it or stores it on the server. */
export interface SaveSnapshot {
  /** The name under which to store the snapshot in the data folder, instead of returning it. Only the owner of every world may give one. */
  name?: string;
  /** Whether a stored snapshot of that name may be replaced. Default false. */
  replace?: boolean;
  /** The tick of the world's history to save, instead of the present. */
  at_tick?: (number | bigint);
}

/** Keeps a world's present state in the server's memory under a name. */
export interface SaveState {
  name?: string;
}

/** The answer to SaveSnapshot. */
export interface SavedSnapshot {
  tick?: (number | bigint);
  hash?: (number | bigint);
  /** The snapshot. It is absent if the snapshot was stored by name. */
  bytes?: ArrayLike<(number | bigint)>;
}

/** A world at tick 0, with a script of the commands that follow. */
export interface Scene {
  settings?: Settings;
  /** The number of ticks that `reprise run` simulates unless it is told otherwise. Default 600. */
  ticks?: (number | bigint);
  geometry?: readonly GeometryDef[];
  bodies?: readonly BodyDef[];
  characters?: readonly CharacterDef[];
  joints?: readonly JointDef[];
  /** The commands to apply at later moments. The entries for one tick form one batch, in the order listed. */
  script?: readonly ScriptEntry[];
  /** The ragdolls. They are created after the bodies and before the joints, so a joint may name their bones. */
  ragdolls?: readonly RagdollDef[];
  /** The figures. They are created just after the ragdolls. */
  figures?: readonly FigureDef[];
  /** The vehicles. They are created last, and need revision 2. */
  vehicles?: readonly VehicleDef[];
  /** The game's parameters and seed, which need revision 2. */
  game?: StartGame;
}

/** A scene in its JSON form. */
export interface SceneJson {
  text?: string;
}

/** Schedules a batch for any tick of a match that is not yet confirmed. A tick's batches apply in order of sender and then sequence. A batch that repeats the same tick, sender and sequence is ignored. */
export interface Schedule {
  tick?: (number | bigint);
  /** Default 1. */
  sender?: (number | bigint);
  sequence?: (number | bigint);
  commands?: readonly Command[];
}

/** A command of a scene's script. It applies to the state at `tick`, before the step that leaves that tick. */
export interface ScriptEntry {
  tick?: (number | bigint);
  /** The definition of a geometry, which `create_geometry` adds to the world. A geometry never changes, and any number of shapes can share it. */
  create_geometry?: GeometryDef;
  /** Destroys a geometry. The command is refused while a shape uses the geometry. */
  destroy_geometry?: DestroyGeometry;
  /** The definition of a rigid body, which `create_body` adds to the world. */
  create_body?: BodyDef;
  /** Destroys a body with its joints and its vehicle, and wakes what it touched. */
  destroy_body?: DestroyBody;
  /** The definition of a joint, which `create_joint` adds to the world. Creating a joint wakes both bodies, except that a filter joint wakes them only if they touch. */
  create_joint?: JointDef;
  /** Destroys a joint. */
  destroy_joint?: DestroyJoint;
  /** Applies an impulse, which changes a dynamic body's velocity at once. Other bodies ignore it. */
  apply_impulse?: ApplyImpulse;
  /** Applies an angular impulse, which changes a dynamic body's angular velocity at once. Other bodies ignore it. */
  apply_angular_impulse?: ApplyAngularImpulse;
  /** Applies a force to a dynamic body throughout the next tick. Other bodies ignore it. */
  apply_force?: ApplyForce;
  /** Applies a torque to a dynamic body throughout the next tick. Other bodies ignore it. */
  apply_torque?: ApplyTorque;
  /** Sets a body's linear velocity, angular velocity or both. A field that is left out stays as it is. A static body ignores the command. */
  set_velocity?: SetVelocity;
  /** Teleports a body. A field that is left out stays as it is. */
  set_pose?: SetPose;
  /** Sets the world's gravity. If the value changes, every dynamic body wakes. */
  set_gravity?: SetGravity;
  /** Changes a body's options, and wakes it. A field that is left out stays as it is. */
  set_body?: SetBody;
  /** Replaces the overrides of a body's mass properties, and wakes the body. A property that is left out is computed from its shapes again. */
  set_mass?: SetMass;
  /** Changes a body's type, and wakes it and what it touches. A body that becomes static stops. A body with a mesh, a height field or a compound cannot become dynamic. */
  set_type?: SetType;
  /** Puts a disabled body back into the simulation, awake and at rest. */
  enable_body?: EnableBody;
  /** Takes a body out of the simulation and stops it. It keeps its id, pose, shapes and joints. Nothing touches, senses or hits it, its joints have no effect, and it ignores velocities, forces and impulses. */
  disable_body?: DisableBody;
  /** Wakes a body and everything that rests on it, and restarts its sleep timer. */
  wake_body?: WakeBody;
  /** Stops a dynamic body and puts it to sleep, together with every body that contacts and joints link it to. The command does nothing if sleep is off for the world or for one of those bodies, or if a character or an awake kinematic body is linked to them. */
  sleep_body?: SleepBody;
  /** Gives a kinematic body the constant velocity that takes it to a pose, and stops it there. Other bodies ignore the command. A position or rotation that is left out defaults to the body's present one. The speed limits still apply. */
  set_target?: SetTarget;
  /** Adds a shape to a body, and updates the body's mass. The shape's id defaults to one more than the body's highest. */
  add_shape?: AddShape;
  /** Replaces the whole of the body's shape that has the same id as `shape`. That id defaults to 1. The body's mass is updated, and what the shape touched wakes. */
  set_shape?: SetShape;
  /** Removes a shape from a body. The body's mass is updated, and what the shape touched wakes. */
  remove_shape?: RemoveShape;
  /** Replaces a shape's own material, and wakes what it touches. Its contacts persist. */
  set_material?: SetMaterial;
  /** Pushes each dynamic shape in range away from a point. The impulse acts at the shape's nearest point, and is proportional to the area that the shape presents to the blast. Nothing gives cover. */
  explode?: Explode;
  /** Changes the fields of a joint that it gives, at any depth, and leaves the rest as they are. It wakes the bodies as `create_joint` does. */
  set_joint?: SetJoint;
  /** The definition of a ragdoll, which stands upright and has twelve capsule bones, or fourteen with ankles. The whole ragdoll is refused if one of the ids that it needs is taken. */
  create_ragdoll?: RagdollDef;
  /** The definition of a character, which is a body with one upright capsule that the character controller moves. Up is +y. Destroy it with `destroy_body`, and teleport it with `set_pose`, which may turn it about y only. */
  create_character?: CharacterDef;
  /** Sets a character's walking velocity, makes it jump, or both. The command is refused unless the body is a character. */
  move_character?: MoveCharacter;
  /** Adds a player, whose inputs start empty. */
  add_player?: AddPlayer;
  /** Marks a player as leaving, so that the rules see it one last time. The next step removes it. */
  remove_player?: RemovePlayer;
  /** Replaces both parts of a player's input. */
  set_input?: SetInput;
  /** Changes the rules' memory, which starts empty. */
  write_memory?: WriteMemory;
  /** Makes the next step report an event of the kind `game`, such as a goal. */
  raise_event?: RaiseEvent;
  /** The definition of a figure, which is a powered ragdoll. Destroying one of its bones leaves the rest as plain bodies. */
  create_figure?: FigureDef;
  /** Destroys a figure and its bones. */
  destroy_figure?: DestroyFigure;
  /** Makes a figure turn and walk to a point. It avoids other figures and small obstacles, but plans no route. */
  walk_to?: WalkTo;
  /** Makes a figure walk to the spot in front of a seat, and sit down. */
  sit?: Sit;
  /** Makes a seated figure stand up. It also cancels a `sit` that is under way. */
  stand_up?: StandUp;
  /** Makes a figure lie down on its back, where it stands. */
  lie_down?: LieDown;
  /** Makes a lying or limp figure get up. If the figure was walking when it lay down or fell, it resumes that walk. */
  get_up?: GetUp;
  /** Ends whatever a figure was doing, and makes it limp or standing. */
  set_figure_mode?: SetFigureMode;
  /** Makes a figure's bones follow a pose that the game gives, until the next pose or a change of mode. */
  pose_figure?: PoseFigure;
  /** The definition of a vehicle, which puts wheels under a dynamic body. The body's front is +z and its top is +y. The vehicle is destroyed with its body. */
  create_vehicle?: VehicleDef;
  /** Destroys a vehicle, and leaves its body. */
  destroy_vehicle?: DestroyVehicle;
  /** Sets a vehicle's controls. Each is 0 at first, and holds until it is changed. */
  drive_vehicle?: DriveVehicle;
  /** Changes a vehicle's tuning, and wakes it. */
  set_vehicle?: SetVehicle;
  /** Replaces the declaration of the world's rules, and empties any part of an input that is too large for them. Running rules that carry a declaration gives this command. It needs revision 2. */
  declare_rules?: DeclareRules;
  /** Starts a game at this tick, and drops the result of an earlier one. A field that is left out or empty stays as it is, and so does the rules' memory. It needs revision 2. */
  start_game?: StartGame;
  /** Finishes the game, so that the rules do not run again. A match is over once this tick is confirmed. If the game is finished already, its result stands. It needs revision 2. */
  finish_game?: FinishGame;
}

/** Finds the spot where `sit` would make a figure stand before it sits down. If there is no such figure, the result says `not_found`. */
export interface SeatSpot {
  figure?: (number | bigint);
  /** A point on the top of the seat. */
  seat?: Vec3;
  /** The direction to face when seated. It defaults to the direction from the seat toward the figure. */
  facing?: Vec3;
}

/** Sends a player's input for one tick, from a client that is not a peer. */
export interface SendInput {
  /** The player's id. It defaults to the player of the pass, and only an owner may name another. */
  player?: (number | bigint);
  /** The tick that the input is for. It defaults to the first that lacks this player's input. */
  tick?: (number | bigint);
  /** The part of the input that is predicted to continue. */
  held?: ArrayLike<(number | bigint)>;
  /** The part of the input that is never repeated. */
  once?: ArrayLike<(number | bigint)>;
}

/** A shape that is inside a sensor. Overlaps are sorted by bodies, then shapes. */
export interface SensorOverlap {
  /** The body that holds the sensor. */
  body_a?: (number | bigint);
  body_b?: (number | bigint);
  shape_a?: (number | bigint);
  shape_b?: (number | bigint);
}

/** The answer to ReadServer and Drain. */
export interface ServerInfo {
  /** The number of matches, including those that are arriving or leaving. */
  matches?: (number | bigint);
  max_matches?: (number | bigint);
  /** The number of further matches that the server would take, which is 0 while it drains. */
  free_places?: (number | bigint);
  /** Default false. */
  draining?: boolean;
  /** The address of the server that a drain hands the matches to. */
  drain_to?: string;
  /** The address at which clients reach this server, if it has been told. */
  address?: string;
  /** The number of results that the server holds. */
  stored_results?: (number | bigint);
  /** The number of those that the operator's webhook has not yet accepted. */
  undelivered_results?: (number | bigint);
}

/** Changes a body's options, and wakes it. A field that is left out stays as it is. */
export interface SetBody {
  body?: (number | bigint);
  name?: string;
  user_value?: (number | bigint);
  linear_damping?: number;
  angular_damping?: number;
  gravity_factor?: number;
  bullet?: boolean;
  gyroscopic?: boolean;
  allow_sleep?: boolean;
  /** The new locks, which replace all six of the body's. */
  locks?: Locks;
  min_substeps?: (number | bigint);
  pose_history_ticks?: (number | bigint);
}

/** Sets the mode of a world's clock, its speed, or both. A field that is left out stays as it is. */
export interface SetClock {
  mode?: ClockMode;
  /** The number of simulated seconds in a real second. A new world's speed is 1. */
  speed?: number;
}

/** Ends whatever a figure was doing, and makes it limp or standing. */
export interface SetFigureMode {
  figure?: (number | bigint);
  /** The new mode, which is limp or standing. A figure that is made limp stays so until it is told to get up. Default "limp". */
  mode?: FigureMode;
}

/** Sets the world's gravity. If the value changes, every dynamic body wakes. */
export interface SetGravity {
  gravity?: Vec3;
}

/** Makes a world keep its recent ticks, for Rewind and `at_tick`. */
export interface SetHistory {
  /** The number of ticks before the present one to keep. A new world keeps none. */
  ticks?: (number | bigint);
  /** Whether ticks can be rewound until a Confirm makes them final. If not, each tick is confirmed as it is made. Default false. */
  confirm_on_request?: boolean;
}

/** Replaces both parts of a player's input. */
export interface SetInput {
  player?: (number | bigint);
  /** The part that stays until it is replaced, such as a stick or a held key. */
  held?: ArrayLike<(number | bigint)>;
  /** The part that lasts for this tick only, such as a shot or a purchase. */
  once?: ArrayLike<(number | bigint)>;
}

/** Changes the fields of a joint that it gives, at any depth, and leaves the rest as they are. It wakes the bodies as `create_joint` does. */
export interface SetJoint {
  joint?: (number | bigint);
  frame_a?: Frame;
  frame_b?: Frame;
  collide_connected?: boolean;
  /** A ball joint. A limit that is left out leaves that motion free. */
  spherical?: Spherical;
  /** A hinge about the frames' z axis, or one rotational axis of another kind of joint. Without limits, it turns freely. */
  revolute?: Revolute;
  /** A joint that holds the two frames together. A spring that is on replaces the rigid constraint. */
  weld?: Weld;
  /** A rod, rope or spring between the origins of the two frames. It needs at least one of its fields. */
  distance?: Distance;
  /** A slider along frame a's z axis that does not turn, or one sliding axis of another kind of joint. Without limits, it slides freely. */
  prismatic?: Prismatic;
  /** A joint in which body b is a wheel that spins about frame b's z axis. The wheel slides along frame a's y axis, and steers about that axis. */
  wheel?: Wheel;
  /** A joint that holds nothing rigidly, but drives frame b with a bounded force and torque. */
  motor?: MotorJoint;
  /** A joint that keeps the frames' z axes parallel, and leaves every other motion free. */
  parallel?: Parallel;
  /** A joint that only stops the two bodies from colliding. They sleep and wake independently. */
  filter?: FilterJoint;
  /** A joint with three sliding and three rotational axes, each of which is locked if it is left out. Frame b is frame a moved along its x, y and z, and then turned about y, about the new x, and about the new z. */
  six_axis?: SixAxis;
  /** Whether `kind` is read as for a new joint, which removes the limits, springs, motors and friction that it leaves out. It is refused without a `kind`. Default false. */
  replace?: boolean;
  force_threshold?: number;
  torque_threshold?: number;
  breakable?: boolean;
}

/** Replaces the overrides of a body's mass properties, and wakes the body. A property that is left out is computed from its shapes again. */
export interface SetMass {
  body?: (number | bigint);
  /** The mass in kg, in place of what the shapes give. The shapes' inertia is scaled to match. */
  mass?: number;
  /** The centre of mass in the body's frame, in place of what the shapes give. */
  centre_of_mass?: Vec3;
  /** The principal moments of inertia about the centre of mass, in kg m^2, in place of what the shapes give. */
  inertia?: Vec3;
  /** The rotation from the principal axes of `inertia` to the body's frame. */
  inertia_rotation?: Quat;
}

/** Replaces a shape's own material, and wakes what it touches. Its contacts persist. */
export interface SetMaterial {
  body?: (number | bigint);
  /** The id of the shape. If it is left out, every shape of the body changes. */
  shape?: (number | bigint);
  material?: Material;
}

/** Sets items of a world's metadata, which its recording and its match's result carry. An item with an empty value is removed. */
export interface SetMetadata {
  metadata?: readonly MetadataEntry[];
}

/** Teleports a body. A field that is left out stays as it is. */
export interface SetPose {
  body?: (number | bigint);
  position?: Vec3;
  rotation?: Quat;
}

/** Replaces the whole of the body's shape that has the same id as `shape`. That id defaults to 1. The body's mass is updated, and what the shape touched wakes. */
export interface SetShape {
  body?: (number | bigint);
  shape?: ShapeDef;
}

/** Gives a kinematic body the constant velocity that takes it to a pose, and stops it there. Other bodies ignore the command. A position or rotation that is left out defaults to the body's present one. The speed limits still apply. */
export interface SetTarget {
  body?: (number | bigint);
  position?: Vec3;
  rotation?: Quat;
  /** The number of ticks that the move takes. Default 1. */
  ticks?: (number | bigint);
}

/** Changes a body's type, and wakes it and what it touches. A body that becomes static stops. A body with a mesh, a height field or a compound cannot become dynamic. */
export interface SetType {
  body?: (number | bigint);
  /** Default "dynamic". */
  type?: BodyType;
}

/** Changes a vehicle's tuning, and wakes it. */
export interface SetVehicle {
  vehicle?: (number | bigint);
  tuning?: VehicleTuning;
}

/** Sets a body's linear velocity, angular velocity or both. A field that is left out stays as it is. A static body ignores the command. */
export interface SetVelocity {
  body?: (number | bigint);
  linear?: Vec3;
  angular?: Vec3;
}

/** The settings of a world. All but gravity are fixed when the world is created. */
export interface Settings {
  /** The number of ticks in a simulated second. Default 60. */
  tick_rate?: number;
  /** The number of solver steps in each tick. More make stacks and joints stiffer. Default 4. */
  substeps?: (number | bigint);
  /** The acceleration of gravity, in m/s^2. The default is [0, -9.81, 0]. */
  gravity?: Vec3;
  /** Whether bodies at rest fall asleep. Default true. */
  sleep?: boolean;
  /** Whether fast bodies are swept, so that they cannot pass through static or kinematic shapes. Default true. */
  continuous?: boolean;
  /** The speed of impact, in m/s, below which bodies do not bounce. Default 1. */
  restitution_threshold?: number;
  /** The number of times that the restitution pass runs. More passes settle a bounce that several contacts share. Default 1. */
  restitution_passes?: (number | bigint);
  /** Whether contacts that do not bounce still pass a bounce on, so that a pile acts as a firm floor. Every contact then takes part in each restitution pass. Default false. */
  restitution_propagation?: boolean;
  /** A body is swept when it moves by this fraction of half the thickness of its thinnest shape in one tick. The value is at most 0.5. A lower one keeps fast impacts shallower, at the cost of more sweeps. Default 0.5. */
  continuous_threshold?: number;
  /** The speed of impact, in m/s, below which no hit event is raised. Default 1. */
  hit_threshold?: number;
  /** The most bodies in the world. A command that would create more is refused. Default 1000000. */
  max_bodies?: (number | bigint);
  /** The most joints in the world. A command that would create more is refused. Default 1000000. */
  max_joints?: (number | bigint);
  /** The most pairs of shapes that may have overlapping bounds while one of the two is awake. A step that finds more is abandoned. Default 1000000. */
  max_contacts?: (number | bigint);
  /** The most bytes of geometry in the world. A command that would create more is refused. Each triangle of a mesh or height field and each child of a compound counts as 64 bytes, and each vertex of a hull as 256. Default 4294967296. */
  max_geometry_bytes?: (number | bigint);
  /** The simulation revision, which fixes every bit that the world computes. The default is the newest, or on a server the one that the client's Hello states. */
  revision?: (number | bigint);
}

/** The Settings of a world as a snapshot stores them. */
export interface SettingsRecord {
  tick_rate?: number;
  substeps?: (number | bigint);
  gravity?: Vec3;
  /** Default false. */
  sleep?: boolean;
  /** Default false. */
  continuous?: boolean;
  restitution_threshold?: number;
  restitution_passes?: (number | bigint);
  /** Default false. */
  restitution_propagation?: boolean;
  continuous_threshold?: number;
  hit_threshold?: number;
  max_bodies?: (number | bigint);
  max_joints?: (number | bigint);
  max_contacts?: (number | bigint);
  max_geometry_bytes?: (number | bigint);
}

/** Tells the other server whether it is to run a match that it has been offered, or to forget it. The request may be repeated. */
export interface SettleMove {
  move?: MoveId;
  /** Default false. */
  commit?: boolean;
}

/** The definition of one shape of a body. It has either a `kind` or a `geometry`. */
export interface ShapeDef {
  /** The shape's id, which is local to its body. It defaults to the shape's place in the list, counted from 1. */
  id?: (number | bigint);
  name?: string;
  /** A sphere centred on the origin. */
  sphere?: Sphere;
  /** A box centred on the origin. */
  box?: Box;
  /** A capsule that lies along its y axis. */
  capsule?: Capsule;
  /** A truly round cylinder that lies along its y axis, centred on the origin. It needs revision 2. */
  cylinder?: RoundCylinder;
  /** The id of the geometry that the shape uses. */
  geometry?: (number | bigint);
  /** The shape's position in the body's frame. */
  position?: Vec3;
  /** The shape's rotation in the body's frame. */
  rotation?: Quat;
  /** The density in kg/m^3. A shape of density 0 adds no mass. Default 1000. */
  density?: number;
  /** The coefficient of friction. Default 0.6. */
  friction?: number;
  /** The fraction of an impact's speed that a bounce gives back, from 0 to 1. */
  restitution?: number;
  /** The coefficient of rolling resistance. The resisting torque is this times the rolling shape's radius times its load. Two surfaces use the greater of their values. */
  rolling_resistance?: number;
  /** The velocity at which the surface moves while the shape stays in place, in the shape's frame. Only the part along the surface counts. */
  conveyor_velocity?: Vec3;
  /** The rule that mixes this friction with that of the other surface. Default "default". */
  friction_combine?: Combine;
  /** The rule that mixes this restitution with that of the other surface. Default "default". */
  restitution_combine?: Combine;
  /** The materials that the geometry's material indices select. Without this list, the whole shape has its own material. */
  materials?: readonly Material[];
  /** The factors that stretch the geometry along its own axes. A negative factor mirrors it. The default is [1, 1, 1]. */
  scale?: Vec3;
  /** Whether an impact on this shape raises a hit event. Default false. */
  hit_events?: boolean;
  /** The shape's collision category bits. Two shapes collide when each one's category shares a bit with the other's mask. Default 1. */
  category?: (number | bigint);
  /** The categories that this shape collides with, as bits. Default 18446744073709551615. */
  mask?: (number | bigint);
  /** Whether the shape is a sensor, which reports what overlaps it, pushes nothing and has no mass. Default false. */
  sensor?: boolean;
  /** The direction, in the shape's frame, of the only side on which the shape is solid. With [0, 1, 0] it is a platform that bears what comes from above, and lets through what comes from below or from the side. Without it, the shape is solid on every side. It needs revision 2. */
  one_way?: Vec3;
}

/** A shape as a snapshot stores it. Shapes are sorted by body, then id. */
export interface ShapeRecord {
  body?: (number | bigint);
  id?: (number | bigint);
  name?: string;
  /** Default "sphere". */
  type?: ShapeType;
  /** The radius of a sphere or a capsule. */
  radius?: number;
  /** The half extents of a box. For a capsule, y is the half height. For a cylinder, they are its radius, half height and radius. */
  half_extents?: Vec3;
  /** The id of the shape's geometry, or 0 if it has none. */
  geometry?: (number | bigint);
  position?: Vec3;
  rotation?: Quat;
  density?: number;
  material?: MaterialRecord;
  materials?: readonly MaterialRecord[];
  scale?: Vec3;
  /** Default false. */
  hit_events?: boolean;
  category?: (number | bigint);
  mask?: (number | bigint);
  /** Default false. */
  sensor?: boolean;
  one_way?: Vec3;
}

/** The form of a shape as the engine stores it. A height field counts as a mesh, and a cone or a cylinder with sides as a hull. */
export type ShapeType = "sphere" | "capsule" | "box" | "hull" | "mesh" | "compound" | "cylinder";

/** Makes a figure walk to the spot in front of a seat, and sit down. */
export interface Sit {
  figure?: (number | bigint);
  /** A point on the top of the seat. */
  seat?: Vec3;
  /** The direction to face when seated. It defaults to the direction from the seat toward the figure. */
  facing?: Vec3;
}

/** A joint with three sliding and three rotational axes, each of which is locked if it is left out. Frame b is frame a moved along its x, y and z, and then turned about y, about the new x, and about the new z. */
export interface SixAxis {
  x?: Prismatic;
  y?: Prismatic;
  z?: Prismatic;
  /** The rotation about x. It stays within 1.5 rad of 0, because the other two angles lose their meaning past that. The joint stops there unless all three angles are wholly free. */
  about_x?: Revolute;
  about_y?: Revolute;
  about_z?: Revolute;
}

/** A figure's skinned mesh. It shows the figure at its own height, standing on the origin with its arms down and facing +z. */
export interface SkinDef {
  vertices?: readonly Vec3[] | Float32Array | Float64Array | Uint32Array;
  triangles?: readonly Triangle[] | Float32Array | Float64Array | Uint32Array;
  /** The bone weights, from one to four for each vertex, in any order. A vertex's weights are scaled to a sum of 1. */
  weights?: readonly SkinWeight[] | Float32Array | Float64Array | Uint32Array;
}

/** A skin as a snapshot stores it. Each skin is stored once, and they are sorted by content hash. */
export interface SkinRecord {
  content_hash?: (number | bigint);
  skin?: SkinDef;
}

/** The weight with which one vertex of a skin follows one bone. */
export type SkinWeight = readonly [vertex: (number | bigint), bone: (number | bigint), weight: number];

/** Stops a dynamic body and puts it to sleep, together with every body that contacts and joints link it to. The command does nothing if sleep is off for the world or for one of those bodies, or if a character or an awake kinematic body is linked to them. */
export interface SleepBody {
  body?: (number | bigint);
}

/** The whole state of a world in one canonical form. Equal states give equal bytes. */
export interface Snapshot {
  format_version?: (number | bigint);
  simulation_revision?: (number | bigint);
  /** Default "single". */
  precision?: Precision;
  tick?: (number | bigint);
  /** Whether commands have been applied since the tick was reached. Default false. */
  after_commands?: boolean;
  /** The world hash of the stored state. Loading checks it. */
  hash?: (number | bigint);
  /** The digest of the stored state. Loading checks it. */
  digest?: (number | bigint);
  settings?: SettingsRecord;
  geometry?: readonly GeometryRecord[];
  /** The content of the geometry. A recording leaves it out of its keyframes, and stores each content once. */
  geometry_data?: readonly GeometryData[];
  bodies?: readonly BodyRecord[];
  shapes?: readonly ShapeRecord[];
  joints?: readonly JointRecord[];
  contacts?: readonly ContactRecord[];
  overlaps?: readonly SensorOverlap[];
  /** The events of the last step. */
  events?: readonly Event[];
  /** The events that commands have caused since the last step. The next step reports them. */
  pending_events?: readonly Event[];
  solver?: SolverCache;
  characters?: readonly CharacterRecord[];
  players?: readonly Player[];
  /** The rules' memory. */
  memory?: ArrayLike<(number | bigint)>;
  figures?: readonly FigureRecord[];
  skins?: readonly SkinRecord[];
  vehicles?: readonly VehicleRecord[];
  past_poses?: readonly PastPoseRecord[];
  game?: GameState;
}

/** The content of a snapshot file. */
export interface SnapshotBytes {
  bytes?: ArrayLike<(number | bigint)>;
}

/** What the solver carries from tick to tick. Only the simulation revision that wrote it can use it. */
export interface SolverCache {
  simulation_revision?: (number | bigint);
  /** The caches of the snapshot's contacts, one for each. */
  contacts?: readonly ContactCache[];
  /** The caches of the snapshot's joints, one for each. */
  joints?: readonly JointCache[];
}

/** A sphere centred on the origin. */
export interface Sphere {
  radius?: number;
}

/** A ball joint. A limit that is left out leaves that motion free. */
export interface Spherical {
  /** The cone around frame a's z axis that frame b's z axis must stay inside. Each half-angle is from 0 to pi. */
  swing?: Swing;
  /** The limits of frame b's rotation about its z axis, from -pi to pi. */
  twist?: Range;
  spring?: RotationSpring;
  motor?: RotationMotor;
  /** The torque that resists any rotation, in N m. The default is 0. */
  friction?: number;
  /** The viscous damping of any rotation, in N m s/rad. The default is 0. It needs revision 2. */
  damping?: number;
  /** A steady torque on body b, in frame a, in N m. Body a takes the opposite. It needs revision 2. */
  torque?: Vec3;
}

/** A place for a figure to stand, as `seat_spot` and `bedroll_spot` return it. */
export interface Spot {
  /** The reason why there is no spot. Unless it is none, the other fields are zero. Default "none". */
  failure?: FigureFailure;
  /** The point on the ground between the feet. */
  position?: Vec3;
  facing?: Vec3;
}

/** Makes a seated figure stand up. It also cancels a `sit` that is under way. */
export interface StandUp {
  figure?: (number | bigint);
}

/** Starts a game at this tick, and drops the result of an earlier one. A field that is left out or empty stays as it is, and so does the rules' memory. It needs revision 2. */
export interface StartGame {
  /** Up to 16 KiB that the rules can read, such as a mode or a score limit. */
  parameters?: ArrayLike<(number | bigint)> | string;
  /** The seed of the rules' random numbers. */
  seed?: (number | bigint);
}

/** Starts a match, which steps the world by a timeline of players' inputs, and predicts, rolls back and confirms ticks. The clock or Step still advances it. */
export interface StartMatch {
  /** The match's settings. `max_lead_ticks` and `max_scheduled_batches` are lowered to the server's limits. */
  settings?: MatchSettings;
  /** Whether the operator's rules run in each tick. By default they do, if the server has any. */
  with_rules?: boolean;
  /** Up to 16 KiB that the rules can read. They default to the world's, and need revision 2. */
  parameters?: ArrayLike<(number | bigint)> | string;
  /** The seed of the rules' random numbers, which needs revision 2. It defaults to the world's. For declared rules, the server picks one if that is 0 or belongs to a finished game. */
  seed?: (number | bigint);
  /** The name of the rules, which defaults to that of the server's first library. */
  rules?: string;
  /** Their version, which defaults to the newest that the server has. */
  rules_version?: string;
}

/** Starts to record a world from its present state. No recording is ever overwritten. */
export interface StartRecording {
  name?: string;
}

/** Applies the commands, advances the world, and then runs the queries. A spectator may send a Step that has no commands and no ticks. */
export interface Step {
  /** The commands, which form one batch and apply all or none. */
  commands?: readonly Command[];
  /** The number of ticks to advance. It may be 0, and must be 0 while the world runs in real time. Default 1. */
  ticks?: (number | bigint);
  queries?: readonly Query[];
  /** Whether the result lists changed and destroyed bodies. Default true. */
  with_bodies?: boolean;
  /** Whether the result lists the events. Default true. */
  with_events?: boolean;
  /** Whether the result lists the hash after each tick. Default false. */
  with_tick_hashes?: boolean;
  /** Whether the result includes the digest. The digest reads the whole state, so it costs more than a tick of a world at rest. Default false. */
  with_digest?: boolean;
  /** The tick that the request expects to start from, which makes it safe to repeat. A world that is past this tick applies no commands, and advances only as far as `expected_tick` + `ticks`. A world that is before it refuses the request. */
  expected_tick?: (number | bigint);
  /** The interval at which the server sends a Progress while the request runs. With 0 it sends none. */
  progress_ms?: (number | bigint);
  /** The tick of the world's history to run the queries on, instead of the present. */
  at_tick?: (number | bigint);
}

/** The answer to a Step. */
export interface StepResult {
  /** The tick that the world reached. */
  tick?: (number | bigint);
  /** The world hash of the bodies as they are now. */
  hash?: (number | bigint);
  /** The digest of the whole state, if the request set `with_digest`. */
  digest?: (number | bigint);
  /** The hash after each of the request's ticks. */
  tick_hashes?: ArrayLike<(number | bigint)>;
  /** The events of all the request's ticks, in order. */
  events?: readonly Event[];
  /** The present state of each body that the request created, moved, woke or put to sleep, in ascending id order. In a match it lists all bodies, because a rollback may move any of them. */
  bodies?: readonly BodyState[];
  /** The ids of the bodies that the request destroyed and did not use again, in ascending order. */
  destroyed?: ArrayLike<(number | bigint)>;
  /** The results of the queries, one for each. */
  query_results?: readonly QueryResult[];
  /** The last tick that is final. If the world is being recorded, that tick has been written too. */
  confirmed_tick?: (number | bigint);
  /** Whether the world was already past `expected_tick`, so that the commands were not applied. Default false. */
  repeated?: boolean;
  /** Whether the game's finish is confirmed. A match takes no more ticks then, so the request may have stopped early. Default false. */
  finished?: boolean;
}

/** Finishes a world's recording. */
export type StopRecording = Record<string, never>;

/** A pass as a world's file holds it. */
export interface StoredPass {
  /** Default "spectator". */
  role?: Role;
  player?: (number | bigint);
  /** The token in the clear. It is present only if the server was built without OpenSSL. */
  token?: string;
  /** The SHA-256 of each token that the pass admits, in hex. There are several only if the server's own token has changed. */
  token_hashes?: readonly string[];
  /** The newest token, encrypted with the server's own, so that Invite can return it again. */
  sealed_token?: string;
  /** When the pass expires, in seconds since 1970 UTC. */
  expires_at?: (number | bigint);
  /** The numbers of the owners' passes to which Invite has returned this one. */
  shown_to?: ArrayLike<(number | bigint)>;
}

/** One recording of the data folder. */
export interface StoredRecording {
  name?: string;
  size_bytes?: (number | bigint);
  /** Whether a world is still writing it. Default false. */
  running?: boolean;
  /** The name of the recording that it is linked to, if it follows one. */
  follows?: string;
  /** Default "full". */
  form?: RecordingForm;
}

/** What the server keeps about a match that has ended. */
export interface StoredResult {
  format_version?: (number | bigint);
  result?: MatchResult;
  /** Whether the operator's webhook is still to accept the result. Default false. */
  awaits_webhook?: boolean;
}

/** The name of a snapshot in the server's data folder. Only the owner of every world may name one. */
export interface StoredSnapshot {
  name?: string;
}

/** Subscribes to a world. The server sends a complete Update at once, then an Update of each confirmed tick, and the world's Notices. The request replaces the connection's earlier subscription to that world. */
export interface Subscribe {
  /** The interval between updates. They come at the ticks that are multiples of it, and each holds everything since the one before. Default 1. */
  every?: (number | bigint);
  /** The ids of the bodies to follow. Updates then hold only these bodies, and the events that name one of them. With no ids, they hold all. */
  bodies?: ArrayLike<(number | bigint)>;
  /** Default true. */
  with_bodies?: boolean;
  /** Default true. */
  with_events?: boolean;
  /** Default false. */
  with_tick_hashes?: boolean;
  /** Whether the server also sends MatchNews. Default false. */
  with_match_news?: boolean;
}

/** Subscribes to the results of all the server's matches. The server sends a MatchEnded for each match that ends from now on. The request replaces the connection's earlier one. */
export interface SubscribeResults {
  /** Whether the server first sends the results that it has stored, so that none is missed. Default false. */
  with_stored?: boolean;
}

/** What replaces an input that misses its deadline. */
export type Substitute = "idle" | "repeat";

/** The half-angles of an elliptical cone around a frame's z axis. */
export type Swing = readonly [about_x: number, about_y: number];

/** A symmetric 3 x 3 matrix. */
export type Symmetric = readonly [xx: number, yy: number, zz: number, xy: number, xz: number, yz: number];

/** The record of one step, with the commands since the previous record. */
export interface TickRecord {
  /** The tick that the step arrived at. */
  tick?: (number | bigint);
  /** The world hash at `tick`. */
  hash?: (number | bigint);
  /** The batches that were accepted at `tick` - 1, in order. */
  batches?: readonly Batch[];
  states?: TickStates;
}

/** The exact state after a step, stored as its difference from the previous Tick or Keyframe record. */
export interface TickStates {
  digest?: (number | bigint);
  /** The bodies that are new or changed. */
  bodies?: readonly BodyState[];
  removed_bodies?: ArrayLike<(number | bigint)>;
  /** The names that are new or changed. */
  names?: readonly BodyName[];
  events?: readonly Event[];
}

/** A triangle, as three indices into a mesh's vertices. They run counter-clockwise seen from outside. */
export type Triangle = readonly [a: (number | bigint), b: (number | bigint), c: (number | bigint)];

/** All that a match holds beyond its confirmed tick, for another host to go on from. */
export interface UnconfirmedTicks {
  confirmed_tick?: (number | bigint);
  /** The host's present tick. */
  tick?: (number | bigint);
  /** The timeline's entries since the confirmed tick, in the compact form of the host's messages. */
  entries?: ArrayLike<(number | bigint)>;
  awaited_inputs?: readonly AwaitedInput[] | Float32Array | Float64Array | Uint32Array;
}

/** Ends the connection's subscription to a world. No Update follows the answer. */
export type Unsubscribe = Record<string, never>;

/** The axis that points up in a file. With z up, the file's point (x, y, z) becomes (x, z, -y). */
export type UpAxis = "y" | "z";

/** The changes in a world since a subscription's last Update. A client that reads slowly gets fewer updates, each of which covers more ticks. */
export interface Update {
  /** The confirmed tick that the update describes. */
  tick?: (number | bigint);
  /** The world hash of the bodies as this update leaves them. */
  hash?: (number | bigint);
  /** Whether the state is that after the tick's commands. If so, `hash` may differ from the tick's hash in a recording. Default false. */
  after_commands?: boolean;
  /** Whether `bodies` lists every body that exists, so that the client should forget any other. Default false. */
  complete?: boolean;
  /** The states of the bodies that changed, in ascending id order. */
  bodies?: readonly BodyState[];
  /** The ids of the bodies that were destroyed. */
  destroyed?: ArrayLike<(number | bigint)>;
  events?: readonly Event[];
  /** The hashes of consecutive ticks, of which the last is `tick`. */
  tick_hashes?: ArrayLike<(number | bigint)>;
  /** The number of oldest events that were left out because the client did not read. */
  missed_events?: (number | bigint);
  /** The number of oldest hashes that were left out because the client did not read. */
  missed_tick_hashes?: (number | bigint);
}

/** A vector or a point in three dimensions. */
export type Vec3 = readonly [x: number, y: number, z: number];

/** The definition of a vehicle, which puts wheels under a dynamic body. The body's front is +z and its top is +y. The vehicle is destroyed with its body. */
export interface VehicleDef {
  /** The vehicle's id. Vehicles have ids of their own. */
  id?: (number | bigint);
  name?: string;
  /** The chassis, which must be dynamic, and neither a character nor part of another vehicle. */
  body?: (number | bigint);
  /** The wheels, of which there are from 1 to 32. */
  wheels?: readonly WheelDef[];
  tuning?: VehicleTuning;
  /** The categories that the wheels ride on, among the shapes that the body's first solid shape collides with. Default 18446744073709551615. */
  mask?: (number | bigint);
}

/** A vehicle as a snapshot stores it. Vehicles are sorted by body. */
export interface VehicleRecord {
  id?: (number | bigint);
  name?: string;
  body?: (number | bigint);
  mask?: (number | bigint);
  /** The tuning, in which a field that is left out is zero or false. */
  tuning?: VehicleTuning;
  throttle?: number;
  brake?: number;
  steer?: number;
  handbrake?: number;
  /** How far the steering has followed `steer`. */
  steering?: number;
  speed?: number;
  wheels?: readonly WheelRecord[];
}

/** The state of a vehicle. */
export interface VehicleState {
  id?: (number | bigint);
  name?: string;
  body?: (number | bigint);
  /** The forward speed over the ground in m/s, as the last step left it. */
  speed?: number;
  throttle?: number;
  brake?: number;
  steer?: number;
  handbrake?: number;
  /** The wheels, in the order of their definitions. */
  wheels?: readonly WheelState[];
  /** The tuning, with every default filled in. */
  tuning?: VehicleTuning;
}

/** How a vehicle behaves. No value depends on the mass, so one tuning suits a body of any weight. A field that is left out takes its default in `create_vehicle`, and stays as it is in `set_vehicle`. */
export interface VehicleTuning {
  /** The frequency at which the body bounces on its springs, in hertz from 0.1 to 100. The default is 1.5, or more for small wheels, a low floor or a tall body. */
  suspension_frequency?: number;
  /** The damping ratio of that bounce, from 0 to 100. The default is 0.7. */
  suspension_damping?: number;
  /** How far a wheel rises from rest before it meets the bump stop, in metres from 0 to 100. The default is half of the smallest radius. */
  suspension_travel?: number;
  /** The stiffness that anti-roll bars add against roll, as a multiple of what the springs give, from 0 to 100. The default is 0.5. */
  anti_roll?: number;
  /** A tyre's coefficient of friction as a multiple of the ground's, from 0 to 100. The default is 2, or up to 4 if the driven wheels bear little of the weight. */
  grip?: number;
  /** How far a tyre slips to give a force equal to its load at rest, as a share of its speed, from 0 to 1. The default is 0.06. */
  slip?: number;
  /** The force that resists rolling as a share of the load, from 0 to 1. The default is 0.015. */
  rolling_resistance?: number;
  /** What full throttle gives from rest, in m/s² from 0 to 1,000. The default is 5. */
  acceleration?: number;
  /** The speed at which the engine's force has faded to nothing, in m/s from 0.01 to 1,000. The default is 50. */
  top_speed?: number;
  /** The same in reverse. The default is 15. */
  reverse_speed?: number;
  /** What the full brake gives if the tyres hold, in m/s² from 0 to 1,000. The default is 10. */
  braking?: number;
  /** The same for the handbrake. The default is 12, which locks its wheels. */
  handbraking?: number;
  /** The steering angle at full lock, in radians from 0 to 1.5. The default is 0.6. */
  max_steer?: number;
  /** How fast the steering follows `steer`, in full locks a second from 0.01 to 1,000. The default is 4. */
  steer_rate?: number;
  /** At speed, full lock is narrowed to the angle that gives this sideways acceleration, in m/s² from 0 to 1,000. The default is 10. */
  cornering?: number;
  /** The largest share of a wheel's load that cornering or braking can move to other wheels, from 0 to 100. The tyres' forces act as high on the body as that needs, so above 1 a tall vehicle can roll over. The default is 0.45. */
  weight_transfer?: number;
  /** The frequency of a spring that holds the body upright while a wheel is on the ground, in hertz from 0 to 100. The default is 2 for a driven vehicle whose wheels are in one line, and else 0. */
  balance?: number;
  /** Whether the engine is held back so that no wheel spins. The default is true. */
  traction_control?: boolean;
  /** Whether the brake is held back so that no wheel locks. The default is true. */
  anti_lock?: boolean;
  /** Whether the leading wheels give up sideways grip so that the trailing ones do not slide out. The handbrake suspends it. The default is true. */
  stability_control?: boolean;
  /** Whether each wheel finds the ground with a ray instead of a sphere of its radius. A ray costs less, but meets a kerb all at once and drops into gaps. The default is false. */
  ray_wheels?: boolean;
}

/** Wakes a body and everything that rests on it, and restarts its sleep timer. */
export interface WakeBody {
  body?: (number | bigint);
}

/** Makes a figure turn and walk to a point. It avoids other figures and small obstacles, but plans no route. */
export interface WalkTo {
  figure?: (number | bigint);
  /** The point to walk to. Its y is ignored. */
  target?: Vec3;
  /** The direction to face on arrival. If it is left out, the figure keeps the direction of its last step. */
  facing?: Vec3;
  /** The walking speed in m/s, from 0.1 to 2. It defaults to an easy pace for the figure's legs, which is 0.9 at a height of 1.8 m. */
  speed?: number;
}

/** The server's answer to Hello, which gives its versions and the client's role. */
export interface Welcome {
  protocol_version?: (number | bigint);
  format_version?: (number | bigint);
  /** The simulation revision of the worlds that this client creates, unless they state another. */
  simulation_revision?: (number | bigint);
  /** Default "single". */
  precision?: Precision;
  /** The release of the server, such as "0.1.0". */
  product_version?: string;
  /** The largest frame in either direction, including its size prefix. */
  max_frame_bytes?: (number | bigint);
  /** Default "spectator". */
  role?: Role;
  /** The one world that the role applies to. It is absent if the role applies to all worlds. */
  world?: string;
  /** The player number of the Pass that the client gave. */
  player?: (number | bigint);
  /** The newest simulation revision that the server has. It also has every earlier one. Default 1. */
  newest_revision?: (number | bigint);
}

/** A joint that holds the two frames together. A spring that is on replaces the rigid constraint. */
export interface Weld {
  linear_spring?: PositionSpring;
  angular_spring?: RotationSpring;
}

/** A joint in which body b is a wheel that spins about frame b's z axis. The wheel slides along frame a's y axis, and steers about that axis. */
export interface Wheel {
  /** The sliding axis of the suspension. It is locked if it is left out. */
  suspension?: Prismatic;
  /** The steering axis. It is locked if it is left out. */
  steering?: Revolute;
  /** The axis that the wheel spins about. It is free if it is left out. */
  spin?: Revolute;
}

/** One wheel of a vehicle. Its suspension runs along the body's y. */
export interface WheelDef {
  /** The wheel's centre at rest, in the body. It is required. */
  position?: Vec3;
  /** The radius in metres, from 0.001 to 100. Default 0.3. */
  radius?: number;
  /** Whether the wheel steers. If no wheel says that it does, those that leave this out steer if they are at the front. */
  steers?: boolean;
  /** Whether the engine turns the wheel. If no wheel says that it does, it turns all that leave this out. */
  drives?: boolean;
  /** Whether the handbrake acts on the wheel. If no wheel says that it does, it acts on those that leave this out and do not steer, or on all of those if every wheel steers. */
  handbrake?: boolean;
  /** A factor on the vehicle's `grip` for this wheel, from 0 to 100. Default 1. */
  grip?: number;
}

/** A wheel as a snapshot stores it. */
export interface WheelRecord {
  position?: Vec3;
  radius?: number;
  /** Default false. */
  steers?: boolean;
  /** Default false. */
  drives?: boolean;
  /** Default false. */
  handbrake?: boolean;
  grip?: number;
  compression?: number;
  steer_angle?: number;
  /** The speed of the tread about the axle, in m/s. */
  tread_speed?: number;
  /** How far the wheel has turned about its axle, in revolutions from -1 to 1. */
  turns?: number;
  /** The body that the wheel's cast last found, or 0. */
  ground_body?: (number | bigint);
  ground_shape?: (number | bigint);
  ground_normal?: Vec3;
  /** The force of the spring and damper in the last substep. */
  spring_force?: number;
  /** The force of the bump stop in the last substep. */
  stop_force?: number;
  /** The tyre's force along its heading in the last substep. */
  forward_force?: number;
  /** The tyre's force to its left in the last substep. */
  side_force?: number;
  forward_slip?: number;
  side_slip?: number;
}

/** The state of a wheel, as the last step left it. */
export interface WheelState {
  /** The wheel's centre, in world coordinates. */
  position?: Vec3;
  /** The wheel's rotation in the world, with its steering and its turning. Its axle is its x. */
  rotation?: Quat;
  radius?: number;
  /** How far the wheel is above its place at rest, in metres. */
  compression?: number;
  /** The steering angle in radians, which is positive to the right. */
  steer_angle?: number;
  /** The speed of turning in radians a second, which is positive when rolling forward. */
  spin?: number;
  /** Whether the wheel presses on something. If not, the fields that follow are zero. Default false. */
  grounded?: boolean;
  ground_body?: (number | bigint);
  ground_shape?: (number | bigint);
  ground_point?: Vec3;
  ground_normal?: Vec3;
  /** The force along the ground's normal, in newtons. */
  load?: number;
  /** How much faster the tread turns than the wheel travels, in m/s. It is positive in a wheelspin and negative in a skid, when going forward. */
  forward_slip?: number;
  /** How fast the tyre slides to the right over the ground, in m/s. */
  side_slip?: number;
}

/** What the server keeps about a recorded world in addition to its recording. */
export interface WorldFile {
  format_version?: (number | bigint);
  /** The name of the running recording, which holds the world's state. */
  recording?: string;
  /** The name that a client last gave to a recording of this world. */
  series?: string;
  /** The number that was last appended to `series` to name a linked recording. Default 1. */
  series_part?: (number | bigint);
  /** Default "by_request". */
  clock?: ClockMode;
  /** Default 1. */
  speed?: number;
  history?: SetHistory;
  match?: StartMatch;
  /** The passes as release 0.1.0 wrote them. The server moves them to `stored_passes`. */
  passes?: readonly Pass[];
  /** A scene that holds only the world's script. */
  script?: Scene;
  stored_passes?: readonly StoredPass[];
  /** The world that this file was written for. A file that has another name is a copy, or has been renamed. */
  world?: string;
  /** The id that all the recordings since the last StartRecording share. */
  lineage?: string;
  /** The number of recordings in the lineage before the running one. */
  segment?: (number | bigint);
  /** When the running recording was started, in seconds since 1970 UTC. */
  segment_started_at?: (number | bigint);
  /** The checksum of the file's text before this key, in hex. Delete it when you edit the file. */
  checksum?: string;
  /** The rules that the match runs. */
  rules?: RulesIdentity;
  /** The id that the match has on every server. A match that StartMatch made gets one when it moves. */
  match_id?: string;
  life?: MatchLife;
  move?: MoveState;
  metadata?: readonly MetadataEntry[];
}

/** A summary of a hosted world. */
export interface WorldInfo {
  name?: string;
  tick?: (number | bigint);
  /** The world hash of the bodies as they are now. */
  hash?: (number | bigint);
  /** Whether commands have been applied since the tick was reached. If so, `hash` may differ from the tick's hash in a trace or a recording. Default false. */
  after_commands?: boolean;
  body_count?: (number | bigint);
  awake_count?: (number | bigint);
  joint_count?: (number | bigint);
  /** The name of the running recording, if there is one. A long recording goes on in numbered segments, and this names the latest. */
  recording?: string;
  /** The last tick that is final. If the world is being recorded, that tick has been written too. */
  confirmed_tick?: (number | bigint);
  /** Default "by_request". */
  clock?: ClockMode;
  speed?: number;
  tick_rate?: number;
  /** The number of real-time ticks that ended after the next one was due. */
  late_ticks?: (number | bigint);
  /** The time that the real-time clock gave up rather than catch up, counted in ticks. */
  dropped_ticks?: (number | bigint);
  /** The reason why the recording cannot be written, which stops the world from changing. It is absent unless the world is stalled. */
  stalled?: string;
  subscribers?: (number | bigint);
  /** The summary of the world's match. It is absent if there is no match, except that it stays for as long as the world's game is finished. */
  match?: MatchInfo;
  /** The reason why the world waits for its operator, and how to let it go on. It is absent unless the world is held. */
  held?: string;
  /** The oldest tick of the world's history. */
  oldest_tick?: (number | bigint);
  /** The memory that the world's history, its saved states and the buffers of its passes take. */
  budgeted_bytes?: (number | bigint);
  /** The simulation revision that the world computes. Default 1. */
  revision?: (number | bigint);
}

/** The answer to ListWorlds. */
export interface WorldList {
  /** The worlds, sorted by name. */
  worlds?: readonly WorldInfo[];
}

/** The answer to ReadState. */
export interface WorldState {
  info?: WorldInfo;
  settings?: Settings;
  digest?: (number | bigint);
  bodies?: readonly BodyState[];
  /** The name of each of `bodies`. It is empty for a body that has no name. */
  body_names?: readonly string[];
}

/** Changes the rules' memory, which starts empty. */
export interface WriteMemory {
  /** The size to give the memory before writing, if it should change. New bytes are 0. */
  size?: (number | bigint);
  /** The position in the memory at which the bytes are written. */
  offset?: (number | bigint);
  /** The bytes to write, which must fit in the memory. */
  bytes?: ArrayLike<(number | bigint)>;
}

/** Every table, by its name. */
export interface Tables {
  AddMarker: AddMarker;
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
  CopyRecording: CopyRecording;
  CreateMatch: CreateMatch;
  CreateWorld: CreateWorld;
  Cylinder: Cylinder;
  DeclareRules: DeclareRules;
  DeleteRecording: DeleteRecording;
  DeleteResult: DeleteResult;
  DestroyBody: DestroyBody;
  DestroyFigure: DestroyFigure;
  DestroyGeometry: DestroyGeometry;
  DestroyJoint: DestroyJoint;
  DestroyVehicle: DestroyVehicle;
  DestroyWorld: DestroyWorld;
  DisableBody: DisableBody;
  Distance: Distance;
  Done: Done;
  Drain: Drain;
  DriveVehicle: DriveVehicle;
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
  FinishGame: FinishGame;
  ForkWorld: ForkWorld;
  Frame: Frame;
  GameState: GameState;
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
  InputTicksRecord: InputTicksRecord;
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
  ListRecordings: ListRecordings;
  ListResults: ListResults;
  ListRules: ListRules;
  ListWorlds: ListWorlds;
  LoadSnapshot: LoadSnapshot;
  LoadState: LoadState;
  Locks: Locks;
  Marker: Marker;
  MatchEnded: MatchEnded;
  MatchInfo: MatchInfo;
  MatchLife: MatchLife;
  MatchMessage: MatchMessage;
  MatchMessages: MatchMessages;
  MatchMoved: MatchMoved;
  MatchNews: MatchNews;
  MatchResult: MatchResult;
  MatchSettings: MatchSettings;
  MatchWelcome: MatchWelcome;
  Material: Material;
  MaterialRecord: MaterialRecord;
  MemoryFieldDef: MemoryFieldDef;
  Mesh: Mesh;
  MeshData: MeshData;
  MessageHead: MessageHead;
  MetadataEntry: MetadataEntry;
  MotorJoint: MotorJoint;
  MoveCharacter: MoveCharacter;
  MoveId: MoveId;
  MoveMatch: MoveMatch;
  MoveNote: MoveNote;
  MoveState: MoveState;
  MoveToRevision: MoveToRevision;
  NamedValue: NamedValue;
  NewMatch: NewMatch;
  Notice: Notice;
  OfferAccepted: OfferAccepted;
  OfferMatch: OfferMatch;
  Overlap: Overlap;
  Parallel: Parallel;
  Pass: Pass;
  PastPose: PastPose;
  PastPoseRecord: PastPoseRecord;
  PatchCache: PatchCache;
  Player: Player;
  PointCache: PointCache;
  PoseFigure: PoseFigure;
  PositionMotor: PositionMotor;
  PositionSpring: PositionSpring;
  PrepareMove: PrepareMove;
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
  ReadGame: ReadGame;
  ReadJoint: ReadJoint;
  ReadMemory: ReadMemory;
  ReadOverlaps: ReadOverlaps;
  ReadPastPose: ReadPastPose;
  ReadRecording: ReadRecording;
  ReadResult: ReadResult;
  ReadRulesMemory: ReadRulesMemory;
  ReadServer: ReadServer;
  ReadState: ReadState;
  ReadVehicle: ReadVehicle;
  RecordingEnd: RecordingEnd;
  RecordingHeader: RecordingHeader;
  RecordingIndex: RecordingIndex;
  RecordingList: RecordingList;
  RecordingPart: RecordingPart;
  RefusedBatch: RefusedBatch;
  ReleaseWorld: ReleaseWorld;
  ReloadRules: ReloadRules;
  RemovePlayer: RemovePlayer;
  RemoveShape: RemoveShape;
  Reply: Reply;
  ReportState: ReportState;
  Request: Request;
  ResultList: ResultList;
  Revoke: Revoke;
  Revolute: Revolute;
  Rewind: Rewind;
  RotationMotor: RotationMotor;
  RotationSpring: RotationSpring;
  RoundCylinder: RoundCylinder;
  RulesIdentity: RulesIdentity;
  RulesList: RulesList;
  RulesMemory: RulesMemory;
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
  ServerInfo: ServerInfo;
  SetBody: SetBody;
  SetClock: SetClock;
  SetFigureMode: SetFigureMode;
  SetGravity: SetGravity;
  SetHistory: SetHistory;
  SetInput: SetInput;
  SetJoint: SetJoint;
  SetMass: SetMass;
  SetMaterial: SetMaterial;
  SetMetadata: SetMetadata;
  SetPose: SetPose;
  SetShape: SetShape;
  SetTarget: SetTarget;
  SetType: SetType;
  SetVehicle: SetVehicle;
  SetVelocity: SetVelocity;
  Settings: Settings;
  SettingsRecord: SettingsRecord;
  SettleMove: SettleMove;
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
  StartGame: StartGame;
  StartMatch: StartMatch;
  StartRecording: StartRecording;
  Step: Step;
  StepResult: StepResult;
  StopRecording: StopRecording;
  StoredPass: StoredPass;
  StoredRecording: StoredRecording;
  StoredResult: StoredResult;
  StoredSnapshot: StoredSnapshot;
  Subscribe: Subscribe;
  SubscribeResults: SubscribeResults;
  TickRecord: TickRecord;
  TickStates: TickStates;
  UnconfirmedTicks: UnconfirmedTicks;
  Unsubscribe: Unsubscribe;
  Update: Update;
  VehicleDef: VehicleDef;
  VehicleRecord: VehicleRecord;
  VehicleState: VehicleState;
  VehicleTuning: VehicleTuning;
  WakeBody: WakeBody;
  WalkTo: WalkTo;
  Welcome: Welcome;
  Weld: Weld;
  Wheel: Wheel;
  WheelDef: WheelDef;
  WheelRecord: WheelRecord;
  WheelState: WheelState;
  WorldFile: WorldFile;
  WorldInfo: WorldInfo;
  WorldList: WorldList;
  WorldState: WorldState;
  WriteMemory: WriteMemory;
}
