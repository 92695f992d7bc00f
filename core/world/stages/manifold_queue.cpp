#include "world/stages/manifold_queue.hpp"

#include "collision/thin_shapes.hpp"
#include "math/prefetch.hpp"
#include "world/operations/contacts.hpp"
#include "world/operations/one_way_shapes.hpp"

namespace reprise {
namespace {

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

/// For a pair that has several manifolds, or had several patches.
[[gnu::noinline]] void renew_several_patches(WorldState& world, Index slot, const Manifolds& found,
                                             const PairPlacement& placement) {
  const Pair& pair = world.pairs[slot];
  const Shape& b = world.shapes[pair.shape[1]];
  std::array<Patch, max_manifolds> fresh;
  const auto count = std::size_t(found.count);
  for (std::size_t i = 0; i < count; ++i) {
    fresh[i] =
        make_patch(found.items[i], placement.frame_a.transform(), placement.pose.position.vector);
  }
  const std::span<const Patch> before(patches_of(world, slot), pair.patch_count);
  const bool pinched = before.size() > 1 && world.revision().thin_shapes_on_meshes &&
                       is_thin(b.extent) && is_pinched(before, b);
  if (!pinched) inherit_impulses(before, {fresh.data(), count});
  std::copy_n(fresh.data(), count, room_for_patches(world, slot, count));
}

}  // namespace

void ManifoldQueue::flush() {
  if (count_ == 0) return;
  ListedPair sorted[capacity];
  sort_by_kinds(sorted);
  for (std::size_t first = 0; first < count_; first += group_size)
    update_group({sorted + first, min(count_ - first, group_size)});
  count_ = 0;
}

void ManifoldQueue::sort_by_kinds(ListedPair* sorted) const {
  constexpr unsigned kinds = unsigned(ColliderKind::Cylinder) + 1;
  std::uint16_t keys[capacity], places[kinds * kinds] = {};
  for (std::size_t i = 0; i < count_; ++i) {
    const auto kind = [&](int side) {
      return unsigned(world_.shapes[waiting_[i].pair->shape[side]].collider.kind);
    };
    keys[i] = std::uint16_t(kinds * kind(0) + kind(1));
    ++places[keys[i]];
  }
  std::uint16_t total = 0;
  for (std::uint16_t& place : places) total += std::exchange(place, total);
  for (std::size_t i = 0; i < count_; ++i) sorted[places[keys[i]]++] = waiting_[i];
}

void ManifoldQueue::update_group(std::span<const ListedPair> pairs) {
  PairPlacement placements[group_size];
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    const auto [entry, pair] = pairs[i];
    placements[i].a = &world_.bodies[entry->body_a];
    placements[i].b = &world_.bodies[entry->body_b];
    placements[i].local_a = &world_.shapes[pair->shape[0]].local;
    placements[i].local_b = &world_.shapes[pair->shape[1]].local;
  }
  kernels_.place(placements, int(pairs.size()));

  PatchRenewal renewals[renewals_at_once];
  ListedPair contacts[group_size];
  int renewal_count = 0;
  std::size_t contact_count = 0;
  for (std::size_t i = 0; i < pairs.size(); ++i) {
    const auto [entry, pair] = pairs[i];
    const PairPlacement& placement = placements[i];
    const Shape &a = world_.shapes[pair->shape[0]], &b = world_.shapes[pair->shape[1]];
    Manifolds& found = found_[renewal_count];
    kernels_.collide(a.collider, b.collider, placement.b_in_a.transform(), pair->cache, found,
                     mesh_rules(world_, a, b));
    if (is_one_way(a) || is_one_way(b))
      drop_passing_manifolds(world_, entry->slot, placement.frame_a.transform(), found);
    pair->pose = placement.pose.transform();
    if (found.count == 0) {
      separate(pairs[i], found.clearance);
      continue;
    }
    if (found.count == 1 && pair->patch_count <= 1) {
      Patch* patch = world_.patch_store.reserve(pair->patches, 1);
      prefetch_bytes<sizeof(Patch)>(patch);
      renewals[renewal_count++] = {found.items.data(), &placement, patch, pair->patch_count == 1};
    } else {
      renew_several_patches(world_, entry->slot, found, placement);
    }
    entry->change = pair->touching ? ActivePair::Change::None : ActivePair::Change::Began;
    pair->patch_count = std::uint8_t(found.count);
    pair->touching = true;
    contacts[contact_count++] = pairs[i];
    if (renewal_count == renewals_at_once)
      kernels_.renew(renewals, std::exchange(renewal_count, 0));
  }
  kernels_.renew(renewals, renewal_count);
  for (const ListedPair listed : std::span(contacts, contact_count))
    refresh_contact(world_, listed.entry->slot);
  summarise_contacts(world_, {contacts, contact_count});
}

}  // namespace reprise
