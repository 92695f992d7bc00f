// Law 2: the same bits on any thread count, SIMD width and floating-point mode of the host.
#include <cmath>
#include <map>

#include "core/laws/scenarios.hpp"
#include "dynamics/kernels.hpp"
#include "reprise/best_simd.hpp"
#include "support/host_mode.hpp"
#include "world/facade/world_access.hpp"
#include "world/stages/step.hpp"

namespace reprise::support {
namespace {

void expect_same_on_every_machine(const RandomScenario& scenario) {
  const Observations expected = play(scenario, world_of(scenario.scene, {.simd = Simd::Baseline}));
  for (const Simd simd : {Simd::Baseline, Simd::Avx2, Simd::Avx512, Simd::Best, Simd::Scalar}) {
    for (const unsigned threads : {1U, 2U, 4U}) {
      if (!simd_available(simd) || (simd == Simd::Baseline && threads == 1)) continue;
      if ((simd == Simd::Scalar || simd == Simd::Avx512) && threads != 2) continue;
      // Only with AVX-512 does it differ from all the others, by mixing two widths.
      if (simd == Simd::Best && (threads != 1 || best_simd() != Simd::Avx512)) continue;
      World world = world_of(scenario.scene, {std::make_shared<ThreadPool>(threads), simd});
      EXPECT_EQ(difference(play(scenario, std::move(world)), expected), "")
          << threads << " threads, Simd(" << int(simd) << ")";
    }
  }
}

TEST(SameBits, ThreadsAndVectorWidthChangeNothing) {
  for_each_scenario(
      [](const RandomScenario& scenario, Random&) { expect_same_on_every_machine(scenario); });
}

TEST(SameBits, TheBuildsOfTheKernelsDifferInWidth) {
  const auto width = [](Simd simd) {
    World world(nullptr, {.simd = simd});
    return WorldAccess::state(world).kernels->width;
  };
  EXPECT_EQ(width(Simd::Scalar), 1U);
  EXPECT_GT(width(Simd::Baseline), 1U);
  if (!simd_available(Simd::Avx2)) GTEST_SKIP() << "no AVX2 here";
  EXPECT_GT(width(Simd::Avx2), width(Simd::Baseline));
}

TEST(SameBits, TheAvx512KernelsAreWiderStillOrAreRefused) {
  if (!simd_available(Simd::Avx512)) {
    EXPECT_THROW(World(nullptr, {.simd = Simd::Avx512}), Error);
    EXPECT_NE(best_simd(), Simd::Avx512);
    GTEST_SKIP() << "no AVX-512 here, so no test compares its bits";
  }
  World world(nullptr, {.simd = Simd::Avx512});
  EXPECT_EQ(WorldAccess::state(world).kernels->width, 2 * avx2_kernels()->width);
}

/// Adds a block of bodies that press on each other, with joints and bullets among them, and rows of
/// loose ones, so that every parallel loop has several pieces.
void add_crowd(RandomScenario& scenario, Random& random) {
  constexpr int side = 12, layers = 5;
  std::uint64_t count = 0;
  const auto add = [&](double x, double y, double z) -> protocol::BodyDefT& {
    protocol::ShapeDefT shape =
        random.one_in(3) ? sphere_shape(0.25) : box_shape({0.25, 0.25, 0.25});
    if (random.one_in(10)) shape.restitution = 0.5;
    auto body = body_with(spare_id(count++), protocol::BodyType::Dynamic,
                          random.vector(0.003, {x, y, z}), std::move(shape));
    body.bullet = random.one_in(5);
    body.linear_velocity = boxed(random.vector(body.bullet ? 20 : 1));
    return *scenario.scene.bodies.emplace_back(boxed(std::move(body)));
  };
  for (int i = 0; i < side * side * layers; ++i) {
    const int column = i % side, row = i / side % side, layer = i / (side * side);
    const Id id = add(10 + 0.5 * column, 0.25 + 0.5 * layer, 0.5 * row).id;
    if (column == 0 || !random.one_in(6)) continue;
    protocol::JointDefT joint;
    joint.id = joint.body_b = id;
    joint.body_a = spare_id(count - 2);
    joint.frame_a = boxed(protocol::FrameT{});
    joint.frame_a->position = boxed(protocol::Vec3{0.5, 0, 0});
    random.one_in(2) ? joint.kind.Set(protocol::SphericalT{}) : joint.kind.Set(protocol::WeldT{});
    scenario.scene.joints.push_back(boxed(std::move(joint)));
  }
  for (int row = 0; row < 20; ++row) {
    for (int column = 0; column < 15; ++column) add(-10.0 - column, 0.25, row);
  }
}

/// Bodies plus contacts.
std::size_t largest_island(const Bytes& bytes) {
  const auto& snapshot = root_of<protocol::Snapshot>(bytes);
  std::map<Id, Id> parents;
  for (const auto* body : *snapshot.bodies()) {
    if (body->type() == protocol::BodyType::Dynamic) parents[body->id()] = body->id();
  }
  const auto root = [&](Id id) {
    while (parents[id] != id) id = parents[id] = parents[parents[id]];
    return id;
  };
  std::vector<Id> members;
  members.reserve(parents.size());
  for (const auto& [id, parent] : parents) members.push_back(id);
  for (const auto* contact : *snapshot.contacts()) {
    if (!parents.contains(contact->body_a()) || !parents.contains(contact->body_b())) continue;
    const Id a = root(contact->body_a()), b = root(contact->body_b());
    parents[a] = b;
    members.push_back(a);
  }
  std::map<Id, std::size_t> sizes;
  std::size_t largest = 0;
  for (const Id id : members) largest = std::max(largest, ++sizes[root(id)]);
  return largest;
}

TEST(SameBits, AnIslandThatThreadsShareGivesTheSameBits) {
  const std::vector<std::uint64_t> all = seeds();
  for (std::size_t i = 0; i < all.size(); i += 8) {
    SCOPED_TRACE("REPRISE_FIRST_SEED=" + std::to_string(all[i]));
    RandomScenario scenario = random_scenario(all[i], {.ticks = 4});
    Random random(all[i]);
    add_crowd(scenario, random);
    World world = world_of(scenario.scene);
    world.step();
    ASSERT_GT(largest_island(world.snapshot()), 2048U);
    expect_same_on_every_machine(scenario);
  }
}

TEST(SameBits, ControlTheLastBitOfTheVelocitiesIsNoticed) {
  const RandomScenario scenario = control_scenario();
  const auto nudge = [](World& world) {
    if (world.tick() != 5) return;
    for (Body& body : WorldAccess::state(world).bodies.slots()) {
      if (body.linear_velocity.x == 0) continue;
      body.linear_velocity.x = std::nextafter(body.linear_velocity.x, Real(1000));
    }
  };
  EXPECT_NE(difference(play(scenario), play(scenario, {.before_commands = nudge})), "");
}

TEST(SameBits, AHostsRoundingAndDenormalModeChangeNothingAndAreKept) {
  for_each_scenario([](const RandomScenario& scenario, Random&) {
    const Observations expected = play(scenario);
    for (const HostMode mode : host_modes) {
      const HostModeScope scope(mode);
      // New threads inherit the mode.
      const Observations observations =
          play(scenario, world_of(scenario.scene, {std::make_shared<ThreadPool>(2)}));
      EXPECT_EQ(World::from_snapshot(observations[0].snapshot).snapshot(),
                observations[0].snapshot);
      EXPECT_TRUE(scope.is_in_force());
      EXPECT_EQ(difference(observations, expected), "") << "rounding mode " << mode.rounding;
    }
  });
}

TEST(SameBits, ControlAStepInTheHostsModeIsNoticed) {
  const RandomScenario scenario = control_scenario();
  const Playback unguarded{.step = [](World& world) {
    StepPlan plan;
    reprise::step(WorldAccess::state(world), plan);
  }};
  const Observations expected = play(scenario, unguarded);
  for (const HostMode mode : host_modes) {
    // A double holds the drifting body's speed without being denormal.
    if (mode.rounding == FE_TONEAREST && precision() == protocol::Precision::Double) continue;
    const HostModeScope scope(mode);
    EXPECT_NE(difference(play(scenario, unguarded), expected), "");
  }
}

}  // namespace
}  // namespace reprise::support
