// The rules that bench/small_replay records. Each of six players rolls a ball by the first two
// bytes of its input, and has drones that the rules steer after that ball in every tick.
#include <reprise/kit.hpp>

namespace {

using namespace reprise;

constexpr std::uint64_t player_count = 6, drones_per_player = 10;
constexpr double run_force_n = 4000, drone_force_n_per_m = 40;

struct Memory {
  double distance_m[player_count];
};

void play(Tick& tick, Memory& memory) {
  for (const Player& player : tick.read_players()) {
    if (player.id > player_count) continue;
    const std::uint64_t runner = 100 * player.id;
    for (std::uint64_t i = 0; player.joined == tick.number() && i <= drones_per_player; ++i) {
      tick.create_body({.id = runner + i,
                        .position = {2.0 * double(player.id) - 7, 1, double(i) - 5},
                        .linear_damping = 0.5,
                        .shapes = {sphere(i == 0 ? 0.4 : 0.15)}});
    }
    const auto self = tick.body_state(runner);
    if (!self || player.held.size() < 2) continue;
    const Vec3 stick{player.held[0] - 127.5, 0, player.held[1] - 127.5};
    tick.apply_force(runner, run_force_n / 127.5 * stick);
    memory.distance_m[player.id - 1] += length(self->linear_velocity) / 60;
    for (std::uint64_t drone = runner + 1; drone <= runner + drones_per_player; ++drone) {
      if (const auto state = tick.body_state(drone))
        tick.apply_force(drone, drone_force_n_per_m * (self->position - state->position));
    }
  }
}

}  // namespace

REPRISE_RULES(play, .name = "six-players", .version = "1")
