#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "reprise/protocol/fleet_generated.h"
#include "storage/disk_world_store.hpp"

namespace reprise {

/// Reads the recordings of a world's run in parts, for another server, while the run goes on. It is
/// used on the world's strand, and each call throws Error if a recording cannot be read.
class RunCopy {
 public:
  /// The world must be recorded for as long as the copy is used.
  RunCopy(DiskWorldStore& store, const DataFolder& folder);

  /// Returns the names of the recordings that the run has had so far, oldest first.
  const std::vector<std::string>& names() const { return names_; }
  /// Returns the next part. There is none once the copy has reached the end of the running
  /// recording, until `end_at` is called.
  std::optional<protocol::CopyRecordingT> next_part();
  /// Makes the remaining parts end the run at this state, which must be the world's confirmed one.
  /// The world's own recording is left open.
  void end_at(const World& world);
  /// Returns the link to the end of the copy. Call `end_at` first.
  protocol::PreviousRecordingT link() const;

 private:
  bool is_at_last() const { return index_ + 1 == names_.size(); }
  void follow_rollovers();
  Bytes read_part() const;

  DiskWorldStore& store_;
  const DataFolder& folder_;
  std::vector<std::string> names_;
  /// The recording that the next part comes from, and the position in it.
  std::size_t index_ = 0;
  std::uint64_t offset_ = 0;
  bool has_caught_up_ = false;
  /// The rest of the last recording, from `ending_offset_` on.
  std::optional<RecordingEnd> ending_;
  std::uint64_t ending_offset_ = 0;
};

}  // namespace reprise
