// Mixed bodies are dropped on a level mesh, recorded and verified, and none may pass a face.
#include <gtest/gtest.h>
#include <unistd.h>

#include <filesystem>
#include <set>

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
  /// The keys of a mesh.
  std::string mesh;
  /// The lowest layer of bodies is at this height, over a rectangle of these half sides.
  double height_m, half_x_m, half_z_m;
  std::uint64_t seed = 1;
  /// Across a body.
  double least_size_m = 0.1, most_size_m = 0.6;
  int ticks = 420;
  bool continuous = true;
};

struct Landing {
  Verdict verdict;
  /// One line for each.
  std::vector<std::string> crossings;
  /// How many bodies met the level.
  std::size_t landed = 0;
};

std::filesystem::path shared_mesh(const char* name) {
  return std::filesystem::path(REPRISE_SOURCE_DIR) / ".." / "shared" / "meshes" / name;
}

/// Sheets without thickness: eight steps that lead down into a bowl.
std::string stairs_and_bowl() {
  std::string vertices, triangles;
  int count = 0;
  const auto quad = [&](V a, V b, V c, V d) {
    vertices += fill("$, $, $, $,", a, b, c, d);
    triangles +=
        fill("[$, $, $], [$, $, $],", count, count + 1, count + 2, count, count + 2, count + 3);
    count += 4;
  };
  for (int step = 0; step < 8; ++step) {
    const double x = 0.3 * step, y = 2.5 + 0.2 * step;
    quad({x, y, -1}, {x, y, 1}, {x + 0.3, y, 1}, {x + 0.3, y, -1});
    quad({x, y - 0.2, -1}, {x, y - 0.2, 1}, {x, y, 1}, {x, y, -1});
  }
  const auto bowl = [](int i, int k) { return V{0.5 * i, 0.04 * (i * i + k * k), 0.5 * k}; };
  for (int i = -8; i < 8; ++i) {
    for (int k = -8; k < 8; ++k) {
      quad(bowl(i, k), bowl(i, k + 1), bowl(i + 1, k + 1), bowl(i + 1, k));
    }
  }
  return fill(R"("vertices": [$], "triangles": [$])", vertices, triangles);
}

/// Every shape is symmetric about its origin, so a body's position is its centre of mass.
std::string scene_text(const Drop& drop) {
  Dice dice(drop.seed);
  const auto half_size = [&] { return dice.between(drop.least_size_m, drop.most_size_m) / 2; };
  std::string geometries = fill(R"({"id": $, "mesh": {$}},)", level_id, drop.mesh);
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
  const double spacing = 1.75 * drop.most_size_m;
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
  const Scene scene = Scene::from_file(shared_mesh("drop.json"), scene_text(drop));
  const FaceOracle oracle(*scene.table().geometry()->Get(0)->kind_as_Mesh());
  const std::filesystem::path path =
      std::filesystem::temp_directory_path() / fmt::format("reprise-level-{}.rpl", getpid());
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
  std::filesystem::remove(path);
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
  expect_no_tunnelling({stairs_and_bowl(), 6, 3, 3});
}

TEST(Level, WithoutSweepsSomeBodyDoes) {
  const Drop drop{stairs_and_bowl(), 20, 3, 3, 1, 0.1, 0.6, 180, false};
  EXPECT_FALSE(run(drop).crossings.empty());
}

TEST(Level, NoBodyPassesAFaceOfTheStairs) {
  if (!std::filesystem::exists(shared_mesh("stairs.obj"))) GTEST_SKIP() << "no stairs.obj";
  expect_no_tunnelling({R"("file": "stairs.obj")", 3, 1.4, 1});
}

TEST(Level, NoBodyPassesAFaceOfTheBuilding) {
  if (!std::filesystem::exists(shared_mesh("building.obj"))) GTEST_SKIP() << "no building.obj";
  expect_no_tunnelling({R"("file": "building.obj")", 9, 5, 5});
}

}  // namespace
}  // namespace reprise::mechanics
