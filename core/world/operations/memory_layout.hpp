// Where the fields that rules declare lie in their memory.
#pragma once

#include <span>

#include "reprise/game_info.hpp"

namespace reprise {

/// One field that is not an array, or one item of an array.
struct MemoryItem {
  const MemoryField* field;
  std::size_t index, offset;
};

std::size_t size_of_type(FieldType type);

/// Gives the items in the order of their offsets. Throws Error, with a field that starts with
/// `fields`, unless the fields are valid.
std::vector<MemoryItem> lay_out_memory(std::span<const MemoryField> fields);

/// Checks the name of a game, of its version or of a field, which reports show as it is.
void check_label(std::string_view field, std::string_view text);

}  // namespace reprise
