#include "platform/folder_lock.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "reprise/error.hpp"
#include "reprise/protocol/text.hpp"

namespace reprise {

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
