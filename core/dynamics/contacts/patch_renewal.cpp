// `make_patch` and `inherit_impulses` across lanes, for the pairs that have only one patch.
#include "collision/contacts/contact_lanes.hpp"
#include "dynamics/pair_kernels.hpp"
#include "dynamics/patch_tolerances.hpp"

namespace reprise::inline REPRISE_CONTACT_ISA {
namespace {

using Renewals = LaneItems<const PatchRenewal>;

/// The fields are those of Patch, with its tangents.
struct PatchN {
  VecN normal, arm, along_u, along_v;
  RealN point_count;
  /// The greatest of those.
  int most_points;
  RealN u[max_manifold_points], v[max_manifold_points], separation[max_manifold_points];
  RealN impulse[max_manifold_points];
  IntegerN feature[max_manifold_points];

  REPRISE_INLINE MaskN has(int point) const { return point_count > RealN(Real(point)); }
  REPRISE_INLINE VecN arm_of(int point) const {
    return arm + u[point] * along_u + v[point] * along_v;
  }
  /// Once it has its normal and its count.
  REPRISE_INLINE void derive() {
    along_u = perpendicular(normal);
    along_v = cross(normal, along_u);
    most_points = int(any(has(0))) + int(any(has(1))) + int(any(has(2))) + int(any(has(3)));
  }
};

REPRISE_INLINE QuatN as_row(const RealN (&values)[4]) {
  return {values[0], values[1], values[2], values[3]};
}
REPRISE_INLINE void from_row(QuatN row, RealN (&values)[4]) {
  values[0] = row.x, values[1] = row.y, values[2] = row.z, values[3] = row.w;
}

/// Returns the offset of b's centre of mass.
REPRISE_INLINE VecN make_patches(const Renewals& lanes, PatchN& patch) {
  const RealN zero(0), one(1);
  const QuatN turn = lanes.load([](auto& r) { return &r.placement->frame_a.rotation; });
  const VecN origin = lanes.load([](auto& r) { return &r.placement->frame_a.position; }).vector();
  const VecN offset = lanes.load([](auto& r) { return &r.placement->pose.position; }).vector();
  patch.normal = rotate(turn, lanes.load([](auto& r) { return r.manifold; }).vector());
  const IntegerN counts = lanes.integers([](auto& r) { return r.manifold->point_count; });
  patch.point_count = RealN::from_raw(__builtin_convertvector(counts, RealN::Raw));
  patch.derive();

  for (int i = 0; i < max_manifold_points; ++i)
    patch.u[i] = patch.v[i] = patch.separation[i] = patch.impulse[i] = zero;
  for (IntegerN& feature : patch.feature) feature = IntegerN{};
  VecN arms[max_manifold_points];
  VecN weighted = arms[0] = {zero, zero, zero};
  RealN total = zero;
  for (int i = 0; i < patch.most_points; ++i) {
    const MaskN has = patch.has(i);
    const auto point_of = [&](auto& r) {
      return r.manifold->points.data() + min(i, r.manifold->point_count - 1);
    };
    const QuatN point = lanes.load(point_of);
    patch.feature[i] = lanes.integers([&](auto& r) { return point_of(r)->feature; }) & has.raw;
    patch.separation[i] = select(has, point.w, zero);
    arms[i] = origin + rotate(turn, point.vector()) - offset;
    const RealN weight = min(
        max(one - patch.separation[i] * RealN(1 / linear_slop_m), RealN(least_point_weight)), one);
    weighted = select(has, weighted + weight * arms[i], weighted);
    total = select(has, total + weight, total);
  }
  const MaskN several = patch.has(1);
  patch.arm = select(several, (one / total) * weighted, arms[0]);
  for (int i = 0; i < patch.most_points; ++i) {
    const MaskN spread = several && patch.has(i);
    patch.u[i] = select(spread, dot(arms[i] - patch.arm, patch.along_u), zero);
    patch.v[i] = select(spread, dot(arms[i] - patch.arm, patch.along_v), zero);
  }
  return offset;
}

/// A lane whose patch is not continued gets no points.
REPRISE_INLINE void load_old_patches(const Renewals& lanes, const VecN& new_normal, PatchN& old) {
  old.normal = lanes.load([](auto& r) { return &r.patch->normal; }).vector();
  const MaskN continues{lanes.integers([](auto& r) { return r.continues; }) != 0};
  old.point_count = select(continues && dot(old.normal, new_normal) > RealN(same_patch_cosine),
                           lanes.reals([](auto& r) { return r.patch->point_count; }), RealN(0));
  old.derive();
  old.arm = lanes.load([](auto& r) { return &r.patch->arm; }).vector();
  from_row(lanes.load([](auto& r) { return r.patch->u; }), old.u);
  from_row(lanes.load([](auto& r) { return r.patch->v; }), old.v);
  from_row(lanes.load([](auto& r) { return r.patch->impulse; }), old.impulse);
  for (int i = 0; i < old.most_points; ++i)
    old.feature[i] = lanes.integers([&](auto& r) { return r.patch->feature[i]; });
}

REPRISE_INLINE void inherit_point_impulses(const PatchN& old, PatchN& patch) {
  MaskN left[max_manifold_points], wanting[max_manifold_points];
  for (int i = 0; i < max_manifold_points; ++i) {
    left[i] = old.has(i);
    wanting[i] = patch.has(i);
  }
  const auto hand_over = [&](MaskN which, int from, int to) REPRISE_EACH_LANE {
    patch.impulse[to] = select(which, old.impulse[from], patch.impulse[to]);
    left[from] = left[from] && !which;
    wanting[to] = wanting[to] && !which;
  };
  for (int to = 0; to < patch.most_points; ++to) {
    for (int from = 0; from < old.most_points; ++from)
      hand_over(MaskN{old.feature[from] == patch.feature[to]} && left[from] && wanting[to], from,
                to);
  }
  const MaskN some_left = left[0] || left[1] || left[2] || left[3];
  for (int to = 0; to < patch.most_points; ++to) {
    if (!any(wanting[to] && some_left)) continue;
    const VecN point = patch.arm_of(to);
    RealN nearest(same_point_distance_m * same_point_distance_m), match(-1);
    for (int from = 0; from < old.most_points; ++from) {
      const RealN distance = length_squared(old.arm_of(from) - point);
      const MaskN nearer = left[from] && wanting[to] && distance < nearest;
      nearest = select(nearer, distance, nearest);
      match = select(nearer, RealN(Real(from)), match);
    }
    for (int from = 0; from < old.most_points; ++from)
      hand_over(match == RealN(Real(from)), from, to);
  }
}

}  // namespace

void renew_patches(const PatchRenewal* renewals, int count) {
  const RealN zero(0);
  for (int first = 0; first < count; first += contact_width) {
    const Renewals lanes(renewals + first, count - first);
    PatchN patch, old;
    const VecN offset = make_patches(lanes, patch);
    load_old_patches(lanes, patch.normal, old);
    inherit_point_impulses(old, patch);
    const auto turned = [&](QuatN impulse) REPRISE_EACH_LANE {
      const VecN whole = impulse.x * old.along_u + impulse.y * old.along_v;
      return select(old.has(0),
                    VecN{dot(whole, patch.along_u), dot(whole, patch.along_v), impulse.z},
                    VecN{zero, zero, zero});
    };
    const VecN friction = turned(lanes.load([](auto& r) { return &r.patch->friction_impulse; }));
    const VecN rolling = turned(lanes.load([](auto& r) { return &r.patch->rolling_impulse; }));

    // These rows end in fields that are derived later.
    lanes.store(with_fourth(patch.normal, zero), [](auto& r) { return &r.patch->normal; });
    lanes.store(with_fourth(patch.arm, zero), [](auto& r) { return &r.patch->arm; });
    lanes.store(with_fourth(friction, zero), [](auto& r) { return &r.patch->friction_impulse; });
    lanes.store({rolling.x, rolling.y, zero, zero},
                [](auto& r) { return &r.patch->rolling_impulse; });

    lanes.store(with_fourth(offset, patch.point_count), [](auto& r) { return &r.patch->offset; });
    lanes.store(as_row(patch.u), [](auto& r) { return r.patch->u; });
    lanes.store(as_row(patch.v), [](auto& r) { return r.patch->v; });
    lanes.store(as_row(patch.impulse), [](auto& r) { return r.patch->impulse; });
    lanes.store(as_row(patch.separation), [](auto& r) { return r.patch->separation; });
    for (int i = first; i < min(count, first + contact_width); ++i) {
      Patch& result = *renewals[i].patch;
      Real4::load(result.separation).store(result.gap);
      Real4(0).store(result.total_impulse);
      result.total_friction = {};
      result.shedding = 0;
      result.triangle = renewals[i].manifold->triangle;
#pragma GCC unroll 4
      for (int k = 0; k < max_manifold_points; ++k)
        result.feature[k] = std::uint32_t(patch.feature[k][i - first]);
    }
  }
}

}  // namespace reprise::inline REPRISE_CONTACT_ISA
