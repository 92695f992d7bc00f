#include "world/operations/pair_search.hpp"

#include <limits>

#include "math/prefetch.hpp"
#include "world/operations/checks.hpp"
#include "world/operations/pairs.hpp"
#include "world/operations/proxies.hpp"

namespace reprise {
namespace {

constexpr std::size_t any_number = std::numeric_limits<std::size_t>::max();
constexpr Index searches_per_piece = 32;
/// For each awake body and each search. In a heap a shape meets about a dozen others.
constexpr std::size_t most_meetings_each = 16;
/// Adding a pair is quick, so what it writes to is fetched this many pairs ahead.
constexpr std::size_t new_pairs_ahead = 8;

/// Searches the broad phase for a shape of an awake body, whose other shapes may be thousands.
void search_around(const WorldState& world, const Shape& shape, const Aabb& box,
                   FunctionRef<void(Index)> visit) {
  if (world.shapes[world.bodies[shape.body].first_shape].next == no_index) {
    world.broad_phase.search(box, shape.mask, visit);
  } else {
    world.broad_phase.search_others(box, shape.body, shape.mask, visit);
  }
}

/// Sifts what the searches meet, many at a time. Most have a pair already, but which cannot be
/// predicted, and without a branch their cache misses overlap.
class NewPairSieve {
 public:
  NewPairSieve(const WorldState& world, WorkerScratch& scratch, std::size_t most_listed)
      : world_(world), scratch_(scratch), most_listed_(most_listed) {}

  void add(Index searcher, Index other) {
    met_[count_++] = {searcher, other};
    if (count_ == met_.size()) finish();
  }

  void finish() {
    std::size_t kept = 0;
    for (const auto [slot, other] : std::span(met_).first(std::exchange(count_, 0))) {
      // Where both search, the pair is for the lower slot to find.
      met_[kept] = {slot, other};
      kept += std::size_t(1 - (int(world_.shapes[other].needs_pair_search) & int(other <= slot)));
    }
    const std::span<const BoxMeeting> own(met_.data(), kept);
    if (scratch_.meetings.size() < most_listed_)
      scratch_.meetings.insert(scratch_.meetings.end(), own.begin(), own.end());
    sift(own);
  }

  void sift(std::span<const BoxMeeting> meetings) {
    std::array<BoxMeeting, batch> unsure;
    for (std::size_t first = 0; first < meetings.size(); first += batch) {
      std::size_t kept = 0;
      for (const BoxMeeting meeting :
           meetings.subspan(first, min(meetings.size() - first, batch))) {
        unsure[kept] = meeting;
        kept += std::size_t(!world_.pair_set.surely_contains(meeting[0], meeting[1]));
      }
      for (const auto& [slot, other] : std::span(unsure).first(kept)) {
        if (world_.pair_set.contains(slot, other)) continue;
        const Shape &a = world_.shapes[slot], &b = world_.shapes[other];
        // A meeting that is known from another future may be of bodies that rest in this one.
        if (should_collide(world_, a, b) &&
            (world_.bodies[a.body].awake || world_.bodies[b.body].awake))
          scratch_.new_pairs.push_back({slot, other});
      }
    }
  }

 private:
  static constexpr std::size_t batch = 128;

  const WorldState& world_;
  WorkerScratch& scratch_;
  std::size_t most_listed_;
  std::array<BoxMeeting, batch> met_;
  std::size_t count_ = 0;
};

/// Fills the workers' `new_pairs` and gives their number, which is only a lower bound past `most`.
std::size_t search_new_pairs(WorldState& world, std::size_t most, std::span<const BoxMeeting> known,
                             std::size_t most_listed) {
  compact_search_queue(world);
  world.broad_phase.refresh();
  for (WorkerScratch& scratch : world.scratch) {
    scratch.new_pairs.clear();
    scratch.meetings.clear();
  }
  NewPairSieve(world, world.scratch[0], 0).sift(known);
  const auto search = [&](Index begin, Index end, unsigned worker) {
    const auto& found = world.scratch[worker].new_pairs;
    NewPairSieve sieve(world, world.scratch[worker], most_listed);
    for (Index i = begin; i < end && found.size() <= most; ++i) {
      const Index slot = world.search_queue[i];
      const Shape& shape = world.shapes[slot];
      const bool awake = world.bodies[shape.body].awake;
      const auto meet = [&](Index other_slot) { sieve.add(slot, other_slot); };
      const Aabb& box = world.broad_phase.box(slot);
      if (awake) {
        search_around(world, shape, box, meet);
      } else {
        world.broad_phase.search_among(Activity::Awake, box, shape.mask, meet);
      }
    }
    sieve.finish();
  };
  world.workers.for_each(Index(world.search_queue.size()), searches_per_piece, search);
  std::size_t count = 0;
  for (const WorkerScratch& scratch : world.scratch) count += scratch.new_pairs.size();
  return count;
}

void list_meetings(const WorldState& world, std::span<const BoxMeeting> known, std::size_t most,
                   MeetingList& met) {
  std::size_t count = known.size();
  for (const WorkerScratch& scratch : world.scratch) count += scratch.meetings.size();
  met.items.clear();
  met.complete = count < most;
  if (!met.complete) return;
  met.items.insert(met.items.end(), known.begin(), known.end());
  for (const WorkerScratch& scratch : world.scratch)
    met.items.insert(met.items.end(), scratch.meetings.begin(), scratch.meetings.end());
}

/// Its slot, and the pairs that it will be linked to.
void prefetch_new_pair(const WorldState& world, BoxMeeting shapes, std::size_t ahead) {
  if (const Index slot = world.pairs.coming_slot(ahead); slot != no_index)
    prefetch_bytes<sizeof(PairHead)>(&world.pairs[slot]);
  for (const Index shape : shapes) {
    const Index link = world.bodies[world.shapes[shape].body].first_pair;
    if (link != no_index) prefetch(&world.pairs[link / 2]);
  }
}

void add_new_pairs(WorldState& world) {
  for (const WorkerScratch& scratch : world.scratch) {
    const auto& found = scratch.new_pairs;
    for (std::size_t i = 0, fetched = 0; i < found.size(); ++i) {
      for (; fetched < min(i + new_pairs_ahead, found.size()); ++fetched)
        prefetch_new_pair(world, found[fetched], fetched - i);
      add_pair(world, found[i][0], found[i][1]);
    }
  }
  for (const Index slot : world.search_queue) world.shapes[slot].needs_pair_search = false;
  world.search_queue.clear();
}

/// Counts from the shapes' own bounds, so that every peer and replay gives the same answer.
bool past_contact_limit(const WorldState& world) {
  std::size_t count = 0;
  for (const Index body : world.awake) {
    for_each_shape(world, world.bodies[body], [&](Index slot) {
      const Shape& shape = world.shapes[slot];
      if (shape.sensor || count > world.settings.max_contacts) return;
      search_around(world, shape, shape.bounds, [&](Index other_slot) {
        const Shape& other = world.shapes[other_slot];
        if (other_slot <= slot && world.bodies[other.body].awake) return;
        if (overlaps(shape.bounds, other.bounds) && should_collide(world, shape, other)) ++count;
      });
    });
  }
  return count > world.settings.max_contacts;
}

}  // namespace

void find_pairs(WorldState& world) {
  search_new_pairs(world, any_number, {}, 0);
  add_new_pairs(world);
}

void find_pairs_within_limit(WorldState& world, std::span<const BoxMeeting> known,
                             MeetingList* met) {
  const std::size_t most_listed =
      met == nullptr ? 0
                     : most_meetings_each * (world.awake.size() + world.search_queue.size() + 1);
  // The candidates include every pair that counts, so the exact count is seldom needed.
  const std::size_t limit = world.settings.max_contacts;
  const std::size_t count = search_new_pairs(world, limit, known, most_listed);
  if (world.active_pairs.entries.size() + count > limit) {
    if (past_contact_limit(world)) {
      refuse("settings.max_contacts",
             "more than " + std::to_string(limit) + " pairs of shapes overlap at tick " +
                 std::to_string(world.tick) + ", so the step was not taken",
             ErrorCode::LimitExceeded);
    }
    search_new_pairs(world, any_number, known, most_listed);
  }
  if (met != nullptr) list_meetings(world, known, most_listed, *met);
  add_new_pairs(world);
}

}  // namespace reprise
