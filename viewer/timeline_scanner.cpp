#include "viewer/timeline_scanner.hpp"

#include <algorithm>
#include <chrono>
#include <map>

namespace reprise::view {
namespace {

/// The number of distinct positions on the timeline, which is about a wide screen's pixels.
constexpr std::uint64_t timeline_places = 2000;
/// The time limit of one timeline request, during which a request for frames has to wait.
constexpr std::chrono::milliseconds scan_time_limit(30);

class TimelineEntries {
 public:
  explicit TimelineEntries(const Recording& recording)
      : ticks_per_place_((recording.last_tick() - recording.first_tick()) / timeline_places + 1) {}

  void add(std::uint64_t tick, std::string_view kind) {
    const auto [last, is_first] = last_places_.try_emplace(kind);
    const std::uint64_t place = tick / ticks_per_place_;
    if (std::exchange(last->second, place) == place && !is_first) return;
    text_.append(text_.empty() ? "[" : ", [").append(std::to_string(tick));
    text_.append(", \"").append(kind).append("\"]");
  }

  bool has_time() const { return std::chrono::steady_clock::now() < end_; }

  std::string finish(std::optional<std::uint64_t> next) const {
    return R"({"marks": [)" + text_ + R"(], "next": )" + (next ? std::to_string(*next) : "null") +
           "}";
  }

 private:
  std::uint64_t ticks_per_place_;
  std::chrono::steady_clock::time_point end_ = std::chrono::steady_clock::now() + scan_time_limit;
  std::map<std::string_view, std::uint64_t> last_places_;
  std::string text_;
};

}  // namespace

std::optional<std::uint64_t> TimelineScanner::tick_after(std::uint64_t tick) const {
  const auto range = std::ranges::upper_bound(ranges_, tick, {}, &TickRange::last_tick);
  if (range == ranges_.end()) return std::nullopt;
  return std::max(tick + 1, range->first_tick);
}

bool TimelineScanner::ends_range(std::uint64_t tick) const {
  return std::ranges::binary_search(ranges_, tick, {}, &TickRange::last_tick);
}

std::string TimelineScanner::commands_from(std::uint64_t tick) {
  RecordingCursor cursor(recording_, tick);
  TimelineEntries list(recording_);
  for (;;) {
    if (!cursor.batches().empty()) list.add(cursor.tick(), "command");
    if (ends_range(cursor.tick()) || !list.has_time())
      return list.finish(tick_after(cursor.tick()));
    cursor.next();
  }
}

std::string TimelineScanner::events_from(std::uint64_t tick) {
  using protocol::EventKind;
  if (!playback_) playback_.emplace(recording_, options_);
  playback_->seek(tick);
  TimelineEntries list(recording_);
  for (;;) {
    for (const protocol::EventT& event : playback_->events()) {
      if (event.kind == EventKind::Wake || event.kind == EventKind::Sleep) continue;
      const bool contact =
          event.kind == EventKind::ContactBegin || event.kind == EventKind::ContactEnd;
      list.add(playback_->cursor().tick(), contact ? "contact" : "event");
    }
    const std::uint64_t reached = playback_->cursor().tick();
    if (ends_range(reached) || !list.has_time()) return list.finish(tick_after(reached));
    playback_->next();
  }
}

}  // namespace reprise::view
