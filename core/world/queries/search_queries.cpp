#include <algorithm>

#include "collision/placed_parts.hpp"
#include "reprise/limits.hpp"
#include "world/commands/definitions.hpp"
#include "world/operations/checks.hpp"
#include "world/queries/query_handlers.hpp"
#include "world/queries/searches.hpp"

namespace reprise {
namespace {

/// The costs of planning any query, and more for each item of its lists.
constexpr std::uint64_t query_cost_ns = 200, ignored_body_cost_ns = 25, hull_point_cost_ns = 500,
                        hull_vertex_cost_ns = 3000;

SearchScope read_scope(const protocol::QueryFilter* filter, std::uint32_t max_hits) {
  SearchScope scope{.max_hits = check_count("max_hits", max_hits, 1, limits::max_query_hits)};
  if (filter == nullptr) return scope;
  scope.mask = filter->mask();
  scope.body_types = {filter->static_bodies(), filter->kinematic_bodies(),
                      filter->dynamic_bodies()};
  scope.characters = filter->characters();
  scope.sensors = filter->sensors();
  scope.ignored.resize(
      check_count("filter.ignore", size_of(filter->ignore()), 0, limits::max_ignored_bodies));
  for (std::size_t i = 0; i < scope.ignored.size(); ++i) {
    // FlatBuffers' verifier does not check that the elements are aligned.
    __builtin_memcpy(&scope.ignored[i], filter->ignore()->Data() + i * sizeof(Id), sizeof(Id));
    within("filter.ignore", i, [&] { check_id("", scope.ignored[i]); });
  }
  std::ranges::sort(scope.ignored);
  return scope;
}

protocol::QueryResultT result_of(const Hits& hits) {
  protocol::QueryResultT result;
  result.hits.reserve(hits.size());
  for (const protocol::HitT& hit : hits)
    result.hits.push_back(std::make_unique<protocol::HitT>(hit));
  return result;
}

/// A checked protocol::QueryShape.
struct CheckedShape {
  Position position{};
  PlacedCore convex;
  /// What `convex` points to, if it was given by points.
  std::shared_ptr<const Hull> hull;
  /// If not 0, the core is still to be looked up.
  Id geometry = 0;

  std::optional<PlacedCore> in(const WorldState& world) const {
    if (geometry == 0) return convex;
    const GeometryEntry* entry = world.geometry.find(geometry);
    if (entry == nullptr || is_composite(entry->geometry->collider().kind)) return std::nullopt;
    return PlacedCore{convex_core(entry->geometry->collider()), convex.pose};
  }
};

void read_query_core(const protocol::QueryShape& given, CheckedShape& shape) {
  const auto size = [](std::string_view field, double value) {
    return check_number(field, value, limits::min_size_m, limits::max_size_m);
  };
  ConvexCore& core = shape.convex.core;
  if (given.geometry().has_value()) {
    if (given.kind_type() != protocol::QueryShapeKind::NONE)
      refuse("geometry", "cannot be given beside a sphere, box, capsule or hull");
    shape.geometry = check_id("geometry", given.geometry().value());
  } else if (const auto* sphere = given.kind_as_Sphere()) {
    core.radius = size("sphere.radius", sphere->radius());
  } else if (const auto* capsule = given.kind_as_Capsule()) {
    core.radius = size("capsule.radius", capsule->radius());
    if (!capsule->half_height().has_value()) refuse("capsule.half_height", "is missing");
    core.half_extents.y =
        check_number("capsule.half_height", *capsule->half_height(), 0, limits::max_size_m);
  } else if (const auto* box = given.kind_as_Box()) {
    const Position half =
        require_vector("box.half_extents", box->half_extents(), limits::max_size_m);
    for (int axis = 0; axis < 3; ++axis)
      core.half_extents[axis] = size("box.half_extents", half[axis]);
  } else if (const auto* hull = given.kind_as_Hull()) {
    const auto points = read_points("hull.points", hull->points(), limits::max_query_hull_points);
    shape.hull = std::make_shared<Hull>(within("hull.points", [&] { return build_hull(points); }));
    core = convex_core({.kind = ColliderKind::Hull, .hull = shape.hull.get()});
  } else {
    refuse("", "needs one of sphere, box, capsule, hull or geometry");
  }
}

CheckedShape read_query_shape(const protocol::QueryShape* given) {
  if (given == nullptr) refuse("shape", "is missing");
  return within("shape", [&] {
    CheckedShape shape;
    read_query_core(*given, shape);
    shape.position = read_vector("position", given->position(), limits::max_position_m);
    shape.convex.pose.axes = exact_axes(read_rotation("rotation", given->rotation()));
    return shape;
  });
}

/// A list that is too long costs nothing, since it is refused before it is read.
template <class T>
std::uint64_t size_if_allowed(const flatbuffers::Vector<T>* list, std::size_t most) {
  return size_of(list) <= most ? size_of(list) : 0;
}

std::uint64_t cost_of(const protocol::QueryFilter* filter) {
  if (filter == nullptr) return 0;
  return ignored_body_cost_ns * size_if_allowed(filter->ignore(), limits::max_ignored_bodies);
}

std::uint64_t cost_of(const protocol::QueryShape* shape) {
  const auto* hull = shape != nullptr ? shape->kind_as_Hull() : nullptr;
  if (hull == nullptr) return 0;
  const std::uint64_t points = size_if_allowed(hull->points(), limits::max_query_hull_points);
  return hull_point_cost_ns * points +
         hull_vertex_cost_ns * min<std::uint64_t>(points, limits::max_hull_vertices);
}

}  // namespace

std::uint64_t planning_cost_ns(const protocol::Query& query) {
  std::uint64_t cost = query_cost_ns;
  if (const auto* ray = query.kind_as_CastRay()) cost += cost_of(ray->filter());
  if (const auto* cast = query.kind_as_CastShape())
    cost += cost_of(cast->filter()) + cost_of(cast->shape());
  if (const auto* overlap = query.kind_as_Overlap())
    cost += cost_of(overlap->filter()) + cost_of(overlap->shape());
  if (const auto* closest = query.kind_as_ClosestPoint()) cost += cost_of(closest->filter());
  return cost;
}

Answer plan_answer(const protocol::CastRay& query) {
  const Position origin = read_vector("origin", query.origin(), limits::max_position_m);
  const Position path = require_vector("translation", query.translation(), limits::max_cast_m);
  return [origin, path, scope = read_scope(query.filter(), query.max_hits())](
             const WorldState& world, WorkMeter meter) {
    return result_of(search_by_ray(world, scope, origin, path, meter));
  };
}

Answer plan_answer(const protocol::CastShape& query) {
  CheckedShape shape = read_query_shape(query.shape());
  const Position path = require_vector("translation", query.translation(), limits::max_cast_m);
  return [shape = std::move(shape), path, scope = read_scope(query.filter(), query.max_hits())](
             const WorldState& world, WorkMeter meter) {
    const std::optional<PlacedCore> probe = shape.in(world);
    if (!probe) return not_found_result();
    return result_of(search_by_cast(world, scope, shape.position, *probe, path, meter));
  };
}

Answer plan_answer(const protocol::Overlap& query) {
  CheckedShape shape = read_query_shape(query.shape());
  return [shape = std::move(shape), scope = read_scope(query.filter(), query.max_hits())](
             const WorldState& world, WorkMeter meter) {
    const std::optional<PlacedCore> probe = shape.in(world);
    if (!probe) return not_found_result();
    return result_of(search_by_distance(world, scope, shape.position, *probe, 0, meter));
  };
}

Answer plan_answer(const protocol::ClosestPoint& query) {
  const Position point = require_vector("point", query.point(), limits::max_position_m);
  const double reach =
      check_number("max_distance", query.max_distance(), 0, limits::max_query_distance_m);
  return [point, reach, scope = read_scope(query.filter(), query.max_hits())](
             const WorldState& world, WorkMeter meter) {
    return result_of(search_by_distance(world, scope, point, {}, reach, meter));
  };
}

}  // namespace reprise
