#pragma once

#include <algorithm>
#include <iterator>
#include <span>
#include <utility>
#include <vector>

#include "reprise/world.hpp"

namespace reprise {

/// Adds `more` to `ids`. Both are ascending, without repeats.
inline void merge_ids(std::vector<Id>& ids, std::span<const Id> more) {
  if (ids.empty()) return ids.assign(more.begin(), more.end());
  if (std::ranges::includes(ids, more)) return;
  std::vector<Id> all;
  all.reserve(ids.size() + more.size());
  std::ranges::set_union(ids, more, std::back_inserter(all));
  ids = std::move(all);
}

/// Sets `bodies` to the states of the ascending `ids`, and adds to `destroyed` those that the world
/// does not have.
inline void read_bodies(const World& world, std::span<const Id> ids,
                        std::vector<protocol::BodyState>& bodies, std::vector<Id>& destroyed) {
  // Looking one up costs about as much as reading this many in order.
  constexpr std::size_t bodies_per_lookup = 3;
  if (ids.size() * bodies_per_lookup >= world.body_count()) {
    bodies = world.bodies();
    auto next = bodies.begin(), kept = next;
    for (const Id id : ids) {
      while (next != bodies.end() && next->id() < id) ++next;
      if (next != bodies.end() && next->id() == id) {
        *kept++ = *next++;
      } else {
        destroyed.push_back(id);
      }
    }
    bodies.erase(kept, bodies.end());
    return;
  }
  bodies.clear();
  bodies.reserve(ids.size());
  for (const Id id : ids) {
    if (const auto body = world.body(id)) {
      bodies.push_back(*body);
    } else {
      destroyed.push_back(id);
    }
  }
}

}  // namespace reprise
