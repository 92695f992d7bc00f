#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <mutex>
#include <optional>

#include "reprise/replay/file.hpp"
#include "worlds/host_context.hpp"

namespace reprise {

/// The disk as one recording sees it. A write that fails is kept in memory, with all that follow,
/// until `retry` gets them out, so the recording goes on without a gap once there is room. It also
/// carries out the server's sync policy.
///
/// It must be owned by a shared_ptr, and outlive the one output file that it opens.
class RetryingLogFile final : public Disk, public std::enable_shared_from_this<RetryingLogFile> {
 public:
  RetryingLogFile(const HostContext& context, Disk& disk) : context_(context), disk_(disk) {}

  /// Why the file lacks something that was written, or may not have been synced.
  std::optional<Error> fault() const;
  /// Returns whether the fault is over.
  bool retry();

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
  void write_through(std::span<const std::uint8_t> bytes);
  /// Throws the fault, unless a retry ends it.
  OutputFile& healthy_file();
  void schedule_sync();
  void sync_in_background();
  void set_fault(const Error& error);

  HostContext context_;
  Disk& disk_;
  std::filesystem::path path_;
  /// Of the file, up to its last whole write.
  std::uint64_t size_ = 0;
  Bytes unwritten_;

  /// Guards the members below, which the background sync shares.
  mutable std::mutex mutex_;
  std::shared_ptr<OutputFile> file_;
  std::optional<Error> fault_;
  bool is_sync_scheduled_ = false;
};

}  // namespace reprise
