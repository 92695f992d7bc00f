#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "recording/log_format.hpp"
#include "reprise/replay/file.hpp"

namespace reprise {

struct FoundRecord {
  protocol::RecordKind kind = protocol::RecordKind::Header;
  protocol::RecordPlace place;
  std::uint64_t end_offset = 0;
};

/// Finds the intact records among damaged bytes. Checking a record needs only the checksum that the
/// frame before it states, so the search can resynchronise after any valid frame.
class LogSearch {
 public:
  explicit LogSearch(const InputFile& file);

  /// Continues the search at an offset, which must not be before the last record found.
  void skip_to(std::uint64_t offset);
  /// Returns nothing at the end of the file, or once too many bytes have been read for records that
  /// turned out invalid.
  std::optional<FoundRecord> next();
  bool gave_up() const { return wasted_bytes_ > max_wasted_bytes_; }

 private:
  /// Returns the frame at the start of `bytes`, if it is valid and its record fits in the file.
  std::optional<LogFrame> frame_in(std::span<const std::uint8_t> bytes, std::uint64_t offset) const;
  std::optional<LogFrame> verified_frame_at(const protocol::RecordPlace& place);
  bool resynchronise();

  const InputFile& file_;
  std::uint64_t offset_ = 0;
  /// The checksum that the frame before `offset_` states. It is absent while the search is out of
  /// sync.
  std::optional<std::uint64_t> checksum_;
  std::vector<std::uint8_t> window_;
  std::uint64_t window_offset_ = 0;
  std::vector<std::uint8_t> stored_;
  std::uint64_t wasted_bytes_ = 0;
  std::uint64_t max_wasted_bytes_;
};

}  // namespace reprise
