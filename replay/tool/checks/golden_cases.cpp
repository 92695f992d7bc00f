#include <algorithm>
#include <map>
#include <set>
#include <sstream>

#include "reprise/limits.hpp"
#include "reprise/protocol/text.hpp"
#include "tool/checks/checks.hpp"
#include "tool/checks/golden.hpp"
#include "tool/checks/trace_names.hpp"
#include "tool/shared/console.hpp"
#include "tool/shared/output_paths.hpp"

namespace reprise::cli {
namespace {

/// One shell pattern a line, for the names of the folder that holds the file.
std::vector<std::string> ignored_patterns(const std::filesystem::path& folder) {
  const std::filesystem::path file = folder / ".goldenignore";
  std::vector<std::string> patterns;
  if (!exists(status_of(file))) return patterns;
  std::istringstream text(decode_text(read_file_as_string(file, limits::max_golden_ignore_bytes)));
  for (std::string line; std::getline(text >> std::ws, line);) {
    line.erase(line.find_last_not_of(" \t/") + 1);
    if (!line.starts_with('#')) patterns.push_back(line);
  }
  return patterns;
}

std::vector<std::filesystem::path> entries_not_ignored(const std::filesystem::path& folder) {
  const std::vector<std::string> patterns = ignored_patterns(folder);
  std::vector<std::filesystem::path> paths = visible_entries(folder);
  std::erase_if(paths, [&](const std::filesystem::path& path) {
    return std::ranges::any_of(
        patterns, [&](const std::string& pattern) { return name_matches(path, pattern); });
  });
  return paths;
}

void add_golden_cases(const std::filesystem::path& folder, const std::string& prefix,
                      std::vector<GoldenCase>& cases) {
  std::map<std::filesystem::path, std::filesystem::path> inputs_by_trace;
  std::vector<std::filesystem::path> traces;
  for (const std::filesystem::path& path : entries_not_ignored(folder)) {
    if (is_real_folder(path)) {
      add_golden_cases(path, prefix + path.filename().string() + "/", cases);
    } else if (has_extension(path, ".json")) {
      const auto [place, is_new] = inputs_by_trace.emplace(trace_beside(path), path);
      if (is_new) continue;
      throw Error(ErrorCode::AlreadyExists, printable_path(path),
                  "would share its trace with " + printable_path(place->second));
    } else if (path.extension() == trace_extension) {
      traces.push_back(path);
    }
  }
  std::map<std::filesystem::path, std::set<std::uint32_t>> further_revisions;
  for (const std::filesystem::path& trace : traces) {
    if (const std::optional<std::filesystem::path> input = input_beside(trace)) {
      if (input->extension() != ".json") inputs_by_trace.emplace(trace_beside(*input), *input);
      if (const auto revision = revision_in_name(trace, *input))
        further_revisions[*input].insert(*revision);
    } else if (!inputs_by_trace.contains(trace)) {
      cases.push_back({prefix + trace.stem().string(),
                       {},
                       trace,
                       Error(ErrorCode::NotFound, printable_path(trace),
                             "has no scene beside it; restore the scene or remove the trace")});
    }
  }
  for (const auto& [trace, input] : inputs_by_trace) {
    const GoldenCase main_case{prefix + input.stem().string(), input, trace, std::nullopt};
    cases.push_back(main_case);
    for (const std::uint32_t revision : further_revisions[input])
      cases.push_back(main_case.further(revision));
  }
}

}  // namespace

GoldenCase GoldenCase::further(std::uint32_t number) const {
  return {name + revision_infix(number), input, trace_beside(input, number), std::nullopt, number};
}

std::vector<GoldenCase> find_golden_cases(const std::filesystem::path& folder) {
  std::vector<GoldenCase> cases;
  add_golden_cases(folder, "", cases);
  if (cases.empty())
    throw Error(ErrorCode::NotFound, printable_path(folder), "the folder holds no scene");
  std::ranges::stable_sort(cases, {}, &GoldenCase::name);
  return cases;
}

}  // namespace reprise::cli
