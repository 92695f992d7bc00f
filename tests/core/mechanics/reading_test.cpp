// Hits, fast bodies in sensors, and what can be read of contacts and overlaps.
#include "core/mechanics/lab.hpp"
#include "reprise/protocol/json.hpp"

namespace reprise::mechanics {
namespace {

std::vector<protocol::EventT> events_of_kind(Lab& lab, protocol::EventKind kind, int ticks) {
  std::vector<protocol::EventT> found;
  for (int tick = 0; tick < ticks; ++tick) {
    lab.step();
    for (const protocol::EventT& event : lab.world.events()) {
      if (event.kind == kind) found.push_back(event);
    }
  }
  return found;
}

TEST(Reading, AHitIsPublishedOnlyWhereAskedForWithItsPointNormalAndSpeed) {
  for (const double height : {0.02, 0.5, 5.0, 30.0}) {
    Lab lab;
    lab.add_ground();
    lab.add(1, {3, height + 0.5, 4}, ball(0.5, R"("hit_events": true)"));
    lab.add(2, {-3, height + 0.5, 4}, ball());
    const auto hits = events_of_kind(lab, protocol::EventKind::Hit, 200);
    const double speed = std::sqrt(20 * height);
    ASSERT_EQ(hits.size(), speed < 1 ? 0U : 1U);
    if (hits.empty()) continue;
    EXPECT_EQ(hits[0].body_a, 1U);
    expect_between("share of the true speed", hits[0].speed / speed, 0.8, 1.05);
    expect_near("point", read(hits[0].point), V{3, 0, 4}, 0.1);
    expect_near("normal", read(hits[0].normal), V{0, -1, 0}, 1e-5);
  }
}

TEST(Reading, ABoxAtRestReportsItsWeightAndTheFrictionThatHoldsIt) {
  Lab lab({.sleep = true});
  lab.apply(R"({"set_gravity": {"gravity": [2, -10, 0]}})");
  lab.add_ground();
  lab.add(ground + 1, {0, 0.5, 0}, box());
  lab.step(90);
  lab.reload();
  const auto contacts = lab.world.contacts(ground);
  ASSERT_EQ(contacts.size(), 1U);
  ASSERT_EQ(contacts[0].points.size(), 4U);
  expect_near("impulse", read(contacts[0].impulse), (1000 * tick_s) * V{-2, 10, 0}, 0.1);
  V moment;
  for (const protocol::ContactPoint& point : contacts[0].points)
    moment = moment + point.impulse() * read(point.position());
  // Friction at the floor and weight at half a metre shift the load by 0.5 * 2 / 10.
  expect_near("centre of pressure", (1 / (1e4 * tick_s)) * moment, V{0.1, 0, 0}, 0.005);
  EXPECT_TRUE(lab.world.contacts(77).empty());
}

TEST(Reading, QueriesGiveABodysMassContactsAndOverlaps) {
  Lab lab;
  lab.add_ground();
  lab.add(1, {0, 0.5, 0}, box(), R"("user_value": 42)");
  lab.add_static(2, {0, 1.5, 0}, ball(1, R"("sensor": true)"));
  lab.step();
  const auto ask = [&](const char* kind, Id body) {
    return lab.world.query(parse_json<protocol::QueryT>(fill(R"({"$": {"body": $}})", kind, body)));
  };
  EXPECT_EQ(ask("read_body", 1).body->user_value, 42U);
  EXPECT_EQ(ask("read_contacts", 1).contacts.at(0)->body_b, ground);
  EXPECT_EQ(ask("read_overlaps", 2).overlaps.at(0)->body_b, 1U);
  EXPECT_TRUE(ask("read_contacts", 3).not_found);
}

TEST(Reading, ASensorSeesABodyThatCrossesItWithinOneTick) {
  for (const bool sensor_moves : {false, true}) {
    for (int phase = 0; phase < 8; ++phase) {
      Lab lab({.gravity = 0});
      const std::string sensor = R"("sensor": true)";
      lab.add_static(1, {}, box({0.02, 1, 1}, sensor_moves ? "" : sensor));
      lab.add(2, {-9 - 0.6 * phase, 0, 0}, ball(0.05, sensor_moves ? sensor : ""),
              moving({300, 0, 0}));
      lab.add(3, {-9, 1.2, 0}, ball(0.05, sensor_moves ? sensor : ""), moving({300, 0, 0}));
      const Bytes start = lab.world.snapshot();
      const auto begins = events_of_kind(lab, protocol::EventKind::SensorBegin, 8);
      lab.world = World::from_snapshot(start);
      const auto ends = events_of_kind(lab, protocol::EventKind::SensorEnd, 8);
      ASSERT_EQ(begins.size(), 1U);
      ASSERT_EQ(ends.size(), 1U);
      EXPECT_EQ(begins[0].body_a, sensor_moves ? 2U : 1U);
      EXPECT_EQ(ends[0].tick, begins[0].tick + 1);
    }
  }
}

TEST(Reading, ASensorPlacedOverASleeperHoldsItWithoutWakingIt) {
  Lab lab = sleeper();
  lab.add_static(2, {}, ball(2, R"("sensor": true)"));
  lab.reload();
  EXPECT_EQ(events_of_kind(lab, protocol::EventKind::SensorBegin, 1).size(), 1U);
  EXPECT_FALSE(lab[1].awake);
  for (const Id asked : {1, 2}) {
    const auto overlaps = lab.world.sensor_overlaps(asked);
    ASSERT_EQ(overlaps.size(), 1U);
    EXPECT_EQ(std::pair(overlaps[0].body_a, overlaps[0].body_b), std::pair(Id{2}, Id{1}));
  }
  lab.move(2, {9, 0, 0});
  EXPECT_EQ(events_of_kind(lab, protocol::EventKind::SensorEnd, 1).size(), 1U);
  EXPECT_TRUE(lab.world.sensor_overlaps(2).empty());
}

}  // namespace
}  // namespace reprise::mechanics
