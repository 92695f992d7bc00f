#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "log_format.hpp"
#include "reprise/replay/file.hpp"
#include "reprise/replay/recording_fault.hpp"

namespace reprise {

struct LogRecord {
  protocol::RecordKind kind = protocol::RecordKind::Header;
  protocol::RecordPlace place;
  /// Decompressed, and at a multiple of 8 in memory. Lasts until the next record is read.
  std::span<const std::uint8_t> payload;
};

/// Reads a log from its start, holding one record at a time. Throws RecordingFault.
class LogReader {
 public:
  /// Reads the magic.
  explicit LogReader(std::unique_ptr<InputFile> file);

  /// Nothing if the file ends between two records.
  std::optional<LogRecord> next();

  /// Where the next record would be.
  protocol::RecordPlace place() const { return {offset_, checksum_}; }
  std::uint64_t file_bytes() const { return file_->size(); }

 private:
  LogFrame read_frame();
  void decompress();

  std::unique_ptr<InputFile> file_;
  std::vector<std::uint8_t> stored_;
  std::vector<std::uint8_t> expanded_;
  std::uint64_t offset_ = 0;
  std::uint64_t checksum_ = 0;
};

}  // namespace reprise
