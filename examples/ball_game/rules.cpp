// The ball game's rules. This one file is built as the server's library of rules, and into the
// client. It links nothing of Reprise, and keeps nothing outside the world's memory.
#include <reprise.h>

#include <cstring>
#include <vector>

#include "game.hpp"

namespace ball_game {
namespace {

constexpr double run_force_n = 4000;
constexpr double shot_speed_m_per_s = 14;
constexpr std::uint64_t shot_life_ticks = 60;

struct Tick {
  const reprise_rules_api& api;
  reprise_world* world;
  Memory& memory;
  std::uint64_t number;

  /// Reads a whole list, such as `api.read_events`.
  template <class Item>
  std::vector<Item> all(reprise_status (*read)(reprise_world*, Item*, size_t, size_t,
                                               size_t*)) const {
    std::size_t count = 0;
    read(world, nullptr, sizeof(Item), 0, &count);
    std::vector<Item> items(count);
    read(world, items.data(), sizeof(Item), count, &count);
    return items;
  }
};

/// An input comes from a client, so it may be anything.
reprise_vec3 read_stick(reprise_bytes input, double strength) {
  Stick stick{};
  if (input.size == sizeof stick) std::memcpy(&stick, input.data, sizeof stick);
  return {stick.x * strength / 127, 0, stick.z * strength / 127};
}

void spawn_runner(const Tick& tick, std::uint64_t player) {
  reprise_body_def runner = REPRISE_BODY_DEF_DEFAULTS;
  runner.id = runner_of(player);
  runner.radius = 0.4;
  runner.position = {-4 * attack_x(player), 1, player <= 2 ? -1.5 : 2.5};
  tick.api.create_body(tick.world, &runner);
}

void shoot(const Tick& tick, const reprise_player& player) {
  reprise_body runner;
  if (tick.api.read_body(tick.world, runner_of(player.id), &runner, sizeof runner) != REPRISE_OK)
    return;
  const reprise_vec3 muzzle = read_stick(player.once, 0.6);
  reprise_body_def shot = REPRISE_BODY_DEF_DEFAULTS;
  shot.id = shot_of(player.id);
  shot.radius = 0.15;
  shot.bullet = 1;
  shot.position = {runner.position.x + muzzle.x, runner.position.y + 0.2,
                   runner.position.z + muzzle.z};
  shot.linear_velocity = read_stick(player.once, shot_speed_m_per_s);
  tick.api.create_body(tick.world, &shot);
  tick.api.raise_event(tick.world, shot_event, player.id);
  tick.memory.shot_ends[player.id] = tick.number + shot_life_ticks;
}

void play(const Tick& tick, const reprise_player& player) {
  if (player.joined == tick.number) spawn_runner(tick, player.id);
  std::uint64_t& shot_end = tick.memory.shot_ends[player.id];
  if (shot_end != 0 && (shot_end <= tick.number || player.leaving != 0)) {
    tick.api.destroy_body(tick.world, shot_of(player.id));
    shot_end = 0;
  }
  if (player.leaving != 0) {
    tick.api.destroy_body(tick.world, runner_of(player.id));
    return;
  }
  if (player.held.size > 0) {
    tick.api.apply_force(tick.world, runner_of(player.id), read_stick(player.held, run_force_n),
                         nullptr);
  }
  if (player.once.size > 0 && shot_end == 0) shoot(tick, player);
}

void count_goals(const Tick& tick) {
  for (const reprise_event& event : tick.all(tick.api.read_events)) {
    if (event.kind != REPRISE_SENSOR_BEGIN || event.body_b != ball) continue;
    const std::uint64_t team = event.body_a == goals[0] ? 0 : 1;
    ++tick.memory.score[team];
    tick.api.raise_event(tick.world, goal_event, team);
    const reprise_vec3 centre{0, 2, 0}, still{0, 0, 0};
    tick.api.set_pose(tick.world, ball, &centre, nullptr);
    tick.api.set_velocity(tick.world, ball, &still, &still);
  }
}

}  // namespace
}  // namespace ball_game

int reprise_rules_v1(const reprise_rules_api* api, reprise_world* world, void* /*user*/) {
  using namespace ball_game;
  void* memory = nullptr;
  std::uint64_t number = 0;
  if (api->use_memory(world, sizeof(Memory), &memory) != REPRISE_OK) return 1;
  api->read_tick(world, &number);
  const Tick tick{*api, world, *static_cast<Memory*>(memory), number};
  count_goals(tick);
  for (const reprise_player& player : tick.all(api->read_players)) {
    if (player.id <= player_count) play(tick, player);
  }
  return 0;
}
