#include "math/cache_warmer.hpp"
#include "world/stages/stages.hpp"

namespace reprise {
namespace {

/// With more awake, the first lines would leave a core's cache before the step came to them.
constexpr std::size_t most_warmed_bodies = 1024;
/// Keeps the cost in step with what is awake, however much sleeps beside it.
constexpr std::size_t warmed_bytes_per_body = 2048;

}  // namespace

std::size_t warm_cache(const WorldState& world) {
  if (world.awake.size() > most_warmed_bodies) return 0;
  const std::size_t budget = world.awake.size() * warmed_bytes_per_body;
  CacheWarmer warmer(budget);
  // Pairs are left out: the narrow phase has the time to fetch them as it goes.
  warmer.read(world.active_pairs.entries, world.bodies.slots(), world.shapes.slots(),
              world.joints.slots(), world.motions);
  world.broad_phase.warm(warmer);
  world.pair_set.warm(warmer);
  for (const auto& [hash, content] : world.geometry.contents()) {
    if (!warmer.spend(sizeof(Geometry))) break;
    if (const Mesh* mesh = content.geometry->collider().mesh) {
      mesh->bvh.warm(warmer);
      warmer.read(mesh->vertices, mesh->triangles, mesh->normals, mesh->wings);
    }
  }
  return budget - warmer.bytes_left();
}

}  // namespace reprise
