// Follows shapes that are about to meet to the place where they do, if they do.
//
// A contact between shapes that are still apart is a plane between them, which the solver lets
// neither cross in this tick. But curved shapes and corners can cross that plane without touching,
// and those that do touch meet along another normal.

#include "world/operations/contacts.hpp"
#include "world/operations/one_way_shapes.hpp"
#include "world/stages/stages.hpp"

namespace reprise {
namespace {

/// Shapes that slide past each other by less than this in a tick meet where their plane says.
constexpr Real least_slide_m = Real(2.5e-4);
/// Bodies that do not bounce are followed if they pass by this much in a tick, and if neither's
/// spin moves its surface at more than this share of that speed.
constexpr Real least_dead_pass_m = Real(0.003), tumbling_share = Real(0.25);
/// The search ends once the shapes are this near.
constexpr Real met_gap_m = Real(2e-5);
/// Newton's method on the distance. Only a graze needs more than three steps.
constexpr int most_meeting_steps = 8;

/// How the bodies would move if nothing stopped them, in the axes that body a has now.
struct FreeMotion {
  Vec3 velocity, spin_a, spin_b;

  Vec3 velocity_at(const Patch& patch, Vec3 arm) const {
    return velocity + cross(spin_b, arm) - cross(spin_a, patch.offset + arm);
  }
  Real approach(const Patch& patch, int point) const {
    return -dot(patch.normal, velocity_at(patch, arm_of(patch, tangents_of(patch), point)));
  }
};

/// The spin that moves a shape's surface. A ball at its body's centre looks the same as it turns.
Vec3 visible_spin(const Shape& shape, const Body& body) {
  const bool centred_ball =
      shape.collider.kind == ColliderKind::Sphere && shape.local.position == body.local_centre;
  return centred_ball ? Vec3{} : body.angular_velocity;
}

Vec3 mean_velocity(const Body& body, Vec3 gravity, Real tick_s) {
  if (body.type != BodyType::Dynamic) return body.linear_velocity;
  return body.linear_velocity + (tick_s / 2 * body.gravity_factor) *
                                    multiply(gravity, free_axes(linear_locks_of(body.locks)));
}

/// The patch that closes first among those which are more than `least_gap_m` apart.
struct Meeting {
  Real wait_s;
  const Patch* patch = nullptr;
};

Meeting next_meeting(std::span<const Patch> patches, const FreeMotion& motion, Real least_gap_m,
                     Real longest_wait_s) {
  Meeting first{longest_wait_s};
  for (const Patch& patch : patches) {
    if (least_gap_of(patch) <= least_gap_m) continue;
    for (int i = 0; i < int(patch.point_count); ++i) {
      const Real approach = motion.approach(patch, i);
      if (patch.gap[i] < approach * first.wait_s) first = {patch.gap[i] / approach, &patch};
    }
  }
  return first;
}

std::ptrdiff_t count_within(std::span<const Patch> patches, Real gap_m) {
  return std::ranges::count_if(patches,
                               [&](const Patch& patch) { return least_gap_of(patch) <= gap_m; });
}

/// The pair's patches as they would be after `time_s`, in the axes that body a has now.
std::span<Patch> patches_after(const WorldState& world, const Pair& pair, const FreeMotion& motion,
                               Real time_s, std::array<Patch, max_manifolds>& room) {
  const Shape &shape_a = world.shapes[pair.shape[0]], &shape_b = world.shapes[pair.shape[1]];
  const Body &a = world.bodies[shape_a.body], &b = world.bodies[shape_b.body];
  const Transform pose_a{{}, turned_by(no_rotation, time_s * motion.spin_a)};
  const Transform pose_b{unrotate(a.rotation, centre_to_centre(a, b)) + time_s * motion.velocity,
                         turned_by(conjugate(a.rotation) * b.rotation, time_s * motion.spin_b)};
  const Transform frame_a = pose_a * from_centre(shape_a, a);
  CollisionCache cache = pair.cache;
  Manifolds found;
  collide_shapes(world, shape_a, shape_b, relative(frame_a, pose_b * from_centre(shape_b, b)),
                 cache, found);
  std::size_t count = 0;
  for (const Manifold& manifold : std::span(found.items).first(std::size_t(found.count))) {
    room[count] = make_patch(manifold, frame_a, pose_b.position);
    const Vec3 normal = rotate(a.rotation, room[count].normal);
    if (blocks(world, shape_a, normal) && blocks(world, shape_b, -normal)) ++count;
  }
  return {room.data(), count};
}

/// Gives a patch of a later moment the gaps that the motion would close to its own by then.
void trace_back(Patch& patch, const FreeMotion& motion, Real time_s) {
  for (int i = 0; i < int(patch.point_count); ++i) {
    patch.gap[i] += max(motion.approach(patch, i), 0) * time_s;
    patch.separation[i] = patch.gap[i];
  }
}

void replace_patches(WorldState& world, Index slot, std::span<Patch> patches) {
  Pair& pair = world.pairs[slot];
  inherit_impulses({patches_of(world, slot), pair.patch_count}, patches);
  std::ranges::copy(patches, room_for_patches(world, slot, patches.size()));
  pair.patch_count = std::uint8_t(patches.size());
  refresh_contact(world, slot);
  // These patches belong to no pose that the pair has had, so the next tick must not reuse them.
  pair.pose.position = 2 * patches[0].offset + (1 + pair.reach) * patches[0].normal;
}

}  // namespace

// One that does not bounce is lost among the true ones of bodies that tumble or creep, which is
// what most bodies in a heap do.
bool could_show_false_contact(const WorldState& world, const ActivePair& entry, const Pair& pair,
                              Real tick_s) {
  if (entry.has_restitution) return true;
  const Body &a = world.bodies[entry.body_a], &b = world.bodies[entry.body_b];
  const Real speed_squared = length_squared(b.linear_velocity - a.linear_velocity);
  if (speed_squared * tick_s * tick_s < least_dead_pass_m * least_dead_pass_m) return false;
  const auto tumbles = [&](Index shape, const Body& body) {
    return body.reach * body.reach * length_squared(visible_spin(world.shapes[shape], body)) >
           tumbling_share * tumbling_share * speed_squared;
  };
  return !tumbles(pair.shape[1], b) && !tumbles(pair.shape[0], a);
}

bool foresee_contact(WorldState& world, Index slot) {
  const Pair& pair = world.pairs[slot];
  const Shape &shape_a = world.shapes[pair.shape[0]], &shape_b = world.shapes[pair.shape[1]];
  const Body &a = world.bodies[shape_a.body], &b = world.bodies[shape_b.body];
  const std::span<const Patch> present(patches_of(world, slot), pair.patch_count);
  // The search would bring back the parts that the body is passing through.
  if (is_composite(shape_a.collider.kind) && (is_one_way(shape_a) || is_one_way(shape_b)))
    return false;
  const auto tick_s = Real(1 / world.settings.tick_rate);
  // Only a ball goes on as it is while it touches something.
  const std::ptrdiff_t touching = count_within(present, least_foreseen_gap_m);
  if (touching > 0 && shape_b.collider.kind != ColliderKind::Sphere) return false;

  const Vec3 gravity = world.settings.gravity;
  const FreeMotion motion{
      unrotate(a.rotation, mean_velocity(b, gravity, tick_s) - mean_velocity(a, gravity, tick_s)),
      unrotate(a.rotation, visible_spin(shape_a, a)),
      unrotate(a.rotation, visible_spin(shape_b, b))};
  // The solver's last pass looks one substep past the tick.
  const Real horizon_s = tick_s + tick_s / Real(world.settings.substeps);
  Meeting meeting = next_meeting(present, motion, least_foreseen_gap_m, horizon_s);
  if (meeting.patch == nullptr) return false;
  const Vec3 velocity = motion.velocity_at(*meeting.patch, meeting.patch->arm);
  if (length(cross(velocity, meeting.patch->normal)) * tick_s < least_slide_m) return false;

  std::array<Patch, max_manifolds> room;
  std::span<Patch> patches;
  Real time_s = 0;
  for (int step = 0; step < most_meeting_steps && meeting.patch != nullptr; ++step) {
    time_s += meeting.wait_s;
    patches = patches_after(world, pair, motion, time_s, room);
    if (count_within(patches, met_gap_m) > touching) break;
    meeting = next_meeting(patches, motion, met_gap_m, horizon_s - time_s);
  }
  if (patches.empty()) {
    if (touching > 0) return false;
    // The shapes part. Their contact lasts for this tick, with gaps that the motion cannot close.
    std::ranges::copy(present, room.begin());
    patches = {room.data(), present.size()};
    time_s = horizon_s;
  }
  for (Patch& patch : patches) trace_back(patch, motion, time_s);
  replace_patches(world, slot, patches);
  return true;
}

}  // namespace reprise
