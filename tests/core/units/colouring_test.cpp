#include "dynamics/colouring.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <set>

namespace reprise {
namespace {

constexpr Index dynamic_rows = 60;

/// Constraints, each of which is known by the patch that it points to. A row from `dynamic_rows` on
/// is static.
class Graph {
 public:
  void link(Index a, Index b, ConstraintKind kind = ConstraintKind::OnePoint) {
    constraints_.push_back({{.patch = &patches_.at(constraints_.size())}, a, b, kind, false});
  }

  /// The colour of each constraint. Checks the batches on the way.
  std::vector<Index> colours(Index width) const {
    Kernels kernels{.width = width};
    for (Index kind = 0; kind < kind_count; ++kind) kernels.batch_memory[kind] = 10 - kind;
    Colouring colouring;
    colouring.build(constraints_, dynamic_rows, kernels);

    std::vector<Index> result(constraints_.size(), no_index);
    Index colour = 0, next_batch = 0, next = 0, memory = 0;
    for (const Index end : colouring.colour_ends()) {
      std::set<Index> rows;
      for (; next_batch < end; ++next_batch) {
        const Batch& batch = colouring.batches()[next_batch];
        EXPECT_TRUE(batch.first == next && batch.count >= 1 && batch.count <= width);
        EXPECT_EQ(batch.memory, memory);
        next += batch.count;
        memory += kernels.batch_memory[Index(batch.kind)];
        for (const Constraint& each : colouring.sorted().subspan(batch.first, batch.count)) {
          EXPECT_TRUE(each.kind >= batch.kind && is_joint(each.kind) == is_joint(batch.kind) &&
                      is_contact(each.kind) == is_contact(batch.kind));
          for (const Index row : {each.body_a, each.body_b}) {
            EXPECT_TRUE(row >= dynamic_rows || rows.insert(row).second) << "row " << row;
          }
          result[std::size_t(each.patch - patches_.data())] = colour;
        }
      }
      ++colour;
    }
    EXPECT_EQ(next, constraints_.size());
    EXPECT_EQ(memory, colouring.memory());
    EXPECT_EQ(std::ranges::count(result, no_index), 0);
    return result;
  }

 private:
  std::vector<Patch> patches_ = std::vector<Patch>(2000);
  std::vector<Constraint> constraints_;
};

TEST(Colouring, NoColourHasABodyTwiceAndTheWidthChangesNoColour) {
  std::mt19937_64 bits(1);
  for (const int count : {0, 1, 100, 2000}) {
    Graph graph;
    for (int i = 0; i < count; ++i) {
      const auto a = Index(bits() % (dynamic_rows + 10)), b = Index(bits() % dynamic_rows);
      if (a != b) graph.link(a, b, ConstraintKind(bits() % kind_count));
    }
    EXPECT_EQ(graph.colours(4), graph.colours(8));
  }
}

TEST(Colouring, AStaticBodyTakesNoColour) {
  Graph graph;
  for (Index row = 0; row < dynamic_rows; ++row) graph.link(dynamic_rows, row);
  EXPECT_EQ(graph.colours(8), std::vector<Index>(dynamic_rows, 0));
}

TEST(Colouring, TheOverflowKeepsItsOrderAndStillSharesColoursBetweenBodies) {
  Graph graph;
  for (int i = 0; i < 200; ++i) {
    graph.link(0, 1);
    graph.link(2, 3);
  }
  const std::vector<Index> colours = graph.colours(8);
  for (Index i = 0; i < colours.size(); ++i) ASSERT_EQ(colours[i], i / 2);
}

TEST(Colouring, TheGroundIsSolvedAfterNeighbours) {
  Graph graph;
  graph.link(dynamic_rows, 0);
  graph.link(0, 1);
  EXPECT_EQ(graph.colours(4), (std::vector<Index>{1, 0}));
}

}  // namespace
}  // namespace reprise
