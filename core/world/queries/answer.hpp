#pragma once

#include "geometry/work_meter.hpp"
#include "math/unique_function.hpp"
#include "reprise/protocol/results_generated.h"
#include "world/queries/spare_objects.hpp"
#include "world/state/world_state.hpp"

namespace reprise {

/// What a query's handler, `plan_answer`, returns. The handler checks all of the query without a
/// world and may refuse it. The answer fails only if its meter runs out, and does not refer to the
/// query. It needs a refreshed broad phase, and many may run at once.
using Answer = UniqueFunction<protocol::QueryResultT(const WorldState&, WorkMeter)>;

/// Plans a query and answers it at once, which spares the commonest kinds an allocation.
protocol::QueryResultT answer_query(const protocol::Query& query, const WorldState& world);

/// Plans a query as `plan_query` does, and counts the work of that too.
Answer plan_metered_query(const protocol::Query& query, WorkMeter meter);

/// The result of a query that names something which the world does not have.
inline protocol::QueryResultT not_found_result() {
  protocol::QueryResultT result;
  result.not_found = true;
  return result;
}

}  // namespace reprise
