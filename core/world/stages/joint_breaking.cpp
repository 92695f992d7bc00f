#include "world/operations/joints.hpp"
#include "world/stages/stages.hpp"

namespace reprise {
namespace {

/// A motor that uses more of its strength than this counts as stalled.
constexpr Real stalled_fraction = Real(0.99);

bool has_running_motor(const JointExtras& extras, Real h) {
  return std::ranges::any_of(extras.terms, [&](const JointTerm& term) {
    return term.role == TermRole::Motor && !(term.goal == Vec3{}) &&
           length(term.impulse) < stalled_fraction * h * term.strength;
  });
}

}  // namespace

void break_overloaded_joints(WorldState& world) {
  const auto h = Real(1 / (world.settings.tick_rate * world.settings.substeps));
  for (const ActiveJoint& entry : world.active_joints.entries) {
    if (entry.kind != ConstraintKind::GeneralJoint) continue;
    JointSlot& slot = world.joints[entry.slot];
    JointExtras* extras = slot.joint.extras.find();
    if (extras == nullptr) continue;
    const bool overloaded = std::exchange(extras->overloaded, false);
    const bool breaks = overloaded && extras->breakable;
    const bool running = slot.joint.solved_whole ? std::exchange(slot.joint.running, false)
                                                 : has_running_motor(*extras, h);
    if (breaks || running) {
      world.bodies[entry.body_a].still_ticks = world.bodies[entry.body_b].still_ticks = 0;
    }
    if (!overloaded) continue;
    world.pending_events.push_back(
        {.kind = breaks ? EventKind::JointBreak : EventKind::JointOverload,
         .key = {slot.body_a, slot.body_b},
         .joint = entry.id});
    if (breaks) remove_joint(world, entry.slot);
  }
}

}  // namespace reprise
