#pragma once

#include "reprise/protocol/commands_generated.h"
#include "world/commands/batch_validator.hpp"

namespace reprise {

/// What a command's handler, `plan`, returns. The handler checks all of the command against the
/// validator and may refuse it. The edit then changes the world, and cannot fail.
using Edit = std::function<void(WorldState&)>;

}  // namespace reprise
