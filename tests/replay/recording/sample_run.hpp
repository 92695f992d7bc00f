// The full sample match, recorded in segments on a disk in memory.
#pragma once

#include <optional>
#include <set>
#include <string>

#include "replay/recording/sample_match.hpp"
#include "reprise/replay/segments.hpp"
#include "support/fake_disk.hpp"

namespace reprise {

inline std::filesystem::path segment_path(std::size_t number, const std::string& name = "w") {
  if (number == 1) return "data/" + name + ".rpl";
  const std::string suffix = "." + std::to_string(number);
  return "data/" + name.substr(0, 64 - suffix.size()) + suffix + ".rpl";
}

/// Records a world into one segment after another.
class RunRecorder {
 public:
  RunRecorder(FakeDisk& disk, World& world, std::string name = "w",
              RecorderOptions options = full_options())
      : disk_(disk), world_(world), name_(std::move(name)), options_(std::move(options)) {
    start();
  }
  ~RunRecorder() { world_.set_observer(nullptr); }

  Recorder& recorder() { return *recorder_; }
  void finish() { options_.follows = recorder_->finish(world_); }
  /// The link that the next segment will have, which a test may falsify.
  RecordingLink& link() { return options_.follows.value(); }

  void start(protocol::LinkReason reason = protocol::LinkReason::Rollover) {
    if (options_.follows) link().reason = reason;
    if (reason == protocol::LinkReason::Recovery) link().checksum = 0;
    while (disk_.exists(segment_path(number_, name_))) ++number_;
    recorder_.emplace(disk_, segment_path(number_, name_), world_, options_);
    world_.set_observer(&*recorder_);
  }

  void roll_over() {
    finish();
    start();
  }

  void play_to(std::uint64_t tick) {
    while (world_.tick() < tick) play_full_tick(world_);
  }

 private:
  FakeDisk& disk_;
  World& world_;
  std::string name_;
  RecorderOptions options_;
  std::size_t number_ = 1;
  std::optional<Recorder> recorder_;
};

/// Records the match in segments that end at these ticks.
inline void record_run(FakeDisk& disk, const std::vector<std::uint64_t>& ends,
                       const std::string& name = "w") {
  World world = sample_world();
  RunRecorder run(disk, world, name);
  for (const std::uint64_t end : ends) {
    if (world.tick() > 0) run.start();
    run.play_to(end);
    run.finish();
  }
}

inline Verdict verdict_on_run(FakeDisk& disk, const std::filesystem::path& path = segment_path(1),
                              std::size_t max_parts = 1) {
  Verification verification(find_segments(path, disk), {.max_parts = max_parts}, disk);
  for (std::size_t part = verification.part_count(); part-- > 0;) verification.run_part(part, {});
  return verification.verdict();
}

}  // namespace reprise
