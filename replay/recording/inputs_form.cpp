// Writes the form Inputs. A tick in which the rules gave commands keeps one empty batch of theirs
// in the place of those, so a replay need not guess where or whether to run them.

#include "recording/inputs_form.hpp"

#include <fmt/format.h>

#include <utility>

#include "recording/recording_writer.hpp"
#include "recording/replay_steps.hpp"
#include "recording/rules_replay.hpp"
#include "recording/run_outline.hpp"
#include "reprise/protocol/framing.hpp"
#include "reprise/replay/copying.hpp"

namespace reprise {
namespace {

/// Five minutes at 60 Hz, at which the keyframes of a busy match take about 1 MB an hour.
constexpr std::uint64_t sparse_keyframe_interval_ticks = 18'000;

using UnpackedBatches = std::vector<std::unique_ptr<protocol::BatchT>>;

UnpackedBatches without_rules_commands(RecordedBatches batches) {
  constexpr protocol::BatchSource rules = protocol::BatchSource::Rules;
  UnpackedBatches kept;
  for (const protocol::Batch* batch : batches) {
    if (batch->source() != rules) {
      kept.emplace_back(batch->UnPack());
    } else if (kept.empty() || kept.back()->source != rules) {
      kept.emplace_back(std::make_unique<protocol::BatchT>())->source = rules;
    }
  }
  return kept;
}

class InputsWriter {
 public:
  InputsWriter(const Recording& recording, const Annotations& annotations,
               std::unique_ptr<OutputFile> output)
      : recording_(recording),
        annotations_(annotations),
        cursor_(recording, recording.first_tick()),
        writer_(std::move(output), header_of(recording)) {}

  void run() {
    add_keyframe(*cursor_.keyframe(), false);
    // The markers come first, so that a file which is cut short still names its rules.
    for_each_marker_of_copy(recording_, annotations_, {cursor_.tick(), recording_.last_tick()},
                            [&](const protocol::MarkerT& marker) { writer_.add_marker(marker); });
    while (cursor_.tick() < recording_.last_tick()) add_step();
    add_last_commands();
    writer_.finish(cursor_.tick());
  }

 private:
  static protocol::RecordingHeaderT header_of(const Recording& recording) {
    protocol::RecordingHeaderT header = recording.header();
    header.form = protocol::RecordingForm::Inputs;
    header.stores_states = false;
    return header;
  }

  void add_keyframe(const Keyframe& keyframe, bool closing) {
    writer_.add_keyframe(keyframe.bytes, closing, [&](std::uint64_t content) {
      return recording_.run().geometry_data(keyframe.segment, content);
    });
  }

  template <class Record>
  void add_changes(protocol::RecordKind kind, const Record& record) {
    const flatbuffers::DetachedBuffer payload = pack_frame(record);
    writer_.add_changes(kind, {payload.data(), payload.size()});
  }

  void add_step() {
    if (has_rules_batch(cursor_.batches()) && annotations_.rules_at(cursor_.tick()) == nullptr) {
      throw MissingRules(
          fmt::format("it does not name the rules that ran at tick {}; give their library with "
                      "--rules",
                      cursor_.tick()));
    }
    protocol::TickRecordT step;
    step.batches = without_rules_commands(cursor_.batches());
    cursor_.next();
    step.tick = cursor_.tick();
    step.hash = cursor_.hash();
    add_changes(protocol::RecordKind::Tick, step);
    const bool is_due = step.tick - writer_.last_keyframe_tick() >= sparse_keyframe_interval_ticks;
    if (cursor_.keyframe() != nullptr && (is_due || step.tick == recording_.last_tick()))
      add_keyframe(*cursor_.keyframe(), false);
  }

  /// The rules may have failed halfway through a tick without a step, so its commands are all kept.
  void add_last_commands() {
    protocol::CommandsRecordT commands;
    commands.tick = cursor_.tick();
    for (const protocol::Batch* batch : cursor_.batches())
      commands.batches.emplace_back(batch->UnPack());
    if (commands.batches.empty()) return;
    add_changes(protocol::RecordKind::Commands, commands);
    if (const Keyframe* closing = cursor_.closing_keyframe()) add_keyframe(*closing, true);
  }

  const Recording& recording_;
  const Annotations& annotations_;
  RecordingCursor cursor_;
  RecordingWriter writer_;
};

}  // namespace

void write_annotated_inputs(const Recording& recording, const Annotations& annotations,
                            std::unique_ptr<OutputFile> output) {
  InputsWriter(recording, annotations, std::move(output)).run();
}

void write_inputs_form(const Recording& recording, std::unique_ptr<OutputFile> output) {
  require_whole(recording);
  write_annotated_inputs(recording, Annotations::of(recording.run()), std::move(output));
}

}  // namespace reprise
