#include "world/operations/game_tables.hpp"

#include "reprise/limits.hpp"
#include "world/operations/checks.hpp"
#include "world/operations/memory_layout.hpp"
#include "world/operations/revision_checks.hpp"

namespace reprise {
namespace {

/// Many fields may share one string, so it is checked before it is copied.
std::string read_label(std::string_view field, const flatbuffers::String* text) {
  check_label(field, flatbuffers::GetStringView(text));
  return flatbuffers::GetString(text);
}

std::vector<std::uint8_t> read_game_bytes(std::string_view field,
                                          const flatbuffers::Vector<std::uint8_t>* bytes) {
  check_game_bytes(field, size_of(bytes));
  if (bytes == nullptr) return {};
  return {bytes->begin(), bytes->end()};
}

RulesInfo read_declared_part(const auto& table) {
  RulesInfo rules{read_label("name", table.name()), read_label("version", table.version()),
                  table.max_input_bytes()};
  const Index count = check_count("fields", size_of(table.fields()), 0, limits::max_memory_fields);
  for (Index i = 0; i < count; ++i) {
    const protocol::MemoryFieldDef& field = *table.fields()->Get(i);
    std::string name = within("fields", i, [&] { return read_label("name", field.name()); });
    rules.fields.push_back(
        {std::move(name), field.type(), field.offset(), field.count(), field.stride()});
  }
  return rules;
}

void write_declared_part(const RulesInfo& rules, bool with_fields, auto& table) {
  table.name = rules.name;
  table.version = rules.version;
  table.max_input_bytes = rules.max_input_bytes;
  if (!with_fields) return;
  for (const MemoryField& own : rules.fields) {
    auto& field = *table.fields.emplace_back(std::make_unique<protocol::MemoryFieldDefT>());
    field.name = own.name;
    field.type = own.type;
    field.offset = own.offset;
    field.count = own.count;
    field.stride = own.stride;
  }
}

}  // namespace

void check_rules_info(const RulesInfo& rules) {
  check_label("name", rules.name);
  if (rules.name.empty()) refuse("name", "is empty");
  check_label("version", rules.version);
  check_count("max_input_bytes", rules.max_input_bytes, 0, limits::max_input_bytes);
  lay_out_memory(rules.fields);
}

void check_game_bytes(std::string_view field, std::size_t bytes) {
  if (bytes <= limits::max_game_bytes) return;
  refuse(field,
         "has " + std::to_string(bytes) + " bytes; the limit is " +
             std::to_string(limits::max_game_bytes),
         ErrorCode::LimitExceeded);
}

void check_game_start(const Revision& revision, std::size_t parameter_bytes) {
  require_feature(parameter_bytes > 0 ? "parameters" : "seed", revision, &Revision::games);
  check_game_bytes("parameters", parameter_bytes);
}

void check_declared_input(std::string_view field, std::size_t bytes, std::size_t limit) {
  if (bytes <= limit) return;
  if (limit == limits::max_input_bytes) check_input_size(field, bytes);
  refuse(field,
         "has " + std::to_string(bytes) + " bytes; the rules accept " + std::to_string(limit),
         ErrorCode::LimitExceeded);
}

RulesInfo read_rules_info(const protocol::DeclareRules& table) {
  RulesInfo rules = read_declared_part(table);
  check_rules_info(rules);
  return rules;
}

GameInfo read_game_info(const protocol::GameState& table) {
  GameInfo game;
  game.rules = read_declared_part(table);
  if (game.rules != RulesInfo{}) check_rules_info(game.rules);
  game.parameters = read_game_bytes("parameters", table.parameters());
  game.seed = table.seed();
  game.start_tick = table.start_tick();
  GameResult result{table.finish_tick(), read_game_bytes("result", table.result())};
  if (table.finished()) {
    game.result = std::move(result);
  } else if (result != GameResult{}) {
    refuse("finished", "is not set, but the game has a result");
  }
  return game;
}

protocol::DeclareRulesT declaration_table(const RulesInfo& rules) {
  protocol::DeclareRulesT table;
  write_declared_part(rules, true, table);
  return table;
}

void fill_game_table(const GameInfo& game, bool with_fields, protocol::GameStateT& table) {
  write_declared_part(game.rules, with_fields, table);
  table.parameters = game.parameters;
  table.seed = game.seed;
  table.start_tick = game.start_tick;
  if (game.result) {
    table.finished = true;
    table.finish_tick = game.result->tick;
    table.result = game.result->bytes;
  }
}

}  // namespace reprise
