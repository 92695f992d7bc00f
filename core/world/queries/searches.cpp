#include "world/queries/searches.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

#include "collision/face_cast.hpp"
#include "collision/placed_parts.hpp"
#include "collision/ray_cast.hpp"
#include "collision/round_proximity.hpp"
#include "collision/thread_scratch.hpp"
#include "world/operations/checks.hpp"
#include "world/queries/past_shapes.hpp"

namespace reprise {
namespace {

/// A cast between two things with sharp edges stops this far short, since once they touch there is
/// no direction between them to give as a normal.
constexpr double sharp_cast_gap_m = 5e-5;
/// A search by distance starts within this, and widens until it has enough.
constexpr double first_search_radius_m = 0.5;
constexpr double search_radius_growth = 3;
/// It asks for the memory of this many shapes at once, which is about what a processor can wait
/// for.
constexpr std::size_t gathered_shapes = 16;
/// The costs of starting a search of the broad phase, of filtering a shape that it finds, of
/// placing that shape, of a cast onto a face, and of keeping and sorting a hit.
constexpr std::uint64_t search_cost_ns = 100, filter_cost_ns = 15, placing_cost_ns = 50,
                        face_cost_ns = 35, hit_cost_ns = 150;

constexpr auto hit_precedes = [](const protocol::HitT& a, const protocol::HitT& b) {
  return std::tie(a.fraction, a.distance, a.body, a.shape, a.triangle) <
         std::tie(b.fraction, b.distance, b.body, b.shape, b.triangle);
};

/// The first few of the hits that it is offered, whatever their order. They are the thread's own.
class FirstHits {
 public:
  FirstHits(std::size_t most, WorkMeter meter) : most_(most), meter_(meter) { hits_.clear(); }

  void offer(const protocol::HitT& hit) {
    if (full() && !hit_precedes(hit, hits_.front())) return;
    meter_.spend(hit_cost_ns);
    if (!full()) {
      hits_.push_back(hit);
      if (full() && most_ > 1) std::ranges::make_heap(hits_, hit_precedes);
      return;
    }
    std::ranges::pop_heap(hits_, hit_precedes);
    hits_.back() = hit;
    std::ranges::push_heap(hits_, hit_precedes);
  }
  bool full() const { return hits_.size() == most_; }
  /// A hit past these would not be kept.
  double fraction_limit() const { return full() ? hits_.front().fraction : 1; }
  double distance_limit(double otherwise) const {
    return full() ? hits_.front().distance : otherwise;
  }
  Hits take() {
    if (hits_.size() > 1) std::ranges::sort(hits_, hit_precedes);
    return hits_;
  }

 private:
  std::size_t most_;
  WorkMeter meter_;
  /// Once full, it is a heap with the last hit on top.
  std::vector<protocol::HitT>& hits_ = thread_scratch<std::vector<protocol::HitT>>();
};

/// In the world's axes, from `origin`, so that it is as exact far out as in the middle.
[[gnu::flatten]] CorePose shape_pose(const Shape& shape, const Body& body, Position origin) {
  CorePose pose{exact_axes(body.rotation), body.position - origin};
  // Nesting a shape at its body's origin would change only the signs of zeros, which no hit shows.
  const Transform& local = shape.local;
  if (local.position != Vec3{} || local.rotation.vector() != Vec3{})
    pose = nested_pose(pose, local);
  return pose;
}

/// Asks for what a search reads of a shape, which is in several cache lines.
REPRISE_INLINE void prefetch_shape(const Shape& shape) {
  prefetch(&shape.body);
  prefetch(&shape.collider);
  prefetch(&shape.local.rotation.w);
  prefetch(&shape.id);
}

REPRISE_INLINE bool is_in_scope(const SearchScope& scope, const Body& body, const Shape& shape,
                                WorkMeter meter) {
  meter.spend(scope.ignored.empty() ? filter_cost_ns : 2 * filter_cost_ns);
  // Whether it is a character is in another cache line, and seldom matters.
  const bool by_type = scope.body_types[std::size_t(body.type)];
  return (by_type != scope.characters && body.character ? scope.characters : by_type) &&
         (scope.sensors || !shape.sensor) &&
         (scope.ignored.empty() || !std::ranges::binary_search(scope.ignored, body.id));
}

/// Whether the search is to meet the shape somewhere other than where the broad phase has it.
REPRISE_INLINE bool is_met_in_past(const WorldState& world, const SearchScope& scope,
                                   const Shape& shape) {
  return scope.tick < world.tick && find_past_pose(world, shape.body, scope.tick) != nullptr;
}

/// Calls `meet(body, shape)` for each such shape in scope that a moving region may meet.
template <class Meet>
REPRISE_INLINE void search_past(const WorldState& world, const SearchScope& scope,
                                const Region& region, Position translation, WorkMeter meter,
                                Meet meet) {
  if (scope.tick >= world.tick) return;
  const auto test = [&](const Body& body, const Shape& shape) {
    if (is_in_scope(scope, body, shape, meter)) meet(body, shape);
  };
  for_each_past_shape(world, scope.tick, scope.mask, region, translation, test, meter);
}

[[gnu::flatten]] protocol::HitT hit_on(const Body& body, const Shape& shape, std::uint32_t part,
                                       Position point, Position normal) {
  protocol::HitT hit;
  hit.body = body.id;
  hit.shape = shape.id;
  hit.triangle = part;
  // Adding zero turns -0 into 0.
  hit.point = to_protocol(point + Position{});
  hit.normal = to_protocol(normal + Position{});
  return hit;
}

void set_travel(protocol::HitT& hit, double fraction, Position translation) {
  hit.fraction = fraction + 0.0;
  hit.distance = hit.fraction * length(translation);
}

void keep_first(std::optional<protocol::HitT>& first, const protocol::HitT& hit) {
  if (!first || hit_precedes(hit, *first)) first = hit;
}

void ray_at_shape(const Body& body, const Shape& shape, Position origin, Position translation,
                  FirstHits& hits, WorkMeter meter) {
  meter.spend(placing_cost_ns);
  const CorePose pose = shape_pose(shape, body, origin);
  const std::optional<RayHit> found =
      cast_ray(shape.collider, project(pose.axes, -pose.position), project(pose.axes, translation),
               meter, hits.fraction_limit());
  if (!found) return;
  protocol::HitT hit = hit_on(body, shape, found->triangle, origin + found->fraction * translation,
                              pose.axes * convert<double>(found->normal));
  set_travel(hit, found->fraction, translation);
  hits.offer(hit);
}

Region region_of_probe(const PlacedCore& probe) {
  if (probe.core.kind != ConvexCore::Kind::Box) return region_around(probe);
  const Matrix3<double>& axes = probe.pose.axes;
  const Matrix3<double> spread{abs(axes.x), abs(axes.y), abs(axes.z)};
  const double radius = probe.core.radius;
  return {probe.pose.place(probe.core.centre),
          spread * probe.core.half_extents + Position{radius, radius, radius}};
}

/// What a search is made with.
struct Probe {
  Position origin;
  const PlacedCore& convex;
  bool closed_form;
  WorkMeter meter;
  Region region = region_of_probe(convex);

  PairDistance to(const PlacedCore& part) const { return {convex, part, closed_form, meter}; }
  Region within(double distance) const {
    return {region.centre, region.half_extents + Position{distance, distance, distance}};
  }
};

void cast_at_shape(const Body& body, const Shape& shape, const Probe& probe, Position translation,
                   FirstHits& hits) {
  probe.meter.spend(placing_cost_ns);
  // The part that is met first, at the limit, and where.
  double limit = hits.fraction_limit();
  std::uint32_t first = no_index;
  Proximity contact{};
  const auto keep = [&](std::uint32_t index, const CastHit& impact) {
    if (std::tie(limit, first) < std::tie(impact.fraction, index)) return;
    limit = impact.fraction;
    first = index;
    contact = impact.at;
  };
  const auto target_of = [&](const PlacedCore& part) {
    return probe.convex.core.radius + part.core.radius > 0 ? 0 : sharp_cast_gap_m;
  };
  const auto is_too_late = [&](std::uint32_t index) { return limit == 0 && first < index; };
  const auto land = [&](const PlacedCore& part, std::uint32_t index) {
    if (is_too_late(index)) return true;
    if (!probe.closed_form) return false;
    probe.meter.spend(face_cost_ns);
    const auto impact = cast_onto_face(probe.convex, translation, part, target_of(part));
    if (impact) keep(index, *impact);
    return impact.has_value();
  };
  const auto meet = [&](const PlacedCore& part, std::uint32_t index) {
    if (is_too_late(index)) return;
    const PairDistance distance = probe.to(part);
    if (first != no_index && distance.stays_clear(translation, target_of(part), limit)) return;
    const Proximity start = distance.now();
    if (start.gap < 0 || start.normal == Position{}) {
      keep(index, {});
    } else if (const auto impact = distance.cast(translation, start, target_of(part), limit)) {
      keep(index, *impact);
    }
  };
  for_each_part_along(shape.collider, shape_pose(shape, body, probe.origin), probe.convex,
                      translation, limit, land, meet, probe.meter);
  if (first == no_index) return;
  protocol::HitT hit = hit_on(body, shape, first, probe.origin + contact.point, contact.normal);
  set_travel(hit, limit, translation);
  hits.offer(hit);
}

void overlap_shape(const Body& body, const Shape& shape, const Probe& probe, FirstHits& hits) {
  probe.meter.spend(placing_cost_ns);
  const auto part = first_part_overlapped(
      shape.collider, shape_pose(shape, body, probe.origin), probe.convex,
      [&](const PlacedCore& one) { return probe.to(one).overlap(); }, probe.meter);
  if (part) hits.offer(hit_on(body, shape, *part, probe.origin, {}));
}

double next_radius(double radius, double most) {
  return min(max(search_radius_growth * radius, first_search_radius_m), most);
}

std::optional<protocol::HitT> nearest_of_shape(const Body& body, const Shape& shape,
                                               const Probe& probe, double limit) {
  probe.meter.spend(placing_cost_ns);
  const CorePose pose = shape_pose(shape, body, probe.origin);
  std::optional<protocol::HitT> first;
  double radius = is_composite(shape.collider.kind) ? next_radius(0, limit) : limit;
  const auto measure = [&](const PlacedCore& part, std::uint32_t index) {
    const Proximity found = probe.to(part).now();
    if (found.gap > radius) return;
    protocol::HitT hit = found.gap > 0
                             ? hit_on(body, shape, index, probe.origin + found.point, found.normal)
                             : hit_on(body, shape, index, probe.origin, {});
    hit.distance = max(found.gap, 0.0);
    keep_first(first, hit);
  };
  for (;; radius = next_radius(radius, limit)) {
    for_each_placed_part(shape.collider, pose, probe.within(radius), measure, probe.meter);
    if (first || radius == limit) return first;
  }
}

/// Calls `meet(body, shape, hits)` for each shape in scope that a moving region may meet in time.
template <class Meet>
Hits search_along(const WorldState& world, const SearchScope& scope, const Region& region,
                  Position translation, WorkMeter meter, Meet meet) {
  meter.spend(search_cost_ns);
  FirstHits hits(scope.max_hits, meter);
  const auto test = [&](const Shape& shape) {
    const Body& body = world.bodies[shape.body];
    if (is_in_scope(scope, body, shape, meter) && !is_met_in_past(world, scope, shape))
      meet(body, shape, hits);
  };
  // The box of a level's mesh is met first and is dear to search, so it waits for what stands on
  // it to shorten the path. Among several meshes, the nearest should shorten it for the others.
  const Shape* waiting = nullptr;
  bool may_wait = true;
  const auto visit = [&](Index slot) {
    const Shape& shape = world.shapes[slot];
    prefetch_shape(shape);
    const bool is_mesh = shape.collider.kind == ColliderKind::Mesh;
    if (is_mesh && waiting != nullptr) test(*std::exchange(waiting, nullptr));
    if (is_mesh && std::exchange(may_wait, false)) {
      waiting = &shape;
    } else {
      test(shape);
    }
    return hits.fraction_limit();
  };
  world.broad_phase.search_ray(region.centre, translation, scope.mask, visit, region.half_extents,
                               meter);
  if (waiting != nullptr) test(*waiting);
  search_past(world, scope, region, hits.fraction_limit() * translation, meter,
              [&](const Body& body, const Shape& shape) { meet(body, shape, hits); });
  return hits.take();
}

}  // namespace

Hits search_by_ray(const WorldState& world, const SearchScope& scope, Position origin,
                   Position translation, WorkMeter meter) {
  if (translation == Position{}) return {};
  return search_along(world, scope, {origin, {}}, translation, meter,
                      [&](const Body& body, const Shape& shape, FirstHits& hits) {
                        ray_at_shape(body, shape, origin, translation, hits, meter);
                      });
}

Hits search_by_cast(const WorldState& world, const SearchScope& scope, Position origin,
                    const PlacedCore& convex, Position translation, WorkMeter meter) {
  const Probe probe{origin, convex, world.revision().closed_form_distances, meter};
  return search_along(world, scope, {origin + probe.region.centre, probe.region.half_extents},
                      translation, meter,
                      [&](const Body& body, const Shape& shape, FirstHits& hits) {
                        cast_at_shape(body, shape, probe, translation, hits);
                      });
}

Hits search_by_distance(const WorldState& world, const SearchScope& scope, Position origin,
                        const PlacedCore& convex, double max_distance, WorkMeter meter) {
  const Probe probe{origin, convex, world.revision().closed_form_distances, meter};
  for (double radius = next_radius(0, max_distance);; radius = next_radius(radius, max_distance)) {
    meter.spend(search_cost_ns);
    FirstHits hits(scope.max_hits, meter);
    const Region region = probe.within(radius);
    const Aabb box = box_around(region, origin);
    const auto meet = [&](const Body& body, const Shape& shape) {
      if (radius == 0) {
        overlap_shape(body, shape, probe, hits);
      } else if (const auto hit =
                     nearest_of_shape(body, shape, probe, hits.distance_limit(radius))) {
        hits.offer(*hit);
      }
    };
    // Shapes are gathered first, so that the waits for their memory overlap.
    std::array<const Shape*, gathered_shapes> shapes;
    std::size_t count = 0;
    const auto test_gathered = [&] {
      const auto gathered = std::span(shapes).first(std::exchange(count, 0));
      for (const Shape* shape : gathered) prefetch(&world.bodies[shape->body]);
      for (const Shape* shape : gathered) {
        const Body& body = world.bodies[shape->body];
        if (is_in_scope(scope, body, *shape, meter) && overlaps(box, shape->bounds) &&
            !is_met_in_past(world, scope, *shape)) {
          meet(body, *shape);
        }
      }
    };
    const auto gather = [&](Index slot) {
      prefetch_shape(world.shapes[slot]);
      shapes[count++] = &world.shapes[slot];
      if (count == shapes.size()) test_gathered();
    };
    world.broad_phase.search(box, scope.mask, gather, meter);
    test_gathered();
    search_past(world, scope, {origin + region.centre, region.half_extents}, {}, meter, meet);
    if (hits.full() || radius == max_distance) return hits.take();
  }
}

}  // namespace reprise
