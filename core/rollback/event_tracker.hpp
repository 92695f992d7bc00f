// The tracker gives each event a key that survives rollbacks.
//
// An event that a rewind undoes becomes an orphan. If the same event happens again within the
// slack, it adopts the orphan's key and is not reported again. An orphan is cancelled only once
// every tick that could adopt it is confirmed, so a key is never cancelled and then predicted.
#pragma once

#include <deque>
#include <map>
#include <span>

#include "reprise/match_types.hpp"

namespace reprise {

class EventTracker {
 public:
  /// Orphans every unconfirmed event, and starts again from a confirmed tick.
  void restart(std::uint64_t tick, std::uint32_t slack_ticks);
  /// Adds the events of the next tick.
  void add_tick(std::span<const protocol::EventT> events, std::vector<MatchEvent>& notices);
  /// Orphans the events of the later ticks.
  void rewind(std::uint64_t tick);
  void confirm(std::uint64_t tick, std::vector<MatchEvent>& notices);
  /// Cancels the remaining orphans, when a match takes no more ticks.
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
  MatchEvent lost_notice(const Tracked& orphan) const;

  std::uint32_t slack_ticks_ = 0;
  /// The tick of the last restart that skipped ticks, which were not simulated here.
  std::uint64_t first_tick_ = 0;
  std::uint64_t confirmed_tick_ = 0;
  /// The events of each tick after the confirmed one.
  std::deque<std::vector<Tracked>> ticks_;
  /// The orphans, sorted by identity and then tick.
  std::vector<Tracked> orphans_;
  /// The number of keys made so far, by unconfirmed tick and identity. One tick may need several,
  /// because a game may raise one event twice, and an event may move to another tick and be
  /// replaced.
  std::map<std::pair<std::uint64_t, std::uint64_t>, std::uint64_t> keys_made_;
};

}  // namespace reprise
