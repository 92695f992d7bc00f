#include "collision/contact_patch.hpp"

#include "collision/contacts/wide_search.hpp"

namespace reprise::inline REPRISE_CONTACT_ISA {
namespace {

/// A point nearer than this to what is already chosen adds no leverage.
constexpr Real point_spacing_m = Real(0.001);

/// A point this close to the deepest may stand for it, so that noise does not steer the choice.
constexpr Real depth_tie_m = Real(0.0005);

struct PointLanes {
  VecN position;
  RealN separation;
  /// Symmetric patches are full of ties. A slight weight by feature id breaks them alike on every
  /// tick, and in favour of a shape's own corners over those made by clipping, whose ids start at
  /// 128.
  RealN tie_weight;
};

/// The candidates for a manifold's points, in lanes.
class CandidatePoints {
 public:
  explicit CandidatePoints(std::span<const ManifoldPoint> points)
      : points_(points.data()), count_(int(points.size())) {
    for (int first = 0; first < min(count_, most_kept); first += contact_width)
      load(first, kept_[first / contact_width]);
  }

  /// Those from `first` on, until the next call.
  REPRISE_INLINE const PointLanes& from(int first) {
    if (first < most_kept) return kept_[first / contact_width];
    load(first, spare_);
    return spare_;
  }

  /// The candidate with the highest score above `floor`, or null.
  template <class Score>
  REPRISE_INLINE const ManifoldPoint* highest_scoring(Real floor, Score score) {
    const IndexedValue best =
        greatest_across(count_, [&](int first) REPRISE_EACH_LANE { return score(from(first)); });
    return best.value > floor ? points_ + best.index : nullptr;
  }

 private:
  /// Few patches have more candidates. The rest are loaded for each search.
  static constexpr int most_kept = 32;

  [[gnu::noinline]] void load(int first, PointLanes& lanes) const {
    const LaneItems items(points_ + first, count_ - first);
    const QuatN rows = items.load([](const ManifoldPoint& point) { return &point; });
    const IntegerN ids = items.integers([](const ManifoldPoint& point) { return point.feature; });
    const RealN rank =
        RealN::from_raw(__builtin_convertvector((ids & 15) | (~ids & 128) >> 2, RealN::Raw));
    lanes = {rows.vector(), rows.w, RealN(1) + rank / RealN(2048)};
  }

  const ManifoldPoint* points_;
  int count_;
  PointLanes kept_[most_kept / contact_width], spare_;
};

template <class T>
REPRISE_INLINE auto are_apart(Vector3<T> offset, const Vec3& normal) {
  const T along = dot(offset, alike(offset, normal));
  return length_squared(offset) - along * along > T(point_spacing_m * point_spacing_m);
}

/// For two to four candidates. Takes them all if no two are twins, which is usual.
REPRISE_INLINE bool keep_all_points(std::span<const ManifoldPoint> candidates, Manifold& manifold) {
  const int count = int(candidates.size());
  const Vector3<Real4> p = gather_rows<Real4>([&](int i) REPRISE_EACH_LANE {
                             const ManifoldPoint& point = candidates[min(i, count - 1)];
                             manifold.points[i] = point;
                             return load_row(&point);
                           }).vector();
  const auto next = [](Vector3<Real4> v) REPRISE_EACH_LANE {
    return Vector3<Real4>{shuffle_fours<1, 2, 3, 0>(v.x, v.x), shuffle_fours<1, 2, 3, 0>(v.y, v.y),
                          shuffle_fours<1, 2, 3, 0>(v.z, v.z)};
  };
  // The last is repeated, so only some lanes compare two candidates.
  constexpr unsigned compared[5] = {0, 0, 0x01, 0x0b, 0x3f};
  const unsigned apart = bits(are_apart(p - next(p), manifold.normal)) |
                         bits(are_apart(p - next(next(p)), manifold.normal)) << 4U;
  manifold.point_count = count;
  return (compared[count] & ~apart) == 0;
}

void keep_distinct_points(std::span<const ManifoldPoint> candidates, Manifold& manifold) {
  int count = 0;
  for (const ManifoldPoint& point : candidates) {
    int twin = 0;
    while (twin < count &&
           are_apart(manifold.points[twin].position - point.position, manifold.normal))
      ++twin;
    if (twin == count) {
      manifold.points[count++] = point;
    } else if (point.separation < manifold.points[twin].separation - depth_tie_m / 16) {
      manifold.points[twin] = point;
    }
  }
  manifold.point_count = count;
}

[[gnu::noinline]] void keep_widest_points(std::span<const ManifoldPoint> points,
                                          Manifold& manifold) {
  const Vec3 normal = manifold.normal;
  const auto flatten = [&](auto v) REPRISE_EACH_LANE {
    return v - dot(v, alike(v, normal)) * alike(v, normal);
  };
  const auto wide = [](Vec3 v) REPRISE_EACH_LANE { return broadcast<RealN>(v); };
  constexpr Real spacing_squared = point_spacing_m * point_spacing_m;
  CandidatePoints candidates(points);
  manifold.point_count = 0;

  // Take the deepest point after a slight tilt, in a direction that no usual edge is perpendicular
  // to, so that it is a corner.
  const Vec3 across = perpendicular(normal);
  const Vec3 oblique = across + Real(0.3) * cross(normal, across);
  RealN lows(unreachable), highs(-unreachable);
  for (int i = 0; i < int(points.size()); i += contact_width) {
    const RealN along = dot(candidates.from(i).position, wide(oblique));
    lows = min(lows, along);
    highs = max(highs, along);
  }
  const Real span = greatest_value(highs) + greatest_value(-lows);
  const Vec3 tilt = (depth_tie_m / max(span, point_spacing_m)) * oblique;
  const ManifoldPoint* first = candidates.highest_scoring(-unreachable, [&](const PointLanes& p) {
    return dot(p.position - wide(points[0].position), wide(tilt)) - p.separation;
  });
  if (first == nullptr) return;
  add_point(manifold, *first);
  const Vec3 origin = first->position;

  const ManifoldPoint* second =
      candidates.highest_scoring(spacing_squared, [&](const PointLanes& p) {
        return p.tie_weight * length_squared(flatten(p.position - wide(origin)));
      });
  if (second == nullptr) return;
  add_point(manifold, *second);
  const Vec3 base = flatten(second->position - origin);

  // Measure from the segment and not its line, since the deepest point may lie in the middle of a
  // row.
  const RealN per_base(1 / length_squared(base));
  const ManifoldPoint* third =
      candidates.highest_scoring(spacing_squared, [&](const PointLanes& p) {
        const VecN offset = flatten(p.position - wide(origin));
        const RealN along = min(max(dot(offset, wide(base)) * per_base, RealN(0)), RealN(1));
        return p.tie_weight * length_squared(offset - along * wide(base));
      });
  if (third == nullptr) return;
  add_point(manifold, *third);
  const Vec3 tip = flatten(third->position - origin);

  // Each side's outward normal, as long as the side, measures twice the area that a point adds.
  const Vec3 up = dot(cross(base, tip), normal) < 0 ? -normal : normal;
  const Vec3 out_base = cross(base, up), out_far = cross(tip - base, up), out_tip = cross(up, tip);
  const Real least_area = point_spacing_m * length(base);
  const ManifoldPoint* fourth = candidates.highest_scoring(least_area, [&](const PointLanes& p) {
    const VecN offset = p.position - wide(origin);
    return p.tie_weight * max(max(dot(offset, wide(out_base)), dot(offset, wide(out_tip))),
                              dot(offset - wide(base), wide(out_far)));
  });
  if (fourth != nullptr && fourth != first && fourth != second && fourth != third) {
    add_point(manifold, *fourth);
  }
}

}  // namespace

void choose_points(std::span<const ManifoldPoint> candidates, Manifold& manifold) {
  if (candidates.size() <= 1) {
    manifold.point_count = int(candidates.size());
    if (!candidates.empty()) manifold.points[0] = candidates[0];
  } else if (candidates.size() > max_manifold_points) {
    keep_widest_points(candidates, manifold);
  } else if (!keep_all_points(candidates, manifold)) {
    keep_distinct_points(candidates, manifold);
  }
}

}  // namespace reprise::inline REPRISE_CONTACT_ISA
