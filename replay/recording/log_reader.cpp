#include "recording/log_reader.hpp"

#include <zstd.h>

#include <algorithm>
#include <new>
#include <utility>

#include "reprise/limits.hpp"

namespace reprise {
namespace {

constexpr std::size_t log_read_ahead_bytes = 8192;

}  // namespace

LogReader::LogReader(std::shared_ptr<const InputFile> file)
    : file_(std::move(file)), end_offset_(file_->size()), offset_(log_magic.size()) {
  std::array<std::uint8_t, log_magic.size()> magic = {};
  const std::span<const std::uint8_t> found = std::span(magic).first(file_->read_at(0, magic));
  if (!std::ranges::equal(found, std::span(log_magic).first(found.size()))) {
    throw RecordingFault::damage(0, "the file does not start as a recording does");
  }
  if (found.size() < magic.size()) throw RecordingFault::cut(0, "the file ends before its header");
}

LogReader::LogReader(std::shared_ptr<const InputFile> file, protocol::RecordPlace start,
                     std::uint64_t end_offset)
    : file_(std::move(file)),
      end_offset_(std::min(end_offset, file_->size())),
      offset_(start.offset()),
      checksum_(start.previous_checksum()) {}

std::optional<LogRecord> LogReader::next() {
  // A file that is still being written is read as it was when it was opened.
  if (offset_ >= end_offset_) return std::nullopt;
  const LogFrame frame = read_frame();
  const std::span<const std::uint8_t> stored = fetch(offset_ + log_frame_bytes, frame.stored_bytes);
  if (record_checksum(frame, stored, checksum_) != frame.checksum) {
    throw RecordingFault::damage(offset_, "a record fails its checksum");
  }
  if (frame.kind == protocol::RecordKind::Keyframe) stream_open_ = false;
  decompress(frame.compression, stored);

  const LogRecord record = {frame.kind, place(), payload_};
  offset_ += log_frame_bytes + frame.stored_bytes;
  checksum_ = frame.checksum;
  return record;
}

std::span<const std::uint8_t> LogReader::fetch(std::uint64_t offset, std::size_t size) {
  const auto held = [&] { return offset + size <= window_offset_ + window_.size(); };
  if (!held() && offset + size <= end_offset_) {
    window_offset_ = offset;
    window_.resize(static_cast<std::size_t>(
        std::min<std::uint64_t>(std::max(size, log_read_ahead_bytes), end_offset_ - offset)));
    window_.resize(file_->read_at(offset, window_));
  }
  if (!held()) throw RecordingFault::cut(offset_, "the file ends inside a record");
  return std::span(window_).subspan(static_cast<std::size_t>(offset - window_offset_), size);
}

LogFrame LogReader::read_frame() {
  LogFrameBytes bytes = {};
  std::ranges::copy(fetch(offset_, bytes.size()), bytes.begin());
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

void LogReader::decompress(protocol::Compression compression,
                           std::span<const std::uint8_t> stored) {
  if (compression == protocol::Compression::Uncompressed) {
    payload_.assign(stored.begin(), stored.end());
    return;
  }
  if (compression == protocol::Compression::Suffix) {
    if (!stream_open_ || stored.size() > last_streamed_.size()) {
      throw RecordingFault::damage(offset_, "a record continues no stream");
    }
    payload_ = last_streamed_;
    std::ranges::copy(stored, std::span(payload_).last(stored.size()).begin());
    return;
  }
  if (compression != protocol::Compression::Zstd) {
    decompress_from_stream(stored, compression == protocol::Compression::ZstdStreamStart);
    return;
  }
  // The values for an unknown size and for an error are above both limits.
  const std::uint64_t size = ZSTD_getFrameContentSize(stored.data(), stored.size());
  if (size > limits::max_record_bytes ||
      size > std::uint64_t{stored.size()} * limits::max_record_expansion) {
    throw RecordingFault::damage(offset_, "a compressed record states no size within the limits");
  }
  payload_.resize(static_cast<std::size_t>(size));
  if (ZSTD_decompress(payload_.data(), payload_.size(), stored.data(), stored.size()) != size) {
    throw RecordingFault::damage(offset_, "a record cannot be decompressed");
  }
}

void LogReader::decompress_from_stream(std::span<const std::uint8_t> stored, bool starts) {
  if (starts) {
    if (!stream_) stream_.reset(ZSTD_createDCtx(), ZSTD_freeDCtx);
    if (!stream_) throw std::bad_alloc();
    ZSTD_DCtx_reset(stream_.get(), ZSTD_reset_session_only);
    ZSTD_DCtx_setParameter(stream_.get(), ZSTD_d_windowLogMax, log_stream_window_bits);
    stream_open_ = true;
  }
  if (!stream_open_) throw RecordingFault::damage(offset_, "a record continues no stream");
  // The buffer has one spare byte. If that stays unused, the decoder has no more output.
  std::array<std::uint8_t, limits::max_streamed_record_bytes + 1> buffer;
  ZSTD_inBuffer in = {stored.data(), stored.size(), 0};
  ZSTD_outBuffer out = {buffer.data(), buffer.size(), 0};
  if (ZSTD_isError(ZSTD_decompressStream(stream_.get(), &out, &in)) != 0 || in.pos < in.size ||
      out.pos == out.size) {
    throw RecordingFault::damage(offset_, "a record cannot be decompressed within the limits");
  }
  payload_.assign(buffer.data(), buffer.data() + out.pos);
  last_streamed_ = payload_;
}

}  // namespace reprise
