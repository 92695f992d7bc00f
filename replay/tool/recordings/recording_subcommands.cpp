#include "tool/recordings/recording_subcommands.hpp"

#include <fmt/format.h>

#include "reprise/limits.hpp"
#include "reprise/protocol/text.hpp"
#include "tool/shared/console.hpp"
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

TickRange chosen_range(const Recording& recording, const RecordingRequest& request) {
  const TickRange range = {chosen_tick(recording, request.from, recording.first_tick()),
                           chosen_tick(recording, request.to, recording.last_tick())};
  recording.require_tick(range.first_tick);
  recording.require_tick(range.last_tick);
  if (range.first_tick <= range.last_tick) return range;
  throw Error(ErrorCode::InvalidValue, "",
              fmt::format("--from {} comes after --to {}", range.first_tick, range.last_tick));
}

void print_written(const std::filesystem::path& path, TickRange range, bool json) {
  ResultFields fields;
  fields.add_text("file", path.string());
  fields.add_count("first_tick", range.first_tick);
  fields.add_count("last_tick", range.last_tick);
  print(json ? fields.format(true)
             : fmt::format("{}: ticks {} to {}\n", printable_path(path), range.first_tick,
                           range.last_tick));
}

/// Attributes an error to the recording, unless it names a file already.
Error about_recording(const RecordingRequest& request, const Error& error) {
  const bool names_a_file = !error.field().empty() && error.code() != ErrorCode::VersionMismatch;
  return names_a_file ? error : in_file(request.file, error);
}

/// A file of another kind is refused with a message that names its kind.
std::unique_ptr<InputFile> open_recording_file(const std::filesystem::path& path) {
  std::unique_ptr<InputFile> file = open_input(path);
  const FileKind kind = detect_file_kind(path);
  if (kind == FileKind::Recording || file->size() == 0) return file;
  throw Error(ErrorCode::InvalidValue, printable_path(path),
              kind == FileKind::Unknown
                  ? "is not a recording"
                  : fmt::format("is a {}, not a recording", file_kind_name(kind)));
}

}  // namespace

ExitStatus with_recording(const RecordingRequest& request,
                          const std::function<void(const Recording&, TickRange)>& work) {
  try {
    const Recording recording = Recording::open(open_recording_file(request.file));
    work(recording, chosen_range(recording, request));
    const std::optional<RecordingFault>& fault = recording.fault();
    if (!fault || request.to.tick || request.to.marker) return ExitStatus::Done;
    report(fmt::format("{}; the last whole tick is {}", in_file(request.file, *fault).what(),
                       recording.last_tick()));
    return ExitStatus::CutOrDamaged;
  } catch (const RecordingFault& fault) {
    report(fmt::format("{}; `reprise repair` saves what is sound",
                       in_file(request.file, fault).what()));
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

void report_resimulated(const std::filesystem::path& path) {
  report(printable_path(path) +
         ": re-simulated by this build; this is not the match that was recorded");
}

ExitStatus cut(const RecordingRequest& request, bool json) {
  return with_recording(request, [&](const Recording& recording, TickRange range) {
    const std::filesystem::path& output = request.output.value();
    cut_recording(recording, range.first_tick, range.last_tick,
                  open_checked_output("--output", output, FileKind::Recording, request.file),
                  request.replay.world);
    print_written(output, range, json);
  });
}

ExitStatus repair(const RecordingRequest& request, bool json) {
  std::vector<std::filesystem::path> paths;
  const auto open_part = [&](std::size_t part, std::uint64_t first_tick) {
    std::filesystem::path& path = paths.emplace_back(request.output.value());
    if (part > 0) {
      path.replace_extension(fmt::format(".from-{}{}", first_tick, path.extension().string()));
    }
    return open_checked_output("--output", path, FileKind::Recording, request.file);
  };
  Repair done;
  try {
    done = repair_recording(open_recording_file(request.file), open_part);
  } catch (const RecordingFault& fault) {
    done.fault = fault;
  } catch (const Error& error) {
    throw about_recording(request, error);
  }
  if (done.fault) {
    report(in_file(request.file, *done.fault).what() +
           std::string(done.parts.empty() ? "; no tick is sound, so nothing is written" : ""));
  }
  for (std::size_t i = 0; i < done.parts.size(); ++i) print_written(paths[i], done.parts[i], json);
  if (!done.searched_all) {
    report(fmt::format("{}: too damaged to search to its end; a repair writes at most {} files",
                       printable_path(request.file), limits::max_salvaged_parts));
  }
  return done.parts.empty() || !done.searched_all ? ExitStatus::CutOrDamaged : ExitStatus::Done;
}

}  // namespace reprise::cli
