// The part of scene JSON that the benchmark scenes use, with the format's defaults filled in.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace reprise::bench {

using Pair = std::array<float, 2>;
using Triple = std::array<float, 3>;
using Rotation = std::array<float, 4>;

struct Pose {
  Triple position{};
  Rotation rotation{0, 0, 0, 1};
};

/// A hull if it has no triangles.
struct Geometry {
  std::vector<Triple> points;
  std::vector<std::array<std::uint32_t, 3>> triangles;
};

struct Shape {
  enum class Kind { sphere, box, capsule, geometry };
  Kind kind = Kind::sphere;
  float radius = 0;
  float half_height = 0;
  Triple half_extents{};
  std::uint64_t geometry = 0;
  float density = 1000;
  float friction = 0.6F;
  float restitution = 0;
  std::uint64_t category = 1;
  std::uint64_t mask = ~std::uint64_t{0};
};

struct Body {
  std::uint64_t id = 0;
  /// static, kinematic or dynamic.
  std::string type = "dynamic";
  Pose pose;
  Triple linear_velocity{};
  Triple angular_velocity{};
  Shape shape;
};

struct Joint {
  enum class Kind { spherical, revolute };
  Kind kind = Kind::spherical;
  /// Places in Scene::bodies.
  std::size_t body_a = 0, body_b = 0;
  Pose frame_a, frame_b;
  bool collide_connected = false;
  /// The half-angle of a round cone about the frame's z axis.
  std::optional<float> swing;
  /// The range of the turn about that axis, for either kind.
  std::optional<Pair> twist;
};

struct Scene {
  float tick_rate = 60;
  /// Jolt has none: it takes ten iterations of one step.
  int substeps = 4;
  Triple gravity{0, -9.81F, 0};
  bool sleep = true;
  std::uint64_t ticks = 0;
  std::map<std::uint64_t, Geometry> geometry;
  /// In ascending id order.
  std::vector<Body> bodies;
  std::vector<Joint> joints;
};

/// Throws for anything that Scene cannot hold, so that no peer quietly runs an easier scene.
Scene read_scene(const std::string& path);

}  // namespace reprise::bench
