#include "tool/shared/facts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "reprise/protocol/text.hpp"

namespace reprise::cli {

void Facts::add_count(std::string_view key, std::uint64_t value) {
  facts_.push_back({std::string(key), std::to_string(value), {std::to_string(value)}});
}

void Facts::add_number(std::string_view key, double value) {
  facts_.push_back({std::string(key), format_number(value), {fmt::format("{:.6g}", value)}});
}

void Facts::add_flag(std::string_view key, bool value) {
  facts_.push_back({std::string(key), value ? "true" : "false", {value ? "yes" : "no"}});
}

void Facts::add_hash(std::string_view key, std::uint64_t value) {
  add_text(key, format_hash(value));
}

void Facts::add_text(std::string_view key, std::string_view value) {
  facts_.push_back({std::string(key), quote_json(value), {printable(value)}});
}

void Facts::add_rows(std::string_view key, std::string json, const std::vector<std::string>& rows) {
  Fact& fact = facts_.emplace_back(Fact{std::string(key), std::move(json), {}});
  for (const std::string& row : rows) fact.plain.push_back(printable(row));
}

void Facts::add_json(std::string_view key, const std::string& value) {
  facts_.push_back({std::string(key), value, {printable(value)}});
}

std::string Facts::json_object() const {
  std::string text;
  for (const Fact& fact : facts_) {
    text += fmt::format("{}\"{}\": {}", text.empty() ? "" : ", ", fact.key, fact.json);
  }
  return "{" + text + "}";
}

std::string Facts::format(bool json) const {
  if (json) return json_object() + "\n";
  std::string text;
  std::size_t width = 0;
  for (const Fact& fact : facts_) width = std::max(width, fact.key.size());
  for (const Fact& fact : facts_) {
    for (const std::string& row : fact.plain)
      text += fmt::format("{:{}}  {}\n", fact.key, width, row);
  }
  return text;
}

}  // namespace reprise::cli
