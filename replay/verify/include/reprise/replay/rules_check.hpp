#pragma once

#include "reprise/replay/verify.hpp"
#include "reprise/rules.hpp"

namespace reprise {

/// For VerifyOptions::make_applier. It runs the rules on every tick, in place of the commands that
/// they gave when the recording was made, and a tick diverges unless they give the very same.
TickApplier check_rules(Rules rules);

}  // namespace reprise
