#include "reprise/replay/recording.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "recording/annotations.hpp"
#include "recording/run_outline.hpp"
#include "reprise/version.hpp"

namespace reprise {

Recording::Recording(RunOutline run) : run_(std::make_shared<const RunOutline>(std::move(run))) {}

Recording::Recording(RecordingOutline outline)
    : Recording(RunOutline::of(std::make_shared<const RecordingOutline>(std::move(outline)))) {}

Recording Recording::open(std::unique_ptr<InputFile> file) {
  return Recording(read_outline(std::move(file)));
}

Recording Recording::scan(std::unique_ptr<InputFile> file) {
  return Recording(scan_outline(std::move(file)));
}

Recording Recording::open(const SegmentPaths& segments, Disk& disk) {
  return Recording(read_run(segments, disk));
}

Recording Recording::scan(const SegmentPaths& segments, Disk& disk) {
  return Recording(scan_run(segments, disk, [](std::size_t, std::shared_ptr<const InputFile> file) {
    return scan_outline(std::move(file));
  }));
}

const RecordingOutline& Recording::outline() const { return *run_->segments.front().outline; }

const protocol::RecordingHeaderT& Recording::header() const { return outline().header; }

bool Recording::replayable() const {
  return simulates_revision(header().simulation_revision) && header().precision == precision();
}

std::uint64_t Recording::first_tick() const { return run_->segments.front().first_tick(); }

std::uint64_t Recording::last_tick() const { return run_->segments.back().last_tick; }

void Recording::require_tick(std::uint64_t tick) const {
  const std::optional<RecordingFault>* fault = &run_->segments.front().gap_before;
  if (tick >= first_tick()) {
    const std::size_t segment = run_->segment_for(tick);
    if (tick <= run_->segments[segment].last_tick) return;
    fault = &run_->fault_after(segment);
  }
  if (*fault) throw RecordingFault(**fault);
  throw Error(ErrorCode::InvalidValue, "",
              fmt::format("there is no tick {}: the recording holds ticks {} to {}", tick,
                          first_tick(), last_tick()));
}

std::vector<std::uint64_t> Recording::keyframe_ticks() const {
  std::vector<std::uint64_t> ticks;
  for (std::size_t i = 0; i < run_->segments.size(); ++i) {
    for (const protocol::IndexEntry& entry : run_->segments[i].outline->index.keyframes) {
      if (run_->segment_for(entry.key()) == i) ticks.push_back(entry.key());
    }
  }
  return ticks;
}

std::vector<protocol::MarkerT> Recording::markers() const {
  std::vector<protocol::MarkerT> found;
  for_each_marker(*run_, [&](std::size_t, protocol::MarkerT marker) {
    if (marker.kind == protocol::MarkerKind::Note) found.push_back(std::move(marker));
  });
  std::ranges::stable_sort(found, {}, &protocol::MarkerT::tick);
  return found;
}

std::vector<RulesSpan> Recording::rules_spans() const {
  return Annotations::of(*run_).rules_spans({first_tick(), last_tick()});
}

std::map<std::string, std::string> Recording::metadata() const {
  return Annotations::of(*run_).metadata(header());
}

const std::optional<RecordingFault>& Recording::fault() const { return run_->fault; }

std::vector<RecordingGap> Recording::gaps() const {
  std::vector<RecordingGap> found;
  for (const RunSegment& segment : run_->segments) {
    if (segment.gap_before) found.push_back({segment.first_tick(), *segment.gap_before});
  }
  return found;
}

std::vector<TickRange> Recording::tick_ranges() const {
  std::vector<TickRange> ranges;
  for (const RunSegment& segment : run_->segments) {
    const std::uint64_t first = segment.first_tick();
    if (ranges.empty() || (segment.gap_before && ranges.back().first_tick < first)) {
      // A tick that both sides of a gap have belongs to the later side.
      if (!ranges.empty()) ranges.back().last_tick = std::min(ranges.back().last_tick, first - 1);
      ranges.push_back({first, first});
    }
    ranges.back().last_tick = segment.last_tick;
  }
  return ranges;
}

Bytes Recording::geometry_data(std::uint64_t content_hash) const {
  // Each segment has its own copy, so a damaged one is passed over.
  for (std::size_t i = run_->segments.size() - 1; i > 0; --i) {
    try {
      if (run_->segments[i].outline->geometry.contains(content_hash)) {
        return run_->geometry_data(i, content_hash);
      }
    } catch (const RecordingFault&) {
      continue;
    }
  }
  return run_->geometry_data(0, content_hash);
}

}  // namespace reprise
