// Header-only, so that the core can check names without the protocol library.
#pragma once

#include <optional>
#include <string_view>

namespace reprise {
namespace utf8 {

inline constexpr char32_t last_code_point = 0x10ffff;

inline bool is_surrogate(char32_t code) { return code >= 0xd800 && code <= 0xdfff; }

/// Removes and returns the first character. If that is not UTF-8 (RFC 3629), removes one byte.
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

inline bool is_utf8(std::string_view text) {
  while (!text.empty()) {
    if (!utf8::take_character(text)) return false;
  }
  return true;
}

}  // namespace reprise
