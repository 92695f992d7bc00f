// Contact and sensor events, and the filters that decide which shapes meet.
#include "core/mechanics/lab.hpp"

namespace reprise::mechanics {
namespace {

using Lines = std::vector<std::string>;

/// Those of contacts and sensors, each as "Kind body.shape body.shape".
Lines events_over(Lab& lab, int ticks) {
  Lines lines;
  for (int tick = 0; tick < ticks; ++tick) {
    lab.step();
    for (const protocol::EventT& event : lab.world.events()) {
      EXPECT_EQ(event.tick, lab.world.tick());
      if (event.body_b == 0) continue;
      lines.push_back(fill("$ $.$ $.$", EnumNameEventKind(event.kind), event.body_a, event.shape_a,
                           event.body_b, event.shape_b));
    }
  }
  return lines;
}

/// Floor 5, and sensor 8 over it.
Lab floor_in_sensor() {
  Lab lab({.sleep = true});
  lab.add_static(5, {0, -1, 0}, box({20, 1, 20}));
  lab.add_static(8, {}, box({9, 2, 9}, R"("sensor": true, "id": 3)"));
  return lab;
}

TEST(Events, ALandingASleepAndALeapAreEachToldOnce) {
  Lab lab = floor_in_sensor();
  lab.add(7, {0, 3, 0}, box({0.5, 0.5, 0.5}, R"("id": 4)"));
  EXPECT_EQ(events_over(lab, 400), (Lines{"SensorBegin 8.3 7.4", "ContactBegin 5.1 7.4"}));
  EXPECT_FALSE(lab[7].awake);
  lab.reload();
  lab.set_velocity(7, {0, 10, 0});
  EXPECT_EQ(events_over(lab, 60), (Lines{"ContactEnd 5.1 7.4", "SensorEnd 8.3 7.4"}));
}

TEST(Events, ATicksEventsComeByKindAndThenById) {
  Lab lab = floor_in_sensor();
  lab.add(9, {0, 0.5, 0}, ball());
  lab.add(2, {2, 0.5, 0}, fill("$, $", ball(0.5, R"("id": 6)"), ball(0.5, R"("id": 1)")));
  lab.add(4, {4, 0.5, 0}, ball());
  EXPECT_EQ(events_over(lab, 1),
            (Lines{"ContactBegin 2.1 5.1", "ContactBegin 2.6 5.1", "ContactBegin 4.1 5.1",
                   "ContactBegin 5.1 9.1", "SensorBegin 8.3 2.1", "SensorBegin 8.3 2.6",
                   "SensorBegin 8.3 4.1", "SensorBegin 8.3 9.1"}));
  lab.add(1, {6, 0.5, 0}, ball());
  lab.destroy(9);
  lab.move(4, {0, 50, 0});
  EXPECT_EQ(events_over(lab, 1),
            (Lines{"ContactEnd 4.1 5.1", "ContactEnd 5.1 9.1", "ContactBegin 1.1 5.1",
                   "SensorEnd 8.3 4.1", "SensorEnd 8.3 9.1", "SensorBegin 8.3 1.1"}));
}

TEST(Events, ABodyDestroyedAndMadeAgainInOneTickEndsAndThenBegins) {
  for (const int rest : {1, 100}) {
    for (const Id next : {1, 2}) {
      Lab lab = floor_in_sensor();
      lab.add(1, {0, 0.5, 0}, box());
      lab.step(rest);
      lab.destroy(1);
      lab.add(next, {0, 0.5, 0}, box());
      EXPECT_EQ(events_over(lab, 60),
                (Lines{"ContactEnd 1.1 5.1", fill("ContactBegin $.1 5.1", next),
                       "SensorEnd 8.3 1.1", fill("SensorBegin 8.3 $.1", next)}));
    }
  }
}

TEST(Events, ASensorThatComesAndGoesSeesASleeper) {
  for (const char* type : {"static", "kinematic"}) {
    Lab lab({.gravity = 0, .sleep = true});
    lab.add(1, {}, box());
    lab.step(60);
    lab.add(2, {}, ball(2, R"("sensor": true)"), fill(R"("type": "$")", type));
    EXPECT_EQ(events_over(lab, 60), Lines{"SensorBegin 2.1 1.1"});
    lab.move(2, {9, 0, 0});
    EXPECT_EQ(events_over(lab, 60), Lines{"SensorEnd 2.1 1.1"});
    lab.move(2, {});
    EXPECT_EQ(events_over(lab, 60), Lines{"SensorBegin 2.1 1.1"});
    lab.destroy(2);
    EXPECT_EQ(events_over(lab, 60), Lines{"SensorEnd 2.1 1.1"});
    EXPECT_EQ(lab[1].position, V{});
  }
}

TEST(Events, AContactWithAMeshNamesItsTriangle) {
  Lab lab;
  lab.add_sheet_geometry(1, 10);
  lab.add_static(9, {}, geometry(1));
  lab.add(1, {-5, 0.5, 5}, ball());
  lab.add(2, {5, 0.5, -5}, ball());
  lab.step();
  ASSERT_EQ(lab.world.events().size(), 2U);
  EXPECT_EQ(lab.world.events()[0].triangle, 0U);
  EXPECT_EQ(lab.world.events()[1].triangle, 1U);
}

TEST(Filters, ShapesCollideOnlyWhenEachCategoryMeetsTheOthersMask) {
  // The categories take the highest bit too.
  const auto filter = [](std::uint64_t bits) {
    const auto spread = [](std::uint64_t two) { return (two & 1) | (two & 2) << 62; };
    return fill(R"("category": $, "mask": $)", spread(bits), spread(bits >> 2));
  };
  for (std::uint64_t a = 0; a < 16; ++a) {
    Lab lab;
    lab.add_ground(filter(a));
    for (Id b = 0; b < 16; ++b) lab.add(b + 1, {2 * double(b), 0.5, 0}, ball(0.5, filter(b)));
    lab.step(20);
    for (Id b = 0; b < 16; ++b) {
      EXPECT_EQ(lab[b + 1].position.y > 0.4, (a & b >> 2) != 0 && (b & a >> 2) != 0)
          << a << " " << b;
    }
  }
}

TEST(Filters, JoinedBodiesCollideOnlyOnRequestOrOnceTheJointIsGone) {
  for (const bool collide : {false, true}) {
    Lab lab({.gravity = 0});
    lab.add(1, {}, ball());
    lab.add(2, {1, 0, 0}, ball());
    EXPECT_EQ(events_over(lab, 5), Lines{"ContactBegin 1.1 2.1"});
    lab.add_joint(1, 1, 2, fill(R"("distance": {"length": 1}, "collide_connected": $)", collide));
    EXPECT_EQ(events_over(lab, 5), collide ? Lines{} : Lines{"ContactEnd 1.1 2.1"});
    lab.apply(R"({"destroy_joint": {"joint": 1}})");
    EXPECT_EQ(events_over(lab, 5), collide ? Lines{} : Lines{"ContactBegin 1.1 2.1"});
  }
}

TEST(Filters, APendulumSwingsThroughItsOwnFrameUnlessTheyCollide) {
  for (const bool collide : {false, true}) {
    Lab lab;
    lab.add_static(1, {}, box({0.1, 3, 1}));
    lab.add(2, {2, 0, 0}, ball());
    lab.add_joint(1, 1, 2, fill(R"("distance": {"length": 2}, "collide_connected": $)", collide));
    lab.step(90);
    expect_between("x", lab[2].position.x, collide ? 0.59 : -2, collide ? 0.61 : -1);
  }
}

}  // namespace
}  // namespace reprise::mechanics
