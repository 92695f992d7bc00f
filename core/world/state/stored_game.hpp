// A world's game never changes in place. A command replaces it whole, so checkpoints share it and
// the digest need not read it again.
#pragma once

#include <memory>

#include "reprise/game_info.hpp"

namespace reprise {

struct StoredGame {
  GameInfo info;
  /// These are derived. The first covers all of `info`, and the second only its declaration.
  std::uint64_t digest = 0, rules_digest = 0;
};

/// A game that is empty is null, and so adds nothing to a snapshot or a digest.
using SharedGame = std::shared_ptr<const StoredGame>;

SharedGame store_game(GameInfo info);
const GameInfo& game_in(const SharedGame& game);

std::uint64_t digest_of_rules(const RulesInfo& rules);
/// The most bytes in each part of an input to these rules.
std::size_t input_limit(const RulesInfo& rules);

}  // namespace reprise
