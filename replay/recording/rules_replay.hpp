// Applies a recorded tick's batches with a game's rules in the place of the commands that they
// gave. Each function throws Divergence, or MissingRules.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "recording/rules_choice.hpp"

namespace reprise {

using RecordedBatches = std::span<const protocol::Batch* const>;

/// Returns whether any of the batches comes from the rules, or stands for their commands.
bool has_rules_batch(RecordedBatches batches);

/// Runs the rules wherever the tick has their batches, and compares nothing.
void apply_with_rules(World& world, RecordedBatches batches, const RulesChoice& choice);
/// Runs the rules wherever the tick has their batches, or else after all of them, and requires that
/// they give the recorded commands. The world must have no observer.
void apply_comparing_rules(World& world, RecordedBatches batches, const Rules& rules);

/// Checks a recording's rules in exactly those ticks in which they are known to have run. Any
/// number of threads may use it.
///
/// They ran in a tick that has their commands, and in one that the markers give them. A recording
/// without such markers does not show where a match ends, so it adds only the ticks that have a
/// batch of a match's timeline.
class RulesCheck {
 public:
  /// Reads the whole recording. Throws MissingRules and RecordingFault.
  RulesCheck(const Recording& recording, std::vector<NamedRules> given);

  /// Applies a tick's batches, and returns the rules that it has checked, or null.
  const NamedRules* apply(World& world, RecordedBatches batches) const;
  const Annotations& annotations() const { return choice_.annotations(); }
  /// Returns sentences for the user about the choice of rules, and about what is left unchecked.
  const std::vector<std::string>& notices() const { return notices_; }

 private:
  bool have_run(std::uint64_t tick, RecordedBatches batches) const;

  RulesChoice choice_;
  /// Whether the recorded program gave batches after the rules' own. In a tick where the rules gave
  /// none, their place among the other batches is then unknown.
  bool has_later_batches_ = false;
  std::vector<std::string> notices_;
};

}  // namespace reprise
