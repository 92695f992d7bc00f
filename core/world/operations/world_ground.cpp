#include "world/operations/world_ground.hpp"

#include <tuple>
#include "collision/one_way.hpp"
#include "collision/placed_parts.hpp"
#include "collision/ray_cast.hpp"
#include "figure/pose_math.hpp"
#include "world/operations/one_way_shapes.hpp"

namespace reprise {
namespace {

/// The costs of starting one of a figure's searches, and of looking at a shape that it finds.
constexpr std::uint64_t ground_search_cost_ns = 150, ground_shape_cost_ns = 40;

bool is_support(const Body& body, Real least_mass_kg) {
  return body.figure == 0 && !body.character && body.inverse_mass * least_mass_kg <= 1;
}

}  // namespace

WorldSurroundings::WorldSurroundings(const WorldState& world, const Figure& figure, WorkMeter meter)
    : world_(world), figure_(figure.id), meter_(meter) {
  const Index pelvis = world.order.find(figure.first_body);
  if (pelvis != no_index) own_shape_ = world.bodies[pelvis].first_shape;
  if (own_shape_ == no_index) return;
  category_ = world.shapes[own_shape_].category;
  mask_ = world.shapes[own_shape_].mask;
}

WorldFrame WorldSurroundings::frame_of_body(Id body) const {
  return frame_of(world_.bodies[world_.order.find(body)]);
}

std::optional<Surface> WorldSurroundings::cast_ray(Position from, Vec3 path,
                                                   Real least_mass_kg) const {
  const Position translation = convert<double>(path);
  std::optional<Surface> found;
  std::tuple<double, Id, Id> first{1, ~Id{0}, 0};
  meter_.spend(ground_search_cost_ns);
  world_.broad_phase.search_ray(
      from, translation, mask_,
      [&](Index slot) {
        meter_.spend(ground_shape_cost_ns);
        const Shape& shape = world_.shapes[slot];
        const Body& body = world_.bodies[shape.body];
        if (!is_solid(shape) || !is_support(body, least_mass_kg)) return std::get<0>(first);
        const CorePose pose =
            nested_pose({exact_axes(body.rotation), body.position - from}, shape.local);
        const auto hit = reprise::cast_ray(shape.collider, project(pose.axes, -pose.position),
                                           project(pose.axes, translation), meter_);
        if (hit && pushes_along(shape.one_way, convert<Real>(hit->normal)) &&
            std::tuple(hit->fraction, body.id, shape.id) < first) {
          first = {hit->fraction, body.id, shape.id};
          found = {from + hit->fraction * translation,
                   convert<Real>(pose.axes * convert<double>(hit->normal)), body.id};
        }
        return std::get<0>(first);
      },
      {}, meter_);
  return found;
}

bool WorldSurroundings::overlaps_any(const OrientedBox& box,
                                     FunctionRef<bool(const Body&)> counts) const {
  const WorldFrame& middle = box.middle;
  const PlacedCore room{{.half_extents = convert<double>(box.half_extents)},
                        {exact_axes(middle.rotation), {}}};
  const Region region = region_around(room);
  bool empty = true;
  meter_.spend(ground_search_cost_ns);
  world_.broad_phase.search(
      box_around(region, middle.position), mask_,
      [&](Index slot) {
        meter_.spend(ground_shape_cost_ns);
        const Shape& shape = world_.shapes[slot];
        const Body& body = world_.bodies[shape.body];
        if (!empty || !is_solid(shape) || is_one_way(shape) || !counts(body)) return;
        const CorePose pose =
            nested_pose({exact_axes(body.rotation), body.position - middle.position}, shape.local);
        for_each_placed_part(
            shape.collider, pose, region,
            [&](const PlacedCore& part, std::uint32_t) {
              empty = empty && proximity(room, part, meter_).gap > 0;
            },
            meter_);
      },
      meter_);
  return !empty;
}

bool WorldSurroundings::overlaps_support(const OrientedBox& box, Real least_mass_kg) const {
  return overlaps_any(box, [&](const Body& body) { return is_support(body, least_mass_kg); });
}

bool WorldSurroundings::overlaps_walker(const OrientedBox& box) const {
  return overlaps_any(box, [&](const Body& body) { return is_walker(body); });
}

void WorldSurroundings::for_each_walker(const Aabb& box, WalkerVisitor visit) const {
  if (own_shape_ == no_index) return;
  world_.broad_phase.search(
      box, mask_,
      [&](Index slot) {
        const Shape& shape = world_.shapes[slot];
        const Body& body = world_.bodies[shape.body];
        if (is_walker(body) && slot == body.first_shape && overlaps(shape.bounds, box) &&
            filters_match(shape, world_.shapes[own_shape_])) {
          visit(body, body.character ? nullptr : &world_.figures.by_id.at(body.figure),
                shape.collider.radius);
        }
      },
      meter_);
}

}  // namespace reprise
