#include <fmt/format.h>

#include <set>
#include <string>
#include <utility>

#include "platform/process.hpp"
#include "protocol/lower_case.hpp"
#include "reprise/protocol/text.hpp"
#include "tool/recordings/animation.hpp"
#include "tool/recordings/export_rows.hpp"
#include "tool/recordings/recording_subcommands.hpp"
#include "tool/shared/console.hpp"
#include "tool/shared/output_paths.hpp"

namespace reprise::cli {
namespace {

enum class ExportFormat : std::uint8_t { JsonLines, Csv, Glb };

ExportFormat chosen_format(const RecordingRequest& request, const ExportChoice& choice) {
  std::string name = in_lower_case(choice.format);
  if (name.empty() && request.output && request.output->has_extension()) {
    name = in_lower_case(request.output->extension().string().substr(1));
  }
  if (name == "glb") return ExportFormat::Glb;
  if (name == "csv") return ExportFormat::Csv;
  if (name == "gltf")
    throw Error(ErrorCode::InvalidValue, "--output", "glTF is written as NAME.glb");
  if (name == "jsonl" || choice.format.empty()) return ExportFormat::JsonLines;
  throw Error(ErrorCode::InvalidValue, "--format",
              "needs jsonl, csv or glb, not " + excerpt(choice.format));
}

ExportData chosen_data(const ExportChoice& choice) {
  const std::string name = in_lower_case(choice.data);
  if (name == "poses") return ExportData::Poses;
  if (choice.every) throw Error(ErrorCode::InvalidValue, "--every", "is only for poses");
  if (name == "events") return ExportData::Events;
  if (!choice.bodies.empty())
    throw Error(ErrorCode::InvalidValue, "--body", "is only for poses and events");
  if (name == "commands") return ExportData::Commands;
  if (name == "markers") return ExportData::Markers;
  throw Error(ErrorCode::InvalidValue, "--data",
              "needs poses, events, commands or markers, not " + excerpt(choice.data));
}

/// JSON Lines start like a scene, so only the extension tells an earlier export from a scene.
std::unique_ptr<OutputFile> open_export(const std::filesystem::path& output,
                                        const std::filesystem::path& input) {
  const bool named_as_scene = has_extension(output, ".json");
  return open_checked_output("--output", output,
                             named_as_scene ? FileKind::Unknown : FileKind::Scene, input);
}

class RowExport {
 public:
  RowExport(const RecordingRequest& request, const ExportChoice& choice, ExportData data,
            TickRange range, ExportRows& rows)
      : request_(request),
        data_(data),
        every_(choice.every.value_or(1)),
        bodies_(choice.bodies.begin(), choice.bodies.end()),
        range_(range),
        rows_(rows),
        progress_(request.file) {}

  void run(const Recording& recording) {
    if (data_ == ExportData::Markers) {
      for (const protocol::MarkerT& marker : recording.markers()) {
        if (marker.tick >= range_.first_tick && marker.tick <= range_.last_tick)
          rows_.add_marker(marker);
      }
    } else if (data_ == ExportData::Commands) {
      RecordingCursor cursor(recording, range_.first_tick);
      do add_commands(cursor);
      while (continues(cursor.tick()) && cursor.next());
    } else if (recording.header().stores_states && !request_.replay.resimulate) {
      RecordingCursor cursor(recording, range_.first_tick);
      do add_state(cursor);
      while (continues(cursor.tick()) && cursor.next());
    } else {
      simulate(recording);
    }
  }

 private:
  void simulate(const Recording& recording) {
    Replay replay(recording, range_.first_tick, request_.replay);
    bool reported = false;
    do {
      if (!replay.faithful() && !std::exchange(reported, true)) report_resimulated(request_.file);
      rows_.set_resimulated(!replay.faithful());
      add_state(replay.world());
    } while (continues(replay.world().tick()) && replay.next());
  }

  bool continues(std::uint64_t tick) {
    if (tick == range_.last_tick) return false;
    if (stop_requested())
      throw Error(ErrorCode::Io, "", fmt::format("interrupted at tick {}", tick));
    progress_.update(tick, static_cast<double>(tick - range_.first_tick) /
                               static_cast<double>(range_.last_tick - range_.first_tick));
    return true;
  }

  void add_commands(const RecordingCursor& cursor) {
    const std::span<const protocol::Batch* const> batches = cursor.batches();
    for (std::size_t i = 0; i < batches.size(); ++i) {
      if (batches[i]->commands() == nullptr) continue;
      for (const protocol::Command* command : *batches[i]->commands()) {
        rows_.add_command(cursor.tick(), i, batches[i]->source(), *command);
      }
    }
  }

  /// Takes a World or a RecordingCursor.
  template <class Source>
  void add_state(const Source& source) {
    const std::uint64_t tick = source.tick();
    if (data_ == ExportData::Events) {
      for (const protocol::EventT& event : source.events()) {
        if (wanted(event.body_a) || wanted(event.body_b)) rows_.add_event(event);
      }
    } else if ((tick - range_.first_tick) % every_ == 0 || tick == range_.last_tick) {
      for (const protocol::BodyState& body : source.bodies()) {
        if (wanted(body.id())) rows_.add_pose(tick, body, source.body_name(body.id()));
      }
    }
  }

  bool wanted(Id body) const { return bodies_.empty() || bodies_.contains(body); }

  const RecordingRequest& request_;
  ExportData data_;
  std::uint64_t every_;
  std::set<Id> bodies_;
  TickRange range_;
  ExportRows& rows_;
  Progress progress_;
};

void export_glb(const RecordingRequest& request, const ExportChoice& choice,
                const Recording& recording, TickRange range, OutputFile& file) {
  Progress progress(request.file);
  const auto on_progress = [&](std::uint64_t tick) {
    if (stop_requested())
      throw Error(ErrorCode::Io, "", fmt::format("interrupted at tick {}", tick));
    progress.update(tick, static_cast<double>(tick - range.first_tick) /
                              static_cast<double>(range.last_tick - range.first_tick + 1));
  };
  const view::Animation animation =
      view::export_animation(recording, {request.replay,
                                         range.first_tick,
                                         range.last_tick,
                                         choice.every.value_or(1),
                                         {choice.bodies.begin(), choice.bodies.end()},
                                         on_progress});
  if (animation.resimulated) report_resimulated(request.file);
  file.write(bytes_of(animation.file));
  file.commit();
}

}  // namespace

ExitStatus export_recording(const RecordingRequest& request, const ExportChoice& choice) {
  const ExportFormat format = chosen_format(request, choice);
  const ExportData data = chosen_data(choice);
  if (format == ExportFormat::Glb && (data != ExportData::Poses || !request.output)) {
    throw Error(ErrorCode::InvalidValue, "--format", "glb holds only poses, and needs an --output");
  }
  const auto with_ticks = data == ExportData::Markers ? with_stored_recording : with_recording;
  return with_ticks(request, [&](const Recording& recording, TickRange range) {
    catch_stop_signals();
    std::unique_ptr<OutputFile> file;
    if (request.output) file = open_export(*request.output, request.file);
    if (format == ExportFormat::Glb) return export_glb(request, choice, recording, range, *file);

    const bool simulated = data == ExportData::Poses || data == ExportData::Events;
    ExportRows rows(std::move(file), data, format == ExportFormat::Csv,
                    recording.header().precision, simulated && request.replay.resimulate);
    try {
      RowExport(request, choice, data, range, rows).run(recording);
    } catch (const RecordingFault&) {
      // The rows so far are valid, so they are kept.
      rows.finish();
      throw;
    }
    rows.finish();
  });
}

}  // namespace reprise::cli
