// Several versions of several games' rules on one server, and what a mismatch does.

#include "server/support/life_server.hpp"

namespace reprise {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

struct RulesIdentities : testing::Test, LifeServer {
  std::string rules_of(const std::string& fields) {
    const std::string world = "w" + std::to_string(++worlds);
    const auto rules = *create_match(fields, world).info->match->rules;
    return rules.name + " " + rules.version;
  }
  std::vector<std::string> reload() {
    std::vector<std::string> versions;
    const protocol::ReplyT reply = client->ask(R"("reload_rules": {})", "");
    for (const auto& rules : reply.outcome.AsRulesList()->rules) versions.push_back(rules->version);
    return versions;
  }
  int worlds = 0;
};

TEST_F(RulesIdentities, AMatchChoosesByNameAndVersion) {
  offer({versioned_rules("1.10"), versioned_rules("2", "chess"), versioned_rules("1.9"),
         versioned_rules("1.10-rc1"), versioned_rules("1.9.1")});
  EXPECT_THAT(reload(), ElementsAre("2", "1.9", "1.9.1", "1.10-rc1", "1.10"));
  EXPECT_EQ(rules_of(""), "tally 1.10");
  EXPECT_EQ(rules_of(R"("rules": "chess")"), "chess 2");
  EXPECT_EQ(rules_of(R"("rules": "tally", "rules_version": "1.9")"), "tally 1.9");
  client->create(ball_scene);
  EXPECT_EQ(client->info(R"("start_match": {"rules": "chess"})").match->rules->version, "2");
  EXPECT_THAT(message_of(try_match(R"("rules": "chess", "rules_version": "3")", "v")),
              AllOf(HasSubstr(R"("2")"), HasSubstr(R"("3")")));
}

TEST_F(RulesIdentities, ARunningMatchKeepsItsRulesWhenTheServerGetsOthers) {
  const auto made = create_match(R"("players": [1])");
  MatchPlayer player(*host, made.passes[0]->token, versioned_rules());
  offer({versioned_rules("2")});
  EXPECT_THAT(reload(), ElementsAre("2"));
  play({&player}, 30);
  EXPECT_EQ(info().match->rules->version, "1");
  EXPECT_GT(info().match->checks_compared, 20U);
  EXPECT_EQ(info().match->desyncs, 0U);
  EXPECT_EQ(rules_of(""), "tally 2");
}

TEST_F(RulesIdentities, AMismatchAtRecoveryHoldsTheWorldUntilItHasItsRules) {
  create_match(R"("wait_for_players_s": 0)");
  executor.pass(std::chrono::seconds(1));
  offer({versioned_rules("2")});
  restart();
  const protocol::WorldInfoT held = info();
  EXPECT_THAT(held.held, AllOf(HasSubstr(R"(version "1")"), HasSubstr(R"(version "2")")));
  executor.pass(std::chrono::seconds(100));
  EXPECT_EQ(info().tick, held.tick);
  EXPECT_EQ(verdict(client->ask(R"("release_world": {})")), "VersionMismatch release_world.rules");

  offer({versioned_rules("2"), versioned_rules("1")});
  reload();
  EXPECT_EQ(client->info(R"("release_world": {})").match->rules->version, "1");
  executor.pass(std::chrono::seconds(1));
  EXPECT_GT(info().tick, held.tick);
}

TEST_F(RulesIdentities, TheOperatorMayLetAHeldMatchGoOnWithOtherRules) {
  create_match("");
  offer({versioned_rules("2")});
  restart();
  client->info(R"("release_world": {"rules_version": "2"})");
  restart();
  EXPECT_EQ(info().held, "");
  EXPECT_EQ(info().match->rules->version, "2");
}

TEST_F(RulesIdentities, RulesThatDeclareNothingAreKnownByTheirBytesUnderAnyName) {
  const auto install = [&](const char* stem, const char* digest) {
    LoadedRules loaded{.rules = scoring_rules()};
    loaded.identity.name = stem;
    loaded.identity.version = digest;
    loaded.identity.declared = false;
    libraries_found.found = {loaded};
    restart();
  };
  install("game", "aa");
  create_match(R"("rules": "game")");
  install("renamed", "aa");
  EXPECT_EQ(info().held, "");
  install("game", "bb");
  EXPECT_THAT(info().held, AllOf(HasSubstr(R"("aa")"), HasSubstr(R"("bb")")));
}

TEST_F(RulesIdentities, AClientWithOtherRulesIsRefusedWithBothVersionsNamed) {
  const auto made = create_match(R"("players": [1])");
  LocalClient player(*host, made.passes[0]->token);
  const auto join = [&](const std::string& name, const std::string& version) {
    return player.ask(R"("join_match": {"rules": {"name": ")" + name + R"(", "version": ")" +
                      version + R"("}})");
  };
  EXPECT_EQ(verdict(join("chess", "1")), "VersionMismatch join_match.rules");
  EXPECT_THAT(message_of(join("tally", "2")),
              AllOf(HasSubstr(R"(version "1")"), HasSubstr(R"(version "2")")));
  EXPECT_THAT(info().match->players, ElementsAre());
  EXPECT_EQ(join("tally", "1").outcome.AsMatchWelcome()->rules->version, "1");
}

}  // namespace
}  // namespace reprise
