#include "collision/morton_trie.hpp"

#include <bit>
#include <cassert>

namespace reprise {
namespace {

/// Cells of 1/16 m tell all but the smallest bodies apart, and 36 bits of them span the world.
constexpr double trie_cells_per_m = 16;
constexpr unsigned trie_half_bits = 18;
static_assert(1 + 3 * trie_half_bits + 16 <= AabbTree::max_depth, "a level for each digit in use");

std::uint64_t trie_cell(float low, float high) {
  constexpr auto last_cell = double((std::uint64_t{1} << 2 * trie_half_bits) - 1);
  // Scenes are built about the origin. A third of the way along, it is far from the walls of the
  // cells of every size.
  return std::uint64_t(
      clamp(0.5 * trie_cells_per_m * (double(low) + double(high)) + last_cell / 3, 0, last_cell));
}

/// Moves bit i of the lowest 18 to bit 3 i.
std::uint64_t spread_bits(std::uint64_t x) {
  x &= (1U << trie_half_bits) - 1;
  x = (x | x << 32) & 0x001f00000000ffff;
  x = (x | x << 16) & 0x001f0000ff0000ff;
  x = (x | x << 8) & 0x100f00f00f00f00f;
  x = (x | x << 4) & 0x10c30c30c30c30c3;
  return (x | x << 2) & 0x1249249249249249;
}

std::uint64_t morton_code(std::uint64_t x, std::uint64_t y, std::uint64_t z) {
  return spread_bits(x) << 2 | spread_bits(z) << 1 | spread_bits(y);
}

unsigned digit_at(const std::array<std::uint64_t, 3>& key, unsigned digit) {
  return unsigned(key[digit / 32] >> (62 - 2 * (digit % 32))) & 3;
}

unsigned first_different_digit(const std::array<std::uint64_t, 3>& a,
                               const std::array<std::uint64_t, 3>& b) {
  const unsigned word = a[0] != b[0] ? 0 : a[1] != b[1] ? 1 : 2;
  return 32 * word + unsigned(std::countl_zero(a[word] ^ b[word])) / 2;
}

}  // namespace

MortonTrie::Key MortonTrie::make_key(Index item, const Aabb& box) {
  // Boxes are split by size at the root (props, buildings, districts and terrain). Otherwise each
  // large box would swell a whole path of nodes among the small ones.
  const Vector3<float> sides = box.high - box.low;
  const float side_m = max(sides.x, max(sides.y, sides.z));
  const std::uint64_t size_class = side_m < 8 ? 0 : side_m < 64 ? 1 : side_m < 512 ? 2 : 3;
  const std::uint64_t x = trie_cell(box.low.x, box.high.x);
  const std::uint64_t y = trie_cell(box.low.y, box.high.y);
  const std::uint64_t z = trie_cell(box.low.z, box.high.z);
  return {
      size_class << 62 | morton_code(x >> trie_half_bits, y >> trie_half_bits, z >> trie_half_bits),
      morton_code(x, y, z), item};
}

Index MortonTrie::make_node(const Branch& branch) {
  if (first_free_ == no_index) {
    nodes_.emplace_back();
    branches_.push_back(branch);
    return Index(nodes_.size() - 1);
  }
  const Index node = first_free_;
  first_free_ = branches_[node].parent;
  nodes_[node] = AabbNode();
  branches_[node] = branch;
  return node;
}

void MortonTrie::copy_lane(Index from, Index to) {
  const AabbNode& source = nodes_[from / 4];
  AabbNode& target = nodes_[to / 4];
  const Index child = source.children[from % 4];
  target.set_box(to % 4, source.box(from % 4));
  target.children[to % 4] = child;
  target.categories[to % 4] = source.categories[from % 4];
  if (!(child & AabbNode::item_bit)) branches_[child].parent = to;
}

void MortonTrie::refit_above(Index node) {
  while (node != 0) {
    const Index lane = branches_[node].parent % 4;
    const Index parent = branches_[node].parent / 4;
    const Aabb old_box = nodes_[parent].box(lane);
    const std::uint32_t old_categories = nodes_[parent].categories[lane];
    const Aabb box = nodes_[parent].enclose(lane, nodes_[node]);
    if (box.low == old_box.low && box.high == old_box.high &&
        nodes_[parent].categories[lane] == old_categories) {
      return;
    }
    node = parent;
  }
}

void MortonTrie::insert(Index item, const Aabb& box, std::uint64_t category) {
  assert(item < AabbNode::item_bit - 1);
  if (nodes_.empty()) make_node({{}, 0, no_index});
  const Key key = make_key(item, box);
  Index node = 0;
  unsigned lane = digit_at(key, 0);
  while (nodes_[node].children[lane] != no_index) {
    const Index child = nodes_[node].children[lane];
    const bool is_item = (child & AabbNode::item_bit) != 0;
    assert(child != (item | AabbNode::item_bit));
    const Key other = is_item ? make_key(child ^ AabbNode::item_bit, nodes_[node].box(lane))
                              : branches_[child].prefix;
    const unsigned digit = first_different_digit(key, other);
    if (is_item || digit < branches_[child].digit) {
      const Index fork = make_node({key, digit, 4 * node + lane});
      copy_lane(4 * node + lane, 4 * fork + digit_at(other, digit));
      nodes_[node].children[lane] = fork;
    }
    node = nodes_[node].children[lane];
    lane = digit_at(key, branches_[node].digit);
  }
  nodes_[node].set_box(lane, box);
  nodes_[node].children[lane] = item | AabbNode::item_bit;
  nodes_[node].categories[lane] = AabbNode::fold(category);
  refit_above(node);
}

void MortonTrie::remove(Index item, const Aabb& box) {
  const Key key = make_key(item, box);
  Index node = 0;
  unsigned lane = digit_at(key, 0);
  while (!(nodes_[node].children[lane] & AabbNode::item_bit)) {
    node = nodes_[node].children[lane];
    lane = digit_at(key, branches_[node].digit);
  }
  assert(nodes_[node].children[lane] == (item | AabbNode::item_bit));
  nodes_[node].clear(lane);

  unsigned taken = 0;
  for (unsigned i = 0; i < 4; ++i) taken |= unsigned(nodes_[node].children[i] != no_index) << i;
  if (node != 0 && std::has_single_bit(taken)) {
    const Index parent = branches_[node].parent;
    copy_lane(4 * node + unsigned(std::countr_zero(taken)), parent);
    branches_[node].parent = first_free_;
    first_free_ = node;
    node = parent / 4;
  }
  refit_above(node);
}

}  // namespace reprise
