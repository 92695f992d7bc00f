// An arm on each kind of axis that can have both a limit and a drive.
#pragma once

#include "core/joints/rig.hpp"

namespace reprise::mechanics {

struct Axis {
  /// The `$` stands for the axis's keys.
  const char* kind;
  V along;
  bool angular;

  bool is_distance() const { return std::string_view(kind).starts_with(R"("distance)"); }
  /// A distance needs a length to have a direction.
  double start() const { return is_distance() ? 3 : 0; }
  std::string strength(double most) const {
    return fill(R"("$": $)", angular ? "max_torque" : "max_force", most);
  }
  std::string load(double size) const {
    return fill(R"("$": $)", angular ? "torque" : "force", size);
  }
  double value(const protocol::JointStateT& state) const {
    if (is_distance()) return norm(read(state.translation)) - start();
    if (!angular) return dot(read(state.translation), along);
    return dot(read(state.angles), along) + 2 * pi * double(state.turns) * along.z;
  }
  /// How far the frames' origins are from where the joint should hold them.
  double gap(const protocol::JointStateT& state) const {
    const V translation = read(state.translation);
    if (is_distance()) return 0;
    return norm(angular ? translation : translation - dot(translation, along) * along);
  }
};

inline constexpr Axis all_axes[] = {
    {R"("revolute": {$})", {0, 0, 1}, true},
    {R"("prismatic": {$})", {0, 0, 1}, false},
    {R"("distance": {$})", {0.6, 0.8, 0}, false},
    {R"("wheel": {"suspension": {$}, "spin": {"limits": [0, 0]}})", {0, 1, 0}, false},
    {R"("wheel": {"steering": {$}, "spin": {"limits": [0, 0]}})", {0, 1, 0}, true},
    {R"("wheel": {"spin": {$}})", {0, 0, 1}, true},
    {R"("six_axis": {"x": {$}})", {1, 0, 0}, false},
    {R"("six_axis": {"about_x": {$}})", {1, 0, 0}, true},
    {R"("six_axis": {"about_y": {$}})", {0, 1, 0}, true},
    {R"("six_axis": {"about_z": {$}})", {0, 0, 1}, true},
};

struct Build {
  double mass;
  V half;
  /// From the joint to the arm's centre.
  V lever;
  /// Of body a, or 0 if that is static.
  double base_mass;
};

inline constexpr Build all_builds[] = {
    {5, {0.25, 0.05, 0.05}, {0.3, 0, 0}, 0},
    {0.02, {0.03, 0.03, 0.03}, {0.5, 0.4, -0.3}, 0},
    {3000, {1.5, 0.2, 0.3}, {1.5, 0, 0.4}, 0},
    {5, {0.25, 0.05, 0.1}, {0.3, 0.1, 0}, 8},
    {40, {0.3, 0.3, 0.3}, {}, 2},
};

/// Body 2 on joint 1. Gravity acts only where the base is static.
struct Arm : Lab {
  Arm(const Build& build, const std::string& kind, V start = {})
      : Lab({.gravity = build.base_mass > 0 ? 0.0 : 10.0}) {
    const V base_lever{-0.2, 0, 0.1};
    add(1, rig_frame * base_lever, box({0.2, 0.15, 0.1}),
        turned(rig_frame) +
            (build.base_mass > 0 ? fill(R"("mass": $)", build.base_mass) : R"("type": "static")"));
    add(2, rig_frame * (start + build.lever), box(build.half),
        turned(rig_frame) + fill(R"("mass": $)", build.mass));
    add_joint(1, 1, 2,
              fill(R"("frame_a": {"position": $}, "frame_b": {"position": $}, $)", -1 * base_lever,
                   -1 * build.lever, kind));
  }

  void edit(const std::string& keys) { apply(fill(R"({"set_joint": {"joint": 1, $}})", keys)); }
  protocol::JointStateT state() const { return world.joint(1).value(); }
};

}  // namespace reprise::mechanics
