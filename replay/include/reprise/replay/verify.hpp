// Runs a stored history again and compares it, tick by tick.
//
// A file that cannot be compared at all, such as one of another format or precision, throws Error.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "reprise/replay/file.hpp"
#include "reprise/replay/script.hpp"
#include "reprise/replay/trace.hpp"
#include "reprise/world.hpp"

namespace reprise {

enum class Outcome : std::uint8_t {
  /// The file is whole, at least one tick was compared, and all matched.
  Matched,
  Diverged,
  /// The file ends early. What it holds matched.
  CutShort,
  /// Some of the file's bytes are wrong. What comes before them matched.
  Damaged,
};

struct Verdict {
  Outcome outcome = Outcome::Matched;
  /// How many ticks matched, from `first_tick` on and counting it.
  std::uint64_t ticks_matched = 0;
  std::uint64_t first_tick = 0;
  std::uint64_t keyframes_matched = 0;
  std::optional<std::uint64_t> diverged_tick;
  /// Where a recording is cut or damaged, in bytes from its start.
  std::optional<std::uint64_t> fault_offset;
  /// Unless all matched: what went wrong, with its place.
  std::string cause;
};

/// Either may be empty.
struct VerifyListener {
  /// Called before anything is compared, if the file is from another simulation revision.
  std::function<void(const std::string& notice)> on_notice;
  /// Called after each step. `fraction` runs from 0 to 1.
  std::function<void(std::uint64_t tick, double fraction)> on_progress;
};

/// Compares every tick's hash and every keyframe. A recorded command that is refused is a
/// divergence at the tick that it was recorded for. Holds one record in memory at a time.
Verdict verify_recording(std::unique_ptr<InputFile> file, const WorldOptions& options = {},
                         const VerifyListener& listener = {});

/// Steps `world` under `script` for as long as the trace goes, and compares every tick's hash.
Verdict verify_trace(const Trace& trace, World& world, Script& script,
                     const VerifyListener& listener = {});

}  // namespace reprise
