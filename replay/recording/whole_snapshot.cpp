// A FlatBuffer's offsets are relative and point forward, so the geometry can be appended as it is
// stored, and the keyframe's empty list pointed at it. Unpacking instead would lose the fields of a
// later revision, and could take far more memory than the file.

#include <algorithm>
#include <set>

#include "reprise/limits.hpp"
#include "reprise/replay/copying.hpp"

namespace reprise {
namespace {

constexpr std::size_t offset_word_bytes = sizeof(flatbuffers::uoffset_t);

/// Returns where the new bytes start, which is aligned for any field.
std::size_t grow_snapshot(Bytes& snapshot, std::size_t bytes) {
  const std::size_t start =
      snapshot.size() + flatbuffers::PaddingBytes(snapshot.size(), sizeof(double));
  if (start + bytes > limits::max_snapshot_bytes) {
    throw Error(ErrorCode::LimitExceeded, "", "with its geometry, the snapshot would be too large");
  }
  snapshot.resize(start + bytes);
  return start;
}

void put_offset_word(Bytes& snapshot, std::size_t place, std::size_t value) {
  flatbuffers::WriteScalar(snapshot.data() + place, static_cast<flatbuffers::uoffset_t>(value));
}

}  // namespace

Bytes whole_snapshot(const Recording& recording, const Keyframe& keyframe) {
  const protocol::Snapshot& table = keyframe.table();
  const std::uint8_t* field = reinterpret_cast<const flatbuffers::Table&>(table).GetAddressOf(
      protocol::Snapshot::VT_GEOMETRY_DATA);
  if (field == nullptr) throw RecordingFault::damage(keyframe.offset, "a keyframe lacks a field");
  std::set<std::uint64_t> contents;
  for (flatbuffers::uoffset_t i = 0; i < flatbuffers::VectorLength(table.geometry()); ++i) {
    contents.insert(table.geometry()->Get(i)->content_hash());
  }

  Bytes snapshot = keyframe.bytes;
  const auto field_place = static_cast<std::size_t>(field - keyframe.bytes.data());
  std::size_t place = grow_snapshot(snapshot, (1 + contents.size()) * offset_word_bytes);
  put_offset_word(snapshot, field_place, place - field_place);
  put_offset_word(snapshot, place, contents.size());
  for (const std::uint64_t content : contents) {
    const Bytes data = recording.geometry_data(content);
    const std::size_t start = grow_snapshot(snapshot, data.size());
    std::ranges::copy(data, snapshot.data() + start);
    const std::size_t root = offset_word_bytes + flatbuffers::ReadScalar<flatbuffers::uoffset_t>(
                                                     data.data() + offset_word_bytes);
    place += offset_word_bytes;
    put_offset_word(snapshot, place, start + root - place);
  }
  put_offset_word(snapshot, 0, snapshot.size() - offset_word_bytes);
  return snapshot;
}

}  // namespace reprise
