#include "collision/contacts/edge_pairs.hpp"

#include "collision/contacts/wide_search.hpp"
#include "collision/core_segment.hpp"

namespace reprise::inline REPRISE_CONTACT_ISA {
namespace {

[[gnu::noinline]] void gather_edges(const Polytope& shape, const EdgeList& list, int first,
                                    EdgeForm<RealN>& edges) {
  const LaneItems lanes(list.items + first, list.count - first);
  const auto vertex = [&](std::uint16_t HullEdge::* end) REPRISE_EACH_LANE {
    return lanes.rows([&](int i) { return row_of(shape.vertices[shape.edges[i].*end]); }).vector();
  };
  const auto normal = [&](std::uint16_t HullEdge::* side) REPRISE_EACH_LANE {
    return lanes.load([&](int i) { return shape.faces + shape.edges[i].*side; }).vector();
  };
  const VecN tail = vertex(&HullEdge::tail);
  edges = {tail, vertex(&HullEdge::head) - tail, normal(&HullEdge::left), normal(&HullEdge::right)};
}

/// The first pair for which `measure(some of a, one of b)` is greatest.
template <class Measure>
REPRISE_INLINE EdgeAxis best_edge_pair(const EdgePairs& pairs, Measure measure) {
  const EdgeList &of_a = pairs.of_a, &of_b = pairs.of_b;
  EdgeAxis best;
  if (of_a.count == 0) return best;
  EdgeForm<RealN> edges_a[(max_polytope_edges + contact_width - 1) / contact_width], edges_b;
  for (int first = 0; first < of_a.count; first += contact_width)
    gather_edges(pairs.a, of_a, first, edges_a[first / contact_width]);
  for (int k = 0; k < of_b.count; ++k) {
    const int lane_b = k % contact_width;
    if (lane_b == 0) {
      gather_edges(pairs.b, of_b, k, edges_b);
      const Matrix3<RealN> turn = alike(edges_b.tail, pairs.b_in_a.rotation);
      edges_b = {turn * edges_b.tail + broadcast<RealN>(pairs.b_in_a.position),
                 turn * edges_b.direction, turn * edges_b.left_normal, turn * edges_b.right_normal};
    }
    const EdgeForm<RealN> edge_b = broadcast_edge<RealN>(
        {vector_in_lane(edges_b.tail, lane_b), vector_in_lane(edges_b.direction, lane_b),
         vector_in_lane(edges_b.left_normal, lane_b),
         vector_in_lane(edges_b.right_normal, lane_b)});
    for (int first = 0; first < of_a.count; first += contact_width) {
      const RealN all = measure(edges_a[unsigned(first) / contact_width], edge_b);
      if (!any(all > RealN(best.separation))) continue;
      // Four at a time, so that the same zero wins a tie of 0 and -0 at any width.
      for (int group = 0; group < contact_width / 4; ++group) {
        const Real4 values = four_of(all, group), top = spread_max(values);
        const int place = first + 4 * group + __builtin_ctz(bits(values >= top) | 8U);
        if (top[0] > best.separation)
          best = {of_a.items[min(place, of_a.count - 1)], of_b.items[k], top[0]};
      }
    }
  }
  return best;
}

}  // namespace

void list_edges_facing(const Polytope& shape, Vec3 witness, Real floor, EdgeList& list) {
  typedef std::uint16_t Four __attribute__((vector_size(8)));
  static constexpr Four lanes_in[16] = {
      {},  {0},    {1},    {0, 1},    {2},    {0, 2},    {1, 2},    {0, 1, 2},
      {3}, {0, 3}, {1, 3}, {0, 1, 3}, {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3}};
  static constexpr std::uint8_t count_in[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
  const Vector3<Real4> point = broadcast<Real4>(witness);
  const HullEdgeLanes* const groups = shape.edge_lanes;
  const int edge_count = shape.edge_count;
  int count = 0;
  Four first{};
  for (int i = 0; 4 * i < edge_count; ++i, first += 4) {
    const Vector3<Real4> offset = point - groups[i].tail;
    const Real4 height =
        max(dot(groups[i].left_normal, offset), dot(groups[i].right_normal, offset));
    const unsigned facing = bits(height >= Real4(floor));
    const Four items = first + lanes_in[facing];
    __builtin_memcpy(list.items + count, &items, sizeof(items));
    count += count_in[facing];
  }
  while (count > 0 && list.items[count - 1] >= edge_count) --count;
  list.count = count;
}

EdgeAxis most_separated_edge_pair(const EdgePairs& pairs) {
  return best_edge_pair(
      pairs, [](const auto& a, const auto& b) REPRISE_EACH_LANE { return edge_separations(a, b); });
}

EdgeAxis nearest_edge_pair(const EdgePairs& pairs) {
  return best_edge_pair(pairs, [](const auto& a, const auto& b) REPRISE_EACH_LANE {
    return -length_squared(segment_approach(a.tail, a.direction, b.tail, b.direction).gap);
  });
}

}  // namespace reprise::inline REPRISE_CONTACT_ISA
