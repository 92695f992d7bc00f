#include "reprise/protocol/framing.hpp"

#include <algorithm>
#include <string>
#include <utility>

namespace reprise {
namespace {

/// This is what one read of a socket brings at most.
constexpr std::size_t kept_buffer_bytes = std::size_t{64} << 10;

}  // namespace

void FrameReader::append(std::span<const std::uint8_t> bytes) {
  // The buffer is compacted only once half of it has been consumed, which keeps the cost of moving
  // bytes linear in the stream's length.
  if (taken_ >= buffered_bytes()) {
    buffer_.erase(buffer_.begin(), buffer_.begin() + static_cast<std::ptrdiff_t>(taken_));
    taken_ = 0;
  }
  buffer_.insert(buffer_.end(), bytes.begin(), bytes.end());
}

bool FrameReader::take_magic() {
  const std::size_t count = std::min(buffer_.size(), connection_magic.size());
  if (!std::equal(buffer_.data(), buffer_.data() + count, connection_magic.data())) {
    throw Error(ErrorCode::Malformed, "", "the connection does not open with Reprise's magic");
  }
  if (count < connection_magic.size()) return false;
  taken_ = count;
  magic_taken_ = true;
  return true;
}

std::optional<std::vector<std::uint8_t>> FrameReader::next(std::size_t max_frame_bytes) {
  constexpr std::size_t prefix_bytes = sizeof(flatbuffers::uoffset_t);
  if (!magic_taken_ && !take_magic()) return std::nullopt;
  if (buffered_bytes() < prefix_bytes) return std::nullopt;

  const std::uint8_t* start = buffer_.data() + taken_;
  std::uint64_t size = prefix_bytes;
  for (std::size_t i = 0; i < prefix_bytes; ++i) size += std::uint64_t{start[i]} << (8 * i);
  if (size > max_frame_bytes) {
    throw Error(ErrorCode::LimitExceeded, "",
                "a frame of " + std::to_string(size) + " bytes is over the limit of " +
                    std::to_string(max_frame_bytes));
  }
  if (buffered_bytes() < size) return std::nullopt;

  if (size <= buffer_.size() / 2) {
    taken_ += size;
    std::vector<std::uint8_t> frame(start, start + size);
    // A backlog of small frames would otherwise keep its memory for as long as the connection
    // lasts.
    if (taken_ >= std::max(buffered_bytes(), kept_buffer_bytes)) {
      buffer_ = std::vector<std::uint8_t>(start + size, start + size + buffered_bytes());
      taken_ = 0;
    }
    return frame;
  }
  // A frame that fills most of the buffer takes over the buffer's memory, so a large frame is never
  // held twice and the reader does not keep its allocation.
  std::vector<std::uint8_t> rest(start + size, start + buffered_bytes());
  std::vector<std::uint8_t> frame = std::exchange(buffer_, std::move(rest));
  frame.erase(frame.begin(), frame.begin() + static_cast<std::ptrdiff_t>(taken_));
  frame.resize(size);
  taken_ = 0;
  return frame;
}

}  // namespace reprise
