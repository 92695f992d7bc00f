#include "geometry/round_hulls.hpp"

#include "math/trigonometry.hpp"

namespace reprise {
namespace {

void add_ring(std::vector<Vec3>& points, double radius, double height, std::uint32_t sides) {
  for (std::uint32_t i = 0; i < sides; ++i) {
    const SineCosine corner = sine_cosine_of_turns(double(i) / sides);
    points.push_back(convert<Real>(Position{radius * corner.cosine, height, radius * corner.sine}));
  }
}

}  // namespace

Hull build_cylinder(double radius, double half_height, std::uint32_t sides) {
  std::vector<Vec3> points;
  add_ring(points, radius, -half_height, sides);
  add_ring(points, radius, half_height, sides);
  return build_hull(points);
}

Hull build_cone(double radius, double half_height, std::uint32_t sides) {
  std::vector<Vec3> points{{0, Real(half_height), 0}};
  add_ring(points, radius, -half_height, sides);
  return build_hull(points);
}

}  // namespace reprise
