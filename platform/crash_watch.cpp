#include "platform/crash_watch.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstdlib>
#include <mutex>
#include <utility>
#include <vector>

namespace reprise {
namespace {

struct FatalSignal {
  int number;
  const char* name;
  struct sigaction earlier_action;
};

std::array<FatalSignal, 7> fatal_signals = {{{SIGSEGV, "SIGSEGV", {}},
                                             {SIGBUS, "SIGBUS", {}},
                                             {SIGFPE, "SIGFPE", {}},
                                             {SIGILL, "SIGILL", {}},
                                             {SIGABRT, "SIGABRT", {}},
                                             {SIGTRAP, "SIGTRAP", {}},
                                             {SIGSYS, "SIGSYS", {}}}};

thread_local const CrashWatch::Report* watched_report = nullptr;

/// A handler needs a stack of its own if the thread's has overflowed.
class SignalStack {
 public:
  SignalStack() {
    stack_t present = {};
    if (sigaltstack(nullptr, &present) != 0 || (present.ss_flags & SS_DISABLE) == 0) return;
    memory_.resize(std::size_t{64} << 10);
    set({memory_.data(), memory_.size()}, 0);
  }
  ~SignalStack() {
    if (!memory_.empty()) set({nullptr, 0}, SS_DISABLE);
  }
  SignalStack(const SignalStack&) = delete;
  SignalStack& operator=(const SignalStack&) = delete;

 private:
  static void set(std::pair<char*, std::size_t> memory, int flags) {
    stack_t stack = {};
    stack.ss_sp = memory.first;
    stack.ss_size = memory.second;
    stack.ss_flags = flags;
    sigaltstack(&stack, nullptr);
  }

  std::vector<char> memory_;
};

bool report_once(const char* cause) {
  const CrashWatch::Report* report = std::exchange(watched_report, nullptr);
  if (report != nullptr) (*report)(cause);
  return report != nullptr;
}

void on_fatal_signal(int number) {
  for (const FatalSignal& fatal : fatal_signals) {
    if (fatal.number != number) continue;
    report_once(fatal.name);
    sigaction(number, &fatal.earlier_action, nullptr);
  }
  std::raise(number);
}

void on_exit_call() {
  if (report_once("exit")) std::_Exit(EXIT_FAILURE);
}

void install_handlers() {
  struct sigaction action = {};
  action.sa_handler = on_fatal_signal;
  action.sa_flags = SA_ONSTACK;
  sigemptyset(&action.sa_mask);
  for (FatalSignal& fatal : fatal_signals) sigaction(fatal.number, &action, &fatal.earlier_action);
  std::atexit(on_exit_call);
}

}  // namespace

CrashWatch::CrashWatch(const Report& report) {
  static std::once_flag installed;
  std::call_once(installed, install_handlers);
  thread_local const SignalStack stack;
  watched_report = &report;
}

CrashWatch::~CrashWatch() { watched_report = nullptr; }

void write_file_in_crash(const char* path, std::initializer_list<std::string_view> pieces) {
  const int file = ::open(path, O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, 0600);
  if (file < 0) return;
  for (const std::string_view piece : pieces) {
    if (::write(file, piece.data(), piece.size()) < 0) break;
  }
  ::close(file);
}

}  // namespace reprise
