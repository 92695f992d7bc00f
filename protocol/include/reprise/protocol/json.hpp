// This header converts any table of the schemas to and from JSON. The head of values.fbs describes
// the JSON form.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "reprise/error.hpp"
#include "reprise/protocol/table_type.hpp"

namespace reprise {

/// A position in a text. Lines and columns count from 1, and a column counts characters, not bytes.
struct TextPosition {
  std::size_t line = 1;
  std::size_t column = 1;
};

/// The layouts that `to_json` can write.
enum class JsonStyle : std::uint8_t {
  /// The text is one line with every scalar, even those at their defaults. Only an absent optional
  /// scalar is left out.
  Line,
  /// The text is meant for people. It leaves out scalars at their defaults, and has a line for each
  /// key and list item of the root.
  Page,
};

namespace detail {
std::vector<std::uint8_t> from_json(const TableType& type, std::string_view text,
                                    std::string_view source);
std::string to_json(const TableType& type, const void* table, JsonStyle style = JsonStyle::Line);
}  // namespace detail

/// Parses JSON into a size-prefixed buffer that passes `check_message<Table>`.
///
/// It accepts UTF-8 or UTF-16, comments, trailing commas, `2.0` for a whole number, names in any
/// letter case, and `null` for a field that is left out. Throws Error with the path of the bad
/// field. The error's cause ends with `source` (such as a file's name), the line and the column.
template <class Table>
std::vector<std::uint8_t> from_json(std::string_view text, std::string_view source = {}) {
  return detail::from_json(detail::table_type<Table>(), text, source);
}

/// Parses JSON as `from_json` does, but into a type of the object API, as in
/// `parse_json<protocol::BatchT>(text)`.
template <class Object>
Object parse_json(std::string_view text, std::string_view source = {}) {
  using Table = typename Object::TableType;
  const std::vector<std::uint8_t> buffer = from_json<Table>(text, source);
  Object object;
  flatbuffers::GetSizePrefixedRoot<Table>(buffer.data())->UnPackTo(&object);
  return object;
}

/// Returns JSON that `from_json` reads back to the same values. The table must have passed
/// `check_message`, or have been built by the program.
template <class Table>
std::string to_json(const Table& table, JsonStyle style = JsonStyle::Line) {
  return detail::to_json(detail::table_type<Table>(), &table, style);
}

/// Returns the position in a JSON text of a field such as `bodies[3].shapes[0].sphere.radius`. If
/// the text leaves the field out, it returns the position of the nearest enclosing value.
TextPosition locate_field(std::string_view text, std::string_view field);

/// Returns a copy of the error with a position added to its cause, as in `... (level.json, line 3,
/// column 14)`.
Error with_position(const Error& error, std::string_view source, TextPosition position);

}  // namespace reprise
