#include "storage/level_folder.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "platform/paths.hpp"
#include "recording/log_format.hpp"
#include "reprise/import.hpp"
#include "reprise/limits.hpp"
#include "reprise/protocol/text.hpp"
#include "reprise/replay/file_kind.hpp"
#include "storage/data_folder.hpp"

namespace reprise {
namespace {

constexpr std::size_t hashed_chunk_bytes = std::size_t{64} << 10;
/// The extensions that a level's name may leave out. That of a mesh is not one, since a scene and
/// its mesh often share a name.
constexpr std::array<std::string_view, 4> level_extensions = {".json", snapshot_extension, ".gltf",
                                                              ".glb"};

/// Returns nothing if a file cannot be read. Sizes and times would miss a quick edit.
std::optional<std::uint64_t> hash_of_files(const std::vector<std::filesystem::path>& files) {
  std::uint64_t hash = 0;
  Bytes chunk(hashed_chunk_bytes);
  try {
    for (const std::filesystem::path& path : files) {
      const std::unique_ptr<InputFile> file = open_input(path);
      while (const std::size_t count = file->read(chunk))
        hash = record_checksum({}, std::span(chunk).first(count), hash);
    }
  } catch (const Error&) {
    return std::nullopt;
  }
  return hash;
}

/// Returns only the file itself if it is not well formed, which importing it will explain.
std::vector<std::filesystem::path> files_of_level(const std::filesystem::path& file) {
  try {
    std::vector<std::filesystem::path> files = files_named_by(file);
    files.insert(files.begin(), file);
    return files;
  } catch (const Error&) {
    return {file};
  }
}

/// `files_named_by` does not list the mesh files of a script.
bool may_name_more_files(const Level& level) {
  return level.script && std::ranges::any_of(level.script->script, [](const auto& entry) {
           return entry->command->action.AsCreateGeometry() != nullptr;
         });
}

std::string without_folder(std::string text, const std::filesystem::path& folder) {
  for (const std::filesystem::path& spelling : {resolve_links(folder), folder}) {
    const std::string prefix = printable((spelling / "").string());
    for (std::size_t at = 0; (at = text.find(prefix, at)) != std::string::npos;)
      text.erase(at, prefix.size());
  }
  return text;
}

}  // namespace

std::shared_ptr<const Level> LevelFolder::find(std::string_view name, std::uint32_t revision,
                                               const Build& build) const {
  check_hosted_name(name);
  if (options_.levels_folder.empty()) return nullptr;
  const std::optional<std::filesystem::path> file = file_of(name);
  if (!file) return nullptr;
  try {
    return load(*file, revision, build);
  } catch (const Error& error) {
    throw Error(
        error.code(), "",
        "the level " + excerpt(name) + ": " + without_folder(error.what(), options_.levels_folder));
  }
}

std::optional<std::filesystem::path> LevelFolder::file_of(std::string_view name) const {
  const std::filesystem::path& folder = options_.levels_folder;
  std::vector<std::string> entries;
  try {
    entries = system_disk().list(folder);
  } catch (const Error& error) {
    throw Error(ErrorCode::Io, "", "the folder of levels: " + error.cause());
  }
  std::erase_if(entries, [&](const std::string& entry) {
    const auto completes_name = [&](std::string_view extension) {
      return entry.size() == name.size() + extension.size() && has_extension(entry, extension);
    };
    return !entry.starts_with(name) ||
           (entry != name && std::ranges::none_of(level_extensions, completes_name)) ||
           is_directory(status_of(folder / entry));
  });
  if (entries.empty()) return std::nullopt;
  if (entries.size() == 1 || entries[0] == name) return folder / entries[0];
  throw Error(ErrorCode::InvalidValue, "",
              "both " + excerpt(entries[0]) + " and " + excerpt(entries[1]) +
                  " are levels of that name; give the name of one with its extension");
}

std::shared_ptr<const Level> LevelFolder::load(const std::filesystem::path& file,
                                               std::uint32_t revision, const Build& build) const {
  if (auto known = recall(file, revision);
      known && hash_of_files(known->files) == known->content_hash)
    return known->level;
  const FileKind kind = detect_file_kind(file);
  if (kind == FileKind::Snapshot)
    return std::make_shared<const Level>(Level{read_file(file, limits::max_snapshot_bytes), {}});
  if (kind == FileKind::Recording || kind == FileKind::Trace) {
    throw Error(ErrorCode::InvalidValue, "",
                std::string("is a ") + file_kind_name(kind) + ", not a scene or a snapshot");
  }

  // The files are hashed first, so that an edit during the build is noticed the next time.
  std::vector<std::filesystem::path> files = files_of_level(file);
  const std::optional<std::uint64_t> hash = hash_of_files(files);
  const ImportedScene imported = import_scene(file);
  for (const std::string& warning : imported.warnings) {
    options_.log(LogLevel::Warning, "level_approximated",
                 {{"file", file.filename().string()}, {"reason", warning}});
  }
  auto level = std::make_shared<const Level>(build(imported.scene));
  // The scene's size is a bound on that of the script.
  const std::size_t bytes =
      level->snapshot.size() + (level->script ? imported.scene.bytes().size() : 0);
  if (hash && !may_name_more_files(*level)) keep({std::move(files), revision, *hash, bytes, level});
  return level;
}

std::optional<LevelFolder::Built> LevelFolder::recall(const std::filesystem::path& file,
                                                      std::uint32_t revision) const {
  const std::lock_guard lock(mutex_);
  const auto found = std::ranges::find_if(built_, [&](const Built& built) {
    return built.files[0] == file && built.revision == revision;
  });
  if (found == built_.end()) return std::nullopt;
  built_.splice(built_.begin(), built_, found);
  return *found;
}

void LevelFolder::keep(Built built) const {
  const std::lock_guard lock(mutex_);
  std::size_t bytes = 0;
  built_.remove_if([&](const Built& other) {
    if (other.files[0] == built.files[0] && other.revision == built.revision) return true;
    return (bytes += other.bytes) > limits::max_kept_level_bytes;
  });
  built_.push_front(std::move(built));
}

}  // namespace reprise
