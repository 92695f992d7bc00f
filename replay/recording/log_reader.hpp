#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "recording/log_format.hpp"
#include "reprise/replay/file.hpp"
#include "reprise/replay/recording_fault.hpp"

struct ZSTD_DCtx_s;

namespace reprise {

struct LogRecord {
  protocol::RecordKind kind = protocol::RecordKind::Header;
  protocol::RecordPlace place;
  /// The decompressed payload, aligned to 8 bytes. It is valid until the next record is read.
  std::span<const std::uint8_t> payload;
};

/// Reads a log's records in order, holding one at a time. Throws RecordingFault.
class LogReader {
 public:
  /// Starts at the beginning of the file, and checks the magic number.
  explicit LogReader(std::shared_ptr<const InputFile> file);
  /// Starts at a record that shares its compression with no earlier one, and takes the file to end
  /// at `end_offset`.
  LogReader(std::shared_ptr<const InputFile> file, protocol::RecordPlace start,
            std::uint64_t end_offset);

  /// Returns the next record, or nothing if the file ends between two records.
  std::optional<LogRecord> next();

  /// Returns the position of the next record.
  protocol::RecordPlace place() const { return {offset_, checksum_}; }

 private:
  /// Returns bytes of the file, which are valid until the next call. Throws if the file ends first.
  std::span<const std::uint8_t> fetch(std::uint64_t offset, std::size_t size);
  LogFrame read_frame();
  void decompress(protocol::Compression compression, std::span<const std::uint8_t> stored);
  void decompress_from_stream(std::span<const std::uint8_t> stored, bool starts);

  std::shared_ptr<const InputFile> file_;
  std::uint64_t end_offset_;
  /// The bytes from `window_offset_` on, read ahead to spare system calls.
  std::vector<std::uint8_t> window_;
  std::uint64_t window_offset_ = 0;
  std::vector<std::uint8_t> payload_;
  std::shared_ptr<ZSTD_DCtx_s> stream_;
  bool stream_open_ = false;
  std::vector<std::uint8_t> last_streamed_;
  std::uint64_t offset_ = 0;
  std::uint64_t checksum_ = 0;
};

}  // namespace reprise
