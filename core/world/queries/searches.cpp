#include "world/queries/searches.hpp"

#include <algorithm>
#include <tuple>

#include "collision/placed_parts.hpp"
#include "collision/ray_cast.hpp"
#include "collision/round_proximity.hpp"
#include "collision/thread_scratch.hpp"
#include "world/operations/checks.hpp"

namespace reprise {
namespace {

/// A cast between two things with sharp edges stops this far short, since once they touch there is
/// no direction between them to give as a normal.
constexpr double sharp_cast_gap_m = 5e-5;
/// A search by distance starts within this, and widens until it has enough.
constexpr double first_search_radius_m = 0.5;
constexpr double search_radius_growth = 3;
/// The costs of starting a search of the broad phase, of filtering a shape that it finds, of
/// placing that shape, and of keeping and sorting a hit.
constexpr std::uint64_t search_cost_ns = 100, filter_cost_ns = 15, placing_cost_ns = 50,
                        hit_cost_ns = 150;

constexpr auto hit_precedes = [](const protocol::HitT& a, const protocol::HitT& b) {
  return std::tie(a.fraction, a.distance, a.body, a.shape, a.triangle) <
         std::tie(b.fraction, b.distance, b.body, b.shape, b.triangle);
};

/// The first few of the hits that it is offered, whatever their order. They are the thread's own.
class FirstHits {
 public:
  FirstHits(std::size_t most, WorkMeter meter) : most_(most), meter_(meter) { hits_.clear(); }

  void offer(const std::optional<protocol::HitT>& hit) {
    if (!hit || (full() && !hit_precedes(*hit, hits_.front()))) return;
    meter_.spend(hit_cost_ns);
    if (!full()) {
      hits_.push_back(*hit);
      if (full()) std::ranges::make_heap(hits_, hit_precedes);
      return;
    }
    std::ranges::pop_heap(hits_, hit_precedes);
    hits_.back() = *hit;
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
CorePose shape_pose(const Shape& shape, const Body& body, Position origin) {
  return nested_pose({exact_axes(body.rotation), body.position - origin}, shape.local);
}

REPRISE_INLINE bool is_in_scope(const SearchScope& scope, const Body& body, const Shape& shape,
                                WorkMeter meter) {
  meter.spend(scope.ignored.empty() ? filter_cost_ns : 2 * filter_cost_ns);
  return (body.character ? scope.characters : scope.body_types[std::size_t(body.type)]) &&
         (scope.sensors || !shape.sensor) && !std::ranges::binary_search(scope.ignored, body.id);
}

protocol::HitT hit_on(const Body& body, const Shape& shape, std::uint32_t part, Position point,
                      Position normal) {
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

std::optional<protocol::HitT> ray_at_shape(const Body& body, const Shape& shape, Position origin,
                                           Position translation, double limit, WorkMeter meter) {
  meter.spend(placing_cost_ns);
  const CorePose pose = shape_pose(shape, body, origin);
  const std::optional<RayHit> found = cast_ray(shape.collider, project(pose.axes, -pose.position),
                                               project(pose.axes, translation), meter, limit);
  if (!found) return std::nullopt;
  protocol::HitT hit = hit_on(body, shape, found->triangle, origin + found->fraction * translation,
                              pose.axes * convert<double>(found->normal));
  set_travel(hit, found->fraction, translation);
  return hit;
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

std::optional<protocol::HitT> cast_at_shape(const Body& body, const Shape& shape,
                                            const Probe& probe, Position translation,
                                            double limit) {
  probe.meter.spend(placing_cost_ns);
  std::optional<protocol::HitT> first;
  const auto meet = [&](const PlacedCore& part, std::uint32_t index) {
    if (first && first->fraction == 0 && first->triangle < index) return;
    const PairDistance distance = probe.to(part);
    const Proximity start = distance.now();
    protocol::HitT hit = hit_on(body, shape, index, probe.origin, {});
    if (start.gap >= 0 && !(start.normal == Position{})) {
      const double target = probe.convex.core.radius + part.core.radius > 0 ? 0 : sharp_cast_gap_m;
      const auto impact = distance.cast(translation, start, target, limit);
      if (!impact) return;
      hit = hit_on(body, shape, index, probe.origin + impact->at.point, impact->at.normal);
      set_travel(hit, impact->fraction, translation);
    }
    keep_first(first, hit);
    limit = first->fraction;
  };
  for_each_part_along(shape.collider, shape_pose(shape, body, probe.origin), probe.convex,
                      translation, limit, meet, probe.meter);
  return first;
}

std::optional<protocol::HitT> overlap_of_shape(const Body& body, const Shape& shape,
                                               const Probe& probe) {
  probe.meter.spend(placing_cost_ns);
  const auto part = first_part_overlapped(
      shape.collider, shape_pose(shape, body, probe.origin), probe.convex,
      [&](const PlacedCore& one) { return probe.to(one).overlap(); }, probe.meter);
  return part ? std::optional(hit_on(body, shape, *part, probe.origin, {})) : std::nullopt;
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

}  // namespace

Hits search_by_ray(const WorldState& world, const SearchScope& scope, Position origin,
                   Position translation, WorkMeter meter) {
  if (translation == Position{}) return {};
  meter.spend(search_cost_ns);
  FirstHits hits(scope.max_hits, meter);
  world.broad_phase.search_ray(
      origin, translation, scope.mask,
      [&](Index slot) {
        const Shape& shape = world.shapes[slot];
        const Body& body = world.bodies[shape.body];
        if (is_in_scope(scope, body, shape, meter))
          hits.offer(ray_at_shape(body, shape, origin, translation, hits.fraction_limit(), meter));
        return hits.fraction_limit();
      },
      {}, meter);
  return hits.take();
}

Hits search_by_cast(const WorldState& world, const SearchScope& scope, Position origin,
                    const PlacedCore& convex, Position translation, WorkMeter meter) {
  const Probe probe{origin, convex, world.revision().closed_form_distances, meter};
  meter.spend(search_cost_ns);
  FirstHits hits(scope.max_hits, meter);
  const auto visit = [&](Index slot) {
    const Shape& shape = world.shapes[slot];
    const Body& body = world.bodies[shape.body];
    if (is_in_scope(scope, body, shape, meter))
      hits.offer(cast_at_shape(body, shape, probe, translation, hits.fraction_limit()));
    return hits.fraction_limit();
  };
  world.broad_phase.search_ray(origin + probe.region.centre, translation, scope.mask, visit,
                               probe.region.half_extents, meter);
  return hits.take();
}

Hits search_by_distance(const WorldState& world, const SearchScope& scope, Position origin,
                        const PlacedCore& convex, double max_distance, WorkMeter meter) {
  const Probe probe{origin, convex, world.revision().closed_form_distances, meter};
  for (double radius = next_radius(0, max_distance);; radius = next_radius(radius, max_distance)) {
    meter.spend(search_cost_ns);
    FirstHits hits(scope.max_hits, meter);
    const Aabb box = box_around(probe.within(radius), origin);
    world.broad_phase.search(
        box, scope.mask,
        [&](Index slot) {
          const Shape& shape = world.shapes[slot];
          const Body& body = world.bodies[shape.body];
          if (!is_in_scope(scope, body, shape, meter) || !overlaps(box, shape.bounds)) return;
          hits.offer(radius == 0
                         ? overlap_of_shape(body, shape, probe)
                         : nearest_of_shape(body, shape, probe, hits.distance_limit(radius)));
        },
        meter);
    if (hits.full() || radius == max_distance) return hits.take();
  }
}

}  // namespace reprise
