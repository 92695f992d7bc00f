// The sample world with a game's rules, recorded by a plan of one letter for each tick.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "replay/recording/sample_run.hpp"
#include "reprise/replay/conversion.hpp"
#include "reprise/replay/copying.hpp"
#include "reprise/replay/recording_cursor.hpp"

namespace reprise {

/// Returns rules that push the ball by an amount that depends on their memory and on the inputs.
/// They give no command in every fourth tick, unless they are `restless`.
inline NamedRules pushing_rules(const std::string& name, double strength, bool restless = false) {
  NamedRules named;
  named.identity.name = name;
  named.identity.version = "1";
  const Rules play = [=](RulesTick& tick) {
    if (tick.number() % 4 == 3 && !restless) return;
    double push = strength * ++tick.memory_as<std::uint32_t>();
    for (const protocol::PlayerT& player : tick.world().players())
      push += player.held.empty() ? 0 : player.held[0];
    protocol::ApplyImpulseT impulse;
    impulse.body = 2;
    impulse.impulse = std::make_unique<protocol::Vec3>(push, 0, 0);
    tick.apply(std::move(impulse));
  };
  named.rules = declare_rules(play, {.name = name, .version = "1"});
  return named;
}

inline std::vector<NamedRules> both_rules() {
  return {pushing_rules("a", 3), pushing_rules("b", 5)};
}

inline void apply_timeline(World& world, const std::string& command) {
  world.apply(
      parse_json<protocol::BatchT>(R"({"source": "timeline", "commands": [)" + command + "]}"));
}

struct GamePlan {
  /// For each tick, `a` or `b` for those rules of `both_rules`, or `.` for none. A `|` starts
  /// another segment, and `?` does so between the next tick's rules and its step.
  std::string ticks;
  bool notes_rules = true;
  /// Whether a player's input is set in each tick of a match.
  bool has_inputs = true;
  /// Whether the owner changes the ball and the input after the rules, and after the last step.
  bool has_late_batches = false;
};

/// Returns the run, which is on the disk under the name `w`.
inline Recording record_game(FakeDisk& disk, const GamePlan& plan) {
  World world = sample_world();
  apply_json(world, R"({"add_player": {"player": 300}})");
  world.step();
  RunRecorder run(disk, world, "w", {.keyframe_interval_ticks = 2, .metadata = {{"map", "yard"}}});
  const std::vector<NamedRules> games = both_rules();
  const NamedRules* running = nullptr;
  const auto note = [&] {
    if (plan.notes_rules)
      run.recorder().note_rules(world.tick(), running ? &running->identity : nullptr);
  };
  const auto act_late = [&] {
    if (!plan.has_late_batches) return;
    apply_json(world, R"({"set_input": {"player": 300, "held": [200]}},
                         {"set_velocity": {"body": 2, "angular": [-0.0, 1, 0]}})");
  };
  bool rolls_late = false;
  for (const char letter : plan.ticks) {
    if (letter == '|') {
      run.roll_over();
      if (running != nullptr) note();
    }
    rolls_late |= letter == '?';
    if (letter == '|' || letter == '?') continue;
    const NamedRules* due = letter == '.' ? nullptr : &games.at(std::size_t(letter - 'a'));
    if (std::exchange(running, due) != due) note();
    if (due != nullptr && plan.has_inputs) {
      apply_timeline(world, R"({"set_input": {"player": 300, "once": [1, 2], "held": [)" +
                                std::to_string(world.tick() % 256) + "]}}");
    }
    if (due != nullptr) run_rules(world, due->rules);
    if (std::exchange(rolls_late, false)) run.roll_over();
    act_late();
    world.step();
  }
  act_late();
  run.finish();
  return Recording::open(find_segments(segment_path(1), disk), disk);
}

inline TickRange all_ticks_of(const Recording& recording) {
  return {recording.first_tick(), recording.last_tick()};
}

inline Verdict verdict_of_parts(Verification& verification) {
  for (std::size_t part = verification.part_count(); part-- > 0;) verification.run_part(part, {});
  return verification.verdict();
}

inline Verdict verdict_with(const Bytes& file, std::vector<NamedRules> rules) {
  Verification verification(input_of(file), {.max_parts = 3, .rules = std::move(rules)});
  return verdict_of_parts(verification);
}

/// Returns spans as in `a 1-3, b 5-6?`, where the question mark says that one is inferred.
inline std::string shown_spans(const Recording& recording) {
  std::string text;
  for (const RulesSpan& span : recording.rules_spans()) {
    text += (text.empty() ? "" : ", ") + span.rules.name + " " + std::to_string(span.first_tick) +
            "-" + std::to_string(span.end_tick) + (span.inferred ? "?" : "");
  }
  return text;
}

/// Plans with ticks before, after and between matches, on either side of a link.
inline const std::vector<std::string> game_plans = {
    "",       "...",       "aaaaa",      ".aaaa",     "aaaa.",      "..aaa..",  "aaa.aaa",
    "aaabbb", ".aa..bb.a", ".|aa|a|.|b", "aa|.aa|bb", "a||a.|.|aa", ".a?aa.?bb"};

}  // namespace reprise
