// The bodies in id order, and the world hash over them.
//
// The order is a binary trie on the ids' bits with no single-child nodes, so its shape follows from
// the ids alone. FNV-1a is serial, but a run of n unchanged bytes can be skipped exactly: with
// low = h & 0xff, fnv(h, run) = (h - low) * prime^n + fnv(low, run). So each largest subtree
// without an awake body keeps a table of fnv(low, run), filled on demand, and costs one lookup.
#pragma once

#include <array>
#include <bitset>
#include <span>

#include "math/cache_warmer.hpp"
#include "world/state/body.hpp"
#include "world/state/pool.hpp"

namespace reprise {

class BodyOrder {
 public:
  /// The body's slot, or no_index.
  Index find(Id id) const;
  /// The body starts out not awake.
  void insert(Id id, Index slot);
  /// The body must not be awake.
  void erase(Index slot);
  /// Must follow each change of `awake`, and each move of a body that is not awake.
  void update(Index slot, bool awake);

  /// Calls visit(slot) in ascending id order.
  template <class Visit>
  void for_each(Visit visit) const {
    if (root_ != no_index) for_each(root_, visit);
  }

  std::uint64_t hash(std::span<const Body> bodies);
  void warm(CacheWarmer& warmer) const { warmer.read(nodes_.slots()); }

 private:
  struct Node {
    /// Of a leaf.
    Id id = 0;
    /// A leaf's first is its body's slot.
    Index child[2] = {no_index, no_index};
    Index parent = no_index;
    Index bodies = 1, awake = 0;
    Index table = no_index;
    /// The one bit of the id that tells the children apart. 0 in a leaf.
    Id bit = 0;
  };

  struct Table {
    /// prime^n
    std::uint64_t power;
    std::bitset<256> filled;
    std::array<std::uint64_t, 256> values;
  };

  /// The multiplier is idle three cycles in four, so four hashes cost what one does.
  using FourHashes = std::array<std::uint64_t, 4>;

  template <class Visit>
  void for_each(Index node, Visit& visit) const {
    if (nodes_[node].bit == 0) {
      visit(nodes_[node].child[0]);
      return;
    }
    for (const Index child : nodes_[node].child) for_each(child, visit);
  }

  Index nearest_leaf(Id id) const;
  Index& link_to(Index node);
  void drop_table(Node& node);
  void recount_above(Index node);
  std::uint64_t hash(Index node, std::uint64_t state, std::span<const Body> bodies);
  void fill(Index node, std::size_t low, std::span<const Body> bodies);
  void hash_four(Index node, FourHashes& states, std::span<const Body> bodies) const;

  Pool<Node> nodes_;
  Pool<Table> tables_;
  std::vector<Index> leaf_of_slot_;
  Index root_ = no_index;
};

}  // namespace reprise
