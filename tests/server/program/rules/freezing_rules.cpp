// Rules that do nothing, and let SIGUSR1 freeze the thread that gets it until a file `thaw` exists.
// Linux gives a process's signal to its first thread, which in the server serves the sockets.

#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>

namespace {

void freeze(int) {
  const int saved = errno;
  while (access("thaw", F_OK) != 0) poll(nullptr, 0, 10);
  errno = saved;
}

[[gnu::constructor]] void catch_signal() { std::signal(SIGUSR1, freeze); }

}  // namespace

extern "C" int reprise_rules_v1(const void*, void*, void*) { return 0; }
