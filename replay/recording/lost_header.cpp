#include "recording/lost_header.hpp"

#include <algorithm>
#include <utility>

#include "recording/log_search.hpp"
#include "reprise/limits.hpp"
#include "reprise/replay/versions.hpp"
#include "reprise/version.hpp"

namespace reprise {
namespace {

using protocol::RecordKind;

/// A geometry that follows the header starts within this many bytes.
constexpr std::size_t header_search_bytes = 2 * limits::max_metadata_bytes;

/// Returns the payload of the record that ends at `follower`, if it is a geometry with a sound
/// frame. The payload itself may be wrong.
std::optional<Bytes> unchecked_geometry_before(const InputFile& file,
                                               const protocol::RecordPlace& follower) {
  Bytes start(
      static_cast<std::size_t>(std::min<std::uint64_t>(follower.offset(), header_search_bytes)));
  start.resize(file.read_at(0, start));
  for (std::size_t offset = 0; offset + log_frame_bytes <= start.size(); ++offset) {
    LogFrameBytes bytes = {};
    std::copy_n(start.data() + offset, bytes.size(), bytes.begin());
    std::optional<LogFrame> frame = decode_frame(bytes);
    if (!frame || frame->kind != RecordKind::Geometry ||
        frame->checksum != follower.previous_checksum() ||
        frame->stored_bytes > limits::max_record_bytes ||
        offset + log_frame_bytes + frame->stored_bytes != follower.offset()) {
      continue;
    }
    // With a checksum of its own, the record can be read as the first of a log.
    Bytes record(log_frame_bytes + frame->stored_bytes);
    file.read_at(offset, record);
    frame->checksum = record_checksum(*frame, std::span(record).subspan(log_frame_bytes), 0);
    std::ranges::copy(encode_frame(*frame), record.begin());
    LogReader log(memory_input(std::move(record)), {0, 0}, follower.offset() - offset);
    const LogRecord found = log.next().value();
    record_table<protocol::GeometryData>(found);
    return Bytes(found.payload.begin(), found.payload.end());
  }
  return std::nullopt;
}

class HeaderInference {
 public:
  explicit HeaderInference(std::shared_ptr<const InputFile> file) {
    outline_.file = std::move(file);
  }

  std::optional<LostHeader> run() {
    LogSearch search(*outline_.file);
    while (const std::optional<FoundRecord> found = search.next()) {
      if (!first_place_) first_place_ = found->place;
      try {
        if (found->kind == RecordKind::Geometry && !lost_) note_geometry(*found);
        if (found->kind == RecordKind::Keyframe && read_from_keyframe(*found, search)) break;
      } catch (const RecordingFault&) {
        continue;
      }
    }
    return std::move(lost_);
  }

 private:
  void note_geometry(const FoundRecord& found) {
    LogReader log(outline_.file, found.place, found.end_offset);
    outline_.geometry.emplace(
        record_table<protocol::GeometryData>(log.next().value()).content_hash(),
        RecordSpan{found.place, found.end_offset});
  }

  /// Returns whether a tick follows the keyframe, which shows the form and whether states are
  /// stored.
  bool read_from_keyframe(const FoundRecord& found, LogSearch& search) {
    LogReader log(outline_.file, found.place, outline_.file->size());
    const LogRecord keyframe = log.next().value();
    if (!lost_) take_versions(keyframe);
    while (const std::optional<LogRecord> record = log.next()) {
      search.skip_to(record->place.offset());
      if (record->kind == RecordKind::InputTicks) {
        lost_->header.form = protocol::RecordingForm::Inputs;
        return true;
      }
      if (record->kind != RecordKind::Tick) continue;
      lost_->header.stores_states = record_table<protocol::TickRecord>(*record).states() != nullptr;
      return true;
    }
    return false;
  }

  void take_versions(const LogRecord& keyframe) {
    const auto& state = record_table<protocol::Snapshot>(keyframe);
    check_format_version(state.format_version());
    protocol::RecordingHeaderT& header = lost_.emplace(LostHeader()).header;
    header.format_version = format_version;
    header.protocol_version = protocol_version;
    header.simulation_revision = state.simulation_revision();
    header.precision = state.precision();
    if (!outline_.has_geometry_of(state)) recover_geometry(keyframe);
  }

  /// Loading checks each geometry against its content hash.
  void recover_geometry(const LogRecord& keyframe) try {
    const std::optional<Bytes> unchecked = unchecked_geometry_before(*outline_.file, *first_place_);
    if (!unchecked) return;
    const std::uint64_t claimed =
        flatbuffers::GetSizePrefixedRoot<protocol::GeometryData>(unchecked->data())->content_hash();
    Bytes stored;
    const World world =
        World::from_snapshot_of_any_revision(keyframe.payload, {}, [&](std::uint64_t content) {
          stored = content == claimed ? *unchecked : outline_.geometry_data(content);
          return std::span<const std::uint8_t>(stored);
        });
    lost_->geometry.emplace(claimed, world.geometry_data(claimed));
  } catch (const Error& error) {
    if (error.code() == ErrorCode::Io) throw;
  }

  /// It holds the file and the geometry before its first keyframe.
  RecordingOutline outline_;
  std::optional<protocol::RecordPlace> first_place_;
  std::optional<LostHeader> lost_;
};

}  // namespace

std::optional<LostHeader> infer_lost_header(const std::shared_ptr<const InputFile>& file) {
  return HeaderInference(file).run();
}

}  // namespace reprise
