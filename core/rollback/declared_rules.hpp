// Rules that carry a declaration, and how that gets into a world.
#pragma once

#include "reprise/rules.hpp"

namespace reprise {

/// A declaration that has been checked. Its digest is all that a tick compares.
struct Declaration {
  explicit Declaration(RulesInfo given);

  RulesInfo info;
  std::uint64_t digest;
};

/// What `declare_rules` puts into the function that it returns.
struct DeclaredRules {
  void operator()(RulesTick& tick) const { rules(tick); }

  Rules rules;
  std::shared_ptr<const Declaration> declaration;
};

/// Gives the world this declaration, unless it has it. A world of a revision that keeps none only
/// loses the inputs that are too large. The commands count as the owner's, so a replay needs no
/// declaration to repeat them.
void give_declaration(World& world, const Declaration& declaration);

/// Returns rules that do the same, and leave the world's declaration as it is.
Rules without_declaration(Rules rules);

/// The most bytes in each part of an input to these rules.
std::size_t input_limit(const Rules& rules);

}  // namespace reprise
