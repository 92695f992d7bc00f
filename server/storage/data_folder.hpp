#pragma once

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "matches/desync_files.hpp"
#include "platform/paths.hpp"
#include "reprise/protocol/hosting_generated.h"
#include "reprise/replay/file.hpp"
#include "reprise/world.hpp"
#include "storage/live_names.hpp"
#include "storage/segment_id.hpp"

namespace reprise {

/// Returns whether `name` may name a world, a recording or a stored snapshot. Such a name is safe
/// in a log, and as a file's name.
bool is_hosted_name(std::string_view name);
/// Throws Error unless it may.
void check_hosted_name(std::string_view name);

/// What an operator is told about a world's file that does not match its checksum.
inline constexpr const char* edited_file_advice = "if you edited it, delete the key checksum";

/// Whether a write may take the room that the data folder keeps for a full disk.
enum class Urgency : std::uint8_t { Ordinary, UseReserve };

/// Says how much of a world's running recording was on the disk at some time. A recording that now
/// holds less has not merely lost its unsynced end.
struct SyncMark {
  SegmentId id;
  std::uint64_t tick = 0;
  std::uint64_t bytes = 0;
};

class FolderCensus;

/// The only place on disk that clients reach. It turns names into paths and follows no link.
/// Errors cite the name, never the path. Any thread may call it.
class DataFolder {
 public:
  /// Creates the folder if it is missing. Without a `disk` it is the operating system's, and is
  /// locked against other servers.
  DataFolder(std::filesystem::path folder, Disk* disk);

  Disk& disk() const { return disk_; }

  /// Returns the names of the recordings.
  std::vector<std::string> recordings() const;
  bool has_recording(std::string_view name) const;
  /// Returns the path for a new segment of a world. Throws Error if the name is bad or taken, if
  /// another world has lost a recording of that name, or if the segment starts a series of which
  /// an earlier run has left segments.
  std::filesystem::path new_recording_path(const SegmentId& id, const std::string& world) const;
  /// Returns a world other than `world` whose file or sync mark names the recording.
  std::optional<std::string> other_claimant(const std::string& recording,
                                            const std::string& world) const;
  /// Returns the worlds whose file or sync mark names a recording of this series.
  std::set<std::string> claimants_in_series(const std::string& series) const;
  /// Returns the path of a recording. Throws Error unless it exists.
  std::filesystem::path recording_path(std::string_view name) const;
  /// Throws Error unless the recording exists.
  std::unique_ptr<InputFile> open_recording(std::string_view name) const;
  /// Removes a recording if it can, and returns whether it is gone. It throws nothing, since a file
  /// that stays only takes up its name.
  bool remove_recording(std::string_view name) const;
  /// Returns the lineages of which a world writes a segment.
  LiveNames& running_lineages() const { return running_lineages_; }
  /// Returns the recordings that are being written. Each is there before its file exists.
  LiveNames& running_recordings() const { return running_recordings_; }

  /// Returns the path of a file in the folder `arrivals`, where a recording grows while another
  /// server sends it. Each call gives another.
  std::filesystem::path new_arrival_path() const;
  /// Returns whether the file is gone. It throws nothing.
  bool remove_if_possible(const std::filesystem::path& path) const;
  /// Removes what a crash has left in that folder. It is for the server's start.
  void clear_arrivals() const;
  /// Throws Error if a new recording of this world could not have that name.
  void check_free_recording(const std::string& name, const std::string& world) const;
  /// Makes a file that is synced the recording of that name, which must be free.
  void install_recording(const std::filesystem::path& file, const std::string& name,
                         const std::string& world) const;

  // A note is a small JSON file in a subfolder, under the name of a world. These four throw Error.
  std::vector<std::string> note_names(const char* subfolder) const;
  /// Returns nothing if there is no such note.
  std::optional<std::string> read_note(const char* subfolder, std::string_view name) const;
  /// Writes or replaces a note, and waits until it would survive a power cut.
  void write_note(const char* subfolder, std::string_view name, std::string_view text) const;
  void remove_note(const char* subfolder, std::string_view name) const;
  /// Removes the files that a crash has left half written in a subfolder. It is for the server's
  /// start.
  void remove_leftovers(const char* subfolder) const;

  Bytes read_snapshot(std::string_view name) const;
  void write_snapshot(std::string_view name, std::span<const std::uint8_t> snapshot,
                      bool may_replace) const;

  /// Returns the names of the worlds' files, which need not be valid ones. It moves side files to
  /// the new name of a renamed world, and removes what crashes and deleted worlds have left. It is
  /// for the server's start, before any world runs.
  std::vector<std::string> worlds() const;
  /// Returns the same names at any time, and changes nothing.
  std::vector<std::string> world_names() const;
  bool has_world_file(std::string_view world) const;
  /// Returns the census that all recoveries share. The first call takes it.
  std::shared_ptr<const FolderCensus> census() const;
  /// Reads a world's file, and corrects a flipped bit. Throws Error if its checksum is still wrong.
  protocol::WorldFileT read_world_file(std::string_view world) const;
  protocol::WorldFileT read_world_file(std::string_view world, bool& is_corrected) const;
  void write_world_file(std::string_view world, const protocol::WorldFileT& content,
                        Urgency urgency = Urgency::Ordinary) const;
  /// Removes a world's file, and then its side files.
  void remove_world_file(std::string_view world) const;
  /// Removes a world's hold, sync mark and spare copy if it can.
  void remove_side_files(std::string_view world) const;
  /// Sets some room aside for Urgency::UseReserve, if the disk has it. It throws nothing.
  void keep_reserve() const;

  // These five throw nothing when the disk fails, since a world runs without these files.
  std::optional<SyncMark> read_sync_mark(std::string_view world) const;
  void write_sync_mark(std::string_view world, const SyncMark& mark) const;
  /// Copies the first bytes of a world's running recording, which hold its only copy of the
  /// geometry, unless the spare copy has them already.
  void keep_spare_start(std::string_view world, const std::string& recording,
                        std::uint64_t start_bytes) const;
  /// Returns no bytes unless the spare copy is sound and of this recording.
  Bytes read_spare_start(std::string_view world, const std::string& recording) const;
  /// Makes both files survive a power cut, for a hold that rests on them.
  void sync_side_files(std::string_view world) const;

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
  /// The recordings that each world's files last named.
  using Claims = std::map<std::string, std::set<std::string>>;

  static constexpr const char* worlds_folder = "worlds";
  static constexpr std::string_view mark_extension = ".synced";
  static constexpr std::string_view spare_extension = ".spare";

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
  void make_subfolder(const char* name) const;
  /// Returns no names if there is no such subfolder.
  std::vector<std::string> entries_of(const char* subfolder) const;
  Bytes read_whole(const std::filesystem::path& path, std::size_t max_bytes) const;
  void replace(const std::filesystem::path& path, std::span<const std::uint8_t> bytes) const;
  void replace_in_worlds(const std::filesystem::path& path, std::string_view text,
                         Urgency urgency) const;
  void fill_reserve() const;
  void check_no_run_remains(const std::string& series) const;
  std::set<std::string> claimed_recordings(const std::string& world) const;
  /// Reads the claims if this is the first call. `claims_mutex_` must be held.
  Claims& claims() const;
  /// Returns the names that have side files, but no world's file.
  std::set<std::string> orphaned_names() const;
  void follow_renames() const;
  void check_desync_limits(const DesyncFiles& files, std::uint64_t max_bytes) const;

  std::filesystem::path folder_;
  Disk& disk_;
  std::optional<FolderLock> lock_;
  /// This is held from finding a snapshot's name free until the name is taken.
  mutable std::mutex snapshot_mutex_;
  mutable std::mutex reserve_mutex_;
  mutable std::mutex desync_mutex_;
  mutable std::mutex census_mutex_;
  mutable std::shared_ptr<const FolderCensus> census_;
  mutable std::mutex claims_mutex_;
  mutable std::optional<Claims> claims_;
  mutable std::atomic<std::uint64_t> arrivals_ = 0;
  mutable LiveNames running_lineages_;
  mutable LiveNames running_recordings_;
};

}  // namespace reprise
