#include "reprise/match_client.hpp"

#include <algorithm>
#include <utility>

#include "match_joining.hpp"
#include "reprise/limits.hpp"
#include "reprise/protocol/text.hpp"

namespace reprise {
namespace {

/// A request that succeeds is not answered to `poll`, so only the ids of this many are kept. They
/// span a minute at 60 Hz.
constexpr std::size_t max_remembered_exchanges = 4096;

constexpr const char* waiting_reason = "the match waits for its players";

std::optional<std::string> reason_to_wait(const protocol::WorldInfoT& info) {
  if (!info.held.empty()) return info.held;
  if (!info.stalled.empty()) return info.stalled;
  if (info.clock == protocol::ClockMode::Paused) return "the world's clock is paused";
  if (info.match && !info.match->awaited_players.empty()) return waiting_reason;
  return std::nullopt;
}

}  // namespace

MatchClient::MatchClient(std::string address, std::string world, MatchClientOptions options)
    : MatchClient(detail::join_match({std::move(address), world, options.connection,
                                      detail::join_request(options, options.player)}),
                  world, options) {}

MatchClient::MatchClient(detail::JoinedMatch joined, std::string& world,
                         MatchClientOptions& options)
    : address_(std::move(joined.address)),
      world_(std::move(world)),
      options_(std::move(options)),
      client_(std::move(joined.client)),
      join_(joined.request),
      session_(joined.welcome, options_.geometry, options_.session) {
  note_welcome(joined.welcome);
}

MatchClient::MatchClient(MatchClient&&) noexcept = default;
MatchClient& MatchClient::operator=(MatchClient&&) noexcept = default;
MatchClient::~MatchClient() = default;

bool MatchClient::is_waiting() const { return interruption_ == waiting_reason; }

void MatchClient::note_welcome(const protocol::MatchWelcomeT& welcome) {
  joined_tick_ = welcome.host_tick;
  old_ending_.reset();
  report_refused_ = false;
  if (!welcome.waiting) return;
  interruption_ = waiting_reason;
  interrupted_tick_ = welcome.host_tick;
}

void MatchClient::take_over(detail::JoinedMatch joined) {
  session_.rejoin(joined.welcome, options_.geometry);
  address_ = std::move(joined.address);
  client_ = std::move(joined.client);
  join_ = joined.request;
  rejoin_.reset();
  exchange_ids_.clear();
  report_id_ = 0;
  ending_ = interruption_ = std::nullopt;
  result_.reset();
  match_result_.reset();
  failed_move_.reset();
  note_welcome(joined.welcome);
}

protocol::JoinMatchT MatchClient::request_to_rejoin() {
  options_.geometry.add(session_.world());
  // A player who has been taken out must not be brought back by a desync or a move.
  return detail::join_request(options_, session_.is_playing() ? options_.player : 0);
}

void MatchClient::begin_move(const std::string& moved_to) {
  if (ending_ || !is_listening()) return;
  rejoin_.reset();
  try {
    address_ = detail::address_after_move(address_, printable(moved_to));
  } catch (const Error& error) {
    failed_move_ = error;
    throw;
  }
  interruption_ = "the match is moving to " + address_;
  move_ = std::make_unique<detail::BackgroundJoin>(
      detail::JoinPlan{address_, world_, options_.connection, request_to_rejoin()});
}

void MatchClient::finish_move() {
  try {
    take_over(std::exchange(move_, nullptr)->take());
  } catch (const Error& error) {
    interruption_.reset();
    end_if_mismatched(error);
    if (!ending_) failed_move_ = error;
    throw;
  }
}

void MatchClient::end_if_mismatched(const Error& refusal) {
  if (refusal.code() == ErrorCode::VersionMismatch) ending_ = refusal.cause();
}

bool MatchClient::outlasts(const Error& refusal) {
  if (!detail::is_passing(refusal)) return false;
  if (!interruption_) {
    interruption_ = refusal.cause();
    interrupted_tick_ = world().confirmed_tick();
  }
  return true;
}

void MatchClient::take_notice(std::uint64_t id, const protocol::NoticeT& notice) {
  using Kind = protocol::NoticeKind;
  // A server of 0.1.0 sends them under the subscription's id, if the connection has one.
  const bool is_own = notice.info && notice.info->name == world_;
  if (notice.kind == Kind::Ended) {
    if (is_own && !notice.moved_to.empty()) return begin_move(notice.moved_to);
    if (id == join_.id) (rejoin_ ? old_ending_ : ending_) = notice.message;
    if (rejoin_ && id == rejoin_->id) ending_ = notice.message;
    if (!is_own) return;
    if (const auto& match = notice.info->match; match && match->finished)
      result_ = GameResult{match->finish_tick, match->result};
    if (!notice.result) return;
    match_result_ = *notice.result;
    ending_ = notice.message;
    interruption_.reset();
    return;
  }
  if (!is_own) return;
  if (notice.kind == Kind::TickFailed || notice.kind == Kind::Stalled) {
    interruption_ = notice.message;
  } else if (notice.kind == Kind::Resumed || notice.kind == Kind::ClockChanged) {
    interruption_ = reason_to_wait(*notice.info);
  } else {
    return;
  }
  interrupted_tick_ = notice.info->tick;
}

void MatchClient::take_pushes() {
  while (is_listening()) {
    const std::optional<protocol::ReplyT> reply = client_.poll();
    if (!reply) return;
    // What was under way when the server let go of this peer is refused too.
    if (const auto* failure = reply->outcome.AsFailure(); failure && !ending_ && !old_ending_) {
      const Error refusal(failure->code, failure->field, failure->message);
      const bool is_report = reply->id == report_id_;
      const bool is_own = is_report || std::ranges::binary_search(exchange_ids_, reply->id);
      if (!failure->moved_to.empty()) {
        if (!is_own) throw MovedMatch(refusal, failure->moved_to);
        return begin_move(failure->moved_to);
      }
      if (!is_own || !outlasts(refusal)) throw Error(refusal);
      report_refused_ = report_refused_ || is_report;
    }
    if (const auto* notice = reply->outcome.AsNotice()) take_notice(reply->id, *notice);
    if (const auto* news = reply->outcome.AsMatchMessages(); news && reply->id == join_.id) {
      for (const auto& message : news->messages) session_.receive(message->bytes);
    }
  }
}

void MatchClient::take_welcome() {
  // It is cleared first, so that a refusal is thrown only once.
  const auto asked = std::exchange(rejoin_, std::nullopt);
  if (!asked) return;
  std::optional<protocol::MatchWelcomeT> welcome;
  try {
    welcome = client_.try_receive(*asked);
    if (welcome) detail::require_same_rules(detail::join_request(options_, {}), *welcome);
  } catch (const MovedMatch& moved) {
    take_pushes();
    return begin_move(moved.moved_to());
  } catch (const Error& refusal) {
    if (old_ending_) ending_ = std::exchange(old_ending_, std::nullopt);
    end_if_mismatched(refusal);
    if (refusal.code() == ErrorCode::VersionMismatch) throw;
    // This throws if the connection is lost, and otherwise finds out whether the match has ended.
    take_pushes();
    if (!ending_ && !move_ && !outlasts(refusal)) throw;
    return;
  }
  if (!welcome) {
    rejoin_ = asked;
    return;
  }
  quick_desyncs_ = has_desynced_at_once() ? quick_desyncs_ + 1 : 0;
  session_.rejoin(*welcome, options_.geometry);
  join_ = *asked;
  note_welcome(*welcome);
  ++resynchronisations_;
}

bool MatchClient::has_desynced_at_once() const {
  const protocol::MatchSettingsT& settings = session_.settings();
  const std::optional<std::uint64_t> tick = session_.desync_tick();
  return tick &&
         *tick <= joined_tick_ + settings.check_interval_ticks + settings.max_prediction_ticks;
}

void MatchClient::send_news() {
  protocol::ExchangeT exchange;
  for (Bytes& bytes : session_.take_messages()) {
    exchange.messages.emplace_back(std::make_unique<protocol::MatchMessageT>())->bytes =
        std::move(bytes);
  }
  if (exchange_ids_.size() == max_remembered_exchanges) exchange_ids_.pop_front();
  exchange_ids_.push_back(client_.post(world_, std::move(exchange)));
  if (std::optional<WantedState> wanted = session_.take_wanted_state()) {
    protocol::ReportStateT report;
    report.tick = wanted->tick;
    report.snapshot = std::move(wanted->snapshot);
    report_id_ = client_.post(world_, std::move(report));
  }
  // The server asks for a state only once, so if it has refused that, the report goes without.
  if (!session_.should_resynchronise() && !report_refused_) return;
  if (has_desynced_at_once() && quick_desyncs_ + 1 >= limits::max_quick_desyncs) {
    ending_ = "this client has desynced at once after each of " +
              std::to_string(limits::max_quick_desyncs) +
              " joins, so its rules are not the match's";
    return;
  }
  rejoin_ = client_.send(world_, request_to_rejoin());
}

const MatchUpdate& MatchClient::update() {
  if (failed_move_) throw Error(*failed_move_);
  if (move_ && move_->is_done()) finish_move();
  if (is_listening()) take_welcome();
  take_pushes();
  if (match_result_) {
    // A spectator is a few ticks behind those that it has been sent.
    const std::uint64_t behind =
        std::max(match_result_->last_tick, world().tick()) - world().tick();
    return session_.advance(
        std::uint32_t(std::min<std::uint64_t>(behind, session_.settings().max_prediction_ticks)));
  }
  if (ending_ || rejoin_ || move_) return session_.advance(0);
  const MatchUpdate& update = session_.update();
  if (world().confirmed_tick() > interrupted_tick_) interruption_.reset();
  try {
    send_news();
  } catch (const Error&) {
    // A server that closes the connection may first have said that the match has moved or ended.
    take_pushes();
    if (is_listening()) throw;
  }
  return update;
}

void MatchClient::reconnect() {
  move_.reset();
  options_.geometry.add(session_.world());
  take_over(detail::join_match(
      {address_, world_, options_.connection, detail::join_request(options_, options_.player)}));
  quick_desyncs_ = 0;
}

void MatchClient::leave() {
  protocol::LeaveMatchT leave;
  leave.player = options_.player;
  for (std::uint32_t moves = 0; !match_result_; ++moves) {
    if (move_) finish_move();
    try {
      client_.call(world_, leave);
      ending_ = "the player has left";
      return;
    } catch (const Error&) {
      if (moves == limits::max_followed_moves) throw;
      take_pushes();
      if (is_listening()) throw;
    }
  }
}

}  // namespace reprise
