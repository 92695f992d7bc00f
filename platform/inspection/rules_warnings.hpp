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

/// Loads rules as `load_rules` does, and calls `warn` with each warning about their library. It
/// undoes any change that loading makes to this thread's floating-point mode.
Rules load_rules_with_warnings(const std::filesystem::path& path,
                               const std::function<void(const std::string&)>& warn);

}  // namespace reprise
