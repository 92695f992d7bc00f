#include "math/float_mode.hpp"
#include "reprise/best_simd.hpp"
#include "world/commands/commands.hpp"
#include "world/commands/definitions.hpp"
#include "world/facade/world_access.hpp"
#include "world/operations/revision_checks.hpp"
#include "world/snapshots/digest.hpp"
#include "world/snapshots/field_values.hpp"
#include "world/snapshots/snapshot.hpp"
#include "world/snapshots/validation.hpp"
#include "world/stages/step.hpp"

namespace reprise {
namespace {

struct FieldCopier : FieldWriter<FieldCopier> {
  static void see(std::string_view, const auto&, Bounds) {}
};

const Kernels* choose_kernels(Simd simd) {
  if (!simd_available(simd)) {
    refuse("simd", simd == Simd::Avx512 ? "this CPU or build has no AVX-512"
                                        : "this CPU or build has no AVX2");
  }
  if (simd == Simd::Avx512) return avx512_kernels();
  if (simd == Simd::Scalar) return &scalar::kernels;
  return simd != Simd::Baseline && avx2_kernels() != nullptr ? avx2_kernels() : &baseline::kernels;
}

std::unique_ptr<WorldState> make_state(const WorldOptions& options) {
  auto state = std::make_unique<WorldState>();
  state->kernels = choose_kernels(options.simd);
  if (options.simd == Simd::Best) state->large_group_kernels = large_group_kernels();
  state->use_threads(options.threads);
  state->order.hash_with(fnv_function(options.simd != Simd::Scalar &&
                                      options.simd != Simd::Baseline &&
                                      simd_available(Simd::Avx2)));
  state->on_stage_end = options.on_stage_end;
  return state;
}

protocol::BodyState export_body(const Body& body) {
  return {body.id,
          to_protocol(body.position),
          to_protocol(body.rotation),
          to_protocol(body.linear_velocity),
          to_protocol(body.angular_velocity),
          protocol::BodyType(body.type),
          body.awake};
}

void export_events(const EventList& own, std::uint64_t tick,
                   std::vector<protocol::EventT>& events) {
  const StandardFloatMode mode;
  FieldCopier copier;
  events.resize(own.size());
  for (std::size_t i = 0; i < events.size(); ++i) {
    events[i].tick = tick;
    const Event event = own[i];
    event_fields(copier, event, events[i]);
  }
}

}  // namespace

Simd best_simd() {
  if (large_group_kernels() != nullptr) return Simd::Avx512;
  return avx2_kernels() != nullptr ? Simd::Avx2 : Simd::Baseline;
}

bool simd_available(Simd simd) {
  if (simd == Simd::Avx512) return avx512_kernels() != nullptr;
  return simd != Simd::Avx2 || avx2_kernels() != nullptr;
}

protocol::Precision precision() { return built_precision; }

World::World(std::unique_ptr<Parts> parts) : parts_(std::move(parts)) {}

World::World(const protocol::Settings* settings, WorldOptions options)
    : parts_(std::make_unique<Parts>()) {
  const StandardFloatMode mode;
  parts_->owned = std::make_unique<WorldCore>();
  WorldCore& core = *(parts_->core = parts_->owned.get());
  core.options = std::move(options);
  core.state = make_state(core.options);
  core.state->settings = within("settings", [&] { return reprise::read_settings(settings); });
}

World World::from_scene(const protocol::Scene& scene, WorldOptions options) {
  const StandardFloatMode mode;
  World world(scene.settings(), std::move(options));
  apply_scene(world.parts_->state(), scene);
  plain::internal::Recycler::release();
  return world;
}

World World::from_scene_in_revision(const protocol::Scene& scene, std::uint32_t revision,
                                    WorldOptions options) {
  const StandardFloatMode mode;
  World world(scene.settings(), std::move(options));
  world.parts_->state().settings.revision = &require_revision("revision", revision);
  apply_scene(world.parts_->state(), scene);
  plain::internal::Recycler::release();
  return world;
}

World World::from_snapshot(std::span<const std::uint8_t> snapshot, WorldOptions options,
                           const GeometrySource& geometry) {
  check_snapshot_revision(snapshot);
  return from_snapshot_of_any_revision(snapshot, std::move(options), geometry);
}

World World::from_snapshot_of_any_revision(std::span<const std::uint8_t> snapshot,
                                           WorldOptions options, const GeometrySource& geometry) {
  const StandardFloatMode mode;
  World world(nullptr, std::move(options));
  WorldState& state = world.parts_->state();
  load_snapshot(state, snapshot, geometry);
  world.parts_->core->history.reset(state, {});
  return world;
}

World::World(World&&) noexcept = default;
World& World::operator=(World&&) noexcept = default;
World::~World() = default;

void World::apply(const protocol::Batch& batch) {
  std::vector<const protocol::Command*> commands(size_of(batch.commands()));
  for (Index i = 0; i < commands.size(); ++i) commands[i] = batch.commands()->Get(i);
  apply(commands, batch.source());
}

void World::apply(const protocol::BatchT& batch) {
  flatbuffers::FlatBufferBuilder builder;
  // A table's -0.0 equals the default 0.0, and would otherwise be dropped.
  builder.ForceDefaults(true);
  builder.Finish(protocol::Batch::Pack(builder, &batch));
  apply(*flatbuffers::GetRoot<protocol::Batch>(builder.GetBufferPointer()));
}

void World::check_command(const protocol::Command& command) {
  static const World empty;
  const StandardFloatMode mode;
  check_command_values(empty.parts_->state(), command);
}

void World::step() {
  WorldCore& core = *parts_->core;
  WorldState& state = core.state_to_drive();
  {
    const StandardFloatMode mode;
    core.history.save(state);
    core.plan.prepare(core.history.for_step(state, core.options.redo));
    reprise::step(state, core.plan);
    core.history.note_step(state);
  }
  core.events_exported = false;
  core.stepped = true;
  if (core.history.defers()) {
    confirm_ticks(core, oldest_tick());
  } else if (core.observer != nullptr) {
    core.observer->on_step(*this);
  }
}

void World::set_observer(WorldObserver* observer) { parts_->core->observer = observer; }

std::uint64_t World::tick() const { return parts_->core->tick_state(parts_->frame).tick; }

bool World::after_commands() const {
  return parts_->core->tick_state(parts_->frame).after_commands;
}

protocol::SettingsT World::settings() const {
  const StandardFloatMode mode;
  protocol::SettingsT settings;
  FieldCopier copier;
  settings_fields(copier, std::as_const(parts_->state().settings), settings);
  // The copier leaves out a vector of zeros, which here would mean the default gravity.
  if (!settings.gravity) settings.gravity = std::make_unique<protocol::Vec3>();
  settings.revision = revision();
  return settings;
}

std::uint32_t World::revision() const { return parts_->state().revision().number; }

std::uint64_t World::hash() const {
  if (const Checkpoint* stored = parts_->core->history.stored_checkpoint(parts_->frame))
    return *stored->hash;
  WorldState& state = parts_->state();
  if (!state.hash) state.hash = state.order.hash(state.bodies.slots());
  return *state.hash;
}

std::uint64_t World::digest() const {
  const StandardFloatMode mode;
  return reprise::digest(parts_->state());
}

std::span<const protocol::EventT> World::events() const {
  HistoryFrame* frame = parts_->frame;
  if (frame != nullptr) {
    if (!std::exchange(frame->events_exported, true)) {
      export_events(frame->checkpoint.events, frame->checkpoint.tick, frame->events);
      parts_->core->history.recount(*frame);
    }
    return frame->events;
  }
  WorldCore& core = *parts_->core;
  if (!std::exchange(core.events_exported, true))
    export_events(core.tick_state(nullptr).events, tick(), core.events);
  return core.events;
}

std::span<const protocol::PlayerT> World::players() const {
  if (parts_->frame != nullptr) return parts_->frame->checkpoint.players;
  WorldCore& core = *parts_->core;
  if (!std::exchange(core.players_copied, true)) core.players = core.tick_state(nullptr).players;
  return core.players;
}

std::span<const std::uint8_t> World::memory() const { return parts_->state().memory; }

const GameInfo& World::game() const {
  return game_in(parts_->core->tick_state(parts_->frame).game);
}

std::size_t World::body_count() const { return parts_->state().bodies.size(); }

std::size_t World::awake_count() const { return parts_->state().awake.size(); }

std::size_t World::joint_count() const { return parts_->state().joint_slots.size(); }

std::vector<protocol::BodyState> World::bodies() const {
  const StandardFloatMode mode;
  const WorldState& state = parts_->state();
  std::vector<protocol::BodyState> result;
  result.reserve(state.bodies.size());
  state.order.for_each([&](Index slot) { result.push_back(export_body(state.bodies[slot])); });
  return result;
}

std::optional<protocol::BodyState> World::body(Id id) const {
  const StandardFloatMode mode;
  const Index slot = parts_->state().order.find(id);
  if (slot == no_index) return std::nullopt;
  return export_body(parts_->state().bodies[slot]);
}

std::string_view World::body_name(Id id) const {
  const Index slot = parts_->state().order.find(id);
  return slot == no_index ? std::string_view{} : parts_->state().body_extras[slot].name;
}

std::vector<std::string_view> World::body_names() const {
  const WorldState& state = parts_->state();
  std::vector<std::string_view> names;
  names.reserve(state.bodies.size());
  state.order.for_each([&](Index slot) { names.emplace_back(state.body_extras[slot].name); });
  return names;
}

std::vector<Id> World::changed_bodies() const {
  if (parts_->core->in_rules) {
    refuse("", "rules may not ask what has changed, since that depends on each peer's rollbacks",
           ErrorCode::InUse);
  }
  const WorldState& state = parts_->state();
  std::vector<Id> ids = parts_->frame != nullptr ? parts_->frame->changed : state.changed;
  if (parts_->frame != nullptr || parts_->core->stepped) {
    for (const Index slot : state.awake) ids.push_back(state.bodies[slot].id);
  }
  std::sort(ids.begin(), ids.end());
  ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
  return ids;
}

Bytes World::snapshot() const {
  const StandardFloatMode mode;
  return save_snapshot(parts_->state(), hash(), true);
}

Bytes World::snapshot_without_geometry() const {
  const StandardFloatMode mode;
  return save_snapshot(parts_->state(), hash(), false);
}

std::vector<std::uint64_t> World::geometry_hashes() const {
  std::vector<std::uint64_t> hashes;
  for (const auto& [content_hash, content] : parts_->state().geometry.contents())
    hashes.push_back(content_hash);
  return hashes;
}

Bytes World::geometry_data(std::uint64_t content_hash) const {
  const StandardFloatMode mode;
  const auto& contents = parts_->state().geometry.contents();
  const auto found = contents.find(content_hash);
  if (found == contents.end())
    refuse("content_hash", "names no geometry of this world", ErrorCode::NotFound);
  return save_geometry(*found->second.geometry);
}

void World::validate() const {
  const StandardFloatMode mode;
  validate_values(parts_->state());
  validate_links(parts_->state());
  if (parts_->state().tracker.resting_digest && digest() != digest_afresh(parts_->state()))
    refuse("", "the digest has missed a change", ErrorCode::Damaged);
}

}  // namespace reprise
