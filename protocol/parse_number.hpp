#pragma once

#include <charconv>
#include <optional>
#include <string_view>

namespace reprise {

/// Parses all of `text` as a decimal number. Returns nothing if any of it is left over, or if the
/// value does not fit the type.
template <class Number>
std::optional<Number> parse_decimal(std::string_view text) {
  Number number = 0;
  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || stop != text.data() + text.size()) return std::nullopt;
  return number;
}

}  // namespace reprise
