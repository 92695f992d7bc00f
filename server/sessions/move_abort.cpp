#include "sessions/move_abort.hpp"

#include <atomic>
#include <memory>
#include <utility>

#include "worlds/errors.hpp"
#include "worlds/server_link.hpp"

namespace reprise {
namespace {

/// With waits that double from a second, the attempts cover a restart of the other server.
constexpr unsigned abort_attempts = 10;

/// Counts one abort among the unanswered ones, until it is first settled.
class AbortState {
 public:
  explicit AbortState(std::shared_ptr<Counter> unanswered) : unanswered_(std::move(unanswered)) {
    ++*unanswered_;
  }

  bool is_settled() const { return is_settled_; }
  void settle() {
    if (!is_settled_.exchange(true)) --*unanswered_;
  }

 private:
  std::shared_ptr<Counter> unanswered_;
  std::atomic<bool> is_settled_ = false;
};

/// The timers of the executor own it, so it ends with the server.
struct MoveAbort : std::enable_shared_from_this<MoveAbort> {
  MoveAbort(const HostContext& shared, std::string to, protocol::MoveIdT id)
      : context(shared), address(std::move(to)), move(std::move(id)) {}

  void attempt(unsigned count) {
    link.reset();
    if (state->is_settled() || count == abort_attempts) return state->settle();
    try {
      link = context.options.fleet.connect(address);
      link->send(request_about(move, protocol::SettleMoveT()),
                 [shared = state](const protocol::ReplyT& reply) {
                   if (reply.outcome.AsDone() != nullptr) shared->settle();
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
  std::shared_ptr<AbortState> state =
      std::make_shared<AbortState>(context.metrics.unanswered_aborts);
};

}  // namespace

void send_move_abort(const HostContext& context, std::string address, protocol::MoveIdT move) {
  if (!context.options.fleet.connect) return;
  std::make_shared<MoveAbort>(context, std::move(address), std::move(move))->attempt(0);
}

}  // namespace reprise
