// A scene's vehicles as Jolt's VehicleConstraint. Each wheel is a cast sphere, as in Reprise, and
// the springs, engine, brakes and steering are set to match Reprise's default tuning.
#pragma once

// Jolt's other headers need this one first.
#include <Jolt/Jolt.h>

#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/Physics/Vehicle/VehicleCollisionTester.h>
#include <Jolt/Physics/Vehicle/WheeledVehicleController.h>

#include <cmath>

#include "jolt_filters.hpp"
#include "jolt_shapes.hpp"

namespace reprise::bench {

class JoltVehicles {
 public:
  void add(const Vehicle& vehicle, JPH::Body& chassis, JPH::PhysicsSystem& system,
           JoltLayers& layers) {
    const float mass = 1 / chassis.GetMotionProperties()->GetInverseMass();
    JPH::VehicleConstraintSettings settings;
    for (const Triple& position : vehicle.wheels) {
      settings.mWheels.push_back(
          make_wheel(position, vehicle.wheel_radius, mass / 4, system.GetGravity().Length()));
    }
    settings.mAntiRollBars = {{0, 1}, {2, 3}};
    settings.mController = make_drive(mass * Vehicle::acceleration * vehicle.wheel_radius);
    const JPH::Ref<JPH::VehicleConstraint> constraint =
        new JPH::VehicleConstraint(chassis, settings);
    constraint->SetVehicleCollisionTester(
        new JPH::VehicleCollisionTesterCastSphere(layers.add_probe(), vehicle.wheel_radius));
    system.AddConstraint(constraint);
    system.AddStepListener(constraint);
    cars_.push_back({constraint, vehicle.top_speed, vehicle.wheels[0][2] - vehicle.wheels[2][2]});
  }

  void apply(const DriveVehicle& controls, JPH::BodyInterface& bodies) {
    cars_[controls.vehicle].controls = controls;
    bodies.ActivateBody(cars_[controls.vehicle].constraint->GetVehicleBody()->GetID());
  }

  /// The engine fades and the lock narrows with speed, as Reprise's do.
  void update() {
    for (Car& car : cars_) {
      const JPH::Body& chassis = *car.constraint->GetVehicleBody();
      const float speed = chassis.GetLinearVelocity().Dot(chassis.GetRotation().RotateAxisZ());
      const bool backs = car.controls.throttle < 0;
      const float share = speed / (backs ? Vehicle::reverse_speed : car.top_speed);
      const float lock = std::atan2(Vehicle::cornering * car.wheelbase, speed * speed);
      auto& drive = *static_cast<JPH::WheeledVehicleController*>(car.constraint->GetController());
      drive.GetTransmission().Set(backs ? -1 : 1, 1);
      drive.SetDriverInput(std::max(std::abs(car.controls.throttle) - share * share, 0.0F),
                           car.controls.steer * std::min(lock / Vehicle::max_steer, 1.0F),
                           car.controls.brake, 0);
    }
  }

 private:
  struct Car {
    JPH::Ref<JPH::VehicleConstraint> constraint;
    float top_speed, wheelbase;
    DriveVehicle controls{};
  };

  static JPH::WheelSettings* make_wheel(const Triple& rest, float radius, float load_kg,
                                        float gravity) {
    const float frequency = 2 * JPH::JPH_PI * Vehicle::suspension_frequency, travel = radius / 2;
    auto* wheel = new JPH::WheelSettingsWV;
    wheel->mPosition = to_jolt(rest) + JPH::Vec3(0, travel, 0);
    wheel->mRadius = radius;
    wheel->mSuspensionMinLength = 0;
    wheel->mSuspensionMaxLength = travel + gravity / (frequency * frequency);
    wheel->mSuspensionSpring = {JPH::ESpringMode::StiffnessAndDamping,
                                load_kg * frequency * frequency,
                                2 * Vehicle::suspension_damping * load_kg * frequency};
    wheel->mMaxSteerAngle = rest[2] > 0 ? Vehicle::max_steer : 0;
    wheel->mMaxBrakeTorque = load_kg * Vehicle::braking * radius;
    return wheel;
  }

  /// One gear each way, and a light engine with a flat torque that drives all four wheels.
  static JPH::VehicleControllerSettings* make_drive(float wheel_torque) {
    auto* drive = new JPH::WheeledVehicleControllerSettings;
    drive->mDifferentials.resize(2);
    for (int axle = 0; axle < 2; ++axle) {
      JPH::VehicleDifferentialSettings& differential = drive->mDifferentials[std::size_t(axle)];
      differential.mLeftWheel = 2 * axle;
      differential.mRightWheel = 2 * axle + 1;
      differential.mEngineTorqueRatio = 0.5F;
    }
    drive->mTransmission.mMode = JPH::ETransmissionMode::Manual;
    drive->mTransmission.mGearRatios = {1};
    drive->mTransmission.mReverseGearRatios = {-1};
    drive->mEngine.mMaxTorque = wheel_torque / drive->mDifferentials[0].mDifferentialRatio;
    drive->mEngine.mMinRPM = 1;
    drive->mEngine.mInertia = 0.1F;
    drive->mEngine.mNormalizedTorque.Clear();
    drive->mEngine.mNormalizedTorque.AddPoint(0, 1);
    return drive;
  }

  std::vector<Car> cars_;
};

}  // namespace reprise::bench
