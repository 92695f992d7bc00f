#pragma once

#include <filesystem>

#include "reprise/rules.hpp"

namespace reprise {

/// The rules of a shared library that defines `reprise_rules_v1`; see reprise.h. Loading runs the
/// library's code with all of the program's rights. It stays loaded for as long as the rules live.
Rules load_rules(const std::filesystem::path& path);

}  // namespace reprise
