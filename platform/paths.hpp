// Questions about paths, and folders that are temporary or locked.
#pragma once

#include <filesystem>
#include <string>

namespace reprise {

/// Returns what a path leads to, for tests such as `exists` and `is_fifo`. A path that cannot be
/// examined passes none of them.
std::filesystem::file_status status_of(const std::filesystem::path& path);
/// Returns the same for the path itself, without following a link.
std::filesystem::file_status link_status_of(const std::filesystem::path& path);
/// Whether the path is a folder and not a link to one. Following links could run in a loop.
bool is_real_folder(const std::filesystem::path& path);
bool is_nonempty_file(const std::filesystem::path& path);
/// Whether both paths name one regular file, or will once it is created, whatever their links and
/// spelling. A device or a pipe is never the same, since any number of outputs may share it.
bool same_file(const std::filesystem::path& a, const std::filesystem::path& b);
/// Returns the path with its links resolved, or unchanged if that fails.
std::filesystem::path resolve_links(const std::filesystem::path& path);

/// Whether the path has this extension, in any letter case.
bool has_extension(const std::filesystem::path& path, std::string_view lower_case);
/// Whether the path's last part matches a shell pattern such as `draft-*`.
bool name_matches(const std::filesystem::path& path, const std::string& pattern);

/// Takes away other users' access to a folder, and ignores a failure.
void make_folder_private(const std::filesystem::path& path);

/// A new folder in the system's temporary folder, which is removed with this object.
class TemporaryFolder {
 public:
  TemporaryFolder();
  ~TemporaryFolder();
  TemporaryFolder(const TemporaryFolder&) = delete;
  TemporaryFolder& operator=(const TemporaryFolder&) = delete;

  const std::filesystem::path& path() const { return path_; }

 private:
  std::filesystem::path path_;
};

/// Keeps every other server out of a folder. The operating system lets go of it when the process
/// ends, however that happens.
class FolderLock {
 public:
  /// Throws Error if another server has it.
  explicit FolderLock(const std::filesystem::path& folder);
  ~FolderLock();
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;

 private:
  int descriptor_;
};

}  // namespace reprise
