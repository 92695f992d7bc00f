// The nodes of a four-wide AABB tree, and the searches over it. Bvh and MortonTrie are the two ways
// to build one.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

#include "geometry/work_meter.hpp"
#include "math/aabb.hpp"
#include "math/cache_warmer.hpp"
#include "math/lanes.hpp"
#include "math/prefetch.hpp"

namespace reprise {

using Float4 = Lanes<float, 4>;

inline constexpr std::uint64_t all_categories = ~std::uint64_t{0};

/// Four children, each an item or another node, in two cache lines.
struct alignas(64) AabbNode {
  /// Marks a child as an item, so items are below this.
  static constexpr Index item_bit = Index{1} << 31;
  static constexpr float infinity = std::numeric_limits<float>::infinity();

  Float4 low[3] = {infinity, infinity, infinity};
  Float4 high[3] = {-infinity, -infinity, -infinity};
  Index children[4] = {no_index, no_index, no_index, no_index};
  /// The union of the categories below each child, folded to 32 bits. An empty lane has zero, which
  /// keeps every search out of it.
  std::uint32_t categories[4] = {};

  /// Folds 64 category bits into 32. Two sets that share a bit still do so when folded.
  static std::uint32_t fold(std::uint64_t set) { return std::uint32_t(set | set >> 32); }

  Aabb box(unsigned lane) const {
    const int i = int(lane);
    return {{low[0][i], low[1][i], low[2][i]}, {high[0][i], high[1][i], high[2][i]}};
  }
  void set_box(unsigned lane, const Aabb& box) {
    for (int axis = 0; axis < 3; ++axis) {
      low[axis].set(int(lane), box.low[axis]);
      high[axis].set(int(lane), box.high[axis]);
    }
  }
  void clear(unsigned lane) {
    set_box(lane, {{infinity, infinity, infinity}, {-infinity, -infinity, -infinity}});
    children[lane] = no_index;
    categories[lane] = 0;
  }
  /// Makes the lane's box and categories those of all that `child` holds. Returns the box.
  Aabb enclose(unsigned lane, const AabbNode& child) {
    const auto least = [](Float4 v) { return min(min(v[0], v[1]), min(v[2], v[3])); };
    const auto most = [](Float4 v) { return max(max(v[0], v[1]), max(v[2], v[3])); };
    const Aabb all{{least(child.low[0]), least(child.low[1]), least(child.low[2])},
                   {most(child.high[0]), most(child.high[1]), most(child.high[2])}};
    set_box(lane, all);
    categories[lane] =
        child.categories[0] | child.categories[1] | child.categories[2] | child.categories[3];
    return all;
  }

  REPRISE_INLINE Float4::Mask meets(std::uint32_t folded_mask) const {
    Float4::RawMask each;
    __builtin_memcpy(&each, categories, sizeof(each));
    return {(each & std::int32_t(folded_mask)) != 0};
  }
  /// Bit i says that child i is not a node.
  REPRISE_INLINE unsigned item_lanes() const {
    Float4::RawMask each;
    __builtin_memcpy(&each, children, sizeof(each));
    return bits(Float4::Mask{each < 0});
  }
};

/// A segment made ready for the slab test (Kay and Kajiya, 1986) in single precision. It is
/// thickened by more than all rounding errors together, so it never misses a box that it touches.
class SlabSegment {
 public:
  /// With `half_extents`, it is the path of a box about the origin.
  REPRISE_INLINE SlabSegment(Position origin, Position translation, Position half_extents = {});

  /// The lanes that the segment meets up to the fraction `limit`, and where it enters each.
  REPRISE_INLINE Float4::Mask meets(const AabbNode& node, float limit, Float4& entry) const {
    const auto crossing = [&](std::size_t plane, Float4 origin, int axis) {
      Float4 places;
      __builtin_memcpy(&places, reinterpret_cast<const char*>(&node) + plane, sizeof places);
      return (places - origin) * inverse_[axis];
    };
    const auto enters = [&](int axis) { return crossing(near_[axis], front_[axis], axis); };
    const auto leaves = [&](int axis) { return crossing(far_[axis], back_[axis], axis); };
    entry = max(max(enters(0), enters(1)), max(enters(2), Float4(0.0F)));
    return entry <= min(min(leaves(0), leaves(1)), min(leaves(2), Float4(limit)));
  }

 private:
  /// Where its leading and its trailing face start on each axis.
  Float4 front_[3], back_[3];
  Float4 inverse_[3];
  /// The offsets in a node of the planes that it reaches first and last.
  std::size_t near_[3], far_[3];
};

REPRISE_INLINE SlabSegment::SlabSegment(Position origin, Position translation,
                                        Position half_extents) {
  // Four times the error of one rounding to float. The origin is rounded twice on its way to a
  // comparison, the half extents four times, and a fraction five.
  const Float4 rounding = 1.0F / (1 << 22);
  // A segment in the plane of a face is then inside it by so much that the slowest crossing takes
  // longer than the whole segment, and no product is zero times infinity.
  const Float4 least_thickness_m = 1e-20F;
  const Float4 least_travel_m = 1e-30F;
  const auto across = [](Position v) {
    return Float4::from_raw(Float4::Raw{float(v.x), float(v.y), float(v.z), 0});
  };
  const Float4 start = across(origin), travel = across(translation), half = across(half_extents);
  const Float4 reach = half + abs(travel);
  const Float4 thickness = half + (rounding * (abs(start) + reach + reach) + least_thickness_m);
  const Float4::Mask falls = travel <= -least_travel_m;
  const Float4 ahead = select(falls, -thickness, thickness);
  const Float4 front = start + ahead, back = start - ahead;
  const Float4 inverse = Float4(1.0F) / select(falls, travel, max(travel, least_travel_m));
#pragma GCC unroll 3
  for (int axis = 0; axis < 3; ++axis) {
    front_[axis] = front[axis];
    back_[axis] = back[axis];
    inverse_[axis] = inverse[axis];
    constexpr std::size_t low_to_high = offsetof(AabbNode, high) - offsetof(AabbNode, low);
    const std::size_t low = offsetof(AabbNode, low) + std::size_t(axis) * sizeof(Float4);
    const std::size_t turn = (bits(falls) >> axis & 1) * low_to_high;
    near_[axis] = low + turn;
    far_[axis] = low + low_to_high - turn;
  }
}

/// Searches allocate nothing and may run on many threads at once. A mask only prunes, and may let
/// more through: an item is also visited if its category matches the mask's other 32-bit half.
class AabbTree {
 public:
  /// No tree has more levels, whatever its items.
  static constexpr unsigned max_depth = 72;

  /// Calls `visit(item)` once for each item whose box overlaps `box`.
  template <class Visit>
  void search(const Aabb& box, Visit&& visit, std::uint64_t mask = all_categories,
              WorkMeter meter = {}) const;

  /// Calls `limit = visit(item)` for at least each item whose box the segment meets at a fraction
  /// up to and including the limit, roughly nearest first. Returns the last limit. It searches
  /// below the node `root`.
  template <class Visit>
  double search_segment(const SlabSegment& segment, Visit&& visit, std::uint64_t mask, double limit,
                        WorkMeter meter, Index root = 0) const;
  template <class Visit>
  REPRISE_INLINE double search_segment(Position origin, Position translation, Visit&& visit,
                                       std::uint64_t mask = all_categories, double limit = 1,
                                       Position half_extents = {}, WorkMeter meter = {}) const {
    return search_segment({origin, translation, half_extents}, visit, mask, limit, meter);
  }

  bool empty() const { return nodes_.empty(); }

  /// The root is the first, if there is any.
  REPRISE_INLINE const AabbNode* nodes() const { return nodes_.data(); }

  void warm(CacheWarmer& warmer) const { warmer.read(nodes_); }

  /// The cost of testing a node's four children against a box, and against a segment.
  static constexpr std::uint64_t box_node_cost_ns = 15, segment_node_cost_ns = 25;

  /// Writes four values, of which the first are 4 * node + lane for each lane in the set of bits.
  /// Returns how many those are.
  REPRISE_INLINE static std::size_t list_lanes(Index node, unsigned lanes, Index* places) {
    typedef Index Index4 __attribute__((vector_size(16)));
    static constexpr Index4 lists[16] = {
        {},  {0},    {1},    {0, 1},    {2},    {0, 2},    {1, 2},    {0, 1, 2},
        {3}, {0, 3}, {1, 3}, {0, 1, 3}, {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3}};
    // The baseline x86-64 has no instruction that counts bits.
    static constexpr std::uint8_t counts[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
    const Index4 list = lists[lanes] + 4 * node;
    __builtin_memcpy(places, &list, sizeof(list));
    return counts[lanes];
  }

 protected:
  std::vector<AabbNode> nodes_;
};

// Which lanes overlap cannot be predicted, so they are listed without a branch. Taking the oldest
// from the queue lets the processor test several nodes at once; taking the newest bounds its size.
template <class Visit>
void AabbTree::search(const Aabb& box, Visit&& visit, std::uint64_t mask, WorkMeter meter) const {
  constexpr std::size_t breadth = 128;
  constexpr std::size_t batch = 60;
  if (nodes_.empty()) return;

  const AabbNode* const nodes = nodes_.data();
  const auto child_at = [nodes](Index place) { return nodes[place / 4].children[place % 4]; };
  const Vector3<Float4> low = broadcast<Float4>(box.low);
  const Vector3<Float4> high = broadcast<Float4>(box.high);
  const std::uint32_t folded_mask = AabbNode::fold(mask);
  Index queue[breadth + 3 * max_depth + 8];
  Index found[batch + 4];
  std::size_t head = 0;
  std::size_t tail = 0;
  std::size_t count = 0;
  for (Index next = 0;; next = child_at(tail < breadth ? queue[head++] : queue[--tail])) {
    meter.spend(box_node_cost_ns);
    const AabbNode& node = nodes[next];
    const unsigned hits =
        bits(node.low[0] <= high.x && low.x <= node.high[0] && node.low[1] <= high.y &&
             low.y <= node.high[1] && node.low[2] <= high.z && low.z <= node.high[2] &&
             node.meets(folded_mask));
    const unsigned items = hits & node.item_lanes();
    count += list_lanes(next, items, found + count);
    tail += list_lanes(next, hits ^ items, queue + tail);
    if (head == tail || count > batch) {
      for (std::size_t i = 0; i < count; ++i) visit(child_at(found[i]) ^ AabbNode::item_bit);
      if (head == tail) return;
      count = 0;
    }
  }
}

template <class Visit>
double AabbTree::search_segment(const SlabSegment& segment, Visit&& visit, std::uint64_t mask,
                                double limit, WorkMeter meter, Index root) const {
  if (nodes_.empty()) return limit;

  // A child's entry and then its index. Floats that are not negative sort as their bits do.
  using Pending = std::uint64_t;
  const std::uint32_t folded_mask = AabbNode::fold(mask);
  const AabbNode* const nodes = nodes_.data();
  Pending stack[3 * max_depth + 1];
  Pending* top = stack;
  for (Index next = root;;) {
    if (next & AabbNode::item_bit) {
      limit = visit(next ^ AabbNode::item_bit);
    } else {
      meter.spend(segment_node_cost_ns);
      const AabbNode& node = nodes[next];
      Float4 entry;
      unsigned hits = bits(segment.meets(node, float(limit), entry) && node.meets(folded_mask));
      if (hits != 0) {
        const auto first_hit = [&] {
          const int lane = std::countr_zero(hits);
          return Pending{std::bit_cast<std::uint32_t>(entry[lane])} << 32 | node.children[lane];
        };
        // The nearest is taken at once, and the others wait with the farthest lowest.
        const Pending* const first = top;
        Pending nearest = first_hit();
        while ((hits &= hits - 1) != 0) {
          const Pending other = first_hit(), farther = other < nearest ? nearest : other;
          nearest ^= other ^ farther;
          prefetch(nodes + (Index(farther) & AabbNode::item_bit ? 0 : Index(farther)));
          Pending* place = top++;
          for (; place > first && place[-1] < farther; --place) *place = place[-1];
          *place = farther;
        }
        next = Index(nearest);
        continue;
      }
    }
    do {
      if (top == stack) return limit;
    } while (std::bit_cast<float>(std::uint32_t(*--top >> 32)) > float(limit));
    next = Index(*top);
  }
}

}  // namespace reprise
