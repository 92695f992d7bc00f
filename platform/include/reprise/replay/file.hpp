// This header reads and writes files. Every failure is an Error whose field is the file's path.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "reprise/error.hpp"

namespace reprise {

/// An InputFile is a file that is open for reading.
class InputFile {
 public:
  virtual ~InputFile() = default;
  /// Reads into `out` from `offset`, and returns the number of bytes read. Fewer bytes than
  /// requested mean the end of the file. Any number of threads may call this at once.
  virtual std::size_t read_at(std::uint64_t offset, std::span<std::uint8_t> out) const = 0;
  /// Returns the size that the file had when it was opened, in bytes.
  virtual std::uint64_t size() const = 0;

  /// Reads like `read_at`, starting where the last `read` stopped.
  std::size_t read(std::span<std::uint8_t> out) {
    const std::size_t count = read_at(position_, out);
    position_ += count;
    return count;
  }

 private:
  std::uint64_t position_ = 0;
};

/// An OutputFile is a file that is open for writing from start to end.
class OutputFile {
 public:
  virtual ~OutputFile() = default;
  /// Hands all the bytes to the operating system. If it throws, some of them may have been written.
  virtual void write(std::span<const std::uint8_t> bytes) = 0;
  /// Waits until everything written so far would survive a power cut. The data is then under the
  /// file's name, except with WriteMode::Replace, where that takes `commit`.
  virtual void sync() = 0;
  /// Waits until the file is on the disk under its name. Nothing may be written afterwards.
  virtual void commit() = 0;
};

/// A WriteMode says what happens to a file that exists already.
enum class WriteMode : std::uint8_t {
  /// Opening fails with AlreadyExists if anything has the name, even a link.
  CreateNew,
  /// Opening empties an existing file at once.
  Overwrite,
  /// The data goes to a temporary file that `commit` renames. An existing file stays as it was
  /// until then, and for good if `commit` is never called.
  Replace,
};

/// The file system operations that recordings and hosted worlds need. It is an interface so that a
/// test can simulate failures.
class Disk {
 public:
  virtual ~Disk() = default;
  virtual std::unique_ptr<InputFile> open_input(const std::filesystem::path& path) = 0;
  virtual std::unique_ptr<OutputFile> open_output(const std::filesystem::path& path,
                                                  WriteMode mode) = 0;
  /// Truncates an existing file to `kept_bytes`, syncs it, and opens it for appending.
  virtual std::unique_ptr<OutputFile> open_append(const std::filesystem::path& path,
                                                  std::uint64_t kept_bytes) = 0;
  /// Removes a regular file, and returns whether there was one. Like `rename` and `create_folder`,
  /// it waits until the change would survive a power cut.
  virtual bool remove(const std::filesystem::path& path) = 0;
  /// Renames a file, replacing any file at `to`.
  virtual void rename(const std::filesystem::path& from, const std::filesystem::path& to) = 0;
  /// Creates a folder and any missing parents. The folder may exist already.
  virtual void create_folder(const std::filesystem::path& path) = 0;
  /// Returns the sorted names of the files and folders in a folder.
  virtual std::vector<std::string> list(const std::filesystem::path& folder) = 0;

  /// Writes bytes over those at `offset`, keeps the rest of the file, and need not sync it. With an
  /// offset of 0, a missing file is created. The default replaces the whole file.
  virtual void write_at(const std::filesystem::path& path, std::uint64_t offset,
                        std::span<const std::uint8_t> bytes);
  /// Returns when a file was last written, or nothing if that is not known, which is the default.
  virtual std::optional<std::chrono::system_clock::time_point> modified_time(
      const std::filesystem::path& path);
};

/// Returns the real file system, which the free functions of this header also use.
Disk& system_disk();

/// Returns an InputFile that reads from these bytes.
std::unique_ptr<InputFile> memory_input(std::vector<std::uint8_t> bytes);

/// Opens a regular file for reading. Anything else is refused, since a pipe or a device may never
/// end.
std::unique_ptr<InputFile> open_input(const std::filesystem::path& path);
/// Opens a file for writing. Unless the mode is CreateNew, links are followed, and a device or a
/// pipe is written directly.
std::unique_ptr<OutputFile> open_output(const std::filesystem::path& path, WriteMode mode);

/// Reads a whole regular file. A file of more than `max_bytes` is refused with LimitExceeded before
/// any of it is read.
std::vector<std::uint8_t> read_file(const std::filesystem::path& path, std::size_t max_bytes);
/// Reads a file as `read_file` does, into a string. The bytes are not decoded in any way.
std::string read_file_as_string(const std::filesystem::path& path, std::size_t max_bytes);
/// Reads a pipe until its writers close it. A pipe without a writer gives an empty string. More
/// than `max_bytes` is refused with LimitExceeded.
std::string read_pipe(const std::filesystem::path& path, std::size_t max_bytes);

/// Replaces a file atomically, by writing, syncing and renaming a temporary one. A reader, or the
/// system after a crash, finds either the old content or the new.
void replace_file(const std::filesystem::path& path, std::span<const std::uint8_t> bytes);

inline std::span<const std::uint8_t> bytes_of(std::string_view text) {
  return {reinterpret_cast<const std::uint8_t*>(text.data()), text.size()};
}

}  // namespace reprise
