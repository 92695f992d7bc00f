#include "log_reader.hpp"

#include <zstd.h>

#include <algorithm>
#include <utility>

#include "reprise/limits.hpp"

namespace reprise {

LogReader::LogReader(std::unique_ptr<InputFile> file) : file_(std::move(file)) {
  std::array<std::uint8_t, log_magic.size()> magic = {};
  const std::span<const std::uint8_t> found = std::span(magic).first(file_->read(magic));
  if (!std::ranges::equal(found, std::span(log_magic).first(found.size()))) {
    throw RecordingFault::damage(0, "the file does not start as a recording does");
  }
  if (found.size() < magic.size()) throw RecordingFault::cut(0, "the file ends before its header");
  offset_ = magic.size();
}

std::optional<LogRecord> LogReader::next() {
  // A file that is still being written is read as it was when it was opened.
  if (offset_ >= file_->size()) return std::nullopt;
  const LogFrame frame = read_frame();
  const std::uint64_t end = offset_ + log_frame_bytes + frame.stored_bytes;
  if (end <= file_->size()) stored_.resize(frame.stored_bytes);
  if (end > file_->size() || file_->read(stored_) < stored_.size()) {
    throw RecordingFault::cut(offset_, "the file ends inside a record");
  }
  if (record_checksum(frame, stored_, checksum_) != frame.checksum) {
    throw RecordingFault::damage(offset_, "a record fails its checksum");
  }
  const bool compressed = frame.compression == protocol::Compression::Zstd;
  if (compressed) decompress();

  const LogRecord record = {frame.kind, place(), compressed ? expanded_ : stored_};
  offset_ = end;
  checksum_ = frame.checksum;
  return record;
}

LogFrame LogReader::read_frame() {
  LogFrameBytes bytes = {};
  if (file_->read(bytes) < bytes.size()) {
    throw RecordingFault::cut(offset_, "the file ends inside a record");
  }
  const std::optional<LogFrame> frame = decode_frame(bytes);
  if (!frame) throw RecordingFault::damage(offset_, "a record's frame fails its check");
  if (frame->kind > protocol::RecordKind::MAX || frame->compression > protocol::Compression::MAX) {
    throw RecordingFault::damage(offset_, "a record is of an unknown kind");
  }
  if (frame->stored_bytes > limits::max_record_bytes) {
    throw RecordingFault::damage(offset_, "a record is past the size limit");
  }
  return *frame;
}

void LogReader::decompress() {
  // The values for an unknown size and for an error are above both limits.
  const std::uint64_t size = ZSTD_getFrameContentSize(stored_.data(), stored_.size());
  if (size > limits::max_record_bytes ||
      size > std::uint64_t{stored_.size()} * limits::max_record_expansion) {
    throw RecordingFault::damage(offset_, "a compressed record states no size within the limits");
  }
  expanded_.resize(static_cast<std::size_t>(size));
  if (ZSTD_decompress(expanded_.data(), expanded_.size(), stored_.data(), stored_.size()) != size) {
    throw RecordingFault::damage(offset_, "a record cannot be decompressed");
  }
}

}  // namespace reprise
