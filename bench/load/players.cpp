// The players of `bench/serve matches`, for a server on a loopback port that has the ball game's
// rules.
//
//   bench-players PORT MATCHES CRATES
//
// It makes the matches in an arena with that many loose crates, prints `playing`, and plays each
// with four predicting clients until standard input closes. Then it ends the matches.

#include <poll.h>
#include <unistd.h>

#include <chrono>
#include <cstdio>
#include <random>
#include <reprise/c_rules.hpp>
#include <reprise/match_client.hpp>
#include <reprise/protocol/json.hpp>
#include <reprise/reprise.hpp>
#include <thread>

#include "examples/ball_game/game.hpp"

namespace reprise {
namespace {

constexpr std::chrono::duration<double> tick_period{1.0 / 60};
/// A player changes its stick ten times a second, and shoots once a second.
constexpr std::uint64_t stick_ticks = 6, shot_ticks = 60;
constexpr Id first_crate = 1000;

void store_level(Client& owner, std::size_t crates) {
  auto scene = parse_json<protocol::SceneT>(ball_game::arena);
  // The crates stay awake, so that each tick costs what a busy one does.
  scene.settings = std::make_unique<protocol::SettingsT>();
  scene.settings->sleep = false;
  for (std::size_t i = 0; i < crates; ++i) {
    auto crate = parse_json<protocol::BodyDefT>(
        R"({"shapes": [{"box": {"half_extents": [0.2, 0.2, 0.2]}, "density": 100}]})");
    crate.id = first_crate + i;
    const std::size_t column = i % 20, row = i / 20 % 12, layer = i / 240;
    crate.position = std::make_unique<protocol::Vec3>(-6.5 + 0.7 * static_cast<double>(column),
                                                      0.2 + 0.5 * static_cast<double>(layer),
                                                      -4 + 0.7 * static_cast<double>(row));
    scene.bodies.push_back(std::make_unique<protocol::BodyDefT>(std::move(crate)));
  }
  protocol::CreateWorldT creation;
  creation.source.Set(std::move(scene));
  owner.call("arena", std::move(creation));
  protocol::SaveSnapshotT save;
  save.name = "arena";
  owner.call("arena", std::move(save));
  owner.destroy_world("arena");
}

std::string match_name(std::size_t number) { return "match-" + std::to_string(number); }

bool has_input_closed() {
  pollfd input = {STDIN_FILENO, POLLIN, 0};
  return poll(&input, 1, 0) != 0;
}

void play_until_input_closes(std::vector<MatchClient>& players) {
  std::minstd_rand random(1);
  const auto stick = [&] {
    return to_bytes(
        ball_game::Stick{static_cast<std::int8_t>(random()), static_cast<std::int8_t>(random())});
  };
  const auto start = std::chrono::steady_clock::now();
  for (std::uint64_t frame = 0; !has_input_closed(); ++frame) {
    // Real players do not send in step, so they are spread over the tick.
    for (std::size_t i = 0; i < players.size(); ++i) {
      const double share = static_cast<double>(i) / static_cast<double>(players.size());
      std::this_thread::sleep_until(start + (static_cast<double>(frame) + share) * tick_period);
      MatchClient& player = players[i];
      if (const auto& ending = player.ending()) throw std::runtime_error(*ending);
      if ((frame + i) % stick_ticks == 0) player.session().hold(stick());
      if ((frame + i) % shot_ticks == 0) player.session().send_once(stick());
      player.update();
    }
  }
}

void play_matches(const std::string& address, std::size_t matches, std::size_t crates) {
  Client owner(address);
  store_level(owner, crates);
  std::vector<MatchClient> players;
  for (std::size_t number = 0; number < matches; ++number) {
    protocol::CreateMatchT request;
    request.world = match_name(number);
    request.level = "arena";
    request.recording_form = protocol::RecordingForm::Inputs;
    for (Id player = 1; player <= ball_game::player_count; ++player)
      request.players.push_back(player);
    const protocol::NewMatchT made = owner.call("", std::move(request));
    for (const auto& pass : made.passes) {
      players.emplace_back(
          address, match_name(number),
          MatchClientOptions{{.token = pass->token}, {.rules = rules_from_c(reprise_rules_v1)}});
    }
  }
  std::printf("playing\n");
  std::fflush(stdout);
  play_until_input_closes(players);
  for (std::size_t number = 0; number < matches; ++number)
    owner.call(match_name(number), protocol::EndMatchT{});
}

}  // namespace
}  // namespace reprise

int main(int argc, char** argv) {
  try {
    if (argc != 4) throw std::runtime_error("expected PORT MATCHES CRATES");
    reprise::play_matches(std::string("127.0.0.1:") + argv[1], std::stoul(argv[2]),
                          std::stoul(argv[3]));
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "bench-players: %s\n", error.what());
    return 2;
  }
}
