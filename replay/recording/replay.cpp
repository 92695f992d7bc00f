#include "reprise/replay/replay.hpp"

#include <fmt/format.h>

#include <utility>

#include "recording/replay_steps.hpp"
#include "recording/rules_replay.hpp"
#include "recording/run_outline.hpp"
#include "reprise/protocol/text.hpp"
#include "reprise/replay/versions.hpp"

namespace reprise {

RecordingCursor Replay::cursor_for(const Recording& recording, std::uint64_t tick,
                                   bool resimulate) {
  check_precision(recording.header().precision);
  if (!recording.replayable() && !resimulate) {
    throw Error(ErrorCode::VersionMismatch, "simulation_revision",
                fmt::format("the file has {} and this build has {}, so simulating it would give "
                            "another match than the one recorded",
                            recording.header().simulation_revision, revision_range()));
  }
  recording.require_tick(tick);
  return {recording, recording.run().keyframe_for(tick)};
}

void require_whole(const Recording& recording) {
  if (const std::vector<RecordingGap> gaps = recording.gaps(); !gaps.empty())
    throw RecordingFault(gaps.front().fault);
  if (recording.fault()) throw RecordingFault(*recording.fault());
}

void require_range(const Recording& recording, TickRange range) {
  recording.require_tick(range.first_tick);
  recording.require_tick(range.last_tick);
  if (range.first_tick <= range.last_tick) return;
  throw Error(ErrorCode::InvalidValue, "",
              fmt::format("tick {} comes after tick {}", range.first_tick, range.last_tick));
}

World load_keyframe(const RecordingCursor& cursor, const Keyframe& keyframe,
                    const WorldOptions& options) {
  const Recording& recording = cursor.recording();
  Bytes geometry;
  // The fault is kept here, because the snapshot loader would report it as the snapshot's own.
  std::optional<RecordingFault> fault;
  const GeometrySource source = [&](std::uint64_t content_hash) {
    try {
      geometry = recording.run().geometry_data(keyframe.segment, content_hash);
    } catch (const RecordingFault& found) {
      fault = found;
      throw;
    }
    return std::span<const std::uint8_t>(geometry);
  };
  try {
    return World::from_snapshot_of_any_revision(keyframe.bytes, options, source);
  } catch (const Error& error) {
    if (fault) throw RecordingFault(*fault);
    if (error.code() != ErrorCode::Damaged && error.code() != ErrorCode::Malformed) throw;
    const char* which =
        cursor.tick() == recording.first_tick() ? "the starting snapshot" : "a keyframe";
    throw recording.run().located(
        keyframe.segment,
        RecordingFault::damage(keyframe.offset,
                               fmt::format("{} does not load: {}", which, error.what())));
  }
}

void apply_recorded(World& world, const protocol::Batch& batch) {
  try {
    world.apply(batch);
  } catch (const Error& error) {
    throw Divergence(world.tick(), std::string("a command is refused: ") + error.what());
  }
}

void step_recorded(World& world) {
  try {
    world.step();
  } catch (const Error& error) {
    throw Divergence(world.tick() + 1, std::string("the step fails: ") + error.what());
  }
}

void require_recorded(const World& world, const char* what, std::uint64_t computed,
                      std::uint64_t stored) {
  if (computed == stored) return;
  throw Divergence(world.tick(), fmt::format("the {} is {} but the file has {}", what,
                                             format_hash(computed), format_hash(stored)));
}

void require_recorded_state(const World& world, const RecordingCursor& cursor) {
  require_recorded(world, "hash", world.hash(), cursor.hash());
  if (const std::optional<std::uint64_t> digest = cursor.digest()) {
    require_recorded(world, "digest", world.digest(), *digest);
  }
}

Replay::Replay(const Recording& recording, std::uint64_t tick, ReplayOptions options)
    : options_(std::move(options)),
      cursor_(cursor_for(recording, tick, options_.resimulate)),
      world_(load_keyframe(cursor_, *cursor_.keyframe(), options_.world)),
      faithful_(recording.replayable()) {
  run_to(tick);
}

bool Replay::next() {
  if (cursor_.tick() == cursor_.recording().last_tick()) return false;
  cursor_.require_next();
  const protocol::RecordingForm form = cursor_.recording().header().form;
  if (form == protocol::RecordingForm::Inputs && has_rules_batch(cursor_.batches()))
    throw missing_rules(form, cursor_.recording().rules_spans(), {});
  for (const protocol::Batch* batch : cursor_.batches()) {
    try {
      apply_recorded(world_, *batch);
    } catch (const Divergence& divergence) {
      note(divergence);
    }
  }
  step_recorded(world_);
  cursor_.next();
  try {
    if (faithful_) require_recorded_state(world_, cursor_);
  } catch (const Divergence& divergence) {
    note(divergence);
  }
  return true;
}

void Replay::seek(std::uint64_t tick) {
  const Recording recording = cursor_.recording();
  recording.require_tick(tick);
  if (!cursor_.steps_to(tick)) *this = Replay(recording, tick, options_);
  run_to(tick);
}

void Replay::run_to(std::uint64_t tick) {
  while (cursor_.tick() < tick) next();
}

void Replay::note(const Divergence& divergence) {
  faithful_ = false;
  if (!options_.resimulate) throw Divergence(divergence);
}

}  // namespace reprise
