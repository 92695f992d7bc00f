// Probes the ground around a figure for footholds and for a clear way.
#pragma once

#include <optional>

#include "figure/surroundings.hpp"

namespace reprise {

/// The cosine of the steepest slope that a figure stands on: 40 degrees.
inline constexpr Real least_ground_uprightness = Real(0.766);

struct Foothold {
  WorldFrame sole;
  Id body = 0;
  /// Its middle is on the ground, and not held up by a step under the heel or the toes.
  bool even = false;
};

/// Feels for what could bear a figure: no bone, character or sensor, and nothing that it would
/// kick aside.
class Ground {
 public:
  Ground(const FigureSurroundings& surroundings, const Figure& figure);

  const FigureSurroundings& surroundings() const { return surroundings_; }
  /// A seat may be lighter than what is walked on.
  Ground for_seats() const;

  std::optional<Surface> ray(Position from, Vec3 path) const {
    return surroundings_.cast_ray(from, path, least_mass_kg_);
  }
  /// From `reach` above a point to `reach` below it.
  std::optional<Surface> near(Position point, Real reach) const;
  /// For a foot with its ankle over a point, within a step's height of it.
  std::optional<Foothold> foothold(Position point, Real heading) const;
  /// Whether the figure could walk this far from a point on the ground, along a level unit vector.
  bool is_passable(Position from, Vec3 direction, Real distance) const;

 private:
  const FigureSurroundings& surroundings_;
  const FigureRig& rig_;
  Real least_mass_kg_;
};

}  // namespace reprise
