#include "verify/part_replay.hpp"

#include "recording/recording_outline.hpp"
#include "recording/replay_steps.hpp"
#include "verify/verify_details.hpp"

namespace reprise {

PartReplay::PartReplay(const Recording& recording, std::uint64_t first_tick,
                       const WorldOptions& options, Verdict& verdict)
    : cursor_(recording, first_tick),
      world_(load_keyframe(cursor_, *cursor_.keyframe(), options)),
      verdict_(verdict) {
  for (const std::uint64_t content : world_.geometry_hashes()) checked_geometry_.insert(content);
}

void PartReplay::step(const TickApplier& applier) {
  apply_batches(applier);
  step_recorded(world_);
  cursor_.next();
  require_recorded_state(world_, cursor_);
  ++verdict_.ticks_matched;
  if (const Keyframe* keyframe = cursor_.keyframe()) compare_keyframe(*keyframe);
}

void PartReplay::close() {
  apply_batches({});
  if (const Keyframe* keyframe = cursor_.closing_keyframe()) {
    require_recorded(world_, "digest", world_.digest(), keyframe->table().digest());
    compare_keyframe(*keyframe);
  }
}

void PartReplay::explain() { add_divergence_details(world_, cursor_, verdict_); }

void PartReplay::apply_batches(const TickApplier& applier) {
  const std::span<const protocol::Batch* const> batches = cursor_.batches();
  if (!applier) {
    for (const protocol::Batch* batch : batches) apply_recorded(world_, *batch);
    return;
  }
  try {
    applier(world_, batches);
  } catch (const Divergence&) {
    throw;
  } catch (const MissingRules&) {
    throw;
  } catch (const Error& error) {
    throw Divergence(world_.tick(), error.what());
  }
}

/// An earlier release did not write the fields that were added since, so a keyframe with other
/// bytes is loaded and saved again before it is judged.
bool PartReplay::holds_state(const Keyframe& keyframe) const try {
  const Bytes state = world_.snapshot_without_geometry();
  return state == keyframe.bytes ||
         state == load_keyframe(cursor_, keyframe, {}).snapshot_without_geometry();
} catch (const Error& error) {
  if (error.code() == ErrorCode::Io) throw;
  return false;
}

/// Compares the bytes too, since a keyframe could state the right digest and hold anything. That
/// is skipped for an unknown revision, whose bytes differ anyway.
void PartReplay::compare_keyframe(const Keyframe& keyframe) {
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

}  // namespace reprise
