// Access control: roles, passes and what they permit.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "reprise/protocol/wire_generated.h"
#include "worlds/outbox.hpp"

namespace reprise {

/// The rights that a connection's Hello gave it.
struct Grant {
  protocol::Role role = protocol::Role::Spectator;
  /// The player that its pass is for.
  std::uint64_t player = 0;
  /// If this is false, the connection has a pass for one world.
  bool is_for_all_worlds = false;
};

/// Returns whether the step has neither ticks nor commands.
bool only_reads(const protocol::Step& step);

/// Returns the player for whom a request acts, or 0 for none. Throws Error unless the grant allows
/// that.
std::uint64_t acting_player(const Grant& grant, std::optional<std::uint64_t> named);

/// Throws Error unless the grant allows the request.
void require_permission(const Grant& grant, const protocol::Request& request);

/// Returns the world that a pass's token is for, or nothing if it is not such a token.
std::string_view world_of_token(std::string_view token);
/// Returns a new token: the world's name, a colon and 128 random bits.
std::string make_token(std::string_view world);

/// The passes of one world, and the connections that use them. Any thread may call it.
class Passes {
 public:
  void add(const protocol::PassT& pass);
  /// Removes a pass, and ends the connections that it admitted.
  void revoke(protocol::Role role, std::uint64_t player);
  /// Returns the grant of the pass with this token, in a time that does not depend on how much of a
  /// token matches. Throws Error if the pass has `max_clients` already.
  std::optional<Grant> admit(std::string_view token, const std::shared_ptr<Outbox>& client,
                             std::size_t max_clients);

 private:
  struct Entry {
    std::string token;
    std::vector<std::weak_ptr<Outbox>> clients;
  };

  std::mutex mutex_;
  std::map<std::pair<protocol::Role, std::uint64_t>, Entry> entries_;
};

}  // namespace reprise
