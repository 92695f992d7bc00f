// Mixed bodies are dropped on a level mesh, recorded and verified, and none may pass a face.
#include <gtest/gtest.h>

#include <filesystem>
#include <set>

#include "platform/paths.hpp"
#include "reprise/replay/recorder.hpp"
#include "reprise/replay/scene.hpp"
#include "reprise/replay/verify.hpp"
#include "scene/levels/face_oracle.hpp"

namespace reprise::mechanics {
namespace {

constexpr int dropped_bodies = 300;
constexpr int rock_kinds = 12;
constexpr Id level_id = 1000;

struct Drop {
  /// The level's OBJ file.
  std::filesystem::path mesh;
  /// The lowest layer of bodies is at this height, over a rectangle of these half sides.
  double height_m, half_x_m, half_z_m;
  std::uint64_t seed = 1;
  /// The range of the bodies' diameters.
  double min_size_m = 0.1, max_size_m = 0.6;
  int ticks = 420;
  bool continuous = true;
};

struct Landing {
  Verdict verdict;
  /// A line of text for each time that a body's centre passed through a face.
  std::vector<std::string> crossings;
  /// How many bodies met the level.
  std::size_t landed = 0;
};

std::filesystem::path fixture(const char* name) {
  return std::filesystem::path(REPRISE_SOURCE_DIR "/tests/scene/fixtures") / name;
}

std::filesystem::path public_mesh(const char* name) {
  return std::filesystem::path(REPRISE_SOURCE_DIR "/../shared/meshes") / name;
}

/// Every shape is symmetric about its origin, so a body's position is its centre of mass.
std::string scene_text(const Drop& drop) {
  Dice dice(drop.seed);
  const auto half_size = [&] { return dice.between(drop.min_size_m, drop.max_size_m) / 2; };
  std::string geometries =
      fill(R"({"id": $, "mesh": {"file": "$"}},)", level_id, drop.mesh.filename().string());
  for (int id = 1; id <= rock_kinds; ++id) {
    const double radius = half_size();
    std::string points;
    for (int i = 0; i < 8; ++i) {
      const V point = radius * unit(dice.in_cube(-1, 1));
      points += fill("$, $,", point, -1 * point);
    }
    geometries += fill(R"({"id": $, "hull": {"points": [$]}},)", id, points);
  }

  std::string bodies;
  const double spacing = 1.75 * drop.max_size_m;
  const int across = 1 + int(2 * drop.half_x_m / spacing);
  const int deep = 1 + int(2 * drop.half_z_m / spacing);
  for (int i = 0; i < dropped_bodies; ++i) {
    const V half{half_size(), half_size(), half_size()};
    const std::string shapes[] = {ball(half.x), capsule(half.x / 2, half.y), box(half),
                                  geometry(Id(1 + i / 4 % rock_kinds))};
    const int row = i / across % deep, layer = i / (across * deep);
    const V cell{i % across - (across - 1) / 2.0, double(layer), row - (deep - 1) / 2.0};
    const V position = V{0, drop.height_m, 0} + spacing * (cell + dice.in_cube(-0.2, 0.2));
    bodies += fill(R"({"id": $, "position": $, "rotation": $, "shapes": [$]},)", i + 1, position,
                   dice.rotation(), shapes[std::size_t(dice.between(0, 4))]);
  }
  bodies += fill(R"({"id": $, "type": "static", "shapes": [$]},)", level_id, geometry(level_id));
  bodies += fill(R"({"id": $, "type": "static", "position": [0, -1.1, 0], "shapes": [$]})",
                 level_id + 1, box({100, 1, 100}));
  return fill(R"({"settings": {"continuous": $}, "geometry": [$], "bodies": [$]})", drop.continuous,
              geometries, bodies);
}

Landing run(const Drop& drop) {
  const Scene scene = Scene::from_file(drop.mesh.parent_path() / "drop.json", scene_text(drop));
  const FaceOracle oracle(*scene.table().geometry()->Get(0)->kind_as_Mesh());
  const TemporaryFolder scratch;
  const std::filesystem::path path = scratch.path() / "level.rpl";
  World world = scene.make_world();
  Recorder recorder(path, world);
  world.set_observer(&recorder);

  Landing landing;
  std::set<Id> landed;
  std::vector<protocol::BodyState> before = world.bodies();
  for (int tick = 1; tick <= drop.ticks; ++tick) {
    world.step();
    std::vector<protocol::BodyState> after = world.bodies();
    for (std::size_t i = 0; i < dropped_bodies; ++i) {
      const V from = read(before[i].position()), to = read(after[i].position());
      if (from == to) continue;
      if (const auto face = oracle.crossed(from, to)) {
        landing.crossings.push_back(fill("tick $: body $ passed triangle $ from $ to $", tick,
                                         after[i].id(), int(*face), from, to));
      }
    }
    for (const protocol::EventT& event : world.events()) {
      if (event.body_b == level_id) landed.insert(event.body_a);
    }
    before = std::move(after);
  }
  world.set_observer(nullptr);
  recorder.finish(world);
  world.validate();
  landing.verdict = verify_recording(open_input(path));
  landing.landed = landed.size();
  fmt::print("seed {}, from {} m: {} met the level, {} crossings, {} ticks verified\n", drop.seed,
             drop.height_m, landing.landed, landing.crossings.size(),
             landing.verdict.ticks_matched);
  return landing;
}

void expect_no_tunnelling(const Drop& drop) {
  const Landing landing = run(drop);
  EXPECT_EQ(landing.crossings, std::vector<std::string>{});
  EXPECT_GT(landing.landed, dropped_bodies / 3U);
  EXPECT_EQ(landing.verdict.outcome, Outcome::Matched) << landing.verdict.cause;
  EXPECT_EQ(landing.verdict.ticks_matched, drop.ticks + 1U);
}

TEST(Level, NoBodyPassesAFaceOfStairsInABowl) {
  expect_no_tunnelling({fixture("bowl.obj"), 6, 3, 3});
}

TEST(Level, WithoutSweepsSomeBodyDoes) {
  const Drop drop{fixture("bowl.obj"), 20, 3, 3, 1, 0.1, 0.6, 180, false};
  EXPECT_FALSE(run(drop).crossings.empty());
}

TEST(Level, NoBodyPassesAFaceOfTheSteps) {
  expect_no_tunnelling({fixture("steps.obj"), 3, 1.4, 1});
}

TEST(Level, NoBodyPassesAFaceOfTheBarn) { expect_no_tunnelling({fixture("barn.obj"), 7, 4, 4}); }

TEST(Level, NoBodyPassesAFaceOfThePublicStairs) {
  const Drop drop{public_mesh("stairs.obj"), 3, 1.4, 1};
  if (!std::filesystem::exists(drop.mesh)) GTEST_SKIP() << "no public mesh at " << drop.mesh;
  expect_no_tunnelling(drop);
}

TEST(Level, NoBodyPassesAFaceOfThePublicBuilding) {
  const Drop drop{public_mesh("building.obj"), 9, 5, 5};
  if (!std::filesystem::exists(drop.mesh)) GTEST_SKIP() << "no public mesh at " << drop.mesh;
  expect_no_tunnelling(drop);
}

}  // namespace
}  // namespace reprise::mechanics
