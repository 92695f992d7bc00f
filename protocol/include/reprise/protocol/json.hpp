// The JSON form of any table of the schemas, as the head of values.fbs describes it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "reprise/error.hpp"
#include "reprise/protocol/table_type.hpp"

namespace reprise {

/// Both count from 1. A column is a character, not a byte.
struct TextPosition {
  std::size_t line = 1;
  std::size_t column = 1;
};

enum class JsonStyle : std::uint8_t {
  /// One line with every scalar, at its default too, except an absent optional one.
  Line,
  /// For people: no scalar at its default, and a line for each key and list item of the root.
  Page,
};

namespace detail {
std::vector<std::uint8_t> from_json(const TableType& type, std::string_view text,
                                    std::string_view source);
std::string to_json(const TableType& type, const void* table, JsonStyle style = JsonStyle::Line);
}  // namespace detail

/// Returns a size-prefixed buffer that passes `check_message<Table>`.
///
/// Takes UTF-8 or UTF-16, comments, trailing commas, `2.0` for a whole number, names in any letter
/// case, and `null` for a field that is left out. Throws Error with the field's path; its cause
/// ends with `source` (a file's name, say), the line and the column.
template <class Table>
std::vector<std::uint8_t> from_json(std::string_view text, std::string_view source = {}) {
  return detail::from_json(detail::table_type<Table>(), text, source);
}

/// The same, giving a type of the object API: `parse_json<protocol::BatchT>(text)`.
template <class Object>
Object parse_json(std::string_view text, std::string_view source = {}) {
  using Table = typename Object::TableType;
  const std::vector<std::uint8_t> buffer = from_json<Table>(text, source);
  Object object;
  flatbuffers::GetSizePrefixedRoot<Table>(buffer.data())->UnPackTo(&object);
  return object;
}

/// Text that `from_json` reads back to the same values. The table must be checked or built by the
/// program.
template <class Table>
std::string to_json(const Table& table, JsonStyle style = JsonStyle::Line) {
  return detail::to_json(detail::table_type<Table>(), &table, style);
}

/// Where a field such as `bodies[3].shapes[0].sphere.radius` stands in a JSON text. For a field
/// that the text leaves out, the place of the nearest thing around it.
TextPosition locate_field(std::string_view text, std::string_view field);

/// The error with a place added to its cause: `... (level.json, line 3, column 14)`.
Error with_position(const Error& error, std::string_view source, TextPosition position);

}  // namespace reprise
