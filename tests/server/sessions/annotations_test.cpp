// ReadRulesMemory, AddMarker and SetMetadata.

#include <cmath>
#include <cstring>

#include "server/support/life_server.hpp"

namespace reprise {
namespace {

using namespace std::chrono_literals;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

struct Annotations : testing::Test, LifeServer {
  std::string set(const std::string& entries) {
    return verdict(client->ask(R"("set_metadata": {"metadata": [)" + entries + "]}"));
  }
  static std::string entry(const std::string& key, const std::string& value) {
    return R"({"key": ")" + key + R"(", "value": ")" + value + R"("},)";
  }
  std::vector<std::string> final_metadata() {
    client->info(R"("end_match": {})");
    const protocol::MatchResultT result = host->results().find("w").value();
    std::vector<std::string> items;
    items.reserve(result.metadata.size());
    for (const auto& item : result.metadata) items.push_back(item->key + "=" + item->value);
    return items;
  }
  Recording segment(const std::string& name) {
    return Recording::scan(disk.open_input("data/" + name + ".rpl"));
  }
};

TEST_F(Annotations, TheMemoryIsReadAtTheConfirmedTickAndTheResultHasItsLastValues) {
  const auto made = create_match(R"("players": [1])");
  MatchPlayer player(*host, made.passes.at(0)->token, versioned_rules());
  play({&player}, 20);
  executor.pass(50ms);
  const auto memory =
      *player.link->ask(R"("read_rules_memory": {"with_bytes": true})").outcome.AsRulesMemory();
  EXPECT_EQ(memory.tick, info().confirmed_tick);
  EXPECT_LT(memory.tick, info().tick);
  std::uint64_t score = 0;
  ASSERT_GE(memory.bytes.size(), sizeof score);
  std::memcpy(&score, memory.bytes.data(), sizeof score);
  EXPECT_GT(score, 0U);
  EXPECT_EQ(memory.values.at(0)->name, "score");
  EXPECT_EQ(memory.values[0]->text, std::to_string(score));
  play({&player}, 20);
  client->info(R"("end_match": {})");
  EXPECT_GT(host->results().find("w")->memory.at(0)->value, memory.values[0]->value);
}

TEST_F(Annotations, OnlyDeclaredValuesAreListedAndTheirTextIsExact) {
  struct Memory {
    std::uint64_t undeclared = ~std::uint64_t{0}, large = (std::uint64_t{1} << 53) + 1;
    double lost = -HUGE_VAL;
    float tenth = 0.1F;
    std::int8_t debt = -3;
    bool is_over = true;
    std::uint8_t cells[4098] = {};
  };
  offer({declare_rules([](RulesTick& tick) { tick.memory_as<Memory>() = {}; },
                       {"wide",
                        "1",
                        1,
                        {{"large", FieldType::U64, 8},
                         {"lost", FieldType::F64, 16},
                         {"tenth", FieldType::F32, 24},
                         {"debt", FieldType::I8, 28},
                         {"is_over", FieldType::Bool, 29},
                         {"cells", FieldType::U8, 30, 4098}}})});
  restart();
  create_match(R"("clock": {"mode": "by_request"})");
  client->step(R"({"ticks": 1})");
  const auto memory = *client->ask(R"("read_rules_memory": {})").outcome.AsRulesMemory();
  ASSERT_EQ(memory.values.size(), limits::max_listed_memory_values);
  std::vector<std::string> first;
  for (const auto& value : std::span(memory.values).first(6))
    first.push_back(value->name + "=" + value->text);
  EXPECT_THAT(first, ElementsAre("large=9007199254740993", "lost=-inf", "tenth=0.1", "debt=-3",
                                 "is_over=1", "cells[0]=0"));
  EXPECT_FALSE(memory.values[1]->value);
  EXPECT_EQ(memory.values[3]->value, -3);
  EXPECT_EQ(memory.omitted_values, 7U);
  EXPECT_THAT(memory.bytes, ElementsAre());
}

TEST_F(Annotations, AMarkerSurvivesACrashWithoutAFurtherTick) {
  create_match(R"("clock": {"mode": "by_request"})");
  client->step(R"({"ticks": 5})");
  client->ask(R"("add_marker": {"name": "goal", "text": "header"})");
  client->ask(R"("add_marker": {"name": "foul", "tick": 2})");
  restart();
  client->info(R"("end_match": {})");
  std::vector<std::string> notes;
  for (const protocol::MarkerT& note : segment("w").markers())
    notes.push_back(std::to_string(note.tick) + " " + note.name + " " + note.text);
  EXPECT_THAT(notes, ElementsAre("2 foul ", "5 goal header"));
}

TEST_F(Annotations, ABadMarkerOrOneThatCannotBeWrittenIsRefused) {
  const auto mark = [&](const std::string& fields, const std::string& world = "w") {
    return client->ask(R"("add_marker": {)" + fields + "}", world);
  };
  create_match(R"("with_recording": false)", "v");
  EXPECT_EQ(message_of(mark(R"("name": "a")", "v")), "the world is not being recorded");
  create_match("");
  EXPECT_EQ(verdict(mark("")), "InvalidValue add_marker.name");
  EXPECT_EQ(verdict(mark(R"("name": "a", "tick": 9007199254740992)")),
            "InvalidValue add_marker.tick");
  EXPECT_EQ(verdict(mark(R"("name": "a", "text": ")" + std::string(70'000, 'x') + '"')),
            "LimitExceeded add_marker.text");
  fill_disk();
  EXPECT_EQ(verdict(mark(R"("name": "stalls")")), "Io add_marker");
  EXPECT_EQ(verdict(mark(R"("name": "stalled")")), "Io add_marker");
  EXPECT_EQ(verdict(client->ask(R"("read_rules_memory": {})")), "Io read_rules_memory");
  disk.heal();
  offer({versioned_rules("2")});
  restart();
  EXPECT_THAT(message_of(mark(R"("name": "a")")), HasSubstr("held"));
  EXPECT_EQ(set(entry("a", "1")), "InUse set_metadata");
}

TEST_F(Annotations, MetadataIsKeptSortedAndEachLaterSegmentRepeatsIt) {
  options.segments.age_s = 1;
  restart();
  create_match(R"("metadata": [)" + entry("mode", "duel") + entry("build", "7") + "]");
  EXPECT_EQ(set(entry("region", "eu") + entry("build", "") + entry("map", "dunes")), "Done");
  restart();
  executor.pass(1100ms);
  EXPECT_THAT(final_metadata(), ElementsAre("map=dunes", "mode=duel", "region=eu"));
  for (const char* name : {"w", "w.2"}) {
    std::map<std::string, std::string> items = segment(name).metadata();
    EXPECT_EQ(items["map"] + items["mode"] + items["region"] + items["build"], "dunesdueleu");
  }
}

TEST_F(Annotations, RefusedMetadataChangesNothing) {
  create_match(R"("metadata": [)" + entry("a", "1") + "]");
  const std::string change = entry("a", "2"), half(40'000, 'x');
  for (const char* key : {"", "a", "world", "recording", "series", "lineage", "segment"})
    EXPECT_EQ(set(change + entry(key, "x")), "InvalidValue set_metadata.metadata[1].key") << key;
  EXPECT_EQ(set(change + entry(half, "x")), "LimitExceeded set_metadata.metadata[1].key");
  EXPECT_EQ(set(change + entry("b", half + half)), "LimitExceeded set_metadata.metadata[1].value");
  EXPECT_EQ(set(change + entry("b", half) + entry("c", half)),
            "LimitExceeded set_metadata.metadata");
  std::string many;
  for (int i = 0; i < 256; ++i) many += entry(std::to_string(i), "x");
  EXPECT_EQ(set(many), "LimitExceeded set_metadata.metadata");
  fill_disk();
  EXPECT_EQ(set(change), "Io set_metadata");
  disk.heal();
  EXPECT_THAT(final_metadata(), ElementsAre("a=1"));
  EXPECT_EQ(segment("w").metadata().at("a"), "1");
  EXPECT_EQ(verdict(try_match(R"("metadata": [)" + entry("world", "x") + "]", "v")),
            "InvalidValue create_match.metadata[0].key");
}

}  // namespace
}  // namespace reprise
