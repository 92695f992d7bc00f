#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "reprise/replay/recorder.hpp"
#include "reprise/replay/trace.hpp"
#include "tool/shared/input.hpp"
#include "tool/shared/subcommands.hpp"

namespace reprise::cli {

/// The recording, trace and snapshot of one run. All are opened before the first step. The
/// recording streams to its place; the other two take theirs only in `finish`.
class RunFiles {
 public:
  /// Throws Error if a file cannot be written, or is another output, something the run reads or
  /// another kind of Reprise file.
  RunFiles(const RunRequest& request, Input& input, std::uint64_t last_tick);
  ~RunFiles();

  /// Says in the recording that these rules run from now on.
  void note_rules(const protocol::RulesIdentityT& rules);
  /// Call on reaching each tick, the first included.
  void add_tick();
  void finish();
  /// Closes the recording after a failure, so that it holds the ticks that did run, if the disk
  /// allows.
  void finish_recording_early();

 private:
  void finish_recording();

  World& world_;
  std::optional<TraceWriter> trace_;
  std::unique_ptr<OutputFile> snapshot_;
  std::unique_ptr<Recorder> recorder_;
};

}  // namespace reprise::cli
