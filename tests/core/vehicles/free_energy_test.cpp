// Meetings at the side of a wheel or of a bridge, which must give a vehicle no energy.
#include "core/vehicles/garage.hpp"

namespace reprise::mechanics {
namespace {

constexpr Id ledge = 60;

TEST(VehicleEnergy, AnEdgeThatIsInTheSideOfAStandingWheelDoesNotThrowTheVehicle) {
  Worst speed;
  for (const Build& build : {saloon, kart, lorry}) {
    // The height of the edge in radii. The last is over the wheel's centre.
    for (const double height : {0.75, 0.9, 1.35}) {
      for (const double cosine : {0.37, 0.45, 0.55}) {
        Lab lab({.gravity = earth_gravity});
        lab.add_ground();
        // The chassis is narrow, so that only the wheel meets the edge.
        Build narrow = build;
        const auto [z, half_track] = build.axles.front();
        narrow.half.x = half_track;
        add_vehicle(lab, narrow);
        run_for(lab, 0.5);
        // From the centre of the wheel where that touches the edge, or is at its bump stop.
        const double rise = std::min(cosine, 1.5 - height);
        const double gap = build.radius * rise * std::sqrt(1 / (cosine * cosine) - 1);
        const V half{1, height * build.radius / 2, 0.3};
        lab.add_static(ledge, {half_track + gap + half.x, half.y, z}, box(half));
        const std::string name = fill("$, $ radii, cosine $", build.name, height, cosine);
        run_for(lab, 1, [&] { speed.see(norm(lab[car].velocity), name); });
      }
    }
  }
  speed.expect_at_most("speed, m/s", 0.01);
}

TEST(VehicleEnergy, AVehicleStillClimbsAHighStepFromAStandstill) {
  for (const double height : {0.6, 0.75, 0.9}) {
    for (const double run_up : {0.0, 0.5}) {
      Lab lab = plain();
      Build build = saloon.with(Driven::All);
      build.half.z = 1.4;
      const double start = build.half.z + build.radius + run_up;
      lab.add_static(ledge, {0, 0, start + 50}, box({9, height * build.radius, 50}));
      add_vehicle(lab, build);
      drive(lab, R"("throttle": 1)");
      run_for(lab, 4);
      expect_between(fill("way made, $ radii, $ m", height, run_up), lab[car].position.z, 5, 100);
    }
  }
}

TEST(VehicleEnergy, AHeavyBodyThatRamsTheSideOfABridgeIsNotThrownBack) {
  constexpr Id planks = 12, first_plank = 100;
  constexpr double pitch = 0.5;
  Worst rebound;
  for (const double mass : {1500.0, 7000.0}) {
    for (const double speed : {2.0, 5.0}) {
      for (const double place : {-0.75, 1.25}) {
        Lab lab({.gravity = earth_gravity});
        lab.add_static(ground, {}, "");
        const Q axis = turn({0, 1, 0}, pi / 2);
        for (Id i = 0; i <= planks; ++i) {
          const V hinge{0, 0, (double(i) - double(planks) / 2) * pitch}, end{0, 0, pitch / 2};
          if (i < planks)
            lab.add(first_plank + i, hinge + end, box({2, 0.03, 0.45 * pitch}), R"("mass": 5,)");
          lab.add_joint(first_plank + i, i == 0 ? ground : first_plank + i - 1,
                        i == planks ? ground : first_plank + i,
                        fill(R"("revolute": {}, "frame_a": {"position": $, "rotation": $},
                                "frame_b": {"position": $, "rotation": $})",
                             i == 0 ? hinge : end, axis, i == planks ? hinge : -1 * end, axis));
        }
        run_for(lab, 0.5);
        lab.add(car, {-3.2, 0, place}, box({1, 0.6, 0.2}),
                moving({speed, 0, 0}) + fill(R"("mass": $, "gravity_factor": 0,)", mass));
        run_for(lab, 0.5);
        const std::string name = fill("$ kg at $ m/s, $ m along", mass, speed, place);
        rebound.see(std::abs(lab[car].velocity.x) / speed, name);
      }
    }
  }
  rebound.expect_at_most("speed as a share of the first", 0.2);
}

}  // namespace
}  // namespace reprise::mechanics
