// A character on loose props, on platforms and in ditches.
#include "core/queries/walker.hpp"

namespace reprise::mechanics {
namespace {

std::string prop(int id, V position, const std::string& shape, double mass,
                 const std::string& more = "") {
  return fill(R"({"id": $, "position": $, "shapes": [$], "mass": $, $},)", id, position, shape,
              mass, more);
}

/// The most that happened to a character which walked along x.
struct Upset {
  double speed_share = 0, lead = 0, height = 0;

  void walk(Walker& walker, double speed, double most_height, const std::string& what) {
    walker.move({speed, 0, 0});
    Upset own;
    double least_lead = 0;
    for (int tick = 1; tick <= 240 / speed + 20; ++tick) {
      walker.world.step();
      const protocol::CharacterStateT state = walker.state();
      // Being held up at first does not excuse being hurried later.
      const double ahead = state.position.x() - speed * tick / 60;
      least_lead = std::min(least_lead, ahead);
      own.keep({norm(read(state.velocity)) / std::max(speed, 4.0), ahead - least_lead,
                state.position.y()});
    }
    EXPECT_TRUE(own.speed_share < 1.5 && own.lead < 0.3 && own.height < most_height)
        << fill("$ at $ m/s: $, $, $", what, speed, own.speed_share, own.lead, own.height);
    keep(own);
  }
  void keep(const Upset& other) {
    speed_share = std::max(speed_share, other.speed_share);
    lead = std::max(lead, other.lead);
    height = std::max(height, other.height);
  }
  void print() const {
    fmt::print("top speed {:.2f} of the walk, lead {:.3f} m, feet {:.3f} m\n", speed_share, lead,
               height);
  }
};

TEST(Footing, NoSmallCrateHurriesOrThrowsACharacter) {
  Upset upset;
  Dice dice(1);
  for (const double side : {0.1, 0.15, 0.2, 0.25, 0.3, 0.35, 0.4}) {
    for (const double mass : {0.2, 2.0, 8.0, 30.0, 90.0, 400.0}) {
      for (const double speed : {1.5, 4.0, 4.0, 4.0, 7.0}) {
        const V place{dice.between(1, 1.1), side / 2,
                      dice.between(0, 1) < 0.4 ? 0 : dice.between(0, 0.3)};
        Walker walker(level_floor() + prop(2, place, box(0.5 * V{side, side, side}), mass), {});
        upset.walk(walker, speed, 0.55, fill("$ m of $ kg at $", side, mass, place));
      }
    }
  }
  upset.print();
}

TEST(Footing, NoBallLogOrPlankHurriesOrThrowsACharacter) {
  Upset upset;
  const std::string across = fill(R"("rotation": $)", turn({1, 0, 0}, pi / 2));
  for (const double mass : {0.5, 10.0, 80.0, 400.0}) {
    for (const double speed : {1.5, 4.0, 7.0}) {
      std::vector<std::string> props;
      for (const double radius : {0.06, 0.12, 0.18}) {
        for (const double roll : {0.0, 1.0, -2.0}) {
          const std::string rolling =
              fill(R"("linear_velocity": [$, 0, 0], "angular_velocity": [0, 0, $])", roll,
                   -roll / radius);
          props.push_back(prop(2, {1, radius, 0.02}, ball(radius), mass, rolling));
          props.push_back(prop(2, {1, radius, 0}, capsule(radius, 1, across), mass, rolling));
        }
      }
      for (const V half : {V{1, 0.02, 0.15}, V{0.1, 0.05, 1}, V{0.5, 0.07, 0.5}})
        props.push_back(prop(2, {1.6, half.y, 0.05}, box(half), mass));
      for (const std::string& body : props) {
        Walker walker(level_floor() + body, {});
        upset.walk(walker, speed, 0.55, body);
      }
    }
  }
  upset.print();
}

TEST(Footing, NoHeapOrRagdollHurriesOrThrowsACharacter) {
  Upset upset;
  Dice dice(2);
  for (int round = 0; round < 12; ++round) {
    std::string heap;
    for (int i = 0; i < (round % 2 == 0 ? 15 : 0); ++i) {
      const double size = dice.between(0.05, 0.15);
      const int row = i / 3;
      heap += prop(2 + i, {1 + 0.35 * row, size, 0.32 * (i % 3 - 1) + dice.between(0, 0.02)},
                   i % 4 == 0 ? ball(size) : box({size, size, size}), dice.between(0.5, 15));
    }
    Walker walker(level_floor() + heap, {});
    if (heap.empty()) {
      send(walker.world, fill(R"("create_ragdoll": {"first_body": 200, "position": [2.5, 0, 0],
                                                    "facing": [$, 0, 1], "linear_velocity": $})",
                              dice.between(-2, 2), 0.3 * dice.in_cube(-1, 1)));
      run_ticks(walker.world, 120);
    }
    // Props that it drives together can be climbed, two of them up to 0.6 m.
    upset.walk(walker, round % 3 == 0 ? 2 : 4, heap.empty() ? 0.55 : 0.65, fill("round $", round));
  }
  upset.print();
}

TEST(Footing, ACharacterRidesRaftsAndWhatLiesOnAPlatform) {
  for (const double mass : {60.0, 300.0, 1e4}) {
    Walker walker(
        prop(
            2, {0, -0.1, 0}, box({1.5, 0.1, 1}), mass,
            R"("linear_velocity": [3, 0, 1], "locks": {"y": true, "about_x": true, "about_z": true})"),
        {});
    EXPECT_EQ(walker.run(120), 0);
    EXPECT_LT(norm(walker.feet() - V{6, 0, 2}), 0.01) << mass;
  }
  for (const V gain : {V{2, 0, 1}, V{0, 2, 0}, V{1, -2, 0}}) {
    Walker walker(fill(R"({"id": 1, "type": "kinematic", "position": [0, -1, 0], "shapes": [$]},)",
                       box({4, 1, 4})) +
                      prop(2, {0, 0.15, 0}, box({0.3, 0.15, 0.3}), 10),
                  {0, 0.3, 0});
    for (int tick = 1; tick <= 150; ++tick) {
      send(walker.world, fill(R"("set_velocity": {"body": 1, "linear": $})",
                              (std::min(tick, 120) / 60.0) * gain));
      EXPECT_EQ(walker.run(1), 0);
    }
    print_measured("slip on a crate on a platform (m)",
                   norm(walker.feet() - walker.position_of(2) - V{0, 0.15, 0}), 0.03);
    EXPECT_LT(norm(read(walker.state().velocity) - 2 * gain), 0.05);
  }
}

TEST(Footing, ACharacterCrossesABridgeOfLightPlanks) {
  for (const double mass : {8.0, 40.0}) {
    std::string bodies =
        fixed_body(1, {-1.5, -1, 0}, box({2, 1, 2})) + fixed_body(10, {8.5, -1, 0}, box({4, 1, 2}));
    for (int i = 0; i < 8; ++i)
      bodies += prop(2 + i, {0.75 + 0.5 * i, -0.03, 0}, box({0.23, 0.03, 0.6}), mass);
    Walker walker(bodies, {});
    for (int i = 1; i < 10; ++i) {
      const V pivot{0.5 * i, -0.03, 0};
      send(walker.world, fill(R"("create_joint": {"id": $, "body_a": $, "body_b": $, "revolute": {},
                                 "frame_a": {"position": $}, "frame_b": {"position": $}})",
                              i, i, i + 1, pivot - walker.position_of(Id(i)),
                              pivot - walker.position_of(Id(i) + 1)));
    }
    Upset().walk(walker, 3, 0.2, "a bridge");
    EXPECT_LT(norm(walker.feet() - V{5, 0, 0}), 0.5) << mass;
  }
}

/// A thick slab that rises from the origin toward `heading`, which is an angle about y.
std::string bank(int id, double slope, double heading, Q tilt = {}) {
  const Q rotation = tilt * turn({0, 1, 0}, heading) * turn({0, 0, 1}, slope);
  return fixed_body(id, rotation * V{5, -1, 0}, box({12, 1, 12}), rotation);
}

/// A mesh of an upturned pyramid. One of many sides is a cone.
std::string pit_geometry(int sides, double slope) {
  std::string vertices = "[0, 0, 0],", triangles;
  for (int i = 0; i < sides; ++i) {
    const V rim{3 / std::cos(pi / sides), 3 * std::tan(slope), 0};
    vertices += fill("$,", turn({0, 1, 0}, 2 * pi * i / sides) * rim);
    triangles += fill("[0, $, $],", 1 + i, 1 + (i + 1) % sides);
  }
  return fill(R"({"id": 1, "mesh": {"vertices": [$], "triangles": [$]}})", vertices, triangles);
}

void expect_to_stand_and_jump(Walker& walker, const std::string& what) {
  walker.run(120);
  EXPECT_EQ(walker.run(40), 0) << what;
  EXPECT_FALSE(walker.awake()) << what;
  const double rest = walker.feet().y;
  walker.move({}, 5);
  walker.run(30);
  EXPECT_NEAR(walker.feet().y - rest, 1.25, 0.01) << what;
}

TEST(Wedge, ACharacterBetweenSteepSlopesStandsAndJumps) {
  for (const double left : {50.0, 60.0, 75.0, 85.0}) {
    for (const double right : {50.0, 70.0, 85.0, 90.0}) {
      Walker walker(bank(1, left * degree, 0.4) + bank(2, right * degree, 0.4 + pi),
                    {0.35, 7, -0.1});
      expect_to_stand_and_jump(walker, fill("a ditch of $ and $", left, right));
    }
    for (const int sides : {3, 4, 32}) {
      Walker walker(fixed_body(1, {}, geometry(1)), {0.05, 5, 0.02}, "",
                    pit_geometry(sides, left * degree));
      expect_to_stand_and_jump(walker, fill("a pit of $ with $ sides", left, sides));
    }
  }
}

TEST(Wedge, ACharacterWalksUpAndDownADitchOnItsGround) {
  for (const double right : {55.0, 80.0}) {
    for (const double tilt : {0.0, 0.3, -0.3}) {
      const Q tilted = turn({1, 0, 0}, tilt);
      Walker walker(bank(1, 55 * degree, 0, tilted) + bank(2, right * degree, pi, tilted),
                    {0.2, 1.5, 0});
      walker.run(60);
      const double start = walker.feet().z;
      walker.move({0.3, 0, 2});
      EXPECT_EQ(walker.run(60), 0) << right << " " << tilt;
      EXPECT_NEAR(walker.feet().z - start, 2, 0.2) << right << " " << tilt;
    }
  }
}

TEST(Wedge, OneSteepSlopeOrASteepGullyGivesNoSupport) {
  for (const double slope : {48.0, 60.0, 85.0}) {
    const Q tilted = turn({1, 0, 0}, slope * degree);
    std::string vertices, triangles;
    for (int i = 0; i <= 40; ++i) {
      vertices += fill("$, $,", tilted * V{-2, 0, 0.2 * i - 2}, tilted * V{2, 0, 0.2 * i - 2});
      if (i < 40)
        triangles += fill("[$, $, $], [$, $, $],", 2 * i, 2 * i + 2, 2 * i + 1, 2 * i + 1,
                          2 * i + 2, 2 * i + 3);
    }
    for (const std::string& bodies :
         {bank(1, slope * degree, pi / 2), fixed_body(1, {}, geometry(1)),
          bank(1, 0.9, 0, tilted) + bank(2, 0.9, pi, tilted)}) {
      Walker walker(
          bodies, {0, 0.3, 0.6}, "",
          fill(R"({"id": 1, "mesh": {"vertices": [$], "triangles": [$]}})", vertices, triangles));
      walker.move({0, 0, -1});
      EXPECT_EQ(walker.run(55), 55) << slope << bodies;
    }
  }
}

}  // namespace
}  // namespace reprise::mechanics
