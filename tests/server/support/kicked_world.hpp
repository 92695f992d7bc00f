// A world whose whole history is known beforehand, so that any tick a server reports can be judged.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "reprise/replay/scene.hpp"
#include "server/support/messages.hpp"

namespace reprise {

/// `ball_scene`, with a kick at every fifth tick.
class KickedWorld {
 public:
  static constexpr std::uint64_t period_ticks = 5;

  static std::string kick(std::uint64_t tick) {
    const std::string side = tick % (2 * period_ticks) == 0 ? "" : "-";
    return R"("set_velocity": {"body": 2, "linear": [)" + side + "1, 0." + std::to_string(tick) +
           ", 0]}";
  }

  /// Takes a world at `tick` to the next kick, however often it is sent.
  static std::string step_from(std::uint64_t tick) {
    const std::uint64_t start = tick - tick % period_ticks;
    return R"({"expected_tick": )" + std::to_string(start) + R"(, "ticks": )" +
           std::to_string(period_ticks) + R"(, "commands": [{)" + kick(start) + "}]}";
  }

  /// The scene that kicks by itself until `last_tick`.
  static std::string scripted_scene(std::uint64_t last_tick) {
    std::string scene = R"({"script": [)";
    for (std::uint64_t tick = 0; tick < last_tick; tick += period_ticks) {
      scene += R"({"tick": )" + std::to_string(tick) + ", " + kick(tick) + "},";
    }
    return scene + "], " + ball_scene.substr(1);
  }

  /// There are no kicks from `last_tick` on.
  explicit KickedWorld(std::uint64_t last_tick = limits::max_tick) : last_tick_(last_tick) {}

  /// Returns nothing for a tick that was skipped.
  std::optional<std::uint64_t> hash_at(std::uint64_t tick) {
    while (hashes_.size() <= tick) {
      if (const auto skip = skips_.find(world_.tick()); skip != skips_.end()) {
        world_.skip_to_tick(skip->second);
      } else {
        kick_and_step();
      }
      hashes_.resize(world_.tick());
      hashes_.emplace_back(world_.hash());
    }
    return hashes_[tick];
  }

  /// Goes on from the state at `from` under the later number `to`, as a released world does.
  void skip(std::uint64_t from, std::uint64_t to) {
    skips_.erase(skips_.lower_bound(from), skips_.end());
    skips_[from] = to;
    world_ = Scene::from_json(ball_scene).make_world();
    hashes_ = {world_.hash()};
  }

 private:
  void kick_and_step() {
    if (world_.tick() % period_ticks == 0 && world_.tick() < last_tick_) {
      world_.apply(
          parse_json<protocol::BatchT>(R"({"commands": [{)" + kick(world_.tick()) + "}]}"));
    }
    world_.step();
  }

  std::uint64_t last_tick_;
  std::map<std::uint64_t, std::uint64_t> skips_;
  World world_ = Scene::from_json(ball_scene).make_world();
  std::vector<std::optional<std::uint64_t>> hashes_{world_.hash()};
};

}  // namespace reprise
