// A copy of the poses that applies only what a tracker reports must equal the world.
#include <gmock/gmock.h>

#include <map>

#include "core/laws/scenarios.hpp"
#include "core/rollback/allocations.hpp"
#include "core/rollback/pit_game.hpp"
#include "reprise/body_tracker.hpp"
#include "reprise/json.hpp"
#include "reprise/match.hpp"
#include "reprise/predicting_session.hpp"
#include "world/facade/world_access.hpp"

namespace reprise::support {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;
using PosesById = std::map<Id, plain::Pose>;

plain::Pose plain_pose(const protocol::BodyState& body) {
  const protocol::Vec3& p = body.position();
  const protocol::Quat& q = body.rotation();
  return {{p.x(), p.y(), p.z()}, {q.x(), q.y(), q.z(), q.w()}};
}

PosesById all_poses(const World& world) {
  PosesById poses;
  for (const protocol::BodyState& body : world.bodies()) poses[body.id()] = plain_pose(body);
  return poses;
}

/// What a renderer keeps.
struct PoseMirror {
  void update(const World& world) {
    tracker.update(world);
    EXPECT_TRUE(std::ranges::is_sorted(tracker.removed()));
    for (const Id id : tracker.removed()) {
      EXPECT_EQ(poses.erase(id), 1U) << id;
      previous.erase(id);
    }
    Id last = 0;
    for (const plain::MovedBody& body : tracker.moved()) {
      EXPECT_LT(std::exchange(last, body.id), body.id);
      EXPECT_EQ(body.added, !poses.contains(body.id)) << body.id;
      const bool was_still_there =
          !body.added && poses[body.id] == body.pose && previous[body.id] == body.pose;
      EXPECT_FALSE(was_still_there && body.previous == body.pose) << body.id << " is no news";
      poses[body.id] = body.pose;
      previous[body.id] = body.previous;
    }
  }

  BodyTracker tracker;
  PosesById poses, previous;
};

/// Reads every body before and after each step.
struct StepOracle {
  void step(World& world) {
    const PosesById before = all_poses(world);
    world.step();
    steps[world.tick()] = {before, all_poses(world)};
  }

  PosesById previous(const World& world) const {
    PosesById poses = all_poses(world);
    const auto found = steps.find(world.tick());
    if (found == steps.end()) return poses;
    const auto& [before, after] = found->second;
    for (auto& [id, pose] : poses) {
      if (after.contains(id) && after.at(id) == pose && world.body(id)->awake())
        pose = before.at(id);
    }
    return poses;
  }

  /// By the tick that the step led to.
  std::map<std::uint64_t, std::pair<PosesById, PosesById>> steps;
};

void expect_mirrored(PoseMirror& mirror, const World& world, const StepOracle& oracle) {
  mirror.update(world);
  EXPECT_TRUE(mirror.poses == all_poses(world)) << "at tick " << world.tick();
  EXPECT_TRUE(mirror.previous == oracle.previous(world)) << "at tick " << world.tick();
}

TEST(BodyTracker, AMirrorEqualsTheWorldThroughRandomCommandsRewindsAndLoads) {
  for_each_scenario([](const RandomScenario& scenario, Random& random) {
    World world = world_of(scenario.scene);
    world.set_history({8, Confirming::OnRequest});
    world.save_state("saved");
    StepOracle oracle;
    PoseMirror often, seldom;
    often.update(world);
    const auto maybe_look = [&] {
      if (random.one_in(2)) expect_mirrored(often, world, oracle);
      if (random.one_in(60)) expect_mirrored(seldom, world, oracle);
    };
    const auto recent_tick = [&] {
      return world.tick() - random.below(world.tick() - world.confirmed_tick() + 1);
    };
    for (int frame = 0; frame < 150 && !testing::Test::HasFailure(); ++frame) {
      for (const ScenarioBatch& sent : scenario.ticks[world.tick() % scenario.ticks.size()]) {
        // A batch that is left out makes this future differ from the one before a rewind.
        if (!random.one_in(6)) refusal_of([&] { world.apply(sent.batch); });
        maybe_look();
      }
      oracle.step(world);
      maybe_look();
      if (random.one_in(8)) world.rewind(recent_tick());
      if (random.one_in(30)) expect_mirrored(often, world.at(recent_tick()), oracle);
      if (random.one_in(20)) world.save_state("saved");
      if (random.one_in(60)) {
        world.load_state("saved");
        oracle.steps.clear();
      }
      maybe_look();
    }
  });
}

TEST(BodyTracker, TrackingChangesNoLaterBit) {
  const RandomScenario scenario = control_scenario();
  BodyTracker tracker;
  const Playback tracked{.before_commands = [&](World& world) { tracker.update(world); }};
  EXPECT_EQ(difference(play(scenario, tracked), play(scenario)), "");
}

/// Body 2 falls from 1 m above the floor, which is body 1.
World ball_over_floor() {
  return world_from_json(R"({"bodies": [
    {"id": 1, "type": "static", "position": [0, -1, 0], "shapes": [{"box": {"half_extents": [500, 1, 500]}}]},
    {"id": 2, "position": [0, 1.5, 0], "shapes": [{"sphere": {"radius": 0.5}}]}]})");
}

std::vector<plain::MovedBody> news_of(BodyTracker& tracker, const World& world) {
  tracker.update(world);
  return {tracker.moved().begin(), tracker.moved().end()};
}

TEST(BodyTracker, ABodyInFlightIsReportedInEveryFrameWithThePoseOfOneTickBefore) {
  World world = ball_over_floor();
  BodyTracker tracker;
  EXPECT_EQ(news_of(tracker, world).size(), 2U);
  EXPECT_THAT(news_of(tracker, world), IsEmpty());
  world.step();
  world.step();
  const plain::Pose before = plain_pose(*world.body(2));
  world.step();
  const plain::MovedBody expected{2, plain_pose(*world.body(2)), before};
  EXPECT_THAT(news_of(tracker, world), ElementsAre(expected));
  EXPECT_THAT(news_of(tracker, world), ElementsAre(expected));
}

TEST(BodyTracker, ATeleportAndASpawnAreNeverInterpolatedAcross) {
  World world = ball_over_floor();
  BodyTracker tracker;
  tracker.update(world);
  world.step();
  apply_json(world, R"([{"set_pose": {"body": 1, "position": [0, -2, 0]}},
                        {"set_pose": {"body": 2, "position": [9, 9, 9]}},
                        {"create_body": {"id": 3, "position": [5, 5, 5]}}])");
  const plain::Pose floor{{0, -2, 0}}, ball{{9, 9, 9}}, spawn{{5, 5, 5}};
  EXPECT_THAT(news_of(tracker, world),
              ElementsAre(plain::MovedBody{1, floor, floor}, plain::MovedBody{2, ball, ball},
                          plain::MovedBody{3, spawn, spawn, true}));
  apply_json(world, R"({"set_pose": {"body": 2, "position": [-9, 9, 9]}})");
  world.step();
  EXPECT_EQ(news_of(tracker, world).at(0).previous.position, (plain::Vec3{-9, 9, 9}));
}

TEST(BodyTracker, ABodyThatComesToRestIsReportedStillAndThenNoMore) {
  World world = ball_over_floor();
  BodyTracker tracker;
  plain::MovedBody last;
  while (world.awake_count() > 0 && world.tick() < 600) {
    world.step();
    for (const plain::MovedBody& body : news_of(tracker, world)) last = body;
  }
  const plain::Pose rest = plain_pose(*world.body(2));
  EXPECT_EQ(last, (plain::MovedBody{2, rest, rest}));
  world.step();
  EXPECT_THAT(news_of(tracker, world), IsEmpty());
}

TEST(BodyTracker, ASpawnThatARollbackRepeatsIsNotAddedAgainAndOneThatItUndoesIsRemoved) {
  World world = ball_over_floor();
  world.set_history({8, Confirming::OnRequest});
  BodyTracker tracker;
  apply_json(world, R"([{"create_body": {"id": 3}}, {"create_body": {"id": 4}}])");
  world.step();
  tracker.update(world);
  world.rewind(0);
  apply_json(world, R"({"create_body": {"id": 3}})");
  world.step();
  for (const plain::MovedBody& body : news_of(tracker, world)) EXPECT_FALSE(body.added);
  EXPECT_THAT(std::vector(tracker.removed().begin(), tracker.removed().end()), ElementsAre(4));
}

TEST(BodyTracker, ItFollowsAMatchAndASessionThroughLateInputsAndARejoin) {
  World world = pit_world();
  Match match(world, {}, pit_rules);
  match.join(2);
  GeometryCache geometry;
  auto welcome = match.connect(1);
  PredictingSession session(welcome, geometry, {pit_rules});
  PoseMirror host, client;
  for (std::uint8_t frame = 0; frame < 90; ++frame) {
    // The second player's inputs come four ticks late, and some of them spawn a shot.
    if (frame >= 4)
      match.add_input(2, frame - 4U, {{frame, 0}, frame % 20 == 0 ? Bytes{frame} : Bytes{}});
    match.advance();
    host.update(match.world());
    ASSERT_TRUE(host.poses == all_poses(match.world()));
    if (frame == 50) session.rejoin(welcome = match.connect(1), geometry);
    for (const Bytes& message : match.messages_for(welcome.peer)) session.receive(message);
    session.advance(frame == 50 ? 1 : frame % 3);
    for (const Bytes& message : session.take_messages()) match.receive(welcome.peer, message);
    client.update(session.world());
    ASSERT_TRUE(client.poses == all_poses(session.world()));
    if (frame == 50) {
      EXPECT_FALSE(client.previous == client.poses) << "the step after a rejoin was not followed";
    }
  }
  EXPECT_GT(match.statistics().rollbacks, 0U);
  EXPECT_GT(session.statistics().rollbacks, 0U);
}

TEST(BodyTracker, ItMayOutliveItsWorldAndThenFollowAnother) {
  PoseMirror mirror;
  mirror.update(pit_world());
  const World other = ball_over_floor();
  mirror.update(other);
  EXPECT_TRUE(mirror.poses == all_poses(other));
}

TEST(BodyTracker, RulesMayNotUseIt) {
  World world;
  BodyTracker tracker;
  const auto error =
      refusal_of([&] { run_rules(world, [&](RulesTick& tick) { tracker.update(tick.world()); }); });
  ASSERT_TRUE(error);
  EXPECT_EQ(error->code(), ErrorCode::InUse);
}

TEST(BodyTracker, AWorldKeepsNothingForItBeforeItComesOrAfterItGoes) {
  World world = ball_over_floor();
  const auto moves_of_a_step = [&] {
    world.step();
    return WorldAccess::state(world).last_moves.size();
  };
  EXPECT_EQ(moves_of_a_step(), 0U);
  {
    BodyTracker tracker;
    tracker.update(world);
    EXPECT_EQ(moves_of_a_step(), 1U);
  }
  EXPECT_EQ(moves_of_a_step(), 0U);
}

TEST(BodyTracker, ChangesThatGoUnreadTakeBoundedMemoryAndAreStillReported) {
  World world = ball_over_floor();
  PoseMirror mirror;
  mirror.update(world);
  const std::shared_ptr<BodyFeed> feed = WorldAccess::state(world).feeds.open();
  feed->lost_track = false;
  for (int i = 0; i < 1000; ++i) world.apply(batch_of(set_position(1, {0, -1.0 - i, 0})));
  apply_json(world, R"({"destroy_body": {"body": 2}})");
  EXPECT_LT(feed->ids.size(), 300U);
  mirror.update(world);
  EXPECT_TRUE(mirror.poses == all_poses(world));
}

TEST(BodyTracker, ASteadyFrameWithARollbackAllocatesNothingAndReadsNoRestingBody) {
  World world = ball_over_floor();
  apply_json(world, R"({"set_velocity": {"body": 2, "linear": [1, 0, 0]}})");
  world.set_history({4, Confirming::OnRequest});
  BodyTracker tracker;
  const auto play_frames = [&] {
    for (int frame = 0; frame < 60; ++frame) {
      world.step();
      world.step();
      world.rewind(world.tick() - 2);
      world.step();
      tracker.update(world);
    }
  };
  play_frames();
  play_frames();
  // The floor moves behind the tracker's back, which it would notice only by reading it.
  WorldState& state = WorldAccess::state(world);
  state.bodies[state.order.find(1)].position.z = 1e-9;
  tracker.update(world);
  EXPECT_EQ(tracker.moved().size(), 1U);
  EXPECT_EQ(count_allocations(play_frames), 0U);
}

}  // namespace
}  // namespace reprise::support
