#include "reprise/protocol/check.hpp"

#include <limits>
#include <random>

#include "protocol/refusal.hpp"
#include "reprise/protocol/json.hpp"
#include "reprise/protocol/scene_generated.h"

namespace reprise {
namespace {

using protocol::Action;

class Check : public testing::Test {
 protected:
  /// Builds a batch whose second command is the given one.
  void finish_batch(Action type, flatbuffers::Offset<void> value) {
    const std::vector commands = {protocol::CreateCommand(builder),
                                  protocol::CreateCommand(builder, type, value)};
    finish(protocol::CreateBatchDirect(builder, &commands));
  }

  void finish_body() {
    finish_batch(Action::CreateBody, protocol::BodyDef::Pack(builder, &body).Union());
  }

  template <class Table>
  void finish(flatbuffers::Offset<Table> root) {
    builder.FinishSizePrefixed(root);
    bytes.assign(builder.GetBufferPointer(), builder.GetBufferPointer() + builder.GetSize());
  }

  template <class Table = protocol::Batch>
  auto checking() {
    return [this] { check_message<Table>(bytes); };
  }

  protocol::BodyDefT body;
  flatbuffers::FlatBufferBuilder builder;
  std::vector<std::uint8_t> bytes;
};

TEST_F(Check, AValidMessageGivesItsRootTable) {
  finish_batch(Action::DestroyBody, protocol::CreateDestroyBody(builder, 7).Union());
  const auto& batch = check_message<protocol::Batch>(bytes);
  EXPECT_EQ(batch.commands()->Get(1)->action_as_DestroyBody()->body(), 7U);
}

TEST_F(Check, TheSizeMustBeExact) {
  finish_body();
  bytes.push_back(0);
  EXPECT_THAT(checking(), is_refused(ErrorCode::Malformed, "", "size prefix"));
  bytes.pop_back();
  while (!bytes.empty()) {
    bytes.pop_back();
    EXPECT_THAT(checking(), is_refused(ErrorCode::Malformed, ""));
  }
}

TEST_F(Check, AnUnknownUnionTypeIsRefused) {
  constexpr std::uint8_t unknown = 200;
  finish_batch(static_cast<Action>(unknown), protocol::CreateDestroyBody(builder, 7).Union());
  EXPECT_THAT(checking(), is_refused(ErrorCode::InvalidValue, "commands[1].action", "200"));
}

TEST_F(Check, AUnionTypeNeedsItsValue) {
  finish_batch(Action::CreateBody, 0);
  EXPECT_THAT(checking(), is_refused(ErrorCode::InvalidValue, "commands[1].create_body"));
}

TEST_F(Check, AUnionValueNeedsItsType) {
  finish_batch(Action::NONE, protocol::CreateDestroyBody(builder, 7).Union());
  EXPECT_THAT(checking(), is_refused(ErrorCode::InvalidValue, "commands[1].action"));
}

TEST_F(Check, AnEnumMustBeInRange) {
  body.type = static_cast<protocol::BodyType>(3);
  finish_body();
  EXPECT_THAT(checking(), is_refused(ErrorCode::InvalidValue, "commands[1].create_body.type"));
}

TEST_F(Check, ANanInAStructIsRefused) {
  body.position = std::make_unique<protocol::Vec3>(0, 0, std::numeric_limits<double>::quiet_NaN());
  finish_body();
  EXPECT_THAT(checking(),
              is_refused(ErrorCode::InvalidValue, "commands[1].create_body.position", "finite"));
}

TEST_F(Check, AnInfinityInAVectorIsReportedWithItsJsonPath) {
  const std::vector<protocol::Vec3> points = {
      {}, {}, {std::numeric_limits<double>::infinity(), 0, 0}};
  const auto hull = protocol::CreateHullDirect(builder, &points).Union();
  const auto geometry = CreateGeometryDef(builder, 1, 0, protocol::GeometryKind::Hull, hull);
  const auto command = CreateCommand(builder, Action::CreateGeometry, geometry.Union());
  finish(CreateScriptEntry(builder, 1, command));
  EXPECT_THAT(checking<protocol::ScriptEntry>(),
              is_refused(ErrorCode::InvalidValue, "create_geometry.hull.points[2]"));
}

TEST_F(Check, AStringMustBeUtf8) {
  body.name = "caf\xe9";
  finish_body();
  EXPECT_THAT(checking(),
              is_refused(ErrorCode::InvalidValue, "commands[1].create_body.name", "UTF-8"));
}

TEST_F(Check, ABoolMustBeZeroOrOne) {
  const auto start = builder.StartTable();
  builder.AddElement<std::uint8_t>(protocol::BodyDef::VT_BULLET, 2);
  finish_batch(Action::CreateBody, builder.EndTable(start));
  EXPECT_THAT(checking(), is_refused(ErrorCode::InvalidValue, "commands[1].create_body.bullet"));
}

TEST_F(Check, AVectorOfStructsMustBeAligned) {
  builder.PushElement<double>(0);
  for (int i = 0; i < 7; ++i) builder.PushElement<std::uint32_t>(0);
  finish(protocol::CreateHull(builder, builder.PushElement<std::uint32_t>(1)));
  ASSERT_TRUE(flatbuffers::Verifier(bytes.data(), bytes.size())
                  .VerifySizePrefixedBuffer<protocol::Hull>(nullptr));
  EXPECT_THAT(checking<protocol::Hull>(), is_refused(ErrorCode::Malformed, "points", "misaligned"));
}

TEST_F(Check, SharedOffsetsAreAllowedUpToTheExpansionLimit) {
  const auto share_one_body = [&](std::size_t times) {
    builder.Clear();
    const std::vector shapes(1000, protocol::CreateShapeDef(builder));
    const auto list = builder.CreateVector(shapes);
    protocol::BodyDefBuilder shared(builder);
    shared.add_shapes(list);
    const std::vector commands(times,
                               CreateCommand(builder, Action::CreateBody, shared.Finish().o));
    finish(protocol::CreateBatchDirect(builder, &commands));
  };
  share_one_body(3);
  EXPECT_NO_THROW(checking()());
  share_one_body(1000);
  EXPECT_THAT(checking(),
              testing::Throws<Error>(testing::Property(&Error::code, ErrorCode::LimitExceeded)));
}

TEST_F(Check, ADamagedMessageIsRefusedOrSafeToUse) {
  const auto original = from_json<protocol::Scene>(R"({
      "settings": {"gravity": [0, -1, 0], "sleep": false},
      "geometry": [{"id": 1, "mesh": {"vertices": [[1, 2, 3]], "triangles": [[0, 0, 0]]}}],
      "bodies": [{"name": "é", "type": "static", "shapes": [{"sphere": {"radius": 1}}]}],
      "script": [{"tick": 3, "create_joint": {"revolute": {"limits": [0, 1]}}}]})");
  std::mt19937_64 random(3);
  int accepted = 0;
  constexpr int trials = 5000;
  for (int trial = 0; trial < trials; ++trial) {
    bytes = original;
    for (int i = 0; i <= trial % 3; ++i) {
      const std::size_t offset = random() % bytes.size();
      bytes[offset] = static_cast<std::uint8_t>(trial % 2 ? random() : bytes[offset] + 4U);
    }
    if (refusal_of([&] { check_message<protocol::Scene>(bytes); })) continue;
    ++accepted;
    ASSERT_TRUE(flatbuffers::Verifier(bytes.data(), bytes.size())
                    .VerifySizePrefixedBuffer<protocol::Scene>(nullptr));
    const std::string text = to_json(check_message<protocol::Scene>(bytes));
    ASSERT_EQ(to_json(check_message<protocol::Scene>(from_json<protocol::Scene>(text))), text);
  }
  EXPECT_GT(accepted, trials / 20);
  EXPECT_LT(accepted, trials * 19 / 20);
}

}  // namespace
}  // namespace reprise
