// Vehicles on ground that is rough, moves, or gives way.
#include "core/vehicles/garage.hpp"

namespace reprise::mechanics {
namespace {

constexpr Id raft = 50;

TEST(VehicleGround, AKerbJoltsLittleAtAnySpeedOrPhaseAndGivesNoEnergy) {
  Worst jolt, gain, lean;
  for (const Build& build : {saloon, kart, lorry, saloon.tuned(R"("ray_wheels": true)")}) {
    for (const double speed : {3.0, 8.0, 15.0, 40.0}) {
      for (const double phase : {0.0, 0.3, 0.6}) {
        Lab lab = plain(phase == 0.3 ? 20 : 60);
        const double height = 0.45 * build.radius;
        lab.add_static(raft, {0, 0, 101 + build.half.z + phase}, box({9, height, 100}));
        add_vehicle(lab, build);
        lab.set_velocity(car, {0, 0, speed});
        const std::string name = fill("$ at $ m/s, phase $", build.name, speed, phase);
        run_for(lab, 1 + 4 * build.half.z / speed, [&] {
          const Reading now = lab[car];
          jolt.see(now.velocity.y, name);
          lean.see(lean_of(now), name);
          const double energy = dot(now.velocity, now.velocity) / 2 +
                                earth_gravity * (now.position.y - build.ride_height());
          if (build.tuning.empty()) gain.see(energy / (speed * speed / 2), name);
        });
        EXPECT_GT(lab[car].position.z, 1 + phase) << name;
      }
    }
  }
  jolt.expect_at_most("upward speed, m/s", 1.5);
  lean.expect_at_most("lean, rad", 8 * degree);
  gain.expect_at_most("energy as a share of the first", 1);
}

TEST(VehicleGround, TheSeamsOfALevelMeshAreNotFelt) {
  std::string heights;
  for (int i = 0; i < 9 * 200; ++i) heights += "0,";
  Worst jolt;
  for (const Build& build : {kart, saloon, saloon.tuned(R"("ray_wheels": true)")}) {
    Lab lab({.gravity = earth_gravity});
    lab.apply(fill(R"({"create_geometry": {"id": 1, "height_field": {"columns": 9, "rows": 200,
                       "cell_size_x": 0.5, "cell_size_z": 0.5, "heights": [$]}}})",
                   heights));
    lab.add_static(ground, {-2, 0, -4}, geometry(1));
    add_vehicle(lab, build);
    lab.set_velocity(car, {0, 0, 29});
    run_for(lab, 3, [&] { jolt.see(std::abs(lab[car].velocity.y), build.name); });
  }
  jolt.expect_at_most("vertical speed, m/s", 0.01);
}

TEST(VehicleGround, ADropEndsOnTheWheelsWithoutABounce) {
  Worst bounce, rest;
  for (const Build& build : every_build()) {
    for (const double height : {0.5, 3.0}) {
      Lab lab = plain(height > 1 ? 60 : 20);
      add_vehicle(lab, build, {0, height, 0});
      bool landed = false;
      run_for(lab, 4, [&] {
        landed = landed || lab[car].velocity.y > 0;
        if (landed) bounce.see(lab[car].position.y - build.ride_height(), build.name);
      });
      rest.see(std::abs(lab[car].position.y - build.ride_height()), build.name);
    }
  }
  bounce.expect_at_most("height of the bounce, m", 0.1);
  rest.expect_at_most("error of the last height, m", 0.01);
}

TEST(VehicleGround, TheBumpStopBearsALoadThatTheSpringsCannot) {
  Lab lab = plain();
  add_vehicle(lab, saloon);
  run_for(lab, 2, [&] { lab.apply(R"({"apply_force": {"body": 1, "force": [0, -70000, 0]}})"); });
  expect_near("compression", saloon.ride_height() - lab[car].position.y, saloon.radius / 2, 0.003);
}

TEST(VehicleGround, DrivingOnARaftPushesItBackAndKeepsTheMomentum) {
  for (const double mass : {200.0, 1200.0, 30'000.0}) {
    Lab lab = plain(60, surface(0));
    lab.add(raft, {0, 0.25, 0}, box({3, 0.25, 30}), fill(R"("mass": $,)", mass));
    add_vehicle(lab, saloon, {0, 0.5, 0});
    drive(lab, R"("throttle": 0.5)");
    run_for(lab, 1);
    expect_between("the vehicle's speed", lab[car].velocity.z, 1.5, 2.5);
    expect_near("momentum", 1200 * lab[car].velocity.z + mass * lab[raft].velocity.z, 0, 2);
    double borne = 0;
    for (const protocol::ContactT& contact : lab.world.contacts(raft))
      borne += std::abs(contact.impulse.y()) / tick_s;
    expect_near("load under the raft, kg", borne / earth_gravity, mass + 1200,
                0.02 * (mass + 1200));
  }
}

TEST(VehicleGround, NothingLightUnderAWheelIsFlungOrCrushedIntoTheFloor) {
  Worst flung, sunk, lean, held;
  for (const Build& build : {kart, saloon, lorry}) {
    for (const double mass : {0.05, 1.0, 15.0, 80.0}) {
      for (const double rate : {20.0, 60.0}) {
        Lab lab = plain(rate);
        // One under a driven wheel, and one in the way of the other.
        const auto [z, x] = build.axles.back();
        for (const Id id : {raft, raft + 1}) {
          lab.add(id, id == raft ? V{x, 0.02, z} : V{-x, 0.02, build.half.z + 1.5},
                  box({0.15, 0.02, 0.5}), fill(R"("mass": $,)", mass));
        }
        add_vehicle(lab, build, {0, 0.02, 0});
        const std::string name = fill("$ on $ kg at $ Hz", build.name, mass, rate);
        const auto watch = [&] {
          for (const Id id : {raft, raft + 1}) {
            flung.see(norm(lab[id].velocity), name);
            sunk.see(0.02 - lab[id].position.y, name);
          }
          lean.see(lean_of(lab[car]), name);
        };
        run_for(lab, 3, watch);
        EXPECT_FALSE(lab[car].awake || lab[raft].awake) << name;
        drive(lab, R"("throttle": 1)");
        run_for(lab, 3, watch);
        held.see(-lab[car].position.z, name);
      }
    }
  }
  flung.expect_at_most("a plank's speed, m/s", 4);
  sunk.expect_at_most("a plank's depth in the floor, m", 0.02);
  lean.expect_at_most("lean, rad", 5 * degree);
  held.expect_at_most("way made backward, m", -12);
}

TEST(VehicleGround, ABrakedVehicleRidesAPlatformATurntableAndAConveyor) {
  for (const auto& [velocity, spin] :
       {std::pair<V, V>{{3, 0, 1}, {}}, {{0, 1, 0}, {}}, {{0.01, 0, 0}, {}}, {{}, {0, 0.4, 0}}}) {
    Lab lab({.gravity = earth_gravity, .sleep = true});
    lab.add(raft, {0, -0.5, 0}, box({20, 0.5, 20}), R"("type": "kinematic",)");
    add_vehicle(lab, saloon, {4, 0, 0});
    drive(lab, R"("brake": 1)");
    run_for(lab, 1);
    ASSERT_FALSE(lab[car].awake);
    lab.set_velocity(raft, velocity, spin);
    const auto place = [&] {
      return undo(lab[raft].rotation) * (lab[car].position - lab[raft].position);
    };
    run_for(lab, 2);
    const V before = place();
    run_for(lab, 5);
    expect_near("place on the platform", place(), before, 0.005);
    expect_near("speed over the ground", lab.world.vehicle(car)->speed, 0, 0.02);
  }
  for (const V belt : {V{2, 0, -1}, V{0, 0, 0.02}}) {
    Lab lab = plain(60, fill(R"("conveyor_velocity": $,)", belt));
    add_vehicle(lab, saloon);
    drive(lab, R"("brake": 1)");
    run_for(lab, 3);
    expect_near("velocity on a conveyor", lab[car].velocity, belt, 0.002);
  }
}

/// Asleep on a loose slab that lies on the ground, in a world that has just been loaded.
Lab parked_on_slab() {
  Lab lab = plain();
  lab.add(raft, {0, 0.5, 0}, box({2, 0.5, 3}));
  add_vehicle(lab, saloon, {0, 1, 0});
  run_for(lab, 2);
  EXPECT_EQ(lab.world.awake_count(), 0U);
  lab.reload();
  return lab;
}

TEST(VehicleGround, ASleepingVehicleFallsOnceItsGroundIsTakenAway) {
  for (const char* type : {"dynamic", "kinematic", "static"}) {
    for (const char* change :
         {R"("destroy_body": {"body": 50})", R"("disable_body": {"body": 50})",
          R"("set_pose": {"body": 50, "position": [40, 0.5, 0]})",
          R"("remove_shape": {"body": 50, "shape": 1})",
          R"("set_shape": {"body": 50, "shape": {"sphere": {"radius": 0.01}}})"}) {
      Lab lab = parked_on_slab();
      lab.apply(fill(R"({"set_type": {"body": 50, "type": "$"}})", type));
      run_for(lab, 1);
      ASSERT_FALSE(lab[car].awake);
      lab.apply(fill("{$}", change));
      lab.world.validate();
      lab.step();
      EXPECT_NEAR(lab[car].velocity.y, -earth_gravity * tick_s, 1e-3) << type << change;
    }
  }
}

TEST(VehicleGround, AVehicleAndItsDynamicGroundWakeAndSleepTogether) {
  for (const char* change : {R"("wake_body": {"body": 50})", R"("wake_body": {"body": 1})",
                             R"("drive_vehicle": {"vehicle": 1, "steer": 1})",
                             R"("set_vehicle": {"vehicle": 1, "tuning": {"grip": 1}})"}) {
    Lab lab = parked_on_slab();
    lab.apply(fill("{$}", change));
    EXPECT_EQ(lab.world.awake_count(), 2U) << change;
    run_for(lab, 2, [&] { ASSERT_EQ(lab[car].awake, lab[raft].awake) << change; });
    EXPECT_EQ(lab.world.awake_count(), 0U) << change;
  }
  Lab lab = parked_on_slab();
  drive(lab, R"("throttle": 0, "brake": 0, "steer": 0)");
  EXPECT_EQ(lab.world.awake_count(), 0U) << "controls that stay as they are wake nothing";
}

TEST(VehicleGround, WheelsPassThroughSensorsAndWhatTheirFiltersLeaveOut) {
  for (const char* keys : {R"("sensor": true,)", R"("category": 0,)", R"("mask": 2,)"}) {
    Lab lab = plain();
    lab.add_static(raft, {0, 0, 0}, box({5, 0.1, 5}, keys));
    add_vehicle(lab, saloon);
    run_for(lab, 1);
    expect_near(keys, lab[car].position.y, saloon.ride_height(), 0.002);
  }
}

constexpr const char* solid_from_above = R"("one_way": [0, 1, 0],)";

TEST(VehicleGround, AVehicleJumpsUpThroughAOneWayPlatformFreelyAndLandsOnIt) {
  for (const Build& build : {saloon, saloon.tuned(R"("ray_wheels": true)"), kart, lorry}) {
    // By how much the wheels clear the platform at the top of the jump. With the least, the body
    // stays under it too.
    for (const double clearance : {-1.1 * build.radius, 0.3, 2.0}) {
      SCOPED_TRACE(fill("$, $ m", build.name, clearance));
      constexpr double top = 4;
      Lab lab = plain();
      lab.add_static(raft, {0, top - 0.05, 0}, box({9, 0.05, 9}, solid_from_above));
      add_vehicle(lab, build, {0, 0.5, 0});
      const double speed = std::sqrt(2 * earth_gravity * (top + clearance - 0.5));
      lab.set_velocity(car, {0, speed, 0});
      double highest = 0;
      run_for(lab, 5, [&] { highest = std::max(highest, lab[car].position.y); });
      expect_near("the top of the jump", highest - build.ride_height(), top + clearance, 0.03);
      expect_near("where it ends", lab[car].position.y - build.ride_height(),
                  clearance > 0 ? top : 0, 0.005);
    }
  }
}

TEST(VehicleGround, WheelsDriveUpAOneWayRampAndPassThroughItFromBehind) {
  for (const Build& build : {saloon, saloon.tuned(R"("ray_wheels": true)"), kart}) {
    for (const double rise : {0.15, -0.15}) {
      Lab lab = plain();
      const Q slope = turn({1, 0, 0}, -rise);
      lab.add_static(raft, {0, 0, 30}, box({5, 0.02, 25}, solid_from_above), turned(slope));
      add_vehicle(lab, build);
      drive(lab, R"("throttle": 1)");
      double highest = 0;
      for (int tick = 0; tick < 600 && lab[car].position.z < 45; ++tick) {
        lab.step();
        highest = std::max(highest, lab[car].position.y - build.ride_height());
      }
      expect_between(build.name, lab[car].position.z, 45, 46);
      expect_near(build.name, highest, std::max(15 * std::tan(rise), 0.0), 0.15);
    }
  }
}

}  // namespace
}  // namespace reprise::mechanics
