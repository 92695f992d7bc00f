#include "collision/contacts/near_triangles.hpp"

#include "collision/contacts/wide_search.hpp"

namespace reprise::inline REPRISE_CONTACT_ISA {
namespace {

/// Triangles are searched for this far around the shape, which caps the clearance that a call can
/// report. A wider search would find more triangles on every call, to skip only a few calls.
constexpr Real mesh_lookahead_m = Real(0.06);

/// Lists up to this long are sorted by counting, which needs no branch.
constexpr int most_counted_triangles = 16;

#if defined(__AVX2__)
/// Few shapes have more in their box.
constexpr std::size_t usual_triangles = 32;

/// For each set of four lanes, the order that moves them to the front.
constexpr __v4si lanes_to_front[16] = {{},     {0},       {1},       {0, 1},      {2},    {0, 2},
                                       {1, 2}, {0, 1, 2}, {3},       {0, 3},      {1, 3}, {0, 1, 3},
                                       {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3}};

/// Writes the values whose lanes are in the set, and up to four in all. Returns how many count.
REPRISE_INLINE std::size_t append_lanes(__m128 values, unsigned lanes, std::uint32_t* list) {
  const __m128 packed = _mm_permutevar_ps(values, __m128i(lanes_to_front[lanes]));
  __builtin_memcpy(list, &packed, sizeof(packed));
  return std::size_t(__builtin_popcount(lanes));
}

/// As AabbTree::search, with a node's 24 bounds in three vectors. An empty lane's box meets none.
REPRISE_INLINE std::size_t list_triangles_in(const Bvh& tree, const Aabb& box,
                                             MeshScratch& scratch) {
  using Float8 = Lanes<float, 8>;
  const auto both = [](float first, float second) REPRISE_EACH_LANE {
    return Float8::from_raw(_mm256_set_m128(_mm_set1_ps(second), _mm_set1_ps(first)));
  };
  const Float8 high_xy = both(box.high.x, box.high.y), low_yz = both(box.low.y, box.low.z);
  const Float8 mixed = both(box.high.z, -box.low.x), signs = both(1, -1);
  const __m128 item_bits = _mm_castsi128_ps(_mm_set1_epi32(std::int32_t(AabbNode::item_bit)));
  const AabbNode* const nodes = tree.nodes();
  constexpr std::size_t breadth = 128;
  std::uint32_t queue[breadth + 3 * AabbTree::max_depth + 8];
  std::size_t head = 0, tail = 0, count = 0, room = 0;
  std::uint32_t* found = nullptr;
  for (Index next = 0;; next = tail < breadth ? queue[head++] : queue[--tail]) {
    if (count + 4 > room) [[unlikely]] {
      room = count + usual_triangles;
      found = scratch.room_for_triangles(room);
    }
    const auto* bounds = reinterpret_cast<const float*>(nodes + next);
    const unsigned halves =
        bits(Float8::load(bounds) <= high_xy && signs * Float8::load(bounds + 8) <= mixed &&
             low_yz <= Float8::load(bounds + 16));
    const unsigned hits = halves & halves >> 4U;
    const __m128 children = _mm_load_ps(reinterpret_cast<const float*>(nodes[next].children));
    const unsigned items = hits & unsigned(_mm_movemask_ps(children));
    count += append_lanes(_mm_andnot_ps(item_bits, children), items, found + count);
    tail += append_lanes(children, hits ^ items, queue + tail);
    if (head == tail) return count;
  }
}
#else
/// Lists the triangles whose boxes overlap `box` in the scratch memory, and counts them.
std::size_t list_triangles_in(const Bvh& tree, const Aabb& box, MeshScratch& scratch) {
  std::size_t count = 0;
  tree.search(box, [&](Index index) {
    scratch.room_for_triangles(count + 1)[count] = index;
    ++count;
  });
  return count;
}
#endif

/// A distance that a capsule is at least from each triangle, by its plane and its sides together.
/// It is `unreachable` for those that face against `one_way`.
REPRISE_INLINE RealN triangle_clearances(const MeshView& view, const std::uint32_t* indices,
                                         const CoreSegment& core, Vec3 one_way) {
  const Mesh& mesh = view.mesh();
  const VecN origin = broadcast<RealN>(view.origin());
  const auto corner = [&](std::size_t i) REPRISE_EACH_LANE {
    const auto row = [&](int lane) REPRISE_EACH_LANE {
      return row_of(mesh.vertices[mesh.triangles[indices[lane]][i]]);
    };
    return gather_rows(row).vector() - origin;
  };
  const VecN a = corner(0), b = corner(1), c = corner(2);
  const VecN front = gather_rows([&](int lane) REPRISE_EACH_LANE {
                       return row_of(mesh.normals[indices[lane]]);
                     }).vector();

  const RealN zero(0);
  const VecN start = broadcast<RealN>(core.start);
  const VecN end = broadcast<RealN>(core.start + core.direction);
  const RealN start_height = dot(front, start - a), end_height = dot(front, end - a);
  const RealN above = select(dot(front, broadcast<RealN>(view.centre()) - a) >= zero,
                             min(start_height, end_height), -max(start_height, end_height));
  const auto beyond = [&](const VecN& tail, const VecN& head) REPRISE_EACH_LANE {
    const VecN outward = unit_outward(head - tail, front);
    return min(dot(outward, start - tail), dot(outward, end - tail));
  };
  const RealN beside = max(max(beyond(a, b), beyond(b, c)), max(beyond(c, a), zero));
  const RealN over = max(above, zero);
  const RealN apart = sqrt(over * over + beside * beside) - RealN(core.radius);
  if (one_way == Vec3{}) return apart;
  return select(dot(broadcast<RealN>(one_way), front) > zero, apart, RealN(unreachable));
}

/// The indices are distinct, and there is room for `most_counted_triangles`.
void sort_by_counting(std::uint32_t* indices, int count) {
  typedef std::int32_t Indices __attribute__((vector_size(4 * most_counted_triangles / 2)));
  Indices own[2], places[2] = {};
  __builtin_memcpy(own, indices, sizeof(own));
  for (int i = 0; i < count; ++i) {
    // The sign of the difference, since a comparison this wide would be split into scalars.
    places[0] -= (std::int32_t(indices[i]) - own[0]) >> 31;
    places[1] -= (std::int32_t(indices[i]) - own[1]) >> 31;
  }
  std::uint32_t values[most_counted_triangles], ranks[most_counted_triangles];
  __builtin_memcpy(values, own, sizeof(own));
  __builtin_memcpy(ranks, places, sizeof(places));
  for (int i = 0; i < count; ++i) indices[ranks[i]] = values[i];
}

}  // namespace

NearTriangles find_near_triangles(const MeshView& view, const Aabb& bounds,
                                  const CoreSegment& around, Vec3 one_way, MeshScratch& scratch) {
  const Aabb box =
      translate(inflate(bounds, float(mesh_lookahead_m)), convert<double>(view.origin()));
  const std::size_t found = list_triangles_in(view.mesh().bvh, box, scratch);
  if (found == 0) return {{}, mesh_lookahead_m};
  std::uint32_t* indices = scratch.room_for_triangles(found + most_counted_triangles);
  // Spare lanes repeat the last.
  const std::uint32_t last = indices[found - 1];
  for (std::size_t lane = 0; lane < contact_width; ++lane) indices[found + lane] = last;

  RealN clearances(mesh_lookahead_m);
  std::size_t count = 0;
  for (std::size_t first = 0; first < found; first += contact_width) {
    const int lanes = int(min(found - first, contact_width));
    const RealN apart = triangle_clearances(view, indices + first, around, one_way);
    const MaskN near = apart <= RealN(contact_margin_m);
    clearances = min(clearances, select(near, clearances, apart));
    for (unsigned left = bits(near) & ((1U << lanes) - 1); left != 0; left &= left - 1)
      indices[count++] = indices[first + std::size_t(__builtin_ctz(left))];
  }
  if (count > most_counted_triangles) {
    scratch.sort_triangles(count);
  } else if (count > 1) {
    sort_by_counting(indices, int(count));
  }
  return {{indices, count}, -greatest_value(-clearances)};
}

}  // namespace reprise::inline REPRISE_CONTACT_ISA
