// Checks a game's values, and takes them to and from the tables of the schemas.
#pragma once

#include "reprise/game_info.hpp"
#include "reprise/protocol/game_generated.h"
#include "revisions/revisions.hpp"

namespace reprise {

void check_rules_info(const RulesInfo& rules);
/// Checks the size of a game's parameters or of its result.
void check_game_bytes(std::string_view field, std::size_t bytes);
void check_game_start(const Revision& revision, std::size_t parameter_bytes);
/// Checks either part of a player's input against the limit that the rules have declared.
void check_declared_input(std::string_view field, std::size_t bytes, std::size_t limit);

/// Both of these check what they read.
RulesInfo read_rules_info(const protocol::DeclareRules& table);
GameInfo read_game_info(const protocol::GameState& table);

protocol::DeclareRulesT declaration_table(const RulesInfo& rules);
/// The table must be empty, but its strings and lists may have room.
void fill_game_table(const GameInfo& game, bool with_fields, protocol::GameStateT& table);

}  // namespace reprise
