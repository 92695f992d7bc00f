// A small game for the tests: pucks in a pit push a ball, shoot, and score.
#pragma once

#include "reprise/protocol/json.hpp"
#include "reprise/rules.hpp"
#include "support/objects.hpp"

namespace reprise::support {

inline constexpr Id pit_ball = 2;
inline constexpr std::uint64_t pit_goal_code = 1;
constexpr Id puck_of(Id player) { return 100 + player; }

struct PitMemory {
  std::uint64_t goals, shots, departures;
  /// By player: the tick at which its shot is taken away, or 0.
  std::uint64_t shot_ends[8];
};

inline World pit_world() {
  return world_of(parse_json<protocol::SceneT>(R"({
    "settings": {"max_contacts": 100},
    "geometry": [{"id": 1, "mesh": {
      "vertices": [[0, 0, 0], [-5, 2, -5], [-5, 2, 5], [5, 2, 5], [5, 2, -5]],
      "triangles": [[0, 1, 2], [0, 2, 3], [0, 3, 4], [0, 4, 1]]}}],
    "bodies": [
      {"id": 1, "type": "static", "shapes": [{"geometry": 1}]},
      {"id": 2, "position": [1, 2, 0],
       "shapes": [{"sphere": {"radius": 0.3}, "density": 100, "hit_events": true}]},
      {"id": 3, "type": "static", "shapes": [{"sphere": {"radius": 0.4}, "sensor": true}]},
      {"id": 4, "position": [-3, 1.5, 0], "shapes": [{"box": {"half_extents": [0.2, 0.2, 0.2]}}]}
    ]})"));
}

inline void play_puck(RulesTick& tick, PitMemory& memory, const protocol::PlayerT& player) {
  const World& world = tick.world();
  const Id puck = puck_of(player.id), shot = 200 + player.id;
  std::uint64_t& shot_end = memory.shot_ends[player.id];
  if (player.joined == world.tick()) {
    tick.apply(body_with(puck, protocol::BodyType::Dynamic, {double(player.id) - 3, 3, 1},
                         sphere_shape(0.25)));
  }
  if (shot_end != 0 && (shot_end <= world.tick() || player.leaving)) {
    tick.apply(destroy_body(shot));
    shot_end = 0;
  }
  if (player.leaving) {
    tick.apply(destroy_body(puck));
    ++memory.departures;
    return;
  }
  const protocol::Vec3 place = world.body(puck)->position();
  if (place.y() < -1) tick.apply(set_position(puck, {0, 3, 0}));
  if (player.held.size() == 2) {
    protocol::ApplyForceT push;
    push.body = puck;
    push.force = boxed(protocol::Vec3(player.held[0] - 128.0, 0, player.held[1] - 128.0));
    tick.apply(std::move(push));
  }
  if (player.once.empty() || shot_end != 0) return;
  auto body = body_with(shot, protocol::BodyType::Dynamic, {place.x(), place.y() + 0.5, place.z()},
                        sphere_shape(0.1));
  body.linear_velocity = boxed(protocol::Vec3(player.once[0] / 32.0 - 4, 0, 1));
  tick.apply(std::move(body));
  shot_end = world.tick() + 30;
  ++memory.shots;
}

inline void pit_rules(RulesTick& tick) {
  auto& memory = tick.memory_as<PitMemory>();
  for (const protocol::PlayerT& player : tick.world().players()) play_puck(tick, memory, player);
  bool restart = tick.world().body(pit_ball)->position().y() < -1;
  for (const protocol::EventT& event : tick.world().events()) {
    if (event.kind != protocol::EventKind::SensorBegin || event.body_b != pit_ball) continue;
    protocol::RaiseEventT goal;
    goal.code = pit_goal_code;
    goal.subject = ++memory.goals;
    restart = tick.apply(goal);
  }
  if (restart) tick.apply(set_position(pit_ball, {1.5, 2, double(memory.goals % 3) - 1}));
}

inline PitMemory pit_memory(const World& world) {
  PitMemory memory{};
  std::ranges::copy(world.memory(), reinterpret_cast<std::uint8_t*>(&memory));
  return memory;
}

}  // namespace reprise::support
