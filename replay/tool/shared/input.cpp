#include "tool/shared/input.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <string>
#include <utility>

#include "platform/paths.hpp"
#include "reprise/limits.hpp"
#include "reprise/replay/file.hpp"
#include "reprise/replay/file_kind.hpp"
#include "reprise/replay/verify.hpp"
#include "reprise/version.hpp"
#include "tool/shared/console.hpp"

namespace reprise::cli {
namespace {

void refuse_recording_or_trace(const std::filesystem::path& path, FileKind kind) {
  if (kind != FileKind::Recording && kind != FileKind::Trace) return;
  throw Error(ErrorCode::InvalidValue, printable_path(path),
              fmt::format("is a {}, not a scene or a snapshot; `reprise verify` checks it",
                          file_kind_name(kind)));
}

Scene with_warnings_shown(const std::filesystem::path& path, const ImportedScene& imported) {
  for (const std::string& line : imported.warnings)
    report("warning: " + printable_path(path) + ": " + line);
  return imported.scene;
}

Input input_of_scene(const std::filesystem::path& path, const Scene& scene,
                     const WorldOptions& options, std::optional<std::uint32_t> revision) {
  return {path,
          revision ? scene.make_world_in_revision(*revision, options) : scene.make_world(options),
          Script(scene), scene.table().ticks(), scene.stated_revision()};
}

Input input_of_snapshot(const std::filesystem::path& path, std::span<const std::uint8_t> bytes,
                        const WorldOptions& options, std::optional<std::uint32_t> revision) {
  World world = World::from_snapshot(bytes, options);
  if (revision) world.move_to_revision(*revision);
  return {path, std::move(world), Script(), protocol::SceneT().ticks};
}

/// A pipe has no folder, so its scene can name no mesh file.
Input input_of_pipe(const std::filesystem::path& path, const WorldOptions& options,
                    std::optional<std::uint32_t> revision) {
  const std::string content = read_pipe(path, limits::max_json_bytes);
  const FileKind kind = detect_content_kind(content);
  refuse_recording_or_trace(path, kind);
  return naming_file(path, [&] {
    if (kind == FileKind::Snapshot)
      return input_of_snapshot(path, bytes_of(content), options, revision);
    return input_of_scene(path, with_warnings_shown(path, import_scene_content(content)), options,
                          revision);
  });
}

/// A snapshot of a later revision keeps its own.
Input input_near_revision(const std::filesystem::path& path, const WorldOptions& options,
                          std::uint32_t revision) {
  if (detect_file_kind(path) != FileKind::Snapshot) return Input::load(path, options, revision);
  Input input = Input::load(path, options);
  input.world.move_to_revision(std::max(revision, input.world.revision()));
  return input;
}

/// Returns the oldest of the revisions in which the most ticks match, for a trace that states none.
std::optional<std::uint32_t> best_matching_revision(const Trace& trace,
                                                    const std::filesystem::path& path,
                                                    const WorldOptions& options) {
  std::optional<std::uint32_t> best;
  std::uint64_t most_ticks = 0;
  for (std::uint32_t revision = oldest_simulation_revision;
       simulates_revision(revision) && most_ticks < trace.hashes.size(); ++revision) {
    try {
      Input input = Input::load(path, options, revision);
      if (input.stated_revision) return input.stated_revision;
      const std::uint64_t ticks = verify_trace(trace, input.world, input.script).ticks_matched;
      if (ticks <= most_ticks) continue;
      most_ticks = ticks;
      best = revision;
    } catch (const Error&) {
      // The input needs a later revision, or the check itself will report the error.
      continue;
    }
  }
  return best;
}

}  // namespace

Scene load_scene(const std::filesystem::path& path, const ImportOptions& options) {
  return with_warnings_shown(path, import_scene(path, options));
}

Trace read_trace(const std::filesystem::path& path) {
  return parse_trace(read_file_as_string(path, limits::max_trace_bytes));
}

SegmentPaths segments_to_read(const std::filesystem::path& path, bool alone) {
  return alone ? SegmentPaths{path} : find_segments(path);
}

Input Input::load(const std::filesystem::path& path, const WorldOptions& options,
                  std::optional<std::uint32_t> revision) {
  if (is_fifo(status_of(path))) return input_of_pipe(path, options, revision);
  const FileKind kind = detect_file_kind(path);
  refuse_recording_or_trace(path, kind);
  if (kind != FileKind::Snapshot) return input_of_scene(path, load_scene(path), options, revision);
  return naming_file(path, [&] {
    return input_of_snapshot(path, read_file(path, limits::max_snapshot_bytes), options, revision);
  });
}

Input Input::load_for(const Trace& trace, const std::filesystem::path& path,
                      const WorldOptions& options) {
  const std::optional<std::uint32_t> revision = trace.simulation_revision
                                                    ? trace.simulation_revision
                                                    : best_matching_revision(trace, path, options);
  if (!revision || !simulates_revision(*revision)) return load(path, options);
  return input_near_revision(path, options, *revision);
}

std::uint64_t Input::ticks_to_run(std::optional<std::uint64_t> asked) const {
  const std::uint64_t ticks = asked.value_or(default_ticks);
  if (ticks <= limits::max_tick - world.tick()) return ticks;
  throw Error(ErrorCode::LimitExceeded, printable_path(path),
              fmt::format("ticks: {} from tick {} would pass the last tick, {}", ticks,
                          world.tick(), limits::max_tick));
}

void Input::step() {
  const std::uint64_t tick = world.tick();
  try {
    world.step();
  } catch (const Error& error) {
    // A step that did happen was failed by the recorder, whose error names its own file.
    if (world.tick() != tick) throw;
    throw Error(error.code(), printable_path(path),
                fmt::format("the step from tick {} fails: {}", tick, error.what()));
  }
}

}  // namespace reprise::cli
