#pragma once

#include "world/history/step_log.hpp"

namespace reprise {

/// Fills StepLog::edits with what differs from its image in the tick's journal. The write barrier
/// also notes writes that change nothing which a step reads, and those are left out.
void log_edits(const WorldState& world, const Journal& journal, StepLog& log, ByteList& scratch);

}  // namespace reprise
