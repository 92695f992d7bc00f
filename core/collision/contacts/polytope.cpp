#include "collision/polytope.hpp"

namespace reprise::inline REPRISE_CONTACT_ISA {
namespace {

constexpr std::array<std::uint16_t, 24> box_face_vertices{1, 3, 7, 5, 0, 4, 6, 2, 2, 6, 7, 3,
                                                          0, 1, 5, 4, 4, 5, 7, 6, 0, 2, 3, 1};

/// Four along each axis, all running toward its positive side.
constexpr std::array<HullEdge, 12> box_edges{{{0, 1, 3, 5},
                                              {2, 3, 5, 2},
                                              {4, 5, 4, 3},
                                              {6, 7, 2, 4},
                                              {0, 2, 5, 1},
                                              {1, 3, 0, 5},
                                              {4, 6, 1, 4},
                                              {5, 7, 4, 0},
                                              {0, 4, 1, 3},
                                              {1, 5, 3, 0},
                                              {2, 6, 2, 1},
                                              {3, 7, 0, 2}}};

constexpr std::array<Vec3, 6> box_normals{
    {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}};

constexpr Vec3 unit_box_vertex(int index) {
  return {Real((index & 1) != 0 ? 1 : -1), Real((index & 2) != 0 ? 1 : -1),
          Real((index & 4) != 0 ? 1 : -1)};
}

/// Elements `first` to `first + 3`.
template <class Element>
constexpr Vector3<Real4> four_vectors(int first, Element element) {
  return four_vectors(element(first), element(first + 1), element(first + 2), element(first + 3));
}

constexpr HullEdgeLanes unit_box_edges(int first) {
  const auto tail = [](int i) { return unit_box_vertex(box_edges[i].tail); };
  return {four_vectors(first, tail),
          four_vectors(first, [&](int i) { return unit_box_vertex(box_edges[i].head) - tail(i); }),
          four_vectors(first, [](int i) { return box_normals[box_edges[i].left]; }),
          four_vectors(first, [](int i) { return box_normals[box_edges[i].right]; })};
}

constexpr Vec3 padded_box_normal(int index) { return box_normals[min(index, 5)]; }

constexpr std::array unit_box_vertex_lanes{four_vectors(0, unit_box_vertex),
                                           four_vectors(4, unit_box_vertex)};
constexpr std::array box_normal_lanes{four_vectors(0, padded_box_normal),
                                      four_vectors(4, padded_box_normal)};
constexpr std::array unit_box_edge_lanes{unit_box_edges(0), unit_box_edges(4), unit_box_edges(8)};

}  // namespace

Polytope view_box(Vec3 half, BoxPolytope& room) {
  const Vector3<Real4> scale = broadcast<Real4>(half);
#pragma GCC unroll 8
  for (int i = 0; i < 8; ++i) room.vertices[i] = multiply(unit_box_vertex(i), half);
#pragma GCC unroll 6
  for (int i = 0; i < 6; ++i) {
    room.faces[i] = {box_normals[i], half[i / 2], static_cast<std::uint16_t>(4 * i), 4};
  }
  for (int i = 0; i < 2; ++i) room.vertex_lanes[i] = multiply(unit_box_vertex_lanes[i], scale);
  room.offset_lanes = {Real4::from_raw(Real4::Raw{half.x, half.x, half.y, half.y}), scale.z};
  for (int i = 0; i < 3; ++i) {
    const HullEdgeLanes& unit = unit_box_edge_lanes[i];
    room.edge_lanes[i] = {multiply(unit.tail, scale), multiply(unit.direction, scale),
                          unit.left_normal, unit.right_normal};
  }
  return {.vertices = room.vertices.data(),
          .face_vertices = box_face_vertices.data(),
          .faces = room.faces.data(),
          .edges = box_edges.data(),
          .vertex_lanes = room.vertex_lanes.data(),
          .normal_lanes = box_normal_lanes.data(),
          .offset_lanes = room.offset_lanes.data(),
          .edge_lanes = room.edge_lanes.data(),
          .vertex_count = 8,
          .face_count = 6,
          .edge_count = 12,
          .centroid = {},
          .outer_radius = length(half)};
}

}  // namespace reprise::inline REPRISE_CONTACT_ISA
