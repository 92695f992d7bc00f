#include "world/snapshots/joint_validation.hpp"

#include <utility>

#include "world/commands/joint_kinds.hpp"

namespace reprise {

std::string_view joint_fault(const Joint& joint) {
  const bool twists =
      joint.type == JointType::Spherical || joint.type == JointType::Revolute || is_gimbal(joint);
  if ((joint.limit_swing && joint.type != JointType::Spherical) || (joint.limit_twist && !twists) ||
      (!joint.limit_twist && (joint.twist_low != 0 || joint.twist_high != 0))) {
    return "has limits that do not suit its type";
  }
  if (joint.twist_low > joint.twist_high) return "has its limits the wrong way round";
  unsigned last = 0;
  for (const JointTerm& term : joint.extras.get().terms) {
    if (term.bit() <= std::exchange(last, term.bit())) return "has terms out of order or repeated";
    if ((term.bit() & possible_terms(joint.type)) == 0)
      return "has a term that does not suit its type";
    if (term.role == TermRole::Limit && term.goal.x > term.goal.y) {
      return "has its limits the wrong way round";
    }
  }
  return {};
}

}  // namespace reprise
