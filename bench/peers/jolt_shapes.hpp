// A scene's values and shapes as Jolt's.
#pragma once

// Jolt's other headers need this one first.
#include <Jolt/Jolt.h>

#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>

#include <algorithm>
#include <stdexcept>

#include "scene.hpp"

namespace reprise::bench {

inline JPH::Vec3 to_jolt(const Triple& v) { return {v[0], v[1], v[2]}; }
inline JPH::Quat to_jolt(const Rotation& q) {
  return JPH::Quat(q[0], q[1], q[2], q[3]).Normalized();
}
inline Triple from_jolt(JPH::Vec3Arg v) { return {v.GetX(), v.GetY(), v.GetZ()}; }
inline Rotation from_jolt(JPH::QuatArg q) { return {q.GetX(), q.GetY(), q.GetZ(), q.GetW()}; }

inline JPH::ShapeRefC create_shape(const JPH::ShapeSettings& settings) {
  const JPH::ShapeSettings::ShapeResult result = settings.Create();
  if (result.HasError()) throw std::runtime_error(result.GetError().c_str());
  return result.Get();
}

inline JPH::ShapeRefC make_mesh(const Geometry& geometry) {
  JPH::VertexList vertices;
  JPH::IndexedTriangleList triangles;
  for (const Triple& point : geometry.points) vertices.emplace_back(point[0], point[1], point[2]);
  for (const auto& corners : geometry.triangles) {
    if (std::ranges::max(corners) >= vertices.size()) {
      throw std::runtime_error("a triangle names a vertex that is not there");
    }
    triangles.emplace_back(corners[0], corners[1], corners[2], 0);
  }
  return create_shape(JPH::MeshShapeSettings(std::move(vertices), std::move(triangles)));
}

inline JPH::ShapeRefC make_shape(const Scene& scene, const Shape& shape) {
  const auto solid = [&](JPH::ConvexShapeSettings&& settings) {
    settings.SetDensity(shape.density);
    return create_shape(settings);
  };
  switch (shape.kind) {
    case Shape::Kind::sphere:
      return solid(JPH::SphereShapeSettings(shape.radius));
    case Shape::Kind::box:
      return solid(JPH::BoxShapeSettings(to_jolt(shape.half_extents)));
    case Shape::Kind::capsule:
      return solid(JPH::CapsuleShapeSettings(shape.half_height, shape.radius));
    case Shape::Kind::geometry:
      break;
  }
  const Geometry& geometry = scene.geometry.at(shape.geometry);
  if (!geometry.triangles.empty()) return make_mesh(geometry);
  JPH::Array<JPH::Vec3> points;
  for (const Triple& point : geometry.points) points.push_back(to_jolt(point));
  return solid(JPH::ConvexHullShapeSettings(points));
}

}  // namespace reprise::bench
