#pragma once

#include <cstdint>
#include <filesystem>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "matches/desync_files.hpp"
#include "platform/paths.hpp"
#include "reprise/protocol/hosting_generated.h"
#include "reprise/replay/file.hpp"
#include "reprise/world.hpp"

namespace reprise {

/// Throws Error unless `name` may name a world, a recording or a stored snapshot. Such a name is
/// safe in a log, and as a file's name.
void check_hosted_name(std::string_view name);

/// Whether a write may take the room that the data folder keeps for a full disk.
enum class Urgency : std::uint8_t { Ordinary, UseReserve };

/// The only place on disk that clients reach. It turns names into paths and follows no link.
/// Errors cite the name, never the path. Any thread may call it.
class DataFolder {
 public:
  /// Creates the folder if it is missing. Without a `disk` it is the operating system's, and is
  /// locked against other servers.
  DataFolder(std::filesystem::path folder, Disk* disk);

  Disk& disk() const { return disk_; }

  bool has_recording(std::string_view name) const;
  /// Returns the path for a new recording. Throws Error if the name is bad or taken.
  std::filesystem::path new_recording_path(std::string_view name) const;
  /// Returns the path of a recording. Throws Error unless it exists.
  std::filesystem::path recording_path(std::string_view name) const;
  /// Removes a recording if it can. It throws nothing, since a file that stays only takes up its
  /// name.
  void remove_recording(std::string_view name) const;
  /// Copies a recording's last bytes to a file of their own, and returns its name.
  std::string keep_recording_tail(std::string_view name, std::uint64_t tail_bytes) const;

  Bytes read_snapshot(std::string_view name) const;
  void write_snapshot(std::string_view name, std::span<const std::uint8_t> snapshot,
                      bool may_replace) const;

  /// Returns the names of the worlds that have a file.
  std::vector<std::string> worlds() const;
  protocol::WorldFileT read_world_file(std::string_view world) const;
  void write_world_file(std::string_view world, const protocol::WorldFileT& content,
                        Urgency urgency = Urgency::Ordinary) const;
  /// Removes a world's file and its hold.
  void remove_world_file(std::string_view world) const;
  /// Sets some room aside for Urgency::UseReserve, if the disk has it. It throws nothing.
  void keep_reserve() const;

  /// Returns the path of the file whose one line says why a world is held.
  std::filesystem::path hold_path(std::string_view world) const;
  /// Returns that line without its end, or nothing if the world has no such file.
  std::optional<std::string> read_hold(std::string_view world) const;
  void write_hold(std::string_view world, std::string_view text) const;
  void remove_hold(std::string_view world) const;

  /// Writes a report to the folder `desyncs`. Throws Error (LimitExceeded) if the folder would then
  /// hold more than `max_bytes`, or more than the share of the report's world or player.
  void write_desync_report(const DesyncFiles& files, std::uint64_t max_bytes) const;

 private:
  enum class Entry : std::uint8_t { Absent, File, Other };

  /// Runs `action`, and puts `subject` in the place of the path that an Error names.
  template <class Action>
  static decltype(auto) with_error_subject(const std::string& subject, Action action) {
    try {
      return action();
    } catch (const Error& error) {
      throw Error(error.code(), "", subject + ": " + error.cause());
    }
  }

  std::filesystem::path path_of(std::string_view name, std::string_view extension,
                                const char* subfolder = nullptr) const;
  Entry entry_at(const std::filesystem::path& path) const;
  /// Returns 0 for anything but a file that can be read.
  std::uint64_t size_of(const std::filesystem::path& path) const;
  void remove_if_possible(const std::filesystem::path& path) const;
  void make_subfolder(const char* name) const;
  Bytes read_whole(const std::filesystem::path& path, std::size_t max_bytes) const;
  void replace(const std::filesystem::path& path, std::span<const std::uint8_t> bytes) const;
  void replace_in_worlds(const std::filesystem::path& path, std::string_view text,
                         Urgency urgency) const;
  void fill_reserve() const;
  void check_desync_limits(const DesyncFiles& files, std::uint64_t max_bytes) const;

  std::filesystem::path folder_;
  Disk& disk_;
  std::optional<FolderLock> lock_;
  /// This is held from finding a snapshot's name free until the name is taken.
  mutable std::mutex snapshot_mutex_;
  mutable std::mutex reserve_mutex_;
  mutable std::mutex desync_mutex_;
};

}  // namespace reprise
