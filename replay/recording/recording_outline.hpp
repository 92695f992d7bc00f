// Where things are in a recording: what its index says, or what a scan finds.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "recording/recording_reader.hpp"

namespace reprise {

/// A place and the offset by which its record must end. Bounding every read so keeps a forged index
/// from having the same bytes read over and over.
struct RecordSpan {
  protocol::RecordPlace place;
  std::uint64_t end_offset = 0;
};

struct RecordingOutline {
  std::shared_ptr<const InputFile> file;
  protocol::RecordingHeaderT header;
  /// Has no keyframe if the file fails before its starting state.
  protocol::RecordingIndexT index;
  /// By content hash.
  std::map<std::uint64_t, RecordSpan> geometry;
  std::uint64_t last_tick = 0;
  /// Where the index starts, or the first record that cannot be used.
  std::uint64_t end_offset = 0;
  std::optional<RecordingFault> fault;

  /// The rest is known only to a scan. Where a recorder can go on: after the last whole tick and
  /// the owner's batches that follow it.
  protocol::RecordPlace append_place;
  /// Of the End record.
  std::uint64_t checksum = 0;

  /// The last keyframe that is not after the tick.
  const protocol::IndexEntry& keyframe_for(std::uint64_t tick) const;
  bool has_geometry_of(const protocol::Snapshot& keyframe) const;
  std::vector<std::uint8_t> geometry_data(std::uint64_t content_hash) const;
};

/// Reads the marker that an index places there. Throws RecordingFault.
protocol::MarkerT read_marker(const RecordingOutline& outline, const RecordSpan& span);

using EntryVisitor = std::function<void(const RecordingEntry&)>;

/// Reads and checks every record, and shows each sound one to `visit`. Throws RecordingFault only
/// if there is no header, and Error (VersionMismatch) if the format is not this build's.
RecordingOutline scan_outline(std::shared_ptr<const InputFile> file,
                              const EntryVisitor& visit = {});
/// Reads the header, the index and the end, and scans if one of the last two is not sound.
RecordingOutline read_outline(std::shared_ptr<const InputFile> file);

/// The End record, whose size is always the same.
flatbuffers::DetachedBuffer pack_recording_end(std::uint64_t last_tick,
                                               protocol::RecordPlace index);

}  // namespace reprise
