#include "sessions/access.hpp"

#include "reprise/protocol/requests_generated.h"
#include "reprise/protocol/text.hpp"

namespace reprise {
namespace {

using protocol::Operation;
using protocol::Role;

/// Returns whether the request is for the server as a whole, makes a world, names a stored
/// snapshot, which may be of any world, runs rules that have ended the server, or reaches another
/// server.
bool reaches_other_worlds(const protocol::Request& request) {
  if (const auto* save = request.operation_as_SaveSnapshot()) {
    return !flatbuffers::GetStringView(save->name()).empty();
  }
  if (const auto* load = request.operation_as_LoadSnapshot()) {
    return load->source_as_StoredSnapshot() != nullptr;
  }
  const Operation operation = request.operation_type();
  return protocol::is_for_server(operation) || operation == Operation::CreateWorld ||
         operation == Operation::ForkWorld || operation == Operation::ReleaseWorld ||
         operation == Operation::MoveMatch;
}

/// Returns the role that the schema states, or one of the exceptions that depend on the fields.
Role required_role(const protocol::Request& request) {
  if (protocol::is_for_server(request.operation_type()))
    return protocol::least_role(request.operation_type());
  const auto* cancel = request.operation_as_Cancel();
  if (reaches_other_worlds(request) || (cancel && cancel->request() == 0)) return Role::Owner;
  const auto* step = request.operation_as_Step();
  return step && only_reads(*step) ? Role::Spectator
                                   : protocol::least_role(request.operation_type());
}

}  // namespace

bool only_reads(const protocol::Step& step) {
  return step.ticks() == 0 && flatbuffers::VectorLength(step.commands()) == 0;
}

std::uint64_t acting_player(const Grant& grant, std::optional<std::uint64_t> named) {
  const std::uint64_t own = grant.role == Role::Player ? grant.player : 0;
  const std::uint64_t player = named.value_or(own);
  if (player == 0 || player == own || grant.role == Role::Owner) return player;
  throw Error(
      ErrorCode::Denied, "player",
      own == 0 ? "a spectator only reads" : "the pass is for player " + std::to_string(own));
}

void require_permission(const Grant& grant, const protocol::Request& request) {
  const bool has_role = grant.role >= required_role(request);
  if (has_role && (grant.is_for_all_worlds() || !reaches_other_worlds(request))) return;
  throw Error(ErrorCode::Denied, enum_name(request.operation_type(), protocol::EnumNameOperation),
              has_role ? "this needs the server's token, not a pass for one world"
              : grant.role == Role::Player ? "a player only reads and sends their own input"
                                           : "a spectator only reads");
}

}  // namespace reprise
