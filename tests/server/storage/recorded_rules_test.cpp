// What the server's recordings say of their rules, as `reprise verify --rules` reads it.

#include "reprise/replay/verify.hpp"
#include "server/support/life_server.hpp"

namespace reprise {
namespace {

/// These give a command in every tick, so running them in any other tick diverges.
NamedRules counting_by(std::uint8_t step, const std::string& name) {
  NamedRules named;
  named.identity.name = name;
  named.rules =
      declare_rules([step](RulesTick& tick) { tick.memory_as<std::uint8_t>() += step; }, {name});
  return named;
}

struct RecordedRules : testing::Test, LifeServer {
  RecordedRules() {
    offer({games[0].rules, games[1].rules});
    restart();
  }
  void create() {
    client->info(R"("create_world": {"recording": "r", "scene": )" + std::string(ball_scene) + "}");
  }
  void start_match(const std::string& fields) {
    client->info(R"("start_match": {)" + fields + "}");
  }
  void end_match() { client->info(R"("end_match": {})"); }
  void step() { client->step(R"({"ticks": 2})"); }
  Verdict verdict_with(std::vector<NamedRules> rules) {
    Verification verification(find_segments("data/r.rpl", disk), {.rules = std::move(rules)}, disk);
    for (std::size_t i = 0; i < verification.part_count(); ++i) verification.run_part(i, {});
    return verification.verdict();
  }
  void stop_and_expect_match() {
    client->ask(R"("stop_recording": {})");
    const Verdict found = verdict_with(games);
    EXPECT_EQ(found.outcome, Outcome::Matched) << found.cause;
  }

  std::vector<NamedRules> games = {counting_by(1, "ones"), counting_by(2, "twos")};
};

TEST_F(RecordedRules, AreCheckedOnlyInTheTicksOfTheirOwnMatches) {
  create();
  for (const std::string name : {"ones", "twos", "ones"}) {
    step();
    start_match(R"("rules": ")" + name + '"');
    step();
    restart();
    step();
    end_match();
  }
  step();
  stop_and_expect_match();
  EXPECT_EQ(verdict_with({games[0], counting_by(3, "twos")}).diverged_tick, 8);
}

TEST_F(RecordedRules, AreNotRunInAMatchThatHadNone) {
  create();
  start_match(R"("with_rules": false, "settings": {"deadline_ticks": 1})");
  {
    const MatchPlayer player(*host, client->invite("player", 1), Rules());
    step();
    step();
  }
  end_match();
  stop_and_expect_match();
}

TEST_F(RecordedRules, EndEvenIfACrashHasTakenTheNoteOfIt) {
  create();
  start_match("");
  step();
  const auto recording = disk.content("data/r.rpl"), mark = disk.content("data/worlds/w.synced");
  end_match();
  kill();
  disk.put("data/r.rpl", recording);
  disk.put("data/worlds/w.synced", mark);
  start();
  step();
  stop_and_expect_match();
}

TEST_F(RecordedRules, ReplayTheSmallRecordingOfAMatchWithAPlayer) {
  {
    const auto made = create_match(R"("players": [1], "rules": "twos", "recording": "r",
                                      "recording_form": "inputs", "time_limit_s": 0.5)");
    MatchPlayer player(*host, made.passes.at(0)->token, games[1].rules);
    play({&player}, 200);
  }
  EXPECT_EQ(Recording::open(disk.open_input("data/r.rpl")).header().form,
            protocol::RecordingForm::Inputs);
  const Verdict found = verdict_with(games);
  EXPECT_EQ(found.outcome, Outcome::Matched) << found.cause;
  EXPECT_GT(found.ticks_matched, 30U);
  EXPECT_THROW(verdict_with({games[0]}), MissingRules);
}

}  // namespace
}  // namespace reprise
