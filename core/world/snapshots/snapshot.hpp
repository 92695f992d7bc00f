#pragma once

#include <span>
#include <vector>

#include "reprise/protocol/snapshot_generated.h"
#include "reprise/world_options.hpp"
#include "world/state/world_state.hpp"

namespace reprise {

inline constexpr protocol::Precision built_precision =
    sizeof(Real) == sizeof(float) ? protocol::Precision::Single : protocol::Precision::Double;

Bytes save_snapshot(const WorldState& world, std::uint64_t hash, bool with_geometry);
Bytes save_geometry(const Geometry& geometry);

/// Throws VersionMismatch if the bytes are a snapshot of a revision that this build lacks.
void check_snapshot_revision(std::span<const std::uint8_t> bytes);

/// By content hash.
using Contents = std::map<std::uint64_t, SharedGeometry>;

/// Fills a new, empty state from bytes that may be anything, of any simulation revision. Geometry
/// that the snapshot left out comes from `built`, or else from `source`.
void load_snapshot(WorldState& world, std::span<const std::uint8_t> bytes,
                   const GeometrySource& source, const Contents& built = {});

}  // namespace reprise
