#include "collision/manifold.hpp"

#include "collision/find_manifolds.hpp"

namespace reprise {

void collide(const Collider& a, const Collider& b, const Transform& b_in_a, CollisionCache& cache,
             Manifolds& result, const MeshRules& rules) {
  find_manifolds(a, b, b_in_a, cache, result, rules);
}

}  // namespace reprise
