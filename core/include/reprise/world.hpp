#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "reprise/error.hpp"
#include "reprise/protocol/scene_generated.h"
#include "reprise/protocol/snapshot_generated.h"
#include "reprise/world_options.hpp"

namespace reprise {

bool simd_available(Simd simd);
protocol::Precision precision();

class World;

/// Sees each change of a world as it becomes final. If the world confirms on request, `world` is
/// the checkpoint of the tick that a batch was applied to, or that a step arrived at.
class WorldObserver {
 public:
  virtual ~WorldObserver() = default;
  /// A batch was accepted. The pointers last only for the call.
  virtual void on_commands(const World& world, std::span<const protocol::Command* const> commands,
                           protocol::BatchSource source) = 0;
  virtual void on_step(const World& world) = 0;
};

/// A simulation whose next state is a pure function of its state and the commands given.
///
/// Bad input throws Error and changes nothing. Tables passed in must come from a buffer that the
/// program built or verified; their values are checked here. Use a world from one thread at a
/// time, reads included. A span or view that a read gives lasts until the world changes.
class World {
 public:
  /// An empty world. Null settings are the defaults.
  explicit World(const protocol::Settings* settings = nullptr, WorldOptions options = {});
  /// A scene at tick 0. Its script is the caller's to apply.
  static World from_scene(const protocol::Scene& scene, WorldOptions options = {});
  /// Takes any bytes, at any alignment. `geometry` supplies what the snapshot left out.
  static World from_snapshot(std::span<const std::uint8_t> snapshot, WorldOptions options = {},
                             const GeometrySource& geometry = {});

  /// The same, but also takes a snapshot of another simulation revision. Its digest then goes
  /// unchecked, and the world's future is not the one that the snapshot's maker would compute.
  static World from_snapshot_of_any_revision(std::span<const std::uint8_t> snapshot,
                                             WorldOptions options = {},
                                             const GeometrySource& geometry = {});

  World(World&&) noexcept;
  World& operator=(World&&) noexcept;
  ~World();

  /// Applies the commands in order, all or none. An error's field starts with `commands[i]`.
  /// An empty batch does nothing.
  void apply(std::span<const protocol::Command* const> commands,
             protocol::BatchSource source = protocol::BatchSource::Owner);
  void apply(const protocol::Batch& batch);
  void apply(const protocol::BatchT& batch);
  /// Throws only what every world would refuse the command for, such as a missing field or a value
  /// out of range. It checks nothing past the id of a geometry or a joint that must exist.
  static void check_command(const protocol::Command& command);
  /// Advances one tick and hashes it. Past `max_contacts` it throws and the tick does not happen.
  void step();
  /// The observer, or null, must outlive its use. What it throws reaches the caller of `apply`
  /// or `step`, after the change.
  void set_observer(WorldObserver* observer);

  /// Confirms all so far, and starts an empty ring from the state as it is.
  void set_history(const HistoryOptions& options);
  HistoryOptions history() const;
  /// The ring holds the ticks from this one to the present.
  std::uint64_t oldest_tick() const;
  std::uint64_t confirmed_tick() const;
  /// Goes back to how the tick was reached, before its commands. That may be the present tick.
  /// Throws, changing nothing, if it is outside the ring or below the confirmed one.
  void rewind(std::uint64_t tick);
  /// Makes all that led to the tick final. One that is confirmed already does nothing.
  void confirm(std::uint64_t tick);
  /// A tick in the ring as it was reached, to read, query or save. It lasts until the world
  /// changes. Going from one tick to another costs about as much as a rewind.
  const World& at(std::uint64_t tick) const;
  /// All that the observer has seen: the world itself, or the confirmed tick's checkpoint.
  const World& confirmed() const;
  /// Takes the present tick's checkpoint now, rather than when the world next changes.
  void save_checkpoint();
  /// The memory that the ring holds.
  std::size_t history_bytes() const;

  /// Keeps the present state under a name, in place of any other. It shares the geometry.
  void save_state(std::string_view name);
  /// Confirms nothing, and starts the ring again from that state. An observer could not follow the
  /// jump, so this is refused while there is one.
  void load_state(std::string_view name);
  void drop_state(std::string_view name);
  /// Sorted.
  std::vector<std::string> state_names() const;

  std::uint64_t tick() const;
  /// Whether commands have been applied since the tick was reached.
  bool after_commands() const;
  protocol::SettingsT settings() const;
  /// FNV-1a over the bodies as they are now.
  std::uint64_t hash() const;
  /// Over the whole state as it is now. After the first call, its cost follows what is awake.
  std::uint64_t digest() const;
  /// Of the last step.
  std::span<const protocol::EventT> events() const;

  /// In ascending id order.
  std::span<const protocol::PlayerT> players() const;
  /// The rules' own. Lasts only until another tick is read.
  std::span<const std::uint8_t> memory() const;

  std::size_t body_count() const;
  std::size_t awake_count() const;
  std::size_t joint_count() const;
  /// In ascending id order.
  std::vector<protocol::BodyState> bodies() const;
  std::optional<protocol::BodyState> body(Id id) const;
  /// Empty if there is no such body. Lasts only until another tick is read.
  std::string_view body_name(Id id) const;
  /// The same for each of `bodies()`.
  std::vector<std::string_view> body_names() const;
  /// See ReadBody, ReadContacts and ReadOverlaps in the schemas.
  std::optional<protocol::BodyInfoT> body_info(Id id) const;
  std::vector<protocol::ContactT> contacts(Id body) const;
  std::vector<protocol::SensorOverlapT> sensor_overlaps(Id body) const;
  /// Nothing unless the body is a character.
  std::optional<protocol::CharacterStateT> character(Id id) const;
  /// In ascending id order.
  std::vector<protocol::FigureStateT> figures() const;
  std::optional<protocol::FigureStateT> figure(Id id, FigureDetail detail = {}) const;
  /// The bodies that the last `apply` or `step` made, moved, woke, put to sleep or destroyed, in
  /// ascending id order. After a rewind, and of a checkpoint since the tick before: at least those
  /// that may differ.
  std::vector<Id> changed_bodies() const;
  /// A joint's reaction, and where its frames stand.
  std::optional<protocol::JointStateT> joint(Id id) const;

  /// Throws what `query` would throw, which does not depend on the world.
  static void check_query(const protocol::Query& query);
  protocol::QueryResultT query(const protocol::Query& query) const;
  protocol::QueryResultT query(const protocol::QueryT& query) const;
  /// Many at once, spread over the world's threads. An error's field starts with `queries[i]`.
  std::vector<protocol::QueryResultT> query(std::span<const protocol::Query* const> queries) const;
  /// The nearest hit, as a `cast_ray` query with only a mask for its filter would give it.
  std::optional<protocol::HitT> cast_ray(const protocol::Vec3& origin,
                                         const protocol::Vec3& translation,
                                         std::uint64_t mask = ~std::uint64_t{0}) const;

  /// A size-prefixed protocol::Snapshot.
  Bytes snapshot() const;
  /// The same without `geometry_data`, for a reader that gets geometry by `geometry_data`.
  Bytes snapshot_without_geometry() const;
  /// The content hashes of the world's geometry, ascending, each once.
  std::vector<std::uint64_t> geometry_hashes() const;
  /// A size-prefixed protocol::GeometryData.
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
