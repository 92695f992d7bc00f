// The limits on sitting, lying and getting up, measured on the drawn flesh on every tick.
#include "core/figures/figure_monitor.hpp"

namespace reprise::mechanics {
namespace {

/// The worst of each measure over a grid, and the case that it came from.
class LimitChecks {
 public:
  void note(const std::string& what, double value, double limit, const std::string& where) {
    EXPECT_LT(value, limit) << what << ": " << where;
    const auto [place, added] = worst_.try_emplace(what, value, limit, where);
    if (value > std::get<0>(place->second)) place->second = {value, limit, where};
  }
  void note_motion(const WorstMeasures& worst, const std::string& where) {
    note("turn in a tick, degrees", worst.turn, 6, where + ", " + worst.turn_place);
    note("pose past a limit, degrees", worst.past_limit, 0, where + ", " + worst.limit_place);
  }
  ~LimitChecks() {
    for (const auto& [what, found] : worst_) {
      const auto& [value, limit, where] = found;
      fmt::print("{}: {:.3g} (limit {:.3g}) with {}\n", what, value, limit, where);
    }
  }

 private:
  std::map<std::string, std::tuple<double, double, std::string>> worst_;
};

struct Trial {
  double height, seat, heading;
  std::string more = "";

  std::string name() const {
    return fmt::format("height {}, seat {}, heading {} {}", height, seat, heading, more);
  }
};

/// Every height with every seat of the grid's corners and middle, each at another heading; then
/// other builds. The full grid has more seats, and every heading with each.
std::vector<Trial> trials(bool seats) {
  const std::vector<double> headings{0, 90, 180, 37, -125};
  std::vector<double> heights{0.45};
  if (seats) heights = {0.35, 0.45, 0.55};
  if (seats && full_grid()) heights = {0.35, 0.4, 0.45, 0.5, 0.55};
  std::vector<Trial> all;
  for (const double height : {1.5, 1.8, 2.0}) {
    for (const double seat : heights) {
      const std::size_t first = all.size();
      for (std::size_t i = 0; i < (full_grid() ? headings.size() : 1); ++i)
        all.push_back({height, seat, headings[(first + i) % headings.size()]});
    }
  }
  all.push_back({1.7, 0.45, 20, R"("legs": 1.15, "arms": 0.85, "physique": "stocky")"});
  all.push_back({1.7, 0.45, -60, R"("legs": 0.85, "arms": 1.15)"});
  if (full_grid()) {
    all.push_back({1.7, 0.45, 20, R"("legs": 1.15, "arms": 1.15)"});
    all.push_back({1.7, 0.45, -60, R"("legs": 0.85, "arms": 0.85, "physique": "stocky")"});
  }
  return all;
}

constexpr double seat_half_m = 0.22;

void check_sitting(const Trial& trial, LimitChecks& checks, V origin = {}) {
  const Q facing = turn({0, 1, 0}, trial.heading * degree);
  const V top = origin + V{0, trial.seat, 0};
  World world = figure_world(fill(R"("height": $, "position": $, $)", trial.height,
                                  origin + facing * V{0.6, 0, 1.3}, trial.more),
                             fixed_body(2, origin + V{0, trial.seat / 2, 0},
                                        box({seat_half_m, trial.seat / 2, seat_half_m}), facing),
                             origin);
  FigureMonitor monitor(world);
  const std::string where = trial.name();
  const std::string place =
      fill(R"({"figure": 1, "seat": $, "facing": $})", top, toward(trial.heading));
  const V spot = read(ask(world, R"("seat_spot": )" + place).spot->position);
  send(world, R"("sit": )" + place);
  EXPECT_EQ(world.figure(1)->mode, Mode::Walking);
  ASSERT_TRUE(monitor.run_until(Mode::Acting, 8)) << where;
  EXPECT_LT(level_distance(read(monitor.state().position), spot), 0.03) << where;

  const std::array<V, 2> toes{monitor.toe(0), monitor.toe(1)};
  double slide = 0, gap = 0, penetration = 0;
  const auto run_until = [&](Mode mode, int most_ticks) {
    for (int tick = 0; tick < most_ticks && monitor.mode() != mode; ++tick) {
      monitor.step();
      for (const std::size_t side : {0U, 1U})
        slide = std::max(slide, norm(monitor.toe(side) - toes[side]));
      double lowest = 1;
      for (const V point : monitor.skin_vertices({0, 8, 10})) {
        const V local = undo(facing) * (point - top);
        if (std::max(std::abs(local.x), std::abs(local.z)) <= seat_half_m)
          lowest = std::min(lowest, local.y);
      }
      penetration = std::max(penetration, -lowest);
      if (monitor.mode() == Mode::Seated) gap = std::max(gap, std::abs(lowest));
    }
    return monitor.mode() == mode;
  };
  ASSERT_TRUE(run_until(Mode::Seated, 180)) << where;
  run_until(Mode::Limp, 60);
  EXPECT_EQ(world.awake_count(), 0U) << where;
  const V shin = read(world.body(109)->rotation()) * V{0, 1, 0};
  checks.note("shin from upright, degrees", std::acos(std::min(shin.y, 1.0)) / degree, 4, where);
  send(world, R"("stand_up": {"figure": 1})");
  monitor.step();
  ASSERT_TRUE(run_until(Mode::Standing, 180)) << where;
  checks.note("seated flesh off the seat, mm", 1000 * gap, 30, where);
  checks.note("flesh in the seat on the way, mm", 1000 * penetration, 30, where);
  checks.note("toes sliding, mm", 1000 * slide, 5, where);
  checks.note_motion(monitor.worst, where);
  EXPECT_EQ(monitor.worst.falls, 0) << where;
}

TEST(FigureGates, AFigureOfAnyBuildWalksToASeatOfAnyHeightSitsSleepsAndStandsUp) {
  LimitChecks checks;
  for (const Trial& trial : trials(true)) check_sitting(trial, checks);
  check_sitting({1.8, 0.45, 70}, checks, far_out);
}

void check_lying(const Trial& trial, LimitChecks& checks) {
  const Q along = turn({0, 1, 0}, trial.heading * degree);
  const V half{0.42, 0.03, trial.height / 2 + 0.06}, top{0, 2 * half.y, 0};
  World world =
      figure_world(fill(R"("height": $, "position": [1.5, 0, 0.3], $)", trial.height, trial.more),
                   fixed_body(2, {0, half.y, 0}, box(half), along));
  FigureMonitor monitor(world);
  const std::string where = trial.name();
  const V head = toward(trial.heading);
  const protocol::SpotT spot =
      *ask(world, fill(R"("bedroll_spot": {"figure": 1, "bedroll": $, "head": $})", top, head))
           .spot;
  send(world, fill(R"("walk_to": {"figure": 1, "target": $})", read(spot.position)));
  ASSERT_TRUE(monitor.run_until(Mode::Standing, 8)) << where;
  send(world, fill(R"("lie_down": {"figure": 1, "head": $})", head));
  ASSERT_TRUE(monitor.run_until(Mode::Lying, 8)) << where;
  double overhang = -1, gap = 0;
  for (int tick = 0; tick < 60; ++tick, monitor.step()) {
    double lowest = 1;
    for (const V point : monitor.skin_vertices()) {
      const V local = undo(along) * (point - top);
      overhang = std::max({overhang, std::abs(local.x) - half.x, std::abs(local.z) - half.z});
      lowest = std::min(lowest, local.y);
    }
    gap = std::max(gap, std::abs(lowest));
  }
  EXPECT_EQ(world.awake_count(), 0U) << where;
  EXPECT_GT(dot(read(world.body(103)->position()), head), 0.35 * trial.height) << where;
  const std::uint64_t start = world.tick();
  send(world, R"("get_up": {"figure": 1})");
  EXPECT_EQ(world.figure(1)->mode, Mode::GettingUp);
  ASSERT_TRUE(monitor.run_until(Mode::Standing, 8)) << where;
  checks.note("flesh past the bedroll's edge, mm", 1000 * overhang, 0, where);
  checks.note("lowest flesh off the bedroll, mm", 1000 * gap, 10, where);
  checks.note("from lying to standing, s", double(world.tick() - start) / 60, 4, where);
  checks.note_motion(monitor.worst, where);
  EXPECT_EQ(monitor.worst.falls, 0) << where;
}

TEST(FigureGates, AFigureOfAnyBuildLiesWithinABedrollSleepsAndGetsUp) {
  LimitChecks checks;
  for (const Trial& trial : trials(false)) check_lying(trial, checks);
}

TEST(FigureGates, AFigureThatIsKnockedDownGetsUpFromFaceUpOrFaceDown) {
  LimitChecks checks;
  std::map<bool, int> face_up;
  for (const Trial& trial : trials(false)) {
    for (const double aside : {0.0, 180.0, 100.0}) {
      World world = figure_world(
          fill(R"("height": $, "facing": $, $)", trial.height, toward(trial.heading), trial.more));
      FigureMonitor monitor(world);
      const std::string where = fmt::format("{}, struck toward {}", trial.name(), aside);
      const V impulse = 30 * std::pow(trial.height, 3) * toward(trial.heading + aside);
      send(world, fill(R"("apply_impulse": {"body": 102, "impulse": $})", impulse));
      ASSERT_TRUE(monitor.run_until(Mode::Limp, 0.1)) << where;
      ASSERT_TRUE(monitor.run_until(Mode::GettingUp, 5)) << where;
      ++face_up[(read(world.body(100)->rotation()) * V{0, 0, 1}).y > 0];
      const std::uint64_t start = world.tick();
      // Until the blend from where the bones lie is over, the pose is no keyed one.
      monitor.run_for(1);
      monitor.worst.past_limit = -180;
      ASSERT_TRUE(monitor.run_until(Mode::Standing, 8)) << where;
      checks.note("from the ground to standing, s", double(world.tick() - start) / 60, 4, where);
      checks.note("toes sliding, mm", 1000 * monitor.worst.slide, 5, where);
      checks.note_motion(monitor.worst, where);
      EXPECT_EQ(monitor.worst.falls, 1) << where;
      EXPECT_GT(world.body(103)->position().y(), 0.9 * trial.height) << where;
    }
  }
  EXPECT_GE(face_up[true], 3);
  EXPECT_GE(face_up[false], 3);
}

TEST(FigureGates, NoBoneWhipsRoundHoweverItFell) {
  LimitChecks checks;
  Dice dice(5);
  for (int fall = 0; fall < (full_grid() ? 300 : 12); ++fall) {
    const double height = fall == 0 ? 1.5 : dice.between(1.5, 2);
    const int bone = fall == 0 ? 0 : int(dice.between(0, 3));
    const V impulse =
        fall == 0 ? V{0, 0, -74}
                  : dice.between(22, 45) * std::pow(height, 3) * toward(dice.between(0, 360));
    World world = figure_world(fill(R"("height": $)", height));
    FigureMonitor monitor(world);
    send(world, fill(R"("apply_impulse": {"body": $, "impulse": $})", 100 + bone, impulse));
    const std::string where = fmt::format("fall {}", fall);
    ASSERT_TRUE(monitor.run_until(Mode::GettingUp, 6)) << where;
    ASSERT_TRUE(monitor.run_until(Mode::Standing, 8)) << where;
    checks.note("turn in a tick, degrees", monitor.worst.turn, 6,
                where + ", " + monitor.worst.turn_place);
  }
}

}  // namespace
}  // namespace reprise::mechanics
