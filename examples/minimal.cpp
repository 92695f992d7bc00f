// Drops a ball on a floor, then finds it with a ray. Usage: example-minimal [HOST:PORT]
#include <iostream>

#include "reprise/client.hpp"

int main(int argc, char** argv) {
  try {
    reprise::Client client(argc > 1 ? argv[1] : reprise::default_address);
    client.create_world("drop", R"({"bodies": [
      {"id": 1, "type": "static", "shapes": [{"box": {"half_extents": [5, 0.5, 5]}}]}]})");

    // One round trip: a command, two seconds of ticks and a query.
    const auto result = client.step("drop", R"({
      "commands": [{"create_body":
        {"id": 2, "position": [0, 3, 0], "shapes": [{"sphere": {"radius": 0.5}}]}}],
      "ticks": 120,
      "queries": [{"cast_ray": {"origin": [0, 9, 0], "translation": [0, -9, 0]}}]})");

    std::cout << "tick " << result.tick << '\n';
    for (const auto& hit : result.query_results[0]->hits) {
      std::cout << "the ray hit body " << hit->body << " at height " << hit->point.y() << '\n';
    }
    client.destroy_world("drop");
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
  }
}
