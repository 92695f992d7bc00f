#include "recording/log_search.hpp"

#include <algorithm>

#include "reprise/limits.hpp"

namespace reprise {
namespace {

constexpr std::size_t search_window_bytes = std::size_t{64} << 10;

}  // namespace

LogSearch::LogSearch(const InputFile& file)
    : file_(file), max_wasted_bytes_(file.size() * limits::max_salvage_passes) {}

void LogSearch::skip_to(std::uint64_t offset) {
  offset_ = offset;
  checksum_.reset();
}

std::optional<FoundRecord> LogSearch::next() {
  while (checksum_ || resynchronise()) {
    const protocol::RecordPlace place = {offset_, *checksum_};
    checksum_.reset();
    if (const std::optional<LogFrame> frame = verified_frame_at(place)) {
      offset_ += log_frame_bytes + frame->stored_bytes;
      checksum_ = frame->checksum;
      return FoundRecord{frame->kind, place, offset_};
    }
  }
  return std::nullopt;
}

std::optional<LogFrame> LogSearch::frame_in(std::span<const std::uint8_t> bytes,
                                            std::uint64_t offset) const {
  if (bytes.size() < log_frame_bytes) return std::nullopt;
  LogFrameBytes frame_bytes = {};
  std::ranges::copy(bytes.first(log_frame_bytes), frame_bytes.begin());
  const std::optional<LogFrame> frame = decode_frame(frame_bytes);
  const bool fits = frame && frame->stored_bytes <= limits::max_record_bytes &&
                    offset + log_frame_bytes + frame->stored_bytes <= file_.size();
  return fits ? frame : std::nullopt;
}

std::optional<LogFrame> LogSearch::verified_frame_at(const protocol::RecordPlace& place) {
  LogFrameBytes bytes = {};
  const std::optional<LogFrame> frame =
      frame_in(std::span(bytes).first(file_.read_at(place.offset(), bytes)), place.offset());
  if (!frame) return std::nullopt;
  stored_.resize(frame->stored_bytes);
  file_.read_at(place.offset() + log_frame_bytes, stored_);
  if (record_checksum(*frame, stored_, place.previous_checksum()) == frame->checksum) return frame;
  wasted_bytes_ += stored_.size();
  return std::nullopt;
}

bool LogSearch::resynchronise() {
  for (; offset_ + log_frame_bytes <= file_.size() && !gave_up(); ++offset_) {
    if (offset_ + log_frame_bytes > window_offset_ + window_.size()) {
      window_offset_ = offset_;
      window_.resize(search_window_bytes);
      window_.resize(file_.read_at(offset_, window_));
      if (window_.size() < log_frame_bytes) break;
    }
    const std::optional<LogFrame> frame = frame_in(
        std::span(window_).subspan(static_cast<std::size_t>(offset_ - window_offset_)), offset_);
    if (!frame) continue;
    const protocol::RecordPlace follower = {offset_ + log_frame_bytes + frame->stored_bytes,
                                            frame->checksum};
    if (!verified_frame_at(follower)) continue;
    offset_ = follower.offset();
    checksum_ = follower.previous_checksum();
    return true;
  }
  return false;
}

}  // namespace reprise
