// Loaded chains, with default settings, over a range of lengths, loads and kinds of joint.
#include "core/mechanics/lab.hpp"

namespace reprise::mechanics {
namespace {

constexpr double link_kg = 0.3;

struct Rope {
  int links = 20;
  double link_m = 0.25;
  /// The last link's mass over that of the others.
  double load = 100;
  std::string joint = R"("spherical": {})";
  /// Small balls in place of rods, which have far less inertia.
  bool beads = false;
};

struct Swing {
  double gap_m = 0, stretch = 0;
  /// As a share of what the whole mass would gain from falling by the rope's length.
  double energy_gain = 0;
};

/// Lets the rope swing down from the horizontal.
Swing swing(const Rope& rope, int ticks = 400) {
  Lab lab;
  const V half{rope.link_m / 2, 0, 0};
  const double radius = std::min(0.02, rope.link_m / 4);
  const std::string alone = R"("mask": 0)";
  const auto mass_of = [&](Id id) { return id == Id(rope.links) ? rope.load * link_kg : link_kg; };
  lab.add_static(ground, -1 * half, ball(0.01, alone));
  for (Id id = 1; id <= Id(rope.links); ++id) {
    lab.add(id, double(2 * id - 1) * half,
            rope.beads ? ball(radius, alone) : box({half.x, radius, radius}, alone),
            fill(R"("mass": $)", mass_of(id)));
    lab.add_joint(id, id == 1 ? ground : id - 1, id,
                  fill(R"("frame_a": {"position": $}, "frame_b": {"position": $}, $)", half,
                       -1 * half, rope.joint));
  }
  const double length = rope.links * rope.link_m;
  const double weight = 10 * link_kg * (rope.links - 1 + rope.load);
  Swing worst;
  for (int tick = 0; tick < ticks; ++tick) {
    lab.step();
    V end{};
    double gaps = 0, energy = 0;
    for (Id id = 1; id <= Id(rope.links); ++id) {
      const Reading link = lab[id];
      const double gap = norm(link.position - link.rotation * half - end);
      end = link.position + link.rotation * half;
      worst.gap_m = std::max(worst.gap_m, gap);
      gaps += gap;
      const V moments = rope.beads ? 0.4 * mass_of(id) * radius * radius * V{1, 1, 1}
                                   : box_moments(mass_of(id), {half.x, radius, radius});
      const V spin = undo(link.rotation) * link.spin;
      energy += mass_of(id) * (10 * link.position.y + dot(link.velocity, link.velocity) / 2) +
                dot(spin, each_times(moments, spin)) / 2;
    }
    worst.stretch = std::max(worst.stretch, gaps / length);
    worst.energy_gain = std::max(worst.energy_gain, energy / (weight * length));
  }
  return worst;
}

void expect_to_hold(const Rope& rope) {
  const Swing worst = swing(rope);
  const std::string what = fill(", $ links of $ m, load $, $, beads $", rope.links, rope.link_m,
                                rope.load, rope.joint, rope.beads);
  expect_at_most("gap" + what, worst.gap_m, 0.02);
  expect_at_most("stretch" + what, worst.stretch, 0.05);
  expect_at_most("energy gained" + what, worst.energy_gain, 0.005);
}

TEST(Rope, HoldsLoadsOfUpToTenThousandLinks) {
  for (const double load : {1, 5, 20, 100, 150, 1000, 10000}) expect_to_hold({.load = load});
}

TEST(Rope, HoldsAtAnyLength) {
  for (const int links : {2, 5, 50, 100, 200}) {
    for (const double load : {1, 100}) expect_to_hold({.links = links, .load = load});
  }
  for (const double link_m : {0.04, 0.1, 1.0}) expect_to_hold({.link_m = link_m});
}

TEST(Rope, HoldsWithEveryKindOfJointAndLink) {
  for (const char* joint : {R"("revolute": {})", R"("revolute": {"limits": [-1, 1]})",
                            R"("spherical": {"swing": [1, 1]})", R"("weld": {})",
                            R"("distance": {"limits": [0, 0.001]})"}) {
    expect_to_hold({.joint = joint});
  }
  for (const double load : {1, 100}) expect_to_hold({.load = load, .beads = true});
}

TEST(Rope, ABridgeOfPlanksBearsALoadWithoutThrowingIt) {
  for (const char* hinge : {R"("revolute": {})", R"("revolute": {"limits": [-0.8, 0.8]})"}) {
    for (const auto& [planks, load_kg] : {std::pair{9, 1000}, {21, 100}, {21, 500}, {21, 2000}}) {
      Lab lab;
      const V half{0.25, 0, 0};
      lab.add_static(ground, {}, "");
      for (Id id = 1; id <= Id(planks) + 1; ++id) {
        const bool last = id > Id(planks);
        if (!last) lab.add(id, double(2 * id - 1) * half, box({0.24, 0.03, 0.6}), R"("mass": 5)");
        lab.add_joint(id, id == 1 ? ground : id - 1, last ? ground : id,
                      fill(R"("frame_a": {"position": $}, "frame_b": {"position": $}, $)",
                           id == 1 ? V{} : half, last ? 2.0 * planks * half : -1 * half, hinge));
      }
      constexpr Id load = 100;
      lab.add(load, {0.25 * planks, 0.23, 0}, box({0.2, 0.2, 0.4}), fill(R"("mass": $)", load_kg));
      double highest = 0, widest = 0;
      for (int tick = 0; tick < 240; ++tick) {
        lab.step();
        highest = std::max(highest, lab[load].position.y);
        for (Id id = 1; id <= Id(planks) + 1; ++id)
          widest = std::max(widest, norm(read(lab.world.joint(id)->translation)));
      }
      const std::string what = fill(", $ kg on $ planks, $", load_kg, planks, hinge);
      expect_at_most("rise of the load above its start" + what, highest - 0.23, 0.001);
      expect_at_most("gap" + what, widest, 0.02);
    }
  }
}

TEST(Rope, GainsNoEnergyFromALoadThatItCannotHold) {
  for (const double load : {1e5, 1e6, 1e9})
    expect_at_most(fill("load $", load), swing({.load = load}).energy_gain, 0.005);
}

}  // namespace
}  // namespace reprise::mechanics
