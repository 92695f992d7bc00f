#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>

#include "reprise/import.hpp"
#include "reprise/replay/script.hpp"
#include "reprise/replay/segments.hpp"
#include "reprise/replay/trace.hpp"

namespace reprise::cli {

/// Reads scene JSON, glTF or OBJ, and reports what had to be approximated.
Scene load_scene(const std::filesystem::path& path, const ImportOptions& options = {});

Trace read_trace(const std::filesystem::path& path);
/// Returns the files of the run that the path belongs to, or with `--alone` only the path.
SegmentPaths segments_to_read(const std::filesystem::path& path, bool alone);

/// A scene or a snapshot, ready to be stepped. Errors name its file.
struct Input {
  std::filesystem::path path;
  World world;
  Script script;
  /// The number of ticks to run unless the user gives one.
  std::uint64_t default_ticks;
  /// The simulation revision that a scene's settings state, which need not be the world's.
  std::optional<std::uint32_t> stated_revision = std::nullopt;

  /// With a `revision`, a scene is made in it whichever it states, and a snapshot is moved to it.
  static Input load(const std::filesystem::path& path, const WorldOptions& options,
                    std::optional<std::uint32_t> revision = std::nullopt);
  /// Loads the input in the revision that the trace was made in, if it can have that one.
  static Input load_for(const Trace& trace, const std::filesystem::path& path,
                        const WorldOptions& options);

  /// The ticks to run. Throws Error if they would take the world past the last tick there is.
  std::uint64_t ticks_to_run(std::optional<std::uint64_t> asked) const;
  /// Steps, and says in an error at which tick it failed.
  void step();
};

}  // namespace reprise::cli
