// This header declares reprise::World with no need of FlatBuffers. Include reprise/reprise.hpp for
// the plain structs that its typed calls take, or reprise/world.hpp for the types of the schemas.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "reprise/error_type.hpp"
#include "reprise/game_info.hpp"
#include "reprise/plain/calls.hpp"
#include "reprise/plain/vectors.hpp"
#include "reprise/world_options.hpp"

namespace reprise {

namespace protocol {
struct Batch;
struct BatchT;
struct BodyInfoT;
struct BodyState;
struct CharacterStateT;
struct Command;
struct ContactT;
struct EventT;
struct FigureStateT;
struct HitT;
struct JointStateT;
struct PlayerT;
struct Query;
struct QueryResultT;
struct QueryT;
struct Scene;
struct SensorOverlapT;
struct Settings;
struct SettingsT;
struct Vec3;
struct VehicleStateT;
}  // namespace protocol

/// Returns whether this CPU and this build can run the solver with an instruction set.
bool simd_available(Simd simd);
/// Returns whether this build simulates in single or double precision.
protocol::Precision precision();

/// A QueryBudget limits the work of the queries that it is given to. Work is counted and not timed,
/// and a unit is about 0.1 microseconds. The count for a query may change from one release to the
/// next, and may differ between equal worlds that have different pasts.
struct QueryBudget {
  /// The units that remain. A query that would use the last of them stops, sets this to 0 and
  /// throws Error with the code LimitExceeded.
  std::uint64_t work_left = 0;
};

class World;

/// A WorldObserver is told of each change to a world as that change becomes final. If the world
/// confirms on request, the `world` that it is shown is the checkpoint of the tick that a batch was
/// applied to, or that a step arrived at.
class WorldObserver {
 public:
  virtual ~WorldObserver() = default;
  /// Reports a batch that the world accepted. The pointers are valid only during the call.
  virtual void on_commands(const World& world, std::span<const protocol::Command* const> commands,
                           protocol::BatchSource source) = 0;
  /// Reports a step that the world took.
  virtual void on_step(const World& world) = 0;
};

/// World is a simulation whose next state is a pure function of its state and the commands given.
///
/// A call with bad input throws Error and changes nothing. A table that is passed in must come from
/// a buffer that the program built or verified, and the world checks its values. Use a world from
/// one thread at a time, even to read it. A span or view that a read returns is valid until the
/// world changes.
///
/// It has a typed call for each command and query, such as `create_body` and `cast_ray`, which
/// reprise/plain/calls.hpp lists. Each command is a batch of its own.
class World : public plain::CommandCalls<World, void>, public plain::QueryCalls<World> {
 public:
  /// Creates an empty world. Null settings mean the defaults.
  explicit World(const protocol::Settings* settings = nullptr, WorldOptions options = {});
  /// Creates an empty world with some settings, as in `World world({.tick_rate = 120})`.
  explicit World(const plain::Settings& settings, WorldOptions options = {});
  /// Creates a world from a scene, at tick 0. The caller must apply the scene's script itself.
  static World from_scene(const protocol::Scene& scene, WorldOptions options = {});
  /// Creates a world as `from_scene` does, in this simulation revision whichever the scene states.
  static World from_scene_in_revision(const protocol::Scene& scene, std::uint32_t revision,
                                      WorldOptions options = {});
  /// Creates a world from a snapshot, in the snapshot's simulation revision. The bytes may be
  /// untrusted and need no alignment. `geometry` supplies any geometry that the snapshot left out.
  static World from_snapshot(std::span<const std::uint8_t> snapshot, WorldOptions options = {},
                             const GeometrySource& geometry = {});

  /// Creates a world as `from_snapshot` does, but also accepts a snapshot of a simulation revision
  /// that this build lacks. The digest of such a snapshot is not checked, and the world has the
  /// newest revision, so its future differs from the one that the snapshot's writer would compute.
  static World from_snapshot_of_any_revision(std::span<const std::uint8_t> snapshot,
                                             WorldOptions options = {},
                                             const GeometrySource& geometry = {});

  World(World&&) noexcept;
  World& operator=(World&&) noexcept;
  ~World();

  /// Applies the commands in order, all or none. An error's field starts with `commands[i]`. An
  /// empty batch does nothing.
  void apply(std::span<const protocol::Command* const> commands,
             protocol::BatchSource source = protocol::BatchSource::Owner);
  /// Applies a batch's commands in order, all or none.
  void apply(const protocol::Batch& batch);
  /// Applies the commands of a batch of the object API in order, all or none.
  void apply(const protocol::BatchT& batch);
  /// Applies the commands of a batch of typed calls in order, all or none.
  void apply(const plain::Batch& batch);
  /// Applies a command that is given in the form of C, as `reprise_give` takes it.
  void give(std::uint32_t action, const void* command);
  /// Checks a command without a world. It throws only the errors for which every world would refuse
  /// the command, such as a missing field or a value out of range. It stops checking at the id of a
  /// geometry or a joint that would have to exist.
  static void check_command(const protocol::Command& command);
  /// Advances the world by one tick and hashes it. If the step exceeds the setting `max_contacts`,
  /// it throws Error and the tick does not happen.
  void step();
  /// Sets the world's observer, or removes it if given null. The observer must stay alive while it
  /// is set. An exception that it throws reaches the caller of `apply` or `step`, after the world
  /// has changed.
  void set_observer(WorldObserver* observer);

  /// Confirms everything so far, and starts an empty history from the present state.
  void set_history(const HistoryOptions& options);
  /// Returns the options of the world's history.
  HistoryOptions history() const;
  /// Returns the oldest tick in the history, which holds the ticks from that one to the present.
  std::uint64_t oldest_tick() const;
  /// Returns the last tick that is final.
  std::uint64_t confirmed_tick() const;
  /// Returns the world to a tick as it was reached, before that tick's commands. The tick may be
  /// the present one. Throws Error, and changes nothing, if the tick is outside the history or
  /// below the confirmed one.
  void rewind(std::uint64_t tick);
  /// Returns how much of the ticks that followed rewinds was reused.
  RedoStatistics redo_statistics() const;
  /// Makes everything that led to `tick` final. It does nothing if that tick is already confirmed.
  void confirm(std::uint64_t tick);
  /// Returns a tick of the history as it was reached, to read, query or save. The reference is
  /// valid until the world changes. Switching from one tick to another costs about as much as a
  /// rewind.
  const World& at(std::uint64_t tick) const;
  /// Returns the state that is final, which is what the observer has seen. It is the world itself,
  /// or the confirmed tick's checkpoint if the world confirms on request.
  const World& confirmed() const;
  /// Takes the present tick's checkpoint now, rather than when the world next changes.
  void save_checkpoint();
  /// Returns the number of bytes of memory that the history holds.
  std::size_t history_bytes() const;
  /// Forgets the oldest confirmed ticks until the history holds at most `max_bytes`, or starts at
  /// the confirmed tick, and returns `history_bytes()`. It is cheap enough to call after every
  /// step, and is allowed while a match holds the world. The history grows again when it has room.
  std::size_t trim_history(std::size_t max_bytes);

  /// Keeps the present state under a name, and replaces any state of that name. The saved state
  /// shares the world's geometry.
  void save_state(std::string_view name);
  /// Returns the world to a saved state, and restarts the history from there. It confirms none of
  /// the ticks that it leaves. It is refused while the world has an observer, which could not
  /// follow the jump.
  void load_state(std::string_view name);
  /// Discards a saved state.
  void drop_state(std::string_view name);
  /// Returns the names of the saved states, sorted.
  std::vector<std::string> state_names() const;
  /// Gives the present state the number of a tick that is not earlier, and restarts the history
  /// from there. Nothing moves, and the last step's events are dropped. Like `load_state`, it is
  /// refused while the world has an observer or a match.
  void skip_to_tick(std::uint64_t tick);
  /// Moves the world to a later simulation revision, and restarts the history from the present. The
  /// tick and the hash stay as they are. It does nothing if the world has that revision, and
  /// refuses an earlier one. Like `load_state`, it is refused while the world has an observer or a
  /// match.
  void move_to_revision(std::uint32_t revision);

  /// Returns the present tick.
  std::uint64_t tick() const;
  /// Returns whether commands have been applied since the tick was reached.
  bool after_commands() const;
  /// Returns the world's settings.
  protocol::SettingsT settings() const;
  /// Returns the simulation revision that the world computes.
  std::uint32_t revision() const;
  /// Returns the world hash, which is FNV-1a over the poses and velocities of the bodies as they
  /// are now.
  std::uint64_t hash() const;
  /// Returns the digest, which covers the whole state as it is now. After the first call, its cost
  /// depends only on what is awake or has changed.
  std::uint64_t digest() const;
  /// Returns the events of the last step.
  std::span<const protocol::EventT> events() const;

  /// Returns the players, in ascending id order.
  std::span<const protocol::PlayerT> players() const;
  /// Returns the rules' memory. The span is valid only until another tick is read.
  std::span<const std::uint8_t> memory() const;
  /// Returns the rules' declaration, and the game's parameters, seed and result. The reference is
  /// valid until the world changes, and inside rules until they return.
  const GameInfo& game() const;

  /// Returns a body's pose. Throws Error if there is no such body.
  plain::Pose pose(Id id) const;
  /// Returns a body's pose and velocities, or nothing if there is no such body.
  std::optional<plain::BodyState> body_state(Id id) const;
  /// Returns the poses and velocities of all bodies, in ascending id order.
  plain::List<plain::BodyState> body_states() const;
  /// Returns `settings()` as a plain struct.
  plain::Settings read_settings() const;
  /// Returns a copy of `events()` in plain structs.
  plain::List<plain::Event> read_events() const;
  /// Returns a copy of `players()` in plain structs.
  plain::List<plain::Player> read_players() const;

  /// Returns the number of bodies.
  std::size_t body_count() const;
  /// Returns the number of bodies that are awake.
  std::size_t awake_count() const;
  /// Returns the number of joints.
  std::size_t joint_count() const;
  /// Returns the states of all bodies, in ascending id order.
  std::vector<protocol::BodyState> bodies() const;
  /// Returns a body's state, or nothing if there is no such body.
  std::optional<protocol::BodyState> body(Id id) const;
  /// Returns a body's name, which is empty if there is no such body. The view is valid only until
  /// another tick is read.
  std::string_view body_name(Id id) const;
  /// Returns the name of each of `bodies()`. The views are valid only until another tick is read.
  std::vector<std::string_view> body_names() const;
  /// Returns a body's mass and options, as the query ReadBody does, or nothing if there is no such
  /// body.
  std::optional<protocol::BodyInfoT> body_info(Id id) const;
  /// Returns the contacts that a body had in the last step, with their impulses, as the query
  /// ReadContacts does.
  std::vector<protocol::ContactT> contacts(Id body) const;
  /// Returns the sensor overlaps that a body was part of after the last step, as the query
  /// ReadOverlaps does.
  std::vector<protocol::SensorOverlapT> sensor_overlaps(Id body) const;
  /// Returns a character's state, or nothing unless the body is a character.
  std::optional<protocol::CharacterStateT> character(Id id) const;
  /// Returns the states of all figures, in ascending id order.
  std::vector<protocol::FigureStateT> figures() const;
  /// Returns a figure's state, or nothing if there is no such figure.
  std::optional<protocol::FigureStateT> figure(Id id, FigureDetail detail = {}) const;
  /// Returns the states of all vehicles, in ascending id order.
  std::vector<protocol::VehicleStateT> vehicles() const;
  /// Returns a vehicle's state, or nothing if there is no such vehicle.
  std::optional<protocol::VehicleStateT> vehicle(Id id) const;
  /// Returns the ids of the bodies that the last `apply` or `step` created, moved, woke, put to
  /// sleep or destroyed, in ascending order. After a rewind, the list has at least the bodies that
  /// may have changed. For a past tick, it has at least those that may differ from the tick before.
  std::vector<Id> changed_bodies() const;
  /// Returns a joint's reaction and the relative pose of its frames, or nothing if there is no such
  /// joint.
  std::optional<protocol::JointStateT> joint(Id id) const;

  /// Checks a query without a world. It throws the same errors as `query`, whose errors do not
  /// depend on the world.
  static void check_query(const protocol::Query& query);
  /// Checks a query without a world, and takes the work of checking it from the budget.
  static void check_query(const protocol::Query& query, QueryBudget& budget);
  /// Answers one query about the world as it is now.
  protocol::QueryResultT query(const protocol::Query& query) const;
  /// Answers one query, and takes its work from the budget. A budget changes no answer.
  protocol::QueryResultT query(const protocol::Query& query, QueryBudget& budget) const;
  /// Answers one query of the object API about the world as it is now.
  protocol::QueryResultT query(const protocol::QueryT& query) const;
  /// Answers many queries at once, spread over the world's threads. An error's field starts with
  /// `queries[i]`.
  std::vector<protocol::QueryResultT> query(std::span<const protocol::Query* const> queries) const;
  /// Answers a query that is given in the form of C, as `reprise_ask` takes it. The result is in
  /// the scratch.
  const reprise_query_result_t* ask(std::uint32_t kind, const void* question,
                                    plain::Scratch& scratch) const;
  using QueryCalls::cast_ray;
  /// Returns the nearest hit of a ray, if there is one. It is the hit that a `cast_ray` query would
  /// give if its filter had only this mask.
  std::optional<protocol::HitT> cast_ray(const protocol::Vec3& origin,
                                         const protocol::Vec3& translation,
                                         std::uint64_t mask = ~std::uint64_t{0}) const;

  /// Returns the whole state as a size-prefixed protocol::Snapshot.
  Bytes snapshot() const;
  /// Returns a snapshot that leaves out the content of its geometry, for a reader that gets it from
  /// `geometry_data`.
  Bytes snapshot_without_geometry() const;
  /// Returns the content hashes of the world's geometry, each once and in ascending order.
  std::vector<std::uint64_t> geometry_hashes() const;
  /// Returns the geometry with this content hash, as a size-prefixed protocol::GeometryData.
  Bytes geometry_data(std::uint64_t content_hash) const;

  /// Checks every invariant of the state and of what is derived from it. Throws Error if one is
  /// broken.
  void validate() const;

 private:
  friend struct WorldAccess;
  struct Parts;
  explicit World(std::unique_ptr<Parts> parts);
  std::unique_ptr<Parts> parts_;
};

}  // namespace reprise
