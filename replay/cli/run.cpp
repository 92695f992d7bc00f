#include <fmt/core.h>

#include <chrono>

#include "console.hpp"
#include "input.hpp"
#include "reprise/protocol/text.hpp"
#include "run_files.hpp"
#include "state_lines.hpp"
#include "stop_signal.hpp"
#include "subcommands.hpp"

namespace reprise::cli {
namespace {

void run_ticks(const RunRequest& request, Input& input, std::uint64_t ticks, RunFiles& files) {
  const World& world = input.world;
  StateLines lines;
  Progress progress(input.path);
  for (std::uint64_t done = 0;; ++done) {
    files.add_tick();
    const bool line_due = done == ticks || (request.every && done % *request.every == 0);
    if (request.json && line_due) print(lines.take_line(world));
    if (done == ticks) return;
    if (stop_requested()) {
      throw Error(ErrorCode::Io, shown(input.path),
                  fmt::format("interrupted at tick {}", world.tick()));
    }
    progress.update(world.tick(), static_cast<double>(done) / static_cast<double>(ticks));

    input.script.apply(input.world);
    input.step();
    if (request.json) lines.note_events(world);
  }
}

std::string run_summary(const World& world, std::uint64_t ticks, double seconds) {
  std::string text = fmt::format("tick {}  hash {}  digest {}\n", world.tick(),
                                 format_hash(world.hash()), format_hash(world.digest()));
  if (ticks > 0 && seconds > 0) {
    text += fmt::format("{} in {:.3f} s, {:.0f} ticks per second; {} of {} bodies awake\n",
                        counted(ticks, "tick"), seconds, static_cast<double>(ticks) / seconds,
                        world.awake_count(), world.body_count());
  }
  return text;
}

}  // namespace

ExitStatus run(const RunRequest& request) {
  Input input = Input::load(request.input, request.world);
  const std::uint64_t ticks = input.ticks_to_run(request.ticks);
  catch_stop_signals();
  RunFiles files(request, input, input.world.tick() + ticks);

  const auto start = std::chrono::steady_clock::now();
  try {
    run_ticks(request, input, ticks, files);
  } catch (const Error&) {
    files.finish_recording_early();
    throw;
  }
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
  files.finish();
  if (!request.json) print(run_summary(input.world, ticks, elapsed.count()));
  return ExitStatus::Done;
}

}  // namespace reprise::cli
