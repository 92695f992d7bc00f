#include "world/state/body_order.hpp"

#include "world/state/fnv.hpp"

namespace reprise {
namespace {

/// A smaller run is hashed directly: its 2 kB table would cost more in cache than it saves.
constexpr Index least_bodies_per_table = 8;

constexpr std::size_t pose_bytes = sizeof(Position) + sizeof(Quat);
constexpr std::size_t velocity_bytes = 2 * sizeof(Vec3);
static_assert(offsetof(RigidBody, rotation) == offsetof(RigidBody, position) + sizeof(Position));
static_assert(offsetof(RigidBody, angular_velocity) ==
              offsetof(RigidBody, linear_velocity) + sizeof(Vec3));

const unsigned char* bytes_at(const RigidBody& body, std::size_t offset) {
  return reinterpret_cast<const unsigned char*>(&body) + offset;
}

std::uint64_t prime_power(std::uint64_t exponent) {
  std::uint64_t result = 1;
  for (std::uint64_t base = fnv_prime; exponent > 0; exponent /= 2, base *= base) {
    if (exponent % 2 == 1) result *= base;
  }
  return result;
}

}  // namespace

Index BodyOrder::nearest_leaf(Id id) const {
  Index node = root_;
  while (nodes_[node].bit != 0) node = nodes_[node].child[(id & nodes_[node].bit) != 0 ? 1 : 0];
  return node;
}

Index BodyOrder::find(Id id) const {
  if (root_ == no_index) return no_index;
  const Node& leaf = nodes_[nearest_leaf(id)];
  return leaf.id == id ? leaf.child[0] : no_index;
}

Index& BodyOrder::link_to(Index node) {
  if (node == root_) return root_;
  Node& parent = nodes_[nodes_[node].parent];
  return parent.child[parent.child[0] == node ? 0 : 1];
}

void BodyOrder::drop_table(Node& node) {
  if (node.table != no_index) tables_.remove(std::exchange(node.table, no_index));
}

void BodyOrder::recount_above(Index node) {
  while ((node = nodes_[node].parent) != no_index) {
    Node& branch = nodes_[node];
    const Node &left = nodes_[branch.child[0]], &right = nodes_[branch.child[1]];
    branch.bodies = left.bodies + right.bodies;
    branch.awake = left.awake + right.awake;
    drop_table(branch);
  }
}

void BodyOrder::insert(Id id, Index slot) {
  const Index leaf = nodes_.add({.id = id, .child = {slot, no_index}});
  if (slot >= leaf_of_slot_.size()) leaf_of_slot_.resize(slot + 1);
  leaf_of_slot_[slot] = leaf;
  if (root_ == no_index) {
    root_ = leaf;
    return;
  }
  Index sibling = nearest_leaf(id);
  const Id bit = std::bit_floor(id ^ nodes_[sibling].id);
  while (sibling != root_ && nodes_[nodes_[sibling].parent].bit < bit) {
    sibling = nodes_[sibling].parent;
  }
  const bool right = (id & bit) != 0;
  const Index branch = nodes_.add({.child = {right ? sibling : leaf, right ? leaf : sibling},
                                   .parent = nodes_[sibling].parent,
                                   .bit = bit});
  link_to(sibling) = branch;
  nodes_[sibling].parent = nodes_[leaf].parent = branch;
  recount_above(leaf);
}

void BodyOrder::erase(Index slot) {
  const Index leaf = leaf_of_slot_[slot], branch = nodes_[leaf].parent;
  nodes_.remove(leaf);
  if (branch == no_index) {
    root_ = no_index;
    return;
  }
  const Index sibling = nodes_[branch].child[nodes_[branch].child[0] == leaf ? 1 : 0];
  link_to(branch) = sibling;
  nodes_[sibling].parent = nodes_[branch].parent;
  drop_table(nodes_[branch]);
  nodes_.remove(branch);
  recount_above(sibling);
}

void BodyOrder::update(Index slot, bool awake) {
  nodes_[leaf_of_slot_[slot]].awake = awake ? 1 : 0;
  recount_above(leaf_of_slot_[slot]);
}

void BodyOrder::hash_four(Index index, FourHashes& states, std::span<const Body> bodies) const {
  const Node& node = nodes_[index];
  if (node.bit == 0) {
    const unsigned char* bytes = bytes_at(bodies[node.child[0]], offsetof(RigidBody, position));
    auto [a, b, c, d] = states;
    for (std::size_t i = 0; i < pose_bytes; ++i) {
      a = (a ^ bytes[i]) * fnv_prime;
      b = (b ^ bytes[i]) * fnv_prime;
      c = (c ^ bytes[i]) * fnv_prime;
      d = (d ^ bytes[i]) * fnv_prime;
    }
    states = {a, b, c, d};
    return;
  }
  // A subtree that slept on while a neighbour was awake has a table of its own by now.
  if (node.table != no_index) {
    const Table& table = tables_[node.table];
    bool known = true;
    for (const std::uint64_t state : states) known = known && table.filled[state & 0xFF];
    if (known) {
      for (std::uint64_t& state : states) {
        state = (state & ~std::uint64_t{0xFF}) * table.power + table.values[state & 0xFF];
      }
      return;
    }
  }
  for (const Index child : node.child) hash_four(child, states, bodies);
}

void BodyOrder::fill(Index index, std::size_t low, std::span<const Body> bodies) {
  Table& table = tables_[nodes_[index].table];
  FourHashes lows{low, low, low, low};
  for (std::size_t found = 1, other = 0; found < lows.size() && other < 256; ++other) {
    if (other != low && !table.filled[other]) lows[found++] = other;
  }
  FourHashes states = lows;
  for (const Index child : nodes_[index].child) hash_four(child, states, bodies);
  for (std::size_t i = 0; i < lows.size(); ++i) {
    table.values[lows[i]] = states[i];
    table.filled.set(lows[i]);
  }
}

std::uint64_t BodyOrder::hash(Index index, std::uint64_t state, std::span<const Body> bodies) {
  Node& node = nodes_[index];
  if (node.bit == 0) {
    const Body& body = bodies[node.child[0]];
    state = fnv1a(state, bytes_at(body, offsetof(RigidBody, position)), pose_bytes);
    if (!body.awake) return state;
    return fnv1a(state, bytes_at(body, offsetof(RigidBody, linear_velocity)), velocity_bytes);
  }
  if (node.awake > 0 || node.bodies < least_bodies_per_table) {
    return hash(node.child[1], hash(node.child[0], state, bodies), bodies);
  }
  if (node.table == no_index)
    node.table = tables_.add({.power = prime_power(node.bodies * pose_bytes)});
  const std::size_t low = state & 0xFF;
  if (!tables_[node.table].filled[low]) fill(index, low, bodies);
  return (state - low) * tables_[node.table].power + tables_[node.table].values[low];
}

std::uint64_t BodyOrder::hash(std::span<const Body> bodies) {
  return root_ == no_index ? fnv_offset_basis : hash(root_, fnv_offset_basis, bodies);
}

}  // namespace reprise
