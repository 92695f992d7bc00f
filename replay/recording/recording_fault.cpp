#include "reprise/replay/recording_fault.hpp"

#include <fmt/format.h>

#include "reprise/protocol/text.hpp"

namespace reprise {

RecordingFault RecordingFault::broken_link(const std::string& segment, const std::string& cause) {
  return {Kind::Link, 0, printable(segment) + " " + cause, segment};
}

RecordingFault RecordingFault::in_segment(const std::string& segment) const {
  return {kind_, offset_, printable(segment) + " is " + cause(), segment};
}

RecordingFault RecordingFault::resuming_at(std::uint64_t tick) const {
  return {kind_, offset_, fmt::format("{}; the run goes on at tick {}", cause(), tick), segment_};
}

}  // namespace reprise
