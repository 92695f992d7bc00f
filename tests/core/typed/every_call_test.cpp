// Every command and query has a typed call in C and in C++, which does what its FlatBuffer does.
#include <gmock/gmock.h>

#include <set>

#include "core/laws/scenarios.hpp"
#include "core/typed/table_reader.hpp"
#include "reprise/c_rules.hpp"
#include "reprise/plain/batch.hpp"
#include "reprise/plain/call_definitions.hpp"
#include "reprise/protocol/framing.hpp"
#include "world/typed/layouts.hpp"
#include "world/typed/table_writer.hpp"

namespace reprise::support {
namespace {

/// Calls a member with the C++ struct that it takes, made from the struct of C.
template <class Target, class Result, class Calls, class Value, class C>
Result call_with(Target& target, Result (Calls::*call)(const Value&), const C& c) {
  Value value;
  plain::internal::FromC::fill(value, c);
  return (target.*call)(value);
}

struct TypedCommand {
  std::string name;
  std::uint32_t number;
  void (*to_world)(World&, const void*);
  void (*to_batch)(plain::Batch&, const void*);
  reprise_status (*in_c)(reprise_world*, const void*);
  reprise_status (*in_table)(const reprise_rules_api&, reprise_world*, const void*);
};

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names.
#define REPRISE_TYPED_COMMAND(name, type, number)                          \
  {#name,                                                                  \
   number,                                                                 \
   [](World& world, const void* c) {                                       \
     call_with(world, &World::name, *static_cast<const type*>(c));         \
   },                                                                      \
   [](plain::Batch& batch, const void* c) {                                \
     call_with(batch, &plain::Batch::name, *static_cast<const type*>(c));  \
   },                                                                      \
   [](reprise_world* world, const void* c) {                               \
     return reprise_command_##name(world, static_cast<const type*>(c));    \
   },                                                                      \
   [](const reprise_rules_api& api, reprise_world* world, const void* c) { \
     return api.commands->name(world, static_cast<const type*>(c));        \
   }},
const std::vector<TypedCommand> typed_commands = {REPRISE_EACH_COMMAND(REPRISE_TYPED_COMMAND)};

template <class Result, class Value, class C>
bool finds(const World& world, Result (plain::QueryCalls<World>::*call)(const Value&) const,
           const C& c) {
  Value value;
  plain::internal::FromC::fill(value, c);
  const Result found = (world.*call)(value);
  if constexpr (plain::internal::Wrapper<Result>) {
    return found.has_value();
  } else {
    return !found.empty();
  }
}

struct TypedQuery {
  std::string name;
  std::uint32_t number;
  bool (*finds_in_cpp)(const World&, const void*);
  reprise_status (*in_c)(reprise_world*, const void*, const reprise_query_result_t**);
  reprise_status (*in_table)(const reprise_rules_api&, reprise_world*, const void*,
                             const reprise_query_result_t**);
};

#define REPRISE_TYPED_QUERY(name, type, number)                                          \
  {#name, number,                                                                        \
   [](const World& world, const void* c) {                                               \
     return finds(world, &plain::QueryCalls<World>::name, *static_cast<const type*>(c)); \
   },                                                                                    \
   [](reprise_world* world, const void* c, const reprise_query_result_t** result) {      \
     return reprise_query_##name(world, static_cast<const type*>(c), result);            \
   },                                                                                    \
   [](const reprise_rules_api& api, reprise_world* world, const void* c,                 \
      const reprise_query_result_t** result) {                                           \
     return api.queries->name(world, static_cast<const type*>(c), result);               \
   }},
const std::vector<TypedQuery> typed_queries = {REPRISE_EACH_QUERY(REPRISE_TYPED_QUERY)};
// NOLINTEND(bugprone-macro-parentheses)

/// Returns the members of a union, by flatc's own list of them, that have no call of their name.
template <class Call>
std::vector<std::string> without_a_call(const char* const* members,
                                        const std::vector<Call>& calls) {
  std::vector<std::string> missing;
  for (std::uint32_t number = 1; members[number] != nullptr; ++number) {
    std::string name;
    for (const char letter : std::string_view(members[number])) {
      if (std::isupper(letter) != 0 && !name.empty()) name += '_';
      name += char(std::tolower(letter));
    }
    const auto is_its = [&](const Call& call) {
      return call.name == name && call.number == number;
    };
    if (std::ranges::none_of(calls, is_its)) missing.push_back(name);
  }
  return missing;
}

TEST(EveryCall, EachCommandAndQueryOfTheSchemasHasItsCallInBothLanguages) {
  EXPECT_THAT(without_a_call(protocol::EnumNamesAction(), typed_commands), testing::IsEmpty());
  EXPECT_THAT(without_a_call(protocol::EnumNamesQueryKind(), typed_queries), testing::IsEmpty());
}

TEST(EveryCall, ControlAMissingCallIsNamed) {
  std::vector<TypedCommand> fewer = typed_commands;
  fewer.erase(fewer.begin() + REPRISE_ACTION_APPLY_TORQUE - 1);
  EXPECT_THAT(without_a_call(protocol::EnumNamesAction(), fewer),
              testing::ElementsAre("apply_torque"));
}

/// Calls `give(call, struct)` for each command of a batch.
template <class Give>
void for_each_typed(const protocol::BatchT& batch, Give give) {
  const Bytes bytes = packed(batch);
  plain::Scratch scratch;
  for (std::uint32_t i = 0; i < batch.commands.size(); ++i) {
    const protocol::Command& command = *root_of<protocol::Batch>(bytes).commands()->Get(i);
    const std::size_t place = std::size_t(command.action_type()) - 1;
    give(typed_commands[place],
         read_table(*layouts::action_choices[place].layout, command.action(), scratch));
  }
}

/// Plays a scenario with its valid batches given to `apply`. An invalid one may lack a field that a
/// typed call always has.
Observations play_typed(const RandomScenario& scenario, World world,
                        const std::function<void(World&, const protocol::BatchT&)>& apply) {
  std::set<const protocol::BatchT*> valid;
  for (const auto& batches : scenario.ticks) {
    for (const ScenarioBatch& one : batches) {
      if (one.valid) valid.insert(&one.batch);
    }
  }
  return play(scenario, std::move(world), {.apply = [&](World& to, const protocol::BatchT& batch) {
                valid.contains(&batch) ? apply(to, batch) : to.apply(batch);
              }});
}

void apply_in_cpp(World& world, const protocol::BatchT& given) {
  plain::Batch batch;
  for_each_typed(given, [&](const TypedCommand& call, const void* c) {
    given.commands.size() == 1 ? call.to_world(world, c) : call.to_batch(batch, c);
  });
  const Bytes message = batch.message();
  flatbuffers::Verifier verifier(message.data(), message.size());
  ASSERT_TRUE(verifier.VerifySizePrefixedBuffer<protocol::Batch>(nullptr));
  world.tick() % 2 == 0 ? world.apply(batch) : world.apply(root_of<protocol::Batch>(message));
}

/// Applies each batch that a world confirms to a second world.
struct Follower final : WorldObserver {
  explicit Follower(World start) : world(std::move(start)) {}
  void on_commands(const World&, std::span<const protocol::Command* const> commands,
                   protocol::BatchSource source) override {
    world.apply(commands, source);
  }
  void on_step(const World& leader) override {
    world.step();
    EXPECT_EQ(world.digest(), leader.digest());
  }

  World world;
};

TEST(EveryCall, TypedCommandsInCppGiveTheBitsOfTheirFlatBuffersAndReachTheObserver) {
  for_each_scenario([](const RandomScenario& scenario, Random&) {
    Follower follower(world_of(scenario.scene));
    World world = world_of(scenario.scene);
    world.set_history({3, Confirming::OnRequest});
    world.set_observer(&follower);
    EXPECT_EQ(difference(play(scenario), play_typed(scenario, std::move(world), apply_in_cpp)), "");
    EXPECT_EQ(follower.world.tick(), scenario.ticks.size() - 3);
  });
}

using CWorld = std::unique_ptr<reprise_world, void (*)(reprise_world*)>;

CWorld c_copy_of(const World& world) {
  const Bytes snapshot = world.snapshot();
  reprise_world* made = nullptr;
  EXPECT_EQ(reprise_world_load({snapshot.data(), snapshot.size()}, 1, &made), REPRISE_OK);
  return {made, reprise_world_destroy};
}

void run_as_rules(reprise_world* world,
                  std::function<void(const reprise_rules_api&, reprise_world*)> run) {
  const auto rules = [](const reprise_rules_api* api, reprise_world* given, void* user) {
    (*static_cast<decltype(run)*>(user))(*api, given);
    return 0;
  };
  ASSERT_EQ(reprise_run_rules(world, rules, &run), REPRISE_OK);
}

TEST(EveryCall, TypedCommandsInCAndInTheRulesTableGiveTheBitsOfTheirFlatBuffers) {
  const RandomScenario scenario = random_scenario(2);
  World world = world_of(scenario.scene);
  const CWorld owned = c_copy_of(world), ruled = c_copy_of(world);
  std::size_t by_rules = 0;
  const auto in_c = [&](World& to, const protocol::BatchT& batch) {
    to.apply(batch);
    for_each_typed(batch, [&](const TypedCommand& call, const void* c) {
      EXPECT_EQ(call.in_c(owned.get(), c), REPRISE_OK) << reprise_last_error();
      reprise_status status = REPRISE_IN_USE;
      run_as_rules(ruled.get(), [&](const reprise_rules_api& api, reprise_world* given) {
        status = call.in_table(api, given, c);
      });
      // Some commands are the owner's alone, and the rules of a finished game do not run.
      status == REPRISE_OK ? ++by_rules : call.in_c(ruled.get(), c);
    });
  };
  for (const auto& batches : scenario.ticks) {
    for (const ScenarioBatch& one : batches) {
      if (one.valid) in_c(world, one.batch);
    }
    world.step();
    for (const CWorld* copy : {&owned, &ruled}) {
      std::uint64_t digest = 0;
      reprise_step(copy->get());
      reprise_read_digest(copy->get(), &digest);
      ASSERT_EQ(digest, world.digest()) << "at tick " << world.tick();
    }
  }
  EXPECT_GT(by_rules, 50U);
}

std::string json_of(const protocol::QueryResultT& result) {
  return to_json(
      *flatbuffers::GetSizePrefixedRoot<protocol::QueryResult>(pack_frame(result).data()));
}

std::string json_of(const reprise_query_result_t* result) {
  plain::List<std::uint8_t> bytes;
  const std::uint32_t table = write_table(layouts::query_result_layout, result, bytes);
  protocol::QueryResultT unpacked;
  reinterpret_cast<const protocol::QueryResult*>(&bytes[table])->UnPackTo(&unpacked);
  return json_of(unpacked);
}

TEST(EveryCall, TypedQueriesGiveTheAnswersOfTheirFlatBuffers) {
  World world = world_of(parse_json<protocol::SceneT>(R"({
    "bodies": [
      {"id": 1, "type": "static", "position": [0, -1, 0], "shapes": [{"box": {"half_extents": [30, 1, 30]}}]},
      {"id": 2, "pose_history_ticks": 9, "position": [0, 0.5, 0], "shapes": [{"box": {"half_extents": [0.5, 0.5, 0.5]}}]},
      {"id": 3, "type": "static", "shapes": [{"sphere": {"radius": 2}, "sensor": true}]},
      {"id": 4, "position": [9, 0.6, 0], "shapes": [{"box": {"half_extents": [1, 0.2, 2]}}]}],
    "joints": [{"id": 1, "body_a": 3, "body_b": 2, "distance": {"length": 0.5}}],
    "characters": [{"id": 5, "position": [-5, 0, 0]}],
    "vehicles": [{"id": 1, "name": "a name that is not short", "body": 4, "wheels": [
      {"position": [1, -0.3, 1]}, {"position": [-1, -0.3, 1]}, {"position": [0, -0.3, -1]}]}],
    "figures": [{"id": 100, "position": [0, 0, 9]}]})"));
  world.declare_rules({.name = "a name that is not short", .fields = {{.name = "score"}}});
  world.start_game({.parameters = "to 3", .seed = 7});
  world.write_memory({.size = 3, .bytes = {1, 2, 3}});
  for (int tick = 0; tick < 5; ++tick) world.step();
  const CWorld copy = c_copy_of(world);
  std::set<std::uint32_t> kinds;
  for (
      const char* text : {
          R"({"cast_ray": {"origin": [0, 9, 0], "translation": [0, -20, 0], "max_hits": 9,
                            "filter": {"sensors": true, "ignore": [7, 1]}}})",
          R"({"cast_shape": {"shape": {"sphere": {"radius": 1}, "position": [0, 9, 0]}, "translation": [0, -9, 0]}})",
          R"({"overlap": {"shape": {"hull": {"points": [[0, -1, 0], [20, 0, 0], [0, 9, 0], [0, 0, 20]]}}}})",
          R"({"closest_point": {"point": [3, 3, 3], "max_hits": 30}})",
          R"({"read_character": {"body": 5}})",
          R"({"read_body": {"body": 2}})",
          R"({"read_contacts": {"body": 1}})",
          R"({"read_overlaps": {"body": 3}})",
          R"({"read_past_pose": {"body": 2, "tick": 3}})",
          R"({"read_joint": {"joint": 1}})",
          R"({"read_vehicle": {"vehicle": 1}})",
          R"({"read_figure": {"figure": 100, "mesh": true, "skin": true}})",
          R"({"seat_spot": {"figure": 100, "seat": [0, 1, 0]}})",
          R"({"bedroll_spot": {"figure": 100, "bedroll": [0, 0, 15]}})",
          R"({"farthest_flesh": {"figure": 100, "direction": [0, 1, 0]}})",
          R"({"read_game": {"with_fields": true}})",
          R"({"read_memory": {"offset": 1}})",
      }) {
    SCOPED_TRACE(text);
    const auto frame = pack_frame(parse_json<protocol::QueryT>(text));
    const auto& query = *flatbuffers::GetSizePrefixedRoot<protocol::Query>(frame.data());
    const std::size_t place = std::size_t(query.kind_type()) - 1;
    const TypedQuery& call = typed_queries[place];
    plain::Scratch scratch;
    const void* c = read_table(*layouts::query_kind_choices[place].layout, query.kind(), scratch);
    const std::string expected = json_of(world.query(query));
    kinds.insert(call.number);

    EXPECT_TRUE(call.finds_in_cpp(world, c));
    const reprise_query_result_t* result = nullptr;
    ASSERT_EQ(call.in_c(copy.get(), c, &result), REPRISE_OK);
    EXPECT_EQ(json_of(result), expected);
    run_as_rules(copy.get(), [&](const reprise_rules_api& api, reprise_world* given) {
      ASSERT_EQ(call.in_table(api, given, c, &result), REPRISE_OK);
      EXPECT_EQ(json_of(result), expected);
    });
  }
  EXPECT_EQ(kinds.size(), typed_queries.size());
}

}  // namespace
}  // namespace reprise::support
