// The narrow phase: finds the patches of pairs, or carries them along.

#include "collision/thin_shapes.hpp"
#include "collision/tolerances.hpp"
#include "math/prefetch.hpp"
#include "world/operations/contacts.hpp"
#include "world/operations/one_way_shapes.hpp"
#include "world/stages/stages.hpp"

namespace reprise {
namespace {

constexpr Index pairs_per_piece = 64;

/// Pairs lie in memory in the order in which they were found, so they are fetched this far ahead.
constexpr Index prefetch_distance = 12;

/// A body counts as sunk from this share of its inner radius. With the most that a body moves
/// without being swept, that still leaves its centre on the right side.
constexpr Real deep_fraction = Real(0.4);

/// Patches whose normals are more than 120 degrees apart push mostly against each other.
constexpr Real pinching_cosine = Real(-0.5);

/// Whether a mesh has a shape deep between two of its faces, as when a spike runs through a plank.
/// Their impulses grow against each other, and one that outlasted the other would fling the shape.
bool is_pinched(std::span<const Patch> patches, const Shape& shape) {
  const Real deep = -max(deep_fraction * shape.extent.inner_radius, linear_slop_m);
  return std::ranges::any_of(patches, [&](const Patch& patch) {
    return least_gap_of(patch) < deep &&
           std::ranges::any_of(
               patches,
               [&](const Patch& other) {
                 return least_gap_of(other) < 0 &&
                        dot(patch.normal, other.normal) < pinching_cosine;
               });
  });
}

/// Tries to spare the narrow phase. A contact's patches are carried along.
bool reuse_manifold(WorldState& world, Index slot, const Transform& pose) {
  const Pair& pair = world.pairs[slot];
  const Vec3 shift = pose.position - pair.pose.position;
  const Quat change = pose.rotation * conjugate(pair.pose.rotation);
  const Vec3 turn = (change.w < 0 ? Real(-2) : Real(2)) * change.vector();
  if (!(length(shift) + pair.reach * length(turn) < pair.slack)) return false;
  Patch* patches = patches_of(world, slot);
  for (int i = 0; i < pair.patch_count; ++i) carry_patch(patches[i], pose.position, shift, turn);
  return true;
}

void separate(Pair& pair, Real clearance) {
  pair.touching = false;
  pair.patch_count = 0;
  pair.cache.feature = 0;
  pair.slack = clearance - (contact_margin_m + linear_slop_m / 2);
}

void update_manifold(WorldState& world, Index slot, const Transform& pose) {
  Pair& pair = world.pairs[slot];
  const Shape &a = world.shapes[pair.shape[0]], &b = world.shapes[pair.shape[1]];
  const Transform frame_a = from_centre(a, world.bodies[a.body]);
  const Transform frame_b = pose * from_centre(b, world.bodies[b.body]);
  Manifolds found;
  collide_shapes(world, a, b, relative(frame_a, frame_b), pair.cache, found);
  if (is_one_way(a) || is_one_way(b)) drop_passing_manifolds(world, slot, frame_a, found);
  pair.pose = pose;
  if (found.count == 0) {
    separate(pair, found.clearance);
    return;
  }
  std::array<Patch, max_manifolds> fresh;
  const auto count = std::size_t(found.count);
  for (std::size_t i = 0; i < count; ++i)
    fresh[i] = make_patch(found.items[i], frame_a, pose.position);
  const std::span<const Patch> before(patches_of(world, slot), pair.patch_count);
  const bool pinched = before.size() > 1 && world.revision().thin_shapes_on_meshes &&
                       is_thin(b.extent) && is_pinched(before, b);
  if (!pinched) inherit_impulses(before, {fresh.data(), count});
  std::copy_n(fresh.data(), count, room_for_patches(world, slot, count));
  pair.patch_count = std::uint8_t(count);
  pair.touching = true;
  refresh_contact(world, slot);
}

void update_summary(const WorldState& world, ActivePair& entry) {
  const int count = world.pairs[entry.slot].patch_count;
  const Patch* patches = patches_of(world, entry.slot);
  entry.points = 0;
  entry.ghost_patches = 0;
  entry.deep_in_mesh = entry.has_restitution = entry.conveyor = false;
  if (count == 0) return;
  for (int i = 0; i < count; ++i) {
    entry.points |= std::uint32_t(patches[i].point_count) << (4 * i);
    entry.has_restitution |= patches[i].restitution > 0;
    entry.conveyor |= patches[i].conveyor[0] != 0 || patches[i].conveyor[1] != 0;
  }
  if (entry.block == no_index) return;
  const Real deep = -deep_fraction * world.bodies[entry.body_b].inner_radius;
  for (int i = 0; i < count; ++i) {
    for (int k = 0; k < int(patches[i].point_count); ++k)
      entry.deep_in_mesh |= patches[i].gap[k] < deep;
  }
}

void prefetch_pair(const WorldState& world, const ActivePair& entry) {
  const Pair& pair = world.pairs[entry.slot];
  prefetch_bytes<sizeof(PairHead) - sizeof(ContactKey)>(&pair);
  prefetch(&world.bodies[entry.body_a]);
  prefetch(&world.bodies[entry.body_b]);
  if (entry.points == 0) return;
  prefetch_bytes<sizeof(Patch)>(first_patch(world, entry));
}

/// Writes only to the pair and its entry.
void update_pair(WorldState& world, ActivePair& entry) {
  using Change = ActivePair::Change;
  Pair& pair = world.pairs[entry.slot];
  entry.change = Change::None;
  if (pair.removed) {
    entry.change = Change::Apart;
    return;
  }
  const Body &a = world.bodies[entry.body_a], &b = world.bodies[entry.body_b];
  const auto relative_pose = [&] {
    return Transform{unrotate(a.rotation, centre_to_centre(a, b)),
                     conjugate(a.rotation) * b.rotation};
  };
  const bool was_touching = pair.touching;
  if (pair.slack > 0 && reuse_manifold(world, entry.slot, relative_pose())) {
    update_summary(world, entry);
    return;
  }
  if (overlaps(world.shapes[pair.shape[0]].bounds, world.shapes[pair.shape[1]].bounds)) {
    update_manifold(world, entry.slot, relative_pose());
  } else {
    separate(pair, 0);
    if (!overlaps(world.broad_phase.box(pair.shape[0]), world.broad_phase.box(pair.shape[1]))) {
      entry.change = Change::Apart;
    }
  }
  if (pair.touching != was_touching) entry.change = pair.touching ? Change::Began : Change::Ended;
  update_summary(world, entry);
}

void avoid_false_impact(WorldState& world, ActivePair& entry) {
  const Patch* first = first_patch(world, entry);
  const bool one_patch = entry.points >> 4 == 0;
  if (one_patch && first->gap[0] <= least_foreseen_gap_m) return;
  const auto is_apart = [](const Patch& patch) {
    return least_gap_of(patch) > least_foreseen_gap_m;
  };
  if (std::any_of(first, first + world.pairs[entry.slot].patch_count, is_apart) &&
      foresee_contact(world, entry.slot)) {
    update_summary(world, entry);
  }
}

}  // namespace

void update_pairs(WorldState& world, std::span<ActivePair> entries) {
  const bool foresees = world.revision().impacts_on_touch;
  const auto update = [&](Index begin, Index end, unsigned) {
    for (Index i = begin; i < end; ++i) {
      if (i + prefetch_distance < end) prefetch_pair(world, entries[i + prefetch_distance]);
      update_pair(world, entries[i]);
      if (foresees && entries[i].points != 0 && entries[i].change != ActivePair::Change::Apart)
        avoid_false_impact(world, entries[i]);
    }
  };
  world.workers.for_each(Index(entries.size()), pairs_per_piece, update);
}

}  // namespace reprise
