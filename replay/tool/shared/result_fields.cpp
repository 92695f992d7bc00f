#include "tool/shared/result_fields.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "reprise/protocol/text.hpp"

namespace reprise::cli {

void ResultFields::add_count(std::string_view key, std::uint64_t value) {
  fields_.push_back({std::string(key), std::to_string(value), {std::to_string(value)}});
}

void ResultFields::add_number(std::string_view key, double value) {
  fields_.push_back({std::string(key), format_number(value), {fmt::format("{:.6g}", value)}});
}

void ResultFields::add_flag(std::string_view key, bool value) {
  fields_.push_back({std::string(key), value ? "true" : "false", {value ? "yes" : "no"}});
}

void ResultFields::add_hash(std::string_view key, std::uint64_t value) {
  add_text(key, format_hash(value));
}

void ResultFields::add_text(std::string_view key, std::string_view value) {
  fields_.push_back({std::string(key), quote_json(value), {printable(value)}});
}

void ResultFields::add_rows(std::string_view key, std::string json,
                            const std::vector<std::string>& rows) {
  Field& field = fields_.emplace_back(Field{std::string(key), std::move(json), {}});
  for (const std::string& row : rows) field.plain.push_back(printable(row));
}

void ResultFields::add_json(std::string_view key, const std::string& value) {
  fields_.push_back({std::string(key), value, {printable(value)}});
}

void ResultFields::add_object(std::string_view key, const ResultFields& object) {
  Field& field = fields_.emplace_back(Field{std::string(key), object.json_object(), {}});
  for (const Field& part : object.fields_) {
    for (const std::string& row : part.plain) field.plain.push_back(part.key + ": " + row);
  }
}

std::string ResultFields::json_object() const {
  std::string text;
  for (const Field& field : fields_) {
    text += fmt::format("{}\"{}\": {}", text.empty() ? "" : ", ", field.key, field.json);
  }
  return "{" + text + "}";
}

std::string ResultFields::format(bool json) const {
  if (json) return json_object() + "\n";
  std::string text;
  std::size_t width = 0;
  for (const Field& field : fields_) width = std::max(width, field.key.size());
  for (const Field& field : fields_) {
    for (const std::string& row : field.plain)
      text += fmt::format("{:{}}  {}\n", field.key, width, row);
  }
  return text;
}

}  // namespace reprise::cli
