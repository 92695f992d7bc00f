#include "bot.hpp"

#include <algorithm>
#include <cmath>

#include "game.hpp"

namespace ball_game {
namespace {

/// The bytes of a Stick that points that way, at full strength from a length of 1.
reprise::Bytes stick_toward(double x, double z) {
  const double scale = 127 / std::max(std::hypot(x, z), 1.0);
  return {std::uint8_t(std::int8_t(x * scale)), std::uint8_t(std::int8_t(z * scale))};
}

}  // namespace

void think(reprise::PredictingSession& session) {
  const reprise::World& world = session.world();
  const std::uint64_t player = session.player();
  const auto self = world.body(runner_of(player)), target = world.body(ball);
  // Ten decisions a second, so that most ticks are predicted rightly.
  if (!self || !target || (world.tick() + player) % 6 != 0) return;

  const reprise::protocol::Vec3 &at = self->position(), &speed = self->linear_velocity();
  const double to_x = target->position().x() - at.x(), to_z = target->position().z() - at.z();
  // Get behind the ball, on its side away from the middle, and then go through it.
  const bool behind = to_x * attack_x(player) > 0.5;
  const double aim_x = to_x + (behind ? 0.5 : -2) * attack_x(player);
  const double aim_z = to_z + 0.1 * target->position().z();
  session.hold(stick_toward(aim_x - 0.4 * speed.x(), aim_z - 0.4 * speed.z()));
  if (behind && !world.body(shot_of(player))) session.send_once(stick_toward(9 * to_x, 9 * to_z));
}

}  // namespace ball_game
