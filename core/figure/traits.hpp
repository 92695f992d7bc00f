#pragma once

#include <string>

#include "figure/figure.hpp"
#include "figure/skeleton.hpp"

namespace reprise {

/// What a figure's definition says that never changes.
struct FigureTraits {
  std::string name;
  Proportions proportions;
  bool ankles = true;
  /// The content hash of the user's skin, or 0.
  std::uint64_t skin = 0;
  Real knockdown_speed = 0;
  bool gets_up = true;
};

const FigureTraits& traits_of(const Figure& figure);

}  // namespace reprise
