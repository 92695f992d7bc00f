#pragma once

#include "tool/shared/facts.hpp"
#include "tool/shared/subcommands.hpp"

namespace reprise::cli {

/// Loads the input anew, and times the frames of `bench --rollback`.
void add_rollback_facts(const BenchRequest& request, Facts& facts);

}  // namespace reprise::cli
