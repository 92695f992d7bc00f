#include "geometry/triangle_packets.hpp"

#include <algorithm>

#include "geometry/mesh.hpp"

namespace reprise {

PackedTriangles pack_triangles(const Mesh& mesh) {
  std::vector<std::array<Index, 4>> groups;
  for (std::vector<Index> pending{0}; !pending.empty();) {
    const AabbNode& node = mesh.bvh.nodes()[pending.back()];
    pending.pop_back();
    std::array<Index, 4> group{no_index, no_index, no_index, no_index};
    for (std::size_t lane = 0; lane < 4; ++lane) {
      const Index child = node.children[lane];
      if (!(child & AabbNode::item_bit)) {
        pending.push_back(child);
      } else if (child != no_index) {
        group[lane] = child ^ AabbNode::item_bit;
      }
    }
    std::ranges::sort(group);
    if (group[0] != no_index) groups.push_back(group);
  }
  std::ranges::sort(groups, {}, [](const auto& group) { return group[0]; });

  PackedTriangles packed;
  packed.packets.resize(groups.size());
  std::vector<Bvh::Item> items(groups.size());
  for (Index i = 0; i < groups.size(); ++i) {
    TrianglePacket& packet = packed.packets[i];
    std::ranges::copy(groups[i], packet.triangles);
    Vec3 low = mesh.vertices[mesh.triangles[packet.triangles[0]][0]], high = low;
    for (int lane = 0; lane < 4; ++lane) {
      const Index triangle = packet.triangles[packet.triangles[lane] == no_index ? 0 : lane];
      for (std::size_t corner = 0; corner < 3; ++corner) {
        const Vec3 vertex = mesh.vertices[mesh.triangles[triangle][corner]];
        for (int axis = 0; axis < 3; ++axis) packet.corners[corner][axis].set(lane, vertex[axis]);
        low = min_each(low, vertex);
        high = max_each(high, vertex);
      }
    }
    items[i] = {{convert<float>(low), convert<float>(high)}, i};
  }
  packed.bvh.build(items);
  packed.bvh.freeze();
  return packed;
}

}  // namespace reprise
