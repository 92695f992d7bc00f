#pragma once

#include "reprise/protocol/joints_generated.h"
#include "world/state.hpp"

namespace reprise {

JointSlot read_joint(const protocol::JointDef& definition);

}  // namespace reprise
