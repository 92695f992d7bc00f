#include "reprise/protocol/text.hpp"

#include <gtest/gtest.h>

#include <bit>
#include <cmath>
#include <cstdlib>
#include <limits>
#include <random>

#include "reprise/protocol/results_generated.h"

namespace reprise {
namespace {

using namespace std::string_literals;

TEST(Text, AHashIsSixteenLowerCaseHexDigits) {
  EXPECT_EQ(format_hash(0xab), "00000000000000ab");
  EXPECT_EQ(format_hash(0xcbf29ce484222325), "cbf29ce484222325");
  EXPECT_EQ(parse_hash("CBF29ce484222325"), 0xcbf29ce484222325);
  for (const char* bad : {"", "ab", "0x000000000000ab", "-00000000000000a", "00000000000000ag",
                          " 0000000000000ab", "000000000000000ab"}) {
    EXPECT_EQ(parse_hash(bad), std::nullopt) << bad;
  }
}

TEST(Text, NumbersHaveTheFewestDigits) {
  const std::pair<double, const char*> cases[] = {
      {0.0, "0"},
      {-0.0, "-0.0"},
      {2, "2"},
      {-9.81, "-9.81"},
      {100000, "100000"},
      {0.1 + 0.2, "0.30000000000000004"},
      {0.00012, "0.00012"},
      {1e-6, "0.000001"},
      {1.5e-7, "1.5e-7"},
      {1e16, "1e16"},
      {9007199254740991.0, "9007199254740991"},
      {5e-324, "5e-324"},
      {std::numeric_limits<double>::infinity(), "null"}};
  for (const auto& [value, text] : cases) EXPECT_EQ(format_number(value), text);
  EXPECT_EQ(format_number(0.1F), "0.1");
  EXPECT_EQ(format_number(123456789012.0F), "123456790000");
  EXPECT_EQ(format_number(-0.0F), "-0.0");
}

TEST(Text, EveryDoubleReadsBackToItsBits) {
  std::mt19937_64 random(1);
  for (int i = 0; i < 50000; ++i) {
    // Half have any exponent, and half one that is written out in full.
    const double value = i % 2 ? std::bit_cast<double>(random())
                               : std::ldexp(static_cast<double>(random() >> 11), -(i % 80));
    if (!std::isfinite(value)) continue;
    ASSERT_EQ(std::strtod(format_number(value).c_str(), nullptr), value);
  }
}

TEST(Text, AFloatReadsBackDirectlyAndByWayOfADouble) {
  const auto reads_back = [](float value) {
    const std::string text = format_number(value);
    return std::strtof(text.c_str(), nullptr) == value &&
           static_cast<float>(std::strtod(text.c_str(), nullptr)) == value;
  };
  const float hard = std::strtof("7.038531e-26", nullptr);
  ASSERT_NE(static_cast<float>(std::strtod("7.038531e-26", nullptr)), hard);
  EXPECT_TRUE(reads_back(hard));
  std::mt19937_64 random(2);
  for (int i = 0; i < 50000; ++i) {
    const auto value = std::bit_cast<float>(static_cast<std::uint32_t>(random()));
    ASSERT_TRUE(!std::isfinite(value) || reads_back(value)) << value;
  }
}

TEST(Text, Utf8ValidationFollowsRfc3629) {
  for (const char* good : {"", "a\x7f", "\xc2\x80", "\xe0\xa0\x80", "\xed\x9f\xbf", "\xee\x80\x80",
                           "\xf0\x90\x80\x80", "\xf4\x8f\xbf\xbf"}) {
    EXPECT_TRUE(is_utf8(good)) << printable(good);
  }
  for (const char* bad : {"\x80", "\xc1\xbf", "\xc2", "\xc2z", "\xe0\x9f\xbf", "\xed\xa0\x80",
                          "\xf0\x8f\xbf\xbf", "\xf4\x90\x80\x80", "\xf8\x90\x80\x80", "\xff"}) {
    EXPECT_FALSE(is_utf8(bad)) << printable(bad);
  }
}

TEST(Text, AQuotedStringIsValidJsonWhateverItsBytes) {
  EXPECT_EQ(quote_json("a\"b\\c\n\x01é\0"s), R"("a\"b\\c\n\u0001é\u0000")");
  EXPECT_EQ(quote_json("\xff!"), "\"\xef\xbf\xbd!\"");
}

TEST(Text, PrintableTextEscapesControlAndBidirectionalCharacters) {
  const std::string right_to_left = {'\xe2', '\x80', '\xae'};
  EXPECT_EQ(printable("\x1b[2J\r\nok\xc2\x9b\xff é" + right_to_left),
            R"(\u001b[2J\r\nok\u009b\xff é\u202e)");
}

TEST(Text, AnExcerptIsCutBetweenCharacters) {
  std::string sixty;
  for (int i = 0; i < 60; ++i) sixty += "é";
  EXPECT_EQ(excerpt(sixty), '"' + sixty + '"');
  EXPECT_EQ(excerpt(sixty + "é"), '"' + sixty + "...\"");
}

TEST(Text, EveryEncodingAndLineEndDecodesAlike) {
  const std::string expected = "ab\né\xf0\x9f\x98\x80\n";
  const std::string little = "a\0b\0\r\0\n\0\xe9\0\x3d\xd8\x00\xde\n\0"s;
  const std::string big = "\0a\0b\0\n\0\xe9\xd8\x3d\xde\x00\0\r"s;
  for (const std::string& bytes :
       {expected, "\xef\xbb\xbf" + expected, expected + "\x1a\0\0\n"s, little, big,
        "\xff\xfe" + little, "\xfe\xff" + big, "\xff\xfe" + little + "\x1a",
        "\xfe\xff" + big + "\x1a", "\xfe\xff" + big.substr(0, 12) + "\n",
        "\xff\xfe\0\0a\0\0\0b\0\0\0\n\0\0\0\xe9\0\0\0\x00\xf6\x01\0\n\0\0\0"s}) {
    EXPECT_EQ(decode_text(bytes), expected) << printable(bytes);
  }
  for (const char* empty : {"", "\xef\xbb\xbf", "\xff\xfe", "\xfe\xff"}) {
    EXPECT_EQ(decode_text(empty), "") << printable(empty);
  }
  // Exporters write comments in their system's code page.
  EXPECT_EQ(decode_text("# caf\xe9\nv 1"), "# caf\xe9\nv 1");
}

TEST(Text, EnumValuesAreNamedInSnakeCase) {
  EXPECT_EQ(enum_name(protocol::EventKind::ContactBegin, protocol::EnumNameEventKind),
            "contact_begin");
  EXPECT_EQ(enum_name(ErrorCode::Io, protocol::EnumNameErrorCode), "io");
}

}  // namespace
}  // namespace reprise
