// These functions are defined in the header, so that the core can check names without linking the
// protocol library.
#pragma once

#include <flatbuffers/util.h>

#include <array>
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
  // FlatBuffers takes no length, so it reads from a copy that ends in a NUL.
  std::array<char, 5> bytes{};
  text.copy(bytes.data(), bytes.size() - 1);
  const char* end = bytes.data();
  const int code = flatbuffers::FromUTF8(&end);
  text.remove_prefix(code < 0 ? 1 : static_cast<std::size_t>(end - bytes.data()));
  return code < 0 ? std::nullopt : std::optional(static_cast<char32_t>(code));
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
