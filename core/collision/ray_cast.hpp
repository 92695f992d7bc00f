// A segment against one collider.
#pragma once

#include <cstdint>
#include <optional>

#include "geometry/collider.hpp"
#include "geometry/work_meter.hpp"

namespace reprise {

struct RayHit {
  double fraction;
  /// Unit, facing the ray's origin.
  Vec3 normal;
  /// The triangle or child of a composite, the lowest among equal fractions; otherwise 0.
  std::uint32_t triangle;
};

/// The first surface on origin + fraction * translation for fractions from 0 to 1, in the
/// collider's frame. A convex collider that contains the origin is not hit, though a ray that
/// starts on its surface and goes in hits at 0. The ray is in double, so one that starts far away
/// is as exact as one that starts near. A hit past `limit` may be left out.
std::optional<RayHit> cast_ray(const Collider& collider, Position origin, Position translation,
                               WorkMeter meter = {}, double limit = 1);

}  // namespace reprise
