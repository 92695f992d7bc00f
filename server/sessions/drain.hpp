#pragma once

#include <map>
#include <mutex>
#include <set>
#include <string>

#include "reprise/protocol/fleet_generated.h"
#include "worlds/executor.hpp"

namespace reprise {

class Host;

/// While the server drains, this hands its matches to another server, a few at a time, and tries
/// again those that could not move. Any thread may call it.
class Drain {
 public:
  explicit Drain(Host& host) : host_(host) {}

  /// Starts, redirects or cancels the drain. Throws Error, with a field of the request.
  void set(const protocol::DrainT& request);
  /// Returns the address that the matches are handed to, which is empty unless they are.
  std::string target() const;

 private:
  void on_timer();
  void begin_moves();
  void on_moved(const std::string& world);
  /// An attempt that `was_accepted` has copied the recordings, and may have stopped the match.
  void on_failed(const std::string& world, bool was_accepted);

  Host& host_;
  mutable std::mutex mutex_;
  std::string target_;
  std::set<std::string> moving_;
  /// When each world whose move has failed is tried again.
  std::map<std::string, Time> next_tries_;
  /// How many accepted attempts have failed for each world.
  std::map<std::string, unsigned> late_failures_;
  /// The world whose move was begun last. The next is sought after it, so that matches which cannot
  /// move keep no others waiting.
  std::string last_begun_;
  bool has_timer_ = false;
};

}  // namespace reprise
