// Geometry as JSON, and the worlds and colliders that it makes.
#pragma once

#include <gmock/gmock.h>

#include <functional>

#include "core/mechanics/notation.hpp"
#include "reprise/protocol/json.hpp"
#include "reprise/world.hpp"
#include "support/refusal.hpp"
#include "world/commands/geometry_definitions.hpp"

namespace reprise::mechanics {

/// Lists `item(i)` for i from 0, without brackets.
inline std::string each(int count, const std::function<Text(int)>& item) {
  std::string text;
  for (int i = 0; i < count; ++i) text += item(i).value + ", ";
  return text;
}

/// `kind` is a key and its value, such as `"cone": {...}`.
inline SharedGeometry built(const std::string& kind) {
  const Bytes bytes = from_json<protocol::GeometryDef>(fill(R"({"id": 1, $})", kind));
  return read_geometry(*flatbuffers::GetSizePrefixedRoot<protocol::GeometryDef>(bytes.data()))
      .geometry;
}

/// Geometry 1 is of `kind`. Gravity is 10 and sleep is off.
inline World world_with(const std::string& kind, const std::string& bodies) {
  const Bytes bytes =
      from_json<protocol::Scene>(fill(R"({"settings": {"gravity": [0, -10, 0], "sleep": false},
               "geometry": [{"id": 1, $}], "bodies": [$]})",
                                      kind, bodies));
  return World::from_scene(*flatbuffers::GetSizePrefixedRoot<protocol::Scene>(bytes.data()));
}

/// The geometry is static body 1.
inline World world_on(const std::string& kind, const std::string& bodies = "") {
  return world_with(kind, R"({"id": 1, "type": "static", "shapes": [{"geometry": 1}]}, )" + bodies);
}

inline std::string body_at(int id, V position, const std::string& shape, V velocity = {},
                           const std::string& more = "") {
  return fill(R"({"id": $, "position": $, "shapes": [$], "linear_velocity": $, $}, )", id, position,
              shape, velocity, more);
}

inline void run_for(World& world, int ticks) {
  for (int i = 0; i < ticks; ++i) world.step();
  world.validate();
}

inline V position_of(const World& world, Id id) { return read(world.body(id).value().position()); }

// Three level floors at y = 0 of `side` by `side` cells, from the origin along x and z. Cell i has
// the material i % materials.

inline std::string level_field(int side, double cell, int materials = 1,
                               const std::string& more = "") {
  return fill(R"("height_field": {"columns": $, "rows": $, "cell_size_x": $, "cell_size_z": $,
                                  "heights": [$], "materials": [$], $})",
              side + 1, side + 1, cell, cell, each((side + 1) * (side + 1), [](int) { return 0; }),
              each(side * side, [&](int i) { return i % materials; }), more);
}

inline V grid_point(int index, int columns, double cell) {
  const int row = index / columns;
  return {cell * (index % columns), 0, cell * row};
}

inline std::string level_mesh(int side, double cell, int materials = 1) {
  const int n = side + 1;
  const auto two_triangles = [&](int i) {
    const int k = i / side * n + i % side;
    return fill("[$, $, $], [$, $, $]", k, k + n + 1, k + 1, k, k + n, k + n + 1);
  };
  return fill(R"("mesh": {"vertices": [$], "triangles": [$], "materials": [$]})",
              each(n * n, [&](int i) { return grid_point(i, n, cell); }),
              each(side * side, two_triangles),
              each(2 * side * side, [&](int i) { return i / 2 % materials; }));
}

inline std::string level_compound(int side, double cell, int materials = 1) {
  const V half{cell / 2, 0.25, cell / 2};
  const auto tile = [&](int i) {
    const V centre = grid_point(i, side, cell) + V{half.x, -half.y, half.z};
    return box(half, fill(R"("position": $, "material": $)", centre, i % materials));
  };
  return fill(R"("compound": {"children": [$]})", each(side * side, tile));
}

/// The four kinds of child in turn. Each is also a shape.
inline std::string random_part(Dice& dice, int i, const std::string& more) {
  if (i % 4 == 0) return ball(dice.between(0.1, 0.5), more);
  if (i % 4 == 1) return box(dice.in_cube(0.1, 0.5), more);
  if (i % 4 == 2) return capsule(0.2, dice.between(0.1, 0.5), more);
  return fill(R"({"hull": {"points": [$]}, $})",
              each(12, [&](int) { return dice.in_cube(-0.5, 0.5); }), more);
}

/// Within a cube of `reach` around the origin. Child i has the material i % 5.
inline std::string rubble(Dice& dice, int count, double reach) {
  const auto child = [&](int i) {
    const V position = dice.in_cube(-reach, reach);
    return random_part(
        dice, i,
        fill(R"("position": $, "rotation": $, "material": $)", position, dice.rotation(), i % 5));
  };
  return fill(R"("compound": {"children": [$]})", each(count, child));
}

inline Position wide(V v) { return {v.x, v.y, v.z}; }
inline Vec3 narrow(V v) { return convert<Real>(wide(v)); }
inline Quat narrow(Q q) { return {Real(q.v.x), Real(q.v.y), Real(q.v.z), Real(q.w)}; }
inline V plain(Vec3 v) { return {v.x, v.y, v.z}; }
inline Q plain(Quat q) { return unit(Q{{q.x, q.y, q.z}, q.w}); }

}  // namespace reprise::mechanics
