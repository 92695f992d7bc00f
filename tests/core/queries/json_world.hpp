// Worlds that are made, commanded and asked in JSON.
#pragma once

#include <gmock/gmock.h>

#include "core/mechanics/notation.hpp"
#include "reprise/protocol/json.hpp"
#include "reprise/replay/scene.hpp"
#include "support/refusal.hpp"

namespace reprise::mechanics {

/// 10,000 km out along two axes, where a float is good to a metre.
inline constexpr V far_out{1e7 + 0.3, 0, -1e7 - 0.7};

/// `keys` are those of the scene, but for its settings.
inline World world_with(const std::string& keys, WorldOptions options = {}) {
  return Scene::from_json(fill(R"({"settings": {"gravity": [0, -10, 0]}, $})", keys))
      .make_world(std::move(options));
}

inline std::string fixed_body(int id, V position, const std::string& shapes, Q rotation = {}) {
  return fill(R"({"id": $, "type": "static", "position": $, "rotation": $, "shapes": [$]},)", id,
              position, rotation, shapes);
}

/// `keys` is one command, such as `"destroy_body": {"body": 1}`.
inline void send(World& world, const std::string& keys) {
  world.apply(parse_json<protocol::BatchT>(fill(R"({"commands": [{$}]})", keys)));
}

inline protocol::QueryResultT ask(const World& world, const std::string& keys) {
  return world.query(parse_json<protocol::QueryT>("{" + keys + "}"));
}

inline std::vector<Id> bodies_hit(const World& world, const std::string& keys) {
  std::vector<Id> ids;
  for (const auto& hit : ask(world, keys).hits) ids.push_back(hit->body);
  return ids;
}

inline void run_ticks(World& world, int ticks) {
  for (int i = 0; i < ticks; ++i) world.step();
}

inline void print_measured(std::string_view what, double value, double limit) {
  fmt::print("{}: {:.3g} (limit {:.3g})\n", what, value, limit);
  EXPECT_LT(value, limit) << what;
}

}  // namespace reprise::mechanics
