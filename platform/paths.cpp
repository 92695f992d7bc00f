#include "platform/paths.hpp"

#include <fcntl.h>
#include <fnmatch.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <system_error>

#include "protocol/lower_case.hpp"
#include "reprise/error.hpp"
#include "reprise/protocol/text.hpp"

namespace reprise {

namespace fs = std::filesystem;

fs::file_status status_of(const fs::path& path) {
  std::error_code ignored;
  return fs::status(path, ignored);
}

fs::file_status link_status_of(const fs::path& path) {
  std::error_code ignored;
  return fs::symlink_status(path, ignored);
}

void make_folder_private(const fs::path& path) {
  std::error_code ignored;
  permissions(path, fs::perms::owner_all, ignored);
}

bool is_real_folder(const fs::path& path) { return fs::is_directory(link_status_of(path)); }

bool is_nonempty_file(const fs::path& path) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored) && !fs::is_empty(path, ignored);
}

bool same_file(const fs::path& a, const fs::path& b) {
  std::error_code error;
  if (fs::exists(a, error)) return fs::is_regular_file(a, error) && fs::equivalent(a, b, error);
  const fs::path resolved = fs::weakly_canonical(fs::absolute(a, error), error);
  return !resolved.empty() && resolved == fs::weakly_canonical(fs::absolute(b, error), error);
}

fs::path resolve_links(const fs::path& path) {
  std::error_code error;
  fs::path resolved = fs::canonical(path, error);
  return error ? path : resolved;
}

bool has_extension(const fs::path& path, std::string_view lower_case) {
  return in_lower_case(path.extension().string()) == lower_case;
}

bool name_matches(const fs::path& path, const std::string& pattern) {
  return ::fnmatch(pattern.c_str(), path.filename().c_str(), 0) == 0;
}

TemporaryFolder::TemporaryFolder() {
  std::string name = (fs::temp_directory_path() / "reprise-XXXXXX").string();
  if (::mkdtemp(name.data()) == nullptr) {
    const std::string cause = std::generic_category().message(errno);
    throw Error(ErrorCode::Io, printable(name), "cannot create: " + cause);
  }
  path_ = name;
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  fs::remove_all(path_, ignored);
}

// The lock is on the folder itself, so there is no file that could be deleted from under it.
FolderLock::FolderLock(const std::filesystem::path& folder)
    : descriptor_(::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)) {
  if (descriptor_ >= 0 && ::flock(descriptor_, LOCK_EX | LOCK_NB) == 0) return;
  const int cause = errno;
  if (descriptor_ >= 0) ::close(descriptor_);
  if (cause == EWOULDBLOCK) {
    throw Error(ErrorCode::InUse, printable(folder.string()),
                "another server is using this data folder");
  }
  throw Error(ErrorCode::Io, printable(folder.string()),
              "cannot lock the data folder: " + std::generic_category().message(cause));
}

FolderLock::~FolderLock() { ::close(descriptor_); }

}  // namespace reprise
