#include "reprise/protocol/text.hpp"

#include <algorithm>

#include "reprise/limits.hpp"

namespace reprise {
namespace {

using namespace std::string_view_literals;
using namespace utf8;

constexpr char32_t replacement_character = 0xfffd;

void append_character(std::string& out, char32_t code) {
  const int more = code >= 0x10000 ? 3 : code >= 0x800 ? 2 : code >= 0x80 ? 1 : 0;
  constexpr char32_t lead_marks[] = {0, 0xc0, 0xe0, 0xf0};
  out += static_cast<char>(lead_marks[more] | code >> (6 * more));
  for (int i = more - 1; i >= 0; --i) out += static_cast<char>(0x80 | (code >> (6 * i) & 0x3f));
}

/// Controls, line separators, and marks that are invisible or reorder the text around them.
bool needs_spelling_out(char32_t code) {
  return code < 0x20 || (code >= 0x7f && code <= 0x9f) || code == 0x61c || code == 0x200b ||
         code == 0x200e || code == 0x200f || (code >= 0x2028 && code <= 0x202e) ||
         (code >= 0x2066 && code <= 0x2069) || code == 0xfeff;
}

void append_visible(std::string& out, char32_t code) {
  if (code == '\n') {
    out += "\\n";
  } else if (code == '\r') {
    out += "\\r";
  } else if (code == '\t') {
    out += "\\t";
  } else if (needs_spelling_out(code)) {
    out += "\\u" + format_hash(code).substr(12);
  } else {
    append_character(out, code);
  }
}

struct Encoding {
  std::size_t unit_bytes = 1;
  bool big_endian = false;
};

/// Without a byte order mark, the zeros beside a first ASCII character tell (RFC 4627, section 3).
Encoding detect_encoding(std::string_view bytes) {
  if (bytes.starts_with("\xff\xfe\0\0"sv)) return {4, false};
  if (bytes.starts_with("\0\0\xfe\xff"sv)) return {4, true};
  if (bytes.starts_with("\xff\xfe")) return {2, false};
  if (bytes.starts_with("\xfe\xff")) return {2, true};
  if (bytes.size() >= 4) {
    if (bytes[0] != 0 && bytes[1] == 0 && bytes[2] != 0 && bytes[3] == 0) return {2, false};
    if (bytes[0] == 0 && bytes[1] != 0 && bytes[2] == 0 && bytes[3] != 0) return {2, true};
  }
  return {};
}

std::string convert_wide_text(std::string_view bytes, Encoding encoding) {
  const std::size_t width = encoding.unit_bytes;
  const std::size_t count = bytes.size() / width;
  const auto unit = [&](std::size_t index) {
    char32_t value = 0;
    for (std::size_t i = 0; i < width; ++i) {
      const char byte = bytes[index * width + (encoding.big_endian ? i : width - 1 - i)];
      value = value << 8 | static_cast<unsigned char>(byte);
    }
    return value;
  };
  std::string text;
  text.reserve(count);
  for (std::size_t i = 0; i < count; ++i) {
    char32_t code = unit(i);
    if (code >> 10 == 0xd800 >> 10 && i + 1 < count && unit(i + 1) >> 10 == 0xdc00 >> 10) {
      code = 0x10000 + ((code & 0x3ff) << 10 | (unit(++i) & 0x3ff));
    }
    const bool valid = code <= last_code_point && !is_surrogate(code);
    append_character(text, valid ? code : replacement_character);
  }
  // Tools that know nothing of the encoding append single bytes, such as a line end.
  return text.append(bytes.substr(count * width));
}

}  // namespace

std::string quote_json(std::string_view text) {
  std::string out = "\"";
  while (!text.empty()) {
    const char32_t code = take_character(text).value_or(replacement_character);
    if (code == '"' || code == '\\') out += '\\';
    append_visible(out, code);
  }
  return out += '"';
}

std::string printable(std::string_view text) {
  std::string out;
  while (!text.empty()) {
    const auto first_byte = static_cast<unsigned char>(text.front());
    if (const std::optional<char32_t> code = take_character(text)) {
      append_visible(out, *code);
    } else {
      out += "\\x" + format_hash(first_byte).substr(14);
    }
  }
  return out;
}

std::string excerpt(std::string_view text) {
  std::string_view rest = text;
  for (std::size_t i = 0; i < limits::max_excerpt_characters && !rest.empty(); ++i) {
    take_character(rest);
  }
  text.remove_suffix(rest.size());
  return '"' + printable(text) + (rest.empty() ? "\"" : "...\"");
}

std::string decode_text(std::string_view bytes) {
  const Encoding encoding = detect_encoding(bytes);
  std::string text =
      encoding.unit_bytes == 1 ? std::string(bytes) : convert_wide_text(bytes, encoding);

  constexpr std::string_view byte_order_mark = "\xef\xbb\xbf";
  std::size_t begin = 0;
  while (std::string_view(text).substr(begin).starts_with(byte_order_mark)) {
    begin += byte_order_mark.size();
  }
  const std::size_t blank_tail = text.find_last_not_of(" \t\r\n\x1a\0"sv) + 1;
  const std::size_t end = std::min(text.find_first_of("\x1a\0"sv, blank_tail), text.size());

  std::size_t size = 0;
  for (std::size_t i = begin; i < end; ++i) {
    if (text[i] == '\r' && i + 1 < end && text[i + 1] == '\n') continue;
    text[size++] = text[i] == '\r' ? '\n' : text[i];
  }
  text.resize(size);
  return text;
}

std::string snake_case(std::string_view pascal_case) {
  const auto is_upper = [](char c) { return c >= 'A' && c <= 'Z'; };
  std::string name;
  char previous = '_';
  for (const char c : pascal_case) {
    if (is_upper(c) && !is_upper(previous) && previous != '_') name += '_';
    name += is_upper(c) ? static_cast<char>(c - 'A' + 'a') : c;
    previous = c;
  }
  return name;
}

}  // namespace reprise
