#include "yard.hpp"

#include <array>
#include <memory>
#include <utility>

namespace tumble {
namespace {

using namespace reprise::protocol;

constexpr std::uint64_t bowl_geometry = 1;
constexpr std::uint64_t rock_geometry = 2;

GeometryDefT bowl_mesh() {
  constexpr std::uint32_t cells = 20;
  constexpr double cell_m = 2;
  MeshT mesh;
  for (std::uint32_t row = 0; row <= cells; ++row) {
    for (std::uint32_t column = 0; column <= cells; ++column) {
      const double x = (column - cells / 2.0) * cell_m;
      const double z = (row - cells / 2.0) * cell_m;
      mesh.vertices.emplace_back(x, 0.025 * (x * x + z * z), z);
      if (row == cells || column == cells) continue;
      const std::uint32_t near = row * (cells + 1) + column;
      const std::uint32_t far = near + cells + 1;
      mesh.triangles.emplace_back(near, far, near + 1);
      mesh.triangles.emplace_back(near + 1, far, far + 1);
    }
  }
  GeometryDefT geometry;
  geometry.id = bowl_geometry;
  geometry.kind.Set(std::move(mesh));
  return geometry;
}

GeometryDefT rock_hull() {
  HullT hull;
  hull.points = {{0.4, 0, 0.1},     {-0.35, 0.05, 0},   {0, 0.3, 0.05},    {0.05, -0.3, 0},
                 {0, 0.05, 0.35},   {0.1, 0, -0.35},    {0.25, 0.2, -0.2}, {-0.2, -0.2, 0.2},
                 {-0.2, 0.2, -0.2}, {0.22, -0.18, 0.22}};
  GeometryDefT geometry;
  geometry.id = rock_geometry;
  geometry.kind.Set(std::move(hull));
  return geometry;
}

}  // namespace

void add_yard(StepT& step) {
  reprise::add_command(step, bowl_mesh());
  reprise::add_command(step, rock_hull());
  BodyDefT bowl;
  bowl.id = bowl_body;
  bowl.name = "bowl";
  bowl.type = BodyType::Static;
  bowl.shapes.emplace_back(std::make_unique<ShapeDefT>())->geometry = bowl_geometry;
  reprise::add_command(step, std::move(bowl));
}

BodyDefT make_debris(std::uint64_t id, const Vec3& place) {
  // Any table of the schemas can be written as JSON, and then changed as an object.
  constexpr std::array kinds = {
      R"({"name": "ball", "shapes": [{"sphere": {"radius": 0.3}, "restitution": 0.4}]})",
      R"({"name": "box", "shapes": [{"box": {"half_extents": [0.3, 0.2, 0.25]}}]})",
      R"({"name": "capsule", "shapes": [{"capsule": {"radius": 0.17, "half_height": 0.25}}]})",
      R"({"name": "rock", "shapes": [{"geometry": 2}]})",
      R"({"name": "hammer", "shapes": [
            {"capsule": {"radius": 0.07, "half_height": 0.3}},
            {"box": {"half_extents": [0.22, 0.1, 0.1]}, "position": [0, 0.3, 0]}]})",
  };
  auto body = reprise::parse_json<BodyDefT>(kinds[id % kinds.size()]);
  const auto spin = [id](std::uint64_t period) { return static_cast<double>(id % period) - 4; };
  body.id = id;
  body.position = std::make_unique<Vec3>(place);
  body.angular_velocity = std::make_unique<Vec3>(spin(7), spin(9), spin(11));
  return body;
}

}  // namespace tumble
