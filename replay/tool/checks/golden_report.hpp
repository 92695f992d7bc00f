// The result of each golden scene, and its output as text, JSON and JUnit XML.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

#include "tool/checks/golden_cases.hpp"
#include "tool/shared/subcommands.hpp"

namespace reprise::cli {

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
};

std::string golden_text(const GoldenResult& result);
std::string golden_json(const GoldenResult& result);
/// One test suite, with a test case for each result.
std::string golden_junit(const std::filesystem::path& folder,
                         std::span<const GoldenResult> results);

}  // namespace reprise::cli
