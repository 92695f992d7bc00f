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

/// Small records share a compression window of 16 KiB. That covers dozens of ticks and costs each
/// world little memory.
inline constexpr int log_stream_window_bits = 14;

struct LogFrame {
  std::uint32_t stored_bytes = 0;
  protocol::RecordKind kind = protocol::RecordKind::Header;
  protocol::Compression compression = protocol::Compression::Uncompressed;
  std::uint64_t checksum = 0;
};

LogFrameBytes encode_frame(const LogFrame& frame);
/// Returns nothing if the frame fails its own check. The enums may still be out of range.
std::optional<LogFrame> decode_frame(const LogFrameBytes& bytes);

/// Returns the checksum of the frame's other fields and the stored payload. It is seeded with the
/// previous checksum, so it covers all earlier records too.
std::uint64_t record_checksum(const LogFrame& frame, std::span<const std::uint8_t> stored,
                              std::uint64_t previous_checksum);
/// Searches a stored payload for the one flipped bit that keeps it from matching the frame's
/// checksum, and returns whether it has corrected it. What it hashes is taken from `budget_bytes`.
bool correct_stored_bit(const LogFrame& frame, std::span<std::uint8_t> stored,
                        std::uint64_t previous_checksum, std::uint64_t& budget_bytes);

}  // namespace reprise
