// Properties of every table of every schema, so that a new one is covered without a new test.

#include <gtest/gtest.h>

#include <cmath>
#include <random>

#include "protocol/schema_types.hpp"
#include "reprise/protocol/check.hpp"
#include "reprise/protocol/json.hpp"
#include "reprise/protocol/text.hpp"

namespace reprise::detail {
namespace {

/// Writes random values in the form that `to_json` gives.
class RandomJson {
 public:
  std::string object(const TableType& type) {
    std::vector<std::string> items;
    add_fields(type, items);
    return type.is_tuple ? "[" + join(items) + "]" : "{" + join(items) + "}";
  }

 private:
  void add_fields(const TableType& type, std::vector<std::string>& items) {
    for (const Field& field : type.fields) {
      const bool always_written =
          type.is_struct || field.required || field.json_inline || field.has_default();
      if (!always_written && random_() % 4 == 0) continue;
      if (field.json_inline) {
        add_fields(*field.type.object, items);
      } else if (field.type.kind == Kind::Union) {
        const Choice& member = choose(field.type);
        items.push_back(quote_json(member.name) + ": " + object(*member.table));
      } else {
        const std::string key = type.is_tuple ? "" : quote_json(field.name) + ": ";
        items.push_back(key + (field.is_vector ? list(field.type) : value(field.type)));
      }
    }
  }

  std::string list(const ValueType& type) {
    std::vector<std::string> items(random_() % 3);
    for (std::string& item : items) item = value(type);
    return "[" + join(items) + "]";
  }

  std::string value(const ValueType& type) {
    if (type.object) return object(*type.object);
    if (type.choices) return quote_json(choose(type).name);
    const std::uint64_t bits = random_();
    const std::uint32_t unused_bits = 64 - 8 * type.size;
    switch (type.kind) {
      case Kind::Bool:
        return bits % 2 ? "true" : "false";
      case Kind::String:
        return quote_json(std::string(bits % 4, static_cast<char>(bits >> 57)));
      case Kind::Unsigned:
        return std::to_string(bits >> unused_bits);
      case Kind::Signed:
        return std::to_string(static_cast<std::int64_t>(bits) >> unused_bits);
      default:
        return type.size == sizeof(double)
                   ? real(std::bit_cast<double>(bits))
                   : real(std::bit_cast<float>(static_cast<std::uint32_t>(bits)));
    }
  }

  template <class Number>
  std::string real(Number number) {
    return std::isfinite(number) && random_() % 8 ? format_number(number) : "-0.0";
  }

  const Choice& choose(const ValueType& type) {
    return (*type.choices)[random_() % type.choices->size()];
  }

  static std::string join(const std::vector<std::string>& items) {
    std::string text;
    for (const std::string& item : items) text.append(text.empty() ? "" : ", ").append(item);
    return text;
  }

  std::mt19937_64 random_{5};
};

TEST(Schema, RandomValuesOfEveryTableSurviveAJsonRoundTrip) {
  ASSERT_GT(all_table_types().size(), 40U);
  RandomJson random;
  for (const TableType& type : all_table_types()) {
    for (int trial = 0; trial < 20 && !type.is_struct; ++trial) {
      const std::string text = random.object(type);
      const std::vector<std::uint8_t> buffer = from_json(type, text, type.name);
      check_message(type, buffer);
      ASSERT_EQ(to_json(type, follow(buffer.data() + 4)), text) << type.name;
    }
  }
}

TEST(Schema, NoTwoKeysOfAnObjectAreSpelledAlike) {
  for (const TableType& type : all_table_types()) {
    for (std::size_t i = 0; i < type.keys.size(); ++i) {
      for (std::size_t j = 0; j < i; ++j) {
        EXPECT_FALSE(same_name(type.keys[i].name, type.keys[j].name))
            << type.name << " has two of " << type.keys[i].name;
      }
    }
  }
}

}  // namespace
}  // namespace reprise::detail
