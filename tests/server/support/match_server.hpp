// A host with a match in the world `w`, and real predicting sessions as its players.
#pragma once

#include "reprise/predicting_session.hpp"
#include "server/support/restartable_server.hpp"

namespace reprise {

/// Each player's held byte adds to a score and pushes the ball. `bias` is a planted fault.
inline Rules scoring_rules(std::uint64_t bias = 0) {
  return [bias](RulesTick& tick) {
    for (const protocol::PlayerT& player : tick.world().players()) {
      if (player.held.empty()) continue;
      tick.memory_as<std::uint64_t>() += player.held[0] + bias;
      protocol::ApplyImpulseT push;
      push.body = 2;
      push.impulse = std::make_unique<protocol::Vec3>(player.held[0], 0, 0);
      tick.apply(std::move(push));
    }
  };
}

struct MatchServer : RestartableServer {
  explicit MatchServer(const std::string& clock, const std::string& settings = "{}",
                       Rules rules = scoring_rules()) {
    kill();
    options.rules = std::move(rules);
    start();
    client->info(R"("create_world": {"recording": "r", "clock": {"mode": ")" + clock +
                 R"("}, "scene": )" + ball_scene + "}");
    client->info(R"("start_match": {"settings": )" + settings + "}");
  }

  std::string pass_for(Id player) { return client->invite("player", player); }
  protocol::WorldInfoT info() { return *client->read().info; }
};

struct MatchPlayer {
  MatchPlayer(Host& host, std::string pass, Rules rules = scoring_rules())
      : token(std::move(pass)) {
    session.emplace(connect(host), geometry, SessionOptions{.rules = std::move(rules)});
  }

  protocol::MatchWelcomeT connect(Host& host) {
    link.emplace(host, token);
    return *link->ask(R"("join_match": {})").outcome.AsMatchWelcome();
  }

  void play_one_tick(std::uint8_t input) {
    for (const protocol::ReplyT& push : link->take_pushes()) {
      const auto* messages = push.outcome.AsMatchMessages();
      if (messages == nullptr) continue;
      for (const auto& message : messages->messages) session->receive(message->bytes);
    }
    session->hold({&input, 1});
    session->update();
    protocol::ExchangeT exchange;
    for (Bytes& bytes : session->take_messages()) {
      exchange.messages.emplace_back(std::make_unique<protocol::MatchMessageT>())->bytes = bytes;
    }
    EXPECT_EQ(verdict(link->ask_with(std::move(exchange))), "Done");
    if (std::optional<WantedState> wanted = session->take_wanted_state()) {
      protocol::ReportStateT report;
      report.tick = wanted->tick;
      report.snapshot = std::move(wanted->snapshot);
      EXPECT_EQ(verdict(link->ask_with(std::move(report))), "Done");
    }
  }

  std::string token;
  std::optional<LocalClient> link;
  GeometryCache geometry;
  std::optional<PredictingSession> session;
};

inline void play(MatchServer& server, std::initializer_list<MatchPlayer*> players, int ticks) {
  for (int tick = 0; tick < ticks; ++tick) {
    for (MatchPlayer* player : players) player->play_one_tick(static_cast<std::uint8_t>(tick / 7));
    server.executor.pass(std::chrono::microseconds(16'667));
  }
}

}  // namespace reprise
