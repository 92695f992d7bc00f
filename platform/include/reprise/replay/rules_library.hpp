#pragma once

#include <filesystem>

#include "reprise/rules.hpp"

namespace reprise {

/// Loads the rules from a shared library that defines `reprise_rules_v1`; see reprise.h. Loading
/// runs the library's code with all of the program's rights. The library stays loaded for as long
/// as the rules exist. They carry the declaration of `reprise_rules_info_v1`, if it is defined.
Rules load_rules(const std::filesystem::path& path);

}  // namespace reprise
