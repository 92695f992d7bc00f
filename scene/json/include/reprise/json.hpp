// This header makes and drives a world with JSON text. Link the target reprise::json for it.
//
// A text may have a byte order mark, any line ends, comments and trailing commas. Bad input throws
// Error, which names the field, the line and the column, and changes nothing.
#pragma once

#include <string>
#include <string_view>

#include "reprise/error_type.hpp"
#include "reprise/world_declaration.hpp"

namespace reprise {

class Match;

/// Creates a world at tick 0 from scene JSON. It reads no file and plays no script, so it refuses a
/// scene that has a `mesh.file` or entries in its `script`. Scene and Script, of reprise::replay,
/// take those. It ignores `ticks`.
World world_from_json(std::string_view scene, WorldOptions options = {});

/// Applies commands in order, all or none. The text is one command, an array of commands, or a
/// batch with the key "commands". An error's field starts with `commands[i]` in each case.
void apply_json(World& world, std::string_view commands);
/// Applies the same as the commands of the match's owner.
void apply_json(Match& match, std::string_view commands);

/// Answers a Query with a QueryResult on one line.
std::string query_json(const World& world, std::string_view query);

}  // namespace reprise
