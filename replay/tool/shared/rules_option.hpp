// The option --rules.
#pragma once

#include "platform/inspection/rules_warnings.hpp"
#include "tool/shared/console.hpp"

namespace reprise::cli {

/// Loads a library of rules, and reports what in it would desync.
inline Rules load_rules_and_warn(const std::filesystem::path& path) {
  return load_rules_with_warnings(path, [&](const std::string& warning) {
    report("warning: " + printable_path(path) + ": " + warning);
  });
}

}  // namespace reprise::cli
