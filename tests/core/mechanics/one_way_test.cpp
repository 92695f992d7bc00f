#include "core/mechanics/lab.hpp"
#include "support/refusal.hpp"

namespace reprise::mechanics {
namespace {

constexpr const char* solid_above = R"("one_way": [0, 1, 0],)";
constexpr Id platform = 7;
constexpr int platform_kinds = 6;

/// Its top is at y = 0 around the origin. The kinds are a thin box, a thick hull, a sheet, a mesh
/// with a top and a bottom, a compound with a turned child, and a turned kinematic box.
void add_platform(Lab& lab, int kind) {
  const auto sunk = [](double depth) {
    return solid_above + fill(R"("position": $,)", V{0, -depth, 0});
  };
  if (kind == 1) lab.add_brick_geometry(1, {3, 0.3, 3});
  if (kind == 2) lab.add_sheet_geometry(1, 3);
  if (kind == 3) {
    lab.apply(R"({"create_geometry": {"id": 1, "mesh": {
        "vertices": [[-3, 0, -3], [-3, 0, 3], [3, 0, 3], [3, 0, -3],
                     [-3, -0.6, -3], [-3, -0.6, 3], [3, -0.6, 3], [3, -0.6, -3]],
        "triangles": [[4, 6, 5], [4, 7, 6], [0, 1, 2], [0, 2, 3]]}}})");
  }
  if (kind == 4) {
    lab.apply(fill(R"({"create_geometry": {"id": 1, "compound": {"children": [$]}}})",
                   box({0.1, 3, 3}, turned(turn({0, 0, 1}, pi / 2)))));
  }
  const std::string shapes[platform_kinds] = {
      box({3, 0.01, 3}, sunk(0.01)),
      geometry(1, sunk(0.3)),
      geometry(1, sunk(0)),
      geometry(1, sunk(0)),
      geometry(1, sunk(0.1)),
      box({0.1, 3, 3}, R"("one_way": [2, 0, 0], "position": [-0.1, 0, 0])")};
  if (kind < 5) return lab.add_static(platform, {}, shapes[kind]);
  lab.add(platform, {}, shapes[kind], R"("type": "kinematic",)" + turned(turn({0, 0, 1}, pi / 2)));
}

std::string visitor_shape(int kind, double size) {
  return kind == 0   ? ball(size)
         : kind == 1 ? box({size, size, size})
                     : capsule(size, size, turned(turn({0, 0, 1}, pi / 2)));
}

/// Steps, and counts the contacts that begin.
int contacts_begun(Lab& lab, int ticks) {
  int count = 0;
  for (int tick = 0; tick < ticks; ++tick) {
    lab.step();
    for (const protocol::EventT& event : lab.world.events())
      count += event.kind == protocol::EventKind::ContactBegin ? 1 : 0;
  }
  return count;
}

void for_each_meeting(const auto& test) {
  for (int kind = 0; kind < platform_kinds; ++kind) {
    for (int visitor = 0; visitor < 3; ++visitor) {
      for (const double size : {0.05, 0.5}) {
        SCOPED_TRACE(fill("platform $, visitor $ of $ m", kind, visitor, size));
        test(kind, visitor_shape(visitor, size), size);
      }
    }
  }
}

TEST(OneWay, ABodyPassesFromBelowAndFromTheSideUntouched) {
  for_each_meeting([](int kind, const std::string& shape, double) {
    for (const double speed : {4.0, 100.0}) {
      for (const V way : {V{0, 1, 0}, V{1, 0, 0}}) {
        Lab lab({.gravity = 0});
        add_platform(lab, kind);
        const double reach = way.y > 0 ? 1.5 : 4.5;
        lab.add(1, V{0, -0.005, 0.2} - reach * way, shape, moving(speed * way));
        const int ticks = int(120 * reach / speed) + 1;
        EXPECT_EQ(contacts_begun(lab, ticks), 0) << speed << " " << way.x;
        EXPECT_NEAR(dot(lab[1].position, way), speed * ticks * tick_s - reach, 0.01);
      }
    }
  });
}

TEST(OneWay, ABodyLandsAtAnySpeedAndPhaseAndSleepsThere) {
  for_each_meeting([](int kind, const std::string& shape, double size) {
    for (const double speed : {0.0, 1.4, 12.0, 100.0}) {
      for (const double phase : {0.1, 0.5, 0.9}) {
        Lab lab({.sleep = true});
        add_platform(lab, kind);
        lab.add(1, {0.3, size + speed * tick_s * (1 + phase), 0}, shape,
                moving({0, -speed, 0}) + fill(R"("lock_rotation": $)", speed > 10));
        EXPECT_EQ(contacts_begun(lab, 5), 1);
        lab.reload();
        EXPECT_EQ(contacts_begun(lab, 70), 0);
        EXPECT_NEAR(lab[1].position.y, size, 0.005) << speed << " " << phase;
        EXPECT_FALSE(lab[1].awake);
      }
    }
  });
}

TEST(OneWay, ABodyThatGetsOnlyPartWayThroughFallsBack) {
  for_each_meeting([](int kind, const std::string& shape, double size) {
    for (const double share : {-0.6, 0.1, 0.7, 1.3}) {
      Lab lab;
      add_platform(lab, kind);
      // It rises by 1.8 m, less a centimetre that the integrator loses each way.
      const double top = share * size;
      lab.add(1, {0.3, top - 1.7875, 0}, shape, moving({0, 6, 0}));
      const bool clears = share > 1;
      EXPECT_EQ(contacts_begun(lab, 72), clears ? 1 : 0) << share;
      EXPECT_NEAR(lab[1].position.y, clears ? size : top - 1.8125, 0.005) << share;
    }
  });
}

TEST(OneWay, ABodyThatIsPutALittleLowerDropsThrough) {
  for_each_meeting([](int kind, const std::string& shape, double size) {
    for (const double down : {0.0, 0.035}) {
      Lab lab({.sleep = true});
      add_platform(lab, kind);
      lab.add(1, {0.7, size, 0}, shape);
      lab.step(40);
      lab.move(1, {0.7, size - down, 0});
      lab.reload();
      lab.step(40);
      EXPECT_EQ(lab[1].position.y < -1, down > 0);
    }
  });
}

TEST(OneWay, ABoxSlidesFromOnePlatformOntoTheNext) {
  for (const double speed : {1.0, 20.0}) {
    Lab lab;
    lab.add_static(2, {-50, -0.1, 0}, box({50, 0.1, 2}, solid_above));
    lab.add_static(3, {50, -0.1, 0}, box({50, 0.1, 2}, solid_above));
    lab.add(1, {-0.5, 0.2, 0}, box({0.2, 0.2, 0.2}, surface(0)), moving({speed, 0, 0}));
    lab.step(90);
    expect_near("place", lab[1].position, {1.5 * speed - 0.5, 0.2, 0}, 0.005);
  }
}

TEST(OneWay, AMovingPlatformLiftsASleeperButComesDownPastIt) {
  for (const char* type : {"kinematic", "dynamic"}) {
    for (const double speed : {-60.0, -2.0, 2.0, 60.0}) {
      Lab lab({.gravity = 0, .sleep = true});
      lab.add(1, {}, ball(0.1), R"("mass": 0.001)");
      lab.step(40);
      lab.add(platform, {0, speed > 0 ? -1.3 : 1.3, 0}, box({1, 0.02, 1}, solid_above),
              fill(R"("type": "$", "bullet": true,)", type) + moving({0, speed, 0}));
      lab.step(80);
      EXPECT_EQ(lab[1].awake, speed > 0);
      EXPECT_NEAR(lab[1].velocity.y, std::max(speed, 0.0), 0.01) << type;
    }
  }
}

TEST(OneWay, ACharacterJumpsThroughAndLandsOnlyIfItsFeetClearTheTop) {
  for (int kind = 0; kind < platform_kinds; ++kind) {
    for (const double feet : {-1.5, -0.5, -0.1, 0.1, 30.0}) {
      Lab lab;
      add_platform(lab, kind);
      lab.add_static(ground, {0, -3.5, 0}, box({9, 1, 9}));
      lab.apply(R"({"create_character": {"id": 1, "position": [0.3, -2.5, 0]}})");
      lab.step(2);
      lab.apply(
          fill(R"({"move_character": {"body": 1, "jump": $}})", std::sqrt(20 * (feet + 2.5))));
      double highest = -9;
      for (int tick = 0; tick < (feet > 1 ? 330 : 100); ++tick) {
        lab.step();
        highest = std::max(highest, lab[1].position.y);
      }
      EXPECT_NEAR(highest, feet, 0.01) << kind;
      EXPECT_NEAR(lab[1].position.y, feet > 0 ? 0 : -2.5, 0.002) << kind << " " << feet;
      EXPECT_EQ(lab.world.character(1).value().ground_body, feet > 0 ? platform : ground);
    }
  }
}

TEST(OneWay, ACharacterWalksThroughTheSide) {
  for (int kind = 0; kind < platform_kinds; ++kind) {
    for (const double height : {0.25, 1.0, 1.7}) {
      Lab lab;
      add_platform(lab, kind);
      lab.add_static(ground, {0, -1 - height, 0}, box({9, 1, 9}));
      lab.apply(fill(R"({"create_character": {"id": 1, "position": $}},
                        {"move_character": {"body": 1, "velocity": [4, 0, 0]}})",
                     V{-4, -height, 0}));
      lab.step(60);
      EXPECT_LT(norm(lab[1].position - V{0, -height, 0}), 0.01) << kind << " " << height;
    }
  }
}

TEST(OneWay, AFigureWalksOnOnePlatformAndThroughAnother) {
  Lab lab;
  add_platform(lab, 0);
  lab.add_static(8, {0, 0.9, 0}, box({2, 0.9, 0.05}, R"("one_way": [0, 0, -1])"));
  lab.apply(R"({"create_figure": {"id": 1, "first_body": 100, "position": [0, 0, 1],
                                  "facing": [0, 0, -1]}},
               {"walk_to": {"figure": 1, "target": [0, 0, -1.5]}})");
  lab.step(300);
  expect_near("pelvis", lab[100].position, {0, 0.95, -1.5}, 0.25);
}

TEST(OneWay, ARaySeesEverySide) {
  Lab lab;
  add_platform(lab, 0);
  EXPECT_TRUE(lab.world.cast_ray({0, -1, 0}, {0, 2, 0}));
  EXPECT_TRUE(lab.world.cast_ray({0, 1, 0}, {0, -2, 0}));
}

TEST(OneWay, IsRefusedWithoutADirectionOnASensorAndInRevisionOne) {
  const auto field = [](int revision, const std::string& keys, bool added) {
    Lab lab({.more = fill(R"("revision": $)", revision)});
    lab.add(1, {}, ball());
    return refused_field([&] {
      if (added) return lab.apply(fill(R"({"add_shape": {"body": 1, "shape": $}})", ball(1, keys)));
      lab.add(2, {}, ball(1, R"("id": 5)") + "," + ball(1, keys));
    });
  };
  for (const bool added : {false, true}) {
    const std::string name = added ? "shape.one_way" : "shapes[1].one_way";
    EXPECT_EQ(field(2, solid_above, added), "accepted");
    EXPECT_TRUE(field(1, solid_above, added).ends_with(name));
    EXPECT_TRUE(field(2, R"("one_way": [0, 0, 0])", added).ends_with(name));
    EXPECT_TRUE(field(2, R"("one_way": [0, 1, 0], "sensor": true)", added).ends_with(name));
  }
}

}  // namespace
}  // namespace reprise::mechanics
