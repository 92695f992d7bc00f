#include "reprise/saved_states.hpp"

#include "math/float_mode.hpp"
#include "world/facade/world_access.hpp"
#include "world/operations/checks.hpp"

namespace reprise {
namespace {

auto find_saved_state(const auto& states, std::string_view name) {
  const auto found = states.find(name);
  if (found == states.end()) refuse("name", "is not that of a saved state", ErrorCode::NotFound);
  return found;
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

void SavedStates::drop(std::string_view name) { states_.erase(find_saved_state(states_, name)); }

std::vector<std::string> SavedStates::names() const {
  std::vector<std::string> names;
  names.reserve(states_.size());
  for (const auto& [name, state] : states_) names.push_back(name);
  return names;
}

void World::save_state(std::string_view name) { parts_->core->saved_states.save(name, *this); }

void World::load_state(std::string_view name) {
  WorldCore& core = *parts_->core;
  const WorldState& before = core.state_to_drive();
  const World loaded = core.saved_states.load(name, core.options);
  if (core.observer != nullptr) {
    refuse("", "the world has an observer; finish its recording and take it off first",
           ErrorCode::InUse);
  }
  std::unique_ptr<WorldState>& state = loaded.parts_->core->state;
  before.order.for_each([&](Index slot) { state->changed.push_back(before.bodies[slot].id); });
  core.state = std::move(state);
  core.history.reset(*core.state, history());
  core.events_exported = false;
}

void World::drop_state(std::string_view name) { parts_->core->saved_states.drop(name); }

std::vector<std::string> World::state_names() const { return parts_->core->saved_states.names(); }

}  // namespace reprise
