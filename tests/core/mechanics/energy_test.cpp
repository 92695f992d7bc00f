// Elastic impacts must not make energy, and reported impulses must account for the momentum.
#include "core/mechanics/lab.hpp"

namespace reprise::mechanics {
namespace {

constexpr double weight_g = 10;

/// Kinetic plus potential plus h m (v . g) / 2, which the integrator keeps in free flight.
double box_energy(const Reading& body, V half) {
  const double mass = 8000 * half.x * half.y * half.z;
  const V spin = undo(body.rotation) * body.spin;
  return mass * (dot(body.velocity, body.velocity) / 2 + weight_g * body.position.y -
                 tick_s / 4 * weight_g * body.velocity.y / 2) +
         dot(spin, each_times(box_moments(mass, half), spin)) / 2;
}

TEST(Energy, ACubeOnANarrowPedestalGetsNoMoreBackThanItBrought) {
  const V half{0.5, 0.5, 0.5};
  for (const bool continuous : {true, false}) {
    Lab lab({.continuous = continuous});
    lab.add_static(ground, {0, -5, 0}, box({0.375, 5, 0.375}, surface(0)));
    lab.add(1, {0, 10.5, 0}, box(half, surface(0, 1)));
    const double start = box_energy(lab[1], half);
    double most = 0, apex = 0, first_apex = 0, speed_gain = -1;
    int bounces = 0;
    for (int tick = 0; tick < 600; ++tick) {
      const double before = lab[1].velocity.y;
      lab.step();
      if (before < 0 && lab[1].velocity.y > 0) {
        ++bounces;
        speed_gain = std::max(speed_gain, lab[1].velocity.y + before);
      }
      most = std::max(most, box_energy(lab[1], half) / start);
      if (bounces > 0) apex = std::max(apex, lab[1].position.y - 0.5);
      if (bounces == 1) first_apex = apex;
    }
    EXPECT_GE(bounces, 3);
    // A float's rounding at 14 m/s.
    expect_at_most("speed back less speed received", speed_gain, 1e-5);
    expect_at_most("energy", most, continuous ? 1.001 : 1.02);
    expect_at_most("apex", continuous ? apex : first_apex, continuous ? 10 : 10.15);
  }
}

TEST(Energy, ElasticBoxesNeverRiseAboveTheirStart) {
  struct Drop {
    const char* name;
    V half;
    double height;
    Q rotation;
    V spin;
    double friction;
    int ticks;
    bool pair = false;
  };
  const V cube{0.5, 0.5, 0.5};
  const Q on_edge = turn({0, 0, 1}, pi / 4), askew = turn({1, 0.3, 0.6}, 0.7);
  const Drop drops[] = {
      {"on an edge at 8 rad/s", cube, 3, on_edge, {0, 0, 8}, 0, 600},
      {"on an edge at 12 rad/s", cube, 3, on_edge, {0, 0, 12}, 0, 600},
      {"on an edge at 8 rad/s, rough", cube, 3, on_edge, {0, 0, 8}, 0.6, 600},
      {"tumbling", cube, 5, askew, {3, 5, -4}, 0, 1500},
      {"tumbling, rough", cube, 5, askew, {3, 5, -4}, 0.6, 1500},
      {"flat with spin", cube, 4, {}, {0, 6, 0}, 0.6, 600},
      {"flat", cube, 5, {}, {}, 0, 900},
      {"flat, rough", cube, 5, {}, {}, 0.6, 300},
      {"tilted", cube, 5, turn({0, 0, 1}, 0.2), {}, 0, 900},
      {"tilted, rough", cube, 5, askew, {}, 0.6, 900},
      {"one on another", cube, 3, {}, {}, 0.6, 900, true},
      {"tall", {0.25, 1, 0.25}, 5, turn({1, 0, 1}, 0.3), {}, 0, 900},
      {"narrow", {0.5, 0.5, 0.125}, 5, askew, {}, 0.6, 900},
  };
  for (const bool continuous : {true, false}) {
    for (const Drop& drop : drops) {
      Lab lab({.continuous = continuous, .more = R"("continuous_threshold": 0.02)"});
      lab.add_ground(surface(drop.friction));
      const std::string shape = box(drop.half, surface(drop.friction, 1));
      lab.add(1, {0, drop.height, 0}, shape, turned(drop.rotation) + moving({}, drop.spin));
      if (drop.pair) lab.add(2, {0, drop.height + 2, 0}, shape);
      const auto energy = [&] {
        return box_energy(lab[1], drop.half) + (drop.pair ? box_energy(lab[2], drop.half) : 0);
      };
      const double start = energy();
      double most = 0;
      for (int tick = 0; tick < drop.ticks; ++tick) {
        lab.step();
        most = std::max(most, energy() / start);
      }
      expect_at_most(fill("$, $", drop.name, continuous ? "continuous" : "discrete"), most,
                     continuous ? 1.005 : 1.02);
    }
  }
}

TEST(Energy, TheReportedImpulseIsTheChangeOfMomentumLessGravitys) {
  const double mass = 1000 * 4 * pi / 3 * 0.125;
  for (const double height : {1.0, 5.0, 20.0, 45.0}) {
    const double impact = std::sqrt(2 * weight_g * height);
    double worst = 0, greatest = 0;
    for (const double e : {0.0, 0.25, 0.5, 0.75, 1.0}) {
      // Without sweeps: one that cuts a fall short also cuts the time for which gravity acts.
      Lab lab({.continuous = false});
      lab.add_ground(surface(0));
      lab.add(1, {0, height + 0.5, 0}, ball(0.5, surface(0, e)));
      for (int tick = 0; tick < 400; ++tick) {
        const double before = lab[1].velocity.y;
        lab.step();
        // The ball has the lower id, so the impulse that is reported is the ground's.
        double reported = 0;
        for (const protocol::ContactT& contact : lab.world.contacts(1))
          reported -= contact.impulse.y();
        worst = std::max(
            worst, std::abs(mass * (lab[1].velocity.y - before + weight_g * tick_s) - reported));
        greatest = std::max(greatest, reported);
      }
    }
    EXPECT_GT(greatest, 1.9 * mass * impact);
    expect_at_most(fill("error from $ m", height), worst, 1e-5 * mass * (10 + impact));
  }
}

TEST(Energy, PropagationMakesAColumnAFirmerFloor) {
  for (const double e : {0.5, 0.9}) {
    for (int column = 0; column <= 3; ++column) {
      Lab lab(
          {.gravity = 0, .more = R"("restitution_propagation": true, "restitution_passes": 16)"});
      lab.add_ground(surface(0));
      lab.add(1, {0, 0.84 + column, 0}, ball(0.5, surface(0, e)), moving({0, -5, 0}));
      for (int i = 0; i < column; ++i) lab.add(Id(2) + i, {0, 0.5 + i, 0}, ball(0.5, surface(0)));
      lab.step(30);
      expect_between(fill("e of $ on $ balls", e, column), lab[1].velocity.y / 5, 0.75 * e,
                     e + 0.01);
    }
  }
}

TEST(Energy, TwentyBouncingBallsGiveOneHashOnAnyThreads) {
  Lab lab;
  lab.add_ground();
  Dice dice(5);
  for (Id id = 1; id <= 20; ++id)
    lab.add(id, dice.in_cube(0, 1) + V{0, 1.2 * double(id), 0}, ball(0.5, surface(0, 0.9)));
  const Bytes start = lab.world.snapshot();
  lab.step(400);
  for (const unsigned threads : {1, 2, 4}) {
    World world = World::from_snapshot(start, {std::make_shared<ThreadPool>(threads)});
    while (world.tick() < 400) world.step();
    EXPECT_EQ(world.hash(), lab.world.hash());
  }
}

}  // namespace
}  // namespace reprise::mechanics
