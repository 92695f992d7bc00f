#include "dynamics/joint.hpp"

#include <algorithm>

namespace reprise {

const JointTerm* find_term(const Joint& joint, Coordinate coordinate, TermRole role) {
  for (const JointTerm& term : joint.extras.get().terms) {
    if (term.bit() == term_bit(coordinate, role)) return &term;
  }
  return nullptr;
}

JointTerm& term_of(Joint& joint, Coordinate coordinate, TermRole role) {
  std::vector<JointTerm>& terms = joint.extras.get().terms;
  const unsigned bit = term_bit(coordinate, role);
  const auto place = std::ranges::lower_bound(terms, bit, {}, &JointTerm::bit);
  if (place != terms.end() && place->bit() == bit) return *place;
  return *terms.insert(place, {.coordinate = coordinate, .role = role});
}

void derive_locks(Joint& joint) {
  const auto rigid = [&](JointType type, Coordinate coordinate) {
    if (joint.type != type) return false;
    const JointTerm* spring = find_term(joint, coordinate, TermRole::Spring);
    return spring == nullptr || spring->frequency == 0;
  };
  joint.point_locked = joint.type == JointType::Spherical || joint.type == JointType::Revolute ||
                       rigid(JointType::Weld, Coordinate::Origin);
  joint.twist_locked =
      joint.type == JointType::Prismatic || rigid(JointType::Weld, Coordinate::Rotation);
  joint.swing_locked = joint.twist_locked || joint.type == JointType::Revolute ||
                       rigid(JointType::Parallel, Coordinate::Rotation);

  const JointExtras* extras = joint.extras.find();
  if (extras != nullptr && extras->terms.empty() && extras->force_threshold == 0 &&
      extras->torque_threshold == 0 && extras->breakable) {
    joint.extras = {};
  }
}

}  // namespace reprise
