#pragma once

#include <span>
#include <vector>

#include "reprise/match.hpp"

namespace reprise {

/// Makes a Match repeat the ticks that another has confirmed, so that its peers get the same
/// timeline. The operator's rules do not run a second time: the commands that they gave are given
/// again in their place.
class MatchPlayback {
 public:
  /// Returns the rules to start the match with. This object must outlive them.
  Rules rules();
  /// Gives the match the batches of its present tick, each a size-prefixed protocol::Batch, and
  /// every player's input, so that the next step is confirmed at once. The batches must stay as
  /// they are until that step. Throws Error if the match refuses one.
  void prepare_tick(Match& match, std::span<const Bytes> batches);

 private:
  std::vector<const protocol::Command*> rules_commands_;
};

}  // namespace reprise
