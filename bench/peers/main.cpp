// The commands of a peer's driver. `bench` and `run` answer as those of `reprise` do, and `query`
// as bench-queries does.
#include <CLI/CLI.hpp>
#include <chrono>
#include <iostream>
#include <nlohmann/json.hpp>
#include <numeric>

#include "peer.hpp"
#include "platform/resident_memory.hpp"

namespace reprise::bench {
namespace {

using Clock = std::chrono::steady_clock;

double milliseconds_since(Clock::time_point start) {
  return std::chrono::duration<double, std::milli>(Clock::now() - start).count();
}

void apply_script(const Scene& scene, Peer& peer, std::uint64_t tick) {
  if (const auto due = scene.script.find(tick); due != scene.script.end()) {
    for (const Command& command : due->second) peer.apply(command);
  }
}

/// As in `reprise bench`, the script is not timed.
double tick_ms(const Scene& scene, Peer& peer, std::uint64_t skip) {
  if (skip >= scene.ticks) throw std::runtime_error("--skip leaves no tick to time");
  double total_ms = 0;
  for (std::uint64_t tick = 0; tick < scene.ticks; ++tick) {
    apply_script(scene, peer, tick);
    const Clock::time_point start = Clock::now();
    peer.step();
    if (tick >= skip) total_ms += milliseconds_since(start);
  }
  return total_ms / double(scene.ticks - skip);
}

/// The milliseconds of the frames of `reprise bench --rollback`, in ascending order. They are
/// without a hash, since the peers have none.
std::vector<double> rollback_frames(const Scene& scene, Peer& peer, std::uint64_t skip,
                                    std::uint64_t depth, std::size_t frames) {
  if (!scene.script.empty() || !scene.characters.empty()) {
    throw std::runtime_error("--rollback: the drivers do not rewind scripts or characters");
  }
  std::vector<std::vector<std::byte>> ring(depth + 1);
  std::uint64_t tick = 0;
  const auto take_tick = [&] {
    peer.step();
    peer.save(ring[++tick % ring.size()]);
  };
  peer.save(ring[0]);
  while (tick < std::max(skip, depth)) take_tick();

  std::vector<double> frames_ms;
  for (std::size_t frame = 0; frame < frames; ++frame) {
    std::vector<std::size_t> awake;
    for (std::size_t body = 0; body < scene.bodies.size(); ++body) {
      if (scene.bodies[body].type == "dynamic" && peer.state(body).awake) awake.push_back(body);
    }
    const Clock::time_point start = Clock::now();
    tick -= depth;
    peer.restore(ring[tick % ring.size()]);
    if (!awake.empty()) peer.nudge(awake[frame % awake.size()], frame % 2 == 0 ? 0.01F : -0.01F);
    for (std::uint64_t done = 0; done < depth; ++done) take_tick();
    frames_ms.push_back(milliseconds_since(start));
    take_tick();
  }
  std::ranges::sort(frames_ms);
  return frames_ms;
}

void print_state(const Scene& scene, const Peer& peer, std::uint64_t tick) {
  nlohmann::json line{{"tick", tick}, {"bodies", nlohmann::json::array()}};
  const std::size_t bodies = scene.bodies.size();
  for (std::size_t i = 0; i < bodies + scene.characters.size(); ++i) {
    const BodyState state = peer.state(i);
    line["bodies"].push_back(
        {{"id", i < bodies ? scene.bodies[i].id : scene.characters[i - bodies].id},
         {"type", i < bodies ? scene.bodies[i].type : "dynamic"},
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
    apply_script(scene, peer, tick);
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
  std::uint64_t depth = 0;
  std::size_t frames = 30;
  std::string list;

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
  bench->add_option("--rollback", depth, "Also time frames that redo this many ticks");
  bench->add_option("--frames", frames, "How many; default 30")->check(CLI::PositiveNumber);
  CLI::App* const query = app.add_subcommand("query", "Print the times and hits of queries");
  query->add_option("SCENE", path, "Scene JSON")->required()->check(CLI::ExistingFile);
  query->add_option("LIST", list, "A query on each line")->required()->check(CLI::ExistingFile);
  run->add_option("--every", every, "Also print the first tick and each Nth after it");
  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : 2;
  }

  const ResidentMemory memory;
  Scene scene = read_scene(path);
  scene.ticks = ticks.value_or(scene.ticks);
  std::unique_ptr<Peer> peer = load_peer(scene, threads);
  if (run->parsed()) {
    print_states(scene, *peer, every);
    return 0;
  }
  if (query->parsed()) {
    peer->time_queries(read_queries(list));
    return 0;
  }
  scene = {.ticks = scene.ticks, .script = std::move(scene.script)};
  ResidentMemory::forget_peak();
  nlohmann::json figures{{"tick_ms", tick_ms(scene, *peer, skip)}};
  figures["peak_bytes"] = memory.peak_bytes();
  if (depth > 0) {
    peer.reset();
    scene = read_scene(path);
    const auto times = rollback_frames(scene, *load_peer(scene, threads), skip, depth, frames);
    figures["rollback_ms"] = std::reduce(times.begin(), times.end()) / double(frames);
    figures["rollback_p99_ms"] = times[(frames * 99 + 99) / 100 - 1];
  }
  std::cout << figures << '\n';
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
