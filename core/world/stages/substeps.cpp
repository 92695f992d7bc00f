// Chooses how many substeps each island takes. A spring that is stiffer than its substep allows
// would ring, so an island that is strained takes shorter substeps, which stiffen it by the square.

#include "reprise/limits.hpp"
#include "world/stages/stages.hpp"
#include "world/stages/strain_gauge.hpp"

namespace reprise {
namespace {

/// An island gets all that it needs while its constraints times its substeps stay below this, which
/// takes about a third of a millisecond.
constexpr Real free_island_work = 8192;
/// Beyond that it puts up with this much strain, and gets no more than this much work.
constexpr Real large_island_strain = 9;
constexpr Real most_island_work = 1 << 20;

/// An island keeps its substeps while it needs this share of them, and then gives up that share in
/// each tick. Changing them often would shake it.
constexpr Real kept_substeps_share = Real(0.4), dropped_substeps_share = Real(0.125);

/// Islands of one count are solved together, so the count rises in few and large steps.
constexpr std::uint32_t substep_multiples[] = {1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 128, 256};

/// The end of a chain with more links than this cracks like a whip, the harder the longer it is.
constexpr Real whipping_links = 12;

/// What a chain that hangs from something will need.
Real chain_strain(const IslandDemand& island) {
  if (island.anchors == 0) return 0;
  const auto joints = Real(island.joints);
  // In a net, each strand bears only its own weight.
  const Real weight = island.joints > island.bodies
                          ? 0
                          : joints * island.link_weight * max(joints / whipping_links, 1);
  return max(max(island.swing, island.jerk / joints), weight);
}

/// What the island is to remember, or 0 if the world's substeps are enough.
std::uint16_t needed_substeps(const IslandDemand& island, Real usual) {
  const Real strain = max(max(island.yielding, island.buckling), chain_strain(island));
  if (!(strain > 1) && island.had == 0) return 0;
  const auto had = Real(island.had), constraints = Real(max(island.constraints, 1));
  Real wanted = usual * sqrt(strain);
  if (wanted <= had) {
    wanted = wanted > kept_substeps_share * had ? had : had - max(dropped_substeps_share * had, 1);
  }
  const Real essential =
      min(usual * sqrt(island.yielding / large_island_strain), most_island_work / constraints);
  const Real granted =
      min(max(min(wanted, free_island_work / constraints), essential), limits::max_substeps);
  if (!(granted > usual)) return 0;
  // It is rounded up, but down while it falls, so that it does fall.
  const auto whole = std::uint16_t(granted);
  return Real(whole) < granted && granted > had ? std::uint16_t(whole + 1) : whole;
}

std::uint16_t substeps_to_take(const IslandDemand& island, std::uint32_t usual) {
  const std::uint32_t multiple = *std::ranges::find_if(
      substep_multiples, [&](std::uint32_t times) { return times * usual >= island.needed; });
  return max(std::uint16_t(min(multiple * usual, limits::max_substeps)), island.asked);
}

void measure_islands(WorldState& world, const StepParameters& step, const StrainGauge& gauge) {
  const Islands& islands = world.solver.islands();
  world.island_demands.assign(islands.count(), {});
  gauge.add_bodies();
  for (Index i = 0; i < islands.count(); ++i) {
    IslandDemand& island = world.island_demands[i];
    island.constraints = islands.constraint_count(i);
    island.is_small = Real(island.constraints) * Real(step.substeps) < free_island_work;
    island.noticed = !island.is_small ? large_island_strain : island.had == 0 ? 1 : 0;
  }
  gauge.add_joints();
  gauge.add_contacts();
}

/// A link under more tension than its substeps can follow would spin up without bound. It is given
/// the inertia that they can (after Andrews, Teichmann and Kry, "Geometric stiffness for real-time
/// constrained multibody dynamics", 2017), which is nothing beside the load's.
void steady_links(WorldState& world, const StrainGauge& gauge) {
  auto& links = world.steadied_links;
  for (const ActiveJoint& entry : world.active_joints.entries) {
    const Joint& joint = world.joints[entry.slot].joint;
    for (const auto& [slot, anchor] : {std::pair{entry.body_a, joint.frame_a.position},
                                       {entry.body_b, joint.frame_b.position}}) {
      const Body& body = world.bodies[slot];
      if (body.type != BodyType::Dynamic) continue;
      const Real factor = gauge.inertia_lack(slot, anchor, joint);
      if (factor > 1) links.push_back({slot, factor, body.inverse_inertia});
    }
  }
  // So that each body is left with its greatest.
  std::ranges::sort(links, {}, &SteadiedLink::factor);
  for (const SteadiedLink& link : links)
    world.bodies[link.slot].inverse_inertia = (1 / link.factor) * link.own_inverse_inertia;
}

}  // namespace

void release_steadied_links(WorldState& world) {
  for (const SteadiedLink& link : world.steadied_links)
    world.bodies[link.slot].inverse_inertia = link.own_inverse_inertia;
  world.steadied_links.clear();
}

void choose_substeps(WorldState& world, const StepParameters& step) {
  const StrainGauge gauge(world, step);
  measure_islands(world, step, gauge);
  bool any_need = false, any_unsteady = false;
  world.island_paces.clear();
  for (IslandDemand& island : world.island_demands) {
    island.needed = needed_substeps(island, Real(step.substeps));
    any_need |= island.needed != 0 || island.had != 0;
    island.substeps = substeps_to_take(island, step.substeps);
    // A chain that hangs from one point has had its substeps from the start, and cannot be drawn
    // like a bow. Its links spin fast, and the gaps which that opens must close at once.
    const bool hangs_free = island.anchors == 1 && island.joints + 1 >= island.bodies;
    world.island_paces.push_back({island.substeps, island.substeps > step.substeps && !hangs_free});
    const Real ratio = Real(island.substeps) / Real(step.substeps);
    island.is_unsteady = island.fastest_swing > steady_swing * ratio * ratio;
    any_unsteady |= island.is_unsteady;
  }
  if (any_unsteady) steady_links(world, gauge);
  if (!any_need) return;
  for (Index place = 0; place < world.awake.size(); ++place) {
    const IslandDemand& island = world.island_demands[world.solver.islands().island_of(place)];
    // Only an island with a dynamic body has either.
    if (island.needed != 0 || island.had != 0)
      world.bodies[world.awake[place]].needed_substeps = island.needed;
  }
}

}  // namespace reprise
