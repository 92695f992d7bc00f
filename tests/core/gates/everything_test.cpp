// Snapshots of golden/everything.json, the scene that holds one of everything.
#include <cstring>

#include "core/gates/future.hpp"
#include "support/field_locations.hpp"
#include "support/objects.hpp"

namespace reprise::mechanics {
namespace {

using support::root_of;

const Scene& everything() {
  static const Scene scene = Scene::from_file(REPRISE_SOURCE_DIR "/golden/everything.json");
  return scene;
}

World everything_at(int tick) {
  World world = everything().make_world();
  future_of(world, tick, Script(everything()));
  return world;
}

std::optional<Error> refusal_to_load(std::span<const std::uint8_t> bytes) {
  return refusal_of([&] { World::from_snapshot(bytes); });
}

TEST(Everything, EachKindOfBodyMeetsEachKindOfGroundAndTheBulletHits) {
  World world = everything().make_world();
  const Future future = future_of(world, 300, Script(everything()));
  for (Id body = 20; body <= 28; ++body) {
    EXPECT_GT(ticks_with(future, fill("ContactBegin $.1 $.1", 3 + (body - 20) / 3, body)), 0U)
        << world.body_name(body);
  }
  for (const char* event : {"ContactBegin 15.1 43.1", "ContactBegin 41.1 42.1", "ContactEnd", "Hit",
                            "SensorBegin 2.1 50.", "SensorEnd", "Sleep", "Wake"}) {
    EXPECT_GT(ticks_with(future, event), 0U) << event;
  }
}

class EverythingSavedAt : public testing::TestWithParam<int> {};
INSTANTIATE_TEST_SUITE_P(Tick, EverythingSavedAt, testing::Values(0, 1, 45, 200),
                         testing::PrintToStringParamName());

TEST_P(EverythingSavedAt, LoadsToTheSameBytesHashesAndEventsOnOneThreadOrFour) {
  World original = everything_at(GetParam());
  const Bytes saved = original.snapshot();
  const std::uint64_t hash = original.hash();
  const Future future = future_of(original, 150, Script(everything()));
  for (const char* event : {"ContactBegin", "SensorBegin", "Hit"}) {
    EXPECT_GT(ticks_with(future, event), 0U) << event;
  }
  for (const unsigned threads : {1U, 4U}) {
    World loaded = World::from_snapshot(saved, {.threads = std::make_shared<ThreadPool>(threads)});
    EXPECT_EQ(loaded.hash(), hash);
    EXPECT_TRUE(loaded.snapshot() == saved);
    loaded.validate();
    expect_same(future_of(loaded, 150, Script(everything())), future);
    EXPECT_TRUE(loaded.snapshot() == original.snapshot());
  }
}

TEST(Everything, GeometryThatShapesShareIsStoredOnce) {
  const Bytes bytes = everything_at(45).snapshot();
  const auto& snapshot = root_of<protocol::Snapshot>(bytes);
  int rocks = 0;
  for (const auto* shape : *snapshot.shapes()) rocks += shape->geometry() == 4 ? 1 : 0;
  EXPECT_EQ(rocks, 4);
  EXPECT_EQ(snapshot.geometry_data()->size(), everything().table().geometry()->size());
}

TEST(Everything, ALoadedWorldOutlivesItsBytesAndTheWorldThatWasSaved) {
  Future future;
  World loaded;
  {
    World original = everything_at(1);
    Bytes bytes = original.snapshot();
    loaded = World::from_snapshot(bytes);
    std::ranges::fill(bytes, 0xFF);
    future = future_of(original, 60);
  }
  expect_same(future_of(loaded, 60), future);
  EXPECT_EQ(loaded.body_name(22), "rock on the basin");
}

TEST(Everything, EveryTruncationAndOneByteTooManyAreRefusedAndChangeNoWorld) {
  World world = everything_at(45);
  const Bytes saved = world.snapshot();
  Bytes longer = saved;
  longer.push_back(0);
  for (std::size_t size = 0; size <= longer.size(); ++size) {
    if (size == saved.size()) continue;
    ASSERT_THROW(world = World::from_snapshot(std::span(longer).first(size)), Error) << size;
  }
  EXPECT_TRUE(world.snapshot() == saved);
}

TEST(Everything, AnotherMagicVersionOrPrecisionIsRefused) {
  const Bytes saved = everything_at(45).snapshot();
  const auto refusal_with_flip = [&](std::size_t offset) {
    Bytes bytes = saved;
    bytes[offset] ^= 1;
    return refusal_to_load(bytes);
  };
  // After the size prefix and the root's offset.
  EXPECT_TRUE(refusal_with_flip(8));
  const auto locations = support::field_locations<protocol::Snapshot>(saved);
  for (const std::string field : {"format_version", "simulation_revision", "precision"}) {
    const auto error = refusal_with_flip(
        std::ranges::find(locations, field, &support::FieldLocation::path)->offset);
    EXPECT_EQ(error ? error->field() : "", field);
  }
}

TEST(Everything, ACountBeyondTheBytesIsRefused) {
  const Bytes saved = everything_at(45).snapshot();
  const auto& snapshot = root_of<protocol::Snapshot>(saved);
  const auto* mesh = [&]() -> const protocol::MeshData* {
    for (const auto* data : *snapshot.geometry_data()) {
      if (data->content_as_MeshData() != nullptr) return data->content_as_MeshData();
    }
    throw std::logic_error("no mesh");
  }();
  // A FlatBuffers vector starts with its count.
  for (const void* list : std::initializer_list<const void*>{
           snapshot.bodies(), snapshot.shapes(), snapshot.joints(), snapshot.contacts(),
           snapshot.characters(), snapshot.geometry(), snapshot.geometry_data(), mesh->vertices(),
           mesh->triangles(), mesh->materials()}) {
    for (const std::uint32_t count : {std::uint32_t(saved.size()), 1U << 30, ~0U}) {
      Bytes bytes = saved;
      const auto offset = std::size_t(static_cast<const std::uint8_t*>(list) - saved.data());
      std::memcpy(&bytes[offset], &count, sizeof count);
      EXPECT_TRUE(refusal_to_load(bytes)) << offset << " " << count;
    }
  }
}

TEST(Everything, AStoredTriangleWithAMissingVertexIsRefusedByName) {
  Bytes bytes = everything_at(0).snapshot();
  for (const auto* data : *root_of<protocol::Snapshot>(bytes).geometry_data()) {
    const protocol::MeshData* mesh = data->content_as_MeshData();
    if (mesh == nullptr) continue;
    const std::uint32_t missing = mesh->vertices()->size();
    std::memcpy(&bytes[std::size_t(mesh->triangles()->Data() - bytes.data())], &missing, 4);
  }
  const auto error = refusal_to_load(bytes);
  const std::string message = error ? error->what() : "";
  EXPECT_NE(message.find("triangle"), std::string::npos) << message;
}

}  // namespace
}  // namespace reprise::mechanics
