#include "tool/checks/checks.hpp"

#include <map>

#include "platform/paths.hpp"
#include "reprise/replay/file.hpp"
#include "reprise/replay/file_kind.hpp"
#include "tool/checks/trace_names.hpp"
#include "tool/shared/console.hpp"

namespace reprise::cli {
namespace {

namespace fs = std::filesystem;

Check failed_check(const fs::path& path, ErrorCode code, const std::string& cause) {
  return {path, std::nullopt, Error(code, printable_path(path), cause)};
}

Check check_of_trace(const fs::path& trace) {
  if (const std::optional<fs::path> input = input_beside(trace)) return {trace, input};
  const fs::path scene = fs::path(trace).replace_extension(".json");
  return failed_check(trace, ErrorCode::NotFound,
                      "a trace needs its scene beside it, as " + printable_path(scene.filename()));
}

Check check_of_input(const fs::path& input) {
  const fs::path trace = trace_beside(input);
  if (trace != input && exists(status_of(trace))) return {trace, input};
  return failed_check(input, ErrorCode::NotFound,
                      "nothing to compare with: " + printable_path(trace) + " is missing");
}

Check check_of_file(const fs::path& path) {
  const FileKind kind = detect_file_kind(path);
  if (kind == FileKind::Trace) return check_of_trace(path);
  if (kind == FileKind::Scene || kind == FileKind::Snapshot) return check_of_input(path);
  // An empty file is what remains of a recording that was cut at its very start.
  if (kind == FileKind::Recording || open_input(path)->size() == 0) return {path};
  return failed_check(path, ErrorCode::Malformed, "is not a recording or a trace");
}

void add_folder_checks(const fs::path& folder, std::vector<Check>& checks) {
  bool holds_trace = false;
  std::vector<Check> untraced_scenes;
  for (const fs::path& path : visible_entries(folder)) {
    try {
      if (is_real_folder(path)) add_folder_checks(path, checks);
      if (is_directory(status_of(path)) || is_other(status_of(path))) continue;
      const FileKind kind = detect_file_kind(path);
      if (kind == FileKind::Recording) checks.push_back({path});
      if (kind == FileKind::Trace && !is_for_other_precision(path)) {
        checks.push_back(check_of_trace(path));
      }
      if (kind == FileKind::Scene && path.extension() == ".json") {
        if (Check check = check_of_input(path); check.error) untraced_scenes.push_back(check);
      }
      holds_trace |= kind == FileKind::Trace;
    } catch (const Error& error) {
      checks.push_back({path, std::nullopt, error});
    }
  }
  if (holds_trace) checks.insert(checks.end(), untraced_scenes.begin(), untraced_scenes.end());
}

std::vector<Check> checks_of_path(const fs::path& path) {
  try {
    if (!is_directory(status_of(path))) return {check_of_file(path)};
    std::vector<Check> checks;
    add_folder_checks(path, checks);
    if (!checks.empty()) return checks;
    return {failed_check(path, ErrorCode::NotFound, "the folder holds no recording or trace")};
  } catch (const Error& error) {
    return {{path, std::nullopt, error}};
  }
}

/// Turns the checks of files into those of the runs that the files belong to.
std::vector<Check> joined_into_runs(std::vector<Check> files) {
  SegmentFinder finder;
  std::vector<Check> checks;
  std::map<fs::path, std::size_t> run_by_first_file;
  for (Check& check : files) {
    try {
      // A file that is refused may be a segment with a ruined start, or one that has been deleted.
      const SegmentPaths& segments = finder.segments_of(check.file);
      if (segments.size() > 1) {
        const auto [run, is_new] =
            run_by_first_file.try_emplace(resolve_links(segments.front()), checks.size());
        if (is_new) checks.push_back({.file = check.file, .segments = segments});
        Check& joined = checks[run->second];
        if (check.file == segments.front() && joined.file != joined.segments.front()) {
          joined.file = check.file;
        }
        continue;
      }
      if (!check.input && !check.error) check.segments = segments;
    } catch (const Error& error) {
      check.error = error;
    }
    checks.push_back(std::move(check));
  }
  return checks;
}

}  // namespace

std::vector<fs::path> visible_entries(const fs::path& folder) {
  std::vector<fs::path> paths;
  for (const std::string& name : system_disk().list(folder)) {
    if (!name.starts_with('.')) paths.push_back(folder / name);
  }
  return paths;
}

std::vector<Check> find_checks(const std::vector<std::string>& paths, bool alone) {
  std::vector<Check> checks;
  for (const std::string& path : paths) {
    for (Check& check : checks_of_path(path)) checks.push_back(std::move(check));
  }
  return alone ? checks : joined_into_runs(std::move(checks));
}

}  // namespace reprise::cli
