#include <fmt/format.h>

#include <string>
#include <utility>
#include <vector>

#include "protocol/json_list.hpp"
#include "reprise/limits.hpp"
#include "reprise/protocol/check.hpp"
#include "reprise/protocol/text.hpp"
#include "reprise/replay/file_kind.hpp"
#include "reprise/replay/recording_summary.hpp"
#include "reprise/replay/scene.hpp"
#include "reprise/replay/trace.hpp"
#include "reprise/replay/versions.hpp"
#include "reprise/version.hpp"
#include "tool/shared/console.hpp"
#include "tool/shared/game_fields.hpp"
#include "tool/shared/input.hpp"
#include "tool/shared/result_fields.hpp"
#include "tool/shared/subcommands.hpp"

namespace reprise::cli {
namespace {

using flatbuffers::VectorLength;

void describe_metadata(const std::map<std::string, std::string>& metadata, ResultFields& fields) {
  std::string json;
  std::vector<std::string> rows;
  for (const auto& [key, value] : metadata) {
    json += fmt::format("{}{}: {}", rows.empty() ? "" : ", ", quote_json(key), quote_json(value));
    rows.push_back(fmt::format("{}={}", key, value));
  }
  fields.add_rows("metadata", "{" + json + "}", rows);
}

void describe_rules(const std::vector<RulesSpan>& spans, ResultFields& fields) {
  std::vector<std::string> rows;
  const std::string json = json_list(spans, [&](const RulesSpan& span) {
    ResultFields entry;
    entry.add_text("name", span.rules.name);
    entry.add_text("version", span.rules.version);
    entry.add_flag("declared", span.rules.declared);
    entry.add_count("first_tick", span.first_tick);
    entry.add_count("end_tick", span.end_tick);
    entry.add_flag("inferred", span.inferred);
    rows.push_back(fmt::format("{}, from tick {} until {}{}", cite_rules(span.rules),
                               span.first_tick, span.end_tick, span.inferred ? " at most" : ""));
    return entry.json_object();
  });
  fields.add_rows("rules", json, rows);
}

void describe_markers(const std::vector<protocol::MarkerT>& markers, ResultFields& fields) {
  std::string json;
  std::vector<std::string> rows;
  for (const protocol::MarkerT& marker : markers) {
    json += fmt::format(R"({}{{"tick": {}, "name": {}, "text": {}}})", rows.empty() ? "" : ", ",
                        marker.tick, quote_json(marker.name), quote_json(marker.text));
    rows.push_back(fmt::format("{}:{}{}{}", marker.tick, marker.name,
                               marker.text.empty() ? "" : "=", marker.text));
  }
  fields.add_rows("markers", "[" + json + "]", rows);
}

std::string reason_name(protocol::LinkReason reason) {
  return enum_name(reason, protocol::EnumNameLinkReason);
}

void describe_segments(const std::vector<SegmentSummary>& segments, ResultFields& fields) {
  std::vector<std::string> rows;
  const std::string json = json_list(segments, [&](const SegmentSummary& segment) {
    ResultFields entry;
    entry.add_text("file", segment.path.string());
    entry.add_count("bytes", segment.bytes);
    if (segment.reason) entry.add_text("reason", reason_name(*segment.reason));
    std::string& row = rows.emplace_back(segment.path.filename().string() + ": ");
    if (segment.ticks) {
      entry.add_count("first_tick", segment.ticks->first_tick);
      entry.add_count("last_tick", segment.ticks->last_tick);
      row += fmt::format("ticks {} to {}", segment.ticks->first_tick, segment.ticks->last_tick);
    }
    if (segment.digest) entry.add_hash("digest", *segment.digest);
    entry.add_flag("complete", !segment.fault);
    if (segment.fault) row += (segment.ticks ? ", " : "") + segment.fault->cause();
    return entry.json_object();
  });
  fields.add_rows("segments", json, rows);
}

void describe_gaps(const std::vector<RecordingGap>& gaps, ResultFields& fields) {
  std::vector<std::string> rows;
  const std::string json = json_list(gaps, [&](const RecordingGap& gap) {
    ResultFields entry;
    entry.add_count("next_tick", gap.next_tick);
    entry.add_text("message", rows.emplace_back(gap.fault.cause()));
    return entry.json_object();
  });
  fields.add_rows("gaps", json, rows);
}

void describe_header(const RecordingSummary& summary, ResultFields& fields) {
  const protocol::RecordingHeaderT& header = *summary.header;
  fields.add_count("format_version", header.format_version);
  fields.add_count("protocol_version", header.protocol_version);
  fields.add_count("simulation_revision", header.simulation_revision);
  fields.add_text("precision", precision_name(header.precision));
  fields.add_text("product_version", header.product_version);
  fields.add_flag("stores_states", header.stores_states);
  fields.add_text("form", enum_name(header.form, protocol::EnumNameRecordingForm));
  describe_rules(summary.rules_spans, fields);
  describe_metadata(summary.metadata, fields);
  if (!header.follows) return;
  fields.add_text("follows", header.follows->name);
  fields.add_count("follows_last_tick", header.follows->last_tick);
  fields.add_hash("follows_checksum", header.follows->checksum);
  fields.add_text("follows_reason", reason_name(header.follows->reason));
}

ExitStatus describe_recording(const std::filesystem::path& path, const SegmentPaths& segments,
                              ResultFields& fields) {
  const RecordingSummary summary = summarise_recording(segments);
  std::uint64_t bytes = summary.segments.empty() ? open_input(path)->size() : 0;
  for (const SegmentSummary& segment : summary.segments) bytes += segment.bytes;
  fields.add_text("kind", "recording");
  fields.add_count("bytes", bytes);
  if (summary.header) describe_header(summary, fields);
  if (summary.keyframes > 0) {
    fields.add_count("first_tick", summary.first_tick);
    fields.add_count("last_tick", summary.last_tick);
    fields.add_count("ticks", summary.last_tick - summary.first_tick);
    fields.add_hash("hash", summary.last_hash);
    fields.add_count("first_bodies", summary.first_bodies);
  }
  fields.add_count("keyframes", summary.keyframes);
  fields.add_count("geometries", summary.geometries);
  fields.add_count("batches", summary.batches);
  fields.add_count("commands", summary.commands);
  if (summary.game) add_game(*summary.game, fields);
  describe_markers(summary.markers, fields);
  if (!summary.segments.empty()) {
    describe_segments(summary.segments, fields);
    describe_gaps(summary.gaps, fields);
  }
  fields.add_flag("complete", !summary.fault);
  if (!summary.fault) {
    fields.add_hash("checksum", summary.checksum);
    return ExitStatus::Done;
  }
  if (!summary.segments.empty()) fields.add_text("segment", summary.fault->segment());
  if (!summary.fault->is_broken_link()) fields.add_count("offset", summary.fault->offset());
  report(in_file(path, *summary.fault).what());
  return ExitStatus::CutOrDamaged;
}

ExitStatus describe_snapshot(const std::filesystem::path& path, ResultFields& fields) {
  const Bytes bytes = read_file(path, limits::max_snapshot_bytes);
  const auto& snapshot = check_message<protocol::Snapshot>(bytes);
  check_format_version(snapshot.format_version());
  // Loading checks the content against its digest. Another build's snapshot can only be described.
  const bool loads =
      simulates_revision(snapshot.simulation_revision()) && snapshot.precision() == precision();
  if (loads) World::from_snapshot(bytes);

  fields.add_text("kind", "snapshot");
  fields.add_count("bytes", bytes.size());
  fields.add_count("format_version", snapshot.format_version());
  fields.add_count("simulation_revision", snapshot.simulation_revision());
  fields.add_text("precision", precision_name(snapshot.precision()));
  fields.add_count("tick", snapshot.tick());
  fields.add_flag("after_commands", snapshot.after_commands());
  fields.add_hash("hash", snapshot.hash());
  fields.add_hash("digest", snapshot.digest());
  fields.add_count("bodies", VectorLength(snapshot.bodies()));
  fields.add_count("shapes", VectorLength(snapshot.shapes()));
  fields.add_count("joints", VectorLength(snapshot.joints()));
  fields.add_count("geometries", VectorLength(snapshot.geometry()));
  fields.add_count("contacts", VectorLength(snapshot.contacts()));
  if (snapshot.game() != nullptr) {
    protocol::GameStateT game;
    snapshot.game()->UnPackTo(&game);
    add_game(game, fields);
  }
  fields.add_flag("checked", loads);
  return ExitStatus::Done;
}

ExitStatus describe_trace(const std::filesystem::path& path, ResultFields& fields) {
  const Trace trace = read_trace(path);
  fields.add_text("kind", "trace");
  if (trace.format_version) fields.add_count("format_version", *trace.format_version);
  if (trace.simulation_revision)
    fields.add_count("simulation_revision", *trace.simulation_revision);
  if (trace.precision) fields.add_text("precision", precision_name(*trace.precision));
  fields.add_count("first_tick", trace.first_tick);
  fields.add_count("last_tick", trace.first_tick + trace.hashes.size() - 1);
  fields.add_count("ticks", trace.hashes.size() - 1);
  fields.add_hash("hash", trace.hashes.back());
  fields.add_flag("complete", !trace.cut_short());
  if (!trace.cut_short()) return ExitStatus::Done;
  report(printable_path(path) + ": cut short: the trace should reach tick " +
         std::to_string(*trace.stated_last_tick));
  return ExitStatus::CutOrDamaged;
}

ExitStatus describe_scene(const std::filesystem::path& path, ResultFields& fields) {
  const Scene scene = load_scene(path);
  const World world = scene.make_world();
  fields.add_text("kind", "scene");
  fields.add_count("ticks", scene.table().ticks());
  fields.add_count("simulation_revision", world.revision());
  fields.add_number("tick_rate", world.settings().tick_rate);
  fields.add_hash("hash", world.hash());
  fields.add_hash("digest", world.digest());
  fields.add_count("bodies", world.body_count());
  fields.add_count("joints", world.joint_count());
  fields.add_count("geometries", VectorLength(scene.table().geometry()));
  fields.add_count("commands", VectorLength(scene.table().script()));
  add_game(world, fields);
  return ExitStatus::Done;
}

ExitStatus describe(const std::filesystem::path& path, bool alone, ResultFields& fields) {
  const SegmentPaths segments = segments_to_read(path, alone);
  const FileKind kind = segments.size() > 1 ? FileKind::Recording : detect_file_kind(path);
  // A scene's errors name their file themselves.
  if (kind == FileKind::Scene) return describe_scene(path, fields);
  return naming_file(path, [&] {
    if (kind == FileKind::Recording) return describe_recording(path, segments, fields);
    if (kind == FileKind::Snapshot) return describe_snapshot(path, fields);
    if (kind == FileKind::Trace) return describe_trace(path, fields);
    throw Error(ErrorCode::Malformed, printable_path(path),
                "is not a scene, a snapshot, a recording or a trace");
  });
}

}  // namespace

ExitStatus info(const InfoRequest& request) {
  ResultFields fields;
  fields.add_text("file", request.file);
  const ExitStatus status = describe(request.file, request.alone, fields);
  print(fields.format(request.json));
  return status;
}

}  // namespace reprise::cli
