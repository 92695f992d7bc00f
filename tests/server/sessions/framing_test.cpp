#include "reprise/protocol/framing.hpp"

#include <cmath>
#include <random>

#include "reprise/protocol/address.hpp"
#include "server/support/messages.hpp"

namespace reprise {
namespace {

TEST(Framing, FramesComeOutWholeAndAlignedHoweverTheStreamIsCut) {
  std::mt19937_64 random(1);
  std::vector<WireBytes> frames;
  WireBytes stream = magic_bytes();
  for (int i = 0; i < 200; ++i) {
    WireBytes body(random() % (i % 10 == 0 ? 3000 : 40));
    for (std::uint8_t& byte : body) byte = static_cast<std::uint8_t>(random());
    frames.push_back(size_prefix(static_cast<std::uint32_t>(body.size())) + body);
    stream = std::move(stream) + frames.back();
  }

  for (const std::size_t longest_piece : {1U, 7U, 100U, 5000U, 1000000U}) {
    FrameReader reader;
    std::vector<WireBytes> found;
    for (std::span<const std::uint8_t> rest = stream; !rest.empty();) {
      const std::size_t piece = std::min(rest.size(), 1 + random() % longest_piece);
      reader.append(rest.first(piece));
      rest = rest.subspan(piece);
      while (auto frame = reader.next(4000)) {
        EXPECT_EQ(reinterpret_cast<std::uintptr_t>(frame->data()) % 8, 0U);
        found.push_back(std::move(*frame));
      }
    }
    EXPECT_TRUE(found == frames) << "in pieces of up to " << longest_piece;
    EXPECT_EQ(reader.buffered_bytes(), 0U);
  }
}

TEST(Framing, AWrongMagicIsRefusedAtItsFirstWrongByte) {
  FrameReader reader;
  reader.append(WireBytes{'G'});
  EXPECT_THAT([&] { reader.next(100); }, fails_with(ErrorCode::Malformed, "magic"));
}

TEST(Framing, TheLimitCountsThePrefixAndIsAppliedBeforeTheBodyArrives) {
  const auto send_notice = [](std::uint32_t size) {
    FrameReader reader;
    reader.append(magic_bytes() + size_prefix(size));
    return reader.next(100);
  };
  EXPECT_FALSE(send_notice(96));
  EXPECT_THAT([&] { send_notice(97); }, fails_with(ErrorCode::LimitExceeded));
  EXPECT_THAT([&] { send_notice(0xffffffff); }, fails_with(ErrorCode::LimitExceeded));
}

TEST(Framing, NegativeZeroInATableKeepsItsSign) {
  protocol::HitT hit;
  hit.fraction = -0.0;
  const WireBytes frame = frame_of(hit);
  EXPECT_TRUE(std::signbit(check_message<protocol::Hit>(frame).fraction()));
}

TEST(Addresses, ReadBackAsTheyAreWritten) {
  for (const char* text : {"127.0.0.1:0", "localhost:65535", "[::1]:7707"}) {
    EXPECT_EQ(format_address(parse_address(text)), text);
  }
  EXPECT_EQ(parse_address("[::1]:80").host, "::1");
  EXPECT_EQ(parse_address("[::1]:80").port, 80);
}

TEST(Addresses, NeedAHostAndAPortInRange) {
  for (const char* text :
       {"", "7707", ":7707", "a:", "a:65536", "a:-1", "a:1x", "::1:80", "[]:1"}) {
    EXPECT_THAT([&] { parse_address(text); }, fails_with(ErrorCode::InvalidValue)) << text;
  }
}

}  // namespace
}  // namespace reprise
