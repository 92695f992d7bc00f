// Answers a figure's questions about its surroundings. The broad phase must be refreshed.
#pragma once

#include "figure/ground.hpp"
#include "world/state/world_state.hpp"

namespace reprise {

class WorldSurroundings : public FigureSurroundings {
 public:
  WorldSurroundings(const WorldState& world, const Figure& figure, WorkMeter meter = {});
  WorldSurroundings(const WorldSurroundings&) = delete;
  virtual ~WorldSurroundings() = default;

  WorkMeter meter() const override { return meter_; }
  WorldFrame frame_of_body(Id body) const override;
  std::optional<Surface> cast_ray(Position from, Vec3 path, Real least_mass_kg) const override;
  bool overlaps_support(const OrientedBox& box, Real least_mass_kg) const override;
  bool overlaps_walker(const OrientedBox& box) const override;
  void for_each_walker(const Aabb& box, WalkerVisitor visit) const override;

 private:
  bool is_solid(const Shape& shape) const { return !shape.sensor && (shape.mask & category_) != 0; }
  bool is_walker(const Body& body) const {
    return body.character || (body.figure != 0 && body.figure != figure_);
  }
  bool overlaps_any(const OrientedBox& box, FunctionRef<bool(const Body&)> counts) const;

  const WorldState& world_;
  Id figure_;
  WorkMeter meter_;
  /// The slot of the pelvis's first shape, whose collision filter stands for the whole figure's.
  Index own_shape_ = no_index;
  std::uint64_t category_ = 1, mask_ = ~std::uint64_t{0};
};

/// The ground around a figure in a world.
class WorldGround : WorldSurroundings, public Ground {
 public:
  WorldGround(const WorldState& world, const Figure& figure, WorkMeter meter = {})
      : WorldSurroundings(world, figure, meter),
        Ground(static_cast<FigureSurroundings&>(*this), figure) {}
};

}  // namespace reprise
