#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "reprise/replay/recorder.hpp"
#include "storage/data_folder.hpp"
#include "storage/retrying_log_file.hpp"

namespace reprise {

/// The last bytes of a finished recording, and the link to it.
struct RecordingEnd {
  RecordingLink link;
  Bytes bytes;
};

/// A recording that a hosted world is writing. When the disk fails, it has a `fault` and keeps in
/// memory what it could not write.
class RunningSegment {
 public:
  /// Creates the file of a new recording. Throws Error if its name is bad or taken.
  RunningSegment(const HostContext& context, const DataFolder& folder, std::string world_name,
                 SegmentId id);
  /// Goes on with a recording. The recovery must have been made with `file` as its disk.
  RunningSegment(const DataFolder& folder, std::string world_name, SegmentId id,
                 std::shared_ptr<RetryingLogFile> file, const Recovery& recovery);
  ~RunningSegment();
  RunningSegment(const RunningSegment&) = delete;
  RunningSegment& operator=(const RunningSegment&) = delete;

  /// Writes the start of a new recording. There is no recorder before this.
  void start(const World& world, std::optional<RecordingLink> follows);
  RecordingLink finish(const World& world);
  /// Returns what `finish` would append to the file, and leaves the file as it is.
  RecordingEnd preview_end(const World& world);

  const SegmentId& id() const { return id_; }
  Recorder& recorder() { return *recorder_; }
  std::optional<Error> fault() const { return file_->fault(); }
  /// Tries to end the fault, and returns whether there is none.
  bool retry();
  /// Returns whether all of the segment could be synced.
  bool try_sync() { return file_->sync(); }
  void record_tick(const World& world);

  /// Starts to keep the world's sync mark and spare copy. The segment's start must be on the disk.
  void adopt();
  bool is_adopted() const { return running_note_ != nullptr; }
  /// Stops keeping the sync mark. Once this returns, the mark is not written again.
  void disown();
  /// Returns whether the file exists, which a fault can put off.
  bool is_created() const { return file_->is_created(); }
  /// Takes back `finish`.
  void reopen();

  /// Returns whether the segment has reached this size. One that is mostly its own start has not,
  /// since its successor would be as large.
  bool is_full(std::uint64_t bytes) const;

 private:
  const DataFolder& folder_;
  std::string world_name_;
  SegmentId id_;
  std::filesystem::path path_;
  std::shared_ptr<const void> writing_note_;
  std::shared_ptr<RetryingLogFile> file_;
  /// The output of a new recording, until `start` gives it to the recorder.
  std::unique_ptr<OutputFile> output_;
  std::unique_ptr<Recorder> recorder_;
  std::uint64_t start_bytes_ = 0;
  std::shared_ptr<const void> running_note_;
};

}  // namespace reprise
