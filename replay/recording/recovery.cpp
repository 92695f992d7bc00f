#include "reprise/replay/recovery.hpp"

#include <utility>

#include "recording/recording_outline.hpp"
#include "recording/replay_steps.hpp"

namespace reprise {
namespace {

Recording appendable_part(std::unique_ptr<InputFile> file) {
  RecordingOutline outline = scan_outline(std::move(file));
  if (outline.header.form != protocol::RecordingForm::Full) {
    throw Error(ErrorCode::InvalidValue, "",
                "a recording that keeps only inputs cannot be continued; convert it first");
  }
  outline.end_offset = outline.append_place.offset();
  const auto dropped = [&](const protocol::IndexEntry& entry) {
    return entry.place().offset() >= outline.end_offset;
  };
  for (const protocol::IndexEntry& entry : outline.index.geometry) {
    if (dropped(entry)) outline.geometry.erase(entry.key());
  }
  std::erase_if(outline.index.geometry, dropped);
  std::erase_if(outline.index.markers, dropped);
  return Recording(std::move(outline));
}

World world_at_end(const Recording& recording, const WorldOptions& options) {
  World world = Replay(recording, recording.last_tick(), {options}).take_world();
  const RecordingCursor end(recording, recording.last_tick());
  for (const protocol::Batch* batch : end.batches()) apply_recorded(world, *batch);
  return world;
}

}  // namespace

Recovery::Recovery(Disk& disk, std::filesystem::path path, const WorldOptions& options)
    : disk_(&disk),
      path_(std::move(path)),
      recording_(appendable_part(disk.open_input(path_))),
      world_(world_at_end(recording_, options)) {}

std::uint64_t Recovery::dropped_bytes() const {
  return recording_.outline().file->size() - recording_.outline().end_offset;
}

}  // namespace reprise
