#include "worlds/past_states.hpp"

#include <algorithm>
#include <utility>

#include "reprise/protocol/text.hpp"
#include "worlds/errors.hpp"

namespace reprise {

double PastStates::even_share() const {
  const std::uint64_t worlds = std::max<std::uint64_t>(context_.metrics.worlds, 1);
  return static_cast<double>(context_.options.limits.server_bytes) / 2 /
         static_cast<double>(worlds);
}

double PastStates::own_limit() const {
  return static_cast<double>(context_.options.limits.world_bytes) / 2;
}

bool PastStates::may_give_way() const {
  const ServerLimits& allowed = context_.options.limits;
  return history_bytes_.size() > allowed.server_bytes / 4 / allowed.worlds;
}

bool PastStates::trim_history(World& world) {
  if (world.history().ticks == 0) {
    history_bytes_.resize(0);
    return false;
  }
  const auto held = static_cast<double>(history_bytes_.size());
  const double share = std::min(even_share(), own_limit()) * history_share -
                       static_cast<double>(saved_bytes_.size());
  // Growing toward its share overfills the server's budget for histories, which makes those that
  // are above theirs give way.
  const double allowed =
      std::max({held + static_cast<double>(history_budget_->room()),
                std::min(share, held + static_cast<double>(states_budget_->room())), 0.0});
  const std::uint64_t oldest = world.oldest_tick();
  history_bytes_.resize(world.trim_history(static_cast<std::size_t>(allowed)));
  if (world.oldest_tick() == oldest || !history_limit_.empty()) return false;
  history_limit_ = history_budget_->describe_limit();
  return true;
}

bool PastStates::has_room_for_tick(const World& world) const {
  const double kept_for_it = std::min(even_share() * (1 - world_states_share), own_limit());
  return world.confirmed_tick() == world.tick() || states_budget_->room() >= 0 ||
         static_cast<double>(states_budget_->used()) < kept_for_it;
}

Error PastStates::no_room_for_tick(const World& world) const {
  return {ErrorCode::LimitExceeded, "",
          states_budget_->describe_limit() + ", and the ticks since " +
              std::to_string(world.confirmed_tick()) + " have filled them; confirm some of those"};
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
