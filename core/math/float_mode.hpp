#pragma once

#include <cstdint>

#if defined(__SSE2__)
#include <xmmintrin.h>
#endif

namespace reprise {

/// Holds this thread to round-to-nearest with denormals and without traps while it lives. A host
/// may have changed any of these, and each would change the bits.
class StandardFloatMode {
 public:
  StandardFloatMode() : saved_(read()) {
    if (!is_standard(saved_)) write(standard);
  }
  ~StandardFloatMode() {
    if (!is_standard(saved_)) write(saved_);
  }
  StandardFloatMode(const StandardFloatMode&) = delete;
  StandardFloatMode& operator=(const StandardFloatMode&) = delete;

 private:
  friend class HostCallFloatMode;
#if defined(__SSE2__)
  static constexpr std::uint64_t standard = 0x1F80, status_flags = 0x3F;
  static std::uint64_t read() { return _mm_getcsr(); }
  static void write(std::uint64_t mode) { _mm_setcsr(unsigned(mode)); }
#elif defined(__aarch64__)
  static constexpr std::uint64_t standard = 0, status_flags = 0;
  static std::uint64_t read() {
    std::uint64_t mode = 0;
    __asm__ volatile("mrs %0, fpcr" : "=r"(mode));
    return mode;
  }
  static void write(std::uint64_t mode) { __asm__ volatile("msr fpcr, %0" ::"r"(mode) : "memory"); }
#elif defined(__wasm__)
  // WebAssembly has only the standard mode.
  static constexpr std::uint64_t standard = 0, status_flags = 0;
  static std::uint64_t read() { return 0; }
  static void write(std::uint64_t) {}
#else
#error "The floating-point control register of this target is not known."
#endif

  /// Writing the register costs as much as a small command, so a mode that is right stays.
  static bool is_standard(std::uint64_t mode) { return (mode & ~status_flags) == standard; }

  std::uint64_t saved_;
};

/// Does the same around a call of the host's or the game's own code, and also undoes any change
/// that the call makes to the mode.
class HostCallFloatMode {
 public:
  ~HostCallFloatMode() { StandardFloatMode::write(mode_.saved_); }

 private:
  StandardFloatMode mode_;
};

}  // namespace reprise
