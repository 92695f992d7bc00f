// A vehicle's life: its commands, its body's, and what is refused.
#include "core/vehicles/garage.hpp"

namespace reprise::mechanics {
namespace {

/// The field that the commands are refused for. They must leave the world as it was.
std::string refused_field(Lab& lab, const std::string& commands) {
  const std::uint64_t digest = lab.world.digest();
  try {
    lab.apply(commands);
  } catch (const Error& error) {
    EXPECT_EQ(lab.world.digest(), digest);
    return std::string(error.field());
  }
  return "accepted";
}

std::string unicycle(Id id, Id body, const std::string& more = "") {
  return fill(R"({"create_vehicle": {"id": $, "body": $, "wheels": [{"position": [0, 0, 0]}], $}})",
              id, body, more);
}

TEST(VehicleEdits, BadInputIsRefusedByItsFieldAndChangesNothing) {
  Lab lab = plain();
  add_vehicle(lab, saloon);
  lab.add(2, {9, 1, 0}, box());
  lab.apply(R"({"create_character": {"id": 3, "position": [-9, 0, 0]}})");
  const auto with_wheels = [](const std::string& wheel, int count) {
    std::string wheels;
    for (int i = 0; i < count; ++i) wheels += wheel + ",";
    return fill(R"({"create_vehicle": {"id": 2, "body": 2, "wheels": [$]}})", wheels);
  };
  for (const auto& [command, field] : std::vector<std::pair<std::string, std::string>>{
           {unicycle(0, 2), "create_vehicle.id"},
           {unicycle(car, 2), "create_vehicle.id"},
           {unicycle(2, car), "create_vehicle.body"},
           {unicycle(2, 3), "create_vehicle.body"},
           {unicycle(2, 4), "create_vehicle.body"},
           {unicycle(2, ground), "create_vehicle.body"},
           {unicycle(2, 2, R"("tuning": {"top_speed": 0})"), "create_vehicle.tuning.top_speed"},
           {with_wheels("", 0), "create_vehicle.wheels"},
           {with_wheels(R"({"position": [0, 0, 0]})", 33), "create_vehicle.wheels"},
           {with_wheels("{}", 1), "create_vehicle.wheels[0].position"},
           {with_wheels(R"({"position": [0, 0, 0], "radius": 0})", 1),
            "create_vehicle.wheels[0].radius"},
           {R"({"drive_vehicle": {"vehicle": 2}})", "drive_vehicle.vehicle"},
           {R"({"drive_vehicle": {"vehicle": 1, "throttle": 1.5}})", "drive_vehicle.throttle"},
           {R"({"drive_vehicle": {"vehicle": 1, "brake": -1}})", "drive_vehicle.brake"},
           {R"({"set_vehicle": {"vehicle": 1, "tuning": {"slip": 2}}})", "set_vehicle.tuning.slip"},
           {R"({"destroy_vehicle": {"vehicle": 2}})", "destroy_vehicle.vehicle"}}) {
    EXPECT_EQ(refused_field(lab, command), "commands[0]." + field);
  }
  EXPECT_EQ(
      refused_field(lab, R"({"destroy_body": {"body": 1}}, {"drive_vehicle": {"vehicle": 1}})"),
      "commands[1].drive_vehicle.vehicle");
}

TEST(VehicleEdits, RevisionOneRefusesVehiclesByName) {
  Lab lab({.more = R"("revision": 1)"});
  lab.add(1, {}, box());
  EXPECT_EQ(refused_field(lab, unicycle(1, 1)), "commands[0].create_vehicle");
  const Bytes bytes = lab.world.snapshot();
  EXPECT_EQ(protocol::GetSizePrefixedSnapshot(bytes.data())->vehicles(), nullptr);
}

TEST(VehicleEdits, ADamagedRecordIsRefusedByName) {
  Lab lab = plain();
  add_vehicle(lab, saloon);
  add_vehicle(lab, kart, {9, 0, 0}, {}, 2);
  lab.step();
  const Bytes bytes = lab.world.snapshot();
  const auto refused = [&](const std::function<void(protocol::SnapshotT&)>& spoil) -> std::string {
    protocol::SnapshotT snapshot;
    protocol::GetSizePrefixedSnapshot(bytes.data())->UnPackTo(&snapshot);
    spoil(snapshot);
    flatbuffers::FlatBufferBuilder builder;
    builder.ForceDefaults(true);
    protocol::FinishSizePrefixedSnapshotBuffer(builder,
                                               protocol::Snapshot::Pack(builder, &snapshot));
    try {
      World::from_snapshot({builder.GetBufferPointer(), builder.GetSize()});
    } catch (const Error& error) {
      return std::string(error.field());
    }
    return "accepted";
  };
  EXPECT_EQ(refused([](auto&) {}), "accepted");
  EXPECT_EQ(refused([](auto& s) { s.vehicles[1]->body = 9; }), "vehicles[1].body");
  EXPECT_EQ(refused([](auto& s) { s.vehicles[1]->id = car; }), "vehicles[1].id");
  EXPECT_EQ(refused([](auto& s) { s.vehicles[1]->body = ground; }), "vehicles");
  EXPECT_EQ(refused([](auto& s) { s.vehicles[0]->wheels.clear(); }), "vehicles[0].wheels");
  EXPECT_EQ(refused([](auto& s) { s.vehicles[0]->tuning->top_speed = {}; }),
            "vehicles[0].tuning.top_speed");
  EXPECT_EQ(refused([](auto& s) { s.simulation_revision = s.solver->simulation_revision = 1; }),
            "vehicles");
}

TEST(VehicleEdits, EachControlAndEachTuningHoldsUntilItIsChanged) {
  Lab lab = plain();
  add_vehicle(lab, saloon.tuned(R"("top_speed": 20)"));
  drive(lab, R"("throttle": 0.5, "steer": -1)");
  drive(lab, R"("steer": 0, "handbrake": 1)");
  lab.apply(R"({"set_vehicle": {"vehicle": 1, "tuning": {"grip": 3, "anti_lock": false}}})");
  lab.reload();
  const protocol::VehicleStateT state = lab.world.vehicle(car).value();
  EXPECT_EQ(std::tuple(state.throttle, state.brake, state.steer, state.handbrake),
            std::tuple(0.5, 0.0, 0.0, 1.0));
  EXPECT_EQ(std::tuple(*state.tuning->top_speed, *state.tuning->grip, *state.tuning->anti_lock),
            std::tuple(20.0, 3.0, false));
}

TEST(VehicleEdits, AVehicleGoesWithItsBodyButABodyOutlivesItsVehicle) {
  Lab lab = plain();
  add_vehicle(lab, saloon);
  run_for(lab, 1);
  lab.apply(R"({"destroy_vehicle": {"vehicle": 1}})");
  run_for(lab, 1);
  expect_near("height without wheels", lab[car].position.y, saloon.half.y, 0.005);
  lab.apply(unicycle(7, car) + R"(, {"destroy_vehicle": {"vehicle": 7}}, )" + unicycle(8, car));
  EXPECT_TRUE(!lab.world.vehicle(7) && lab.world.vehicle(8));
  lab.destroy(car);
  EXPECT_TRUE(lab.world.vehicles().empty());
  lab.world.validate();
}

TEST(VehicleEdits, AVehicleWaitsWhileItsBodyIsDisabledOrNotDynamic) {
  constexpr const char* dynamic = R"({"set_type": {"body": 1, "type": "dynamic"}})";
  for (const auto& [stop, start] :
       {std::pair{R"({"disable_body": {"body": 1}})", R"({"enable_body": {"body": 1}})"},
        {R"({"set_type": {"body": 1, "type": "static"}})", dynamic},
        {R"({"set_type": {"body": 1, "type": "kinematic"}})", dynamic}}) {
    Lab lab = plain();
    add_vehicle(lab, saloon);
    run_for(lab, 1);
    lab.apply(stop);
    drive(lab, R"("throttle": 1)");
    run_for(lab, 1);
    lab.reload();
    EXPECT_FALSE(lab.world.vehicle(car)->wheels[0]->grounded);
    expect_near("way made while stopped", lab[car].position.z, 0, 1e-3);
    lab.apply(start);
    run_for(lab, 1);
    expect_between("speed once started", lab[car].velocity.z, 4, 5);
  }
}

TEST(VehicleEdits, ATeleportOrANewMassLeavesTheVehicleAtItsRideHeight) {
  Lab lab = plain();
  add_vehicle(lab, saloon);
  run_for(lab, 1);
  lab.move(car, {2000, 1, -2000});
  lab.apply(R"({"set_mass": {"body": 1, "mass": 30000}})");
  run_for(lab, 3);
  expect_near("place", lab[car].position, {2000, saloon.ride_height(), -2000}, 0.005);
}

TEST(VehicleEdits, TheMostExtremeTuningsAndMassesLeaveAWorldThatLoads) {
  for (const char* keys :
       {R"("suspension_frequency": 100, "suspension_damping": 0, "anti_roll": 100, "grip": 100,
           "slip": 0, "acceleration": 1000, "top_speed": 1000, "traction_control": false,
           "weight_transfer": 100, "cornering": 1000, "max_steer": 1.5, "balance": 100)",
        R"("suspension_frequency": 0.1, "suspension_damping": 100, "suspension_travel": 100,
           "top_speed": 0.01, "acceleration": 1000, "traction_control": false, "slip": 1)"}) {
    for (const auto& [mass, rate] :
         {std::pair{1e-12, 1.0}, {1e25, 1.0}, {1e25, 1e4}, {1.0, 60.0}}) {
      Build build = saloon.tuned(keys);
      build.mass = mass;
      Lab lab = plain(rate, surface(1000));
      lab.add(2, {0.8, 0.05, -1.4}, ball(0.05));
      add_vehicle(lab, build);
      drive(lab, R"("throttle": 1, "steer": 1)");
      for (int i = 0; i < 10; ++i) {
        lab.step(5);
        ASSERT_NO_THROW(lab.reload()) << mass << " kg, " << rate << " Hz, " << keys;
      }
    }
  }
}

}  // namespace
}  // namespace reprise::mechanics
