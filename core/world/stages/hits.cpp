// Hit events: impacts that were fast enough, and that the solver really had to stop.

#include "world/stages/stages.hpp"

namespace reprise {
namespace {

Vec3 velocity_at(const Body& body, Vec3 arm) {
  return body.linear_velocity + cross(body.angular_velocity, arm);
}

void add_hit_candidate(WorldState& world, const ActivePair& entry) {
  const Pair& pair = world.pairs[entry.slot];
  const Body &a = world.bodies[entry.body_a], &b = world.bodies[entry.body_b];
  for (const Patch& patch : std::span(patches_of(world, entry.slot), pair.patch_count)) {
    const Tangents tangents = tangents_of(patch);
    const Vec3 normal = rotate(a.rotation, patch.normal);
    for (int i = 0; i < int(patch.point_count); ++i) {
      const Vec3 arm = rotate(a.rotation, arm_of(patch, tangents, i));
      const Real speed =
          max(dot(normal, velocity_at(a, centre_to_centre(a, b) + arm) - velocity_at(b, arm)),
              world.ordered_impacts.speed_at(patch, i));
      if (!(speed > world.settings.hit_threshold)) continue;
      world.hit_candidates.push_back({{EventKind::Hit, pair.key, patch.triangle,
                                       b.position + convert<double>(b.centre_offset + arm),
                                       a.id < b.id ? normal : -normal, speed},
                                      &patch.total_impulse[i]});
    }
  }
}

}  // namespace

void list_hit_candidates(WorldState& world) {
  for (const ActivePair& entry : world.active_pairs.entries) {
    if (entry.hit_events && entry.points != 0) add_hit_candidate(world, entry);
  }
}

void raise_hits(WorldState& world) {
  const Event* fastest = nullptr;
  for (const auto& [hit, impulse] : world.hit_candidates) {
    if (*impulse == 0) continue;
    if (fastest != nullptr && fastest->key != hit.key)
      world.pending_events.push_back(*std::exchange(fastest, nullptr));
    if (fastest == nullptr || hit.speed > fastest->speed) fastest = &hit;
  }
  if (fastest != nullptr) world.pending_events.push_back(*fastest);
  world.hit_candidates.clear();
}

}  // namespace reprise
