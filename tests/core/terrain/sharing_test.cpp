// Worlds of one process keep an equal mesh once.
#include <thread>

#include "core/terrain/grounds.hpp"
#include "world/facade/world_access.hpp"
#include "world/state/shared_geometry.hpp"

namespace reprise::mechanics {
namespace {

SharedGeometry ground_of(const World& world) {
  return WorldAccess::state(world).geometry.find(1)->geometry;
}

TEST(Sharing, ALevelIsKeptOnceAndOnlyWhileAWorldHasIt) {
  for (const std::string& level : {level_mesh(3, 1), level_field(3, 1)}) {
    std::optional<World> first = world_on(level);
    std::optional<World> second = world_on(level, body_at(2, {1, 1, 1}, ball(0.5)));
    std::optional<World> loaded = World::from_snapshot(first->snapshot());
    const std::weak_ptr<const Geometry> ground = ground_of(*first);
    EXPECT_EQ(ground_of(*second), ground.lock());
    EXPECT_EQ(ground_of(*loaded), ground.lock());

    first.reset();
    loaded.reset();
    run_for(*second, 60);
    EXPECT_NEAR(position_of(*second, 2).y, 0.5, 0.01);
    second.reset();
    EXPECT_TRUE(ground.expired());
  }
}

TEST(Sharing, AnyDifferenceTellsMeshesApartWithoutTheirHashes) {
  const auto triangle = [](const char* corner, const char* order) {
    return fill(R"("mesh": {"vertices": [[0, 0, 1], [1, 0, 0], $], "triangles": [$]})", corner,
                order);
  };
  const std::vector<std::string> levels{triangle("[0, 0, 0]", "[0, 1, 2]"),
                                        triangle("[0, -0.0, 0]", "[0, 1, 2]"),
                                        triangle("[0, 0, 0]", "[1, 2, 0]"),
                                        level_mesh(2, 1),
                                        level_mesh(2, 1, 2),
                                        level_field(2, 1),
                                        level_field(2, 2),
                                        level_field(2, 1, 2),
                                        level_field(2, 1, 1, R"("holes": [1])")};
  for (const std::string& a : levels) {
    for (const std::string& b : levels)
      EXPECT_EQ(have_same_mesh(*built(a), *built(b)), a == b) << a << "\n" << b;
  }
}

TEST(Sharing, WorldsOnSeveralThreadsComeAndGoAndGetTheSameBits) {
  const std::string level = level_mesh(3, 1);
  const std::string bodies =
      R"({"id": 1, "type": "static", "shapes": [{"geometry": 1, "scale": [2, 1, 2]}]}, )" +
      body_at(2, {1, 0.6, 1}, box({0.5, 0.5, 0.5}), {1, 0, 0});
  const auto play = [&] {
    World world = world_with(level, bodies);
    run_for(world, 15);
    return world.digest();
  };
  const std::uint64_t alone = play();
  std::vector<std::jthread> threads;
  threads.reserve(3);
  for (int i = 0; i < 3; ++i) {
    threads.emplace_back([&] {
      for (int round = 0; round < 10; ++round) EXPECT_EQ(play(), alone);
    });
  }
}

}  // namespace
}  // namespace reprise::mechanics
