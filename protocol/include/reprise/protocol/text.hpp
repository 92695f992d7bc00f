// This header formats hashes, numbers, names and users' text.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "reprise/error.hpp"
#include "reprise/utf8.hpp"

namespace reprise {

/// Formats a hash as 16 lower-case hex digits.
std::string format_hash(std::uint64_t hash);
/// Parses exactly 16 hex digits, in either letter case. Returns nothing for any other text.
std::optional<std::uint64_t> parse_hash(std::string_view text);

/// Formats a number as JSON spells it, with the fewest digits that read back to the same bits: `2`,
/// `0.1`, `1e-7` or `-0.0`. A value that is not finite becomes `null`.
std::string format_number(double value);
/// Formats a float with digits that give the same bits whether they are read as a float, or as a
/// double that is then narrowed.
std::string format_number(float value);
/// Appends a number to `out`, as `format_number` spells it.
void append_number(std::string& out, double value);
void append_number(std::string& out, float value);

/// Returns the text as a JSON string, with its quotes. Bytes that are not UTF-8 become U+FFFD.
std::string quote_json(std::string_view text);

/// Returns text that is safe within one line of a terminal or a log. Control characters, marks that
/// reorder text and bytes that are not UTF-8 are escaped, as in `\n`, `\u202e` and `\xff`.
std::string printable(std::string_view text);
/// Returns the text as `printable` does, but in double quotes and cut short if it is long. Errors
/// use it to cite their input.
std::string excerpt(std::string_view text);

/// Converts a text file's bytes to UTF-8 with `\n` for every line end. It converts UTF-16, and
/// drops a byte order mark and any trailing NULs and Ctrl-Z. Other bytes that are not UTF-8 pass
/// through.
std::string decode_text(std::string_view bytes);

/// Converts a name from PascalCase to snake_case, so that `ContactBegin` becomes `contact_begin`.
std::string snake_case(std::string_view pascal_case);

/// Returns the name of an enum value or a union member as JSON spells it. Call it as
/// `enum_name(event.kind, protocol::EnumNameEventKind)`.
template <class Enum>
std::string enum_name(Enum value, const char* (*generated_name)(Enum)) {
  return snake_case(generated_name(value));
}

}  // namespace reprise
