// What rules declare: how it gets into a world, names their memory and limits their inputs.
#include <gmock/gmock.h>

#include "core/rollback/allocations.hpp"
#include "core/rollback/network.hpp"
#include "reprise/limits.hpp"
#include "reprise/memory_values.hpp"
#include "reprise/plain/call_definitions.hpp"

namespace reprise::support {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

RulesInfo pit_info() {
  return {"pit", "1.2", 2, {{"goals", FieldType::U64, 0}, {"departures", FieldType::U64, 16}}};
}

void give_listed(World& world, const std::string& commands) {
  world.apply(parse_json<protocol::BatchT>(R"({"commands": [)" + commands + "]}"));
}

World empty_world_in(std::uint32_t revision) {
  return World::from_scene_in_revision(root_of<protocol::Scene>(packed(protocol::SceneT{})),
                                       revision);
}

/// These rules keep the size of the largest part of an input that they have seen.
void measuring_rules(RulesTick& tick) {
  auto& largest = tick.memory_as<std::uint8_t>();
  for (const protocol::PlayerT& player : tick.world().players())
    largest =
        std::max({largest, std::uint8_t(player.held.size()), std::uint8_t(player.once.size())});
}

TEST(DeclaredRules, GiveTheirDeclarationOnceAndARewindTakesItBack) {
  const Rules rules = declare_rules([](RulesTick&) {}, pit_info());
  EXPECT_EQ(*rules_info(rules), pit_info());
  EXPECT_EQ(rules_info(pit_rules), nullptr);
  World world;
  world.set_history({4, Confirming::OnRequest});
  const Bytes before = world.snapshot();
  run_rules(world, rules);
  EXPECT_EQ(world.game().rules, pit_info());
  EXPECT_EQ(World::from_snapshot(world.snapshot()).game().rules, pit_info());
  world.step();
  EXPECT_EQ(count_allocations([&] { run_rules(world, rules); }), 0U);
  EXPECT_FALSE(world.after_commands());
  run_rules(world, declare_rules(rules, {"pit", "1.3"}));
  EXPECT_EQ(world.game().rules.version, "1.3");
  EXPECT_EQ(world.at(1).game().rules.version, "1.2");
  world.rewind(0);
  EXPECT_EQ(world.snapshot(), before);
}

TEST(DeclaredRules, ThatReadTheirGameInEveryTickAllocateNothing) {
  World world;
  world.start_game({.parameters = std::string(100, 'p'), .seed = 7});
  const Rules rules = declare_rules(
      [](RulesTick& tick) { tick.memory_as<std::uint64_t>() += tick.world().read_game()->seed; },
      {"pit", "1.2", 0, {{"sum", FieldType::U64}}});
  const auto play = [&] {
    for (int tick = 0; tick < 5; ++tick) {
      run_rules(world, rules);
      world.step();
    }
  };
  play();
  EXPECT_EQ(count_allocations(play), 0U);
  EXPECT_EQ(world.read_memory().at(0), 70);
}

TEST(DeclaredRules, ABadDeclarationIsRefusedWithItsPlace) {
  using enum protocol::MemoryFieldType;
  const auto refusal = [](RulesInfo info) {
    return refusal_text([&] { declare_rules(pit_rules, std::move(info)); });
  };
  const auto with = [&](std::vector<MemoryField> fields) {
    return refusal({"g", "", 0, std::move(fields)});
  };
  EXPECT_EQ(refusal({}), "name: is empty");
  EXPECT_EQ(refusal({"a\x1b[2J"}), "name: has a control character");
  EXPECT_EQ(refusal({"a", "\xff"}), "version: is not UTF-8");
  EXPECT_EQ(refusal({"a", "", 257}), "max_input_bytes: must be from 0 to 256, but is 257");
  EXPECT_EQ(with({{"a", U8, 0}, {"a", U8, 1}}), "fields[1].name: is that of an earlier field");
  EXPECT_EQ(with({{"a[]", U16, 0, 3, 8}, {"b", U8, 17}}), "fields[1]: overlaps a[] at byte 17");
  EXPECT_EQ(with({{"a[]", U16, 0, 3, 8}, {"b", U16, 2, 3, 8}}), "accepted");
  EXPECT_EQ(with({{"a", Vec3, 0, 2, 23}}), "fields[0].stride: is less than the type's size, 24");
  EXPECT_THAT(with({{"a[].b", U8}}), HasSubstr("not an array"));
  EXPECT_THAT(with({{"a[][]", U8, 0, 1}}), HasSubstr("more than once"));
  EXPECT_THAT(with({{"memory", U8}}), HasSubstr("fields[0].name: "));
  EXPECT_THAT(with({{"a", FieldType(13)}}), HasSubstr("fields[0].type: "));
  EXPECT_THAT(with({{"a", U8, 0, ~0U, ~0U}}), HasSubstr("65536 items"));
  EXPECT_THAT(with({{"a", U8, 0, 3, ~0U}}), HasSubstr("past the memory's limit"));
  EXPECT_EQ(with({{"a", U8, limits::max_memory_bytes - 1}}), "accepted");
}

TEST(DeclaredRules, ADifferenceInTheMemoryIsNamedAndShownByItsType) {
  struct Memory {
    std::int16_t score[2];
    std::uint8_t spare[3];
    bool over;
    struct {
      float health;
      std::uint32_t ammo;
    } players[3];
    double goal[3];
  };
  const RulesInfo info{"g",
                       "",
                       0,
                       {{"goal", FieldType::Vec3, offsetof(Memory, goal)},
                        {"score", FieldType::I16, 0, 2},
                        {"over", FieldType::Bool, offsetof(Memory, over)},
                        {"players[].health", FieldType::F32, offsetof(Memory, players), 3, 8},
                        {"beyond", FieldType::U64, sizeof(Memory)}}};
  const auto world_with = [&](const Memory& memory, bool declared) {
    World world;
    const Rules rules = [&](RulesTick& tick) { tick.memory_as<Memory>() = memory; };
    run_rules(world, declared ? declare_rules(rules, info) : rules);
    return world;
  };
  const World changed = world_with({{0, -3}, {0, 5, 6}, true, {{}, {}, {0.1F, 9}}, {0, 2.5}}, true);
  const auto lines_against = [&](const World& world) {
    std::vector<std::string> lines;
    for (const auto& found : compare_snapshots(world.snapshot(), changed.snapshot()).differences) {
      const std::string line = describe(found);
      if (found.level == DifferenceLevel::Game) lines.push_back(line.substr(0, line.find(" (")));
    }
    return lines;
  };
  std::vector<std::string> expected{"score[1]: 0 and -3",   "memory[5]: 0 and 5",
                                    "over: false and true", "players[2].health: 0 and 0.1",
                                    "memory[28]: 0 and 9",  "goal.y: 0 and 2.5"};
  EXPECT_EQ(lines_against(world_with({}, true)), expected);
  expected.emplace_back("game: only in B");
  EXPECT_EQ(lines_against(world_with({}, false)), expected);

  const MemoryValues list = list_memory(info, changed.memory(), 4);
  EXPECT_EQ(list.total, 12U);
  ASSERT_EQ(list.values.size(), 4U);
  EXPECT_EQ(list.values[1].value, StateValue(std::int64_t{-3}));
  EXPECT_EQ(list.values[3].name, "memory[6]");
}

TEST(DeclaredRules, TheHostsStandsWhateverItsPeersDeclareAndNamesTheirDesyncs) {
  SimulatedMatch game(1, {}, {}, {.rules = declare_rules(pit_rules, pit_info())});
  game.add_client(1);
  game.add_client(2, declare_rules(pit_rules, {"another", "", 1}));
  game.add_client(3, [](RulesTick& tick) {
    pit_rules(tick);
    if (tick.world().tick() == 30) ++tick.memory_as<PitMemory>().departures;
  });
  game.run(70);
  for (const SimulatedClient& client : game.clients)
    EXPECT_EQ(client.session->world().game().rules, pit_info());
  const std::vector<DesyncReport> reports = game.match.take_desync_reports();
  ASSERT_EQ(reports.size(), 1U);
  EXPECT_THAT(describe(reports[0]), HasSubstr("with the host as A: departures: 0 and 1"));
}

TEST(DeclaredRules, AWorldRefusesOrEmptiesAnInputThatIsTooLargeForThem) {
  const Rules rules = declare_rules(measuring_rules, {"g", "", 2});
  for (const std::uint32_t revision : {1U, 2U}) {
    World world = empty_world_in(revision);
    give_listed(world, R"({"add_player": {"player": 1}},
                        {"set_input": {"player": 1, "held": [1, 2, 3], "once": [4, 5]}})");
    run_rules(world, rules);
    EXPECT_THAT(world.memory(), ElementsAre(2));
    EXPECT_EQ(world.game().empty(), revision == 1);
  }
  World world;
  EXPECT_EQ(refusal_text([&] {
              give_listed(world, R"({"declare_rules": {"name": "g", "max_input_bytes": 1}},
                {"add_player": {"player": 1}}, {"set_input": {"player": 1, "once": [1, 2]}})");
            }),
            "commands[2].set_input.once: has 2 bytes; the rules accept 1");
}

TEST(DeclaredRules, APeerThatSendsTooLargeAnInputDisturbsNobody) {
  for (const std::uint32_t revision : {1U, 2U}) {
    World world = empty_world_in(revision);
    protocol::MatchSettingsT settings;
    settings.deadline_ticks = 0;
    const Rules rules = declare_rules(measuring_rules, {"g", "", 2});
    Match match(world, settings, rules);
    GeometryCache geometry;
    PredictingSession honest(match.connect(1), geometry, {rules});
    // Without the declaration in its welcome, this session sends what it likes.
    protocol::MatchWelcomeT welcome = match.connect(2);
    welcome.snapshot = empty_world_in(revision).snapshot();
    PredictingSession rogue(welcome, geometry, {measuring_rules});
    const Bytes large{1, 2, 3};
    EXPECT_EQ(refusal_text([&] { honest.hold(large); }), "held: has 3 bytes; the rules accept 2");
    EXPECT_EQ(refused_field([&] { honest.send_once(large); }), "once");
    EXPECT_EQ(refused_field([&] { match.add_input(2, 0, {large}); }), "held");
    rogue.hold(large);
    rogue.send_once(Bytes{7});
    for (int frame = 0; frame < 10; ++frame) {
      for (PredictingSession* session : {&honest, &rogue}) {
        for (const Bytes& message : match.messages_for(session->peer())) session->receive(message);
        session->advance();
        for (const Bytes& message : session->take_messages())
          match.receive(session->peer(), message);
      }
      match.advance();
    }
    EXPECT_EQ(world.confirmed_tick(), 10U);
    EXPECT_THAT(world.memory(), ElementsAre(1));
    EXPECT_THAT(honest.world().memory(), ElementsAre(1));
    EXPECT_FALSE(honest.desync_tick());
  }
}

}  // namespace
}  // namespace reprise::support
