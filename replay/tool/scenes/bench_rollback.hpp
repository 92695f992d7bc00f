#pragma once

#include "tool/shared/result_fields.hpp"
#include "tool/shared/subcommands.hpp"

namespace reprise::cli {

/// Loads the input anew, and times the frames of `bench --rollback`.
void add_rollback_timings(const BenchRequest& request, ResultFields& fields);

}  // namespace reprise::cli
