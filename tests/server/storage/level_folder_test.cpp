// The operator's levels, as CreateMatch finds them.

#include "server/support/life_server.hpp"

namespace reprise {
namespace {

using ::testing::HasSubstr;

struct Levels : testing::Test, LifeServer {
  Levels() {
    options.levels_folder = folder.path();
    restart();
  }
  protocol::ReplyT play_on(const std::string& level) {
    return client->ask(R"("create_match": {"clock": {"mode": "by_request"}, "level": ")" + level +
                           R"(", "world": "w)" + std::to_string(++matches) + R"("})",
                       "");
  }
  /// Returns the number of bodies, or else the failure's message.
  std::string bodies_of(const std::string& level) {
    const protocol::ReplyT reply = play_on(level);
    const protocol::NewMatchT* made = reply.outcome.AsNewMatch();
    return made != nullptr ? std::to_string(made->info->body_count) : message_of(reply);
  }

  const std::string mesh_scene = R"({"geometry": [{"id": 1, "mesh": {"file": "hill.obj"}}],
    "bodies": [{"id": 1, "type": "static", "shapes": [{"geometry": 1}]}]})";
  ScratchFolder folder;
  int matches = 0;
};

TEST_F(Levels, ASceneOrASnapshotIsFoundThroughLinksAndBeforeAStoredSnapshot) {
  EXPECT_EQ(bodies_of("pitch"), "2");
  const Bytes snapshot = disk.content("data/pitch.snap");
  folder.write("saved.snap", {snapshot.begin(), snapshot.end()});
  folder.write("..data/pitch.JSON", "\xEF\xBB\xBF" + mesh_scene + "\r\n");
  folder.write("hill.obj", "v 0 0 0\nv 0 0 1\nv 1 0 0\nf 1 2 3\n");
  std::filesystem::create_symlink("..data/pitch.JSON", folder / "pitch.JSON");
  EXPECT_EQ(bodies_of("saved"), "2");
  EXPECT_EQ(bodies_of("pitch"), "1");
}

TEST_F(Levels, EveryMatchOnALevelRunsAsItsSceneDoesUnderTheServersCaps) {
  const std::string scene =
      R"({"script": [{"tick": 3, "apply_impulse": {"body": 2, "impulse": [500, 0, 0]}}], )" +
      ball_scene.substr(1);
  folder.write("kick.json", scene);
  options.limits.bodies = 50;
  restart();
  client->create(scene, "plain");
  const std::uint64_t hash = client->step(R"({"ticks": 40})", "plain").hash;
  for (const char* world : {"w1", "w2"}) {
    play_on("kick");
    EXPECT_EQ(client->step(R"({"ticks": 40})", world).hash, hash);
    EXPECT_EQ(client->read("{}", world).settings->max_bodies, 50U);
  }
}

TEST_F(Levels, ALevelIsBuiltAgainOnlyWhenTheContentOfOneOfItsFilesChanges) {
  int builds = 0;
  const auto builds_after_use = [&](std::uint32_t revision = 1) {
    host->levels().find("hill", revision, [&](const Scene&) {
      ++builds;
      return Level();
    });
    return builds;
  };
  folder.write("hill.json", mesh_scene);
  folder.write("hill.obj", "v 0 0 0\nv 0 0 1\nv 1 0 0\nf 1 2 3\n");
  EXPECT_EQ(builds_after_use(), 1);
  EXPECT_EQ(builds_after_use(), 1);
  folder.write("hill.obj", "v 0 0 0\nv 0 0 2\nv 1 0 0\nf 1 2 3\n");
  EXPECT_EQ(builds_after_use(), 2);
  folder.write("hill.json", ball_scene);
  EXPECT_EQ(builds_after_use(), 3);
  EXPECT_EQ(builds_after_use(2), 4);
  EXPECT_EQ(builds_after_use(), 4);
}

TEST_F(Levels, ABadLevelIsExplainedWithoutThePathOfItsFolder) {
  folder.write("twin.json", ball_scene);
  folder.write("twin.glb", "glTF");
  folder.write("hill.json", mesh_scene);
  folder.write("typo.json", "{\n\"bodeis\": []}");
  folder.write("cut.snap", "");
  std::filesystem::create_symlink("nowhere", folder / "dangling.json");
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"moon", R"(there is no level or stored snapshot "moon")"},
      {"../twin", "is not a name"},
      {"twin", R"(both "twin.glb" and "twin.json")"},
      {"twin.glb", R"(the level "twin.glb")"},
      {"hill", "hill.obj: cannot read"},
      {"typo", "typo.json, line 2"},
      {"cut", R"(the level "cut")"},
      {"dangling", "dangling.json: cannot read"}};
  for (const auto& [level, words] : cases) {
    const protocol::ReplyT reply = play_on(level);
    EXPECT_THAT(verdict(reply), testing::EndsWith(" create_match.level"));
    EXPECT_THAT(message_of(reply), HasSubstr(words));
    EXPECT_THAT(message_of(reply), Not(HasSubstr(folder.path().filename().string())));
  }
  EXPECT_EQ(bodies_of("twin.json"), "2");
}

}  // namespace
}  // namespace reprise
