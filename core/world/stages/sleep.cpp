// The step's stage that puts still islands to sleep.

#include "world/operations/waking.hpp"
#include "world/stages/stages.hpp"

namespace reprise {
namespace {

/// A body is still while no point of it is faster than this: under a millimetre a frame.
constexpr Real still_speed_m_per_s = Real(0.05);
/// Long enough that a thrown or swinging body is not caught at its turning point.
constexpr double time_to_sleep_s = 0.5;
/// Above what is left of the speed of a body that presses against a stop.
constexpr Real carried_speed_m_per_s = Real(0.002);

bool is_moving(const Body& body) {
  return !(body.linear_velocity == Vec3{} && body.angular_velocity == Vec3{});
}

void find_awake_islands(WorldState& world, std::span<const Index> islands, Index count) {
  // A kinematic body that stays awake is in no one's island, but nothing that it carries may sleep.
  for (const Index slot : world.awake_kinematic) {
    const Body& body = world.bodies[slot];
    if (body.allow_sleep && !is_moving(body)) continue;
    for_each_linked(world, body, [&](Index other) { world.bodies[other].still_ticks = 0; });
  }
  const double ticks_to_sleep = time_to_sleep_s * world.settings.tick_rate;
  world.awake_islands.assign(count, 0);
  for (Index place = 0; place < world.awake.size(); ++place) {
    if (world.awake_islands[islands[place]] != 0) continue;
    const Body& body = world.bodies[world.awake[place]];
    if (!body.allow_sleep ||
        (body.type == BodyType::Kinematic ? is_moving(body) : body.still_ticks < ticks_to_sleep)) {
      world.awake_islands[islands[place]] = 1;
    }
  }
}

}  // namespace

void stay_awake_if_carried(Body& body) {
  if (length(body.linear_velocity) > carried_speed_m_per_s) body.still_ticks = 0;
}

void advance_sleep_timer(Body& body, const Motion& motion, Real tick_rate_hz) {
  // Being pushed out of an overlap moves a body without giving it speed.
  const Real speed = max(length(body.linear_velocity) + body.reach * length(body.angular_velocity),
                         tick_rate_hz * length(motion.shift));
  const bool still = body.type == BodyType::Dynamic && speed < still_speed_m_per_s;
  constexpr std::uint32_t longest = 1U << 30;
  body.still_ticks = still ? min(body.still_ticks + 1, longest) : 0;
}

void put_islands_to_sleep(WorldState& world, std::span<const Index> islands, Index count) {
  if (!world.settings.sleep) return;
  find_awake_islands(world, islands, count);
  const std::size_t before = world.awake.size();
  // Backward, so that the body which fills a vacated place has been seen already.
  for (auto place = Index(before); place-- > 0;) {
    if (world.awake_islands[islands[place]] != 0) continue;
    fall_asleep(world, world.awake[place]);
  }
  if (world.awake.size() < before) prune_active_lists(world);
}

}  // namespace reprise
