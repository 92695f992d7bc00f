// This header reads the rules' memory by the names and types that the rules have declared.
#pragma once

#include "reprise/compare.hpp"
#include "reprise/game_info.hpp"

namespace reprise {

/// One number or flag in the rules' memory.
struct MemoryValue {
  /// The name, such as `score[1]` or `goal.x`, or `memory[16]` for a byte outside every field.
  std::string name;
  StateValue value;
};

/// The result of `list_memory`.
struct MemoryValues {
  /// The values, in the order in which they lie in the memory.
  std::vector<MemoryValue> values;
  /// The number of values, including those left out of the list.
  std::size_t total = 0;
};

/// Lists up to `max_values` of the declared values that lie wholly within `memory`, and of the
/// other bytes that are not 0. Throws Error if the fields are not valid.
MemoryValues list_memory(const RulesInfo& rules, std::span<const std::uint8_t> memory,
                         std::size_t max_values);
/// Lists values as `list_memory` does, but only the declared ones.
MemoryValues list_declared_memory(const RulesInfo& rules, std::span<const std::uint8_t> memory,
                                  std::size_t max_values);

}  // namespace reprise
