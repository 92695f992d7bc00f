#include <fmt/format.h>

#include "platform/paths.hpp"
#include "reprise/limits.hpp"
#include "tool/recordings/recording_subcommands.hpp"
#include "tool/shared/console.hpp"
#include "tool/shared/output_paths.hpp"

namespace reprise::cli {
namespace {

/// Returns the files that the repair may take bytes from.
SegmentPaths sources_of(const std::filesystem::path& file) {
  const std::filesystem::path recording = recording_of_dropped(file).value_or(file);
  return exists(status_of(recording)) ? find_segments(recording) : SegmentPaths();
}

}  // namespace

ExitStatus repair(const RecordingRequest& request, bool json) {
  const SegmentPaths sources = sources_of(request.file);
  std::vector<std::filesystem::path> paths;
  const auto open_part = [&](std::size_t part, std::uint64_t first_tick) {
    std::filesystem::path& path = paths.emplace_back(request.output.value());
    if (part > 0) {
      path.replace_extension(fmt::format(".from-{}{}", first_tick, path.extension().string()));
    }
    if (!same_file(path, request.file)) refuse_overwriting_segment(path, sources);
    return open_checked_output("--output", path, FileKind::Recording, request.file);
  };
  Repair done;
  try {
    done = repair_file(request.file, open_part);
  } catch (const Error& error) {
    throw about_recording(request, error);
  }
  // A recording's first bytes may be anything, so only a search that finds nothing shows its kind.
  if (done.parts.empty() && done.notices.empty()) require_recording(request.file);

  if (done.fault) {
    report(in_file(request.file, *done.fault).what() +
           std::string(done.parts.empty() ? "; no tick is sound, so nothing is written" : ""));
  }
  for (const std::string& notice : done.notices)
    report(printable_path(request.file) + ": " + notice);
  for (std::size_t i = 0; i < done.parts.size(); ++i) print_written(paths[i], done.parts[i], json);
  if (!done.searched_all) {
    report(fmt::format("{}: too damaged to search to its end; a repair writes at most {} files",
                       printable_path(request.file), limits::max_salvaged_parts));
  }
  return done.parts.empty() || !done.searched_all ? ExitStatus::CutOrDamaged : ExitStatus::Done;
}

}  // namespace reprise::cli
