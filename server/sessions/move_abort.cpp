#include "sessions/move_abort.hpp"

#include <atomic>

#include "worlds/errors.hpp"
#include "worlds/server_link.hpp"

namespace reprise {
namespace {

/// With waits that double from a second, the attempts cover a restart of the other server.
constexpr unsigned abort_attempts = 10;

/// The timers of the executor own it, so it ends with the server.
struct MoveAbort : std::enable_shared_from_this<MoveAbort> {
  MoveAbort(const HostContext& shared, std::string to, protocol::MoveIdT id)
      : context(shared), address(std::move(to)), move(std::move(id)) {}

  void attempt(unsigned count) {
    link.reset();
    if (*is_answered || count == abort_attempts) return;
    try {
      link = context.options.fleet.connect(address);
      link->send(request_about(move, protocol::SettleMoveT()),
                 [answered = is_answered](const protocol::ReplyT& reply) {
                   if (reply.outcome.AsDone() != nullptr) *answered = true;
                 });
    } catch (const std::exception&) {
      // A link needs a thread, which the next attempt may get.
      current_error(context.options.log);
    }
    context.executor.post_at(context.executor.now() + std::chrono::seconds(1U << count),
                             [self = shared_from_this(), count] { self->attempt(count + 1); });
  }

  HostContext context;
  std::string address;
  protocol::MoveIdT move;
  std::shared_ptr<ServerLink> link;
  std::shared_ptr<std::atomic<bool>> is_answered = std::make_shared<std::atomic<bool>>();
};

}  // namespace

void send_move_abort(const HostContext& context, std::string address, protocol::MoveIdT move) {
  if (!context.options.fleet.connect) return;
  std::make_shared<MoveAbort>(context, std::move(address), std::move(move))->attempt(0);
}

}  // namespace reprise
