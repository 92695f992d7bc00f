#include "reprise/replay/conversion.hpp"

#include <fmt/format.h>

#include <optional>
#include <utility>

#include "platform/paths.hpp"
#include "recording/inputs_form.hpp"
#include "recording/replay_steps.hpp"
#include "recording/rules_replay.hpp"
#include "recording/run_outline.hpp"
#include "reprise/replay/copying.hpp"
#include "reprise/replay/recorder.hpp"
#include "reprise/replay/versions.hpp"

namespace reprise {
namespace {

/// Simulates a recording from a keyframe on, and checks each tick.
class CheckedSimulation {
 public:
  /// The range's first tick has a keyframe.
  CheckedSimulation(const Recording& recording, TickRange range, const ConversionOptions& options)
      : range_(range),
        options_(options),
        cursor_(recording, range.first_tick),
        world_(load_keyframe(cursor_, *cursor_.keyframe(), options.world)) {}

  World& world() { return world_; }

  /// `apply` is given each tick's batches.
  template <class Apply>
  void run_to(std::uint64_t tick, const Apply& apply) {
    while (cursor_.tick() < tick) {
      apply(cursor_.batches());
      step_recorded(world_);
      cursor_.next();
      require_recorded_state(world_, cursor_);
      if (!options_.on_progress) continue;
      options_.on_progress(cursor_.tick(),
                           static_cast<double>(cursor_.tick() - range_.first_tick) /
                               static_cast<double>(range_.last_tick - range_.first_tick));
    }
  }

  /// Applies the batches after the recording's last step.
  void close() {
    for (const protocol::Batch* batch : cursor_.batches()) apply_recorded(world_, *batch);
    if (const Keyframe* closing = cursor_.closing_keyframe())
      require_recorded(world_, "digest", world_.digest(), closing->table().digest());
  }

 private:
  TickRange range_;
  const ConversionOptions& options_;
  RecordingCursor cursor_;
  World world_;
};

void require_simulable(const Recording& recording) {
  check_precision(recording.header().precision);
  if (recording.replayable()) return;
  throw Error(ErrorCode::VersionMismatch, "",
              fmt::format("its rules cannot be run, since it has the simulation revision {} and "
                          "this build has {}",
                          recording.header().simulation_revision, revision_range()));
}

void give_notices(const std::vector<std::string>& notices, const ConversionOptions& options) {
  if (!options.on_notice) return;
  for (const std::string& notice : notices) options.on_notice(notice);
}

RecorderOptions recorder_options_for(const Recording& recording, std::uint64_t first_tick) {
  RecorderOptions options;
  for (const auto& entry : recording.header().metadata) options.metadata[entry->key] = entry->value;
  const auto& link = recording.header().follows;
  if (link && first_tick == recording.first_tick())
    options.follows = RecordingLink{link->name, link->last_tick, link->checksum, link->reason};
  return options;
}

}  // namespace

void write_full_form(const Recording& recording, TickRange range,
                     std::unique_ptr<OutputFile> output, const ConversionOptions& options) {
  if (recording.header().form == protocol::RecordingForm::Full) {
    return cut_recording(recording, range.first_tick, range.last_tick, std::move(output),
                         options.world);
  }
  require_range(recording, range);
  require_simulable(recording);
  const TickRange simulated = {recording.run().keyframe_for(range.first_tick).entry.key(),
                               range.last_tick};
  const RulesChoice choice(recording, simulated, options.rules);
  give_notices(choice.notices(), options);
  CheckedSimulation simulation(recording, simulated, options);
  World& world = simulation.world();
  const auto apply = [&](RecordedBatches batches) { apply_with_rules(world, batches, choice); };
  simulation.run_to(range.first_tick, apply);

  Recorder recorder(std::move(output), world, recorder_options_for(recording, range.first_tick));
  for_each_marker_of_copy(recording, choice.annotations(), range,
                          [&](const protocol::MarkerT& marker) { recorder.copy_marker(marker); });
  world.set_observer(&recorder);
  simulation.run_to(range.last_tick, apply);
  if (range.last_tick == recording.last_tick()) simulation.close();
  world.set_observer(nullptr);
  recorder.finish(world);
}

Recording open_full_form(const Recording& recording, TickRange range,
                         const ConversionOptions& options) {
  if (recording.header().form == protocol::RecordingForm::Full) return recording;
  // An open file stays readable after its folder is removed.
  const TemporaryFolder scratch;
  const std::filesystem::path path = scratch.path() / "full.rpl";
  write_full_form(recording, range, open_output(path, WriteMode::CreateNew), options);
  return Recording::open(open_input(path));
}

void write_checked_inputs_form(const Recording& recording, std::unique_ptr<OutputFile> output,
                               const ConversionOptions& options) {
  require_whole(recording);
  require_simulable(recording);
  const RulesCheck check(recording, options.rules);
  give_notices(check.notices(), options);
  Annotations annotations = check.annotations();
  CheckedSimulation simulation(recording, {recording.first_tick(), recording.last_tick()}, options);
  World& world = simulation.world();
  const NamedRules* last_unnamed = nullptr;
  simulation.run_to(recording.last_tick(), [&](RecordedBatches batches) {
    const NamedRules* checked = check.apply(world, batches);
    if (checked == nullptr || check.annotations().rules_at(world.tick()) != nullptr) return;
    if (std::exchange(last_unnamed, checked) != checked || !annotations.rules_at(world.tick()))
      annotations.add(rules_marker(world.tick(), &checked->identity, true));
  });
  simulation.close();
  write_annotated_inputs(recording, annotations, std::move(output));
}

}  // namespace reprise
