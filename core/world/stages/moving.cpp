// The stage of a step that takes the bodies to where their motions end.

#include "world/operations/proxies.hpp"
#include "world/stages/stages.hpp"
#include "world/stages/swept_paths.hpp"

namespace reprise {
namespace {

constexpr Index moves_per_piece = 128;

/// Its rotation then stays +0 in every part, as Body::centre_offset is already.
bool is_positive_zero(Vec3 v) {
  const auto [x, y, z] = std::bit_cast<std::array<Real4::Integer, 3>>(v);
  return (x | y | z) == 0;
}

REPRISE_INLINE void move_body(Body& body, const Motion& motion) {
  body.position = origin_after(body, motion);
  body.rotation = motion.rotation;
  if (!is_positive_zero(body.local_centre))
    body.centre_offset = rotate(body.rotation, body.local_centre);
  body.force = body.torque = {};
  body.deep_in_mesh = body.deflected = false;
}

/// Gathers the shapes of bodies that have moved, to update their bounds four at a time.
class MovedShapes {
 public:
  MovedShapes(WorldState& world, std::vector<Index>& to_refit)
      : world_(world), to_refit_(to_refit) {}

  void add(Index slot) {
    slots_[count_++] = slot;
    if (count_ == slots_.size()) finish();
  }

  [[gnu::noinline]] void finish() {
    for (std::size_t i = 0; i < count_; i += 4) {
      const auto shape = [&](std::size_t lane) {
        return &world_.shapes[slots_[min(i + lane, count_ - 1)]];
      };
      update_bounds({shape(0), shape(1), shape(2), shape(3)}, world_.bodies.slots());
    }
    for (const Index slot : std::span(slots_).first(std::exchange(count_, 0)))
      check_proxy(slot, world_.shapes[slot].bounds);
  }

  void add_known(Index slot, const Aabb& bounds) {
    world_.shapes[slot].bounds = bounds;
    check_proxy(slot, bounds);
  }

 private:
  void check_proxy(Index slot, const Aabb& bounds) {
    if (contains_without_branch(world_.broad_phase.box(slot), bounds)) return;
    prefetch(&world_.shapes[slot].extent);
    to_refit_.push_back(slot);
  }

  WorldState& world_;
  std::vector<Index>& to_refit_;
  std::array<Index, 32> slots_;
  std::size_t count_ = 0;
};

[[gnu::flatten]] void move_some_bodies(WorldState& world, std::span<const Index> slots,
                                       const Aabb* const* known_bounds,
                                       std::vector<Index>& shapes_to_refit) {
  const auto tick_rate_hz = Real(world.settings.tick_rate);
  MovedShapes shapes(world, shapes_to_refit);
  for (std::size_t place = 0; place < slots.size(); ++place) {
    prefetch_bodies_ahead(world, slots, place);
    Body& body = world.bodies[slots[place]];
    const Motion& motion = world.motions[slots[place]];
    if (world.settings.sleep) advance_sleep_timer(body, motion, tick_rate_hz);
    move_body(body, motion);
    if (const Aabb* bounds = known_bounds != nullptr ? known_bounds[place] : nullptr) {
      for_each_shape(world, body, [&](Index slot) { shapes.add_known(slot, *bounds++); });
    } else {
      for_each_shape(world, body, [&](Index slot) { shapes.add(slot); });
    }
  }
  shapes.finish();
}

/// The moves are part of a checkpoint, so a tracker finds them after a rewind too.
void list_moves_for_trackers(WorldState& world) {
  world.last_moves.clear();
  world.feeds.drop_abandoned();
  if (world.feeds.empty()) return;
  for (const Index slot : world.awake) {
    const Body& body = world.bodies[slot];
    const Motion& motion = world.motions[slot];
    world.last_moves.push_back({body.id,
                                slot,
                                {body.position, body.rotation},
                                {origin_after(body, motion), motion.rotation}});
  }
}

}  // namespace

void move_bodies(WorldState& world, std::span<const Aabb* const> known_bounds) {
  list_moves_for_trackers(world);
  const std::span<const Index> bodies = world.awake;
  const auto move = [&](Index begin, Index end, unsigned worker) {
    move_some_bodies(world, bodies.subspan(begin, end - begin),
                     known_bounds.empty() ? nullptr : &known_bounds[begin],
                     world.scratch[worker].shapes_to_refit);
  };
  world.workers.for_each(Index(bodies.size()), moves_per_piece, move);
  for (WorkerScratch& scratch : world.scratch) {
    for (const Index shape : scratch.shapes_to_refit)
      refit_proxy(world, shape, world.shapes[shape].bounds);
    scratch.shapes_to_refit.clear();
  }
}

}  // namespace reprise
