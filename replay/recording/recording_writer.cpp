#include "recording/recording_writer.hpp"

#include <utility>

#include "recording/recording_outline.hpp"
#include "reprise/protocol/framing.hpp"

namespace reprise {
namespace {

void append_buffer(LogWriter& log, protocol::RecordKind kind,
                   const flatbuffers::DetachedBuffer& buffer) {
  log.append(kind, {buffer.data(), buffer.size()});
}

}  // namespace

RecordingWriter::RecordingWriter(std::unique_ptr<OutputFile> file,
                                 const protocol::RecordingHeaderT& header)
    : log_(std::move(file)) {
  append_buffer(log_, protocol::RecordKind::Header, pack_frame(header));
  if (header.form == protocol::RecordingForm::Inputs) packer_.emplace();
}

RecordingWriter::RecordingWriter(LogWriter log, protocol::RecordingIndexT index)
    : log_(std::move(log)), index_(std::move(index)) {
  for (const protocol::IndexEntry& entry : index_.geometry) stored_geometry_.insert(entry.key());
}

void RecordingWriter::add_changes(protocol::RecordKind kind,
                                  std::span<const std::uint8_t> payload) {
  const auto pack = [&] {
    return packer_ && kind == protocol::RecordKind::Tick &&
           packer_->add(*flatbuffers::GetSizePrefixedRoot<protocol::TickRecord>(payload.data()));
  };
  if (pack()) return;
  write_packed_ticks();
  if (!pack()) log_.append(kind, payload);
}

void RecordingWriter::write_packed_ticks() {
  if (packer_ && !packer_->empty())
    append_buffer(log_, protocol::RecordKind::InputTicks, packer_->take());
}

void RecordingWriter::add_keyframe(std::span<const std::uint8_t> keyframe, bool closing,
                                   const std::function<Bytes(std::uint64_t)>& geometry_data) {
  write_packed_ticks();
  const auto& table = *flatbuffers::GetSizePrefixedRoot<protocol::Snapshot>(keyframe.data());
  for (flatbuffers::uoffset_t i = 0; i < flatbuffers::VectorLength(table.geometry()); ++i) {
    const std::uint64_t content_hash = table.geometry()->Get(i)->content_hash();
    if (!stored_geometry_.insert(content_hash).second) continue;
    index_.geometry.emplace_back(content_hash, log_.place());
    log_.append(protocol::RecordKind::Geometry, geometry_data(content_hash));
  }
  if (!closing) index_.keyframes.emplace_back(table.tick(), log_.place());
  log_.append(protocol::RecordKind::Keyframe, keyframe);
}

void RecordingWriter::add_marker(const protocol::MarkerT& marker) {
  write_packed_ticks();
  index_.markers.emplace_back(marker.tick, log_.place());
  append_buffer(log_, protocol::RecordKind::Marker, pack_frame(marker));
}

void RecordingWriter::finish(std::uint64_t last_tick) {
  write_packed_ticks();
  const protocol::RecordPlace index_place = log_.place();
  append_buffer(log_, protocol::RecordKind::Index, pack_frame(index_));
  append_buffer(log_, protocol::RecordKind::End, pack_recording_end(last_tick, index_place));
  log_.commit();
}

}  // namespace reprise
