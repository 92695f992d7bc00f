#include <algorithm>

#include "collision/placed_parts.hpp"
#include "reprise/limits.hpp"
#include "world/commands/definitions.hpp"
#include "world/operations/checks.hpp"
#include "world/queries/query_handlers.hpp"
#include "world/queries/searches.hpp"

namespace reprise {
namespace {

/// The costs of planning any query, of placing its shape, and of reading a body that it ignores or
/// a point of its hull.
constexpr std::uint64_t query_cost_ns = 250, query_shape_cost_ns = 250, ignored_body_cost_ns = 20,
                        read_point_cost_ns = 10;

[[gnu::noinline]] SearchScope read_scope(const protocol::QueryFilter* filter,
                                         std::uint32_t max_hits, WorkMeter meter) {
  SearchScope scope{.max_hits = check_count("max_hits", max_hits, 1, limits::max_query_hits)};
  if (filter == nullptr) return scope;
  scope.mask = filter->mask();
  scope.body_types = {filter->static_bodies(), filter->kinematic_bodies(),
                      filter->dynamic_bodies()};
  scope.characters = filter->characters();
  scope.sensors = filter->sensors();
  scope.tick = filter->tick().value_or(scope.tick);
  scope.ignored.resize(
      check_count("filter.ignore", size_of(filter->ignore()), 0, limits::max_ignored_bodies));
  meter.spend(ignored_body_cost_ns * scope.ignored.size());
  for (std::size_t i = 0; i < scope.ignored.size(); ++i) {
    // FlatBuffers' verifier does not check that the elements are aligned.
    __builtin_memcpy(&scope.ignored[i], filter->ignore()->Data() + i * sizeof(Id), sizeof(Id));
    within("filter.ignore", i, [&] { check_id("", scope.ignored[i]); });
  }
  std::ranges::sort(scope.ignored);
  return scope;
}

[[gnu::flatten]] protocol::QueryResultT result_of(std::optional<Hits> hits) {
  protocol::QueryResultT result;
  result.not_found = !hits;
  if (!hits || hits->empty()) return result;
  with_spare_memory(result.hits).reserve(hits->size());
  for (const protocol::HitT& hit : *hits) result.hits.push_back(spare_box(hit));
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

  /// The result of `search(core)`, or nothing if the world lacks the geometry.
  template <class Search>
  std::optional<Hits> search_in(const WorldState& world, Search search) const {
    if (geometry == 0) return search(convex);
    const GeometryEntry* entry = world.geometry.find(geometry);
    if (entry == nullptr || is_composite(entry->geometry->collider().kind)) return std::nullopt;
    return search(PlacedCore{convex_core(entry->geometry->collider()), convex.pose});
  }
};

[[gnu::noinline]] void read_query_hull(const protocol::Hull& hull, CheckedShape& shape,
                                       WorkMeter meter) {
  meter.spend(read_point_cost_ns *
              min<std::size_t>(size_of(hull.points()), limits::max_query_hull_points));
  const auto points = read_points("hull.points", hull.points(), limits::max_query_hull_points);
  shape.hull =
      std::make_shared<Hull>(within("hull.points", [&] { return build_hull(points, meter); }));
  shape.convex.core = convex_core({.kind = ColliderKind::Hull, .hull = shape.hull.get()});
}

void read_query_core(const protocol::QueryShape& given, CheckedShape& shape, WorkMeter meter) {
  const auto size = [](std::string_view field, double value) {
    return check_number(field, value, limits::min_size_m, limits::max_size_m);
  };
  ConvexCore& core = shape.convex.core;
  if (given.geometry().has_value()) {
    if (given.kind_type() != protocol::QueryShapeKind::NONE)
      refuse("geometry", "cannot be given beside a sphere, box, capsule, cylinder or hull");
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
  } else if (const auto* cylinder = given.kind_as_Cylinder()) {
    const double radius = size("cylinder.radius", cylinder->radius());
    core.kind = ConvexCore::Kind::Cylinder;
    core.half_extents = {radius, size("cylinder.half_height", cylinder->half_height()), radius};
  } else if (const auto* hull = given.kind_as_Hull()) {
    read_query_hull(*hull, shape, meter);
  } else {
    refuse("", "needs one of sphere, box, capsule, cylinder, hull or geometry");
  }
}

// This unit is so large that g++ stops inlining, and would call a function to read each field.
[[gnu::flatten, gnu::noinline]] CheckedShape read_query_shape(const protocol::QueryShape* given,
                                                              WorkMeter meter) {
  meter.spend(query_shape_cost_ns);
  if (given == nullptr) refuse("shape", "is missing");
  return within("shape", [&] {
    CheckedShape shape;
    read_query_core(*given, shape, meter);
    shape.position = read_vector("position", given->position(), limits::max_position_m);
    shape.convex.pose.axes = exact_axes(read_rotation("rotation", given->rotation()));
    return shape;
  });
}

struct RaySearch {
  Position origin, path;
  SearchScope scope;

  std::optional<Hits> operator()(const WorldState& world, WorkMeter meter) const {
    return search_by_ray(world, scope, origin, path, meter);
  }
};

struct CastSearch {
  CheckedShape shape;
  Position path;
  SearchScope scope;

  std::optional<Hits> operator()(const WorldState& world, WorkMeter meter) const {
    return shape.search_in(world, [&](const PlacedCore& probe) {
      return search_by_cast(world, scope, shape.position, probe, path, meter);
    });
  }
};

struct OverlapSearch {
  CheckedShape shape;
  SearchScope scope;

  std::optional<Hits> operator()(const WorldState& world, WorkMeter meter) const {
    return shape.search_in(world, [&](const PlacedCore& probe) {
      return search_by_distance(world, scope, shape.position, probe, 0, meter);
    });
  }
};

RaySearch plan_search(const protocol::CastRay& query, WorkMeter planning) {
  return {read_vector("origin", query.origin(), limits::max_position_m),
          require_vector("translation", query.translation(), limits::max_cast_m),
          read_scope(query.filter(), query.max_hits(), planning)};
}

[[gnu::flatten]] CastSearch plan_search(const protocol::CastShape& query, WorkMeter planning) {
  return {read_query_shape(query.shape(), planning),
          require_vector("translation", query.translation(), limits::max_cast_m),
          read_scope(query.filter(), query.max_hits(), planning)};
}

[[gnu::flatten]] OverlapSearch plan_search(const protocol::Overlap& query, WorkMeter planning) {
  return {read_query_shape(query.shape(), planning),
          read_scope(query.filter(), query.max_hits(), planning)};
}

auto plan_search(const protocol::ClosestPoint& query, WorkMeter planning) {
  const Position point = require_vector("point", query.point(), limits::max_position_m);
  const double reach =
      check_number("max_distance", query.max_distance(), 0, limits::max_query_distance_m);
  return [point, reach, scope = read_scope(query.filter(), query.max_hits(), planning)](
             const WorldState& world, WorkMeter meter) {
    return search_by_distance(world, scope, point, {}, reach, meter);
  };
}

template <class Query>
Answer answer_by_search(const Query& query, WorkMeter planning) {
  return [search = plan_search(query, planning)](const WorldState& world, WorkMeter meter) {
    return result_of(search(world, meter));
  };
}

}  // namespace

Answer plan_answer(const protocol::CastRay& query) { return answer_by_search(query, {}); }
Answer plan_answer(const protocol::CastShape& query) { return answer_by_search(query, {}); }
Answer plan_answer(const protocol::Overlap& query) { return answer_by_search(query, {}); }
Answer plan_answer(const protocol::ClosestPoint& query) { return answer_by_search(query, {}); }

std::optional<Hits> search_at_once(const protocol::Query& query, const WorldState& world) {
  const auto answer = [&](std::string_view name, const auto& search) {
    return within(name, [&] { return plan_search(search, {}); })(world, {});
  };
  if (const auto* cast = query.kind_as_CastShape()) return answer("cast_shape", *cast);
  if (const auto* overlap = query.kind_as_Overlap()) return answer("overlap", *overlap);
  if (const auto* ray = query.kind_as_CastRay()) return answer("cast_ray", *ray);
  return std::nullopt;
}

protocol::QueryResultT answer_query(const protocol::Query& query, const WorldState& world) {
  const std::optional<Hits> hits = search_at_once(query, world);
  return hits ? result_of(hits) : plan_query(query)(world, {});
}

Answer plan_metered_query(const protocol::Query& query, WorkMeter meter) {
  meter.spend(query_cost_ns);
  const auto plan = [&](std::string_view name, const auto& search) -> Answer {
    return within(name, [&] { return answer_by_search(search, meter); });
  };
  if (const auto* ray = query.kind_as_CastRay()) return plan("cast_ray", *ray);
  if (const auto* cast = query.kind_as_CastShape()) return plan("cast_shape", *cast);
  if (const auto* overlap = query.kind_as_Overlap()) return plan("overlap", *overlap);
  if (const auto* closest = query.kind_as_ClosestPoint()) return plan("closest_point", *closest);
  // The other kinds have no lists, so planning them costs the same every time.
  return plan_query(query);
}

}  // namespace reprise
