// Which way a walker takes its next step: round what it cannot climb, and clear of other walkers.
#pragma once

#include "figure/ground.hpp"

namespace reprise {

/// Where the feet would be side by side, if one of them were here.
Position beside(const FigureRig& rig, const WorldFrame& foot, std::size_t side);

/// The other figures and the characters near one, as discs.
class Crowd {
 public:
  Crowd(const FigureSurroundings& surroundings, const Figure& figure);

  /// Of a level velocity: 0 if it meets nobody within `horizon_s`, and more the sooner it does.
  Real danger(Vec3 velocity, Real horizon_s, bool keep_distance) const;
  /// How many are ahead within a distance. Those who go the same way count for less.
  Real density_ahead(Vec3 velocity, Real distance) const;
  /// Whether a step would go where another is, or is about to be.
  bool blocks(Position from, Vec3 step) const;

 private:
  /// Places are level, from the figure.
  struct Neighbour {
    Real distance;
    Id body;
    Vec3 place, next_place, velocity;
    /// The two must keep this far apart.
    Real clearance;
  };

  void add(const Neighbour& neighbour);

  Position origin_;
  /// The nearest, in order.
  std::array<Neighbour, 12> neighbours_{};
  std::size_t count_ = 0;
};

/// A level vector of at most `longest`, which is `to_goal` itself if nothing is in the way. Updates
/// the goal's detour.
Vec3 choose_way(const Ground& ground, const Crowd& crowd, Figure& figure, Position from,
                Vec3 to_goal, Real longest, Real step_time);

}  // namespace reprise
