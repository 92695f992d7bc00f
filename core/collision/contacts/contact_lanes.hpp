// The narrow phase's widest vector type, and how rows of four reals become lanes and back.
//
// A batch that does not fill the lanes repeats its last item, so no lane needs a mask.
#pragma once

#include <utility>

#include "collision/contact_isa.hpp"
#include "math/lanes.hpp"
#include "math/matrix.hpp"

namespace reprise::inline REPRISE_CONTACT_ISA {

#if defined(__AVX2__)
inline constexpr int contact_width = 32 / sizeof(Real);
#else
inline constexpr int contact_width = 4;
#endif

using RealN = Lanes<Real, contact_width>;
using MaskN = RealN::Mask;
using IntegerN = RealN::RawMask;
using VecN = Vector3<RealN>;
using QuatN = Quaternion<RealN>;

/// The four reals at an address. The last may be any bytes of the same object, if it goes unused.
REPRISE_INLINE Real4 load_row(const void* address) {
  Real4 row;
  __builtin_memcpy(&row.raw, address, sizeof(row.raw));
  return row;
}
REPRISE_INLINE void store_row(void* address, Real4 row) {
  __builtin_memcpy(address, &row.raw, sizeof(row.raw));
}

/// A vector and a zero, for a vector that may be the last thing in its array.
template <class T, class Row = Lanes<T, 4>>
REPRISE_INLINE Row row_of(const Vector3<T>& v) {
#if defined(__AVX2__)
  if constexpr (sizeof(T) == 4)
    return Row::from_raw(_mm_maskload_ps(&v.x, _mm_setr_epi32(-1, -1, -1, 0)));
#endif
  return Row::from_raw(typename Row::Raw{v.x, v.y, v.z, 0});
}

/// The lanes whose groups of four are `four(0)` and onward.
template <class L = RealN, class Four>
REPRISE_INLINE L join_fours(Four four) {
#if defined(__AVX2__)
  if constexpr (sizeof(L) > sizeof(Real4)) {
    return L::from_raw(_mm256_set_m128(four(1).raw, four(0).raw));
  } else
#endif
    return four(0);
}

template <class L>
REPRISE_INLINE Real4 four_of(L lanes, [[maybe_unused]] int group) {
  if constexpr (sizeof(L) > sizeof(Real4)) {
    return Real4::from_raw(group == 0 ? __builtin_shufflevector(lanes.raw, lanes.raw, 0, 1, 2, 3)
                                      : __builtin_shufflevector(lanes.raw, lanes.raw, 4, 5, 6, 7));
  } else {
    return lanes;
  }
}

/// Picks four of the eight values of `a` and `b`, within each group of four lanes.
template <int I, int J, int K, int M, class L>
REPRISE_INLINE L shuffle_fours(L a, L b) {
  if constexpr (sizeof(L) > sizeof(Real4)) {
    constexpr int i = I + (I & 4), j = J + (J & 4), k = K + (K & 4), m = M + (M & 4);
    return L::from_raw(
        __builtin_shufflevector(a.raw, b.raw, i, j, k, m, i + 4, j + 4, k + 4, m + 4));
  } else {
    return L::from_raw(__builtin_shufflevector(a.raw, b.raw, I, J, K, M));
  }
}

/// Transposes each block of 4 x 4.
template <class L>
REPRISE_INLINE Quaternion<L> transpose_fours(Quaternion<L> q) {
  const L a = shuffle_fours<0, 4, 1, 5>(q.x, q.y), b = shuffle_fours<0, 4, 1, 5>(q.z, q.w);
  const L c = shuffle_fours<2, 6, 3, 7>(q.x, q.y), d = shuffle_fours<2, 6, 3, 7>(q.z, q.w);
  return {shuffle_fours<0, 1, 4, 5>(a, b), shuffle_fours<2, 3, 6, 7>(a, b),
          shuffle_fours<0, 1, 4, 5>(c, d), shuffle_fours<2, 3, 6, 7>(c, d)};
}

/// Marks a lambda that runs for each lane, and pays only if the lane is a constant in it.
#define REPRISE_EACH_LANE __attribute__((always_inline))

/// The lanes of which each has the four reals `row(lane)`.
template <class L = RealN, class Row>
REPRISE_INLINE Quaternion<L> gather_rows(Row row) {
  const auto column = [&](int lane) REPRISE_EACH_LANE {
    return join_fours<L>([&](int group) REPRISE_EACH_LANE { return row(4 * group + lane); });
  };
  return transpose_fours<L>({column(0), column(1), column(2), column(3)});
}

/// Calls `put(lane, row)` with the four reals of each lane.
template <class L, class Put>
REPRISE_INLINE void scatter_rows(Quaternion<L> values, Put put) {
  const Quaternion<L> rows = transpose_fours(values);
#pragma GCC unroll 2
  for (int group = 0; group < (sizeof(L) > sizeof(Real4) ? 2 : 1); ++group) {
    put(4 * group, four_of(rows.x, group));
    put(4 * group + 1, four_of(rows.y, group));
    put(4 * group + 2, four_of(rows.z, group));
    put(4 * group + 3, four_of(rows.w, group));
  }
}

template <class L>
REPRISE_INLINE Quaternion<L> with_fourth(Vector3<L> v, std::type_identity_t<L> fourth) {
  return {v.x, v.y, v.z, fourth};
}

/// The vector of the type `Raw` that has `value(lane)` in each lane.
template <class Raw, class Value>
REPRISE_INLINE Raw gather_values(Value value) {
  using T = std::remove_cvref_t<decltype(Raw{}[0])>;
  return [&]<int... Lane>(std::integer_sequence<int, Lane...>) REPRISE_EACH_LANE {
    return Raw{T(value(Lane))...};
  }(std::make_integer_sequence<int, sizeof(Raw) / sizeof(T)>());
}

/// The items that the lanes work on: the first `count` of an array, at most.
template <class Item>
struct LaneItems {
  Item* items[contact_width];

  REPRISE_INLINE LaneItems(Item* first, int count) {
#pragma GCC unroll 8
    for (int lane = 0; lane < contact_width; ++lane) items[lane] = first + min(lane, count - 1);
  }

  /// The row at `address(item)` for each.
  template <class Address>
  REPRISE_INLINE QuatN load(Address address) const {
    return gather_rows([&](int lane) REPRISE_EACH_LANE { return load_row(address(*items[lane])); });
  }
  template <class Address>
  REPRISE_INLINE void store(QuatN values, Address address) const {
    scatter_rows(values, [&](int lane, Real4 row)
                             REPRISE_EACH_LANE { store_row(address(*items[lane]), row); });
  }
  template <class Row>
  REPRISE_INLINE QuatN rows(Row row) const {
    return gather_rows([&](int lane) REPRISE_EACH_LANE { return row(*items[lane]); });
  }
  template <class Value>
  REPRISE_INLINE RealN reals(Value value) const {
    return RealN::from_raw(
        gather_values<RealN::Raw>([&](int lane) REPRISE_EACH_LANE { return value(*items[lane]); }));
  }
  template <class Value>
  REPRISE_INLINE IntegerN integers(Value value) const {
    return gather_values<IntegerN>([&](int lane) REPRISE_EACH_LANE { return value(*items[lane]); });
  }
};

/// A vector as the same type as `like`, which is one vector or one in each lane.
template <class T>
REPRISE_INLINE Vector3<T> alike(const Vector3<T>& /*like*/, const Vec3& v) {
  return broadcast<T>(v);
}
template <class T>
REPRISE_INLINE Matrix3<T> alike(const Vector3<T>& like, const Mat3& m) {
  return {alike(like, m.x), alike(like, m.y), alike(like, m.z)};
}

template <class T>
REPRISE_INLINE Vec3 vector_in_lane(const Vector3<T>& v, int lane) {
  return {v.x[lane], v.y[lane], v.z[lane]};
}

}  // namespace reprise::inline REPRISE_CONTACT_ISA
