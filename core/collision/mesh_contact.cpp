#include "collision/mesh_contact.hpp"

#include <algorithm>

#include "collision/facet_patches.hpp"
#include "collision/thread_scratch.hpp"

namespace reprise {
namespace {

/// Triangles are looked for this far around the shape, which is the most clearance it can learn.
/// Further finds more triangles on every call to spare a few calls.
constexpr Real mesh_lookahead_m = Real(0.06);

/// Facets whose normals stay within 15 degrees of one of them are too smooth to bury each other.
constexpr Real smooth_cosine = Real(0.966);

struct MeshScratch {
  std::vector<std::uint32_t> near;
  FacetPatches patches;
};

/// A distance that a capsule is at least from a facet, by its plane and its sides together.
REPRISE_INLINE Real facet_clearance(const Facet& facet, const CoreSegment& core) {
  const Vec3 end = core.start + core.direction;
  const Real above = min(dot(facet.normal, core.start - facet.corners[0]),
                         dot(facet.normal, end - facet.corners[0]));
  const FacetSides sides(facet);
  const Real beside = spread_max(min(sides.beyond(core.start), sides.beyond(end)))[0];
  return length(max_each(Vec3{above, beside, 0}, Vec3{})) - core.radius;
}

/// Lists, in order, the triangles that may be near a shape within both `bounds` and `around`.
/// Returns the shape's clearance from the others.
Real find_near_facets(const Mesh& mesh, const FacetView& view, Vec3 origin, const Aabb& bounds,
                      const CoreSegment& around, std::vector<std::uint32_t>& near) {
  const Aabb box = translate(inflate(bounds, float(mesh_lookahead_m)), convert<double>(origin));
  near.clear();
  mesh.bvh.search(box, [&](Index triangle) { near.push_back(triangle); });
  Real clearance = mesh_lookahead_m;
  std::size_t count = 0;
  for (const std::uint32_t triangle : near) {
    const Real apart = facet_clearance(view.facet(triangle), around);
    near[count] = triangle;
    count += apart <= contact_margin_m ? 1 : 0;
    clearance = min(clearance, apart <= contact_margin_m ? clearance : apart);
  }
  near.resize(count);
  std::sort(near.begin(), near.end());
  return clearance;
}

Real collide_mesh_capsule(const Mesh& mesh, const Collider& round, const Transform& pose,
                          MeshScratch& scratch) {
  const CoreSegment core = core_segment(round, {{}, pose.rotation});
  const FacetView view(mesh, pose.position, {});
  const Vector3<float> reach = convert<float>(abs(core.start));
  const Aabb bounds = inflate({-reach, reach}, float(core.radius));
  const Real clearance = find_near_facets(mesh, view, pose.position, bounds, core, scratch.near);
  for (const std::uint32_t triangle : scratch.near) {
    touch_facet(view, view.facet(triangle), core, scratch.patches);
  }
  return scratch.near.empty() ? clearance : 0;
}

Real collide_mesh_polytope(const Mesh& mesh, const Collider& convex, const Transform& pose,
                           MeshScratch& scratch) {
  BoxPolytope room;
  const Polytope shape = view_polytope(convex, room);
  const Mat3 turn = to_matrix(pose.rotation);
  const CoreSegment ball{turn * shape.centroid, {}, shape.outer_radius};
  const FacetView view(mesh, pose.position, ball.start);
  Real clearance = find_near_facets(
      mesh, view, pose.position, collider_bounds(convex, {{}, pose.rotation}), ball, scratch.near);

  bool creased = false;
  for (const std::uint32_t triangle : scratch.near) {
    const Real cosine = dot(mesh.normals[triangle], mesh.normals[scratch.near[0]]);
    creased = creased || abs(cosine) < smooth_cosine;
  }
  for (const std::uint32_t triangle : scratch.near) {
    clearance = min(clearance,
                    touch_facet(view, view.facet(triangle), shape, turn, creased, scratch.patches));
  }
  return clearance;
}

}  // namespace

void collide_mesh(const Mesh& mesh, const Collider& convex, const Transform& convex_in_mesh,
                  Manifolds& result) {
  auto& scratch = thread_scratch<MeshScratch>();
  scratch.patches.clear();
  const bool is_round = convex.kind == ColliderKind::Sphere || convex.kind == ColliderKind::Capsule;
  result.clearance = is_round ? collide_mesh_capsule(mesh, convex, convex_in_mesh, scratch)
                              : collide_mesh_polytope(mesh, convex, convex_in_mesh, scratch);
  scratch.patches.merge({.kind = ColliderKind::Mesh, .mesh = &mesh}, convex_in_mesh.position,
                        convex.kind == ColliderKind::Sphere, result);
}

}  // namespace reprise
