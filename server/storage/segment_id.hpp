#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#include "reprise/protocol/hosting_generated.h"
#include "reprise/protocol/recording_generated.h"
#include "reprise/replay/recording.hpp"

namespace reprise {

/// Names one recording of a hosted world, and places it among the others. WorldFile in the schema
/// explains the members.
struct SegmentId {
  std::string recording;
  std::string series;
  std::uint64_t series_part = 1;
  std::string lineage;
  std::uint64_t segment = 0;

  static SegmentId of(const protocol::WorldFileT& file);
  void store_in(protocol::WorldFileT& file) const;

  /// Returns the name that `series` and `series_part` give.
  std::string numbered_name() const;
  /// Returns the metadata for the header of this segment of a world.
  std::map<std::string, std::string> metadata(const std::string& world) const;
};

/// Returns the number that `name` has as a later segment of a series, or 0 if it is not such a
/// name.
std::uint64_t part_in_series(const std::string& name, const std::string& series);

/// What the header of a recording in the data folder says about it.
struct SegmentHeader {
  SegmentHeader(const std::string& name, const protocol::RecordingHeaderT& header);

  bool continues() const { return follows && continues_run(follows->reason); }
  bool follows_by(protocol::LinkReason reason) const {
    return follows && follows->reason == reason;
  }

  /// Only a recording that follows another and `is_original` has a lineage.
  SegmentId id;
  std::string world;
  /// Whether the server wrote the file under this name, which release 0.1.0 did not record.
  bool is_original = false;
  /// Whether the server wrote it under another name.
  bool is_copy = false;
  std::optional<protocol::PreviousRecordingT> follows;
};

}  // namespace reprise
