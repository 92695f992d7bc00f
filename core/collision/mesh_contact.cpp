#include "collision/mesh_contact.hpp"

#include <algorithm>

#include "collision/cylinder_contact.hpp"
#include "collision/cylinder_patch.hpp"
#include "collision/one_way.hpp"
#include "collision/thin_shapes.hpp"
#include "collision/thread_scratch.hpp"
#include "collision/triangle_patches.hpp"

namespace reprise {
namespace {

/// Triangles are searched for this far around the shape, which caps the clearance that a call can
/// report. A wider search would find more triangles on every call, to skip only a few calls.
constexpr Real mesh_lookahead_m = Real(0.06);

/// Triangles whose normals stay within 15 degrees of one of them are too smooth to bury each other.
constexpr Real smooth_cosine = Real(0.966);

struct MeshScratch {
  MeshRules rules;
  std::vector<std::uint32_t> near;
  TrianglePatches patches;
};

/// A distance that a capsule is at least from a triangle, by its plane and its sides together.
REPRISE_INLINE Real triangle_clearance(const MeshTriangle& triangle, const CoreSegment& core) {
  const Vec3 end = core.start + core.direction;
  const Real above = min(dot(triangle.normal, core.start - triangle.corners[0]),
                         dot(triangle.normal, end - triangle.corners[0]));
  const EdgePlanes sides(triangle);
  const Real beside = spread_max(min(sides.beyond(core.start), sides.beyond(end)))[0];
  return length(max_each(Vec3{above, beside, 0}, Vec3{})) - core.radius;
}

/// Lists, in order, the triangles that may be near a shape within both `bounds` and `around`.
/// Returns the shape's clearance from the others.
Real find_near_triangles(const Mesh& mesh, const MeshView& view, Vec3 origin, const Aabb& bounds,
                         const CoreSegment& around, MeshScratch& scratch) {
  std::vector<std::uint32_t>& near = scratch.near;
  const Aabb box = translate(inflate(bounds, float(mesh_lookahead_m)), convert<double>(origin));
  near.clear();
  mesh.bvh.search(box, [&](Index index) { near.push_back(index); });
  if (const Vec3 one_way = scratch.rules.one_way; one_way != Vec3{})
    std::erase_if(near, [&](Index index) { return !is_upper_face(one_way, mesh.normals[index]); });
  Real clearance = mesh_lookahead_m;
  std::size_t count = 0;
  for (const std::uint32_t index : near) {
    const Real apart = triangle_clearance(view.triangle(index), around);
    near[count] = index;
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
  const MeshView view(mesh, pose.position, {});
  const Vector3<float> reach = convert<float>(abs(core.start));
  const Aabb bounds = inflate({-reach, reach}, float(core.radius));
  const Real clearance = find_near_triangles(mesh, view, pose.position, bounds, core, scratch);
  const TriangleSides sides(mesh, view, pose.position, {}, scratch.near, scratch.rules.thin);
  for (const std::uint32_t index : scratch.near) {
    collide_triangle(view, sides.triangle(index), core, scratch.patches);
  }
  return scratch.near.empty() ? clearance : 0;
}

Real collide_mesh_polytope(const Mesh& mesh, const Collider& convex, const Transform& pose,
                           MeshScratch& scratch) {
  BoxPolytope room;
  const Polytope shape = view_polytope(convex, room);
  const Mat3 turn = to_matrix(pose.rotation);
  const CoreSegment ball{turn * shape.centroid, {}, shape.outer_radius};
  const MeshView view(mesh, pose.position, ball.start);
  Real clearance = find_near_triangles(mesh, view, pose.position,
                                       collider_bounds(convex, {{}, pose.rotation}), ball, scratch);

  bool creased = false;
  for (const std::uint32_t index : scratch.near) {
    const Real cosine = dot(mesh.normals[index], mesh.normals[scratch.near[0]]);
    creased = creased || abs(cosine) < smooth_cosine;
  }
  const TriangleSides sides(mesh, view, pose.position, ball.start, scratch.near,
                            scratch.rules.thin);
  for (const std::uint32_t index : scratch.near) {
    clearance = min(clearance, collide_triangle(view, sides.triangle(index), shape, turn, creased,
                                                scratch.patches));
  }
  return clearance;
}

void collide_mesh_cylinder(const Mesh& mesh, const Collider& convex, const Transform& pose,
                           MeshScratch& scratch, Manifolds& result) {
  const PlacedCylinder cylinder = place_cylinder(convex, {{}, pose.rotation});
  CoreSegment around = core_segment(convex, {{}, pose.rotation});
  around.radius = convex.half_extents.x;
  const MeshView view(mesh, pose.position, {});
  result.clearance = find_near_triangles(
      mesh, view, pose.position, collider_bounds(convex, {{}, pose.rotation}), around, scratch);
  const bool creased = std::ranges::any_of(scratch.near, [&](std::uint32_t index) {
    return abs(dot(mesh.normals[index], mesh.normals[scratch.near[0]])) < smooth_cosine;
  });
  const TriangleSides sides(mesh, view, pose.position, {}, scratch.near, scratch.rules.thin);
  // Whatever its proportions, a cylinder rocks on a misplaced point as readily as a plank does.
  scratch.patches.clear(true);
  for (const std::uint32_t index : scratch.near) {
    const Real apart =
        collide_triangle(view, sides.triangle(index), cylinder, creased, scratch.patches);
    result.clearance = min(result.clearance, apart);
  }
  scratch.patches.merge({.kind = ColliderKind::Mesh, .mesh = &mesh}, {}, false, result);
  for (Manifold& manifold : std::span(result.items).first(std::size_t(result.count))) {
    move_into_profile(cylinder, manifold);
    for (ManifoldPoint& point : points_of(manifold)) point.position += pose.position;
  }
}

}  // namespace

void collide_mesh(const Mesh& mesh, const Collider& convex, const Transform& convex_in_mesh,
                  Manifolds& result, const MeshRules& rules) {
  auto& scratch = thread_scratch<MeshScratch>();
  scratch.rules = rules;
  if (convex.kind == ColliderKind::Cylinder) {
    return collide_mesh_cylinder(mesh, convex, convex_in_mesh, scratch, result);
  }
  scratch.patches.clear(rules.thin);
  const bool is_round = convex.kind == ColliderKind::Sphere || convex.kind == ColliderKind::Capsule;
  result.clearance = is_round ? collide_mesh_capsule(mesh, convex, convex_in_mesh, scratch)
                              : collide_mesh_polytope(mesh, convex, convex_in_mesh, scratch);
  scratch.patches.merge({.kind = ColliderKind::Mesh, .mesh = &mesh}, convex_in_mesh.position,
                        convex.kind == ColliderKind::Sphere, result);
}

}  // namespace reprise
