// Seeded boxes in layouts that trouble trees, and the plain tests that searches are held to.
#pragma once

#include <algorithm>
#include <cmath>
#include <limits>
#include <random>
#include <string>

#include <gtest/gtest.h>

#include "math/aabb.hpp"

namespace reprise {

enum class Layout { scattered, lattice, one_place, exponential, far_out, mixed_sizes };

inline auto every_layout() {
  return testing::Values(Layout::scattered, Layout::lattice, Layout::one_place, Layout::exponential,
                         Layout::far_out, Layout::mixed_sizes);
}

inline std::string layout_name(const testing::TestParamInfo<Layout>& info) {
  constexpr const char* names[] = {"scattered",   "lattice", "one_place",
                                   "exponential", "far_out", "mixed_sizes"};
  return names[int(info.param)];
}

struct TestSegment {
  Position origin, translation;
};

class BoxSource {
 public:
  explicit BoxSource(Layout layout) : layout_(layout), bits_(std::uint64_t(layout) + 1) {}

  Index below(std::size_t count) { return Index(bits_() % count); }
  double between(double low, double high) {
    return low + (high - low) * std::ldexp(double(bits_() >> 11), -53);
  }
  /// From both halves of the word, and now and then none or all.
  std::uint64_t categories() {
    constexpr std::uint64_t sets[] = {1, 1, 2, 3, 1ULL << 32, 1ULL << 63, 0, ~0ULL, ~0ULL};
    return sets[below(std::size(sets))];
  }

  Aabb box() {
    Aabb result{};
    const double scale = std::ldexp(1.0, int(below(90)) - 60);
    const double size = std::ldexp(1.0, int(below(18)) - 6);
    for (int axis = 0; axis < 3; ++axis) {
      double low = between(-10, 10);
      double side = between(0, 3);
      if (layout_ == Layout::lattice) low = std::floor(low / 2), side = below(2);
      if (layout_ == Layout::one_place) low = 0, side = 1;
      if (layout_ == Layout::exponential) low *= scale / 10, side *= scale / 10;
      if (layout_ == Layout::far_out) low = 1e9 + 100 * low, side *= 100;
      if (layout_ == Layout::mixed_sizes) low = 5 * low - side * size / 2, side *= size;
      result.low[axis] = float(low);
      result.high[axis] = float(low + side);
    }
    return result;
  }

  /// Starts at a corner of `start` or of a new box. Many run along a face or an edge.
  TestSegment segment(const Aabb& start) {
    const Aabb from = below(2) == 0 ? start : box();
    const Aabb to = box();
    TestSegment result{};
    for (int axis = 0; axis < 3; ++axis) {
      result.origin[axis] = below(2) == 0 ? from.low[axis] : from.high[axis];
      const double end = below(2) == 0 ? to.low[axis] : between(to.low[axis], to.high[axis]);
      result.translation[axis] = below(3) == 0 ? 0 : end - result.origin[axis];
    }
    if (below(2) == 0) result.origin -= between(0, 1) * result.translation;
    return result;
  }

 private:
  Layout layout_;
  std::mt19937_64 bits_;
};

/// The fraction at which the segment first meets the box, or infinity.
inline double entry_fraction(const TestSegment& segment, const Aabb& box) {
  constexpr double never = std::numeric_limits<double>::infinity();
  double entry = 0;
  double exit = 1;
  for (int axis = 0; axis < 3; ++axis) {
    const double low = box.low[axis] - segment.origin[axis];
    const double high = box.high[axis] - segment.origin[axis];
    const double travel = segment.translation[axis];
    if (travel == 0) {
      if (low > 0 || high < 0) return never;
    } else {
      entry = std::max(entry, std::min(low / travel, high / travel));
      exit = std::min(exit, std::max(low / travel, high / travel));
    }
  }
  return entry <= exit ? entry : never;
}

}  // namespace reprise
