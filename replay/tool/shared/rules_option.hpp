// The option --rules.
#pragma once

#include <filesystem>
#include <vector>

#include "reprise/replay/conversion.hpp"
#include "tool/shared/console.hpp"

namespace reprise::cli {

using LibraryPaths = std::vector<std::filesystem::path>;

/// Loads a library of rules, and reports what in it would desync.
NamedRules load_rules_and_warn(const std::filesystem::path& library);
std::vector<NamedRules> load_rules_and_warn(const LibraryPaths& libraries);

/// Returns the options of a conversion that reports on `file`, shows its progress and can be
/// interrupted.
ConversionOptions conversion_of(const std::filesystem::path& file, const WorldOptions& world,
                                std::vector<NamedRules> rules);

}  // namespace reprise::cli
