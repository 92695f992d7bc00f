// Puts what the engine or a server answers into the forms of the typed calls.
#pragma once

#include <span>

#include "reprise/plain/scratch.hpp"
#include "reprise/plain/types.hpp"
#include "reprise/protocol/results_generated.h"
#include "reprise/types.h"

namespace reprise {

/// Copies a result into the scratch, and keeps the result's memory for this thread's next answers.
const reprise_query_result_t* take_result(protocol::QueryResultT& result, plain::Scratch& scratch);
/// Makes the result of a search in the scratch.
const reprise_query_result_t* copy_hits(std::span<const protocol::HitT> hits,
                                        plain::Scratch& scratch);

plain::BodyState to_plain(const protocol::BodyState& body);
plain::Event to_plain(const protocol::EventT& event);

}  // namespace reprise
