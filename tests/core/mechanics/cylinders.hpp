// Round cylinders, and level ground of every kind for them to stand and roll on.
#pragma once

#include <functional>

#include "core/mechanics/lab.hpp"

namespace reprise::mechanics {

/// Turns a cylinder's axis from y to z, so that it rolls along x.
inline Q on_its_side() { return turn({1, 0, 0}, pi / 2); }

enum class Floor { Box, Mesh, HeightField, Compound };
inline constexpr Floor floors[] = {Floor::Box, Floor::Mesh, Floor::HeightField, Floor::Compound};

inline std::string name_of(Floor floor) {
  const char* const names[] = {"box", "mesh", "height field", "compound"};
  return names[int(floor)];
}

/// A height field of `columns` by `rows` cells, as static body `ground`.
inline void add_field(Lab& lab, V corner, int columns, int rows, double cell,
                      const std::function<double(double x, double z)>& height) {
  std::string heights;
  for (int j = 0; j <= rows; ++j) {
    for (int i = 0; i <= columns; ++i)
      heights += fill("$,", height(corner.x + i * cell, corner.z + j * cell));
  }
  lab.apply(fill(R"({"create_geometry": {"id": 1, "height_field": {"columns": $, "rows": $,
                     "cell_size_x": $, "cell_size_z": $, "heights": [$]}}})",
                 columns + 1, rows + 1, cell, cell, heights));
  lab.add_static(ground, corner, geometry(1));
}

/// Ground at y = 0, from x = -4 to `length` and for `side` to each side. It has a seam along z = 0.
inline void add_floor(Lab& lab, Floor floor, double length = 4, double side = 4) {
  if (floor == Floor::Box) return lab.add_static(ground, {0, -1, 0}, box({length + 4, 1, side}));
  if (floor == Floor::HeightField) {
    const double cell = length > 100 ? 4 : 0.5;
    return add_field(lab, {-4, 0, -side}, int((length + 4) / cell) + 1, int(2 * side / cell), cell,
                     [](double, double) { return 0.0; });
  }
  // The mesh's tiles share no vertex.
  const double half = side / 2;
  std::string vertices, triangles, children;
  for (int i = 0; i / 2 < int(std::ceil(length / 2)) + 2; ++i) {
    const int column = i / 2;
    const V middle{2.0 * column - 3, 0, i % 2 == 0 ? -half : half};
    for (const V corner : {V{-1, 0, -half}, V{-1, 0, half}, V{1, 0, half}, V{1, 0, -half}})
      vertices += fill("$,", middle + corner);
    triangles +=
        fill("[$, $, $], [$, $, $],", 4 * i, 4 * i + 1, 4 * i + 2, 4 * i, 4 * i + 2, 4 * i + 3);
    children += box({1, 0.5, half}, fill(R"("position": $)", middle - V{0, 0.5, 0})) + ",";
  }
  lab.apply(fill(R"({"create_geometry": {"id": 1, $}})",
                 floor == Floor::Mesh
                     ? fill(R"("mesh": {"vertices": [$], "triangles": [$]})", vertices, triangles)
                     : fill(R"("compound": {"children": [$]})", children)));
  lab.add_static(ground, {}, geometry(1));
}

}  // namespace reprise::mechanics
