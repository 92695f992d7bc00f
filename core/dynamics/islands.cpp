#include "dynamics/islands.hpp"

#include <numeric>
#include <utility>

#include "reprise/limits.hpp"

namespace reprise {

Index Islands::root_of(Index place) {
  while (parent_[place] != place) place = parent_[place] = parent_[parent_[place]];
  return place;
}

void Islands::find(RigidBodies bodies, std::span<const Index> awake,
                   std::span<const Constraint> constraints) {
  place_of_.resize(bodies.size(), no_index);
  parent_.resize(awake.size());
  std::iota(parent_.begin(), parent_.end(), 0);
  for (Index place = 0; place < awake.size(); ++place) {
    if (bodies[awake[place]].type == BodyType::Dynamic) place_of_[awake[place]] = place;
  }

  owner_.resize(constraints.size());
  for (std::size_t i = 0; i < constraints.size(); ++i) {
    const Index a = place_of_[constraints[i].body_a], b = place_of_[constraints[i].body_b];
    owner_[i] = min(a, b);
    if (a == no_index || b == no_index) continue;
    const Index root_a = root_of(a), root_b = root_of(b);
    parent_[max(root_a, root_b)] = min(root_a, root_b);
  }

  // A parent comes before its children, so it is numbered by the time they ask.
  loads_.clear();
  island_of_.resize(awake.size());
  for (Index place = 0; place < awake.size(); ++place) {
    if (parent_[place] == place) {
      island_of_[place] = count();
      loads_.push_back({});
    } else {
      island_of_[place] = island_of_[parent_[place]];
    }
    ++loads_[island_of_[place]].bodies;
    place_of_[awake[place]] = no_index;
  }
  for (const Index place : owner_) ++loads_[island_of_[place]].constraints;
}

std::span<const Group> Islands::group(std::span<const Index> awake,
                                      std::span<const Constraint> constraints,
                                      std::span<const IslandPace> paces, Index load) {
  cursors_.clear();
  groups_.clear();
  group_of_.resize(count());
  open_groups_.assign(2 * (std::size_t{limits::max_substeps} + 1), no_index);
  for (Index island = 0; island < count(); ++island) {
    const Load size = loads_[island];
    const IslandPace pace = paces[island];
    Index& open = open_groups_[2 * std::size_t{pace.substeps} + (pace.closes_slowly ? 1 : 0)];
    Index chosen = size.bodies + size.constraints >= load ? no_index : open;
    if (chosen == no_index) {
      chosen = Index(cursors_.size());
      cursors_.push_back({});
      groups_.push_back({{}, {}, pace});
    }
    Load& total = cursors_[chosen];
    total.bodies += size.bodies;
    total.constraints += size.constraints;
    group_of_[island] = chosen;
    if (total.bodies + total.constraints < load) {
      open = chosen;
    } else if (chosen == open) {
      open = no_index;
    }
  }

  grouped_bodies_.resize(awake.size());
  grouped_constraints_.resize(constraints.size());
  Load next{};
  for (std::size_t i = 0; i < groups_.size(); ++i) {
    const Load size = std::exchange(cursors_[i], next);
    groups_[i].bodies = std::span(grouped_bodies_).subspan(next.bodies, size.bodies);
    groups_[i].constraints =
        std::span(grouped_constraints_).subspan(next.constraints, size.constraints);
    next.bodies += size.bodies;
    next.constraints += size.constraints;
  }
  for (Index place = 0; place < awake.size(); ++place) {
    grouped_bodies_[cursors_[group_of_[island_of_[place]]].bodies++] = awake[place];
  }
  for (std::size_t i = 0; i < constraints.size(); ++i) {
    grouped_constraints_[cursors_[group_of_[island_of_[owner_[i]]]].constraints++] = constraints[i];
  }
  return groups_;
}

}  // namespace reprise
