// Chooses, among the rules that a caller has, those that ran in each tick of a recording.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "recording/annotations.hpp"
#include "reprise/replay/named_rules.hpp"

namespace reprise {

/// Any number of threads may use it.
class RulesChoice {
 public:
  /// Throws MissingRules unless all the rules that the recording names in the range are given.
  RulesChoice(const Recording& recording, TickRange range, std::vector<NamedRules> given);

  /// Returns the rules for the world's tick. Where the recording names none, they are those that
  /// the world declares, or else the only ones that can be meant. Throws MissingRules.
  const NamedRules& rules_for(const World& world) const;
  const Annotations& annotations() const { return annotations_; }
  /// Returns a sentence for each library that was chosen though it is not the recording's own.
  const std::vector<std::string>& notices() const { return notices_; }

 private:
  const NamedRules* find(const protocol::RulesIdentityT& wanted) const;
  const NamedRules* only_undeclared() const;

  protocol::RecordingForm form_;
  Annotations annotations_;
  std::vector<NamedRules> given_;
  /// Whether an undeclared library may be checked against rules of any name.
  bool allows_stand_in_ = false;
  std::vector<std::string> notices_;
};

/// Returns the error of a recording that needs other rules than those given.
MissingRules missing_rules(protocol::RecordingForm form, std::span<const RulesSpan> wanted,
                           std::span<const NamedRules> given);

}  // namespace reprise
