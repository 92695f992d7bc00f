#include "yard.hpp"

#include <array>

namespace tumble {
namespace {

using namespace reprise;

constexpr std::uint64_t bowl_geometry = 1;
constexpr std::uint64_t rock_geometry = 2;

Mesh bowl_mesh() {
  constexpr std::uint32_t cells = 20;
  constexpr double cell_m = 2;
  Mesh mesh;
  for (std::uint32_t row = 0; row <= cells; ++row) {
    for (std::uint32_t column = 0; column <= cells; ++column) {
      const double x = (column - cells / 2.0) * cell_m;
      const double z = (row - cells / 2.0) * cell_m;
      mesh.vertices.push_back({x, 0.025 * (x * x + z * z), z});
      if (row == cells || column == cells) continue;
      const std::uint32_t near = row * (cells + 1) + column;
      const std::uint32_t far = near + cells + 1;
      mesh.triangles.push_back({near, far, near + 1});
      mesh.triangles.push_back({near + 1, far, far + 1});
    }
  }
  return mesh;
}

Hull rock_hull() {
  Hull hull;
  hull.points = {{0.4, 0, 0.1},     {-0.35, 0.05, 0},   {0, 0.3, 0.05},    {0.05, -0.3, 0},
                 {0, 0.05, 0.35},   {0.1, 0, -0.35},    {0.25, 0.2, -0.2}, {-0.2, -0.2, 0.2},
                 {-0.2, 0.2, -0.2}, {0.22, -0.18, 0.22}};
  return hull;
}

}  // namespace

void add_yard(Batch& batch) {
  batch.create_geometry({.id = bowl_geometry, .kind = bowl_mesh()});
  batch.create_geometry({.id = rock_geometry, .kind = rock_hull()});
  batch.create_body({.id = bowl_body,
                     .name = "bowl",
                     .type = BodyType::Static,
                     .shapes = {geometry(bowl_geometry)}});
}

BodyDef make_debris(Id id, const Vec3& place) {
  const std::array<BodyDef, 5> kinds = {{
      {.name = "ball", .shapes = {sphere(0.3, {.restitution = 0.4})}},
      {.name = "box", .shapes = {box({0.3, 0.2, 0.25})}},
      {.name = "capsule", .shapes = {capsule(0.17, 0.25)}},
      {.name = "rock", .shapes = {geometry(rock_geometry)}},
      {.name = "hammer",
       .shapes = {capsule(0.07, 0.3), box({0.22, 0.1, 0.1}, {.position = {0, 0.3, 0}})}},
  }};
  BodyDef body = kinds[id % kinds.size()];
  const auto spin = [id](std::uint64_t period) { return static_cast<double>(id % period) - 4; };
  body.id = id;
  body.position = place;
  body.angular_velocity = {spin(7), spin(9), spin(11)};
  return body;
}

}  // namespace tumble
