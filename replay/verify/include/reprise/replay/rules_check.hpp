#pragma once

#include "reprise/replay/verify.hpp"
#include "reprise/rules.hpp"

namespace reprise {

/// Returns a TickApplier for VerifyOptions::make_applier that checks a game's rules. It runs the
/// rules on every tick, in place of the commands that they gave when the recording was made. A tick
/// diverges unless they give exactly the same commands. For a recording that has ticks without
/// these rules, use VerifyOptions::rules instead.
TickApplier check_rules(Rules rules);

}  // namespace reprise
