#pragma once

#include <functional>
#include <initializer_list>
#include <string_view>

namespace reprise {

/// Has a function called if this thread ends the process while the watch lives, by a crash or by
/// `exit`. The process then ends with a status that says it has failed.
///
/// The function may run in a signal handler, with the heap in any state. It must neither allocate
/// nor take a lock.
class CrashWatch {
 public:
  /// It is given a cause such as "SIGSEGV".
  using Report = std::function<void(std::string_view cause)>;

  /// `report` must outlive the watch.
  explicit CrashWatch(const Report& report);
  ~CrashWatch();
  CrashWatch(const CrashWatch&) = delete;
  CrashWatch& operator=(const CrashWatch&) = delete;
};

/// Writes the pieces as a file, as far as it can, in a way that is safe in a Report.
void write_file_in_crash(const char* path, std::initializer_list<std::string_view> pieces);

}  // namespace reprise
