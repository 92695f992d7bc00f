// Turns the paths given to `reprise verify` into things to compare.
#pragma once

#include <filesystem>
#include <optional>
#include <vector>

#include "reprise/error.hpp"

namespace reprise::cli {

struct Check {
  /// A recording or a trace, or the path that `error` is about.
  std::filesystem::path file;
  /// For a trace, the scene or snapshot that it is a trace of.
  std::optional<std::filesystem::path> input;
  /// The error that leaves nothing to compare, if any.
  std::optional<Error> error;
};

/// Returns at least one check, always in the same order. NAME.trace belongs to NAME.json or
/// NAME.snap.
///
/// A folder gives every recording and trace below it, hidden ones aside. In a folder that holds a
/// trace every scene needs one, so that a lost trace fails.
std::vector<Check> find_checks(const std::filesystem::path& path);

/// Returns a folder's entries, sorted and without hidden names.
std::vector<std::filesystem::path> visible_entries(const std::filesystem::path& folder);

}  // namespace reprise::cli
