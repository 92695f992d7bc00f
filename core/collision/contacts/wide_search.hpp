// The searches of polytope.hpp that are worth the widest lanes.
#pragma once

#include <limits>

#include "collision/contacts/contact_lanes.hpp"
#include "collision/polytope.hpp"

namespace reprise::inline REPRISE_CONTACT_ISA {

REPRISE_INLINE Real greatest_value(RealN values) {
  return spread_max(max(four_of(values, 0), four_of(values, contact_width / 4 - 1)))[0];
}

/// As `greatest_of`, where `values(first)` gives a RealN of those from `first` on. It compares them
/// four at a time, so that the same zero wins a tie of 0 and -0 at any width.
template <class Values>
REPRISE_INLINE IndexedValue greatest_across(int count, Values values) {
  constexpr Real lowest = -std::numeric_limits<Real>::infinity();
  Real4 index = Real4::from_raw(Real4::Raw{0, -1, -2, -3});
  Real4 best(lowest), best_index = index;
  for (int first = 0; first < count; first += contact_width) {
    const RealN all = values(first);
#pragma GCC unroll 2
    for (int group = 0; group < contact_width / 4; ++group) {
      const Real4 value = four_of(all, group);
      best_index = min(best_index, select(value > best, index, Real4(0)));
      best = max(value, best);
      index -= Real4(4);
    }
  }
  return greatest_lane(best, best_index, count);
}

/// The edges from `first` on, which is a multiple of four. Those past the end repeat earlier ones.
REPRISE_INLINE EdgeForm<RealN> edges_from(const Polytope& shape, int first) {
  const HullEdgeLanes* groups[2] = {shape.edge_lanes + first / 4, shape.edge_lanes + first / 4};
  groups[1] += first + 4 < shape.edge_count ? 1 : 0;
  const auto join = [&](Vector3<Real4> HullEdgeLanes::* part) REPRISE_EACH_LANE {
    return VecN{join_fours([&](int i) REPRISE_EACH_LANE { return (groups[i]->*part).x; }),
                join_fours([&](int i) REPRISE_EACH_LANE { return (groups[i]->*part).y; }),
                join_fours([&](int i) REPRISE_EACH_LANE { return (groups[i]->*part).z; })};
  };
  return {join(&HullEdgeLanes::tail), join(&HullEdgeLanes::direction),
          join(&HullEdgeLanes::left_normal), join(&HullEdgeLanes::right_normal)};
}

}  // namespace reprise::inline REPRISE_CONTACT_ISA
