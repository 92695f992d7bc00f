#include "recording/log_writer.hpp"

#include <fmt/format.h>
#include <zstd.h>

#include <algorithm>
#include <new>
#include <optional>
#include <utility>

#include "reprise/limits.hpp"

namespace reprise {
namespace {

/// Below this, compression saves too little to be worth its time inside a tick.
constexpr std::size_t min_compressed_bytes = 1024;
/// The fastest regular level, since keyframes are written while a live world waits.
constexpr int compression_level = 1;
/// This gives zstd a hash table of 4 KiB, which a step does not push far out of the cache.
constexpr int stream_hash_bits = 10;
/// The size of a tick and a hash, which are all that changes between ticks without commands.
/// Compressing such a record, with tables that the step has pushed out of the cache, would take
/// over 1 % of a match's tick.
constexpr std::size_t suffix_bytes = 16;

/// Returns the compressed size, or nothing if the result does not fit `out` or its ratio is above
/// what a reader accepts.
std::optional<std::size_t> compress_payload(std::span<const std::uint8_t> payload,
                                            std::span<std::uint8_t> out) {
  if (payload.size() < min_compressed_bytes) return std::nullopt;
  const std::size_t size =
      ZSTD_compress(out.data(), out.size(), payload.data(), payload.size(), compression_level);
  if (ZSTD_isError(size) != 0) return std::nullopt;
  if (payload.size() > std::uint64_t{size} * limits::max_record_expansion) return std::nullopt;
  return size;
}

}  // namespace

LogWriter::LogWriter(std::unique_ptr<OutputFile> file) : file_(std::move(file)) {
  file_->write(log_magic);
}

LogWriter::LogWriter(std::unique_ptr<OutputFile> file, protocol::RecordPlace end)
    : file_(std::move(file)), offset_(end.offset()), checksum_(end.previous_checksum()) {}

void LogWriter::append(protocol::RecordKind kind, std::span<const std::uint8_t> payload) {
  if (payload.size() > limits::max_record_bytes) {
    throw Error(ErrorCode::LimitExceeded, "",
                fmt::format("a record of {} bytes is past a recording's limit of {}",
                            payload.size(), limits::max_record_bytes));
  }
  if (kind == protocol::RecordKind::Keyframe) stream_open_ = false;
  record_.resize(log_frame_bytes + ZSTD_compressBound(payload.size()));
  std::span<std::uint8_t> stored = std::span(record_).subspan(log_frame_bytes);
  LogFrame frame = {.kind = kind};
  stored = stored.first(store(payload, stored, frame));
  frame.stored_bytes = static_cast<std::uint32_t>(stored.size());
  frame.checksum = record_checksum(frame, stored, checksum_);
  std::ranges::copy(encode_frame(frame), record_.begin());

  file_->write(std::span(record_).first(log_frame_bytes + stored.size()));
  offset_ += log_frame_bytes + stored.size();
  checksum_ = frame.checksum;
}

std::size_t LogWriter::store(std::span<const std::uint8_t> payload, std::span<std::uint8_t> out,
                             LogFrame& frame) {
  using protocol::Compression;
  // The other kinds are read on their own, through the index.
  const bool in_order =
      frame.kind == protocol::RecordKind::Tick || frame.kind == protocol::RecordKind::Commands;
  if (in_order && payload.size() <= limits::max_streamed_record_bytes) {
    if (stream_open_ && payload.size() == last_streamed_.size() && payload.size() > suffix_bytes &&
        std::equal(payload.begin(), payload.end() - suffix_bytes, last_streamed_.begin())) {
      frame.compression = Compression::Suffix;
      std::ranges::copy(payload.last(suffix_bytes), out.begin());
      return suffix_bytes;
    }
    last_streamed_.assign(payload.begin(), payload.end());
    frame.compression = stream_open_ ? Compression::ZstdStream : Compression::ZstdStreamStart;
    return store_in_stream(payload, out);
  }
  if (const auto size = compress_payload(payload, out.first(payload.size()))) {
    frame.compression = Compression::Zstd;
    return *size;
  }
  std::ranges::copy(payload, out.begin());
  return payload.size();
}

std::size_t LogWriter::store_in_stream(std::span<const std::uint8_t> payload,
                                       std::span<std::uint8_t> out) {
  if (!stream_) {
    stream_.reset(ZSTD_createCCtx(), ZSTD_freeCCtx);
    if (!stream_) throw std::bad_alloc();
    ZSTD_CCtx_setParameter(stream_.get(), ZSTD_c_compressionLevel, compression_level);
    ZSTD_CCtx_setParameter(stream_.get(), ZSTD_c_windowLog, log_stream_window_bits);
    ZSTD_CCtx_setParameter(stream_.get(), ZSTD_c_hashLog, stream_hash_bits);
  }
  if (!std::exchange(stream_open_, true)) ZSTD_CCtx_reset(stream_.get(), ZSTD_reset_session_only);
  ZSTD_inBuffer from = {payload.data(), payload.size(), 0};
  ZSTD_outBuffer to = {out.data(), out.size(), 0};
  // `out` has room for the worst case, so only a lack of memory can leave something behind.
  if (ZSTD_compressStream2(stream_.get(), &to, &from, ZSTD_e_flush) != 0) throw std::bad_alloc();
  return to.pos;
}

}  // namespace reprise
