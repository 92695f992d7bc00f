// Writes scenes in the binary form that platform-runner reads.
//
// Usage: platform-cases FOLDER SCENE.json...
// Beside those, it writes the random scenario of each seed, which reach commands, shapes and joints
// that no golden scene has. REPRISE_SEEDS and REPRISE_FIRST_SEED choose the seeds.
#include <filesystem>
#include <iostream>

#include "reprise/replay/file.hpp"
#include "reprise/replay/scene.hpp"
#include "support/random.hpp"
#include "support/random_scenario.hpp"

namespace reprise::support {
namespace {

protocol::SceneT scripted_scenario(std::uint64_t seed) {
  ScenarioOptions options;
  if (seed % 3 == 1) options.floor = Floor::MovingKinematic;
  if (seed % 4 == 3) options.origin = {1e7, -300, -2e5};
  RandomScenario scenario = random_scenario(seed, options);
  scenario.scene.ticks = scenario.ticks.size();
  for (std::size_t tick = 0; tick < scenario.ticks.size(); ++tick) {
    for (ScenarioBatch& sent : scenario.ticks[tick]) {
      if (!sent.valid) continue;
      for (auto& command : sent.batch.commands) {
        protocol::ScriptEntryT entry;
        entry.tick = tick;
        entry.command = std::move(command);
        scenario.scene.script.push_back(boxed(std::move(entry)));
      }
    }
  }
  return std::move(scenario.scene);
}

void write_cases(const std::filesystem::path& folder, std::span<char*> scenes) {
  for (const std::filesystem::path path : scenes) {
    replace_file(folder / path.stem(), Scene::from_file(path).bytes());
  }
  for (const std::uint64_t seed : seeds()) {
    replace_file(folder / ("seed_" + std::to_string(seed)), packed(scripted_scenario(seed)));
  }
}

}  // namespace
}  // namespace reprise::support

int main(int count, char** arguments) try {
  if (count < 2) throw std::runtime_error("usage: FOLDER SCENE.json...");
  reprise::support::write_cases(arguments[1], {arguments + 2, arguments + count});
  return 0;
} catch (const std::exception& error) {
  std::cerr << "platform-cases: " << error.what() << '\n';
  return 2;
}
