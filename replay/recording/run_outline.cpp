#include "recording/run_outline.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace reprise {

RunOutline RunOutline::of(std::shared_ptr<const RecordingOutline> outline) {
  if (outline->index.keyframes.empty()) throw RecordingFault(outline->fault.value());
  RunOutline run = {.fault = outline->fault};
  RunSegment& segment = run.segments.emplace_back();
  segment.outline = std::move(outline);
  segment.first_sought_tick = segment.first_tick();
  segment.last_tick = segment.outline->last_tick;
  return run;
}

std::size_t RunOutline::segment_for(std::uint64_t tick) const {
  const auto after = std::ranges::upper_bound(segments, tick, {}, &RunSegment::first_sought_tick);
  return static_cast<std::size_t>(after - segments.begin()) - 1;
}

RunKeyframe RunOutline::keyframe_for(std::uint64_t tick) const {
  const std::size_t segment = segment_for(tick);
  return {segment, segments[segment].outline->keyframe_for(tick)};
}

bool RunOutline::joins_next(std::size_t segment) const {
  return segment + 1 < segments.size() && !segments[segment + 1].gap_before;
}

const std::optional<RecordingFault>& RunOutline::fault_after(std::size_t segment) const {
  return segment + 1 < segments.size() ? segments[segment + 1].gap_before : fault;
}

RecordingFault RunOutline::located(std::size_t segment, const RecordingFault& found) const {
  if (segments[segment].name.empty() || !found.segment().empty()) return found;
  const RecordingFault named = found.in_segment(segments[segment].name);
  return segment + 1 < segments.size() ? named.resuming_at(segments[segment + 1].first_sought_tick)
                                       : named;
}

Bytes RunOutline::geometry_data(std::size_t segment, std::uint64_t content_hash) const {
  try {
    return segments[segment].outline->geometry_data(content_hash);
  } catch (const RecordingFault& found) {
    throw located(segment, found);
  }
}

}  // namespace reprise
