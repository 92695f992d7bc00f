// Results go to standard output; progress and errors to standard error.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

#include "reprise/error.hpp"

namespace reprise::cli {

/// Writes to standard output, unbuffered. Throws Error unless every byte is taken.
void print(std::string_view text);
/// Writes `reprise: MESSAGE` to standard error.
void report(std::string_view message) noexcept;

/// Returns a path in a form that is safe to print in a message.
std::string printable_path(const std::filesystem::path& path);
/// Returns the error with the file's name in front, unless it is there already.
Error in_file(const std::filesystem::path& path, const Error& error);
/// Runs `work`, and puts the file's name in front of any Error that it throws.
template <class Work>
auto naming_file(const std::filesystem::path& path, const Work& work) {
  try {
    return work();
  } catch (const Error& error) {
    throw in_file(path, error);
  }
}
/// Quotes a path as one word of a command that the user may paste into a shell.
std::string shell_word(std::string_view path);
/// Returns a count with its noun, as in `1 tick` and `2 ticks`.
std::string count_with_noun(std::uint64_t count, std::string_view noun);

/// Shows how far long work has come. Work that ends within a second shows nothing.
class Progress {
 public:
  explicit Progress(const std::filesystem::path& subject);
  ~Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;

  void update(std::uint64_t tick, double fraction);

 private:
  std::string subject_;
  std::chrono::steady_clock::time_point due_;
  bool on_terminal_;
};

/// Returns a callback that shows a Progress, and throws Error once a stop signal has been caught.
std::function<void(std::uint64_t tick, double fraction)> interruptible_progress(
    const std::filesystem::path& subject);

}  // namespace reprise::cli
