// Seams between level static shapes.
//
// A body that slides from one onto the next meets the second one's edge or side, which is really
// buried in the floor. Such a patch is hidden from the solver when the same shape stands on another
// patch whose plane covers it, and nothing rises above that plane there.

#include <bit>

#include "collision/ray_cast.hpp"
#include "collision/tolerances.hpp"
#include "world/stages/stages.hpp"

namespace reprise {
namespace {

/// Two surfaces this close in height are level. A higher step is felt.
constexpr Real level_tolerance_m = Real(0.001);

/// Normals that differ by less would turn 5 m/s into under 5 mm/s.
constexpr Real least_tilt_rad = Real(0.001);
/// A patch that is tilted less may be bearing a body that rests across the seam. It is hidden only
/// while the body runs into it at this speed.
constexpr Real slight_tilt_rad = Real(0.1);
constexpr Real least_bump_m_per_s = Real(0.002);

/// How far to either side of a patch its surface is searched for a rise.
constexpr Real probe_reach_m = 2 * contact_margin_m;

/// How many of a body's patches are tried as the floor that buries the others, so that the work
/// does not grow with the square of their number. Those with the most points are taken.
constexpr std::size_t most_floors = 32;

/// A patch in the world's axes, from the dynamic body's centre of mass.
struct GroundPatch {
  ActivePair* entry;
  Index shape;
  int index, count;
  Vec3 normal;
  /// On the ground's surface.
  Vec3 points[max_manifold_points];
  Real least_gap;
};

GroundPatch ground_patch(WorldState& world, ActivePair& entry, int index) {
  const Patch& patch = patches_of(world, entry.slot)[index];
  const Quat axes = world.bodies[entry.body_a].rotation;
  const Tangents tangents = tangents_of(patch);
  GroundPatch result{&entry,
                     world.pairs[entry.slot].shape[1],
                     index,
                     int(patch.point_count),
                     rotate(axes, patch.normal),
                     {},
                     patch.gap[0]};
  for (int i = 0; i < result.count; ++i) {
    // The arm ends midway between the surfaces as they were, and has moved with the body since.
    const Real depth = patch.gap[i] - patch.separation[i] / 2;
    result.points[i] = rotate(axes, arm_of(patch, tangents, i) - depth * patch.normal);
    result.least_gap = min(result.least_gap, patch.gap[i]);
  }
  return result;
}

Real height_above(const GroundPatch& floor, Vec3 point) {
  return dot(floor.normal, point - floor.points[0]);
}

/// Whether the patch's ground has anything just above the floor's plane at `point`.
bool rises_at(const WorldState& world, const GroundPatch& floor, const GroundPatch& patch,
              Vec3 point) {
  const Vec3 across = patch.normal - dot(patch.normal, floor.normal) * floor.normal;
  if (length_squared(across) == 0) return true;
  const Vec3 outward = probe_reach_m * normalize(across);
  const Vec3 start =
      point + (2 * level_tolerance_m - height_above(floor, point)) * floor.normal + outward;

  const Body &ground = world.bodies[patch.entry->body_a], &body = world.bodies[patch.entry->body_b];
  const Shape& shape = world.shapes[world.pairs[patch.entry->slot].shape[0]];
  const Transform pose =
      Transform{centre_to_centre(body, ground), ground.rotation} * from_centre(shape, ground);
  return cast_ray(shape.collider, convert<double>(to_inner(pose, start)),
                  convert<double>(unrotate(pose.rotation, Real(-2) * outward)))
      .has_value();
}

bool buries(const WorldState& world, const GroundPatch& floor, const GroundPatch& patch) {
  const Vec3 tilt = patch.normal - floor.normal;
  // Between the parts of one shape, the narrow phase has decided already.
  if (floor.entry == patch.entry) return false;
  if (floor.shape != patch.shape || length_squared(tilt) < least_tilt_rad * least_tilt_rad)
    return false;
  const bool slight = length_squared(tilt) < slight_tilt_rad * slight_tilt_rad;
  // One that the body sinks into while it is hidden was bearing it after all.
  if (patch.least_gap < floor.least_gap - (slight ? level_tolerance_m / 2 : linear_slop_m))
    return false;
  Vec3 sum{};
  for (int i = 0; i < patch.count; ++i) {
    if (height_above(floor, patch.points[i]) > level_tolerance_m) return false;
    sum += patch.points[i];
  }
  const Vec3 velocity = world.bodies[patch.entry->body_b].linear_velocity -
                        world.bodies[patch.entry->body_a].linear_velocity;
  if (slight && dot(velocity, tilt) > -least_bump_m_per_s) return false;
  // A wall that a wedge meets at floor level passes every test so far.
  for (int i = 0; i < patch.count; ++i) {
    if (rises_at(world, floor, patch, patch.points[i])) return false;
  }
  return patch.count == 1 || !rises_at(world, floor, patch, sum / Real(patch.count));
}

bool is_ghost(const GroundPatch& patch) {
  return (patch.entry->ghost_patches >> patch.index & 1) != 0;
}

void suppress_if_ghost(WorldState& world, const GroundPatch& patch,
                       std::span<const GroundPatch> floors) {
  for (const GroundPatch& floor : floors) {
    if (is_ghost(floor) || !buries(world, floor, patch)) continue;
    // Near the seam each may cover the other. The nearer one stays.
    if (patch.least_gap < floor.least_gap && buries(world, patch, floor)) continue;
    patch.entry->ghost_patches |= std::uint8_t(1U << patch.index);
    clear_impulses(patches_of(world, patch.entry->slot)[patch.index]);
    return;
  }
}

/// Takes the places in the active list of one body's contacts with the ground, in key order.
void suppress_for_body(WorldState& world, std::span<const std::array<Index, 2>> places) {
  const auto for_each_patch = [&](auto visit) {
    for (const auto& [body, place] : places) {
      ActivePair& entry = world.active_pairs.entries[place];
      for (int i = 0; i < max_manifolds && entry.points >> (4 * i) != 0; ++i) visit(entry, i);
    }
  };
  std::array<GroundPatch, most_floors> floors;
  std::size_t count = 0;
  for (std::uint32_t points = max_manifold_points; points > 0; --points) {
    for_each_patch([&](ActivePair& entry, int i) {
      if (count < most_floors && (entry.points >> (4 * i) & 15) == points)
        floors[count++] = ground_patch(world, entry, i);
    });
  }
  for_each_patch([&](ActivePair& entry, int i) {
    const std::span<const GroundPatch> all(floors.data(), count);
    const auto known = std::ranges::find_if(
        all, [&](const GroundPatch& floor) { return floor.entry == &entry && floor.index == i; });
    if (known != all.end()) return suppress_if_ghost(world, *known, all);
    suppress_if_ghost(world, ground_patch(world, entry, i), all);
  });
}

}  // namespace

void suppress_ghost_contacts(WorldState& world) {
  auto& entries = world.active_pairs.entries;
  auto& counts = world.ground_counts;
  counts.resize(world.bodies.slots().size());
  auto& places = world.ground_places;
  places.clear();
  // Which entries count cannot be predicted, so they are marked in words without a branch.
  for (Index first = 0; first < entries.size(); first += 64) {
    std::uint64_t marks = 0;
    for (Index place = min(first + 64, Index(entries.size())); place-- > first;)
      marks = 2 * marks + (unsigned{entries[place].ground} & unsigned{entries[place].points != 0});
    for (; marks != 0; marks &= marks - 1) {
      const Index place = first + Index(std::countr_zero(marks));
      ++counts[entries[place].body_b];
      places.push_back({entries[place].body_b, place});
    }
  }
  // Most bodies touch one shape of the ground, whose inner edges the narrow phase has seen to.
  std::erase_if(places, [&](const auto& item) {
    if (counts[item[0]] > 1) return false;
    counts[item[0]] = 0;
    return true;
  });
  std::sort(places.begin(), places.end());
  for (auto first = places.begin(); first != places.end();) {
    const Index body = (*first)[0];
    const auto last =
        std::find_if(first, places.end(), [&](const auto& item) { return item[0] != body; });
    counts[body] = 0;
    suppress_for_body(world, {std::exchange(first, last), last});
  }
}

}  // namespace reprise
