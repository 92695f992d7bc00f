#pragma once

#include <span>
#include <vector>

#include "dynamics/group_rows.hpp"
#include "dynamics/kernels.hpp"

namespace reprise {

/// Sorts a group's constraints into colours, within which no two share a dynamic body, and cuts
/// each colour into batches. A constraint's colour depends only on the earlier constraints of its
/// own bodies, so neither other islands nor the vector width change the order that a body sees.
class Colouring {
 public:
  /// Takes those of `constraints` that `members` lists, and adds the rows that they lack.
  void build(std::span<const Constraint> constraints, std::span<const Index> members,
             GroupRows& rows, const Kernels& kernels);

  /// These four are as in GroupData, but the span leaves out the batch at the end.
  const ConstraintItem* items() const { return items_.data(); }
  const RowHandle* rows_a() const { return rows_a_.data(); }
  const RowHandle* rows_b() const { return rows_b_.data(); }
  std::span<const Batch> batches() const { return {batches_.data(), batches_.size() - 1}; }
  /// For each colour in use, where its batches end.
  std::span<const Index> colour_ends() const { return colour_ends_; }
  /// What the batches need, in QuadPairs.
  Index memory() const { return batches_.back().memory; }

  Index joint_batches() const { return joint_batches_; }
  bool has_wheels() const { return has_wheels_; }
  bool has_restitution() const { return has_restitution_; }

 private:
  /// Fills `keys_` and `counts_`, and gives a bit for each of the fixed colours that is in use.
  std::uint32_t choose_colours(std::span<const Constraint> constraints,
                               std::span<const Index> members, GroupRows& rows);
  Index overflow_colour(Index row_a, Index row_b, Index dynamic_rows);
  void cut_colour(Index colour, const Kernels& kernels);
  void cut_run(Index* counts, ConstraintKind first, ConstraintKind last, const Kernels& kernels);
  void fill_spare_lanes(Index width);

  /// By dynamic row: a bit for each fixed colour that it has, and how many overflow colours are
  /// behind it. One more entry, which is cleared for each use, stands for all other rows.
  std::vector<std::uint32_t> taken_;
  std::vector<Index> overflow_;
  /// By member. A key is colour * kind_count + kind.
  std::vector<Index> keys_;
  /// By key: first the number of constraints, and then the lane where the next goes.
  std::vector<Index> counts_;

  std::vector<ConstraintItem> items_;
  std::vector<RowHandle> rows_a_, rows_b_;
  std::vector<Batch> batches_;
  std::vector<Index> colour_ends_;
  Index joint_batches_ = 0;
  bool has_wheels_ = false, has_restitution_ = false;
};

}  // namespace reprise
