#pragma once

#include <set>

#include "worlds/hosted_world.hpp"

namespace reprise {

/// Keeps a world's real-time clock still until some players have come, or a time has passed. It is
/// used on the world's strand.
class PlayerWait {
 public:
  explicit PlayerWait(HostedWorld& hosted) : hosted_(hosted) {}

  /// It does nothing unless there are players, there is time, and the world runs in real time.
  void begin(std::set<Id> players, Duration longest);
  void note_arrival(Id player);
  /// Stops waiting, without telling anyone.
  void cancel();

  const std::set<Id>& awaited() const { return awaited_; }

 private:
  void go_on(const char* reason);
  void on_alarm();

  HostedWorld& hosted_;
  std::set<Id> awaited_;
  Time deadline_;
  Alarm alarm_{hosted_.strand(), [this](Time) { on_alarm(); }};
};

}  // namespace reprise
