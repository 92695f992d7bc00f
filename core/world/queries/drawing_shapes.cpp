// Draws a shape of any kind, or as much of a mesh or a compound as lies in the region.
#include <tuple>

#include "geometry/compound.hpp"
#include "geometry/hull.hpp"
#include "geometry/mesh.hpp"
#include "world/queries/drawing.hpp"

namespace reprise::drawing {
namespace {

constexpr Colour static_colour{150, 150, 150}, kinematic_colour{70, 130, 230},
    awake_colour{240, 150, 40}, resting_kinematic_colour{70, 95, 140}, asleep_colour{140, 105, 70},
    bounds_colour{200, 90, 200};
/// A sensor is translucent, since other shapes are often inside it.
constexpr Colour sensor_colour{60, 200, 120, 80};

Colour colour_of(const Body& body, const Shape& shape) {
  if (shape.sensor) return sensor_colour;
  if (body.type == BodyType::Static) return static_colour;
  if (body.type == BodyType::Kinematic)
    return body.awake ? kinematic_colour : resting_kinematic_colour;
  return body.awake ? awake_colour : asleep_colour;
}

/// Lines are opaque, and darker over a surface so that they stand out from it.
Colour wire_colour_of(Colour fill, const Canvas& canvas) {
  const int divisor = canvas.options.solid_shapes ? 2 : 1;
  const auto shade = [&](std::uint8_t part) { return std::uint8_t(part / divisor); };
  return {shade(fill.red), shade(fill.green), shade(fill.blue)};
}

void tessellate_hull(const Hull& hull, Tessellation& out) {
  out.clear();
  for (const Vec3 vertex : hull.vertices) out.points.push_back(convert<double>(vertex));
  for (const HullFace& face : hull.faces)
    add_convex_face(std::span(hull.face_vertices).subspan(face.first, face.count), out);
  for (const HullEdge& edge : hull.edges) out.outline.push_back({edge.tail, edge.head});
}

/// Draws the parts of one shape.
class ShapePainter {
 public:
  ShapePainter(Canvas& canvas, const Shape& shape, const Body& body)
      : canvas_(canvas),
        shape_(shape),
        placement_(placement_of(body) * shape.local),
        fill_(colour_of(body, shape)),
        wire_(wire_colour_of(fill_, canvas)) {}

  void paint() {
    const Collider& collider = shape_.collider;
    if (collider.kind == ColliderKind::Mesh) {
      const Mesh& mesh = *collider.mesh;
      for_each_part(mesh.bvh, mesh.triangles.size(), [&](Index i) { paint_triangle(mesh, i); });
    } else if (collider.kind == ColliderKind::Compound) {
      const Compound& compound = *collider.compound;
      for_each_part(compound.bvh, compound.children.size(),
                    [&](Index i) { paint_child(compound.children[i]); });
    } else if (has_room()) {
      paint_convex(collider, placement_);
    }
  }

 private:
  bool wants_lines() const { return canvas_.options.wire_shapes && canvas_.takes_lines(); }
  bool wants_triangles() const { return canvas_.options.solid_shapes && canvas_.takes_triangles(); }
  bool has_room() const { return wants_lines() || wants_triangles(); }

  /// Returns a box in the shape's frame around what the region holds of the shape.
  Aabb local_region() const {
    const Position low = max_each(canvas_.region_low, convert<double>(shape_.bounds.low));
    const Position high = min_each(canvas_.region_high, convert<double>(shape_.bounds.high));
    const Placement inverse{{}, conjugate(placement_.rotation)};
    const Position half = 0.5 * (high - low);
    const Position centre = inverse.to_world(low + half - placement_.origin);
    const Position reach = abs(inverse.to_world({half.x, 0, 0})) +
                           abs(inverse.to_world({0, half.y, 0})) +
                           abs(inverse.to_world({0, 0, half.z}));
    return {translate({}, centre - reach).low, translate({}, centre + reach).high};
  }

  void for_each_part(const Bvh& tree, std::size_t count, FunctionRef<void(Index)> paint_part) {
    if (!canvas_.options.region) {
      for (Index part = 0; part < count && has_room(); ++part) paint_part(part);
    } else if (has_room()) {
      tree.search(local_region(), [&](Index part) {
        if (has_room()) paint_part(part);
      });
    }
  }

  /// Of two triangles that share an edge, the one with the lower opposite corner draws it.
  static bool draws_edge(const Mesh& mesh, Index triangle, std::size_t edge) {
    const Index wing = mesh.wings[triangle][edge];
    if (wing == no_index) return true;
    const Vec3 own = mesh.vertices[mesh.triangles[triangle][(edge + 2) % 3]];
    const Vec3 other = mesh.vertices[wing];
    return std::tie(own.x, own.y, own.z) <= std::tie(other.x, other.y, other.z);
  }

  void paint_triangle(const Mesh& mesh, Index triangle) {
    // A height field's holes are triangles without area.
    if (mesh.normals[triangle] == Vec3{}) return;
    std::array<Position, 3> corners = mesh.corners(triangle);
    for (Position& corner : corners) corner = placement_.to_world(corner);
    const auto& [a, b, c] = corners;
    if (!canvas_.sees(min_each(a, min_each(b, c)), max_each(a, max_each(b, c)))) return;
    if (wants_triangles()) canvas_.triangle(a, b, c, fill_);
    for (std::size_t edge = 0; edge < 3 && wants_lines(); ++edge) {
      if (draws_edge(mesh, triangle, edge))
        canvas_.line(corners[edge], corners[(edge + 1) % 3], wire_);
    }
  }

  void paint_child(const CompoundChild& child) {
    const Placement placement = placement_ * child.pose;
    const Aabb around = collider_bounds(child.collider, {.rotation = placement.rotation});
    if (canvas_.sees(translate(around, placement.origin))) paint_convex(child.collider, placement);
  }

  void paint_convex(const Collider& collider, const Placement& placement) {
    const Position half = convert<double>(collider.half_extents);
    if (collider.kind == ColliderKind::Box) {
      Tessellator::box(half, canvas_.piece);
    } else if (collider.kind == ColliderKind::Hull) {
      tessellate_hull(*collider.hull, canvas_.piece);
    } else if (collider.kind == ColliderKind::Cylinder) {
      canvas_.tessellator.cylinder(half.x, half.y, canvas_.piece);
    } else {
      canvas_.tessellator.capsule(collider.radius, half.y, canvas_.piece);
    }
    if (wants_lines()) canvas_.outline(placement, wire_);
    if (wants_triangles()) canvas_.surface(placement, fill_);
  }

  Canvas& canvas_;
  const Shape& shape_;
  Placement placement_;
  Colour fill_, wire_;
};

}  // namespace

void draw_shape(const WorldState& world, const Shape& shape, Canvas& canvas) {
  ShapePainter(canvas, shape, world.bodies[shape.body]).paint();
}

void draw_bounds(const Shape& shape, Canvas& canvas) {
  const Position low = convert<double>(shape.bounds.low);
  const Position half = 0.5 * (convert<double>(shape.bounds.high) - low);
  Tessellator::box(half, canvas.piece);
  canvas.outline({low + half, no_rotation}, bounds_colour);
}

}  // namespace reprise::drawing
