#pragma once

#include <filesystem>
#include <memory>

#include "reprise/replay/file.hpp"

namespace reprise {

/// Opens any number of files, while keeping only the few that were last read open in the system.
/// The others are opened again when they are next read.
class SegmentFiles {
 public:
  /// The disk must outlive the files, but this object need not.
  explicit SegmentFiles(Disk& disk);

  std::shared_ptr<const InputFile> open(const std::filesystem::path& path) const;

 private:
  class Recent;
  class File;
  std::shared_ptr<Recent> recent_;
};

}  // namespace reprise
