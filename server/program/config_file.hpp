#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <vector>

#include "reprise/error.hpp"

namespace reprise {

/// One line of `NAME = VALUE`.
struct ConfigEntry {
  /// In lower case, with `-` for `_` and without leading dashes.
  std::string name;
  /// Without its quotes.
  std::string value;
  /// `FILE, line N`, for errors.
  std::string place;
};

/// Throws Error. It never cites a line that it cannot read, which might hold a secret.
std::vector<ConfigEntry> read_config_file(const std::filesystem::path& path);

}  // namespace reprise
