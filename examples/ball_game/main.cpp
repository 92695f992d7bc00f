// Four bots play the ball game through a server, each with a predicting client of its own.
//
// Usage: example-ball-game [HOST:PORT [TICKS [SPEED]]]
// The server must run with --rules ball-game-rules.so. It records the match as ball-game.rpl.
#include <chrono>
#include <iostream>
#include <thread>
#include <vector>

#include "bot.hpp"
#include "game.hpp"
#include "reprise/c_rules.hpp"
#include "reprise/match_client.hpp"

namespace {

using namespace reprise;

const std::string world_name = "ball-game";

/// The backend's part: it makes the world, and a pass for each player.
std::vector<std::string> start_match(Client& owner) {
  owner.create_world(world_name, ball_game::arena, world_name);
  protocol::StartMatchT start;
  start.with_rules = true;
  start.settings = std::make_unique<protocol::MatchSettingsT>();
  // The bots share one process, so none can be left behind, and the match may as well wait.
  start.settings->deadline_ticks = 0;
  owner.call(world_name, std::move(start));
  std::vector<std::string> passes;
  for (Id player = 1; player <= ball_game::player_count; ++player)
    passes.push_back(owner.invite(world_name, protocol::Role::Player, player));
  return passes;
}

/// What a player hears and sees. A sound plays when predicted; a goal is shown once confirmed.
struct Screen {
  void show(const MatchUpdate& update) {
    for (const auto& [key, status, event] : update.events) {
      if (status == protocol::EventStatus::Predicted && event.kind == protocol::EventKind::Hit)
        ++sounds;
      if (status != protocol::EventStatus::Confirmed) continue;
      if (event.code == ball_game::shot_event) ++shots;
      if (event.code != ball_game::goal_event) continue;
      ++score.at(event.subject);
      std::cout << "tick " << event.tick << ": goal, " << score[0] << " - " << score[1] << '\n';
    }
  }

  std::array<int, 2> score{};
  int sounds = 0, shots = 0;
};

int play(const std::string& address, std::uint64_t ticks, double speed) {
  Client owner(address);
  std::vector<MatchClient> players;
  for (const std::string& pass : start_match(owner)) {
    players.emplace_back(address, world_name,
                         MatchClientOptions{.connection = {.token = pass},
                                            .session = {.rules = rules_from_c(reprise_rules_v1)}});
  }
  owner.set_clock(world_name, protocol::ClockMode::RealTime, speed);

  Screen screen;
  const std::chrono::duration<double> period(1 / (60 * speed));
  const auto start = std::chrono::steady_clock::now();
  for (int frame = 1; players[0].world().confirmed_tick() < ticks; ++frame) {
    for (MatchClient& player : players) {
      if (player.ending()) throw std::runtime_error(*player.ending());
      ball_game::think(player.session());
      const MatchUpdate& update = player.update();
      if (&player == players.data()) screen.show(update);
    }
    std::this_thread::sleep_until(start + frame * period);
  }

  const auto match = std::move(owner.read_state(world_name).info->match);
  owner.destroy_world(world_name);
  std::cout << "final score " << screen.score[0] << " - " << screen.score[1] << ", after "
            << screen.shots << " shots and " << screen.sounds << " hits on the ball\n";
  for (MatchClient& player : players) {
    const MatchStatistics own = player.session().statistics();
    std::cout << "player " << player.session().player() << " rolled back " << own.rollbacks
              << " times, by up to " << own.deepest_rollback_ticks << " ticks\n";
  }
  std::cout << "the server compared " << match->checks_compared << " confirmed states and found "
            << match->desyncs << " desyncs\n";
  return match->desyncs == 0 ? 0 : 1;
}

}  // namespace

int main(int argc, char** argv) {
  try {
    return play(std::string(argc > 1 ? argv[1] : default_address),
                argc > 2 ? std::stoull(argv[2]) : 1800, argc > 3 ? std::stod(argv[3]) : 1);
  } catch (const std::exception& error) {
    std::cerr << "example-ball-game: " << error.what() << '\n';
    return 2;
  }
}
