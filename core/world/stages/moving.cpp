// The stage of a step that takes the bodies to where their motions end.

#include "world/operations/proxies.hpp"
#include "world/stages/stages.hpp"
#include "world/stages/swept_paths.hpp"

namespace reprise {
namespace {

constexpr Index moves_per_piece = 128;

void move_body(WorldState& world, Index slot, std::vector<Index>& shapes_to_refit) {
  Body& body = world.bodies[slot];
  const Motion& motion = world.motions[slot];
  if (world.settings.sleep) advance_sleep_timer(body, motion, Real(world.settings.tick_rate));
  body.position = origin_after(body, motion);
  body.rotation = motion.rotation;
  body.centre_offset = rotate(body.rotation, body.local_centre);
  body.force = body.torque = {};
  body.deep_in_mesh = body.deflected = false;

  for_each_shape(world, body, [&](Index shape_slot) {
    Shape& shape = world.shapes[shape_slot];
    shape.bounds = shape_bounds(shape, body.position, body.rotation);
    if (!contains(world.broad_phase.box(shape_slot), shape.bounds))
      shapes_to_refit.push_back(shape_slot);
  });
}

}  // namespace

void move_bodies(WorldState& world, std::span<const Index> bodies) {
  const auto move = [&](Index begin, Index end, unsigned worker) {
    for (Index place = begin; place < end; ++place) {
      move_body(world, bodies[place], world.scratch[worker].shapes_to_refit);
    }
  };
  world.workers.for_each(Index(bodies.size()), moves_per_piece, move);
  for (WorkerScratch& scratch : world.scratch) {
    for (const Index shape : scratch.shapes_to_refit)
      refit_proxy(world, shape, world.shapes[shape].bounds);
    scratch.shapes_to_refit.clear();
  }
}

}  // namespace reprise
