#include "world/state/body_order.hpp"

namespace reprise {

Index BodyOrder::nearest_leaf(Id id) const {
  Index node = root_;
  while (nodes_[node].bit != 0) node = nodes_[node].child[(id & nodes_[node].bit) != 0 ? 1 : 0];
  return node;
}

Index BodyOrder::find(Id id) const {
  if (root_ == no_index) return no_index;
  const Index hint = hints_[hint_place(id)];
  const Node& leaf = nodes_[hint != no_index && nodes_[hint].id == id ? hint : nearest_leaf(id)];
  return leaf.id == id ? leaf.child[0] : no_index;
}

void BodyOrder::add_hint(Index leaf) {
  if (hints_.size() < leaf_of_slot_.size()) {
    const std::vector<Index> old =
        std::exchange(hints_, std::vector(std::bit_ceil(leaf_of_slot_.size()), no_index));
    for (const Index known : old) {
      if (known != no_index) hints_[hint_place(nodes_[known].id)] = known;
    }
  }
  hints_[hint_place(nodes_[leaf].id)] = leaf;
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
    branch.changed = true;
    drop_table(branch);
  }
}

void BodyOrder::insert(Id id, Index slot) {
  const Index leaf = nodes_.add({.id = id, .child = {slot, no_index}});
  if (slot >= leaf_of_slot_.size()) leaf_of_slot_.resize(slot + 1);
  leaf_of_slot_[slot] = leaf;
  add_hint(leaf);
  is_direct_.resize(leaf_of_slot_.size());
  // A body that wakes or falls asleep then allocates nothing but tables.
  direct_slots_.reserve(leaf_of_slot_.capacity());
  run_parts_.reserve(leaf_of_slot_.capacity());
  planned_ = false;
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
  if (Index& hint = hints_[hint_place(nodes_[leaf].id)]; hint == leaf) hint = no_index;
  nodes_.remove(leaf);
  planned_ = false;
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
  Node& leaf = nodes_[leaf_of_slot_[slot]];
  if (awake && leaf.awake == 1) return;
  leaf.awake = awake ? 1 : 0;
  leaf.changed = true;
  if (!is_direct_[slot]) planned_ = false;
  if (!awake) ++rested_since_plan_;
  recount_above(leaf_of_slot_[slot]);
}

}  // namespace reprise
