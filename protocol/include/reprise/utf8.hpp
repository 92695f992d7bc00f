// These functions are defined in the header, so that the core can check names without linking the
// protocol library.
#pragma once

#include <optional>
#include <string_view>

namespace reprise {
namespace utf8 {

/// The highest code point that Unicode allows.
inline constexpr char32_t last_code_point = 0x10ffff;

/// Returns whether a code point is a UTF-16 surrogate, which UTF-8 may not encode.
inline bool is_surrogate(char32_t code) { return code >= 0xd800 && code <= 0xdfff; }

/// Removes and returns the first character of `text`, which must not be empty. If the text does not
/// start with valid UTF-8 (RFC 3629), it removes one byte and returns nothing.
inline std::optional<char32_t> take_character(std::string_view& text) {
  const auto lead = static_cast<unsigned char>(text.front());
  text.remove_prefix(1);
  if (lead < 0x80) return lead;
  const std::size_t more = lead >= 0xf0 ? 3 : lead >= 0xe0 ? 2 : 1;
  if (lead < 0xc0 || lead > 0xf4 || text.size() < more) return std::nullopt;
  char32_t code = lead & (0x3fU >> more);
  for (std::size_t i = 0; i < more; ++i) {
    const auto next = static_cast<unsigned char>(text[i]);
    if ((next & 0xc0) != 0x80) return std::nullopt;
    code = code << 6 | (next & 0x3fU);
  }
  constexpr char32_t least_for_length[] = {0, 0x80, 0x800, 0x10000};
  if (code < least_for_length[more] || code > last_code_point || is_surrogate(code)) {
    return std::nullopt;
  }
  text.remove_prefix(more);
  return code;
}

}  // namespace utf8

/// Returns whether all of `text` is valid UTF-8.
inline bool is_utf8(std::string_view text) {
  while (!text.empty()) {
    if (!utf8::take_character(text)) return false;
  }
  return true;
}

}  // namespace reprise
