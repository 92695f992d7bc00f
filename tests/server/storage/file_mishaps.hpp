// What a failing medium or an operator does to the data folder while the server is down.
#pragma once

#include <array>
#include <random>
#include <set>

#include "recording/log_search.hpp"
#include "recording/rebuild.hpp"
#include "recording/recording_outline.hpp"
#include "server/storage/fault_counts.hpp"
#include "storage/data_folder.hpp"
#include "support/fake_disk.hpp"

namespace reprise {

/// What a mishap excuses in one world. It is judged from the files as they were before it.
struct Mishap {
  std::string world;
  bool may_lose_ticks = false;
  bool may_leave_no_state = false;
  bool is_stale = false;
};

class FileMishaps {
 public:
  /// Each mishap is counted, and noted in `log`.
  FileMishaps(FakeDisk& disk, std::mt19937_64& random, FaultCounts& counts, std::string& log)
      : disk_(disk), folder_("data", &disk), random_(random), counts_(counts), log_(log) {}

  /// Keeps a world's file, to be copied or restored when it is stale.
  void back_up() {
    const std::string world = any_world();
    if (disk_.exists(file_of(world))) backups_.try_emplace(world, disk_.content(file_of(world)));
  }

  Mishap cause_one(bool is_after_clean_stop) {
    mishap_ = {any_world()};
    if (!disk_.exists(file_of(mishap_.world))) return {};
    latest_ = latest_segment();
    const std::uint64_t kind = random_() % 10;
    if (is_after_clean_stop && kind % 3 == 0) {
      // After a crash, a file that lacks only its last ticks is just what a power cut leaves.
      shorten();
    } else if (kind < 2) {
      flip(latest_);
    } else if (kind < 4) {
      flip(any_file());
    } else if (kind < 6) {
      scramble();
    } else if (kind == 6) {
      lose(random_() % 3 == 0 ? latest_ : any_file());
    } else if (kind == 7) {
      copy();
    } else if (kind >= 8 && backups_.contains(mishap_.world)) {
      note("stale files", file_of(mishap_.world));
      disk_.put(file_of(mishap_.world), backups_.at(mishap_.world));
      mishap_.is_stale = true;
    }
    return mishap_;
  }

  /// Notes the running segments in which a power cut has left sound records behind a hole.
  void note_holes() {
    for (const char* world : {"stepped", "running"}) {
      if (!disk_.exists(file_of(world))) continue;
      const std::string path = "data/" + folder_.read_world_file(world).recording + ".rpl";
      if (!disk_.exists(path) || damaged_.contains(path)) continue;
      const RecordingOutline outline = scan_outline(disk_.open_input(path));
      if (!outline.fault) continue;
      LogSearch search(*outline.file);
      search.skip_to(outline.fault->offset());
      if (!search.next() && claimed_end_checksum(*outline.file) == 0) continue;
      note("holes before sound records", path, outline.fault->offset());
      has_harmed_recordings_ = true;
      damaged_[path] = disk_.content(path);
    }
  }

  /// Puts the last recording that was harmed back as it was.
  void undo() {
    disk_.put(latest_, before_harm_);
    damaged_.erase(latest_);
  }

  void check_untouched() const {
    for (const auto& [path, bytes] : damaged_) {
      require(disk_.exists(path) && disk_.content(path) == bytes, path + " has been touched");
    }
  }

  bool has_harmed_recordings() const { return has_harmed_recordings_; }

 private:
  static std::string file_of(const std::string& world) { return "data/worlds/" + world + ".json"; }
  std::string any_world() { return random_() % 2 == 0 ? "stepped" : "running"; }

  void note(const std::string& kind, const std::string& path, std::size_t offset = 0) {
    ++counts_[kind];
    log_ += kind + ": " + path + " at " + std::to_string(offset) + "\n";
  }

  std::string any_file() {
    const std::string parent = random_() % 2 == 0 ? "data/" : "data/worlds/";
    const std::vector<std::string> names = disk_.list(parent);
    const std::string path = parent + names.at(random_() % names.size());
    return disk_.exists(path) ? path : latest_;
  }

  std::string latest_segment() const {
    const std::string named = folder_.read_world_file(mishap_.world).recording;
    return "data/" + named + ".rpl";
  }

  bool is_latest_of_a_world(const std::string& path) {
    for (const char* world : {"stepped", "running"}) {
      if (!disk_.exists(file_of(world))) continue;
      if (path != "data/" + folder_.read_world_file(world).recording + ".rpl") continue;
      mishap_.world = world;
      latest_ = path;
      return true;
    }
    return false;
  }

  /// Returns the layout of a recording that is about to be harmed, unless it has no state anyway.
  std::optional<RecordingOutline> note_harm(const std::string& path) {
    has_harmed_recordings_ = true;
    before_harm_ = disk_.content(path);
    try {
      RecordingOutline outline = scan_outline(disk_.open_input(path));
      if (!outline.index.keyframes.empty()) return outline;
    } catch (const RecordingFault&) {
      return std::nullopt;
    }
    return std::nullopt;
  }

  static std::uint64_t sound_bytes(const RecordingOutline& outline) {
    return outline.fault ? outline.fault->offset() : outline.file->size();
  }

  /// Returns whether a power cut has spared the world's copy of its segment's start.
  bool has_spare() const {
    const std::string recording = std::filesystem::path(latest_).stem().string();
    return !folder_.read_spare_start(mishap_.world, recording).empty();
  }

  void flip(const std::string& path) {
    const std::size_t size = disk_.content(path).size();
    // Nothing writes a copy again, so its flips would add up.
    if (size == 0 || (copies_.contains(path) && !flipped_copies_.insert(path).second)) return;
    const std::size_t offset = random_() % size;
    note("flipped bits", path, offset);
    const bool is_latest = is_latest_of_a_world(path);
    const auto outline = path.ends_with(".rpl") ? note_harm(path) : std::nullopt;
    Bytes bytes = disk_.content(path);
    bytes[offset] ^= static_cast<std::uint8_t>(1U << random_() % 8);
    disk_.put(path, bytes);
    const bool is_in_torn_tail = outline && offset >= sound_bytes(*outline);
    // No checksum covers half a record, so wrong bytes there could have been a tick.
    mishap_.may_lose_ticks = is_latest && is_in_torn_tail;
    const bool is_used = is_latest || (outline && !outline->fault);
    if (damaged_.contains(path) || (is_used && !is_in_torn_tail)) damaged_[path] = bytes;
  }

  void scramble() {
    const RecordingOutline outline = note_harm(latest_).value();
    Bytes bytes = before_harm_;
    const std::size_t start = random_() % sound_bytes(outline);
    const std::size_t end = std::min<std::size_t>(start + 2 + random_() % 40, sound_bytes(outline));
    note("scrambled ranges", latest_, start);
    for (std::size_t i = start; i < end; ++i) bytes[i] = bytes[i] == 0xa5 ? 0x5a : 0xa5;
    disk_.put(latest_, bytes);
    damaged_[latest_] = bytes;

    // A keyframe is found again if the frame before it, which holds its seed, is intact.
    std::uint64_t previous_record = 0;
    std::uint64_t needed_from = 0;
    std::uint64_t start_bytes = 0;
    LogReader log(outline.file);
    while (log.place().offset() < sound_bytes(outline)) {
      const LogRecord record = log.next().value();
      if (record.kind == protocol::RecordKind::Keyframe) needed_from = previous_record;
      if (record.kind == protocol::RecordKind::Keyframe && start_bytes == 0) {
        start_bytes = log.place().offset();
      }
      previous_record = record.place.offset();
    }
    mishap_.may_leave_no_state = start < start_bytes && !has_spare();
    mishap_.may_lose_ticks = end > needed_from && (end > start_bytes || !has_spare());
  }

  void lose(const std::string& path) {
    // A world without its file has been deleted on purpose.
    if (path.ends_with(".json") && !copies_.contains(path)) return;
    note("lost files", path);
    if (path.ends_with(".rpl")) note_harm(path);
    mishap_.may_lose_ticks = is_latest_of_a_world(path);
    mishap_.may_leave_no_state = mishap_.may_lose_ticks && !has_spare();
    if (path.ends_with(".synced")) {
      // Without its mark, a hole that a power cut has left counts as damage.
      mishap_.world = std::filesystem::path(path).stem().string();
      const Bytes bytes =
          disk_.exists(file_of(mishap_.world)) ? disk_.content(latest_segment()) : Bytes();
      mishap_.may_lose_ticks = rebuild_world(memory_input(bytes), {}, {}).blocking_hole.has_value();
    }
    disk_.lose(path);
    damaged_.erase(path);
  }

  void copy() {
    const std::array<std::string, 3> names = {"a", mishap_.world + ".bak", "z"};
    const std::string path = file_of(names.at(random_() % names.size()));
    const bool is_stale = backups_.contains(mishap_.world) && random_() % 2 == 0;
    disk_.put(path, is_stale ? backups_.at(mishap_.world) : disk_.content(file_of(mishap_.world)));
    note("copied files", path);
    copies_.insert(path);
  }

  void shorten() {
    const RecordingOutline whole = note_harm(latest_).value();
    Bytes bytes = before_harm_;
    bytes.resize(random_() % bytes.size());
    disk_.put(latest_, bytes);
    note("shortened files", latest_, bytes.size());
    const Bytes original = before_harm_;
    const std::optional<RecordingOutline> left = note_harm(latest_);
    before_harm_ = original;
    mishap_.may_lose_ticks = !left || left->last_tick < whole.last_tick;
    mishap_.may_leave_no_state = !left && !has_spare();
    if (mishap_.may_lose_ticks) damaged_[latest_] = bytes;
  }

  FakeDisk& disk_;
  DataFolder folder_;
  std::mt19937_64& random_;
  FaultCounts& counts_;
  std::string& log_;

  Mishap mishap_;
  /// The path of the segment that the mishap's world was writing.
  std::string latest_;
  Bytes before_harm_;
  std::map<std::string, Bytes> backups_;
  std::set<std::string> copies_;
  std::set<std::string> flipped_copies_;
  bool has_harmed_recordings_ = false;
  /// The damaged recordings, as they must stay.
  std::map<std::string, Bytes> damaged_;
};

}  // namespace reprise
