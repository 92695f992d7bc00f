#include "tool/shared/console.hpp"

#include <fmt/format.h>

#include <memory>

#include "platform/process.hpp"
#include "platform/standard_streams.hpp"
#include "reprise/protocol/text.hpp"

namespace reprise::cli {
namespace {

constexpr std::chrono::milliseconds progress_delay{1000};
/// A terminal's line is redrawn, while a log keeps every line.
constexpr std::chrono::milliseconds terminal_progress_period{200};
constexpr std::chrono::milliseconds log_progress_period{5000};

bool progress_on_screen = false;

void erase_progress() noexcept {
  if (progress_on_screen) write_standard_error("\r\x1b[K");
  progress_on_screen = false;
}

}  // namespace

void print(std::string_view text) {
  erase_progress();
  write_standard_output(text);
}

void report(std::string_view message) noexcept {
  erase_progress();
  write_standard_error("reprise: ");
  write_standard_error(message);
  write_standard_error("\n");
}

std::string printable_path(const std::filesystem::path& path) { return printable(path.string()); }

Error in_file(const std::filesystem::path& path, const Error& error) {
  const std::string name = printable_path(path);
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

std::string count_with_noun(std::uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

Progress::Progress(const std::filesystem::path& subject)
    : subject_(printable_path(subject.filename())),
      due_(std::chrono::steady_clock::now() + progress_delay),
      on_terminal_(standard_error_is_terminal()) {}

Progress::~Progress() { erase_progress(); }

void Progress::update(std::uint64_t tick, double fraction) {
  const std::chrono::steady_clock::time_point now = std::chrono::steady_clock::now();
  if (now < due_) return;
  due_ = now + (on_terminal_ ? terminal_progress_period : log_progress_period);
  erase_progress();
  const std::string line = fmt::format("{}: tick {}, {}%{}", subject_, tick,
                                       static_cast<int>(fraction * 100), on_terminal_ ? "" : "\n");
  write_standard_error(line);
  progress_on_screen = on_terminal_;
}

std::function<void(std::uint64_t, double)> interruptible_progress(
    const std::filesystem::path& subject) {
  return [progress = std::make_shared<Progress>(subject)](std::uint64_t tick, double fraction) {
    if (stop_requested())
      throw Error(ErrorCode::Io, "", fmt::format("interrupted at tick {}", tick));
    progress->update(tick, fraction);
  };
}

}  // namespace reprise::cli
