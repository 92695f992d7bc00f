#include "storage/recorded_ticks.hpp"

#include <algorithm>
#include <utility>

#include "reprise/replay/replay.hpp"

namespace reprise {
namespace {

/// Moves the cursor to the next tick, and returns the step that leads there.
DelayedTick take_recorded_step(RecordingCursor& cursor) {
  DelayedTick step;
  for (const protocol::Batch* batch : cursor.batches()) {
    if (batch->commands() == nullptr) continue;
    const std::vector<const protocol::Command*> commands(batch->commands()->begin(),
                                                         batch->commands()->end());
    step.batches.push_back(pack_delayed_batch(commands, batch->source()));
  }
  if (!cursor.next()) throw Error(ErrorCode::Damaged, "", "the recording ends too soon");
  step.tick = cursor.tick();
  step.hash = cursor.hash();
  return step;
}

}  // namespace

void read_recorded_ticks(const DataFolder& folder, const std::vector<std::string>& recordings,
                         TickRange wanted, const WorldOptions& options,
                         const std::shared_ptr<ByteBudget>& budget, DelayedTicks& ticks) {
  SegmentPaths paths;
  for (const std::string& name : recordings) paths.push_back(folder.recording_path(name));
  if (paths.empty()) return;
  const Recording recording = Recording::open(paths, folder.disk());
  for (const TickRange& stored : recording.tick_ranges()) {
    const std::uint64_t first = std::max(stored.first_tick, wanted.first_tick);
    const std::uint64_t last = std::min(stored.last_tick, wanted.last_tick);
    if (first > last) continue;
    DelayedTick next =
        DelayedTick::keyframe_of(Replay(recording, first, {.world = options}).world());
    RecordingCursor cursor(recording, first);
    while (true) {
      if (!next.try_reserve(budget)) return;
      ticks.push_back(std::move(next));
      if (cursor.tick() == last) break;
      next = take_recorded_step(cursor);
    }
  }
}

}  // namespace reprise
