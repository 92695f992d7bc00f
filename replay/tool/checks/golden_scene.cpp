#include "tool/checks/golden_scene.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "reprise/limits.hpp"
#include "reprise/replay/file_kind.hpp"
#include "reprise/replay/recorder.hpp"
#include "reprise/replay/verify.hpp"
#include "reprise/version.hpp"
#include "tool/shared/console.hpp"
#include "tool/shared/input.hpp"
#include "platform/paths.hpp"

namespace reprise::cli {
namespace {

Trace read_golden_trace(const std::filesystem::path& path) {
  try {
    return parse_trace(read_file_as_string(path, limits::max_trace_bytes));
  } catch (const Error& error) {
    throw in_file(path, error);
  }
}

std::optional<Trace> golden_trace_if_sound(const std::filesystem::path& path) {
  try {
    return read_golden_trace(path);
  } catch (const Error&) {
    return std::nullopt;
  }
}

std::uint64_t stated_steps(const Trace& trace) {
  return trace.cut_short() ? *trace.stated_last_tick - trace.first_tick : trace.hashes.size() - 1;
}

/// A scene says how long it runs. Any other input runs for as long as its trace.
std::uint64_t golden_steps(const Input& input, const std::optional<Trace>& trace) {
  const bool says_so = detect_file_kind(input.path) == FileKind::Scene &&
                       input.path.extension() != ".gltf" && input.path.extension() != ".glb";
  return input.ticks_to_run(says_so || !trace ? std::nullopt : std::optional(stated_steps(*trace)));
}

/// Calls `on_tick` after each step.
void play_golden_scene(Input& input, std::uint64_t steps, const std::function<void()>& on_tick) {
  Progress progress(input.path);
  for (std::uint64_t done = 0; done < steps; ++done) {
    progress.update(input.world.tick(), double(done) / double(steps));
    input.script.apply(input.world);
    input.step();
    on_tick();
  }
}

void conclude(GoldenResult& result, const char* name, ExitStatus status, std::string message) {
  result.result = name;
  result.status = status;
  result.message = std::move(message);
}

}  // namespace

void check_golden_scene(const WorldOptions& options, GoldenResult& result) {
  const GoldenCase& subject = result.subject;
  Input input = Input::load(subject.input, options);
  if (!exists(status_of(subject.trace))) {
    return conclude(result, "missing", ExitStatus::BadInput,
                    shown(subject.trace) + " is missing; `reprise golden update` writes it");
  }
  const Trace trace = read_golden_trace(subject.trace);
  const std::uint64_t steps = golden_steps(input, trace);
  Progress progress(subject.input);
  Verdict verdict;
  try {
    verdict = verify_trace(
        trace, input.world, input.script,
        {.on_notice = [&](const std::string& notice) { result.notice = notice; },
         .on_progress = [&](std::uint64_t tick, double part) { progress.update(tick, part); }});
  } catch (const Error& error) {
    throw in_file(subject.trace, error);
  }
  result.ticks_matched = verdict.ticks_matched;
  result.diverged_tick = verdict.diverged_tick;
  const std::uint64_t last_tick = trace.first_tick + trace.hashes.size() - 1;
  if (verdict.outcome == Outcome::Diverged) {
    conclude(result, "diverged", ExitStatus::Diverged, verdict.cause);
  } else if (verdict.outcome != Outcome::Matched) {
    conclude(result, "cut_short", ExitStatus::CutOrDamaged, verdict.cause);
  } else if (stated_steps(trace) != steps) {
    conclude(result, "stale", ExitStatus::Diverged,
             fmt::format("the trace ends at tick {}, but the scene runs to tick {}", last_tick,
                         trace.first_tick + steps));
  } else {
    conclude(result, "matched", ExitStatus::Done,
             fmt::format("ok, ticks {} to {} match", trace.first_tick, last_tick));
  }
}

void update_golden_scene(const WorldOptions& options, GoldenResult& result) {
  const GoldenCase& subject = result.subject;
  Input input = Input::load(subject.input, options);
  const bool existed = exists(status_of(subject.trace));
  const std::optional<Trace> old = golden_trace_if_sound(subject.trace);
  if (existed && detect_file_kind(subject.trace) != FileKind::Trace) {
    throw Error(ErrorCode::AlreadyExists, shown(subject.trace), "is not a trace; remove it first");
  }
  if (old && old->precision.value_or(precision()) != precision()) {
    throw Error(ErrorCode::VersionMismatch, shown(subject.trace),
                "is of the other precision; rename or remove it first");
  }

  const std::uint64_t first_tick = input.world.tick(), steps = golden_steps(input, old);
  TraceWriter writer(open_output(subject.trace, WriteMode::Replace), first_tick + steps);
  const bool comparable = old && old->first_tick == first_tick;
  const auto add_tick = [&] {
    const std::uint64_t tick = input.world.tick(), hash = input.world.hash();
    writer.add(tick, hash);
    if (!comparable || result.diverged_tick || tick - first_tick >= old->hashes.size()) return;
    if (old->hashes[tick - first_tick] == hash) {
      ++result.ticks_matched;
    } else {
      result.diverged_tick = tick;
    }
  };
  add_tick();
  play_golden_scene(input, steps, add_tick);

  const std::string ticks = fmt::format("ticks {} to {}", first_tick, first_tick + steps);
  if (result.ticks_matched == steps + 1 && old->hashes.size() == steps + 1 &&
      old->stated_last_tick == first_tick + steps &&
      old->simulation_revision == simulation_revision) {
    return conclude(result, "unchanged", ExitStatus::Done, "unchanged, " + ticks);
  }
  writer.finish();
  const char* what = existed ? "updated" : "created";
  const std::string change =
      result.diverged_tick ? fmt::format("; the hashes change from tick {}", *result.diverged_tick)
                           : "";
  conclude(result, what, ExitStatus::Done, fmt::format("{}, {}{}", what, ticks, change));
}

void record_golden_scene(const WorldOptions& options, const std::filesystem::path& file,
                         GoldenResult& result) {
  Input input = Input::load(result.subject.input, options);
  const std::uint64_t steps = golden_steps(input, golden_trace_if_sound(result.subject.trace));
  RecorderOptions wanted;
  wanted.store_states = true;
  Recorder recorder(file, input.world, wanted);
  if (result.diverged_tick) recorder.mark(*result.diverged_tick, "diverged");
  input.world.set_observer(&recorder);
  try {
    play_golden_scene(input, steps, [] {});
  } catch (const Error& error) {
    // A refused command or a failed step is what the check has just reported.
    if (error.code() == ErrorCode::Io) throw;
  }
  input.world.set_observer(nullptr);
  recorder.finish(input.world);
  result.recording = file;
}

}  // namespace reprise::cli
