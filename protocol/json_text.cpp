#include "json_text.hpp"

#include <algorithm>
#include <iterator>
#include <nlohmann/json.hpp>

#include "reprise/protocol/text.hpp"

namespace reprise::detail {
namespace {

bool is_continuation_byte(char byte) { return (static_cast<unsigned char>(byte) & 0xc0) == 0x80; }

/// Returns the size of the comment or non-breaking space that starts the text, or 0 if there is
/// none. A comment that is never closed is left for the parser to reject.
std::size_t ignored_size(std::string_view text, bool& comments_can_close) {
  if (text.starts_with("//")) return std::min(text.find('\n'), text.size());
  if (text.starts_with("/*") && comments_can_close) {
    const std::size_t close = text.find("*/", 2);
    comments_can_close = close != std::string_view::npos;
    return comments_can_close ? close + 2 : 0;
  }
  return text.starts_with("\xc2\xa0") ? 2 : 0;
}

/// Returns the size of the string that starts the text, including its quotes.
std::size_t string_size(std::string_view text) {
  std::size_t i = 1;
  while (i < text.size() && text[i] != '"') i += text[i] == '\\' ? 2 : 1;
  return std::min(i + 1, text.size());
}

/// Replaces each character of a comment, and each trailing comma, with a space, so that everything
/// else keeps its line and column.
void to_strict_json(std::string& text) {
  std::size_t size = 0;
  // These hold the last two characters that are not blank, and the position of the last one.
  char last = '[';
  char before_last = '[';
  std::size_t last_at = 0;
  bool comments_can_close = true;
  for (std::size_t i = 0; i < text.size();) {
    const std::string_view rest = std::string_view(text).substr(i);
    const char c = rest.front();
    if (const std::size_t blank = ignored_size(rest, comments_can_close)) {
      for (const char byte : rest.substr(0, blank)) {
        if (!is_continuation_byte(byte)) text[size++] = byte == '\n' ? '\n' : ' ';
      }
      i += blank;
      continue;
    }
    if ((c == ']' || c == '}') && last == ',' && before_last != '[' && before_last != '{') {
      text[last_at] = ' ';
    }
    if (c != ' ' && c != '\t' && c != '\n') {
      before_last = std::exchange(last, c);
      last_at = size;
    }
    const std::size_t end = i + (c == '"' ? string_size(rest) : 1);
    // The parser would take a NUL for the end of the text, and drop what follows.
    for (; i < end; ++i) text[size++] = text[i] == '\0' ? '\x1a' : text[i];
  }
  text.resize(size);
}

/// An input iterator whose offset is kept outside it. SAX events carry no position, so the handler
/// reads that offset to learn how far the parser has come.
struct CountingIterator {
  using iterator_category = std::input_iterator_tag;
  using value_type = char;
  using difference_type = std::ptrdiff_t;
  using pointer = const char*;
  using reference = const char&;

  const char* text;
  std::size_t* offset;

  reference operator*() const { return text[*offset]; }
  CountingIterator& operator++() {
    ++*offset;
    return *this;
  }
  bool operator==(const CountingIterator& other) const { return *offset == *other.offset; }
};

/// Turns nlohmann's SAX events into tokens.
class SaxTokenizer {
 public:
  using Type = JsonToken::Type;

  SaxTokenizer(std::string_view text, const std::function<bool(const JsonToken&)>& visit)
      : text_(text), visit_(visit) {}

  void run() {
    std::size_t end = text_.size();
    const char* first = &*text_.begin();
    nlohmann::json::sax_parse(CountingIterator{first, &read_}, CountingIterator{first, &end}, this);
  }

  bool null() { return emit(Type::Null); }
  bool boolean(bool /*value*/) { return emit(Type::Bool); }
  bool number_unsigned(std::uint64_t value) { return number(static_cast<double>(value)); }
  /// The parser calls this only for numbers with a minus sign, so a zero here is `-0`.
  bool number_integer(std::int64_t value) {
    return number(value == 0 ? -0.0 : static_cast<double>(value));
  }
  bool number_float(double value, const std::string& /*digits*/) { return number(value); }
  bool string(const std::string& value) { return emit(Type::String, value); }
  bool key(const std::string& value) { return emit(Type::Key, value); }
  bool start_object(std::size_t /*size*/) { return emit(Type::BeginObject); }
  bool end_object() { return emit(Type::EndObject); }
  bool start_array(std::size_t /*size*/) { return emit(Type::BeginArray); }
  bool end_array() { return emit(Type::EndArray); }
  static bool binary(const nlohmann::json::binary_t& /*value*/) { return false; }

  bool parse_error(std::size_t /*position*/, const std::string& token,
                   const std::exception& error) {
    const std::size_t start = next_start();
    std::string cause = "not valid JSON: " + describe(error.what(), token);
    const std::string_view line = text_.substr(start, text_.find('\n', start) - start);
    if (!line.empty()) cause += ", near " + excerpt(line);
    visit_({Type::SyntaxError, start, cause});
    return false;
  }

 private:
  /// Returns the parser's message without its position, and without the token, which may be huge.
  static std::string describe(std::string message, const std::string& token) {
    const std::size_t dash = message.find(" - ");
    if (dash == std::string::npos) return "the number is too large";
    message.erase(0, dash + 3);
    constexpr std::string_view token_prefix = "; last read: '";
    if (const std::size_t at = message.find(token_prefix); at != std::string::npos) {
      message.erase(at, token_prefix.size() + token.size() + 1);
    }
    return printable(message);
  }

  std::size_t next_start() const {
    return std::min(text_.find_first_not_of(" \t\n,:", token_end_), text_.size());
  }

  bool emit(Type type, std::optional<std::string_view> content = std::nullopt) {
    const std::size_t start = next_start();
    token_end_ = read_;
    return visit_({type, start, content.value_or(text_.substr(start, token_end_ - start))});
  }

  bool number(double value) {
    const std::size_t start = next_start();
    // The parser reads one character past a number, which itself always ends in a digit.
    token_end_ = text_.find_last_of("0123456789", read_ - 1) + 1;
    return visit_({Type::Number, start, text_.substr(start, token_end_ - start), value});
  }

  std::string_view text_;
  const std::function<bool(const JsonToken&)>& visit_;
  std::size_t read_ = 0;
  std::size_t token_end_ = 0;
};

}  // namespace

JsonText::JsonText(std::string_view bytes) : text_(decode_text(bytes)) { to_strict_json(text_); }

void JsonText::scan(const std::function<bool(const JsonToken&)>& visit) const {
  if (text_.find_first_not_of(" \t\n") == std::string::npos) {
    visit({JsonToken::Type::SyntaxError, 0, "not valid JSON: the text is empty"});
    return;
  }
  SaxTokenizer(text_, visit).run();
}

TextPosition JsonText::position(std::size_t offset) const {
  TextPosition position;
  for (const char byte : std::string_view(text_).substr(0, offset)) {
    if (byte == '\n') {
      position = {position.line + 1, 1};
    } else if (!is_continuation_byte(byte)) {
      ++position.column;
    }
  }
  return position;
}

}  // namespace reprise::detail
