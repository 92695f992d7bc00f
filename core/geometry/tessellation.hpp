// The triangles and outlines that stand for the primitive shapes in a picture.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "math/trigonometry.hpp"
#include "math/vec3.hpp"
#include "reprise/limits.hpp"

namespace reprise {

struct Tessellation {
  std::vector<Position> points;
  /// Each is counter-clockwise seen from outside.
  std::vector<std::array<std::uint32_t, 3>> triangles;
  /// The edges that a wireframe shows, which for a round shape are only a few.
  std::vector<std::array<std::uint32_t, 2>> outline;

  void clear() {
    points.clear();
    triangles.clear();
    outline.clear();
  }
};

/// Each call replaces what `out` holds, and uses its memory again.
class Tessellator {
 public:
  /// A circle gets `sides` sides, which is a multiple of 4 up to limits::max_round_sides.
  explicit Tessellator(std::uint32_t sides);

  static void box(Position half_extents, Tessellation& out);
  /// Without a height it is a sphere.
  void capsule(double radius, double half_height, Tessellation& out) const;
  void cylinder(double radius, double half_height, Tessellation& out) const;
  /// A vehicle's wheel, with its axle along x.
  void wheel(double radius, Tessellation& out) const;

 private:
  std::uint32_t sides_;
  std::array<SineCosine, limits::max_round_sides> longitudes_{};
  /// They run from the lower pole to the upper.
  std::array<SineCosine, limits::max_round_sides / 2 + 1> latitudes_{};
};

/// Adds the triangles of a convex face, given the numbers of its corners in order.
template <class Corner>
void add_convex_face(std::span<const Corner> corners, Tessellation& out) {
  for (std::size_t i = 2; i < corners.size(); ++i)
    out.triangles.push_back({corners[0], corners[i - 1], corners[i]});
}

}  // namespace reprise
