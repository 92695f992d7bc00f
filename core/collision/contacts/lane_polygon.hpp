// ClipPolygon for up to eight corners, which AVX2 holds in registers and reorders by a table. It
// gives the same corners with the same ids in the same order, with one branch for each cut.
#pragma once

#include <array>
#include <bit>

#include "collision/contact_patch.hpp"
#include "collision/contacts/contact_lanes.hpp"

#if defined(__AVX2__)
namespace reprise::inline REPRISE_CONTACT_ISA {

/// What a cut does to a polygon, given which corners are outside.
struct CutPlan {
  /// Each new corner lies on the way between these two old ones, which are one for those that stay.
  std::uint8_t from[8], to[8];
  /// How many stay. The polygon's exit and entry follow them.
  std::uint8_t kept;
  std::uint8_t first_outside;
  /// Whether those outside are one run, and the result has room.
  bool fits;
};

/// At (1 << count | outside), where `outside` has a bit for each corner.
inline constexpr auto cut_plans = [] {
  std::array<CutPlan, 512> plans{};
  for (int count = 3; count <= 8; ++count) {
    for (int kept = 1; kept < count && kept + 2 <= 8; ++kept) {
      for (int next = 0; next < count; ++next) {
        const auto corner = [&](int i) { return std::uint8_t((next + i) % count); };
        unsigned outside = 0;
        for (int i = kept; i < count; ++i) outside |= 1U << corner(i);
        CutPlan& plan = plans[1U << count | outside];
        plan = {{}, {}, std::uint8_t(kept), corner(kept), true};
        for (int i = 0; i < kept; ++i) plan.from[i] = plan.to[i] = corner(i);
        plan.from[kept] = corner(kept - 1);
        plan.to[kept] = corner(kept);
        plan.from[kept + 1] = corner(0);
        plan.to[kept + 1] = corner(count - 1);
      }
    }
  }
  return plans;
}();

/// `L` is eight floats. Ids from `FirstClipId` on are those that cuts make.
template <class L, std::uint32_t FirstClipId>
class LanePolygon {
 public:
  static constexpr int capacity = 8;

  /// Set by a cut that the table does not have, after which the polygon is empty.
  REPRISE_INLINE bool failed() const { return failed_; }

  template <class Id, class Place>
  REPRISE_INLINE void set(int count, Id id, Place place) {
    const auto id_at = [&](int lane) REPRISE_EACH_LANE { return id(min(lane, count - 1)); };
    const auto row = [&](int lane)
                         REPRISE_EACH_LANE { return row_of(place(min(lane, count - 1))); };
    count_ = unsigned(count);
    if (count > 4) {
      corners_ = gather_rows<L>(row).vector();
      ids_ = gather_values<Integers>(id_at);
      return;
    }
    const auto four = gather_rows<Real4>(row);
    const auto widen = [](auto half) REPRISE_EACH_LANE {
      return L::from_raw(_mm256_zextps128_ps256(half.raw));
    };
    corners_ = {widen(four.x), widen(four.y), widen(four.z)};
    ids_ = Integers(_mm256_zextsi128_si256(__m128i(gather_values<__v4si>(id_at))));
  }

  template <class Move>
  REPRISE_INLINE void move(Move moved) {
    corners_ = moved(corners_);
  }

  template <class Height>
  REPRISE_INLINE void cut(int side, Height height) {
    const L heights = height(corners_);
    const unsigned outside = bits(heights > L(0)) & all();
    if (outside == 0) return;
    const CutPlan& plan = cut_plans[1U << count_ | outside];
    if (!plan.fits) {
      failed_ = failed_ || outside != all();
      count_ = 0;
      return;
    }
    const Integers from = widen_bytes(plan.from), to = widen_bytes(plan.to);
    const L inner = pick(heights, from);
    const Vector3<L> start = pick(corners_, from);
    const Vector3<L> crossing =
        start + (inner / (inner - pick(heights, to))) * (pick(corners_, to) - start);
    hand_on_ids(plan, outside, crossing, std::int32_t(FirstClipId) + side);
    corners_ = select(typename L::Mask{from == to}, start, crossing);
    count_ = plan.kept + 2U;
  }

  template <class Touch>
  REPRISE_INLINE std::size_t touch(Touch point_at, std::uint32_t feature, ManifoldPoint* points,
                                   Vec3* places = nullptr) const {
    const Quaternion<L> all_points = point_at(corners_);
    Real4 rows[capacity];
    scatter_rows(all_points, [&](int lane, auto row) REPRISE_EACH_LANE { rows[lane] = row; });
    const Vector3<L> corners = corners_;
    const Integers features = ids_ | std::int32_t(feature);
    std::size_t count = 0;
    for (unsigned near = bits(all_points.w <= L(contact_margin_m)) & all(); near != 0;
         near &= near - 1, ++count) {
      const int lane = __builtin_ctz(near);
      store_row(points + count, rows[lane]);
      points[count].feature = std::uint32_t(features[lane]);
      if (places != nullptr) places[count] = vector_in_lane(corners, lane);
    }
    return count;
  }

 private:
  using Integers = __v8si;

  REPRISE_INLINE unsigned all() const { return (1U << count_) - 1; }
  REPRISE_INLINE static Integers widen_bytes(const std::uint8_t* bytes) {
    return Integers(_mm256_cvtepu8_epi32(_mm_loadu_si64(bytes)));
  }
  REPRISE_INLINE static L pick(L values, Integers lanes) {
    return L::from_raw(_mm256_permutevar8x32_ps(values.raw, __m256i(lanes)));
  }
  REPRISE_INLINE static Vector3<L> pick(const Vector3<L>& v, Integers lanes) {
    return {pick(v.x, lanes), pick(v.y, lanes), pick(v.z, lanes)};
  }

  /// See ClipPolygon::cut_around.
  REPRISE_INLINE void hand_on_ids(const CutPlan& plan, unsigned outside, const Vector3<L>& crossing,
                                  std::int32_t new_id) {
    const unsigned own = bits(typename L::Mask{ids_ < std::int32_t(FirstClipId)}) & outside;
    const unsigned givers = own != 0 ? own : 1U << plan.to[plan.kept + 1];
    const unsigned run = (givers | givers << count_) >> plan.first_outside & all();
    const auto corner = [&](int place_in_run) REPRISE_EACH_LANE {
      const unsigned place = plan.first_outside + unsigned(place_in_run);
      return Integers{} + std::int32_t(min(place, place - count_));
    };
    const Integers first = corner(__builtin_ctz(run)), last = corner(31 - __builtin_clz(run));
    const Integers past_exit = Integers{0, 1, 2, 3, 4, 5, 6, 7} - std::int32_t(plan.kept);
    const Integers source = past_exit < 0 ? widen_bytes(plan.from) : past_exit == 0 ? first : last;

    const L distances = length_squared(crossing - pick(corners_, first));
    const unsigned exit_is_nearer =
        bits(distances <= pick(distances, Integers{1, 2, 3, 4, 5, 6, 7, 7})) >> plan.kept & 1U;
    const Integers renamed = (first == last) & (past_exit == std::int32_t(exit_is_nearer));
    const auto handed = Integers(_mm256_permutevar8x32_epi32(__m256i(ids_), __m256i(source)));
    ids_ = (handed & ~renamed) | (renamed & new_id);
  }

  Vector3<L> corners_;
  Integers ids_;
  unsigned count_ = 0;
  bool failed_ = false;
};

}  // namespace reprise::inline REPRISE_CONTACT_ISA
#endif
