#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "reprise/protocol/rules_generated.h"
#include "reprise/rules.hpp"

namespace reprise {

/// One version of a game's rules, which several workers may run at once.
struct LoadedRules {
  protocol::RulesIdentityT identity;
  Rules rules;
  /// The shared library that the rules come from, if they come from one.
  std::filesystem::path library;
};

/// What the server has found in the files and folders that hold its operator's rules.
struct RulesScan {
  /// The rules in the operator's order. The name of the first is the default.
  std::vector<LoadedRules> found;
  /// The reason for each library that could not be loaded.
  std::vector<std::string> errors;
};

}  // namespace reprise
