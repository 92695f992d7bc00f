// Worlds, commands and queries as JSON text.
#include "reprise/json.hpp"

#include <gmock/gmock.h>

#include "reprise/match.hpp"
#include "reprise/protocol/json.hpp"
#include "support/host_mode.hpp"
#include "support/objects.hpp"

namespace reprise::support {
namespace {

using testing::AllOf;
using testing::EndsWith;
using testing::HasSubstr;
using testing::StartsWith;

constexpr std::string_view json_ball =
    R"({"bodies": [{"id": 1, "position": [0.1, 0.3, 0.7], "shapes": [{"sphere": {"radius": 1}}]}]})";

TEST(JsonText, ASceneGivesTheWorldOfItsTableWithAByteOrderMarkAndAnyLineEnds) {
  const std::string windows = "\xEF\xBB\xBF// A ball.\r\n" + std::string(json_ball) + "\r\n";
  EXPECT_EQ(world_from_json(windows).snapshot(),
            world_of(parse_json<protocol::SceneT>(json_ball)).snapshot());
}

TEST(JsonText, ABadValueAScriptAndAMeshFileAreRefusedWithTheirPlaces) {
  const auto refusal = [](const char* scene) {
    return refusal_text([&] { world_from_json(scene); });
  };
  EXPECT_THAT(refusal("{\"bodies\": [\r\n {\"id\": 0}]}"),
              AllOf(StartsWith("bodies[0].id: "), EndsWith("(line 2, column 3)")));
  EXPECT_THAT(refusal("{\n\"script\": [{\"tick\": 1, \"wake_body\": {\"body\": 1}}]}"),
              AllOf(StartsWith("script: is not played"), EndsWith("(line 2, column 1)")));
  EXPECT_THAT(refusal(R"({"geometry": [{"id": 1, "mesh": {"file": "level.obj"}}]})"),
              AllOf(StartsWith("geometry[0].mesh.file: "), EndsWith("(line 1, column 34)")));
  EXPECT_THAT(refusal(""), HasSubstr("the text is empty"));
  EXPECT_EQ(refusal(R"({"script": [], "ticks": 5})"), "accepted");
}

TEST(JsonText, ACommandAnArrayAndABatchAllApply) {
  World world;
  apply_json(world, "\xEF\xBB\xBF/* [ */ {\"create_body\": {\"id\": 1}}\r\n");
  apply_json(world, R"([{"create_body": {"id": 2}}, {"create_body": {"id": 3}},])");
  apply_json(world, R"({"commands": [{"create_body": {"id": 4}}]})");
  apply_json(world, R"({"source": "owner", "Commands": [{"create_body": {"id": 5}}]})");
  apply_json(world, "[]");
  EXPECT_EQ(world.body_count(), 5U);
}

TEST(JsonText, ARefusedCommandIsFoundInEachFormAndNothingApplies) {
  World world;
  const auto refusal = [&](const std::string& commands) {
    return refusal_text([&] { apply_json(world, commands); });
  };
  const std::string good = R"({"create_body": {"id": 1}},)";
  // The world refuses the first of these, and the reader the second.
  for (const char* bad :
       {"{\"wake_body\":\n  {\"body\": 9}}", "{\"wake_body\":\n{\"body\": -1}}"}) {
    const char* place = std::string_view(bad).find('9') != std::string_view::npos
                            ? "(line 2, column 4)"
                            : "(line 2, column 10)";
    EXPECT_THAT(refusal(bad), AllOf(StartsWith("commands[0].wake_body.body: "), EndsWith(place)));
    for (const std::string& text : {"[" + good + bad + "]", "{\"commands\": [" + good + bad + "]}"})
      EXPECT_THAT(refusal(text),
                  AllOf(StartsWith("commands[1].wake_body.body: "), EndsWith(place)));
  }
  for (const char* text : {"", "7", "null", "{}", "[7]", "[[]]", "{", "[", "{\"wake\": {}}",
                           "{\"create_body\": {\"id\": 1}} {}", "[] []", "]"})
    EXPECT_THAT(refusal(text), HasSubstr("(line 1, column")) << text;
  EXPECT_EQ(world.body_count(), 0U);
}

TEST(JsonText, AMatchAppliesTheCommandsAgainWhenItRollsBack) {
  World world;
  Match match(world);
  match.join(1);
  match.advance();
  apply_json(match, R"({"create_body": {"id": 1}})");
  EXPECT_THAT(refusal_text([&] { apply_json(world, R"({"create_body": {"id": 2}})"); }),
              HasSubstr("a match holds this world"));
  match.advance();
  match.add_input(1, 0, {{1}});
  EXPECT_GT(match.advance().rollback_ticks, 1U);
  EXPECT_EQ(world.body_count(), 1U);
}

TEST(JsonText, AQueryIsAnsweredOrRefusedWithItsPlace) {
  const World world = world_from_json(json_ball);
  const auto result = parse_json<protocol::QueryResultT>(
      query_json(world, R"({"cast_ray": {"origin": [0.1, 5.3, 0.7], "translation": [0, -8, 0]}})"));
  ASSERT_EQ(result.hits.size(), 1U);
  EXPECT_NEAR(result.hits[0]->fraction, 0.5, 1e-6);
  EXPECT_THAT(refusal_text([&] { query_json(world, "{\"read_body\":\n{\"body\": 0}}"); }),
              AllOf(StartsWith("read_body.body: "), EndsWith("(line 2, column 2)")));
}

TEST(JsonText, TheHostsRoundingModeChangesNoNumberThatIsRead) {
  const auto digest = [] {
    World world = world_from_json(json_ball);
    apply_json(world, R"({"create_body": {"id": 2, "position": [0.1, 0.3, 0.7]}})");
    return world.digest();
  };
  const std::uint64_t expected = digest();
  for (const HostMode mode : host_modes) {
    const HostModeScope scope(mode);
    EXPECT_EQ(digest(), expected);
    EXPECT_TRUE(scope.is_in_force());
  }
}

}  // namespace
}  // namespace reprise::support
