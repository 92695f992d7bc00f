// The ball game's rules. This one file is the server's library, part of the native client, and the
// browser's WebAssembly module. It links nothing of Reprise.
#include <charconv>
#include <reprise/kit.hpp>

#include "game.hpp"

namespace ball_game {
namespace {

using namespace reprise;

constexpr double run_force_n = 4000, shot_speed_m_per_s = 14;
constexpr std::uint64_t shot_life_ticks = 60;

struct Memory {
  std::uint64_t score[2];
  /// By player: the tick at which its shot is taken away, or 0 if it has none.
  std::uint64_t shot_ends[player_count + 1];
  Random dice;
};

/// An input comes from a client, so it may be anything.
Vec3 direction_of(std::span<const std::uint8_t> input) {
  const Stick stick = from_bytes<Stick>(input).value_or(Stick{});
  return clamp_length(Vec3{double(stick.x), 0, double(stick.z)} / 127, 1);
}

void play_player(Tick& tick, const Player& player, std::uint64_t& shot_end) {
  const std::uint64_t runner = runner_of(player.id), shot = shot_of(player.id);
  if (player.joined == tick.number()) {
    const Vec3 start{-4 * attack_x(player.id), 1, player.id <= 2 ? -1.5 : 2.5};
    tick.create_body({.id = runner, .position = start, .shapes = {sphere(0.4)}});
  }
  if (shot_end != 0 && (shot_end <= tick.number() || player.leaving)) {
    tick.destroy_body(shot);
    shot_end = 0;
  }
  if (player.leaving) tick.destroy_body(runner);
  const auto self = tick.body_state(runner);
  if (!self) return;
  if (!player.held.empty()) tick.apply_force(runner, run_force_n * direction_of(player.held));
  if (player.once.empty() || shot_end != 0) return;
  const Vec3 aim = direction_of(player.once);
  tick.create_body({.id = shot,
                    .position = self->position + 0.6 * aim + Vec3{0, 0.2, 0},
                    .linear_velocity = shot_speed_m_per_s * aim,
                    .bullet = true,
                    .shapes = {sphere(0.15)}});
  tick.raise_event(shot_event, player.id);
  shot_end = tick.number() + shot_life_ticks;
}

/// The match's parameters may give the number of goals that wins.
void score_goal(Tick& tick, Memory& memory, const GameState& game, std::uint64_t team) {
  tick.raise_event(goal_event, team);
  tick.set_pose(ball, {0, 2, memory.dice.real(-1, 1)});
  tick.set_velocity(ball, {0, 0, 0}, {0, 0, 0});
  const std::string_view text = as_text(game.parameters);
  std::uint64_t winning_goals = 0;
  std::from_chars(text.data(), text.data() + text.size(), winning_goals);
  if (++memory.score[team] == winning_goals)
    tick.finish_game({.result = team == 0 ? "odd" : "even"});
}

void play(Tick& tick, Memory& memory) {
  const GameState game = tick.read_game({}).value_or(GameState{});
  if (tick.number() == game.start_tick) {
    memory.score[0] = memory.score[1] = 0;
    memory.dice = {game.seed};
  }
  for (const Event& event : tick.read_events()) {
    if (event.kind == EventKind::SensorBegin && event.body_b == ball)
      score_goal(tick, memory, game, event.body_a == goals[0] ? 0 : 1);
  }
  for (const Player& player : tick.read_players()) {
    if (player.id <= player_count) play_player(tick, player, memory.shot_ends[player.id]);
  }
}

}  // namespace
}  // namespace ball_game

REPRISE_RULES(ball_game::play, .name = "ball-game", .version = "2",
              .max_input_bytes = sizeof(ball_game::Stick),
              .fields = {REPRISE_FIELD(ball_game::Memory, score),
                         REPRISE_FIELD(ball_game::Memory, shot_ends)})
