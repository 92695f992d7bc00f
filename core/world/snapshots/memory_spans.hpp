// Splits the rules' memory into the values that they have declared, and the gaps between those.
#pragma once

#include "reprise/compare.hpp"
#include "world/operations/memory_layout.hpp"

namespace reprise {

/// One number or flag, or else a run of bytes that are outside every field.
struct MemorySpan {
  std::size_t offset = 0, size = 0;
  /// The item that holds the value. Its field is null for a gap.
  MemoryItem item{};
};

/// The spans cover `size` bytes in order. An item that does not fit in them counts as a gap.
std::vector<MemorySpan> split_memory(std::span<const MemoryField> fields, std::size_t size);

/// These two are for a span that is not a gap.
std::string name_of_span(const MemorySpan& span);
StateValue value_of_span(const MemorySpan& span, std::span<const std::uint8_t> memory);

std::string name_of_byte(std::size_t offset);

}  // namespace reprise
