#include <array>
#include <cassert>
#include <charconv>
#include <cmath>

#include "reprise/protocol/text.hpp"

namespace reprise {
namespace {

constexpr std::size_t hash_digits = 16;

/// Decimal exponents between these are written out in full. The upper one keeps every whole number
/// that is written without an exponent inside a 64-bit integer.
constexpr int min_plain_exponent = -6;
constexpr int max_plain_exponent = 15;

/// The text of std::to_chars in its scientific format: `-1.25e+07`.
class Scientific {
 public:
  template <class Value, class... Precision>
  explicit Scientific(Value value, Precision... precision) {
    const auto result = std::to_chars(text_.data(), text_.data() + text_.size(), value,
                                      std::chars_format::scientific, precision...);
    size_ = static_cast<std::size_t>(result.ptr - text_.data());
  }

  template <class Value>
  Value read() const {
    Value value = 0;
    std::from_chars(text_.data(), text_.data() + size_, value);
    return value;
  }

  void append_to(std::string& out) const {
    std::string_view text(text_.data(), size_);
    if (text.front() == '-') {
      out += '-';
      text.remove_prefix(1);
    }
    const std::size_t e = text.find('e');
    int exponent = 0;
    std::from_chars(text.data() + e + 2, text.data() + text.size(), exponent);
    if (text[e + 1] == '-') exponent = -exponent;
    const std::string_view fraction = e > 1 ? text.substr(2, e - 2) : std::string_view();
    const auto shift = static_cast<std::size_t>(std::abs(exponent));

    if (exponent < min_plain_exponent || exponent > max_plain_exponent) {
      out.append(text.substr(0, e + 1)).append(std::to_string(exponent));
    } else if (exponent < 0) {
      out.append("0.").append(shift - 1, '0').append(1, text.front()).append(fraction);
    } else if (fraction.size() <= shift) {
      out.append(1, text.front()).append(fraction).append(shift - fraction.size(), '0');
    } else {
      out.append(1, text.front()).append(fraction.substr(0, shift));
      out.append(1, '.').append(fraction.substr(shift));
    }
  }

 private:
  std::array<char, 32> text_{};
  std::size_t size_ = 0;
};

}  // namespace

std::string format_hash(std::uint64_t hash) {
  std::string text(hash_digits, '0');
  for (std::size_t i = hash_digits; i-- > 0; hash >>= 4) text[i] = "0123456789abcdef"[hash & 15];
  return text;
}

std::optional<std::uint64_t> parse_hash(std::string_view text) {
  if (text.size() != hash_digits) return std::nullopt;
  std::uint64_t hash = 0;
  const char* end = text.data() + text.size();
  if (std::from_chars(text.data(), text.data() + text.size(), hash, 16).ptr != end) {
    return std::nullopt;
  }
  return hash;
}

void append_number(std::string& out, double value) {
  if (!std::isfinite(value)) {
    out += "null";
  } else if (value == 0) {
    // Many JSON readers take `-0` for a whole number and lose its sign.
    out += std::signbit(value) ? "-0.0" : "0";
  } else {
    Scientific(value).append_to(out);
  }
}

void append_number(std::string& out, float value) {
  if (!std::isfinite(value) || value == 0) return append_number(out, static_cast<double>(value));
  // Rounding twice, by way of a double, misreads the shortest digits of 7.038531e-26.
  Scientific digits(value);
  for (int decimals = 7; static_cast<float>(digits.read<double>()) != value; ++decimals) {
    digits = Scientific(value, decimals);
  }
  assert(digits.read<float>() == value);
  digits.append_to(out);
}

std::string format_number(double value) {
  std::string text;
  append_number(text, value);
  return text;
}

std::string format_number(float value) {
  std::string text;
  append_number(text, value);
  return text;
}

}  // namespace reprise
