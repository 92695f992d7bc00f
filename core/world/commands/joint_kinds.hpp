// Each kind of joint is only a way to fill in the general joint.
#pragma once

#include "dynamics/joint.hpp"
#include "reprise/limits.hpp"
#include "reprise/protocol/joints_generated.h"

namespace reprise {

enum class KindReading : std::uint8_t {
  /// Sets the type and the defaults of a joint that has no limits or terms yet.
  Anew,
  /// Changes only what is given.
  Amend,
};

/// `table` is the member of the union that `kind` names.
void read_joint_kind(protocol::JointKind kind, const void* table, KindReading reading,
                     Joint& joint);

/// The bits of the terms that a type of joint can have.
unsigned possible_terms(JointType type);

}  // namespace reprise
