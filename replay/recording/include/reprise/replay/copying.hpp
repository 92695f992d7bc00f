// New files from the parts of a recording. Commands, hashes and states are copied as they are
// stored, so a copy still shows a divergence that the original has.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "reprise/replay/recording_cursor.hpp"

namespace reprise {

/// Writes the ticks from `first_tick` to `last_tick` as a recording of their own, with the metadata
/// and their markers. Unless `first_tick` has a keyframe, its state is simulated, which throws what
/// Replay throws.
void cut_recording(const Recording& recording, std::uint64_t first_tick, std::uint64_t last_tick,
                   std::unique_ptr<OutputFile> output, const WorldOptions& options = {});

/// The keyframe with its geometry: a snapshot that needs no other file, of the file's revision.
Bytes whole_snapshot(const Recording& recording, const Keyframe& keyframe);

struct TickRange {
  std::uint64_t first_tick = 0;
  std::uint64_t last_tick = 0;
};

struct Repair {
  /// The original's first. Absent if it is sound.
  std::optional<RecordingFault> fault;
  /// The recordings written, in the order of their ticks. None if nothing is sound.
  std::vector<TickRange> parts;
  /// False if one of a repair's limits ended the search before the file did.
  bool searched_all = true;
};

/// Opens the file of a part, counted from 0.
using PartOutput =
    std::function<std::unique_ptr<OutputFile>(std::size_t part, std::uint64_t first_tick)>;

/// Writes each sound stretch as a clean recording: the one up to the first fault, then one from the
/// first usable keyframe after each damaged place. It simulates nothing, so it takes any revision.
/// Throws RecordingFault if the header is lost.
Repair repair_recording(std::unique_ptr<InputFile> file, const PartOutput& open_part);

}  // namespace reprise
