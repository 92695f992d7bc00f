// One body on one joint, and the ways to load and read it.
#pragma once

#include <functional>

#include "core/mechanics/lab.hpp"
#include "support/refusal.hpp"

namespace reprise::mechanics {

/// So that no axis of the joint is one of the world's or of a body's.
inline const Q rig_frame = turn({1, -2, 0.5}, 1.1);
inline constexpr double rig_mass = 20, rig_moment = 2;

inline std::string rig_ball() { return ball(0.5, fill(R"("density": $, "mask": 0)", 120 / pi)); }

/// Body 2, a ball, is on joint 1 at its centre, without gravity. Vectors are in frame a.
struct Rig : Lab {
  explicit Rig(const std::string& kind, const std::string& more = "", V start = {})
      : Lab({.gravity = 0}) {
    add_static(1, {}, "");
    add(2, rig_frame * start, rig_ball(), more);
    add_joint(1, 1, 2,
              fill(R"("frame_a": {"rotation": $}, "frame_b": {"rotation": $}, $)", rig_frame,
                   rig_frame, kind));
  }

  void load(V force, V torque, int ticks) {
    for (int tick = 0; tick < ticks; ++tick) {
      apply(fill(R"({"apply_force": {"body": 2, "force": $}},
                    {"apply_torque": {"body": 2, "torque": $}})",
                 rig_frame * force, rig_frame * torque));
      step();
    }
  }
  void launch(V linear, V angular) { set_velocity(2, rig_frame * linear, rig_frame * angular); }
  void edit(const std::string& keys) { apply(fill(R"({"set_joint": {"joint": 1, $}})", keys)); }

  V place() const { return undo(rig_frame) * (*this)[2].position; }
  Q attitude() const { return undo(rig_frame) * (*this)[2].rotation * rig_frame; }
  V velocity() const { return undo(rig_frame) * (*this)[2].velocity; }
  V spin() const { return undo(rig_frame) * (*this)[2].spin; }
  protocol::JointStateT state() const { return world.joint(1).value(); }
};

inline const std::string damped = R"("linear_damping": 5, "angular_damping": 5)";

/// From the times at which `value` falls through 0.
inline double frequency_of(Lab& lab, const std::function<double()>& value) {
  std::vector<double> times;
  for (int tick = 0; tick < 600 && times.size() < 3; ++tick) {
    const double before = value();
    lab.step();
    const double after = value();
    if (before > 0 && after <= 0) times.push_back((tick + before / (before - after)) * tick_s);
  }
  return times.size() == 3 ? 2 / (times[2] - times[0]) : 0;
}

/// The field that the commands are refused for. They must have changed nothing.
inline std::string refused_field(Lab& lab, const std::string& commands) {
  const std::uint64_t digest = lab.world.digest();
  std::string field = reprise::refused_field([&] { lab.apply(commands); });
  EXPECT_TRUE(field == "accepted" || lab.world.digest() == digest) << commands;
  return field;
}

}  // namespace reprise::mechanics
