// Reads joints and their edits from outside, checking every value.
#pragma once

#include "reprise/protocol/joints_generated.h"
#include "world/state/world_state.hpp"

namespace reprise {

JointSlot read_joint(const protocol::JointDef& definition, const Revision& revision);

/// Whether this throws depends on nothing of the joint but its type.
void edit_joint(const protocol::SetJoint& command, const Revision& revision, Joint& joint);

}  // namespace reprise
