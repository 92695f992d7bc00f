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

/// The revision of the simulation. It rises with any change to the bits that a released simulation
/// computes.
inline constexpr std::uint32_t simulation_revision = 1;

}  // namespace reprise
