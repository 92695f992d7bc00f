// This header converts a recording between its two forms by simulating it with the game's rules.
//
// Each function throws MissingRules if it needs rules that the options lack, Divergence if a tick
// differs from the recording, and RecordingFault if one cannot be read. The output is then not
// committed.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "reprise/replay/named_rules.hpp"
#include "reprise/replay/recording.hpp"

namespace reprise {

struct ConversionOptions {
  WorldOptions world;
  /// The rules to choose from, by the identities that the recording names.
  std::vector<NamedRules> rules;
  /// An optional function that is given each sentence for the user about the choice of rules.
  std::function<void(const std::string& notice)> on_notice;
  /// An optional function that is called after each step. Its `fraction` runs from 0 to 1.
  std::function<void(std::uint64_t tick, double fraction)> on_progress;
};

/// Writes a range of ticks in the form Full. For a recording in the form Inputs, it simulates from
/// the last keyframe before them, and checks every hash and each keyframe's digest. Any other
/// recording is copied, as by `cut_recording`.
void write_full_form(const Recording& recording, TickRange range,
                     std::unique_ptr<OutputFile> output, const ConversionOptions& options);

/// Returns a recording in the form Full that has at least the range of ticks. That is the recording
/// itself if it has that form, and otherwise a temporary file that `write_full_form` has written.
Recording open_full_form(const Recording& recording, TickRange range,
                         const ConversionOptions& options);

/// Writes a whole run in the form Inputs as `write_inputs_form` does, after checking that the rules
/// give every command that this leaves out. The run need not name its rules.
void write_checked_inputs_form(const Recording& recording, std::unique_ptr<OutputFile> output,
                               const ConversionOptions& options);

}  // namespace reprise
