// Makes untrusted bytes safe to read as a table of the schemas.
#pragma once

#include <cstdint>
#include <span>

#include "reprise/error.hpp"
#include "reprise/protocol/table_type.hpp"

namespace reprise {

namespace detail {
void check_message(const TableType& type, std::span<const std::uint8_t> size_prefixed);
}

/// Returns the root of a size-prefixed buffer, which must start at a multiple of 8 in memory, as
/// a std::vector's bytes do. The result points into the buffer.
///
/// Throws Error, naming the field as JSON spells it, unless: the prefix states the exact size;
/// everything lies inside the buffer and is aligned; each union's type is known and has its value;
/// enums and bools are in range; reals are finite; strings are UTF-8; and shared offsets do not
/// make the content much larger than the buffer. A union may be absent altogether. The file
/// identifier and the content of byte vectors are not examined.
template <class Table>
const Table& check_message(std::span<const std::uint8_t> size_prefixed) {
  detail::check_message(detail::table_type<Table>(), size_prefixed);
  return *flatbuffers::GetSizePrefixedRoot<Table>(size_prefixed.data());
}

}  // namespace reprise
