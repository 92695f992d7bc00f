#include "sessions/arrival.hpp"

#include <utility>

#include "sessions/world_actor.hpp"
#include "worlds/errors.hpp"

namespace reprise {

Arrival::Arrival(WorldActor& actor)
    : actor_(actor), alarm_(actor, [this](Time) { hold_if_pending(); }) {}

bool Arrival::is_pending() const {
  const auto& move = actor_.store.file().move;
  return move && move->phase == protocol::MovePhase::Arriving;
}

bool Arrival::is_pending_by(const protocol::MoveIdT& move) const {
  return is_pending() && !actor_.hosted.is_destroyed() && move_id().match == move.match &&
         move_id().number <= move.number;
}

std::string Arrival::reason_to_hold() {
  return "another server has sent its match, and has not yet said that it has given it up. "
         "The match may have gone on elsewhere, and DestroyWorld drops this copy. ReleaseWorld "
         "runs "
         "it here, which is safe only if that server and its data are gone for good, and no other "
         "server has the match or its result";
}

protocol::MoveIdT Arrival::move_id() const {
  protocol::MoveIdT id;
  id.world = actor_.hosted.name();
  id.match = actor_.store.file().match_id;
  id.number = actor_.store.file().move->number;
  return id;
}

void Arrival::await_commit(std::unique_ptr<protocol::UnconfirmedTicksT> unconfirmed,
                           std::set<Id> connected_players) {
  unconfirmed_ = std::move(unconfirmed);
  connected_players_ = std::move(connected_players);
  actor_.requests.defer();
  actor_.hosted.clock().suspend();
  has_suspended_clock_ = true;
  alarm_.ring_by(actor_.host.executor().now() +
                 std::chrono::milliseconds(limits::max_move_request_ms));
}

void Arrival::hold_if_pending() {
  if (!is_pending() || actor_.hosted.is_destroyed()) return;
  actor_.hosted.hold(reason_to_hold());
  actor_.hosted.publish();
  actor_.requests.stop_deferring();
}

void Arrival::mark_settled() {
  // The note has made the move final, so the other server need not wait for this write.
  actor_.store.update_file_later(
      [](protocol::WorldFileT& file) { file.move->phase = protocol::MovePhase::Settled; });
  actor_.post([this] {
    if (actor_.store.has_unwritten_file()) actor_.hosted.update_file_in_any_case([](auto&) {});
  });
  if (std::exchange(has_suspended_clock_, false)) actor_.hosted.clock().resume();
  actor_.requests.stop_deferring();
}

void Arrival::settle() {
  actor_.host.move_notes().note_arrival(move_id());
  mark_settled();
  ++actor_.host.metrics().arrived_matches;
  actor_.host.options().log(
      LogLevel::Info, "match_arrived",
      {{"world", actor_.hosted.name()}, {"tick", std::to_string(actor_.hosted.world().tick())}});
}

void Arrival::settle_if_committed() {
  if (!is_pending()) return;
  const protocol::MoveIdT move = move_id();
  if (actor_.host.move_notes().arrived_by(move.world, move.match) != move.number) return;
  actor_.store.update_file_or_warn(
      [](protocol::WorldFileT& file) { file.move->phase = protocol::MovePhase::Settled; });
}

void Arrival::commit() {
  settle();
  try {
    run_match();
  } catch (const std::exception&) {
    // The match is this server's by now, so the other one must still get its answer.
    if (actor_.match.is_running()) actor_.match.abandon();
    actor_.hosted.hold(current_error(actor_.host.options().log).cause() +
                       "; ReleaseWorld lets it go on");
  }
  actor_.hosted.publish();
}

void Arrival::run_match() {
  if (const std::optional<std::string> reason = actor_.reason_to_hold())
    return actor_.hosted.hold(*reason);
  const bool was_held = actor_.hosted.is_held();
  actor_.match.resume();
  if (was_held) actor_.hosted.release();
  const auto unconfirmed = std::move(unconfirmed_);
  if (!unconfirmed) return actor_.life.start();
  actor_.match.get().match().resume_from(*unconfirmed);
  actor_.hosted.update_stall();
  actor_.life.start_after_move(std::move(connected_players_));
}

void Arrival::discard() {
  MoveNotes& notes = actor_.host.move_notes();
  // A recovery may have added a recording.
  notes.note_copies(move_id(), actor_.store.owned_recordings());
  actor_.store.drop_recording();
  notes.remove_unowned_recordings(actor_.hosted.name());
  protocol::NoticeT notice;
  notice.message = "the match has stayed on the server that offered it";
  actor_.say_farewell(std::move(notice));
  actor_.stop();
  actor_.leave_host();
}

}  // namespace reprise
