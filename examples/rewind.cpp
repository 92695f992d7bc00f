// A rewind undoes everything, and a past tick can be queried without one.
#include <iostream>

#include "reprise/protocol/json.hpp"
#include "reprise/world.hpp"

using namespace reprise;

void give(World& world, const std::string& command) {
  world.apply(parse_json<protocol::BatchT>(R"({"commands": [)" + command + "]}"));
}

int main() try {
  World world;
  give(world, R"({"create_body": {"id": 1, "shapes": [{"sphere": {"radius": 1}}]}})");
  world.set_history({.ticks = 60, .confirming = Confirming::OnRequest});
  for (int i = 0; i < 50; ++i) world.step();
  const std::uint64_t digest = world.digest();

  // The ball has fallen since a player aimed at it, at tick 10.
  const auto hit = [](const World& at) { return at.cast_ray({-5, 0, 0}, {9, 0, 0}).has_value(); };
  std::cout << "hit now: " << hit(world) << ", hit then: " << hit(world.at(10)) << '\n';

  give(world, R"({"destroy_body": {"body": 1}})");
  world.step();
  world.rewind(50);
  std::cout << "as it was: " << (world.digest() == digest) << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
