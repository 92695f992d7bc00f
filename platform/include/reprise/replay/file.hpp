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
  /// Fills `out` and returns with how many bytes. Fewer than asked means the end. Any number of
  /// threads may call it at once.
  virtual std::size_t read_at(std::uint64_t offset, std::span<std::uint8_t> out) const = 0;
  /// In bytes, when the file was opened.
  virtual std::uint64_t size() const = 0;

  /// The same as `read_at`, from where the last `read` stopped.
  std::size_t read(std::span<std::uint8_t> out) {
    const std::size_t count = read_at(position_, out);
    position_ += count;
    return count;
  }

 private:
  std::uint64_t position_ = 0;
};

class OutputFile {
 public:
  virtual ~OutputFile() = default;
  /// On return the operating system has every byte. After a failure it may have some.
  virtual void write(std::span<const std::uint8_t> bytes) = 0;
  /// Waits until what was written would survive a power cut: under the file's name, unless that
  /// waits for `commit`.
  virtual void sync() = 0;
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

/// All that recordings and hosted worlds ask of a file system, so that a test can fail it.
class Disk {
 public:
  virtual ~Disk() = default;
  virtual std::unique_ptr<InputFile> open_input(const std::filesystem::path& path) = 0;
  virtual std::unique_ptr<OutputFile> open_output(const std::filesystem::path& path,
                                                  WriteMode mode) = 0;
  /// Cuts an existing file to `kept_bytes`, syncs that, and writes on from there.
  virtual std::unique_ptr<OutputFile> open_append(const std::filesystem::path& path,
                                                  std::uint64_t kept_bytes) = 0;
  /// Returns whether there was a regular file to remove. Like `rename` and `create_folder`, it
  /// waits until the change would survive a power cut.
  virtual bool remove(const std::filesystem::path& path) = 0;
  /// Replaces any file at `to`.
  virtual void rename(const std::filesystem::path& from, const std::filesystem::path& to) = 0;
  /// With its parents. It may exist already.
  virtual void create_folder(const std::filesystem::path& path) = 0;
  /// The names of the files and folders in a folder, sorted.
  virtual std::vector<std::string> list(const std::filesystem::path& folder) = 0;
};

/// The operating system's, which the functions below use.
Disk& system_disk();

std::unique_ptr<InputFile> memory_input(std::vector<std::uint8_t> bytes);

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
