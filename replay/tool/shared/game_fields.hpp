// Shows a world's game and its rules' memory.
#pragma once

#include <string>

#include "reprise/compare.hpp"
#include "reprise/world.hpp"
#include "tool/shared/result_fields.hpp"

namespace reprise::cli {

std::string value_json(const StateValue& value);

/// Adds the key `game`, which the table shows as a line for each of its parts.
void add_game(const protocol::GameStateT& game, ResultFields& fields);
/// Adds the world's game, unless that is empty.
void add_game(const World& world, ResultFields& fields);

/// Returns the keys `game` and `memory` of a state line, each after a comma. A world has neither
/// while its game is empty, and no `memory` unless its rules have declared fields.
std::string game_keys(const World& world);

}  // namespace reprise::cli
