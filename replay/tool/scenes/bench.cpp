#include <fmt/format.h>

#include <algorithm>
#include <chrono>

#include "platform/command_line.hpp"
#include "platform/resident_memory.hpp"
#include "reprise/best_simd.hpp"
#include "tool/scenes/bench_rollback.hpp"
#include "tool/scenes/stage_times.hpp"
#include "tool/shared/console.hpp"
#include "tool/shared/input.hpp"
#include "tool/shared/result_fields.hpp"
#include "tool/shared/subcommands.hpp"

namespace reprise::cli {

ExitStatus bench(const BenchRequest& request) {
  const ResidentMemory memory;
  StageTimes stages;
  WorldOptions options = request.world;
  options.on_stage_end = [&](std::string_view name) { stages.end_stage(name); };
  Input input = Input::load(request.input, options, request.revision);
  ResidentMemory::forget_peak();
  const std::uint64_t ticks = input.ticks_to_run(request.ticks);
  if (ticks <= request.skip) {
    throw Error(ErrorCode::InvalidValue, "--skip",
                fmt::format("leaving out {} of {} leaves none to time", request.skip,
                            count_with_noun(ticks, "tick")));
  }

  BenchClock::duration total = {};
  BenchClock::duration slowest = {};
  double awake_sum = 0;
  std::uint64_t hash = 0;
  Progress progress(input.path);
  for (std::uint64_t done = 0; done < ticks; ++done) {
    progress.update(input.world.tick(), static_cast<double>(done) / static_cast<double>(ticks));
    input.script.apply(input.world);
    if (done == request.skip) stages.clear();
    const BenchClock::time_point start = BenchClock::now();
    stages.begin_step(start);
    input.step();
    hash = input.world.hash();
    const BenchClock::duration elapsed = BenchClock::now() - start;
    if (done < request.skip) continue;
    total += elapsed;
    slowest = std::max(slowest, elapsed);
    awake_sum += static_cast<double>(input.world.awake_count());
  }

  const auto timed_ticks = static_cast<double>(ticks - request.skip);
  const Simd simd = request.world.simd;
  ResultFields fields;
  const double tick_ms = BenchMilliseconds(total).count() / timed_ticks;
  fields.add_number("tick_ms", tick_ms);
  fields.add_number("max_tick_ms", BenchMilliseconds(slowest).count());
  fields.add_count("ticks", ticks);
  fields.add_count("skip", request.skip);
  fields.add_count("threads", request.world.threads ? request.world.threads->threads() : 1);
  fields.add_text("simd", simd_name(simd == Simd::Best ? best_simd() : simd));
  fields.add_count("simulation_revision", input.world.revision());
  fields.add_count("bodies", input.world.body_count());
  fields.add_number("mean_awake", awake_sum / timed_ticks);
  fields.add_hash("hash", hash);
  fields.add_count("peak_bytes", memory.peak_bytes());
  stages.add_to(fields, "stage_ms", timed_ticks, tick_ms);
  if (request.rollback) add_rollback_timings(request, fields);
  print(fields.format(request.json));
  return ExitStatus::Done;
}

}  // namespace reprise::cli
