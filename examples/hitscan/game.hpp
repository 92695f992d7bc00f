// The rules of a game in which players walk about and shoot each other with rays.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstring>

#include "reprise/rules.hpp"

namespace hitscan {

using namespace reprise;

inline constexpr Id max_players = 8, floor_body = 1;
inline constexpr double walk_m_per_s = 5, eye_height_m = 1.6, range_m = 100;
/// How far back a player may claim to have looked. It is 400 ms, which covers a round trip of
/// 150 ms with jitter and loss. It is also how long after taking cover a player can be hit.
inline constexpr std::uint32_t max_rewind_ticks = 24;
/// This is longer than the match's `event_slack_ticks`, so two hits are never taken for one.
inline constexpr std::uint64_t reload_ticks = 8;
inline constexpr std::uint64_t hit_code = 1;

constexpr Id body_of(Id player) { return 100 + player; }
/// A hit's event says who hit whom. A count of hits would change when a rollback adds an earlier
/// one.
constexpr std::uint64_t hit_subject(Id shooter, Id victim) { return 100 * shooter + victim; }
constexpr Id shooter_of(std::uint64_t subject) { return subject / 100; }

/// The held part of an input. Each axis goes from -100 to 100.
struct Stick {
  std::int8_t x, z;
};

/// The once part of an input. It has only whole numbers, so that any bytes are a valid shot.
struct Shot {
  /// The tick as of which the shooter saw the other players.
  std::uint64_t seen_tick;
  /// The point under the crosshair.
  std::int64_t x_mm, y_mm, z_mm;
};

struct Memory {
  /// Both are by player.
  std::uint64_t loaded_tick[max_players + 1], score[max_players + 1];
};

template <class Input>
std::optional<Input> read_input(const Bytes& bytes) {
  if (bytes.size() != sizeof(Input)) return std::nullopt;
  Input input;
  std::memcpy(&input, bytes.data(), sizeof input);
  return input;
}

inline std::unique_ptr<protocol::Vec3> vec3(double x, double y, double z) {
  return std::make_unique<protocol::Vec3>(x, y, z);
}

/// Returns the tick that a player gets who claims to have seen `claimed`.
inline std::uint64_t allowed_tick(const World& world, std::uint64_t claimed) {
  const std::uint64_t now = world.tick();
  return std::clamp(claimed, now - std::min<std::uint64_t>(now, max_rewind_ticks), now);
}

/// Returns the body that a shot hits, or 0.
inline Id cast_shot(const World& world, Id shooter, const Shot& shot) {
  // The shooter is where it is now, and its targets are where it saw them.
  const protocol::Vec3 feet = world.body(body_of(shooter))->position();
  protocol::CastRayT ray;
  ray.origin = vec3(feet.x(), feet.y() + eye_height_m, feet.z());
  const double x = double(shot.x_mm) / 1000 - ray.origin->x();
  const double y = double(shot.y_mm) / 1000 - ray.origin->y();
  const double z = double(shot.z_mm) / 1000 - ray.origin->z();
  const double scale = range_m / std::max(std::sqrt(x * x + y * y + z * z), 1e-3);
  ray.translation = vec3(scale * x, scale * y, scale * z);
  ray.filter = std::make_unique<protocol::QueryFilterT>();
  ray.filter->ignore = {body_of(shooter)};
  ray.filter->tick = allowed_tick(world, shot.seen_tick);
  protocol::QueryT query;
  query.kind.Set(std::move(ray));
  const protocol::QueryResultT result = world.query(query);
  return result.hits.empty() ? 0 : result.hits[0]->body;
}

inline void make_floor(RulesTick& tick) {
  protocol::BoxT box;
  box.half_extents = vec3(500, 1, 500);
  protocol::BodyDefT floor;
  floor.id = floor_body;
  floor.type = protocol::BodyType::Static;
  floor.position = vec3(0, -1, 0);
  floor.shapes.emplace_back(std::make_unique<protocol::ShapeDefT>())->kind.Set(std::move(box));
  tick.apply(std::move(floor));
}

inline void move_player(RulesTick& tick, const protocol::PlayerT& player) {
  if (player.joined == tick.world().tick()) {
    protocol::CharacterDefT character;
    character.id = body_of(player.id);
    character.position = vec3(0, 0, 6 * double(player.id));
    character.pose_history_ticks = max_rewind_ticks;
    tick.apply(std::move(character));
  }
  const Stick stick = read_input<Stick>(player.held).value_or(Stick{});
  const auto speed = [](double axis) { return walk_m_per_s * std::clamp(axis / 100, -1.0, 1.0); };
  protocol::MoveCharacterT move;
  move.body = body_of(player.id);
  move.velocity = vec3(speed(stick.x), 0, speed(stick.z));
  tick.apply(std::move(move));
}

inline void fire(RulesTick& tick, Id shooter, const Shot& shot) {
  auto& memory = tick.memory_as<Memory>();
  if (tick.world().tick() < memory.loaded_tick[shooter]) return;
  memory.loaded_tick[shooter] = tick.world().tick() + reload_ticks;
  const Id body = cast_shot(tick.world(), shooter, shot);
  if (body <= body_of(0)) return;
  ++memory.score[shooter];
  protocol::RaiseEventT hit;
  hit.code = hit_code;
  hit.subject = hit_subject(shooter, body - body_of(0));
  tick.apply(hit);
}

inline void rules(RulesTick& tick) {
  if (!tick.world().body(floor_body)) make_floor(tick);
  for (const protocol::PlayerT& player : tick.world().players()) {
    if (player.id > max_players) continue;
    move_player(tick, player);
    if (const auto shot = read_input<Shot>(player.once)) fire(tick, player.id, *shot);
    if (!player.leaving) continue;
    protocol::DestroyBodyT destroy;
    destroy.body = body_of(player.id);
    tick.apply(destroy);
  }
}

}  // namespace hitscan
