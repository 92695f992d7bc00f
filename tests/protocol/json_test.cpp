#include "reprise/protocol/json.hpp"

#include <cmath>
#include <random>

#include "protocol/refusal.hpp"
#include "reprise/limits.hpp"
#include "reprise/protocol/check.hpp"
#include "reprise/protocol/scene_generated.h"

namespace reprise {
namespace {

template <class Table = protocol::Scene>
std::string round_trip(std::string_view text) {
  return to_json(check_message<Table>(from_json<Table>(text)));
}

auto reading(std::string text) {
  return [text = std::move(text)] { from_json<protocol::Scene>(text, "a.json"); };
}

auto is_invalid(const std::string& field, const std::string& substring) {
  return is_refused(ErrorCode::InvalidValue, field, substring);
}

TEST(Json, TheGeneratedTypesHoldTheParsedValues) {
  const auto scene = parse_json<protocol::SceneT>(R"({
      "geometry": [{"id": 2, "mesh": {"vertices": [[1, 2, 3], [4, 5, 6]], "triangles": [[7, 8, 9]]}}],
      "bodies": [{"id": 5, "name": "a\u00e9", "type": "kinematic", "bullet": true,
                  "shapes": [{"geometry": 0}, {"capsule": {"half_height": 0.25}, "mask": 6}]}],
      "script": [{"apply_impulse": {"body": 5, "impulse": [500, 0, 1]}, "tick": 30}]})");
  EXPECT_EQ(scene.ticks, 600U);
  const protocol::MeshT& mesh = *scene.geometry.at(0)->kind.AsMesh();
  EXPECT_EQ(mesh.vertices.at(1).y(), 5);
  EXPECT_EQ(mesh.triangles.at(0).c(), 9U);
  const protocol::BodyDefT& body = *scene.bodies.at(0);
  EXPECT_EQ(body.name, "aé");
  EXPECT_EQ(body.type, protocol::BodyType::Kinematic);
  EXPECT_TRUE(body.bullet);
  EXPECT_EQ(body.shapes.at(0)->geometry, 0U);
  EXPECT_FALSE(body.shapes.at(1)->geometry.has_value());
  EXPECT_EQ(body.shapes.at(1)->kind.AsCapsule()->half_height, 0.25);
  EXPECT_EQ(body.shapes.at(1)->mask, 6U);
  EXPECT_EQ(scene.script.at(0)->tick, 30U);
  EXPECT_EQ(scene.script.at(0)->command->action.AsApplyImpulse()->impulse->z(), 1);
}

TEST(Json, DefaultsAreWrittenAndAbsentOptionalsAreNot) {
  EXPECT_EQ(
      round_trip<protocol::ShapeDef>("{}"),
      R"({"density": 1000, "friction": 0.6, "restitution": 0, "rolling_resistance": 0, )"
      R"("friction_combine": "default", "restitution_combine": "default", )"
      R"("hit_events": false, "category": 1, "mask": 18446744073709551615, "sensor": false})");
}

TEST(Json, NegativeZeroSurvivesInTablesAndStructs) {
  for (const std::string zero : {"-0.0", "-0", "-0e3"}) {
    std::string text = R"({"linear_damping": )" + zero;
    text += R"(, "position": [0, )" + zero + ", 0]}";
    const auto body = parse_json<protocol::BodyDefT>(text);
    EXPECT_TRUE(std::signbit(body.linear_damping));
    EXPECT_FALSE(std::signbit(body.position->x()));
    EXPECT_TRUE(std::signbit(body.position->y()));
  }
}

TEST(Json, AnIntegerIsExactInEveryNotation) {
  const std::pair<std::string, std::uint64_t> cases[] = {
      {"2.0", 2},
      {"-0.0", 0},
      {"1.5E+3", 1500},
      {"1200e-2", 12},
      {"0.05e2", 5},
      {"9007199254740993.0", 9007199254740993},
      {"1.8446744073709551615e19", 18446744073709551615U}};
  for (const auto& [text, value] : cases) {
    EXPECT_EQ(parse_json<protocol::SceneT>(R"({"ticks": )" + text + "}").ticks, value) << text;
  }
  for (const std::string bad :
       {"2.5", "-1", "18446744073709551616", "1e20", "1e-99999999999", "1.00000000000000000001"}) {
    EXPECT_THAT(reading(R"({"ticks": )" + bad + "}"), is_invalid("ticks", "found " + bad));
  }
  EXPECT_THAT(reading(R"({"settings": {"substeps": 4294967296}})"),
              is_invalid("settings.substeps", "0 to 4294967295"));
}

TEST(Json, EncodingsCommentsAndLetterCaseDoNotChangeTheResult) {
  const std::string plain =
      R"({"bodies": [{"name": "/*,]//\"", "type": "static", "lock_rotation": true}]})";
  std::string utf16 = "\xff\xfe";
  for (const char c : plain) utf16 += {c, '\0'};
  const std::string relaxed =
      "// a \"note\r\n{\"Bodies\": [ /* é */ {\"name\": \"/*,]//\\\"\",\r\n"
      "\"type\":\xc2\xa0\" STATIC \", \"lockRotation\": true, \"position\": null, // x\r\n},],}";
  for (const std::string& text :
       {"\xef\xbb\xbf" + plain, utf16, plain + std::string("\r\n\0\0\x1a", 5), relaxed}) {
    EXPECT_EQ(round_trip(text), round_trip(plain));
  }
  EXPECT_EQ(parse_json<protocol::SceneT>(relaxed).bodies.at(0)->name, "/*,]//\"");
}

TEST(Json, AnUnknownKeyIsReportedWithItsPositionAndTheNearestName) {
  EXPECT_THAT(reading("{\"bodies\": [{},\r\n /* é */ {\"positon\": 1}]}"),
              is_invalid("bodies[1]", R"(unknown key "positon"; did you mean "position"? )"
                                      "(a.json, line 2, column 11)"));
  EXPECT_THAT(reading(R"({"script": [{"aply_force": {}}]})"),
              is_invalid("script[0]", R"(did you mean "apply_force"?)"));
  EXPECT_THAT(reading(R"({"\u001b": 1})"), is_invalid("", R"("\u001b"; expected one of settings)"));
}

TEST(Json, AnUnknownEnumValueGetsTheNearestName) {
  EXPECT_THAT(reading(R"({"bodies": [{"type": "dinamic"}]})"),
              is_invalid("bodies[0].type", R"(did you mean "dynamic"?)"));
}

TEST(Json, ARepeatedKeyIsRefusedWhereItIsRepeated) {
  EXPECT_THAT(reading("{\"ticks\": 1,\n\"Ticks\": 1}"),
              is_invalid("ticks", "twice (a.json, line 2, column 1)"));
}

TEST(Json, TwoMembersOfAUnionAreRefusedUnlessOneIsNull) {
  EXPECT_THAT(reading(R"({"joints": [{"weld": {}, "revolute": {}}]})"),
              is_invalid("joints[0].revolute", R"(beside "weld")"));
  EXPECT_EQ(round_trip(R"({"joints": [{"distance": null, "weld": {}, "revolute": null}]})"),
            round_trip(R"({"joints": [{"weld": {}}]})"));
}

TEST(Json, AWrongTypeOrLengthNamesItsField) {
  const std::string cases[][3] = {
      {"[]", "", "expected an object, found an array"},
      {"null", "", "expected an object, found null"},
      {R"({"ticks": "5"})", "ticks", R"(found the string "5" (a.json, line 1, column 11))"},
      {R"({"bodies": {}})", "bodies", "expected an array"},
      {R"({"bodies": [{}, null]})", "bodies[1]", "expected an object"},
      {R"({"bodies": [{"name": 5}]})", "bodies[0].name", "expected a string, found 5 "},
      {R"({"bodies": [{"bullet": 1}]})", "bodies[0].bullet", "true or false"},
      {R"({"bodies": [{"type": 1}]})", "bodies[0].type", "static, kinematic, dynamic"},
      {R"({"bodies": [{"rotation": [0, 0, 0]}]})", "bodies[0].rotation", "[x, y, z, w], found 3"},
      {R"({"bodies": [{"position": [0, 0, 0, 1]}]})", "bodies[0].position", "found more"},
      {R"({"geometry": [{"hull": {"points": [[0, 0, 0], [0, [], 0]]}}]})",
       "geometry[0].hull.points[1]", "expected a number"}};
  for (const auto& [text, field, substring] : cases)
    EXPECT_THAT(reading(text), is_invalid(field, substring));
}

TEST(Json, BrokenSyntaxIsRefusedAtItsLine) {
  const std::string cases[][3] = {
      {" \n", "", "empty"},
      {"{\n\"ticks\": 1\n\"bodies\": []}", "", "line 3, column 1"},
      {"{\n\"ticks\": NaN}", "ticks", "line 2, column 10"},
      {R"({"ticks": 1e999})", "ticks", "too large"},
      {R"({"bodies": [,]})", "bodies", "unexpected ','"},
      {R"({"bodies": [{},,]})", "bodies", "unexpected"},
      {R"({"bodies": [{"name": "x)", "bodies[0].name", "closing quote"},
      {"{\"bodies\": [{\"name\": \"caf\xe9\"}]}", "bodies[0].name", "UTF-8"},
      {"{} /* open", "", "open"},
      {"{}\n{}", "", "line 2"},
      {std::string("{}\0{}", 5), "", "not valid JSON"}};
  for (const auto& [text, field, substring] : cases) {
    EXPECT_THAT(reading(text), is_refused(ErrorCode::Malformed, field, substring)) << text;
  }
}

TEST(Json, HugeInputGivesASmallError) {
  constexpr std::size_t size = 200000;
  for (const std::string& text :
       {R"({"bodies": )" + std::string(size, '['), "{\"" + std::string(size, 'k') + "\": 1}",
        "{\"" + std::string(size, 'k'), R"({"ticks": 0.)" + std::string(size, '1') + "}"}) {
    EXPECT_THAT(reading(text), testing::Throws<Error>(testing::Property(
                                   &Error::cause, testing::SizeIs(testing::Lt(400U)))));
  }
  const std::string too_long(limits::max_json_bytes + 1, ' ');
  EXPECT_THAT([&] { from_json<protocol::Scene>(too_long); },
              is_refused(ErrorCode::LimitExceeded, ""));
}

TEST(Json, DamagedTextIsRefusedOrGivesAValidBuffer) {
  const std::string original = R"({"ticks": 12, /* c */ "bodies": [{"name": "a", "shapes": [
      {"box": {"half_extents": [1, -2.5, 3e1]}},]}], "script": [{"destroy_body": {"body": 1}}]})";
  constexpr std::string_view alphabet("{}[]\",:/*\\ -.e019\n\0\xff", 20);
  std::mt19937_64 random(4);
  int accepted = 0;
  for (int trial = 0; trial < 4000; ++trial) {
    std::string text = original;
    const std::size_t offset = random() % text.size();
    const std::size_t removed = random() % 3;
    text.replace(offset, removed, 1, alphabet[random() % alphabet.size()]);
    ASSERT_LE(locate_field(text, "bodies[0].shapes[0].box").line, 3U);
    std::vector<std::uint8_t> buffer;
    if (refusal_of([&] { buffer = from_json<protocol::Scene>(text); })) continue;
    ++accepted;
    ASSERT_NO_THROW(check_message<protocol::Scene>(buffer)) << text;
  }
  EXPECT_GT(accepted, 100);
}

TEST(Json, AMissingFieldIsLocatedAtItsNearestAncestor) {
  const std::string text = R"({"settings": {"bodies": [1]},
"bodies": [{"shapes": [{}, {}]},
  {"name": "é", "id": 2, "Shapes": [{"id": [1]},
    {"sphere": {"radius": -1}}]}], "ticks": 3})";
  const std::tuple<const char*, std::size_t, std::size_t> cases[] = {
      {"", 1, 1},
      {"joints[0]", 1, 1},
      {"bodies[0].id", 2, 12},
      {"bodies[7]", 2, 1},
      {"bodies[1]", 3, 3},
      {"bodies[1].id", 3, 17},
      {"bodies[1].id.ticks", 3, 17},
      {"bodies[1].shapes[1].sphere.radius", 4, 17},
      {"bodies[1].shapes[1].density", 4, 5},
      {"ticks", 4, 36}};
  for (const auto& [field, line, column] : cases) {
    const TextPosition position = locate_field(text, field);
    EXPECT_EQ(std::pair(position.line, position.column), std::pair(line, column)) << field;
  }
}

}  // namespace
}  // namespace reprise
