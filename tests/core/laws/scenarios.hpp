#pragma once

#include <gtest/gtest.h>

#include "reprise/protocol/json.hpp"
#include "support/playback.hpp"
#include "support/random.hpp"

namespace reprise::support {

/// Calls check(scenario, random) for each seed, until one fails. Every seventh seed is also played
/// in the earlier revisions.
template <class Check>
void for_each_scenario(Check check) {
  for (const std::uint64_t seed : seeds()) {
    SCOPED_TRACE("REPRISE_FIRST_SEED=" + std::to_string(seed));
    ScenarioOptions options;
    if (seed % 5 == 2) options.floor = Floor::StillKinematic;
    if (seed % 10 == 4) options.floor = Floor::MovingKinematic;
    if (seed % 4 == 3) options.origin = {1e7, -300, -2e5};
    const std::uint32_t oldest = seed % 7 == 1 ? oldest_simulation_revision : simulation_revision;
    for (; options.revision >= oldest; --options.revision) {
      SCOPED_TRACE("revision " + std::to_string(options.revision));
      Random random(~seed);
      const auto error = refusal_of([&] { check(random_scenario(seed, options), random); });
      if (error) ADD_FAILURE() << error->what();
      if (testing::Test::HasFailure()) return;
    }
  }
}

/// For the negative controls, which do not depend on REPRISE_SEEDS.
inline RandomScenario control_scenario() { return random_scenario(1, {.ticks = 50}); }

/// No scenario has these ids.
inline Id spare_id(std::uint64_t number) { return 4 * (number + 1); }

/// Adds, far above a scenario, the state that is absent from most snapshots. Within ten ticks a
/// character that wants to rise is being crushed, and a hinge is wound up.
inline void add_rare_state(World& world) {
  world.apply(parse_json<protocol::BatchT>(R"({"commands": [
    {"create_body": {"id": 400, "type": "static", "position": [0, 499, 0], "min_substeps": 6,
                     "shapes": [{"box": {"half_extents": [3, 1, 3]}}]}},
    {"create_body": {"id": 404, "type": "kinematic", "position": [0, 502.81, 0],
                     "linear_velocity": [0, -2, 0], "shapes": [{"box": {"half_extents": [3, 1, 3]}}]}},
    {"create_body": {"id": 412, "position": [9, 499, 0]}},
    {"create_joint": {"id": 400, "body_a": 400, "body_b": 412, "frame_a": {"position": [9, 0, 0]},
                      "revolute": {"limits": [6, 7]}}},
    {"declare_rules": {"name": "rare", "version": "1", "max_input_bytes": 9, "fields": [
      {"name": "far", "type": "u16", "offset": 90, "count": 2, "stride": 4}]}},
    {"start_game": {"parameters": "p", "seed": 5}}, {"finish_game": {"result": "r"}},
    {"create_character": {"id": 408, "position": [0, 500, 0], "pose_history_ticks": 2}},
    {"move_character": {"body": 408, "height": 2.5}}]})"));
}

}  // namespace reprise::support
