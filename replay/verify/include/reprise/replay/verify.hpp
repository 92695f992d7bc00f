// This header simulates a recording or a trace again, and compares the result tick by tick.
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
#include "reprise/replay/named_rules.hpp"
#include "reprise/replay/recording.hpp"
#include "reprise/replay/script.hpp"
#include "reprise/replay/trace.hpp"
#include "reprise/world.hpp"

namespace reprise {

enum class Outcome : std::uint8_t {
  /// The file is whole, at least one tick was compared, and all matched.
  Matched,
  Diverged,
  /// The file ends early, and the ticks that it holds matched.
  CutShort,
  /// Some of the file's bytes are wrong, and the ticks before them matched. In a run, a segment
  /// may also be missing or out of place, and the segments after it have been compared too.
  Damaged,
};

/// A Verdict is the result of verifying one recording or trace.
struct Verdict {
  Outcome outcome = Outcome::Matched;
  /// The number of ticks that matched, starting with `first_tick` and including it. In a run with
  /// gaps, it is the sum over `matched_ranges`.
  std::uint64_t ticks_matched = 0;
  std::uint64_t first_tick = 0;
  std::uint64_t keyframes_matched = 0;
  std::optional<std::uint64_t> diverged_tick;
  /// The byte offset at which a recording is cut short or damaged.
  std::optional<std::uint64_t> fault_offset;
  /// A message that says what went wrong and where. It is empty if everything matched.
  std::string cause;
  /// Further findings about a divergence, or a run's further faults, one sentence each. They may
  /// hold control characters, so pass them through `printable` before showing them.
  std::vector<std::string> details;
  /// Whether the file stores the bodies of the tick that diverged.
  bool states_compared = false;
  /// The ticks of a recording that matched, in ascending order. Only a run with gaps has several
  /// ranges, and a trace has none.
  std::vector<TickRange> matched_ranges;
  /// The name of the file that `cause` is about. It is empty unless there are several segments.
  std::string segment;
};

/// A VerifyListener holds the callbacks of a verification. Either of them may be empty.
struct VerifyListener {
  /// This is called before anything is compared, if the file's simulation revision is not the one
  /// that is simulated.
  std::function<void(const std::string& notice)> on_notice;
  /// This is called after each step. Its `fraction` runs from 0 to 1.
  std::function<void(std::uint64_t tick, double fraction)> on_progress;
};

/// A TickApplier replaces the usual applying of a tick's recorded batches, and is called exactly
/// once before each step. An Error that it throws counts as a divergence at the world's tick, with
/// its message as the cause.
using TickApplier = std::function<void(World& world, std::span<const protocol::Batch* const>)>;

struct VerifyOptions {
  /// The maximum number of parts to split the work into. Each part loads a keyframe with its
  /// geometry, so ask for no more than it takes to keep the threads busy. Each further segment of a
  /// run adds a part.
  std::size_t max_parts = 1;
  /// An optional function that makes a part's TickApplier. It is called once for each part, with
  /// the part's world, on the thread that runs the part.
  std::function<TickApplier(World& world)> make_applier;
  /// The rules to check, in the ticks in which the recording shows that they ran. A tick diverges
  /// unless they give the recorded commands. The form Inputs needs them. If the recording names
  /// others, the verdict throws MissingRules. They are not used if there is a `make_applier`.
  std::vector<NamedRules> rules{};
};

/// A Verification compares every tick's hash, every stored digest and every keyframe of a recording
/// with a new simulation. A recorded command that is refused is a divergence at the tick that it
/// was recorded for.
///
/// The work is split at keyframes into parts, each of which must end in exactly the keyframe that
/// the next one starts from. The verdict does not depend on the split.
class Verification {
 public:
  /// Opens the recording and checks every record, without simulating.
  explicit Verification(std::unique_ptr<InputFile> file, VerifyOptions options = {});
  /// Does the same for the segments of a run, whose links are checked as well. The disk must
  /// outlive the verification.
  explicit Verification(const SegmentPaths& segments, VerifyOptions options = {},
                        Disk& disk = system_disk());
  ~Verification();
  Verification(const Verification&) = delete;
  Verification& operator=(const Verification&) = delete;

  /// Returns a sentence for the user if this build lacks the file's simulation revision, if the
  /// run's earliest segments are gone, or if the rules are not checked as they were recorded. It is
  /// empty otherwise.
  const std::string& notice() const;
  /// Returns the number of parts, which may be zero.
  std::size_t part_count() const;
  /// Runs one part. Run each part once, in any order and on any threads. A part stops early if an
  /// earlier one has failed. `on_progress` may be empty, and its fraction covers all parts
  /// together.
  void run_part(std::size_t part, const WorldOptions& options,
                const std::function<void(std::uint64_t tick, double fraction)>& on_progress = {});
  /// Returns the verdict, once all parts have run. If an error kept the file from being compared,
  /// it throws that error.
  Verdict verdict() const;

 private:
  struct Work;
  std::unique_ptr<Work> work_;
};

/// Verifies a recording in one part, on the caller's thread.
Verdict verify_recording(std::unique_ptr<InputFile> file, const WorldOptions& options = {},
                         const VerifyListener& listener = {});

/// Steps `world` under `script` for as long as the trace goes, and compares every tick's hash.
/// Make the world in the trace's revision, as `Scene::make_world_in_revision` can.
Verdict verify_trace(const Trace& trace, World& world, Script& script,
                     const VerifyListener& listener = {});

}  // namespace reprise
