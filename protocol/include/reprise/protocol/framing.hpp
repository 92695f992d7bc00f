// This header lays messages out in a stream of bytes: first the magic, then size-prefixed buffers.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "reprise/error.hpp"

namespace reprise {

/// The bytes that each side of a connection sends first. No HTTP request or TLS record starts with
/// the same byte.
inline constexpr std::array<std::uint8_t, 8> connection_magic = {0x89, 'R', 'E', 'P',
                                                                 'R',  'I', 'S', 'E'};

/// FrameReader splits one direction of a connection into frames. Its memory use depends on the
/// bytes that have arrived, never on the size that a prefix announces.
class FrameReader {
 public:
  /// Adds bytes that have arrived on the connection.
  void append(std::span<const std::uint8_t> bytes);

  /// Returns the next frame if all of it has arrived. The frame includes its size prefix and is
  /// aligned for `check_message`. Throws Error as soon as the magic is wrong or a prefix announces
  /// more than `max_frame_bytes`. After that, no further frame can be read.
  std::optional<std::vector<std::uint8_t>> next(std::size_t max_frame_bytes);

  /// Returns the number of bytes that have arrived and have not been taken.
  std::size_t buffered_bytes() const { return buffer_.size() - taken_; }

 private:
  bool take_magic();

  std::vector<std::uint8_t> buffer_;
  std::size_t taken_ = 0;
  bool magic_taken_ = false;
};

/// Serialises a message of the object API, such as a protocol::RequestT, into a frame.
template <class Object>
flatbuffers::DetachedBuffer pack_frame(const Object& message) {
  flatbuffers::FlatBufferBuilder builder;
  // Otherwise a field of -0.0 is left out as a default and arrives as +0.0.
  builder.ForceDefaults(true);
  builder.FinishSizePrefixed(Object::TableType::Pack(builder, &message));
  return builder.Release();
}

}  // namespace reprise
