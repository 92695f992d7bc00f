#include <algorithm>

#include "json_text.hpp"
#include "reprise/protocol/json.hpp"
#include "reprise/protocol/text.hpp"
#include "schema_types.hpp"

namespace reprise {
namespace {

/// `a[3].b` gives `a`, `3` and `b`.
std::vector<std::string_view> split_path(std::string_view path) {
  std::vector<std::string_view> steps;
  while (!path.empty()) {
    const std::size_t end = std::min(path.find_first_of(".[]"), path.size());
    if (end > 0) steps.push_back(path.substr(0, end));
    path.remove_prefix(std::min(end + 1, path.size()));
  }
  return steps;
}

/// Follows a path through a run of tokens as far as the text has it.
class PathFinder {
 public:
  explicit PathFinder(std::string_view path) : steps_(split_path(path)) {}

  /// Returns whether a later token could get further.
  bool visit(const detail::JsonToken& token) {
    using Type = detail::JsonToken::Type;
    if (token.type == Type::SyntaxError) return false;
    if (token.type == Type::EndObject || token.type == Type::EndArray) {
      return --depth_ > steps_taken_;
    }
    if (depth_ == 0) {
      offset_ = token.offset;
    } else if (depth_ == steps_taken_ + 1 && is_next_step(token)) {
      offset_ = token.offset;
      ++steps_taken_;
    }
    if (steps_taken_ == steps_.size()) return false;
    if (token.type == Type::Key) return true;
    if (token.type == Type::BeginObject || token.type == Type::BeginArray) {
      if (depth_++ == steps_taken_) {
        in_array_ = token.type == Type::BeginArray;
        index_ = 0;
      }
    }
    return depth_ > steps_taken_;
  }

  std::size_t offset() const { return offset_; }

 private:
  bool is_next_step(const detail::JsonToken& token) {
    const std::string_view step = steps_[steps_taken_];
    if (in_array_) return step == std::to_string(index_++);
    return token.type == detail::JsonToken::Type::Key && detail::same_name(step, token.text);
  }

  std::vector<std::string_view> steps_;
  std::size_t steps_taken_ = 0;
  std::size_t depth_ = 0;
  /// Of the object or array that the steps taken lead to.
  bool in_array_ = false;
  std::size_t index_ = 0;
  std::size_t offset_ = 0;
};

}  // namespace

TextPosition locate_field(std::string_view text, std::string_view field) {
  const detail::JsonText json(text);
  PathFinder finder(field);
  json.scan([&](const detail::JsonToken& token) { return finder.visit(token); });
  return json.position(finder.offset());
}

Error with_position(const Error& error, std::string_view source, TextPosition position) {
  return {error.code(), error.field(),
          error.cause() + " (" + (source.empty() ? "" : printable(source) + ", ") + "line " +
              std::to_string(position.line) + ", column " + std::to_string(position.column) + ")"};
}

}  // namespace reprise
