// What a user sees of a world as it runs on, in a form that compares bit for bit.
#pragma once

#include "core/mechanics/lab.hpp"
#include "reprise/replay/script.hpp"

namespace reprise::mechanics {

/// One line for each tick.
using Future = std::vector<std::string>;

/// The hash, the events in their order, and all that a few rays along x hit, in their order.
inline std::string observe(const World& world) {
  std::string line = fill("tick $ hash $", world.tick(), world.hash());
  for (const protocol::EventT& event : world.events()) {
    line += fill("; $ $.$ $.$ $ $ $ $ $", EnumNameEventKind(event.kind), event.body_a,
                 event.shape_a, event.body_b, event.shape_b, Id{event.triangle}, read(event.point),
                 read(event.normal), event.speed, event.joint);
  }
  for (const double z : {-1.0, 0.1, 1.0}) {
    protocol::CastRayT ray;
    ray.origin = std::make_unique<protocol::Vec3>(30, 0.3, z);
    ray.translation = std::make_unique<protocol::Vec3>(-60, 0, 0);
    ray.max_hits = 64;
    protocol::QueryT query;
    query.kind.Set(std::move(ray));
    const protocol::QueryResultT result = world.query(query);
    for (const auto& hit : result.hits) line += fill("; ray $ $", hit->body, hit->fraction);
  }
  return line;
}

inline Future future_of(World& world, int ticks, Script script = {}) {
  Future future;
  for (int i = 0; i < ticks; ++i) {
    script.apply(world);
    world.step();
    future.push_back(observe(world));
  }
  return future;
}

inline std::size_t ticks_with(const Future& future, const std::string& words) {
  return std::size_t(std::ranges::count_if(
      future, [&](const std::string& line) { return line.find(words) != std::string::npos; }));
}

inline void expect_same(const Future& found, const Future& expected) {
  ASSERT_EQ(found.size(), expected.size());
  for (std::size_t i = 0; i < found.size(); ++i) ASSERT_EQ(found[i], expected[i]);
}

}  // namespace reprise::mechanics
