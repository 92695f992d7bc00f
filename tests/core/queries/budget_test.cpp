#include <chrono>

#include "core/queries/budget_cases.hpp"
#include "reprise/limits.hpp"

namespace reprise::mechanics {
namespace {

constexpr std::uint64_t endless = ~std::uint64_t{0};

std::uint64_t work_of(const World& world, const protocol::Query& query) {
  QueryBudget budget{endless};
  world.query(query, budget);
  return endless - budget.work_left;
}

TEST(QueryBudgets, EveryKindCountsItsWorkStopsWhenThatIsSpentAndGivesTheSameAnswer) {
  const World world = world_of_all_shapes();
  const std::uint64_t digest = world.digest();
  for (const BudgetCase& one : budget_cases()) {
    SCOPED_TRACE(one.name);
    const std::uint64_t work = work_of(world, one.query());
    EXPECT_GE(work, one.least_work);
    QueryBudget enough{work + 1};
    EXPECT_EQ(pack_message(world.query(one.query(), enough)),
              pack_message(world.query(one.query())));
    EXPECT_EQ(enough.work_left, 1U);
    for (const std::uint64_t units : {std::uint64_t{0}, work / 16, work}) {
      QueryBudget budget{units};
      const auto refusal = refusal_of([&] { world.query(one.query(), budget); });
      EXPECT_TRUE(refusal && refusal->code() == ErrorCode::LimitExceeded) << units;
      EXPECT_EQ(budget.work_left, 0U);
    }
  }
  EXPECT_EQ(world.digest(), digest);

  QueryBudget guest{limits::max_guest_query_work};
  Dice dice(3);
  for (std::size_t i = 0; i < limits::max_brief_queries; ++i) {
    const V origin = (i % 2 == 0 ? V{128, 22, 128} : V{530, 22, 30}) + dice.in_cube(-20, 20);
    const BudgetCase ray("", 0,
                         fill(R"("cast_ray": {"origin": $, "translation": $})", origin,
                              V{0, -60, 0} + dice.in_cube(-50, 50)));
    world.query(ray.query(), guest);
  }
  EXPECT_GT(guest.work_left, limits::max_guest_query_work * 2 / 3);
}

TEST(QueryBudgets, CheckingIsPaidForAndAnInvalidQueryKeepsItsOwnError) {
  const auto overlap = [](const std::string& points) {
    return BudgetCase("", 0, fill(R"("overlap": {"shape": {"hull": {"points": [$]}}})", points));
  };
  QueryBudget budget{500};
  EXPECT_THAT(
      refusal_text([&] { World::check_query(overlap(points_on_ball(1025, 1)).query(), budget); }),
      testing::HasSubstr("overlap.shape.hull.points"));
  EXPECT_THAT(budget.work_left, testing::AllOf(testing::Gt(0U), testing::Lt(500U)));
  EXPECT_THAT(
      refusal_text([&] { World::check_query(overlap(points_on_ball(1024, 1)).query(), budget); }),
      testing::HasSubstr("more work than its budget"));
  EXPECT_EQ(budget.work_left, 0U);
}

// This one is timed, so it runs only on request. Run it after changing a cost or a search.
TEST(QueryBudgets, DISABLED_AUnitIsWithinAFactorOfThreeOfATenthOfAMicrosecond) {
  const World world = world_of_all_shapes();
  for (const BudgetCase& one : budget_cases()) {
    const std::uint64_t work = work_of(world, one.query()), calls = 1 + 20'000 / work;
    double best_ns = 1e18;
    for (int round = 0; round < 5; ++round) {
      const auto start = std::chrono::steady_clock::now();
      for (std::uint64_t call = 0; call < calls; ++call) work_of(world, one.query());
      const std::chrono::duration<double, std::nano> time =
          std::chrono::steady_clock::now() - start;
      best_ns = std::min(best_ns, time.count() / double(calls));
    }
    const double unit_ns = best_ns / double(work);
    fmt::print("{:32} {:9} units {:11.2f} us {:5.0f} ns a unit\n", one.name, work, best_ns / 1000,
               unit_ns);
    EXPECT_TRUE(unit_ns > 100 / 3.0 && unit_ns < 300) << one.name;
  }
}

}  // namespace
}  // namespace reprise::mechanics
