#pragma once

#include <string_view>

#include "dynamics/joint.hpp"

namespace reprise {

/// How a joint's own values are at odds with each other, if they are.
std::string_view joint_fault(const Joint& joint);

}  // namespace reprise
