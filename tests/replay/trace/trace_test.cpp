#include "reprise/replay/trace.hpp"

#include <gtest/gtest.h>

#include "replay/recording/memory_disk.hpp"
#include "reprise/version.hpp"

namespace reprise {
namespace {

std::string two_tick_trace() {
  MemoryDisk disk;
  TraceWriter writer(output_to(disk), 8);
  writer.add(7, 0xab);
  writer.add(8, 0xffffffffffffffff);
  writer.finish();
  return {disk.bytes.begin(), disk.bytes.end()};
}

std::string trace_refusal(std::string_view text) {
  return refusal_text([&] { parse_trace(text); });
}

TEST(TraceText, ReadsBackWhatWasWritten) {
  const std::string text = two_tick_trace();
  EXPECT_TRUE(text.ends_with("\n7 00000000000000ab\n8 ffffffffffffffff\n"));
  const Trace trace = parse_trace(text);
  EXPECT_EQ(trace.format_version, format_version);
  EXPECT_EQ(trace.simulation_revision, simulation_revision);
  EXPECT_EQ(trace.precision, precision());
  EXPECT_EQ(trace.first_tick, 7U);
  EXPECT_EQ(trace.hashes, (std::vector<std::uint64_t>{0xab, 0xffffffffffffffff}));
  EXPECT_FALSE(trace.cut_short());
}

TEST(TraceText, NoTruncationThatLosesADigitReadsAsWhole) {
  const std::string text = two_tick_trace();
  for (std::size_t size = 0; size + 1 < text.size(); ++size) {
    const std::string cut = text.substr(0, size);
    EXPECT_TRUE(trace_refusal(cut) != "accepted" || parse_trace(cut).cut_short()) << cut;
  }
}

TEST(TraceText, NeedsNoHeader) {
  EXPECT_EQ(parse_trace("# from a game\r\n\r\n3\t00000000000000AB \r\n").hashes.at(0), 0xabU);
}

TEST(TraceText, ARefusalNamesTheLine) {
  EXPECT_EQ(trace_refusal("0 0000000000000000\n2 0000000000000000\n"),
            "line 2: tick 2 where 1 is due");
  EXPECT_TRUE(trace_refusal("#\n0 123\n").starts_with("line 2: "));
  EXPECT_TRUE(trace_refusal("-1 0000000000000000\n").starts_with("line 1: "));
  EXPECT_TRUE(trace_refusal("# precision: half\n").starts_with("line 1: "));
  EXPECT_TRUE(trace_refusal("# last_tick: 0\n1 0000000000000000\n").starts_with("line 2: "));
  EXPECT_EQ(trace_refusal("# reprise trace\n"), "the trace holds no tick");
}

TEST(TraceText, AnObjFileIsNotTakenForOne) {
  EXPECT_FALSE(starts_like_trace("# a level\nv 0 0 0\n"));
  EXPECT_TRUE(starts_like_trace("# a match\n0 0000000000000000\n"));
}

}  // namespace
}  // namespace reprise
