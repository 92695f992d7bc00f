#include "world/history/neighbourhoods.hpp"

#include "world/stages/swept_paths.hpp"

namespace reprise {

void for_each_neighbour(const WorldState& world, const Aabb& box, TickPhase phase,
                        FunctionRef<void(Index body)> visit) {
  constexpr std::uint64_t every_category = ~std::uint64_t{0};
  if (phase == TickPhase::Start) {
    world.broad_phase.search(box, every_category, [&](Index slot) {
      const Shape& shape = world.shapes[slot];
      if (!shape.sensor && overlaps(box, shape.bounds)) visit(shape.body);
    });
    return;
  }
  const Aabb wide = inflate(box, short_path_m);
  search_paths(world, box, every_category, [&](Index slot) {
    const Shape& shape = world.shapes[slot];
    const bool near =
        world.bodies[shape.body].character
            ? overlaps(wide, shape.bounds)
            : may_pass_through(world, shape, box) && overlaps(box, path_bounds(world, shape));
    if (near) visit(shape.body);
  });
}

}  // namespace reprise
