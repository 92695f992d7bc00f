// The mesh that a figure is drawn with, bound to its bones by linear blend skinning.
#pragma once

#include <memory>
#include <vector>

#include "figure/skeleton.hpp"
#include "reprise/limits.hpp"

namespace reprise {

struct SkinVertex {
  /// At rest.
  Vec3 position{};
  /// The heaviest first, and 0 where there are no more. They are kept as given, since scaling them
  /// to a sum of 1 twice is not exact.
  std::array<Real, limits::max_weights_per_vertex> weights{};
  std::array<std::uint8_t, limits::max_weights_per_vertex> bones{};

  Real total_weight() const { return (weights[0] + weights[1]) + (weights[2] + weights[3]); }
};

struct Skin {
  std::vector<SkinVertex> vertices;
  std::vector<std::array<std::uint32_t, 3>> triangles;
  /// 0 for the box man, who follows from the proportions.
  std::uint64_t content_hash = 0;
};
using SharedSkin = std::shared_ptr<const Skin>;

SharedSkin make_box_man(const Proportions& proportions);

}  // namespace reprise
