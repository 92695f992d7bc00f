// The tracker keeps the poses that it has reported, so the world need only say which bodies may
// have changed. A spawn that a rollback undoes and repeats is then no news at all.
#include "reprise/body_tracker.hpp"

#include <algorithm>
#include <unordered_map>

#include "math/float_mode.hpp"
#include "world/facade/world_access.hpp"
#include "world/operations/checks.hpp"

namespace reprise {
namespace {

BodyPose pose_of_tracked(const Body& body) { return {body.position, body.rotation}; }

bool same_tracked_pose(const BodyPose& a, const BodyPose& b) {
  return same_bits(a.position, b.position) && same_bits(a.rotation, b.rotation);
}

plain::Pose export_tracked_pose(const BodyPose& pose) {
  const auto& [p, q] = pose;
  return {{p.x, p.y, p.z}, {q.x, q.y, q.z, q.w}};
}

}  // namespace

struct BodyTracker::Parts {
  struct Reported {
    BodyPose pose;
    /// Whether its previous pose was another.
    bool moving;
  };
  /// A body that may have to be reported.
  struct Candidate {
    Id id;
    /// It is no_index if there is no such body.
    Index slot;
    /// The body's place in the last step's moves, if it is still where that step left it.
    Index move = no_index;
  };

  /// Starts the list with the awake bodies, each at its place among them.
  void list_awake(const WorldState& world) {
    candidates.clear();
    for (const Index slot : world.awake) candidates.push_back({world.bodies[slot].id, slot});
    for (Index place = 0; place < world.last_moves.size(); ++place) {
      const BodyMove& move = world.last_moves[place];
      const Body& body = world.bodies[move.slot];
      if (body.id == move.id && body.awake && same_tracked_pose(pose_of_tracked(body), move.to))
        candidates[body.awake_place].move = place;
    }
  }

  void list_unless_awake(const WorldState& world, Id id) {
    const Index slot = world.order.find(id);
    if (slot == no_index || !world.bodies[slot].awake) candidates.push_back({id, slot});
  }

  void list_all_others(const WorldState& world) {
    world.order.for_each([&](Index slot) {
      if (!world.bodies[slot].awake) candidates.push_back({world.bodies[slot].id, slot});
    });
    for (const auto& entry : reported) {
      if (world.order.find(entry.first) == no_index) candidates.push_back({entry.first, no_index});
    }
  }

  void report(const WorldState& world, const Candidate& candidate) {
    if (candidate.slot == no_index) {
      if (reported.erase(candidate.id) > 0) removed.push_back(candidate.id);
      return;
    }
    const BodyPose pose = pose_of_tracked(world.bodies[candidate.slot]);
    const BodyPose previous =
        candidate.move == no_index ? pose : world.last_moves[candidate.move].from;
    const Reported now{pose, !same_tracked_pose(previous, pose)};
    const auto [entry, added] = reported.try_emplace(candidate.id, now);
    const Reported before = std::exchange(entry->second, now);
    if (!added && !now.moving && !before.moving && same_tracked_pose(before.pose, pose)) return;
    moved.push_back(
        {candidate.id, export_tracked_pose(pose), export_tracked_pose(previous), added});
  }

  std::shared_ptr<BodyFeed> feed;
  /// The order in which it is walked changes nothing, since the candidates are sorted.
  std::unordered_map<Id, Reported> reported;
  std::vector<Candidate> candidates;
  std::vector<plain::MovedBody> moved;
  std::vector<Id> removed;
};

BodyTracker::BodyTracker() : parts_(std::make_unique<Parts>()) {}
BodyTracker::BodyTracker(BodyTracker&&) noexcept = default;
BodyTracker& BodyTracker::operator=(BodyTracker&&) noexcept = default;
BodyTracker::~BodyTracker() = default;

void BodyTracker::update(const World& world) {
  const WorldCore& core = WorldAccess::core(world);
  if (core.in_rules) {
    refuse("", "rules may not track bodies, since what is reported depends on each peer's frames",
           ErrorCode::InUse);
  }
  const StandardFloatMode mode;
  WorldState& state = WorldAccess::state(world);
  Parts& own = *parts_;
  if (!state.feeds.has(own.feed)) own.feed = state.feeds.open();
  BodyFeed& feed = *own.feed;
  // A feed tells only of the present, which is stored away while the state shows a past tick.
  const bool shows_past = core.history.stored_checkpoint(nullptr) != nullptr;

  own.list_awake(state);
  if (feed.lost_track || shows_past) {
    own.list_all_others(state);
  } else {
    for (const Id id : feed.ids) own.list_unless_awake(state, id);
  }
  std::ranges::sort(own.candidates, {}, &Parts::Candidate::id);
  own.moved.clear();
  own.removed.clear();
  Id last = 0;
  for (const Parts::Candidate& candidate : own.candidates) {
    if (std::exchange(last, candidate.id) != candidate.id) own.report(state, candidate);
  }
  feed.ids.clear();
  feed.lost_track = shows_past;
}

std::span<const plain::MovedBody> BodyTracker::moved() const { return parts_->moved; }

std::span<const Id> BodyTracker::removed() const { return parts_->removed; }

}  // namespace reprise
