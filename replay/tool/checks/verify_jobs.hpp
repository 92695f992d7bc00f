// Runs the checks of `reprise verify` on several threads.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "reprise/replay/verify.hpp"
#include "tool/checks/checks.hpp"
#include "tool/shared/subcommands.hpp"

namespace reprise::cli {

struct CheckResult {
  /// Says that the file is from another simulation revision, or is empty.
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

}  // namespace reprise::cli
