#include "reprise/replay/verify.hpp"

#include <fmt/format.h>

#include <set>

#include "protocol/json_list.hpp"
#include "reprise/protocol/text.hpp"
#include "tool/checks/checks.hpp"
#include "tool/shared/console.hpp"
#include "tool/shared/result_fields.hpp"
#include "tool/shared/rules_option.hpp"
#include "tool/shared/subcommands.hpp"

namespace reprise::cli {
namespace {

struct OutcomeReport {
  const char* name;
  ExitStatus status;
};

OutcomeReport report_of(Outcome outcome) {
  if (outcome == Outcome::Matched) return {"matched", ExitStatus::Done};
  if (outcome == Outcome::Diverged) return {"diverged", ExitStatus::Diverged};
  return {outcome == Outcome::CutShort ? "cut_short" : "damaged", ExitStatus::CutOrDamaged};
}

/// Returns the ticks that matched, which for a trace are one range.
std::vector<TickRange> matched_ranges(const Verdict& verdict) {
  if (!verdict.matched_ranges.empty()) return verdict.matched_ranges;
  return {{verdict.first_tick, verdict.first_tick + verdict.ticks_matched - 1}};
}

std::string segment_list(const Check& check) {
  return json_list(check.segments,
                   [](const std::filesystem::path& file) { return quote_json(file.string()); });
}

void add_verdict(const Verdict& verdict, ResultFields& fields) {
  fields.add_text("result", report_of(verdict.outcome).name);
  fields.add_count("ticks_matched", verdict.ticks_matched);
  if (verdict.ticks_matched > 0) {
    fields.add_count("first_tick", matched_ranges(verdict).front().first_tick);
    fields.add_count("last_tick", matched_ranges(verdict).back().last_tick);
  }
  fields.add_count("keyframes_matched", verdict.keyframes_matched);
  if (verdict.diverged_tick) fields.add_count("diverged_tick", *verdict.diverged_tick);
  if (!verdict.segment.empty()) fields.add_text("segment", verdict.segment);
  if (verdict.fault_offset) fields.add_count("offset", *verdict.fault_offset);
  if (!verdict.cause.empty()) fields.add_text("message", verdict.cause);
}

std::string verdict_sentence(const Check& check, const Verdict& verdict, double seconds) {
  std::string ticks;
  for (const TickRange& range : matched_ranges(verdict)) {
    ticks += fmt::format("{} {} to {}", ticks.empty() ? "ticks" : " and", range.first_tick,
                         range.last_tick);
  }
  if (verdict.outcome == Outcome::Diverged) return verdict.cause;
  if (verdict.outcome != Outcome::Matched) {
    return fmt::format("{}; {}", verdict.cause,
                       verdict.ticks_matched == 0 ? "no tick could be compared" : ticks + " match");
  }
  const std::string keyframes =
      verdict.keyframes_matched == 0
          ? ""
          : " and " + count_with_noun(verdict.keyframes_matched, "keyframe");
  const std::string segments =
      check.segments.size() < 2 ? "" : fmt::format(" in {} segments", check.segments.size());
  return fmt::format("ok, {}{} match{} ({:.3f} s)", ticks, keyframes, segments, seconds);
}

/// Returns advice on how to find out more.
std::vector<std::string> verdict_advice(const Check& check, const Verdict& verdict) {
  if (verdict.outcome == Outcome::Matched) return {};
  if (check.input) {
    if (!verdict.diverged_tick) return {};
    return {
        fmt::format("a trace holds only hashes. To see bodies and fields, make a recording with a "
                    "build that matches it and verify that here: reprise run {} --record good.rpl "
                    "--store-states",
                    shell_word(check.input->string()))};
  }
  const std::string file = shell_word(check.file.string());
  if (!verdict.diverged_tick) {
    if (!verdict.fault_offset) return {"to check one file of the run, add --alone"};
    const std::filesystem::path faulty =
        verdict.segment.empty() ? check.file : check.segments[0].parent_path() / verdict.segment;
    return {fmt::format("to keep what is sound: reprise repair {} --output repaired.rpl",
                        shell_word(faulty.string()))};
  }
  std::vector<std::string> advice;
  if (!verdict.states_compared) {
    advice.emplace_back(
        "to see the very tick, bodies and fields that differ first, make the "
        "recording again with stored states (run --store-states)");
  }
  const std::uint64_t last_matched = matched_ranges(verdict).back().last_tick;
  advice.push_back(
      fmt::format("to get the last state that matched: reprise extract {} --tick {} "
                  "--save before.snap",
                  file, last_matched));
  return advice;
}

void add_sentences(const char* key, const std::vector<std::string>& sentences,
                   ResultFields& fields) {
  if (!sentences.empty()) fields.add_rows(key, json_list(sentences, quote_json), sentences);
}

ExitStatus print_check_result(const Check& check, const CheckResult& result, bool json) {
  const std::string name = printable_path(check.file);
  ResultFields fields;
  fields.add_text("file", check.file.string());
  if (check.segments.size() > 1) fields.add_json("segments", segment_list(check));
  if (!result.notice.empty()) {
    fields.add_text("notice", result.notice);
    if (!json) print(fmt::format("{}: {}\n", name, result.notice));
  }
  if (result.error) {
    const Error named = in_file(check.file, *result.error);
    report(named.what());
    fields.add_text("result", "error");
    fields.add_text("message", named.cause());
    if (json) print(fields.format(true));
    return ExitStatus::BadInput;
  }

  const Verdict& verdict = result.verdict;
  const std::vector<std::string> advice = verdict_advice(check, verdict);
  add_verdict(verdict, fields);
  add_sentences("details", verdict.details, fields);
  add_sentences("advice", advice, fields);
  std::string text =
      fmt::format("{}: {}\n", name, verdict_sentence(check, verdict, result.seconds));
  for (const std::string& line : verdict.details) text += "  " + printable(line) + "\n";
  for (const std::string& line : advice) text += "  " + printable(line) + "\n";
  print(json ? fields.format(true) : text);
  return report_of(verdict.outcome).status;
}

ExitStatus list_checks(const std::vector<Check>& checks, bool json) {
  ExitStatus status = ExitStatus::Done;
  for (const Check& check : checks) {
    if (check.error) {
      status = print_check_result(check, {.error = check.error}, json);
      continue;
    }
    ResultFields fields;
    fields.add_text("file", check.file.string());
    std::string text = printable_path(check.file) + "\n";
    if (check.segments.size() > 1) {
      fields.add_json("segments", segment_list(check));
      for (const auto& segment : check.segments) text += "  " + printable_path(segment) + "\n";
    }
    print(json ? fields.format(true) : text);
  }
  return status;
}

}  // namespace

ExitStatus verify(const VerifyRequest& request) {
  std::vector<Check> checks = find_checks(request.paths, request.alone);
  if (request.list) return list_checks(checks, request.json);
  std::uint64_t passed = 0;
  // The lowest status is the most severe, because status 3 promises that nothing diverged or was
  // left unread.
  std::set<ExitStatus> failures;
  VerifyOptions options;
  options.rules = load_rules_and_warn(request.rules);
  if (!options.rules.empty()) {
    for (Check& check : checks) {
      if (!check.input || check.error) continue;
      check.error = Error(ErrorCode::InvalidValue, "",
                          "is a trace, which holds no commands for --rules to be checked against");
    }
  }
  run_checks(checks, request, options, [&](const Check& check, const CheckResult& result) {
    const ExitStatus status = print_check_result(check, result, request.json);
    if (status == ExitStatus::Done) {
      ++passed;
    } else {
      failures.insert(status);
    }
  });
  if (!request.json && checks.size() > 1) {
    print(fmt::format("{} of {} files are ok\n", passed, checks.size()));
  }
  return failures.empty() ? ExitStatus::Done : *failures.begin();
}

}  // namespace reprise::cli
