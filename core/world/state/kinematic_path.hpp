#pragma once

#include "math/aabb.hpp"
#include "math/matrix.hpp"

namespace reprise {

/// What the sweeps of one tick need to know of a shape of an awake kinematic body.
struct KinematicPath {
  Index shape;
  /// Its body is a striker.
  bool strikes;
  /// Around all of the path.
  Aabb bounds;
  /// A box around the shape at the start of the tick, in its own axes.
  Position centre;
  Mat3 axes;
  Vec3 half_extents;
  /// No sweep stops at the shape further from that box than this.
  Real margin;
};

}  // namespace reprise
