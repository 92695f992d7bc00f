#include "tool/scenes/run_files.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "reprise/import.hpp"
#include "reprise/replay/file_kind.hpp"
#include "tool/shared/console.hpp"
#include "tool/shared/output_paths.hpp"

namespace reprise::cli {
namespace {

namespace fs = std::filesystem;

/// Whether `file` is a mesh that the scene uses. That takes parsing the scene again, so files of a
/// kind that a run writes are ruled out first.
bool is_mesh_of(const fs::path& file, const fs::path& input) {
  if (!is_regular_file(status_of(file)) || !is_regular_file(status_of(input)) ||
      detect_file_kind(file) != FileKind::Unknown ||
      detect_file_kind(input) == FileKind::Snapshot) {
    return false;
  }
  return std::ranges::any_of(files_named_by(input),
                             [&](const fs::path& named) { return same_file(file, named); });
}

void refuse_clashes(const RunRequest& request, const Input& input) {
  std::vector<std::pair<std::string, fs::path>> taken = {{"the input", input.path},
                                                         {"standard output", "/dev/stdout"}};
  for (const auto& [option, path, kind] :
       {std::tuple("--record", request.record, FileKind::Recording),
        {"--trace", request.trace, FileKind::Trace},
        {"--save", request.save, FileKind::Snapshot}}) {
    if (!path) continue;
    if (is_mesh_of(*path, input.path)) taken.emplace_back("a mesh of the scene", *path);
    for (const auto& [role, other] : taken) {
      if (!same_file(*path, other)) continue;
      throw Error(ErrorCode::InvalidValue, printable_path(*path),
                  fmt::format("{} would overwrite {}", option, role));
    }
    refuse_overwriting_other_kind(option, *path, kind);
    taken.emplace_back(fmt::format("the file of {}", option), *path);
  }
}

}  // namespace

RunFiles::RunFiles(const RunRequest& request, Input& input, std::uint64_t last_tick)
    : world_(input.world) {
  refuse_clashes(request, input);
  for (const protocol::MarkerT& marker : request.markers) {
    if (marker.tick >= world_.tick() && marker.tick <= last_tick) continue;
    throw Error(ErrorCode::InvalidValue, "--marker",
                fmt::format("tick {} is not in this run, which has ticks {} to {}", marker.tick,
                            world_.tick(), last_tick));
  }
  if (request.trace)
    trace_.emplace(open_output(*request.trace, WriteMode::Replace), last_tick, world_.revision());
  if (request.save) snapshot_ = open_output(*request.save, WriteMode::Replace);
  // The recording is opened last, because it alone changes an existing file at once.
  if (request.record) {
    recorder_ = std::make_unique<Recorder>(*request.record, world_, request.recording);
    for (const protocol::MarkerT& marker : request.markers) {
      recorder_->mark(marker.tick, marker.name, marker.text);
    }
  }
  world_.set_observer(recorder_.get());
}

RunFiles::~RunFiles() { world_.set_observer(nullptr); }

void RunFiles::note_rules(const protocol::RulesIdentityT& rules) {
  if (recorder_) recorder_->note_rules(world_.tick(), &rules);
}

void RunFiles::add_tick() {
  if (trace_) trace_->add(world_.tick(), world_.hash());
}

void RunFiles::finish() {
  finish_recording();
  // Both are written before either is renamed, so that a full disk replaces neither.
  if (trace_) trace_->flush();
  if (snapshot_) snapshot_->write(world_.snapshot());
  if (trace_) trace_->finish();
  if (snapshot_) snapshot_->commit();
}

void RunFiles::finish_recording_early() {
  try {
    finish_recording();
  } catch (const Error& error) {
    report(fmt::format("{}: the recording is cut short", error.field()));
  }
}

void RunFiles::finish_recording() {
  world_.set_observer(nullptr);
  if (const std::unique_ptr<Recorder> recorder = std::move(recorder_)) recorder->finish(world_);
}

}  // namespace reprise::cli
