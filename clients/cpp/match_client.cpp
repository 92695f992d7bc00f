#include "reprise/match_client.hpp"

#include <algorithm>
#include <utility>

namespace reprise {
namespace {

/// A request that succeeds is not answered to `poll`, so only the ids of this many are kept. They
/// span a minute at 60 Hz.
constexpr std::size_t max_remembered_exchanges = 4096;

std::optional<std::string> reason_to_wait(const protocol::WorldInfoT& info) {
  if (!info.held.empty()) return info.held;
  if (!info.stalled.empty()) return info.stalled;
  if (info.clock == protocol::ClockMode::Paused) return "the world's clock is paused";
  return std::nullopt;
}

}  // namespace

MatchClient::MatchClient(std::string address, std::string world, MatchClientOptions options)
    : address_(std::move(address)),
      world_(std::move(world)),
      options_(std::move(options)),
      client_(address_, options_.connection),
      join_(ask_to_join(client_, options_.player)),
      session_(client_.receive(join_), options_.geometry, options_.session) {}

Pending<protocol::MatchWelcomeT> MatchClient::ask_to_join(Client& client,
                                                          std::optional<Id> player) {
  protocol::JoinMatchT join;
  join.player = player;
  join.known_geometry = options_.geometry.hashes();
  return client.send(world_, std::move(join));
}

bool MatchClient::outlasts(const Error& refusal) {
  const ErrorCode code = refusal.code();
  if (code != ErrorCode::InUse && code != ErrorCode::Io && code != ErrorCode::LimitExceeded)
    return false;
  if (!interruption_) {
    interruption_ = refusal.cause();
    interrupted_tick_ = world().confirmed_tick();
  }
  return true;
}

void MatchClient::take_notice(std::uint64_t id, const protocol::NoticeT& notice) {
  using Kind = protocol::NoticeKind;
  if (notice.kind == Kind::Ended) {
    if (id == join_.id) (rejoin_ ? old_ending_ : ending_) = notice.message;
    if (rejoin_ && id == rejoin_->id) ending_ = notice.message;
    const protocol::MatchInfoT* match = notice.info ? notice.info->match.get() : nullptr;
    if (match != nullptr && match->finished && notice.info->name == world_)
      result_ = GameResult{match->finish_tick, match->result};
    return;
  }
  // A server of 0.1.0 sends them under the subscription's id, if the connection has one.
  if (!notice.info || notice.info->name != world_) return;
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
  while (const std::optional<protocol::ReplyT> reply = client_.poll()) {
    // What was under way when the server let go of this peer is refused too.
    if (const auto* failure = reply->outcome.AsFailure(); failure && !ending_ && !old_ending_) {
      const Error refusal(failure->code, failure->field, failure->message);
      const bool is_report = reply->id == report_id_;
      const bool is_own = is_report || std::ranges::binary_search(exchange_ids_, reply->id);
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
  } catch (const Error& refusal) {
    if (old_ending_) ending_ = std::exchange(old_ending_, std::nullopt);
    // This throws if the connection is lost, and otherwise finds out whether the match has ended.
    take_pushes();
    if (!ending_ && !outlasts(refusal)) throw;
    return;
  }
  if (!welcome) {
    rejoin_ = asked;
    return;
  }
  session_.rejoin(*welcome, options_.geometry);
  join_ = *asked;
  old_ending_.reset();
  report_refused_ = false;
  ++resynchronisations_;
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
  options_.geometry.add(session_.world());
  // A player who has been taken out must not be brought back by a desync.
  rejoin_ = ask_to_join(client_, session_.is_playing() ? options_.player : 0);
}

const MatchUpdate& MatchClient::update() {
  take_welcome();
  take_pushes();
  if (ending_ || rejoin_) return session_.advance(0);
  const MatchUpdate& update = session_.update();
  if (world().confirmed_tick() > interrupted_tick_) interruption_.reset();
  send_news();
  return update;
}

void MatchClient::reconnect() {
  options_.geometry.add(session_.world());
  Client client(address_, options_.connection);
  const auto join = ask_to_join(client, options_.player);
  session_.rejoin(client.receive(join), options_.geometry);
  client_ = std::move(client);
  join_ = join;
  rejoin_.reset();
  exchange_ids_.clear();
  report_id_ = 0;
  report_refused_ = false;
  ending_ = old_ending_ = interruption_ = std::nullopt;
  result_.reset();
}

void MatchClient::leave() {
  protocol::LeaveMatchT leave;
  leave.player = options_.player;
  client_.call(world_, leave);
  ending_ = "the player has left";
}

}  // namespace reprise
