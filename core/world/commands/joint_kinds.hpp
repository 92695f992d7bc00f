// Each kind of joint is only a way to fill in the general joint.
#pragma once

#include "dynamics/joint.hpp"
#include "reprise/limits.hpp"
#include "reprise/protocol/joints_generated.h"

namespace reprise {

enum class ReadMode : std::uint8_t {
  /// Sets the type and the defaults of a joint that has no limits or terms yet.
  Create,
  /// Changes only what is given.
  Update,
};

/// `table` is the member of the union that `kind` names.
void read_joint_kind(protocol::JointKind kind, const void* table, ReadMode mode,
                     const Revision& revision, Joint& joint);

/// The bits of the terms that a type of joint can have.
TermBits possible_terms(JointType type);

}  // namespace reprise
