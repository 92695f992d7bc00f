// Builds a bowl of tumbling bodies and ragdolls over the socket, then plays it a tick at a time as
// a game would. The server records it as "tumble". Usage: example-tumble [HOST:PORT]

#include <chrono>
#include <cmath>
#include <cstdint>
#include <iostream>
#include <memory>
#include <utility>

#include "reprise/client.hpp"
#include "reprise/protocol/text.hpp"
#include "yard.hpp"

namespace tumble {
namespace {

using namespace reprise::protocol;

constexpr const char* world = "tumble";
constexpr std::uint64_t ticks = 600;
constexpr std::uint64_t first_debris = 100;
constexpr std::uint64_t debris_count = 300;
constexpr std::uint64_t first_bone = 1000;
constexpr std::uint64_t ragdoll_count = 10;
/// Room for its bones and its joints.
constexpr std::uint64_t ids_per_ragdoll = 20;

/// The place of the `index`th thing in layers of 10 by 10.
Vec3 grid_place(std::uint64_t index, double lowest_y) {
  constexpr double spacing_m = 1.3;
  const auto along = [](std::uint64_t cell) { return static_cast<double>(cell) * spacing_m; };
  return {along(index % 10) - 6, lowest_y + along(index / 100), along(index / 10 % 10) - 6};
}

StepT opening() {
  StepT step;
  step.ticks = 0;
  add_yard(step);
  for (std::uint64_t i = 0; i < debris_count; ++i) {
    reprise::add_command(step, make_debris(first_debris + i, grid_place(i, 4)));
  }
  for (std::uint64_t i = 0; i < ragdoll_count; ++i) {
    RagdollDefT ragdoll;
    ragdoll.first_body = first_bone + i * ids_per_ragdoll;
    ragdoll.position = std::make_unique<Vec3>(grid_place(i * 11, 9));
    reprise::add_command(step, std::move(ragdoll));
  }
  return step;
}

/// Every tick looks down at one place. Now and then it kicks a ragdoll, or swaps a piece of debris
/// for a new one overhead.
StepT play(std::uint64_t tick) {
  StepT step;
  if (tick % 30 == 29) {
    ApplyImpulseT kick;
    kick.body = first_bone + tick / 30 % ragdoll_count * ids_per_ragdoll;
    kick.impulse = std::make_unique<Vec3>(40, 450, 0);
    reprise::add_command(step, std::move(kick));
  }
  if (tick % 20 == 19) {
    DestroyBodyT removal;
    removal.body = first_debris + tick / 20;
    reprise::add_command(step, removal);
    reprise::add_command(step, make_debris(removal.body, grid_place(tick / 20 * 3, 14)));
  }
  CastRayT ray;
  ray.origin = std::make_unique<Vec3>(grid_place(tick % 100, 30));
  ray.translation = std::make_unique<Vec3>(0, -40, 0);
  reprise::add_query(step, std::move(ray));
  return step;
}

void run(std::string_view address) {
  reprise::Client client(address);
  client.create_world(world, "{}", world);
  client.call(world, opening());
  const WorldInfoT built = *client.read_state(world).info;
  std::cerr << "built " << built.body_count << " bodies and " << built.joint_count << " joints\n";

  StepResultT result;
  std::size_t events = 0;
  std::size_t rays_on_bodies = 0;
  const auto start = std::chrono::steady_clock::now();
  for (std::uint64_t tick = 0; tick < ticks; ++tick) {
    result = client.call(world, play(tick));
    events += result.events.size();
    for (const auto& hit : result.query_results[0]->hits) {
      if (hit->body != bowl_body) ++rays_on_bodies;
    }
    if (result.tick % 100 == 0) {
      std::cerr << "tick " << result.tick << "  hash " << reprise::format_hash(result.hash) << "  "
                << result.bodies.size() << " bodies changed\n";
    }
  }
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;

  std::cerr << events << " contact events; " << rays_on_bodies << " of " << ticks
            << " rays hit a loose body\n";
  std::cout << std::lround(ticks / elapsed.count())
            << " ticks per second, each a round trip, hashed and recorded\n";
}

}  // namespace
}  // namespace tumble

int main(int argc, char** argv) {
  try {
    tumble::run(argc > 1 ? argv[1] : reprise::default_address);
  } catch (const std::exception& error) {
    std::cerr << "example-tumble: " << error.what() << '\n';
    return 1;
  }
}
