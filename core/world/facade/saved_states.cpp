#include "reprise/saved_states.hpp"

#include <set>

#include "math/float_mode.hpp"
#include "world/facade/scoped_value.hpp"
#include "world/facade/world_access.hpp"
#include "world/operations/checks.hpp"
#include "world/operations/joints.hpp"
#include "world/operations/revision_checks.hpp"

namespace reprise {
namespace {

auto find_saved_state(const auto& states, std::string_view name) {
  const auto found = states.find(name);
  if (found == states.end()) refuse("name", "is not that of a saved state", ErrorCode::NotFound);
  return found;
}

/// An observer could not follow a jump to another state or tick.
void check_unobserved(const WorldCore& core) {
  if (core.observer == nullptr) return;
  refuse("", "the world has an observer; finish its recording and take it off first",
         ErrorCode::InUse);
}

/// Gives the joints of a world that has just moved to a later revision what that one keeps for
/// them.
void adapt_joints(WorldState& world) {
  const StandardFloatMode mode;
  for (const auto& [id, place] : world.joint_slots) {
    JointSlot& slot = world.joints[place];
    count_from_limits(world, slot);
    // Its impulses were in other axes.
    if (slot.joint.solved_whole) scale_impulses(slot.joint, 0);
  }
}

/// Takes the state out of `loaded`, and restarts the history from there.
void take_state(WorldCore& core, const World& loaded) {
  std::unique_ptr<WorldState>& state = WorldAccess::core(loaded).state;
  const WorldState& before = *core.state;
  before.order.for_each([&](Index slot) { state->changed.push_back(before.bodies[slot].id); });
  state->feeds.inherit(core.state->feeds);
  core.state = std::move(state);
  core.history.reset(*core.state, HistoryOptions(core.history.options()));
  core.events_exported = false;
}

}  // namespace

struct SavedStates::State {
  Bytes snapshot_without_geometry;
  Contents geometry;
};

void SavedStates::save(std::string_view name, const World& world, std::size_t max_count) {
  check_name(name);
  if (name.empty()) refuse("name", "is empty");
  if (states_.size() >= max_count && !states_.contains(name)) {
    refuse("name", "a world keeps at most " + std::to_string(max_count) + " saved states",
           ErrorCode::LimitExceeded);
  }
  State saved{world.snapshot_without_geometry()};
  for (const auto& [content_hash, content] : WorldAccess::state(world).geometry.contents())
    saved.geometry.emplace(content_hash, content.geometry);
  states_.insert_or_assign(std::string(name), std::make_shared<State>(std::move(saved)));
  count_bytes();
}

World SavedStates::load(std::string_view name, WorldOptions options) const {
  const State& saved = *find_saved_state(states_, name)->second;
  const StandardFloatMode mode;
  World world(nullptr, std::move(options));
  WorldState& state = WorldAccess::state(world);
  load_snapshot(state, saved.snapshot_without_geometry, {}, saved.geometry);
  WorldAccess::core(world).history.reset(state, {});
  return world;
}

void SavedStates::drop(std::string_view name) {
  states_.erase(find_saved_state(states_, name));
  count_bytes();
}

void SavedStates::count_bytes() {
  bytes_ = 0;
  std::set<const Geometry*> counted;
  for (const auto& [name, state] : states_) {
    bytes_ += state->snapshot_without_geometry.capacity();
    for (const auto& [content_hash, geometry] : state->geometry) {
      if (counted.insert(geometry.get()).second) bytes_ += std::size_t(geometry->counted_bytes());
    }
  }
}

std::vector<std::string> SavedStates::names() const {
  std::vector<std::string> names;
  names.reserve(states_.size());
  for (const auto& [name, state] : states_) names.push_back(name);
  return names;
}

void World::save_state(std::string_view name) { parts_->core->saved_states.save(name, *this); }

void World::load_state(std::string_view name) {
  WorldCore& core = *parts_->core;
  core.state_to_drive();
  const World loaded = core.saved_states.load(name, core.options);
  check_unobserved(core);
  take_state(core, loaded);
}

void World::move_to_revision(std::uint32_t revision) {
  WorldCore& core = *parts_->core;
  WorldState& state = core.state_to_drive();
  const Revision& target = require_revision("revision", revision);
  if (revision == state.revision().number) return;
  if (revision < state.revision().number) {
    refuse("revision", "is " + std::to_string(revision) + ", but a world of revision " +
                           std::to_string(state.revision().number) + " cannot move back");
  }
  check_unobserved(core);
  // The state is saved and loaded, so that all that is derived from it is the new revision's.
  SavedStates moved;
  {
    const ScopedValue as_moved(state.settings.revision, &target);
    moved.save("moved", *this);
  }
  const World loaded = moved.load("moved", core.options);
  adapt_joints(*WorldAccess::core(loaded).state);
  take_state(core, loaded);
}

void World::skip_to_tick(std::uint64_t tick) {
  WorldCore& core = *parts_->core;
  WorldState& state = core.state_to_drive();
  check_unobserved(core);
  if (tick < state.tick || tick > limits::max_tick) {
    refuse("tick", "must be from the present tick, " + std::to_string(state.tick) + ", to " +
                       std::to_string(limits::max_tick));
  }
  state.tick = tick;
  state.events.clear();
  state.last_moves.clear();
  core.history.reset(state, history());
  core.events_exported = false;
}

void World::drop_state(std::string_view name) { parts_->core->saved_states.drop(name); }

std::vector<std::string> World::state_names() const { return parts_->core->saved_states.names(); }

}  // namespace reprise
