// How rows of reals become lanes, and back.
#pragma once

#include <utility>

#include "dynamics/kernels/wide.hpp"

namespace reprise::REPRISE_ISA {

/// Vectors of whole quads are transposed by shuffles within each quad, and others through memory.
/// The functions are templates, so that only one of the two ways is compiled.
inline constexpr bool has_whole_quads = width % 4 == 0;

/// Where a lane of `shuffle` comes from.
constexpr int shuffle_source(int lane, int a, int b, int c, int d) {
  const int choices[] = {a, b, c, d};
  const int choice = choices[lane % 4];
  return lane / 4 * 4 + choice % 4 + choice / 4 * width;
}

template <int A, int B, int C, int D, class L, int... Lane>
REPRISE_INLINE L shuffle(L first, L second, std::integer_sequence<int, Lane...>) {
  return L::from_raw(
      __builtin_shufflevector(first.raw, second.raw, shuffle_source(Lane, A, B, C, D)...));
}

/// Picks each quad's reals from the same quad of `first`, by 0 to 3, and of `second`, by 4 to 7.
template <int A, int B, int C, int D, class L>
REPRISE_INLINE L shuffle(L first, L second) {
  return shuffle<A, B, C, D>(first, second, std::make_integer_sequence<int, width>{});
}

/// Transposes each 4 x 4 block.
template <class L>
REPRISE_INLINE Quaternion<L> transpose_quads(Quaternion<L> q) {
  const L a = shuffle<0, 4, 1, 5>(q.x, q.y), b = shuffle<0, 4, 1, 5>(q.z, q.w);
  const L c = shuffle<2, 6, 3, 7>(q.x, q.y), d = shuffle<2, 6, 3, 7>(q.z, q.w);
  return {shuffle<0, 1, 4, 5>(a, b), shuffle<2, 3, 6, 7>(a, b), shuffle<0, 1, 4, 5>(c, d),
          shuffle<2, 3, 6, 7>(c, d)};
}

/// The same for three rows, in two shuffles fewer. The fourth repeats the third.
template <class L>
REPRISE_INLINE Quaternion<L> transpose_quads(Vector3<L> v) {
  const L a = shuffle<0, 4, 1, 5>(v.x, v.y), c = shuffle<2, 6, 3, 7>(v.x, v.y);
  return {shuffle<0, 1, 4, 4>(a, v.z), shuffle<2, 3, 5, 5>(a, v.z), shuffle<0, 1, 6, 6>(c, v.z),
          shuffle<2, 3, 7, 7>(c, v.z)};
}

/// The quads at the addresses of every fourth lane, from `first` on.
template <class L, class Address>
REPRISE_INLINE L load_quads(Address address, int first) {
  using T = decltype(L{}[0]);
  const auto at = [&](int quad) { return reinterpret_cast<const T*>(address(first + 4 * quad)); };
  if constexpr (sizeof(L) == sizeof(Quad)) {
    return L::load(at(0));
  }
#if defined(__AVX2__)
  // Only floats come eight or sixteen to a vector.
  if constexpr (sizeof(L) == 2 * sizeof(Quad)) return L::from_raw(_mm256_loadu2_m128(at(1), at(0)));
  if constexpr (sizeof(L) == 4 * sizeof(Quad)) {
    return L::from_raw(__builtin_shufflevector(_mm256_loadu2_m128(at(1), at(0)),
                                               _mm256_loadu2_m128(at(3), at(2)), 0, 1, 2, 3, 4, 5,
                                               6, 7, 8, 9, 10, 11, 12, 13, 14, 15));
  }
#endif
}

/// Four reals from `address(lane)` for each lane.
template <class Address, class L = Wide>
REPRISE_INLINE Quaternion<L> gather(Address address) {
  if constexpr (has_whole_quads) {
    return transpose_quads(Quaternion<L>{load_quads<L>(address, 0), load_quads<L>(address, 1),
                                         load_quads<L>(address, 2), load_quads<L>(address, 3)});
  } else {
    Real parts[4][width];
    for (int lane = 0; lane < width; ++lane) {
      Quad quad;
      __builtin_memcpy(&quad, address(lane), sizeof quad);
      for (int part = 0; part < 4; ++part) parts[part][lane] = quad.values[part];
    }
    return {L::load(parts[0]), L::load(parts[1]), L::load(parts[2]), L::load(parts[3])};
  }
}

/// A WideVec or a WideQuat, ready to be stored a lane at a time.
template <class L>
class QuadsByLane {
 public:
  REPRISE_INLINE explicit QuadsByLane(Quaternion<L> values) {
    if constexpr (has_whole_quads) values = transpose_quads(values);
    parts_ = values;
  }
  REPRISE_INLINE explicit QuadsByLane(Vector3<L> values) {
    if constexpr (has_whole_quads) {
      parts_ = transpose_quads(values);
    } else {
      parts_ = {values.x, values.y, values.z, values.z};
    }
  }

  template <int Lane>
  REPRISE_INLINE void store(void* address) const {
    if constexpr (has_whole_quads) {
      constexpr int part = Lane % 4, at = Lane - part;
      const L& from = part == 0 ? parts_.x : part == 1 ? parts_.y : part == 2 ? parts_.z : parts_.w;
#if defined(__AVX2__)
      // From a shuffle, g++ makes an instruction more.
      if constexpr (sizeof(L) == sizeof(__m256) && at == 4) {
        _mm_storeu_ps(static_cast<float*>(address), _mm256_extractf128_ps(__m256(from.raw), 1));
        return;
      }
#endif
      Real4::from_raw(__builtin_shufflevector(from.raw, from.raw, at, at + 1, at + 2, at + 3))
          .store(static_cast<Real*>(address));
    } else {
      const Quad quad{{parts_.x[Lane], parts_.y[Lane], parts_.z[Lane], parts_.w[Lane]}};
      __builtin_memcpy(address, &quad, sizeof quad);
    }
  }

 private:
  Quaternion<L> parts_;
};

template <bool All, class Store, int... Lane>
REPRISE_INLINE void for_lanes(unsigned lanes, Store store, std::integer_sequence<int, Lane...>) {
  ((All || (lanes >> (width - 1 - Lane) & 1) != 0
        ? store(std::integral_constant<int, width - 1 - Lane>{})
        : void()),
   ...);
}

/// Calls store(lane) for each lane whose bit is set in `lanes`. The first comes last, so that it
/// prevails over the spare lanes which repeat it.
template <class Store>
REPRISE_INLINE void for_lanes(unsigned lanes, Store store) {
  if (lanes == all_lanes) [[likely]] {
    for_lanes<true>(lanes, store, std::make_integer_sequence<int, width>{});
  } else if (lanes != 0) {
    for_lanes<false>(lanes, store, std::make_integer_sequence<int, width>{});
  }
}

/// Four reals to `address(lane)` for each lane whose bit is set in `lanes`. After a WideVec, the
/// fourth is of no use.
template <class Address, class Values>
REPRISE_INLINE void scatter(Address address, unsigned lanes, Values values) {
  const QuadsByLane quads(values);
  for_lanes(lanes, [&](auto lane) { quads.template store<decltype(lane)::value>(address(lane)); });
}

/// `address(lane)` gives each lane's QuadPair.
template <class Address>
REPRISE_INLINE Twist gather_twist(Address address) {
  return {gather([&](int lane) { return &address(lane)->first; }).vector(),
          gather([&](int lane) { return &address(lane)->second; }).vector()};
}

template <class Address>
REPRISE_INLINE void scatter_twist(Address address, unsigned lanes, const Twist& twist) {
  const QuadsByLane linear(twist.linear), angular(twist.angular);
  for_lanes(lanes, [&](auto lane) {
    QuadPair* pair = address(lane);
    linear.template store<decltype(lane)::value>(&pair->first);
    angular.template store<decltype(lane)::value>(&pair->second);
  });
}

/// To two Vec3 that follow one another from `address(lane)`.
template <class Address>
REPRISE_INLINE void scatter_six(Address address, unsigned lanes, const Twist& twist) {
  const WideVec &linear = twist.linear, &angular = twist.angular;
  const QuadsByLane head(linear);
  const QuadsByLane tail(WideQuat{linear.z, angular.x, angular.y, angular.z});
  for_lanes(lanes, [&](auto lane) {
    char* start = reinterpret_cast<char*>(address(lane));
    head.template store<decltype(lane)::value>(start);
    tail.template store<decltype(lane)::value>(start + 2 * sizeof(Real));
  });
}

}  // namespace reprise::REPRISE_ISA
