// Finds the scenes of a folder of golden traces.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "reprise/error.hpp"

namespace reprise::cli {

struct GoldenCase {
  /// The path from the golden folder, with forward slashes and without the extension, as in
  /// `cars/drift`.
  std::string name;
  std::filesystem::path input;
  std::filesystem::path trace;
  /// The error that keeps the case from running, as for a trace without its scene.
  std::optional<Error> error;
};

/// Every `.json` file below the folder, and every snapshot or glTF file that has a trace, in the
/// order of their names. Hidden files, and those that a `.goldenignore` names, are left out.
/// Throws Error if there is none, or if a folder cannot be read.
std::vector<GoldenCase> find_golden_cases(const std::filesystem::path& folder);

}  // namespace reprise::cli
