#include <gtest/gtest.h>

#include <random>

#include "replay/recording/sample_match.hpp"
#include "reprise/limits.hpp"

namespace reprise {
namespace {

Bytes random_payload(std::mt19937_64& random, std::size_t size, unsigned distinct_values) {
  Bytes payload(size);
  for (std::uint8_t& byte : payload) byte = static_cast<std::uint8_t>(random() % distinct_values);
  return payload;
}

std::uint8_t low_byte(std::uint32_t value) { return static_cast<std::uint8_t>(value); }

/// A log of one record that LogWriter would not write, with a right checksum.
Bytes forged_log(LogFrame frame, const Bytes& stored) {
  frame.checksum = record_checksum(frame, stored, 0);
  const LogFrameBytes frame_bytes = encode_frame(frame);
  Bytes file(log_magic.size() + frame_bytes.size() + stored.size());
  auto out = std::ranges::copy(log_magic, file.begin()).out;
  out = std::ranges::copy(frame_bytes, out).out;
  std::ranges::copy(stored, out);
  return file;
}

/// Forges a record of one zstd block that repeats a 7. `header` is what RFC 8878 has between the
/// magic and the block, and `flags` are the low three bits of the block's own header.
Bytes log_of_sevens(protocol::Compression compression, const Bytes& header, std::uint32_t count,
                    std::uint32_t flags) {
  const std::uint32_t block = count << 3 | flags;
  Bytes stored = {0x28, 0xb5, 0x2f, 0xfd};
  stored.insert(stored.end(), header.begin(), header.end());
  stored.insert(stored.end(), {low_byte(block), low_byte(block >> 8), low_byte(block >> 16), 7});
  return forged_log({std::uint32_t(stored.size()), RecordKind::Tick, compression}, stored);
}

std::string fault_of_log(const Bytes& file) {
  try {
    records_of(file);
  } catch (const RecordingFault& fault) {
    return fault.what();
  }
  return "no fault";
}

TEST(Log, ReadsBackWhatWasAppended) {
  std::mt19937_64 random(1);
  std::vector<StoredRecord> written;
  for (int i = 0; i < 60; ++i) {
    const auto kind = static_cast<RecordKind>(random() % 7);
    const std::size_t size = i == 0 ? 0 : random() % 5000;
    written.push_back({kind, random_payload(random, size, i % 2 == 0 ? 256 : 3)});
  }
  const std::vector<StoredRecord> read = records_of(file_of(written, false));
  ASSERT_EQ(read.size(), written.size());
  for (std::size_t i = 0; i < read.size(); ++i) {
    EXPECT_EQ(read[i].kind, written[i].kind);
    EXPECT_EQ(read[i].payload, written[i].payload);
  }
}

TEST(Log, CompressesALargeRecord) {
  std::mt19937_64 random(2);
  const Bytes payload = random_payload(random, 100'000, 2);
  EXPECT_LT(file_of({{RecordKind::Tick, payload}}, false).size(), payload.size() / 3);
}

TEST(Log, StoresARecordPlainRatherThanPassTheExpansionLimit) {
  const Bytes zeros(1'000'000);
  const Bytes file = file_of({{RecordKind::Tick, zeros}}, false);
  EXPECT_GE(file.size() * limits::max_record_expansion, zeros.size());
  EXPECT_EQ(records_of(file).at(0).payload, zeros);
}

TEST(Log, RefusesARecordThatExpandsPastTheLimit) {
  // RFC 8878: the magic, a single segment with a 4-byte size, and one last block of a repeated 7.
  const auto repeated_byte = [](std::uint32_t count) {
    const Bytes header = {0xa0, low_byte(count), low_byte(count >> 8), low_byte(count >> 16), 0};
    return log_of_sevens(protocol::Compression::Zstd, header, count, 3);
  };
  const auto most = static_cast<std::uint32_t>(13 * limits::max_record_expansion);
  EXPECT_EQ(records_of(repeated_byte(most)).at(0).payload, Bytes(most, 7));
  EXPECT_EQ(fault_of_log(repeated_byte(most + 1)),
            "damaged at byte 8: a compressed record states no size within the limits");
}

TEST(Log, RefusesAPieceOfAStreamThatIsTooLargeAsksForALargeWindowOrHasNoStart) {
  // RFC 8878: the magic, a header with only a window of 2^bits, and one block of a repeated 7.
  const auto piece = [](protocol::Compression compression, int bits, std::uint32_t count) {
    return log_of_sevens(compression, {0, low_byte(std::uint32_t(bits - 10) << 3)}, count, 2);
  };
  constexpr auto start = protocol::Compression::ZstdStreamStart;
  constexpr auto most = static_cast<std::uint32_t>(limits::max_streamed_record_bytes);
  EXPECT_EQ(records_of(piece(start, log_stream_window_bits, most)).at(0).payload, Bytes(most, 7));
  EXPECT_TRUE(fault_of_log(piece(start, log_stream_window_bits, most + 1)).ends_with("limits"));
  EXPECT_TRUE(fault_of_log(piece(start, log_stream_window_bits + 1, 1)).ends_with("limits"));
  EXPECT_TRUE(fault_of_log(piece(protocol::Compression::ZstdStream, 10, 1)).ends_with("no stream"));
  EXPECT_TRUE(fault_of_log(piece(protocol::Compression::Suffix, 10, 1)).ends_with("no stream"));
}

TEST(Log, ASizePastTheFilesEndIsACutAndOnePastTheLimitIsDamage) {
  const auto limit = static_cast<std::uint32_t>(limits::max_record_bytes);
  EXPECT_TRUE(fault_of_log(forged_log({limit}, {})).starts_with("cut short at byte 8"));
  EXPECT_TRUE(fault_of_log(forged_log({limit + 1}, {})).starts_with("damaged at byte 8"));
}

TEST(Log, RefusesAnUnknownKindOrCompression) {
  const std::string expected = "damaged at byte 8: a record is of an unknown kind";
  EXPECT_EQ(fault_of_log(forged_log({0, static_cast<RecordKind>(99)}, {})), expected);
  EXPECT_EQ(
      fault_of_log(forged_log({0, RecordKind::Tick, static_cast<protocol::Compression>(9)}, {})),
      expected);
}

TEST(Log, TheChainExposesValidRecordsInTheWrongOrder) {
  constexpr RecordKind kind = RecordKind::Marker;
  Bytes file = file_of({{kind, {1}}, {kind, {2}}, {kind, {3}}}, false);
  constexpr std::ptrdiff_t record_bytes = log_frame_bytes + 1;
  const auto second = file.begin() + log_magic.size() + record_bytes;
  std::swap_ranges(second, second + record_bytes, second + record_bytes);
  EXPECT_EQ(fault_of_log(file), "damaged at byte 25: a record fails its checksum");
}

}  // namespace
}  // namespace reprise
