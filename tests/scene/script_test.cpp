#include "reprise/replay/script.hpp"

#include "protocol/refusal.hpp"

namespace reprise {
namespace {

/// Body 1 weighs 1 kg and floats at rest.
Scene scene_with_script(const std::string& entries) {
  return Scene::from_json(
      R"({"settings": {"gravity": [0, 0, 0]}, "bodies": [{"id": 1}], "script": [)" + entries +
      "]}");
}

double speed_of_body(const World& world) { return world.body(1)->linear_velocity().x(); }

TEST(Script, EntriesApplyAtTheirTickAndInTheOrderListed) {
  const Scene scene = scene_with_script(R"(
      {"tick": 2, "set_velocity": {"body": 1, "linear": [10, 0, 0]}},
      {"tick": 0, "apply_impulse": {"body": 1, "impulse": [1, 0, 0]}},
      {"tick": 2, "apply_impulse": {"body": 1, "impulse": [5, 0, 0]}})");
  World world = scene.make_world();
  Script script(scene);
  EXPECT_EQ(speed_of_body(world), 0);
  for (const double expected : {1, 1, 15, 15}) {
    script.apply(world);
    script.apply(world);
    EXPECT_EQ(speed_of_body(world), expected) << "tick " << world.tick();
    world.step();
  }
}

TEST(Script, AWorldThatIsPastAnEntryDoesNotGetIt) {
  const Scene scene = scene_with_script(R"({"tick": 0, "destroy_body": {"body": 1}})");
  World world = scene.make_world();
  world.step();
  Script(scene).apply(world);
  Script().apply(world);
  EXPECT_EQ(world.body_count(), 1U);
}

TEST(Script, ARefusedBatchNamesItsEntryAndChangesNothing) {
  const Scene scene = scene_with_script(R"(
      {"tick": 5, "destroy_body": {"body": 1}},
      {"tick": 0, "apply_impulse": {"body": 1, "impulse": [1, 0, 0]}},
      {"tick": 0, "destroy_body": {"body": 9}})");
  World world = scene.make_world();
  const std::uint64_t digest = world.digest();
  Script script(scene);
  for (int attempt = 0; attempt < 2; ++attempt) {
    EXPECT_THAT([&] { script.apply(world); },
                is_refused(ErrorCode::NotFound, "script[2].destroy_body.body", "line 4"));
  }
  EXPECT_EQ(world.digest(), digest);
}

TEST(Script, AnEntryThatNoWorldWouldTakeIsRefusedBeforeAnyStep) {
  for (const auto& [entry, field] : std::vector<std::pair<std::string, std::string>>{
           {R"("apply_impulse": {"body": 7})", "apply_impulse.impulse"},
           {R"("destroy_joint": {})", "destroy_joint.joint"},
           {R"("move_character": {"body": 7, "jump": -1})", "move_character.jump"},
           {R"("set_material": {"body": 7, "shape": 3})", "set_material.material"},
           {R"("set_shape": {"body": 7, "shape": {"id": 3, "sphere": {"radius": -1}}})",
            "set_shape.shape.sphere.radius"}}) {
    const Scene scene = scene_with_script("\n{\"tick\": 900, " + entry + "}");
    EXPECT_THAT([&] { scene.make_world(); },
                is_refused(ErrorCode::InvalidValue, "script[0]." + field, "line 2"));
  }
}

TEST(Script, AnEntryMayNameWhatOnlyALaterWorldHas) {
  EXPECT_NO_THROW(scene_with_script(R"(
      {"destroy_body": {"body": 7}},
      {"move_character": {"body": 7, "jump": 1}},
      {"create_vehicle": {"id": 1, "body": 7, "wheels": [{"position": [0, 0, 0]}]}},
      {"drive_vehicle": {"vehicle": 2, "throttle": 1}},
      {"set_type": {"body": 7, "type": "dynamic"}},
      {"remove_shape": {"body": 7, "shape": 3}},
      {"add_shape": {"body": 7, "shape": {"geometry": 5}}},
      {"destroy_geometry": {"geometry": 5}},
      {"create_joint": {"id": 1, "body_a": 7, "body_b": 8, "weld": {}}},
      {"set_joint": {"joint": 2, "revolute": {"limits": [-1, 1]}}},
      {"create_ragdoll": {"first_body": 1}})")
                      .make_world());
}

TEST(Script, ABatchIsNotRepeatedAfterAnObserverFails) {
  struct FullDisk : WorldObserver {
    void on_commands(const World& /*world*/, std::span<const protocol::Command* const> /*commands*/,
                     protocol::BatchSource /*source*/) override {
      throw Error(ErrorCode::Io, "match.rec", "no space");
    }
    void on_step(const World& /*world*/) override {}
  } observer;
  const Scene scene = scene_with_script(R"({"apply_impulse": {"body": 1, "impulse": [1, 0, 0]}})");
  World world = scene.make_world();
  world.set_observer(&observer);
  Script script(scene);
  EXPECT_THAT([&] { script.apply(world); }, is_refused(ErrorCode::Io, "match.rec"));
  script.apply(world);
  EXPECT_EQ(speed_of_body(world), 1);
}

}  // namespace
}  // namespace reprise
