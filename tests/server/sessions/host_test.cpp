// Worlds, snapshots, recordings and the data folder.

#include "reprise/protocol/text.hpp"
#include "server/support/child_process.hpp"
#include "server/support/local_client.hpp"

namespace reprise {
namespace {

using Worlds = EmptyHostTest;
using DataFolders = EmptyHostTest;
using Snapshots = EmptyHostTest;
using Recordings = EmptyHostTest;

TEST_F(Worlds, AreTheSameFromASceneATextOrASnapshot) {
  client.create(ball_scene);
  client.info(R"("create_world": {"scene_json": {"text": )" + quote_json(ball_scene) + "}}",
              "text");
  EXPECT_EQ(client.digest("text"), client.digest());

  client.step(R"({"ticks": 30})");
  client.ask(R"("save_snapshot": {"name": "s"})");
  client.info(R"("create_world": {"stored_snapshot": {"name": "s"}})", "stored");
  client.ask_with(carrying<protocol::CreateWorldT>(client.snapshot()), "sent");

  for (const char* world : {"w", "stored", "sent"}) client.step(R"({"ticks": 10})", world);
  EXPECT_EQ(client.digest("stored"), client.digest());
  EXPECT_EQ(client.digest("sent"), client.digest());
  EXPECT_NE(client.digest("text"), client.digest());
}

TEST_F(Worlds, AreListedByNameUntilTheyAreDestroyed) {
  LocalServer server({.worlds = 2});
  LocalClient& owner = server.client;
  owner.create(ball_scene, "b");
  owner.info(R"("create_world": {"settings": {"tick_rate": 30}})", "a");
  EXPECT_EQ(owner.read("{}", "a").settings->tick_rate, 30);
  EXPECT_EQ(verdict(owner.ask(R"("create_world": {})", "a")), "AlreadyExists world");
  EXPECT_EQ(verdict(owner.ask(R"("create_world": {})", "c")), "LimitExceeded world");

  const auto reply = owner.ask(R"("list_worlds": {})");
  const auto& worlds = reply.outcome.AsWorldList()->worlds;
  ASSERT_EQ(worlds.size(), 2U);
  EXPECT_EQ(worlds[0]->name, "a");
  EXPECT_EQ(worlds[1]->body_count, 2U);
  EXPECT_EQ(worlds[1]->awake_count, 1U);

  owner.info(R"("destroy_world": {})", "a");
  EXPECT_EQ(verdict(owner.ask(R"("read_state": {})", "a")), "NotFound world");
  EXPECT_EQ(verdict(owner.ask(R"("create_world": {})", "c")), "WorldInfo");
}

TEST_F(Worlds, ThatAreRefusedLeaveNoWorldAndNoFile) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {R"("settings": {"substeps": 0})", "create_world.settings.substeps"},
      {R"("scene": {"bodies": [{"id": 0}]})", "create_world.scene.bodies[0].id"},
      {R"("scene_json": {"text": "{"})", "create_world.scene_json"},
      {R"("scene_json": {})", "create_world.scene_json"},
      {R"("snapshot_bytes": {"bytes": [1, 2, 3]})", "create_world.snapshot_bytes"},
      {R"("stored_snapshot": {"name": "none"})", "create_world.stored_snapshot.name"}};
  for (const auto& [source, field] : cases) {
    EXPECT_THAT(verdict(client.ask(R"("create_world": {"recording": "r", )" + source + "}")),
                ::testing::HasSubstr(" " + field));
  }
  EXPECT_TRUE(host.list().worlds.empty());
  EXPECT_THAT(scratch.entries(), ::testing::ElementsAre("data"));
}

TEST_F(Worlds, AreReadWholeOrByChosenIdsWithNames) {
  client.create(ball_scene);
  EXPECT_THAT(client.read().body_names, ::testing::ElementsAre("", "ball"));
  const auto chosen = client.read(R"({"bodies": [2]})");
  EXPECT_THAT(chosen.body_names, ::testing::ElementsAre("ball"));
  EXPECT_EQ(chosen.bodies.at(0).position().y(), 2);
  EXPECT_EQ(verdict(client.ask(R"("read_state": {"bodies": [2, 8]})")),
            "NotFound read_state.bodies[1]");
}

TEST_F(DataFolders, TakeNamesAndNeverPaths) {
  client.create(ball_scene);
  const std::vector<std::string> names = {"../out",
                                          scratch / "out",
                                          "a/b",
                                          "a\\b",
                                          "..",
                                          ".hidden",
                                          "-rf",
                                          "a\nb",
                                          std::string("a\0b", 3),
                                          std::string(65, 'a')};
  for (const std::string& name : names) {
    const std::string text = quote_json(name);
    for (const std::string& operation :
         {R"("save_snapshot": {"name": )" + text + "}",
          R"("start_recording": {"name": )" + text + "}",
          R"("load_snapshot": {"stored_snapshot": {"name": )" + text + "}}"}) {
      EXPECT_THAT(verdict(client.ask(operation)), ::testing::StartsWith("InvalidValue"))
          << operation;
    }
    EXPECT_EQ(verdict(client.ask_with(protocol::CreateWorldT{}, name)), "InvalidValue world");
  }
  EXPECT_THAT(scratch.entries(), ::testing::ElementsAre("data"));
}

TEST_F(DataFolders, FollowNoLinks) {
  client.create(ball_scene);
  client.ask(R"("save_snapshot": {"name": "real"})");
  std::filesystem::rename(scratch / "data/real.snap", scratch / "outside");
  std::filesystem::create_symlink(scratch / "outside", scratch / "data/link.snap");
  std::filesystem::create_symlink(scratch / "absent", scratch / "data/link.rpl");

  EXPECT_EQ(verdict(client.ask(R"("load_snapshot": {"stored_snapshot": {"name": "link"}})")),
            "NotFound load_snapshot.stored_snapshot.name");
  EXPECT_EQ(verdict(client.ask(R"("save_snapshot": {"name": "link", "replace": true})")),
            "AlreadyExists save_snapshot.name");
  EXPECT_EQ(verdict(client.ask(R"("start_recording": {"name": "link"})")),
            "AlreadyExists start_recording.name");
}

TEST_F(DataFolders, AreNotReachedByAScenesMeshFile) {
  const std::string path = scratch.write("data/mesh.obj", "v 0 0 0\nv 0 0 1\nv 1 0 0\nf 1 2 3\n");
  const std::string geometry = R"({"id": 1, "mesh": {"file": )" + quote_json(path) + "}}";
  const std::string scene = R"({"geometry": [)" + geometry + "]}";
  client.create("{}", "empty");
  for (const protocol::ReplyT& reply :
       {client.ask(R"("create_world": {"scene": )" + scene + "}"),
        client.ask(R"("create_world": {"scene_json": {"text": )" + quote_json(scene) + "}}"),
        client.ask(R"("step": {"commands": [{"create_geometry": )" + geometry + "}]}", "empty")}) {
    EXPECT_THAT(verdict(reply), ::testing::EndsWith("mesh.file"));
  }
}

TEST_F(Snapshots, AreReplacedOnlyOnRequest) {
  const std::string load = R"("load_snapshot": {"stored_snapshot": {"name": "s"}})";
  client.create(ball_scene);
  client.ask(R"("save_snapshot": {"name": "s"})");
  client.step("{}");
  EXPECT_EQ(verdict(client.ask(R"("save_snapshot": {"name": "s"})")),
            "AlreadyExists save_snapshot.name");
  EXPECT_EQ(client.info(load).tick, 0U);
  client.step(R"({"ticks": 4})");
  client.ask(R"("save_snapshot": {"name": "s", "replace": true})");
  EXPECT_EQ(client.info(load).tick, 4U);
}

TEST_F(Snapshots, EndTheScriptWhenLoaded) {
  client.create(R"({"script": [{"tick": 1, "create_body": {"id": 1}}]})");
  client.ask(R"("save_snapshot": {"name": "s"})");
  client.info(R"("load_snapshot": {"stored_snapshot": {"name": "s"}})");
  EXPECT_TRUE(client.step(R"({"ticks": 5})").bodies.empty());
}

TEST_F(Recordings, StartAtAnyTickAndAreNeverOverwritten) {
  client.create(ball_scene);
  EXPECT_EQ(verdict(client.ask(R"("stop_recording": {})")), "NotFound stop_recording");
  client.step(R"({"ticks": 20})");
  EXPECT_EQ(client.info(R"("start_recording": {"name": "r"})").recording, "r");
  EXPECT_EQ(verdict(client.ask(R"("start_recording": {"name": "q"})")),
            "InUse start_recording.name");
  client.step(R"({"ticks": 20})");
  EXPECT_EQ(client.info(R"("stop_recording": {})").recording, "");

  const std::string path = scratch / "data/r.rpl";
  const std::string before = content_of(path);
  EXPECT_EQ(verdict(client.ask(R"("start_recording": {"name": "r"})")),
            "AlreadyExists start_recording.name");
  EXPECT_EQ(verdict(client.ask(R"("create_world": {"recording": "r"})", "other")),
            "AlreadyExists create_world.recording");
  EXPECT_EQ(host.list().worlds.size(), 1U);
  EXPECT_EQ(content_of(path), before);
  EXPECT_EQ(verify_status(path), 0);
}

TEST_F(Recordings, GoOnWhenALoadCannotStartTheNext) {
  client.info(R"("create_world": {"recording": "match", "scene": )" + ball_scene + "}");
  const auto load = carrying<protocol::LoadSnapshotT>(client.snapshot());
  client.step(R"({"ticks": 5})");

  std::filesystem::rename(scratch / "data", scratch / "away");
  EXPECT_EQ(verdict(client.ask_with(load)), "NotFound load_snapshot.recording");
  std::filesystem::rename(scratch / "away", scratch / "data");
  EXPECT_EQ(client.read().info->recording, "match");
  EXPECT_EQ(client.step("{}").tick, 6U);

  client.ask_with(load);
  EXPECT_EQ(client.read().info->recording, "match.2");
  EXPECT_EQ(verify_status(scratch / "data/match.rpl"), 0);
}

TEST_F(Recordings, EndAtALoadAndAreFollowedByALinkedOne) {
  const std::string load = R"("load_snapshot": {"stored_snapshot": {"name": "s"})";
  client.info(R"("create_world": {"recording": "match", "scene": )" + ball_scene + "}");
  client.step(R"({"ticks": 10})");
  client.ask(R"("save_snapshot": {"name": "s"})");
  const std::uint64_t hash = client.step(R"({"ticks": 30})").hash;

  // A load that is refused leaves the recording running.
  EXPECT_EQ(verdict(client.ask(load + R"(, "recording": "match"})")),
            "AlreadyExists load_snapshot.recording");
  EXPECT_EQ(verdict(client.ask(R"("load_snapshot": {})")), "InvalidValue load_snapshot");
  EXPECT_EQ(client.read().info->recording, "match");
  EXPECT_EQ(client.read().info->tick, 40U);

  EXPECT_EQ(client.info(load + "}").recording, "match.2");
  EXPECT_EQ(client.step(R"({"ticks": 30})").hash, hash);
  scratch.write("data/match.3.rpl", "taken");
  EXPECT_EQ(client.info(load + "}").recording, "match.4");
  client.step("{}");
  client.info(R"("destroy_world": {})");

  for (const std::string name : {"match", "match.2", "match.4"}) {
    EXPECT_EQ(verify_status(scratch / ("data/" + name + ".rpl")), 0) << name;
  }
  ChildProcess info({program_path("reprise"), "info", "--json", scratch / "data/match.4.rpl"});
  info.finish();
  EXPECT_THAT(info.output, ::testing::HasSubstr("match.2.rpl"));
}

}  // namespace
}  // namespace reprise
