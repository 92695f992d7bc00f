#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "recording/log_format.hpp"
#include "reprise/replay/file.hpp"

struct ZSTD_CCtx_s;

namespace reprise {

/// Frames, compresses and checksums records. It does not look into them.
class LogWriter {
 public:
  /// Starts a new log by writing the magic number.
  explicit LogWriter(std::unique_ptr<OutputFile> file);
  /// Appends to a log that ends at `end`.
  LogWriter(std::unique_ptr<OutputFile> file, protocol::RecordPlace end);

  /// Hands the whole record to the file in one write. If that throws, the log's tail may be torn
  /// and nothing more may be appended.
  void append(protocol::RecordKind kind, std::span<const std::uint8_t> payload);
  void sync() { file_->sync(); }
  void commit() { file_->commit(); }

  /// Returns the position of the next record.
  protocol::RecordPlace place() const { return {offset_, checksum_}; }

 private:
  /// Fills `out`, sets the frame's compression and returns the stored size.
  std::size_t store(std::span<const std::uint8_t> payload, std::span<std::uint8_t> out,
                    LogFrame& frame);
  std::size_t store_in_stream(std::span<const std::uint8_t> payload, std::span<std::uint8_t> out);

  std::unique_ptr<OutputFile> file_;
  std::vector<std::uint8_t> record_;
  std::shared_ptr<ZSTD_CCtx_s> stream_;
  bool stream_open_ = false;
  std::vector<std::uint8_t> last_streamed_;
  std::uint64_t offset_ = log_magic.size();
  std::uint64_t checksum_ = 0;
};

}  // namespace reprise
