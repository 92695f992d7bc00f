#include "reprise/match_client.hpp"

namespace reprise {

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

void MatchClient::take_pushes() {
  while (const std::optional<protocol::ReplyT> reply = client_.poll()) {
    if (const auto* failure = reply->outcome.AsFailure()) {
      // What was under way when the server let go of this peer is refused too.
      if (!ending_) throw Error(failure->code, failure->field, failure->message);
    }
    if (reply->id != join_.id) continue;
    if (const auto* news = reply->outcome.AsMatchMessages()) {
      for (const auto& message : news->messages) session_.receive(message->bytes);
    }
    const auto* notice = reply->outcome.AsNotice();
    if (notice != nullptr && notice->kind == protocol::NoticeKind::Ended) ending_ = notice->message;
  }
}

void MatchClient::send_news() {
  protocol::ExchangeT exchange;
  for (Bytes& bytes : session_.take_messages()) {
    exchange.messages.emplace_back(std::make_unique<protocol::MatchMessageT>())->bytes =
        std::move(bytes);
  }
  client_.post(world_, std::move(exchange));
  if (std::optional<WantedState> wanted = session_.take_wanted_state()) {
    protocol::ReportStateT report;
    report.tick = wanted->tick;
    report.snapshot = std::move(wanted->snapshot);
    client_.post(world_, std::move(report));
  }
  if (!session_.should_resynchronise()) return;
  options_.geometry.add(session_.world());
  // A player who has been taken out must not be brought back by a desync.
  join_ = ask_to_join(client_, session_.is_playing() ? options_.player : 0);
  awaits_welcome_ = true;
}

const MatchUpdate& MatchClient::update() {
  if (awaits_welcome_) {
    // Cleared first, so that a refusal is thrown only once.
    awaits_welcome_ = false;
    if (const auto welcome = client_.try_receive(join_)) {
      session_.rejoin(*welcome, options_.geometry);
      ++resynchronisations_;
    } else {
      awaits_welcome_ = true;
    }
  }
  take_pushes();
  if (ending_ || awaits_welcome_) return session_.advance(0);
  const MatchUpdate& update = session_.update();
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
  awaits_welcome_ = false;
  ending_.reset();
}

void MatchClient::leave() {
  protocol::LeaveMatchT leave;
  leave.player = options_.player;
  client_.call(world_, leave);
  ending_ = "the player has left";
}

}  // namespace reprise
