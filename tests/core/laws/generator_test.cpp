// The laws' tests are only as good as their scenarios.
#include <gmock/gmock.h>

#include <map>

#include "core/laws/scenarios.hpp"
#include "support/field_locations.hpp"

namespace reprise::support {
namespace {

template <class Table>
void strike_used(std::set<std::string>& unused, const Bytes& buffer) {
  for (const FieldLocation& location : field_locations<Table>(buffer)) {
    unused.erase(location.choice);
    if (!location.is_default) unused.erase(location.name);
  }
}

std::set<std::string> unused_by_scenarios(std::uint64_t count, std::size_t ticks) {
  std::set<std::string> unused = possible_locations(detail::table_type<protocol::Scene>());
  unused.merge(possible_locations(detail::table_type<protocol::Batch>()));
  // Files and scripts are the scene loader's business, and never reach a world.
  for (const char* name : {"Mesh.file", "Mesh.scale", "Mesh.up", "Mesh.up=z", "Scene.script",
                           "ScriptEntry.tick", "ScriptEntry.command"}) {
    unused.erase(name);
  }
  // These are always refused.
  unused.erase("FigureDef.physique=dummy");
  for (const char* mode : {"walking", "acting", "seated", "lying", "getting_up", "posed"})
    unused.erase(std::string("SetFigureMode.mode=") + mode);
  for (std::uint64_t seed = 1; seed <= count && !unused.empty(); ++seed) {
    const RandomScenario scenario = random_scenario(seed, {.ticks = ticks});
    strike_used<protocol::Scene>(unused, packed(scenario.scene));
    for (const auto& batches : scenario.ticks) {
      for (const ScenarioBatch& sent : batches) {
        if (sent.valid) strike_used<protocol::Batch>(unused, packed(sent.batch));
      }
    }
  }
  return unused;
}

TEST(Generator, UsesEveryFieldEnumValueAndUnionMemberOfTheSchemas) {
  EXPECT_THAT(unused_by_scenarios(16, 120), testing::IsEmpty());
}

TEST(Generator, ControlScenariosWithoutCommandsLeaveCommandsUnused) {
  EXPECT_THAT(unused_by_scenarios(1, 0), testing::Contains("Command.action=set_gravity"));
}

TEST(Generator, MarksAsValidExactlyTheBatchesThatAWorldAccepts) {
  for_each_scenario([](const RandomScenario& scenario, Random&) {
    World world = world_of(scenario.scene);
    for (const auto& batches : scenario.ticks) {
      for (const ScenarioBatch& sent : batches) {
        ASSERT_EQ(!refusal_of([&] { world.apply(sent.batch); }), sent.valid);
      }
      world.step();
    }
  });
}

using Tally = std::map<std::string, int>;

void tally_step(Tally& tally, World& world) {
  const auto before = world.bodies();
  world.step();
  for (const protocol::BodyState& body : before) {
    const bool awake = world.body(body.id())->awake();
    if (body.awake() != awake) ++tally[awake ? "woken by a contact" : "fell asleep"];
  }
  for (const protocol::EventT& event : world.events()) {
    ++tally[protocol::EnumNameEventKind(event.kind)];
    if (event.triangle != 0) ++tally["met a triangle"];
  }
  const Bytes bytes = world.snapshot();
  std::map<Id, int> contacts;
  for (const auto* contact : *root_of<protocol::Snapshot>(bytes).contacts()) {
    for (const Id id : {contact->body_a(), contact->body_b()}) {
      if (++contacts[id] == 33 && world.body(id)->type() == protocol::BodyType::Dynamic) {
        tally["overflowed the colours"] += world.body(id)->awake() ? 1 : 0;
      }
    }
  }
}

void tally_batch(Tally& tally, std::set<Id>& past_ids, World& world,
                 const protocol::BatchT& batch) {
  const auto before = world.bodies();
  for (const protocol::BodyState& body : before) past_ids.insert(body.id());
  if (refusal_of([&] { world.apply(batch); })) {
    ++tally["refused"];
    return;
  }
  for (const protocol::BodyState& body : before) {
    const auto now = world.body(body.id());
    if (now && now->awake() && !body.awake()) ++tally["woken by a command"];
  }
  for (const auto& command : batch.commands) {
    const auto* body = command->action.AsCreateBody();
    if (body == nullptr) continue;
    if (past_ids.contains(body->id)) ++tally["reused an id"];
    if (body->id > Id{1} << 48) ++tally["had a huge id"];
    if (body->shapes.size() > 1) ++tally["had several shapes"];
  }
}

TEST(Generator, MakesScenariosInWhichEverythingHappensOften) {
  Tally tally;
  for (std::uint64_t seed = 1; seed <= 3; ++seed) {
    std::set<Id> past_ids;
    play(random_scenario(seed), {.apply =
                                     [&](World& world, const protocol::BatchT& batch) {
                                       tally_batch(tally, past_ids, world, batch);
                                     },
                                 .step = [&](World& world) { tally_step(tally, world); }});
  }
  for (const char* happening :
       {"ContactBegin", "ContactEnd", "SensorBegin", "SensorEnd", "met a triangle", "fell asleep",
        "woken by a contact", "woken by a command", "overflowed the colours", "refused",
        "reused an id", "had a huge id", "had several shapes"}) {
    EXPECT_GE(tally[happening], 5) << happening;
  }
}

}  // namespace
}  // namespace reprise::support
