#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <list>
#include <memory>
#include <mutex>
#include <optional>
#include <string_view>
#include <vector>

#include "reprise/replay/scene.hpp"
#include "worlds/server_options.hpp"

namespace reprise {

/// The state that a match starts from.
struct Level {
  Bytes snapshot;
  /// A scene with only the script, if there is one.
  std::unique_ptr<protocol::SceneT> script;
};

/// The operator's folder of levels. It follows links, since no client can write there. It keeps the
/// levels that it has built from scenes, and builds one again when the content of its files has
/// changed. Any thread may call it.
class LevelFolder {
 public:
  using Build = std::function<Level(const Scene&)>;

  explicit LevelFolder(const ServerOptions& options) : options_(options) {}

  /// Returns the level whose file has this name, with or without its extension, or null if there is
  /// none. `build` must depend only on the scene and on `revision`. An Error cites no folder.
  std::shared_ptr<const Level> find(std::string_view name, std::uint32_t revision,
                                    const Build& build) const;

 private:
  struct Built {
    /// The level's own file, and then those that it names.
    std::vector<std::filesystem::path> files;
    std::uint32_t revision = 0;
    std::uint64_t content_hash = 0;
    std::size_t bytes = 0;
    std::shared_ptr<const Level> level;
  };

  std::optional<std::filesystem::path> file_of(std::string_view name) const;
  std::shared_ptr<const Level> load(const std::filesystem::path& file, std::uint32_t revision,
                                    const Build& build) const;
  std::optional<Built> recall(const std::filesystem::path& file, std::uint32_t revision) const;
  void keep(Built built) const;

  const ServerOptions& options_;
  mutable std::mutex mutex_;
  /// The level that was used last comes first.
  mutable std::list<Built> built_;
};

}  // namespace reprise
