#include "world/queries/past_shapes.hpp"

#include "world/operations/characters.hpp"
#include "world/operations/checks.hpp"
#include "world/operations/pose_keeping.hpp"
#include "world/queries/query_handlers.hpp"

namespace reprise {
namespace {

/// The sphere around a body is widened by this factor and this length, which are far more than
/// rounding, or than the gap at which a cast stops.
constexpr double past_sphere_factor = 1.01, past_sphere_margin_m = 0.01;
/// A path that is shorter than this is within that margin, and counts as a point.
constexpr double shortest_past_path_m = 1e-6;
/// The costs of passing a history, of testing the sphere around a past pose, of copying a body that
/// is near, and of listing one of its shapes.
constexpr std::uint64_t history_cost_ns = 2, past_sphere_cost_ns = 12, past_body_cost_ns = 30,
                        past_shape_cost_ns = 5;

std::uint64_t clamp_to_history(const WorldState& world, const Body& body, std::uint64_t tick) {
  return clamp(tick, world.tick - min(world.tick, body.pose_history_ticks), world.tick);
}

/// Returns the radius of a sphere about the body's origin that held all of it in that pose.
double past_radius(const Body& body, const KeptPose& pose) {
  const Vec3 centre = abs(body.local_centre);
  // However low a character is now, it was no more than the length of its capsule's core higher.
  const double radius = body.reach + centre.x + centre.y + centre.z + 2 * pose.half_height;
  return past_sphere_factor * radius + past_sphere_margin_m;
}

/// Returns what a search reads of a character's capsule, at another height.
Shape capsule_with(const Shape& present, Real half_height) {
  Shape shape;
  shape.id = present.id;
  shape.local = present.local;
  shape.collider = present.collider;
  shape.collider.half_extents.y = half_height;
  shape.local.position.y = shape.collider.radius + half_height;
  return shape;
}

void visit_shapes_in_pose(const WorldState& world, const Body& present, const KeptPose& pose,
                          std::uint64_t mask, FunctionRef<void(const Body&, const Shape&)> visit,
                          WorkMeter meter) {
  meter.spend(past_body_cost_ns);
  Body body = present;
  body.position = pose.position;
  body.rotation = pose.rotation;
  for_each_shape(world, body, [&](Index slot) {
    meter.spend(past_shape_cost_ns);
    const Shape& shape = world.shapes[slot];
    if ((shape.category & mask) == 0) return;
    if (body.character) {
      visit(body, capsule_with(shape, pose.half_height));
    } else {
      visit(body, shape);
    }
  });
}

std::optional<protocol::PastPoseT> read_past_pose(const WorldState& world, Id id,
                                                  std::uint64_t tick) {
  const Index slot = world.order.find(id);
  if (slot == no_index) return std::nullopt;
  const Body& body = world.bodies[slot];
  const KeptPose* kept = find_past_pose(world, slot, tick);
  const KeptPose pose = kept != nullptr ? *kept : present_pose(world, body);
  if (!pose.existed) return std::nullopt;
  protocol::PastPoseT past;
  past.body = id;
  past.tick = clamp_to_history(world, body, tick);
  past.position = to_protocol(pose.position);
  past.rotation = to_protocol(pose.rotation);
  past.enabled = pose.enabled;
  if (body.character) past.height = 2 * (capsule_of(world, body).radius + pose.half_height);
  return past;
}

}  // namespace

const KeptPose* find_past_pose(const WorldState& world, Index slot, std::uint64_t tick) {
  const PoseHistory* history = world.pose_histories.find(slot);
  if (history == nullptr || tick >= world.tick) return nullptr;
  return history->at(clamp_to_history(world, world.bodies[slot], tick));
}

void for_each_past_shape(const WorldState& world, std::uint64_t tick, std::uint64_t mask,
                         const Region& region, Position translation,
                         FunctionRef<void(const Body&, const Shape&)> visit, WorkMeter meter) {
  meter.spend(history_cost_ns * world.pose_histories.all().size());
  const double region_radius = length(region.half_extents);
  const double path_m = length(translation);
  const Position per_metre =
      path_m < shortest_past_path_m ? Position{} : translation / (path_m * path_m);
  for (const PoseHistory& history : world.pose_histories.all()) {
    if (history.last_tick < tick) continue;
    meter.spend(past_sphere_cost_ns);
    const Body& body = world.bodies[history.slot];
    const KeptPose* pose = history.at(clamp_to_history(world, body, tick));
    if (pose == nullptr || !pose->enabled) continue;
    const Position offset = pose->position - region.centre;
    const Position aside = offset - clamp(dot(offset, per_metre), 0, 1) * translation;
    const double reach = past_radius(body, *pose) + region_radius;
    if (length_squared(aside) <= reach * reach)
      visit_shapes_in_pose(world, body, *pose, mask, visit, meter);
  }
}

Answer plan_answer(const protocol::ReadPastPose& query) {
  return [id = check_id("body", query.body()), tick = query.tick()](const WorldState& world,
                                                                    WorkMeter) {
    const auto past = read_past_pose(world, id, tick);
    if (!past) return not_found_result();
    protocol::QueryResultT result;
    result.past_pose = spare_box(*past);
    return result;
  };
}

}  // namespace reprise
