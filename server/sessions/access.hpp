// Access control: roles, and what they permit.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "reprise/protocol/wire_generated.h"
#include "reprise/version.hpp"
#include "sessions/admissions.hpp"

namespace reprise {

/// The rights that a connection's Hello gave it.
struct Grant {
  protocol::Role role = protocol::Role::Spectator;
  /// The player that its pass is for.
  std::uint64_t player = 0;
  /// Its pass for one world, or null if it has the server's token.
  std::shared_ptr<LivePass> pass = nullptr;
  /// The simulation revision of the worlds that it creates, unless they state another.
  std::uint32_t default_revision = simulation_revision;
  /// The newest revision that it can predict, if it has said so.
  std::optional<std::uint32_t> newest_revision = std::nullopt;

  bool is_for_all_worlds() const { return pass == nullptr; }
};

/// Returns whether the step has neither ticks nor commands.
bool only_reads(const protocol::Step& step);

/// Returns the player for whom a request acts, or 0 for none. Throws Error unless the grant allows
/// that.
std::uint64_t acting_player(const Grant& grant, std::optional<std::uint64_t> named);

/// Throws Error unless the grant allows the request.
void require_permission(const Grant& grant, const protocol::Request& request);

}  // namespace reprise
