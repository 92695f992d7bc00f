#include "tool/shared/console.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <cstdio>
#include <system_error>

#include "platform/stop_signal.hpp"
#include "reprise/protocol/text.hpp"

namespace reprise::cli {
namespace {

constexpr std::chrono::milliseconds progress_delay{1000};
/// A terminal's line is redrawn, while a log keeps every line.
constexpr std::chrono::milliseconds terminal_progress_period{200};
constexpr std::chrono::milliseconds log_progress_period{5000};

bool progress_on_screen = false;

void erase_progress() noexcept {
  if (progress_on_screen) std::fputs("\r\x1b[K", stderr);
  progress_on_screen = false;
}

}  // namespace

void prepare_console() {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    // Takes the lowest free number, which is the stream's. Read-only, so that writes still fail.
    if (::fcntl(stream, F_GETFD) < 0) ::open("/dev/null", O_RDONLY);
  }
}

void print(std::string_view text) {
  erase_progress();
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

void report(std::string_view message) noexcept {
  erase_progress();
  std::fputs("reprise: ", stderr);
  std::fwrite(message.data(), 1, message.size(), stderr);
  std::fputc('\n', stderr);
}

std::string shown(const std::filesystem::path& path) { return printable(path.string()); }

Error in_file(const std::filesystem::path& path, const Error& error) {
  const std::string name = shown(path);
  return error.field() == name ? error : Error(error.code(), name, error.what());
}

std::string shell_word(std::string_view path) {
  constexpr std::string_view plain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-./";
  std::string word = (path.starts_with('-') ? "./" : "") + std::string(path);
  if (word.find_first_not_of(plain) == std::string::npos) return word;
  std::string quoted = "'";
  for (const char byte : word) quoted += byte == '\'' ? "'\\''" : std::string(1, byte);
  return quoted + "'";
}

std::string counted(std::uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

Progress::Progress(const std::filesystem::path& subject)
    : subject_(shown(subject.filename())),
      due_(std::chrono::steady_clock::now() + progress_delay),
      on_terminal_(::isatty(STDERR_FILENO) != 0) {}

Progress::~Progress() { erase_progress(); }

void Progress::update(std::uint64_t tick, double fraction) {
  const std::chrono::steady_clock::time_point now = std::chrono::steady_clock::now();
  if (now < due_) return;
  due_ = now + (on_terminal_ ? terminal_progress_period : log_progress_period);
  erase_progress();
  const std::string line = fmt::format("{}: tick {}, {}%{}", subject_, tick,
                                       static_cast<int>(fraction * 100), on_terminal_ ? "" : "\n");
  std::fputs(line.c_str(), stderr);
  progress_on_screen = on_terminal_;
}

}  // namespace reprise::cli
