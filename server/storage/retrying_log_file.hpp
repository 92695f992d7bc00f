#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>

#include "reprise/replay/file.hpp"
#include "worlds/host_context.hpp"

namespace reprise {

/// How far a recording goes, in ticks and in bytes.
struct LogExtent {
  std::uint64_t tick = 0;
  std::uint64_t bytes = 0;
};

/// The file of one recording, in the form of the Disk that a Recorder writes to. It carries out the
/// server's sync policy, and keeps bytes in memory until they are synced. `retry` writes what a
/// failed write has left out and what a failed sync may have dropped, so the recording goes on
/// without a gap. It must be owned by a shared_ptr, and outlive the output files that it opens.
class RetryingLogFile final : public Disk, public std::enable_shared_from_this<RetryingLogFile> {
 public:
  using SyncListener = std::function<void(LogExtent)>;

  RetryingLogFile(const HostContext& context, Disk& disk) : context_(context), disk_(disk) {}

  /// Returns why the file lacks something that was written, or may not have been synced.
  std::optional<Error> fault() const;
  /// Tries to write and sync what is held in memory. Returns whether the fault is over.
  bool retry();
  /// Syncs the file, and retries once if there is a fault. Returns whether there is none.
  bool sync();
  /// Returns whether the file has been created, which a fault can put off.
  bool is_created() const { return is_created_; }

  /// Makes `open_append` write the bytes from `offset` on again, since a sync of them may have
  /// failed in an earlier process.
  void distrust_from(std::uint64_t offset);
  /// Notes that all the records up to this tick have been written.
  void note_tick(std::uint64_t tick);
  /// Has the listener told, on any thread, how far the file is synced. Once this returns, an
  /// earlier listener is not called any more.
  void set_sync_listener(SyncListener listener);

  /// Runs `action`, and returns the bytes that it writes. Meanwhile the file is not written, synced
  /// or cut.
  Bytes divert(const std::function<void()>& action);

  /// The mode must be CreateNew. Of its failures, only AlreadyExists is thrown.
  std::unique_ptr<OutputFile> open_output(const std::filesystem::path& path,
                                          WriteMode mode) override;
  std::unique_ptr<OutputFile> open_append(const std::filesystem::path& path,
                                          std::uint64_t kept_bytes) override;

  std::unique_ptr<InputFile> open_input(const std::filesystem::path& path) override {
    return disk_.open_input(path);
  }
  bool remove(const std::filesystem::path& path) override { return disk_.remove(path); }
  void rename(const std::filesystem::path& from, const std::filesystem::path& to) override {
    disk_.rename(from, to);
  }
  void create_folder(const std::filesystem::path& path) override { disk_.create_folder(path); }
  std::vector<std::string> list(const std::filesystem::path& folder) override {
    return disk_.list(folder);
  }

 private:
  class File;

  void write(std::span<const std::uint8_t> bytes);
  void keep(std::span<const std::uint8_t> bytes, bool is_written);
  void forget_before(std::uint64_t offset);
  /// Syncs what is written, and returns whether it could. It does not end a fault.
  bool try_sync();
  /// Schedules a sync at the clock's next multiple of the interval, or at once if that is zero.
  void schedule_sync(Duration interval);
  void sync_in_background(bool is_urgent);
  void reopen();
  /// Returns how far it has got, which is as far as the file was written.
  LogExtent rewrite_unsynced();
  void note_synced(LogExtent extent);
  void set_fault(const Error& error);

  HostContext context_;
  Disk& disk_;
  std::filesystem::path path_;
  bool is_created_ = false;
  /// It is set during `divert`.
  std::optional<Bytes> diverted_;

  /// This is held while the file is synced or reopened, because the system reports a failed sync
  /// only once. It guards the two members below, and is taken before `mutex_`.
  std::mutex sync_mutex_;
  SyncListener sync_listener_;
  bool may_have_dropped_ = false;

  /// Guards the members below, which the background sync shares.
  mutable std::mutex mutex_;
  std::shared_ptr<OutputFile> file_;
  std::optional<Error> fault_;
  /// The end of the last complete write, and what is known to be on the disk.
  LogExtent written_;
  LogExtent synced_;
  /// The log's bytes from `kept_offset_` to its end, whether they are written or not.
  Bytes kept_;
  std::uint64_t kept_offset_ = 0;
  bool is_sync_scheduled_ = false;
  bool is_sync_urgent_ = false;
};

}  // namespace reprise
