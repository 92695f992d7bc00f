#include "platform/command_line.hpp"

#include <fmt/format.h>

#include <cmath>

#include "platform/process.hpp"
#include "protocol/parse_number.hpp"
#include "reprise/error.hpp"
#include "reprise/protocol/text.hpp"

namespace reprise {

std::uint64_t parse_count(const std::string& option, std::string_view text, std::uint64_t low,
                          std::uint64_t high) {
  const std::optional<std::uint64_t> number = parse_decimal<std::uint64_t>(text);
  if (!number || *number < low || *number > high) {
    throw Error(ErrorCode::InvalidValue, option,
                fmt::format("{} is not a whole number from {} to {}", excerpt(text), low, high));
  }
  return *number;
}

double parse_margin(const std::string& option, const std::string& text) {
  const std::optional<double> value = parse_decimal<double>(text);
  if (value && std::isfinite(*value) && *value >= 0) return *value;
  throw Error(ErrorCode::InvalidValue, option,
              excerpt(text) + " is not a number of 0 or more, such as 0.01 or 1e-6");
}

std::string describe_unexpected(std::span<const std::string> arguments) {
  std::string text = arguments.size() == 1 ? "unexpected argument:" : "unexpected arguments:";
  for (const std::string& argument : arguments) text += " " + printable(argument);
  return text;
}

std::string_view simd_name(Simd simd) {
  constexpr std::string_view names[] = {"best", "baseline", "avx2", "scalar", "avx512"};
  return names[static_cast<std::size_t>(simd)];
}

Simd parse_simd(const std::string& option, std::string_view name) {
  for (const Simd simd : {Simd::Best, Simd::Baseline, Simd::Avx2, Simd::Avx512, Simd::Scalar}) {
    if (name != simd_name(simd)) continue;
    if (simd_available(simd)) return simd;
    throw Error(ErrorCode::InvalidValue, option,
                simd == Simd::Avx2 ? "this CPU has no AVX2" : "this CPU or build has no AVX-512");
  }
  throw Error(ErrorCode::InvalidValue, option,
              excerpt(name) + " is not best, baseline, avx2, avx512 or scalar");
}

Simd simd_from_environment() {
  const std::string_view name = environment_variable("REPRISE_SIMD");
  return name.empty() ? Simd::Best : parse_simd("REPRISE_SIMD", name);
}

}  // namespace reprise
