#include "world/operations/shape_bounds.hpp"

#include <cstring>

#include "collision/tolerances.hpp"
#include "math/lane_shuffles.hpp"

namespace reprise {
namespace {

constexpr auto bounds_margin_m = float(contact_margin_m / 2);

/// Whether the collider is a box, a segment or a point, with a radius around it.
bool is_rounded_box(const Collider& collider) {
  return collider.kind == ColliderKind::Sphere || collider.kind == ColliderKind::Capsule ||
         collider.kind == ColliderKind::Box;
}

/// Such a transform changes nothing but the sign of a zero, which the margin hides.
bool is_identity(const Transform& local) {
  return local.position == Vec3{} && local.rotation.vector() == Vec3{} && local.rotation.w == 1;
}

REPRISE_INLINE Float4 as_floats(Real4 v) {
  return Float4::from_raw(__builtin_convertvector(v.raw, Float4::Raw));
}

/// One side of `translate`. The direction is -1 for the low side, and 1 for the high one.
REPRISE_INLINE Float4 translate_side(Float4 side, const Lanes<double, 2> (&origins)[2],
                                     double direction) {
  using Two = Lanes<double, 2>;
  using Four = Lanes<double, 4>::Raw;
  const Four wide = __builtin_convertvector(side.raw, Four);
  const Two outward = direction * outward_rounding;
  const Two first = origins[0] + Two::from_raw(__builtin_shufflevector(wide, wide, 0, 1));
  const Two last = origins[1] + Two::from_raw(__builtin_shufflevector(wide, wide, 2, 3));
  const Four moved = __builtin_shufflevector((first + outward * abs(first)).raw,
                                             (last + outward * abs(last)).raw, 0, 1, 2, 3);
  return Float4::from_raw(__builtin_convertvector(moved, Float4::Raw));
}

/// Gives other shapes some wrong box.
void update_rounded_boxes(const std::array<Shape*, 4>& shapes, std::span<const Body> bodies) {
  static_assert(offsetof(Collider, half_extents) == offsetof(Collider, radius) + sizeof(Real));
  const Shape &a = *shapes[0], &b = *shapes[1], &c = *shapes[2], &d = *shapes[3];
  const Body* const owners[4] = {&bodies[a.body], &bodies[b.body], &bodies[c.body],
                                 &bodies[d.body]};
  const Quaternion<Real4> turns = quaternion_lanes(owners[0]->rotation, owners[1]->rotation,
                                                   owners[2]->rotation, owners[3]->rotation);
  const auto places = transpose_lanes(reals_at(&a.local), reals_at(&b.local), reals_at(&c.local),
                                      reals_at(&d.local));
  const Vector3<Real4> centres = rotate(turns, Vector3<Real4>{places[0], places[1], places[2]});
  const Quaternion<Real4> rotations = turns * quaternion_lanes(a.local.rotation, b.local.rotation,
                                                               c.local.rotation, d.local.rotation);
  constexpr std::size_t radius = offsetof(Collider, radius);
  const auto sizes = transpose_lanes(reals_at(&a.collider, radius), reals_at(&b.collider, radius),
                                     reals_at(&c.collider, radius), reals_at(&d.collider, radius));
  const Matrix3<Real4> axes = to_matrix(rotations);
  const Vector3<Real4> reach = Matrix3<Real4>{abs(axes.x), abs(axes.y), abs(axes.z)} *
                                   Vector3<Real4>{sizes[1], sizes[2], sizes[3]} +
                               Vector3<Real4>{sizes[0], sizes[0], sizes[0]};

  Float4 low[3], high[3];
#pragma GCC unroll 3
  for (int axis = 0; axis < 3; ++axis) {
    using Two = Lanes<double, 2>;
    const Two origins[2] = {
        Two::from_raw(Two::Raw{owners[0]->position[axis], owners[1]->position[axis]}),
        Two::from_raw(Two::Raw{owners[2]->position[axis], owners[3]->position[axis]})};
    low[axis] =
        translate_side(as_floats(centres[axis] - reach[axis]) - bounds_margin_m, origins, -1);
    high[axis] =
        translate_side(as_floats(centres[axis] + reach[axis]) + bounds_margin_m, origins, 1);
  }
  const auto fronts = transpose_lanes(low[0], low[1], low[2], high[0]);
#pragma GCC unroll 4
  for (std::size_t i = 0; i < 4; ++i) {
    Aabb& bounds = shapes[i]->bounds;
    std::memcpy(static_cast<void*>(&bounds), &fronts[i].raw, sizeof fronts[i].raw);
    bounds.high.y = high[1][int(i)];
    bounds.high.z = high[2][int(i)];
  }
}

}  // namespace

Aabb shape_bounds(const Shape& shape, Position position, Quat rotation) {
  const Transform body{{}, rotation};
  const Aabb local =
      collider_bounds(shape.collider, is_identity(shape.local) ? body : body * shape.local);
  return translate(inflate(local, bounds_margin_m), position);
}

void update_bounds(const std::array<Shape*, 4>& shapes, std::span<const Body> bodies) {
  unsigned others = 0;
  for (std::size_t i = 0; i < 4; ++i) others |= unsigned(!is_rounded_box(shapes[i]->collider)) << i;
  if (others != 15) update_rounded_boxes(shapes, bodies);
  for (; others != 0; others &= others - 1) {
    Shape& shape = *shapes[std::size_t(std::countr_zero(others))];
    shape.bounds = shape_bounds(shape, bodies[shape.body].position, bodies[shape.body].rotation);
  }
}

}  // namespace reprise
