#pragma once

#include <reprise/reprise.hpp>

namespace tumble {

inline constexpr reprise::Id bowl_body = 1;

/// Adds the commands that make a bowl of triangles, 40 m across, and the hull that rocks share.
void add_yard(reprise::Batch& batch);

/// A spinning ball, box, capsule, rock or hammer, by its id.
reprise::BodyDef make_debris(reprise::Id id, const reprise::Vec3& place);

}  // namespace tumble
