#include "run_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <string>
#include <system_error>
#include <tuple>
#include <utility>
#include <vector>

#include "console.hpp"
#include "reprise/import.hpp"
#include "reprise/replay/file_kind.hpp"

namespace reprise::cli {
namespace {

namespace fs = std::filesystem;

/// Sees through links and other spellings. Any number of outputs may share a device or a pipe.
bool same_file(const fs::path& a, const fs::path& b) {
  std::error_code error;
  if (fs::exists(a, error)) return fs::is_regular_file(a, error) && fs::equivalent(a, b, error);
  const fs::path resolved = fs::weakly_canonical(fs::absolute(a, error), error);
  return !resolved.empty() && resolved == fs::weakly_canonical(fs::absolute(b, error), error);
}

/// Parses the scene again, so only a file that no run could have written is looked for.
bool is_mesh_of(const fs::path& file, const fs::path& input) {
  std::error_code error;
  if (!fs::is_regular_file(file, error) || !fs::is_regular_file(input, error) ||
      detect_file_kind(file) != FileKind::Unknown ||
      detect_file_kind(input) == FileKind::Snapshot) {
    return false;
  }
  return std::ranges::any_of(files_named_by(input),
                             [&](const fs::path& named) { return same_file(file, named); });
}

/// Another kind of file in an output's place is more likely a slip than a wish.
void refuse_other_kind(const char* option, const fs::path& file, FileKind written) {
  std::error_code error;
  if (!fs::is_regular_file(file, error) || fs::is_empty(file, error)) return;
  const FileKind found = detect_file_kind(file);
  if (found == FileKind::Unknown || found == written) return;
  throw Error(ErrorCode::AlreadyExists, shown(file),
              fmt::format("{} would overwrite a {}; remove it first if that is meant", option,
                          file_kind_name(found)));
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
      throw Error(ErrorCode::InvalidValue, shown(*path),
                  fmt::format("{} would overwrite {}", option, role));
    }
    refuse_other_kind(option, *path, kind);
    taken.emplace_back(fmt::format("the file of {}", option), *path);
  }
}

}  // namespace

RunFiles::RunFiles(const RunRequest& request, Input& input, std::uint64_t last_tick)
    : world_(input.world) {
  refuse_clashes(request, input);
  if (request.trace) trace_.emplace(open_output(*request.trace, WriteMode::Replace), last_tick);
  if (request.save) snapshot_ = open_output(*request.save, WriteMode::Replace);
  // Last, because only this one changes an existing file at once.
  if (request.record) recorder_ = std::make_unique<Recorder>(*request.record, world_);
  world_.set_observer(recorder_.get());
}

RunFiles::~RunFiles() { world_.set_observer(nullptr); }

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
