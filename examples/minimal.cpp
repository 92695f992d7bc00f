// Drops a ball on a floor, then finds it with a ray. Usage: example-minimal [HOST:PORT]
#include <iostream>
#include <reprise/remote_world.hpp>

using namespace reprise;

int main(int argc, char** argv) try {
  Client client(argc > 1 ? argv[1] : default_address);
  RemoteWorld world = RemoteWorld::create(client, "drop");
  world.create_body({.id = 1, .type = BodyType::Static, .shapes = {box({5, 0.5, 5})}});
  world.create_body({.id = 2, .position = {0, 3, 0}, .shapes = {sphere(0.5)}});
  world.step(120);

  std::cout << "tick " << world.tick() << '\n';
  for (const Hit& hit : world.cast_ray({.origin = {0, 9, 0}, .translation = {0, -9, 0}}))
    std::cout << "the ray hit body " << hit.body << " at height " << hit.point.y << '\n';
  client.destroy_world(world.name());
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
