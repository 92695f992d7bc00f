// The functions of the C and C++ libraries that rules must not call.
#include "platform/inspection/hazard.hpp"

namespace reprise {
namespace {

/// No standard fixes the last bits of these. The square root, rounding, remainders, scaling and
/// `fma` are exact, and so are not here.
constexpr std::string_view inexact_functions =
    " sin cos tan asin acos atan atan2 sincos sinh cosh tanh asinh acosh atanh"
    " sinpi cospi tanpi asinpi acospi atanpi atan2pi"
    " exp exp2 exp10 expm1 exp2m1 exp10m1 log log2 log10 log1p logp1 log2p1 log10p1"
    " pow pow10 pown powr rootn compoundn rsqrt cbrt hypot"
    " erf erfc gamma lgamma tgamma j0 j1 jn y0 y1 yn"
    " cabs carg csqrt cexp clog clog10 cpow csin ccos ctan casin cacos catan"
    " csinh ccosh ctanh casinh cacosh catanh ";
constexpr std::string_view precision_suffixes[] = {"",    "f",    "l",    "f16", "f32",
                                                   "f64", "f128", "f32x", "f64x"};
/// Each keeps hidden state, asks the system, or differs between C libraries.
constexpr std::string_view random_functions =
    " rand rand_r random random_r drand48 lrand48 mrand48 getrandom getentropy"
    " arc4random arc4random_buf arc4random_uniform ";
constexpr std::string_view clock_functions =
    " time clock clock_gettime gettimeofday timespec_get ftime times getrusage ";

bool is_listed(std::string_view words, std::string_view word) {
  return words.find(' ' + std::string(word) + ' ') != std::string_view::npos &&
         word.find(' ') == std::string_view::npos;
}

/// Returns the scalar function behind one of glibc's variants, such as `__powf_finite`, `lgamma_r`
/// or the vector function `_ZGVdN4vv_pow`.
std::string_view scalar_function(std::string_view symbol) {
  if (symbol.starts_with("_ZGV")) symbol.remove_prefix(symbol.find('_', 1) + 1);
  if (symbol.starts_with("__")) symbol.remove_prefix(2);
  for (const std::string_view suffix : {"_finite", "_r"}) {
    if (symbol.ends_with(suffix)) symbol.remove_suffix(suffix.size());
  }
  return symbol;
}

bool is_inexact(std::string_view function) {
  for (const std::string_view suffix : precision_suffixes) {
    if (function.ends_with(suffix) &&
        is_listed(inexact_functions, function.substr(0, function.size() - suffix.size()))) {
      return true;
    }
  }
  return false;
}

}  // namespace

std::optional<HazardUse> hazard_of_import(std::string_view symbol) {
  const std::string name(symbol);
  if (is_inexact(scalar_function(symbol))) return HazardUse{Hazard::InexactFunction, name};
  if (is_listed(random_functions, symbol)) return HazardUse{Hazard::RandomSource, name};
  if (is_listed(clock_functions, symbol)) return HazardUse{Hazard::Clock, name};
  // A mangled name holds each identifier after its length, in libstdc++ and libc++ alike.
  if (!symbol.starts_with("_ZNSt")) return std::nullopt;
  const auto has = [&](std::string_view part) { return symbol.find(part) != symbol.npos; };
  if (has("13random_device")) return HazardUse{Hazard::RandomSource, "std::random_device"};
  if (has("12system_clock3now")) return HazardUse{Hazard::Clock, "std::chrono::system_clock"};
  if (has("12steady_clock3now")) return HazardUse{Hazard::Clock, "std::chrono::steady_clock"};
  return std::nullopt;
}

}  // namespace reprise
