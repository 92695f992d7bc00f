// The quick ways to bound a shape and its path, against the plain ones.
#include <gtest/gtest.h>

#include "collision/tolerances.hpp"
#include "core/geometry/random_shapes.hpp"
#include "world/operations/shape_bounds.hpp"
#include "world/stages/swept_paths.hpp"

namespace reprise {
namespace {

/// Near the origin or far from it, with a shape that is centred or not.
void place_at_random(RandomShapes& random, Shape& shape, Body& body) {
  shape.collider = random.convex(random.below(2) == 0 ? 0.01 : 3);
  shape.local = random.below(2) == 0 ? Transform{} : random.pose(random.below(8) == 0 ? 1000 : 1);
  shape.extent = collider_extent(shape.collider);
  body.position = std::pow(10.0, double(random.below(10))) * convert<double>(random.in_cube(1));
  body.rotation = random.below(8) == 0 ? no_rotation : random.rotation();
  body.local_centre = to_outer(shape.local, shape.extent.centre);
  body.centre_offset = rotate(body.rotation, body.local_centre);
  body.reach = shape.extent.outer_radius;
}

TEST(ShapeBounds, AloneAndFourAtATimeTheyHaveTheBitsOfTheirDefinition) {
  using Bits = std::array<std::uint32_t, 6>;
  RandomShapes random(6);
  for (int round = 0; round < 500; ++round) {
    std::array<Shape, 4> shapes;
    std::vector<Body> bodies(4);
    for (Index i = 0; i < 4; ++i) {
      shapes[i].body = 3 - i;
      place_at_random(random, shapes[i], bodies[3 - i]);
    }
    update_bounds({&shapes.at(0), &shapes.at(1), &shapes.at(2), &shapes.at(3)}, bodies);
    for (const Shape& shape : shapes) {
      const Body& body = bodies[shape.body];
      const Aabb local =
          collider_bounds(shape.collider, Transform{{}, body.rotation} * shape.local);
      const auto expected = std::bit_cast<Bits>(
          translate(inflate(local, float(contact_margin_m / 2)), body.position));
      ASSERT_EQ(std::bit_cast<Bits>(shape.bounds), expected) << round;
      ASSERT_EQ(std::bit_cast<Bits>(shape_bounds(shape, body.position, body.rotation)), expected);
    }
  }
}

TEST(ShapeBounds, TheLooseBoxOfAPathHoldsTheExactOne) {
  RandomShapes random(7);
  for (int round = 0; round < 4000; ++round) {
    Shape shape;
    Body body;
    place_at_random(random, shape, body);
    shape.bounds = shape_bounds(shape, body.position, body.rotation);
    const auto size = [&] { return Real(std::pow(10.0, 1 - double(random.below(8)))); };
    const Motion motion{random.in_cube(size()), turned_by(body.rotation, random.in_cube(size()))};
    const Aabb exact = bounds_between(shape, body, {{}, body.rotation}, motion);
    const Aabb loose = loose_path_bounds(shape, body, motion);
    ASSERT_TRUE(contains(loose, exact)) << round;
    const Aabb moved = translate(exact, convert<double>(random.in_cube(size())));
    ASSERT_EQ(contains_without_branch(loose, moved), contains(loose, moved)) << round;
  }
}

}  // namespace
}  // namespace reprise
