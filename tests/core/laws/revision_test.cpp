// A world keeps its simulation revision, refuses what that lacks, and moves only forward.
#include <gmock/gmock.h>

#include "core/laws/scenarios.hpp"
#include "reprise/protocol/json.hpp"
#include "support/field_locations.hpp"

namespace reprise::support {
namespace {

World old_world_in_motion(std::uint64_t seed) {
  World world = world_of(random_scenario(seed, {.ticks = 0, .revision = 1}).scene);
  for (int i = 0; i < 10; ++i) world.step();
  return world;
}

TEST(Revision, AMovedWorldKeepsItsBodiesAndHasTheFutureOfItsSnapshot) {
  for (const std::uint64_t seed : seeds()) {
    World world = old_world_in_motion(seed);
    world.set_history({4, Confirming::OnRequest});
    world.step();
    const std::uint64_t hash = world.hash(), digest = world.digest();
    world.move_to_revision(simulation_revision);
    EXPECT_EQ(world.hash(), hash);
    EXPECT_NE(world.digest(), digest);
    EXPECT_EQ(world.oldest_tick(), 11U);
    EXPECT_EQ(world.history().ticks, 4U);
    World copy = World::from_snapshot(world.snapshot());
    EXPECT_EQ(copy.revision(), simulation_revision);
    for (int i = 0; i < 10; ++i) {
      world.step();
      copy.step();
    }
    world.validate();
    EXPECT_EQ(snapshot_difference(world.snapshot(), copy.snapshot()), "");
  }
}

TEST(Revision, AMoveBackToAnUnknownOneOrUnderAnObserverIsRefusedAndChangesNothing) {
  struct Silent : WorldObserver {
    void on_commands(const World&, std::span<const protocol::Command* const>,
                     protocol::BatchSource) override {}
    void on_step(const World&) override {}
  } observer;
  World world = old_world_in_motion(1);
  const Bytes before = world.snapshot();
  world.set_observer(&observer);
  world.move_to_revision(1);
  EXPECT_THAT(refusal_text([&] { world.move_to_revision(2); }), testing::HasSubstr("observer"));
  world.set_observer(nullptr);
  EXPECT_THAT(refusal_text([&] { world.move_to_revision(simulation_revision + 1); }),
              testing::StartsWith("revision"));
  EXPECT_EQ(world.snapshot(), before);
  world.move_to_revision(2);
  EXPECT_THAT(refusal_text([&] { world.move_to_revision(1); }), testing::HasSubstr("move back"));
  EXPECT_EQ(world.revision(), 2U);
}

/// A command that uses a feature of revision 2, and the name by which revision 1 refuses it.
struct FeatureUse {
  std::string name, command;
  std::string cause = "revision 2";
};

std::string new_shape_use(const std::string& fields) {
  return R"({"create_body": {"id": 5, "type": "static", "shapes": [{)" + fields + "}]}}";
}

std::string new_joint_use(const std::string& kind) {
  return R"({"create_joint": {"id": 5, "body_a": 1, "body_b": 2, )" + kind + "}}";
}

std::vector<FeatureUse> uses_of_new_features() {
  return {
      {"cylinder", new_shape_use(R"("cylinder": {"radius": 1, "half_height": 1})")},
      {"cylinder", R"({"create_geometry": {"id": 5, "compound": {"children": [
        {"cylinder": {"radius": 1, "half_height": 1}}]}}})"},
      {"one_way", new_shape_use(R"("sphere": {"radius": 1}, "one_way": [0, 1, 0])")},
      {"min_substeps", R"({"create_body": {"id": 5, "min_substeps": 8}})"},
      {"min_substeps", R"({"set_body": {"body": 1, "min_substeps": 8}})"},
      {"pose_history_ticks", R"({"create_body": {"id": 5, "pose_history_ticks": 8}})"},
      {"pose_history_ticks", R"({"set_body": {"body": 1, "pose_history_ticks": 8}})"},
      {"pose_history_ticks", R"({"create_character": {"id": 5, "pose_history_ticks": 8}})"},
      {"pose_history_ticks", R"({"create_ragdoll": {"first_body": 5, "pose_history_ticks": 8}})"},
      {"pose_history_ticks", R"({"create_figure": {"id": 5, "pose_history_ticks": 8}})"},
      {"height", R"({"move_character": {"body": 3, "height": 1}})"},
      {"damping", new_joint_use(R"("revolute": {"damping": 1})")},
      {"damping", new_joint_use(R"("spherical": {"damping": 1})")},
      {"torque", new_joint_use(R"("revolute": {"torque": 1})")},
      {"torque", new_joint_use(R"("spherical": {"torque": [1, 0, 0]})")},
      {"force", new_joint_use(R"("prismatic": {"force": 1})")},
      {"force", new_joint_use(R"("distance": {"length": 2, "force": 1})")},
      {"limits", new_joint_use(R"("revolute": {"limits": [-7, 7]})"), "must be from"},
      {"vehicle", R"({"create_vehicle": {"id": 5, "body": 1, "wheels": [
        {"position": [0, -0.5, 0], "radius": 0.3}]}})"},
  };
}

World world_for_features(std::uint32_t revision) {
  const Bytes scene = from_json<protocol::Scene>(R"({
    "bodies": [{"id": 1, "shapes": [{"sphere": {"radius": 0.5}}]},
               {"id": 2, "position": [2, 0, 0], "shapes": [{"sphere": {"radius": 0.5}}]}],
    "characters": [{"id": 3, "position": [9, 0, 0]}]})");
  return World::from_scene_in_revision(root_of<protocol::Scene>(scene), revision);
}

TEST(Revision, TheFirstRefusesEachFeatureOfTheSecondByName) {
  for (const FeatureUse& use : uses_of_new_features()) {
    SCOPED_TRACE(use.command);
    const auto batch = parse_json<protocol::BatchT>(R"({"commands": [)" + use.command + "]}");
    EXPECT_EQ(refusal_text([&] { world_for_features(2).apply(batch); }), "accepted");
    World old = world_for_features(1);
    const Bytes before = old.snapshot();
    EXPECT_THAT(refusal_text([&] { old.apply(batch); }),
                testing::AllOf(testing::HasSubstr(use.name), testing::HasSubstr(use.cause)));
    EXPECT_EQ(old.snapshot(), before);
  }
}

TEST(Revision, ASnapshotOfTheSecondDoesNotPassForOneOfTheFirst) {
  Bytes bytes = world_for_features(2).snapshot();
  for (const FieldLocation& location : field_locations<protocol::Snapshot>(bytes)) {
    if (location.path.ends_with("simulation_revision")) bytes[location.offset] = 1;
  }
  EXPECT_THAT(refusal_text([&] { World::from_snapshot(bytes); }), testing::HasSubstr("digest"));
}

}  // namespace
}  // namespace reprise::support
