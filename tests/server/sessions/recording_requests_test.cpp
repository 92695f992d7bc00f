// Listing, reading and deleting the recordings of the data folder.

#include "server/support/result_server.hpp"

namespace reprise {
namespace {

using namespace std::chrono_literals;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

/// Returns the names of a page, each with `<` and what it follows and with `*` if it is running.
std::vector<std::string> recordings_page(LocalClient& client, const std::string& fields = "") {
  const protocol::ReplyT reply = client.ask(R"("list_recordings": {)" + fields + "}", "");
  std::vector<std::string> names;
  for (const auto& each : reply.outcome.AsRecordingList()->recordings) {
    names.push_back(each->name + (each->follows.empty() ? "" : "<" + each->follows) +
                    (each->running ? "*" : ""));
  }
  if (reply.outcome.AsRecordingList()->has_more) names.emplace_back("...");
  return names;
}

/// The match `w` has rolled over twice.
struct RecordingRequests : testing::Test, ResultServer {
  RecordingRequests() {
    options.segments.age_s = 1;
    restart();
    create_match("");
    executor.pass(2500ms);
  }
  std::string erase(const std::string& name) {
    return verdict(ask_for("delete_recording", "name", name));
  }
  void expect_run_is_kept() {
    for (const char* name : {"w", "w.2", "w.3"})
      EXPECT_EQ(erase(name), "InUse delete_recording.name") << name;
  }
};

TEST_F(RecordingRequests, PagesAreInOrderOfNameAndShowTheLinksAndTheRunningOne) {
  disk.put("data/junk.rpl", {1, 2, 3});
  disk.put("data/not a name.rpl", {});
  EXPECT_THAT(recordings_page(*client), ElementsAre("junk", "w", "w.2<w", "w.3<w.2*"));
  EXPECT_THAT(recordings_page(*client, R"("prefix": "w", "limit": 2)"),
              ElementsAre("w", "w.2<w", "..."));
  client->info(R"("end_match": {})");
  EXPECT_THAT(recordings_page(*client, R"("after": "w.2", "limit": 1)"), ElementsAre("w.3<w.2"));
  EXPECT_EQ(erase("junk"), "Done");
}

TEST_F(RecordingRequests, PartsAddUpToTheFileAndAreBounded) {
  const auto read = [&](const std::string& name, std::uint64_t offset, const std::string& more) {
    return client->ask(R"("read_recording": {"name": ")" + name + R"(", "offset": )" +
                           std::to_string(offset) + more + "}",
                       "");
  };
  const Bytes file = disk.content("data/w.3.rpl");
  Bytes joined;
  while (joined.size() < file.size()) {
    const auto part =
        *read("w.3", joined.size(), R"(, "max_bytes": 700)").outcome.AsRecordingPart();
    ASSERT_EQ(part.bytes.size(), std::min<std::size_t>(700, file.size() - joined.size()));
    EXPECT_EQ(part.size_bytes, file.size());
    EXPECT_TRUE(part.running);
    joined = joined + part.bytes;
  }
  EXPECT_EQ(joined, file);
  EXPECT_FALSE(read("w.2", 0, "").outcome.AsRecordingPart()->running);
  EXPECT_EQ(verdict(read("w.3", file.size(), "")), "RecordingPart");
  EXPECT_EQ(verdict(read("w.3", file.size() + 1, "")), "InvalidValue read_recording.offset");
  disk.put("data/big.rpl", Bytes(limits::max_recording_part_bytes + 1));
  EXPECT_EQ(read("big", 0, R"(, "max_bytes": 4000000000)").outcome.AsRecordingPart()->bytes.size(),
            limits::max_recording_part_bytes);
}

TEST_F(RecordingRequests, NoSegmentIsDeletedUntilItsMatchHasEnded) {
  expect_run_is_kept();
  client->info(R"("end_match": {})");
  for (const char* name : {"w", "w.2", "w.3"}) EXPECT_EQ(erase(name), "Done");
  EXPECT_THAT(host->folder().recordings(), ElementsAre());
  EXPECT_EQ(erase("w"), "NotFound delete_recording.name");
}

TEST_F(RecordingRequests, TheRunOfAHeldWorldIsKept) {
  offer({versioned_rules("2")});
  restart();
  ASSERT_NE(info().held, "");
  expect_run_is_kept();
}

TEST_F(RecordingRequests, TheRunOfAWorldWhoseFileIsDamagedIsKept) {
  kill();
  disk.put("data/worlds/w.json", {'{'});
  start();
  expect_run_is_kept();
}

TEST_F(RecordingRequests, TheRunOfARenamedWorldIsKeptEvenWhereItsHeaderIsLost) {
  kill();
  disk.rename("data/worlds/w.json", "data/worlds/v.json");
  start();
  disk.put("data/w.2.rpl", Bytes(100));
  expect_run_is_kept();
}

TEST_F(RecordingRequests, AnEarlierRunOfARecordedWorldCanBeDeleted) {
  client->info(R"("create_world": {"recording": "r"})", "v");
  client->info(R"("load_snapshot": {"stored_snapshot": {"name": "pitch"}})", "v");
  EXPECT_EQ(erase("r.2"), "InUse delete_recording.name");
  EXPECT_EQ(erase("r"), "Done");
}

using RecordingNames = EmptyHostTest;

TEST_F(RecordingNames, NeitherAPathNorALinkReachesAnotherFile) {
  scratch.write("secret.rpl", "secret");
  std::filesystem::create_symlink(scratch / "secret.rpl", scratch / "data/link.rpl");
  std::filesystem::create_directory(scratch / "data/folder.rpl");
  EXPECT_THAT(recordings_page(client), ElementsAre());
  for (const std::string request : {"read_recording", "delete_recording"}) {
    for (const std::string name : {"link", "folder", "../secret", "/secret", ""}) {
      const std::string fields = R"(: {"name": )" + quote_json(name) + "}";
      const auto reply = client.ask(quote_json(request).append(fields), "");
      const bool is_name = name == "link" || name == "folder";
      EXPECT_EQ(verdict(reply), (is_name ? "NotFound " : "InvalidValue ") + request + ".name");
      EXPECT_THAT(message_of(reply), Not(HasSubstr(scratch.path().string())));
    }
  }
  EXPECT_EQ(content_of(scratch / "data/link.rpl"), "secret");
}

}  // namespace
}  // namespace reprise
