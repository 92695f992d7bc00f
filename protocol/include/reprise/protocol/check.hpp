// This header checks untrusted bytes, so that they are safe to read as a table of the schemas.
#pragma once

#include <cstdint>
#include <span>

#include "reprise/error.hpp"
#include "reprise/protocol/table_type.hpp"

namespace reprise {

namespace detail {
void check_message(const TableType& type, std::span<const std::uint8_t> size_prefixed);
}

/// Checks an untrusted size-prefixed buffer and returns its root table, which points into the
/// buffer. The buffer must start at an address that is a multiple of 8, as a std::vector's bytes
/// do.
///
/// Throws Error, which names the field as JSON spells it, unless all of these hold:
/// - The prefix states the exact size.
/// - Everything lies inside the buffer and is aligned.
/// - Each union has a known type and a value, or is absent altogether.
/// - Enums and bools are in range, real numbers are finite, and strings are UTF-8.
/// - Shared offsets do not make the content much larger than the buffer.
///
/// The file identifier and the content of byte vectors are not examined.
template <class Table>
const Table& check_message(std::span<const std::uint8_t> size_prefixed) {
  detail::check_message(detail::table_type<Table>(), size_prefixed);
  return *flatbuffers::GetSizePrefixedRoot<Table>(size_prefixed.data());
}

}  // namespace reprise
