// All that a figure may ask about the world around it.
#pragma once

#include <optional>
#include "figure/figure.hpp"
#include "geometry/work_meter.hpp"
#include "math/aabb.hpp"
#include "math/function_ref.hpp"

namespace reprise {

struct Surface {
  Position point{};
  Vec3 normal{};
  Id body = 0;
};

struct OrientedBox {
  WorldFrame middle;
  Vec3 half_extents{};
};

/// The shapes that one figure can collide with. A *support* is a body that is neither a bone nor a
/// character, and has at least the given mass. A *walker* is a character, or another figure's bone.
class FigureSurroundings {
 public:
  /// Counts the work of the query that is asking, if one is.
  virtual WorkMeter meter() const = 0;
  virtual WorldFrame frame_of_body(Id body) const = 0;
  /// Gives the first support that a ray meets.
  virtual std::optional<Surface> cast_ray(Position from, Vec3 path, Real least_mass_kg) const = 0;
  virtual bool overlaps_support(const OrientedBox& box, Real least_mass_kg) const = 0;
  virtual bool overlaps_walker(const OrientedBox& box) const = 0;

  /// Takes a walker's body, its figure or null for a character, and the radius of its capsule.
  using WalkerVisitor = FunctionRef<void(const RigidBody& body, const Figure* owner, Real radius)>;
  /// Visits each walker whose bounds overlap the box, in no meaningful order.
  virtual void for_each_walker(const Aabb& box, WalkerVisitor visit) const = 0;

 protected:
  ~FigureSurroundings() = default;
};

}  // namespace reprise
