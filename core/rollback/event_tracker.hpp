// Gives events the keys that outlast a rollback.
//
// A rewind orphans the events that it undoes. One that happens again, within the slack, adopts its
// orphan's key and is not told again. An orphan is cancelled only when no tick that could adopt it
// is left unconfirmed, so a key is never cancelled and then predicted.
#pragma once

#include <deque>
#include <map>
#include <span>

#include "reprise/match_types.hpp"

namespace reprise {

class EventTracker {
 public:
  /// Orphans all, for a world that is at a confirmed tick.
  void restart(std::uint64_t tick, std::uint32_t slack_ticks);
  /// Of the tick after the last.
  void add_tick(std::span<const protocol::EventT> events, std::vector<MatchEvent>& notices);
  /// Orphans the events of the later ticks.
  void rewind(std::uint64_t tick);
  void confirm(std::uint64_t tick, std::vector<MatchEvent>& notices);
  /// For a match that takes no more ticks.
  void cancel_orphans(std::vector<MatchEvent>& notices);

 private:
  struct Tracked {
    /// A hash of what happened to what.
    std::uint64_t identity;
    std::uint64_t key;
    protocol::EventT event;
    bool adopted = false;
  };

  Tracked* find_orphan(std::uint64_t identity, std::uint64_t tick);
  void drop_adopted();

  std::uint32_t slack_ticks_ = 0;
  /// That of the last restart. What led to it was not simulated here.
  std::uint64_t first_tick_ = 0;
  std::uint64_t confirmed_tick_ = 0;
  /// Of each tick after the confirmed one.
  std::deque<std::vector<Tracked>> ticks_;
  /// By identity, then tick.
  std::vector<Tracked> orphans_;
  /// By unconfirmed tick and identity. A game may raise one event twice in a tick, and an event may
  /// move away and leave its tick to another.
  std::map<std::pair<std::uint64_t, std::uint64_t>, std::uint64_t> keys_made_;
};

}  // namespace reprise
