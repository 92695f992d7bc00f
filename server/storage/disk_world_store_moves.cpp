// The part of DiskWorldStore that lets a recorded run go on under another server.

#include <algorithm>

#include "reprise/limits.hpp"
#include "reprise/protocol/text.hpp"
#include "storage/disk_world_store.hpp"
#include "storage/stored_recordings.hpp"

namespace reprise {

std::vector<std::string> DiskWorldStore::run_recordings() const {
  return recordings_of_run(folder_, file_);
}

std::vector<std::string> DiskWorldStore::owned_recordings() const {
  if (!is_recording()) return {};
  std::vector<std::string> names = run_recordings();
  names.insert(names.end(), unused_recordings_.begin(), unused_recordings_.end());
  if (segment_ && segment_->is_created() && !segment_->is_adopted())
    names.push_back(segment_->id().recording);
  return names;
}

RecordingEnd DiskWorldStore::read_ending(const World& world, std::uint64_t offset) {
  RecordingEnd end = segment_->preview_end(world);
  if (const std::optional<Error> failure = fault()) throw Error(*failure);
  Bytes written(static_cast<std::size_t>(segment_->recorder().bytes_written() - offset));
  if (folder_.open_recording(file_.recording)->read_at(offset, written) != written.size())
    throw Error(ErrorCode::Damaged, "", "recording " + excerpt(file_.recording) + " has been cut");
  end.bytes.insert(end.bytes.begin(), written.begin(), written.end());
  return end;
}

void DiskWorldStore::drop_recording() {
  if (!is_recording()) return;
  remove_files();
  segment_.reset();
}

void DiskWorldStore::update_file_later(const FileChange& change) {
  change(file_);
  has_unwritten_file_ = is_recording();
}

void DiskWorldStore::continue_run(const World& world, const RecordingLink& link) {
  begin(file_, next_segment(), world, [&] { return link; });
}

}  // namespace reprise
