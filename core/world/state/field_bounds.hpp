// The ranges that the lists of state give to their fields.
#pragma once

#include <limits>

#include "reprise/limits.hpp"

namespace reprise {

/// The range of a number, of each component of a vector, or of the length of a list.
struct Bounds {
  double low, high;
};

namespace bounds {

constexpr Bounds up_to(double high) { return {0, high}; }
/// Leaves room for the rounding to a float of a range that includes zero.
constexpr Bounds widened(Bounds range) { return {range.low * (1 + 1e-5), range.high * (1 + 1e-5)}; }
constexpr Bounds around_zero(double limit) { return widened({-limit, limit}); }

/// The range of a field that may hold any value of its type.
inline constexpr Bounds any{0, std::numeric_limits<double>::infinity()};
inline constexpr Bounds id{1, double(limits::max_id)};
inline constexpr Bounds id_or_none = up_to(id.high);
inline constexpr Bounds count = up_to(limits::max_count_setting);
inline constexpr Bounds local = around_zero(limits::max_size_m);
inline constexpr Bounds size = up_to(limits::max_size_m);
/// Between places on two bodies, each of which may be turned and offset.
inline constexpr Bounds nearby = around_zero(100 * limits::max_size_m);
inline constexpr Bounds angle = around_zero(4);
inline constexpr Bounds finite = around_zero(1e30);
inline constexpr Bounds non_negative = up_to(finite.high);

}  // namespace bounds

}  // namespace reprise
