// The `bench` and `run` commands of a peer's driver, which answer as those of `reprise` do.
#include <CLI/CLI.hpp>
#include <chrono>
#include <iostream>
#include <nlohmann/json.hpp>

#include "peer.hpp"

namespace reprise::bench {
namespace {

void print_tick_time(const Scene& scene, Peer& peer, std::uint64_t skip) {
  if (skip >= scene.ticks) throw std::runtime_error("--skip leaves no tick to time");
  for (std::uint64_t tick = 0; tick < skip; ++tick) peer.step();
  const auto start = std::chrono::steady_clock::now();
  for (std::uint64_t tick = skip; tick < scene.ticks; ++tick) peer.step();
  const std::chrono::duration<double, std::milli> time = std::chrono::steady_clock::now() - start;
  std::cout << nlohmann::json{{"tick_ms", time.count() / double(scene.ticks - skip)}} << '\n';
}

void print_state(const Scene& scene, const Peer& peer, std::uint64_t tick) {
  nlohmann::json line{{"tick", tick}, {"bodies", nlohmann::json::array()}};
  for (std::size_t i = 0; i < scene.bodies.size(); ++i) {
    const BodyState state = peer.state(i);
    line["bodies"].push_back({{"id", scene.bodies[i].id},
                              {"type", scene.bodies[i].type},
                              {"awake", state.awake},
                              {"position", state.pose.position},
                              {"rotation", state.pose.rotation},
                              {"linear_velocity", state.linear_velocity},
                              {"angular_velocity", state.angular_velocity}});
  }
  std::cout << line << '\n';
}

void print_states(const Scene& scene, Peer& peer, std::uint64_t every) {
  for (std::uint64_t tick = 0; tick < scene.ticks; ++tick) {
    if (every != 0 && tick % every == 0) print_state(scene, peer, tick);
    peer.step();
  }
  print_state(scene, peer, scene.ticks);
}

int run_driver(int argc, char** argv) {
  std::string path;
  std::optional<std::uint64_t> ticks;
  unsigned threads = 1;
  std::uint64_t skip = 1;
  std::uint64_t every = 0;

  CLI::App app("Runs a benchmark scene on a peer engine.");
  app.require_subcommand(1);
  CLI::App* const bench = app.add_subcommand("bench", "Print the mean time of a tick");
  CLI::App* const run = app.add_subcommand("run", "Print the final state of the bodies");
  for (CLI::App* const command : {bench, run}) {
    command->add_option("SCENE", path, "Scene JSON")->required()->check(CLI::ExistingFile);
    command->add_option("--ticks", ticks, "How long to run, if not as the scene says");
    command->add_option("--threads", threads, "Default 1")->check(CLI::Range(1, 64));
    command->add_flag("--json")->description("The output is always JSON");
  }
  bench->add_option("--skip", skip, "Ticks to leave out of the mean; default 1");
  run->add_option("--every", every, "Also print the first tick and each Nth after it");
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }

  Scene scene = read_scene(path);
  scene.ticks = ticks.value_or(scene.ticks);
  const std::unique_ptr<Peer> peer = load_peer(scene, threads);
  if (bench->parsed()) {
    print_tick_time(scene, *peer, skip);
  } else {
    print_states(scene, *peer, every);
  }
  return 0;
}

}  // namespace
}  // namespace reprise::bench

int main(int argc, char** argv) {
  try {
    return reprise::bench::run_driver(argc, argv);
  } catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 2;
  }
}
