#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>

#include "reprise/protocol/json.hpp"

namespace reprise::detail {

struct JsonToken {
  enum class Type : std::uint8_t {
    Null,
    Bool,
    Number,
    String,
    Key,
    BeginObject,
    EndObject,
    BeginArray,
    EndArray,
    SyntaxError,
  };

  Type type = Type::Null;
  /// The offset at which the token starts. `JsonText::position` turns it into a line and column.
  std::size_t offset = 0;
  /// The content of a string or key, the cause of a syntax error, or else the token as written.
  std::string_view text;
  /// The double nearest to the token, if it is a number.
  double number = 0;
};

/// Tokenizes JSON text, which may have comments and trailing commas.
class JsonText {
 public:
  explicit JsonText(std::string_view bytes);

  /// Visits the tokens until `visit` returns false. A syntax error is the last token.
  void scan(const std::function<bool(const JsonToken&)>& visit) const;

  TextPosition position(std::size_t offset) const;

 private:
  /// The input without its comments and trailing commas. Each character keeps its line and column.
  std::string text_;
};

/// Parses the text as `from_json` does, as if it stood between these tokens.
std::vector<std::uint8_t> from_json_between(const TableType& type, std::string_view text,
                                            std::string_view source,
                                            std::span<const JsonToken> before,
                                            std::span<const JsonToken> after);

}  // namespace reprise::detail
