// Converts JSON scalars to their stored form, and words the errors for wrong values and names.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "json_text.hpp"
#include "schema_types.hpp"

namespace reprise::detail {

/// Returns the bytes to store for a scalar token, zero-extended. Throws an Error with no field if
/// the token does not fit the type.
std::uint64_t read_scalar(const ValueType& type, const JsonToken& token);

/// Describes the JSON that a type needs, as in `an array of 3 numbers [x, y, z]`.
std::string describe_type(const ValueType& type);

/// Returns an Error with no field, whose cause reads `expected ..., found ...`.
Error wrong_type(const std::string& expected, const JsonToken& found);

/// Returns the name of each field, key or enum value in a list.
template <class Item>
std::vector<std::string_view> names_of(const std::vector<Item>& items) {
  std::vector<std::string_view> names(items.size());
  std::ranges::transform(items, names.begin(), &Item::name);
  return names;
}

/// Suggests the valid name nearest to a wrong one, or lists them all if none is near.
std::string suggest_name(std::string_view wrong, std::span<const std::string_view> valid);

}  // namespace reprise::detail
