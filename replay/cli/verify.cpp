#include "reprise/replay/verify.hpp"

#include <fmt/core.h>

#include <chrono>
#include <set>

#include "checks.hpp"
#include "console.hpp"
#include "facts.hpp"
#include "input.hpp"
#include "reprise/limits.hpp"
#include "subcommands.hpp"

namespace reprise::cli {
namespace {

Verdict compare(const Check& check, const WorldOptions& options, const VerifyListener& listener) {
  if (check.error) throw Error(*check.error);
  if (!check.input) return verify_recording(open_input(check.file), options, listener);
  const Trace trace = parse_trace(read_file_as_string(check.file, limits::max_trace_bytes));
  Input input = Input::load(*check.input, options);
  return verify_trace(trace, input.world, input.script, listener);
}

struct OutcomeForm {
  const char* name;
  ExitStatus status;
};

OutcomeForm form_of(Outcome outcome) {
  if (outcome == Outcome::Matched) return {"matched", ExitStatus::Done};
  if (outcome == Outcome::Diverged) return {"diverged", ExitStatus::Diverged};
  return {outcome == Outcome::CutShort ? "cut_short" : "damaged", ExitStatus::CutOrDamaged};
}

void add_verdict(const Verdict& verdict, Facts& facts) {
  facts.add_text("result", form_of(verdict.outcome).name);
  facts.add_count("ticks_matched", verdict.ticks_matched);
  if (verdict.ticks_matched > 0) {
    facts.add_count("first_tick", verdict.first_tick);
    facts.add_count("last_tick", verdict.first_tick + verdict.ticks_matched - 1);
  }
  facts.add_count("keyframes_matched", verdict.keyframes_matched);
  if (verdict.diverged_tick) facts.add_count("diverged_tick", *verdict.diverged_tick);
  if (verdict.fault_offset) facts.add_count("offset", *verdict.fault_offset);
  if (!verdict.cause.empty()) facts.add_text("message", verdict.cause);
}

std::string verdict_sentence(const Verdict& verdict, double seconds) {
  const std::string ticks = fmt::format("ticks {} to {}", verdict.first_tick,
                                        verdict.first_tick + verdict.ticks_matched - 1);
  if (verdict.outcome == Outcome::Diverged) return verdict.cause;
  if (verdict.outcome != Outcome::Matched) {
    return fmt::format("{}; {}", verdict.cause,
                       verdict.ticks_matched == 0 ? "no tick could be compared" : ticks + " match");
  }
  const std::string keyframes = verdict.keyframes_matched == 0
                                    ? ""
                                    : " and " + counted(verdict.keyframes_matched, "keyframe");
  return fmt::format("ok, {}{} match ({:.3f} s)", ticks, keyframes, seconds);
}

ExitStatus run_check(const Check& check, const VerifyRequest& request) {
  const std::string name = shown(check.file);
  Facts facts;
  facts.add_text("file", check.file.string());
  Progress progress(check.file);
  const VerifyListener listener = {
      .on_notice =
          [&](const std::string& notice) {
            facts.add_text("notice", notice);
            if (!request.json) print(fmt::format("{}: {}\n", name, notice));
          },
      .on_progress = [&](std::uint64_t tick, double fraction) { progress.update(tick, fraction); },
  };

  const auto start = std::chrono::steady_clock::now();
  Verdict verdict;
  try {
    verdict = compare(check, request.world, listener);
  } catch (const Error& error) {
    const Error named = in_file(check.file, error);
    report(named.what());
    facts.add_text("result", "error");
    facts.add_text("message", named.cause());
    if (request.json) print(facts.format(true));
    return ExitStatus::BadInput;
  }
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
  add_verdict(verdict, facts);
  print(request.json ? facts.format(true)
                     : fmt::format("{}: {}\n", name, verdict_sentence(verdict, elapsed.count())));
  return form_of(verdict.outcome).status;
}

}  // namespace

ExitStatus verify(const VerifyRequest& request) {
  std::uint64_t files = 0;
  std::uint64_t passed = 0;
  // The lowest number is the gravest: status 3 promises that nothing diverged or was left unread.
  std::set<ExitStatus> failures;
  for (const std::filesystem::path& path : request.paths) {
    for (const Check& check : find_checks(path)) {
      const ExitStatus status = run_check(check, request);
      ++files;
      if (status == ExitStatus::Done) {
        ++passed;
      } else {
        failures.insert(status);
      }
    }
  }
  if (!request.json && files > 1) print(fmt::format("{} of {} files are ok\n", passed, files));
  return failures.empty() ? ExitStatus::Done : *failures.begin();
}

}  // namespace reprise::cli
