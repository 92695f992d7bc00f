// The disk. Every failure is an Error whose field is the file's path.
#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "reprise/error.hpp"

namespace reprise {

class InputFile {
 public:
  virtual ~InputFile() = default;
  /// Fills `out` with the next bytes and returns how many. Fewer than asked means the end.
  virtual std::size_t read(std::span<std::uint8_t> out) = 0;
  /// In bytes, when the file was opened.
  virtual std::uint64_t size() const = 0;
};

class OutputFile {
 public:
  virtual ~OutputFile() = default;
  /// On return the operating system has every byte. After a failure it may have some.
  virtual void write(std::span<const std::uint8_t> bytes) = 0;
  /// Waits until the file is on the disk under its name. Nothing may be written afterwards.
  virtual void commit() = 0;
};

enum class WriteMode : std::uint8_t {
  /// Refuses with AlreadyExists if anything has the name, a link included.
  CreateNew,
  /// Empties an existing file at once.
  Overwrite,
  /// Writes a temporary file that `commit` renames. Until then, and if `commit` is never reached,
  /// an existing file stays as it was.
  Replace,
};

/// Refuses anything but a regular file, since a pipe or a device may never end.
std::unique_ptr<InputFile> open_input(const std::filesystem::path& path);
/// Except with CreateNew, links are followed, and a device or a pipe is written directly.
std::unique_ptr<OutputFile> open_output(const std::filesystem::path& path, WriteMode mode);

/// A whole regular file. One of more than `max_bytes` is refused unread, with LimitExceeded.
std::vector<std::uint8_t> read_file(const std::filesystem::path& path, std::size_t max_bytes);
/// The same bytes in a string, not decoded in any way.
std::string read_file_as_string(const std::filesystem::path& path, std::size_t max_bytes);
/// All that a pipe gives until its writers close it, which is nothing if it has none. More than
/// `max_bytes` is refused with LimitExceeded.
std::string read_pipe(const std::filesystem::path& path, std::size_t max_bytes);

/// Writes, syncs and renames, so that a reader or a crash finds the old content or the new.
void replace_file(const std::filesystem::path& path, std::span<const std::uint8_t> bytes);

inline std::span<const std::uint8_t> bytes_of(std::string_view text) {
  return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

}  // namespace reprise
