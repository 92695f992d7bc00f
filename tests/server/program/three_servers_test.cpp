// One match in real time, played by predicting clients across three real servers.

#include <iostream>
#include <tuple>

#include "examples/ball_game/game.hpp"
#include "reprise/match_client.hpp"
#include "reprise/replay/rules_library.hpp"
#include "server/support/child_process.hpp"

namespace reprise {
namespace {

using WallClock = std::chrono::steady_clock;
using Milliseconds = std::chrono::duration<double, std::milli>;

#ifdef REPRISE_SANITIZED
constexpr double longest_pause_ms = 5000;
#else
constexpr double longest_pause_ms = 1000;
#endif

/// A client, and what it has been shown.
struct Participant {
  void update(WallClock::time_point now) {
    for (const MatchEvent& told : client.update().events) {
      EXPECT_NE(told.status, protocol::EventStatus::Unknown);
      if (told.status != protocol::EventStatus::Confirmed) continue;
      events.emplace_back(told.event.tick, told.event.kind, told.event.code, told.event.subject,
                          told.event.body_a, told.event.body_b);
    }
    const std::uint64_t tick = client.world().confirmed_tick();
    EXPECT_GE(tick, confirmed_tick);
    if (tick == confirmed_tick) return;
    pause = std::max<Milliseconds>(pause, now - confirmed_at);
    confirmed_tick = tick;
    confirmed_at = now;
  }

  MatchClient client;
  std::vector<std::tuple<std::uint64_t, protocol::EventKind, Id, Id, Id, Id>> events;
  std::uint64_t confirmed_tick = 0;
  WallClock::time_point confirmed_at;
  /// The longest time without a newly confirmed tick.
  Milliseconds pause{};
};

class ThreeServers : public testing::Test {
 protected:
  protocol::NewMatchT create_match(Client& owner) {
    owner.create_world("level", ball_game::arena);
    owner.call("level", parse_json<protocol::SaveSnapshotT>(R"({"name": "arena"})"));
    // Without a deadline no input is substituted, however loaded the machine is.
    return owner.create_match(parse_json<protocol::CreateMatchT>(
        R"({"world": "final", "level": "arena", "players": [1, 2],
            "settings": {"deadline_ticks": 0, "history_ticks": 400}})"));
  }

  void join(const protocol::PassT& pass) {
    everyone.push_back(
        {{first.address, "final", {.connection = {.token = pass.token}, .session = {rules}}}});
  }

  /// Updates every client at 60 Hz until the condition holds for all of them.
  void play_until(const std::function<bool(Participant&)>& condition) {
    constexpr std::chrono::microseconds frame_time{16'667};
    for (int frame = 0; !std::ranges::all_of(everyone, condition); ++frame) {
      if (frame == 6000) throw std::runtime_error("the match does not go on");
      const WallClock::time_point start = WallClock::now();
      for (Participant& each : everyone) {
        PredictingSession& session = each.client.session();
        const std::uint64_t turn = each.client.world().tick() / 10 + session.player();
        if (session.is_playing()) session.hold(Bytes{std::uint8_t(turn * 90), std::uint8_t(turn)});
        each.update(WallClock::now() - overslept);
      }
      const WallClock::time_point next = std::max(WallClock::now(), start + frame_time);
      std::this_thread::sleep_until(next);
      overslept += WallClock::now() - next;
    }
  }

  void play_ticks(std::uint64_t ticks) {
    const std::uint64_t last = everyone.back().client.world().tick() + ticks;
    play_until([&](Participant& each) { return each.confirmed_tick >= last; });
  }

  /// Each player shoots once while it is between the two servers.
  void follow_move(const char* name, const ServerProgram& to) {
    for (Participant& each : everyone) each.pause = {};
    std::set<Id> shooters;
    play_until([&](Participant&) {
      for (Participant& each : everyone) {
        PredictingSession& session = each.client.session();
        if (each.client.is_moving() && session.is_playing() &&
            shooters.insert(session.player()).second) {
          session.send_once(Bytes{100, 0});
        }
      }
      return std::ranges::all_of(everyone, [&](const Participant& each) {
        return each.client.address() == to.address && !each.client.is_moving();
      });
    });
    play_ticks(15);
    for (Participant& each : everyone) {
      std::cout << name << " paused player " << each.client.session().player() << " for "
                << int(each.pause.count()) << " ms\n";
      EXPECT_LT(each.pause.count(), longest_pause_ms) << name;
    }
  }

  const std::string library = program_path("ball-game-rules.so"), token = "three-servers-token";
  const Rules rules = load_rules(library);
  const ScratchFolder secrets;
  const std::vector<std::string> flags{"--rules", library, "--token-file",
                                       secrets.write("token", token)};
  ServerProgram first{flags}, second{flags}, third{flags};
  std::vector<Participant> everyone;
  /// The time for which a loaded machine has kept the test itself from running.
  WallClock::duration overslept{};
};

TEST_F(ThreeServers, AMatchThatMovesTwicePausesBrieflyNeverDesyncsAndVerifiesAsOneRun) {
  Client first_owner(first.address, {.token = token});
  const protocol::NewMatchT match = create_match(first_owner);
  join(*match.spectator_pass);
  join(*match.passes.at(0));
  EXPECT_TRUE(everyone.back().client.is_waiting());
  join(*match.passes.at(1));
  play_ticks(20);
  EXPECT_FALSE(everyone[1].client.interruption());

  protocol::MoveMatchT move;
  move.to = second.address;
  const auto moved = first_owner.send("final", move);
  follow_move("MoveMatch", second);
  EXPECT_EQ(first_owner.receive(moved).address, second.address);
  EXPECT_EQ(MatchClient(first.address, "final", {{.token = match.spectator_pass->token}, {rules}})
                .address(),
            second.address);
  // A player has one shot at a time, and that lasts for a second.
  play_ticks(55);

  protocol::DrainT drain;
  drain.to = third.address;
  Client(second.address, {.token = token}).drain(drain);
  follow_move("Drain", third);
  EXPECT_EQ(first.process.stop(), 0) << first.process.errors;
  EXPECT_EQ(second.process.stop(), 0) << second.process.errors;

  Client owner(third.address, {.token = token});
  owner.subscribe_results();
  owner.step("final", R"({"ticks": 0, "commands": [{"finish_game": {"result": "draw"}}]})");
  play_until([](Participant& each) { return each.client.ending().has_value(); });
  const protocol::MatchResultT result = owner.read_result("final");
  ASSERT_TRUE(owner.poll(std::chrono::minutes(1)).value().outcome.AsMatchEnded());
  EXPECT_EQ(result.id, match.id);
  EXPECT_EQ(result.desyncs, 0U);
  for (const Participant& each : everyone) {
    EXPECT_EQ(each.client.match_result().value().result_text, "draw");
    EXPECT_EQ(each.client.resynchronisations(), 0U);
    EXPECT_EQ(each.confirmed_tick, result.last_tick);
    EXPECT_EQ(each.client.world().confirmed().hash(), result.hash);
    EXPECT_EQ(each.events, everyone[0].events);
  }
  const auto is_shot = [](const auto& event) {
    return std::get<2>(event) == ball_game::shot_event;
  };
  EXPECT_EQ(std::ranges::count_if(everyone[0].events, is_shot), 4);

  ASSERT_EQ(result.recordings.size(), 3U);
  ChildProcess verify({program_path("reprise"), "verify", third.recording(result.recordings[0]),
                       "--rules", library});
  EXPECT_EQ(verify.finish(), 0) << verify.output << verify.errors;
  EXPECT_THAT(verify.output,
              testing::ContainsRegex("ok, ticks 0 to " + std::to_string(result.last_tick) +
                                     " .*match in 3 segments"));
}

}  // namespace
}  // namespace reprise
