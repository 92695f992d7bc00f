#include "world/stages/strikes.hpp"

#include "collision/contact_patch.hpp"
#include "collision/one_way.hpp"
#include "dynamics/impact.hpp"
#include "world/operations/contacts.hpp"
#include "world/operations/forces.hpp"
#include "world/operations/pair_search.hpp"
#include "world/operations/pairs.hpp"
#include "world/operations/waking.hpp"
#include "world/stages/kinematic_paths.hpp"
#include "world/stages/stages.hpp"
#include "world/stages/strike_search.hpp"

namespace reprise {
namespace {

/// Enough for a ball that a bat drives along a floor and into a wall. A body that needs more is
/// being crushed or slung, and stays with what it hit last.
constexpr int max_strike_legs = 8;

/// Where a body's velocities take it from `from` in so many substeps of the solver's integrator.
Motion coast(const Body& body, const Motion& from, Real duration_s, std::uint32_t substeps) {
  Quat q = from.rotation;
  const Vec3 half_turn = (duration_s / Real(2 * substeps)) * body.angular_velocity;
  for (std::uint32_t i = 0; i < substeps && half_turn != Vec3{}; ++i)
    q = normalize(Quat{half_turn.x, half_turn.y, half_turn.z, 1} * q);
  return {from.shift + duration_s * body.linear_velocity, q};
}

/// In a single substep, so that it turns by less than the half turn that a sweep can follow.
StrikeLeg free_leg(const WorldState& world, const Body& body, Real time, const Motion& from) {
  return {time, from, coast(body, from, (1 - time) / Real(world.settings.tick_rate), 1)};
}

Vec3 along_free_axes(const Body& body, Vec3 shift) {
  return multiply(shift, free_axes(linear_locks_of(body.locks)));
}

bool is_struck(const WorldState& world, const Shape& shape, const Motion& motion,
               const Shape& striker, const Motion& striker_motion) {
  const Body& body = world.bodies[shape.body];
  const StrikeLeg leg{0, {{}, body.rotation}, motion};
  return !body.character && should_collide(world, shape, striker) &&
         outruns_contact(world, body, motion, striker, striker_motion) &&
         time_of_strike(world, shape, leg, striker, striker_motion, false) < 1 &&
         overlaps(bounds_between(shape, body, leg.from, leg.to),
                  striker_bounds(striker, world.bodies[striker.body], striker_motion));
}

bool is_struck(const WorldState& world, Index slot) {
  const Body& body = world.bodies[slot];
  const Motion& motion = world.motions[slot];
  bool struck = false;
  for_each_shape(world, body, [&](Index shape_slot) {
    const Shape& shape = world.shapes[shape_slot];
    search_kinematic_paths(world, shape, [&](const KinematicPath& path) {
      const Shape& other = world.shapes[path.shape];
      struck = struck ||
               (path.strikes && is_struck(world, shape, motion, other, world.motions[other.body]) &&
                overlaps(path.bounds, inflate(shape.bounds,
                                              float(2 * travel_of(body, motion) + linear_slop_m))));
    });
  });
  return struck;
}

/// Changes the velocities of a body that has come to `pose`, and fills in the strike. Returns the
/// shift that would take the body out of the other shape.
Vec3 solve_strike(WorldState& world, const Motion& pose, Real time, Strike& strike) {
  const Shape &shape = world.shapes[strike.shape], &other = world.shapes[strike.other];
  Body& body = world.bodies[shape.body];
  const Body& owner = world.bodies[other.body];
  const Motion moved = motion_until(owner, motion_of(world, other.body), time);
  const Vec3 pivot = centre_to_centre(body, owner) + moved.shift - pose.shift;
  const Transform frame = Transform{pivot, moved.rotation} * from_centre(other, owner);
  const Transform own = Transform{{}, pose.rotation} * from_centre(shape, body);
  CollisionCache cache;
  Manifolds found;
  collide_shapes(world, other, shape, relative(frame, own), cache, found);

  std::array<ImpactPoint, std::size_t{max_manifolds} * max_manifold_points> points;
  std::size_t count = 0;
  Real depth = 0;
  Vec3 way_out{};
  for (Manifold& manifold : std::span(found.items).first(std::size_t(found.count))) {
    const Material &of_other = material_at(other, manifold.triangle), &of_own = shape.material;
    const Vec3 normal = rotate(frame.rotation, manifold.normal);
    if (!pushes_along(other.one_way, manifold.normal) ||
        !pushes_along(shape.one_way, unrotate(own.rotation, -normal)))
      continue;
    if (count == 0) strike.triangle = manifold.triangle;
    for (const ManifoldPoint& point : points_of(manifold)) {
      // On the body's surface, so that friction has its true lever.
      const Vec3 arm = to_outer(frame, point.position) + (point.separation / 2) * normal;
      const Vec3 surface = owner.linear_velocity + cross(owner.angular_velocity, arm - pivot);
      points[count++] = {convert<double>(arm), convert<double>(normal), convert<double>(surface),
                         mixed_friction(of_other, of_own), mixed_restitution(of_other, of_own)};
      if (-point.separation <= depth) continue;
      depth = -point.separation;
      way_out = depth * normal;
    }
  }
  const VelocityChange change = solve_impact(body, pose.rotation, {points.data(), count},
                                             world.settings.restitution_threshold);
  add_velocity(body, change.linear, change.angular);
  for (const ImpactPoint& point : std::span(points).first(count)) {
    if (point.impulse == 0 || point.speed <= strike.speed) continue;
    strike.speed = Real(point.speed);
    strike.point = body.position + convert<double>(body.centre_offset + pose.shift) + point.arm;
    strike.normal = convert<Real>(owner.id < body.id ? point.normal : -point.normal);
  }
  return way_out;
}

/// The leg on which a body keeps its place on the shape that it has hit.
StrikeLeg carried_leg(const WorldState& world, const Body& body, const StrikeLeg& leg,
                      Index other) {
  const Body& owner = world.bodies[world.shapes[other].body];
  const Motion end = motion_of(world, world.shapes[other].body);
  const Motion now = motion_until(owner, end, leg.time);
  const Vec3 arm = centre_to_centre(owner, body) + leg.from.shift - now.shift;
  const Vec3 carry =
      end.shift - now.shift + rotate(end.rotation, unrotate(now.rotation, arm)) - arm;
  return {leg.time, leg.from, {leg.from.shift + along_free_axes(body, carry), leg.from.rotation}};
}

Motion motion_at(const StrikeLeg& leg, Real time) {
  return motion_between(leg.from, leg.to, (time - leg.time) / (1 - leg.time));
}

void report_strike(WorldState& world, const Strike& strike) {
  const Shape &shape = world.shapes[strike.shape], &other = world.shapes[strike.other];
  Index slot = find_pair(world, shape, other);
  if (slot == no_index) slot = add_pair(world, strike.shape, strike.other);
  Pair& pair = world.pairs[slot];
  if (pair.touching) return;
  static_cast<ContactState&>(pair) = {};
  pair.touching = true;
  world.pairs_summarised = false;
  world.pending_events.push_back({EventKind::ContactBegin, pair.key, strike.triangle});
  if ((shape.hit_events || other.hit_events) && strike.speed > world.settings.hit_threshold) {
    world.pending_events.push_back(
        {EventKind::Hit, pair.key, strike.triangle, strike.point, strike.normal, strike.speed});
  }
}

}  // namespace

bool is_striker(const Body& body, const Motion& motion) {
  return body.type == BodyType::Kinematic &&
         (travel_of(body, motion) > contact_margin_m || dot(body.rotation, motion.rotation) < 0);
}

void wake_struck_sleepers(WorldState& world) {
  if (!world.revision().relative_sweeps || !world.settings.continuous || !world.settings.sleep)
    return;
  const Real tick_s = Real(1 / world.settings.tick_rate);
  // Collected first, because waking changes the list and the tree that are being read.
  world.struck_sleepers.clear();
  for (const Index slot : world.awake_kinematic) {
    const Body& body = world.bodies[slot];
    const Motion motion = coast(body, {{}, body.rotation}, tick_s, world.settings.substeps);
    if (!is_striker(body, motion)) continue;
    for_each_shape(world, body, [&](Index striker_slot) {
      const Shape& striker = world.shapes[striker_slot];
      if (striker.sensor) return;
      const auto meet = [&](Index sleeper_slot) {
        const Shape& sleeper = world.shapes[sleeper_slot];
        if (is_struck(world, sleeper, motion_of(world, sleeper.body), striker, motion))
          world.struck_sleepers.push_back(sleeper.body);
      };
      world.broad_phase.search_among(Activity::Asleep, striker_bounds(striker, body, motion),
                                     striker.mask, meet);
    });
  }
  if (world.struck_sleepers.empty()) return;
  for (const Index slot : world.struck_sleepers) wake(world, slot);
  find_pairs(world);
}

bool follow_strikes(WorldState& world, Index slot, std::vector<Strike>& strikes) {
  if (!is_struck(world, slot)) return false;
  Body& body = world.bodies[slot];
  body.still_ticks = 0;
  body.deflected = true;
  const std::size_t first_strike = strikes.size();
  const auto search = [&](const StrikeLeg& leg) {
    return first_impact(world, slot, leg, std::span(strikes).subspan(first_strike));
  };
  StrikeLeg leg{0, {{}, body.rotation}, world.motions[slot]};
  LegImpact impact = search(leg);
  // The solver has dealt with that impact, but a bounce is not yet in the motion.
  if (impact.time < 1 &&
      are_in_contact(world, world.shapes[impact.shape], world.shapes[impact.other])) {
    leg = free_leg(world, body, 0, leg.from);
    impact = search(leg);
  }
  Index carrier = no_index;
  for (int legs = 1; impact.time < 1 && legs <= max_strike_legs; ++legs) {
    if (world.bodies[world.shapes[impact.other].body].awake) carrier = impact.other;
    const Motion pose = motion_at(leg, impact.time);
    Strike& strike = strikes.emplace_back(Strike{impact.shape, impact.other});
    const Vec3 way_out = solve_strike(world, pose, impact.time, strike);
    leg = free_leg(world, body, impact.time, pose);
    leg.to.shift += along_free_axes(body, way_out);
    if (legs == max_strike_legs && carrier != no_index)
      leg = carried_leg(world, body, leg, carrier);
    impact = search(leg);
  }
  world.motions[slot] = motion_at(leg, impact.time);
  return true;
}

void report_strikes(WorldState& world) {
  for (WorkerScratch& scratch : world.scratch) {
    for (const Strike& strike : scratch.strikes) report_strike(world, strike);
    scratch.strikes.clear();
  }
}

}  // namespace reprise
