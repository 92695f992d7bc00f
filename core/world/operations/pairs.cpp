#include "world/operations/pairs.hpp"

#include <limits>

#include "math/prefetch.hpp"
#include "world/operations/checks.hpp"
#include "world/operations/proxies.hpp"
#include "world/state/write_barrier.hpp"

namespace reprise {
namespace {

constexpr Index searches_per_piece = 32;
/// Adding a pair is quick, so what it writes to is fetched this many pairs ahead.
constexpr std::size_t new_pairs_ahead = 8;

bool joint_forbids_contact(const WorldState& world, Index a, Index b) {
  // A dynamic body's list, since the ground's may be very long.
  if (world.bodies[a].type != BodyType::Dynamic) std::swap(a, b);
  bool forbids = false;
  JointLists::for_each(world.bodies[a], world.joints, [&](Index joint, Index other) {
    forbids = forbids || (other == b && !world.joints[joint].joint.collide_connected);
  });
  return forbids;
}

bool is_reference_body(const Body& a, const Body& b) {
  const bool dynamic_a = a.type == BodyType::Dynamic, dynamic_b = b.type == BodyType::Dynamic;
  if (dynamic_a != dynamic_b) return dynamic_b;
  return a.reach != b.reach ? a.reach > b.reach : a.id < b.id;
}

Index add_patch_block(WorldState& world) {
  const Index block = world.patch_blocks.add_as_it_was();
  if (world.patch_blocks[block].empty()) world.patch_blocks[block].resize(usual_patches);
  return block;
}

void free_pair(WorldState& world, Index slot) {
  Pair& pair = world.pairs[slot];
  if (pair.block != no_index) world.patch_blocks.remove(pair.block);
  world.pairs.remove(slot);
}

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
  NewPairSieve(const WorldState& world, std::vector<std::array<Index, 2>>& found)
      : world_(world), found_(found) {}

  void add(Index searcher, Index other) {
    met_[count_++] = {searcher, other};
    if (count_ == met_.size()) finish();
  }

  void finish() {
    std::size_t kept = 0;
    for (const auto [slot, other] : std::span(met_).first(std::exchange(count_, 0))) {
      // Where both search, the pair is for the lower slot to find.
      const int for_other = int(world_.shapes[other].needs_pair_search) & int(other <= slot);
      met_[kept] = {slot, other};
      kept += std::size_t(1 - (for_other | int(world_.pair_set.surely_contains(slot, other))));
    }
    for (const auto& [slot, other] : std::span(met_).first(kept)) {
      if (!world_.pair_set.contains(slot, other) &&
          should_collide(world_, world_.shapes[slot], world_.shapes[other])) {
        found_.push_back({slot, other});
      }
    }
  }

 private:
  const WorldState& world_;
  std::vector<std::array<Index, 2>>& found_;
  std::array<std::array<Index, 2>, 128> met_;
  std::size_t count_ = 0;
};

/// Fills the workers' `new_pairs` and gives their number, which is only a lower bound past `most`.
std::size_t search_new_pairs(WorldState& world, std::size_t most) {
  compact_search_queue(world);
  world.broad_phase.refresh();
  for (WorkerScratch& scratch : world.scratch) scratch.new_pairs.clear();
  const auto search = [&](Index begin, Index end, unsigned worker) {
    auto& found = world.scratch[worker].new_pairs;
    NewPairSieve sieve(world, found);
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

/// Its slot, and the pairs that it will be linked to.
void prefetch_new_pair(const WorldState& world, std::array<Index, 2> shapes, std::size_t ahead) {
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

bool should_collide(const WorldState& world, const Shape& a, const Shape& b) {
  if (a.sensor || b.sensor || !filters_match(a, b)) return false;
  const Body &body_a = world.bodies[a.body], &body_b = world.bodies[b.body];
  if (body_a.powered && body_a.figure == body_b.figure) return false;
  return (body_a.type == BodyType::Dynamic || body_b.type == BodyType::Dynamic) &&
         !joint_forbids_contact(world, a.body, b.body);
}

Index find_pair(const WorldState& world, const Shape& a, const Shape& b) {
  const Shape* const first = world.shapes.slots().data();
  return world.pair_set.slot_of(Index(&a - first), Index(&b - first));
}

bool are_in_contact(const WorldState& world, const Shape& a, const Shape& b) {
  const Index slot = find_pair(world, a, b);
  return slot != no_index && world.pairs[slot].touching;
}

Index add_pair(WorldState& world, Index shape_a, Index shape_b) {
  const auto body_of = [&](Index shape) -> const Body& {
    return world.bodies[world.shapes[shape].body];
  };
  if (!is_reference_body(body_of(shape_a), body_of(shape_b))) std::swap(shape_a, shape_b);
  const Shape &a = world.shapes[shape_a], &b = world.shapes[shape_b];
  const Body &body_a = body_of(shape_a), &body_b = body_of(shape_b);

  const bool composite = is_composite(a.collider.kind) || is_composite(b.collider.kind);
  // The patch is written before it is read, if the shapes ever touch.
  const Index slot = world.pairs.add_as_it_was();
  PairHead& pair = world.pairs[slot];
  pair = {};
  pair.edge = {.body = {a.body, b.body}};
  pair.shape[0] = shape_a;
  pair.shape[1] = shape_b;
  pair.reach = body_b.reach;
  pair.block = composite ? add_patch_block(world) : no_index;
  pair.key = body_a.id < body_b.id ? ContactKey{body_a.id, body_b.id, a.id, b.id}
                                   : ContactKey{body_b.id, body_a.id, b.id, a.id};
  after_slot_added(world, SlotKind::Pair, slot);
  PairLists::link(world.bodies, world.pairs, slot);
  world.pair_set.insert(shape_a, shape_b, slot);
  if (body_a.awake || body_b.awake) activate_pair(world, slot);
  return slot;
}

void remove_pair(WorldState& world, Index slot) {
  before_pair_write(world, slot);
  Pair& pair = world.pairs[slot];
  if (pair.touching) world.pending_events.push_back(pair_event(world, slot, false));
  PairLists::unlink(world.bodies, world.pairs, slot);
  world.pair_set.erase(pair.shape[0], pair.shape[1]);
  pair.touching = false;
  pair.removed = true;
  if (!pair.active) free_pair(world, slot);
}

void activate_pair(WorldState& world, Index slot) {
  Pair& pair = world.pairs[slot];
  if (pair.active) return;
  before_pair_write(world, slot);
  pair.active = true;
  world.pairs_summarised = false;
  world.active_pairs.entries.push_back(
      {.slot = slot,
       .body_a = pair.edge.body[0],
       .body_b = pair.edge.body[1],
       .block = pair.block,
       .ground = world.bodies[pair.edge.body[0]].type != BodyType::Dynamic,
       .a_is_kinematic = world.bodies[pair.edge.body[0]].type == BodyType::Kinematic,
       .hit_events =
           world.shapes[pair.shape[0]].hit_events || world.shapes[pair.shape[1]].hit_events});
}

void deactivate_pair(WorldState& world, ActivePair& entry) {
  const Index slot = std::exchange(entry.slot, no_index);
  world.active_pairs.note_gap();
  before_pair_write(world, slot);
  Pair& pair = world.pairs[slot];
  pair.active = false;
  if (pair.removed) {
    free_pair(world, slot);
  } else if (!pair.touching) {
    remove_pair(world, slot);
  }
}

void sort_active_pairs(WorldState& world) {
  world.active_pairs.sort_in([&](const ActivePair& a, const ActivePair& b) {
    return world.pairs[a.slot].key < world.pairs[b.slot].key;
  });
}

Event pair_event(const WorldState& world, Index slot, bool began) {
  const Pair& pair = world.pairs[slot];
  if (!began) return {EventKind::ContactEnd, pair.key};
  const Patch* patches = patches_of(world, slot);
  std::uint32_t triangle = patches[0].triangle;
  for (int i = 1; i < pair.patch_count; ++i) triangle = min(triangle, patches[i].triangle);
  return {EventKind::ContactBegin, pair.key, triangle};
}

void find_pairs(WorldState& world) {
  search_new_pairs(world, std::numeric_limits<std::size_t>::max());
  add_new_pairs(world);
}

void find_pairs_within_limit(WorldState& world) {
  // The candidates include every pair that counts, so the exact count is seldom needed.
  const std::size_t limit = world.settings.max_contacts;
  const std::size_t count = search_new_pairs(world, limit);
  if (world.active_pairs.entries.size() + count <= limit) {
    add_new_pairs(world);
    return;
  }
  if (past_contact_limit(world)) {
    refuse("settings.max_contacts",
           "more than " + std::to_string(limit) + " pairs of shapes overlap at tick " +
               std::to_string(world.tick) + ", so the step was not taken",
           ErrorCode::LimitExceeded);
  }
  find_pairs(world);
}

}  // namespace reprise
