#pragma once

#include <cstdint>
#include <functional>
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
  /// Where it starts, for `JsonText::position`.
  std::size_t offset = 0;
  /// A string's or key's content, a syntax error's cause, or else the token as written.
  std::string_view text;
  /// A number's nearest double.
  double number = 0;
};

/// JSON as people save it, with comments and trailing commas, read as a run of tokens.
class JsonText {
 public:
  explicit JsonText(std::string_view bytes);

  /// Visits the tokens until `visit` returns false. A syntax error is the last token.
  void scan(const std::function<bool(const JsonToken&)>& visit) const;

  TextPosition position(std::size_t offset) const;

 private:
  /// Strict JSON, if the input was good, with each character on its line and column.
  std::string text_;
};

}  // namespace reprise::detail
