// Warns of what would make a library of rules desync. A rollback check cannot find these faults,
// because one machine agrees with itself.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "reprise/rules.hpp"

namespace reprise {

/// Returns a sentence for each kind of hazard in the bytes of a shared library, with its cause and
/// its remedy. If the bytes cannot be read as one, it returns a sentence that says so.
std::vector<std::string> warnings_about_library(std::span<const std::uint8_t> bytes);

struct InspectedRules {
  Rules rules;
  /// A sentence for each thing in their library that would make them desync.
  std::vector<std::string> warnings;
  /// OpenLibrary explains these.
  std::vector<std::string> exposures;
};

/// Loads rules from a private copy of `bytes`, which are the content of the library at `path`. It
/// undoes any change that loading makes to this thread's floating-point mode. Throws Error.
InspectedRules load_inspected_rules(const std::filesystem::path& path,
                                    std::vector<std::uint8_t> bytes);

/// Reads a library and loads its rules in that way, and calls `warn` with each warning.
Rules load_rules_with_warnings(const std::filesystem::path& path,
                               const std::function<void(const std::string&)>& warn);

}  // namespace reprise
