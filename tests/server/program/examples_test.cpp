// The demo, the examples and the pages that describe the server.

#include "server/support/child_process.hpp"

namespace reprise {
namespace {

std::string source_file(const std::string& path) {
  return content_of(REPRISE_SOURCE_DIR "/" + path);
}

TEST(Examples, TheMinimalClientFindsItsBallOnTheFloor) {
  const ServerProgram server;
  ChildProcess example({program_path("example-minimal"), server.address});
  EXPECT_EQ(example.finish(), 0) << example.errors;
  const std::string start = "tick 120\nthe ray hit body 2 at height ";
  ASSERT_THAT(example.output, ::testing::StartsWith(start));
  EXPECT_NEAR(std::stod(example.output.substr(start.size())), 1.5, 0.01);
}

TEST(Examples, TheDemoReplacesItsLastRecordingAndEndsWithTheSpeedAndTheVerdict) {
  const ScratchFolder scratch;
  std::filesystem::create_directory_symlink(REPRISE_BIN_DIR, scratch / "bin");
  scratch.write("demo/tumble.rpl", "left by an earlier run");

  ChildProcess demo(
      {"env", "REPRISE_BIN_DIR=" + scratch / "bin", REPRISE_SOURCE_DIR "/scripts/demo"});
  EXPECT_EQ(demo.finish(), 0) << demo.errors;
  EXPECT_THAT(demo.errors, ::testing::HasSubstr("built 441 bodies and 190 joints"));
  EXPECT_THAT(demo.output,
              ::testing::ContainsRegex("\n[0-9]+ ticks per second[^\n]*\nPASS[^\n]*\n$"));
}

TEST(ClientPage, ListsTheMinimalClientAsItIs) {
  const std::string example = source_file("examples/minimal.cpp");
  ASSERT_FALSE(example.empty());
  EXPECT_THAT(source_file("docs/guides/client.md"),
              ::testing::HasSubstr("```cpp\n" + example + "```"));
}

TEST(ProtocolPage, NamesEveryRequestAnswerAndErrorCode) {
  const std::string page = source_file("docs/reference/protocol.md");
  const auto expect_names = [&](const char* const* names) {
    for (; *names != nullptr; ++names) {
      const std::string name = *names;
      EXPECT_TRUE(name == "NONE" || page.find("`" + name + "`") != std::string::npos) << name;
    }
  };
  expect_names(protocol::EnumNamesOperation());
  expect_names(protocol::EnumNamesOutcome());
  expect_names(protocol::EnumNamesWorldSource());
  expect_names(protocol::EnumNamesErrorCode());
}

TEST(ProtocolPage, ShowsAnOpeningThatTheServerAccepts) {
  const std::string page = source_file("docs/reference/protocol.md");
  const std::string fence = "```hex\n";
  const std::size_t start = page.find(fence) + fence.size();
  std::istringstream listing(page.substr(start, page.find("```", start) - start));
  WireBytes bytes;
  for (std::string line; std::getline(listing, line);) {
    std::istringstream digits(line.substr(0, line.find('#')));
    for (unsigned byte = 0; digits >> std::hex >> byte;) {
      bytes.push_back(static_cast<std::uint8_t>(byte));
    }
  }
  const ServerProgram server;
  RawSocket socket(server.address);
  socket.send(bytes);
  EXPECT_EQ(socket.next_verdict(), "Welcome");
}

}  // namespace
}  // namespace reprise
