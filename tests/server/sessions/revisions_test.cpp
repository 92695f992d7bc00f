// Which simulation revision a hosted world has, who may predict it, and how it moves.

#include <set>

#include "server/support/match_server.hpp"

namespace reprise {
namespace {

using Revisions = EmptyHostTest;

const std::string newest_text = std::to_string(simulation_revision);
const std::string move_to_newest = R"("move_to_revision": {"revision": )" + newest_text + "}";
const std::string old_scripted_world =
    R"("create_world": {"recording": "r", "default_revision": 1, "scene": {
  "bodies": [{"id": 1, "shapes": [{"sphere": {"radius": 1}}]}],
  "script": [{"tick": 40, "create_body": {"id": 2}}]}})";

/// Returns the revisions of the Welcome, and of a world from each kind of source that states none.
std::set<std::uint32_t> revisions_given(Host& host, const std::string& hello_fields) {
  LocalClient client(host, LocalClient::WithoutHandshake{});
  const auto replies = client.exchange(opening_bytes(hello_fields));
  std::set<std::uint32_t> given{replies.at(0).outcome.AsWelcome()->simulation_revision};
  for (const std::string source :
       {"", R"("settings": {"substeps": 2})", R"("scene": {})", R"("scene_json": {"text": "{}"})",
        R"("scene": {"settings": {"max_bodies": 5, "max_joints": 5, "max_contacts": 5,
                                  "max_geometry_bytes": 5}})"}) {
    given.insert(client.info(R"("create_world": {)" + source + "}").revision);
    client.info(R"("destroy_world": {})");
  }
  return given;
}

TEST_F(Revisions, AWorldHasTheOneThatItsClientStatesOrElseTheNewestThatBothKnow) {
  using testing::ElementsAre;
  EXPECT_THAT(revisions_given(host, ""), ElementsAre(simulation_revision));
  EXPECT_THAT(revisions_given(host, R"("simulation_revision": 1)"), ElementsAre(1));
  EXPECT_THAT(revisions_given(host, R"("newest_revision": 1)"), ElementsAre(1));
  EXPECT_THAT(revisions_given(host, R"("newest_revision": 99)"), ElementsAre(simulation_revision));
  EXPECT_THAT(revisions_given(host, R"("simulation_revision": 1, "newest_revision": 99)"),
              ElementsAre(1));
}

TEST(DefaultRevision, IsOnlyForClientsThatSayNothingOfRevisions) {
  RestartableServer server;
  server.options.default_revision = 1;
  server.restart();
  EXPECT_THAT(revisions_given(*server.host, ""), testing::ElementsAre(1));
  EXPECT_THAT(revisions_given(*server.host, R"("newest_revision": 2)"), testing::ElementsAre(2));
}

TEST_F(Revisions, AScenesOrASnapshotsOwnOutranksTheClientsAndForksKeepIt) {
  EXPECT_EQ(client.create(R"({"settings": {"revision": 1}})").revision, 1U);
  EXPECT_EQ(client.info(R"("fork_world": {"name": "fork"})").revision, 1U);
  EXPECT_EQ(client.read().settings->revision, 1U);
  const auto reply = client.ask_with(carrying<protocol::CreateWorldT>(client.snapshot()), "copy");
  EXPECT_EQ(reply.outcome.AsWorldInfo()->revision, 1U);
  EXPECT_EQ(verdict(client.ask(R"("create_world": {"default_revision": 99})", "x")),
            "VersionMismatch create_world.default_revision");
}

TEST_F(Revisions, ALoadedStateBringsItsOwn) {
  client.info(old_scripted_world);
  client.info(R"("save_state": {"name": "old"})");
  const Bytes old = client.snapshot();
  EXPECT_EQ(client.info(move_to_newest).revision, simulation_revision);
  EXPECT_EQ(client.info(R"("load_state": {"name": "old"})").revision, 1U);
  client.info(move_to_newest);
  client.ask_with(carrying<protocol::LoadSnapshotT>(old));
  EXPECT_EQ(client.snapshot(), old);
}

TEST_F(Revisions, AMoveIsRefusedBackwardsInAMatchAndOverUnconfirmedTicks) {
  client.info(old_scripted_world);
  client.info(R"("start_match": {})");
  EXPECT_EQ(verdict(client.ask(move_to_newest)), "InUse move_to_revision");
  client.info(R"("end_match": {})");
  client.info(R"("set_history": {"ticks": 9, "confirm_on_request": true})");
  client.step(R"({"ticks": 3})");
  EXPECT_EQ(verdict(client.ask(move_to_newest)), "InUse move_to_revision");
  client.info(R"("confirm": {"tick": 3})");
  EXPECT_EQ(client.info(move_to_newest).recording, "r.2");
  EXPECT_EQ(client.info(move_to_newest).recording, "r.2");
  EXPECT_EQ(verdict(client.ask(R"("move_to_revision": {"revision": 1})")),
            "InvalidValue move_to_revision.revision");
  EXPECT_EQ(verdict(client.ask(R"("move_to_revision": {"revision": 99})")),
            "VersionMismatch move_to_revision.revision");
}

TEST(MoveToRevision, CutOffAnywhereLeavesTheOldWorldOrTheNewWithItsScript) {
  std::set<std::uint32_t> found;
  for (std::uint64_t allowed = 0, used = 0; used >= allowed; ++allowed) {
    RestartableServer server;
    server.client->info(old_scripted_world);
    const std::uint64_t hash = server.client->step(R"({"ticks": 5})").hash;
    const std::uint64_t before = server.disk.operations();
    server.disk.fail_operations(before + allowed);
    const auto reply = server.client->ask(move_to_newest);
    used = server.disk.operations() - before;
    server.disk.heal();
    server.restart();
    const protocol::WorldInfoT info = *server.client->read().info;
    EXPECT_EQ(info.revision, reply.outcome.AsFailure() ? 1U : simulation_revision) << allowed;
    EXPECT_EQ(info.hash, hash);
    server.client->step(R"({"ticks": 40})");
    EXPECT_EQ(server.client->read().info->body_count, 2U);
    found.insert(info.revision);
  }
  EXPECT_EQ(found.size(), 2U);
}

TEST(PredictingClients, OfAnEarlierRevisionAreRefusedBeforeTheyEnter) {
  MatchServer server("by_request");
  const std::string token = R"("token": )" + quote_json(server.pass_for(1));
  for (const char* said : {R"(, "simulation_revision": 1)", R"(, "newest_revision": 1)"}) {
    LocalClient old(*server.host, LocalClient::WithoutHandshake{});
    old.greet(token + said);
    const auto reply = old.ask(R"("join_match": {})");
    EXPECT_EQ(verdict(reply), "VersionMismatch join_match");
    EXPECT_THAT(message_of(reply), testing::HasSubstr("revision " + newest_text));
  }
  server.client->step("{}");
  EXPECT_THAT(server.info().match->players, testing::IsEmpty());
}

TEST(PredictingClients, FollowAWorldOfAnEarlierRevision) {
  MatchServer server("real_time");
  server.client->info(R"("destroy_world": {})");
  server.client->info(
      R"("create_world": {"default_revision": 1, "clock": {"mode": "real_time"}, "scene": )" +
      ball_scene + "}");
  server.client->info(R"("start_match": {})");
  MatchPlayer player(*server.host, server.pass_for(1));
  play(server, {&player}, 60);
  EXPECT_EQ(player.session->world().revision(), 1U);
  EXPECT_GT(server.info().match->checks_compared, 30U);
  EXPECT_EQ(server.info().match->desyncs, 0U);
}

}  // namespace
}  // namespace reprise
