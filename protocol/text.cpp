#include "reprise/protocol/text.hpp"

#include <rapidjson/encodedstream.h>
#include <rapidjson/memorystream.h>

#include <algorithm>

#include "reprise/limits.hpp"

namespace reprise {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view replacement_character = "\xef\xbf\xbd";

/// Whether a character is a control character, a line separator, or a mark that is invisible or
/// reorders the text around it.
bool needs_escape(char32_t code) {
  return code < 0x20 || (code >= 0x7f && code <= 0x9f) || code == 0x61c || code == 0x200b ||
         code == 0x200e || code == 0x200f || (code >= 0x2028 && code <= 0x202e) ||
         (code >= 0x2066 && code <= 0x2069) || code == 0xfeff;
}

/// Moves the first character of `text` to `out`, as an escape sequence if it needs one. If `text`
/// does not start with UTF-8, this drops one byte, appends nothing and returns false.
bool move_character(std::string_view& text, std::string& out) {
  const std::string_view whole = text;
  const std::optional<char32_t> code = utf8::take_character(text);
  if (!code) return false;
  if (code == U'\n') {
    out += "\\n";
  } else if (code == U'\r') {
    out += "\\r";
  } else if (code == U'\t') {
    out += "\\t";
  } else if (needs_escape(*code)) {
    out += "\\u" + format_hash(*code).substr(12);
  } else {
    out += whole.substr(0, whole.size() - text.size());
  }
  return true;
}

/// An output stream for RapidJSON.
struct StringSink {
  using Ch = char;
  std::string text;
  void Put(char byte) { text += byte; }
};

/// Has RapidJSON detect the encoding and convert it to UTF-8. The result may end in NULs.
std::string to_utf8(std::string_view bytes) {
  // The stream reads up to four bytes ahead.
  std::string padded(bytes.size() + 4, '\0');
  bytes.copy(padded.data(), bytes.size());
  rapidjson::MemoryStream memory(padded.data(), padded.size());
  rapidjson::AutoUTFInputStream<unsigned, rapidjson::MemoryStream> input(memory);
  if (input.GetType() == rapidjson::kUTF8) return padded;

  // Tools that know nothing of the encoding append single bytes, such as a line end.
  const bool is_utf32 = input.GetType() >= rapidjson::kUTF32LE && bytes.size() >= 4;
  const std::size_t stray = bytes.size() % (is_utf32 ? 4 : 2);
  std::fill(padded.end() - 4 - std::ptrdiff_t(stray), padded.end(), '\0');

  using Transcoder = rapidjson::Transcoder<rapidjson::AutoUTF<unsigned>, rapidjson::UTF8<>>;
  StringSink output;
  while (input.Tell() < padded.size()) {
    if (!Transcoder::Transcode(input, output)) output.text += replacement_character;
  }
  output.text.erase(output.text.find_last_not_of('\0') + 1);
  return std::move(output.text.append(bytes.substr(bytes.size() - stray)));
}

}  // namespace

std::string quote_json(std::string_view text) {
  std::string out = "\"";
  while (!text.empty()) {
    if (text.front() == '"' || text.front() == '\\') out += '\\';
    if (!move_character(text, out)) out += replacement_character;
  }
  return out += '"';
}

std::string printable(std::string_view text) {
  std::string out;
  while (!text.empty()) {
    const auto first_byte = static_cast<unsigned char>(text.front());
    if (!move_character(text, out)) out += "\\x" + format_hash(first_byte).substr(14);
  }
  return out;
}

std::string excerpt(std::string_view text) {
  std::string_view rest = text;
  for (std::size_t i = 0; i < limits::max_excerpt_characters && !rest.empty(); ++i) {
    utf8::take_character(rest);
  }
  text.remove_suffix(rest.size());
  return '"' + printable(text) + (rest.empty() ? "\"" : "...\"");
}

std::string decode_text(std::string_view bytes) {
  std::string text = to_utf8(bytes);

  // Drops U+FEFF at the start and DOS's end-of-file padding, and makes every line end `\n`.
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
