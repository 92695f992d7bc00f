#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string_view>

#include "reprise/world.hpp"

namespace reprise {

/// Throws Error unless `name` may name a world, a recording or a stored snapshot. Such a name is
/// safe in a log, and as a file's name.
void check_hosted_name(std::string_view name);

/// The only place on disk that clients reach. It turns names into paths and follows no link.
/// Errors cite the name, never the path.
class DataFolder {
 public:
  /// Creates the folder if it is missing.
  explicit DataFolder(std::filesystem::path folder);

  bool has_recording(std::string_view name) const;
  /// Throws Error if the name is bad or taken.
  std::filesystem::path new_recording_path(std::string_view name) const;
  void remove_recording(std::string_view name) const;

  Bytes read_snapshot(std::string_view name) const;
  void write_snapshot(std::string_view name, std::span<const std::uint8_t> snapshot,
                      bool replace) const;

 private:
  std::filesystem::path path_of(std::string_view name, std::string_view extension) const;

  std::filesystem::path folder_;
};

}  // namespace reprise
