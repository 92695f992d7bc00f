#pragma once

#include <map>
#include <vector>
#include "dynamics/anchor.hpp"
#include "figure/figure.hpp"

namespace reprise {

/// An awake figure within a tick.
struct ActiveFigure {
  Figure* figure = nullptr;
  /// The slots of the bones.
  std::array<Index, bone_count> bones{};
  double mass = 0;
  bool anchored = false;
  std::array<Anchor, bone_count> anchors{};
};

struct Figures {
  std::map<Id, Figure> by_id;
  // Kept between ticks only for their memory.
  std::vector<Id> found;
  std::vector<ActiveFigure> active;
  /// By slot, and null between ticks.
  std::vector<const Anchor*> anchors;
  /// How many of the awake bodies have been looked through for figures in this tick.
  std::size_t seen = 0;
};

}  // namespace reprise
