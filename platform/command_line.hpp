// What the programs' command lines have in common.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "reprise/world.hpp"

namespace reprise {

/// Parses a whole number from `low` to `high`. It takes only decimal digits, whereas CLI11's own
/// conversion would read `010` as octal and let some negative numbers wrap. An Error's field is
/// `option`.
std::uint64_t parse_count(const std::string& option, std::string_view text, std::uint64_t low,
                          std::uint64_t high);

/// Parses a finite decimal number that is not negative. An Error's field is `option`.
double parse_margin(const std::string& option, const std::string& text);

/// Returns a message that lists the unexpected arguments in the order typed, which CLI11's own
/// message reverses.
std::string describe_unexpected(std::span<const std::string> arguments);

/// Returns `best`, `baseline`, `avx2`, `avx512` or `scalar`.
std::string_view simd_name(Simd simd);

/// Parses one of those words. Throws Error for another, or for an instruction set that this CPU or
/// build lacks. The Error's field is `option`.
Simd parse_simd(const std::string& option, std::string_view name);

/// Returns what the environment variable REPRISE_SIMD names, or Best if it is unset or empty.
Simd simd_from_environment();

}  // namespace reprise
