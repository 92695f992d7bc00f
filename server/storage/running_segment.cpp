#include "storage/running_segment.hpp"

#include <utility>

#include "recording/log_survey.hpp"
#include "recording/recording_outline.hpp"
#include "reprise/replay/recovery.hpp"

namespace reprise {

RunningSegment::RunningSegment(const HostContext& context, const DataFolder& folder,
                               std::string world_name, SegmentId id)
    : folder_(folder),
      world_name_(std::move(world_name)),
      id_(std::move(id)),
      path_(folder.new_recording_path(id_, world_name_)),
      writing_note_(folder.running_recordings().add(id_.recording)),
      file_(std::make_shared<RetryingLogFile>(context, folder.disk())),
      output_(file_->open_output(path_, WriteMode::CreateNew)) {}

RunningSegment::RunningSegment(const DataFolder& folder, std::string world_name, SegmentId id,
                               std::shared_ptr<RetryingLogFile> file, const Recovery& recovery)
    : folder_(folder),
      world_name_(std::move(world_name)),
      id_(std::move(id)),
      path_(folder.recording_path(id_.recording)),
      writing_note_(folder.running_recordings().add(id_.recording)),
      file_(std::move(file)),
      recorder_(std::make_unique<Recorder>(recovery)),
      start_bytes_(recording_start_bytes(*recovery.recording().outline().file)) {}

RunningSegment::~RunningSegment() { disown(); }

void RunningSegment::start(const World& world, std::optional<RecordingLink> follows) {
  const RecorderOptions options = {.follows = std::move(follows),
                                   .metadata = id_.metadata(world_name_)};
  recorder_ = std::make_unique<Recorder>(std::move(output_), world, options);
  start_bytes_ = recorder_->bytes_written();
}

RecordingLink RunningSegment::finish(const World& world) {
  RecordingLink link = recorder_->finish(world);
  link.name = path_.filename().string();
  return link;
}

RecordingEnd RunningSegment::preview_end(const World& world) {
  recorder_->flush();
  RecordingEnd end;
  end.bytes = file_->divert([&] {
    try {
      end.link = finish(world);
    } catch (...) {
      reopen();
      throw;
    }
    reopen();
  });
  return end;
}

bool RunningSegment::retry() {
  if (!fault()) return true;
  if (!file_->retry()) return false;
  file_->note_tick(recorder_->tick());
  return true;
}

void RunningSegment::record_tick(const World& world) {
  recorder_->on_step(world);
  if (!fault()) file_->note_tick(world.tick());
}

void RunningSegment::adopt() {
  running_note_ = folder_.running_lineages().add(id_.lineage);
  folder_.keep_spare_start(world_name_, id_.recording, start_bytes_);
  file_->set_sync_listener([this](LogExtent synced) {
    folder_.write_sync_mark(world_name_, {id_, synced.tick, synced.bytes});
  });
  if (!fault()) file_->note_tick(recorder_->tick());
}

void RunningSegment::disown() {
  file_->set_sync_listener({});
  running_note_.reset();
}

void RunningSegment::reopen() { recorder_->reopen(*file_, path_); }

bool RunningSegment::is_full(std::uint64_t bytes) const {
  return recorder_->bytes_written() >= std::max(bytes, 2 * start_bytes_);
}

}  // namespace reprise
