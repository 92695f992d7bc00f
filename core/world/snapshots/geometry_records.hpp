// Geometry as snapshots and recordings store it.
#pragma once

#include "reprise/protocol/geometry_generated.h"
#include "world/state/geometry_store.hpp"

namespace reprise {

flatbuffers::Offset<protocol::GeometryData> write_geometry(flatbuffers::FlatBufferBuilder& builder,
                                                           const Geometry& geometry);

/// Builds stored geometry, which is checked as any from outside is, and against its hash. Its lists
/// are taken off `unread_bytes`, which starts as the size of the buffer, so that a buffer that
/// shares lists cannot unfold into more geometry than its size allows.
SharedGeometry read_content(const protocol::GeometryData& data, std::uint64_t content_hash,
                            std::size_t& unread_bytes);
/// The same without regard to its hash. Null if it is of no known kind.
SharedGeometry build_content(const protocol::GeometryData& data, std::size_t& unread_bytes);

}  // namespace reprise
