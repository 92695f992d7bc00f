// How messages are laid out in a stream of bytes: the magic, then size-prefixed buffers.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "reprise/error.hpp"

namespace reprise {

/// What each side sends first. No HTTP request or TLS record starts with its first byte.
inline constexpr std::array<std::uint8_t, 8> connection_magic = {0x89, 'R', 'E', 'P',
                                                                 'R',  'I', 'S', 'E'};

/// Cuts one direction of a connection into frames. Its memory follows the bytes that have
/// arrived, never the size that a prefix announces.
class FrameReader {
 public:
  void append(std::span<const std::uint8_t> bytes);

  /// The next frame if all of it has arrived, with its prefix and aligned for `check_message`.
  /// Throws Error as soon as the magic is wrong or a prefix announces a frame of more than
  /// `max_frame_bytes`. No frame can be found after that.
  std::optional<std::vector<std::uint8_t>> next(std::size_t max_frame_bytes);

  /// How many bytes have arrived and not been taken.
  std::size_t buffered_bytes() const { return buffer_.size() - taken_; }

 private:
  bool take_magic();

  std::vector<std::uint8_t> buffer_;
  std::size_t taken_ = 0;
  bool magic_taken_ = false;
};

/// The frame that holds a message of the object API, such as a protocol::RequestT.
template <class Object>
flatbuffers::DetachedBuffer pack_frame(const Object& message) {
  flatbuffers::FlatBufferBuilder builder;
  // Otherwise a field of -0.0 is left out as a default and arrives as +0.0.
  builder.ForceDefaults(true);
  builder.FinishSizePrefixed(Object::TableType::Pack(builder, &message));
  return builder.Release();
}

}  // namespace reprise
