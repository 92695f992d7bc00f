// The part of scene JSON that the benchmark scenes use, with the format's defaults filled in.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "../query_timing.hpp"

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

/// Every character has the format's defaults.
struct Character {
  static constexpr float radius = 0.3F, height = 1.8F, mass = 70, max_slope = 0.8F,
                         step_height = 0.35F, push_force = 500;
  std::uint64_t id = 0;
  Triple position{};
};

/// A car whose tuning is the format's default but for its top speed.
struct Vehicle {
  static constexpr float suspension_frequency = 1.5F, suspension_damping = 0.7F, acceleration = 5,
                         reverse_speed = 15, braking = 10, max_steer = 0.6F, cornering = 10;
  std::uint64_t id = 0;
  /// A place in Scene::bodies.
  std::size_t body = 0;
  /// Front left, front right, rear left and rear right.
  std::array<Triple, 4> wheels{};
  float wheel_radius = 0, top_speed = 0;
};

// A command names a body, a character or a vehicle by its place in the scene's list.

struct MoveCharacter {
  std::size_t character;
  Triple velocity;
  float jump;
};
struct DriveVehicle {
  std::size_t vehicle;
  float throttle, steer, brake;
};
struct ApplyImpulse {
  std::size_t body;
  Triple impulse;
};
struct Explode {
  Triple position;
  float radius, falloff, impulse_per_area;
};
using Command = std::variant<MoveCharacter, DriveVehicle, ApplyImpulse, Explode>;

/// It finds the nearest hit, or every body that it overlaps. A ray has no shape.
struct Query {
  QueryKind kind = QueryKind::ray;
  Shape shape;
  Pose pose;
  Triple translation{};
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
  /// These two are in ascending id order as well.
  std::vector<Character> characters;
  std::vector<Vehicle> vehicles;
  /// The commands of each tick that has any.
  std::map<std::uint64_t, std::vector<Command>> script;
};

/// Throws for anything that Scene cannot hold, so that no peer quietly runs an easier scene.
Scene read_scene(const std::string& path);
/// Reads a file with one query on each line.
std::vector<Query> read_queries(const std::string& path);

}  // namespace reprise::bench
