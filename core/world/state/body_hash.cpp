// The world hash.
//
// FNV-1a is serial, but a run of n unchanged bytes can be skipped exactly: with low = h & 0xff,
// fnv(h, run) = (h - low) * prime^n + fnv(low, run). So each run of resting bodies between two
// awake ones keeps a table of fnv(low, run), and costs one lookup. Its subtrees have tables too,
// from which that of a run is put together when some of its bodies have changed. All other bodies
// are copied to a buffer, so that they can be hashed many at a time.
#include <cstring>

#include "math/prefetch.hpp"
#include "world/state/body_order.hpp"

namespace reprise {
namespace {

/// A smaller run is hashed directly: its 2 kB table would cost more in cache than it saves.
constexpr Index least_bodies_per_table = 8;
/// Within a run's subtrees, a change to a body has up to twice this many hashed anew, and each body
/// costs 16 bytes.
constexpr Index least_bodies_per_inner_table = 256;
/// Filling a table costs as much as hashing its run many times, so it waits until the run has been
/// hashed this often without a change. That is also more than one rollback hashes.
constexpr std::uint64_t hashes_before_filling = 32;
/// A body that falls asleep often wakes again soon. So the runs beside it are left as they are,
/// until one has done so for this many that are awake.
constexpr Index awake_per_direct_sleeper = 4;
constexpr std::uint16_t all_families = 0xFFFF;

/// Bodies lie in memory by slot, so they are fetched this far ahead.
constexpr std::size_t hashed_bodies_ahead = 12;

constexpr std::size_t pose_bytes = sizeof(Position) + sizeof(Quat);
constexpr std::size_t velocity_bytes = 2 * sizeof(Vec3);
static_assert(offsetof(RigidBody, rotation) == offsetof(RigidBody, position) + sizeof(Position));
static_assert(offsetof(RigidBody, angular_velocity) ==
              offsetof(RigidBody, linear_velocity) + sizeof(Vec3));

const unsigned char* bytes_at(const RigidBody& body, std::size_t offset) {
  return reinterpret_cast<const unsigned char*>(&body) + offset;
}

/// Calls take(bytes, size) for each piece of what the bodies add to the hash.
template <class Take>
void for_each_hashed_piece(std::span<const Body> bodies, std::span<const Index> slots, Take take) {
  constexpr std::size_t piece_bytes = 8 * fnv_block_bytes, body_bytes = pose_bytes + velocity_bytes;
  alignas(cache_line_bytes) unsigned char buffer[piece_bytes + body_bytes];
  std::size_t size = 0;
  for (std::size_t i = 0; i < slots.size(); ++i) {
    if (i + hashed_bodies_ahead < slots.size()) {
      const Body& coming = bodies[slots[i + hashed_bodies_ahead]];
      prefetch(&coming.position);
      prefetch(&coming.linear_velocity);
    }
    const Body& body = bodies[slots[i]];
    std::memcpy(buffer + size, bytes_at(body, offsetof(RigidBody, position)), pose_bytes);
    size += pose_bytes;
    if (body.awake) {
      std::memcpy(buffer + size, bytes_at(body, offsetof(RigidBody, linear_velocity)),
                  velocity_bytes);
      size += velocity_bytes;
    }
    if (size < piece_bytes) continue;
    take(buffer, piece_bytes);
    size -= piece_bytes;
    std::memcpy(buffer, buffer + piece_bytes, size);
  }
  if (size > 0) take(buffer, size);
}

std::uint16_t family_bit(std::uint64_t hash) { return std::uint16_t(1U << (hash & 15)); }

}  // namespace

void BodyOrder::list_slots(Index node, std::vector<Index>& slots) const {
  const auto list = [&](Index slot) { slots.push_back(slot); };
  for_each(node, list);
}

Index BodyOrder::add_table(Index bodies) {
  const Index index = tables_.add_as_it_was();
  Table& table = tables_[index];
  table.power = fnv_power(bodies * pose_bytes);
  table.made_at = hash_count_;
  table.families = 0;
  return index;
}

Index BodyOrder::subtree_table(Index node) {
  if (nodes_[node].table == no_index) nodes_[node].table = add_table(nodes_[node].bodies);
  return nodes_[node].table;
}

void BodyOrder::end_run(Run& run) {
  const std::span<const Index> parts = std::span(run_parts_).subspan(run.first_part);
  if (run.bodies < least_bodies_per_table) {
    for (const Index part : parts) list_slots(part, direct_slots_);
    run_parts_.resize(run.first_part);
  } else {
    run.place = Index(direct_slots_.size());
    run.part_count = Index(parts.size());
    run.first_node = parts.front();
    run.last_node = parts.back();
    bool changed = false;
    for (const Index part : parts) changed = std::exchange(nodes_[part].changed, false) || changed;
    // Unchanged bodies between the same two ends are some of the old ones, so as many are all.
    const Index old = std::exchange(nodes_[run.first_node].run, Index(runs_.size()));
    if (!changed && old < old_runs_.size() && old_runs_[old].first_node == run.first_node &&
        old_runs_[old].last_node == run.last_node && old_runs_[old].bodies == run.bodies) {
      run.table = std::exchange(old_runs_[old].table, no_index);
    }
    runs_.push_back(run);
  }
  run = {.first_part = Index(run_parts_.size())};
}

void BodyOrder::plan_subtree(Index index, Run& run) {
  const Node& node = nodes_[index];
  if (node.awake == 0) {
    run_parts_.push_back(index);
    run.bodies += node.bodies;
  } else if (node.awake == node.bodies) {
    if (run.bodies > 0) end_run(run);
    list_slots(index, direct_slots_);
  } else {
    for (const Index child : node.child) plan_subtree(child, run);
  }
}

void BodyOrder::plan_hash() {
  runs_.swap(old_runs_);
  runs_.clear();
  run_parts_.clear();
  for (const Index slot : direct_slots_) is_direct_[slot] = false;
  direct_slots_.clear();
  Run open;
  if (root_ != no_index) plan_subtree(root_, open);
  end_run(open);
  for (const Run& old : old_runs_) {
    if (old.table != no_index) tables_.remove(old.table);
  }
  for (Run& run : runs_) {
    if (run.table == no_index) run.table = add_table(run.bodies);
  }
  old_runs_.reserve(runs_.capacity());
  for (const Index slot : direct_slots_) is_direct_[slot] = true;
  rested_since_plan_ = 0;
  planned_ = true;
}

void BodyOrder::split_parts(std::span<const Index> parts, bool of_run, const TakeBodies& direct,
                            const TakeTable& tabled) {
  const auto flush = [&] {
    if (!small_parts_slots_.empty()) direct(small_parts_slots_);
    small_parts_slots_.clear();
  };
  const auto split = [&](const auto& self, Index part, Index least_for_table) -> void {
    const Node& node = nodes_[part];
    if (node.bodies < least_bodies_per_table) {
      list_slots(part, small_parts_slots_);
    } else if (node.bodies >= least_for_table || node.table != no_index) {
      flush();
      tabled(subtree_table(part), node.child);
    } else {
      for (const Index child : node.child) self(self, child, least_bodies_per_inner_table);
    }
  };
  for (const Index part : parts)
    split(split, part, of_run ? least_bodies_per_table : least_bodies_per_inner_table);
  flush();
}

void BodyOrder::fill_family(Index table, std::span<const Index> parts, bool of_run,
                            std::uint64_t member, std::span<const Body> bodies) {
  if ((tables_[table].families & family_bit(member)) != 0) return;
  const auto low_of = [&](std::size_t i) { return std::size_t(member & 15) + 16 * i; };
  FnvFamily family;
  for (std::size_t i = 0; i < family.size(); ++i) family[i] = low_of(i);
  split_parts(
      parts, of_run,
      [&](std::span<const Index> slots) {
        for_each_hashed_piece(bodies, slots, [&](const void* bytes, std::size_t size) {
          fnv1a_family(family, bytes, size);
        });
      },
      [&](Index inner, std::span<const Index> children) {
        fill_family(inner, children, false, family[0], bodies);
        for (std::uint64_t& state : family) state = tables_[inner].after_run(state);
      });
  for (std::size_t i = 0; i < family.size(); ++i) tables_[table].values[low_of(i)] = family[i];
  tables_[table].families |= family_bit(member);
}

std::uint64_t BodyOrder::hash_directly(std::uint64_t state, std::span<const Index> slots,
                                       std::span<const Body> bodies) const {
  for_each_hashed_piece(bodies, slots, [&](const void* bytes, std::size_t size) {
    state = fnv_(state, bytes, size);
  });
  return state;
}

std::uint64_t BodyOrder::hash_resting(std::uint64_t state, Index table,
                                      std::span<const Index> parts, bool of_run,
                                      std::span<const Body> bodies) {
  const std::uint16_t families = tables_[table].families;
  const bool known = (families & family_bit(state)) != 0;
  if (families != all_families && hash_count_ - tables_[table].made_at >= hashes_before_filling) {
    // A family each time, wanted or not, so that no miss comes long after.
    fill_family(table, parts, of_run, known ? std::uint64_t(std::countr_one(families)) : state,
                bodies);
  } else if (!known) {
    split_parts(
        parts, of_run,
        [&](std::span<const Index> slots) { state = hash_directly(state, slots, bodies); },
        [&](Index inner, std::span<const Index> children) {
          state = hash_resting(state, inner, children, false, bodies);
        });
    return state;
  }
  return tables_[table].after_run(state);
}

std::uint64_t BodyOrder::hash(std::span<const Body> bodies) {
  const Index awake = root_ == no_index ? 0 : nodes_[root_].awake;
  if (!planned_ || rested_since_plan_ > awake / awake_per_direct_sleeper) plan_hash();
  ++hash_count_;
  const std::span<const Index> slots = direct_slots_;
  std::uint64_t state = fnv_offset_basis;
  Index done = 0;
  for (const Run& run : runs_) {
    state = hash_directly(state, slots.subspan(done, run.place - done), bodies);
    state =
        hash_resting(state, run.table,
                     std::span(run_parts_).subspan(run.first_part, run.part_count), true, bodies);
    done = run.place;
  }
  return hash_directly(state, slots.subspan(done), bodies);
}

}  // namespace reprise
