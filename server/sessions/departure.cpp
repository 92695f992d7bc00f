#include "sessions/departure.hpp"

#include <algorithm>
#include <utility>

#include "platform/token.hpp"
#include "reprise/protocol/address.hpp"
#include "reprise/protocol/text.hpp"
#include "sessions/move_abort.hpp"
#include "sessions/world_requests.hpp"
#include "storage/json_of.hpp"
#include "worlds/errors.hpp"

namespace reprise {
namespace {

using protocol::MovePhase;

/// The strand reads this much of a recording between two ticks, which takes under a millisecond.
constexpr std::size_t copied_part_bytes = limits::max_recording_part_bytes / 4;
/// The time between attempts to tell the other server that the match is its own.
constexpr std::chrono::milliseconds commit_retry_time{500};

template <class Operation>
protocol::RequestT request_about(const protocol::MoveIdT& move, Operation operation) {
  operation.move = std::make_unique<protocol::MoveIdT>(move);
  protocol::RequestT request;
  request.operation.Set(std::move(operation));
  return request;
}

}  // namespace

Departure::Departure(WorldActor& actor)
    : actor_(actor), retry_alarm_(actor, [this](Time) {
        if (has_left() && !actor_.hosted.is_destroyed()) commit();
      }) {}

bool Departure::has_left() const {
  const auto& move = actor_.store.file().move;
  return move && move->phase == MovePhase::Leaving;
}

std::string Departure::reason_to_hold() const {
  return "its match has been given to " + actor_.store.file().move->server_address +
         ", which has not said that it runs it; this server keeps asking. ReleaseWorld takes the "
         "match back, which is safe only if that server and its data are gone for good";
}

void Departure::check_still_here(const protocol::Request& request) const {
  if (!has_sent_clients_on_) return;
  const bool is_remedy = request.operation_as_ReleaseWorld() || request.operation_as_DestroyWorld();
  if (!is_remedy || actor_.hosted.is_destroyed())
    throw WorldMoved(actor_.store.file().move->client_address);
}

protocol::MoveIdT Departure::move_id() const {
  protocol::MoveIdT id;
  id.world = actor_.hosted.name();
  id.match = actor_.store.file().match_id;
  id.number = actor_.store.file().move->number;
  return id;
}

void Departure::start() {
  const auto& move = actor_.store.file().move;
  if (!move || move->server_address.empty()) return;
  if (!has_left()) return send_move_abort(actor_.host.context(), move->server_address, move_id());
  // A crash may have come between renaming the file and syncing its folder.
  actor_.store.update_file_or_warn([](protocol::WorldFileT&) {});
  actor_.post([this] { commit(); });
}

void Departure::require_movable() {
  actor_.match.get();
  actor_.hosted.require_changeable();
  if (actor_.match.is_over()) throw Error(ErrorCode::InUse, "", "the match is about to end");
}

void Departure::begin(const protocol::MoveMatchT& request, Done done) {
  const auto& connect = actor_.host.options().fleet.connect;
  if (!connect) throw Error(ErrorCode::NotFound, "", "this server cannot reach another");
  with_field_prefix("to", [&] { parse_address(request.to); });
  if (request.client_address.size() > limits::max_name_bytes ||
      printable(request.client_address) != request.client_address) {
    throw Error(ErrorCode::InvalidValue, "client_address", "is not an address");
  }
  if (is_under_way()) throw Error(ErrorCode::InUse, "", "the match is being moved already");
  require_movable();
  actor_.store.update_file([](protocol::WorldFileT& file) {
    if (file.match_id.empty()) file.match_id = random_secret();
    const std::uint64_t number = file.move ? file.move->number + 1 : 1;
    file.move = std::make_unique<protocol::MoveStateT>();
    file.move->number = number;
  });
  recordings_.clear();
  if (actor_.store.is_recording()) recordings_ = actor_.store.run_recordings();
  sent_bytes_.clear();
  has_caught_up_ = false;
  request_ = request;
  done_ = std::move(done);
  link_ = connect(request.to);

  protocol::OfferMatchT offer;
  if (const auto& rules = actor_.store.file().rules)
    offer.rules = std::make_unique<protocol::RulesIdentityT>(*rules);
  offer.simulation_revision = actor_.hosted.world().revision();
  offer.recordings = recordings_;
  send(std::move(offer), &Departure::on_accepted);
}

template <class Operation>
void Departure::send(Operation operation, Step next) {
  const auto on_reply = [this, weak = actor_.weak_from_this(), closed = closed_links_,
                         next](protocol::ReplyT reply) {
    const auto strand = weak.lock();
    if (!strand) return;
    strand->post(
        [this, closed, next, taken = std::make_shared<protocol::ReplyT>(std::move(reply))] {
          if (closed == closed_links_) take_reply(*taken, next);
        });
  };
  link_->send(request_about(move_id(), std::move(operation)), on_reply);
}

void Departure::take_reply(const protocol::ReplyT& reply, Step next) {
  try {
    if (const protocol::FailureT* failure = reply.outcome.AsFailure()) {
      const std::string& address =
          has_left() ? actor_.store.file().move->server_address : request_.to;
      throw Error(failure->code, "to", address + ": " + failure->message);
    }
    (this->*next)(reply);
  } catch (const std::exception&) {
    const Error error = current_error(actor_.host.options().log);
    has_left() ? commit_later(error) : abort(error);
  }
}

void Departure::on_accepted(const protocol::ReplyT& reply) {
  const protocol::OfferAcceptedT* accepted = reply.outcome.AsOfferAccepted();
  if (accepted == nullptr) throw Error(ErrorCode::Malformed, "to", "gave another kind of answer");
  const auto first_of = [](const std::string& given, const std::string& otherwise) {
    return given.empty() ? otherwise : given;
  };
  // `to` may lead to any of several servers, and the commit must reach this one.
  const std::string server_address = first_of(accepted->server_address, request_.to);
  with_field_prefix("to", [&] { parse_address(server_address); });
  actor_.store.update_file([&](protocol::WorldFileT& file) {
    file.move->server_address = server_address;
    file.move->client_address =
        first_of(request_.client_address, first_of(accepted->client_address, request_.to));
  });
  copy_next(reply);
}

void Departure::copy_next(const protocol::ReplyT&) {
  if (!has_stopped_match_) {
    require_movable();
    if (actor_.store.is_recording() &&
        (recordings_.empty() || recordings_.back() != actor_.store.file().recording)) {
      recordings_ = actor_.store.run_recordings();
    }
    if (!has_caught_up_ && send_part()) return;
    stop_match();
  }
  if (!send_part()) prepare();
}

bool Departure::send_part() {
  for (const std::string& name : recordings_) {
    protocol::CopyRecordingT part;
    part.name = name;
    part.offset = sent_bytes_[name];
    const bool is_running = name == recordings_.back();
    if (is_running && ending_) {
      const auto rest = std::span(ending_->bytes).subspan(part.offset - ending_offset_);
      const auto taken = rest.first(std::min(rest.size(), copied_part_bytes));
      part.bytes.assign(taken.begin(), taken.end());
    } else {
      const std::unique_ptr<InputFile> file = actor_.host.folder().open_recording(name);
      if (file->size() <= part.offset) continue;
      part.bytes.resize(std::min<std::uint64_t>(file->size() - part.offset, copied_part_bytes));
      part.bytes.resize(file->read_at(part.offset, part.bytes));
      if (is_running && part.bytes.size() < copied_part_bytes) has_caught_up_ = true;
    }
    if (part.bytes.empty()) continue;
    sent_bytes_[name] += part.bytes.size();
    send(std::move(part), &Departure::copy_next);
    return true;
  }
  return false;
}

void Departure::stop_match() {
  if (actor_.requests.has_running_step())
    throw Error(ErrorCode::InUse, "", "the world is in the middle of a Step");
  has_stopped_match_ = true;
  stopped_at_ = actor_.host.executor().now();
  actor_.requests.defer();
  actor_.hosted.clock().suspend();
  if (!actor_.store.is_recording()) return;
  ending_offset_ = sent_bytes_[actor_.store.file().recording];
  ending_ = actor_.store.read_ending(actor_.hosted.confirmed_world(), ending_offset_);
}

void Departure::prepare() {
  HostedMatch& match = actor_.match.get();
  protocol::WorldFileT file = actor_.store.file();
  if (file.life) file.life->earlier_desyncs += match.info().desyncs;
  protocol::PrepareMoveT rest;
  rest.world_file = json_of(file);
  rest.snapshot = actor_.hosted.confirmed_world().snapshot();
  if (ending_) {
    rest.follows = std::make_unique<protocol::PreviousRecordingT>();
    rest.follows->name = ending_->link.name;
    rest.follows->last_tick = ending_->link.last_tick;
    rest.follows->checksum = ending_->link.checksum;
  }
  rest.unconfirmed =
      std::make_unique<protocol::UnconfirmedTicksT>(match.match().unconfirmed_ticks());
  const std::set<Id> connected = match.connected_players();
  rest.connected_players.assign(connected.begin(), connected.end());
  send(std::move(rest), &Departure::give_up_match);
}

void Departure::give_up_match(const protocol::ReplyT&) {
  // Even a write that fails may reach the disk, so there is no way back from here.
  actor_.store.update_file_or_warn(
      [](protocol::WorldFileT& file) { file.move->phase = MovePhase::Leaving; });
  actor_.match.abandon();
  commit();
}

void Departure::commit() {
  if (actor_.store.has_unwritten_file()) actor_.store.retry();
  if (actor_.store.has_unwritten_file())
    return commit_later(Error(ErrorCode::Io, "", "the world's file cannot be written"));
  const auto& connect = actor_.host.options().fleet.connect;
  if (!connect) return send_clients_on();
  if (!link_) link_ = connect(actor_.store.file().move->server_address);
  protocol::SettleMoveT settle;
  settle.commit = true;
  send(std::move(settle), &Departure::on_committed);
}

void Departure::on_committed(const protocol::ReplyT&) {
  Host& host = actor_.host;
  const std::string& name = actor_.hosted.name();
  send_clients_on();
  const Duration pause = host.executor().now() - stopped_at_;
  if (actor_.store.is_recording()) recordings_ = actor_.store.run_recordings();
  host.move_notes().note_departure(name, actor_.store.file(), recordings_);
  if (!actor_.store.file().recording.empty()) {
    actor_.close();
    host.folder().remove_world_file(name);
  }
  host.move_notes().remove_unowned_recordings(name);
  ++host.metrics().departed_matches;
  host.options().log(
      LogLevel::Info, "match_departed",
      {{"world", name},
       {"to", actor_.store.file().move->server_address},
       {"tick", std::to_string(actor_.hosted.world().tick())},
       {"stopped_ms",
        has_stopped_match_ ? std::to_string(pause / std::chrono::milliseconds(1)) : "unknown"}});
  const Done done = std::exchange(done_, {});
  actor_.stop();
  actor_.leave_host();
  done_ = done;
  report(std::nullopt);
}

void Departure::commit_later(const Error& cause) {
  close_link();
  if (!actor_.hosted.is_held()) actor_.hosted.hold(reason_to_hold());
  // The clients keep trying there, which is the only place where the match can go on.
  if (!actor_.store.has_unwritten_file()) send_clients_on();
  actor_.hosted.publish();
  actor_.requests.stop_deferring();
  report(Error(cause.code(), cause.field(), cause.cause() + "; " + reason_to_hold()));
  retry_alarm_.ring_by(actor_.host.executor().now() + commit_retry_time);
}

void Departure::send_clients_on() {
  if (std::exchange(has_sent_clients_on_, true)) return;
  protocol::NoticeT notice;
  notice.moved_to = actor_.store.file().move->client_address;
  notice.message = "the match has moved to " + notice.moved_to;
  actor_.say_farewell(std::move(notice));
}

void Departure::abort(const Error& cause) {
  close_link();
  const auto& move = actor_.store.file().move;
  if (move && !move->server_address.empty())
    send_move_abort(actor_.host.context(), move->server_address, move_id());
  ending_.reset();
  if (std::exchange(has_stopped_match_, false)) {
    actor_.hosted.clock().resume();
    actor_.hosted.update_stall();
    actor_.requests.stop_deferring();
  }
  ++actor_.host.metrics().failed_moves;
  actor_.host.options().log(LogLevel::Warning, "move_failed",
                            {{"world", actor_.hosted.name()}, {"cause", cause.cause()}});
  report(cause);
}

void Departure::cancel() {
  const Error cause(ErrorCode::Cancelled, "", "the match has ended");
  if (is_under_way() && !has_left()) return abort(cause);
  close_link();
  report(cause);
}

void Departure::take_back() {
  const protocol::MoveIdT given = move_id();
  protocol::MoveIdT own = given;
  own.number = actor_.host.move_notes().arrived_by(own.world, own.match);
  // This clears a note of the departure, which would have the recordings deleted.
  actor_.host.move_notes().note_arrival(own);
  actor_.store.update_file(
      [](protocol::WorldFileT& file) { file.move->phase = MovePhase::Settled; });
  close_link();
  send_move_abort(actor_.host.context(), actor_.store.file().move->server_address, given);
  ending_.reset();
  has_sent_clients_on_ = false;
  if (std::exchange(has_stopped_match_, false)) actor_.hosted.clock().resume();
}

void Departure::report(const std::optional<Error>& error) {
  const Done done = std::exchange(done_, {});
  if (!done) return;
  protocol::MatchMovedT moved;
  if (!error) moved.address = actor_.store.file().move->client_address;
  moved.tick = actor_.hosted.world().confirmed_tick();
  done(moved, error);
}

void Departure::close_link() {
  link_.reset();
  ++closed_links_;
}

void serve_move_request(WorldActor& actor, std::shared_ptr<Call> call) {
  const protocol::MoveMatchT request = unpacked(*call->request().operation_as_MoveMatch());
  const auto done = [asked = std::move(call)](const protocol::MatchMovedT& moved,
                                              const std::optional<Error>& error) {
    error ? asked->refuse(error->within("move_match")) : asked->answer(moved);
  };
  with_field_prefix("move_match", [&] { actor.departure.begin(request, done); });
}

}  // namespace reprise
