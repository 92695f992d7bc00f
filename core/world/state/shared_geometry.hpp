#pragma once

#include "world/state/geometry_store.hpp"

namespace reprise {

/// The geometry itself, or an equal mesh or height field that some world of this process holds. So
/// many matches on one level keep it once, in memory and in the cache. Changes no result.
SharedGeometry share_between_worlds(SharedGeometry geometry);

/// Whether two meshes or height fields are the same in every bit. Equal content hashes do not prove
/// that, since a client can craft a collision.
bool have_same_mesh(const Geometry& a, const Geometry& b);

}  // namespace reprise
