// Islands are found afresh in each tick, so they carry no history.
#pragma once

#include <span>
#include <vector>

#include "dynamics/constraint.hpp"

namespace reprise {

/// How an island goes through a tick.
struct IslandPace {
  std::uint16_t substeps = 0;
  /// With more substeps than the world's: whether joints are slow to close what their loads do not
  /// account for.
  bool closes_slowly = false;
};

/// Whole islands that are solved together. How islands are grouped changes no bit.
struct Group {
  /// The slots of the bodies, of which the first `dynamic_bodies` are dynamic.
  std::span<const Index> bodies;
  Index dynamic_bodies = 0;
  /// Places in the list of constraints, in rising order.
  std::span<const Index> constraints;
  IslandPace pace;
};

/// The sets of awake dynamic bodies that constraints link. An awake kinematic body is alone.
class Islands {
 public:
  void find(RigidBodies bodies, std::span<const Index> awake,
            std::span<const Constraint> constraints);

  Index count() const { return Index(loads_.size()); }
  /// Of the body at this place in `awake`. Islands are numbered from 0.
  Index island_of(Index place) const { return island_of_[place]; }
  std::span<const Index> islands_by_place() const { return island_of_; }
  /// It is no_index unless the body is dynamic and in `awake`.
  Index island_of_slot(Index slot) const { return by_slot_[slot]; }
  Index island_of(const Constraint& constraint) const {
    return min(by_slot_[constraint.body_a], by_slot_[constraint.body_b]);
  }
  Index constraint_count(Index island) const { return loads_[island].constraints; }

  /// Packs the islands into groups of about `load` bodies plus constraints. A larger island is a
  /// group of its own. It takes the constraints that `find` took. `paces` has one for each island,
  /// and a group has only one.
  std::span<const Group> group(std::span<const Constraint> constraints,
                               std::span<const IslandPace> paces, Index load);

 private:
  struct Load {
    Index bodies, constraints;
  };

  void link(Index a, Index b);
  void pack(std::span<const IslandPace> paces, Index load);

  /// A copy of `awake`.
  std::vector<Index> slots_;
  /// By slot, for the dynamic bodies in `slots_`: the place there during `find`, and then the
  /// island. It is no_index for all others.
  std::vector<Index> by_slot_;
  /// By place in `awake`. During `find`, the second counts the constraints of which the body is the
  /// first dynamic one.
  std::vector<Index> parent_, island_of_;
  /// By island.
  std::vector<Load> loads_;
  std::vector<Index> group_of_;
  /// By group: first its size, then where its next member goes.
  std::vector<Load> cursors_;
  /// By pace: the group that still has room, or no_index.
  std::vector<Index> open_groups_;
  std::vector<Group> groups_;
  std::vector<Index> grouped_bodies_, grouped_constraints_;
};

}  // namespace reprise
