#include "worlds/past_states.hpp"

#include <algorithm>
#include <utility>

#include "reprise/protocol/text.hpp"
#include "worlds/errors.hpp"

namespace reprise {

bool PastStates::trim_history(World& world) {
  if (world.history().ticks == 0) {
    history_bytes_.resize(0);
    return false;
  }
  const std::int64_t allowed =
      static_cast<std::int64_t>(history_bytes_.size()) + history_budget_->room();
  const std::uint64_t oldest = world.oldest_tick();
  history_bytes_.resize(
      world.trim_history(static_cast<std::size_t>(std::max<std::int64_t>(allowed, 0))));
  if (world.oldest_tick() == oldest || !history_limit_.empty()) return false;
  history_limit_ = history_budget_->describe_limit();
  return true;
}

void PastStates::require_room_for_tick(const World& world) const {
  if (world.confirmed_tick() == world.tick() || states_budget_->room() >= 0) return;
  throw Error(ErrorCode::LimitExceeded, "",
              states_budget_->describe_limit() + ", and the ticks since " +
                  std::to_string(world.confirmed_tick()) +
                  " have filled them; confirm those ticks, or end the match");
}

void PastStates::save(std::string_view name, const World& world, std::size_t max_count) {
  SavedStates changed = saved_;
  changed.save(name, world, max_count);
  const std::size_t bytes = changed.bytes();
  if (bytes > saved_bytes_.size()) {
    with_field_prefix("name", [&] { states_budget_->require_room(bytes - saved_bytes_.size()); });
  }
  saved_ = std::move(changed);
  saved_bytes_.resize(bytes);
}

void PastStates::require_saved(std::string_view name) const {
  // Unlike the core's error, this one cites the name.
  if (std::ranges::count(saved_.names(), name) > 0) return;
  throw Error(ErrorCode::NotFound, "name", "there is no saved state " + excerpt(name));
}

World PastStates::load(std::string_view name, const WorldOptions& options) const {
  require_saved(name);
  return saved_.load(name, options);
}

void PastStates::drop(std::string_view name) {
  require_saved(name);
  saved_.drop(name);
  saved_bytes_.resize(saved_.bytes());
}

}  // namespace reprise
