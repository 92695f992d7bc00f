#include "platform/simd_option.hpp"

#include "platform/process.hpp"
#include "reprise/protocol/text.hpp"

namespace reprise {

Simd parse_simd(const std::string& option, std::string_view name) {
  if (name == "best") return Simd::Best;
  if (name == "baseline") return Simd::Baseline;
  if (name == "scalar") return Simd::Scalar;
  if (name != "avx2") {
    throw Error(ErrorCode::InvalidValue, option,
                excerpt(name) + " is not best, baseline, avx2 or scalar");
  }
  if (!simd_available(Simd::Avx2))
    throw Error(ErrorCode::InvalidValue, option, "this CPU has no AVX2");
  return Simd::Avx2;
}

Simd simd_from_environment() {
  const std::string_view name = environment_variable("REPRISE_SIMD");
  return name.empty() ? Simd::Best : parse_simd("REPRISE_SIMD", name);
}

}  // namespace reprise
