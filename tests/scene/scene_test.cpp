#include "reprise/replay/scene.hpp"

#include <cmath>

#include "platform/scratch_folder.hpp"
#include "protocol/refusal.hpp"
#include "reprise/protocol/json.hpp"

namespace reprise {
namespace {

struct SceneFile : testing::Test {
  const ScratchFolder folder;
};

const char* const triangle_obj = "v 0 0 0\nv 0 0 1\nv 1 0 0\nf 1 2 3\n";

std::string scene_with_mesh(const std::string& mesh) {
  return "{\"geometry\": [\n{\"id\": 1, \"mesh\": " + mesh +
         R"(}], "bodies": [{"id": 1, "type": "static", "shapes": [{"geometry": 1}]}]})";
}

TEST_F(SceneFile, AMeshFileGivesTheSameWorldAsItsLists) {
  folder.write("levels/meshes/é.obj", triangle_obj);
  const Scene from_lists = Scene::from_json(scene_with_mesh(
      R"({"vertices": [[0, 0, 0], [0, 0, 1], [1, 0, 0]], "triangles": [[0, 1, 2]]})"));
  for (const std::string name : {"meshes/é.obj", R"(..\\levels\\meshes\\é.obj)"}) {
    const Scene scene = Scene::from_file(
        folder.write("levels/a.json", scene_with_mesh(R"({"file": ")" + name + "\"}")));
    EXPECT_EQ(to_json(scene.table()), to_json(from_lists.table()));
    EXPECT_EQ(scene.make_world().digest(), from_lists.make_world().digest());
  }
}

TEST_F(SceneFile, TheScriptMayNameAMeshFileToo) {
  folder.write("a.obj", triangle_obj);
  const Scene scene = Scene::from_file(folder.write(
      "a.json", R"({"script": [{"create_geometry": {"id": 1, "mesh": {"file": "a.obj"}}}]})"));
  const auto* geometry = scene.table().script()->Get(0)->command()->action_as_CreateGeometry();
  EXPECT_EQ(geometry->kind_as_Mesh()->triangles()->size(), 1U);
  EXPECT_EQ(geometry->kind_as_Mesh()->file(), nullptr);
}

TEST_F(SceneFile, ABadMeshFileIsNamedWithBothLines) {
  folder.write("bad.obj", "v 0 0 0\nv 0 0 x\n");
  const auto loading = [&](const std::string& mesh) {
    return [path = folder.write("a.json", scene_with_mesh(mesh))] { Scene::from_file(path); };
  };
  const std::string field = "geometry[0].mesh.file";
  EXPECT_THAT(loading(R"({"file": "bad.obj"})"),
              testing::AllOf(is_refused(ErrorCode::Malformed, field, "bad.obj: line 2: "),
                             is_refused(ErrorCode::Malformed, field, "a.json, line 2, column 20")));
  EXPECT_THAT(loading(R"({"file": "none.obj"})"),
              is_refused(ErrorCode::NotFound, field, "none.obj"));
  EXPECT_THAT(loading(R"({"file": "."})"),
              testing::Throws<Error>(testing::Property(&Error::field, field)));
  EXPECT_THAT(loading(R"({"file": "bad.obj\u0000x"})"), is_refused(ErrorCode::InvalidValue, field));
  EXPECT_THAT(loading(R"({"file": "bad.obj", "vertices": [[0, 0, 0]]})"),
              is_refused(ErrorCode::InvalidValue, field, "beside"));
}

TEST_F(SceneFile, TextAndTablesNeverReachTheDisk) {
  const std::string path = folder.write("a.obj", triangle_obj).generic_string();
  const Scene from_text = Scene::from_json(scene_with_mesh(R"({"file": ")" + path + "\"}"));
  for (const Scene& scene : {from_text, Scene::from_table(from_text.table())}) {
    EXPECT_THAT([&] { scene.make_world(); },
                is_refused(ErrorCode::InvalidValue, "geometry[0].mesh.file"));
  }
}

TEST_F(SceneFile, WhatTheWorldRefusesIsPlacedAtItsLine) {
  const Scene scene = Scene::from_file(folder.write("a.json", R"({"bodies": [{"id": 1},
    {"id": 2, "shapes": [
      {"sphere": {"radius": -1}}]}]})"));
  const std::string field = "bodies[1].shapes[0].sphere.radius";
  EXPECT_THAT([&] { scene.make_world(); },
              is_refused(ErrorCode::InvalidValue, field, "a.json, line 3, column 19)"));
  EXPECT_THAT([&] { Scene::from_table(scene.table(), "b.glb").make_world(); },
              is_refused(ErrorCode::InvalidValue, field, "(b.glb)"));
}

TEST_F(SceneFile, ACopyOfATableKeepsNegativeZeroAndOptionals) {
  const Scene scene = Scene::from_table(
      Scene::from_json(R"({"bodies": [{"linear_damping": -0.0, "shapes": [{"id": 0}]}]})").table());
  const protocol::BodyDef& body = *scene.table().bodies()->Get(0);
  EXPECT_TRUE(std::signbit(body.linear_damping()));
  EXPECT_TRUE(body.shapes()->Get(0)->id().has_value());
  EXPECT_FALSE(body.shapes()->Get(0)->geometry().has_value());
}

TEST_F(SceneFile, AnImpossibleScheduleIsRefusedOnLoading) {
  EXPECT_THAT([] { Scene::from_json(R"({"script": [{"tick": 900}]})"); },
              is_refused(ErrorCode::InvalidValue, "script[0]", "needs a command"));
  EXPECT_THAT([] { Scene::from_json(R"({"ticks": 9007199254740992})"); },
              is_refused(ErrorCode::InvalidValue, "ticks", "at most 9007199254740991"));
}

}  // namespace
}  // namespace reprise
