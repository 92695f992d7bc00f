#pragma once

#include "figure/skeleton.hpp"
#include "world/commands/command_handlers.hpp"

namespace reprise {

/// As `create_ragdoll`, with these in place of the definition's height and physique.
Edit plan_ragdoll(const protocol::RagdollDef& definition, const Proportions& proportions,
                  BatchValidator& validator);

/// The turn about y that takes z to the direction. Null is no turn.
Quaternion<double> read_facing(std::string_view field, const protocol::Vec3* given);
/// The same as an angle.
std::optional<Real> read_heading(std::string_view field, const protocol::Vec3* given);
/// The first of `count` ids.
Id read_first_id(std::string_view field, Id id, std::size_t count);

}  // namespace reprise
