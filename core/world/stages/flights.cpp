#include "world/stages/flights.hpp"

#include "world/operations/shape_bounds.hpp"

namespace reprise {
namespace {

/// A shorter path, in the shape's own radii, is searched by the box around it, which is quicker.
constexpr Real least_flight_radii = 8;
/// Putting a shape in the tree of flights costs as much as this many meetings in the broad phase.
constexpr std::size_t meetings_per_flight = 32;

/// Holds the shape at each moment of the tick, with all the room in which a sweep can stop at it.
MovingBox moving_box(const WorldState& world, const Shape& shape) {
  const Body& body = world.bodies[shape.body];
  const Motion& motion = world.motions[shape.body];
  // Unlike `origin_after`, a sweep goes on past the edge of the world.
  const Vec3 shift =
      motion.shift + (body.centre_offset - rotate(motion.rotation, body.local_centre));
  const Aabb last = shape_bounds(shape, body.position + convert<double>(shift), motion.rotation);
  // A blend turns at up to 4 tan(angle / 4), and a point strays from its chord by an eighth of its
  // acceleration. The rest is for conservative advancement that runs out of steps.
  const Quat turn = motion.rotation * conjugate(body.rotation);
  const Real spin = 4 * length(turn.vector()) / (1 + abs(turn.w));
  const auto margin = float(body.reach * spin * (spin / 6 + Real(0.03)) + pose_error(body) +
                            Real(1e-5) * length(motion.shift));
  return {inflate(shape.bounds, margin), inflate(last, margin)};
}

bool is_solid_dynamic(const WorldState& world, const Shape& shape) {
  return !shape.sensor && world.bodies[shape.body].type == BodyType::Dynamic;
}

}  // namespace

void search_along_path(const WorldState& world, const Shape& shape, Activity activity,
                       FunctionRef<void(Index)> visit) {
  const Motion& motion = world.motions[shape.body];
  const Real least = least_flight_radii * shape.extent.outer_radius;
  if (length_squared(motion.shift) < least * least) {
    world.broad_phase.search_among(
        activity, loose_path_bounds(shape, world.bodies[shape.body], motion), shape.mask, visit);
  } else {
    world.broad_phase.search_moving(activity, moving_box(world, shape), shape.mask, visit);
  }
}

void index_flights(WorldState& world, std::span<const Index> bullets) {
  mark_long_paths(world, 0);
  world.broad_phase.refresh();
  std::size_t searches = 0;
  for (const Index slot : bullets)
    for_each_shape(world, world.bodies[slot], [&](Index) { ++searches; });
  // In the broad phase, each search may meet every other bullet and every long path in vain.
  world.all_flights_listed = std::uint64_t{searches} * (searches + world.long_path_shapes.size()) >
                             std::uint64_t{meetings_per_flight} * world.awake.size();

  world.flights.clear();
  const auto list = [&](Index slot) {
    const Shape& shape = world.shapes[slot];
    if (is_solid_dynamic(world, shape))
      world.flights.push_back({moving_box(world, shape), slot, shape.body, shape.category});
  };
  if (world.all_flights_listed) {
    for (const Index slot : world.awake) for_each_shape(world, world.bodies[slot], list);
  } else {
    for (const Index slot : world.long_path_shapes) list(slot);
  }
  world.flight_tree.build(world.flights);
}

void search_flights(const WorldState& world, const Shape& shape, FunctionRef<void(Index)> visit) {
  world.flight_tree.search(moving_box(world, shape), shape.body, shape.mask, visit);
  const auto meet = [&](Index slot) {
    const Shape& other = world.shapes[slot];
    if (!other.on_long_path && other.body != shape.body && is_solid_dynamic(world, other))
      visit(slot);
  };
  search_along_path(world, shape, Activity::Asleep, meet);
  if (!world.all_flights_listed) search_along_path(world, shape, Activity::Awake, meet);
}

}  // namespace reprise
