#include "world/stages/sensors.hpp"

#include "collision/manifold.hpp"
#include "world/checks.hpp"
#include "world/history/touch.hpp"
#include "world/proxies.hpp"
#include "world/stages/paths.hpp"

namespace reprise {
namespace {

constexpr Index senses_per_piece = 128;

void count_overlap(WorldState& world, const ContactKey& key, int change) {
  for (const Id id : {key.body_a, key.body_b}) {
    const Index slot = world.order.find(id);
    touch_body(world, slot);
    world.bodies[slot].overlap_count += Index(change);
  }
}

void end_overlap(WorldState& world, const ContactKey& key) {
  put_overlap(world, key, false);
  count_overlap(world, key, -1);
  world.pending_events.push_back({EventKind::SensorEnd, key});
}

/// The visitor may end the overlap that it is given.
template <class Visit>
void for_each_overlap(const WorldState& world, Id body, Visit visit) {
  for (auto at = world.overlaps.lower_bound({body});
       at != world.overlaps.end() && at->first.body_a == body;) {
    visit(ContactKey(at++->first));
  }
  const auto& others = world.reversed_overlaps;
  for (auto at = others.lower_bound({body}); at != others.end() && at->body_a == body;)
    visit(reversed(*at++));
}

bool may_sense(const WorldState& world, const Shape& sensor, const Shape& visitor) {
  return !visitor.sensor && filters_meet(sensor, visitor) &&
         (world.bodies[sensor.body].type != BodyType::Static ||
          world.bodies[visitor.body].type != BodyType::Static);
}

/// Fills `sensing` with the enabled bodies whose overlaps may change in this tick.
void list_sensing_bodies(WorldState& world) {
  // A slot may be listed twice, or have been freed since.
  std::erase_if(world.unsensed,
                [&](Index slot) { return !std::exchange(world.bodies[slot].unsensed, false); });
  world.sensing = world.awake;
  for (const Index slot : world.unsensed) {
    world.bodies[slot].unsensed = true;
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
      if (world.bodies[visitor.body].unsensed) return;
      if (may_sense(world, shape, visitor) && overlaps(box, visitor.bounds)) visit(shape, visitor);
    };
    world.broad_phase.search_among(Activity::Asleep, box, shape.mask, meet);
    if (world.bodies[body].type != BodyType::Static)
      world.broad_phase.search_among(Activity::Static, box, shape.mask, meet);
  });
}

void sense(const WorldState& world, const Shape& sensor, const Shape& visitor,
           std::vector<Sighting>& sightings) {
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
      sightings.push_back({key, true});
      return;
    }
  }

  // To get from outside to outside, the two must move by at least their inner radii.
  const Real travel = travel_of(holder, held) + travel_of(body, moved);
  if (travel <= sensor.extent.inner_radius + visitor.extent.inner_radius) return;
  if (passes_into(sensor.collider, of_sensor, visitor.collider, of_visitor))
    sightings.push_back({key, false});
}

}  // namespace

void mark_unsensed(WorldState& world, Index slot) {
  Body& body = world.bodies[slot];
  if (body.awake || body.unsensed) return;
  touch_body(world, slot);
  body.unsensed = true;
  world.unsensed.push_back(slot);
  // A program that makes and destroys bodies but never steps must not grow this list for ever.
  if (world.unsensed.size() > 2 * world.bodies.slots().size()) list_sensing_bodies(world);
}

void add_overlap(WorldState& world, const ContactKey& key) {
  put_overlap(world, key, true);
  count_overlap(world, key, 1);
}

void end_overlaps(WorldState& world, Index slot, Id shape) {
  const Id body = world.bodies[slot].id;
  for_each_overlap(world, body, [&](const ContactKey& key) {
    if (shape == 0 || shape == (key.body_a == body ? key.shape_a : key.shape_b))
      end_overlap(world, key);
  });
}

std::vector<ContactKey> overlaps_of(const WorldState& world, Id body) {
  std::vector<ContactKey> keys;
  for_each_overlap(world, body, [&](const ContactKey& key) { keys.push_back(key); });
  return keys;
}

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
                                     sense(world, sensor, visitor, world.scratch[worker].sightings);
                                   });
                             }
                           });
    // An overlap that is seen is stamped. One that is only passed through on the way out is not.
    const std::uint64_t round = ++world.sensing_round;
    for (WorkerScratch& scratch : world.scratch) {
      for (const auto& [key, inside] : scratch.sightings) {
        const bool known = world.overlaps.contains(key);
        if (!known) {
          add_overlap(world, key);
          world.pending_events.push_back({EventKind::SensorBegin, key});
        }
        if (inside || !known) world.overlaps.at(key) = round;
      }
      scratch.sightings.clear();
    }
    for (const Index slot : world.sensing) {
      if (world.bodies[slot].overlap_count == 0) continue;
      for_each_overlap(world, world.bodies[slot].id, [&](const ContactKey& key) {
        if (world.overlaps.at(key) != round) end_overlap(world, key);
      });
    }
  }
  for (const Index slot : world.unsensed) {
    touch_body(world, slot);
    world.bodies[slot].unsensed = false;
  }
  world.unsensed.clear();
}

}  // namespace reprise
