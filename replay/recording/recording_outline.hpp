// The index of a recording, as it is stored in the file or as a scan rebuilds it.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "recording/recording_reader.hpp"

namespace reprise {

/// A record's position and the offset by which it must end. Bounding every read in this way keeps a
/// forged index from having the same bytes read over and over.
struct RecordSpan {
  protocol::RecordPlace place;
  std::uint64_t end_offset = 0;
};

struct RecordingOutline {
  std::shared_ptr<const InputFile> file;
  protocol::RecordingHeaderT header;
  /// The index has no keyframe if the file is unreadable before the end of its starting state.
  protocol::RecordingIndexT index;
  /// The geometry records, by content hash.
  std::map<std::uint64_t, RecordSpan> geometry;
  std::uint64_t last_tick = 0;
  /// The offset of the index, or of the first record that cannot be used.
  std::uint64_t end_offset = 0;
  std::optional<RecordingFault> fault;

  /// The position at which a recorder can append, which is after the last complete tick and the
  /// owner's batches that follow it. Only a scan sets this.
  protocol::RecordPlace append_place;
  /// The checksum of the End record, or 0 if the file does not end cleanly.
  std::uint64_t checksum = 0;

  /// Returns the last keyframe that is not after the tick.
  const protocol::IndexEntry& keyframe_for(std::uint64_t tick) const;
  bool has_geometry_of(const protocol::Snapshot& keyframe) const;
  std::vector<std::uint8_t> geometry_data(std::uint64_t content_hash) const;
};

/// Reads the marker that an index places there. Throws RecordingFault.
protocol::MarkerT read_marker(const RecordingOutline& outline, const RecordSpan& span);

/// Reads only the header. It throws what `scan_outline` throws.
protocol::RecordingHeaderT read_recording_header(std::shared_ptr<const InputFile> file);
/// Returns the checksum that the file's End record states, or 0 if it has none. The answer is not
/// verified.
std::uint64_t claimed_end_checksum(const InputFile& file);

using EntryVisitor = std::function<void(const RecordingEntry&)>;

/// Reads and checks every record, and passes each valid one to `visit`. Throws RecordingFault only
/// if there is no header, and Error (VersionMismatch) if the format is not this build's.
RecordingOutline scan_outline(std::shared_ptr<const InputFile> file,
                              const EntryVisitor& visit = {});
/// Reads the header, the index and the End record, and scans the file if either of the last two is
/// invalid.
RecordingOutline read_outline(std::shared_ptr<const InputFile> file);

/// Packs the End record, whose size is always the same.
flatbuffers::DetachedBuffer pack_recording_end(std::uint64_t last_tick,
                                               protocol::RecordPlace index);

}  // namespace reprise
