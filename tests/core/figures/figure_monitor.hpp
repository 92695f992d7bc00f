// Steps a world, and measures its figures from outside on every tick.
#pragma once

#include <cstdlib>
#include <map>
#include <span>
#include <vector>

#include "core/queries/json_world.hpp"

namespace reprise::mechanics {

using Mode = protocol::FigureMode;
using Failure = protocol::FigureFailure;

/// scripts/test-long asks for every height, seat, heading and plaza.
inline bool full_grid() { return std::getenv("REPRISE_FULL_GRID") != nullptr; }

inline V toward(double heading_degrees) {
  return turn({0, 1, 0}, heading_degrees * degree) * V{0, 0, 1};
}
inline double level_distance(V a, V b) { return std::hypot(a.x - b.x, a.z - b.z); }

/// A floor with its top at `origin`, some more bodies, and figure 1 with its bones from id 100.
inline World figure_world(const std::string& figure, const std::string& bodies = "",
                          V origin = {}) {
  return world_with(fill(R"("bodies": [$ $], "figures": [{"id": 1, "first_body": 100, $}])",
                         fixed_body(1, origin + V{0, -0.5, 0}, box({30, 0.5, 30})), bodies,
                         figure));
}

/// The worst that was seen. Angles are degrees.
struct WorstMeasures {
  /// Of any body in one tick, while its figure is not limp.
  double turn = 0;
  /// How far the pose that the bones are drawn toward is past a joint's limit. Negative inside.
  double past_limit = -180;
  std::string limit_place, turn_place;
  /// How far a planted toe has strayed over the ground, in metres.
  double slide = 0;
  int falls = 0;
};

class FigureMonitor {
 public:
  /// Limits are watched only in a world with one figure.
  explicit FigureMonitor(World& world);

  void step();
  /// False if figure 1 is not in the mode within so many seconds.
  bool run_until(Mode mode, double seconds);
  void run_for(double seconds);

  const protocol::FigureStateT& state(Id figure = 1) const { return figures_.at(figure).state; }
  Mode mode(Id figure = 1) const { return state(figure).mode; }
  /// The middle of the front edge of a sole of figure 1.
  V toe(std::size_t side) const { return toe_of(figures_.at(1), side); }
  /// The drawn vertices of figure 1 that follow one of these bones most; or all of them.
  std::vector<V> skin_vertices(std::initializer_list<std::uint32_t> bones = {}) const;

  WorstMeasures worst;
  /// Takes the turns and slides of two figures within 2 m while one is down, since they may
  /// collide.
  WorstMeasures jostled;

 private:
  struct Seen {
    protocol::FigureStateT state;
    std::vector<Q> rotations;
    std::vector<std::uint32_t> main_bones;
    V local_toe;
    bool near_fallen = false;
    std::array<std::optional<V>, 2> planted_at;
  };

  V toe_of(const Seen& seen, std::size_t side) const;
  void measure(Seen& seen, protocol::FigureStateT state);
  void measure_limits(const protocol::FigureStateT& state);

  World& world_;
  std::map<Id, Seen> figures_;
  std::vector<protocol::JointRecordT> joints_;
};

}  // namespace reprise::mechanics
