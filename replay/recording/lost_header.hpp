// Finds out what a recording's header said, in a file that lacks it.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>

#include "recording/recording_outline.hpp"
#include "reprise/world.hpp"

namespace reprise {

struct LostHeader {
  /// It has the versions that the first sound keyframe states, and no metadata.
  protocol::RecordingHeaderT header;
  /// The geometry that came straight after the lost bytes, by its content hash. No checksum can
  /// vouch for it, since each is seeded with the one before, but the keyframe has loaded with it.
  std::map<std::uint64_t, Bytes> geometry;
};

/// Returns nothing if the file has no sound keyframe.
std::optional<LostHeader> infer_lost_header(const std::shared_ptr<const InputFile>& file);

}  // namespace reprise
