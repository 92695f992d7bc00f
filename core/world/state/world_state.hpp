// Everything that a world holds. fields.hpp lists which of it is state; the rest is derived.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

#include "collision/broad_phase.hpp"
#include "collision/moving_box_tree.hpp"
#include "dynamics/ordered_impacts.hpp"
#include "dynamics/solver.hpp"
#include "revisions/revisions.hpp"
#include "world/state/active_list.hpp"
#include "world/state/body_extras.hpp"
#include "world/state/body_feeds.hpp"
#include "world/state/body_order.hpp"
#include "world/state/character.hpp"
#include "world/state/event_list.hpp"
#include "world/state/figures.hpp"
#include "world/state/geometry_store.hpp"
#include "world/state/island_demand.hpp"
#include "world/state/kinematic_path.hpp"
#include "world/state/mass.hpp"
#include "world/state/paged_array.hpp"
#include "world/state/pair.hpp"
#include "world/state/pair_set.hpp"
#include "world/state/players.hpp"
#include "world/state/pose_history.hpp"
#include "world/state/shape.hpp"
#include "world/state/stored_game.hpp"
#include "world/state/vehicle.hpp"
#include "world/state/write_tracker.hpp"

namespace reprise {

struct Settings {
  double tick_rate = 0;
  std::uint32_t substeps = 0;
  Vec3 gravity{};
  bool sleep = false;
  bool continuous = false;
  Real restitution_threshold = 0;
  std::uint32_t restitution_passes = 0;
  bool restitution_propagation = false;
  Real continuous_threshold = 0;
  Real hit_threshold = 0;
  std::uint32_t max_bodies = 0, max_joints = 0, max_contacts = 0;
  std::uint64_t max_geometry_bytes = 0;
  /// A snapshot has its number in the header.
  const Revision* revision = &newest_revision;
};

/// A joint, and its place in the world.
struct JointSlot {
  Joint joint;
  Id body_a = 0, body_b = 0;
  std::string name;
  Edge edge;
  /// In the active list, which frees the slot if the joint is destroyed meanwhile.
  bool active = false;
};

using JointLists = EdgeLists<JointSlot, &Body::first_joint>;

struct ActiveJoint {
  Id id;
  Index slot;
  Index body_a, body_b;
  ConstraintKind kind;
};

/// A shape that is in a sensor at the end of a tick, or else passed through it.
struct SensorOverlap {
  ContactKey key;
  bool inside;
};

/// A hit, if the solver gives its point an impulse.
struct HitCandidate {
  Event hit;
  const Real* impulse;
};

/// Where a swept body meets one that is not static.
struct SweepHit {
  Real fraction = 1;
  /// Of that body, to break ties.
  Id body = 0;
  /// How far that body takes it along in the rest of the tick.
  Vec3 carry{};
  /// The slot of the swept body, where a list holds the hits of several.
  Index slot = no_index;
};

/// An impact that was solved within a tick, of a dynamic body's shape on another.
struct Strike {
  Index shape, other;
  /// These are as in the event of a hit.
  std::uint32_t triangle = 0;
  Position point{};
  Vec3 normal{};
  Real speed = 0;
};

/// What one thread collects in a parallel loop, on cache lines of its own.
struct alignas(64) WorkerScratch {
  std::vector<std::array<Index, 2>> new_pairs, meetings;
  std::vector<Index> shapes_to_refit;
  std::vector<Index> swept_bullets;
  std::vector<SweepHit> bullet_hits;
  std::vector<Strike> strikes;
  std::vector<SensorOverlap> found_overlaps;
};

/// The part of the world that a checkpoint copies whole. Its size follows what is awake.
struct TickState {
  std::uint64_t tick = 0;
  bool after_commands = false;
  Settings settings;
  /// The players are in id order.
  GrowingList<Player> players;
  /// The last step's events are sorted. Those that have been raised since are in no order.
  EventList events, pending_events;
  SharedGame game;

  // The rest is derived.

  /// The hash is empty after a change.
  std::optional<std::uint64_t> hash;
  /// The sum of the bodies' `pose_history_ticks`.
  std::size_t pose_history_ticks = 0;
  /// The slots of the awake bodies, in no meaningful order.
  GrowingList<Index> awake;
  ActiveList<ActivePair> active_pairs;
  /// Set while the entry of each active pair that touches has its `points`.
  bool pairs_summarised = false;
  ActiveList<ActiveJoint> active_joints;
  /// Set if some active joint has been destroyed.
  bool joints_removed = false;
  /// The shapes that may have new neighbours. Those whose flag is clear are to be skipped.
  GrowingList<Index> search_queue;
  /// The bodies with Body::needs_sensor_update set. Those whose flag is clear are to be skipped.
  GrowingList<Index> sensor_queue;
  /// The last step's moves, if a tracker followed the world then.
  GrowingList<BodyMove> last_moves;

  const Revision& revision() const { return *settings.revision; }
};

/// The part of the world that grows with what is asleep. A checkpoint copies only its awake items,
/// so every other write goes through the write barrier and into the journal.
struct JournaledState {
  GeometryStore geometry;
  Pool<Body> bodies;
  BodyExtrasList body_extras;
  Pool<Shape> shapes;
  Pool<JointSlot> joints;
  Characters characters;
  Figures figures;
  Vehicles vehicles;
  PoseHistories pose_histories;
  Pool<Pair, PagedArray<Pair>> pairs;
  /// A key has the sensor first. The value is derived: the last `sensing_round` that saw the
  /// overlap.
  std::map<ContactKey, std::uint64_t> overlaps;
  /// The block of memory that belongs to the game's rules.
  std::vector<std::uint8_t> memory;
};

/// The state is in the two bases. Nothing that is declared here may change a result.
struct WorldState : TickState, JournaledState {
  BodyOrder order;
  /// Only ever looked up, never walked.
  std::unordered_map<Id, Index> joint_slots;
  BroadPhase broad_phase;
  PairSet pair_set;
  PatchStore patch_store;
  /// The sensors once more, alone, so that looking for them costs little.
  BroadPhase sensor_phase;
  std::size_t sensor_count = 0;
  /// Counts steps, and unlike the tick never goes back.
  std::uint64_t sensing_round = 0;
  /// The keys of `overlaps`, visitor first.
  std::set<ContactKey> reversed_overlaps;
  /// A command has put bodies to rest, whose pairs and joints are still listed as active.
  bool prune_due = false;
  std::size_t scaled_parts = 0;
  /// By the last batch or step, with repeats. A step leaves out those that are still awake.
  std::vector<Id> changed;
  /// If not 0, draws the broad phase's margins at random. Tests use it to show that they change no
  /// result.
  std::uint64_t margin_seed = 0;
  WriteTracker tracker;
  BodyFeeds feeds;

  Workers workers;
  const Kernels* kernels = &baseline::kernels;
  /// See SolverTick.
  const Kernels* large_group_kernels = nullptr;
  Solver solver;
  std::function<void(std::string_view)> on_stage_end;

  // Kept between ticks only for their memory.
  std::vector<WorkerScratch> scratch;
  /// Within a step: the slots of the awake bodies of these kinds, which several stages look for.
  std::vector<Index> awake_kinematic, awake_characters;
  std::vector<Constraint> constraints;
  std::vector<IslandDemand> island_demands;
  std::vector<IslandPace> island_paces;
  std::vector<SteadiedLink> steadied_links;
  OrderedImpacts ordered_impacts;
  std::vector<Motion> motions;
  std::vector<Index> wake_stack;
  std::vector<std::uint8_t> awake_islands;
  std::vector<Index> struck_sleepers;
  std::vector<Bvh::Item> long_paths;
  /// Its items are places in `long_paths`.
  Bvh long_path_tree;
  std::vector<Index> long_path_shapes;
  /// Of the dynamic shapes on long paths, or of all that are awake.
  std::vector<MovingBoxTree::Item> flights;
  bool all_flights_listed = false;
  MovingBoxTree flight_tree;
  std::vector<KinematicPath> kinematic_paths;
  /// Their indices, and so the tree's items, are places in `kinematic_paths`.
  std::vector<Bvh::Item> kinematic_path_boxes;
  Bvh kinematic_path_tree;
  std::vector<Index> sensing;
  std::vector<HitCandidate> hit_candidates;
  /// By slot, and zero between uses; and a body with a place in `active_pairs`.
  std::vector<Index> ground_counts;
  std::vector<std::array<Index, 2>> ground_places;

  void use_threads(std::shared_ptr<ThreadPool> pool) {
    workers = Workers(std::move(pool));
    scratch.resize(workers.count());
  }
};

/// Must follow a body's creation, destruction, teleport or coming to rest.
inline void tell_trackers(WorldState& world, Id body) {
  world.feeds.note(body, world.bodies.size());
}

/// Calls visit(slot) for each of a body's shapes, in id order.
template <class Visit>
void for_each_shape(const WorldState& world, const Body& body, Visit visit) {
  for (Index slot = body.first_shape; slot != no_index;) {
    visit(std::exchange(slot, world.shapes[slot].next));
  }
}

/// Calls visit(slot) for each active pair that touches. After a step it reads no other.
template <class Visit>
void for_each_active_contact(const WorldState& world, Visit visit) {
  for (const ActivePair& entry : world.active_pairs.entries) {
    if (world.pairs_summarised && entry.points == 0) continue;
    if (world.pairs[entry.slot].touching) visit(entry.slot);
  }
}

/// There are `patch_count` of them. Before raising that, see `room_for_patches`.
inline Patch* patches_of(WorldState& world, Index slot) { return world.pairs[slot].patches.data(); }
inline const Patch* patches_of(const WorldState& world, Index slot) {
  return world.pairs[slot].patches.data();
}

/// Where the pair's patches will be once it has that many. It may lose the present ones. Threads
/// may call it for different pairs at once.
inline Patch* room_for_patches(WorldState& world, Index slot, std::size_t count) {
  return world.patch_store.reserve(world.pairs[slot].patches, count);
}

}  // namespace reprise
