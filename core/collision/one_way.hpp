// The geometry of one-way shapes, which contacts, sweeps and characters share.
#pragma once

#include "collision/proximity.hpp"
#include "collision/tolerances.hpp"

namespace reprise {

/// A one-way shape pushes only within 60 degrees of its direction. That bears a body on any slope
/// that it could rest on, and lets go of one that rolls over the rim.
inline constexpr Real one_way_cosine = Real(0.5);

/// Whether a shape may push along a unit `normal` that points out of it. `one_way` is its unit
/// direction in the same axes, or zero if it is solid on every side.
template <class T>
bool pushes_along(Vector3<T> one_way, Vector3<T> normal) {
  return one_way == Vector3<T>{} || dot(one_way, normal) >= T(one_way_cosine);
}

/// Whether a triangle with the normal `front` counts. A body that passes through a closed mesh
/// would otherwise land on the inside of its bottom.
inline bool is_upper_face(Vec3 one_way, Vec3 front) {
  return one_way == Vec3{} || dot(one_way, front) > 0;
}

/// How deep a shape may be in a one-way shape and still be taken to lie on it. It is more than a
/// body sinks in the floor beside it, and too little to see as a jump.
inline Real one_way_entry_depth(Real inner_radius) {
  constexpr Real share = Real(0.2);
  return clamp(share * inner_radius, linear_slop_m, contact_margin_m);
}

/// A one-way collider in its place.
struct PlacedOneWay {
  const Collider& collider;
  CorePose pose;
  /// In the axes that the pose is given in.
  Position direction;
};

/// Whether a convex shape lies on or over a convex part of a one-way collider, which is then solid
/// to it. `index` is that of the part's triangle or child.
bool lies_over(const PlacedCore& mover, Real inner_radius, const PlacedOneWay& platform,
               const ConvexCore& part, std::uint32_t index);

}  // namespace reprise
