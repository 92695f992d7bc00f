// Reading one JSON value or name, and saying what is wrong with it.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "json_text.hpp"
#include "schema_types.hpp"

namespace reprise::detail {

/// The bytes to store, zero-extended. Throws Error with no field.
std::uint64_t read_scalar(const ValueType& type, const JsonToken& token);

/// What JSON must hold for the type: `an array of 3 numbers [x, y, z]`.
std::string describe_type(const ValueType& type);

/// `expected ..., found ...`, with no field.
Error wrong_type(const std::string& expected, const JsonToken& found);

/// The valid name nearest to a wrong one, or all of them if none is near.
std::string suggest_name(std::string_view wrong, std::span<const std::string_view> valid);

}  // namespace reprise::detail
