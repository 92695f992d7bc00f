// Converts JSON scalars to their stored form, and words the errors for wrong values and names.
#pragma once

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

/// Suggests the valid name nearest to a wrong one, or lists them all if none is near.
std::string suggest_name(std::string_view wrong, std::span<const std::string_view> valid);

}  // namespace reprise::detail
