#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <numeric>

#include "platform/resident_memory.hpp"
#include "tool/shared/console.hpp"
#include "tool/shared/input.hpp"
#include "tool/shared/result_fields.hpp"
#include "tool/shared/subcommands.hpp"

namespace reprise::cli {
namespace {

using BenchClock = std::chrono::steady_clock;
using BenchMilliseconds = std::chrono::duration<double, std::milli>;

/// The time of each stage, summed over the steps, in the order in which a step takes them.
class StageTimes {
 public:
  void begin_step(BenchClock::time_point now) {
    last_ = now;
    next_ = 0;
  }
  void end_stage(std::string_view name) {
    if (next_ == stages_.size()) stages_.emplace_back(name, BenchClock::duration{});
    const BenchClock::time_point now = BenchClock::now();
    stages_[next_++].second += now - std::exchange(last_, now);
  }
  void clear() { stages_.clear(); }

  void add_to(ResultFields& fields, double ticks, double tick_ms) const {
    ResultFields means;
    std::vector<std::string> rows;
    for (const auto& [name, time] : stages_) {
      const double ms = BenchMilliseconds(time).count() / ticks;
      means.add_number(name, ms);
      rows.push_back(fmt::format("{:10} {:9.4f} {:3.0f} %", name, ms, 100 * ms / tick_ms));
    }
    fields.add_rows("stage_ms", means.json_object(), rows);
  }

 private:
  std::vector<std::pair<std::string, BenchClock::duration>> stages_;
  BenchClock::time_point last_;
  std::size_t next_ = 0;
};

/// Gives the microseconds that the work took.
template <class Work>
double microseconds_of(Work work) {
  const auto start = BenchClock::now();
  work();
  return std::chrono::duration<double, std::micro>(BenchClock::now() - start).count();
}

/// Makes an impulse such as a late input would cause. It changes the velocity of an awake body by 1
/// cm/s, and picks another body in each frame.
protocol::BatchT late_impulse(const World& past, std::uint64_t frame) {
  std::vector<Id> ids = past.changed_bodies();
  std::erase_if(ids, [&](Id id) {
    const auto body = past.body(id);
    return !body || !body->awake() || body->type() != protocol::BodyType::Dynamic;
  });
  protocol::BatchT batch;
  if (ids.empty()) return batch;
  protocol::ApplyImpulseT impulse;
  impulse.body = ids[std::size_t(frame % ids.size())];
  const double size = 0.01 * std::min(past.body_info(impulse.body)->mass, 1e9);
  impulse.impulse = std::make_unique<protocol::Vec3>(frame % 2 == 0 ? size : -size, 0, 0);
  batch.commands.push_back(std::make_unique<protocol::CommandT>());
  batch.commands[0]->action.Set(std::move(impulse));
  return batch;
}

/// Loads the input anew, and times the frames of `bench --rollback`.
void add_rollback_timings(const BenchRequest& request, ResultFields& fields) {
  Input input = Input::load(request.input, request.world, request.revision);
  World& world = input.world;
  const auto depth = static_cast<std::uint32_t>(*request.rollback);
  const auto take_tick = [&] {
    input.script.apply(world);
    input.step();
  };
  world.set_history({depth, Confirming::OnRequest});
  for (std::uint64_t done = 0; done < std::max<std::uint64_t>(request.skip, depth); ++done)
    take_tick();

  std::vector<double> frames_us;
  double save_us = 0, restore_us = 0, step_us = 0;
  std::size_t first_half_bytes = 0;
  Progress progress(input.path);
  for (std::uint64_t frame = 0; frame < request.frames; ++frame) {
    progress.update(world.tick(), static_cast<double>(frame) / static_cast<double>(request.frames));
    // The impulse is chosen before the rewind, since looking at the past would warm the caches for
    // the restore.
    const protocol::BatchT impulse = late_impulse(world, frame);
    world.save_checkpoint();
    double frame_us = microseconds_of([&] { world.rewind(world.tick() - depth); });
    restore_us += frame_us;
    input.script.rewind();
    const bool body_is_there =
        !impulse.commands.empty() && world.body(impulse.commands[0]->action.AsApplyImpulse()->body);
    if (body_is_there) frame_us += microseconds_of([&] { world.apply(impulse); });
    for (std::uint32_t done = 0; done < depth; ++done) {
      // A step hashes the world.
      const double tick_us = microseconds_of(take_tick);
      const double checkpoint_us = microseconds_of([&] { world.save_checkpoint(); });
      step_us += tick_us;
      save_us += checkpoint_us;
      frame_us += tick_us + checkpoint_us;
    }
    frames_us.push_back(frame_us);
    if (frame <= request.frames / 2) first_half_bytes = world.history_bytes();
    take_tick();
  }

  const auto frames = static_cast<double>(request.frames);
  std::ranges::sort(frames_us);
  fields.add_number("save_us", save_us / frames / depth);
  fields.add_number("restore_us", restore_us / frames);
  fields.add_number("rollback_ms", std::reduce(frames_us.begin(), frames_us.end()) / frames / 1000);
  fields.add_number("rollback_p99_ms", frames_us[(frames_us.size() * 99 + 99) / 100 - 1] / 1000);
  fields.add_number("rollback_tick_ms", step_us / frames / depth / 1000);
  fields.add_count("history_bytes", world.history_bytes());
  fields.add_count("history_bytes_halfway", first_half_bytes);
}

}  // namespace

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
  const bool avx2 = simd != Simd::Baseline && simd_available(Simd::Avx2);
  ResultFields fields;
  const double tick_ms = BenchMilliseconds(total).count() / timed_ticks;
  fields.add_number("tick_ms", tick_ms);
  fields.add_number("max_tick_ms", BenchMilliseconds(slowest).count());
  fields.add_count("ticks", ticks);
  fields.add_count("skip", request.skip);
  fields.add_count("threads", request.world.threads ? request.world.threads->threads() : 1);
  fields.add_text("simd", simd == Simd::Scalar ? "scalar" : avx2 ? "avx2" : "baseline");
  fields.add_count("simulation_revision", input.world.revision());
  fields.add_count("bodies", input.world.body_count());
  fields.add_number("mean_awake", awake_sum / timed_ticks);
  fields.add_hash("hash", hash);
  fields.add_count("peak_bytes", memory.peak_bytes());
  stages.add_to(fields, timed_ticks, tick_ms);
  if (request.rollback) add_rollback_timings(request, fields);
  print(fields.format(request.json));
  return ExitStatus::Done;
}

}  // namespace reprise::cli
