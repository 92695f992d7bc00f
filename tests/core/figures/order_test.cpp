// Commands, refusals and queries, and what becomes of a figure when its surroundings change.
#include "core/figures/figure_monitor.hpp"

namespace reprise::mechanics {
namespace {

using testing::HasSubstr;

const std::string sit_on_stool =
    R"("sit": {"figure": 1, "seat": [0, 0.45, -0.45], "facing": [0, 0, 1]})";

std::string stool(const std::string& type = "static") {
  return fill(R"({"id": 2, "type": "$", "position": [0, 0.225, -0.45], "shapes": [$]},)", type,
              box({0.2, 0.225, 0.2}, R"("density": 200)"));
}

World seated_world(const std::string& type, const std::string& figure = "") {
  World world = figure_world(figure, stool(type));
  send(world, sit_on_stool);
  EXPECT_TRUE(FigureMonitor(world).run_until(Mode::Seated, 6));
  run_ticks(world, 60);
  EXPECT_EQ(world.awake_count(), 0U);
  return world;
}

std::string refusal(World& world, const std::string& command) {
  const std::uint64_t digest = world.digest();
  const auto error = refusal_of([&] { send(world, command); });
  if (!error) return "accepted";
  EXPECT_EQ(world.digest(), digest);
  return error->field() + ": " + error->cause();
}

TEST(FigureOrders, AnImpossibleActionIsRefusedWithTheReason) {
  World world = figure_world("", stool() + fixed_body(3, {3, 0.5, 0}, box({0.3, 0.5, 0.3})) +
                                     fixed_body(4, {-3, 0.05, 0}, box({0.3, 0.05, 0.3})));
  const auto sit_at = [&](V seat) {
    return refusal(world, fill(R"("sit": {"figure": 1, "seat": $})", seat));
  };
  EXPECT_THAT(sit_at({0, 0.5, 5}), HasSubstr("sit.seat: is not on a level surface"));
  EXPECT_THAT(sit_at({3, 1, 0}), HasSubstr("too high"));
  EXPECT_THAT(sit_at({-3, 0.1, 0}), HasSubstr("too low"));
  EXPECT_THAT(sit_at({0, 0, 5}), HasSubstr("has no edge"));
  EXPECT_THAT(refusal(world, R"("lie_down": {"figure": 1})"), HasSubstr("no even, clear ground"));
  EXPECT_THAT(refusal(world, R"("stand_up": {"figure": 1})"), HasSubstr("since it is standing"));
  EXPECT_THAT(refusal(world, R"("get_up": {"figure": 1})"), HasSubstr("since it is standing"));
  EXPECT_THAT(refusal(world, R"("get_up": {"figure": 2})"), HasSubstr("there is no figure 2"));
  EXPECT_THAT(refusal(world, R"("create_figure": {"id": 1, "first_body": 500})"),
              HasSubstr("figure 1 exists already"));
  EXPECT_THAT(refusal(world, R"("create_figure": {"id": 2, "first_body": 113})"),
              HasSubstr("first_body: body 113 exists already"));
  World seated = seated_world("static");
  EXPECT_THAT(refusal(seated, R"("walk_to": {"figure": 1, "target": [0, 0, 3]})"),
              HasSubstr("figure 1 cannot walk, since it is seated"));
}

TEST(FigureOrders, TheJointIdsOfItsSeatAreKeptFree) {
  World world = figure_world("");
  const auto weld = [](int id) {
    return fill(R"("create_joint": {"id": $, "body_a": 1, "body_b": 100, "weld": {}})", id);
  };
  EXPECT_THAT(refusal(world, weld(119)), HasSubstr("among the 31 ids that figure 1 takes"));
  EXPECT_THAT(refusal(world, weld(130)), HasSubstr("among the 31 ids that figure 1 takes"));
  EXPECT_THAT(refusal(world, R"("create_figure": {"id": 2, "first_body": 120})"),
              HasSubstr("first_joint: joint 120 is among"));
  EXPECT_THAT(refusal(world, R"("create_figure": {"id": 2, "first_body": 70})"),
              HasSubstr("first_joint: joint 100 exists already"));
  EXPECT_EQ(refusal(world, weld(131)), "accepted");
  EXPECT_EQ(refusal(world, R"("create_figure": {"id": 2, "first_body": 69})"), "accepted");
}

TEST(FigureOrders, ItDoesNotLieDownOnAnother) {
  World world = figure_world("");
  send(world, R"("create_figure": {"id": 2, "first_body": 200, "position": [0, 0, -0.9]})");
  EXPECT_THAT(refusal(world, R"("lie_down": {"figure": 1})"), HasSubstr("no even, clear ground"));
  EXPECT_EQ(refusal(world, R"("lie_down": {"figure": 1, "head": [1, 0, 0]})"), "accepted");
}

TEST(FigureOrders, ThreeSitShoulderToShoulderOnABench) {
  World world = figure_world(R"("position": [0, 0, 1])",
                             fixed_body(2, {0, 0.225, -0.45}, box({1.2, 0.225, 0.2})));
  send(world, R"("create_figure": {"id": 2, "first_body": 200, "position": [1, 0, 2]}},
                 {"create_figure": {"id": 3, "first_body": 300, "position": [-2, 0, 3]})");
  const std::array<double, 3> places{0, 0.6, -0.6};
  for (int i = 0; i < 3; ++i) {
    send(world, fill(R"("sit": {"figure": $, "seat": $, "facing": [0, 0, 1]})", i + 1,
                     V{places[std::size_t(i)], 0.45, -0.45}));
  }
  FigureMonitor monitor(world);
  monitor.run_for(14);
  for (Id id = 1; id <= 3; ++id) {
    EXPECT_EQ(monitor.mode(id), Mode::Seated) << id;
    EXPECT_NEAR(monitor.state(id).position.x(), places[id - 1], 0.03) << id;
  }
  EXPECT_EQ(monitor.worst.falls, 0);
}

TEST(FigureOrders, ASeatMadeInTheSameBatchCountsAndAMissingOneIsReportedInTheState) {
  World world = figure_world("");
  send(world, R"("create_body": )" + stool() + "}, {" + sit_on_stool);
  EXPECT_TRUE(FigureMonitor(world).run_until(Mode::Seated, 6));
  send(world, R"("stand_up": {"figure": 1}}, {"destroy_body": {"body": 2}}, {)" + sit_on_stool);
  EXPECT_EQ(world.figure(1)->failure, Failure::NoSeat);
}

TEST(FigureOrders, ASleeperWakesAndFollowsItsSeat) {
  World world = seated_world("kinematic");
  const V before = read(world.body(100)->position());
  send(world, R"("set_target": {"body": 2, "position": [0.5, 0.325, -0.45], "ticks": 90})");
  FigureMonitor monitor(world);
  monitor.run_for(2.5);
  EXPECT_LT(norm(read(world.body(100)->position()) - before - V{0.5, 0.1, 0}), 0.002);
  send(world, R"("set_pose": {"body": 2, "position": [0.6, 0.225, -0.45]})");
  monitor.run_for(1);
  EXPECT_LT(norm(read(world.body(100)->position()) - before - V{0.6, 0, 0}), 0.002);
  EXPECT_EQ(monitor.mode(), Mode::Seated);
}

TEST(FigureOrders, ASleeperFallsWhenItsSeatOrBedrollIsTakenAway) {
  const Bytes seated = seated_world("dynamic").snapshot();
  World bed =
      figure_world(R"("position": [0, 0.2, 0])", fixed_body(2, {0, 0.1, 0}, box({1, 0.1, 2})));
  send(bed, R"("lie_down": {"figure": 1})");
  run_ticks(bed, 300);
  ASSERT_EQ(bed.awake_count(), 0U);
  for (const Bytes& snapshot : {seated, bed.snapshot()}) {
    for (const char* command : {R"("destroy_body": {"body": 2})", R"("disable_body": {"body": 2})",
                                R"("remove_shape": {"body": 2, "shape": 1})",
                                R"("set_pose": {"body": 2, "position": [9, 1, 0]})"}) {
      World world = World::from_snapshot(snapshot);
      const double height = world.body(100)->position().y();
      send(world, command);
      run_ticks(world, 50);
      EXPECT_EQ(world.figure(1)->mode, Mode::Limp) << command;
      EXPECT_LT(world.body(100)->position().y(), height - 0.15) << command;
      EXPECT_EQ(world.joint_count(), 19U) << command;
      world.validate();
    }
  }
}

TEST(FigureOrders, ASeatedFigureWeighsOnADynamicSeat) {
  World world = seated_world("dynamic");
  double mass = 0;
  for (const protocol::BodyState& body : world.bodies()) mass += world.body_info(body.id())->mass;
  double impulse = 0;
  for (const protocol::ContactT& contact : world.contacts(1)) impulse += contact.impulse.y();
  EXPECT_NEAR(impulse, mass * 10 / 60, 0.03 * impulse);
}

TEST(FigureOrders, GettingUpEndsInTheModeThatItLayDownFrom) {
  World world = figure_world("");
  FigureMonitor monitor(world);
  send(world, R"("walk_to": {"figure": 1, "target": [0, 0, 4]})");
  monitor.run_for(1.5);
  send(world, R"("lie_down": {"figure": 1})");
  ASSERT_TRUE(monitor.run_until(Mode::Lying, 6));
  send(world, R"("get_up": {"figure": 1})");
  ASSERT_TRUE(monitor.run_until(Mode::Walking, 4));
  ASSERT_TRUE(monitor.run_until(Mode::Standing, 6));
  EXPECT_NEAR(monitor.state().position.z(), 4, 0.03);
}

TEST(FigureOrders, ChangingModeEndsAnActionCleanly) {
  for (const std::string mode : {"limp", "standing"}) {
    World world = figure_world("", stool());
    FigureMonitor monitor(world);
    send(world, sit_on_stool);
    ASSERT_TRUE(monitor.run_until(Mode::Acting, 4));
    monitor.run_for(1.2);
    EXPECT_EQ(world.joint_count(), 31U);
    send(world, fill(R"("set_figure_mode": {"figure": 1, "mode": "$"})", mode));
    monitor.run_for(6);
    EXPECT_EQ(monitor.mode(), mode == "limp" ? Mode::Limp : Mode::Standing);
    EXPECT_EQ(world.joint_count(), 19U);
    EXPECT_LT(monitor.worst.turn, 6);
    world.validate();
  }
}

TEST(FigureOrders, ALightHitSwaysAFigureAndAThrownWeightKnocksItDown) {
  World world = figure_world(R"("gets_up": false)");
  FigureMonitor monitor(world);
  send(world, R"("apply_impulse": {"body": 102, "impulse": [0, 0, -60]})");
  monitor.run_for(0.07);
  EXPECT_LT(world.body(102)->position().z(), -0.02);
  monitor.run_for(2);
  EXPECT_EQ(monitor.worst.falls, 0);
  const V chest = read(world.body(102)->position());
  send(
      world,
      fill(
          R"("create_body": {"id": 2, "position": $, "linear_velocity": [0, 0, -12], "shapes": [$]})",
          chest + V{0, 0, 1}, ball(0.2)));
  EXPECT_TRUE(monitor.run_until(Mode::Limp, 0.5));
  EXPECT_FALSE(monitor.run_until(Mode::GettingUp, 5));
  send(world, R"("get_up": {"figure": 1})");
  EXPECT_TRUE(monitor.run_until(Mode::Standing, 4.2));
}

TEST(FigureOrders, AFigureFollowsTheGamesOwnPoseAndThenStandsAgain) {
  World world = figure_world("");
  const protocol::FigureStateT start = *world.figure(1);
  double lag = 0;
  for (int tick = 1; tick <= 60; ++tick) {
    const Q spun = turn({0, 1, 0}, tick * degree);
    const V shift{0.01 * tick, 0.1 * std::sin(pi * tick / 60), 0};
    std::string bones;
    for (const auto& bone : start.targets) {
      bones += fill(R"({"position": $, "rotation": $},)", shift + spun * read(bone->position),
                    spun * read(bone->rotation));
    }
    send(world, fill(R"("pose_figure": {"figure": 1, "bones": [$]})", bones));
    world.step();
    const V hand = shift + spun * read(start.targets[5]->position);
    if (tick > 20) lag = std::max(lag, norm(read(world.body(105)->position()) - hand));
  }
  EXPECT_EQ(world.figure(1)->mode, Mode::Posed);
  EXPECT_LT(lag, 0.005);
  send(world, R"("set_figure_mode": {"figure": 1, "mode": "standing"})");
  EXPECT_TRUE(FigureMonitor(world).run_until(Mode::Standing, 0.1));
  run_ticks(world, 90);
  EXPECT_EQ(world.awake_count(), 0U);
  EXPECT_NEAR(world.figure(1)->position.x(), 0.6, 0.05);
}

TEST(FigureOrders, AFigureWithoutAnklesDoesAllOfItToo) {
  World world = seated_world("static", R"("ankles": false)");
  EXPECT_EQ(world.body_count(), 14U);
  FigureMonitor monitor(world);
  send(world, R"("stand_up": {"figure": 1}}, {"walk_to": {"figure": 1, "target": [1, 0, 3]})");
  ASSERT_TRUE(monitor.run_until(Mode::Standing, 9));
  send(world, R"("lie_down": {"figure": 1})");
  ASSERT_TRUE(monitor.run_until(Mode::Lying, 5));
  send(world, R"("get_up": {"figure": 1})");
  EXPECT_TRUE(monitor.run_until(Mode::Standing, 4));
  EXPECT_EQ(monitor.worst.falls, 0);
  print_measured("turn in a tick, degrees, " + monitor.worst.turn_place, monitor.worst.turn, 6);
}

TEST(FigureOrders, DestroyingABoneLeavesPlainBodiesAndDestroyingTheFigureLeavesNone) {
  World world = seated_world("static");
  World other = World::from_snapshot(world.snapshot());
  send(world, R"("destroy_body": {"body": 103})");
  EXPECT_TRUE(world.figures().empty());
  EXPECT_EQ(world.body_count(), 15U);
  send(other,
       R"("destroy_figure": {"figure": 1}}, {"create_figure": {"id": 1, "first_body": 100})");
  EXPECT_EQ(other.joint_count(), 19U);
  EXPECT_EQ(other.figure(1)->mode, Mode::Standing);
  for (World* each : {&world, &other}) {
    run_ticks(*each, 5);
    each->validate();
  }
}

/// The box man's own skin, with the flesh of the pelvis reaching lower and further back.
std::string padded_skin(double padding) {
  const protocol::SkinDefT skin = *figure_world("").figure(1, {.skin = true})->skin;
  std::string vertices, triangles, weights;
  for (std::size_t i = 0; i < skin.vertices.size(); ++i)
    vertices += fill("$,", read(skin.vertices[i]) - (i < 8 ? V{0, padding, padding} : V{}));
  for (const protocol::Triangle& corners : skin.triangles)
    triangles += fmt::format("[{}, {}, {}],", corners.a(), corners.b(), corners.c());
  for (const protocol::SkinWeight& weight : skin.weights)
    weights += fmt::format("[{}, {}, {}],", weight.vertex(), weight.bone(), weight.weight());
  return fill(R"("skin": {"vertices": [$], "triangles": [$], "weights": [$]})", vertices, triangles,
              weights);
}

TEST(FigureSkin, AUsersSkinIsWhatIsSetDownOnTheSeatAndIsSavedWithTheWorld) {
  World plain = seated_world("static");
  World padded = World::from_snapshot(seated_world("static", padded_skin(0.04)).snapshot());
  EXPECT_NEAR(padded.body(100)->position().y() - plain.body(100)->position().y(), 0.04, 0.006);
  const auto hits =
      ask(padded, R"("farthest_flesh": {"figure": 1, "bone": 0, "direction": [0, -1, 0]})").hits;
  EXPECT_NEAR(hits.at(0)->point.y(), 0.45, 0.002);
}

TEST(FigureSkin, FarthestFleshFindsTheFarthestDrawnVertexWithinTheRadius) {
  World world = seated_world("static");
  const FigureMonitor monitor(world);
  Dice dice(3);
  int found = 0;
  for (std::uint32_t bone = 0; bone < 56; ++bone) {
    const V direction = dice.in_cube(-1, 1), centre = read(world.body(100 + bone % 14)->position());
    const double radius = dice.between(0.05, 0.3);
    double farthest = -1e9;
    for (const V point : monitor.skin_vertices({bone % 14})) {
      if (norm(point - centre) <= radius) farthest = std::max(farthest, dot(point, direction));
    }
    const auto hits =
        ask(world,
            fill(
                R"("farthest_flesh": {"figure": 1, "bone": $, "direction": $, "point": $, "radius": $})",
                int(bone % 14), direction, centre, radius))
            .hits;
    ASSERT_EQ(hits.size(), farthest > -1e9 ? 1U : 0U);
    if (hits.empty()) continue;
    ++found;
    EXPECT_NEAR(dot(read(hits[0]->point), direction), farthest, 1e-6);
  }
  EXPECT_THAT(found, testing::AllOf(testing::Gt(10), testing::Lt(56)));
}

TEST(FigureSkin, ABadSkinIsRefusedByItsPlace) {
  World world = figure_world("");
  const auto make = [&](const std::string& triangles, const std::string& weights) {
    return refusal(world, fill(R"("create_figure": {"id": 200, "skin": {
      "vertices": [[0, 1, 0], [1, 1, 0], [0, 1, 1]], "triangles": [$], "weights": [$]}})",
                               triangles, weights));
  };
  EXPECT_THAT(make("[0, 1, 3]", ""), HasSubstr("skin.triangles[0]"));
  EXPECT_THAT(make("[0, 1, 2]", "[0, 14, 1]"), HasSubstr("skin.weights[0].bone"));
  EXPECT_THAT(make("[0, 1, 2]", "[0, 0, 1], [1, 0, 0], [2, 0, 1]"),
              HasSubstr("vertex 1 to no bone"));
  EXPECT_THAT(make("[0, 1, 2]", "[0, 0, 1], [0, 1, 1], [0, 2, 1], [0, 3, 1], [0, 4, 1]"),
              HasSubstr("more than 4 weights"));
}

TEST(FigureState, AWorldThatIsReloadedInTheMiddleOfEveryActionStepsAlike) {
  World straight = figure_world("", stool());
  World reloaded = World::from_snapshot(straight.snapshot());
  const std::map<int, std::string> script{
      {0, sit_on_stool},
      {260, R"("stand_up": {"figure": 1}}, {"walk_to": {"figure": 1, "target": [0, 0, 2]})"},
      {500, R"("lie_down": {"figure": 1, "head": [1, 0, 0]})"},
      {880, R"("get_up": {"figure": 1})"},
      {1000, R"("apply_impulse": {"body": 102, "impulse": [200, 0, 0]})"}};
  for (int tick = 0; tick < 1400; ++tick) {
    for (World* world : {&straight, &reloaded}) {
      if (script.contains(tick)) send(*world, script.at(tick));
    }
    if (tick % 7 == 0) reloaded = World::from_snapshot(reloaded.snapshot());
    straight.step();
    reloaded.step();
    ASSERT_EQ(straight.digest(), reloaded.digest()) << tick;
  }
}

}  // namespace
}  // namespace reprise::mechanics
