#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace reprise::cli {

/// Named values that print as one JSON object or as a table for people.
class ResultFields {
 public:
  void add_count(std::string_view key, std::uint64_t value);
  void add_number(std::string_view key, double value);
  void add_flag(std::string_view key, bool value);
  void add_hash(std::string_view key, std::uint64_t value);
  /// Adds a string, which may hold any bytes.
  void add_text(std::string_view key, std::string_view value);
  /// Adds a value that is JSON already.
  void add_json(std::string_view key, const std::string& value);

  /// Adds a JSON array or object, which the table shows as one line for each of `rows`.
  void add_rows(std::string_view key, std::string json, const std::vector<std::string>& rows);
  /// Adds an object, which the table shows as one line for each of its values.
  void add_object(std::string_view key, const ResultFields& object);

  std::string json_object() const;
  /// Either form ends with a line end.
  std::string format(bool json) const;

 private:
  struct Field {
    std::string key;
    std::string json;
    std::vector<std::string> plain;
  };

  std::vector<Field> fields_;
};

}  // namespace reprise::cli
