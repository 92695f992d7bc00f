// Hinges that count whole turns, and limits and targets past a half turn.
#include "core/joints/arm.hpp"
#include "reprise/protocol/snapshot_generated.h"

namespace reprise::mechanics {
namespace {

constexpr const char* hinge_kinds[] = {R"("revolute": {$})", R"("wheel": {"spin": {$}})",
                                       R"("six_axis": {"about_z": {$}})"};

double full_angle(const Lab& lab) {
  const protocol::JointStateT state = lab.world.joint(1).value();
  return state.angles.z() + 2 * pi * double(state.turns);
}

TEST(HingeTurns, AreCountedAtAnySpinAndTickRate) {
  for (const char* kind : hinge_kinds) {
    for (const char* keys : {"", R"("damping": 0)"}) {
      for (const double rate : {20.0, 60.0}) {
        for (const auto& [spin_a, spin_b] :
             {std::pair{0.0, 7.0}, {3.0, -100.0}, {0.0, 190.0}, {0.0, 499.0}, {499.0, -499.0}}) {
          Lab lab({.gravity = 0, .tick_rate = rate});
          lab.add(1, {}, rig_ball(), moving({}, {0, 0, spin_a}));
          lab.add(2, {}, rig_ball(), moving({}, {0, 0, spin_b}));
          lab.add_joint(1, 1, 2, fill(kind, keys));
          // A substep turns a body by 2 atan(h w / 2).
          const double per_tick =
              8 * (std::atan(spin_b / (8 * rate)) - std::atan(spin_a / (8 * rate)));
          for (int tick = 1; tick <= 60; ++tick) {
            lab.step();
            if (tick == 30) lab.reload();
            ASSERT_NEAR(full_angle(lab), tick * per_tick, 0.01) << kind << keys << spin_b;
          }
        }
      }
    }
  }
}

TEST(HingeTurns, LimitsPastAHalfTurnStopAMotorAndAFreeSpin) {
  for (const char* kind : hinge_kinds) {
    for (const Build& build : all_builds) {
      for (const double speed : {20.0, 500.0}) {
        Arm arm(build,
                fill(kind, fill(R"("limits": [-4, 15], "motor": {"speed": $, "max_torque": 1e15})",
                                speed)));
        arm.step(60);
        EXPECT_NEAR(full_angle(arm), 15, degree) << kind << build.mass << " " << speed;
        EXPECT_EQ(arm.state().turns, 2);
        arm.edit(fill(kind, fill(R"("motor": {"speed": $})", -speed)));
        arm.step(70);
        EXPECT_NEAR(full_angle(arm), -4, degree) << kind << build.mass << " " << speed;
      }
    }
    Rig rig(fill(kind, R"("limits": [-40, 4])"));
    rig.launch({}, {0, 0, -300});
    rig.step(30);
    expect_near("angle after a free spin", full_angle(rig), -40, degree);
  }
}

TEST(HingeTurns, ASpringWindsUpToATargetPastAHalfTurn) {
  for (const char* kind : hinge_kinds) {
    Rig rig(fill(kind, R"("spring": {"frequency": 2, "target": -20})"));
    rig.step(120);
    expect_near(kind, full_angle(rig), -20, 1e-3);
  }
}

TEST(HingeTurns, AHingeThatGetsLimitsTakesTheCountNearestToThem) {
  Rig rig(R"("revolute": {"limits": [11, 14]})");
  expect_near("angle of a new hinge", full_angle(rig), 4 * pi, 1e-5);
  rig.edit(R"("revolute": {"limits": [-20, 7]})");
  rig.step(60);
  EXPECT_LT(full_angle(rig), 7.01);
  EXPECT_GT(full_angle(rig), 6);
  rig.edit(R"("revolute": {"limits": [-2, 2]})");
  EXPECT_EQ(rig.state().turns, 0);
  rig.world.validate();
}

TEST(HingeTurns, LastThroughSleep) {
  Lab lab({.gravity = 0, .sleep = true});
  lab.add_static(1, {}, "");
  lab.add(2, {}, rig_ball(), moving({}, {0, 0, 20}));
  lab.add_joint(1, 1, 2, R"("revolute": {"friction": 20})");
  lab.step(180);
  EXPECT_FALSE(lab[2].awake);
  lab.reload();
  expect_near("angle", full_angle(lab), 20, 0.1);
}

TEST(HingeTurns, Revision1CountsNoneAndRefusesLimitsPastAHalfTurn) {
  Lab lab({.gravity = 0, .more = R"("revision": 1)"});
  lab.add_static(1, {}, "");
  lab.add(2, {}, rig_ball(), moving({}, {0, 0, 20}));
  lab.add_joint(1, 1, 2, R"("revolute": {})");
  lab.step(60);
  EXPECT_EQ(lab.world.joint(1)->turns, 0);
  EXPECT_EQ(refused_field(lab, R"({"set_joint": {"joint": 1, "revolute": {"limits": [0, 4]}}})"),
            "commands[0].set_joint.revolute.limits");

  const Bytes saved = lab.world.snapshot();
  const auto field_refused = [&](auto spoil) {
    protocol::SnapshotT snapshot;
    protocol::GetSizePrefixedSnapshot(saved.data())->UnPackTo(&snapshot);
    spoil(*snapshot.joints[0], *snapshot.solver->joints[0]);
    flatbuffers::FlatBufferBuilder builder;
    protocol::FinishSizePrefixedSnapshotBuffer(builder,
                                               protocol::Snapshot::Pack(builder, &snapshot));
    return reprise::refused_field(
        [&] { World::from_snapshot({builder.GetBufferPointer(), builder.GetSize()}); });
  };
  EXPECT_EQ(field_refused([](auto&, auto& cache) { cache.turns = 1; }), "joints[0].turns");
  EXPECT_EQ(field_refused([](auto& joint, auto&) { joint.twist_high = 9; }),
            "joints[0].twist_high");
}

TEST(Turns, ADoorAtAHalfTurnKeepsItsSideWhenItIsResetOrMovesToALaterRevision) {
  for (const int revision : {1, 2}) {
    Lab lab({.gravity = 0, .more = fill(R"("revision": $)", revision)});
    lab.add_static(1, {}, "");
    lab.add(2, {}, ball());
    lab.add_joint(
        1, 1, 2,
        R"("revolute": {"limits": [0, 3.1416], "motor": {"speed": 3, "max_torque": 2e3}})");
    lab.step(120);
    lab.world.move_to_revision(2);
    for (int tick = 0; tick < 30; ++tick) {
      lab.step();
      expect_at_most("turn from the limit", angle_between(lab[2].rotation, turn({0, 0, 1}, pi)),
                     degree);
    }
    lab.apply(fill(R"({"set_joint": {"joint": 1, "revolute": {"motor": {"speed": 0}}}},
                      {"set_pose": {"body": 2, "rotation": $}})",
                   turn({0, 0, 1}, 0.5)));
    lab.step(30);
    expect_near("angle after the reset", lab.world.joint(1)->angles.z(), 0.5, 0.01);
    EXPECT_EQ(lab.world.joint(1)->turns, 0);
  }
}

}  // namespace
}  // namespace reprise::mechanics
