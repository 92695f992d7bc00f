// The part of Departure that offers and sends a match, during which any failure lets it go on.

#include "sessions/departure.hpp"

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

/// The address goes into notices and logs as it is, and may be of a kind that only clients know.
void check_client_address(const char* field, const std::string& address) {
  if (address.size() > limits::max_name_bytes || printable(address) != address)
    throw Error(ErrorCode::InvalidValue, field, excerpt(address) + " is not an address");
}

Error match_has_ended() { return {ErrorCode::Cancelled, "", "the match has ended"}; }

}  // namespace

Departure::Departure(WorldActor& actor)
    : actor_(actor), retry_alarm_(actor, [this](Time) { retry(); }) {}

void Departure::require_movable() {
  actor_.match.get();
  actor_.hosted.require_changeable();
  if (actor_.match.is_over()) throw Error(ErrorCode::InUse, "", "the match is about to end");
}

void Departure::begin(const protocol::MoveMatchT& request, Done done) {
  const auto& connect = actor_.host.options().fleet.connect;
  if (!connect) throw Error(ErrorCode::NotFound, "", "this server cannot reach another");
  with_field_prefix("to", [&] { parse_address(request.to); });
  check_client_address("client_address", request.client_address);
  if (is_under_way()) throw Error(ErrorCode::InUse, "", "the match is being moved already");
  require_movable();
  // An offer makes the other server drop the attempts with lower numbers, so not even a crash may
  // let the number go back.
  actor_.store.update_file([](protocol::WorldFileT& file) {
    if (file.match_id.empty()) file.match_id = random_secret();
    const std::uint64_t number = file.move ? file.move->number + 1 : 1;
    file.move = std::make_unique<protocol::MoveStateT>();
    file.move->number = number;
  });
  read_move_from_file();
  copy_.reset();
  if (actor_.store.is_recording()) copy_.emplace(actor_.store, actor_.host.folder());
  link_ = connect(request.to);
  request_ = request;
  done_ = std::move(done);

  protocol::OfferMatchT offer;
  if (const auto& rules = actor_.store.file().rules)
    offer.rules = std::make_unique<protocol::RulesIdentityT>(*rules);
  offer.simulation_revision = actor_.hosted.world().revision();
  if (copy_) offer.recordings = copy_->names();
  send(request_about(id_, std::move(offer)), &Departure::on_accepted);
}

void Departure::read_move_from_file() {
  const protocol::WorldFileT& file = actor_.store.file();
  id_.world = actor_.hosted.name();
  id_.match = file.match_id;
  id_.number = file.move->number;
  server_address_ = file.move->server_address;
}

void Departure::send(protocol::RequestT request, Step next) {
  const auto on_reply = [this, weak = actor_.weak_from_this(), closed = closed_links_,
                         next](protocol::ReplyT reply) {
    const auto strand = weak.lock();
    if (!strand) return;
    strand->post(
        [this, closed, next, taken = std::make_shared<protocol::ReplyT>(std::move(reply))] {
          if (closed == closed_links_) take_reply(*taken, next);
        });
  };
  link_->send(std::move(request), on_reply);
}

void Departure::take_reply(const protocol::ReplyT& reply, Step next) {
  try {
    if (const protocol::FailureT* failure = reply.outcome.AsFailure()) {
      const Error refusal(failure->code, failure->field, failure->message);
      throw Error(refusal.code(), "to",
                  (has_left() ? server_address_ : request_.to) + ": " + refusal.what());
    }
    const bool is_offer = next == &Departure::on_accepted;
    if (reply.outcome.type !=
        (is_offer ? protocol::Outcome::OfferAccepted : protocol::Outcome::Done)) {
      throw Error(ErrorCode::Malformed, "to", "gave another kind of answer");
    }
    (this->*next)(reply);
  } catch (const std::exception&) {
    const Error error = current_error(actor_.host.options().log);
    has_left() ? commit_later(error) : abort(error);
  }
}

void Departure::require_same_match() const {
  if (actor_.store.file().match_id != id_.match) throw match_has_ended();
}

void Departure::on_accepted(const protocol::ReplyT& reply) {
  const protocol::OfferAcceptedT& accepted = *reply.outcome.AsOfferAccepted();
  const auto first_of = [](const std::string& given, const std::string& otherwise) {
    return given.empty() ? otherwise : given;
  };
  // `to` may lead to any of several servers, and the commit must reach this one.
  const std::string server_address = first_of(accepted.server_address, request_.to);
  with_field_prefix("to", [&] { parse_address(server_address); });
  server_address_ = server_address;
  check_client_address("to", accepted.client_address);
  require_same_match();
  actor_.store.update_file([&](protocol::WorldFileT& file) {
    file.move->server_address = server_address;
    file.move->client_address =
        first_of(request_.client_address, first_of(accepted.client_address, request_.to));
  });
  copy_next(reply);
}

void Departure::copy_next(const protocol::ReplyT&) {
  if (!has_stopped_match_) {
    require_same_match();
    require_movable();
    if (send_part()) return;
    stop_match();
  }
  if (!send_part()) prepare();
}

bool Departure::send_part() {
  std::optional<protocol::CopyRecordingT> part = copy_ ? copy_->next_part() : std::nullopt;
  if (!part) return false;
  send(request_about(id_, std::move(*part)), &Departure::copy_next);
  return true;
}

void Departure::stop_match() {
  if (actor_.requests.has_running_step())
    throw Error(ErrorCode::InUse, "", "the world is in the middle of a Step");
  has_stopped_match_ = true;
  stopped_at_ = actor_.host.executor().now();
  actor_.requests.defer();
  actor_.hosted.clock().suspend();
  if (copy_) copy_->end_at(actor_.hosted.confirmed_world());
}

void Departure::prepare() {
  HostedMatch& match = actor_.match.get();
  protocol::WorldFileT file = actor_.store.file();
  if (file.life) file.life->earlier_desyncs += match.info().desyncs;
  protocol::PrepareMoveT rest;
  rest.world_file = json_of(file);
  rest.snapshot = actor_.hosted.confirmed_world().snapshot();
  if (copy_) rest.follows = std::make_unique<protocol::PreviousRecordingT>(copy_->link());
  rest.unconfirmed =
      std::make_unique<protocol::UnconfirmedTicksT>(match.match().unconfirmed_ticks());
  const std::set<Id> connected = match.connected_players();
  rest.connected_players.assign(connected.begin(), connected.end());
  copy_.reset();
  send(request_about(id_, std::move(rest)), &Departure::give_up_match);
}

void Departure::abort(const Error& cause) {
  close_link();
  if (!server_address_.empty()) send_move_abort(actor_.host.context(), server_address_, id_);
  copy_.reset();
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
  if (is_under_way() && !has_left()) return abort(match_has_ended());
  close_link();
  if (!is_committed_) report(match_has_ended());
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
