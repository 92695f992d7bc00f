// A random scene and what happens to it, drawn from a seed.
//
// A new shape, joint or option goes in random_definitions.cpp, a new command in the table
// of random_commands.cpp, and a new arrangement of bodies in random_scene.cpp.
#pragma once

#include <vector>

#include "reprise/version.hpp"
#include "support/objects.hpp"

namespace reprise::support {

enum class Floor : std::uint8_t { Static, StillKinematic, MovingKinematic };

struct ScenarioOptions {
  std::size_t ticks = 120;
  /// Every id but the floor's leaves this remainder, 1 or 3, when divided by 4. So two scenarios
  /// can share a world with their ids interleaved, and multiples of 4 are free for a test's own
  /// use.
  Id id_remainder = 3;
  /// No command names the floor, except as one end of a joint.
  Id floor_id = 1002;
  Floor floor = Floor::Static;
  /// The middle of the floor's top.
  protocol::Vec3 origin;
  double floor_half_width_m = 30;
  /// How far along x from the origin the bodies are.
  double offset_m = 0;
  /// Whether commands may address the world as a whole, as set_gravity does.
  bool global_commands = true;
  /// The world's simulation revision. Only the features that it has are drawn.
  std::uint32_t revision = simulation_revision;
};

/// A ragdoll's ids are consecutive, so each scenario has a range of its own for them, starting
/// here.
constexpr Id ragdoll_ids_of(Id id_remainder) { return (Id{1} << 40) + (id_remainder << 30); }
/// The `id_remainder` of the scenario that an id belongs to.
constexpr Id id_remainder_of(Id id) {
  return id >= ragdoll_ids_of(0) && id < ragdoll_ids_of(4) ? (id >> 30) % 4 : id % 4;
}

struct ScenarioBatch {
  protocol::BatchT batch;
  /// An invalid batch has exactly one bad command.
  bool valid = true;
};

struct ScenarioRay {
  protocol::Vec3 origin, translation;
};

struct RandomScenario {
  protocol::SceneT scene;
  /// For each tick, what is sent before its step.
  std::vector<std::vector<ScenarioBatch>> ticks;
  /// Rays through the place where the bodies are.
  std::vector<ScenarioRay> rays;
};

/// Runs a world while it draws, so that the commands are aimed at what is there.
RandomScenario random_scenario(std::uint64_t seed, const ScenarioOptions& options = {});

}  // namespace reprise::support
