#include "matches/player_wait.hpp"

#include <utility>

namespace reprise {

void PlayerWait::begin(std::set<Id> players, Duration longest) {
  cancel();
  if (players.empty() || longest <= Duration::zero() || !hosted_.clock().is_in_real_time()) return;
  awaited_ = std::move(players);
  deadline_ = hosted_.context().executor.now() + longest;
  hosted_.clock().suspend();
  alarm_.ring_by(deadline_);
}

void PlayerWait::note_arrival(Id player) {
  if (!awaited_.contains(player)) return;
  if (awaited_.size() == 1) return go_on("the players have come");
  awaited_.erase(player);
}

void PlayerWait::cancel() {
  if (!std::exchange(awaited_, {}).empty()) hosted_.clock().resume();
}

void PlayerWait::go_on(const char* reason) {
  cancel();
  hosted_.send_notice(protocol::NoticeKind::Resumed, reason);
}

void PlayerWait::on_alarm() {
  if (awaited_.empty()) return;
  if (hosted_.context().executor.now() < deadline_) return alarm_.ring_by(deadline_);
  go_on("the match waits for its players no longer");
}

}  // namespace reprise
