#include "dynamics/islands.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>
#include <random>
#include <utility>

namespace reprise {
namespace {

struct LinkedBodies {
  std::vector<RigidBody> bodies = std::vector<RigidBody>(200);
  std::vector<Index> awake;
  std::vector<Constraint> constraints;

  bool is_dynamic(Index slot) const { return bodies[slot].type == BodyType::Dynamic; }

  LinkedBodies(std::mt19937_64& bits, std::size_t links) {
    for (Index slot = 0; slot < bodies.size(); ++slot) {
      bodies[slot].type = BodyType(min(bits() % 8, 2));
      if (bodies[slot].type != BodyType::Static) awake.push_back(slot);
    }
    std::ranges::shuffle(awake, bits);
    while (constraints.size() < links) {
      const auto a = Index(bits() % bodies.size()), b = Index(bits() % bodies.size());
      if (a != b && (is_dynamic(a) || is_dynamic(b)))
        constraints.push_back({{}, a, b, ConstraintKind::OnePoint, false});
    }
  }

  /// By slot: the lowest slot that can be reached through dynamic bodies.
  std::vector<Index> flooded() const {
    std::vector<Index> lowest(bodies.size());
    std::iota(lowest.begin(), lowest.end(), 0);
    for (bool changed = true; std::exchange(changed, false);) {
      for (const Constraint& link : constraints) {
        Index &a = lowest[link.body_a], &b = lowest[link.body_b];
        if (!is_dynamic(link.body_a) || !is_dynamic(link.body_b) || a == b) continue;
        a = b = min(a, b);
        changed = true;
      }
    }
    return lowest;
  }
};

TEST(Islands, AreThoseThatAFloodFillFinds) {
  std::mt19937_64 bits(1);
  Islands islands;
  for (const std::size_t links : {0, 400, 60, 150}) {
    LinkedBodies scene(bits, links);
    islands.find(std::span(scene.bodies), scene.awake, scene.constraints);
    const std::vector<Index> lowest = scene.flooded();
    for (Index i = 0; i < scene.awake.size(); ++i) {
      for (Index k = 0; k < i; ++k) {
        ASSERT_EQ(islands.island_of(i) == islands.island_of(k),
                  lowest[scene.awake[i]] == lowest[scene.awake[k]]);
      }
    }
    for (Index slot = 0; slot < scene.bodies.size(); ++slot)
      EXPECT_EQ(islands.island_of_slot(slot) != no_index, scene.is_dynamic(slot));
  }
}

TEST(Islands, AGroupHasWholeIslandsOfOnePaceWithTheirConstraintsInOrder) {
  std::mt19937_64 bits(2);
  LinkedBodies scene(bits, 90);
  Islands islands;
  islands.find(std::span(scene.bodies), scene.awake, scene.constraints);
  std::vector<IslandPace> paces(islands.count());
  for (IslandPace& pace : paces) pace.substeps = std::uint16_t(4 << bits() % 2);

  std::vector<Index> bodies;
  std::size_t constraints = 0;
  for (const Group& group : islands.group(scene.constraints, paces, 40)) {
    for (Index row = 0; row < group.bodies.size(); ++row)
      EXPECT_EQ(scene.is_dynamic(group.bodies[row]), row < group.dynamic_bodies);
    EXPECT_TRUE(std::ranges::is_sorted(group.constraints));
    for (const Index member : group.constraints) {
      const Constraint& link = scene.constraints[member];
      EXPECT_EQ(paces[islands.island_of(link)].substeps, group.pace.substeps);
      for (const Index slot : {link.body_a, link.body_b})
        EXPECT_TRUE(!scene.is_dynamic(slot) || std::ranges::count(group.bodies, slot) == 1);
    }
    bodies.insert(bodies.end(), group.bodies.begin(), group.bodies.end());
    constraints += group.constraints.size();
  }
  EXPECT_TRUE(std::ranges::is_permutation(bodies, scene.awake));
  EXPECT_EQ(constraints, scene.constraints.size());
}

}  // namespace
}  // namespace reprise
