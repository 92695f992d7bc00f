#include "world/stages/swept_paths.hpp"

#include "collision/thin_shapes.hpp"
#include "world/operations/one_way_shapes.hpp"
#include "world/operations/pairs.hpp"
#include "world/operations/proxies.hpp"

namespace reprise {
namespace {

/// It errs toward no, and leaves room for the rounding of boxes that are far from the origin.
bool stays_within(const Body& body, const Motion& motion, float distance_m) {
  constexpr double rounding = 1e-6;
  const auto sum = [](auto v) { return abs(v.x) + abs(v.y) + abs(v.z); };
  const Quat a = body.rotation, b = motion.rotation;
  // Twice this is at least the chord of the turn.
  const Real change = sum(b.vector() - a.vector()) + abs(b.w - a.w);
  return sum(motion.shift) + body.reach * change * (2 + change) + pose_error(body) +
             rounding * (sum(body.position) + 1) <
         distance_m;
}

}  // namespace

Real relative_travel(const Body& body, const Motion& motion, const Body& other,
                     const Motion& other_motion) {
  const Vec3 offset = centre_to_centre(other, body);
  const Quat turn = other_motion.rotation * conjugate(other.rotation);
  const Vec3 shift = unrotate(turn, offset + motion.shift - other_motion.shift) - offset;
  return travel_of(body, {shift, conjugate(turn) * motion.rotation});
}

Aabb bounds_between(const Shape& shape, const Body& body, const Motion& from, const Motion& to) {
  const Aabb ends = merge(shape_bounds(shape, origin_after(body, from), from.rotation),
                          shape_bounds(shape, origin_after(body, to), to.rotation));
  return inflate(
      ends, float(body.reach * length_squared((to.rotation * conjugate(from.rotation)).vector())));
}

Aabb path_bounds(const WorldState& world, const Shape& shape) {
  const Body& body = world.bodies[shape.body];
  if (!body.awake) return shape.bounds;
  const Motion& motion = world.motions[shape.body];
  const Aabb end = shape_bounds(shape, origin_after(body, motion), motion.rotation);
  // A turning point leaves the line between its ends by less than a quarter of the chord squared.
  const Real turn = turn_of(body, motion);
  return inflate(merge(shape.bounds, end), float(body.reach * turn * turn / 4));
}

SweepRules sweep_rules(const WorldState& world, const Shape& mover, const Shape& other,
                       bool in_contact) {
  const bool one_way = is_one_way(mover) || is_one_way(other);
  return {mover.one_way, other.one_way,
          one_way && (in_contact || are_in_contact(world, mover, other)),
          world.revision().thin_shapes_on_meshes && is_thin(mover.extent)};
}

Vec3 carry_after(const Sweep& obstacle, const Motion& motion, Real fraction) {
  const Transform &start = obstacle.start, &end = obstacle.end;
  const Transform meeting{start.position + fraction * (end.position - start.position),
                          blend(start.rotation, end.rotation, fraction)};
  const Vec3 centre = fraction * motion.shift;
  return to_outer(end, to_inner(meeting, centre)) - centre;
}

void mark_long_paths(WorldState& world, float least_m) {
  for (const Index slot : world.long_path_shapes) world.shapes[slot].on_long_path = false;
  world.long_path_shapes.clear();
  world.long_paths.clear();
  for (std::size_t i = 0; i < world.awake.size(); ++i) {
    if (least_m == 0) {
      prefetch_bodies_ahead(world, world.awake, i);
    } else if (constexpr std::size_t ahead = 12; i + ahead < world.awake.size()) {
      prefetch(&world.bodies[world.awake[i + ahead]]);
      prefetch(&world.bodies[world.awake[i + ahead]].reach);
      prefetch(&world.motions[world.awake[i + ahead]]);
    }
    const Index place = world.awake[i];
    const Body& body = world.bodies[place];
    if (least_m > 0 && stays_within(body, world.motions[place], least_m)) continue;
    for_each_shape(world, body, [&](Index slot) {
      Shape& shape = world.shapes[slot];
      const Aabb& room = world.broad_phase.box(slot);
      if (shape.sensor || contains(room, loose_path_bounds(shape, body, world.motions[place])))
        return;
      const Aabb path = path_bounds(world, shape);
      if (contains(room, path)) return;
      shape.on_long_path = true;
      world.long_paths.push_back({path, Index(world.long_paths.size()), shape.category});
      world.long_path_shapes.push_back(slot);
    });
  }
}

void index_paths(WorldState& world) {
  mark_long_paths(world, short_path_m);
  world.long_path_tree.build(world.long_paths);
  world.broad_phase.refresh();
}

void search_paths(const WorldState& world, const Aabb& box, std::uint64_t mask,
                  FunctionRef<void(Index)> visit) {
  const Aabb wide = inflate(box, short_path_m);
  world.broad_phase.search(wide, mask, [&](Index slot) {
    const Shape& shape = world.shapes[slot];
    if (!shape.sensor && !shape.on_long_path) visit(slot);
  });
  world.long_path_tree.search(wide, [&](Index i) { visit(world.long_path_shapes[i]); }, mask);
}

bool may_pass_through(const WorldState& world, const Shape& shape, const Aabb& box) {
  const Body& body = world.bodies[shape.body];
  return overlaps(
      box, body.awake ? loose_path_bounds(shape, body, world.motions[shape.body]) : shape.bounds);
}

bool passes_into(const Collider& convex, const Sweep& sweep, const Collider& other,
                 const Sweep& other_sweep) {
  // The thinner one is the mover, since a graze is judged by the mover's size.
  const bool swap = !is_composite(other.kind) &&
                    collider_extent(other).inner_radius < collider_extent(convex).inner_radius;
  return (swap ? time_of_impact(other, other_sweep, convex, sweep, 1)
               : time_of_impact(convex, sweep, other, other_sweep, 1)) < 1;
}

}  // namespace reprise
