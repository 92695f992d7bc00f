// Chooses what a debug drawing shows, and puts it in id order so that a limit cuts off the same
// things in every frame.
#include "world/queries/drawing.hpp"

#include <algorithm>

#include "collision/thread_scratch.hpp"
#include "math/float_mode.hpp"
#include "world/operations/checks.hpp"

namespace reprise::drawing {
namespace {

/// No shape reaches this far, and a float still holds it.
constexpr double beyond_everything_m = 1e30;

/// The slots of what is drawn.
struct Selection {
  std::vector<Index> shapes, bodies, pairs, joints;
  Tessellation piece;
};

Position finite_corner(const plain::Vec3& corner) {
  const auto finite = [](double x) { return clamp(x, -beyond_everything_m, beyond_everything_m); };
  return {finite(corner.x), finite(corner.y), finite(corner.z)};
}

plain::Vec3 drawn_point(Position point) { return {point.x, point.y, point.z}; }

void select_everything(const WorldState& world, Selection& selection) {
  world.order.for_each([&](Index slot) {
    if (!world.bodies[slot].enabled) return;
    selection.bodies.push_back(slot);
    for_each_shape(world, world.bodies[slot],
                   [&](Index shape) { selection.shapes.push_back(shape); });
  });
}

void select_region(WorldState& world, const Canvas& canvas, Selection& selection) {
  const Aabb box{translate({}, canvas.region_low).low, translate({}, canvas.region_high).high};
  world.broad_phase.refresh();
  world.broad_phase.search(box, ~std::uint64_t{0}, [&](Index slot) {
    if (canvas.sees(world.shapes[slot].bounds)) selection.shapes.push_back(slot);
  });
  std::ranges::sort(selection.shapes, {}, [&](Index slot) {
    return std::pair(world.bodies[world.shapes[slot].body].id, world.shapes[slot].id);
  });
  for (const Index slot : selection.shapes) {
    const Index body = world.shapes[slot].body;
    if (selection.bodies.empty() || selection.bodies.back() != body)
      selection.bodies.push_back(body);
  }
}

/// A contact is found from its second body, which is never the level with its many others.
void draw_contacts(const WorldState& world, Selection& selection, Canvas& canvas) {
  selection.pairs.clear();
  for (const Index body : selection.bodies) {
    if (world.bodies[body].type != BodyType::Dynamic) continue;
    PairLists::for_each(world.bodies[body], world.pairs, [&](Index slot, Index) {
      const Pair& pair = world.pairs[slot];
      if (pair.touching && pair.edge.body[1] == body) selection.pairs.push_back(slot);
    });
  }
  std::ranges::sort(selection.pairs, {}, [&](Index slot) { return world.pairs[slot].key; });
  for (const Index slot : selection.pairs) draw_contact(world, world.pairs[slot], canvas);
}

void draw_joints(const WorldState& world, Selection& selection, Canvas& canvas) {
  selection.joints.clear();
  for (const Index slot : selection.bodies) {
    const Body& body = world.bodies[slot];
    // A level may hold joints all over the world.
    if (canvas.options.region && body.type == BodyType::Static) continue;
    JointLists::for_each(body, world.joints,
                         [&](Index joint, Index) { selection.joints.push_back(joint); });
  }
  std::ranges::sort(selection.joints, {}, [&](Index slot) { return world.joints[slot].joint.id; });
  Index last = no_index;
  for (const Index slot : selection.joints) {
    if (std::exchange(last, slot) != slot) draw_joint(world, world.joints[slot], canvas);
  }
}

}  // namespace

Canvas::Canvas(const plain::DebugDrawOptions& given, const Output& output, Tessellation& scratch)
    : options(given),
      tessellator(given.round_sides),
      piece(scratch),
      region_low{-beyond_everything_m, -beyond_everything_m, -beyond_everything_m},
      region_high(-region_low),
      output_(output) {
  if (!given.region) return;
  region_low = finite_corner(given.region->low);
  region_high = finite_corner(given.region->high);
}

void Canvas::line(Position from, Position to, Colour colour) {
  if (line_count_++ < options.max_lines) output_.line({drawn_point(from), drawn_point(to), colour});
}

void Canvas::triangle(Position a, Position b, Position c, Colour colour) {
  if (triangle_count_++ < options.max_triangles)
    output_.triangle({drawn_point(a), drawn_point(b), drawn_point(c), colour});
}

void Canvas::outline(const Placement& placement, Colour colour) {
  for (const auto& [from, to] : piece.outline)
    line(placement.to_world(piece.points[from]), placement.to_world(piece.points[to]), colour);
}

void Canvas::surface(const Placement& placement, Colour colour) {
  const auto corner = [&](std::uint32_t i) { return placement.to_world(piece.points[i]); };
  for (const auto& [a, b, c] : piece.triangles) triangle(corner(a), corner(b), corner(c), colour);
}

bool Canvas::sees(Position low, Position high) const {
  return low.x <= region_high.x && low.y <= region_high.y && low.z <= region_high.z &&
         region_low.x <= high.x && region_low.y <= high.y && region_low.z <= high.z;
}

void check_options(const plain::DebugDrawOptions& options) {
  check_count("round_sides", options.round_sides, 4, limits::max_round_sides);
  if (options.round_sides % 4 != 0) refuse("round_sides", "must be a multiple of 4");
  check_number("marker_size", options.marker_size, 0, limits::max_position_m);
  if (!options.region) return;
  const auto& [low, high] = *options.region;
  if (!(low.x <= high.x && low.y <= high.y && low.z <= high.z))
    refuse("region", "needs numbers, with low at most high along each axis");
}

bool draw_world(WorldState& world, const plain::DebugDrawOptions& options, const Output& output) {
  const StandardFloatMode mode;
  auto& selection = thread_scratch<Selection>();
  Canvas canvas(options, output, selection.piece);
  selection.shapes.clear();
  selection.bodies.clear();
  options.region ? select_region(world, canvas, selection) : select_everything(world, selection);

  if (options.contacts) draw_contacts(world, selection, canvas);
  if (options.joints) draw_joints(world, selection, canvas);
  for (const Index slot : selection.bodies) draw_body_markers(world, world.bodies[slot], canvas);
  for (const bool level : {false, true}) {
    for (const Index slot : selection.shapes) {
      const Shape& shape = world.shapes[slot];
      if ((world.bodies[shape.body].type == BodyType::Static) != level) continue;
      if (options.bounds) draw_bounds(shape, canvas);
      draw_shape(world, shape, canvas);
    }
  }
  return !canvas.takes_lines() || !canvas.takes_triangles();
}

}  // namespace reprise::drawing
