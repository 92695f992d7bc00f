#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>
#include <vector>

namespace reprise {

struct OpenLibrary {
  /// The handle from `dlopen`. Its last copy closes the library.
  std::shared_ptr<void> handle;
  /// A sentence for each way in which the library still depends on files that could be replaced.
  std::vector<std::string> exposures;
};

/// Opens a copy in memory of the library at `path`, whose content is `bytes`. Nothing that happens
/// to the file changes the copy, and the copy shares no variable with another version of itself.
/// Throws Error.
OpenLibrary open_library_copy(const std::filesystem::path& path, std::vector<std::uint8_t> bytes);

}  // namespace reprise
