#include "platform/process.hpp"

#include <spawn.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>

#include "reprise/protocol/text.hpp"

namespace reprise {

std::string_view environment_variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

std::string open_browser(std::string url) {
  const char* chosen = std::getenv("BROWSER");
#ifdef __APPLE__
  std::string program = chosen != nullptr ? chosen : "open";
#else
  if (!chosen && !std::getenv("DISPLAY") && !std::getenv("WAYLAND_DISPLAY")) return "";
  std::string program = chosen != nullptr ? chosen : "xdg-open";
#endif
  // Nothing waits for the browser, and its own process group lets it outlive a Ctrl-C.
  std::signal(SIGCHLD, SIG_IGN);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  char* arguments[] = {program.data(), url.data(), nullptr};
  pid_t child = 0;
  const int failure =
      posix_spawnp(&child, program.c_str(), nullptr, &attributes, arguments, environ);
  posix_spawnattr_destroy(&attributes);
  return failure == 0 ? "" : "cannot start " + printable(program);
}

}  // namespace reprise
