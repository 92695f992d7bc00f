#include "scene/obj.hpp"

#include <array>
#include <cmath>
#include <map>
#include <random>

#include "protocol/refusal.hpp"
#include "reprise/limits.hpp"
#include "reprise/replay/file.hpp"

namespace reprise {
namespace {

using Corners = std::array<std::uint32_t, 3>;
using Outline = std::vector<std::array<int, 2>>;

const char* const square_vertices = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n";

std::vector<Corners> triangles_of(const std::string& text) {
  std::vector<Corners> triangles;
  for (const protocol::Triangle& t : parse_obj(text).triangles) {
    triangles.push_back({t.a(), t.b(), t.c()});
  }
  return triangles;
}

/// Checks the split of an outline from each starting corner, in each plane and both windings. If
/// the triangles' unsigned areas add up to the outline's, and each winds as it does, they tile it.
void expect_tiling(const Outline& outline) {
  const std::size_t count = outline.size();
  const auto cross = [&](std::size_t a, std::size_t b) {
    return outline[a][0] * outline[b][1] - outline[a][1] * outline[b][0];
  };
  int outline_area = 0;
  for (std::size_t i = 0; i < count; ++i) outline_area += cross(i, (i + 1) % count);

  for (std::size_t trial = 0; trial < 2 * count; ++trial) {
    const bool reversed = trial >= count;
    std::string text;
    for (const auto& [u, v] : outline) {
      std::array<int, 3> point = {u, v, 7};
      std::rotate(point.begin(), point.begin() + static_cast<int>(trial % 3), point.end());
      text += "v";
      for (const int coordinate : point) text += " " + std::to_string(coordinate);
      text += "\n";
    }
    text += "f";
    for (std::size_t i = 0; i < count; ++i) {
      text += " " + std::to_string(1 + (trial + (reversed ? count - i : i)) % count);
    }
    int total = 0;
    for (const auto& [a, b, c] : triangles_of(text)) {
      const int area = (cross(a, b) + cross(b, c) + cross(c, a)) * (reversed ? -1 : 1);
      ASSERT_GT(area, 0) << text;
      total += area;
    }
    ASSERT_EQ(total, outline_area) << text;
  }
}

TEST(Obj, CoordinatesAreTheNearestDoubles) {
  const auto mesh = parse_obj("v 0.1 +2.675e-3 -0.0 1\nv .5 3. 1 0.2 0.2 0.2\nv 0 1 0\nf 1 2 3");
  EXPECT_EQ(mesh.vertices.at(0).x(), 0.1);
  EXPECT_EQ(mesh.vertices.at(0).y(), 2.675e-3);
  EXPECT_TRUE(std::signbit(mesh.vertices.at(0).z()));
  EXPECT_EQ(mesh.vertices.at(1).x(), 0.5);
  EXPECT_EQ(mesh.vertices.at(1).y(), 3);
}

TEST(Obj, AQuadIsTheSameFanHoweverItIsWritten) {
  const std::string vertices = square_vertices;
  const std::string plain = vertices + "f 1 2 3 4\n";
  std::string utf16 = "\xff\xfe";
  for (const char c : plain) utf16 += {c, '\0'};
  for (const std::string& text :
       {plain, utf16, "\xef\xbb\xbf" + plain + "\x1a", vertices + "f -4 -3 -2 -1\nv 9 9 9",
        vertices + "vt 0 0\nvn 0 0 1\nf 1/1 2/1/1 3//1 4", vertices + "\tF 1 2 \\\r\n 3 4# c\r\n",
        "mtllib missing.mtl\n# C:\\\nusemtl caf\xe9\ns off\nl 1 2\n" + plain,
        "f 1 2 3 4\r" + vertices, vertices + "f 1 2 2 3 4 1"}) {
    EXPECT_EQ(triangles_of(text), (std::vector<Corners>{{0, 1, 2}, {0, 2, 3}})) << text;
  }
}

TEST(Obj, ObjectsJoinIntoOneMesh) {
  const std::string object = std::string("o part\n") + square_vertices + "g side\nf -4 -3 -2\n";
  EXPECT_EQ(triangles_of(object + object), (std::vector<Corners>{{0, 1, 2}, {4, 5, 6}}));
}

TEST(Obj, FacesWithNoAreaAreLeftOut) {
  const std::string flat =
      std::string(square_vertices) + "v 2 0 0\nf 1 1 1\nf 1 2\nf 1 2 5\nf 1 2 5 2\n";
  EXPECT_EQ(triangles_of(flat + "f 2 3 4"), (std::vector<Corners>{{1, 2, 3}}));
  EXPECT_THAT([&] { parse_obj(flat); }, is_refused(ErrorCode::InvalidValue, "", "no face"));
  EXPECT_THAT([&] { parse_obj(""); }, is_refused(ErrorCode::InvalidValue, "", "no face"));
}

TEST(Obj, ConcaveFacesAreTiledExactly) {
  const Outline dart = {{0, 0}, {4, 2}, {0, 4}, {1, 2}};
  const Outline steps = {{0, 0}, {3, 0}, {3, 3}, {2, 3}, {2, 2}, {1, 2}, {1, 1}, {0, 1}};
  const Outline straight_runs = {{0, 0}, {1, 0}, {2, 0}, {3, 0}, {2, 1}, {1, 2}, {0, 3}, {0, 1}};
  const Outline keyhole = {{0, 0}, {6, 0}, {6, 6}, {0, 6}, {0, 0},
                           {2, 2}, {2, 4}, {4, 4}, {4, 2}, {2, 2}};
  for (const Outline& outline : {dart, steps, straight_runs, keyhole}) expect_tiling(outline);
}

TEST(Obj, RandomCombsAreTiledExactly) {
  std::mt19937_64 random(6);
  for (int trial = 0; trial < 150; ++trial) {
    // Small whole coordinates put many corners exactly on each other's lines.
    const int width = 2 + trial % 7;
    Outline lower;
    Outline upper;
    for (int x = 0; x <= width; ++x) {
      lower.push_back({x, static_cast<int>(random() % 4)});
      upper.push_back({x, lower.back()[1] + 1 + static_cast<int>(random() % 3)});
    }
    lower.insert(lower.end(), upper.rbegin(), upper.rend());
    ASSERT_NO_FATAL_FAILURE(expect_tiling(lower));
  }
}

TEST(Obj, AFaceThatCrossesItselfStillGivesTriangles) {
  EXPECT_EQ(triangles_of(std::string(square_vertices) + "f 1 3 2 4").size(), 2U);
}

TEST(Obj, ABadLineIsRefusedByNumber) {
  std::string huge_face = "f";
  for (std::size_t i = 0; i <= limits::max_obj_face_corners; ++i) huge_face += " 1";
  const std::tuple<std::string, ErrorCode, std::string> cases[] = {
      {"v 1 2", ErrorCode::Malformed, "a vertex needs 3"},
      {"v 1 2 x", ErrorCode::Malformed, R"("x" is not a finite number)"},
      {"v 1,5 2 3", ErrorCode::Malformed, R"("1,5" is not a finite number; write a decimal)"},
      {"v nan 2 3", ErrorCode::Malformed, R"("nan" is not)"},
      {"v 1e999 2 3", ErrorCode::Malformed, R"("1e999" is not)"},
      {"v 1e6 2 3", ErrorCode::InvalidValue, R"("1e6" is more than 100000 m)"},
      {"f 1", ErrorCode::Malformed, "a face needs 3"},
      {"f 0 1 2", ErrorCode::InvalidValue, "vertices count from 1"},
      {"f 1 2 5", ErrorCode::InvalidValue, "there is no vertex 5"},
      {"f 1 2 -5", ErrorCode::InvalidValue, "there is no vertex -5"},
      {"f 1 2 3.5", ErrorCode::Malformed, R"("3.5" is not a vertex index)"},
      {"f 1 2 4294967299", ErrorCode::Malformed, R"("4294967299" is not)"},
      {"v1 2 3", ErrorCode::Malformed, R"("v1" is not an OBJ statement)"},
      {"surf 0 1 0 1 1 2 3 4", ErrorCode::InvalidValue, "free-form"},
      {huge_face, ErrorCode::LimitExceeded, "more than 4096 corners"}};
  for (const auto& [line, code, words] : cases) {
    const std::string text = square_vertices + ("f 1 2 \\\r\n3\r\n" + line + "\nf 1 2 3\n");
    EXPECT_THAT([&] { parse_obj(text); }, is_refused(code, "", "line 7: " + words));
  }
}

void expect_closed_surface(const std::filesystem::path& path, std::size_t vertices) {
  const auto triangles = triangles_of(read_file_as_string(path, limits::max_obj_bytes));
  // By Euler's formula, a closed surface without holes has 2 V - 4 triangles.
  EXPECT_EQ(triangles.size(), 2 * vertices - 4);
  std::map<std::pair<std::uint32_t, std::uint32_t>, int> edges;
  for (const Corners& corners : triangles) {
    for (std::size_t i = 0; i < 3; ++i) ++edges[{corners[i], corners[(i + 1) % 3]}];
  }
  for (const auto& [edge, uses] : edges) {
    EXPECT_EQ(uses, 1);
    EXPECT_TRUE(edges.contains({edge.second, edge.first}));
  }
}

TEST(Obj, TheStepsAreAClosedSurface) {
  expect_closed_surface(REPRISE_SOURCE_DIR "/tests/scene/fixtures/steps.obj", 28);
}

TEST(Obj, ThePublicStairsAreAClosedSurface) {
  const std::filesystem::path path = REPRISE_SOURCE_DIR "/../shared/meshes/stairs.obj";
  if (!std::filesystem::exists(path)) GTEST_SKIP() << "no public mesh at " << path;
  expect_closed_surface(path, 24);
}

}  // namespace
}  // namespace reprise
