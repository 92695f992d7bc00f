// The floating-point modes that a host program may have set.
#pragma once

#include <array>
#include <cfenv>
#include <cstdint>
#include <stdexcept>

#if defined(__SSE2__)
#include <xmmintrin.h>
#endif

namespace reprise::support {

struct HostMode {
  int rounding;
  bool flush_denormals;
};

#if defined(__wasm__)
/// WebAssembly has no other.
inline constexpr HostMode host_modes[] = {{FE_TONEAREST, false}};
#else
inline constexpr HostMode host_modes[] = {
    {FE_UPWARD, false}, {FE_DOWNWARD, true}, {FE_TOWARDZERO, false}, {FE_TONEAREST, true}};
#endif

/// Holds this thread in a mode while it lives, and leaves it in the standard one. Throws if the
/// mode changes no arithmetic, since a test would then prove nothing.
class HostModeScope {
 public:
  explicit HostModeScope(HostMode mode) {
    const Fingerprint standard = fingerprint();
    set(mode);
    fingerprint_ = fingerprint();
    if (fingerprint_ == standard) throw std::runtime_error("the floating-point mode is fixed");
  }
  ~HostModeScope() { set({FE_TONEAREST, false}); }
  HostModeScope(const HostModeScope&) = delete;
  HostModeScope& operator=(const HostModeScope&) = delete;

  bool is_in_force() const { return fingerprint() == fingerprint_; }

 private:
  using Fingerprint = std::array<float, 4>;

  /// Each mode rounds these sums and products in a way of its own.
  static Fingerprint fingerprint() {
    volatile float one = 1, tiny = 1e-30F;
    const volatile float results[] = {one + tiny, -one - tiny, one - tiny, tiny * 1e-10F * 1e30F};
    return {results[0], results[1], results[2], results[3]};
  }

  static void set(HostMode mode) {
    std::fesetround(mode.rounding);
#if defined(__SSE2__)
    constexpr unsigned flush = 0x8040;
    _mm_setcsr((_mm_getcsr() & ~flush) | (mode.flush_denormals ? flush : 0));
#elif defined(__aarch64__)
    constexpr std::uint64_t flush = 1U << 24;
    std::uint64_t control = 0;
    __asm__ volatile("mrs %0, fpcr" : "=r"(control));
    __asm__ volatile("msr fpcr, %0" ::"r"((control & ~flush) | (mode.flush_denormals ? flush : 0)));
#endif
  }

  Fingerprint fingerprint_{};
};

}  // namespace reprise::support
