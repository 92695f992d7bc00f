// Runs a stored history again and compares it, tick by tick.
//
// A file that cannot be compared at all, such as one of another format or precision, throws Error.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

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
  /// What else the file shows about a divergence, a sentence each, not yet made printable.
  std::vector<std::string> details;
  /// Whether the file stores the bodies of the tick that diverged.
  bool states_compared = false;
};

/// Either may be empty.
struct VerifyListener {
  /// Called before anything is compared, if the file is from another simulation revision.
  std::function<void(const std::string& notice)> on_notice;
  /// Called after each step. `fraction` runs from 0 to 1.
  std::function<void(std::uint64_t tick, double fraction)> on_progress;
};

/// Takes the place of applying a tick's recorded batches, exactly once before each step. An Error
/// that it throws is a divergence at the world's tick, and its message is the cause.
using TickApplier = std::function<void(World& world, std::span<const protocol::Batch* const>)>;

struct VerifyOptions {
  /// Each part loads a keyframe with its geometry, so ask for no more than keep the threads busy.
  std::size_t max_parts = 1;
  /// May be empty. Called once for each part, on the thread that runs it, with the part's world.
  std::function<TickApplier(World& world)> make_applier;
};

/// Compares every tick's hash, every stored digest and every keyframe of a recording. A recorded
/// command that is refused is a divergence at the tick that it was recorded for.
///
/// The work is split at keyframes into parts, each of which must end in the very keyframe that the
/// next starts from. The verdict does not depend on the split.
class Verification {
 public:
  /// Checks every record, without simulating.
  explicit Verification(std::unique_ptr<InputFile> file, VerifyOptions options = {});
  ~Verification();
  Verification(const Verification&) = delete;
  Verification& operator=(const Verification&) = delete;

  /// A sentence if the file is from another simulation revision. Otherwise empty.
  const std::string& notice() const;
  /// May be zero.
  std::size_t part_count() const;
  /// Run each part once, in any order and on any threads. One stops early if an earlier has failed.
  /// `on_progress` may be empty; its fraction is that of all parts.
  void run_part(std::size_t part, const WorldOptions& options,
                const std::function<void(std::uint64_t tick, double fraction)>& on_progress = {});
  /// Once all parts have run. Throws what kept the file from being compared.
  Verdict verdict() const;

 private:
  struct Work;
  std::unique_ptr<Work> work_;
};

/// A Verification in one part, on the caller's thread.
Verdict verify_recording(std::unique_ptr<InputFile> file, const WorldOptions& options = {},
                         const VerifyListener& listener = {});

/// Steps `world` under `script` for as long as the trace goes, and compares every tick's hash.
Verdict verify_trace(const Trace& trace, World& world, Script& script,
                     const VerifyListener& listener = {});

}  // namespace reprise
