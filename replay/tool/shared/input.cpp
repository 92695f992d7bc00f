#include "tool/shared/input.hpp"

#include <fmt/format.h>

#include <span>
#include <string>

#include "platform/paths.hpp"
#include "reprise/limits.hpp"
#include "reprise/replay/file.hpp"
#include "reprise/replay/file_kind.hpp"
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
                     const WorldOptions& options) {
  return {path, scene.make_world(options), Script(scene), scene.table().ticks()};
}

Input input_of_snapshot(const std::filesystem::path& path, std::span<const std::uint8_t> bytes,
                        const WorldOptions& options) {
  return {path, World::from_snapshot(bytes, options), Script(), protocol::SceneT().ticks};
}

/// A pipe has no folder, so its scene can name no mesh file.
Input input_of_pipe(const std::filesystem::path& path, const WorldOptions& options) {
  const std::string content = read_pipe(path, limits::max_json_bytes);
  const FileKind kind = detect_content_kind(content);
  refuse_recording_or_trace(path, kind);
  return naming_file(path, [&] {
    if (kind == FileKind::Snapshot) return input_of_snapshot(path, bytes_of(content), options);
    return input_of_scene(path, with_warnings_shown(path, import_scene_content(content)), options);
  });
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

Input Input::load(const std::filesystem::path& path, const WorldOptions& options) {
  if (is_fifo(status_of(path))) return input_of_pipe(path, options);
  const FileKind kind = detect_file_kind(path);
  refuse_recording_or_trace(path, kind);
  if (kind != FileKind::Snapshot) return input_of_scene(path, load_scene(path), options);
  return naming_file(path, [&] {
    return input_of_snapshot(path, read_file(path, limits::max_snapshot_bytes), options);
  });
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
