#pragma once

#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "worlds/outbox.hpp"

namespace reprise {

/// The worlds that are still to be recovered, and the clients that wait for them. Any thread may
/// call it.
class RecoveryQueue {
 public:
  void add(const std::string& name);
  /// Returns the next world to recover. Call it once for each `add`.
  std::string take_next();
  /// Wakes the clients that wait for the world.
  void finish(const std::string& name);
  /// See Host::await_recovery.
  bool await(std::optional<std::string_view> name, const std::shared_ptr<Outbox>& client);

 private:
  using Clients = std::set<std::weak_ptr<Outbox>, std::owner_less<>>;

  std::mutex mutex_;
  std::deque<std::string> not_begun_;
  std::map<std::string, Clients, std::less<>> unfinished_;
  Clients waiting_for_all_;
};

}  // namespace reprise
