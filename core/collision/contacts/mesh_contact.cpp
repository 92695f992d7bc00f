#include "collision/contacts/mesh_contact.hpp"

#include "collision/contacts/near_triangles.hpp"
#include "collision/contacts/triangle_approach.hpp"
#include "collision/cylinder_contact.hpp"
#include "collision/cylinder_patch.hpp"
#include "collision/thin_shapes.hpp"

namespace reprise::inline REPRISE_CONTACT_ISA {
namespace {

/// Triangles whose normals stay within 15 degrees of one of them are too smooth to bury each other.
constexpr Real smooth_cosine = Real(0.966);

bool is_creased(const Mesh& mesh, std::span<const std::uint32_t> near) {
  Real least = 1;
  for (const std::uint32_t index : near)
    least = min(least, abs(dot(mesh.normals[index], mesh.normals[near[0]])));
  return least < smooth_cosine;
}

Real collide_mesh_capsule(const Mesh& mesh, const Collider& round, const Transform& pose,
                          const MeshRules& rules, MeshScratch& scratch) {
  const CoreSegment core = core_segment(round, {{}, pose.rotation});
  const MeshView view(mesh, pose.position, {});
  const Vector3<float> reach = convert<float>(abs(core.start));
  const Aabb bounds = inflate({-reach, reach}, float(core.radius));
  const auto [near, clearance] = find_near_triangles(view, bounds, core, rules.one_way, scratch);
  const TriangleSides sides(view, near, rules.thin);
  for (const std::uint32_t index : near)
    collide_triangle(view, sides.triangle(index), core, scratch.patches);
  return near.empty() ? clearance : 0;
}

Real collide_mesh_polytope(const Mesh& mesh, const Collider& convex, const Transform& pose,
                           const MeshRules& rules, MeshScratch& scratch) {
  BoxPolytope room;
  const Polytope shape = view_polytope(convex, room);
  const Mat3 turn = to_matrix(pose.rotation);
  const CoreSegment ball{turn * shape.centroid, {}, shape.outer_radius};
  const MeshView view(mesh, pose.position, ball.start);
  const auto [near, clearance] = find_near_triangles(
      view, collider_bounds(convex, {{}, pose.rotation}), ball, rules.one_way, scratch);
  const bool creased = is_creased(mesh, near);
  const TriangleSides sides(view, near, rules.thin);
  return min(clearance,
             collide_triangles(view, sides, near, shape, turn, creased, scratch.patches));
}

void collide_mesh_cylinder(const Mesh& mesh, const Collider& convex, const Transform& pose,
                           const MeshRules& rules, MeshScratch& scratch, Manifolds& result) {
  const PlacedCylinder cylinder = place_cylinder(convex, {{}, pose.rotation});
  CoreSegment around = core_segment(convex, {{}, pose.rotation});
  around.radius = convex.half_extents.x;
  const MeshView view(mesh, pose.position, {});
  const auto [near, clearance] = find_near_triangles(
      view, collider_bounds(convex, {{}, pose.rotation}), around, rules.one_way, scratch);
  result.clearance = clearance;
  const bool creased = is_creased(mesh, near);
  const TriangleSides sides(view, near, rules.thin);
  // Whatever its proportions, a cylinder rocks on a misplaced point as readily as a plank does.
  scratch.patches.clear(true);
  for (const std::uint32_t index : near) {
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
  MeshScratch& scratch = MeshScratch::of_thread();
  if (convex.kind == ColliderKind::Cylinder) {
    return collide_mesh_cylinder(mesh, convex, convex_in_mesh, rules, scratch, result);
  }
  scratch.patches.clear(rules.thin);
  const bool is_round = convex.kind == ColliderKind::Sphere || convex.kind == ColliderKind::Capsule;
  result.clearance = is_round ? collide_mesh_capsule(mesh, convex, convex_in_mesh, rules, scratch)
                              : collide_mesh_polytope(mesh, convex, convex_in_mesh, rules, scratch);
  scratch.patches.merge({.kind = ColliderKind::Mesh, .mesh = &mesh}, convex_in_mesh.position,
                        convex.kind == ColliderKind::Sphere, result);
}

}  // namespace reprise::inline REPRISE_CONTACT_ISA
