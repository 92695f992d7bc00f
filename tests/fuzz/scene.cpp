// The text of a scene, which is made into a world and played for its first ticks.
#include "reprise/replay/scene.hpp"

#include <optional>
#include <set>

#include "fuzz/harness.hpp"
#include "reprise/limits.hpp"
#include "reprise/protocol/json.hpp"
#include "reprise/replay/file.hpp"
#include "reprise/replay/script.hpp"

namespace reprise::fuzz {
namespace {

using namespace support;

/// Two bodies, a joint and a piece of geometry, and the commands that make more.
Bytes small_scene(Sample& sample, std::uint64_t number) {
  GeneratorContext context = sample.context;
  context.random = Random(number);
  context.hulls.clear();
  context.meshes.clear();
  protocol::SceneT scene;
  const auto kind = protocol::GeometryKind(1 + number % std::uint64_t(protocol::GeometryKind::MAX));
  scene.geometry.push_back(boxed(random_geometry(context, kind)));
  (kind == protocol::GeometryKind::Hull ? context.hulls : context.meshes) = {scene.geometry[0]->id};
  for (const protocol::BodyState& body : {context.bodies[0], context.bodies[1]}) {
    scene.bodies.push_back(
        boxed(random_body(context, protocol::BodyType::Dynamic, context.place(0, 0, 0))));
    scene.bodies.back()->id = body.id();
  }
  scene.joints.push_back(boxed(random_joint(context, context.bodies[0], context.bodies[1])));
  context.bodies.resize(2);
  context.joints = {scene.joints[0]->id};
  context.characters.clear();
  context.vehicles.clear();
  for (protocol::CommandT& command : random_commands(context)) {
    scene.script.push_back(boxed(protocol::ScriptEntryT{}));
    scene.script.back()->command = boxed(std::move(command));
  }
  const std::string text = to_json(root_of<protocol::Scene>(packed(scene)));
  return {text.begin(), text.end()};
}

}  // namespace

std::vector<Bytes> seed_inputs() {
  std::set<std::filesystem::path> paths;
  for (const char* folder : {REPRISE_SOURCE_DIR "/golden", REPRISE_SOURCE_DIR "/examples"}) {
    for (const auto& entry : std::filesystem::directory_iterator(folder)) {
      if (entry.path().extension() == ".json") paths.insert(entry.path());
    }
  }
  std::vector<Bytes> seeds;
  seeds.reserve(paths.size());
  for (const auto& path : paths) seeds.push_back(read_file(path, limits::max_json_bytes));
  Sample sample(1);
  for (std::uint64_t number = 0; number < 40; ++number)
    seeds.push_back(small_scene(sample, number));
  return seeds;
}

void try_input(std::span<const std::uint8_t> input) {
  const std::string_view text(reinterpret_cast<const char*>(input.data()), input.size());
  std::optional<Scene> scene;
  if (refusal_of([&] { scene = Scene::from_json(text); })) return;
  const std::string written = to_json(scene->table());
  require(to_json(Scene::from_json(written).table()) == written, "JSON reads back as written");

  std::optional<World> world;
  if (refusal_of([&] { world = scene->make_world(); })) return;
  refusal_of([&] { Script(*scene).apply(*world); });
  exercise(*world);
}

}  // namespace reprise::fuzz
