// Builds a bowl of tumbling bodies and ragdolls over the socket, then plays it a tick at a time as
// a game would. The server records it as "tumble". Usage: example-tumble [HOST:PORT]

#include <chrono>
#include <cmath>
#include <cstdint>
#include <iostream>
#include <reprise/protocol/text.hpp>
#include <reprise/remote_world.hpp>

#include "yard.hpp"

namespace tumble {
namespace {

using namespace reprise;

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

Batch opening() {
  Batch batch;
  add_yard(batch);
  for (std::uint64_t i = 0; i < debris_count; ++i)
    batch.create_body(make_debris(first_debris + i, grid_place(i, 4)));
  for (std::uint64_t i = 0; i < ragdoll_count; ++i)
    batch.create_ragdoll(
        {.position = grid_place(i * 11, 9), .first_body = first_bone + i * ids_per_ragdoll});
  return batch;
}

/// Now and then a tick kicks a ragdoll, or swaps a piece of debris for a new one overhead.
Batch play(std::uint64_t tick) {
  Batch batch;
  if (tick % 30 == 29)
    batch.apply_impulse(first_bone + tick / 30 % ragdoll_count * ids_per_ragdoll, {40, 450, 0});
  if (tick % 20 == 19) {
    const Id swapped = first_debris + tick / 20;
    batch.destroy_body(swapped);
    batch.create_body(make_debris(swapped, grid_place(tick / 20 * 3, 14)));
  }
  return batch;
}

void run(std::string_view address) {
  Client client(address);
  RemoteWorld world = RemoteWorld::create(client, "tumble", {}, "tumble");
  world.apply(opening());
  const protocol::WorldInfoT built = *client.read_state(world.name()).info;
  std::cerr << "built " << built.body_count << " bodies and " << built.joint_count << " joints\n";

  std::size_t events = 0;
  std::size_t rays_on_bodies = 0;
  const auto start = std::chrono::steady_clock::now();
  for (std::uint64_t tick = 1; tick <= ticks; ++tick) {
    world.step(1, play(tick - 1));
    events += world.read_events().size();
    for (const Hit& hit : world.cast_ray({grid_place(tick % 100, 30), {0, -40, 0}})) {
      if (hit.body != bowl_body) ++rays_on_bodies;
    }
    if (tick % 100 == 0)
      std::cerr << "tick " << tick << "  hash " << format_hash(world.hash()) << '\n';
  }
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;

  std::cerr << events << " contact events; " << rays_on_bodies << " of " << ticks
            << " rays hit a loose body\n";
  std::cout << std::lround(ticks / elapsed.count())
            << " ticks per second, each sent over the socket, hashed and recorded\n";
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
