#include "tool/recordings/recording_subcommands.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "platform/process.hpp"
#include "reprise/protocol/text.hpp"
#include "tool/shared/console.hpp"
#include "tool/shared/input.hpp"
#include "tool/shared/output_paths.hpp"
#include "tool/shared/result_fields.hpp"

namespace reprise::cli {
namespace {

std::uint64_t chosen_tick(const Recording& recording, const TickChoice& choice,
                          std::uint64_t by_default) {
  if (!choice.marker) return choice.tick.value_or(by_default);
  std::optional<std::uint64_t> found;
  for (const protocol::MarkerT& marker : recording.markers()) {
    if (marker.name != *choice.marker) continue;
    if (found && *found != marker.tick) {
      throw Error(ErrorCode::InvalidValue, "",
                  fmt::format("the marker {} is on ticks {} and {}; give the tick's number",
                              excerpt(marker.name), *found, marker.tick));
    }
    found = marker.tick;
  }
  if (found) return *found;
  throw Error(ErrorCode::NotFound, "",
              "there is no marker " + excerpt(*choice.marker) + "; `reprise info` lists them");
}

bool is_given(const TickChoice& choice) { return choice.tick || choice.marker; }

/// Returns the last tick that can be reached from this one.
std::uint64_t end_of_range_from(const Recording& recording, std::uint64_t tick) {
  for (const TickRange& range : recording.tick_ranges()) {
    if (tick <= range.last_tick) return range.last_tick;
  }
  return recording.last_tick();
}

/// Returns the known fault that has shortened a range which the user left open.
std::optional<RecordingFault> fault_at_open_end(const Recording& recording, TickRange range,
                                                const RecordingRequest& request) {
  for (const RecordingGap& gap : recording.gaps()) {
    if (gap.next_tick > range.last_tick && !is_given(request.to)) return gap.fault;
    const bool leads = gap.next_tick == recording.first_tick();
    if (leads && !is_given(request.from) && !request.one_tick) return gap.fault;
  }
  return is_given(request.to) ? std::nullopt : recording.fault();
}

TickRange chosen_range(const Recording& recording, const RecordingRequest& request) {
  const std::uint64_t first = chosen_tick(recording, request.from, recording.first_tick());
  const std::uint64_t end =
      request.one_tick ? recording.last_tick() : end_of_range_from(recording, first);
  const TickRange range = {first, chosen_tick(recording, request.to, end)};
  recording.require_tick(range.first_tick);
  recording.require_tick(range.last_tick);
  if (range.first_tick <= range.last_tick) return range;
  throw Error(ErrorCode::InvalidValue, "",
              fmt::format("--from {} comes after --to {}", range.first_tick, range.last_tick));
}

Recording open_recording(const RecordingRequest& request) {
  const SegmentPaths segments = segments_to_read(request.file, request.alone);
  if (segments.size() == 1) require_recording(request.file);
  if (segments.size() > 1 && request.output) refuse_overwriting_segment(*request.output, segments);
  return Recording::open(segments);
}

/// A fault is the more urgent news than missing rules, so it decides the status.
void work_or_report_fault(const RecordingRequest& request, const Recording& recording,
                          TickRange range, const RecordingWork& work) {
  try {
    work(recording, range);
  } catch (const MissingRules& missing) {
    if (!recording.fault()) throw;
    report(in_file(request.file, missing).what());
    throw RecordingFault(*recording.fault());
  }
}

ConversionOptions requested_conversion(const RecordingRequest& request) {
  std::vector<NamedRules> rules = load_rules_and_warn(request.rules);
  // A conversion has a temporary file to remove.
  if (!rules.empty()) catch_stop_signals();
  return conversion_of(request.file, request.replay.world, std::move(rules));
}

std::unique_ptr<OutputFile> open_recording_output(const RecordingRequest& request) {
  return open_checked_output("--output", request.output.value(), FileKind::Recording, request.file);
}

}  // namespace

void print_written(const std::filesystem::path& path, TickRange range, bool json) {
  ResultFields fields;
  fields.add_text("file", path.string());
  fields.add_count("first_tick", range.first_tick);
  fields.add_count("last_tick", range.last_tick);
  print(json ? fields.format(true)
             : fmt::format("{}: ticks {} to {}\n", printable_path(path), range.first_tick,
                           range.last_tick));
}

Error about_recording(const RecordingRequest& request, const Error& error) {
  const bool names_a_file = !error.field().empty() && error.code() != ErrorCode::VersionMismatch;
  return names_a_file ? error : in_file(request.file, error);
}

void require_recording(const std::filesystem::path& path) {
  const FileKind kind = detect_file_kind(path);
  if (kind == FileKind::Recording || open_input(path)->size() == 0) return;
  throw Error(ErrorCode::InvalidValue, printable_path(path),
              recording_of_dropped(path) ? "is not a recording; `reprise repair` makes one of it"
              : kind == FileKind::Unknown
                  ? "is not a recording"
                  : fmt::format("is a {}, not a recording", file_kind_name(kind)));
}

ExitStatus with_stored_recording(const RecordingRequest& request, const RecordingWork& work) {
  try {
    const Recording recording = open_recording(request);
    const TickRange range = chosen_range(recording, request);
    work_or_report_fault(request, recording, range, work);
    const std::optional<RecordingFault> fault = fault_at_open_end(recording, range, request);
    if (!fault) return ExitStatus::Done;
    report(
        in_file(request.file, *fault).what() +
        (recording.gaps().empty() || request.one_tick
             ? fmt::format("; the last whole tick is {}", range.last_tick)
             : fmt::format("; only ticks {} to {} were read", range.first_tick, range.last_tick)));
    return ExitStatus::CutOrDamaged;
  } catch (const RecordingFault& fault) {
    report(in_file(request.file, fault).what() +
           std::string(fault.is_broken_link() ? "" : "; `reprise repair` saves what is sound"));
    return ExitStatus::CutOrDamaged;
  } catch (const Divergence& divergence) {
    report(fmt::format("{}; `reprise verify` says more", in_file(request.file, divergence).what()));
    return ExitStatus::Diverged;
  } catch (const Error& error) {
    if (error.field() != "simulation_revision") throw about_recording(request, error);
    throw Error(error.code(), printable_path(request.file),
                fmt::format("{}. Its commands, keyframes and stored states can be read; `extract` "
                            "and `export` simulate the rest with --resimulate",
                            error.what()));
  }
}

ExitStatus with_recording(const RecordingRequest& request, const RecordingWork& work) {
  return with_stored_recording(request, [&](const Recording& recording, TickRange range) {
    // A tick's commands are stored with the step that follows them.
    const TickRange needed =
        request.one_tick
            ? TickRange{range.last_tick, range.last_tick}
            : TickRange{range.first_tick, std::min(range.last_tick + 1, recording.last_tick())};
    work(open_full_form(recording, needed, requested_conversion(request)), range);
  });
}

void report_resimulated(const std::filesystem::path& path) {
  report(printable_path(path) +
         ": re-simulated by this build; this is not the match that was recorded");
}

ExitStatus cut(const RecordingRequest& request, bool json) {
  return with_stored_recording(request, [&](const Recording& recording, TickRange range) {
    write_full_form(recording, range, open_recording_output(request),
                    requested_conversion(request));
    print_written(*request.output, range, json);
  });
}

ExitStatus convert(const RecordingRequest& request, protocol::RecordingForm form, bool json) {
  if (form == protocol::RecordingForm::Full) return cut(request, json);
  return with_stored_recording(request, [&](const Recording& recording, TickRange range) {
    if (request.rules.empty()) {
      write_inputs_form(recording, open_recording_output(request));
    } else {
      write_checked_inputs_form(recording, open_recording_output(request),
                                requested_conversion(request));
    }
    print_written(*request.output, range, json);
  });
}

}  // namespace reprise::cli
