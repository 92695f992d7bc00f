// This header makes new files from parts of a recording. Commands, hashes and states are copied as
// they are stored, so a copy still shows a divergence that the original has.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "reprise/replay/recording_cursor.hpp"

namespace reprise {

/// Writes the ticks from `first_tick` to `last_tick` as a recording of their own, in the original's
/// form and with the metadata, the rules and the markers of those ticks. If `first_tick` has no
/// keyframe, its state is simulated, which can throw the errors that Replay throws. The ticks of
/// several segments go into one file, and a gap among them throws its RecordingFault.
void cut_recording(const Recording& recording, std::uint64_t first_tick, std::uint64_t last_tick,
                   std::unique_ptr<OutputFile> output, const WorldOptions& options = {});

/// Writes a whole run as one file in the form Inputs, which leaves out the rules' own commands and
/// most keyframes, and commits it. It simulates nothing. It throws MissingRules if the run has
/// commands of rules that it does not name, and RecordingFault if it is cut short or damaged, or
/// has a gap.
void write_inputs_form(const Recording& recording, std::unique_ptr<OutputFile> output);

/// Returns the keyframe together with its geometry, as a snapshot that needs no other file. The
/// snapshot has the recording's simulation revision.
Bytes whole_snapshot(const Recording& recording, const Keyframe& keyframe);

/// A Repair is the result of `repair_recording`.
struct Repair {
  /// The first fault in the original file. It is absent if the file is intact.
  std::optional<RecordingFault> fault;
  /// The tick range of each recording that was written, in ascending order. The list is empty if no
  /// tick is intact.
  std::vector<TickRange> parts;
  /// Whether the whole file was searched. It is false if a limit on repairs ended the search early.
  bool searched_all = true;
  /// Sentences for the user about what was mended, taken from other files or found to be lost.
  std::vector<std::string> notices;
};

/// A function that opens the output file for one part of a repair. Parts are numbered from 0.
using PartOutput =
    std::function<std::unique_ptr<OutputFile>(std::size_t part, std::uint64_t first_tick)>;

/// Writes each intact range of ticks as a valid recording. The first part runs up to the first
/// fault, and a further part starts at the first usable keyframe after each damaged place. A repair
/// simulates nothing, so it accepts any simulation revision. A lost header is inferred from the
/// keyframes, and RecordingFault is thrown if there is no sound one.
Repair repair_recording(std::unique_ptr<InputFile> file, const PartOutput& open_part);

/// Repairs a file as `repair_recording` does, after correcting each record that has one flipped
/// bit, and with the help of the files beside it. Geometry that it has lost is taken from the other
/// segments of its run. A file NAME.OFFSET.dropped, which the server of release 0.1.0 cut off a
/// damaged recording, is read after the first OFFSET bytes of NAME.rpl. A file with nothing sound
/// gives a Repair without parts.
Repair repair_file(const std::filesystem::path& path, const PartOutput& open_part,
                   Disk& disk = system_disk());

/// Returns NAME.rpl for a path NAME.OFFSET.dropped, and nothing for any other.
std::optional<std::filesystem::path> recording_of_dropped(const std::filesystem::path& path);

}  // namespace reprise
