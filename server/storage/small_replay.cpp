#include "storage/small_replay.hpp"

#include "recording/rebuild.hpp"
#include "reprise/replay/copying.hpp"

namespace reprise {
namespace {

/// A conversion keeps the metadata of the run's header, which names its first recording.
bool is_conversion_of(const DataFolder& folder, const std::string& name, const std::string& first) {
  if (!folder.has_recording(name)) return false;
  const auto header = corrected_header(folder.open_recording(name));
  return header && header->form == protocol::RecordingForm::Inputs &&
         SegmentHeader(first, *header).is_original;
}

}  // namespace

void write_small_replay(const DataFolder& folder, const std::vector<std::string>& run,
                        const std::string& name, const std::string& world) {
  if (is_conversion_of(folder, name, run.front())) return;
  folder.check_free_recording(name, world);
  SegmentPaths paths;
  for (const std::string& segment : run) paths.push_back(folder.recording_path(segment));
  const std::filesystem::path converted = folder.new_arrival_path();
  write_inputs_form(Recording::open(paths, folder.disk()),
                    folder.disk().open_output(converted, WriteMode::Replace));
  folder.install_recording(converted, name, world);
}

}  // namespace reprise
