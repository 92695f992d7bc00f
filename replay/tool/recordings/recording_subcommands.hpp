// The subcommands that take a recording apart. Bad input throws Error.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "reprise/replay/copying.hpp"
#include "reprise/replay/replay.hpp"
#include "tool/shared/subcommands.hpp"

namespace reprise::cli {

/// A tick by its number or by a marker's name, or neither for the default.
struct TickChoice {
  std::optional<std::uint64_t> tick;
  std::optional<std::string> marker;
};

struct RecordingRequest {
  std::filesystem::path file;
  std::optional<std::filesystem::path> output;
  TickChoice from;
  TickChoice to;
  ReplayOptions replay;
  bool alone = false;
  LibraryPaths rules;
  /// Whether only the tick of `to` is needed, so that a gap before it does not matter.
  bool one_tick = false;
};

struct ExportChoice {
  std::string data;
  /// The format's name, or empty if the output's extension decides.
  std::string format;
  std::optional<std::uint64_t> every;
  /// The bodies to export. An empty list means all.
  std::vector<Id> bodies;
};

ExitStatus repair(const RecordingRequest& request, bool json);
ExitStatus cut(const RecordingRequest& request, bool json);
ExitStatus convert(const RecordingRequest& request, protocol::RecordingForm form, bool json);
/// Takes the tick of `request.to`.
ExitStatus extract(const RecordingRequest& request, bool json, bool whole);
ExitStatus export_recording(const RecordingRequest& request, const ExportChoice& choice);

using RecordingWork = std::function<void(const Recording&, TickRange)>;

/// Opens the recording and does the work on the ticks asked for. A fault or a divergence is
/// reported and becomes the status, and so does a known fault if the range runs to it by default.
/// Such a range ends at a run's first gap.
ExitStatus with_stored_recording(const RecordingRequest& request, const RecordingWork& work);
/// Does the same, but converts those ticks first if the recording is in the form Inputs.
ExitStatus with_recording(const RecordingRequest& request, const RecordingWork& work);

/// Refuses a file of another kind, with a message that names its kind.
void require_recording(const std::filesystem::path& path);
/// Attributes an error to the recording, unless it names a file already.
Error about_recording(const RecordingRequest& request, const Error& error);
void print_written(const std::filesystem::path& path, TickRange range, bool json);

/// Says on standard error that what is shown is not the recorded match.
void report_resimulated(const std::filesystem::path& path);

}  // namespace reprise::cli
