#include "storage/small_replay.hpp"

#include <algorithm>

#include "recording/rebuild.hpp"
#include "reprise/protocol/text.hpp"
#include "reprise/replay/copying.hpp"
#include "storage/stored_recordings.hpp"

namespace reprise {
namespace {

/// A match that has moved here may find its name taken by the replay of another.
bool ends_alike(const Recording& a, const Recording& b) {
  if (a.last_tick() != b.last_tick()) return false;
  const RecordingCursor end_of_a(a, a.last_tick()), end_of_b(b, b.last_tick());
  return end_of_a.hash() == end_of_b.hash() && end_of_a.digest() == end_of_b.digest();
}

}  // namespace

bool is_small_replay(const DataFolder& folder, const std::string& name) {
  if (!folder.has_recording(name)) return false;
  const auto header = corrected_header(folder.open_recording(name));
  if (!header || header->form != protocol::RecordingForm::Inputs) return false;
  // A conversion keeps the metadata of the header of the first segment that was left.
  const std::string series = name + full_form_suffix;
  return std::ranges::any_of(header->metadata, [&](const auto& entry) {
    return (entry->key == "recording" || entry->key == "series") && entry->value == series;
  });
}

void write_small_replay(const DataFolder& folder, const std::vector<std::string>& run,
                        const std::string& name, const std::string& world) {
  SegmentPaths paths;
  for (const std::string& segment : run) paths.push_back(folder.recording_path(segment));
  const Recording full = Recording::open(paths, folder.disk());
  if (is_small_replay(folder, name) &&
      ends_alike(Recording::open(folder.open_recording(name)), full)) {
    return;
  }
  folder.check_free_recording(name, world);
  const std::filesystem::path converted = folder.new_arrival_path();
  try {
    write_inputs_form(full, folder.disk().open_output(converted, WriteMode::Replace));
    folder.install_recording(converted, name, world);
  } catch (const Error&) {
    folder.remove_if_possible(converted);
    throw;
  }
}

void remove_ended_world(const DataFolder& folder, const protocol::WorldFileT& file,
                        const protocol::MatchResultT& result) {
  if (file.recording.empty()) return;
  if (file.life && result.recordings == std::vector{file.life->small_recording}) {
    // The oldest goes first, since the links lead back from the newest.
    for (const std::string& name : recordings_of_run(folder, file)) {
      if (!folder.remove_recording(name))
        throw Error(ErrorCode::Io, "", "the recording " + excerpt(name) + " cannot be removed");
    }
  }
  folder.remove_world_file(result.world);
}

}  // namespace reprise
