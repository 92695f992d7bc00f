// Moving a match to another server, and what its clients see of that.

#include "reprise/replay/verify.hpp"
#include "server/support/moving_match.hpp"

namespace reprise {
namespace {

using namespace std::chrono_literals;
using protocol::Operation;
using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

struct Moves : testing::Test, MoveScene {
  Moves() : MoveScene(3) {}

  std::string moved_to_for(FleetServer& server, const std::string& token) {
    const auto connection = SimulatedFleet::connect(server, token);
    connection->send(request_frame(2, "w", R"("read_state": {})"));
    const protocol::ReplyT reply = fleet.await(connection);
    return reply.outcome.AsFailure() ? reply.outcome.AsFailure()->moved_to : verdict(reply);
  }
  void start_plain_match(const std::string& recording) {
    a.client->info(R"("create_world": {"recording": ")" + recording +
                   R"(", "clock": {"mode": "real_time"}, "scene": )" + ball_scene + "}");
    a.client->info(R"("start_match": {})");
    match.players.emplace_back(a, a.client->invite("player"));
  }
  void expect_played_on(FleetServer& server) {
    const std::uint64_t before = match.confirmed_tick;
    play(12);
    EXPECT_EQ(match.runner(), &server);
    EXPECT_GT(match.confirmed_tick, before);
    for (const FollowingPlayer& player : match.players)
      EXPECT_TRUE(player.is_joined && player.server == &server);
  }
  static void expect_nothing_on(FleetServer& server) {
    EXPECT_THAT(match_files_of(server), IsEmpty());
    EXPECT_THAT(server.host->worlds(), IsEmpty());
    EXPECT_EQ(server.host->describe().matches, 0U);
  }
  void set_options(FleetServer& server, const std::function<void(ServerOptions&)>& change) {
    change(server.options);
    fleet.restart(server);
  }
  /// Leaves the match given up on `a`, and sent but not committed on `b`.
  void get_stuck() {
    match.create(a, R"("players": [1])");
    play(5);
    set_fate(Operation::SettleMove, {.request_delay = {}});
    EXPECT_THAT(message_of(fleet.ask(a, move_to(b))), HasSubstr("keeps asking"));
    fleet.pass(1s);
    EXPECT_EQ(match.runner(), nullptr);
  }

  FleetServer& c = fleet.servers[2];
};

TEST_F(Moves, PlayersFollowAMatchThereAndBackAndItsRecordingsVerifyAsOneRun) {
  match.create(a, R"("players": [1, 2])");
  play(10);
  for (const auto& [from, to] : {std::pair(&a, &b), std::pair(&b, &c), std::pair(&c, &a)}) {
    const protocol::ReplyT reply = fleet.ask(*from, move_to(*to));
    ASSERT_EQ(message_of(reply), "MatchMoved");
    EXPECT_EQ(reply.outcome.AsMatchMoved()->address, to->address);
    EXPECT_EQ(reply.outcome.AsMatchMoved()->tick, match.confirmed_tick);
    expect_nothing_on(*from);
    expect_played_on(*to);
  }
  EXPECT_EQ(match.players.front().followed_moves, 3U);
  end_cleanly();

  const protocol::MatchResultT result = a.host->results().find("w").value();
  EXPECT_THAT(result.recordings, ElementsAre("w", "w.2", "w.3", "w.4"));
  Verification verification(find_segments("data/w.rpl", a.disk), {}, a.disk);
  for (std::size_t part = 0; part < verification.part_count(); ++part)
    verification.run_part(part, {});
  EXPECT_EQ(verification.verdict().outcome, Outcome::Matched) << verification.verdict().cause;
  EXPECT_EQ(verification.verdict().ticks_matched, result.last_tick + 1);
}

TEST_F(Moves, EveryClientIsToldWhereTheMatchHasGone) {
  match.create(a, R"("players": [1])");
  const std::string pass = match.players.front().token;
  LocalClient follower(*a.host, pass);
  follower.info(R"("subscribe": {})");
  fleet.ask(a, R"("move_match": {"to": "b:1", "client_address": "game.example:7"})");
  const protocol::NoticeT last = *follower.take_pushes().back().outcome.AsNotice();
  EXPECT_EQ(last.kind, protocol::NoticeKind::Ended);
  EXPECT_EQ(last.moved_to, "game.example:7");
  EXPECT_EQ(follower.ask(R"("join_match": {})").outcome.AsFailure()->moved_to, "game.example:7");
  follower.session.end_of_input();
  EXPECT_EQ(moved_to_for(a, pass), "game.example:7");
  EXPECT_EQ(moved_to_for(b, pass), "WorldState");
}

TEST_F(Moves, ARestartedServerSendsClientsOnUntilItsNoteIsOld) {
  match.create(a, R"("players": [1], "clock": {"mode": "paused"}, "max_empty_s": 0)");
  const std::string pass = match.players.front().token;
  fleet.ask(a, move_to(b));
  fleet.restart(a);
  EXPECT_EQ(moved_to_for(a, pass), "b:1");
  EXPECT_EQ(moved_to_for(a, ""), "b:1");
  EXPECT_EQ(moved_to_for(a, "w:another"), "");
  fleet.pass(std::chrono::seconds(2 * limits::max_move_note_s));
  EXPECT_EQ(moved_to_for(a, pass), "");
  EXPECT_THAT(a.disk.list("data/moves"), IsEmpty());
  EXPECT_THAT(b.disk.list("data/moves"), IsEmpty());
}

TEST_F(Moves, AWorldThatTakesTheNameOfAMatchThatHasLeftEndsTheForwarding) {
  a.create_match(R"("clock": {"mode": "paused"})");
  fleet.ask(a, move_to(b));
  a.client->create(ball_scene);
  a.client->info(R"("destroy_world": {})");
  fleet.restart(a);
  EXPECT_EQ(fleet.ask(a, R"("read_state": {})").outcome.AsFailure()->moved_to, "");
}

TEST_F(Moves, AMatchOfStartMatchMovesWithItsRecording) {
  start_plain_match("r");
  play(10);
  EXPECT_EQ(message_of(fleet.ask(a, move_to(b))), "MatchMoved");
  expect_played_on(b);
  expect_nothing_on(a);
  b.client->info(R"("destroy_world": {})");
  match.check_run(b, {"r", "r.2"});
}

TEST_F(Moves, AMatchWithoutARecordingMovesToo) {
  start_plain_match("");
  play(10);
  EXPECT_EQ(message_of(fleet.ask(a, move_to(b))), "MatchMoved");
  expect_played_on(b);
  expect_nothing_on(a);
  EXPECT_THAT(match_files_of(b), IsEmpty());
}

TEST_F(Moves, AMatchOfCreateMatchWithoutARecordingLeavesItsResultOnTheOtherServer) {
  match.create(a, R"("players": [1], "with_recording": false, "parameters": "30")");
  play(10);
  fleet.ask(a, move_to(b));
  play(40);
  check_clean_ends(fleet, {&match});
  EXPECT_THAT(match.result_holders(), ElementsAre(&b));
  EXPECT_EQ(match.players.front().result.value().result_text, "won");
}

TEST_F(Moves, AMatchThatWaitsForItsPlayersGoesOnWaiting) {
  match.create(a, R"("players": [1, 2])");
  match.players.front().act(fleet, 0);
  EXPECT_EQ(message_of(fleet.ask(a, move_to(b))), "MatchMoved");
  fleet.pass(5s);
  EXPECT_EQ(b.info().tick, 0U);
  expect_played_on(b);
  end_cleanly();
  EXPECT_THAT(b.host->results().find("w")->absent_players, IsEmpty());
}

TEST_F(Moves, UnconfirmedInputsAndCommandsGiveWhatTheyWouldHaveWithoutTheMove) {
  MovingMatch twin(fleet, "twin");
  const auto kick = [](int x) {
    return R"("commands": [{"set_velocity": {"body": 2, "linear": [)" + std::to_string(x) +
           ", 3, 0]}}]";
  };
  for (MovingMatch* each : {&match, &twin}) {
    each->create(a, R"("players": [1], "clock": {"mode": "by_request"})");
    for (const std::string& request :
         {std::string(R"("enter_match": {"player": 1})"), std::string(R"("step": {"ticks": 25})"),
          R"("step": {"ticks": 3, )" + kick(1) + "}", R"("step": {"ticks": 0, )" + kick(2) + "}",
          R"("schedule": {"tick": 33, )" + kick(3) + "}",
          std::string(R"("send_input": {"player": 1, "held": [9]})")}) {
      ASSERT_EQ(a.client->ask(request, each->world).outcome.AsFailure(), nullptr) << request;
    }
  }
  ASSERT_LT(a.info().confirmed_tick, 25U);
  ASSERT_EQ(message_of(fleet.ask(a, move_to(b))), "MatchMoved");
  EXPECT_EQ(b.info().tick, 28U);
  const std::string steps = R"({"ticks": 30, "with_tick_hashes": true})";
  EXPECT_EQ(b.client->step(steps).tick_hashes, a.client->step(steps, "twin").tick_hashes);
}

TEST_F(Moves, RolloversBeforeAndDuringTheCopyAreCopiedToo) {
  set_options(a, [](ServerOptions& options) { options.segments.age_s = 1; });
  match.create(a, R"("players": [1], "clock": {"speed": 0.1}, "wait_for_players_s": 0)");
  match.players.clear();
  fleet.pass(2500ms);
  const std::size_t before = a.host->folder().recordings().size();
  ASSERT_GT(before, 1U);
  set_fate(Operation::CopyRecording, {.reply_delay = 600ms});
  EXPECT_EQ(message_of(fleet.ask(a, move_to(b))), "MatchMoved");
  EXPECT_GT(b.host->folder().recordings().size(), before + 1);
  end_cleanly();
}

TEST_F(Moves, ALongRecordingArrivesWholeInParts) {
  a.client->info(R"("create_world": {"recording": "r", "scene": {}})");
  a.client->info(R"("start_match": {})");
  std::mt19937 random(1);
  std::string noise(limits::max_marker_text_bytes, ' ');
  for (char& letter : noise) letter = static_cast<char>('!' + random() % 90);
  for (int i = 0; i < 21; ++i) a.host->find("w")->store.mark(0, "noise", noise);
  std::vector<std::size_t> sizes;
  fleet.fate = [&](FleetServer&, FleetServer*, const protocol::RequestT& request) {
    if (const auto* part = request.operation.AsCopyRecording()) sizes.push_back(part->bytes.size());
    return MessageFate();
  };
  EXPECT_EQ(message_of(fleet.ask(a, move_to(b))), "MatchMoved");
  ASSERT_EQ(sizes.size(), 3U);
  EXPECT_LT(sizes.back(), 4096U) << "the match stands still for the last part";
  b.client->info(R"("destroy_world": {})");
  match.check_run(b, {"r", "r.2"});
}

TEST_F(Moves, ARefusalNamesItsCauseAndLeavesTheMatchRunning) {
  match.create(a, R"("players": [1])");
  play(3);
  const auto expect_refusal = [&](const std::string& to, const char* code, const char* cause) {
    const protocol::ReplyT reply = fleet.ask(a, R"("move_match": {"to": ")" + to + R"("})");
    EXPECT_EQ(verdict(reply), code + std::string(" move_match.to"));
    EXPECT_THAT(message_of(reply), HasSubstr(cause));
    EXPECT_EQ(match.runner(), &a);
  };
  expect_refusal("b", "InvalidValue", "HOST:PORT");
  expect_refusal("nowhere:1", "Io", "nowhere:1");
  expect_refusal("a:1", "AlreadyExists", "named");
  b.client->ask(R"("drain": {})", "");
  expect_refusal("b:1", "InUse", "draining");
  set_options(b, [](ServerOptions& options) { options.limits.matches = 1; });
  b.create_match(R"("recording": "w")", "v");
  expect_refusal("b:1", "LimitExceeded", "--max-matches");
  b.client->info(R"("end_match": {})", "v");
  expect_refusal("b:1", "AlreadyExists", "already a recording");
  c.client->create(ball_scene);
  expect_refusal("c:1", "AlreadyExists", "named");
  c.client->info(R"("destroy_world": {})");
  c.offer({versioned_rules("2")});
  fleet.restart(c);
  EXPECT_THAT(message_of(fleet.ask(a, move_to(c))), AllOf(HasSubstr("c:1"), HasSubstr("tally")));
  expect_nothing_on(c);
  c.offer({versioned_rules()});
  set_options(c, [](ServerOptions& options) { options.limits.history_ticks = 8; });
  expect_refusal("c:1", "LimitExceeded", "at most 8");
  EXPECT_EQ(verdict(fleet.ask(a, R"("move_match": {"to": "c:1", "client_address": "x\ny"})")),
            "InvalidValue move_match.client_address");
  expect_played_on(a);
  expect_nothing_on(c);
  EXPECT_THAT(c.disk.list("data/moves"), IsEmpty());
  EXPECT_EQ(b.host->describe().matches, 0U);
}

TEST_F(Moves, OnlyARunningMatchMovesAndOnlyOnceAtATime) {
  a.client->create(ball_scene);
  EXPECT_THAT(message_of(fleet.ask(a, move_to(b))), HasSubstr("no match"));
  a.client->info(R"("start_match": {})");
  set_fate(Operation::OfferMatch, {.reply_delay = 1s});
  const auto first = SimulatedFleet::send(a, move_to(b));
  EXPECT_THAT(message_of(fleet.ask(a, move_to(c))), HasSubstr("being moved already"));
  EXPECT_THAT(message_of(fleet.ask(a, R"("start_recording": {"name": "r"})")),
              HasSubstr("being moved"));
  EXPECT_EQ(message_of(fleet.await(first)), "MatchMoved");
}

TEST_F(Moves, AMatchThatEndsDuringTheCopyEndsWhereItIs) {
  for (const Operation slow : {Operation::OfferMatch, Operation::CopyRecording}) {
    for (const char* end : {R"("end_match": {})", R"("destroy_world": {})"}) {
      for (const bool is_plain : {false, true}) {
        MoveScene scene;
        if (is_plain) {
          scene.a.client->info(R"("create_world": {"recording": "r", "scene": {}})");
          scene.a.client->info(R"("start_match": {})");
        } else {
          scene.match.create(scene.a, R"("players": [1])");
        }
        scene.set_fate(slow, {.reply_delay = 1s});
        const auto asked = SimulatedFleet::send(scene.a, move_to(scene.b));
        scene.fleet.pass(500ms);
        EXPECT_EQ(verdict(scene.fleet.ask(scene.a, end)), "WorldInfo");
        // Another match in the same world is not the one that was offered.
        scene.fleet.ask(scene.a, R"("start_match": {})");
        EXPECT_EQ(verdict(scene.fleet.await(asked)), "Cancelled move_match");
        scene.fleet.pass(std::chrono::milliseconds(limits::max_move_offer_ms));
        expect_nothing_on(scene.b);
        if (!is_plain) check_clean_ends(scene.fleet, {&scene.match});
      }
    }
  }
}

TEST_F(Moves, ARequestToAStoppedMatchWaitsForTheOutcomeOfTheMove) {
  match.create(a, R"("players": [1])");
  play(5);
  set_fate(Operation::PrepareMove, {.reply_delay = {}});
  auto asked = SimulatedFleet::send(a, move_to(b));
  fleet.pass(1s);
  EXPECT_EQ(verdict(fleet.ask(a, R"("read_state": {})")), "WorldState");
  EXPECT_EQ(verdict(fleet.await(asked)), "Io move_match.to");
  expect_played_on(a);
  expect_nothing_on(b);

  set_fate(Operation::PrepareMove, {.reply_delay = 2s});
  asked = SimulatedFleet::send(a, move_to(b));
  fleet.pass(1s);
  EXPECT_EQ(fleet.ask(a, R"("end_match": {})").outcome.AsFailure()->moved_to, "b:1");
  expect_played_on(b);
  end_cleanly();
}

TEST_F(Moves, AStuckMoveCompletesOnceTheServersReachEachOther) {
  get_stuck();
  for (FleetServer* server : {&a, &b}) {
    fleet.restart(*server);
    EXPECT_THAT(server->host->list().worlds.at(0)->held, HasSubstr("ReleaseWorld"));
    EXPECT_NE(fleet.ask(*server, R"("end_match": {})").outcome.AsFailure(), nullptr);
  }
  EXPECT_EQ(moved_to_for(a, match.players.front().token), "b:1");
  mend_network();
  fleet.pass(6s);
  expect_played_on(b);
  end_cleanly();
}

TEST_F(Moves, TheOperatorTakesBackAMatchThatTheOtherServerHasLost) {
  get_stuck();
  EXPECT_EQ(verdict(fleet.ask(b, R"("destroy_world": {})")), "WorldInfo");
  expect_nothing_on(b);
  mend_network();
  fleet.pass(6s);
  EXPECT_THAT(a.host->list().worlds.at(0)->held, HasSubstr("has lost it"));
  EXPECT_EQ(verdict(fleet.ask(a, R"("release_world": {})")), "WorldInfo");
  match.players.front().connection.reset();
  expect_played_on(a);
  fleet.restart(a);
  expect_played_on(a);
  EXPECT_EQ(message_of(fleet.ask(a, move_to(b))), "MatchMoved");
  end_cleanly();
}

TEST_F(Moves, TheOperatorRunsAMatchWhoseFormerServerHasGone) {
  get_stuck();
  EXPECT_EQ(verdict(fleet.ask(a, R"("destroy_world": {})")), "WorldInfo");
  EXPECT_THAT(match_files_of(a), ElementsAre("w.rpl"));
  EXPECT_EQ(a.host->describe().matches, 0U);
  EXPECT_EQ(verdict(fleet.ask(b, R"("release_world": {})")), "WorldInfo");
  expect_played_on(b);
  fleet.restart(b);
  expect_played_on(b);
  a.disk.lose("data/w.rpl");
  end_cleanly();
}

TEST_F(Moves, AMatchThatRunsElsewhereCannotBeTakenBackWhileItsRemovalWaitsForTheDisk) {
  match.create(a, R"("players": [1])");
  fleet.fate = [&](FleetServer&, FleetServer*, const protocol::RequestT& request) {
    if (request.operation.AsSettleMove() != nullptr) a.fill_disk();
    return MessageFate();
  };
  EXPECT_EQ(message_of(fleet.ask(a, move_to(b))), "MatchMoved");
  EXPECT_THAT(message_of(fleet.ask(a, R"("release_world": {})")), HasSubstr("runs on b:1"));
  expect_played_on(b);
  a.disk.heal();
  end_cleanly();
}

}  // namespace
}  // namespace reprise
