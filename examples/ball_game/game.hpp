// What the ball game's rules and its clients agree on.
//
// Two teams of two roll about an arena and push a ball into the other's goal. Odd players attack
// toward +x. A player can shoot a small heavy ball, once every second.
#pragma once

#include <array>
#include <cstdint>

namespace ball_game {

inline constexpr std::uint64_t player_count = 4;

inline constexpr std::uint64_t ball = 1;
/// The sensors in which team 0 and team 1 score.
inline constexpr std::array<std::uint64_t, 2> goals = {2, 3};
constexpr std::uint64_t runner_of(std::uint64_t player) { return 100 + player; }
constexpr std::uint64_t shot_of(std::uint64_t player) { return 200 + player; }

constexpr std::uint64_t team_of(std::uint64_t player) { return 1 - player % 2; }
constexpr double attack_x(std::uint64_t player) { return team_of(player) == 0 ? 1 : -1; }

/// The held input is where to run, and the one-off input where to shoot. 127 is full strength.
struct Stick {
  std::int8_t x, z;
};

/// The codes of the game's events. The subject of a goal is the team, and of a shot the player.
inline constexpr std::uint64_t goal_event = 1, shot_event = 2;

inline constexpr const char* arena = R"({"bodies": [
  {"id": 1, "name": "ball", "position": [0, 2, 0], "linear_damping": 0.3, "shapes": [
    {"sphere": {"radius": 0.6}, "density": 20, "restitution": 0.6, "hit_events": true}]},
  {"id": 2, "name": "east goal", "type": "static", "position": [8, 1, 0], "shapes": [
    {"box": {"half_extents": [0.5, 3, 2.5]}, "sensor": true}]},
  {"id": 3, "name": "west goal", "type": "static", "position": [-8, 1, 0], "shapes": [
    {"box": {"half_extents": [0.5, 3, 2.5]}, "sensor": true}]},
  {"id": 4, "name": "arena", "type": "static", "shapes": [
    {"position": [0, -1, 0], "box": {"half_extents": [10, 1, 7]}},
    {"position": [0, 7, 0], "box": {"half_extents": [10, 1, 7]}},
    {"position": [9, 3, 0], "box": {"half_extents": [1, 3, 7]}},
    {"position": [-9, 3, 0], "box": {"half_extents": [1, 3, 7]}},
    {"position": [0, 3, 6], "box": {"half_extents": [10, 3, 1]}},
    {"position": [0, 3, -6], "box": {"half_extents": [10, 3, 1]}}]}]})";

}  // namespace ball_game
