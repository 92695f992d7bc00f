#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "reprise/world.hpp"

namespace reprise {

/// A Scene is a verified protocol::Scene that remembers where it came from. It never changes, and
/// its copies share their data. The ranges of its values are checked when a world is made from it.
class Scene {
 public:
  /// Reads a file of scene JSON. Each `mesh.file` is read relative to the scene's folder.
  static Scene from_file(const std::filesystem::path& path);
  /// Reads a scene as the other `from_file` does, for a caller that has read the file already.
  static Scene from_file(const std::filesystem::path& path, std::string_view content);
  /// Parses scene JSON without touching the disk, so `make_world` refuses any `mesh.file` in it.
  static Scene from_json(std::string_view text);
  /// Copies a table that the program has verified or built itself, without touching the disk.
  /// Errors name `source`, if it is given.
  static Scene from_table(const protocol::Scene& table, std::string_view source = {});
  static Scene from_object(const protocol::SceneT& object, std::string_view source = {});

  /// Returns the scene's table, which is valid for as long as any copy of the scene exists.
  const protocol::Scene& table() const;
  /// Returns the size-prefixed buffer that holds `table()`.
  std::span<const std::uint8_t> bytes() const;

  /// Makes the world at tick 0, before any of the script is applied. It refuses a script entry that
  /// no world would accept. Errors name the field, and the file and line if the scene has them.
  World make_world(WorldOptions options = {}) const;
  /// Makes the world as `make_world` does, in this simulation revision whichever the scene states.
  World make_world_in_revision(std::uint32_t revision, WorldOptions options = {}) const;
  /// Returns the simulation revision that the scene's settings state, if they state one.
  std::optional<std::uint32_t> stated_revision() const;

  /// Takes an error about one of the scene's fields, and returns it with the file and line added to
  /// its cause.
  Error locate(const Error& error) const;

 private:
  struct Data;
  explicit Scene(std::shared_ptr<const Data> data);

  std::shared_ptr<const Data> data_;
};

}  // namespace reprise
