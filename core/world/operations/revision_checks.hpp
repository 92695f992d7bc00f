// What a world's revision allows. Each function throws an Error that names the field.
#pragma once

#include <string_view>

#include "geometry/collider.hpp"
#include "revisions/revisions.hpp"

namespace reprise {

const Revision& require_revision(std::string_view field, std::uint32_t number);

/// Refuses a field that needs a feature which the revision lacks.
void require_feature(std::string_view field, const Revision& revision, bool Revision::* feature);

/// Refuses a `pose_history_ticks` that is too large, or that the revision cannot keep.
void check_pose_history(std::uint32_t ticks, const Revision& revision);
/// Takes the sum over a world's bodies.
void check_pose_history_total(std::size_t ticks);

/// Refuses a collider of a kind that the revision lacks, or a compound with such a child.
void require_collider(const Revision& revision, const Collider& collider);

}  // namespace reprise
