#include "collision/nearby_obstacles.hpp"

#include "collision/round_proximity.hpp"
#include "collision/thread_scratch.hpp"
#include "geometry/hull.hpp"

namespace reprise {
namespace {

/// An obstacle's plane stands off from it by more than a cast's tolerance, and from a hull by more
/// than the error of seeking its farthest vertex in floats.
constexpr double plane_room_m = 1e-5, plane_room_per_hull_size = 2e-6;
/// Cores that are nearer than this give a normal with too much rounding for a plane.
constexpr double least_plane_distance_m = 1e-3;
/// More than a character meets on most levels, so that a steady tick allocates nothing.
constexpr std::size_t usual_obstacles = 128;

PlacedCore placed_capsule(const UprightCapsule& capsule) {
  return {{.radius = capsule.radius, .half_extents = {0, capsule.half_height, 0}},
          {.position = capsule.centre}};
}

RoundCore round_capsule(const UprightCapsule& capsule, Position shift = {}) {
  const Position half{0, capsule.half_height, 0};
  return {capsule.centre + shift - half, half + half, capsule.radius};
}

}  // namespace

Proximity NearObstacle::measure(const UprightCapsule& capsule) const {
  if (closed_form_ && has_closed_form(thing_.core))
    return round_proximity(round_capsule(capsule), thing_);
  return reprise::proximity(placed_capsule(capsule), thing_);
}

void NearObstacle::remember(const UprightCapsule& capsule) {
  measured_ = capsule;
  // In place, since a copy would wait for the stores that make the result.
  new (&last_) Proximity(measure(capsule));
  const ConvexCore& core = thing_.core;
  if (!closed_form_ || last_.gap + capsule.radius + core.radius < least_plane_distance_m) return;
  side_ = last_.normal;
  height_ = plane_room_m +
            (has_closed_form(core) ? dot(last_.normal, last_.point) : thing_.reach(last_.normal));
  if (core.kind == ConvexCore::Kind::Hull)
    height_ += plane_room_per_hull_size * (length(core.centre) + core.hull->outer_radius);
}

Proximity NearObstacle::way_out(const UprightCapsule& capsule) const {
  return way_out_of_core(placed_capsule(capsule), thing_);
}

std::optional<CastHit> NearObstacle::cast(const UprightCapsule& capsule, Position displacement,
                                          const Proximity& start, double target,
                                          double limit) const {
  if (!closed_form_ || !has_closed_form(thing_.core))
    return linear_cast(placed_capsule(capsule), displacement, thing_, start, target, limit);
  return close_gap(displacement, start, target, limit, [&](Position shift, Position) {
    return round_proximity(round_capsule(capsule, shift), thing_);
  });
}

NearbyObstacles::NearbyObstacles(ObstacleSearch search, bool closed_form, Position room)
    : search_(search), closed_form_(closed_form), room_(room) {
  if (!closed_form) return;
  kept_ = &thread_scratch<Kept>();
  kept_->obstacles.reserve(usual_obstacles);
  kept_->order.reserve(usual_obstacles);
}

bool NearbyObstacles::keep(const UprightCapsule& capsule, const Region& region) {
  if (kept_ == nullptr || searches_ > 0) return false;
  std::vector<NearObstacle>& kept = kept_->obstacles;
  kept.clear();
  covered_ = {region.centre, region.half_extents + room_};
  search_(covered_, [&](const Obstacle& obstacle) { kept.emplace_back(obstacle, true); });
  for (NearObstacle& obstacle : kept) obstacle.proximity(capsule);

  std::vector<NearObstacle*>& order = kept_->order;
  order.resize(kept.size());
  anchor_ = capsule;
  far_gap_ = room_.x;
  std::size_t close = 0, free_end = kept.size(), nearest = 0;
  double least = far_gap_;
  for (NearObstacle& obstacle : kept) {
    // It goes to both ends of what is still free, and stays at one, which needs no branch.
    const double gap = obstacle.least_gap(capsule);
    order[close] = order[free_end - 1] = &obstacle;
    nearest = gap < least ? close : nearest;
    least = min(gap, least);
    close += gap < far_gap_ ? 1 : 0;
    free_end -= gap < far_gap_ ? 0 : 1;
  }
  close_count_ = close;
  if (nearest != 0) std::swap(order[0], order[nearest]);
  return true;
}

void NearbyObstacles::search_afresh(const Region& region,
                                    FunctionRef<void(NearObstacle&)> visit) const {
  search_(region, [&](const Obstacle& obstacle) {
    NearObstacle one(obstacle, closed_form_);
    visit(one);
  });
}

}  // namespace reprise
