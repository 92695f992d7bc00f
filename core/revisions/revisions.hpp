// The simulation revisions. Every build computes each of them bit for bit, and a world keeps the
// one that it was made with. Code asks a world's row for a behaviour, and never compares numbers.
#pragma once

#include <cstdint>

namespace reprise {

struct Revision {
  std::uint32_t number = 0;
  /// The digest covers the revision's number.
  bool number_in_digest = false;

  // What a world accepts. One without a feature refuses it by name.

  bool vehicles = false;
  bool round_cylinders = false;
  bool one_way_shapes = false;
  /// A character can change its height.
  bool character_heights = false;
  /// A joint takes a plain force or torque, and viscous damping.
  bool joint_loads = false;
  /// A hinge counts whole turns, and may have limits past a half turn.
  bool hinge_turns = false;
  /// A body can ask for more substeps.
  bool body_substeps = false;
  /// A body can keep its last poses.
  bool pose_histories = false;
  /// A world keeps its rules' declaration, and a game's parameters, seed and result.
  bool games = false;

  // How a step goes.

  /// A character that is squeezed raises an event.
  bool crush_events = false;
  /// Nothing loose or light underfoot passes its speed on to a character.
  bool firm_footing = false;
  /// Steep slopes that hold a character up between them count as ground.
  bool wedged_support = false;
  /// Characters and queries measure spheres and capsules in closed form where they can, not by GJK.
  /// A query's cast that lands on a flat face is in closed form too.
  bool closed_form_distances = false;
  /// A character that still touches the static ground of its last tick looks for no other first,
  /// and ground that is at rest moves it by exactly nothing.
  bool remembered_ground = false;
  /// Characters that overlap move apart, even if that takes them into other characters.
  bool parting_crowds = false;

  /// A joint's limit holds against a motor or a spring of any strength.
  bool limits_outrank_drives = false;

  /// Sweeps go by the relative motion of two surfaces, so a fast kinematic body hits a slow one.
  bool relative_sweeps = false;
  /// A thin shape that a mesh cuts is pushed out on one side.
  bool thin_shapes_on_meshes = false;

  /// Only what touches is stopped and bounces, in the order in which it touches.
  bool impacts_on_touch = false;
  /// An island takes more substeps where its loads call for them.
  bool adaptive_substeps = false;
};

inline constexpr Revision revisions[] = {
    {.number = 1},
    {.number = 2,
     .number_in_digest = true,
     .vehicles = true,
     .round_cylinders = true,
     .one_way_shapes = true,
     .character_heights = true,
     .joint_loads = true,
     .hinge_turns = true,
     .body_substeps = true,
     .pose_histories = true,
     .games = true,
     .crush_events = true,
     .firm_footing = true,
     .wedged_support = true,
     .closed_form_distances = true,
     .remembered_ground = true,
     .parting_crowds = true,
     .limits_outrank_drives = true,
     .relative_sweeps = true,
     .thin_shapes_on_meshes = true,
     .impacts_on_touch = true,
     .adaptive_substeps = true},
};

inline constexpr const Revision& newest_revision =
    revisions[sizeof revisions / sizeof revisions[0] - 1];

/// Null if this build does not know the number.
constexpr const Revision* find_revision(std::uint32_t number) {
  for (const Revision& revision : revisions) {
    if (revision.number == number) return &revision;
  }
  return nullptr;
}

}  // namespace reprise
