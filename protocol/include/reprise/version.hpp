#pragma once

#include <cstdint>
#include <string_view>

namespace reprise {

/// The release of Reprise.
inline constexpr std::string_view product_version = "0.2.0";

/// The version of the messages on a connection.
inline constexpr std::uint32_t protocol_version = 1;

/// The version of the file format of snapshots, recordings and traces.
inline constexpr std::uint32_t format_version = 1;

/// The newest revision of the simulation, which a world has unless it is made with another. It
/// rises with any change to the bits that a released simulation computes.
inline constexpr std::uint32_t simulation_revision = 2;

/// The oldest revision of the simulation. Every build computes all from this one to the newest.
inline constexpr std::uint32_t oldest_simulation_revision = 1;

/// Returns whether this build computes the given revision of the simulation.
constexpr bool simulates_revision(std::uint32_t revision) {
  return revision >= oldest_simulation_revision && revision <= simulation_revision;
}

}  // namespace reprise
