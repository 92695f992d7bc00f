#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string_view>

#include "reprise/world.hpp"

namespace reprise {

/// A checked protocol::Scene that remembers where it came from. It never changes, and copies share
/// their data. The ranges of its values are checked when a world is made from it.
class Scene {
 public:
  /// Reads scene JSON, and each `mesh.file` relative to the scene's folder.
  static Scene from_file(const std::filesystem::path& path);
  /// The same, for a caller that has read the file already.
  static Scene from_file(const std::filesystem::path& path, std::string_view content);
  /// Never touches the disk, so a world refuses any `mesh.file`.
  static Scene from_json(std::string_view text);
  /// Copies a table that is checked or built by the program. Never touches the disk. Errors name
  /// `source`, if there is one.
  static Scene from_table(const protocol::Scene& table, std::string_view source = {});
  static Scene from_object(const protocol::SceneT& object, std::string_view source = {});

  /// Lasts as long as any copy of the scene.
  const protocol::Scene& table() const;
  /// The size-prefixed buffer that holds `table()`.
  std::span<const std::uint8_t> bytes() const;

  /// The world at tick 0, before any of the script. Refuses a script entry that no world would
  /// take. Errors name the field, and the file and line if there are any.
  World make_world(WorldOptions options = {}) const;

  /// An error about one of the scene's fields, with the file and line added to its cause.
  Error locate(const Error& error) const;

 private:
  struct Data;
  explicit Scene(std::shared_ptr<const Data> data);

  std::shared_ptr<const Data> data_;
};

}  // namespace reprise
