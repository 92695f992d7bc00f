// What a body's pose history holds, and what it costs.
#include <gmock/gmock.h>

#include "core/rollback/allocations.hpp"
#include "reprise/compare.hpp"
#include "reprise/protocol/json.hpp"
#include "support/objects.hpp"
#include "world/facade/world_access.hpp"

namespace reprise::support {
namespace {

void give_json(World& world, const std::string& command) {
  world.apply(parse_json<protocol::BatchT>(R"({"commands": [{)" + command + "}]}"));
}

void take_steps(World& world, int ticks) {
  for (; ticks > 0; --ticks) world.step();
}

/// Body 1 is at x = tick, and keeps ten ticks. Body 2 moves alike at z = 5, and keeps none.
World two_movers() {
  return world_of(parse_json<protocol::SceneT>(R"({"settings": {"tick_rate": 64}, "bodies": [
    {"id": 1, "type": "kinematic", "linear_velocity": [64, 0, 0], "pose_history_ticks": 10,
     "shapes": [{"sphere": {"radius": 0.4}}]},
    {"id": 2, "type": "kinematic", "position": [0, 0, 5], "linear_velocity": [64, 0, 0],
     "shapes": [{"sphere": {"radius": 0.4}}]}]})"));
}

std::unique_ptr<protocol::PastPoseT> past_pose_of(const World& world, Id body, std::uint64_t tick) {
  protocol::ReadPastPoseT read;
  read.body = body;
  read.tick = tick;
  protocol::QueryT query;
  query.kind.Set(read);
  protocol::QueryResultT result = world.query(query);
  EXPECT_EQ(result.not_found, result.past_pose == nullptr);
  return std::move(result.past_pose);
}

/// A ray along x, from far behind everything.
protocol::QueryT ray_at_tick(std::uint64_t tick, double y = 0, double z = 0) {
  auto query =
      parse_json<protocol::QueryT>(R"({"cast_ray": {"translation": [1000, 0, 0], "filter": {}}})");
  query.kind.AsCastRay()->origin = boxed(protocol::Vec3(-100, y, z));
  query.kind.AsCastRay()->filter->tick = tick;
  return query;
}

constexpr double not_met = -1;

/// Returns the x at which a ray meets one of the movers, and checks that reading its pose agrees.
double met_at(const World& world, std::uint64_t tick, Id body = 1) {
  const protocol::QueryResultT result = world.query(ray_at_tick(tick, 0, body == 1 ? 0 : 5));
  const double x = result.hits.empty() ? not_met : std::round(result.hits[0]->point.x());
  const auto pose = past_pose_of(world, body, tick);
  EXPECT_EQ(pose && pose->enabled ? pose->position.x() : not_met, x) << "at tick " << tick;
  return x;
}

TEST(PoseHistory, ATickIsClampedToEachBodysHistoryAndToThePresent) {
  World world = two_movers();
  take_steps(world, 3);
  EXPECT_EQ(met_at(world, 0), 0);
  take_steps(world, 27);
  for (const std::uint64_t tick : {0ULL, 19ULL, 20ULL, 21ULL, 29ULL, 30ULL, 31ULL, ~0ULL}) {
    const auto clamped = std::clamp<std::uint64_t>(tick, 20, 30);
    EXPECT_EQ(met_at(world, tick), double(clamped));
    EXPECT_EQ(past_pose_of(world, 1, tick)->tick, clamped);
    EXPECT_EQ(met_at(world, tick, 2), 30);
    EXPECT_EQ(past_pose_of(world, 2, tick)->tick, 30U);
  }
  EXPECT_FALSE(past_pose_of(world, 3, 25));
}

TEST(PoseHistory, ATeleportARestAndASkipLeaveEachTickItsOwnPose) {
  World world = two_movers();
  take_steps(world, 20);
  give_json(world, R"("set_pose": {"body": 1, "position": [70, 0, 0]})");
  give_json(world, R"("set_pose": {"body": 1, "position": [50, 0, 0]})");
  give_json(world, R"("set_type": {"body": 1, "type": "static"})");
  EXPECT_EQ(met_at(world, 10), 10);
  EXPECT_EQ(met_at(world, 20), 50);
  take_steps(world, 4);
  give_json(world, R"("set_pose": {"body": 1, "position": [60, 0, 0]})");
  world.skip_to_tick(28);
  const double expected[] = {18, 19, 20, 50, 50, 50, 50, 60, 60, 60, 60};
  for (std::uint64_t i = 0; i < std::size(expected); ++i)
    EXPECT_EQ(met_at(world, 18 + i), expected[i]);
  world.skip_to_tick(1000);
  EXPECT_EQ(met_at(world, 19), 60);
}

TEST(PoseHistory, ABodyIsMetOnlyWhenItWasEnabledAndAReusedIdInheritsNothing) {
  World world = two_movers();
  take_steps(world, 5);
  give_json(world, R"("disable_body": {"body": 1})");
  take_steps(world, 2);
  EXPECT_EQ(met_at(world, 5), 5);
  give_json(world, R"("enable_body": {"body": 1})");
  take_steps(world, 2);
  EXPECT_EQ(met_at(world, 7), not_met);
  EXPECT_EQ(met_at(world, 8), 5);
  give_json(world, R"("destroy_body": {"body": 1})");
  EXPECT_EQ(met_at(world, 3), not_met);
  give_json(world, R"("create_body": {"id": 1, "type": "static", "position": [40, 0, 0],
      "pose_history_ticks": 10, "shapes": [{"sphere": {"radius": 0.4}}]})");
  take_steps(world, 2);
  EXPECT_EQ(met_at(world, 3), not_met);
  EXPECT_EQ(met_at(world, 9), not_met);
  EXPECT_EQ(met_at(world, 10), 40);
}

TEST(PoseHistory, ChangingItsLengthKeepsTheNewestPoses) {
  World world = two_movers();
  take_steps(world, 25);
  give_json(world, R"("set_body": {"body": 1, "pose_history_ticks": 20})");
  give_json(world, R"("set_body": {"body": 2, "pose_history_ticks": 20})");
  take_steps(world, 10);
  EXPECT_EQ(met_at(world, 0), 15);
  EXPECT_EQ(met_at(world, 0, 2), 25);
  give_json(world, R"("set_body": {"body": 1, "pose_history_ticks": 3})");
  give_json(world, R"("set_body": {"body": 2, "pose_history_ticks": 0})");
  EXPECT_EQ(met_at(world, 0), 32);
  EXPECT_EQ(met_at(world, 0, 2), 35);
  world.validate();
}

TEST(PoseHistory, ACharacterHasTheHeightThatItHadThen) {
  World world = world_of(parse_json<protocol::SceneT>(R"({"characters": [
    {"id": 1, "height": 4, "gravity_factor": 0, "pose_history_ticks": 10}]})"));
  take_steps(world, 2);
  give_json(world, R"("move_character": {"body": 1, "height": 0.6})");
  take_steps(world, 2);
  give_json(world, R"("move_character": {"body": 1, "height": 4})");
  const auto expect_heights = [&] {
    for (const std::uint64_t tick : {2U, 3U}) {
      EXPECT_NEAR(past_pose_of(world, 1, tick)->height, tick == 2 ? 4 : 0.6, 1e-6);
      EXPECT_EQ(world.query(ray_at_tick(tick, 3.9)).hits.size(), tick == 2 ? 1U : 0U);
      EXPECT_EQ(world.query(ray_at_tick(tick, 0.3)).hits.size(), 1U);
    }
  };
  expect_heights();
  take_steps(world, 2);
  expect_heights();
}

TEST(PoseHistory, OneThatIsTooLongIsRefusedByNameInEveryCommand) {
  for (const std::string command :
       {R"("create_body": {"id": 9)", R"("set_body": {"body": 1)",
        R"("create_character": {"id": 9)", R"("create_ragdoll": {"first_body": 9)",
        R"("create_figure": {"id": 9)"}) {
    const auto field_refused = [&](std::uint32_t ticks) {
      World world = two_movers();
      return refusal_text([&] {
        give_json(world, command + R"(, "pose_history_ticks": )" + std::to_string(ticks) + "}");
      });
    };
    EXPECT_EQ(field_refused(limits::max_pose_history_ticks), "accepted");
    EXPECT_THAT(field_refused(limits::max_pose_history_ticks + 1),
                testing::HasSubstr(".pose_history_ticks"));
  }
}

TEST(PoseHistory, ASnapshotCarriesItAndOneThatCouldNotHaveHappenedIsRefused) {
  World world = two_movers();
  take_steps(world, 20);
  const Bytes whole = world.snapshot();
  EXPECT_EQ(met_at(World::from_snapshot(whole), 12), 12);
  using Poses = std::vector<std::unique_ptr<protocol::PastPoseRecordT>>;
  const auto spoilt = [&](void (*spoil)(Poses&)) {
    protocol::SnapshotT state;
    root_of<protocol::Snapshot>(whole).UnPackTo(&state);
    spoil(state.past_poses);
    flatbuffers::FlatBufferBuilder builder;
    protocol::FinishSizePrefixedSnapshotBuffer(builder, protocol::Snapshot::Pack(builder, &state));
    return Bytes(builder.GetBufferPointer(), builder.GetBufferPointer() + builder.GetSize());
  };
  const auto refused = [&](void (*spoil)(Poses&)) {
    return refused_field([&] { World::from_snapshot(spoilt(spoil)); });
  };
  EXPECT_EQ(refused([](Poses& poses) { poses[10]->tick = 21; }), "past_poses[10].tick");
  EXPECT_EQ(refused([](Poses& poses) { poses[1]->tick = 9; }), "past_poses[1]");
  EXPECT_EQ(refused([](Poses& poses) { poses[10]->body = 2; }), "past_poses[10]");
  EXPECT_EQ(refused([](Poses& poses) { poses[10]->body = 3; }), "past_poses[10].body");
  EXPECT_EQ(refused([](Poses& poses) { poses[0]->half_height = 1; }), "past_poses[0].half_height");
  EXPECT_EQ(refused([](Poses& poses) { poses[0]->existed = false; }), "past_poses[0].existed");
  const auto move = [](Poses& poses) { poses[3]->position = {0.5, 0, 0}; };
  EXPECT_EQ(refused(move), "digest");
  EXPECT_THAT(describe(compare_snapshots(whole, spoilt(move)).differences.at(0)),
              testing::StartsWith("past pose 12 of body 1: position.x: 12 and 0.5"));
}

TEST(PoseHistory, ACharacterIsFoundWhereItWasBeforeATeleport) {
  const std::array<std::string, 3> examples = {
      R"({"create_character": {"id": 101, "pose_history_ticks": 24}})",
      R"({"read_past_pose": {"body": 101, "tick": 480}})",
      R"({"cast_ray": {"origin": [0, 1.6, 12], "translation": [0, 0, -100], "filter": {"tick": 480}}})"};
  World world;
  world.skip_to_tick(479);
  world.apply(batch_of(parse_json<protocol::CommandT>(examples[0])));
  world.step();
  world.apply(batch_of(set_position(101, {9, 0, 0})));
  take_steps(world, 10);
  const protocol::QueryResultT read = world.query(parse_json<protocol::QueryT>(examples[1]));
  ASSERT_TRUE(read.past_pose);
  EXPECT_EQ(read.past_pose->position.x(), 0);
  EXPECT_EQ(world.query(parse_json<protocol::QueryT>(examples[2])).hits.at(0)->body, 101U);
}

/// Ten bodies spin, and the others are static. Each has a history.
World keepers(Id count, std::uint32_t ticks) {
  World world;
  for (Id id = 1; id <= count; ++id) {
    auto body = body_with(id, id <= 10 ? protocol::BodyType::Kinematic : protocol::BodyType::Static,
                          {0, 0, 2 * double(id)}, sphere_shape(0.5));
    body.angular_velocity = boxed(protocol::Vec3(1, 0, 0));
    body.pose_history_ticks = ticks;
    world.apply(batch_of(command_of(std::move(body))));
  }
  take_steps(world, int(ticks) + 1);
  return world;
}

TEST(PoseHistory, ARollbackCostsTheSameWhateverItsLengthAndWhatRestsAndAllocatesNothing) {
  const auto cost_of = [](World world) {
    world.set_history({4, Confirming::OnRequest});
    take_steps(world, 4);
    const auto play = [&] {
      for (int frame = 0; frame < 15; ++frame) {
        world.rewind(world.tick() - 4);
        take_steps(world, 5);
        world.digest();
        world.at(world.tick() - 3).digest();
      }
    };
    play();
    const std::uint64_t before = WorldAccess::state(world).tracker.work;
    EXPECT_EQ(count_allocations(play), 0U);
    return std::pair(WorldAccess::state(world).tracker.work - before, world.history_bytes());
  };
  const auto least = cost_of(keepers(20, 2));
  EXPECT_EQ(cost_of(keepers(200, 100)), least);
  EXPECT_LT(cost_of(keepers(20, 0)).first, least.first);
}

TEST(PoseHistory, OnlyASearchAtAPastTickPaysForTheHistoriesAndItsBudgetStopsIt) {
  World world = keepers(300, 10);
  for (Id id = 11; id <= 300; ++id) world.apply(batch_of(set_position(id, {0, 1, 2 * double(id)})));
  world.step();
  const auto work_of_ray = [&](std::uint64_t tick, std::uint64_t units) {
    flatbuffers::FlatBufferBuilder builder;
    const protocol::QueryT ray = ray_at_tick(tick, 0, 2);
    const auto packed_ray = protocol::Query::Pack(builder, &ray);
    QueryBudget budget{units};
    world.query(*flatbuffers::GetTemporaryPointer(builder, packed_ray), budget);
    return units - budget.work_left;
  };
  EXPECT_LT(work_of_ray(world.tick(), 1000), 15U);
  EXPECT_THAT(work_of_ray(5, 1000), testing::AllOf(testing::Gt(30U), testing::Lt(70U)));
  EXPECT_THAT(refusal_text([&] { work_of_ray(5, 20); }), testing::HasSubstr("budget"));
}

}  // namespace
}  // namespace reprise::support
