#pragma once

#include <filesystem>

#include "reprise/protocol/rules_generated.h"
#include "reprise/rules.hpp"

namespace reprise {

/// Loads the rules from a shared library that defines `reprise_rules_v1`; see reprise.h. Loading
/// runs the library's code with all of the program's rights. The library stays loaded for as long
/// as the rules exist. They carry the declaration of `reprise_rules_info_v1`, if it is defined.
Rules load_rules(const std::filesystem::path& path);

/// Returns the name and version that the rules declare. If they declare none, the name is the stem
/// of their library's file, and the version is a digest of its bytes, as 16 hex digits. Throws
/// Error if that file cannot be read.
protocol::RulesIdentityT rules_identity(const Rules& rules, const std::filesystem::path& library);

}  // namespace reprise
