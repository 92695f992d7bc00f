#pragma once

#include <array>
#include <map>
#include <vector>

#include "viewer/layout.hpp"

namespace reprise::view {

/// Where a wheel is in its vehicle's body. Its axle is its x.
struct WheelPose {
  std::array<float, 3> position{};
  std::array<float, 4> rotation{0, 0, 0, 1};

  bool operator==(const WheelPose&) const = default;
};

/// Each vehicle's wheels in the order of their definitions, by the id of its body.
using WheelPoses = std::map<Id, std::vector<WheelPose>>;

/// Returns the poses of the layout's wheels. Without the world, they are at rest.
WheelPoses read_wheel_poses(const Layout& layout, const World* world);

}  // namespace reprise::view
