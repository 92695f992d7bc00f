// Times a list of queries and prints their hits, in the same way for every engine.
#pragma once

#include <algorithm>
#include <chrono>
#include <cstdint>
#include <iostream>
#include <limits>
#include <optional>
#include <span>
#include <vector>

namespace reprise::bench {

enum class QueryKind : std::uint8_t { ray, cast, overlap };

struct QueryHits {
  /// How far a ray or a cast went, if it hit.
  double distance_m = 0;
  std::vector<std::uint64_t> bodies;
};

inline constexpr int rounds = 10;

/// Returns the mean time of `push(body, impulse along x)`, in the best of a few rounds. As in a
/// game, the same few dozen bodies get one on every tick.
template <class Body, class Push>
double impulse_us(std::vector<Body> bodies, Push push) {
  constexpr std::size_t pushed_bodies = 64, ticks = 200;
  bodies.resize(std::min(bodies.size(), pushed_bodies));
  double best_us = std::numeric_limits<double>::infinity();
  for (int round = 0; round < rounds; ++round) {
    const auto start = std::chrono::steady_clock::now();
    for (std::size_t tick = 0; tick < ticks; ++tick) {
      for (const Body& body : bodies) push(body, tick % 2 == 0 ? 0.5F : -0.5F);
    }
    const std::chrono::duration<double, std::micro> time = std::chrono::steady_clock::now() - start;
    best_us =
        std::min(best_us, time.count() / double(ticks * std::max<std::size_t>(bodies.size(), 1)));
  }
  return best_us;
}

/// `ask(i, hits)` answers query i into an empty `hits`. This prints one line of JSON: the mean time
/// of a query in the whole list and of each kind alone, in the best of a few rounds, each query's
/// distance and bodies, and last the result of `time_impulses()`.
template <class Ask, class TimeImpulses>
void time_queries(std::span<const QueryKind> kinds, Ask ask, TimeImpulses time_impulses) {
  QueryHits hits;
  const auto answer = [&](std::size_t i) {
    hits.distance_m = 0;
    hits.bodies.clear();
    ask(i, hits);
  };
  const auto mean_us = [&](std::optional<QueryKind> only) {
    double best_us = std::numeric_limits<double>::infinity();
    for (int round = 0; round < rounds; ++round) {
      std::size_t count = 0;
      const auto start = std::chrono::steady_clock::now();
      for (std::size_t i = 0; i < kinds.size(); ++i) {
        if (only && kinds[i] != *only) continue;
        answer(i);
        ++count;
      }
      const std::chrono::duration<double, std::micro> time =
          std::chrono::steady_clock::now() - start;
      best_us = std::min(best_us, time.count() / double(std::max<std::size_t>(count, 1)));
    }
    return best_us;
  };

  std::cout << R"({"hits": [)";
  for (std::size_t i = 0; i < kinds.size(); ++i) {
    answer(i);
    std::ranges::sort(hits.bodies);
    std::cout << (i == 0 ? "[" : ", [") << hits.distance_m;
    for (const std::uint64_t body : hits.bodies) std::cout << ", " << body;
    std::cout << ']';
  }
  std::cout << R"(], "query_us": )" << mean_us({});
  std::cout << R"(, "ray_us": )" << mean_us(QueryKind::ray);
  std::cout << R"(, "cast_us": )" << mean_us(QueryKind::cast);
  std::cout << R"(, "overlap_us": )" << mean_us(QueryKind::overlap);
  std::cout << R"(, "impulse_us": )" << time_impulses() << "}\n";
}

}  // namespace reprise::bench
