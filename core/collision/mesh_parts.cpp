#include "collision/mesh_parts.hpp"

#include "collision/forest_search.hpp"
#include "collision/triangle_sieve.hpp"
#include "geometry/mesh.hpp"

namespace reprise {
namespace {

/// The costs of sifting a packet, of passing over one, and of placing a triangle.
constexpr std::uint64_t sifted_packet_cost_ns = 100, passed_packet_cost_ns = 40,
                        placed_triangle_cost_ns = 25;

/// A cast visits its triangles once this many wait. More would wait for a limit that none lowers.
constexpr std::size_t most_waiting_triangles = 8;
/// An overlap sorts this many packets at a time.
constexpr std::size_t most_waiting_packets = 32;

}  // namespace

// The shortcut's answer for one triangle mostly rules out its neighbours, so those that it leaves
// wait until it has seen them all.
void for_each_triangle_along(const Mesh& mesh, const CorePose& pose, const SweptBounds& bounds,
                             const double& limit, PartShortcut shortcut, PartVisitor visit,
                             WorkMeter meter) {
  struct Waiting {
    const TrianglePacket* packet;
    int lane;
    Real entry;
  };
  Waiting waiting[most_waiting_triangles + 3];
  std::size_t count = 0;
  PlacedCore part{{.kind = ConvexCore::Kind::Triangle}, pose};
  const auto visit_waiting = [&] {
    while (count > 0) {
      Waiting* next = waiting;
      for (std::size_t i = 1; i < count; ++i)
        next = waiting[i].entry < next->entry ? waiting + i : next;
      if (next->entry > limit) break;
      part.core.triangle = next->packet->corners_in(next->lane);
      visit(part, next->packet->triangles[next->lane]);
      *next = waiting[--count];
    }
    count = 0;
  };

  const TriangleSieve sieve(bounds, mesh.bounds);
  const auto meet = [&](Index index) {
    meter.spend(sifted_packet_cost_ns);
    const TrianglePacket& packet = mesh.packed.packets[index];
    prefetch_bytes<sizeof packet>(&packet);
    Real4 entry;
    for (unsigned lanes = sieve.may_meet(packet, limit, entry); lanes != 0; lanes &= lanes - 1) {
      const int lane = std::countr_zero(lanes);
      if (entry[lane] > limit) continue;
      meter.spend(placed_triangle_cost_ns);
      part.core.triangle = packet.corners_in(lane);
      if (!shortcut(part, packet.triangles[lane])) waiting[count++] = {&packet, lane, entry[lane]};
    }
    if (count >= most_waiting_triangles) visit_waiting();
    return limit;
  };
  const Region start = bounds.region();
  search_forest<1>({&mesh.packed.bvh}, {start.centre, bounds.path(), start.half_extents},
                   all_categories, limit, meet, meter);
  visit_waiting();
}

// Packets are in the order of their first triangles, so the first overlap rules out most others.
Index first_triangle_overlapped(const Mesh& mesh, const CorePose& pose, const SweptBounds& bounds,
                                FunctionRef<bool(const PlacedCore&)> overlaps, WorkMeter meter) {
  const TrianglePacket* const packets = mesh.packed.packets.data();
  Index waiting[most_waiting_packets];
  std::size_t count = 0;
  Index first = no_index;
  const auto test_waiting = [&] {
    const TriangleSieve sieve(bounds, mesh.bounds);
    PlacedCore part{{.kind = ConvexCore::Kind::Triangle}, pose};
    Index from = 0;
    for (std::size_t tested = 0; tested < count; ++tested) {
      // Those below `from` wrap around, and so come last.
      Index skipped = no_index;
      for (std::size_t i = 0; i < count; ++i) skipped = min(skipped, waiting[i] - from);
      const TrianglePacket& packet = packets[from + skipped];
      from += skipped + 1;
      if (packet.triangles[0] > first) break;
      meter.spend(sifted_packet_cost_ns);
      for (unsigned lanes = sieve.may_overlap(packet); lanes != 0; lanes &= lanes - 1) {
        const int lane = std::countr_zero(lanes);
        if (packet.triangles[lane] > first) break;
        meter.spend(placed_triangle_cost_ns);
        part.core.triangle = packet.corners_in(lane);
        if (overlaps(part)) first = packet.triangles[lane];
      }
    }
    count = 0;
  };
  mesh.packed.bvh.search(
      box_around(bounds.region()),
      [&](Index index) {
        meter.spend(passed_packet_cost_ns);
        prefetch_bytes<sizeof(TrianglePacket)>(packets + index);
        waiting[count++] = index;
        if (count == most_waiting_packets) test_waiting();
      },
      all_categories, meter);
  if (count > 0) test_waiting();
  return first;
}

}  // namespace reprise
