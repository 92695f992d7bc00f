// Drops a ball on a floor, and prints the height at which it rests.
#include <iostream>
#include <reprise/reprise.hpp>

int main() try {
  reprise::World world;
  world.create_body(
      {.id = 1, .type = reprise::BodyType::Static, .shapes = {reprise::box({10, 0.5, 10})}});
  world.create_body({.id = 2, .position = {0, 3, 0}, .shapes = {reprise::sphere(0.5)}});
  for (int tick = 0; tick < 120; ++tick) world.step();
  std::cout << world.pose(2).position.y << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
