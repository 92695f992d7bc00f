#include <array>
#include <charconv>
#include <cmath>

#include "reprise/protocol/text.hpp"

namespace reprise {
namespace {

constexpr std::size_t hash_digits = 16;

/// Magnitudes from the first up to the second are written without an exponent. The upper bound
/// keeps every whole number that is written that way inside a 64-bit integer.
constexpr double min_fixed_magnitude = 1e-6;
constexpr double max_fixed_magnitude = 1e16;

template <class Value, class... Format>
std::string to_text(Value value, Format... format) {
  std::array<char, 32> text{};
  return {text.data(), std::to_chars(text.data(), text.data() + text.size(), value, format...).ptr};
}

/// Returns the double nearest to a float's decimal digits, which has the same shortest digits.
template <class... Precision>
double decimal_value(float value, Precision... precision) {
  const std::string text = to_text(value, std::chars_format::scientific, precision...);
  double result = 0;
  std::from_chars(text.data(), text.data() + text.size(), result);
  return result;
}

}  // namespace

std::string format_hash(std::uint64_t hash) {
  const std::string digits = to_text(hash, 16);
  return std::string(hash_digits - digits.size(), '0') + digits;
}

std::optional<std::uint64_t> parse_hash(std::string_view text) {
  std::uint64_t hash = 0;
  const char* end = std::from_chars(text.data(), text.data() + text.size(), hash, 16).ptr;
  if (text.size() != hash_digits || end != text.data() + text.size()) return std::nullopt;
  return hash;
}

std::string format_number(double value) {
  if (!std::isfinite(value)) return "null";
  // Many JSON readers take `-0` for a whole number and lose its sign.
  if (value == 0) return std::signbit(value) ? "-0.0" : "0";
  if (std::abs(value) >= min_fixed_magnitude && std::abs(value) < max_fixed_magnitude) {
    return to_text(value, std::chars_format::fixed);
  }
  // The exponent loses its plus sign or leading zero: `1e+16` becomes `1e16`, and `1e-07` `1e-7`.
  std::string text = to_text(value, std::chars_format::scientific);
  const std::size_t sign = text.find('e') + 1;
  if (text[sign] == '+') return text.erase(sign, 1);
  return text[sign + 1] == '0' ? text.erase(sign + 1, 1) : text;
}

std::string format_number(float value) {
  if (!std::isfinite(value)) return "null";
  // A reader that rounds twice, by way of a double, misreads the shortest digits of 7.038531e-26.
  double decimal = decimal_value(value);
  for (int precision = 7; static_cast<float>(decimal) != value; ++precision) {
    decimal = decimal_value(value, precision);
  }
  return format_number(decimal);
}

void append_number(std::string& out, double value) { out += format_number(value); }

void append_number(std::string& out, float value) { out += format_number(value); }

}  // namespace reprise
