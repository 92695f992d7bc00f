#include "dynamics/colouring.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>
#include <random>
#include <set>
#include <utility>

namespace reprise {
namespace {

constexpr Index dynamic_rows = 60;

bool are_alike(ConstraintKind a, ConstraintKind b) {
  return is_joint(a) == is_joint(b) && is_contact(a) == is_contact(b);
}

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
    std::vector<Index> bodies(dynamic_rows), members(constraints_.size());
    std::iota(bodies.begin(), bodies.end(), 0);
    std::iota(members.begin(), members.end(), 0);
    GroupRows rows;
    rows.start(bodies, dynamic_rows, 2 * dynamic_rows);
    Colouring colouring;
    colouring.build(constraints_, members, rows, kernels);

    std::vector<Index> result(constraints_.size(), no_index);
    Index colour = 0, next_batch = 0, memory = 0;
    for (const Index end : colouring.colour_ends()) {
      std::set<Index> taken;
      for (; next_batch < end; ++next_batch) {
        const Batch& batch = colouring.batches()[next_batch];
        EXPECT_TRUE(batch.first == next_batch * width && batch.count >= 1 && batch.count <= width);
        EXPECT_EQ(batch.memory, memory);
        memory += kernels.batch_memory[Index(batch.kind)];
        EXPECT_TRUE(batch.run >= 1 && next_batch + batch.run <= end &&
                    are_alike(batch.kind, colouring.batches()[next_batch + batch.run - 1].kind));
        for (Index lane = batch.first; lane < batch.first + width; ++lane) {
          const auto number = std::size_t(colouring.items()[lane].patch - patches_.data());
          const Constraint& each = constraints_[number];
          EXPECT_EQ(colouring.rows_a()[lane].in(rows.slots().data()), each.body_a);
          EXPECT_EQ(colouring.rows_b()[lane].in(rows.slots().data()), each.body_b);
          if (lane >= batch.first + batch.count) {
            EXPECT_EQ(each.item.patch, colouring.items()[batch.first].patch);
            continue;
          }
          EXPECT_TRUE(each.kind >= batch.kind && are_alike(each.kind, batch.kind));
          for (const Index body : {each.body_a, each.body_b}) {
            EXPECT_TRUE(body >= dynamic_rows || taken.insert(body).second) << "body " << body;
          }
          EXPECT_EQ(std::exchange(result[number], colour), no_index);
        }
      }
      ++colour;
    }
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
    EXPECT_EQ(graph.colours(4), graph.colours(16));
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
