#include "world/operations/one_way_shapes.hpp"

#include "collision/contact_patch.hpp"
#include "collision/one_way.hpp"
#include "collision/placed_parts.hpp"
#include "world/state/write_barrier.hpp"

namespace reprise {
namespace {

/// What leaves a one-way shape faster than this is on its way up through it, and raises no event.
constexpr Real leaving_speed_m_per_s = Real(0.1);
/// The last tick's move is judged by the velocity, which drag may have lowered since.
constexpr Real last_move_allowance = Real(1.25);

/// How deep the pair's contact was in the last tick.
Real former_depth(const WorldState& world, Index slot) {
  const Pair& pair = world.pairs[slot];
  if (!pair.touching) return 0;
  // An edit has taken its patches.
  Real depth = pair.patch_count == 0 ? contact_margin_m / 2 : 0;
  for (const Patch& patch : std::span(patches_of(world, slot), pair.patch_count)) {
    for (int i = 0; i < int(patch.point_count); ++i) depth = max(depth, -patch.gap[i]);
  }
  return depth;
}

template <class Drop>
void drop_manifolds(Manifolds& found, Drop drop) {
  int count = 0;
  for (Manifold& manifold : std::span(found.items).first(std::size_t(found.count))) {
    if (!drop(manifold)) found.items[std::size_t(count++)] = manifold;
  }
  found.count = count;
}

}  // namespace

bool blocks(const WorldState& world, const Shape& shape, Vec3 normal) {
  if (!is_one_way(shape)) return true;
  const Quat rotation = world.bodies[shape.body].rotation * shape.local.rotation;
  return pushes_along(shape.one_way, unrotate(rotation, normal));
}

bool blocks_character(const WorldState& world, const Body& character, const Shape& shape,
                      const PlacedCore& part, std::uint32_t index) {
  if (!is_one_way(shape)) return true;
  const Body& body = world.bodies[shape.body];
  const CorePose pose =
      nested_pose({exact_axes(body.rotation), body.position - character.position}, shape.local);
  const Shape& capsule = world.shapes[character.first_shape];
  return lies_over(
      {convex_core(capsule.collider), nested_pose({}, capsule.local)}, capsule.extent.inner_radius,
      {shape.collider, pose, pose.axes * convert<double>(shape.one_way)}, part.core, index);
}

void reconsider_one_way_contacts(WorldState& world, Index body) {
  PairLists::for_each(world.bodies[body], world.pairs, [&](Index slot, Index) {
    Pair& pair = world.pairs[slot];
    if (!pair.touching ||
        !(is_one_way(world.shapes[pair.shape[0]]) || is_one_way(world.shapes[pair.shape[1]])))
      return;
    before_pair_write(world, slot);
    pair.patch_count = 0;
    pair.slack = 0;
  });
}

void drop_passing_manifolds(const WorldState& world, Index slot, const Transform& frame_a,
                            Manifolds& found) {
  if (found.count == 0) return;
  found.clearance = 0;
  const Pair& pair = world.pairs[slot];
  const Shape &a = world.shapes[pair.shape[0]], &b = world.shapes[pair.shape[1]];
  const Body &body_a = world.bodies[a.body], &body_b = world.bodies[b.body];
  const Transform frame = Transform{{}, body_a.rotation} * frame_a;
  drop_manifolds(found, [&](const Manifold& manifold) {
    const Vec3 normal = rotate(frame.rotation, manifold.normal);
    return !blocks(world, a, normal) || !blocks(world, b, -normal);
  });
  // However deep a load presses a body into its platform, it stays on it.
  const bool borne = pair.patch_count > 0;
  if (borne && !is_composite(a.collider.kind)) return;

  const Real size =
      is_one_way(a) || a.extent.inner_radius == 0 ? b.extent.inner_radius : a.extent.inner_radius;
  const Real entry = former_depth(world, slot) + one_way_entry_depth(size);
  const Real move_time = last_move_allowance / Real(world.settings.tick_rate);
  const Vec3 offset = centre_to_centre(body_a, body_b);
  const auto closing_speed = [&](const Manifold& manifold, const ManifoldPoint& point) {
    const Vec3 arm = to_outer(frame, point.position);
    return dot(rotate(frame.rotation, manifold.normal),
               body_a.linear_velocity + cross(body_a.angular_velocity, arm) -
                   body_b.linear_velocity - cross(body_b.angular_velocity, arm - offset));
  };
  Manifolds landed = found;
  drop_manifolds(landed, [&](Manifold& manifold) {
    const int all = manifold.point_count;
    bool stays = pair.touching;
    manifold.point_count = 0;
    for (const ManifoldPoint point : std::span(manifold.points).first(std::size_t(all))) {
      const Real speed = closing_speed(manifold, point);
      stays = stays || speed > -leaving_speed_m_per_s;
      if (-point.separation <= entry + max(speed, 0) * move_time) add_point(manifold, point);
    }
    // The floor that bears a body may share a manifold with a shelf that it reaches through.
    return !stays || manifold.point_count < (borne ? 1 : all);
  });
  if (landed.count > 0 || !borne) found = landed;
}

}  // namespace reprise
