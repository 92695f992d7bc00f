// Turns the paths given to `reprise verify` into things to compare, and runs those on several
// threads.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "reprise/error.hpp"
#include "reprise/replay/verify.hpp"
#include "tool/shared/subcommands.hpp"

namespace reprise::cli {

struct Check {
  /// A recording or a trace, or the path that `error` is about.
  std::filesystem::path file;
  /// For a trace, the scene or snapshot that it is a trace of.
  std::optional<std::filesystem::path> input;
  /// The error that leaves nothing to compare, if any.
  std::optional<Error> error;
  /// For a recording, the files of its run. It is empty with `--alone`.
  SegmentPaths segments;
};

/// Returns the checks of these paths, always in the same order. NAME.trace belongs to NAME.json or
/// NAME.snap. A run is checked once however many of its segments are found, under the name of the
/// first if that is among them.
///
/// A folder gives every recording and trace below it, hidden ones aside. In a folder that holds a
/// trace every scene needs one, so that a lost trace fails.
std::vector<Check> find_checks(const std::vector<std::string>& paths, bool alone);

/// Returns a folder's entries, sorted and without hidden names.
std::vector<std::filesystem::path> visible_entries(const std::filesystem::path& folder);

struct CheckResult {
  /// Says what the user should know of the file's revision, segments or rules, or is empty.
  std::string notice;
  Verdict verdict;
  /// The error that prevented a verdict, if any.
  std::optional<Error> error;
  double seconds = 0;
};

/// Calls `on_result` for each check in their order, on the caller's thread, as soon as it can.
/// `options.max_parts` is chosen here.
void run_checks(const std::vector<Check>& checks, const VerifyRequest& request,
                VerifyOptions options,
                const std::function<void(const Check&, const CheckResult&)>& on_result);

/// Returns the result of `reprise diff --json`, with its line end.
std::string diff_as_json(const Diff& diff);

}  // namespace reprise::cli
