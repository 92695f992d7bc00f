// The handler of each query. It checks all of the query without a world, and may refuse it; the
// answer that it gives cannot fail.
#pragma once

#include <functional>

#include "reprise/protocol/results_generated.h"
#include "world/state/world_state.hpp"

namespace reprise {

/// Needs a refreshed broad phase. Many may run at once. It does not refer to its query.
using Answer = std::function<protocol::QueryResultT(const WorldState&)>;

Answer plan_query(const protocol::Query& query);

// search_queries.cpp
Answer plan_answer(const protocol::CastRay& query);
Answer plan_answer(const protocol::CastShape& query);
Answer plan_answer(const protocol::Overlap& query);
Answer plan_answer(const protocol::ClosestPoint& query);

// readings.cpp
Answer plan_answer(const protocol::ReadBody& query);
Answer plan_answer(const protocol::ReadContacts& query);
Answer plan_answer(const protocol::ReadOverlaps& query);
// joint_reading.cpp
Answer plan_answer(const protocol::ReadJoint& query);

// character_commands.cpp
Answer plan_answer(const protocol::ReadCharacter& query);

// figure/figure_queries.cpp
Answer plan_answer(const protocol::ReadFigure& query);
Answer plan_answer(const protocol::SeatSpot& query);
Answer plan_answer(const protocol::BedrollSpot& query);
Answer plan_answer(const protocol::FarthestFlesh& query);

/// For a query that names something which the world does not have.
inline protocol::QueryResultT not_found_result() {
  protocol::QueryResultT result;
  result.not_found = true;
  return result;
}

}  // namespace reprise
