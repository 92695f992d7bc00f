#include "tool/shared/game_fields.hpp"

#include <fmt/format.h>

#include <utility>

#include "protocol/json_list.hpp"
#include "reprise/limits.hpp"
#include "reprise/memory_values.hpp"
#include "reprise/protocol/text.hpp"

namespace reprise::cli {
namespace {

/// Either form is one that a command accepts.
void add_text_or_bytes(std::string_view key, const Bytes& bytes, ResultFields& fields) {
  const std::string text(bytes.begin(), bytes.end());
  if (is_utf8(text) && text.find('\0') == std::string::npos) return fields.add_text(key, text);
  fields.add_json(key, json_list(bytes, [](std::uint8_t byte) { return std::to_string(byte); }));
}

ResultFields fields_of_game(const protocol::GameStateT& game) {
  ResultFields fields;
  if (!game.name.empty()) fields.add_text("name", game.name);
  if (!game.version.empty()) fields.add_text("version", game.version);
  if (!game.parameters.empty()) add_text_or_bytes("parameters", game.parameters, fields);
  fields.add_count("seed", game.seed);
  fields.add_flag("finished", game.finished);
  if (game.finished) {
    fields.add_count("finish_tick", game.finish_tick);
    add_text_or_bytes("result", game.result, fields);
  }
  return fields;
}

protocol::GameStateT game_of_world(const World& world) {
  protocol::QueryT query;
  query.kind.Set(protocol::ReadGameT());
  return std::move(*world.query(query).game);
}

}  // namespace

std::string value_json(const StateValue& value) {
  return std::visit(
      []<class Value>(const Value& held) -> std::string {
        if constexpr (std::is_same_v<Value, std::monostate>) {
          return "null";
        } else if constexpr (std::is_same_v<Value, std::string>) {
          return quote_json(held);
        } else if constexpr (std::is_floating_point_v<Value>) {
          return format_number(held);
        } else {
          return fmt::format("{}", held);
        }
      },
      value);
}

void add_game(const protocol::GameStateT& game, ResultFields& fields) {
  fields.add_object("game", fields_of_game(game));
}

void add_game(const World& world, ResultFields& fields) {
  if (!world.game().empty()) add_game(game_of_world(world), fields);
}

std::string game_keys(const World& world) {
  if (world.game().empty()) return {};
  std::string keys = R"(, "game": )" + fields_of_game(game_of_world(world)).json_object();
  const RulesInfo& rules = world.game().rules;
  if (rules.fields.empty()) return keys;
  const MemoryValues list = list_memory(rules, world.memory(), limits::max_listed_memory_values);
  keys += R"(, "memory": {)";
  const char* separator = "";
  for (const MemoryValue& each : list.values) {
    keys += fmt::format("{}{}: {}", std::exchange(separator, ", "), quote_json(each.name),
                        value_json(each.value));
  }
  keys += '}';
  if (list.total > list.values.size())
    keys += fmt::format(R"(, "memory_left_out": {})", list.total - list.values.size());
  return keys;
}

}  // namespace reprise::cli
