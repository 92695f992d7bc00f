// The bodies in id order, and the world hash over them.
//
// The order is a binary trie on the ids' bits with no single-child nodes, so its shape follows from
// the ids alone. body_hash.cpp explains the hash.
#pragma once

#include <array>
#include <span>

#include "math/function_ref.hpp"
#include "world/state/body.hpp"
#include "world/state/fnv.hpp"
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
  /// It changes no result.
  void hash_with(FnvFunction function) { fnv_ = function; }

 private:
  struct Node {
    /// Of a leaf.
    Id id = 0;
    /// A leaf's first is its body's slot.
    Index child[2] = {no_index, no_index};
    Index parent = no_index;
    Index bodies = 1, awake = 0;
    /// Of a subtree without an awake body.
    Index table = no_index;
    /// The place in `runs_` of the run that began here last.
    Index run = no_index;
    /// It is cleared when the subtree is made a part of a run.
    bool changed = true;
    /// The one bit of the id that tells the children apart. 0 in a leaf.
    Id bit = 0;
  };

  /// What some resting bodies do to a hash.
  struct Table {
    /// prime^n
    std::uint64_t power;
    /// A value of `hash_count_`.
    std::uint64_t made_at;
    /// Bit i is set once the values are known whose places have i as their lowest four bits.
    std::uint16_t families;
    std::array<std::uint64_t, 256> values;

    std::uint64_t after_run(std::uint64_t state) const {
      return (state & ~std::uint64_t{0xFF}) * power + values[state & 0xFF];
    }
  };

  /// The resting bodies between two that were awake, as a row of subtrees.
  struct Run {
    /// Its range of `run_parts_`.
    Index first_part = 0, part_count = 0;
    /// It comes before this place in `direct_slots_`.
    Index place = 0;
    Index first_node = no_index, last_node = no_index;
    Index bodies = 0;
    Index table = no_index;
  };

  template <class Visit>
  void for_each(Index node, Visit& visit) const {
    if (nodes_[node].bit == 0) {
      visit(nodes_[node].child[0]);
      return;
    }
    for (const Index child : nodes_[node].child) for_each(child, visit);
  }

  Index nearest_leaf(Id id) const;
  std::size_t hint_place(Id id) const { return std::size_t(id & (hints_.size() - 1)); }
  void add_hint(Index leaf);
  Index& link_to(Index node);
  void drop_table(Node& node);
  void recount_above(Index node);

  void list_slots(Index node, std::vector<Index>& slots) const;
  Index add_table(Index bodies);
  Index subtree_table(Index node);
  void end_run(Run& run);
  void plan_subtree(Index index, Run& run);
  void plan_hash();
  using TakeBodies = FunctionRef<void(std::span<const Index> slots)>;
  using TakeTable = FunctionRef<void(Index table, std::span<const Index> children)>;
  /// Goes in id order through the subtrees of a run, or else the children of a subtree.
  void split_parts(std::span<const Index> parts, bool of_run, const TakeBodies& direct,
                   const TakeTable& tabled);
  void fill_family(Index table, std::span<const Index> parts, bool of_run, std::uint64_t member,
                   std::span<const Body> bodies);
  std::uint64_t hash_directly(std::uint64_t state, std::span<const Index> slots,
                              std::span<const Body> bodies) const;
  std::uint64_t hash_resting(std::uint64_t state, Index table, std::span<const Index> parts,
                             bool of_run, std::span<const Body> bodies);

  Pool<Node> nodes_;
  Pool<Table> tables_;
  std::vector<Index> leaf_of_slot_;
  /// By the low bits of an id: a leaf that has them, or no_index. Where ids are dense, it spares
  /// `find` the walk from the root.
  std::vector<Index> hints_;
  Index root_ = no_index;

  /// While this is set, the next three lists say what the hash takes, in id order.
  bool planned_ = false;
  std::vector<Index> direct_slots_;
  std::vector<Run> runs_;
  std::vector<Index> run_parts_;
  /// By slot: whether it is in `direct_slots_`, where it may wake, rest and move as it likes.
  std::vector<bool> is_direct_;
  std::size_t rested_since_plan_ = 0;
  std::uint64_t hash_count_ = 0;
  FnvFunction fnv_ = fnv_function(false);
  // These are kept only for their memory.
  std::vector<Run> old_runs_;
  std::vector<Index> small_parts_slots_;
};

}  // namespace reprise
