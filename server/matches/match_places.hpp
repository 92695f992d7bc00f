#pragma once

#include <cstddef>
#include <memory>
#include <mutex>

#include "reprise/protocol/fleet_generated.h"
#include "worlds/host_context.hpp"

namespace reprise {

/// Counts a server's matches against its limit, and refuses new ones while it drains. Any thread
/// may call it.
class MatchPlaces {
 public:
  /// A place is taken for as long as this is kept, which must not be longer than the server lives.
  using Place = std::shared_ptr<const void>;

  explicit MatchPlaces(const HostContext& context) : context_(context) {}

  /// Takes a place for a new match. Throws Error if the server is full or draining.
  Place take();
  /// Takes a place for a match that the server has already, even beyond the limit.
  Place take_anyway();
  /// Once this has returned with true, no new match gets a place.
  void set_draining(bool is_draining);
  /// Returns the fields of ServerInfo that concern the places.
  protocol::ServerInfoT describe() const;

 private:
  std::size_t limit() const;

  const HostContext& context_;
  mutable std::mutex mutex_;
  bool is_draining_ = false;
};

}  // namespace reprise
