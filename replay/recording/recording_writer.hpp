#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <set>
#include <span>

#include "recording/input_ticks.hpp"
#include "recording/log_writer.hpp"
#include "reprise/world.hpp"

namespace reprise {

/// Writes records to a log and builds its index. The caller is responsible for their order.
class RecordingWriter {
 public:
  RecordingWriter(std::unique_ptr<OutputFile> file, const protocol::RecordingHeaderT& header);
  /// Appends to a log that holds what the index lists.
  RecordingWriter(LogWriter log, protocol::RecordingIndexT index);

  /// Writes a Commands or a Tick record, which must be valid. In the form Inputs, ticks are held
  /// back and packed together.
  void add_changes(protocol::RecordKind kind, std::span<const std::uint8_t> payload);
  /// Writes a keyframe, after any geometry that it uses and the file lacks. A `closing` keyframe is
  /// not indexed, since no replay starts at it.
  void add_keyframe(std::span<const std::uint8_t> keyframe, bool closing,
                    const std::function<Bytes(std::uint64_t content_hash)>& geometry_data);
  void add_marker(const protocol::MarkerT& marker);
  void sync() { log_.sync(); }
  /// Writes the index and the end, and commits the file.
  void finish(std::uint64_t last_tick);

  const protocol::RecordingIndexT& index() const { return index_; }
  std::uint64_t last_keyframe_tick() const { return index_.keyframes.back().key(); }
  protocol::RecordPlace place() const { return log_.place(); }

 private:
  void write_packed_ticks();

  LogWriter log_;
  /// Only the form Inputs has one.
  std::optional<InputTicksPacker> packer_;
  protocol::RecordingIndexT index_;
  std::set<std::uint64_t> stored_geometry_;
};

}  // namespace reprise
