// Bounces that follow one another within a tick, as in a row of balls.
//
// The solver stops all of a tick's impacts together and bounces them at its end, which would merge
// the balls into one lump. So where one bounce leads to another, they are worked out first, one at
// a time, in the order of touching. The solver then starts from the velocities after the last, and
// the motions are corrected for the time that each body spent at an earlier velocity.
#pragma once

#include <vector>

#include "dynamics/islands.hpp"
#include "dynamics/step_parameters.hpp"

namespace reprise {

class OrderedImpacts {
 public:
  /// Works the impacts out, and changes nothing.
  void find(const StepParameters& step, RigidBodies bodies, std::span<const Constraint> constraints,
            const Islands& islands);
  /// For a tick that has no impacts.
  void clear() {
    movers_.clear();
    points_.clear();
  }
  /// The speed of the fastest impact that was found at a point of a patch, or 0.
  Real speed_at(const Patch& patch, int point) const;

  /// Before the solver: gives it the velocities and gaps that follow from the impacts.
  void begin(RigidBodies bodies) const;
  /// After the solver: corrects the motions, and adds the impacts to the patches' totals.
  void finish(std::span<Motion> motions) const;

 private:
  struct Mover {
    Index slot;
    Vec3 velocity, spin;
    Vec3 mobility;
    Sym3 inverse_inertia;
    /// How far the body is ahead of one that had its last velocity all along.
    Vec3 shift{}, turn{};
  };

  /// All vectors are in the world's axes.
  struct Point {
    Patch* patch;
    int index;
    /// Into `movers_`.
    Index a, b;
    Vec3 normal, tangent, arm_a, arm_b;
    /// When the tick began, and now.
    Real first_gap, gap;
    Real approach = 0;
    /// Of the impact that is being worked out.
    Real impulse = 0;
    /// Over all impacts.
    Real fastest = 0, total_impulse = 0;
    Vec3 total_friction{};
  };

  struct Member {
    Index island, constraint;
    auto operator<=>(const Member&) const = default;
  };

  void add_island(RigidBodies bodies, std::span<const Constraint> constraints,
                  std::span<const Member> members);
  /// Tells whether more than one pair of bodies bounced.
  bool run_island(const StepParameters& step, std::span<Point> points);
  void bounce(Real time_s);
  Vec3 velocity_at(const Point& point) const;
  Real mass_along(const Point& point, Vec3 direction) const;
  void push(const Point& point, Vec3 impulse, Real time_s);

  std::vector<Mover> movers_;
  /// Sorted by address once they are found, only so that they can be looked up.
  std::vector<Point> points_;
  // Kept between ticks only for their memory.
  std::vector<std::uint8_t> marks_;
  std::vector<Member> members_;
  std::vector<Index> slots_;
  std::vector<Point*> touching_;
};

}  // namespace reprise
