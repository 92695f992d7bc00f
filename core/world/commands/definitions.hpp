// Reads definitions from outside into the engine's own types, checking every value.
#pragma once

#include "reprise/protocol/body_commands_generated.h"
#include "world/commands/geometry_definitions.hpp"
#include "world/commands/shape_definitions.hpp"
#include "world/operations/bodies.hpp"

namespace reprise {

/// Null gives the defaults.
Settings read_settings(const protocol::Settings* settings);
NewBody read_body(const protocol::BodyDef& definition, UseGeometry use_geometry);

// The parts that commands share with a body's definition.

BodyType read_body_type(protocol::BodyType type);
/// As Body::locks. Null is none.
std::uint8_t read_locks(const protocol::Locks* locks);
MassOverride read_mass(const protocol::SetMass& command);

}  // namespace reprise
