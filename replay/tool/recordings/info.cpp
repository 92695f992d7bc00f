#include <fmt/format.h>

#include <string>
#include <utility>
#include <vector>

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
#include "tool/shared/facts.hpp"
#include "tool/shared/input.hpp"
#include "tool/shared/subcommands.hpp"

namespace reprise::cli {
namespace {

using flatbuffers::VectorLength;

void describe_metadata(const protocol::RecordingHeaderT& header, Facts& facts) {
  std::string json;
  std::vector<std::string> rows;
  for (const auto& entry : header.metadata) {
    json += fmt::format("{}{}: {}", rows.empty() ? "" : ", ", quote_json(entry->key),
                        quote_json(entry->value));
    rows.push_back(entry->key + "=" + entry->value);
  }
  facts.add_rows("metadata", "{" + json + "}", rows);
}

void describe_markers(const std::vector<protocol::MarkerT>& markers, Facts& facts) {
  std::string json;
  std::vector<std::string> rows;
  for (const protocol::MarkerT& marker : markers) {
    json += fmt::format(R"({}{{"tick": {}, "name": {}, "text": {}}})", rows.empty() ? "" : ", ",
                        marker.tick, quote_json(marker.name), quote_json(marker.text));
    rows.push_back(fmt::format("{}:{}{}{}", marker.tick, marker.name,
                               marker.text.empty() ? "" : "=", marker.text));
  }
  facts.add_rows("markers", "[" + json + "]", rows);
}

void describe_header(const protocol::RecordingHeaderT& header, Facts& facts) {
  facts.add_count("format_version", header.format_version);
  facts.add_count("protocol_version", header.protocol_version);
  facts.add_count("simulation_revision", header.simulation_revision);
  facts.add_text("precision", precision_name(header.precision));
  facts.add_text("product_version", header.product_version);
  facts.add_flag("stores_states", header.stores_states);
  describe_metadata(header, facts);
  if (!header.follows) return;
  facts.add_text("follows", header.follows->name);
  facts.add_count("follows_last_tick", header.follows->last_tick);
  facts.add_hash("follows_checksum", header.follows->checksum);
}

ExitStatus describe_recording(const std::filesystem::path& path, Facts& facts) {
  std::unique_ptr<InputFile> file = open_input(path);
  facts.add_text("kind", "recording");
  facts.add_count("bytes", file->size());
  const RecordingSummary summary = summarise_recording(std::move(file));
  if (summary.header) describe_header(*summary.header, facts);
  if (summary.keyframes > 0) {
    facts.add_count("first_tick", summary.first_tick);
    facts.add_count("last_tick", summary.last_tick);
    facts.add_count("ticks", summary.last_tick - summary.first_tick);
    facts.add_hash("hash", summary.last_hash);
    facts.add_count("first_bodies", summary.first_bodies);
  }
  facts.add_count("keyframes", summary.keyframes);
  facts.add_count("geometries", summary.geometries);
  facts.add_count("batches", summary.batches);
  facts.add_count("commands", summary.commands);
  describe_markers(summary.markers, facts);
  facts.add_flag("complete", !summary.fault);
  if (!summary.fault) {
    facts.add_hash("checksum", summary.checksum);
    return ExitStatus::Done;
  }
  facts.add_count("offset", summary.fault->offset());
  report(in_file(path, *summary.fault).what());
  return ExitStatus::CutOrDamaged;
}

ExitStatus describe_snapshot(const std::filesystem::path& path, Facts& facts) {
  const Bytes bytes = read_file(path, limits::max_snapshot_bytes);
  const auto& snapshot = check_message<protocol::Snapshot>(bytes);
  check_format_version(snapshot.format_version());
  // Loading checks the content against its digest. Another build's snapshot can only be described.
  const bool loads =
      snapshot.simulation_revision() == simulation_revision && snapshot.precision() == precision();
  if (loads) World::from_snapshot(bytes);

  facts.add_text("kind", "snapshot");
  facts.add_count("bytes", bytes.size());
  facts.add_count("format_version", snapshot.format_version());
  facts.add_count("simulation_revision", snapshot.simulation_revision());
  facts.add_text("precision", precision_name(snapshot.precision()));
  facts.add_count("tick", snapshot.tick());
  facts.add_flag("after_commands", snapshot.after_commands());
  facts.add_hash("hash", snapshot.hash());
  facts.add_hash("digest", snapshot.digest());
  facts.add_count("bodies", VectorLength(snapshot.bodies()));
  facts.add_count("shapes", VectorLength(snapshot.shapes()));
  facts.add_count("joints", VectorLength(snapshot.joints()));
  facts.add_count("geometries", VectorLength(snapshot.geometry()));
  facts.add_count("contacts", VectorLength(snapshot.contacts()));
  facts.add_flag("checked", loads);
  return ExitStatus::Done;
}

ExitStatus describe_trace(const std::filesystem::path& path, Facts& facts) {
  const Trace trace = parse_trace(read_file_as_string(path, limits::max_trace_bytes));
  facts.add_text("kind", "trace");
  if (trace.format_version) facts.add_count("format_version", *trace.format_version);
  if (trace.simulation_revision) facts.add_count("simulation_revision", *trace.simulation_revision);
  if (trace.precision) facts.add_text("precision", precision_name(*trace.precision));
  facts.add_count("first_tick", trace.first_tick);
  facts.add_count("last_tick", trace.first_tick + trace.hashes.size() - 1);
  facts.add_count("ticks", trace.hashes.size() - 1);
  facts.add_hash("hash", trace.hashes.back());
  facts.add_flag("complete", !trace.cut_short());
  if (!trace.cut_short()) return ExitStatus::Done;
  report(shown(path) + ": cut short: the trace should reach tick " +
         std::to_string(*trace.stated_last_tick));
  return ExitStatus::CutOrDamaged;
}

ExitStatus describe_scene(const std::filesystem::path& path, Facts& facts) {
  const Scene scene = load_scene(path);
  const World world = scene.make_world();
  facts.add_text("kind", "scene");
  facts.add_count("ticks", scene.table().ticks());
  facts.add_number("tick_rate", world.settings().tick_rate);
  facts.add_hash("hash", world.hash());
  facts.add_hash("digest", world.digest());
  facts.add_count("bodies", world.body_count());
  facts.add_count("joints", world.joint_count());
  facts.add_count("geometries", VectorLength(scene.table().geometry()));
  facts.add_count("commands", VectorLength(scene.table().script()));
  return ExitStatus::Done;
}

ExitStatus describe(const std::filesystem::path& path, Facts& facts) {
  const FileKind kind = detect_file_kind(path);
  // A scene's errors name their file themselves.
  if (kind == FileKind::Scene) return describe_scene(path, facts);
  try {
    if (kind == FileKind::Recording) return describe_recording(path, facts);
    if (kind == FileKind::Snapshot) return describe_snapshot(path, facts);
    if (kind == FileKind::Trace) return describe_trace(path, facts);
  } catch (const Error& error) {
    throw in_file(path, error);
  }
  throw Error(ErrorCode::Malformed, shown(path),
              "is not a scene, a snapshot, a recording or a trace");
}

}  // namespace

ExitStatus info(const InfoRequest& request) {
  Facts facts;
  facts.add_text("file", request.file);
  const ExitStatus status = describe(request.file, facts);
  print(facts.format(request.json));
  return status;
}

}  // namespace reprise::cli
