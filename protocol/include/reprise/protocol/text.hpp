// How hashes, numbers, names and users' text are written.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "reprise/error.hpp"
#include "reprise/utf8.hpp"

namespace reprise {

/// 16 lower-case hex digits.
std::string format_hash(std::uint64_t hash);
/// Takes exactly 16 hex digits, in either case.
std::optional<std::uint64_t> parse_hash(std::string_view text);

/// The fewest digits that read back to the same bits, as JSON spells a number: `2`, `0.1`, `1e-7`,
/// `-0.0`. What is not finite is `null`.
std::string format_number(double value);
/// These digits give the same bits whether read as a float, or as a double that is then narrowed.
std::string format_number(float value);
void append_number(std::string& out, double value);
void append_number(std::string& out, float value);

/// A JSON string with its quotes. Bytes that are not UTF-8 become U+FFFD.
std::string quote_json(std::string_view text);

/// Text that is safe within one line of a terminal or log: control characters, marks that reorder
/// text and bytes that are not UTF-8 are spelled out, as `\n`, `\u202e` and `\xff`.
std::string printable(std::string_view text);
/// `printable` in double quotes, cut short if long: for citing input in an error.
std::string excerpt(std::string_view text);

/// A text file's bytes as UTF-8 with `\n` for every line end. Converts UTF-16, and drops a byte
/// order mark and trailing NULs and Ctrl-Z. Other bytes that are not UTF-8 pass through.
std::string decode_text(std::string_view bytes);

/// `ContactBegin` gives `contact_begin`.
std::string snake_case(std::string_view pascal_case);

/// An enum value or union member as JSON spells it:
/// `enum_name(event.kind, protocol::EnumNameEventKind)`.
template <class Enum>
std::string enum_name(Enum value, const char* (*generated_name)(Enum)) {
  return snake_case(generated_name(value));
}

}  // namespace reprise
