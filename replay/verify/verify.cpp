#include "reprise/replay/verify.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>
#include <exception>
#include <set>
#include <utility>

#include "recording/recording_outline.hpp"
#include "recording/replay_steps.hpp"
#include "reprise/replay/versions.hpp"
#include "verify/verify_details.hpp"

namespace reprise {

struct VerifiedPart {
  std::uint64_t first_tick = 0;
  std::uint64_t last_tick = 0;
  Verdict verdict;
  std::exception_ptr error;
};

namespace {

void note_divergence(const Divergence& divergence, Verdict& verdict) {
  verdict.outcome = Outcome::Diverged;
  verdict.diverged_tick = divergence.tick();
  verdict.cause = divergence.cause();
}

void note_fault(const RecordingFault& fault, Verdict& verdict) {
  verdict.outcome = fault.cut_short() ? Outcome::CutShort : Outcome::Damaged;
  verdict.fault_offset = fault.offset();
  verdict.cause = fault.cause();
}

/// Replays from a keyframe. The verdict counts what comes after it.
class PartReplay {
 public:
  PartReplay(const Recording& recording, std::uint64_t first_tick, const WorldOptions& options,
             Verdict& verdict)
      : cursor_(recording, first_tick),
        world_(load_keyframe(cursor_, *cursor_.keyframe(), options)),
        verdict_(verdict) {
    for (const std::uint64_t content : world_.geometry_hashes()) checked_geometry_.insert(content);
  }

  World& world() { return world_; }
  std::uint64_t tick() const { return cursor_.tick(); }

  void step(const TickApplier& applier) {
    apply_batches(applier);
    step_recorded(world_);
    cursor_.next();
    require_recorded_state(world_, cursor_);
    ++verdict_.ticks_matched;
    if (const Keyframe* keyframe = cursor_.keyframe()) compare_keyframe(*keyframe);
  }

  /// Applies the batches after the last step, and compares the closing keyframe.
  void close() {
    apply_batches({});
    if (const Keyframe* keyframe = cursor_.closing_keyframe()) {
      require_recorded(world_, "digest", world_.digest(), keyframe->table().digest());
      compare_keyframe(*keyframe);
    }
  }

  void explain() { add_divergence_details(world_, cursor_, verdict_); }

 private:
  void apply_batches(const TickApplier& applier) {
    const std::span<const protocol::Batch* const> batches = cursor_.batches();
    if (!applier) {
      for (const protocol::Batch* batch : batches) apply_recorded(world_, *batch);
      return;
    }
    try {
      applier(world_, batches);
    } catch (const Divergence&) {
      throw;
    } catch (const Error& error) {
      throw Divergence(world_.tick(), error.what());
    }
  }

  /// An earlier release did not write the fields that were added since, so a keyframe with other
  /// bytes is loaded and saved again before it is judged.
  bool holds_state(const Keyframe& keyframe) const try {
    const Bytes state = world_.snapshot_without_geometry();
    return state == keyframe.bytes ||
           state == load_keyframe(cursor_, keyframe, {}).snapshot_without_geometry();
  } catch (const Error& error) {
    if (error.code() == ErrorCode::Io) throw;
    return false;
  }

  /// Compares the bytes too, since a keyframe could state the right digest and hold anything. That
  /// is skipped for another revision, whose bytes differ anyway.
  void compare_keyframe(const Keyframe& keyframe) {
    const Recording& recording = cursor_.recording();
    if (recording.replayable()) {
      if (!holds_state(keyframe))
        throw RecordingFault::damage(keyframe.offset, "a keyframe is not the state of its digest");
      for (const std::uint64_t content : world_.geometry_hashes()) {
        if (!checked_geometry_.insert(content).second) continue;
        if (world_.geometry_data(content) == recording.geometry_data(content)) continue;
        throw RecordingFault::damage(recording.outline().geometry.at(content).place.offset(),
                                     "a geometry is not the content of its hash");
      }
    }
    ++verdict_.keyframes_matched;
  }

  RecordingCursor cursor_;
  World world_;
  Verdict& verdict_;
  std::set<std::uint64_t> checked_geometry_;
};

/// Parts of about equal length, each from a keyframe to a keyframe or to the end.
std::vector<VerifiedPart> split_at_keyframes(const Recording& recording, std::size_t max_parts) {
  const std::uint64_t last_tick = recording.last_tick();
  const std::uint64_t ticks = last_tick - recording.first_tick();
  const std::uint64_t least_ticks = ticks / std::max<std::size_t>(max_parts, 1);
  std::vector<VerifiedPart> parts = {{recording.first_tick(), last_tick}};
  for (const std::uint64_t tick : recording.keyframe_ticks()) {
    if (tick == last_tick || parts.size() >= max_parts) break;
    if (tick - parts.back().first_tick < std::max<std::uint64_t>(least_ticks, 1)) continue;
    parts.back().last_tick = tick;
    parts.push_back({tick, last_tick});
  }
  return parts;
}

}  // namespace

struct Verification::Work {
  VerifyOptions options;
  std::string notice;
  std::optional<Recording> recording;
  std::optional<RecordingFault> fault;
  /// The error that keeps the file from being compared, if any.
  std::exception_ptr error;
  std::vector<VerifiedPart> parts;
  std::atomic<std::size_t> first_failed_part = ~std::size_t{0};
  std::atomic<std::uint64_t> ticks_done = 0;

  void open(std::unique_ptr<InputFile> file) {
    RecordingOutline outline = scan_outline(std::move(file));
    notice = revision_notice(outline.header.simulation_revision);
    check_precision(outline.header.precision);
    fault = outline.fault;
    recording.emplace(std::move(outline));
    parts = split_at_keyframes(*recording, options.max_parts);
  }

  void run(std::size_t number, const WorldOptions& world_options,
           const std::function<void(std::uint64_t, double)>& on_progress) {
    VerifiedPart& part = parts[number];
    PartReplay replay(*recording, part.first_tick, world_options, part.verdict);
    // Loading has checked the first part's start, and each other part's start is checked by the
    // part before it.
    if (number == 0) part.verdict.ticks_matched = part.verdict.keyframes_matched = 1;
    const TickApplier applier =
        options.make_applier ? options.make_applier(replay.world()) : nullptr;
    const auto all_ticks = static_cast<double>(recording->last_tick() - recording->first_tick());
    try {
      while (replay.tick() < part.last_tick) {
        if (first_failed_part < number) return;
        replay.step(applier);
        if (on_progress) on_progress(replay.tick(), static_cast<double>(++ticks_done) / all_ticks);
      }
      if (number + 1 == parts.size()) replay.close();
    } catch (const Divergence& divergence) {
      note_divergence(divergence, part.verdict);
      note_failure(number);
      replay.explain();
    }
  }

  void note_failure(std::size_t number) {
    std::size_t first = first_failed_part;
    while (number < first && !first_failed_part.compare_exchange_weak(first, number)) {
    }
  }
};

Verification::Verification(std::unique_ptr<InputFile> file, VerifyOptions options)
    : work_(std::make_unique<Work>()) {
  work_->options = std::move(options);
  try {
    work_->open(std::move(file));
  } catch (const RecordingFault& fault) {
    work_->fault = fault;
  } catch (const Error&) {
    work_->error = std::current_exception();
  }
}

Verification::~Verification() = default;

const std::string& Verification::notice() const { return work_->notice; }

std::size_t Verification::part_count() const { return work_->parts.size(); }

void Verification::run_part(std::size_t part, const WorldOptions& options,
                            const std::function<void(std::uint64_t, double)>& on_progress) {
  if (work_->first_failed_part < part) return;
  try {
    work_->run(part, options, on_progress);
    return;
  } catch (const RecordingFault& fault) {
    note_fault(fault, work_->parts[part].verdict);
  } catch (...) {
    work_->parts[part].error = std::current_exception();
  }
  work_->note_failure(part);
}

Verdict Verification::verdict() const {
  if (work_->error) std::rethrow_exception(work_->error);
  Verdict whole;
  for (const VerifiedPart& part : work_->parts) {
    if (part.error) std::rethrow_exception(part.error);
    const Verdict before = std::exchange(whole, part.verdict);
    whole.first_tick = work_->recording->first_tick();
    whole.ticks_matched += before.ticks_matched;
    whole.keyframes_matched += before.keyframes_matched;
    if (whole.outcome != Outcome::Matched) return whole;
  }
  if (work_->fault) note_fault(*work_->fault, whole);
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
  const std::string notice =
      trace.simulation_revision ? revision_notice(*trace.simulation_revision) : "";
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
