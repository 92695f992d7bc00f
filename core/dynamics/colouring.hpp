#pragma once

#include <span>
#include <vector>

#include "dynamics/kernels.hpp"

namespace reprise {

/// Sorts a group's constraints into colours, within which no two share a dynamic body, and cuts
/// each colour into batches. A constraint's colour depends only on the earlier constraints of its
/// own bodies, so neither other islands nor the vector width change the order that a body sees.
class Colouring {
 public:
  /// The constraints name rows, of which those below `dynamic_rows` are dynamic.
  void build(std::span<const Constraint> constraints, Index dynamic_rows, const Kernels& kernels);

  std::span<const Constraint> sorted() const { return sorted_; }
  std::span<const Batch> batches() const { return batches_; }
  /// For each colour in use, where its batches end.
  std::span<const Index> colour_ends() const { return colour_ends_; }
  /// What the batches need, in QuadPairs.
  Index memory() const { return memory_; }

 private:
  struct RowColours {
    std::uint32_t taken;
    /// How many overflow colours are behind this body.
    Index overflow;
  };

  Index choose_colour(const Constraint& constraint, Index dynamic_rows);
  void cut(Index begin, Index end, const Kernels& kernels);

  std::vector<RowColours> rows_;
  /// A key is colour * kind_count + kind.
  std::vector<Index> keys_, key_ends_;
  std::vector<Constraint> sorted_;
  std::vector<Batch> batches_;
  std::vector<Index> colour_ends_;
  Index memory_ = 0;
};

}  // namespace reprise
