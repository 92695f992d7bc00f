#include <fmt/format.h>

#include "platform/paths.hpp"
#include "reprise/replay/file_kind.hpp"
#include "reprise/replay/recorder.hpp"
#include "reprise/replay/verify.hpp"
#include "reprise/version.hpp"
#include "tool/checks/golden.hpp"
#include "tool/checks/trace_names.hpp"
#include "tool/shared/console.hpp"
#include "tool/shared/input.hpp"

namespace reprise::cli {
namespace {

std::uint64_t stated_steps(const Trace& trace) {
  return trace.cut_short() ? *trace.stated_last_tick - trace.first_tick : trace.hashes.size() - 1;
}

/// A scene says how long it runs. Any other input runs for as long as its trace.
std::uint64_t golden_steps(const Input& input, const std::optional<Trace>& trace) {
  const bool states_its_length = detect_file_kind(input.path) == FileKind::Scene &&
                                 input.path.extension() != ".gltf" &&
                                 input.path.extension() != ".glb";
  return input.ticks_to_run(states_its_length || !trace ? std::nullopt
                                                        : std::optional(stated_steps(*trace)));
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

void set_result(GoldenResult& result, const char* name, ExitStatus status, std::string message) {
  result.result = name;
  result.status = status;
  result.message = std::move(message);
}

/// A further trace is of the revision in its name. A main one is of the revision that its scene
/// states, or else of the one that is asked for, or else of the one that it has.
Input load_golden_input(const WorldOptions& options, const std::optional<Trace>& trace,
                        std::optional<std::uint32_t> asked, GoldenResult& result) {
  const GoldenCase& golden_case = result.golden_case;
  const std::filesystem::path& path = golden_case.input;
  // It is loaded as it is first, since it may have features that the other revision lacks.
  Input input = Input::load(path, options, golden_case.revision);
  result.states_its_revision = input.stated_revision.has_value();
  if (!golden_case.revision && !result.states_its_revision) {
    if (asked && asked != input.world.revision()) input = Input::load(path, options, asked);
    if (!asked && trace && trace->simulation_revision != input.world.revision()) {
      // If the input is refused in the trace's revision, the notice says how to go on.
      if (simulates_revision(trace->simulation_revision.value_or(0)))
        result.revision = trace->simulation_revision;
      input = Input::load_for(*trace, path, options);
    }
  }
  result.revision = input.world.revision();
  return input;
}

}  // namespace

void check_golden_scene(const WorldOptions& options, GoldenResult& result) {
  const GoldenCase& golden_case = result.golden_case;
  Input input = load_golden_input(options, try_read_trace(golden_case.trace), {}, result);
  if (!exists(status_of(golden_case.trace))) {
    return set_result(
        result, "missing", ExitStatus::BadInput,
        printable_path(golden_case.trace) + " is missing; `reprise golden update` writes it");
  }
  const Trace trace = naming_file(golden_case.trace, [&] { return read_trace(golden_case.trace); });
  const std::uint64_t steps = golden_steps(input, trace);
  Progress progress(golden_case.input);
  const Verdict verdict = naming_file(golden_case.trace, [&] {
    return verify_trace(
        trace, input.world, input.script,
        {.on_notice = [&](const std::string& notice) { result.notice = notice; },
         .on_progress = [&](std::uint64_t tick, double part) { progress.update(tick, part); }});
  });
  result.ticks_matched = verdict.ticks_matched;
  result.diverged_tick = verdict.diverged_tick;
  const std::uint64_t last_tick = trace.first_tick + trace.hashes.size() - 1;
  if (verdict.outcome == Outcome::Diverged) {
    set_result(result, "diverged", ExitStatus::Diverged, verdict.cause);
  } else if (verdict.outcome != Outcome::Matched) {
    set_result(result, "cut_short", ExitStatus::CutOrDamaged, verdict.cause);
  } else if (stated_steps(trace) != steps) {
    set_result(result, "stale", ExitStatus::Diverged,
               fmt::format("the trace ends at tick {}, but the scene runs to tick {}", last_tick,
                           trace.first_tick + steps));
  } else {
    set_result(result, "matched", ExitStatus::Done,
               fmt::format("ok, ticks {} to {} match", trace.first_tick, last_tick));
  }
}

void update_golden_scene(const WorldOptions& options, std::optional<std::uint32_t> revision,
                         GoldenResult& result) {
  const GoldenCase& golden_case = result.golden_case;
  const std::optional<Trace> old = try_read_trace(golden_case.trace);
  Input input = load_golden_input(options, old, revision, result);
  if (revision && revision != input.world.revision() && !golden_case.revision) {
    result.notice = fmt::format("the scene states simulation revision {}, so it stays in that one",
                                input.world.revision());
  }
  const bool existed = exists(status_of(golden_case.trace));
  if (existed && detect_file_kind(golden_case.trace) != FileKind::Trace) {
    throw Error(ErrorCode::AlreadyExists, printable_path(golden_case.trace),
                "is not a trace; remove it first");
  }
  if (old && old->precision.value_or(precision()) != precision()) {
    throw Error(ErrorCode::VersionMismatch, printable_path(golden_case.trace),
                "is of the other precision; rename or remove it first");
  }

  const std::uint64_t first_tick = input.world.tick(),
                      steps =
                          golden_steps(input, old ? old : try_read_trace(trace_beside(input.path)));
  TraceWriter writer(open_output(golden_case.trace, WriteMode::Replace), first_tick + steps,
                     input.world.revision());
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
      old->simulation_revision == input.world.revision()) {
    return set_result(result, "unchanged", ExitStatus::Done, "unchanged, " + ticks);
  }
  writer.finish();
  const char* what = existed ? "updated" : "created";
  std::string change;
  if (old && old->simulation_revision && old->simulation_revision != input.world.revision()) {
    change = fmt::format("; moved from revision {} to {}", *old->simulation_revision,
                         input.world.revision());
  }
  if (result.diverged_tick)
    change += fmt::format("; the hashes change from tick {}", *result.diverged_tick);
  set_result(result, what, ExitStatus::Done, fmt::format("{}, {}{}", what, ticks, change));
}

void record_golden_scene(const WorldOptions& options, const std::filesystem::path& file,
                         GoldenResult& result) {
  Input input = Input::load(result.golden_case.input, options, result.revision);
  const std::uint64_t steps = golden_steps(input, try_read_trace(result.golden_case.trace));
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
