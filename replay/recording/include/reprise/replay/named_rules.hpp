// This header pairs a game's rules with the identity by which recordings name them.
#pragma once

#include <string>

#include "reprise/error.hpp"
#include "reprise/protocol/rules_generated.h"
#include "reprise/rules.hpp"

namespace reprise {

/// NamedRules are a game's rules together with their identity, which `rules_identity` gives for a
/// library.
struct NamedRules {
  protocol::RulesIdentityT identity;
  Rules rules;
};

/// MissingRules is thrown when a recording needs rules that were not given. Its message names those
/// that are needed and those that were given.
class MissingRules : public Error {
 public:
  explicit MissingRules(const std::string& cause) : Error(ErrorCode::NotFound, "", cause) {}
};

/// Returns the name and the version of rules as a message cites them.
std::string cite_rules(const protocol::RulesIdentityT& rules);

}  // namespace reprise
