#include "platform/process.hpp"

#include <spawn.h>
#include <sys/resource.h>
#include <unistd.h>
#if defined(__GLIBC__)
#include <malloc.h>
#endif

#include <algorithm>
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

void limit_malloc_arenas([[maybe_unused]] unsigned count) {
#if defined(__GLIBC__)
  if (std::getenv("MALLOC_ARENA_MAX") == nullptr) mallopt(M_ARENA_MAX, static_cast<int>(count));
#endif
}

void return_large_blocks([[maybe_unused]] std::size_t bytes) {
#if defined(__GLIBC__)
  if (std::getenv("MALLOC_MMAP_THRESHOLD_") != nullptr) return;
  mallopt(M_MMAP_THRESHOLD, static_cast<int>(bytes));
  // The default would shrink and regrow the heap for every block just below that size.
  mallopt(M_TRIM_THRESHOLD, static_cast<int>(8 * bytes));
#endif
}

std::optional<std::uint64_t> raise_open_file_limit(std::uint64_t wanted) {
  rlimit files{};
  if (getrlimit(RLIMIT_NOFILE, &files) != 0 || files.rlim_cur >= wanted) return std::nullopt;
  files.rlim_cur = std::min<rlim_t>(wanted, files.rlim_max);
  if (setrlimit(RLIMIT_NOFILE, &files) == 0 && files.rlim_cur == wanted) return std::nullopt;
  return files.rlim_max;
}

}  // namespace reprise
