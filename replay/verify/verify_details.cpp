#include "verify/verify_details.hpp"

#include <fmt/format.h>

#include <string>

#include "diff/diff_state.hpp"
#include "recording/recording_outline.hpp"
#include "recording/replay_steps.hpp"
#include "reprise/compare.hpp"
#include "reprise/protocol/json.hpp"
#include "reprise/protocol/text.hpp"

namespace reprise {
namespace {

/// These limits keep the details to one screen.
constexpr std::size_t most_detail_lines = 8;
constexpr std::size_t most_command_characters = 200;

/// Returns a snapshot that holds only the fields that stored states have.
template <class Source>
Bytes bodies_as_snapshot(const Source& source) {
  const auto name_of = [&](Id id) { return source.body_name(id); };
  return KnownState::of_bodies(source.bodies(), name_of, precision()).bytes;
}

/// Lists the differences between two snapshots, and returns whether there were any.
bool add_differences(const std::string& heading, const Bytes& stored, const Bytes& computed,
                     Verdict& verdict) {
  const StateComparison comparison = compare_snapshots(stored, computed, most_detail_lines);
  if (comparison.total == 0) return false;
  verdict.details.push_back(fmt::format(
      "{}, {} of the bodies differ (A, the first value, is the file's; B is this run's):", heading,
      comparison.bodies.size()));
  for (const auto& difference : comparison.differences) {
    verdict.details.push_back("  " + describe(difference));
  }
  if (comparison.total > comparison.differences.size()) {
    verdict.details.push_back(
        fmt::format("  and {} more", comparison.total - comparison.differences.size()));
  }
  return true;
}

void add_commands(const RecordingCursor& cursor, Verdict& verdict) {
  std::size_t count = 0;
  for (const protocol::Batch* batch : cursor.batches()) {
    for (flatbuffers::uoffset_t i = 0; i < flatbuffers::VectorLength(batch->commands()); ++i) {
      if (count == 0)
        verdict.details.push_back(fmt::format("the commands of tick {}:", cursor.tick()));
      if (++count > most_detail_lines) continue;
      std::string text = to_json(*batch->commands()->Get(i));
      if (text.size() > most_command_characters) {
        text.resize(most_command_characters);
        while (!is_utf8(text)) text.pop_back();
        text += "...";
      }
      verdict.details.push_back("  " + text);
    }
  }
  if (count == 0) verdict.details.push_back(fmt::format("tick {} has no commands", cursor.tick()));
  if (count > most_detail_lines) {
    verdict.details.push_back(fmt::format("  and {} more", count - most_detail_lines));
  }
}

/// A difference spreads only by contact and joints, so later states still narrow it down.
void add_differences_at_next_keyframe(World& world, RecordingCursor& cursor, Verdict& verdict) {
  const Recording& recording = cursor.recording();
  if (recording.header().form != protocol::RecordingForm::Full ||
      recording.outline().index.keyframes.back().key() < cursor.tick()) {
    return;
  }
  try {
    while (cursor.keyframe() == nullptr) {
      for (const protocol::Batch* batch : cursor.batches()) apply_recorded(world, *batch);
      step_recorded(world);
      cursor.next();
    }
  } catch (const Divergence& later) {
    verdict.details.push_back(std::string("on the way to the next keyframe it also ") +
                              later.what());
    return;
  }
  const std::string heading = fmt::format("at the next keyframe, tick {}", cursor.tick());
  if (!add_differences(heading, cursor.keyframe()->bytes, world.snapshot_without_geometry(),
                       verdict)) {
    verdict.details.push_back(heading + ", the states are the same again");
  }
}

}  // namespace

void add_divergence_details(World& world, RecordingCursor& cursor, Verdict& verdict) {
  const std::uint64_t tick = cursor.tick();
  const Recording& recording = cursor.recording();
  // Whether the step to this tick went through and gave another state. Otherwise the tick's batches
  // have been applied, or one of them or the step has failed.
  const bool arrived =
      verdict.diverged_tick == tick && world.tick() == tick && !world.after_commands() &&
      (world.hash() != cursor.hash() || cursor.digest().value_or(world.digest()) != world.digest());
  const std::string heading = fmt::format("at tick {}", tick);
  if (!arrived) {
    const Keyframe* closing = cursor.closing_keyframe();
    verdict.states_compared =
        closing != nullptr &&
        add_differences(heading, closing->bytes, world.snapshot_without_geometry(), verdict);
    add_commands(cursor, verdict);
    return;
  }

  verdict.states_compared = cursor.has_states();
  const bool hash_differs = world.hash() != cursor.hash();
  const bool found =
      cursor.keyframe() != nullptr
          ? add_differences(heading, cursor.keyframe()->bytes, world.snapshot_without_geometry(),
                            verdict)
          : cursor.has_states() && add_differences(heading, bodies_as_snapshot(cursor),
                                                   bodies_as_snapshot(world), verdict);
  if (!found && !hash_differs) {
    verdict.details.push_back(heading + ", every body moves as in the file; other state differs");
  }
  if (hash_differs || recording.header().stores_states) {
    add_commands(RecordingCursor(recording, tick - 1), verdict);
  } else {
    verdict.states_compared = false;
    verdict.details.push_back(
        fmt::format("the hashes show nothing of it, so it began at any time after tick {}",
                    recording.outline().keyframe_for(tick - 1).key()));
  }
  if (!found && cursor.keyframe() == nullptr)
    add_differences_at_next_keyframe(world, cursor, verdict);
}

}  // namespace reprise
