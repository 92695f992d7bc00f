#include <fmt/format.h>

#include <algorithm>
#include <chrono>

#include "reprise/version.hpp"
#include "tool/checks/golden.hpp"
#include "tool/shared/console.hpp"
#include "tool/shared/output_paths.hpp"

namespace reprise::cli {
namespace {

std::filesystem::path failure_path(const GoldenRequest& request, const GoldenCase& golden_case) {
  return (request.failures.value_or(request.folder) / golden_case.name)
      .concat(".failed")
      .concat(recording_extension);
}

/// Records a scene that failed, and removes the recording of one that passes.
void update_failure_recording(const GoldenRequest& request, GoldenResult& result) {
  if (result.golden_case.input.empty()) return;
  const std::filesystem::path file = failure_path(request, result.golden_case);
  try {
    refuse_overwriting_other_kind("a failure's recording", file, FileKind::Recording);
    if (is_regular_file(status_of(file))) system_disk().remove(file);
    if (request.update || result.status == ExitStatus::Done || result.result == "error") return;
    system_disk().create_folder(file.parent_path());
    record_golden_scene(request.world, file, result);
  } catch (const Error& error) {
    report(fmt::format("{} (--failures names another folder for recordings)", error.what()));
  }
}

GoldenResult run_golden_case(const GoldenRequest& request, const GoldenCase& golden_case) {
  GoldenResult result{golden_case};
  const auto start = std::chrono::steady_clock::now();
  try {
    if (golden_case.error) throw Error(*golden_case.error);
    if (request.update) {
      update_golden_scene(request.world, request.revision, result);
    } else {
      check_golden_scene(request.world, result);
    }
  } catch (const Error& error) {
    result.result = "error";
    result.status = ExitStatus::BadInput;
    result.message = error.what();
  }
  result.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  update_failure_recording(request, result);
  return result;
}

bool has_further_trace(const std::vector<GoldenCase>& cases, const GoldenCase& main_case,
                       std::uint32_t revision) {
  return std::ranges::any_of(cases, [&](const GoldenCase& other) {
    return other.revision == revision && other.input == main_case.input;
  });
}

/// Returns whether the result is that of a main trace whose input could be run in another revision,
/// and has no trace of it.
bool lacks_revision(const std::vector<GoldenCase>& cases, const GoldenResult& result,
                    std::uint32_t revision) {
  return result.revision && result.revision != revision && !result.states_its_revision &&
         !result.golden_case.revision && !has_further_trace(cases, result.golden_case, revision);
}

std::string newer_revision_notice(std::uint32_t revision) {
  return fmt::format(
      "the trace is of simulation revision {0}, and the newer revision {1} exists; `reprise golden "
      "update --revision {1}` moves it",
      revision, simulation_revision);
}

std::unique_ptr<OutputFile> open_junit(const std::optional<std::filesystem::path>& file) {
  if (!file) return nullptr;
  refuse_overwriting_other_kind("--junit", *file, FileKind::Unknown);
  return open_output(*file, WriteMode::Replace);
}

}  // namespace

ExitStatus golden(const GoldenRequest& request) {
  std::vector<GoldenCase> cases = find_golden_cases(request.folder);
  const std::unique_ptr<OutputFile> junit = open_junit(request.junit);
  std::vector<GoldenResult> results;
  std::size_t failed = 0;
  ExitStatus status = ExitStatus::Done;
  for (std::size_t i = 0; i < cases.size(); ++i) {
    GoldenResult& result = results.emplace_back(run_golden_case(request, cases[i]));
    if (const std::optional<std::uint32_t> added = request.added_revision;
        added && lacks_revision(cases, result, *added)) {
      cases.insert(cases.begin() + std::ptrdiff_t(i) + 1, result.golden_case.further(*added));
    }
    if (result.notice.empty() && lacks_revision(cases, result, simulation_revision))
      result.notice = newer_revision_notice(result.revision.value_or(0));
    if (result.status == ExitStatus::BadInput) report(result.message);
    print(request.json ? golden_json(result) : golden_text(result));
    if (result.status == ExitStatus::Done) continue;
    // The lowest status is the most severe, as for `verify`.
    status = failed++ == 0 ? result.status : std::min(status, result.status);
  }
  if (junit) {
    junit->write(bytes_of(golden_junit(request.folder, results)));
    junit->commit();
  }
  if (request.json) return status;
  print(fmt::format("{} of {} {}\n", cases.size() - failed,
                    count_with_noun(cases.size(), "golden trace"),
                    request.update ? "up to date" : "ok"));
  if (!request.update && status == ExitStatus::Diverged) {
    print(
        "If the change is meant, run `reprise golden update`. If not, record the scene with a "
        "build that passes, and `reprise diff` the two recordings.\n");
  }
  return status;
}

}  // namespace reprise::cli
