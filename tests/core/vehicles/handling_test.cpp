// What every vehicle does with its default tuning, and what the controls and the tuning mean.
#include "core/vehicles/garage.hpp"

namespace reprise::mechanics {
namespace {

constexpr double hundred_km_per_h = 100 / 3.6;

/// Every build at 60 Hz and 20 Hz, and the extremes at 240 Hz.
void for_each_build_and_rate(
    const std::function<void(const Build&, double, const std::string&)>& check) {
  const auto one = [&](const Build& build, double rate) {
    check(build, rate, fill("$ at $ Hz", build.name, rate));
  };
  for (const Build& build : every_build()) {
    for (const double rate : {20.0, 60.0}) one(build, rate);
  }
  for (const Build& build : {kart, lorry}) one(build, 240);
}

TEST(Handling, EveryBuildRestsWhereItsWheelsWerePutAndFallsAsleep) {
  Worst sag, lean, load;
  for_each_build_and_rate([&](const Build& build, double rate, const std::string& name) {
    Lab lab = plain(rate);
    add_vehicle(lab, build);
    run_for(lab, 1.5);
    EXPECT_FALSE(lab[car].awake) << name;
    sag.see(norm(lab[car].position - V{0, build.ride_height(), 0}), name);
    lean.see(lean_of(lab[car]), name);
    const protocol::VehicleStateT state = lab.world.vehicle(car).value();
    double borne = 0;
    for (const auto& wheel : state.wheels) borne += wheel->load;
    load.see(std::abs(borne / (lab.world.body_info(car)->mass * earth_gravity) - 1), name);
  });
  sag.expect_at_most("shift, m", 0.002);
  lean.expect_at_most("lean, rad", 0.002);
  load.expect_at_most("error of the wheels' loads as a share of the weight", 0.01);
}

TEST(Handling, EveryBuildReaches100KmPerHourInAStraightLineAndStops) {
  Worst time, drift, distance, swerve;
  for_each_build_and_rate([&](const Build& build, double rate, const std::string& name) {
    Lab lab = plain(rate);
    add_vehicle(lab, build);
    drive(lab, R"("throttle": 1)");
    while (lab[car].velocity.z < hundred_km_per_h && double(lab.world.tick()) < 20 * rate)
      lab.step();
    time.see(double(lab.world.tick()) / rate, name);
    const V start = lab[car].position;
    drift.see(std::abs(start.x) / start.z, name);
    drive(lab, R"("throttle": 0, "brake": 1)");
    run_for(lab, 7);
    EXPECT_FALSE(lab[car].awake) << name;
    distance.see(lab[car].position.z - start.z, name);
    swerve.see(angle_between(lab[car].rotation, {}), name);
  });
  time.expect_at_most("seconds to 100 km/h", 12);
  drift.expect_at_most("drift for each metre", 0.001);
  // As at 0.7 g.
  distance.expect_at_most("braking distance, m", 56);
  swerve.expect_at_most("turn when stopped, rad", 0.01);
}

TEST(Handling, NoBuildRollsOverOrSpinsAtFullLockAtAnySpeed) {
  Worst lean, slide, straightness;
  for_each_build_and_rate([&](const Build& build, double rate, const std::string& name) {
    for (const double speed : {6.0, 20.0, 48.0}) {
      // The fastest is on a surface that grips well enough to tip anything that can be tipped.
      Lab lab = plain(rate, surface(speed > 40 ? 1.5 : 0.6));
      add_vehicle(lab, build);
      lab.set_velocity(car, {0, 0, speed});
      const std::string where = fill("$ from $ m/s", name, speed);
      const auto watch = [&] {
        const Reading now = lab[car];
        lean.see(lean_of(now), where);
        const V own = undo(now.rotation) * now.velocity;
        if (norm(own) > 12) slide.see(std::atan2(std::abs(own.x), own.z), where);
      };
      drive(lab, R"("throttle": 1, "steer": 1)");
      run_for(lab, 1.5, watch);
      straightness.see(lab[car].spin.y * norm(lab[car].velocity), where);
      drive(lab, R"("steer": -1)");
      run_for(lab, 1, watch);
      drive(lab, R"("throttle": 0, "brake": 1, "steer": 1)");
      run_for(lab, 1.5, watch);
    }
  });
  lean.expect_at_most("lean, rad", 10 * degree);
  slide.expect_at_most("angle of slide, rad", 20 * degree);
  straightness.expect_at_most("acceleration to the left while steering right, m/s^2", -2.5);
}

TEST(Handling, EveryBuildHoldsASlopeOf15DegreesOnEitherBrakeWithoutCreeping) {
  Worst creep, slip;
  int heading = 0;
  for_each_build_and_rate([&](const Build& build, double rate, const std::string& name) {
    for (const char* controls : {R"("brake": 1)", R"("handbrake": 1)"}) {
      const Q tilt = turn({1, 0, 0}, 15 * degree);
      Lab lab = plain(rate, "", tilt);
      add_vehicle(lab, build, {}, tilt * turn({0, 1, 0}, (++heading % 7) * 45 * degree));
      lab.apply(R"({"set_body": {"body": 1, "allow_sleep": false}})");
      drive(lab, controls);
      const V placed = lab[car].position;
      run_for(lab, 3);
      const V settled = lab[car].position;
      run_for(lab, 2);
      slip.see(norm(settled - placed), name + controls);
      creep.see(norm(lab[car].position - settled) / 2, name + controls);
    }
  });
  slip.expect_at_most("shift while settling, m", 0.25);
  creep.expect_at_most("creep, m/s", 1e-4);
}

TEST(Handling, ASlowTurnHasTheRadiusThatTheSteeringAngleGives) {
  for (const double steer : {-1.0, 0.3, 1.0}) {
    Lab lab = plain();
    add_vehicle(lab, saloon.tuned(R"("top_speed": 2)"));
    drive(lab, fill(R"("throttle": 1, "steer": $)", steer));
    run_for(lab, 4);
    const double forward = (undo(lab[car].rotation) * lab[car].velocity).z;
    const double curvature = -steer * std::tan(0.6) / 2.8;
    expect_near("curvature to the left", lab[car].spin.y / forward, curvature,
                0.03 * std::abs(curvature));
  }
}

TEST(Handling, TheThrottleGivesItsAccelerationEitherWayAndFadesTowardTheTopSpeed) {
  for (const double throttle : {1.0, 0.25, -1.0}) {
    Lab lab = plain();
    add_vehicle(lab, lorry.with(Driven::All)
                         .tuned(R"("top_speed": 8, "reverse_speed": 4, "rolling_resistance": 0)"));
    drive(lab, fill(R"("throttle": $)", throttle));
    run_for(lab, 0.1);
    expect_near("first acceleration", lab[car].velocity.z / 0.1, 5 * throttle, 0.25);
    run_for(lab, 12);
    expect_near("last speed", lab.world.vehicle(car)->speed,
                throttle > 0 ? 8 * std::sqrt(throttle) : -4, 0.05);
  }
}

TEST(Handling, LockedWheelsSkidAtTheGroundsFrictionTimesTheGrip) {
  for (const double friction : {0.05, 0.3}) {
    Lab lab = plain(60, surface(friction));
    add_vehicle(lab, saloon.tuned(R"("anti_lock": false, "braking": 50)"));
    lab.set_velocity(car, {0, 0, 20});
    drive(lab, R"("brake": 1)");
    run_for(lab, 2);
    const double expected = 2 * friction * earth_gravity;
    expect_near("deceleration", (20 - lab[car].velocity.z) / 2, expected, 0.02 * expected);
    const protocol::VehicleStateT state = lab.world.vehicle(car).value();
    expect_near("spin", state.wheels[0]->spin, 0, 1e-3);
    expect_near("slip", state.wheels[0]->forward_slip, -lab[car].velocity.z, 0.05);
  }
}

TEST(Handling, WheelsSpinOnIceOnlyWithoutTractionControl) {
  for (const bool assisted : {true, false}) {
    Lab lab = plain(60, surface(0.05));
    add_vehicle(lab, saloon.tuned(fill(R"("traction_control": $)", assisted)));
    drive(lab, R"("throttle": 1)");
    run_for(lab, 2);
    const double slip = lab.world.vehicle(car)->wheels[3]->forward_slip;
    expect_between("slip of a driven wheel", slip, assisted ? 0 : 20, assisted ? 0.1 : 50);
    // Half of the weight is on the driven wheels, and the others resist rolling.
    expect_between("speed", lab[car].velocity.z, 0.5, 2 * 0.52 * 0.1 * earth_gravity);
  }
}

TEST(Handling, AntiRollBarsDivideTheRollByOnePlusTheirRatio) {
  const auto roll_with = [](double bars) {
    Lab lab = plain();
    add_vehicle(lab, saloon.tuned(fill(R"("anti_roll": $, "suspension_frequency": 3)", bars)));
    run_for(lab, 2, [&] { lab.apply(R"({"apply_torque": {"body": 1, "torque": [0, 0, 1500]}})"); });
    return lean_of(lab[car]);
  };
  expect_near("ratio of the rolls", roll_with(0) / roll_with(1), 2, 0.06);
}

TEST(Handling, ATrailerOnAHitchFollowsThroughATurn) {
  Lab lab = plain();
  add_vehicle(lab, saloon.tuned(R"("top_speed": 12)"));
  lab.add(2, {0, 0.63, -4}, box({0.8, 0.3, 1}), R"("mass": 400,)");
  lab.apply(R"({"create_vehicle": {"id": 2, "body": 2, "wheels": [
      {"position": [0.8, -0.33, -0.2], "steers": false, "drives": false},
      {"position": [-0.8, -0.33, -0.2], "steers": false, "drives": false}]}})");
  lab.add_joint(1, car, 2, R"("spherical": {}, "frame_a": {"position": [0, 0, -2.2]},
                              "frame_b": {"position": [0, 0, 1.8]})");
  double lean = 0;
  for (const double steer : {0.0, 0.5, 0.0}) {
    drive(lab, fill(R"("throttle": 1, "steer": $)", steer));
    run_for(lab, 4, [&] { lean = std::max(lean, lean_of(lab[2])); });
  }
  expect_at_most("lean", lean, 5 * degree);
  expect_at_most("angle at the hitch", angle_between(lab[car].rotation, lab[2].rotation), 0.03);
}

TEST(Handling, ControlATallBodyRollsOverOnceItsTyresActAtTheGround) {
  Lab lab = plain();
  add_vehicle(lab, tall_box.tuned(R"("weight_transfer": 100, "stability_control": false)"));
  lab.set_velocity(car, {0, 0, 20});
  drive(lab, R"("steer": 1)");
  double most = 0;
  run_for(lab, 4, [&] { most = std::max(most, lean_of(lab[car])); });
  expect_between("lean", most, 60 * degree, pi);
}

TEST(Handling, AWheelReportsItsPoseAndItsGround) {
  Lab lab = plain();
  add_vehicle(lab, saloon.tuned(R"("top_speed": 1)"));
  drive(lab, R"("throttle": 1, "steer": 0.5)");
  run_for(lab, 2);
  const protocol::VehicleStateT before = lab.world.vehicle(car).value();
  lab.step();
  const protocol::VehicleStateT state = lab.world.vehicle(car).value();
  for (std::size_t i = 0; i < 4; ++i) {
    const protocol::WheelStateT& wheel = *state.wheels[i];
    const V velocity = (1 / tick_s) * (read(wheel.position) - read(before.wheels[i]->position));
    const Q change = read(wheel.rotation) * undo(read(before.wheels[i]->rotation));
    const V spin = (std::copysign(2.0, change.w) / tick_s) * change.v;
    expect_near("velocity of the tread on the ground", velocity + cross(spin, {0, -0.33, 0}), {},
                0.03);
    expect_near("spin", wheel.spin, norm(velocity) / 0.33, 0.05);
    expect_near("height of the contact", wheel.ground_point.y(), 0, 1e-3);
    expect_near("normal", read(wheel.ground_normal), {0, 1, 0}, 1e-6);
    EXPECT_EQ(wheel.steer_angle > 0.2, i < 2);
    EXPECT_TRUE(wheel.grounded && wheel.ground_body == ground && wheel.ground_shape == 1);
  }
}

}  // namespace
}  // namespace reprise::mechanics
