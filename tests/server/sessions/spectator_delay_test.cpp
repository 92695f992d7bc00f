// Spectators who see a match late.

#include <array>
#include <bit>
#include <cstdlib>
#include <map>

#include "server/support/moving_match.hpp"
#include "storage/json_of.hpp"

namespace reprise {
namespace {

using namespace std::chrono_literals;
using protocol::NoticeKind;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::IsSubsetOf;
using ::testing::Not;

/// The fields of a CreateMatch whose spectators are `test_delay_ticks` behind.
const std::string delayed_match = R"("spectator_delay_s": 0.5, "wait_for_players_s": 0, )";
constexpr std::uint64_t test_delay_ticks = 30;

/// A client that subscribes to the world `w`, and keeps what it is told.
struct Watcher {
  Watcher(Host& host, const std::string& token) : link(host, token) {
    link.info(R"("subscribe": {"with_match_news": true})");
    read();
  }

  /// Returns the tick of the latest update.
  std::uint64_t read() {
    for (protocol::ReplyT& push : link.take_pushes()) {
      if (const auto* update = push.outcome.AsUpdate()) hashes.emplace(update->tick, update->hash);
      if (auto* notice = push.outcome.AsNotice()) notices.push_back(std::move(*notice));
    }
    return hashes.empty() ? 0 : hashes.rbegin()->first;
  }

  LocalClient link;
  std::map<std::uint64_t, std::uint64_t> hashes;
  std::vector<protocol::NoticeT> notices;
};

struct DelayedSpectators : testing::Test, LifeServer {
  void create(const std::string& fields = R"("players": [1])") {
    made = create_match(delayed_match + fields);
  }
  MatchPlayer join(std::size_t seat = 0) {
    return {*host, made.passes.at(seat)->token, versioned_rules()};
  }
  const std::string& pass() const { return made.spectator_pass->token; }
  std::uint64_t due() { return info().confirmed_tick - test_delay_ticks; }
  std::uint64_t shown_tick() { return LocalClient(*host, pass()).read().info->tick; }

  /// Sends every request there is, and returns the answers and the pushes.
  static std::vector<protocol::ReplyT> ask_everything(LocalClient& asker, std::uint64_t last_tick) {
    std::vector<std::string> requests;
    for (const protocol::Operation operation : protocol::EnumValuesOperation()) {
      if (operation == protocol::Operation::NONE) continue;
      requests.push_back(quote_json(enum_name(operation, protocol::EnumNameOperation)) + ": {}");
    }
    for (const std::string& at : {std::string("null"), std::to_string(last_tick)}) {
      requests.push_back(R"("read_state": {"with_digest": true, "at_tick": )" + at + "}");
      requests.push_back(R"("save_snapshot": {"at_tick": )" + at + "}");
      requests.push_back(R"("step": {"ticks": 0, "queries": [{"read_memory": {}}], "at_tick": )" +
                         at + "}");
    }
    requests.emplace_back(R"("read_result": {"world": "w"})");
    requests.emplace_back(R"("subscribe": {"with_tick_hashes": true, "with_match_news": true})");
    requests.emplace_back(R"("join_match": {})");
    std::vector<protocol::ReplyT> replies;
    replies.reserve(requests.size());
    for (const std::string& request : requests) replies.push_back(asker.ask(request));
    for (protocol::ReplyT& push : asker.take_pushes()) replies.push_back(std::move(push));
    return replies;
  }

  /// Returns each reply that names a tick after `allowed`, the hash of one, or the game's result.
  static std::vector<std::string> leaks_of(const std::vector<protocol::ReplyT>& replies,
                                           const Watcher& truth, std::uint64_t allowed) {
    std::vector<std::string> leaks;
    for (const protocol::ReplyT& reply : replies) {
      const std::string json = json_of(reply);
      bool is_leak = json.find("won") != std::string::npos && reply.outcome.AsNotice();
      if (const auto* state = reply.outcome.AsWorldState())
        is_leak = state->info->match && state->info->match->finished;
      for (auto at = json.find("tick\":"); at != std::string::npos;
           at = json.find("tick\":", at + 1))
        is_leak = is_leak || std::strtoull(&json[at + 6], nullptr, 10) > allowed;
      const WireBytes frame = frame_of(reply);
      for (auto late = truth.hashes.upper_bound(allowed); late != truth.hashes.end(); ++late) {
        const auto bytes =
            std::bit_cast<std::array<std::uint8_t, 8>>(flatbuffers::EndianScalar(late->second));
        is_leak = is_leak || !std::ranges::search(frame, bytes).empty();
      }
      if (is_leak) leaks.push_back(verdict(reply));
    }
    return leaks;
  }

  protocol::NewMatchT made;
};

TEST_F(DelayedSpectators, NoAnswerOrPushTellsASpectatorOfALaterTickOrOfTheResult) {
  create(R"("players": [1], "parameters": "70")");
  Watcher truth(*host, "");
  MatchPlayer player = join();
  LocalClient spectator(*host, pass());
  for (const int ticks : {20, 30}) {
    play({&player}, ticks);
    const std::uint64_t last = truth.read();
    const std::uint64_t allowed = last - std::min(last, test_delay_ticks);
    EXPECT_THAT(leaks_of(ask_everything(spectator, last), truth, allowed), IsEmpty());
    EXPECT_EQ(spectator.read().info->tick, allowed);
    EXPECT_EQ(spectator.read().info->hash, truth.hashes.at(allowed));
  }
  LocalClient undelayed(*host, client->invite("player", 7));
  const std::vector<std::string> kinds = {"WorldList", "WorldState",   "SavedSnapshot",
                                          "WorldInfo", "MatchWelcome", "StepResult",
                                          "Update"};
  const auto leaks = leaks_of(ask_everything(undelayed, truth.read()), truth, due());
  EXPECT_THAT(kinds, IsSubsetOf(leaks));
  undelayed.ask(R"("leave_match": {})");

  while (host->find("w")) play({&player}, 1);
  ASSERT_EQ(truth.read(), 71U);
  EXPECT_THAT(leaks_of(ask_everything(spectator, 71), truth, 71 - test_delay_ticks + 1), IsEmpty());
  EXPECT_EQ(spectator.ask(R"("list_worlds": {})").outcome.AsWorldList()->worlds.size(), 1U);
}

TEST_F(DelayedSpectators, OnlyASpectatorsPassIsDelayedAndTheHostCountsOneWorld) {
  create("");
  const Watcher watcher(*host, pass());
  executor.pass(1s);
  EXPECT_EQ(LocalClient(*host, client->invite("spectator", 5)).read().info->tick, due());
  for (const std::string& token : {client->invite("owner"), client->invite("player"), {}}) {
    LocalClient modest(*host, LocalClient::WithoutHandshake{});
    modest.greet(R"("role": "spectator", "token": )" + quote_json(token));
    EXPECT_EQ(modest.read().info->tick, info().tick);
  }
  EXPECT_EQ(host->list().worlds.size(), 1U);
  EXPECT_EQ(host->metrics().worlds, 1U);
  EXPECT_EQ(host->describe().matches, 1U);
}

TEST_F(DelayedSpectators, APeerFollowsJoinsLeavesInputsAndBatchesWithTheMatchsHashes) {
  create(R"("players": [1, 2])");
  Watcher truth(*host, "");
  MatchPlayer first = join(0);
  MatchPlayer peer(*host, pass(), versioned_rules());
  std::map<std::uint64_t, std::uint64_t> followed;
  const auto go_on = [&](const std::vector<MatchPlayer*>& players, int ticks) {
    for (int tick = 0; tick < ticks; ++tick) {
      for (MatchPlayer* player : players)
        player->play_one_tick(static_cast<std::uint8_t>(tick / 3));
      peer.play_one_tick(0);
      followed[peer.session->world().tick()] = peer.session->world().hash();
      executor.pass(16'667us);
    }
  };
  const std::string kick = R"([{"apply_impulse": {"body": 2, "impulse": [0, 900, 0]}}])";
  go_on({&first}, 10);
  MatchPlayer second = join(1);
  first.session->send_once(Bytes{3});
  client->ask(R"("schedule": {"tick": 15, "sender": 4, "commands": )" + kick + "}");
  go_on({&first, &second}, 15);
  client->step(R"({"ticks": 0, "commands": )" + kick + "}");
  second.link->ask(R"("leave_match": {})");
  go_on({&first}, 10);
  // This player sends nothing, so its inputs are substituted and the ticks are confirmed late.
  client->ask(R"("enter_match": {"player": 2})");
  go_on({&first}, 80);

  truth.read();
  EXPECT_LE(followed.rbegin()->first, due());
  EXPECT_GT(followed.size(), 45U);
  // The peer has applied the owner's batch as soon as it reached its tick.
  followed.erase(25);
  EXPECT_THAT(followed, IsSubsetOf(truth.hashes));
  const protocol::MatchInfoT seen = *peer.link->read().info->match;
  EXPECT_GT(seen.checks_compared, 45U);
  EXPECT_EQ(seen.desyncs, 0U);
  EXPECT_THAT(log, Not(HasSubstr("spectator_ticks_dropped")));
  EXPECT_EQ(verdict(peer.link->ask(
                R"("join_match": {"rules": {"name": "tally", "version": "2", "declared": true}})")),
            "VersionMismatch join_match.rules");
}

TEST_F(DelayedSpectators, TheResultIsStoredAtOnceAndReachesSpectatorsAfterTheLastTick) {
  create(R"("players": [1], "parameters": "50")");
  Watcher truth(*host, ""), watcher(*host, pass());
  MatchPlayer player = join();
  MatchPlayer peer(*host, pass(), versioned_rules());
  while (host->find("w")) play({&player, &peer}, 1);
  EXPECT_TRUE(host->results().has("w"));
  EXPECT_EQ(host->describe().matches, 0U);

  EXPECT_TRUE(host->has_watched_ending());

  const std::uint64_t at_end = watcher.read();
  std::uint64_t frames = 0;
  for (; !peer.session->result() && frames < 100; ++frames) {
    EXPECT_EQ(watcher.read(), std::min<std::uint64_t>(51, at_end + frames));
    EXPECT_THAT(watcher.notices, IsEmpty());
    peer.play_one_tick(0);
    executor.pass(16'667us);
  }
  EXPECT_GE(frames, test_delay_ticks);
  executor.pass(50ms);
  truth.read();
  watcher.read();
  EXPECT_EQ(watcher.hashes, truth.hashes);
  ASSERT_THAT(watcher.notices, Not(IsEmpty()));
  EXPECT_EQ(watcher.notices.back().kind, NoticeKind::Ended);
  EXPECT_EQ(watcher.notices.back().result->result_text, "won");
  EXPECT_EQ(peer.link->take_pushes().back().outcome.AsNotice()->result->hash,
            peer.session->world().hash());
  EXPECT_EQ(verdict(watcher.link.ask(R"("read_state": {})")), "NotFound world");
  EXPECT_EQ(host->metrics().subscriptions, 0U);
  EXPECT_FALSE(host->has_watched_ending());
}

TEST_F(DelayedSpectators, AMatchShorterThanTheDelayEndsForThemAWholeDelayLater) {
  create(R"("clock": {"mode": "by_request"})");
  Watcher watcher(*host, pass());
  client->step(R"({"ticks": 10})");
  client->step(R"({"ticks": 0, "commands": [{"destroy_body": {"body": 2}}]})");
  client->info(R"("end_match": {})");
  executor.pass(320ms);
  EXPECT_EQ(watcher.read(), 0U);
  executor.pass(160ms);
  EXPECT_LT(watcher.read(), 10U);
  executor.pass(40ms);
  EXPECT_EQ(watcher.read(), 10U);
  EXPECT_EQ(watcher.notices.back().info->body_count, 1U);
  EXPECT_EQ(watcher.notices.back().info->hash, host->results().find("w")->hash);
}

TEST_F(DelayedSpectators, ARecordedMatchKeepsNothingUntilASpectatorComes) {
  create(R"("clock": {"mode": "by_request"})");
  client->step(R"({"ticks": 100})");
  EXPECT_EQ(host->metrics().ticks, 100U);
  EXPECT_EQ(host->budgets().states->used(), info().budgeted_bytes);
  EXPECT_EQ(shown_tick(), 70U);
}

TEST_F(DelayedSpectators, AfterARestartTheyGoOnFromTheRecordingEvenWhileTheMatchIsHeld) {
  options.segments.bytes = 1;
  restart();
  create();
  std::map<std::uint64_t, std::uint64_t> hashes;
  {
    Watcher truth(*host, "");
    MatchPlayer player = join();
    play({&player}, 50);
    truth.read();
    hashes = truth.hashes;
  }
  offer({versioned_rules("2")});
  restart();
  ASSERT_THAT(info().held, Not(IsEmpty()));
  EXPECT_NE(info().recording, "w");
  Watcher truth(*host, ""), watcher(*host, pass());
  const std::uint64_t first = due();
  executor.pass(2s);
  EXPECT_EQ(watcher.read(), first);

  offer({versioned_rules()});
  client->ask(R"("reload_rules": {})", "");
  client->info(R"("release_world": {})");
  MatchPlayer player = join();
  play({&player}, 50);
  EXPECT_EQ(watcher.read(), due());
  EXPECT_EQ(watcher.hashes.size(), due() - first + 1);
  truth.read();
  hashes.merge(truth.hashes);
  EXPECT_THAT(watcher.hashes, IsSubsetOf(hashes));
  EXPECT_THAT(watcher.notices, IsEmpty());
}

TEST_F(DelayedSpectators, WithoutTheOldTicksTheyAreToldSoUntilTheDelayHasPassed) {
  create("");
  executor.pass(1s);
  const std::uint64_t present = info().confirmed_tick;
  disk.flip_bits("data/w.rpl", 40, 0xff);
  LocalClient spectator(*host, pass());
  EXPECT_THAT(message_of(spectator.ask(R"("read_state": {})")), HasSubstr("old enough"));
  EXPECT_EQ(spectator.ask(R"("list_worlds": {})").outcome.AsWorldList()->worlds.at(0)->tick, 0U);
  EXPECT_THAT(log, HasSubstr("spectator_ticks_dropped"));
  executor.pass(490ms);
  EXPECT_EQ(verdict(spectator.ask(R"("read_state": {})")), "InUse");
  executor.pass(20ms);
  EXPECT_EQ(spectator.read().info->tick, present);
}

TEST_F(DelayedSpectators, AMatchThatIsNotRecordedKeepsOnlyItsRecentTicks) {
  create(R"("with_recording": false, "clock": {"mode": "by_request"})");
  const auto kept_after = [&](int ticks) {
    client->step(R"({"ticks": )" + std::to_string(ticks) + "}");
    return host->budgets().states->used() - info().budgeted_bytes;
  };
  const std::uint64_t kept = kept_after(700);
  EXPECT_GT(kept, 0U);
  EXPECT_LE(kept_after(600), kept);
  EXPECT_EQ(host->metrics().ticks, 1300U);
  EXPECT_EQ(shown_tick(), 1270U);
}

TEST_F(DelayedSpectators, TicksThatDoNotFitAreSkippedAndNeverShownEarly) {
  create();
  Watcher truth(*host, ""), watcher(*host, pass());
  MatchPlayer player = join();
  LocalClient peer(*host, pass());
  peer.ask(R"("join_match": {})");
  play({&player}, 10);
  {
    const std::shared_ptr<ByteBudget>& states = host->budgets().states;
    const Reservation others(states, static_cast<std::uint64_t>(states->room()) / 10 * 9);
    play({&player}, 5);
  }
  play({&player}, 40);
  EXPECT_LE(watcher.read(), 10U);
  for (int tick = 0; tick < 290; ++tick) {
    player.link->ask(R"("send_input": {})");
    executor.pass(16'667us);
    ASSERT_LE(watcher.read(), due());
  }
  EXPECT_EQ(watcher.read(), due());
  truth.read();
  EXPECT_THAT(watcher.hashes, IsSubsetOf(truth.hashes));
  std::vector<NoticeKind> kinds;
  kinds.reserve(watcher.notices.size());
  for (const protocol::NoticeT& notice : watcher.notices) kinds.push_back(notice.kind);
  EXPECT_THAT(
      kinds, testing::ElementsAre(NoticeKind::TickFailed, NoticeKind::Loaded, NoticeKind::Resumed));
  EXPECT_THAT(log, HasSubstr("spectator_ticks_dropped w --max-server-bytes"));
  EXPECT_THAT(peer.take_pushes().back().outcome.AsNotice()->message, HasSubstr("join again"));
}

TEST_F(DelayedSpectators, TheyStandStillWithAMatchThatIsStalledOrPaused) {
  create("");
  Watcher watcher(*host, pass());
  executor.pass(1s);
  const std::uint64_t before = watcher.read();
  fill_disk();
  executor.pass(3s);
  EXPECT_EQ(watcher.read(), before);
  disk.heal();
  executor.pass(1500ms);
  client->info(R"("set_clock": {"mode": "paused"})");
  executor.pass(3s);
  EXPECT_GT(watcher.read(), before);
  EXPECT_EQ(watcher.hashes.size(), due() + 1);
  EXPECT_EQ(watcher.notices.back().info->clock, protocol::ClockMode::Paused);
  EXPECT_EQ(watcher.notices.back().info->tick, due());
}

TEST_F(DelayedSpectators, APassEndsByRevokeOrExpiresEvenAfterTheMatch) {
  made = create_match(R"("spectator_delay_s": 10)");
  const protocol::ReplyT brief =
      client->ask(R"("invite": {"role": "spectator", "player": 3, "lifetime_s": 2})");
  Watcher revoked(*host, pass()), expiring(*host, brief.outcome.AsPass()->token);
  client->ask(R"("revoke": {"role": "spectator"})");
  revoked.read();
  EXPECT_TRUE(revoked.link.session.has_ended());
  client->info(R"("end_match": {})");
  executor.pass(1900ms);
  expiring.read();
  EXPECT_FALSE(expiring.link.session.has_ended());
  executor.pass(1200ms);
  expiring.read();
  EXPECT_TRUE(expiring.link.session.has_ended());
  // Nothing is left of the match once its last spectator has gone.
  executor.run_all();
  EXPECT_EQ(host->budgets().states->used(), 0U);
  EXPECT_FALSE(host->has_watched_ending());
}

TEST_F(DelayedSpectators, TheirRequestsWaitForTheirBudgetOfWork) {
  create("");
  LocalClient spectator(*host, pass());
  spectator.read();
  executor.cpu_per_look = 500ms;
  for (int i = 0; i < 3; ++i)
    spectator.session.receive(request_frame(7, "w", R"("read_state": {})"));
  spectator.take_pushes();
  executor.cpu_per_look = {};
  EXPECT_GT(host->metrics().throttled_requests, 0U);
  EXPECT_GT(spectator.session.backlog_bytes(), 0U);
}

struct MovedSpectators : testing::Test, MoveScene {
  /// Moves a watched match from `a` to `b`, and returns the last tick that was shown on `a`.
  std::uint64_t move_watched_match(const std::string& fields) {
    pass = a.create_match(delayed_match + fields).spectator_pass->token;
    Watcher watcher(*a.host, pass);
    fleet.pass(1s);
    EXPECT_EQ(message_of(fleet.ask(a, move_to(b))), "MatchMoved");
    const std::uint64_t shown = watcher.read();
    EXPECT_EQ(shown, match.confirmed_tick - test_delay_ticks);
    EXPECT_EQ(watcher.notices.at(0).moved_to, b.address);
    EXPECT_EQ(watcher.notices.at(0).info->tick, shown);
    EXPECT_EQ(watcher.link.ask(R"("read_state": {})").outcome.AsFailure()->moved_to, b.address);
    return shown;
  }

  std::string pass;
};

TEST_F(MovedSpectators, TheyAreSentOnAtOnceAndGoOnFromTheirTick) {
  const std::uint64_t shown = move_watched_match("");
  Watcher watcher(*b.host, pass);
  EXPECT_EQ(watcher.read(), shown);
  fleet.pass(1s);
  EXPECT_EQ(watcher.read(), shown + 60);
  EXPECT_EQ(watcher.hashes.size(), 61U);
  EXPECT_THAT(watcher.notices, IsEmpty());
}

TEST_F(MovedSpectators, AMatchThatIsNotRecordedShowsNothingUntilTheDelayHasPassed) {
  const std::uint64_t shown = move_watched_match(R"("with_recording": false)");
  LocalClient spectator(*b.host, pass);
  fleet.pass(490ms);
  EXPECT_THAT(message_of(spectator.ask(R"("join_match": {})")), HasSubstr("old enough"));
  fleet.pass(20ms);
  EXPECT_EQ(spectator.read().info->tick, shown + test_delay_ticks);
}

}  // namespace
}  // namespace reprise
