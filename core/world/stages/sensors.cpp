// Sensors: which shapes are inside them. They push nothing and wake nothing.

#include "collision/manifold.hpp"
#include "world/operations/checks.hpp"
#include "world/operations/proxies.hpp"
#include "world/operations/sensor_overlaps.hpp"
#include "world/stages/stages.hpp"
#include "world/stages/swept_paths.hpp"
#include "world/state/write_barrier.hpp"

namespace reprise {
namespace {

constexpr Index senses_per_piece = 128;

bool may_sense(const WorldState& world, const Shape& sensor, const Shape& visitor) {
  return !visitor.sensor && filters_match(sensor, visitor) &&
         (world.bodies[sensor.body].type != BodyType::Static ||
          world.bodies[visitor.body].type != BodyType::Static);
}

/// Fills `sensing` with the enabled bodies whose overlaps may change in this tick.
void list_sensing_bodies(WorldState& world) {
  compact_sensor_queue(world);
  world.sensing.assign(world.awake.begin(), world.awake.end());
  for (const Index slot : world.sensor_queue) {
    if (!world.bodies[slot].awake && world.bodies[slot].enabled) world.sensing.push_back(slot);
  }
}

/// Widens the boxes of awake sensors to their paths.
void cover_sensor_paths(WorldState& world) {
  for (const Index slot : world.awake) {
    for_each_shape(world, world.bodies[slot], [&](Index shape) {
      if (!world.shapes[shape].sensor) return;
      const Aabb path = path_bounds(world, world.shapes[shape]);
      if (!contains(world.broad_phase.box(shape), path)) refit_proxy(world, shape, path);
    });
  }
}

/// Calls visit(sensor, visitor) once for each pair with a shape of this body whose boxes overlap.
/// Where both bodies are looked at, the pair is the visitor's to find.
template <class BoxOf, class Visit>
void for_each_near_sensor(const WorldState& world, Index body, BoxOf box_of, Visit visit) {
  for_each_shape(world, world.bodies[body], [&](Index slot) {
    const Shape& shape = world.shapes[slot];
    const Aabb box = box_of(shape);
    if (!shape.sensor) {
      world.sensor_phase.search(box, shape.mask, [&](Index found) {
        const Shape& sensor = world.shapes[found];
        if (may_sense(world, sensor, shape) && overlaps(box, box_of(sensor))) visit(sensor, shape);
      });
      return;
    }
    const auto meet = [&](Index found) {
      const Shape& visitor = world.shapes[found];
      if (world.bodies[visitor.body].needs_sensor_update) return;
      if (may_sense(world, shape, visitor) && overlaps(box, visitor.bounds)) visit(shape, visitor);
    };
    world.broad_phase.search_among(Activity::Asleep, box, shape.mask, meet);
    if (world.bodies[body].type != BodyType::Static)
      world.broad_phase.search_among(Activity::Static, box, shape.mask, meet);
  });
}

void sense(const WorldState& world, const Shape& sensor, const Shape& visitor,
           std::vector<SensorOverlap>& found_overlaps) {
  const Body &holder = world.bodies[sensor.body], &body = world.bodies[visitor.body];
  const Motion held = motion_of(world, sensor.body), moved = motion_of(world, visitor.body);
  const Sweep of_sensor = sweep_of(sensor, holder, held, body),
              of_visitor = sweep_of(visitor, body, moved, body);
  const ContactKey key{holder.id, body.id, sensor.id, visitor.id};

  CollisionCache cache;
  Manifolds found;
  collide(sensor.collider, visitor.collider,
          relative(of_sensor.end * of_sensor.local, of_visitor.end * of_visitor.local), cache,
          found);
  for (const Manifold& manifold : std::span(found.items).first(std::size_t(found.count))) {
    for (const ManifoldPoint& point :
         std::span(manifold.points).first(std::size_t(manifold.point_count))) {
      if (point.separation > 0) continue;
      found_overlaps.push_back({key, true});
      return;
    }
  }

  // To get from outside to outside, the two must move by at least their inner radii.
  const Real travel = travel_of(holder, held) + travel_of(body, moved);
  if (travel <= sensor.extent.inner_radius + visitor.extent.inner_radius) return;
  if (passes_into(sensor.collider, of_sensor, visitor.collider, of_visitor))
    found_overlaps.push_back({key, false});
}

}  // namespace

void check_sensor_limit(WorldState& world) {
  const std::size_t limit = world.settings.max_contacts;
  if (std::uint64_t{world.sensor_count} * world.shapes.size() <= limit) return;
  list_sensing_bodies(world);
  world.sensor_phase.refresh();
  std::size_t count = 0;
  for (const Index body : world.sensing) {
    for_each_near_sensor(
        world, body, [](const Shape& shape) { return shape.bounds; },
        [&](const Shape&, const Shape&) { ++count; });
    if (count <= limit) continue;
    refuse("settings.max_contacts",
           "sensors overlap more than " + std::to_string(limit) + " shapes at tick " +
               std::to_string(world.tick) + ", so the step was not taken",
           ErrorCode::LimitExceeded);
  }
}

void update_sensors(WorldState& world) {
  if (world.sensor_count > 0) {
    list_sensing_bodies(world);
    cover_sensor_paths(world);
    world.sensor_phase.refresh();
    world.workers.for_each(Index(world.sensing.size()), senses_per_piece,
                           [&](Index begin, Index end, unsigned worker) {
                             for (Index i = begin; i < end; ++i) {
                               for_each_near_sensor(
                                   world, world.sensing[i],
                                   [&](const Shape& shape) { return path_bounds(world, shape); },
                                   [&](const Shape& sensor, const Shape& visitor) {
                                     sense(world, sensor, visitor,
                                           world.scratch[worker].found_overlaps);
                                   });
                             }
                           });
    // An overlap that is seen is stamped. One that is only passed through on the way out is not.
    const std::uint64_t round = ++world.sensing_round;
    for (WorkerScratch& scratch : world.scratch) {
      for (const auto& [key, inside] : scratch.found_overlaps) {
        const bool known = world.overlaps.contains(key);
        if (!known) {
          add_overlap(world, key);
          world.pending_events.push_back({EventKind::SensorBegin, key});
        }
        if (inside || !known) world.overlaps.at(key) = round;
      }
      scratch.found_overlaps.clear();
    }
    for (const Index slot : world.sensing) {
      if (world.bodies[slot].overlap_count == 0) continue;
      for_each_overlap(world, world.bodies[slot].id, [&](const ContactKey& key) {
        if (world.overlaps.at(key) != round) end_overlap(world, key);
      });
    }
  }
  for (const Index slot : world.sensor_queue) {
    before_body_write(world, slot);
    world.bodies[slot].needs_sensor_update = false;
  }
  world.sensor_queue.clear();
}

}  // namespace reprise
