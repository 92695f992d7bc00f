#include "collision/mesh_contact.hpp"

#include <algorithm>

#include "collision/facet_patches.hpp"

namespace reprise {
namespace {

/// Triangles are looked for this far around the shape, which is the most clearance it can learn.
/// Further finds more triangles on every call to spare a few calls.
constexpr Real mesh_lookahead_m = Real(0.06);

/// Facets whose normals stay within 15 degrees of one of them are too smooth to bury each other.
constexpr Real smooth_cosine = Real(0.966);

struct NearFacet {
  std::uint32_t triangle;
  /// The shape's deepest vertex, and its height above the triangle's plane.
  IndexedValue lowest;
};

struct MeshScratch {
  std::vector<NearFacet> near;
  FacetPatches patches;
};

/// Lists, in order, the triangles whose planes the shape is near. Returns the clearance from the
/// others. `lowest(facet)` gives NearFacet::lowest.
template <class Lowest>
Real find_near_facets(const Mesh& mesh, const FacetView& view, Vec3 origin, Vec3 low, Vec3 high,
                      std::vector<NearFacet>& near, Lowest lowest) {
  const Aabb local = inflate({convert<float>(low), convert<float>(high)}, float(mesh_lookahead_m));
  Real clearance = mesh_lookahead_m;
  near.clear();
  mesh.bvh.search(translate(local, convert<double>(origin)), [&](Index triangle) {
    const IndexedValue found = lowest(view.facet(triangle));
    if (found.value <= contact_margin_m) near.push_back({triangle, found});
    clearance = min(clearance, found.value);
  });
  std::sort(near.begin(), near.end(),
            [](const NearFacet& a, const NearFacet& b) { return a.triangle < b.triangle; });
  return max(clearance, 0);
}

Real collide_mesh_capsule(const Mesh& mesh, const Collider& round, const Transform& pose,
                          MeshScratch& scratch) {
  const CoreSegment core = core_segment(round, {{}, pose.rotation});
  const FacetView view(mesh, pose.position, {});
  const Vec3 reach = abs(core.start) + Vec3{core.radius, core.radius, core.radius};
  const Real clearance = find_near_facets(
      mesh, view, pose.position, -reach, reach, scratch.near, [&](const Facet& facet) {
        return IndexedValue{0, -dot(facet.normal, facet.corners[0]) -
                                   abs(dot(facet.normal, core.start)) - core.radius};
      });
  for (const NearFacet& near : scratch.near) {
    touch_facet(view, view.facet(near.triangle), core, scratch.patches);
  }
  return clearance;
}

Real collide_mesh_polytope(const Mesh& mesh, const Collider& convex, const Transform& pose,
                           MeshScratch& scratch) {
  BoxPolytope room;
  const Polytope shape = view_polytope(convex, room);
  const Mat3 turn = to_matrix(pose.rotation);
  const FacetView view(mesh, pose.position, turn * shape.centroid);
  const Aabb bounds = collider_bounds(convex, {{}, pose.rotation});
  const Real clearance = find_near_facets(
      mesh, view, pose.position, convert<Real>(bounds.low), convert<Real>(bounds.high),
      scratch.near, [&](const Facet& facet) {
        const IndexedValue deepest = furthest_vertex(shape, -project(turn, facet.normal));
        return IndexedValue{deepest.index, -deepest.value - dot(facet.normal, facet.corners[0])};
      });

  bool creased = false;
  for (const NearFacet& near : scratch.near) {
    const Real cosine = dot(mesh.normals[near.triangle], mesh.normals[scratch.near[0].triangle]);
    creased = creased || abs(cosine) < smooth_cosine;
  }
  for (const NearFacet& near : scratch.near) {
    touch_facet(view, view.facet(near.triangle), shape, turn, near.lowest, creased,
                scratch.patches);
  }
  return clearance;
}

}  // namespace

void collide_mesh(const Mesh& mesh, const Collider& convex, const Transform& convex_in_mesh,
                  Manifolds& result) {
  thread_local MeshScratch scratch;
  scratch.patches.clear();
  const bool is_round = convex.kind == ColliderKind::Sphere || convex.kind == ColliderKind::Capsule;
  result.clearance = is_round ? collide_mesh_capsule(mesh, convex, convex_in_mesh, scratch)
                              : collide_mesh_polytope(mesh, convex, convex_in_mesh, scratch);
  scratch.patches.merge(convex_in_mesh.position, convex.kind == ColliderKind::Sphere, result);
}

}  // namespace reprise
