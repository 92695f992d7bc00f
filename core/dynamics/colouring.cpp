#include "dynamics/colouring.hpp"

#include <bit>
#include <utility>

namespace reprise {
namespace {

constexpr Index fixed_colours = 32;

/// Contacts with static bodies take the last eight. What is solved last is solved best, and a body
/// had better sink into its neighbour, or into what pushes it, than through the floor.
constexpr std::uint32_t ground_colours = 0xFF000000;

}  // namespace

Index Colouring::choose_colour(const Constraint& constraint, Index dynamic_rows) {
  RowColours unused{};
  const bool dynamic_a = constraint.body_a < dynamic_rows;
  RowColours& a = dynamic_a ? rows_[constraint.body_a] : unused;
  RowColours& b = constraint.body_b < dynamic_rows ? rows_[constraint.body_b] : unused;
  const bool ground = !dynamic_a && !constraint.a_is_kinematic && is_contact(constraint.kind);
  const std::uint32_t free = (ground ? ground_colours : ~ground_colours) & ~(a.taken | b.taken);
  if (free != 0) {
    const auto colour = Index(std::countr_zero(free));
    a.taken |= 1U << colour;
    b.taken |= 1U << colour;
    return colour;
  }
  // The overflow runs in id order. Each constraint waits only for the earlier ones on its own
  // bodies, which gives the same bits and still fills lanes.
  const Index level = max(a.overflow, b.overflow);
  a.overflow = b.overflow = level + 1;
  return fixed_colours + level;
}

void Colouring::cut(Index begin, Index end, const Kernels& kernels) {
  for (Index first = begin; first < end; first += kernels.width) {
    const ConstraintKind kind = sorted_[first].kind;
    batches_.push_back({first, memory_, std::uint8_t(min(kernels.width, end - first)), kind});
    memory_ += kernels.batch_memory[Index(kind)];
  }
}

void Colouring::build(std::span<const Constraint> constraints, Index dynamic_rows,
                      const Kernels& kernels) {
  rows_.assign(dynamic_rows, {});
  keys_.resize(constraints.size());
  key_ends_.assign(fixed_colours * kind_count, 0);
  for (std::size_t i = 0; i < constraints.size(); ++i) {
    const Index colour = choose_colour(constraints[i], dynamic_rows);
    keys_[i] = colour * kind_count + Index(constraints[i].kind);
    if (keys_[i] >= key_ends_.size()) key_ends_.resize((colour + 1) * kind_count);
    ++key_ends_[keys_[i]];
  }

  Index total = 0;
  for (Index& entry : key_ends_) total += std::exchange(entry, total);
  sorted_.resize(constraints.size());
  for (std::size_t i = 0; i < constraints.size(); ++i) {
    sorted_[key_ends_[keys_[i]]++] = constraints[i];
  }

  batches_.clear();
  colour_ends_.clear();
  memory_ = 0;
  Index begin = 0;
  for (std::size_t key = 0; key < key_ends_.size(); key += kind_count) {
    const Index joints_end = key_ends_[key + Index(ConstraintKind::PointJoint)];
    const Index wheels_end = key_ends_[key + Index(ConstraintKind::Wheel)];
    const Index end = key_ends_[key + kind_count - 1];
    if (begin == end) continue;
    cut(begin, joints_end, kernels);
    cut(joints_end, wheels_end, kernels);
    cut(wheels_end, end, kernels);
    colour_ends_.push_back(Index(batches_.size()));
    begin = end;
  }
}

}  // namespace reprise
