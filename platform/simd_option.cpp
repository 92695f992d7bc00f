#include "platform/simd_option.hpp"

#include "platform/process.hpp"
#include "reprise/protocol/text.hpp"

namespace reprise {

Simd parse_simd(std::string_view name) {
  if (name == "best") return Simd::Best;
  if (name == "baseline") return Simd::Baseline;
  if (name == "scalar") return Simd::Scalar;
  if (name != "avx2") {
    throw Error(ErrorCode::InvalidValue, "",
                excerpt(name) + " is not best, baseline, avx2 or scalar");
  }
  if (!simd_available(Simd::Avx2)) throw Error(ErrorCode::InvalidValue, "", "this CPU has no AVX2");
  return Simd::Avx2;
}

Simd simd_from_environment() {
  const std::string_view name = environment_variable("REPRISE_SIMD");
  if (name.empty()) return Simd::Best;
  try {
    return parse_simd(name);
  } catch (const Error& error) {
    throw error.within("REPRISE_SIMD");
  }
}

}  // namespace reprise
