// A rewind undoes everything, and a past tick can be queried without one.
#include <iostream>
#include <reprise/reprise.hpp>

using namespace reprise;

bool ray_hits(const World& world) {
  return !world.cast_ray({.origin = {-5, 0, 0}, .translation = {9, 0, 0}}).empty();
}

int main() try {
  World world;
  world.create_body({.id = 1, .shapes = {sphere(1)}});
  world.set_history({.ticks = 60, .confirming = Confirming::OnRequest});
  for (int i = 0; i < 50; ++i) world.step();
  const std::uint64_t digest = world.digest();

  // The ball has fallen since tick 10.
  std::cout << "hit now: " << ray_hits(world) << ", hit then: " << ray_hits(world.at(10)) << '\n';

  world.destroy_body(1);
  world.step();
  world.rewind(50);
  std::cout << "as it was: " << (world.digest() == digest) << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
