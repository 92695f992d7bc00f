#include "storage/retention.hpp"

#include <algorithm>
#include <deque>
#include <set>
#include <tuple>
#include <utility>

#include "recording/recording_outline.hpp"
#include "storage/folder_census.hpp"
#include "storage/small_replay.hpp"

namespace reprise {
namespace {

/// The least time between two looks at the folder.
constexpr std::chrono::seconds min_retention_pause{1};
/// A pause is this many times as long as the look before it, since a large folder takes long.
constexpr int retention_pause_ratio = 200;
/// The bytes that one task checks, so that the syncs on the same thread do not wait long.
constexpr std::uint64_t checked_bytes_per_task = std::uint64_t{1} << 20;

struct FinishedRecording {
  std::string name;
  WallTime written;
  std::uint64_t segment = 0;
  std::uint64_t bytes = 0;
  const char* exceeded_limit = "";
};

/// Returns the recordings that a world runs on, may need to come back, or will name in its result.
std::set<std::string> needed_recordings(const DataFolder& folder, const FolderCensus& census) {
  std::set<std::string> needed;
  for (const auto& [world, claim] : census.worlds()) {
    const bool needs_only_latest = claim && !claim->leaves_result &&
                                   folder.running_lineages().contains(claim->id.lineage) &&
                                   !folder.read_hold(world);
    if (claim) {
      needed.insert(claim->id.recording);
      if (!needs_only_latest) needed.insert(claim->id.series);
      const std::vector<const SegmentHeader*> segments = census.segments_of(claim->id.lineage);
      for (const SegmentHeader* header : segments) {
        if (!needs_only_latest || header == segments.back()) needed.insert(header->id.recording);
      }
      continue;
    }
    for (const auto& [name, header] : census.recordings()) {
      if (header.world == world) needed.insert(name);
    }
  }
  return needed;
}

class Retention : public std::enable_shared_from_this<Retention> {
 public:
  Retention(const HostContext& context, const DataFolder& folder,
            std::function<bool(std::string_view)> awaits_webhook)
      : context_(context), folder_(folder), awaits_webhook_(std::move(awaits_webhook)) {}

  void look_after(Duration pause) {
    context_.executor.post_at(context_.executor.now() + pause,
                              [self = shared_from_this()] { self->post(&Retention::look); });
  }

 private:
  void post(void (Retention::*task)()) {
    context_.executor.post_blocking([self = shared_from_this(), task] { (*self.*task)(); });
  }

  void look() {
    const Time start = context_.executor.now();
    try {
      choose(finished_recordings());
    } catch (const std::exception& error) {
      context_.options.log(LogLevel::Warning, "retention_failed", {{"cause", error.what()}});
    }
    pause_ = std::max<Duration>(min_retention_pause,
                                retention_pause_ratio * (context_.executor.now() - start));
    delete_next();
  }

  /// Returns the recordings that may be deleted, oldest first.
  std::vector<FinishedRecording> finished_recordings() const {
    const FolderCensus census(folder_);
    const std::set<std::string> needed = needed_recordings(folder_, census);
    // The header of release 0.1.0 lacks the file's name, but a successor's link vouches for it.
    std::set<std::pair<std::string, std::uint64_t>> linked;
    for (const auto& [name, header] : census.recordings()) {
      if (!header.is_original || !header.follows) continue;
      linked.emplace(header.follows->name, header.follows->checksum);
    }
    std::vector<FinishedRecording> found;
    for (const auto& [name, header] : census.recordings()) {
      if (needed.contains(name) || awaits_webhook_(header.world) || !folder_.has_recording(name))
        continue;
      const std::filesystem::path path = folder_.recording_path(name);
      const std::unique_ptr<InputFile> file = folder_.open_recording(name);
      const std::uint64_t checksum = claimed_end_checksum(*file);
      const std::optional<WallTime> written = folder_.disk().modified_time(path);
      const bool is_own = header.is_original ||
                          linked.contains({path.filename().string(), checksum}) ||
                          is_small_replay(folder_, name);
      if (!is_own || checksum == 0 || !written || spared_.contains({name, *written})) continue;
      found.push_back({name, *written, header.id.segment, file->size()});
    }
    std::ranges::sort(found, {}, [](const FinishedRecording& recording) {
      return std::tie(recording.written, recording.segment, recording.name);
    });
    return found;
  }

  void choose(std::vector<FinishedRecording> found) {
    const SegmentOptions& most = context_.options.segments;
    const WallTime now = context_.executor.wall_time();
    std::uint64_t total = 0;
    for (const FinishedRecording& recording : found) total += recording.bytes;
    for (FinishedRecording& recording : found) {
      const auto age_s = std::chrono::floor<std::chrono::seconds>(now - recording.written).count();
      const bool is_old = most.retained_s > 0 && std::cmp_greater_equal(age_s, most.retained_s);
      if (!is_old && (most.retained_bytes == 0 || total <= most.retained_bytes)) break;
      recording.exceeded_limit = is_old ? "retain-seconds" : "retain-bytes";
      total -= recording.bytes;
      doomed_.push_back(std::move(recording));
    }
  }

  /// Checks a part of the first doomed recording, and deletes it once all of it has proved sound.
  void delete_next() {
    if (doomed_.empty()) return look_after(pause_);
    const FinishedRecording& recording = doomed_.front();
    try {
      if (!reader_) reader_.emplace(folder_.open_recording(recording.name));
      const std::uint64_t stop = reader_->place().offset() + checked_bytes_per_task;
      while (reader_->next()) {
        if (reader_->place().offset() >= stop) return post(&Retention::delete_next);
      }
      const std::filesystem::path path = folder_.recording_path(recording.name);
      // Another file may have taken the name meanwhile.
      if (folder_.disk().modified_time(path) == recording.written && folder_.disk().remove(path)) {
        context_.options.log(LogLevel::Info, "recording_deleted",
                             {{"recording", recording.name},
                              {"bytes", std::to_string(recording.bytes)},
                              {"limit", recording.exceeded_limit}});
      }
    } catch (const std::exception& error) {
      if (dynamic_cast<const RecordingFault*>(&error) != nullptr) {
        spared_.emplace(recording.name, recording.written);
      }
      context_.options.log(LogLevel::Warning, "recording_not_deleted",
                           {{"recording", recording.name}, {"cause", error.what()}});
    }
    reader_.reset();
    doomed_.pop_front();
    post(&Retention::delete_next);
  }

  HostContext context_;
  const DataFolder& folder_;
  std::function<bool(std::string_view)> awaits_webhook_;
  Duration pause_{};
  std::deque<FinishedRecording> doomed_;
  std::optional<LogReader> reader_;
  /// The recordings that have proved damaged, each with the time of its last write.
  std::set<std::pair<std::string, WallTime>> spared_;
};

}  // namespace

void start_retention(const HostContext& context, const DataFolder& folder,
                     std::function<bool(std::string_view world)> awaits_webhook) {
  const SegmentOptions& most = context.options.segments;
  if (most.retained_bytes == 0 && most.retained_s == 0) return;
  std::make_shared<Retention>(context, folder, std::move(awaits_webhook))
      ->look_after(min_retention_pause);
}

}  // namespace reprise
