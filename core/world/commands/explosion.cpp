#include "world/commands/explosion.hpp"

#include "collision/gjk.hpp"
#include "reprise/plain/list.hpp"
#include "world/operations/forces.hpp"
#include "world/operations/waking.hpp"

namespace reprise {
namespace {

/// The area of a convex collider's shadow along a unit direction of its own frame.
double projected_area(const Collider& collider, Position direction) {
  const double radius = collider.radius;
  const Position half = convert<double>(collider.half_extents);
  if (collider.kind == ColliderKind::Box) {
    return 4 * dot(abs(direction), Position{half.y * half.z, half.x * half.z, half.x * half.y});
  }
  if (collider.kind == ColliderKind::Cylinder) {
    return double(pi) * half.x * half.x * abs(direction.y) +
           4 * half.x * half.y * length(cross({0, 1, 0}, direction));
  }
  if (collider.kind != ColliderKind::Hull) {
    return double(pi) * radius * radius + 4 * radius * length(cross(half, direction));
  }
  // The faces cover the shadow twice, and each triangle's cross product is twice its area.
  const Hull& hull = *collider.hull;
  double area = 0;
  for (const HullFace& face : hull.faces) {
    const auto corner = [&](std::size_t i) {
      return convert<double>(hull.vertices[hull.face_vertices[face.first + i]]);
    };
    for (std::size_t i = 2; i < face.count; ++i) {
      area += abs(dot(cross(corner(i - 1) - corner(0), corner(i) - corner(0)), direction)) / 4;
    }
  }
  return area;
}

void push_shape(WorldState& world, const Explosion& blast, const Shape& shape) {
  Body& body = world.bodies[shape.body];
  const Transform pose = Transform{{}, body.rotation} * shape.local;
  const Quaternion<double> turn{pose.rotation.x, pose.rotation.y, pose.rotation.z, pose.rotation.w};
  // From the blast to the shape's origin; the rest is in the shape's frame.
  const Position origin = (body.position - blast.position) + convert<double>(pose.position);
  const Position source = unrotate(turn, -origin), centre = convert<double>(shape.extent.centre);
  const ClosestPoints nearest =
      closest_points({.centre = source}, {}, convex_core(shape.collider), {}, centre - source);
  const double distance = nearest.distance - shape.collider.radius;
  if (distance > blast.radius + blast.falloff) return;

  // A blast inside the shape pushes on its centre.
  const Position point = distance > 0 ? source + distance * nearest.normal : centre;
  const Position direction = distance > 0                     ? nearest.normal
                             : length(centre - source) > 1e-9 ? normalize(centre - source)
                                                              : unrotate(turn, Position{0, 1, 0});
  const double strength =
      distance <= blast.radius ? 1 : 1 - (distance - blast.radius) / blast.falloff;
  const Position impulse =
      (strength * blast.impulse_per_area * projected_area(shape.collider, direction)) *
      rotate(turn, direction);
  const Position arm = convert<double>(pose.position - body.centre_offset) + rotate(turn, point);
  wake(world, shape.body);
  add_impulse(body, impulse, cross(arm, impulse));
  world.changed.push_back(body.id);
}

}  // namespace

void explode(WorldState& world, const Explosion& blast) {
  const Aabb range = translate(inflate({}, float(blast.radius + blast.falloff)), blast.position);
  plain::List<const Shape*> shapes;
  world.broad_phase.refresh();
  world.broad_phase.search(range, blast.mask, [&](Index slot) {
    const Shape& shape = world.shapes[slot];
    if (!shape.sensor && world.bodies[shape.body].type == BodyType::Dynamic &&
        overlaps(range, shape.bounds)) {
      shapes.push_back(&shape);
    }
  });
  // A body's impulses are summed in the order of its shapes.
  std::ranges::sort(shapes, {}, [&](const Shape* shape) {
    return std::pair(world.bodies[shape->body].id, shape->id);
  });
  for (const Shape* shape : shapes) push_shape(world, blast, *shape);
}

}  // namespace reprise
