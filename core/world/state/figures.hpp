#pragma once

#include <map>
#include <vector>
#include "dynamics/pose_drive.hpp"
#include "figure/figure.hpp"

namespace reprise {

/// An awake figure within a tick.
struct ActiveFigure {
  Figure* figure = nullptr;
  /// The slots of the bones.
  std::array<Index, bone_count> bones{};
  double mass = 0;
  bool driven = false;
  std::array<PoseDrive, bone_count> pose_drives{};
};

struct Figures {
  std::map<Id, Figure> by_id;
  // Kept between ticks only for their memory.
  std::vector<Id> found;
  std::vector<ActiveFigure> active;
  /// By slot, and null between ticks.
  std::vector<const PoseDrive*> pose_drives;
  /// How many of the awake bodies have been looked through for figures in this tick.
  std::size_t seen = 0;
  /// How many of the active figures had their turn before contacts were found.
  std::size_t driven = 0;
};

}  // namespace reprise
