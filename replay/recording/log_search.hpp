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

/// Finds the records that pass their checksum among damaged bytes. The chain needs only the
/// checksum that the frame before states, so it can be picked up after any frame that is whole.
class LogSearch {
 public:
  explicit LogSearch(const InputFile& file);

  /// Goes on at an offset that is not before the last record found.
  void skip_to(std::uint64_t offset);
  /// Nothing at the file's end, or once false leads have cost too much.
  std::optional<FoundRecord> next();
  bool gave_up() const { return wasted_bytes_ > max_wasted_bytes_; }

 private:
  /// Nothing unless a frame is there whose record fits the file.
  std::optional<LogFrame> frame_in(std::span<const std::uint8_t> bytes, std::uint64_t offset) const;
  std::optional<LogFrame> sound_frame_at(const protocol::RecordPlace& place);
  bool find_lead();

  const InputFile& file_;
  std::uint64_t offset_ = 0;
  /// What the frame before `offset_` states, while the chain is held.
  std::optional<std::uint64_t> checksum_;
  std::vector<std::uint8_t> window_;
  std::uint64_t window_offset_ = 0;
  std::vector<std::uint8_t> stored_;
  std::uint64_t wasted_bytes_ = 0;
  std::uint64_t max_wasted_bytes_;
};

}  // namespace reprise
