// The obstacles around a character's capsule. A tick's moves ask about the same few of them a dozen
// times, so they are searched for once, and each remembers what was last measured of it. Nothing
// that is remembered changes a result, or outlasts the move of one character.
#pragma once

#include <compare>
#include <limits>
#include <span>
#include <vector>

#include "collision/proximity.hpp"
#include "math/function_ref.hpp"

namespace reprise {

/// The key that breaks ties between obstacles, so that the order of visiting them changes no bit.
struct ObstacleKey {
  std::uint64_t body = 0, shape = 0;
  std::uint32_t part = 0;

  auto operator<=>(const ObstacleKey&) const = default;
};

struct Obstacle {
  const PlacedCore& thing;
  ObstacleKey key;
  /// Whether it can shove the capsule aside. If not, it is expected to give way unless stood on.
  bool firm;
  bool character;
};

using ObstacleVisitor = FunctionRef<void(const Obstacle&)>;
/// Visits at least each obstacle that reaches into the region.
using ObstacleSearch = FunctionRef<void(const Region&, ObstacleVisitor)>;

struct UprightCapsule {
  Position centre;
  double radius;
  /// Half the distance between the centres of the caps.
  double half_height;

  bool operator==(const UprightCapsule&) const = default;
  Region region() const { return {centre, {radius, half_height + radius, radius}}; }
};

class NearObstacle {
 public:
  NearObstacle(const Obstacle& obstacle, bool closed_form)
      : key(obstacle.key),
        firm(obstacle.firm),
        character(obstacle.character),
        closed_form_(closed_form),
        thing_(obstacle.thing) {}

  /// It is less than the gap, by more than the tolerance of a cast, and costs next to nothing.
  double least_gap(const UprightCapsule& capsule) const {
    return dot(side_, capsule.centre) - abs(side_.y) * capsule.half_height - capsule.radius -
           height_;
  }
  /// If this is false, a cast finds nothing.
  bool may_meet(const UprightCapsule& capsule, Position displacement) const {
    return least_gap(capsule) + min(dot(side_, displacement), 0.0) <= 0;
  }

  // These are as the functions of proximity.hpp.

  const Proximity& proximity(const UprightCapsule& capsule) {
    if (!(capsule == measured_)) remember(capsule);
    return last_;
  }
  Proximity proximity_with_depth(const UprightCapsule& capsule) {
    return proximity(capsule).normal == Position{} ? way_out(capsule) : last_;
  }
  std::optional<CastHit> cast(const UprightCapsule& capsule, Position displacement,
                              const Proximity& start, double target, double limit) const;
  /// The gap alone, for a place that will not be asked about again.
  double gap(const UprightCapsule& capsule) const { return measure(capsule).gap; }

  ObstacleKey key;
  bool firm, character;

 private:
  Proximity measure(const UprightCapsule& capsule) const;
  void remember(const UprightCapsule& capsule);
  Proximity way_out(const UprightCapsule& capsule) const;

  bool closed_form_;
  /// No point of the obstacle has dot(side_, point) above height_.
  Position side_{};
  double height_ = std::numeric_limits<double>::infinity();
  /// The capsule that `last_` is for. It has no radius until there is one.
  UprightCapsule measured_{};
  Proximity last_{};
  PlacedCore thing_;
};

/// Only one that keeps obstacles may live on a thread at a time.
class NearbyObstacles {
 public:
  /// `search` must outlive it. Without Revision::closed_form_distances it keeps nothing. Otherwise
  /// it keeps what is within `room` of the first region that it is asked about.
  NearbyObstacles(ObstacleSearch search, bool closed_form, Position room = {});

  bool closed_form() const { return closed_form_; }
  /// For when the search will find other obstacles from now on.
  void forget() { covered_.half_extents.x = -1; }
  /// For when that may happen at any time.
  void stop_keeping() { kept_ = nullptr; }

  /// Visits at least each obstacle that reaches into the region and is within `reach` of the
  /// capsule. A visit may lower `reach`, and may make another search.
  template <class Visit>
  void search(const UprightCapsule& capsule, const Region& region, const double& reach,
              Visit visit) {
    if (!covers(region) && !keep(capsule, region)) {
      search_afresh(region, visit);
      return;
    }
    ++searches_;
    const std::span<NearObstacle* const> order = kept_->order;
    for (std::size_t i = 0; i < order.size(); ++i) {
      if (i == close_count_ && is_clear_of_far_ones(capsule, reach)) break;
      visit(*order[i]);
    }
    --searches_;
  }

 private:
  struct Kept {
    std::vector<NearObstacle> obstacles;
    /// The nearest, whose hit most often rules out the rest, then the other close ones, and then
    /// the far ones.
    std::vector<NearObstacle*> order;
  };

  bool is_clear_of_far_ones(const UprightCapsule& capsule, double reach) const {
    const double spare = far_gap_ - reach;
    return spare > 0 && length_squared(capsule.centre - anchor_.centre) < spare * spare &&
           capsule.radius <= anchor_.radius && capsule.half_height <= anchor_.half_height;
  }
  bool covers(const Region& region) const {
    const Position spare =
        covered_.half_extents - region.half_extents - abs(region.centre - covered_.centre);
    return kept_ != nullptr && min(spare.x, min(spare.y, spare.z)) >= 0;
  }
  /// False if it cannot.
  bool keep(const UprightCapsule& capsule, const Region& region);
  void search_afresh(const Region& region, FunctionRef<void(NearObstacle&)> visit) const;

  ObstacleSearch search_;
  bool closed_form_;
  Position room_;
  Region covered_{{}, {-1, -1, -1}};
  Kept* kept_ = nullptr;
  /// The far obstacles are at least `far_gap_` from this capsule.
  UprightCapsule anchor_{};
  double far_gap_ = 0;
  std::size_t close_count_ = 0;
  /// How many searches are walking through `kept_`.
  int searches_ = 0;
};

}  // namespace reprise
