#include <fmt/core.h>

#include <algorithm>
#include <chrono>

#include "console.hpp"
#include "facts.hpp"
#include "input.hpp"
#include "rollback_bench.hpp"
#include "subcommands.hpp"

namespace reprise::cli {

ExitStatus bench(const BenchRequest& request) {
  using Clock = std::chrono::steady_clock;
  using Milliseconds = std::chrono::duration<double, std::milli>;

  Input input = Input::load(request.input, request.world);
  const std::uint64_t ticks = input.ticks_to_run(request.ticks);
  if (ticks <= request.skip) {
    throw Error(ErrorCode::InvalidValue, "--skip",
                fmt::format("leaving out {} of {} leaves none to time", request.skip,
                            counted(ticks, "tick")));
  }

  Clock::duration total = {};
  Clock::duration slowest = {};
  double awake_sum = 0;
  std::uint64_t hash = 0;
  Progress progress(input.path);
  for (std::uint64_t done = 0; done < ticks; ++done) {
    progress.update(input.world.tick(), static_cast<double>(done) / static_cast<double>(ticks));
    input.script.apply(input.world);
    const Clock::time_point start = Clock::now();
    input.step();
    hash = input.world.hash();
    const Clock::duration elapsed = Clock::now() - start;
    if (done < request.skip) continue;
    total += elapsed;
    slowest = std::max(slowest, elapsed);
    awake_sum += static_cast<double>(input.world.awake_count());
  }

  const auto timed_ticks = static_cast<double>(ticks - request.skip);
  const Simd simd = request.world.simd;
  const bool avx2 = simd != Simd::Baseline && simd_available(Simd::Avx2);
  Facts facts;
  facts.add_number("tick_ms", Milliseconds(total).count() / timed_ticks);
  facts.add_number("max_tick_ms", Milliseconds(slowest).count());
  facts.add_count("ticks", ticks);
  facts.add_count("skip", request.skip);
  facts.add_count("threads", request.world.threads ? request.world.threads->threads() : 1);
  facts.add_text("simd", simd == Simd::Scalar ? "scalar" : avx2 ? "avx2" : "baseline");
  facts.add_count("bodies", input.world.body_count());
  facts.add_number("mean_awake", awake_sum / timed_ticks);
  facts.add_hash("hash", hash);
  if (request.rollback) add_rollback_facts(request, facts);
  print(facts.format(request.json));
  return ExitStatus::Done;
}

}  // namespace reprise::cli
