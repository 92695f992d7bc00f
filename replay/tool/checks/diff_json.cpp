#include <fmt/format.h>

#include <type_traits>

#include "protocol/json_list.hpp"
#include "reprise/protocol/text.hpp"
#include "reprise/replay/versions.hpp"
#include "tool/checks/checks.hpp"
#include "tool/shared/game_fields.hpp"
#include "tool/shared/result_fields.hpp"

namespace reprise::cli {
namespace {

// Each is in the order of its enum.
constexpr const char* outcome_names[] = {"same", "close", "different", "cut_short", "damaged"};
constexpr const char* cause_names[] = {"state", "commands", "simulation",
                                       "hash",  "length",   "distance"};
constexpr const char* side_names[] = {"a", "b", "both"};
constexpr const char* level_names[] = {"header", "settings", "rules", "definition",
                                       "motion", "contact",  "cache", "summary"};

std::string body_json(const NamedBody& body) {
  return fmt::format(R"({{"id": {}, "name": {}}})", body.id, quote_json(body.name));
}

std::string file_json(const DiffFile& file) {
  ResultFields fields;
  fields.add_text("file", file.path.string());
  fields.add_text("kind", file_kind_name(file.kind));
  if (file.first_tick) fields.add_count("first_tick", *file.first_tick);
  if (file.last_tick) fields.add_count("last_tick", *file.last_tick);
  if (file.simulation_revision) fields.add_count("simulation_revision", *file.simulation_revision);
  if (file.precision) fields.add_text("precision", precision_name(*file.precision));
  if (!file.fault.empty()) fields.add_text("fault", file.fault);
  if (file.reproduced) fields.add_flag("reproduced", *file.reproduced);
  return fields.json_object();
}

std::string difference_json(const StateDifference& difference) {
  ResultFields key, fields;
  for (const KeyField& part : difference.key) key.add_json(part.name, value_json(part.value));
  fields.add_text("level", level_names[std::size_t(difference.level)]);
  fields.add_text("section", difference.section);
  fields.add_json("key", key.json_object());
  fields.add_json("bodies", json_list(difference.bodies, body_json));
  fields.add_text("field", difference.field);
  fields.add_json("a", value_json(difference.a));
  fields.add_json("b", value_json(difference.b));
  if (difference.ulps) fields.add_count("ulps", *difference.ulps);
  return fields.json_object();
}

std::string command_json(const DiffCommand& command) {
  return fmt::format(R"({{"tick": {}, "in": "{}", "kind": "{}", "command": {}}})", command.tick,
                     side_names[std::size_t(command.found_in)], command.kind, command.json);
}

std::string touch_json(const DiffTouch& touch) {
  return fmt::format(R"({{"tick": {}, "in": "{}", "kind": "{}", "bodies": {}}})", touch.tick,
                     side_names[std::size_t(touch.found_in)], touch.kind,
                     json_list(touch.bodies, body_json));
}

std::string gap_json(const BodyGap& gap) {
  ResultFields fields;
  fields.add_count("tick", gap.tick);
  fields.add_text("in", side_names[std::size_t(gap.found_in)]);
  fields.add_json("body", body_json(gap.body));
  if (gap.found_in == FoundIn::Both) {
    fields.add_number("distance", gap.distance_m);
    fields.add_number("angle", gap.angle_rad);
  }
  return fields.json_object();
}

void add_states(const DiffStates& states, ResultFields& fields) {
  fields.add_count("state_tick", states.tick);
  fields.add_flag("whole_state", states.whole);
  fields.add_count("body_count", states.comparison.bodies.size());
  fields.add_json("bodies", json_list(states.bodies, body_json));
  fields.add_count("difference_count", states.comparison.total);
  fields.add_json("differences", json_list(states.comparison.differences, difference_json));
}

void add_cause(const Diff& diff, ResultFields& fields) {
  fields.add_count("tick", diff.tick);
  fields.add_text("cause", cause_names[std::size_t(*diff.cause)]);
  if (diff.cause == DiffCause::Length) return;
  if (diff.cause == DiffCause::Distance) {
    fields.add_count("body_count", diff.gap_count);
    fields.add_json("gaps", json_list(diff.gaps, gap_json));
    return;
  }
  if (diff.last_same_tick) fields.add_count("last_same_tick", *diff.last_same_tick);
  if (diff.hash_tick) {
    fields.add_count("hash_tick", *diff.hash_tick);
    fields.add_hash("hash_a", diff.hashes[0]);
    fields.add_hash("hash_b", diff.hashes[1]);
  }
  if (diff.cause == DiffCause::Commands) {
    fields.add_json("commands", json_list(diff.differing_commands, command_json));
  }
  if (diff.states) add_states(*diff.states, fields);
  fields.add_json("recent_commands", json_list(diff.recent_commands, command_json));
  fields.add_json("recent_contacts", json_list(diff.recent_touches, touch_json));
}

}  // namespace

std::string diff_as_json(const Diff& diff) {
  ResultFields fields;
  fields.add_text("result", outcome_names[std::size_t(diff.outcome)]);
  fields.add_json("notices", json_list(diff.notices, quote_json));
  fields.add_json("a", file_json(diff.files[0]));
  fields.add_json("b", file_json(diff.files[1]));
  fields.add_count("ticks_matched", diff.ticks_matched);
  if (diff.ticks_matched > 0) {
    fields.add_count("first_tick", diff.first_tick);
    fields.add_count("last_tick", diff.last_tick);
  }
  if (diff.cause) add_cause(diff, fields);
  if (diff.greatest_distance)
    fields.add_json("greatest_distance", gap_json(*diff.greatest_distance));
  if (diff.greatest_angle) fields.add_json("greatest_angle", gap_json(*diff.greatest_angle));
  return fields.format(true);
}

}  // namespace reprise::cli
