// Writes scenes in the binary form that platform-runner reads.
//
// Usage: platform-cases FOLDER SCENE.json...
// A scene that states no simulation revision is written once for each, as NAME.revisionN.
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

protocol::SceneT scripted_scenario(std::uint64_t seed, std::uint32_t revision) {
  ScenarioOptions options{.revision = revision};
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

void write_case(const std::filesystem::path& name, const protocol::SceneT& scene) {
  replace_file(name.string() + ".revision" + std::to_string(scene.settings->revision.value_or(0)),
               packed(scene));
}

void write_cases(const std::filesystem::path& folder, std::span<char*> scenes) {
  for (std::uint32_t revision = oldest_simulation_revision; simulates_revision(revision);
       ++revision) {
    for (const std::filesystem::path path : scenes) {
      const Scene scene = Scene::from_file(path);
      if (scene.stated_revision().value_or(revision) != revision) continue;
      protocol::SceneT object;
      scene.table().UnPackTo(&object);
      if (!object.settings) object.settings = boxed(protocol::SettingsT());
      object.settings->revision = revision;
      write_case(folder / path.stem(), object);
    }
    for (const std::uint64_t seed : seeds()) {
      if (revision != simulation_revision && seed % 7 != 1) continue;
      write_case(folder / ("seed_" + std::to_string(seed)), scripted_scenario(seed, revision));
    }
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
