// The distance from a point of a segment to a convex shape is a convex function of that point. So
// an end is the nearest point if the segment does not head toward the shape from there, which
// settles most cases with the distance of one point.
#include "collision/round_proximity.hpp"

namespace reprise {
namespace {

/// A distance below this part of the cores' size is rounding error, and counts as an overlap.
constexpr double round_noise_per_size = 1e-12;
/// That is no more than this for anything within the world's limits.
constexpr double most_noise_m = 0.01;
/// A triangle with a sharper or a blunter corner is measured as its three edges.
constexpr double least_corner_sine = 1e-10;
/// The costs of a distance in closed form, and of testing a point against a box.
constexpr std::uint64_t closed_form_cost_ns = 75, point_in_box_cost_ns = 15;

/// Where a segment comes nearest to a core.
struct SegmentNearest {
  /// The fraction along the segment.
  double fraction;
  /// To that point from the core's nearest one.
  Position offset;
};

REPRISE_INLINE void keep_shorter(SegmentNearest& best, const SegmentNearest& other) {
  if (length_squared(other.offset) < length_squared(best.offset)) best = other;
}

// By cross products, so that the offset is at right angles to a long edge however short it is.
REPRISE_INLINE Position offset_from_edge(Position from_tail, Position from_head, Position edge) {
  if (dot(from_tail, edge) <= 0) return from_tail;
  if (dot(from_head, edge) >= 0) return from_head;
  return (1 / length_squared(edge)) * cross(edge, cross(from_tail, edge));
}

SegmentNearest nearest_to_edge(Position start, Position direction, Position tail, Position head) {
  const Position edge = head - tail, to_tail = tail - start;
  const auto share = [](double part, double whole) {
    return part <= 0 ? 0 : part >= whole ? 1 : part / whole;
  };
  // Cross products keep their precision near parallel.
  const Position square = cross(direction, edge);
  const double on_line = share(dot(cross(to_tail, edge), square), length_squared(square));
  const double along = share(dot(on_line * direction - to_tail, edge), length_squared(edge));
  const double fraction = share(dot(to_tail + along * edge, direction), length_squared(direction));
  const Position point = start + fraction * direction;
  return {fraction, offset_from_edge(point - tail, point - head, edge)};
}

class TriangleCore {
 public:
  explicit TriangleCore(const std::array<Position, 3>& corners)
      : corners_(corners), area_(cross(corners[1] - corners[0], corners[2] - corners[0])) {}

  /// Whether its corners are so nearly in line that rounding hides which edge a point is beyond.
  REPRISE_INLINE bool is_sliver() const {
    const auto& [a, b, c] = corners_;
    return length_squared(area_) <=
           least_corner_sine * least_corner_sine * length_squared(b - a) * length_squared(c - a);
  }

  /// The fraction of the segment's end that is nearer to the plane.
  REPRISE_INLINE double lower_end(Position start, Position direction) const {
    const double first = dot(area_, start - corners_[0]);
    return abs(first + dot(area_, direction)) < abs(first) ? 1 : 0;
  }

  REPRISE_INLINE Position offset_of(Position point) const {
    const unsigned passed = edges_passed(point);
    if (passed == 0) return (dot(area_, point - corners_[0]) / length_squared(area_)) * area_;
    // Beyond two edges, the one to try is the second if the point is past the corner along it.
    static constexpr std::uint8_t next[3] = {1, 2, 0}, first_edge[8] = {0, 0, 1, 0, 2, 2, 1, 0};
    std::size_t edge = first_edge[passed];
    const Position corner = corners_[next[edge]];
    const bool goes_on = dot(point - corner, corners_[next[next[edge]]] - corner) > 0;
    if ((passed & (passed - 1)) != 0 && goes_on) edge = next[edge];
    const Position tail = corners_[edge], head = corners_[next[edge]];
    return offset_from_edge(point - tail, point - head, head - tail);
  }

  /// For a segment whose nearest point may be anywhere.
  [[gnu::noinline]] SegmentNearest nearest(Position start, Position direction) const {
    SegmentNearest best = nearest_to_edge(start, direction, corners_[2], corners_[0]);
    for (std::size_t i = 0; i < 2; ++i)
      keep_shorter(best, nearest_to_edge(start, direction, corners_[i], corners_[i + 1]));
    if (is_sliver()) return best;
    const double first = dot(area_, start - corners_[0]), last = first + dot(area_, direction);
    if ((first > 0) != (last > 0) &&
        edges_passed(start + (first / (first - last)) * direction) == 0)
      return {};
    for (const double end : {0, 1}) {
      const Position point = start + end * direction;
      if (edges_passed(point) == 0) keep_shorter(best, {end, offset_of(point)});
    }
    return best;
  }

 private:
  /// Bit i says that the point is not within the edge from corner i, as seen along the normal.
  REPRISE_INLINE unsigned edges_passed(Position point) const {
    const auto& [a, b, c] = corners_;
    // The weights of the corners, times the squared area.
    const Position turned = cross(point - a, area_);
    const double of_c = dot(b - a, turned), of_b = -dot(c - a, turned);
    return unsigned(of_c <= 0) | unsigned(of_b + of_c >= length_squared(area_)) << 1 |
           unsigned(of_b <= 0) << 2;
  }

  const std::array<Position, 3>& corners_;
  Position area_;
};

REPRISE_INLINE Position offset_from_box(Position half, Position point) {
  return point - min_each(max_each(point, -half), half);
}

// The slope of the squared distance rises along the segment, and is linear between the planes of
// the faces. It must be negative at the start.
[[gnu::noinline]] SegmentNearest nearest_to_box(Position half, Position start, Position direction) {
  const auto at = [&](double fraction) {
    return SegmentNearest{fraction, offset_from_box(half, start + fraction * direction)};
  };
  SegmentNearest low = at(0), high = at(1);
  if (dot(high.offset, direction) <= 0) return high;
  for (int axis = 0; axis < 3; ++axis) {
    if (direction[axis] == 0) continue;
    for (const double face : {-half[axis], half[axis]}) {
      const double fraction = (face - start[axis]) / direction[axis];
      if (fraction <= low.fraction || fraction >= high.fraction) continue;
      const SegmentNearest here = at(fraction);
      (dot(here.offset, direction) < 0 ? low : high) = here;
    }
  }
  const double falling = -dot(low.offset, direction), rising = dot(high.offset, direction);
  return at(low.fraction + (high.fraction - low.fraction) * falling / (falling + rising));
}

/// Whether a point that is surely of `other` lies within a box, a sphere or a capsule.
bool holds_point_of(const PlacedCore& box, const PlacedCore& other) {
  if (box.core.kind != ConvexCore::Kind::Box) return false;
  const bool is_triangle = other.core.kind == ConvexCore::Kind::Triangle;
  const Position point = other.pose.place(is_triangle ? other.core.triangle[0] : other.core.centre);
  const Position local = project(box.pose.axes, point - box.pose.position) - box.core.centre;
  return length_squared(offset_from_box(box.core.half_extents, local)) <=
         box.core.radius * box.core.radius;
}

/// Most of a level is not turned, which saves a third of the work.
template <bool Turned>
Proximity measure_round(const RoundCore& mover, const PlacedCore& obstacle) {
  const ConvexCore& core = obstacle.core;
  const CorePose& pose = obstacle.pose;
  const Position from_pose = mover.start - pose.position;
  const Position start = (Turned ? project(pose.axes, from_pose) : from_pose) - core.centre;
  const Position direction = Turned ? project(pose.axes, mover.direction) : mover.direction;
  const auto proximity_at = [&](double fraction, Position offset) __attribute__((always_inline)) {
    const double squared = length_squared(offset), radii = mover.radius + core.radius;
    if (squared < most_noise_m * most_noise_m &&
        squared <= round_noise_per_size * round_noise_per_size *
                       (length_squared(start) + length_squared(direction) +
                        length_squared(core.triangle[0])))
      return Proximity{0 - radii, {}, mover.start + 0.5 * mover.direction};
    const double distance = sqrt(squared), inverse = 1 / distance;
    const Position outward = Turned ? pose.axes * offset : offset;
    return Proximity{
        distance - radii, inverse * outward,
        mover.start + fraction * mover.direction - (1 - core.radius * inverse) * outward};
  };
  if (core.kind != ConvexCore::Kind::Triangle) {
    const Position offset = offset_from_box(core.half_extents, start);
    if (dot(offset, direction) >= 0) return proximity_at(0, offset);
    const SegmentNearest nearest = nearest_to_box(core.half_extents, start, direction);
    return proximity_at(nearest.fraction, nearest.offset);
  }
  const TriangleCore triangle(core.triangle);
  const double end = triangle.lower_end(start, direction);
  const Position offset = triangle.offset_of(start + end * direction);
  if ((1 - 2 * end) * dot(offset, direction) >= 0 && !triangle.is_sliver())
    return proximity_at(end, offset);
  const SegmentNearest nearest = triangle.nearest(start, direction);
  return proximity_at(nearest.fraction, nearest.offset);
}

}  // namespace

Proximity round_proximity(const RoundCore& mover, const PlacedCore& obstacle) {
  const Matrix3<double>& axes = obstacle.pose.axes;
  const bool turned =
      axes.x.x + axes.y.y != 2 || abs(axes.x.y) + abs(axes.x.z) + abs(axes.y.z) != 0;
  return turned ? measure_round<true>(mover, obstacle) : measure_round<false>(mover, obstacle);
}

PairDistance::PairDistance(const PlacedCore& mover, const PlacedCore& obstacle, bool closed_form,
                           WorkMeter meter)
    : mover_(mover),
      obstacle_(obstacle),
      closed_form_(closed_form),
      method_(!closed_form                                             ? Method::Gjk
              : is_round(mover.core) && has_closed_form(obstacle.core) ? Method::RoundMover
              : is_round(obstacle.core) && has_closed_form(mover.core) ? Method::RoundObstacle
                                                                       : Method::Gjk),
      meter_(meter) {}

Proximity PairDistance::in_closed_form(Position shift) const {
  meter_.spend(closed_form_cost_ns);
  if (method_ == Method::RoundMover) {
    RoundCore round = round_core(mover_);
    round.start += shift;
    return round_proximity(round, obstacle_);
  }
  RoundCore round = round_core(obstacle_);
  round.start -= shift;
  const Proximity back = round_proximity(round, mover_);
  return {back.gap, -back.normal, back.point + back.gap * back.normal + shift};
}

Proximity PairDistance::now() const {
  return method_ == Method::Gjk ? proximity(mover_, obstacle_, meter_) : in_closed_form({});
}

bool PairDistance::overlap() const {
  if (!closed_form_) return now().gap <= 0;
  meter_.spend(point_in_box_cost_ns);
  if (holds_point_of(mover_, obstacle_)) return true;
  if (method_ != Method::Gjk) return now().gap <= 0;
  return are_cores_within(mover_.core.radius + obstacle_.core.radius, obstacle_.core,
                          obstacle_.pose, mover_.core, mover_.pose, meter_);
}

// The gap is a convex function of the fraction, so if it still falls, it has never been less.
bool PairDistance::stays_clear(Position translation, double target, double limit) const {
  // More than the tolerance of a cast.
  constexpr double least_room_m = 1e-5;
  if (method_ == Method::Gjk) return false;
  const Proximity end = in_closed_form(limit * translation);
  return end.gap > target + least_room_m && dot(end.normal, translation) < 0;
}

std::optional<CastHit> PairDistance::cast(Position translation, const Proximity& start,
                                          double target, double limit) const {
  if (method_ == Method::Gjk)
    return linear_cast(mover_, translation, obstacle_, start, target, limit, meter_);
  return close_gap(translation, start, target, limit,
                   [&](Position shift, Position) { return in_closed_form(shift); });
}

}  // namespace reprise
