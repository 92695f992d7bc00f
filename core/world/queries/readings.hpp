// What can be read of one body. Each is empty if there is no such body.
#pragma once

#include <optional>

#include "reprise/protocol/readings_generated.h"
#include "world/state.hpp"

namespace reprise {

std::optional<protocol::BodyInfoT> read_body_info(const WorldState& world, Id body);
std::vector<protocol::ContactT> read_contacts(const WorldState& world, Id body);
std::vector<protocol::SensorOverlapT> read_overlaps(const WorldState& world, Id body);

}  // namespace reprise
