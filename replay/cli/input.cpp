#include "input.hpp"

#include <fmt/core.h>

#include <utility>

#include "console.hpp"
#include "reprise/limits.hpp"
#include "reprise/replay/file.hpp"
#include "reprise/replay/file_kind.hpp"

namespace reprise::cli {

Input Input::load(const std::filesystem::path& path, const WorldOptions& options) {
  const FileKind kind = detect_file_kind(path);
  if (kind == FileKind::Recording || kind == FileKind::Trace) {
    throw Error(ErrorCode::InvalidValue, shown(path),
                fmt::format("is a {}, not a scene or a snapshot; `reprise verify` checks it",
                            kind == FileKind::Trace ? "trace" : "recording"));
  }
  if (kind != FileKind::Snapshot) {
    const Scene scene = Scene::from_file(path);
    return {path, scene.make_world(options), Script(scene), scene.table().ticks()};
  }
  try {
    World world = World::from_snapshot(read_file(path, limits::max_snapshot_bytes), options);
    return {path, std::move(world), Script(), protocol::SceneT().ticks};
  } catch (const Error& error) {
    throw in_file(path, error);
  }
}

std::uint64_t Input::ticks_to_run(std::optional<std::uint64_t> asked) const {
  const std::uint64_t ticks = asked.value_or(default_ticks);
  if (ticks <= limits::max_tick - world.tick()) return ticks;
  throw Error(ErrorCode::LimitExceeded, shown(path),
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
    throw Error(error.code(), shown(path),
                fmt::format("the step from tick {} fails: {}", tick, error.what()));
  }
}

}  // namespace reprise::cli
