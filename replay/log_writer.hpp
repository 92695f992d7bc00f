#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "log_format.hpp"
#include "reprise/replay/file.hpp"

namespace reprise {

/// Frames, compresses and checksums records. It does not look into them.
class LogWriter {
 public:
  /// Writes the magic.
  explicit LogWriter(std::unique_ptr<OutputFile> file);

  /// Hands the whole record to the file in one write. If that throws, the log's tail may be torn
  /// and nothing more may be appended.
  void append(protocol::RecordKind kind, std::span<const std::uint8_t> payload);
  void commit() { file_->commit(); }

  /// Where the next record will be.
  protocol::RecordPlace place() const { return {offset_, checksum_}; }

 private:
  std::unique_ptr<OutputFile> file_;
  std::vector<std::uint8_t> record_;
  std::uint64_t offset_ = log_magic.size();
  std::uint64_t checksum_ = 0;
};

}  // namespace reprise
