#include "platform/standard_streams.hpp"

#include <fcntl.h>
#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <climits>
#include <csignal>
#include <cstdio>

#include "platform/process.hpp"
#include "reprise/error.hpp"

namespace reprise {

void prepare_standard_streams() {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    // `open` takes the lowest free descriptor, which is the closed stream's. It is read-only, so
    // that writes still fail.
    if (::fcntl(stream, F_GETFD) < 0) ::open("/dev/null", O_RDONLY);
  }
}

std::string read_standard_input(std::size_t max_bytes) {
  std::string content;
  std::array<char, 65536> chunk{};
  while (std::feof(stdin) == 0) {
    content.append(chunk.data(), std::fread(chunk.data(), 1, chunk.size(), stdin));
    if (std::ferror(stdin) != 0) throw Error(ErrorCode::Io, standard_input_name, "cannot be read");
    if (content.size() > max_bytes) {
      throw Error(ErrorCode::LimitExceeded, standard_input_name,
                  "is over the limit of " + std::to_string(max_bytes) + " bytes");
    }
  }
  return content;
}

void write_standard_output(std::string_view text) {
  while (!text.empty()) {
    const ssize_t count = ::write(STDOUT_FILENO, text.data(), text.size());
    if (count >= 0) {
      text.remove_prefix(static_cast<std::size_t>(count));
    } else if (errno == EAGAIN) {
      pollfd writable = {STDOUT_FILENO, POLLOUT, 0};
      ::poll(&writable, 1, -1);
    } else if (errno != EINTR) {
      const std::string cause = std::generic_category().message(errno);
      throw Error(ErrorCode::Io, "standard output", "cannot write: " + cause);
    }
    if (!text.empty() && stop_requested()) {
      throw Error(ErrorCode::Io, "standard output", "interrupted while waiting for its reader");
    }
  }
}

void write_standard_error(std::string_view text) noexcept {
  std::fwrite(text.data(), 1, text.size(), stderr);
}

bool try_write_standard_error(std::string_view text) {
  // A pipe that is ready takes PIPE_BUF bytes without blocking, which is nearly always all.
  while (!text.empty()) {
    pollfd sink{STDERR_FILENO, POLLOUT, 0};
    if (poll(&sink, 1, 0) != 1) return false;
    const ssize_t size =
        ::write(STDERR_FILENO, text.data(), std::min<std::size_t>(text.size(), PIPE_BUF));
    if (size <= 0) return false;
    text.remove_prefix(static_cast<std::size_t>(size));
  }
  return true;
}

bool standard_error_is_terminal() { return ::isatty(STDERR_FILENO) != 0; }

}  // namespace reprise
