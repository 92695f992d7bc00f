// The parts of `reprise golden`: finding the scenes, running each, and reporting as text, JSON and
// JUnit XML. Bad input throws Error, which names its file.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "reprise/error.hpp"
#include "tool/shared/subcommands.hpp"

namespace reprise::cli {

struct GoldenCase {
  /// The path from the golden folder, with forward slashes and without the extension, as in
  /// `cars/drift`.
  std::string name;
  std::filesystem::path input;
  std::filesystem::path trace;
  /// The error that keeps the case from running, as for a trace without its scene.
  std::optional<Error> error;
  /// The revision in the name of a further trace. An input's main trace has none.
  std::optional<std::uint32_t> revision = std::nullopt;

  /// Returns the case of the input's further trace of that revision.
  GoldenCase further(std::uint32_t number) const;
};

/// Every `.json` file below the folder, and every snapshot or glTF file that has a trace, in the
/// order of their names. Each further trace of a revision is a case of its own. Hidden files, and
/// those that a `.goldenignore` names, are left out. Throws Error if there is none, or if a folder
/// cannot be read.
std::vector<GoldenCase> find_golden_cases(const std::filesystem::path& folder);

struct GoldenResult {
  GoldenCase golden_case;
  /// The result's name in JSON, such as `matched`, `diverged` or `updated`.
  std::string result = {};
  ExitStatus status = ExitStatus::Done;
  /// These two are safe to print.
  std::string message = {};
  std::string notice = {};
  std::uint64_t ticks_matched = 0;
  std::optional<std::uint64_t> diverged_tick = {};
  std::optional<std::filesystem::path> recording = {};
  double seconds = 0;
  /// The revision that the input was run in, and whether the input is a scene that states its own.
  std::optional<std::uint32_t> revision = {};
  bool states_its_revision = false;
};

std::string golden_text(const GoldenResult& result);
std::string golden_json(const GoldenResult& result);
/// One test suite, with a test case for each result.
std::string golden_junit(const std::filesystem::path& folder,
                         std::span<const GoldenResult> results);

void check_golden_scene(const WorldOptions& options, GoldenResult& result);
/// Leaves a trace that already says the same untouched, line ends and comments included. A trace
/// keeps its revision, unless its name or its scene states another, or else `revision` is given.
void update_golden_scene(const WorldOptions& options, std::optional<std::uint32_t> revision,
                         GoldenResult& result);
/// Records this build's run of the scene, with every tick's states, as far as it goes.
void record_golden_scene(const WorldOptions& options, const std::filesystem::path& file,
                         GoldenResult& result);

}  // namespace reprise::cli
