#include "reprise/replay/rules_check.hpp"

#include <utility>

#include "recording/rules_replay.hpp"

namespace reprise {

TickApplier check_rules(Rules rules) {
  return [rules = std::move(rules)](World& world, RecordedBatches batches) {
    apply_comparing_rules(world, batches, rules);
  };
}

}  // namespace reprise
