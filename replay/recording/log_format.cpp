#include "recording/log_format.hpp"

#include <xxhash.h>

#include <algorithm>
#include <memory>
#include <new>

#include "recording/bit_search.hpp"

namespace reprise {
namespace {

struct FrameField {
  std::size_t offset;
  std::size_t bytes;
};

constexpr FrameField size_field = {0, 4};
constexpr FrameField kind_field = {4, 1};
constexpr FrameField compression_field = {5, 1};
constexpr FrameField check_field = {6, 2};
constexpr FrameField checksum_field = {8, 8};

void put_field(LogFrameBytes& frame, FrameField field, std::uint64_t value) {
  for (std::size_t i = 0; i < field.bytes; ++i) {
    frame[field.offset + i] = static_cast<std::uint8_t>(value >> (8 * i));
  }
}

std::uint64_t get_field(const LogFrameBytes& frame, FrameField field) {
  std::uint64_t value = 0;
  for (std::size_t i = 0; i < field.bytes; ++i) {
    value |= std::uint64_t{frame[field.offset + i]} << (8 * i);
  }
  return value;
}

std::uint64_t checksum_seed(const LogFrame& frame, std::uint64_t previous_checksum) {
  const LogFrameBytes bytes = encode_frame(frame);
  return XXH3_64bits_withSeed(bytes.data(), checksum_field.offset, previous_checksum);
}

/// A search for a flipped bit hashes each piece of this size only once after it has passed it.
constexpr std::size_t searched_piece_bytes = 1024;

auto new_hash_state() {
  const auto release = [](XXH3_state_t* state) { XXH3_freeState(state); };
  std::unique_ptr<XXH3_state_t, decltype(release)> state(XXH3_createState(), release);
  if (!state) throw std::bad_alloc();
  return state;
}

}  // namespace

LogFrameBytes encode_frame(const LogFrame& frame) {
  LogFrameBytes bytes = {};
  put_field(bytes, size_field, frame.stored_bytes);
  put_field(bytes, kind_field, static_cast<std::uint64_t>(frame.kind));
  put_field(bytes, compression_field, static_cast<std::uint64_t>(frame.compression));
  put_field(bytes, check_field, XXH3_64bits(bytes.data(), check_field.offset));
  put_field(bytes, checksum_field, frame.checksum);
  return bytes;
}

std::optional<LogFrame> decode_frame(const LogFrameBytes& bytes) {
  const LogFrame frame = {
      .stored_bytes = static_cast<std::uint32_t>(get_field(bytes, size_field)),
      .kind = static_cast<protocol::RecordKind>(get_field(bytes, kind_field)),
      .compression = static_cast<protocol::Compression>(get_field(bytes, compression_field)),
      .checksum = get_field(bytes, checksum_field),
  };
  if (encode_frame(frame) != bytes) return std::nullopt;
  return frame;
}

std::uint64_t record_checksum(const LogFrame& frame, std::span<const std::uint8_t> stored,
                              std::uint64_t previous_checksum) {
  return XXH3_64bits_withSeed(stored.data(), stored.size(),
                              checksum_seed(frame, previous_checksum));
}

bool correct_stored_bit(const LogFrame& frame, std::span<std::uint8_t> stored,
                        std::uint64_t previous_checksum, std::uint64_t& budget_bytes) {
  const auto passed = new_hash_state();
  const auto tried = new_hash_state();
  XXH3_64bits_reset_withSeed(passed.get(), checksum_seed(frame, previous_checksum));
  for (std::span<std::uint8_t> rest = stored; !rest.empty() && budget_bytes >= rest.size();) {
    const std::span<std::uint8_t> piece = rest.first(std::min(rest.size(), searched_piece_bytes));
    const auto is_sound = [&] {
      XXH3_copyState(tried.get(), passed.get());
      XXH3_64bits_update(tried.get(), rest.data(), rest.size());
      return XXH3_64bits_digest(tried.get()) == frame.checksum;
    };
    if (correct_flipped_bit(piece, rest.size(), budget_bytes, is_sound)) return true;
    XXH3_64bits_update(passed.get(), piece.data(), piece.size());
    rest = rest.subspan(piece.size());
  }
  return false;
}

}  // namespace reprise
