#include <algorithm>

#include "json_text.hpp"
#include "reprise/protocol/json.hpp"
#include "reprise/protocol/text.hpp"
#include "schema_types.hpp"

namespace reprise {
namespace {

/// Splits a field path into its segments: `a[3].b` gives `a`, `3` and `b`.
std::vector<std::string_view> split_path(std::string_view path) {
  std::vector<std::string_view> segments;
  while (!path.empty()) {
    const std::size_t end = std::min(path.find_first_of(".[]"), path.size());
    if (end > 0) segments.push_back(path.substr(0, end));
    path.remove_prefix(std::min(end + 1, path.size()));
  }
  return segments;
}

/// Finds the token of a field path, or of the longest prefix of the path that the text contains.
class FieldLocator {
 public:
  explicit FieldLocator(std::string_view path) : segments_(split_path(path)) {}

  /// Returns whether a later token could match more of the path.
  bool visit(const detail::JsonToken& token) {
    using Type = detail::JsonToken::Type;
    if (token.type == Type::SyntaxError) return false;
    if (token.type == Type::EndObject || token.type == Type::EndArray) {
      return --depth_ > matched_;
    }
    if (depth_ == 0) {
      offset_ = token.offset;
    } else if (depth_ == matched_ + 1 && is_next_segment(token)) {
      offset_ = token.offset;
      ++matched_;
    }
    if (matched_ == segments_.size()) return false;
    if (token.type == Type::Key) return true;
    if (token.type == Type::BeginObject || token.type == Type::BeginArray) {
      if (depth_++ == matched_) {
        in_array_ = token.type == Type::BeginArray;
        index_ = 0;
      }
    }
    return depth_ > matched_;
  }

  std::size_t offset() const { return offset_; }

 private:
  bool is_next_segment(const detail::JsonToken& token) {
    const std::string_view segment = segments_[matched_];
    if (in_array_) return segment == std::to_string(index_++);
    return token.type == detail::JsonToken::Type::Key && detail::same_name(segment, token.text);
  }

  std::vector<std::string_view> segments_;
  std::size_t matched_ = 0;
  std::size_t depth_ = 0;
  /// These two describe the object or array that the matched segments lead to.
  bool in_array_ = false;
  std::size_t index_ = 0;
  std::size_t offset_ = 0;
};

}  // namespace

TextPosition locate_field(std::string_view text, std::string_view field) {
  const detail::JsonText json(text);
  FieldLocator locator(field);
  json.scan([&](const detail::JsonToken& token) { return locator.visit(token); });
  return json.position(locator.offset());
}

Error with_position(const Error& error, std::string_view source, TextPosition position) {
  return {error.code(), error.field(),
          error.cause() + " (" + (source.empty() ? "" : printable(source) + ", ") + "line " +
              std::to_string(position.line) + ", column " + std::to_string(position.column) + ")"};
}

}  // namespace reprise
