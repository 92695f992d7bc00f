// What a figure feels of the world around it. All of it needs a refreshed broad phase.
#pragma once

#include <optional>

#include "figure/figure.hpp"
#include "world/state.hpp"

namespace reprise {

/// The cosine of the steepest slope that a figure stands on: 40 degrees.
inline constexpr Real least_ground_uprightness = Real(0.766);

struct Surface {
  Position point{};
  Vec3 normal{};
  Id body = 0;
};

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
  Ground(const WorldState& world, const Figure& figure);
  /// A seat may be lighter than what is walked on.
  Ground for_seats() const;

  /// Of a body that a ray has hit.
  WorldFrame frame_of_body(Id body) const;

  std::optional<Surface> ray(Position from, Vec3 path) const;
  /// From `reach` above a point to `reach` below it.
  std::optional<Surface> near(Position point, Real reach) const;
  /// For a foot with its ankle over a point, within a step's height of it.
  std::optional<Foothold> foothold(Position point, Real heading) const;
  /// Whether the figure could walk this far from a point on the ground, along a level unit vector.
  bool is_passable(Position from, Vec3 direction, Real distance) const;
  /// Whether no other figure and no character reaches into a box.
  bool is_vacant(const WorldFrame& middle, Vec3 half_extents) const;

 private:
  bool is_solid(const Shape& shape) const;
  bool bears(const Body& body) const;
  /// Whether no body that counts reaches into a box.
  bool is_empty(const WorldFrame& middle, Vec3 half_extents,
                FunctionRef<bool(const Body&)> counts) const;

  const WorldState& world_;
  Id figure_;
  const FigureBuild& build_;
  std::uint64_t category_ = 1, mask_ = ~std::uint64_t{0};
  Real least_mass_kg_;
};

}  // namespace reprise
