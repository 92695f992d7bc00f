// Legal input at the corners of limits.hpp.
#include "core/mechanics/lab.hpp"
#include "reprise/limits.hpp"

namespace reprise::mechanics {
namespace {

constexpr V far_away{-9e8, 0, 9e8};

/// Bodies 501 to 504 tumble onto floor 500.
Lab pile_at(V place, const Conditions& conditions = {}) {
  Lab lab(conditions);
  lab.add_static(500, place - V{0, 1, 0}, box({20, 1, 20}));
  for (Id i = 0; i < 4; ++i) {
    lab.add(501 + i, place + V{0.1 * double(i), 0.6 + 1.1 * double(i), 0}, box(),
            turned(turn({0, 1, 0}, 0.3 * double(i))));
  }
  return lab;
}

/// `lab` began as `pile_at(far_away, conditions)`.
void expect_survives(Lab& lab, int ticks, const Conditions& conditions = {}) {
  for (int tick = 0; tick < ticks; ++tick) {
    lab.step();
    for (const protocol::BodyState& body : lab.world.bodies()) {
      ASSERT_TRUE(std::isfinite(norm(read(body.position())))) << body.id();
      ASSERT_NEAR(norm(read(body.rotation())), 1, 1e-6) << body.id();
      ASSERT_LE(norm(read(body.linear_velocity())), limits::max_speed_m_per_s * 1.000001);
      ASSERT_LE(norm(read(body.angular_velocity())), limits::max_spin_rad_per_s * 1.000001);
    }
    ASSERT_NO_THROW(lab.world.validate()) << "tick " << tick;
  }
  const std::uint64_t digest = lab.world.digest();
  lab.reload();
  EXPECT_EQ(lab.world.digest(), digest);
  Lab alone = pile_at(far_away, conditions);
  alone.step(ticks);
  for (Id id = 501; id <= 504; ++id) {
    EXPECT_EQ(lab[id].position, alone[id].position);
    EXPECT_EQ(lab[id].rotation, alone[id].rotation);
  }
}

TEST(Extremes, AStackAndARayTenThousandKilometresOutAgreeWithTheOrigin) {
  const V out{1e7, 1e7, -1e7};
  Lab near = pile_at({}), far = pile_at(out);
  near.step(300);
  far.step(300);
  for (Id id = 501; id <= 504; ++id) {
    expect_near("cube", far[id].position - out, near[id].position, 1e-3);
  }
  expect_near("height of the top", far[504].position.y - out.y, 3.5, 0.01);
  const V from{5, 4, 0.1}, along{-10, -3, 0};
  const auto here = near.world.cast_ray(written(from), written(along)).value_or(protocol::HitT{});
  const auto there =
      far.world.cast_ray(written(out + from), written(along)).value_or(protocol::HitT{});
  EXPECT_EQ(here.body, 503U);
  EXPECT_EQ(there.body, 503U);
  expect_near("ray", read(there.point) - out, read(here.point), 1e-3);
}

TEST(Extremes, TheSmallestBodyRestsOnTheLargest) {
  Lab lab = pile_at(far_away);
  lab.add_static(1, {0, -1e5, 0}, box({1e5, 1e5, 1e5}));
  lab.add(2, {0, 0.1, 0}, ball(1e-3, R"("density": 1e-3)"));
  lab.add(3, {1, 0.1, 0}, box({1e-3, 1e-3, 1e-3}, R"("density": 1e9)"));
  expect_survives(lab, 90);
  // Floats are 8 mm apart at the large box's size.
  for (const Id id : {2, 3}) expect_near("height", lab[id].position.y, 1e-3, 0.016);
}

TEST(Extremes, TheHeaviestBodyCrushesTheLightest) {
  Lab lab = pile_at(far_away);
  lab.add_ground();
  lab.add(1, {0, 1e-3, 0}, box({1e-3, 1e-3, 1e-3}, R"("density": 1e-3)"));
  lab.add(2, {0, 1e5 + 0.01, 0}, box({1e5, 1e5, 1e5}, R"("density": 1e9)"));
  expect_survives(lab, 60);
}

TEST(Extremes, TheLargestLoadsAreCappedAmongTwoHundredBodies) {
  Lab lab = pile_at(far_away);
  lab.add_ground();
  for (int i = 0; i < 200; ++i) {
    const int row = i / 5 % 5, layer = i / 25;
    lab.add(Id(1) + i, {double(i % 5), 0.5 + layer, double(row)}, i % 2 == 0 ? box() : ball());
  }
  lab.apply(
      R"({"apply_impulse": {"body": 63, "impulse": [1e15, -1e15, 1e15], "point": [1e9, 0, 0]}},
               {"apply_force": {"body": 88, "force": [-1e15, 1e15, 0], "point": [0, 0, -1e9]}},
               {"apply_torque": {"body": 113, "torque": [1e15, 1e15, 1e15]}})");
  expect_near("speed", norm(lab[63].velocity), limits::max_speed_m_per_s, 1e-3);
  expect_survives(lab, 30);
}

TEST(Extremes, CoincidentBodiesPartGently) {
  Lab lab = pile_at(far_away, {.gravity = 0});
  lab.add_brick_geometry(1, {0.5, 0.5, 0.5});
  const std::string shapes[] = {ball(), box(), capsule(0.5, 0.5), geometry(1)};
  for (Id pair = 0; pair < 16; ++pair) {
    lab.add(2 * pair + 1, {20 * double(pair), 0, 0}, shapes[pair % 4]);
    lab.add(2 * pair + 2, {20 * double(pair), 0, 0}, shapes[pair / 4]);
  }
  for (Id id = 100; id < 140; ++id) lab.add(id, {0, 0, 100}, shapes[id % 4]);
  expect_survives(lab, 90, {.gravity = 0});
  double nearest = 9, fastest = 0;
  for (Id id = 1; id < 32; id += 2) {
    nearest = std::min(nearest, norm(lab[id].position - lab[id + 1].position));
    fastest = std::max(fastest, norm(lab[id].velocity));
  }
  expect_between("nearest pair", nearest, 0.99, 9);
  expect_at_most("speed", fastest, 3);
}

TEST(Extremes, ABodyStopsAtTheEdgeOfTheWorld) {
  Lab lab = pile_at(far_away);
  lab.add(1, {1e9 - 20, 0, 0}, box(), moving({1000, 0, 0}));
  expect_survives(lab, 10);
  EXPECT_EQ(lab[1].position.x, limits::max_position_m);
}

TEST(Extremes, RandomCornersOfEveryLimitStayFinite) {
  for (std::uint64_t seed = 0; seed < 150; ++seed) {
    SCOPED_TRACE(seed);
    Dice dice(seed);
    const auto pick = [&](std::initializer_list<double> values) {
      return values.begin()[std::size_t(dice.between(0, double(values.size())))];
    };
    const auto size = [&] { return pick({1e-3, 0.5, 0.5, 1e5}); };
    const auto within = [&](double most) {
      const double scale = pick({0, 1, most});
      return scale * dice.in_cube(-1, 1);
    };
    const Conditions conditions{.gravity = pick({0, 10, 1e5}),
                                .substeps = int(pick({1, 4, 16})),
                                .sleep = true,
                                .tick_rate = pick({1, 60, 10000})};
    Lab lab = pile_at(far_away, conditions);
    lab.add_sheet_geometry(1, size());
    lab.add_static(7, {}, geometry(1));
    for (Id id = 1; id <= 6; ++id) {
      const std::string more =
          fill(R"("density": $, "friction": $, "restitution": $, "position": $)",
               pick({0, 1e-3, 1e3, 1e9}), pick({0, 0.6, 1e3}), pick({0, 1}), within(1e5));
      const V half{size(), size(), size()};
      const std::string shapes[] = {ball(half.x, more), box(half, more),
                                    capsule(half.x, half.y, more)};
      lab.add(id, within(1e5), shapes[id % 3],
              turned(dice.rotation()) + moving(within(570), within(280)) +
                  fill(R"("bullet": $, "gyroscopic": $, "lock_rotation": $, "gravity_factor": $)",
                       pick({0, 1}) > 0, pick({0, 1}) > 0, pick({0, 0, 1}) > 0, pick({1, -1e3})));
      lab.apply(fill(R"({"apply_force": {"body": $, "force": $, "point": $}})", id, within(1e15),
                     within(1e9)));
    }
    const char* kinds[] = {R"("spherical": {"swing": [0, 3], "twist": [0, 0]})", R"("weld": {})",
                           R"("revolute": {"limits": [-3, 3]})", R"("distance": {"length": 1e5})"};
    for (Id id = 1; id <= 4; ++id) {
      lab.add_joint(id, id, Id(pick({5, 6, 7})),
                    fill(R"("frame_a": {"position": $}, $)", within(1e5), kinds[id - 1]));
    }
    expect_survives(lab, 12, conditions);
  }
}

}  // namespace
}  // namespace reprise::mechanics
