#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <mutex>
#include <optional>

#include "reprise/replay/file.hpp"
#include "worlds/host_context.hpp"

namespace reprise {

/// The file of one recording, in the form of the Disk that a Recorder writes to. A write that fails
/// is kept in memory, with all that follow, until `retry` writes them, so the recording goes on
/// without a gap once there is room. It also carries out the server's sync policy. It must be owned
/// by a shared_ptr, and outlive the one output file that it opens.
class RetryingLogFile final : public Disk, public std::enable_shared_from_this<RetryingLogFile> {
 public:
  RetryingLogFile(const HostContext& context, Disk& disk) : context_(context), disk_(disk) {}

  /// Returns why the file lacks something that was written, or may not have been synced.
  std::optional<Error> fault() const;
  /// Tries to write what is held in memory. Returns whether the fault is over.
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
  /// Returns the file. Throws the fault, if there is one that a retry does not end.
  OutputFile& healthy_file();
  void schedule_sync();
  void sync_in_background();
  void set_fault(const Error& error);

  HostContext context_;
  Disk& disk_;
  std::filesystem::path path_;
  /// The size of the file up to the end of its last complete write.
  std::uint64_t size_ = 0;
  Bytes unwritten_;

  /// Guards the members below, which the background sync shares.
  mutable std::mutex mutex_;
  std::shared_ptr<OutputFile> file_;
  std::optional<Error> fault_;
  bool is_sync_scheduled_ = false;
};

}  // namespace reprise
