#include "reprise/replay/diff.hpp"

#include "tool/checks/diff_report.hpp"
#include "tool/shared/console.hpp"
#include "tool/shared/subcommands.hpp"

namespace reprise::cli {

ExitStatus diff(const DiffRequest& request) {
  Progress progress(request.a);
  DiffOptions options = request.options;
  options.on_progress = [&](std::uint64_t tick, double part) { progress.update(tick, part); };
  const Diff found = diff_files(request.a, request.b, options);
  print(request.json ? diff_as_json(found) : diff_as_text(found));
  if (found.outcome == DiffOutcome::Different) return ExitStatus::Diverged;
  const bool whole = found.outcome == DiffOutcome::Same || found.outcome == DiffOutcome::Close;
  return whole ? ExitStatus::Done : ExitStatus::CutOrDamaged;
}

}  // namespace reprise::cli
