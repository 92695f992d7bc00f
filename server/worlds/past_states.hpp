#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "reprise/saved_states.hpp"
#include "worlds/budgets.hpp"
#include "worlds/host_context.hpp"

namespace reprise {

/// Keeps the history and the saved states of one world within its budget. A world that has
/// less than an even share of the server's may grow, whatever the others hold. It is used on the
/// world's strand.
class PastStates {
 public:
  PastStates(const HostContext& context, const MemoryBudgets& budgets)
      : context_(context),
        states_budget_(budgets.states),
        history_budget_(budgets.make_history_budget()),
        history_bytes_(history_budget_),
        saved_bytes_(states_budget_) {}

  /// Drops the oldest confirmed ticks that the budget has no room for. Returns true the first time
  /// that it drops any.
  bool trim_history(World& world);
  /// Says which limit has shortened the history, if one has.
  const std::string& history_limit() const { return history_limit_; }
  /// Returns whether the history is large enough that another world's need could shorten it.
  bool may_give_way() const;
  /// Returns false if ticks that are not confirmed have filled the budget.
  bool has_room_for_tick(const World& world) const;
  /// Returns the error for a tick that has no room.
  Error no_room_for_tick(const World& world) const;

  // These throw Error for the field `name`.
  void save(std::string_view name, const World& world, std::size_t max_count);
  World load(std::string_view name, const WorldOptions& options) const;
  void drop(std::string_view name);

 private:
  void require_saved(std::string_view name) const;
  /// Returns the server's budget for states, divided by the number of its worlds.
  double even_share() const;
  double own_limit() const;

  const HostContext& context_;
  std::shared_ptr<ByteBudget> states_budget_;
  std::shared_ptr<ByteBudget> history_budget_;
  Reservation history_bytes_;
  Reservation saved_bytes_;
  SavedStates saved_;
  std::string history_limit_;
};

}  // namespace reprise
