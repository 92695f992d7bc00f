// A host with declared rules and a stored level, for the tests of matches that CreateMatch makes.
#pragma once

#include "server/support/match_server.hpp"
#include "sessions/passes.hpp"

namespace reprise {

/// These score as `scoring_rules` do, and finish the game after as many ticks as its parameters
/// say.
inline Rules versioned_rules(const std::string& version = "1", const std::string& name = "tally") {
  const auto play_tick = [scoring = scoring_rules()](RulesTick& tick) {
    scoring(tick);
    const GameInfo& game = tick.world().game();
    if (game.parameters_text() != std::to_string(tick.world().tick() - game.start_tick)) return;
    protocol::FinishGameT finish;
    finish.result = {'w', 'o', 'n'};
    tick.apply(std::move(finish));
  };
  return declare_rules(play_tick, {name, version, 1, {{"score", FieldType::U64}}});
}

/// Its level `pitch` is `ball_scene`.
struct LifeServer : RestartableServer {
  LifeServer() {
    offer({versioned_rules()});
    restart();
    client->create(ball_scene, "level");
    client->ask(R"("save_snapshot": {"name": "pitch"})", "level");
    client->info(R"("destroy_world": {})", "level");
  }

  /// Makes these declared rules the ones that the next start or ReloadRules finds.
  void offer(const std::vector<Rules>& libraries) {
    RulesScan scan;
    for (const Rules& rules : libraries) {
      LoadedRules& loaded = scan.found.emplace_back(LoadedRules{.rules = rules});
      loaded.identity.name = rules_info(rules)->name;
      loaded.identity.version = rules_info(rules)->version;
    }
    options.scan_rules = [this] { return libraries_found; };
    libraries_found = std::move(scan);
  }

  /// `fields` are those of CreateMatch besides the world and the level.
  protocol::ReplyT try_match(const std::string& fields, const std::string& world = "w") {
    return client->ask(
        R"("create_match": {"world": ")" + world + R"(", "level": "pitch", )" + fields + "}", "");
  }
  protocol::NewMatchT create_match(const std::string& fields, const std::string& world = "w") {
    protocol::ReplyT reply = try_match(fields, world);
    if (reply.outcome.AsNewMatch() == nullptr) throw std::runtime_error(message_of(reply));
    return std::move(*reply.outcome.AsNewMatch());
  }
  protocol::WorldInfoT info(const std::string& world = "w") {
    return *client->read("{}", world).info;
  }

  /// Lets the players play at 60 Hz. One whose match has ended is passed over.
  void play(const std::vector<MatchPlayer*>& players, int ticks) {
    for (int tick = 0; tick < ticks; ++tick) {
      for (MatchPlayer* player : players) {
        if (host->find(world_of_token(player->token)))
          player->play_one_tick(static_cast<std::uint8_t>(1 + tick / 7));
      }
      executor.pass(std::chrono::microseconds(16'667));
    }
  }

  RulesScan libraries_found;
};

}  // namespace reprise
