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
  std::span<const Index> bodies;
  /// In the order in which they were given.
  std::span<Constraint> constraints;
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
  Index island_of_constraint(Index constraint) const { return island_of_[owner_[constraint]]; }
  Index constraint_count(Index island) const { return loads_[island].constraints; }

  /// Packs the islands into groups of about `load` bodies plus constraints. A larger island is a
  /// group of its own. `paces` has one for each island, and a group has only one.
  std::span<const Group> group(std::span<const Index> awake,
                               std::span<const Constraint> constraints,
                               std::span<const IslandPace> paces, Index load);

 private:
  struct Load {
    Index bodies, constraints;
  };

  Index root_of(Index place);

  /// By slot: the place in `awake` of a dynamic body during `find`; otherwise no_index.
  std::vector<Index> place_of_;
  /// By place in `awake`.
  std::vector<Index> parent_, island_of_;
  /// By constraint: the place of one of its dynamic bodies.
  std::vector<Index> owner_;
  /// By island.
  std::vector<Load> loads_;
  std::vector<Index> group_of_;
  /// By group: first its size, then where its next member goes.
  std::vector<Load> cursors_;
  /// By pace: the group that still has room, or no_index.
  std::vector<Index> open_groups_;
  std::vector<Group> groups_;
  std::vector<Index> grouped_bodies_;
  std::vector<Constraint> grouped_constraints_;
};

}  // namespace reprise
