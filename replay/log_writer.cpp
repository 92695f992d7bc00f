#include "log_writer.hpp"

#include <fmt/core.h>
#include <zstd.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "reprise/limits.hpp"

namespace reprise {
namespace {

/// Below this, compression saves too little to be worth its time inside a tick.
constexpr std::size_t min_compressed_bytes = 1024;
/// The fastest regular level, since keyframes are written while a live world waits.
constexpr int compression_level = 1;

/// The compressed size, unless it does not fit `out` or a reader would refuse the expansion.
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

void LogWriter::append(protocol::RecordKind kind, std::span<const std::uint8_t> payload) {
  if (payload.size() > limits::max_record_bytes) {
    throw Error(ErrorCode::LimitExceeded, "",
                fmt::format("a record of {} bytes is past a recording's limit of {}",
                            payload.size(), limits::max_record_bytes));
  }
  record_.resize(log_frame_bytes + payload.size());
  std::span<std::uint8_t> stored = std::span(record_).subspan(log_frame_bytes);
  LogFrame frame = {.kind = kind};
  if (const std::optional<std::size_t> size = compress_payload(payload, stored)) {
    frame.compression = protocol::Compression::Zstd;
    stored = stored.first(*size);
  } else {
    std::ranges::copy(payload, stored.begin());
  }
  frame.stored_bytes = static_cast<std::uint32_t>(stored.size());
  frame.checksum = record_checksum(frame, stored, checksum_);
  std::ranges::copy(encode_frame(frame), record_.begin());

  file_->write(std::span(record_).first(log_frame_bytes + stored.size()));
  offset_ += log_frame_bytes + stored.size();
  checksum_ = frame.checksum;
}

}  // namespace reprise
