// The syntax of the config file. CLI11's own reader does not fit it: that one gives no line
// numbers, ends a quoted value at `#`, and takes the address `[::1]:7707` for the start of an
// array.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>
#include <vector>

#include "reprise/error.hpp"

namespace reprise {

/// One line of `NAME = VALUE`.
struct ConfigEntry {
  /// The name in lower case, with `-` for `_` and without leading dashes.
  std::string name;
  /// The value without its quotes.
  std::string value;
  /// The text `FILE, line N`, for errors.
  std::string place;
};

/// Reads the file, or throws Error. An error never cites a malformed line, which might hold a
/// secret.
std::vector<ConfigEntry> read_config_file(const std::filesystem::path& path);

}  // namespace reprise
