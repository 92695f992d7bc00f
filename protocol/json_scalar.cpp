#include "json_scalar.hpp"

#include <charconv>
#include <cmath>
#include <limits>
#include <numeric>

#include "parse_number.hpp"
#include "reprise/limits.hpp"
#include "reprise/protocol/text.hpp"

namespace reprise::detail {
namespace {

/// Returns the Levenshtein distance: the fewest insertions, deletions and replacements that turn
/// `a` into `b`.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), std::size_t{0});
  for (const char from : a) {
    std::size_t diagonal = row[0]++;
    for (std::size_t j = 1; j < row.size(); ++j) {
      const std::size_t replace = diagonal + (from == b[j - 1] ? 0 : 1);
      diagonal = std::exchange(row[j], std::min({replace, row[j] + 1, row[j - 1] + 1}));
    }
  }
  return row.back();
}

/// Parses an unsigned JSON number such as `12`, `12.0` or `1.2e1`, if it is an integer below 2^64.
/// It works on the digits, because a double holds only 53 bits.
std::optional<std::uint64_t> parse_integer(std::string_view text) {
  if (const auto plain = parse_decimal<std::uint64_t>(text)) return plain;
  const std::size_t e = std::min(text.find_first_of("eE"), text.size());
  std::string digits(text.substr(0, e));
  const std::size_t point = std::min(digits.find('.'), digits.size());
  digits.erase(point, 1);
  digits.erase(digits.find_last_not_of('0') + 1);
  if (digits.empty()) return 0;

  int exponent = 0;
  if (e < text.size()) {
    const char* first = text.data() + e + (text[e + 1] == '+' ? 2 : 1);
    if (std::from_chars(first, text.data() + text.size(), exponent).ec != std::errc()) {
      return std::nullopt;
    }
  }
  const std::int64_t zeros =
      exponent + static_cast<std::int64_t>(point) - static_cast<std::int64_t>(digits.size());
  if (zeros < 0 || zeros > std::numeric_limits<std::uint64_t>::digits10) return std::nullopt;
  return parse_decimal<std::uint64_t>(digits.append(static_cast<std::size_t>(zeros), '0'));
}

std::uint64_t all_bits(const ValueType& type) { return ~std::uint64_t{0} >> (64 - 8 * type.size); }

/// Returns the greatest magnitude that an integer of this type and sign can have.
std::uint64_t max_magnitude(const ValueType& type, bool negative) {
  if (type.kind == Kind::Unsigned) return negative ? 0 : all_bits(type);
  return all_bits(type) / 2 + (negative ? 1 : 0);
}

std::uint64_t read_integer(const ValueType& type, const JsonToken& token) {
  const bool negative = token.text.starts_with('-');
  const std::optional<std::uint64_t> magnitude = parse_integer(token.text.substr(negative ? 1 : 0));
  if (!magnitude || *magnitude > max_magnitude(type, negative)) {
    const std::string least =
        type.kind == Kind::Unsigned ? "0" : "-" + std::to_string(max_magnitude(type, true));
    throw wrong_type(
        "a whole number from " + least + " to " + std::to_string(max_magnitude(type, false)),
        token);
  }
  return (negative ? 0 - *magnitude : *magnitude) & all_bits(type);
}

std::uint64_t read_float(const ValueType& type, const JsonToken& token) {
  if (type.size == sizeof(double)) return std::bit_cast<std::uint64_t>(token.number);
  const auto narrowed = static_cast<float>(token.number);
  if (!std::isfinite(narrowed)) throw wrong_type("a number that single precision holds", token);
  return std::bit_cast<std::uint32_t>(narrowed);
}

std::uint64_t read_enum(const ValueType& type, const JsonToken& token) {
  for (const Choice& choice : *type.choices) {
    if (same_name(choice.name, token.text)) return choice.bits;
  }
  throw Error(ErrorCode::InvalidValue, "",
              "unknown value " + excerpt(token.text) + "; " +
                  suggest_name(token.text, names_of(*type.choices)));
}

std::string list_names(std::span<const std::string_view> names) {
  std::string list;
  for (const std::string_view name : names) list.append(list.empty() ? "" : ", ").append(name);
  return list;
}

}  // namespace

std::uint64_t read_scalar(const ValueType& type, const JsonToken& token) {
  using Type = JsonToken::Type;
  if (type.kind == Kind::Bool) {
    if (token.type == Type::Bool) return token.text == "true" ? 1 : 0;
  } else if (type.choices) {
    if (token.type == Type::String) return read_enum(type, token);
  } else if (token.type == Type::Number) {
    return type.kind == Kind::Real ? read_float(type, token) : read_integer(type, token);
  } else if (token.type == Type::String && type.is_bigint) {
    if (const auto bits = parse_hash(token.text)) return *bits;
    throw wrong_type("a whole number, or a string of 16 hex digits", token);
  }
  throw wrong_type(describe_type(type), token);
}

std::string describe_type(const ValueType& type) {
  if (type.kind == Kind::Bool) return "true or false";
  if (type.kind == Kind::Real) return "a number";
  if (type.kind == Kind::String) return "a string";
  if (type.is_scalar()) {
    return type.choices ? "a string, one of " + list_names(names_of(*type.choices))
                        : "a whole number";
  }
  if (!type.object->is_tuple) return "an object";
  const std::vector<std::string_view> names = names_of(type.object->fields);
  return "an array of " + std::to_string(names.size()) + " numbers [" + list_names(names) + "]";
}

Error wrong_type(const std::string& expected, const JsonToken& found) {
  using Type = JsonToken::Type;
  std::string what = excerpt(found.text);
  if (found.type == Type::BeginObject) {
    what = "an object";
  } else if (found.type == Type::BeginArray) {
    what = "an array";
  } else if (found.type == Type::String) {
    what = "the string " + what;
  } else {
    what = what.substr(1, what.size() - 2);
  }
  return {ErrorCode::InvalidValue, "", "expected " + expected + ", found " + what};
}

std::string suggest_name(std::string_view wrong, std::span<const std::string_view> valid) {
  if (valid.empty()) return "this object has no keys";
  wrong = wrong.substr(0, limits::max_excerpt_characters);
  const std::string_view nearest = *std::ranges::min_element(
      valid, {}, [&](std::string_view name) { return edit_distance(wrong, name); });
  // A name is suggested only if at most half of its characters differ.
  const bool near = 2 * edit_distance(wrong, nearest) <= std::max(wrong.size(), nearest.size());
  return near ? "did you mean " + excerpt(nearest) + "?" : "expected one of " + list_names(valid);
}

}  // namespace reprise::detail
