// The process's resident memory, for the server's metrics and for the benchmarks of every engine.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <fstream>
#include <string>
#include <string_view>

#if defined(__GLIBC__)
#include <malloc.h>
#endif

namespace reprise {

/// Measures the process's peak resident memory, less its code and what it had when this object was
/// made. The result is zero where the system does not report it.
class ResidentMemory {
 public:
  /// Resets the peak, to leave out memory that has been freed, such as the text and the tree of a
  /// scene's JSON.
  static void forget_peak() {
#if defined(__GLIBC__)
    malloc_trim(0);
#endif
    std::ofstream("/proc/self/clear_refs") << "5";
  }

  /// Returns all that the process has resident, or zero where the system does not tell.
  static std::uint64_t current_bytes() { return status_bytes("VmRSS:"); }

  std::uint64_t peak_bytes() const {
    const std::uint64_t peak = status_bytes("VmHWM:"), other = status_bytes("RssFile:") + before_;
    return peak > other ? peak - other : 0;
  }

 private:
  static std::uint64_t status_bytes(std::string_view key) {
    std::ifstream status("/proc/self/status");
    std::uint64_t kibibytes = 0;
    for (std::string word; status >> word;) {
      if (word == key) status >> kibibytes;
    }
    return kibibytes * 1024;
  }

  std::uint64_t before_ = status_bytes("RssAnon:");
};

}  // namespace reprise
