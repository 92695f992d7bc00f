// The part of Departure that gives a match up, and from then on sees the move through.

#include <utility>

#include "reprise/protocol/text.hpp"
#include "sessions/departure.hpp"
#include "sessions/move_abort.hpp"
#include "sessions/world_actor.hpp"
#include "worlds/errors.hpp"

namespace reprise {
namespace {

/// The time between attempts to tell the other server that the match is its own, and between
/// attempts to remove the world afterwards.
constexpr std::chrono::milliseconds commit_retry_time{500};

}  // namespace

bool Departure::has_left() const {
  const auto& move = actor_.store.file().move;
  return move && move->phase == protocol::MovePhase::Leaving;
}

std::string Departure::reason_to_hold() const {
  return "its match has been given to " + actor_.store.file().move->server_address +
         ", which has not said that it runs it; this server keeps asking. ReleaseWorld takes the "
         "match back, which is safe only if that server and its data are gone for good, "
         "and no other server has the match or its result";
}

void Departure::check_still_here(const protocol::Request& request) const {
  const HostedWorld& hosted = actor_.hosted;
  // A match that was to come back here has stayed where it went.
  if (hosted.is_destroyed() && actor_.arrival.is_pending()) actor_.host.throw_absent(hosted.name());
  if (!has_left()) return;
  const bool is_remedy = request.operation_as_ReleaseWorld() || request.operation_as_DestroyWorld();
  if (is_remedy && !hosted.is_destroyed()) return;
  if (has_sent_clients_on_) throw WorldMoved(actor_.store.file().move->client_address);
  if (!hosted.is_destroyed()) hosted.require_not_held();
}

void Departure::start() {
  const auto& move = actor_.store.file().move;
  if (!move || move->server_address.empty()) return;
  read_move_from_file();
  if (!has_left()) return send_move_abort(actor_.host.context(), server_address_, id_);
  // A crash may have come between renaming the file and syncing its folder.
  actor_.store.update_file_or_warn([](protocol::WorldFileT&) {});
  actor_.post([this] {
    if (!actor_.store.has_unwritten_file()) send_clients_on();
    commit();
  });
}

void Departure::give_up_match(const protocol::ReplyT&) {
  // Even a write that fails may reach the disk, so there is no way back from here.
  actor_.store.update_file_or_warn(
      [](protocol::WorldFileT& file) { file.move->phase = protocol::MovePhase::Leaving; });
  actor_.match.abandon();
  commit();
}

void Departure::commit() {
  if (actor_.store.has_unwritten_file()) actor_.store.retry();
  if (actor_.store.has_unwritten_file())
    return commit_later(Error(ErrorCode::Io, "", "the world's file cannot be written"));
  const auto& connect = actor_.host.options().fleet.connect;
  if (!connect) return send_clients_on();
  try {
    if (!link_) link_ = connect(server_address_);
  } catch (const std::exception&) {
    return commit_later(current_error(actor_.host.options().log));
  }
  protocol::SettleMoveT settle;
  settle.commit = true;
  send(request_about(id_, std::move(settle)), &Departure::on_committed);
}

void Departure::commit_later(const Error& cause) {
  close_link();
  hold_and_retry(cause.cause() + "; " + reason_to_hold());
  // The clients keep trying there, which is the only place where the match can go on.
  if (!actor_.store.has_unwritten_file()) send_clients_on();
  report(Error(cause.code(), cause.field(), cause.cause() + "; " + reason_to_hold()));
}

void Departure::hold_and_retry(const std::string& reason) {
  if (actor_.hosted.publish().held != printable(reason)) actor_.hosted.hold(reason);
  actor_.hosted.publish();
  actor_.requests.stop_deferring();
  retry_alarm_.ring_by(actor_.host.executor().now() + commit_retry_time);
}

void Departure::retry() {
  if (!has_left() || is_under_way() || actor_.hosted.is_destroyed()) return;
  is_committed_ ? remove_world() : commit();
}

void Departure::on_committed(const protocol::ReplyT&) {
  Host& host = actor_.host;
  is_committed_ = true;
  close_link();
  send_clients_on();
  const Duration pause = host.executor().now() - stopped_at_;
  ++host.metrics().departed_matches;
  host.options().log(
      LogLevel::Info, "match_departed",
      {{"world", id_.world},
       {"to", server_address_},
       {"tick", std::to_string(actor_.hosted.world().tick())},
       {"stopped_ms",
        has_stopped_match_ ? std::to_string(pause / std::chrono::milliseconds(1)) : "unknown"}});
  remove_world();
  report(std::nullopt);
}

void Departure::send_clients_on() {
  if (std::exchange(has_sent_clients_on_, true)) return;
  protocol::NoticeT notice;
  notice.moved_to = actor_.store.file().move->client_address;
  notice.message = "the match has moved to " + notice.moved_to;
  actor_.say_farewell(std::move(notice));
}

void Departure::remove_world() {
  MoveNotes& notes = actor_.host.move_notes();
  try {
    // The world's file sends clients on after a restart until the note does.
    notes.note_departure(id_.world, actor_.store.file(), actor_.store.owned_recordings());
    actor_.store.drop_recording();
  } catch (const std::exception&) {
    return hold_and_retry("its match runs on " + server_address_ +
                          ", and its removal waits for the disk: " +
                          current_error(actor_.host.options().log).cause());
  }
  notes.remove_unowned_recordings(id_.world);
  actor_.stop();
  actor_.leave_host();
}

void Departure::take_back() {
  if (is_committed_) actor_.hosted.require_not_held();
  // Before a restart, the move may have got as far as the note that has the recordings deleted.
  actor_.host.move_notes().forget_departure(id_);
  actor_.store.update_file(
      [](protocol::WorldFileT& file) { file.move->phase = protocol::MovePhase::Settled; });
  close_link();
  send_move_abort(actor_.host.context(), server_address_, id_);
  has_sent_clients_on_ = false;
  if (std::exchange(has_stopped_match_, false)) actor_.hosted.clock().resume();
}

}  // namespace reprise
