#include "reprise/replay/verify.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <utility>

#include "recording_reader.hpp"
#include "reprise/protocol/text.hpp"
#include "reprise/replay/versions.hpp"
#include "reprise/version.hpp"

namespace reprise {
namespace {

/// Keeps the verdict. Each method returns whether the run still matches the file.
class Comparison {
 public:
  Verdict verdict;

  bool diverge(std::uint64_t tick, const std::string& cause) {
    verdict.outcome = Outcome::Diverged;
    verdict.diverged_tick = tick;
    verdict.cause = fmt::format("diverged at tick {}: {}", tick, cause);
    return false;
  }

  bool equal(const World& world, const char* what, std::uint64_t computed, std::uint64_t stored) {
    if (computed == stored) return true;
    return diverge(world.tick(), fmt::format("the {} is {} but the file has {}", what,
                                             format_hash(computed), format_hash(stored)));
  }

  bool tick_matches(const World& world, std::uint64_t stored_hash) {
    if (verdict.ticks_matched == 0) verdict.first_tick = world.tick();
    if (!equal(world, "hash", world.hash(), stored_hash)) return false;
    ++verdict.ticks_matched;
    return true;
  }

  template <class Apply>
  bool accepts(const World& world, const Apply& apply) {
    try {
      apply();
      return true;
    } catch (const Error& error) {
      return diverge(world.tick(), std::string("a command is refused: ") + error.what());
    }
  }

  bool steps(World& world) {
    try {
      world.step();
      return true;
    } catch (const Error& error) {
      return diverge(world.tick() + 1, std::string("the step fails: ") + error.what());
    }
  }
};

void announce_revision(std::uint32_t file_revision, const VerifyListener& listener) {
  const std::string notice = revision_notice(file_revision);
  if (!notice.empty() && listener.on_notice) listener.on_notice(notice);
}

class RecordingReplay {
 public:
  RecordingReplay(RecordingReader& reader, Comparison& comparison)
      : reader_(reader), comparison_(comparison) {}

  void run(const WorldOptions& options, const VerifyListener& listener) {
    // The reader does not end before a keyframe.
    std::map<std::uint64_t, Bytes> geometry;
    std::optional<RecordingEntry> entry = reader_.next();
    for (; entry->kind == protocol::RecordKind::Geometry; entry = reader_.next()) {
      geometry[entry->hash].assign(entry->payload.begin(), entry->payload.end());
    }
    World world = load(*entry, std::exchange(geometry, {}), options);
    if (!comparison_.tick_matches(world, entry->hash)) return;
    ++comparison_.verdict.keyframes_matched;

    while ((entry = reader_.next()) && play(*entry, world)) {
      if (entry->kind == protocol::RecordKind::Tick && listener.on_progress) {
        listener.on_progress(world.tick(), reader_.fraction_read());
      }
    }
  }

 private:
  static World load(const RecordingEntry& start, const std::map<std::uint64_t, Bytes>& geometry,
                    const WorldOptions& options) {
    try {
      return World::from_snapshot(start.payload, options, [&](std::uint64_t content_hash) {
        const auto found = geometry.find(content_hash);
        return found == geometry.end() ? std::span<const std::uint8_t>() : found->second;
      });
    } catch (const Error& error) {
      if (error.code() == ErrorCode::VersionMismatch) throw;
      throw RecordingFault::damage(
          start.offset, std::string("the starting snapshot does not load: ") + error.what());
    }
  }

  bool play(const RecordingEntry& entry, World& world) {
    if (entry.keyframe != nullptr) return keyframe_matches(entry, world);
    if (entry.batches != nullptr) {
      for (const protocol::Batch* batch : *entry.batches) {
        if (!comparison_.accepts(world, [&] { world.apply(*batch); })) return false;
      }
    }
    if (entry.kind != protocol::RecordKind::Tick) return true;
    return comparison_.steps(world) && comparison_.tick_matches(world, entry.hash);
  }

  bool keyframe_matches(const RecordingEntry& entry, const World& world) {
    if (!comparison_.equal(world, "keyframe's digest", world.digest(), entry.keyframe->digest())) {
      return false;
    }
    // The stated digest alone would vouch for any content. Another revision's bytes differ anyway.
    if (reader_.header().simulation_revision == simulation_revision &&
        !std::ranges::equal(world.snapshot_without_geometry(), entry.payload)) {
      throw RecordingFault::damage(entry.offset, "a keyframe is not the state of its digest");
    }
    ++comparison_.verdict.keyframes_matched;
    return true;
  }

  RecordingReader& reader_;
  Comparison& comparison_;
};

}  // namespace

Verdict verify_recording(std::unique_ptr<InputFile> file, const WorldOptions& options,
                         const VerifyListener& listener) {
  Comparison comparison;
  try {
    RecordingReader reader(std::move(file));
    announce_revision(reader.header().simulation_revision, listener);
    check_precision(reader.header().precision);
    RecordingReplay(reader, comparison).run(options, listener);
  } catch (const RecordingFault& fault) {
    comparison.verdict.outcome = fault.cut_short() ? Outcome::CutShort : Outcome::Damaged;
    comparison.verdict.fault_offset = fault.offset();
    comparison.verdict.cause = fault.cause();
  }
  return comparison.verdict;
}

Verdict verify_trace(const Trace& trace, World& world, Script& script,
                     const VerifyListener& listener) {
  if (trace.simulation_revision) announce_revision(*trace.simulation_revision, listener);
  if (trace.precision) check_precision(*trace.precision);
  if (trace.hashes.empty()) throw Error(ErrorCode::Malformed, "", "the trace holds no tick");
  if (trace.first_tick != world.tick()) {
    throw Error(ErrorCode::InvalidValue, "",
                fmt::format("the trace starts at tick {} but its input is at tick {}",
                            trace.first_tick, world.tick()));
  }

  Comparison comparison;
  if (!comparison.tick_matches(world, trace.hashes[0])) return comparison.verdict;
  for (std::size_t i = 1; i < trace.hashes.size(); ++i) {
    if (!comparison.accepts(world, [&] { script.apply(world); }) || !comparison.steps(world) ||
        !comparison.tick_matches(world, trace.hashes[i])) {
      return comparison.verdict;
    }
    const double fraction = static_cast<double>(i) / static_cast<double>(trace.hashes.size() - 1);
    if (listener.on_progress) listener.on_progress(world.tick(), fraction);
  }
  if (trace.cut_short()) {
    comparison.verdict.outcome = Outcome::CutShort;
    comparison.verdict.cause =
        fmt::format("cut short after tick {}: the trace should reach tick {}", world.tick(),
                    *trace.stated_last_tick);
  }
  return comparison.verdict;
}

}  // namespace reprise
