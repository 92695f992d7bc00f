#include "reprise/replay/file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cerrno>
#include <system_error>
#include <utility>

#include "reprise/protocol/text.hpp"

namespace reprise {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void throw_errno(const fs::path& path, const char* action) {
  const int number = errno;
  const ErrorCode code = number == ENOENT   ? ErrorCode::NotFound
                         : number == EEXIST ? ErrorCode::AlreadyExists
                                            : ErrorCode::Io;
  throw Error(code, printable(path.string()),
              std::string("cannot ") + action + ": " + std::generic_category().message(number));
}

class Descriptor {
 public:
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  ~Descriptor() {
    if (number_ >= 0) ::close(number_);
  }

  int get() const { return number_; }

 private:
  int number_;
};

Descriptor open_descriptor(const fs::path& path, int flags) {
  // The system would stop at the NUL and open another file.
  if (path.native().find('\0') != std::string::npos) {
    errno = EINVAL;
    return Descriptor(-1);
  }
  return Descriptor(::open(path.c_str(), flags | O_CLOEXEC | O_NOCTTY, 0666));
}

/// Pipes, devices and some file systems have nothing to sync, which is no failure.
bool sync_descriptor(const Descriptor& descriptor) {
  return ::fsync(descriptor.get()) == 0 || errno == EINVAL || errno == ENOTSUP;
}

/// Syncs the folder that holds `entry`, since a file's name survives a crash only once that is
/// done. A folder that cannot be opened for reading is skipped.
void sync_folder_of(const fs::path& entry, const fs::path& shown_as) {
  const Descriptor folder =
      open_descriptor(entry.has_parent_path() ? entry.parent_path() : ".", O_RDONLY);
  if (folder.get() >= 0 && !sync_descriptor(folder)) throw_errno(shown_as, "write");
}

void throw_if(const std::error_code& error, const fs::path& path, const char* action) {
  if (!error) return;
  errno = error.value();
  throw_errno(path, action);
}

class MemoryInput final : public InputFile {
 public:
  explicit MemoryInput(std::vector<std::uint8_t> bytes) : bytes_(std::move(bytes)) {}

  std::size_t read_at(std::uint64_t offset, std::span<std::uint8_t> out) const override {
    if (offset >= bytes_.size()) return 0;
    const auto rest = std::span(bytes_).subspan(static_cast<std::size_t>(offset));
    const std::size_t count = std::min(out.size(), rest.size());
    std::ranges::copy(rest.first(count), out.begin());
    return count;
  }

  std::uint64_t size() const override { return bytes_.size(); }

 private:
  std::vector<std::uint8_t> bytes_;
};

class DiskInput final : public InputFile {
 public:
  // Without O_NONBLOCK, opening a pipe would wait for a writer.
  explicit DiskInput(fs::path path)
      : path_(std::move(path)), descriptor_(open_descriptor(path_, O_RDONLY | O_NONBLOCK)) {
    struct stat status = {};
    if (descriptor_.get() < 0 || ::fstat(descriptor_.get(), &status) != 0) {
      throw_errno(path_, "read");
    }
    if (!S_ISREG(status.st_mode)) {
      throw Error(ErrorCode::Io, printable(path_.string()),
                  S_ISDIR(status.st_mode) ? "is a folder, not a file" : "is not a regular file");
    }
    size_ = static_cast<std::uint64_t>(status.st_size);
  }

  std::size_t read_at(std::uint64_t offset, std::span<std::uint8_t> out) const override {
    std::size_t filled = 0;
    while (filled < out.size()) {
      const ssize_t count = ::pread(descriptor_.get(), out.data() + filled, out.size() - filled,
                                    static_cast<off_t>(offset + filled));
      if (count == 0) break;
      if (count < 0 && errno != EINTR) throw_errno(path_, "read");
      if (count > 0) filled += static_cast<std::size_t>(count);
    }
    return filled;
  }

  std::uint64_t size() const override { return size_; }

 private:
  fs::path path_;
  Descriptor descriptor_;
  std::uint64_t size_ = 0;
};

class DiskOutput final : public OutputFile {
 public:
  /// `path` is for messages. `target` is where it leads, or empty for a device or a pipe.
  /// `temporary`, if there is one, is what the descriptor writes until `commit`.
  DiskOutput(Descriptor descriptor, fs::path path, fs::path target, fs::path temporary = {})
      : descriptor_(std::move(descriptor)),
        path_(std::move(path)),
        target_(std::move(target)),
        temporary_(std::move(temporary)) {}

  ~DiskOutput() override {
    if (!temporary_.empty()) ::unlink(temporary_.c_str());
  }

  void write(std::span<const std::uint8_t> bytes) override {
    while (!bytes.empty()) {
      const ssize_t count = ::write(descriptor_.get(), bytes.data(), bytes.size());
      if (count < 0 && errno != EINTR) throw_errno(path_, "write");
      if (count > 0) bytes = bytes.subspan(static_cast<std::size_t>(count));
    }
  }

  void sync() override {
    if (!sync_descriptor(descriptor_)) throw_errno(path_, "write");
    if (target_.empty() || !temporary_.empty() || name_synced_) return;
    sync_folder_of(target_, path_);
    name_synced_ = true;
  }

  void commit() override {
    sync();
    if (temporary_.empty()) return;
    if (::rename(temporary_.c_str(), target_.c_str()) != 0) throw_errno(path_, "replace");
    temporary_.clear();
    sync_folder_of(target_, path_);
  }

 private:
  Descriptor descriptor_;
  fs::path path_;
  fs::path target_;
  fs::path temporary_;
  bool name_synced_ = false;
};

fs::path resolve_target(const fs::path& path) {
  std::error_code error;
  fs::path target = fs::absolute(path, error);
  if (!error) target = fs::weakly_canonical(target, error);
  throw_if(error, path, "write");
  return target;
}

std::unique_ptr<OutputFile> open_directly(const fs::path& path, fs::path target, int flags) {
  Descriptor descriptor = open_descriptor(path, O_WRONLY | flags);
  if (descriptor.get() < 0) throw_errno(path, "write");
  return std::make_unique<DiskOutput>(std::move(descriptor), path, std::move(target));
}

std::unique_ptr<OutputFile> open_replacement(const fs::path& path, const struct stat* existing) {
  static std::atomic<unsigned> serial = 0;
  // A rename would bypass the file's own write protection.
  if (existing != nullptr && ::access(path.c_str(), W_OK) != 0) throw_errno(path, "write");
  const fs::path target = resolve_target(path);
  for (;;) {
    const fs::path temporary = target.parent_path() / (".reprise-" + std::to_string(::getpid()) +
                                                       "-" + std::to_string(serial++) + ".tmp");
    Descriptor descriptor = open_descriptor(temporary, O_WRONLY | O_CREAT | O_EXCL);
    if (descriptor.get() < 0 && errno == EEXIST) continue;
    if (descriptor.get() < 0) throw_errno(path, "write");
    if (existing != nullptr) ::fchmod(descriptor.get(), existing->st_mode & 0777U);
    return std::make_unique<DiskOutput>(std::move(descriptor), path, target, temporary);
  }
}

template <class Container>
Container read_whole(const fs::path& path, std::size_t max_bytes) {
  DiskInput file(path);
  if (file.size() > max_bytes) {
    throw Error(
        ErrorCode::LimitExceeded, printable(path.string()),
        "has " + std::to_string(file.size()) + " bytes; the limit is " + std::to_string(max_bytes));
  }
  Container content(static_cast<std::size_t>(file.size()), 0);
  content.resize(file.read({reinterpret_cast<std::uint8_t*>(content.data()), content.size()}));
  return content;
}

class SystemDisk final : public Disk {
 public:
  std::unique_ptr<InputFile> open_input(const fs::path& path) override {
    return reprise::open_input(path);
  }

  std::unique_ptr<OutputFile> open_output(const fs::path& path, WriteMode mode) override {
    return reprise::open_output(path, mode);
  }

  std::unique_ptr<OutputFile> open_append(const fs::path& path, std::uint64_t kept_bytes) override {
    Descriptor descriptor = open_descriptor(path, O_WRONLY | O_APPEND | O_NONBLOCK);
    if (descriptor.get() < 0 ||
        ::ftruncate(descriptor.get(), static_cast<off_t>(kept_bytes)) != 0) {
      throw_errno(path, "write");
    }
    auto file = std::make_unique<DiskOutput>(std::move(descriptor), path, resolve_target(path));
    file->sync();
    return file;
  }

  bool remove(const fs::path& path) override {
    std::error_code ignored;
    if (!fs::is_regular_file(fs::symlink_status(path, ignored))) return false;
    if (::unlink(path.c_str()) != 0) throw_errno(path, "remove");
    sync_folder_of(path, path);
    return true;
  }

  void rename(const fs::path& from, const fs::path& to) override {
    if (::rename(from.c_str(), to.c_str()) != 0) throw_errno(from, "rename");
    sync_folder_of(to, to);
    if (from.parent_path() != to.parent_path()) sync_folder_of(from, from);
  }

  void create_folder(const fs::path& path) override {
    std::error_code error;
    if (fs::is_directory(path, error)) return;
    if (path.has_relative_path() && path.has_parent_path()) create_folder(path.parent_path());
    fs::create_directory(path, error);
    throw_if(error, path, "create the folder");
    sync_folder_of(path, path);
  }

  std::vector<std::string> list(const fs::path& folder) override {
    std::vector<std::string> names;
    std::error_code error;
    for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
         entry.increment(error)) {
      names.push_back(entry->path().filename().string());
    }
    throw_if(error, folder, "read");
    std::ranges::sort(names);
    return names;
  }

  void write_at(const fs::path& path, std::uint64_t offset,
                std::span<const std::uint8_t> bytes) override {
    Descriptor descriptor =
        open_descriptor(path, O_WRONLY | O_NOFOLLOW | O_NONBLOCK | (offset == 0 ? O_CREAT : 0));
    if (descriptor.get() < 0 ||
        ::lseek(descriptor.get(), static_cast<off_t>(offset), SEEK_SET) < 0) {
      throw_errno(path, "write");
    }
    DiskOutput(std::move(descriptor), path, {}).write(bytes);
  }

  std::optional<std::chrono::system_clock::time_point> modified_time(
      const fs::path& path) override {
    struct stat status = {};
    if (::stat(path.c_str(), &status) != 0) return std::nullopt;
    return std::chrono::system_clock::from_time_t(status.st_mtime);
  }
};

}  // namespace

void Disk::write_at(const fs::path& path, std::uint64_t offset,
                    std::span<const std::uint8_t> bytes) {
  std::vector<std::uint8_t> content;
  try {
    const std::unique_ptr<InputFile> file = open_input(path);
    content.resize(static_cast<std::size_t>(file->size()));
    content.resize(file->read(content));
  } catch (const Error& error) {
    if (error.code() != ErrorCode::NotFound || offset != 0) throw;
  }
  content.resize(std::max(content.size(), static_cast<std::size_t>(offset) + bytes.size()));
  std::ranges::copy(bytes, content.data() + offset);
  const std::unique_ptr<OutputFile> file = open_output(path, WriteMode::Replace);
  file->write(content);
  file->commit();
}

std::optional<std::chrono::system_clock::time_point> Disk::modified_time(const fs::path&) {
  return std::nullopt;
}

Disk& system_disk() {
  static SystemDisk disk;
  return disk;
}

std::unique_ptr<InputFile> memory_input(std::vector<std::uint8_t> bytes) {
  return std::make_unique<MemoryInput>(std::move(bytes));
}

std::unique_ptr<InputFile> open_input(const fs::path& path) {
  return std::make_unique<DiskInput>(path);
}

std::unique_ptr<OutputFile> open_output(const fs::path& path, WriteMode mode) {
  if (!path.has_filename() || path.native().find('\0') != std::string::npos) {
    throw Error(ErrorCode::InvalidValue, printable(path.string()), "is not a file's name");
  }
  if (mode == WriteMode::CreateNew) {
    return open_directly(path, resolve_target(path), O_CREAT | O_EXCL);
  }
  struct stat status = {};
  const bool exists = ::stat(path.c_str(), &status) == 0;
  if (!exists && errno != ENOENT) throw_errno(path, "write");
  if (exists && !S_ISREG(status.st_mode)) return open_directly(path, {}, 0);
  if (mode == WriteMode::Replace) return open_replacement(path, exists ? &status : nullptr);
  return open_directly(path, resolve_target(path), O_CREAT | O_TRUNC);
}

std::vector<std::uint8_t> read_file(const fs::path& path, std::size_t max_bytes) {
  return read_whole<std::vector<std::uint8_t>>(path, max_bytes);
}

std::string read_file_as_string(const fs::path& path, std::size_t max_bytes) {
  return read_whole<std::string>(path, max_bytes);
}

std::string read_pipe(const fs::path& path, std::size_t max_bytes) {
  // The opening must not wait for a writer, but the reads must wait for one that is there.
  const Descriptor pipe = open_descriptor(path, O_RDONLY | O_NONBLOCK);
  if (pipe.get() < 0 || ::fcntl(pipe.get(), F_SETFL, 0) != 0) throw_errno(path, "read");
  std::string content;
  std::array<char, 65536> chunk;
  while (const ssize_t count = ::read(pipe.get(), chunk.data(), chunk.size())) {
    if (count < 0 && errno == EINTR) continue;
    if (count < 0) throw_errno(path, "read");
    if (static_cast<std::size_t>(count) > max_bytes - content.size()) {
      throw Error(ErrorCode::LimitExceeded, printable(path.string()),
                  "gives more than the limit of " + std::to_string(max_bytes) + " bytes");
    }
    content.append(chunk.data(), static_cast<std::size_t>(count));
  }
  return content;
}

void replace_file(const fs::path& path, std::span<const std::uint8_t> bytes) {
  const std::unique_ptr<OutputFile> file = open_output(path, WriteMode::Replace);
  file->write(bytes);
  file->commit();
}

}  // namespace reprise
