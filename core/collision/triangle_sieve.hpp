// Rules out the triangles that a cast or an overlap does not meet, four at a time.
#pragma once

#include "collision/swept_bounds.hpp"
#include "geometry/triangle_packets.hpp"

namespace reprise {

/// Seeks a separating axis in the frame of the rounded box around the shape. Any direction will do
/// as an axis, so only the projections onto it need room for rounding.
class TriangleSieve {
 public:
  /// `bounds` is in the frame of a mesh that lies within `mesh_box`.
  REPRISE_INLINE TriangleSieve(const SweptBounds& bounds, const Aabb& mesh_box)
      : centre_(spread(bounds.centre())),
        axes_{spread(bounds.axes().x), spread(bounds.axes().y), spread(bounds.axes().z)},
        path_(spread(project(bounds.axes(), bounds.path()))),
        is_sharp_(bounds.radius() == 0) {
    const double radius = bounds.radius();
    const Position reach = abs(bounds.path()) + bounds.half() + Position{radius, radius, radius};
    const double room = room_m + packet_error_m(mesh_box, bounds.centre(), reach);
    half_ = spread(is_sharp_ ? bounds.half() + Position{room, room, room} : bounds.half());
    radius_ = Real(is_sharp_ ? 0 : radius + room);
  }

  /// The lanes that it may meet within `limit` of its path. It meets none before its `entry`.
  REPRISE_INLINE unsigned may_meet(const TrianglePacket& packet, double limit, Real4& entry) const {
    const Triangles triangles = view(packet);
    Real4 exit = Real(limit);
    entry = 0;
    const auto clip = [&](Span span, Real4 travel) __attribute__((always_inline)) {
      const Real4 inverse = Real4(1) / select(abs(travel) < least_travel, least_travel, travel);
      entry = max(entry, min(span.low * inverse, span.high * inverse));
      exit = min(exit, max(span.low * inverse, span.high * inverse));
    };
    clip(widen(along_normal(triangles), radius_), dot(triangles.normal, path_));
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; ++axis)
      clip(widen(along_side(triangles, axis), radius_), path_[axis]);
    if (!any(entry <= exit)) return 0;
    for (int i = 0; i < 3; ++i) {
      const Edge edge = triangles.edge(i);
      if (is_sharp_) {
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; ++axis)
          clip(across_side(edge, axis), cross(edge.direction, path_)[axis]);
      } else {
        const Vector3<Real4> outward = outward_of(edge, triangles.normal);
        clip(widen(along(outward, edge), radius_), dot(outward, path_));
      }
    }
    return bits(entry <= exit) & packet.used_lanes();
  }

  /// The lanes that it may overlap where it starts. Gaps along axes at right angles add up.
  REPRISE_INLINE unsigned may_overlap(const TrianglePacket& packet) const {
    const Triangles triangles = view(packet);
    const Real4 above = gap(along_normal(triangles));
    const Vector3<Real4> beyond{gap(along_side(triangles, 0)), gap(along_side(triangles, 1)),
                                gap(along_side(triangles, 2))};
    const Real4 most = radius_ * radius_;
    const Real4::Mask near = max(above * above, length_squared(beyond)) <= most;
    if (!any(near)) return 0;
    Real4 beside = 0;
    for (int i = 0; i < 3; ++i) {
      const Edge edge = triangles.edge(i);
      if (is_sharp_) {
#pragma GCC unroll 3
        for (int axis = 0; axis < 3; ++axis) beside = max(beside, gap(across_side(edge, axis)));
      } else {
        beside = max(beside, gap(along(outward_of(edge, triangles.normal), edge)));
      }
    }
    return bits(near && above * above + beside * beside <= most) & packet.used_lanes();
  }

 private:
  /// More than the gap at which a cast stops.
  static constexpr double room_m = 2e-4;
  /// It makes up for squares that underflow, and keeps an axis of no length from separating.
  static constexpr Real least_length = Real(1e-18);
  /// Far too little to cross `least_length`.
  static constexpr Real least_travel = Real(1e-25);

  struct Edge {
    Vector3<Real4> tail, direction, opposite;
  };
  struct Triangles {
    Vector3<Real4> corners[3];
    /// No longer than 1.
    Vector3<Real4> normal;

    REPRISE_INLINE Edge edge(int i) const {
      return {corners[i], corners[i == 2 ? 0 : i + 1] - corners[i], corners[i == 0 ? 2 : i - 1]};
    }
  };
  /// The shifts of the box along an axis at which it overlaps the triangles along that axis.
  struct Span {
    Real4 low, high;
  };

  REPRISE_INLINE static Vector3<Real4> spread(Position v) {
    return broadcast<Real4>(convert<Real>(v));
  }
  REPRISE_INLINE static Span widen(Span span, Real4 by) { return {span.low - by, span.high + by}; }
  REPRISE_INLINE static Real4 gap(Span span) { return max(max(span.low, -span.high), Real4(0)); }
  REPRISE_INLINE static Real4 inverse_length(const Vector3<Real4>& v) {
    return Real4(1) / (length(v) + least_length);
  }
  REPRISE_INLINE static Vector3<Real4> outward_of(const Edge& edge, const Vector3<Real4>& normal) {
    return inverse_length(edge.direction) * cross(edge.direction, normal);
  }

  REPRISE_INLINE Triangles view(const TrianglePacket& packet) const {
    const Vector3<Real4> a = project(axes_, packet.corner(0) - centre_),
                         b = project(axes_, packet.corner(1) - centre_),
                         c = project(axes_, packet.corner(2) - centre_), area = cross(b - a, c - a);
    return {{a, b, c}, inverse_length(area) * area};
  }
  REPRISE_INLINE Span along_normal(const Triangles& triangles) const {
    const auto& [a, b, c] = triangles.corners;
    const Vector3<Real4>& up = triangles.normal;
    const Real4 p = dot(up, a), q = dot(up, b), r = dot(up, c);
    return widen({min(p, min(q, r)), max(p, max(q, r))}, dot(abs(up), half_) + least_length);
  }
  REPRISE_INLINE Span along_side(const Triangles& triangles, int axis) const {
    const auto& [a, b, c] = triangles.corners;
    return widen({min(a[axis], min(b[axis], c[axis])), max(a[axis], max(b[axis], c[axis]))},
                 half_[axis]);
  }
  /// The axis must be at right angles to the edge.
  REPRISE_INLINE Span along(const Vector3<Real4>& axis, const Edge& edge) const {
    const Real4 p = dot(axis, edge.tail), q = dot(axis, edge.opposite);
    return widen({min(p, q), max(p, q)}, dot(abs(axis), half_) + least_length);
  }
  /// Along the cross product of a side of the box with the edge.
  REPRISE_INLINE Span across_side(const Edge& edge, int axis) const {
    const Vector3<Real4>& direction = edge.direction;
    const Real4 p = cross(direction, edge.tail)[axis], q = cross(direction, edge.opposite)[axis];
    const int next = (axis + 1) % 3, last = (axis + 2) % 3;
    return widen({min(p, q), max(p, q)}, abs(direction[next]) * half_[last] +
                                             abs(direction[last]) * half_[next] + least_length);
  }

  Vector3<Real4> centre_;
  Matrix3<Real4> axes_;
  Vector3<Real4> path_, half_;
  Real4 radius_;
  bool is_sharp_;
};

}  // namespace reprise
