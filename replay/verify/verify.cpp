#include "reprise/replay/verify.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <utility>

#include "recording/replay_steps.hpp"
#include "recording/rules_replay.hpp"
#include "recording/run_reader.hpp"
#include "reprise/protocol/text.hpp"
#include "reprise/replay/versions.hpp"
#include "verify/part_replay.hpp"

namespace reprise {

struct VerifiedPart {
  std::size_t segment = 0;
  std::uint64_t first_tick = 0;
  std::uint64_t last_tick = 0;
  Verdict verdict;
  std::optional<RecordingFault> fault;
  std::exception_ptr error;
};

namespace {

/// This keeps the list of a run's further faults to one screen.
constexpr std::size_t most_listed_faults = 8;

void note_divergence(const Divergence& divergence, Verdict& verdict) {
  verdict.outcome = Outcome::Diverged;
  verdict.diverged_tick = divergence.tick();
  verdict.cause = divergence.cause();
}

/// Gives the verdict the first of the faults, unless it has a divergence, and lists the others.
void note_faults(std::span<const RecordingFault> faults, Verdict& verdict) {
  if (!faults.empty() && verdict.outcome == Outcome::Matched) {
    const RecordingFault& first = faults.front();
    verdict.outcome = first.cut_short() ? Outcome::CutShort : Outcome::Damaged;
    if (!first.is_broken_link()) verdict.fault_offset = first.offset();
    verdict.cause = first.cause();
    verdict.segment = first.segment();
    faults = faults.subspan(1);
  }
  for (const RecordingFault& fault : faults.first(std::min(faults.size(), most_listed_faults))) {
    verdict.details.push_back("also, " + fault.cause());
  }
  if (faults.size() <= most_listed_faults) return;
  verdict.details.push_back(fmt::format("and {} more faults", faults.size() - most_listed_faults));
}

/// Counts the ticks of a part. A tick at which two parts meet is counted once.
void add_matches(const VerifiedPart& part, bool counts_its_start, Verdict& whole) {
  whole.keyframes_matched += part.verdict.keyframes_matched;
  if (part.verdict.ticks_matched == 0) return;
  const std::uint64_t last =
      part.first_tick + part.verdict.ticks_matched - (counts_its_start ? 1 : 0);
  std::vector<TickRange>& ranges = whole.matched_ranges;
  if (ranges.empty() || ranges.back().last_tick < part.first_tick) {
    ranges.push_back({part.first_tick, part.first_tick});
    ++whole.ticks_matched;
  }
  if (last <= ranges.back().last_tick) return;
  whole.ticks_matched += last - std::exchange(ranges.back().last_tick, last);
}

/// Adds parts of at least that length, each from a keyframe to a keyframe or to the file's end.
void split_at_keyframes(const RunOutline& run, std::size_t segment, std::uint64_t least_ticks,
                        std::size_t max_parts, std::vector<VerifiedPart>& parts) {
  const RecordingOutline& file = *run.segments[segment].outline;
  parts.push_back({segment, run.segments[segment].first_tick(), file.last_tick});
  for (const protocol::IndexEntry& keyframe : file.index.keyframes) {
    const std::uint64_t tick = keyframe.key();
    if (tick == file.last_tick || parts.size() >= max_parts) break;
    if (tick - parts.back().first_tick < std::max<std::uint64_t>(least_ticks, 1)) continue;
    parts.back().last_tick = tick;
    parts.push_back({segment, tick, file.last_tick});
  }
}

void lower_to(std::atomic<std::size_t>& least, std::size_t value) {
  std::size_t seen = least;
  while (value < seen && !least.compare_exchange_weak(seen, value)) {
  }
}

std::string late_start_notice(const Recording& recording) {
  const auto& link = recording.header().follows;
  const bool continues = link && continues_run(link->reason);
  if (!continues || recording.run().segments.front().gap_before) return {};
  return fmt::format("the run's segments up to {} are not here, so it is read from tick {}",
                     excerpt(link->name), recording.first_tick());
}

std::string trace_notice(const Trace& trace, const World& world) {
  const std::uint32_t revision = trace.simulation_revision.value_or(world.revision());
  if (revision == world.revision() || !simulates_revision(revision))
    return revision_notice(revision);
  return fmt::format(
      "the simulation revisions differ: the trace has {} and its input has {}, so a divergence is "
      "to be expected",
      revision, world.revision());
}

}  // namespace

/// Each segment is replayed as a file of its own, so a fault in one hides nothing of the next.
struct Verification::Work {
  struct FirstFailure {
    std::atomic<std::size_t> part = ~std::size_t{0};
  };

  VerifyOptions options;
  std::string notice;
  std::optional<Recording> recording;
  std::optional<RulesCheck> rules;
  /// The fault that leaves no tick to compare, if any.
  std::optional<RecordingFault> fault;
  /// The error that keeps the file from being compared, if any.
  std::exception_ptr error;
  std::vector<VerifiedPart> parts;
  /// A divergence or an error makes all later parts needless, and a fault those of its segment.
  FirstFailure in_run;
  std::vector<FirstFailure> in_segment;
  std::uint64_t all_ticks = 0;
  std::atomic<std::uint64_t> ticks_done = 0;

  template <class Scan>
  void open(const Scan& scan) {
    try {
      recording.emplace(scan());
      if (choose_rules()) split(recording->run());
    } catch (const RecordingFault& found) {
      recording.reset();
      fault = found;
    } catch (const Error&) {
      error = std::current_exception();
    }
  }

  void add_notice(const std::string& sentence) {
    if (!sentence.empty()) notice += (notice.empty() ? "" : "; ") + sentence;
  }

  /// Returns false if the rules are missing, but the recording has a fault to report without them.
  bool choose_rules() {
    const bool needs_rules = recording->header().form == protocol::RecordingForm::Inputs;
    if (options.make_applier || (options.rules.empty() && !needs_rules)) return true;
    try {
      rules.emplace(*recording, options.rules);
    } catch (const MissingRules& missing) {
      if (!needs_rules || !recording->fault()) throw;
      add_notice(missing.what());
      return false;
    }
    if (options.rules.empty()) return true;
    for (const std::string& sentence : rules->notices()) add_notice(sentence);
    return true;
  }

  TickApplier applier_for(const VerifiedPart& part, World& start) const {
    if (options.make_applier) return options.make_applier(start);
    if (!rules) return nullptr;
    const std::uint64_t end = recording->run().segments[part.segment].last_tick;
    return [this, end](World& world, RecordedBatches batches) {
      if (world.tick() < end) {
        rules->apply(world, batches);
        return;
      }
      // A recovery has replaced these ticks, so the run does not say which rules ran in them.
      for (const protocol::Batch* batch : batches) apply_recorded(world, *batch);
    };
  }

  RecordingOutline scan_file(std::shared_ptr<const InputFile> file) {
    RecordingOutline outline = scan_outline(std::move(file));
    notice = revision_notice(outline.header.simulation_revision);
    check_precision(outline.header.precision);
    return outline;
  }

  void split(const RunOutline& run) {
    for (const RunSegment& segment : run.segments) {
      all_ticks += segment.outline->last_tick - segment.first_tick();
    }
    const std::size_t max_parts = std::max<std::size_t>(options.max_parts, 1);
    for (std::size_t i = 0; i < run.segments.size(); ++i) {
      split_at_keyframes(run, i, all_ticks / max_parts, max_parts + i, parts);
    }
    in_segment = std::vector<FirstFailure>(run.segments.size());
  }

  bool is_needless(std::size_t number) const {
    return in_run.part < number || in_segment[parts[number].segment].part < number;
  }
  bool starts_segment(std::size_t number) const {
    return number == 0 || parts[number - 1].segment != parts[number].segment;
  }

  void run(std::size_t number, const WorldOptions& world_options,
           const std::function<void(std::uint64_t, double)>& on_progress) {
    VerifiedPart& part = parts[number];
    const Recording file(RunOutline::of(recording->run().segments[part.segment].outline));
    PartReplay replay(file, part.first_tick, world_options, part.verdict);
    // Loading has checked a file's start, and each other part's start is checked by the part
    // before it.
    if (starts_segment(number)) part.verdict.ticks_matched = part.verdict.keyframes_matched = 1;
    const TickApplier applier = applier_for(part, replay.world());
    try {
      while (replay.tick() < part.last_tick) {
        if (is_needless(number)) return;
        replay.step(applier);
        if (!on_progress) continue;
        on_progress(replay.tick(),
                    static_cast<double>(++ticks_done) / static_cast<double>(all_ticks));
      }
      if (part.last_tick == file.last_tick()) close(part.segment, replay);
    } catch (const Divergence& divergence) {
      note_divergence(divergence, part.verdict);
      replay.explain();
      lower_to(in_run.part, number);
    }
  }

  /// Compares the simulated world with the next segment's start, which matters where a segment ends
  /// without a keyframe. The digests of an unknown revision cannot be compared.
  void close(std::size_t segment, PartReplay& replay) const {
    const RunOutline& whole = recording->run();
    if (!whole.joins_next(segment) || !recording->replayable()) return replay.close();
    const std::uint64_t before_commands = replay.world().digest();
    replay.close();
    RunReader next(whole, {segment + 1, whole.segments[segment + 1].outline->index.keyframes[0]});
    const protocol::Snapshot& start = *next.next().value().keyframe;
    if (start.digest() == (start.after_commands() ? replay.world().digest() : before_commands))
      return;
    throw state_mismatch(whole, segment + 1);
  }
};

Verification::Verification(std::unique_ptr<InputFile> file, VerifyOptions options)
    : work_(std::make_unique<Work>()) {
  work_->options = std::move(options);
  work_->open([&] { return work_->scan_file(std::move(file)); });
}

Verification::Verification(const SegmentPaths& segments, VerifyOptions options, Disk& disk)
    : work_(std::make_unique<Work>()) {
  work_->options = std::move(options);
  work_->open([&] {
    return scan_run(segments, disk, [&](std::size_t, std::shared_ptr<const InputFile> file) {
      return work_->scan_file(std::move(file));
    });
  });
  if (work_->recording) work_->add_notice(late_start_notice(*work_->recording));
}

Verification::~Verification() = default;

const std::string& Verification::notice() const { return work_->notice; }

std::size_t Verification::part_count() const { return work_->parts.size(); }

void Verification::run_part(std::size_t part, const WorldOptions& options,
                            const std::function<void(std::uint64_t, double)>& on_progress) {
  if (work_->is_needless(part)) return;
  VerifiedPart& result = work_->parts[part];
  try {
    work_->run(part, options, on_progress);
  } catch (const RecordingFault& fault) {
    result.fault = work_->recording->run().located(result.segment, fault);
    lower_to(work_->in_segment[result.segment].part, part);
  } catch (...) {
    result.error = std::current_exception();
    lower_to(work_->in_run.part, part);
  }
}

Verdict Verification::verdict() const {
  if (work_->error) std::rethrow_exception(work_->error);
  Verdict whole;
  if (!work_->recording) {
    note_faults({&work_->fault.value(), 1}, whole);
    return whole;
  }
  const RunOutline& run = work_->recording->run();
  whole.first_tick = work_->recording->first_tick();
  std::vector<RecordingFault> faults;
  bool segment_failed = false;
  for (std::size_t i = 0; i < work_->parts.size() && !whole.diverged_tick; ++i) {
    const VerifiedPart& part = work_->parts[i];
    if (work_->starts_segment(i)) {
      segment_failed = false;
      if (const auto& gap = run.segments[part.segment].gap_before) faults.push_back(*gap);
    }
    if (segment_failed) continue;
    if (part.error) std::rethrow_exception(part.error);
    add_matches(part, work_->starts_segment(i), whole);
    segment_failed = part.fault || part.verdict.diverged_tick;
    if (part.fault) {
      faults.push_back(*part.fault);
    } else if (part.verdict.diverged_tick) {
      whole.outcome = Outcome::Diverged;
      whole.diverged_tick = part.verdict.diverged_tick;
      whole.cause = part.verdict.cause;
      whole.details = part.verdict.details;
      whole.states_compared = part.verdict.states_compared;
      whole.segment = run.segments[part.segment].name;
    }
  }
  if (run.fault && !segment_failed) faults.push_back(*run.fault);
  note_faults(faults, whole);
  return whole;
}

Verdict verify_recording(std::unique_ptr<InputFile> file, const WorldOptions& options,
                         const VerifyListener& listener) {
  Verification verification(std::move(file));
  if (!verification.notice().empty() && listener.on_notice)
    listener.on_notice(verification.notice());
  if (verification.part_count() > 0) verification.run_part(0, options, listener.on_progress);
  return verification.verdict();
}

Verdict verify_trace(const Trace& trace, World& world, Script& script,
                     const VerifyListener& listener) {
  const std::string notice = trace_notice(trace, world);
  if (!notice.empty() && listener.on_notice) listener.on_notice(notice);
  if (trace.precision) check_precision(*trace.precision);
  if (trace.hashes.empty()) throw Error(ErrorCode::Malformed, "", "the trace holds no tick");
  if (trace.first_tick != world.tick()) {
    throw Error(ErrorCode::InvalidValue, "",
                fmt::format("the trace starts at tick {} but its input is at tick {}",
                            trace.first_tick, world.tick()));
  }

  Verdict verdict = {.first_tick = trace.first_tick};
  try {
    require_recorded(world, "hash", world.hash(), trace.hashes[0]);
    for (verdict.ticks_matched = 1; verdict.ticks_matched < trace.hashes.size();) {
      try {
        script.apply(world);
      } catch (const Error& error) {
        throw Divergence(world.tick(), std::string("a command is refused: ") + error.what());
      }
      step_recorded(world);
      require_recorded(world, "hash", world.hash(), trace.hashes[verdict.ticks_matched]);
      const double fraction = static_cast<double>(verdict.ticks_matched++) /
                              static_cast<double>(trace.hashes.size() - 1);
      if (listener.on_progress) listener.on_progress(world.tick(), fraction);
    }
  } catch (const Divergence& divergence) {
    note_divergence(divergence, verdict);
    return verdict;
  }
  if (trace.cut_short()) {
    verdict.outcome = Outcome::CutShort;
    verdict.cause = fmt::format("cut short after tick {}: the trace should reach tick {}",
                                world.tick(), *trace.stated_last_tick);
  }
  return verdict;
}

}  // namespace reprise
