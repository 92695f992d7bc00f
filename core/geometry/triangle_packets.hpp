// A mesh's triangles again, laid out for queries. A query lands anywhere in a level and finds
// nothing in the cache, so it gets the corners of four triangles in one read, where the mesh's own
// tree takes three that wait for each other: a node, the indices and the vertices.
#pragma once

#include <array>
#include <vector>

#include "geometry/bvh.hpp"

namespace reprise {

struct Mesh;

/// Up to four triangles that lie together, one in each lane.
struct alignas(32) TrianglePacket {
  /// By corner, then by axis.
  Real4 corners[3][3];
  /// They rise. A lane that is not used has no_index, and the corners of the first.
  Index triangles[4];

  REPRISE_INLINE Vector3<Real4> corner(int i) const {
    return {corners[i][0], corners[i][1], corners[i][2]};
  }
  /// As Mesh::corners gives them.
  REPRISE_INLINE std::array<Position, 3> corners_in(int lane) const {
    const auto one = [&](int i) {
      return Position{corners[i][0][lane], corners[i][1][lane], corners[i][2][lane]};
    };
    return {one(0), one(1), one(2)};
  }
  /// Bit i says that lane i is used.
  REPRISE_INLINE unsigned used_lanes() const {
    Float4::RawMask each;
    __builtin_memcpy(&each, triangles, sizeof(each));
    return bits(Float4::Mask{each >= 0});
  }
};

struct PackedTriangles {
  /// In the order of their first triangles.
  std::vector<TrianglePacket> packets;
  /// Its items are indices of packets.
  Bvh bvh;
};

/// Makes a packet of the triangles in each node of the mesh's tree.
PackedTriangles pack_triangles(const Mesh& mesh);

/// More than rounding can move a point of the box in a dozen operations on floats, when it is
/// measured from `origin` together with lengths of up to `reach`.
REPRISE_INLINE double packet_error_m(const Aabb& box, Position origin, Position reach) {
  constexpr double error_per_m = 1.5e-6;
  const Position size =
      max_each(abs(convert<double>(box.low) - origin), abs(convert<double>(box.high) - origin)) +
      abs(origin) + abs(reach);
  return error_per_m * (size.x + size.y + size.z);
}

}  // namespace reprise
