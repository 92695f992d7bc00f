// The narrow phase: carries the patches of pairs along, or has them found again.
//
// Which way a pair goes cannot be predicted, so a batch of them is sorted into lists without a
// branch, and each list is then worked through in a loop of its own.

#include <bit>

#include "dynamics/kernels.hpp"
#include "math/prefetch.hpp"
#include "world/stages/manifold_queue.hpp"
#include "world/stages/pair_summaries.hpp"
#include "world/stages/stages.hpp"

namespace reprise {
namespace {

constexpr int pairs_per_batch = PairKernels::most_motions;
/// Where nearly all patches are carried, as in a stack, there is little to predict and the work is
/// bound by memory. Batches this short let the processor fetch one while it computes another.
constexpr int pairs_per_calm_batch = 8;
/// Pairs lie in memory in the order in which they were found, so they are fetched this far ahead,
/// or else a batch.
constexpr int least_prefetch_distance = 16;
/// Enough for a thread to fill the lanes with the few pairs that need new manifolds.
constexpr Index pairs_per_piece = 2 * pairs_per_batch;

/// As `overlaps`, without a branch.
REPRISE_INLINE bool boxes_meet(const Aabb& a, const Aabb& b) {
  const auto row = [](const Aabb& box, std::size_t first) {
    Float4 values;
    __builtin_memcpy(&values.raw, reinterpret_cast<const char*>(&box) + first * sizeof(float),
                     sizeof(values.raw));
    return values;
  };
  const auto high = [&](const Aabb& box) {
    const Float4 last = row(box, 2);
    return Float4::from_raw(__builtin_shufflevector(last.raw, last.raw, 1, 2, 3, 3));
  };
  return (bits(row(a, 0) <= high(b) && row(b, 0) <= high(a)) & 7U) == 7U;
}

REPRISE_INLINE void prefetch_pair(const WorldState& world, const ActivePair& entry) {
  const Pair* pair = &world.pairs[entry.slot];
  prefetch(pair);
  if constexpr (sizeof(Pair) > 2 * cache_line_bytes) prefetch(&pair->reach);
  prefetch(&world.bodies[entry.body_a]);
  prefetch(&world.bodies[entry.body_b]);
  // Without a patch, these ask for the pair's first line again.
  const std::size_t step = std::size_t{entry.points != 0} * cache_line_bytes;
  prefetch(reinterpret_cast<const char*>(pair) + step * (sizeof(Pair) / cache_line_bytes - 1));
  const void* const starts[] = {pair, entry.patches};
  const char* line = static_cast<const char*>(starts[entry.points != 0 ? 1 : 0]);
#pragma GCC unroll 8
  for (std::size_t byte = 0; byte < sizeof(Patch); byte += cache_line_bytes, line += step)
    prefetch(line);
}

/// Calls `visit(i)` for each bit i that is set.
template <class Visit>
REPRISE_INLINE void for_each_bit(std::uint64_t set, Visit visit) {
  for (; set != 0; set &= set - 1) visit(std::size_t(unsigned(std::countr_zero(set))));
}

/// Neighbours in the list of entries. A set of them is a word with a bit for each place.
class PairBatch {
 public:
  PairBatch(WorldState& world, const PairKernels& kernels, ActivePair* entries)
      : world_(world), kernels_(kernels), entries_(entries) {}

  /// Fetches the `coming` pairs on the way, which are no more than `count`. Returns for how many
  /// pairs the patches were carried.
  std::size_t update(std::size_t count, std::span<const ActivePair> coming, ManifoldQueue& queue) {
    std::uint64_t present = 0, with_slack = 0, with_patches = 0;
    for (std::size_t place = count, fetched = 0; place-- > 0; ++fetched) {
      if (fetched < coming.size()) prefetch_pair(world_, coming[fetched]);
      ActivePair& entry = entries_[place];
      const Pair& pair = *(pairs_[place] = &world_.pairs[entry.slot]);
      present = 2 * present + std::uint64_t{!pair.removed};
      with_slack = 2 * with_slack + std::uint64_t{pair.slack > 0};
      with_patches = 2 * with_patches + std::uint64_t{pair.patch_count > 0};
      if (pair.removed) {
        entry.change = Change::Apart;
        continue;
      }
      entry.change = Change::None;
      clear_summary(entry);
    }
    const std::uint64_t kept = measure(present & with_slack);
    sort_by_bounds(present & ~kept, queue);
    return carry(kept & with_patches);
  }

 private:
  using Change = ActivePair::Change;

  ListedPair at(std::size_t place) const { return {entries_ + place, pairs_[place]}; }

  /// Returns those that have moved by less than their slack.
  std::uint64_t measure(std::uint64_t places) {
    const Body* const bodies = world_.bodies.slots().data();
    PairMotion* motion = motions_;
    for_each_bit(places, [&](std::size_t place) {
      const Pair& pair = *pairs_[place];
      motion->a = bodies + entries_[place].body_a;
      motion->b = bodies + entries_[place].body_b;
      motion->from = &pair.pose;
      motion->reach = pair.reach;
      motion->slack = pair.slack;
      motion_of_[place] = motion++;
    });
    std::uint64_t within = kernels_.measure(motions_, int(motion - motions_)), kept = 0;
    for (; within != 0; within >>= 1U, places &= places - 1)
      kept |= places & -places & -(within & 1U);
    return kept;
  }

  void sort_by_bounds(std::uint64_t stale, ManifoldQueue& queue) {
    const Shape* const shapes = world_.shapes.slots().data();
    std::uint64_t near = 0;
    for_each_bit(stale, [&](std::size_t place) {
      const Index* sides = pairs_[place]->shape;
      near |= std::uint64_t{boxes_meet(shapes[sides[0]].bounds, shapes[sides[1]].bounds)} << place;
    });
    for_each_bit(stale & ~near, [&](std::size_t place) {
      const Index* sides = pairs_[place]->shape;
      const bool candidate =
          boxes_meet(world_.broad_phase.box(sides[0]), world_.broad_phase.box(sides[1]));
      entries_[place].change = candidate ? Change::None : Change::Apart;
      separate(at(place), 0);
    });
    for_each_bit(near, [&](std::size_t place) { queue.add(at(place)); });
  }

  std::size_t carry(std::uint64_t places) {
    PatchCarry carries[pairs_per_batch + max_manifolds];
    ListedPair contacts[pairs_per_batch];
    std::size_t contact_count = 0;
    int count = 0;
    for_each_bit(places, [&](std::size_t place) {
      Pair& pair = *pairs_[place];
      contacts[contact_count++] = at(place);
      if (count > pairs_per_batch) kernels_.carry(carries, std::exchange(count, 0));
      if (pair.patch_count == 1) {
        carries[count++] = {pair.patches.data(), motion_of_[place]};
        return;
      }
      for (Patch& patch : std::span(pair.patches.data(), pair.patch_count))
        carries[count++] = {&patch, motion_of_[place]};
    });
    kernels_.carry(carries, count);
    summarise_contacts(world_, {contacts, contact_count});
    return contact_count;
  }

  WorldState& world_;
  const PairKernels& kernels_;
  ActivePair* const entries_;
  Pair* pairs_[pairs_per_batch];
  PairMotion motions_[pairs_per_batch];
  const PairMotion* motion_of_[pairs_per_batch];
};

}  // namespace

void update_pairs(WorldState& world, std::span<ActivePair> entries) {
  const PairKernels& kernels = pair_kernels_for(world.kernels->width);
  const auto update = [&](Index begin, Index end, unsigned) {
    ManifoldQueue queue(world, kernels);
    Index fetched = begin;
    bool calm = false;
    for (Index first = begin; first < end;) {
      const Index count = min(end - first, calm ? pairs_per_calm_batch : pairs_per_batch);
      const Index ahead = min(first + max(count, least_prefetch_distance), end);
      for (; fetched < ahead; ++fetched) prefetch_pair(world, entries[fetched]);
      const auto coming = entries.subspan(fetched, max(min(ahead + count, end), fetched) - fetched);
      const std::size_t carried =
          PairBatch(world, kernels, &entries[first]).update(count, coming, queue);
      calm = count - carried <= count / 4;
      fetched += Index(coming.size());
      first += count;
    }
    queue.flush();
  };
  world.workers.for_each(Index(entries.size()), pairs_per_piece, update);
}

}  // namespace reprise
