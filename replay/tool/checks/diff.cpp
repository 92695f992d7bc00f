#include "reprise/replay/diff.hpp"
#include "platform/process.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "reprise/protocol/text.hpp"
#include "tool/checks/checks.hpp"
#include "tool/shared/console.hpp"
#include "tool/shared/subcommands.hpp"

namespace reprise::cli {
namespace {

/// The number of bytes shown of a command, which may hold a whole mesh.
constexpr std::size_t shown_command_bytes = 160;

const char* side_label(FoundIn side) {
  if (side == FoundIn::Both) return "";
  return side == FoundIn::A ? " (in A)" : " (in B)";
}

std::string body_label(const NamedBody& body) {
  return fmt::format("body {}{}", body.id, body.name.empty() ? "" : " " + excerpt(body.name));
}

std::string tick_range(std::uint64_t first, std::uint64_t last) {
  return first == last ? fmt::format("tick {}", first) : fmt::format("ticks {} to {}", first, last);
}

/// A long command keeps its kind, and the part around the byte at `focus`.
std::string command_line(const DiffCommand& command, std::size_t focus = 0) {
  const std::string& json = command.json;
  std::size_t from = 0;
  if (json.size() > shown_command_bytes && focus > shown_command_bytes * 3 / 4) {
    from = std::min(json.find(' ', focus - shown_command_bytes / 2), focus);
  }
  const bool continues = json.size() - from > shown_command_bytes;
  return fmt::format("{}{}{}", from == 0 ? "" : "{\"" + command.kind + "\": ...",
                     printable(std::string_view(json).substr(from, shown_command_bytes)),
                     continues ? " ..." : "");
}

std::string file_lines(const Diff& diff) {
  std::string text;
  for (std::size_t i = 0; i < diff.files.size(); ++i) {
    const DiffFile& file = diff.files[i];
    text +=
        fmt::format("{}: {}, a {}", "AB"[i], printable_path(file.path), file_kind_name(file.kind));
    if (file.first_tick) text += " of " + tick_range(*file.first_tick, *file.last_tick);
    text += file.fault.empty() ? "\n" : ", " + file.fault + "\n";
  }
  for (const std::string& notice : diff.notices) text += "note: " + notice + "\n";
  return text;
}

std::string match_lines(const Diff& diff) {
  if (diff.ticks_matched == 0) return "no tick could be compared\n";
  const std::string ticks = tick_range(diff.first_tick, diff.last_tick);
  const bool whole = diff.outcome == DiffOutcome::Same || diff.outcome == DiffOutcome::Close;
  if (!whole) return fmt::format("incomplete, but with no difference in {}\n", ticks);
  if (diff.outcome == DiffOutcome::Same) return fmt::format("the same in {}\n", ticks);
  std::string text = fmt::format("within the tolerance in {}\n", ticks);
  if (const auto& gap = diff.greatest_distance) {
    text += fmt::format("  greatest distance: {:.3g} m, {} at tick {}\n", gap->distance_m,
                        body_label(gap->body), gap->tick);
  }
  if (const auto& gap = diff.greatest_angle) {
    text += fmt::format("  greatest angle: {:.3g} rad, {} at tick {}\n", gap->angle_rad,
                        body_label(gap->body), gap->tick);
  }
  return text;
}

std::string cause_sentence(const Diff& diff) {
  const auto& [a, b] = diff.files;
  switch (*diff.cause) {
    case DiffCause::State:
      return a.kind == FileKind::Snapshot || b.kind == FileKind::Snapshot
                 ? "the states differ"
                 : "the states already differ at the first tick that both have";
    case DiffCause::Commands:
      return "the commands differ first";
    case DiffCause::Simulation:
      return "the simulation differs first, after the same commands";
    case DiffCause::Hash:
      return "the bodies move differently";
    case DiffCause::Length:
      return fmt::format("{} has ended; {} match, which is enough with --shared-ticks",
                         a.last_tick < b.last_tick ? "A" : "B",
                         tick_range(diff.first_tick, diff.last_tick));
    case DiffCause::Distance:
      break;
  }
  return fmt::format(
      "{} outside the tolerance",
      diff.gap_count == 1 ? "1 body is" : fmt::format("{} bodies are", diff.gap_count));
}

std::string differing_command_lines(const std::vector<DiffCommand>& commands) {
  std::string text;
  for (std::size_t i = 0; i < commands.size(); ++i) {
    const bool in_a = commands[i].found_in == FoundIn::A;
    const std::size_t twin = in_a ? i + 1 : i - 1;
    std::size_t focus = 0;
    if (twin < commands.size() && commands[twin].found_in != commands[i].found_in) {
      const std::string& json = commands[i].json;
      focus = std::size_t(std::ranges::mismatch(json, commands[twin].json).in1 - json.begin());
    }
    text += fmt::format("  {}: {}\n", in_a ? "A" : "B", command_line(commands[i], focus));
  }
  return text;
}

std::string gap_lines(const Diff& diff) {
  std::string text;
  for (const BodyGap& gap : diff.gaps) {
    text += gap.found_in == FoundIn::Both
                ? fmt::format("  {}: {:.3g} m and {:.3g} rad apart\n", body_label(gap.body),
                              gap.distance_m, gap.angle_rad)
                : fmt::format("  {}: only in {}\n", body_label(gap.body),
                              gap.found_in == FoundIn::A ? "A" : "B");
  }
  return text;
}

std::string hash_lines(const Diff& diff) {
  std::string text;
  if (diff.last_same_tick) {
    text +=
        fmt::format("no body moves differently by then; the whole states last match at tick {}\n",
                    *diff.last_same_tick);
  }
  if (diff.hash_tick == diff.tick) {
    text += fmt::format("the hashes are {} and {}\n", format_hash(diff.hashes[0]),
                        format_hash(diff.hashes[1]));
  } else if (diff.hash_tick) {
    text += fmt::format("the hashes first differ at tick {}: {} and {}\n", *diff.hash_tick,
                        format_hash(diff.hashes[0]), format_hash(diff.hashes[1]));
  } else if (diff.cause == DiffCause::Commands) {
    text += "the hashes never differ\n";
  }
  for (std::size_t i = 0; i < diff.files.size(); ++i) {
    if (const std::optional<bool> reproduced = diff.files[i].reproduced) {
      text += fmt::format("this build {} {}\n", *reproduced ? "reproduces" : "does not reproduce",
                          "AB"[i]);
    }
  }
  return text;
}

std::string state_lines(const DiffStates& states) {
  const StateComparison& comparison = states.comparison;
  std::string text;
  if (!states.bodies.empty()) {
    const std::size_t count = comparison.bodies.size();
    text += fmt::format("\n{} {} at tick {}:", count, count == 1 ? "body differs" : "bodies differ",
                        states.tick);
    for (const NamedBody& body : states.bodies) text += " " + body_label(body) + ",";
    text.back() = count > states.bodies.size() ? ',' : '\n';
    if (count > states.bodies.size()) text += " ...\n";
  }
  text += fmt::format("\n{} at tick {}, as A and B{}:\n",
                      count_with_noun(comparison.total, "difference"), states.tick,
                      states.whole ? "" : ", of the stored poses and velocities");
  std::string record;
  for (const StateDifference& difference : comparison.differences) {
    const std::string own = describe_record(difference);
    const bool alone = own.empty() || difference.field.empty();
    if (!alone && own != record) text += "  " + printable(own) + "\n";
    record = alone ? "" : own;
    text += alone ? "  " + printable(describe(difference)) + "\n"
                  : "    " + printable(describe_field(difference)) + "\n";
  }
  if (const std::size_t left = comparison.total - comparison.differences.size()) {
    text += fmt::format("  and {} more; see --limit\n", left);
  }
  return text;
}

std::string recent_lines(const Diff& diff) {
  std::vector<std::pair<std::uint64_t, std::string>> lines;
  lines.reserve(diff.recent_touches.size() + diff.recent_commands.size());
  for (const DiffTouch& touch : diff.recent_touches) {
    const std::string other = touch.bodies.size() > 1 ? " and " + body_label(touch.bodies[1]) : "";
    lines.emplace_back(touch.tick, fmt::format("{}: {} of {}{}", side_label(touch.found_in),
                                               touch.kind, body_label(touch.bodies[0]), other));
  }
  for (const DiffCommand& command : diff.recent_commands) {
    lines.emplace_back(command.tick, side_label(command.found_in) + (": " + command_line(command)));
  }
  std::ranges::stable_sort(lines, {}, [](const auto& line) { return line.first; });
  std::string text = lines.empty() ? "" : "\njust before:\n";
  for (const auto& [tick, line] : lines) text += fmt::format("  tick {}{}\n", tick, line);
  return text;
}

/// Returns advice on how to find out what these two files cannot show.
std::string advice_line(const Diff& diff) {
  const auto& [a, b] = diff.files;
  if (diff.cause == DiffCause::Length || diff.cause == DiffCause::Distance) return "";
  if (a.kind == FileKind::Trace || b.kind == FileKind::Trace) {
    return "\nA trace holds only hashes. To see the bodies and fields, compare two recordings.\n";
  }
  const bool at_once =
      diff.states && diff.states->tick <= diff.hash_tick.value_or(diff.states->tick);
  if (!diff.last_same_tick && (at_once || (!diff.states && !diff.hash_tick))) return "";
  return "\nThe files do not hold both states where they first differ. Recordings made with "
         "--store-states do.\n";
}

std::string diff_as_text(const Diff& diff) {
  if (!diff.cause) return file_lines(diff) + match_lines(diff);
  return fmt::format("{}different {} tick {}: {}\n{}{}{}{}{}{}", file_lines(diff),
                     diff.last_same_tick ? "by" : "at", diff.tick, cause_sentence(diff),
                     differing_command_lines(diff.differing_commands), gap_lines(diff),
                     hash_lines(diff), diff.states ? state_lines(*diff.states) : "",
                     recent_lines(diff), advice_line(diff));
}

}  // namespace

ExitStatus diff(const DiffRequest& request) {
  DiffOptions options = request.options;
  options.rules = load_rules_and_warn(request.rules);
  // A conversion has a temporary file to remove.
  if (!options.rules.empty()) catch_stop_signals();
  options.on_progress = interruptible_progress(request.a);
  const Diff found = diff_files(request.a, request.b, options);
  print(request.json ? diff_as_json(found) : diff_as_text(found));
  if (found.outcome == DiffOutcome::Different) return ExitStatus::Diverged;
  const bool whole = found.outcome == DiffOutcome::Same || found.outcome == DiffOutcome::Close;
  return whole ? ExitStatus::Done : ExitStatus::CutOrDamaged;
}

}  // namespace reprise::cli
