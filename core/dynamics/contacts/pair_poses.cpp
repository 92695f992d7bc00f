// The kernels that work from the poses of a pair's bodies.
#include "collision/contacts/contact_lanes.hpp"
#include "collision/find_manifolds.hpp"
#include "dynamics/pair_kernels.hpp"

namespace reprise::inline REPRISE_CONTACT_ISA {
namespace {

struct TransformN {
  VecN position;
  QuatN rotation;
};

/// From one body's origin to another's.
REPRISE_INLINE Real4 origin_to_origin(const RigidBody& from, const RigidBody& to) {
  using Doubles = Lanes<double, 4>;
#if defined(__AVX2__)
  const auto row = [](const Position& p) REPRISE_EACH_LANE {
    return Doubles::Raw(_mm256_maskload_pd(&p.x, _mm256_setr_epi64x(-1, -1, -1, 0)));
  };
  const Doubles::Raw offset = row(to.position) - row(from.position);
#else
  const Doubles::Raw offset = row_of(to.position - from.position).raw;
#endif
  return Real4::from_raw(__builtin_convertvector(offset, Real4::Raw));
}

/// The centre of mass of each item's body b, as seen from that of its body a.
template <class Item>
REPRISE_INLINE TransformN relative_poses(const LaneItems<Item>& lanes) {
  const VecN origins =
      lanes.rows([](const Item& item) { return origin_to_origin(*item.a, *item.b); }).vector();
  const VecN centre_a =
      lanes.load([](const Item& item) { return &item.a->centre_offset; }).vector();
  const VecN centre_b =
      lanes.load([](const Item& item) { return &item.b->centre_offset; }).vector();
  const QuatN a = lanes.load([](const Item& item) { return &item.a->rotation; });
  const QuatN b = lanes.load([](const Item& item) { return &item.b->rotation; });
  return {unrotate(a, origins + (centre_b - centre_a)), conjugate(a) * b};
}

template <class Item, class Which>
REPRISE_INLINE TransformN load_transforms(const LaneItems<Item>& lanes, Which which) {
  return {lanes.load([&](const Item& item) { return item.*which; }).vector(),
          lanes.load([&](const Item& item) { return &(item.*which)->rotation; })};
}

std::uint64_t measure_motions(PairMotion* motions, int count) {
  std::uint64_t within = 0;
  for (int first = 0; first < count; first += contact_width) {
    const LaneItems lanes(motions + first, count - first);
    const TransformN pose = relative_poses(lanes), from = load_transforms(lanes, &PairMotion::from);
    const VecN shift = pose.position - from.position;
    const QuatN change = pose.rotation * conjugate(from.rotation);
    const VecN turn = select(change.w < RealN(0), RealN(-2), RealN(2)) * change.vector();
    const RealN reach = lanes.reals([](const PairMotion& motion) { return motion.reach; });
    const RealN slack = lanes.reals([](const PairMotion& motion) { return motion.slack; });
    within |= std::uint64_t{bits(length(shift) + reach * length(turn) < slack)} << first;
    lanes.store(with_fourth(pose.position, Real(0)), [](PairMotion& m) { return &m.offset; });
    lanes.store(with_fourth(shift, Real(0)), [](PairMotion& m) { return &m.shift; });
    lanes.store(with_fourth(turn, Real(0)), [](PairMotion& m) { return &m.turn; });
  }
  return count == 0 ? 0 : within & ~std::uint64_t{0} >> (PairKernels::most_motions - count);
}

void carry_patches(const PatchCarry* carries, int count) {
  for (int first = 0; first < count; first += contact_width) {
    const LaneItems lanes(carries + first, count - first);
    const VecN normal = lanes.load([](const PatchCarry& c) { return &c.patch->normal; }).vector();
    const VecN arm = lanes.load([](const PatchCarry& c) { return &c.patch->arm; }).vector();
    const VecN shift = lanes.load([](const PatchCarry& c) { return &c.motion->shift; }).vector();
    const VecN turn = lanes.load([](const PatchCarry& c) { return &c.motion->turn; }).vector();
    const VecN u = perpendicular(normal), slope = cross(normal, turn);
    Real rise[contact_width], along_u[contact_width], along_v[contact_width];
    (dot(normal, shift) + dot(slope, arm)).store(rise);
    dot(slope, u).store(along_u);
    dot(turn, u).store(along_v);
#pragma GCC unroll 8
    for (int lane = 0; lane < contact_width; ++lane) {
      Patch& patch = *lanes.items[lane]->patch;
      patch.offset = lanes.items[lane]->motion->offset.vector;
      const Real4 gap = Real4::load(patch.separation) + Real4(rise[lane]) +
                        Real4(along_u[lane]) * Real4::load(patch.u) +
                        Real4(along_v[lane]) * Real4::load(patch.v);
      gap.store(patch.gap);
    }
  }
}

void place_pairs(PairPlacement* placements, int count) {
  using Item = PairPlacement;
  for (int first = 0; first < count; first += contact_width) {
    const LaneItems lanes(placements + first, count - first);
    const auto from_centre = [&](auto local, auto body) REPRISE_EACH_LANE {
      const TransformN frame = load_transforms(lanes, local);
      const QuatN centre =
          lanes.load([&](const Item& item) { return &(item.*body)->local_centre; });
      return TransformN{frame.position - centre.vector(), frame.rotation};
    };
    const auto store = [&](const TransformN& value, auto which) REPRISE_EACH_LANE {
      lanes.store(with_fourth(value.position, Real(0)),
                  [&](Item& item) { return &(item.*which).position; });
      lanes.store(value.rotation, [&](Item& item) { return &(item.*which).rotation; });
    };
    const TransformN pose = relative_poses(lanes);
    const TransformN a = from_centre(&Item::local_a, &Item::a);
    const TransformN b = from_centre(&Item::local_b, &Item::b);
    store(pose, &Item::pose);
    store(a, &Item::frame_a);
    store({unrotate(a.rotation, pose.position + rotate(pose.rotation, b.position) - a.position),
           conjugate(a.rotation) * (pose.rotation * b.rotation)},
          &Item::b_in_a);
  }
}

}  // namespace

constinit const PairKernels own_pair_kernels{find_manifolds, measure_motions, carry_patches,
                                             place_pairs, renew_patches};

}  // namespace reprise::inline REPRISE_CONTACT_ISA
