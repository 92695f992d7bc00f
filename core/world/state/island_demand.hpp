#pragma once

#include <cstdint>
#include <limits>

#include "math/matrix.hpp"

namespace reprise {

/// What decides an island's substeps within one tick. See stages/strain_gauge.hpp.
struct IslandDemand {
  Index bodies = 0, constraints = 0, joints = 0;
  /// The joints that hold the island to something that is not dynamic.
  Index anchors = 0;
  /// Whether the island can afford more substeps for what is not essential.
  bool is_small = false;
  /// Whether the substeps that it takes are too few for some link.
  bool is_unsteady = false;
  /// Substeps: the most that a body asks for, the most that one needed before, the need now, and
  /// what the island takes.
  std::uint16_t asked = 0, had = 0, needed = 0, substeps = 0;
  /// The height of the highest body, against gravity.
  double top = std::numeric_limits<double>::lowest();
  /// The most that one body's weight, force and momentum can press with, in newtons.
  Real greatest_load = 0;
  /// A smaller strain could not change the island's substeps.
  Real noticed = 0;
  /// The greatest strain of a contact that sinks or a joint that opens, and of a column.
  Real yielding = 0, buckling = 0;
  /// The greatest square of the angle by which a link's oscillation turns in a usual substep.
  Real fastest_swing = 0;
  /// The strains of a chain that hangs: as it swings, as one joint alone would stop its fall, and
  /// from each link's weight.
  Real swing = 0, jerk = 0, link_weight = 0;

  /// A greater load comes from being jammed between things that cannot yield, and would only grow
  /// with the stiffness.
  Real explained_load() const { return Real(bodies) * greatest_load; }
};

/// A body whose inertia is raised while the solver runs.
struct SteadiedLink {
  Index slot;
  Real factor;
  Sym3 own_inverse_inertia;
};

}  // namespace reprise
