#include "recording/log_survey.hpp"

#include <algorithm>
#include <bit>

#include "recording/bit_search.hpp"
#include "recording/log_search.hpp"
#include "reprise/limits.hpp"

namespace reprise {
namespace {

using protocol::RecordKind;
using protocol::RecordPlace;

constexpr std::size_t survey_window_bytes = 8192;
/// The smallest unit that a disk writes or loses as a whole.
constexpr std::uint64_t sector_bytes = 512;
/// A run of this many zeros in compressed bytes counts as a hole wherever it is.
constexpr std::uint64_t min_hole_bytes = 16;

std::optional<LogFrame> plausible_frame(const LogFrameBytes& bytes) {
  const std::optional<LogFrame> frame = decode_frame(bytes);
  const bool is_plausible = frame && frame->kind <= RecordKind::MAX &&
                            frame->compression <= protocol::Compression::MAX &&
                            frame->stored_bytes <= limits::max_record_bytes;
  return is_plausible ? frame : std::nullopt;
}

std::uint64_t record_end(std::uint64_t offset, const LogFrame& frame) {
  return offset + log_frame_bytes + frame.stored_bytes;
}

class LogSurveyor {
 public:
  LogSurveyor(CorrectedFile& file, BitSearchLimits& search)
      : file_(file), bit_search_(search), search_(file) {
    file_.correct(0, log_magic);
  }

  std::vector<LogPiece> run() {
    for (RecordPlace place = {log_magic.size(), 0}; place.offset() < file_.size();) {
      std::optional<LogFrame> frame;
      place = read(frame, place) ? add_sound(*frame, place) : add_flawed(frame, place);
    }
    return std::move(pieces_);
  }

  /// Reads a record's frame, and returns whether the record is sound or could be corrected.
  bool read(std::optional<LogFrame>& frame, const RecordPlace& place) {
    frame = plausible_frame(frame_bytes_at(place.offset()));
    return (frame && verifies(*frame, place)) || correct(frame, place);
  }

 private:
  /// Returns bytes of the file, which are valid until the next call, and fewer at its end.
  std::span<const std::uint8_t> fetch(std::uint64_t offset, std::size_t size) {
    if (offset < window_offset_ || offset + size > window_offset_ + window_.size()) {
      window_offset_ = offset;
      window_.resize(std::max(size, survey_window_bytes));
      window_.resize(file_.read_at(offset, window_));
    }
    const auto rest = std::span(window_).subspan(static_cast<std::size_t>(offset - window_offset_));
    return rest.first(std::min(size, rest.size()));
  }

  LogFrameBytes frame_bytes_at(std::uint64_t offset) {
    LogFrameBytes bytes = {};
    std::ranges::copy(fetch(offset, bytes.size()), bytes.begin());
    return bytes;
  }

  bool fits(const LogFrame& frame, std::uint64_t offset) const {
    return record_end(offset, frame) <= file_.size();
  }

  std::uint64_t checksum_of(const LogFrame& frame, const RecordPlace& place) {
    return record_checksum(frame, fetch(place.offset() + log_frame_bytes, frame.stored_bytes),
                           place.previous_checksum());
  }

  bool verifies(const LogFrame& frame, const RecordPlace& place) {
    return fits(frame, place.offset()) && checksum_of(frame, place) == frame.checksum;
  }

  bool correct(std::optional<LogFrame>& frame, const RecordPlace& place) {
    if (const std::optional<LogFrame> right = corrected_frame(frame, place)) {
      frame = right;
      file_.correct(place.offset(), encode_frame(*right));
      return true;
    }
    if (!frame || !fits(*frame, place.offset()) || frame->stored_bytes > bit_search_.record_bytes) {
      return false;
    }
    const auto found = fetch(place.offset() + log_frame_bytes, frame->stored_bytes);
    std::vector<std::uint8_t> stored(found.begin(), found.end());
    const bool is_corrected =
        correct_stored_bit(*frame, stored, place.previous_checksum(), bit_search_.budget_bytes);
    if (is_corrected) file_.correct(place.offset() + log_frame_bytes, stored);
    return is_corrected;
  }

  /// Returns the right frame, if the fault is in the frame alone.
  std::optional<LogFrame> corrected_frame(std::optional<LogFrame> frame, const RecordPlace& place) {
    if (frame && fits(*frame, place.offset())) {
      const std::uint64_t stated = std::exchange(frame->checksum, checksum_of(*frame, place));
      // The next record's checksum is chained to the true one, and so vouches for it.
      const RecordPlace next = {record_end(place.offset(), *frame), frame->checksum};
      const std::optional<LogFrame> follower = plausible_frame(frame_bytes_at(next.offset()));
      if (std::has_single_bit(stated ^ frame->checksum)) return frame;
      if (follower && verifies(*follower, next)) return frame;
    }
    LogFrameBytes bytes = frame_bytes_at(place.offset());
    const std::span<std::uint8_t> fields = std::span(bytes).first(log_frame_bytes / 2);
    std::uint64_t every_bit = 8 * fields.size() * fields.size();
    const bool is_corrected = correct_flipped_bit(fields, fields.size(), every_bit, [&] {
      frame = plausible_frame(bytes);
      return frame && verifies(*frame, place);
    });
    return is_corrected ? frame : std::nullopt;
  }

  RecordPlace add_sound(const LogFrame& frame, const RecordPlace& place) {
    const bool is_in_run = frame.kind == RecordKind::Tick || frame.kind == RecordKind::Commands ||
                           frame.kind == RecordKind::Marker;
    if (!is_in_run || pieces_.empty() || !pieces_.back().is_sound(RecordKind::Tick)) {
      pieces_.push_back({.kind = is_in_run ? RecordKind::Tick : frame.kind, .place = place});
    }
    pieces_.back().end_offset = record_end(place.offset(), frame);
    pieces_.back().max_ticks += frame.kind == RecordKind::Tick ? 1 : 0;
    return {pieces_.back().end_offset, frame.checksum};
  }

  RecordPlace add_flawed(const std::optional<LogFrame>& frame, const RecordPlace& place) {
    const std::uint64_t offset = place.offset();
    LogPiece& piece = pieces_.emplace_back(LogPiece{.place = place});
    RecordPlace next = {file_.size(), 0};
    // A cut record is not searched, since a client can make its payload look like records.
    if (offset + log_frame_bytes > file_.size() || (frame && !fits(*frame, offset))) {
      piece.state = LogPiece::State::Cut;
      piece.end_offset = next.offset();
      return next;
    }
    if (frame) {
      next = {record_end(offset, *frame), frame->checksum};
      piece.kind = frame->kind;
      piece.max_ticks = frame->kind == RecordKind::Tick ? 1 : 0;
    } else {
      search_.skip_to(offset + 1);
      if (const std::optional<FoundRecord> found = search_.next()) next = found->place;
      piece.max_ticks = (next.offset() - offset) / log_frame_bytes;
    }
    piece.end_offset = next.offset();
    const bool may_hold_zeros = frame && frame->compression == protocol::Compression::Uncompressed;
    const bool is_zeroed =
        has_hole(offset, frame ? next.offset() : offset + log_frame_bytes, may_hold_zeros);
    piece.state = is_zeroed ? LogPiece::State::Zeroed : LogPiece::State::Wrong;
    return next;
  }

  /// Returns whether a hole overlaps these bytes of a record. A hole starts with a record or a
  /// sector, and ends with a sector or the file.
  bool has_hole(std::uint64_t record, std::uint64_t end, bool may_hold_zeros) {
    std::uint64_t zeros = 0;
    bool has_started = false;
    const std::uint64_t last = std::min(end + min_hole_bytes - 1, file_.size());
    for (std::uint64_t at = record - std::min(record, min_hole_bytes - 1); at < last; ++at) {
      const std::span<const std::uint8_t> byte = fetch(at, 1);
      zeros = !byte.empty() && byte[0] == 0 ? zeros + 1 : 0;
      has_started = zeros > 0 && (has_started || at == record || at % sector_bytes == 0);
      const bool can_end = (at + 1) % sector_bytes == 0 || at + 1 == file_.size();
      const bool overlaps = at >= record && at + 1 - zeros < end;
      const bool is_long = !may_hold_zeros && zeros >= min_hole_bytes;
      if (overlaps && (is_long || (has_started && can_end))) return true;
    }
    return false;
  }

  CorrectedFile& file_;
  BitSearchLimits& bit_search_;
  LogSearch search_;
  std::vector<std::uint8_t> window_;
  std::uint64_t window_offset_ = 0;
  std::vector<LogPiece> pieces_;
};

}  // namespace

std::size_t CorrectedFile::read_at(std::uint64_t offset, std::span<std::uint8_t> out) const {
  const std::size_t count = file_->read_at(offset, out);
  for (const auto& [start, bytes] : corrections_) {
    const std::uint64_t first = std::max(start, offset);
    const std::uint64_t end = std::min(start + bytes.size(), offset + count);
    if (first >= end) continue;
    std::copy_n(bytes.data() + (first - start), end - first, out.data() + (first - offset));
  }
  return count;
}

void CorrectedFile::correct(std::uint64_t offset, std::span<const std::uint8_t> bytes) {
  std::vector<std::uint8_t> present(bytes.size());
  present.resize(read_at(offset, present));
  if (std::ranges::equal(present, bytes.first(present.size()))) return;
  std::ranges::copy(bytes.first(present.size()), present.begin());
  corrections_.emplace_back(offset, std::move(present));
}

std::vector<LogPiece> survey_log(CorrectedFile& file, BitSearchLimits& search) {
  return LogSurveyor(file, search).run();
}

bool correct_header(CorrectedFile& file, BitSearchLimits& search) {
  std::optional<LogFrame> frame;
  return LogSurveyor(file, search).read(frame, {log_magic.size(), 0});
}

std::uint64_t recording_start_bytes(const InputFile& file) {
  LogFrameBytes bytes = {};
  for (std::uint64_t offset = log_magic.size(); file.read_at(offset, bytes) == bytes.size();) {
    const std::optional<LogFrame> frame = plausible_frame(bytes);
    if (!frame) break;
    offset = record_end(offset, *frame);
    if (frame->kind == RecordKind::Keyframe) return offset <= file.size() ? offset : 0;
  }
  return 0;
}

}  // namespace reprise
