// The framing of a recording's records, which the head of recording.fbs lays out.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include "protocol/log_magic.hpp"
#include "reprise/protocol/recording_generated.h"

namespace reprise {

inline constexpr std::size_t log_frame_bytes = 16;
using LogFrameBytes = std::array<std::uint8_t, log_frame_bytes>;

/// Small records share a window of 16 KiB: dozens of ticks, at little memory for each world.
inline constexpr int log_stream_window_bits = 14;

struct LogFrame {
  std::uint32_t stored_bytes = 0;
  protocol::RecordKind kind = protocol::RecordKind::Header;
  protocol::Compression compression = protocol::Compression::Uncompressed;
  std::uint64_t checksum = 0;
};

LogFrameBytes encode_frame(const LogFrame& frame);
/// Nothing if the frame fails its own check. The enums may still be out of range.
std::optional<LogFrame> decode_frame(const LogFrameBytes& bytes);

/// Covers the frame's other fields, the stored payload and, by the chain, all earlier records.
std::uint64_t record_checksum(const LogFrame& frame, std::span<const std::uint8_t> stored,
                              std::uint64_t previous_checksum);

}  // namespace reprise
