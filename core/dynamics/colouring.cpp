#include "dynamics/colouring.hpp"

#include <bit>
#include <utility>

namespace reprise {
namespace {

constexpr Index fixed_colours = 32;

/// Contacts with static bodies take the last eight. What is solved last is solved best, and a body
/// had better sink into its neighbour, or into what pushes it, than through the floor.
constexpr std::uint32_t ground_colours = 0xFF000000;

/// For a list that is overwritten whole, and that serves groups of every size.
template <class T>
void grow_to(std::vector<T>& list, std::size_t size) {
  if (list.size() < size) list.resize(size);
}

}  // namespace

// The overflow runs in id order. Each constraint waits only for the earlier ones on its own bodies,
// which gives the same bits and still fills lanes.
Index Colouring::overflow_colour(Index row_a, Index row_b, Index dynamic_rows) {
  if (overflow_.empty()) overflow_.assign(dynamic_rows + 1, 0);
  const Index level = max(overflow_[row_a], overflow_[row_b]);
  overflow_[row_a] = overflow_[row_b] = level + 1;
  overflow_[dynamic_rows] = 0;
  grow_to(counts_, (fixed_colours + level + 1) * kind_count);
  return fixed_colours + level;
}

std::uint32_t Colouring::choose_colours(std::span<const Constraint> constraints,
                                        std::span<const Index> members, GroupRows& rows) {
  const Index dynamic_rows = rows.dynamic_count();
  taken_.assign(dynamic_rows + 1, 0);
  overflow_.clear();
  counts_.assign(fixed_colours * kind_count, 0);
  grow_to(keys_, members.size());
  std::uint32_t* const taken = taken_.data();
  const Index* const row_of = rows.by_slot().data();
  Index *key = keys_.data(), *counts = counts_.data();
  std::uint32_t used = 0;
  for (const Index member : members) {
    const Constraint& constraint = constraints[member];
    Index a = row_of[constraint.body_a], b = row_of[constraint.body_b];
    std::uint32_t allowed = ~ground_colours;
    if (max(a, b) >= dynamic_rows) {
      a = min(rows.add(constraint.body_a), dynamic_rows);
      b = min(rows.add(constraint.body_b), dynamic_rows);
      taken[dynamic_rows] = 0;
      if (a == dynamic_rows && !constraint.a_is_kinematic && is_contact(constraint.kind))
        allowed = ground_colours;
    }
    const std::uint32_t of_a = taken[a], of_b = taken[b], free = allowed & ~(of_a | of_b);
    Index colour = 0;
    if (free != 0) [[likely]] {
      const std::uint32_t lowest = free & (0 - free);
      taken[a] = of_a | lowest;
      taken[b] = of_b | lowest;
      used |= lowest;
      colour = Index(std::countr_zero(free));
    } else {
      colour = overflow_colour(a, b, dynamic_rows);
      counts = counts_.data();
    }
    ++counts[*key++ = colour * kind_count + Index(constraint.kind)];
  }
  return used;
}

// The last of `batches_` is the one to be filled next.
void Colouring::cut_run(Index* counts, ConstraintKind first, ConstraintKind last,
                        const Kernels& kernels) {
  const Index begin = batches_.back().first;
  Index end = begin;
  for (auto kind = Index(first); kind <= Index(last); ++kind)
    end += std::exchange(counts[kind], end);
  Index left = (end - begin + kernels.width - 1) / kernels.width;
  if (is_joint(first)) joint_batches_ += left;
  has_wheels_ |= first == ConstraintKind::Wheel && left > 0;
  for (auto kind = Index(first); left > 0; --left) {
    Batch& batch = batches_.back();
    while (kind < Index(last) && counts[kind + 1] <= batch.first) ++kind;
    batch.count = std::uint8_t(min(kernels.width, end - batch.first));
    batch.kind = ConstraintKind(kind);
    batch.run = std::uint8_t(min(left, 255));
    const Index lane = batch.first + kernels.width;
    const Index memory = batch.memory + kernels.batch_memory[kind];
    Batch& next = batches_.emplace_back();
    next.first = lane;
    next.memory = memory;
  }
}

void Colouring::cut_colour(Index colour, const Kernels& kernels) {
  using Kind = ConstraintKind;
  Index* counts = &counts_[colour * kind_count];
  cut_run(counts, Kind::GeneralJoint, Kind::PointJoint, kernels);
  cut_run(counts, Kind::Wheel, Kind::Wheel, kernels);
  cut_run(counts, Kind::FourPoints, Kind::OnePoint, kernels);
  colour_ends_.push_back(Index(batches().size()));
}

void Colouring::fill_spare_lanes(Index width) {
  for (const Batch& batch : batches()) {
    for (Index lane = batch.first + batch.count; lane < batch.first + width; ++lane) {
      items_[lane] = items_[batch.first];
      rows_a_[lane] = rows_a_[batch.first];
      rows_b_[lane] = rows_b_[batch.first];
    }
  }
  for (Index lane = batches_.back().first; lane < batches_.back().first + width; ++lane) {
    items_[lane] = items_[0];
    rows_a_[lane] = rows_b_[lane] = RowHandle::of(0);
  }
}

void Colouring::build(std::span<const Constraint> constraints, std::span<const Index> members,
                      GroupRows& rows, const Kernels& kernels) {
  std::uint32_t used = choose_colours(constraints, members, rows);
  batches_.assign(1, {});
  colour_ends_.clear();
  joint_batches_ = 0;
  has_wheels_ = false;
  for (; used != 0; used &= used - 1) cut_colour(Index(std::countr_zero(used)), kernels);
  for (Index colour = fixed_colours; colour * kind_count < counts_.size(); ++colour)
    cut_colour(colour, kernels);

  const Index lanes = batches_.back().first + kernels.width;
  grow_to(items_, lanes);
  grow_to(rows_a_, lanes);
  grow_to(rows_b_, lanes);
  const std::span<const Index> row_of = rows.by_slot();
  // Copying a union could change anything, for all that the compiler knows.
  ConstraintItem* const items = items_.data();
  RowHandle *const rows_a = rows_a_.data(), *const rows_b = rows_b_.data();
  Index *const cursors = counts_.data(), *const keys = keys_.data();
  bool has_restitution = false;
  for (std::size_t i = 0; i < members.size(); ++i) {
    const Constraint& constraint = constraints[members[i]];
    const Index lane = cursors[keys[i]]++;
    rows_a[lane] = RowHandle::of(row_of[constraint.body_a]);
    rows_b[lane] = RowHandle::of(row_of[constraint.body_b]);
    items[lane] = constraint.item;
    has_restitution |= constraint.has_restitution;
  }
  has_restitution_ = has_restitution;
  fill_spare_lanes(kernels.width);
}

}  // namespace reprise
