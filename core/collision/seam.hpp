// Where two level colliders meet, a body that slides off one sees the other's edge or side ahead.
// The solver takes that contact for an endless plane, and the body would hop or trip on it.
#pragma once

#include "collision/manifold.hpp"

namespace reprise {

/// `found` is what `collide` gave, and b is about to move by `travel` in a's frame. If the contact
/// would stop b, although b passes over it on a surface that is within a slop of level with it,
/// the contact is replaced by one with that surface.
void look_past_seam(const Collider& a, const Collider& b, const Transform& b_in_a, Vec3 travel,
                    bool was_touching, Manifolds& found);

}  // namespace reprise
