// Decides which of the files with one NAME follow each other.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "reprise/replay/file.hpp"

namespace reprise {

/// A file that is named NAME.rpl or NAME.NUMBER.rpl.
struct SeriesFile {
  std::string name;
  /// The number in the name, or 1 if it has none.
  std::uint64_t number = 1;
  /// Whether it can be read as NAME.rpl. With a shortened NAME, a file can be read both ways.
  bool may_be_first = false;
};

struct SegmentChain {
  std::vector<std::string> names;
  /// Whether the first file continues a segment that is not there.
  bool starts_late = false;
};

/// Returns the runs among the files. A name in a header is only ever compared with theirs.
std::vector<SegmentChain> chain_segments(Disk& disk, const std::filesystem::path& folder,
                                         const std::vector<SeriesFile>& files);

}  // namespace reprise
