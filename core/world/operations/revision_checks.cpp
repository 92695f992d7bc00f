#include "world/operations/revision_checks.hpp"

#include <algorithm>

#include "geometry/compound.hpp"
#include "reprise/limits.hpp"
#include "reprise/version.hpp"
#include "world/operations/checks.hpp"

namespace reprise {

static_assert(revisions[0].number == oldest_simulation_revision &&
              newest_revision.number == simulation_revision);

const Revision& require_revision(std::string_view field, std::uint32_t number) {
  if (const Revision* revision = find_revision(number)) return *revision;
  refuse(field,
         "is " + std::to_string(number) + ", but this build simulates revisions " +
             std::to_string(oldest_simulation_revision) + " to " +
             std::to_string(simulation_revision),
         ErrorCode::VersionMismatch);
}

void require_feature(std::string_view field, const Revision& revision, bool Revision::* feature) {
  if (revision.*feature) return;
  const Revision& first = *std::ranges::find(revisions, true, feature);
  refuse(field,
         "needs simulation revision " + std::to_string(first.number) + ", but this world's is " +
             std::to_string(revision.number),
         ErrorCode::VersionMismatch);
}

void check_pose_history(std::uint32_t ticks, const Revision& revision) {
  if (check_count("pose_history_ticks", ticks, 0, limits::max_pose_history_ticks) != 0)
    require_feature("pose_history_ticks", revision, &Revision::pose_histories);
}

void check_pose_history_total(std::size_t ticks) {
  if (ticks <= limits::max_world_pose_history_ticks) return;
  refuse("pose_history_ticks",
         "would take the sum over the world's bodies past " +
             std::to_string(limits::max_world_pose_history_ticks),
         ErrorCode::LimitExceeded);
}

void require_collider(const Revision& revision, const Collider& collider) {
  if (collider.kind == ColliderKind::Cylinder) {
    require_feature("cylinder", revision, &Revision::round_cylinders);
  }
  if (collider.compound == nullptr) return;
  const std::vector<CompoundChild>& children = collider.compound->children;
  for (std::size_t i = 0; i < children.size(); ++i) {
    within("compound.children", i, [&] { require_collider(revision, children[i].collider); });
  }
}

}  // namespace reprise
