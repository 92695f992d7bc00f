// Four bots play the ball game through a server, each with a predicting client of its own.
//
// Usage: example-ball-game [HOST:PORT [TICKS [SPEED [BOTS]]]]
// The server must run with --rules ball-game-rules.so, and its token may be in $REPRISE_TOKEN. With
// fewer bots, this prints a pass for each other player and waits for them.
#include <chrono>
#include <cstdlib>
#include <iostream>
#include <reprise/c_rules.hpp>
#include <reprise/match_client.hpp>
#include <reprise/plain/math.hpp>
#include <reprise/reprise.hpp>
#include <thread>

#include "game.hpp"

namespace {

using namespace reprise;

const std::string world_name = "ball-game";

/// The backend's part: it makes the world, and a pass for each player.
std::vector<std::string> start_match(Client& owner) {
  owner.create_world(world_name, ball_game::arena, world_name);
  protocol::StartMatchT start;
  start.with_rules = true;
  start.settings = std::make_unique<protocol::MatchSettingsT>();
  // On one machine nobody is left behind, so the match may as well wait for every input.
  start.settings->deadline_ticks = 0;
  owner.call(world_name, std::move(start));
  std::vector<std::string> passes;
  for (Id player = 1; player <= ball_game::player_count; ++player)
    passes.push_back(owner.invite(world_name, protocol::Role::Player, player));
  return passes;
}

/// Looks at the predicted world, as a person looks at the screen, and gives the session its input.
/// Unlike the rules it need not be deterministic, since only its input is shared.
void think(PredictingSession& session) {
  using namespace ball_game;
  const World& world = session.world();
  const Id player = session.player();
  const auto self = world.body_state(runner_of(player)), target = world.body_state(ball);
  // Ten decisions a second, so that most ticks are predicted rightly.
  if (!self || !target || (world.tick() + player) % 6 != 0) return;
  const auto stick = [](Vec3 way) {
    way = 127 * clamp_length({way.x, 0, way.z}, 1);
    return to_bytes(Stick{std::int8_t(way.x), std::int8_t(way.z)});
  };
  // Get behind the ball, on its side away from the middle, and then go through it.
  const Vec3 to_ball = target->position - self->position;
  const bool behind = to_ball.x * attack_x(player) > 0.5;
  const Vec3 beside{(behind ? 0.5 : -2) * attack_x(player), 0, 0.1 * target->position.z};
  session.hold(stick(to_ball + beside - 0.4 * self->linear_velocity));
  if (behind && !world.body_state(shot_of(player))) session.send_once(stick(9 * to_ball));
}

/// What a player hears and sees. A sound plays when predicted; a goal is shown once confirmed.
struct Screen {
  void show(const MatchUpdate& update) {
    for (const auto& [key, status, event] : update.events) {
      if (status == EventStatus::Predicted && event.kind == EventKind::Hit) ++sounds;
      if (status != EventStatus::Confirmed) continue;
      if (event.code == ball_game::shot_event) ++shots;
      if (event.code != ball_game::goal_event) continue;
      ++score.at(event.subject);
      std::cout << "tick " << event.tick << ": goal, " << score[0] << " - " << score[1] << '\n';
    }
  }

  std::array<int, 2> score{};
  int sounds = 0, shots = 0;
};

int play(const std::string& address, std::uint64_t ticks, double speed, std::size_t bots) {
  const char* token = std::getenv("REPRISE_TOKEN");
  Client owner(address, {.token = token != nullptr ? token : ""});
  std::vector<MatchClient> players;
  for (const std::string& pass : start_match(owner)) {
    const MatchClientOptions options{{.token = pass}, {.rules = rules_from_c(reprise_rules_v1)}};
    if (players.size() < std::max<std::size_t>(bots, 1)) {
      players.emplace_back(address, world_name, options);
    } else {
      std::cout << "a player may join with the pass " << pass << std::endl;
    }
  }
  while (owner.read_state(world_name).info->match->peers < ball_game::player_count)
    std::this_thread::sleep_for(std::chrono::milliseconds(50));
  owner.set_clock(world_name, protocol::ClockMode::RealTime, speed);

  Screen screen;
  const std::chrono::duration<double> period(1 / (60 * speed));
  const auto start = std::chrono::steady_clock::now();
  for (int frame = 1; players[0].world().confirmed_tick() < ticks; ++frame) {
    for (MatchClient& player : players) {
      if (player.ending()) throw std::runtime_error(*player.ending());
      think(player.session());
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
                argc > 2 ? std::stoull(argv[2]) : 1800, argc > 3 ? std::stod(argv[3]) : 1,
                argc > 4 ? std::stoul(argv[4]) : ball_game::player_count);
  } catch (const std::exception& error) {
    std::cerr << "example-ball-game: " << error.what() << '\n';
    return 2;
  }
}
