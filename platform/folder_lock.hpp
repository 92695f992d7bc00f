#pragma once

#include <filesystem>

namespace reprise {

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
