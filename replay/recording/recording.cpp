#include "reprise/replay/recording.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "recording/recording_outline.hpp"
#include "reprise/version.hpp"

namespace reprise {

Recording::Recording(RecordingOutline outline) {
  if (outline.index.keyframes.empty()) throw RecordingFault(outline.fault.value());
  outline_ = std::make_shared<const RecordingOutline>(std::move(outline));
}

Recording Recording::open(std::unique_ptr<InputFile> file) {
  return Recording(read_outline(std::move(file)));
}

Recording Recording::scan(std::unique_ptr<InputFile> file) {
  return Recording(scan_outline(std::move(file)));
}

const protocol::RecordingHeaderT& Recording::header() const { return outline_->header; }

bool Recording::replayable() const {
  return header().simulation_revision == simulation_revision && header().precision == precision();
}

std::uint64_t Recording::first_tick() const { return outline_->index.keyframes.front().key(); }

std::uint64_t Recording::last_tick() const { return outline_->last_tick; }

void Recording::require_tick(std::uint64_t tick) const {
  if (tick >= first_tick() && tick <= last_tick()) return;
  if (tick > last_tick() && outline_->fault) throw RecordingFault(*outline_->fault);
  throw Error(ErrorCode::InvalidValue, "",
              fmt::format("there is no tick {}: the recording holds ticks {} to {}", tick,
                          first_tick(), last_tick()));
}

std::vector<std::uint64_t> Recording::keyframe_ticks() const {
  std::vector<std::uint64_t> ticks(outline_->index.keyframes.size());
  std::ranges::transform(outline_->index.keyframes, ticks.begin(), &protocol::IndexEntry::key);
  return ticks;
}

std::vector<protocol::MarkerT> Recording::markers() const {
  const std::vector<protocol::IndexEntry>& entries = outline_->index.markers;
  std::vector<protocol::MarkerT> found;
  for (std::size_t i = 0; i < entries.size(); ++i) {
    const std::uint64_t end =
        i + 1 < entries.size() ? entries[i + 1].place().offset() : outline_->end_offset;
    found.push_back(read_marker(*outline_, {entries[i].place(), end}));
  }
  std::ranges::stable_sort(found, {}, &protocol::MarkerT::tick);
  return found;
}

const std::optional<RecordingFault>& Recording::fault() const { return outline_->fault; }

Bytes Recording::geometry_data(std::uint64_t content_hash) const {
  return outline_->geometry_data(content_hash);
}

}  // namespace reprise
