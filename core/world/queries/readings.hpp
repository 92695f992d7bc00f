// What can be read of one body, joint or figure. Each result is empty if there is no such id.
#pragma once

#include <optional>

#include "reprise/protocol/results_generated.h"
#include "reprise/world_options.hpp"
#include "world/state/world_state.hpp"

namespace reprise {

std::optional<protocol::BodyInfoT> read_body_info(const WorldState& world, Id body);
std::vector<protocol::ContactT> read_contacts(const WorldState& world, Id body);
std::vector<protocol::SensorOverlapT> read_overlaps(const WorldState& world, Id body);

std::optional<protocol::CharacterStateT> character_state(const WorldState& world, Id id);
std::optional<protocol::JointStateT> joint_state(const WorldState& world, Id id);
protocol::FigureStateT figure_state(const WorldState& world, const Figure& figure,
                                    FigureDetail detail);

}  // namespace reprise
