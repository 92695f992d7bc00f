// Written by scripts/generate from the schemas. Do not edit.
// clang-format off
#pragma once

#include <stdint.h>

namespace reprise::protocol {

/// The origin of a batch. It changes no result, but tells a replay which batches the rules must
/// repeat.
enum class BatchSource : uint8_t {
  /// The batch came from whoever holds the world: a scene's script, a tool or the embedding
  /// program.
  Owner = 0,
  /// The batch holds a match's joins, leaves, inputs or scheduled commands.
  Timeline = 1,
  /// The batch came from the game's rules.
  Rules = 2,
  MIN = Owner,
  MAX = Rules
};

/// The type of a body says what moves it.
enum class BodyType : uint8_t {
  /// The body moves only by `set_pose`.
  Static = 0,
  /// The body moves by its velocity, and nothing pushes it.
  Kinematic = 1,
  /// The body moves by forces and contacts.
  Dynamic = 2,
  MIN = Static,
  MAX = Dynamic
};

/// The mode of a world's clock says what advances the world.
enum class ClockMode : uint8_t {
  /// Only Step advances the world.
  ByRequest = 0,
  /// The server steps the world at its tick rate times `speed`.
  RealTime = 1,
  /// Real time is suspended, and Step takes single steps.
  Paused = 2,
  MIN = ByRequest,
  MAX = Paused
};

/// A rule for mixing the values of two surfaces. If both surfaces name a rule, the one that is
/// listed first here wins.
enum class Combine : uint8_t {
  /// The other surface's rule applies. If it names none either, friction mixes as the geometric
  /// mean and restitution as the maximum.
  Default = 0,
  GeometricMean = 1,
  Average = 2,
  Minimum = 3,
  Maximum = 4,
  Multiply = 5,
  MIN = Default,
  MAX = Multiply
};

/// The way in which a record's payload is stored.
enum class Compression : uint8_t {
  Uncompressed = 0,
  /// The payload is one Zstandard frame that states the size of its content.
  Zstd = 1,
  /// The payload is the first flushed piece of a Zstandard frame that small records share, so that
  /// each costs little more than what is new in it. A Keyframe ends the sharing.
  ZstdStreamStart = 2,
  /// The payload is the next piece of the shared Zstandard frame.
  ZstdStream = 3,
  /// Only the end of the payload is stored. Its size and its start are those of the shared frame's
  /// latest piece.
  Suffix = 4,
  MIN = Uncompressed,
  MAX = Suffix
};

/// The reason why a match has ended.
enum class EndReason : uint8_t {
  /// The rules finished the game.
  Rules = 0,
  /// An owner sent EndMatch or DestroyWorld.
  Owner = 1,
  /// The match reached its time limit.
  TimeLimit = 2,
  /// No player was connected for too long.
  Empty = 3,
  MIN = Rules,
  MAX = Empty
};

/// The reason why something was refused. The numbers never change.
enum class ErrorCode : uint16_t {
  /// The fault is in Reprise, not in its input.
  Internal = 0,
  /// The bytes or the text are not a message, file or document of the expected kind.
  Malformed = 1,
  /// A field is missing, not finite, out of range or inconsistent with another.
  InvalidValue = 2,
  /// The id, name or file does not exist.
  NotFound = 3,
  /// The id or name is already taken.
  AlreadyExists = 4,
  /// Something else still depends on the thing, or its present use does not allow the change.
  InUse = 5,
  /// A documented limit would be exceeded.
  LimitExceeded = 6,
  /// The protocol version, file format, simulation revision or precision is not this build's.
  VersionMismatch = 7,
  /// The operating system failed to read, write or connect.
  Io = 8,
  /// Stored bytes fail their checksum or contradict themselves.
  Damaged = 9,
  /// The token is wrong, or the client's role does not allow the request.
  Denied = 10,
  /// A client asked for the request to stop.
  Cancelled = 11,
  MIN = Internal,
  MAX = Cancelled
};

/// The kinds of event that a step reports.
enum class EventKind : uint8_t {
  /// Two shapes began to touch.
  ContactBegin = 0,
  /// Two shapes stopped touching.
  ContactEnd = 1,
  /// A shape entered a sensor.
  SensorBegin = 2,
  /// A shape left a sensor.
  SensorEnd = 3,
  /// A shape with `hit_events` took an impact.
  Hit = 4,
  /// A body woke. The event names only `body_a`.
  Wake = 5,
  /// A body fell asleep. The event names only `body_a`.
  Sleep = 6,
  /// A breakable joint exceeded a threshold, and was destroyed.
  JointBreak = 7,
  /// A joint that is not breakable exceeded a threshold.
  JointOverload = 8,
  /// The command `raise_event` made this event, which names no body.
  Game = 9,
  /// A character began to be squeezed, with no way out. `body_a` is the character, and `body_b` is
  /// the body that presses deepest into it. It is raised from revision 2.
  CharacterCrush = 10,
  MIN = ContactBegin,
  MAX = CharacterCrush
};

/// The status of an event in a match.
enum class EventStatus : uint8_t {
  /// The event happened in a tick that is not yet confirmed.
  Predicted = 0,
  /// The event happened in a tick that is now final.
  Confirmed = 1,
  /// The event was predicted, and a rollback undid it.
  Cancelled = 2,
  /// The client has rejoined at a later tick, and so cannot tell whether the event happened.
  Unknown = 3,
  MIN = Predicted,
  MAX = Unknown
};

/// What a figure is doing, in more detail than its mode says.
enum class FigureActivity : uint8_t {
  Limp = 0,
  Afoot = 1,
  Seat = 2,
  FaceUp = 3,
  FaceDown = 4,
  Posed = 5,
  MIN = Limp,
  MAX = Posed
};

/// The kind of goal that a figure is pursuing.
enum class FigureErrand : uint8_t {
  None = 0,
  Walk = 1,
  WalkAndFace = 2,
  Sit = 3,
  MIN = None,
  MAX = Sit
};

/// The reason why a figure cannot do what it was told.
enum class FigureFailure : uint8_t {
  None = 0,
  /// There is no level surface at the seat's point.
  NoSeat = 1,
  SeatTooLow = 2,
  SeatTooHigh = 3,
  /// Something is in the way of the legs or of the lying body, or the ground there is uneven.
  NoRoom = 4,
  /// The figure came no nearer to its target for ten seconds.
  Blocked = 5,
  /// The figure's mode does not allow the order.
  WrongMode = 6,
  MIN = None,
  MAX = WrongMode
};

/// What a figure is doing.
enum class FigureMode : uint8_t {
  Limp = 0,
  Standing = 1,
  Walking = 2,
  /// The figure is sitting down, standing up or lying down.
  Acting = 3,
  Seated = 4,
  Lying = 5,
  GettingUp = 6,
  /// The figure is following `pose_figure`.
  Posed = 7,
  MIN = Limp,
  MAX = Posed
};

/// The coordinate that a term of a joint acts on. A distance joint's length is X. Position and
/// Rotation each stand for three coordinates at once.
enum class JointCoordinate : uint8_t {
  X = 0,
  Y = 1,
  Z = 2,
  AboutX = 3,
  AboutY = 4,
  AboutZ = 5,
  Position = 6,
  Rotation = 7,
  MIN = X,
  MAX = Rotation
};

/// What a term of a joint does to its coordinate.
enum class JointRole : uint8_t {
  Friction = 0,
  Spring = 1,
  Motor = 2,
  Limit = 3,
  Damping = 4,
  Load = 5,
  MIN = Friction,
  MAX = Load
};

/// The kind of a joint, as a snapshot stores it.
enum class JointType : uint8_t {
  Spherical = 0,
  Revolute = 1,
  Weld = 2,
  Distance = 3,
  Prismatic = 4,
  Wheel = 5,
  Motor = 6,
  Parallel = 7,
  Filter = 8,
  SixAxis = 9,
  MIN = Spherical,
  MAX = SixAxis
};

/// The reason why one recording follows another.
enum class LinkReason : uint8_t {
  /// The world's state was replaced, so another run begins.
  Load = 0,
  /// The previous segment was full. This one starts from its last state, and the run goes on.
  Rollover = 1,
  /// The previous segment was damaged. This one starts from the latest state that could be rebuilt,
  /// and the run goes on.
  Recovery = 2,
  /// The world moved to a later simulation revision, so another run begins from the same state.
  Revision = 3,
  MIN = Load,
  MAX = Revision
};

/// The kind of a marker says what it notes.
enum class MarkerKind : uint8_t {
  /// It is the user's own note, such as a goal or a bug report.
  Note = 0,
  /// The marker's `rules` run in its tick and the later ones.
  RulesStarted = 1,
  /// No rules run in its tick or the later ones.
  RulesEnded = 2,
  /// The item of metadata whose key is `name` now has the value `text`, or none if that is empty.
  Metadata = 3,
  MIN = Note,
  MAX = Metadata
};

/// The type of a field in the rules' memory. Numbers are little-endian.
enum class MemoryFieldType : uint8_t {
  /// One byte that is 0 or 1.
  Bool = 0,
  U8 = 1,
  I8 = 2,
  U16 = 3,
  I16 = 4,
  U32 = 5,
  I32 = 6,
  U64 = 7,
  I64 = 8,
  F32 = 9,
  F64 = 10,
  /// Three f64, in the order x, y, z.
  Vec3 = 11,
  /// Four f64, in the order x, y, z, w.
  Quat = 12,
  MIN = Bool,
  MAX = Quat
};

/// Where a match stands in a move between two servers.
enum class MovePhase : uint8_t {
  /// The match is this server's to run.
  Settled = 0,
  /// Another server has sent the match, and has not yet given it up.
  Arriving = 1,
  /// This server has given the match up, and has not yet heard that the other one runs it.
  Leaving = 2,
  MIN = Settled,
  MAX = Leaving
};

/// What a Notice reports.
enum class NoticeKind : uint8_t {
  /// The clock's mode or speed was set.
  ClockChanged = 0,
  /// The clock gave up time that it could not catch up.
  FellBehind = 1,
  /// A tick failed or the world is held, so that it does not go on by itself.
  TickFailed = 2,
  /// The recording cannot be written, as when the disk is full. The world waits until it can.
  Stalled = 3,
  /// The world goes on, as when its recording can be written again or its players have come.
  Resumed = 4,
  /// A snapshot or a saved state replaced the world's state, or the world moved to a later
  /// revision. A complete Update follows.
  Loaded = 5,
  /// This is the last message with this id, as when the world is destroyed or has moved.
  Ended = 6,
  /// A peer's confirmed state differs from the server's, and a report is written.
  Desync = 7,
  /// The match has ended because its game is finished, and `info.match` has the result. A client is
  /// sent this only if its Hello states the world's revision or a later one.
  Finished = 8,
  MIN = ClockChanged,
  MAX = Finished
};

/// The build of a ragdoll or a figure.
enum class Physique : uint8_t {
  /// The body weighs about 68 kg at a height of 1.8 m.
  Average = 0,
  /// The body is a fifth broader than the average one.
  Stocky = 1,
  /// The body is like the average one, but its legs end without feet.
  Dummy = 2,
  MIN = Average,
  MAX = Dummy
};

/// The width of the engine's real numbers. Positions are f64 in either precision.
enum class Precision : uint8_t {
  Single = 0,
  Double = 1,
  MIN = Single,
  MAX = Double
};

/// The kind of a record says which table its payload holds.
enum class RecordKind : uint8_t {
  /// The payload is a RecordingHeader.
  Header = 0,
  /// The payload is a GeometryData. Each content is stored once, before the first keyframe that
  /// uses it.
  Geometry = 1,
  /// The payload is a Snapshot without its `geometry_data`. The first keyframe is the state that
  /// the recording starts from.
  Keyframe = 2,
  /// The payload is a CommandsRecord.
  Commands = 3,
  /// The payload is a TickRecord.
  Tick = 4,
  /// The payload is a RecordingIndex.
  Index = 5,
  /// The payload is a RecordingEnd.
  End = 6,
  /// The payload is a Marker.
  Marker = 7,
  /// The payload is an InputTicksRecord. Only the form Inputs has this kind.
  InputTicks = 8,
  MIN = Header,
  MAX = InputTicks
};

/// The form of a recording says which commands it stores.
enum class RecordingForm : uint8_t {
  /// Every command is stored, so the recording replays without the game.
  Full = 0,
  /// The rules' own commands are left out and keyframes are sparse, so the recording is small and
  /// replays only with the rules that it names.
  Inputs = 1,
  MIN = Full,
  MAX = Inputs
};

/// The role of a client. Each role may do everything that those before it may.
enum class Role : uint8_t {
  /// A spectator only reads.
  Spectator = 0,
  /// A player also sends the input of one player.
  Player = 1,
  /// An owner controls a world.
  Owner = 2,
  MIN = Spectator,
  MAX = Owner
};

/// The form of a shape as the engine stores it. A height field counts as a mesh, and a cone or a
/// cylinder with sides as a hull.
enum class ShapeType : uint8_t {
  Sphere = 0,
  Capsule = 1,
  Box = 2,
  Hull = 3,
  Mesh = 4,
  Compound = 5,
  Cylinder = 6,
  MIN = Sphere,
  MAX = Cylinder
};

/// What replaces an input that misses its deadline.
enum class Substitute : uint8_t {
  /// An empty input replaces it.
  Idle = 0,
  /// The held part of the player's last input replaces it.
  Repeat = 1,
  MIN = Idle,
  MAX = Repeat
};

/// The axis that points up in a file. With z up, the file's point (x, y, z) becomes (x, z, -y).
enum class UpAxis : uint8_t {
  Y = 0,
  Z = 1,
  MIN = Y,
  MAX = Z
};

}  // namespace reprise::protocol
