// Puts a difference between two states into words.
#include <array>
#include <charconv>
#include <string_view>
#include <type_traits>

#include "reprise/compare.hpp"

namespace reprise::comparison {
namespace {

std::string in_quotes(std::string_view text) {
  std::string out = "\"";
  for (const char letter : text) {
    const auto byte = std::uint8_t(letter);
    if (byte < 0x20 || byte == 0x7f) {
      out.append("\\x").append(1, char('0' + (byte >> 4))).append(1, "0123456789abcdef"[byte & 15]);
    } else {
      out.append(letter == '"' ? "\\" : "").append(1, letter);
    }
  }
  return out + '"';
}

struct ValueText {
  /// Whether a string is the user's own, rather than an enum's value or a hash.
  bool is_name = false;

  std::string operator()(std::monostate) const { return "absent"; }
  std::string operator()(bool value) const { return value ? "true" : "false"; }
  std::string operator()(const std::string& text) const { return is_name ? in_quotes(text) : text; }
  template <class Number>
    requires std::is_arithmetic_v<Number>
  std::string operator()(Number value) const {
    std::array<char, 32> digits{};
    char* const end = std::to_chars(digits.data(), digits.data() + digits.size(), value).ptr;
    const std::string text(digits.data(), end);
    return text == "-0" ? "-0.0" : text;
  }
};

std::string body_text(const NamedBody& body) {
  return "body " + std::to_string(body.id) + (body.name.empty() ? "" : " " + in_quotes(body.name));
}

/// `bodies` gives `body`, and `solver.contacts` gives `cache of contact`.
std::string noun_for(std::string_view section) {
  constexpr std::string_view cache_prefix = "solver.";
  if (section.starts_with(cache_prefix)) {
    return "cache of " + noun_for(section.substr(cache_prefix.size()));
  }
  std::string noun(section.substr(0, section.size() - (section.ends_with('s') ? 1 : 0)));
  for (char& letter : noun) letter = letter == '_' ? ' ' : letter;
  return noun;
}

}  // namespace
}  // namespace reprise::comparison

namespace reprise {

std::string describe_record(const StateDifference& difference) {
  using comparison::body_text;
  if (difference.key.empty()) return difference.section;
  const std::vector<NamedBody>& bodies = difference.bodies;
  if (difference.section == "bodies" && !bodies.empty()) return body_text(bodies[0]);
  std::string text = comparison::noun_for(difference.section), shapes;
  for (const KeyField& part : difference.key) {
    const std::string value = std::visit(comparison::ValueText{}, part.value);
    const bool is_none = value == "0" && part.name != "id" && part.name != "index";
    if (is_none || part.name.starts_with("body")) continue;
    if (part.name.starts_with("shape_")) {
      shapes.append(shapes.empty() ? ", shapes " : " and ").append(value);
    } else {
      text.append(part.name == "joint" ? " of joint " : " ").append(value);
    }
  }
  if (bodies.size() == 1) text += " of " + body_text(bodies[0]);
  if (bodies.size() > 1)
    text += " between " + body_text(bodies[0]) + " and " + body_text(bodies[1]);
  return text + shapes;
}

std::string describe_field(const StateDifference& difference) {
  const std::string label = difference.field.empty() ? "" : difference.field + ": ";
  if (std::holds_alternative<std::monostate>(difference.b)) return label + "only in A";
  if (std::holds_alternative<std::monostate>(difference.a)) return label + "only in B";
  const comparison::ValueText text{.is_name = difference.field.ends_with("name") ||
                                              difference.field == "version"};
  std::string values =
      label + std::visit(text, difference.a) + " and " + std::visit(text, difference.b);
  if (!difference.ulps) return values;
  return values + " (" + std::to_string(*difference.ulps) +
         (*difference.ulps == 1 ? " ULP)" : " ULPs)");
}

std::string describe(const StateDifference& difference) {
  const std::string record = describe_record(difference);
  return (record.empty() ? "" : record + ": ") + describe_field(difference);
}

}  // namespace reprise
