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

/// Adds each id's state to `bodies`, or the id to `destroyed` if the world has no such body.
inline void read_bodies(const World& world, std::span<const Id> ids,
                        std::vector<protocol::BodyState>& bodies, std::vector<Id>& destroyed) {
  bodies.reserve(bodies.size() + ids.size());
  for (const Id id : ids) {
    if (const auto body = world.body(id)) {
      bodies.push_back(*body);
    } else {
      destroyed.push_back(id);
    }
  }
}

}  // namespace reprise
