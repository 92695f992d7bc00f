#include "world/history/redo_plan.hpp"

#include <numeric>

#include "collision/tolerances.hpp"
#include "world/history/descriptions.hpp"
#include "world/history/neighbourhoods.hpp"
#include "world/history/old_results.hpp"
#include "world/operations/joints.hpp"
#include "world/operations/pairs.hpp"
#include "world/stages/swept_paths.hpp"

namespace reprise {
namespace {

/// With more obstacles that differ, it is quicker to sweep every body than to ask which are near.
constexpr std::size_t most_changed_obstacles = 16;

/// A candidate among kept bodies is looked at in one of this many ticks, to see if it has parted.
constexpr std::uint64_t candidate_review_ticks = 8;

/// Whether two bodies can come near each other in this tick, however they turn.
bool may_meet(const WorldState& world, Index a, Index b) {
  const auto reach = [&](Index slot) {
    return world.bodies[slot].reach + length(motion_of(world, slot).shift) + 2 * contact_margin_m;
  };
  // The excess is for rounding, which grows with the size.
  const Real most = Real(1.01) * (reach(a) + reach(b));
  return length_squared(centre_to_centre(world.bodies[a], world.bodies[b])) <= most * most;
}

Index count_shapes(const WorldState& world, const Aabb& box, TickPhase phase) {
  Index count = 0;
  for_each_neighbour(world, box, phase, [&](Index) { ++count; });
  return count;
}

ByteRange describe_move(const LoggedCharacter& logged, ByteList& out) {
  const std::size_t begin = describe(logged.moved, out).begin;
  out.append(&logged.linear_velocity, sizeof logged.linear_velocity);
  out.append(&logged.shift, sizeof logged.shift);
  out.append(&logged.still_ticks, sizeof logged.still_ticks);
  return out.since(begin);
}

}  // namespace

void RedoPlan::find_pairs(WorldState& world) {
  if (history_.log == nullptr) {
    StepPlan::find_pairs(world);
  } else {
    search_replay_.find_pairs(world, history_);
  }
}

void RedoPlan::begin(WorldState& world) {
  StepPlan::begin(world);
  bodies_given_ = seen_pairs_ = 0;
  keeps_ = false;
  if (history_.log == nullptr) return;
  search_replay_.note_edits(history_);
  first_event_ = world.pending_events.size();
  log_inputs(world, *history_.start, *history_.log, scratch_);
  if (!compares()) return;
  differences_.compare(world, *history_.log, history_.replaced);
  keeps_ = differences_.kept_count() > 0;
  if (!keeps_) return;
  bodies_.clear();
  for (const Index slot : world.awake) {
    if (!differences_.is_kept(slot)) bodies_.push_back(slot);
  }
  seen_bodies_ = world.awake.size();
  updated_.clear();
  if (world.figures.by_id.empty()) return;
  const auto give_up = [&](Index slot) { differences_.give_up(slot); };
  for (const ActiveFigure& active : world.figures.active)
    for_each_unlogged_push(world, *active.figure, false, give_up);
  for (const Index slot : std::span(world.awake).subspan(world.figures.seen)) {
    const Body& body = world.bodies[slot];
    if (body.pelvis)
      for_each_unlogged_push(world, world.figures.by_id.at(body.figure), true, give_up);
  }
}

std::span<const Index> RedoPlan::next_bodies(const WorldState& world) {
  if (!keeps_) return StepPlan::next_bodies(world);
  for (; seen_bodies_ < world.awake.size(); ++seen_bodies_) {
    const Body& body = world.bodies[bodies_.emplace_back(world.awake[seen_bodies_])];
    if (!body.pelvis) continue;
    for_each_unlogged_push(world, world.figures.by_id.at(body.figure), true,
                           [&](Index slot) { differences_.give_up(slot); });
  }
  const std::size_t before = bodies_.size();
  differences_.settle(bodies_);
  if (bodies_.size() > before) seen_pairs_ = 0;
  return std::span(bodies_).subspan(std::exchange(bodies_given_, bodies_.size()));
}

std::span<ActivePair> RedoPlan::next_pairs(WorldState& world) {
  if (!keeps_) return StepPlan::next_pairs(world);
  const auto& entries = world.active_pairs.entries;
  updated_.resize(entries.size());
  pairs_.clear();
  pair_places_.clear();
  for (auto place = std::exchange(seen_pairs_, entries.size()); place < entries.size(); ++place) {
    const ActivePair& entry = entries[place];
    if (differences_.is_pair_kept(entry.body_a, entry.body_b, entry.ground) || updated_[place] != 0)
      continue;
    updated_[place] = 1;
    pairs_.push_back(entry);
    pair_places_.push_back(Index(place));
  }
  return pairs_;
}

void RedoPlan::for_each_change(WorldState& world, FunctionRef<void(Index)> visit) {
  if (!keeps_) {
    StepPlan::for_each_change(world, visit);
    return;
  }
  auto& entries = world.active_pairs.entries;
  for (std::size_t i = 0; i < pairs_.size(); ++i) {
    const ActivePair& entry = entries[pair_places_[i]] = pairs_[i];
    if (entry.points != 0 && entry.change != ActivePair::Change::Apart) {
      disturb(entry.body_a);
      disturb(entry.body_b);
    }
    if (entry.change != ActivePair::Change::None) visit(pair_places_[i]);
  }
}

// In a game that rolls back in every frame, the ticks that last are all redone ones.
void RedoPlan::drop_parted_candidates(WorldState& world) {
  if (!keeps_) return;
  const std::uint64_t turn = world.tick % candidate_review_ticks;
  auto& entries = world.active_pairs.entries;
  // They are listed without a branch, so that the cache misses of their pairs overlap.
  pair_places_.resize(entries.size());
  std::size_t count = 0;
  for (Index place = 0; place < entries.size(); ++place) {
    const ActivePair& entry = entries[place];
    pair_places_[count] = place;
    count += unsigned{entry.slot % candidate_review_ticks == turn} & unsigned{entry.points == 0} &
             unsigned{entry.slot != no_index};
  }
  const std::span<const Index> places(pair_places_.data(), count);
  for (const Index place : places) prefetch(&world.pairs[entries[place].slot]);
  for (const Index place : places) {
    ActivePair& entry = entries[place];
    const Pair& pair = world.pairs[entry.slot];
    const auto box = [&](int side) -> const Aabb& {
      return world.broad_phase.box(pair.shape[side]);
    };
    if (pair.removed || (!pair.touching && !overlaps(box(0), box(1))))
      deactivate_pair(world, entry);
  }
}

void RedoPlan::list_unsolved(WorldState& world) {
  other_places_.resize(bodies_.size());
  std::iota(other_places_.begin(), other_places_.end(), 0);
  pairs_.clear();
  for (const ActivePair& entry : world.active_pairs.entries) {
    if (!differences_.is_kept(entry.body_b) && entry.points != 0) pairs_.push_back(entry);
  }
  if (world.joints_removed) prune_joints(world);
  sort_active_joints(world);
  joints_.clear();
  for (const ActiveJoint& entry : world.active_joints.entries) {
    if (!differences_.is_kept(entry.body_a) && !differences_.is_kept(entry.body_b))
      joints_.push_back(entry);
  }
}

void RedoPlan::swap_lists(WorldState& world) noexcept {
  const std::span<const Index> unsolved =
      bodies_.size() < world.awake.size() ? bodies_ : world.awake;
  for (Index i = 0; i < unsolved.size(); ++i)
    std::swap(world.bodies[unsolved[i]].awake_place, other_places_[i]);
  world.awake.swap(bodies_);
  world.active_pairs.swap_sorted(pairs_);
  world.active_joints.swap_sorted(joints_);
}

void RedoPlan::number_islands(const WorldState& world) {
  const IslandNumbers solved = StepPlan::islands(world);
  const StepLog& old = *history_.replaced.log;
  islands_.resize(world.awake.size());
  for (Index place = 0; place < bodies_.size(); ++place)
    islands_[world.bodies[bodies_[place]].awake_place] = solved.by_place[place];
  renumbering_.assign(old.islands, no_index);
  Index count = solved.count;
  for (Index place = 0; place < old.bodies.items().size(); ++place) {
    if (differences_.kept_slot(place) == no_index) continue;
    // Without a branch, since whether an island is new is as good as random.
    Index& number = renumbering_[old.bodies.items()[place].island];
    islands_[differences_.new_place(place)] = number = min(number, count);
    count += number == count ? 1 : 0;
  }
  island_count_ = count;
}

const LoggedCharacter* RedoPlan::old_character(Index slot) const {
  if (!keeps_ || !differences_.is_kept(slot)) return nullptr;
  return &history_.replaced.log->characters[old_actors_[differences_.old_place(slot)]];
}

void RedoPlan::count_neighbours(WorldState& world) {
  StepLog& log = *history_.log;
  if (log.characters.empty() && log.vehicles.empty()) return;
  const StepLog* old = history_.replaced.log;
  if (keeps_) {
    old_actors_.resize(old->bodies.items().size());
    for (Index i = 0; i < old->characters.size(); ++i) old_actors_[old->characters[i].body] = i;
    for (Index i = 0; i < old->vehicles.size(); ++i) old_actors_[old->vehicles[i].body] = i;
  }
  world.broad_phase.refresh();
  for (LoggedCharacter& character : log.characters) {
    const LoggedCharacter* then = old_character(character.active.slot);
    Neighbourhood& own = character.before_solving;
    own.shapes = then != nullptr ? then->before_solving.shapes
                                 : count_shapes(world, own.box, TickPhase::Start);
  }
  for (LoggedVehicle& vehicle : log.vehicles) {
    const Index slot = world.awake[vehicle.body];
    Neighbourhood& own = vehicle.neighbourhood;
    own.shapes = keeps_ && differences_.is_kept(slot)
                     ? old->vehicles[old_actors_[differences_.old_place(slot)]].neighbourhood.shapes
                     : count_shapes(world, own.box, TickPhase::Start);
  }
}

void RedoPlan::solve(WorldState& world, FunctionRef<void()> solve) {
  if (compares()) differences_.compare_waking(world);
  keeps_ = keeps_ && differences_.kept_count() > 0;
  if (keeps_) {
    list_unsolved(world);
    swap_lists(world);
    try {
      solve();
    } catch (...) {
      swap_lists(world);
      throw;
    }
    swap_lists(world);
    number_islands(world);
    take_old_solutions(world, differences_, history_);
  } else {
    solve();
  }
  if (history_.redoes) {
    statistics_.body_ticks += world.awake.size();
    statistics_.reused_body_ticks += keeps_ ? differences_.kept_count() : 0;
  }
  if (history_.log == nullptr) return;
  history_.log->islands = islands(world).count;
  log_solutions(world, islands(world).by_place, keeps_ ? bodies_ : world.awake, first_event_,
                *history_.log);
  count_neighbours(world);
}

// A sweep that met nothing meets nothing again, unless an obstacle that differs is near.
std::span<const Index> RedoPlan::bodies_to_sweep(const WorldState& world) {
  if (!keeps_) return world.awake;
  obstacles_.clear();
  for (const Index slot : differences_.lasting_differences()) {
    const Body& body = world.bodies[slot];
    if (body.id != 0 && !body.awake && (body.type != BodyType::Dynamic || body.bullet))
      obstacles_.push_back(slot);
  }
  for (const Index slot : bodies_) {
    if (world.bodies[slot].type == BodyType::Kinematic && differences_.differs(slot))
      obstacles_.push_back(slot);
  }
  const std::span<const LoggedBody> old = history_.replaced.log->bodies.items();
  for (Index place = 0; place < old.size(); ++place) {
    const Index slot = differences_.kept_slot(place);
    if (slot == no_index) continue;
    if (old[place].deflected) differences_.note_other_motion(slot);
    const auto is_near = [&](Index obstacle) { return may_meet(world, slot, obstacle); };
    if (old[place].deflected || old[place].bullet || obstacles_.size() > most_changed_obstacles ||
        std::ranges::any_of(obstacles_, is_near)) {
      bodies_.push_back(slot);
    }
  }
  return bodies_;
}

void RedoPlan::move_character(WorldState& world, std::size_t place, FunctionRef<void()> move) {
  if (history_.log == nullptr) {
    move();
    return;
  }
  const ActiveCharacter& active = world.characters.active[place];
  LoggedCharacter& logged = history_.log->characters[place];
  const LoggedCharacter* then = old_character(active.slot);
  if (then != nullptr && !then->raised_event &&
      differences_.is_as_it_was(world, then->while_moving, TickPhase::End)) {
    Body& body = world.bodies[active.slot];
    *active.character = then->moved;
    body.linear_velocity = then->linear_velocity;
    body.still_ticks = then->still_ticks;
    world.motions[active.slot].shift = then->shift;
    logged.while_moving = then->while_moving;
    log_move(world, active, logged);
    return;
  }
  const std::size_t events = world.pending_events.size();
  move();
  logged.raised_event = world.pending_events.size() > events;
  logged.while_moving = {active.searched_moving,
                         count_shapes(world, active.searched_moving, TickPhase::End)};
  log_move(world, active, logged);
  if (then == nullptr) return;
  ByteList& bytes = scratch_.bytes;
  bytes.clear();
  const ByteRange now = describe_move(logged, bytes);
  if (!bytes.equals(now, bytes, describe_move(*then, bytes)))
    differences_.note_other_motion(active.slot);
}

void RedoPlan::note_motions(const WorldState& world) {
  if (history_.log != nullptr)
    log_deflections(world, keeps_ ? bodies_ : world.awake, *history_.log);
}

std::span<const Aabb* const> RedoPlan::known_bounds(const WorldState& world) {
  if (!keeps_) return {};
  known_bounds_.assign(world.awake.size(), nullptr);
  const Checkpoint& end = *history_.replaced.end;
  for (Index i = 0; i < end.awake.size(); ++i) {
    const Index slot = differences_.kept_slot_of(end.awake[i]);
    if (slot == no_index || differences_.differs(slot)) continue;
    const Index place = differences_.new_place(differences_.old_place(slot));
    if (!history_.log->bodies.items()[place].deflected)
      known_bounds_[place] = end.bounds.data() + end.first_shapes.items()[i];
  }
  return known_bounds_;
}

void RedoPlan::finish(WorldState& world) {
  if (history_.log != nullptr) log_sleep(world, *history_.log);
  if (compares()) differences_.finish(world, *history_.log);
}

}  // namespace reprise
