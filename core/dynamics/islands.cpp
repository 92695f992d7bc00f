#include "dynamics/islands.hpp"

#include <numeric>
#include <utility>

#include "reprise/limits.hpp"

namespace reprise {

// Rem's algorithm, which shortens both paths as it climbs them (Patwary, Blair and Manne,
// "Experiments on union-find algorithms for the disjoint-set data structure", 2010). A parent never
// comes after its child.
inline void Islands::link(Index a, Index b) {
  Index* const parent = parent_.data();
  Index above_a = parent[a], above_b = parent[b];
  while (above_a != above_b) {
    if (above_a < above_b) {
      std::swap(a, b);
      std::swap(above_a, above_b);
    }
    parent[a] = above_b;
    if (above_a == a) return;
    a = above_a;
    above_a = parent[a];
  }
}

void Islands::find(RigidBodies bodies, std::span<const Index> awake,
                   std::span<const Constraint> constraints) {
  if (by_slot_.size() < bodies.size()) by_slot_.resize(bodies.size(), no_index);
  for (const Index slot : slots_) by_slot_[slot] = no_index;
  slots_.assign(awake.begin(), awake.end());
  parent_.resize(awake.size());
  std::iota(parent_.begin(), parent_.end(), 0);
  island_of_.assign(awake.size(), 0);
  for (Index place = 0; place < awake.size(); ++place) {
    const Index slot = awake[place];
    by_slot_[slot] = bodies[slot].type == BodyType::Dynamic ? place : no_index;
  }

  for (const Constraint& constraint : constraints) {
    const Index a = by_slot_[constraint.body_a], b = by_slot_[constraint.body_b];
    const Index first = min(a, b), other = max(a, b);
    ++island_of_[first];
    link(first, other == no_index ? first : other);
  }

  // A parent comes before its children, so it is numbered by the time they ask.
  loads_.clear();
  for (Index place = 0; place < awake.size(); ++place) {
    const bool is_root = parent_[place] == place;
    const Index island = is_root ? count() : island_of_[parent_[place]];
    if (is_root) loads_.emplace_back();
    ++loads_[island].bodies;
    loads_[island].constraints += std::exchange(island_of_[place], island);
    if (Index& entry = by_slot_[awake[place]]; entry != no_index) entry = island;
  }
}

void Islands::pack(std::span<const IslandPace> paces, Index load) {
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
      groups_.push_back({.pace = pace});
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
}

std::span<const Group> Islands::group(std::span<const Constraint> constraints,
                                      std::span<const IslandPace> paces, Index load) {
  pack(paces, load);
  grouped_bodies_.resize(slots_.size());
  grouped_constraints_.resize(constraints.size());
  Load next{};
  for (std::size_t i = 0; i < groups_.size(); ++i) {
    const Load size = std::exchange(cursors_[i], next);
    groups_[i].bodies = std::span(grouped_bodies_).subspan(next.bodies, size.bodies);
    groups_[i].dynamic_bodies = size.bodies;
    groups_[i].constraints =
        std::span(grouped_constraints_).subspan(next.constraints, size.constraints);
    next.bodies += size.bodies;
    next.constraints += size.constraints;
  }
  for (Index place = 0; place < slots_.size(); ++place) {
    const Index slot = slots_[place], chosen = group_of_[island_of_[place]];
    if (by_slot_[slot] != no_index) {
      grouped_bodies_[cursors_[chosen].bodies++] = slot;
    } else {
      // A kinematic body takes the last free place.
      Group& own = groups_[chosen];
      const auto first = std::size_t(own.bodies.data() - grouped_bodies_.data());
      grouped_bodies_[first + --own.dynamic_bodies] = slot;
    }
  }
  if (groups_.size() == 1) {
    std::iota(grouped_constraints_.begin(), grouped_constraints_.end(), 0);
    return groups_;
  }
  for (Index i = 0; i < constraints.size(); ++i)
    grouped_constraints_[cursors_[group_of_[island_of(constraints[i])]].constraints++] = i;
  return groups_;
}

}  // namespace reprise
