// The rules of a game in which players walk about and shoot each other with rays.
#include <reprise/kit.hpp>

#include "game.hpp"

namespace hitscan {
namespace {

using namespace reprise;

void move_player(Tick& tick, const Player& player) {
  if (player.joined == tick.number()) {
    tick.create_character({.id = body_of(player.id),
                           .position = {0, 0, 6 * double(player.id)},
                           .pose_history_ticks = max_rewind_ticks});
  }
  const Stick stick = from_bytes<Stick>(player.held).value_or(Stick{});
  const Vec3 way = clamp_length({stick.x / 100.0, 0, stick.z / 100.0}, 1);
  tick.move_character(body_of(player.id), walk_m_per_s * way);
}

void fire(Tick& tick, Memory& memory, Id shooter, const Shot& shot) {
  const auto body = tick.body_state(body_of(shooter));
  if (!body || tick.number() < memory.loaded_tick[shooter]) return;
  memory.loaded_tick[shooter] = tick.number() + reload_ticks;
  // The shooter is where it is now, and its targets are where it saw them.
  const Vec3 eye = body->position + Vec3{0, eye_height_m, 0};
  const Vec3 aim = Vec3{double(shot.x_mm), double(shot.y_mm), double(shot.z_mm)} / 1000;
  const QueryFilter as_seen{.ignore = {body->id},
                            .tick = allowed_tick(tick.number(), shot.seen_tick)};
  for (const Hit& hit : tick.cast_ray({eye, range_m * normalize(aim - eye), as_seen})) {
    if (hit.body == floor_body) continue;
    ++memory.score[shooter];
    tick.raise_event(hit_code, hit_subject(shooter, hit.body - body_of(0)));
  }
}

void play(Tick& tick, Memory& memory) {
  if (!tick.body_state(floor_body)) {
    tick.create_body({.id = floor_body,
                      .type = BodyType::Static,
                      .position = {0, -1, 0},
                      .shapes = {box({500, 1, 500})}});
  }
  for (const Player& player : tick.read_players()) {
    if (player.id > max_players) continue;
    move_player(tick, player);
    if (const auto shot = from_bytes<Shot>(player.once)) fire(tick, memory, player.id, *shot);
    if (player.leaving) tick.destroy_body(body_of(player.id));
  }
}

}  // namespace
}  // namespace hitscan

REPRISE_RULES(hitscan::play, .name = "hitscan", .version = "1",
              .max_input_bytes = sizeof(hitscan::Shot),
              .fields = {REPRISE_FIELD(hitscan::Memory, score)})
