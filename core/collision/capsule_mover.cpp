#include "collision/capsule_mover.hpp"

#include <algorithm>
#include <span>
#include <tuple>

#include "collision/round_proximity.hpp"

namespace reprise {
namespace {

/// A path that goes no deeper than this into an obstacle misses it. The capsule keeps no gap, so
/// it would otherwise catch on every seam of a level floor or a flat wall.
constexpr double mover_graze_m = 2e-4;
/// Ground this close is touched.
constexpr double mover_touch_m = 1e-3;
/// A move shorter than this is not made.
constexpr double least_move_m = 1e-7;
/// Enough for a floor, two walls and a ceiling, and for a few facets of a curved one.
constexpr int max_slides = 8;
constexpr int max_escapes = 4;
/// The surface beyond an edge is sampled this far in, from this far above.
constexpr double tread_inset_m = 0.01, tread_clearance_m = 0.03;
/// An edge that meets the capsule any higher is beside it, not under it.
constexpr double least_edge_normal_y = 0.02;
/// So that a slope built at exactly the limit, in floats, can be walked.
constexpr double slope_tolerance = 1e-5;
/// Three obstacles can hold a capsule, and the first few that are tried may not be those.
constexpr int max_holding_obstacles = 6;
/// A slide that heads into a surface by less than this share of the push runs along it.
constexpr double least_opposition = 1e-6;
/// Normals that are closer than this cosine may be of one mesh surface and its inner edges.
constexpr double same_side_cosine = 0.97;
/// One in a crowd moves by this times the sum of its overlaps, since the others will push back, but
/// by no more than so many times the deepest.
constexpr double crowd_push_factor = 1.5, most_crowd_push_depths = 2;
/// One whose overlaps are shallow scatters by only this share, which is enough to break a jam.
constexpr double shallow_scatter_share = 0.1;
/// A push that makes less of its way than this is blocked.
constexpr double blocked_push_share = 0.25;

/// By its Taylor series, since libm's results differ between targets. For angles up to pi / 2.
double slope_cosine(double angle) {
  // Its ten divisions take long, and most characters of a game have the same limit.
  thread_local double last_angle = 0, cosine = 1;
  if (angle == last_angle) return cosine;
  last_angle = angle;
  cosine = 1;
  for (int n = 20; n > 0; n -= 2) cosine = 1 - cosine * angle * angle / (n * (n - 1));
  return cosine;
}

Position level_part(Position v) { return {v.x, 0, v.z}; }

Region widened(const Region& region, double by) {
  return {region.centre, region.half_extents + Position{by, by, by}};
}

/// Whether the rest of a move takes the point that it hit deeper into the capsule than a graze.
bool runs_over_hit(const UprightCapsule& mover, Position displacement, const CastHit& hit) {
  const double distance = mover.radius + hit.at.gap, least = mover.radius - 1.5 * mover_graze_m;
  const Position offset = distance * hit.at.normal;
  const double nearest = -dot(offset, displacement) / length_squared(displacement);
  return distance > 0 &&
         length_squared(offset + min(nearest, 1 - hit.fraction) * displacement) < least * least;
}

/// A level vector no longer than 1. Those of successive ids spread evenly over the disc, by the
/// plastic number's additive recurrence.
Position scatter_of(std::uint64_t id) {
  const auto coordinate = [&](std::uint64_t step) {
    return double(id * step >> 40) / (1 << 23) - 1;
  };
  const Position square{coordinate(0xC13FA9A902A6328F), 0, coordinate(0x91E10DA5C79E7B1C)};
  return (max(abs(square.x), abs(square.z)) / max(length(square), least_move_m)) * square;
}

}  // namespace

bool CollisionPlanes::add(Position normal) {
  if (count_ == normals_.size()) return false;
  normals_[count_++] = normal;
  return true;
}

// The nearest point of a cone is inside it, on a face, on an edge or at its tip.
Position CollisionPlanes::clip(Position wanted) const {
  const std::span normals(normals_.data(), count_);
  const double tolerance = 1e-10 * length(wanted);
  Position best{};
  const auto consider = [&](Position candidate) {
    const auto is_clear = [&](Position normal) { return dot(normal, candidate) >= -tolerance; };
    if (length_squared(candidate) > length_squared(best) && std::ranges::all_of(normals, is_clear))
      best = candidate;
  };
  consider(wanted);
  for (std::size_t i = 0; i < count_; ++i) {
    consider(wanted - dot(wanted, normals[i]) * normals[i]);
    for (std::size_t k = 0; k < i; ++k) {
      const Position crease = cross(normals[i], normals[k]);
      const double squared = length_squared(crease);
      if (squared > 1e-12) consider((dot(wanted, crease) / squared) * crease);
    }
  }
  return best;
}

std::optional<GroundContact> ground_under(const MoverShape& shape, Position normal,
                                          ObstacleSearch search) {
  const Position cap{0, shape.radius, 0};
  const double least_normal_y = slope_cosine(shape.max_slope) - slope_tolerance;
  std::optional<GroundContact> best;
  search({cap - shape.radius * normal, {}}, [&](const Obstacle& obstacle) {
    if (!has_closed_form(obstacle.thing.core)) return;
    const Proximity touch = round_proximity({cap, {}, shape.radius}, obstacle.thing);
    if (abs(touch.gap) > mover_touch_m || touch.normal.y < least_normal_y) return;
    if (!best || std::tie(touch.normal.y, best->key) > std::tie(best->normal.y, obstacle.key))
      best = {obstacle.key, touch.point, touch.normal};
  });
  return best;
}

CapsuleMover::CapsuleMover(const MoverShape& shape, NearbyObstacles& obstacles)
    : shape_(shape),
      obstacles_(&obstacles),
      least_normal_y_(slope_cosine(shape.max_slope) - slope_tolerance) {}

UprightCapsule CapsuleMover::capsule() const {
  return {feet_ + Position{0, shape_.radius + shape_.half_height, 0}, shape_.radius,
          shape_.half_height};
}

std::optional<CapsuleMover::ObstacleHit> CapsuleMover::cast(const UprightCapsule& mover,
                                                            Position displacement) const {
  std::optional<ObstacleHit> first;
  const double distance = length(displacement);
  double limit = 1, reach = distance;
  const auto meet = [&](NearObstacle& obstacle, const UprightCapsule& own) {
    const Proximity start = obstacle.proximity_with_depth(own);
    const auto found = obstacle.cast(own, displacement, start, 0, limit);
    if (!found) return;
    if (first && std::tie(limit, first->key) < std::tie(found->fraction, obstacle.key)) return;
    // A move that ends inside the obstacle, however slightly, is a hit and not a graze.
    const UprightCapsule end{own.centre + displacement, own.radius, own.half_height};
    if ((obstacles_->closed_form() && runs_over_hit(own, displacement, *found)) ||
        obstacle.gap(end) < min(start.gap, 0) - mover_graze_m / 20 ||
        obstacle.cast(own, displacement, start, -mover_graze_m, 1)) {
      first = {*found, obstacle.key};
      limit = found->fraction;
      reach = limit * distance;
    }
  };
  // In a crowd only its axis keeps out of the others, so it can press into one but not get past it.
  const UprightCapsule axis{mover.centre, 2 * mover_graze_m, mover.half_height};
  const auto visit = [&](NearObstacle& obstacle) {
    if (!obstacle.may_meet(mover, limit * displacement)) return;
    if (!passes(obstacle)) {
      meet(obstacle, mover);
    } else if (obstacle.gap(axis) > -2 * mover_touch_m) {
      meet(obstacle, axis);
    }
  };
  obstacles_->search(mover, swept_region(mover.region(), displacement), reach, visit);
  return first;
}

std::optional<CapsuleMover::ObstacleHit> CapsuleMover::advance(Position displacement) {
  const std::optional<ObstacleHit> hit = cast(capsule(), displacement);
  feet_ += (hit ? hit->cast.fraction : 1) * displacement;
  return hit;
}

CollisionPlanes CapsuleMover::move(Position displacement, MoveMode mode) {
  CollisionPlanes planes;
  met_wall_ = false;
  for (int slide = 0; slide < max_slides; ++slide) {
    const Position allowed = planes.clip(displacement);
    if (length(allowed) < least_move_m) break;
    const std::optional<ObstacleHit> hit = advance(allowed);
    if (!hit) break;
    displacement = (1 - hit->cast.fraction) * displacement;
    const Position normal = hit->cast.at.normal;
    if (!planes.add(normal)) break;
    if (mode == MoveMode::Fall && displacement.y <= 0 && is_walkable(normal)) break;
    if (mode != MoveMode::Level) continue;
    if (is_walkable(normal)) {
      // Lifted rather than projected, so that a slope changes neither heading nor level speed.
      displacement.y = -dot(level_part(displacement), normal) / normal.y;
    } else {
      met_wall_ = true;
      if (normal.y > 0 && !planes.add(normalize(level_part(normal)))) break;
    }
  }
  return planes;
}

void CapsuleMover::slide(Position displacement) { move(displacement, MoveMode::Slide); }

CollisionPlanes CapsuleMover::fall(Position displacement) {
  return move(displacement, MoveMode::Fall);
}

void CapsuleMover::steer(Position displacement) { move(displacement, MoveMode::Level); }

void CapsuleMover::depenetrate() {
  for (int round = 0; round < max_escapes; ++round) {
    const UprightCapsule mover = capsule();
    Proximity deepest{-mover_graze_m / 2, {}, {}};
    ObstacleKey key;
    obstacles_->search(mover, mover.region(), 0, [&](NearObstacle& obstacle) {
      if (obstacle.least_gap(mover) > deepest.gap || passes(obstacle)) return;
      const Proximity found = obstacle.proximity_with_depth(mover);
      if (!obstacle.firm && !is_walkable(found.normal)) return;
      if (std::tie(found.gap, obstacle.key) >= std::tie(deepest.gap, key)) return;
      deepest = found;
      key = obstacle.key;
    });
    if (deepest.normal == Position{}) return;
    // Straight up out of the ground, so that it does not creep down a slope.
    const bool lift = is_walkable(deepest.normal);
    slide(-deepest.gap * (lift ? Position{0, 1 / deepest.normal.y, 0} : deepest.normal));
  }
}

int CapsuleMover::characters_overlapped() const {
  const UprightCapsule mover = capsule();
  int count = 0;
  obstacles_->search(mover, mover.region(), 0, [&](NearObstacle& obstacle) {
    if (obstacle.character && obstacle.least_gap(mover) < 0 &&
        obstacle.proximity(mover).gap < -mover_touch_m)
      ++count;
  });
  return count;
}

void CapsuleMover::push_through_crowd(std::uint64_t id) {
  const UprightCapsule mover = capsule();
  // Whole numbers, so that the order of the sum changes no bit.
  constexpr double units_per_m = 1 << 24;
  std::int64_t x = 0, z = 0;
  double deepest = 0;
  int count = 0;
  obstacles_->search(mover, mover.region(), 0, [&](NearObstacle& obstacle) {
    if (!obstacle.character) return;
    const Proximity touch = obstacle.proximity(mover);
    if (touch.gap >= -mover_touch_m) return;
    x += std::int64_t(units_per_m * -touch.gap * touch.normal.x);
    z += std::int64_t(units_per_m * -touch.gap * touch.normal.z);
    deepest = max(deepest, -touch.gap);
    ++count;
  });
  const Position sum = Position{double(x), 0, double(z)} / units_per_m;
  const double size = min(crowd_push_factor * length(sum), most_crowd_push_depths * deepest);
  // The area that they need grows with their number.
  const double scatter =
      deepest * sqrt(double(count)) / 2 * (deepest > shape_.radius ? 1 : shallow_scatter_share);
  const Position away = (size / max(length(sum), least_move_m)) * sum;
  const Position aside = scatter * scatter_of(id);
  passes_characters_ = true;
  depenetrate();
  const Position before = feet_;
  steer(away + aside);
  // Its own direction may lead into a corner.
  if (length(feet_ - before) < blocked_push_share * length(away + aside)) steer(away - aside);
  passes_characters_ = false;
}

std::optional<Position> CapsuleMover::tread_normal(const Proximity& edge) const {
  if (edge.normal.y < least_edge_normal_y) return std::nullopt;
  const Position above = edge.point - tread_inset_m * normalize(level_part(edge.normal)) +
                         Position{0, tread_clearance_m, 0};
  const UprightCapsule bead{above, 2 * mover_graze_m, 0};
  const std::optional<ObstacleHit> hit = cast(bead, {0, -2 * tread_clearance_m, 0});
  if (!hit || hit->cast.fraction == 0 || !is_walkable(hit->cast.at.normal)) return std::nullopt;
  return hit->cast.at.normal;
}

std::optional<GroundContact> CapsuleMover::find_ground() const {
  const UprightCapsule mover = capsule();
  std::optional<GroundContact> best;
  double flattest = 0;
  ObstacleTouch nearest{{}, {2 * mover_touch_m, {}, {}}};
  obstacles_->search(
      mover, swept_region(mover.region(), {0, -mover_touch_m, 0}), mover_touch_m,
      [&](NearObstacle& obstacle) {
        if (obstacle.least_gap(mover) > mover_touch_m) return;
        const Proximity touch = obstacle.proximity(mover);
        if (touch.gap > mover_touch_m || touch.normal.y <= 0) return;
        if (std::tie(touch.gap, obstacle.key) < std::tie(nearest.at.gap, nearest.key))
          nearest = {obstacle.key, touch};
        if (best && std::tie(touch.normal.y, best->key) < std::tie(flattest, obstacle.key)) return;
        const auto normal = is_walkable(touch.normal) ? touch.normal : tread_normal(touch);
        if (!normal) return;
        best = {obstacle.key, touch.point, *normal};
        flattest = touch.normal.y;
      });
  if (!best || !shape_.wedged_support || is_walkable(nearest.at.normal)) return best;
  // An inner edge of a steep mesh, just below the capsule, seems flatter than the mesh is.
  const bool inner_edge = dot(best->point - nearest.at.point, nearest.at.normal) < mover_graze_m &&
                          dot(best->normal, nearest.at.normal) > same_side_cosine;
  return inner_edge && !tread_normal(nearest.at) ? std::nullopt : best;
}

std::optional<ObstacleTouch> CapsuleMover::touch_of(std::uint64_t body, double reach) const {
  const UprightCapsule mover = capsule();
  std::optional<ObstacleTouch> nearest;
  obstacles_->search(mover, widened(mover.region(), reach), reach, [&](NearObstacle& obstacle) {
    if (obstacle.key.body != body) return;
    const Proximity touch = obstacle.proximity_with_depth(mover);
    if (touch.gap > reach) return;
    if (!nearest || std::tie(touch.gap, obstacle.key) < std::tie(nearest->at.gap, nearest->key))
      nearest = {obstacle.key, touch};
  });
  return nearest;
}

// Each round takes the obstacle that opposes the slide most, so their order changes no bit.
WayOut CapsuleMover::way_out(Position push, double reach) const {
  const UprightCapsule mover = capsule();
  WayOut way{push, {}, false};
  CollisionPlanes planes;
  Position first{};
  for (int round = 0; round < max_holding_obstacles; ++round) {
    double most = -least_opposition;
    ObstacleKey key;
    Position normal{};
    obstacles_->search(mover, widened(mover.region(), reach), reach, [&](NearObstacle& obstacle) {
      if (obstacle.least_gap(mover) > reach) return;
      const Proximity touch = obstacle.proximity_with_depth(mover);
      const double along = dot(touch.normal, way.slide);
      if (touch.gap > reach || std::tie(along, obstacle.key) >= std::tie(most, key)) return;
      most = along;
      key = obstacle.key;
      normal = touch.normal;
    });
    if (normal == Position{}) break;
    if (round == 0) {
      way.key = key;
      first = normal;
    }
    way.wedged = way.wedged || dot(first, normal) < same_side_cosine;
    planes.add(normal);
    way.slide = planes.clip(push);
  }
  return way;
}

std::optional<GroundContact> CapsuleMover::settle_in_wedge(double depth) {
  const Position down{0, -1, 0};
  for (int slide = 0; slide < max_slides; ++slide) {
    const WayOut way = way_out(down, mover_touch_m);
    const Position held = way.slide - down;
    if (way.wedged && is_walkable(normalize(held)))
      return GroundContact{way.key, feet_, normalize(held)};
    const std::optional<ObstacleHit> hit = advance(depth * way.slide);
    if (!hit || hit->cast.fraction == 0) break;
    depth *= 1 - hit->cast.fraction;
  }
  return std::nullopt;
}

std::optional<GroundContact> CapsuleMover::snap_to_ground(double depth) {
  const Position start = feet_;
  if (!advance({0, -depth, 0})) {
    feet_ = start;
    return std::nullopt;
  }
  std::optional<GroundContact> found = find_ground();
  if (!found && shape_.wedged_support) found = settle_in_wedge(depth - (start.y - feet_.y));
  if (!found) feet_ = start;
  return found;
}

std::optional<GroundContact> CapsuleMover::step_down(double depth, const GroundContact& from,
                                                     double slope_drop) {
  const Position start = feet_;
  // Heights are those of the ground, since the capsule's round end hangs below an edge it is on.
  const std::optional<GroundContact> found = snap_to_ground(depth);
  const double rise = found ? found->point.y - from.point.y : 0;
  if (abs(rise) <= shape_.step_height + slope_drop + mover_touch_m) return found;
  feet_ = start;
  return std::nullopt;
}

std::optional<GroundContact> CapsuleMover::walk(Position displacement, const GroundContact& from) {
  const Position start = feet_;
  const double steepest = sqrt(1 - least_normal_y_ * least_normal_y_) / least_normal_y_;
  const double slope_drop = steepest * length(displacement);
  // Over a crest it has first gone up by as much as it then comes down.
  const double reach = shape_.step_height + 2 * slope_drop + mover_touch_m;
  move(displacement, MoveMode::Level);
  const bool blocked = met_wall_;
  const std::optional<GroundContact> plain = step_down(reach, from, slope_drop);
  if (!blocked || shape_.step_height == 0) return plain;

  const Position plain_end = feet_;
  feet_ = start;
  advance({0, shape_.step_height + mover_touch_m, 0});
  const double lift = feet_.y - start.y;
  move(displacement, MoveMode::Level);
  if (dot(feet_ - plain_end, displacement) > least_move_m * length(displacement)) {
    const double ground_rise =
        max(-dot(level_part(feet_ - start), from.normal) / from.normal.y, 0.0);
    if (const auto stepped = step_down(lift + reach, from, ground_rise)) return stepped;
  }
  feet_ = plain_end;
  return plain;
}

}  // namespace reprise
