#include "world/stages/strain_gauge.hpp"

#include "math/prefetch.hpp"
#include "world/stages/sifting.hpp"

namespace reprise {
namespace {

/// A body pulls or presses with up to this many times its weight, as at the bottom of a swing, and
/// with the force that would stop it in this many ticks.
constexpr Real swing_weights = 3, stopping_ticks = 4;

// A contact may sink by the slack of its pair, which is 5 mm or a twentieth of the thinner shape.

/// A jointed body, such as a ragdoll's hand, is often under something much heavier, and its
/// neighbours hold it. It may sink by this many slacks.
constexpr Real limb_slacks = 10;
/// But it may sink into the ground by only this share of its radius, so its centre stays above.
constexpr Real trodden_share = Real(0.4);

/// Between bodies whose masses differ less than this, an impact is over before it shows.
constexpr Real heavy_impact_ratio = 5;
/// A body sinks visibly into one that is this many times lighter, by its weight alone.
constexpr Real crushing_ratio = 16;
/// A slower impact drives nothing in.
constexpr Real least_heavy_impact_m_per_s = Real(0.2);
/// A heavy impact may drive a light body in by this many slacks.
constexpr Real impact_slacks = 1;
/// The oscillation of a heavy impact turns by 1 / sqrt(ratio of masses) in a substep. A patch that
/// sheds this many times that share of its impulse damps it about critically.
constexpr Real impact_shedding = 3, most_shedding = Real(0.9);
/// The joints of a bridge or a gate are a softer spring than one contact, so it takes this many.
constexpr Real hinged_shedding = 10;
/// A contact backs a body against a push within about 70 degrees of its normal.
constexpr Real backing_cosine = Real(0.3);
/// A hinge backs a body against a push within about 45 degrees of its axis.
constexpr Real hinge_backing_cosine = Real(0.7);

/// A column of N hinges of stiffness k, each a apart, buckles under a load F when F N^2 a / k
/// reaches 2.47 if all the load is on top (Euler), and 7.84 if it is the column's own (Greenhill).
constexpr Real buckling_limit = 2;
/// Even a column of slender posts sinks by this share of its slack before it buckles.
constexpr Real least_buckling_sink = Real(0.3);
/// A layer of a tower may share its load among this many patches.
constexpr Real patches_per_layer = 4;

/// A link of a chain may open by this share of its reach, within these bounds.
constexpr Real link_gap_share = Real(0.04);
constexpr Real least_link_gap_m = Real(0.0005), most_link_gap_m = Real(0.005);
/// A joint with angular limits that hangs from nothing is taken for part of a skeleton, whose
/// joints open only for a moment and do not add up.
constexpr Real limb_gap_m = Real(0.04);
/// A hinge that is driven against its limit may pass it by this much, a quarter of a degree.
constexpr Real limit_overshoot_rad = Real(0.004);
/// An arm that is faster or longer than this gets no more substeps for it.
constexpr Real fastest_arm_rad_per_s = 10, most_arm_joints = 4;
/// A span between two anchors is under this many times the tension of the load that it carries.
constexpr Real span_tension = 4;
/// No two neighbours in a skeleton differ in mass by this much.
constexpr Real loaded_link_ratio = 16;
/// Tension swings a link back into line like a pendulum. An island takes more substeps once
/// that oscillation is this fast; see `steady_swing`.
constexpr Real link_swing_limit = Real(0.25), limb_swing_limit = 2;
/// The share of a chain's kinetic energy that its joints store when it goes taut, and the share of
/// a link's own that one joint stores in a whip's crack.
constexpr Real jerk_share = Real(0.5), whip_share = Real(0.3);

Real sum_of_points(const Real (&values)[max_manifold_points]) {
  return (values[0] + values[1]) + (values[2] + values[3]);
}

Real sum_of_magnitudes(Vec3 v) { return abs(v.x) + abs(v.y) + abs(v.z); }

/// The mean square of the points' distances from the axis that the patch rocks about most easily.
Real least_lever_squared(const Patch& patch) {
  Real uu = 0, uv = 0, vv = 0;
  for (int i = 0; i < int(patch.point_count); ++i) {
    uu += patch.u[i] * patch.u[i];
    uv += patch.u[i] * patch.v[i];
    vv += patch.v[i] * patch.v[i];
  }
  return (uu + vv - sqrt((uu - vv) * (uu - vv) + 4 * uv * uv)) / (2 * patch.point_count);
}

bool bears_load(const Joint& joint) {
  return joint.type != JointType::Motor && joint.type != JointType::Parallel;
}

/// Whether the push is along one of the body's hinges, so that it cannot swing out of the way.
bool is_backed_by_hinge(const WorldState& world, const Body& body, Vec3 push) {
  bool backed = false;
  JointLists::for_each(body, world.joints, [&](Index slot, Index) {
    const Joint& joint = world.joints[slot].joint;
    if (joint.type != JointType::Revolute) return;
    const Quat rotation = world.bodies[world.joints[slot].edge.body[1]].rotation;
    backed |= abs(dot(to_matrix(rotation * joint.frame_b.rotation).z, push)) > hinge_backing_cosine;
  });
  return backed;
}

void raise_to(Real& greatest, Real value) { greatest = max(value, greatest); }

}  // namespace

StrainGauge::StrainGauge(WorldState& world, const StepParameters& step)
    : world_(world),
      islands_(world.solver.islands()),
      step_(step),
      tick_rate_hz_(Real(world.settings.tick_rate)),
      gravity_(length(step.gravity)),
      up_(gravity_ > 0 ? -(step.gravity / gravity_) : Vec3{}),
      contact_compliance_(1 / stiffness_of(step.contact, step)),
      ground_compliance_(1 / stiffness_of(step.ground_contact, step)),
      joint_compliance_(1 / stiffness_of(step.joint, step)) {}

IslandDemand& StrainGauge::island_of(Index slot) const {
  return world_.island_demands[islands_.island_of_slot(slot)];
}

IslandDemand& StrainGauge::island_of(const ActiveJoint& entry) const {
  return world_.island_demands[min(islands_.island_of_slot(entry.body_a),
                                   islands_.island_of_slot(entry.body_b))];
}

double StrainGauge::height_of(const Body& body) const {
  return dot(body.position, convert<double>(up_));
}

// Only by maxima, since a sum would depend on the order of the awake bodies, which has a history.
inline void StrainGauge::add_body(const Body& body, IslandDemand& island) const {
  ++island.bodies;
  island.asked = max(island.asked, body.min_substeps);
  island.had = max(island.had, body.needed_substeps);
  island.top = max(island.top, height_of(body));
  const Real acceleration =
      swing_weights * gravity_ * abs(body.gravity_factor) +
      sum_of_magnitudes(body.linear_velocity) * (tick_rate_hz_ / stopping_ticks);
  raise_to(island.greatest_load,
           acceleration / body.inverse_mass + swing_weights * sum_of_magnitudes(body.force));
}

void StrainGauge::add_bodies() const {
  const std::span<const Index> awake = world_.awake;
  for (std::size_t place = 0; place < awake.size(); ++place) {
    if (place + sifting_lead < awake.size())
      prefetch_bytes<sizeof(RigidBody)>(&world_.bodies[awake[place + sifting_lead]]);
    const Body& body = world_.bodies[awake[place]];
    if (body.type == BodyType::Dynamic) add_body(body, island_of(awake[place]));
  }
}

// Whether a contact of one patch is sure to sink too little to be noticed, and to be no heavy
// impact.
inline bool StrainGauge::is_light(const ActivePair& entry, const Patch& patch, Real allowed_m,
                                  const IslandDemand& island) const {
  const Real of_a = world_.bodies[entry.body_a].inverse_mass;
  const Real of_b = world_.bodies[entry.body_b].inverse_mass;
  const Real compliance = (of_a + of_b) * (entry.ground ? ground_compliance_ : contact_compliance_);
  const bool even = !(max(of_a, of_b) > heavy_impact_ratio * min(of_a, of_b));
  return (even || entry.ground) &&
         sum_of_points(patch.impulse) * step_.inverse_h * compliance <
             (island.is_small ? least_buckling_sink : 1) * island.noticed * allowed_m;
}

// No contact is allowed less than its slack.
inline bool StrainGauge::may_be_strained(const ActivePair& entry) const {
  if (entry.points == 0 || islands_.island_of_slot(entry.body_b) == no_index) return false;
  const Pair& pair = world_.pairs[entry.slot];
  return entry.points >> 4 != 0 ||
         !is_light(entry, *entry.patches, pair.slack, island_of(entry.body_b));
}

void StrainGauge::add_contacts() const {
  const auto fetch = [&](const ActivePair& entry) {
    if (entry.points == 0) return;
    prefetch(&world_.pairs[entry.slot].slack);
    prefetch(entry.patches->impulse);
    prefetch(&world_.bodies[entry.body_b].inverse_mass);
  };
  sift<ActivePair>(
      world_.active_pairs.entries, world_.workers, fetch,
      [&](const ActivePair& entry) { return may_be_strained(entry); },
      [&](const ActivePair& entry) { add_contact(entry); });
}

void StrainGauge::add_contact(const ActivePair& entry) const {
  const Body &a = world_.bodies[entry.body_a], &b = world_.bodies[entry.body_b];
  IslandDemand& island = island_of(entry.body_b);
  const Pair& pair = world_.pairs[entry.slot];
  const bool limb = (a.inverse_mass > b.inverse_mass ? a : b).first_joint != no_index;
  // In an island that is strained already, something heavy may press a limb through the floor.
  const bool trodden = limb && entry.ground && island.had != 0;
  Real allowed_m = limb ? limb_slacks * pair.slack : pair.slack;
  if (trodden) allowed_m = clamp(trodden_share * b.inner_radius, pair.slack, allowed_m);
  if (limb && entry.points >> 4 == 0 && is_light(entry, *entry.patches, allowed_m, island)) return;
  const Real compliance =
      (a.inverse_mass + b.inverse_mass) * (entry.ground ? ground_compliance_ : contact_compliance_);
  const bool uneven = max(a.inverse_mass, b.inverse_mass) >
                      heavy_impact_ratio * min(a.inverse_mass, b.inverse_mass);
  const bool outweighed = !entry.ground && max(a.inverse_mass, b.inverse_mass) >
                                               crushing_ratio * min(a.inverse_mass, b.inverse_mass);
  unsigned ghosts = entry.ghost_patches;
  for (Patch& patch : std::span(entry.patches, pair.patch_count)) {
    if ((std::exchange(ghosts, ghosts >> 1) & 1) != 0) continue;
    // An impact shows in the last substep or in the mean, but a load shows in both.
    Real mean = sum_of_points(patch.total_impulse) * tick_rate_hz_;
    // A patch that rolls or slides is found afresh in each tick and has no mean, but it has a
    // depth.
    if (mean == 0 && ((outweighed && !limb) || trodden)) {
      const Real ratio = max(Real(island.had) / Real(step_.substeps), 1);
      mean = max(-least_gap_of(patch), 0) * ratio * ratio / compliance;
    }
    const Real load =
        min(min(sum_of_points(patch.impulse) * step_.inverse_h, mean), island.explained_load());
    if (load * compliance > island.yielding * allowed_m)
      island.yielding = load * compliance / allowed_m;
    if (limb && outweighed && island.anchors > 0)
      raise_to(island.yielding, cushion_impact(a, b, patch, pair.slack));
    if (entry.ground || limb) continue;
    if (uneven) raise_to(island.yielding, cushion_impact(a, b, patch, pair.slack));
    if (island.is_small && patch.point_count >= 2)
      raise_to(island.buckling, buckling_strain(a, b, patch, load, island));
  }
}

// Takes the patch for one hinge of a column that reaches to the island's top.
Real StrainGauge::buckling_strain(const Body& a, const Body& b, const Patch& patch, Real load,
                                  const IslandDemand& island) const {
  const Real spacing = abs(dot(patch.offset, patch.normal));
  const Real acceleration = load * (a.inverse_mass + b.inverse_mass);
  const Real demand = acceleration * spacing * (contact_compliance_ / buckling_limit);
  // Gravity times the number of layers that the load can account for.
  const Real borne = (patches_per_layer / 2) * acceleration;
  // A narrower patch than this is no part of a well-stacked column.
  const Real thinner = min(a.inner_radius, b.inner_radius);
  const Real noticed = max(island.noticed, island.buckling);
  const Real least_support = gravity_ * thinner;
  if (!(least_support > 0 && demand * borne * borne > noticed * least_support * least_support))
    return 0;
  const auto height = Real(island.top - min(height_of(a), height_of(b)));
  const Real hinges = min(height / spacing, borne / gravity_);
  return demand * hinges * hinges / max(least_lever_squared(patch), thinner * thinner);
}

bool StrainGauge::is_backed(const Body& body, Vec3 push) const {
  bool backed = false;
  PairLists::for_each(body, world_.pairs, [&](Index slot, Index) {
    const Pair& pair = world_.pairs[slot];
    const Body& first = world_.bodies[pair.edge.body[0]];
    const Vec3 outward = unrotate(first.rotation, &first == &body ? push : -push);
    for (const Patch& patch : std::span(patches_of(world_, slot), pair.patch_count))
      backed |= dot(patch.normal, outward) > backing_cosine;
  });
  return backed;
}

// A heavy body runs into a light one that is backed as into a spring, by what it moves in a substep
// times the root of the ratio of their masses. Without shedding, the spring would throw it back.
Real StrainGauge::cushion_impact(const Body& a, const Body& b, Patch& patch, Real slack) const {
  const bool a_is_heavy = a.inverse_mass < b.inverse_mass;
  const Vec3 push = rotate(a.rotation, a_is_heavy ? patch.normal : -patch.normal);
  const auto speed_of = [&](const Body& body, Vec3 arm) {
    return dot(push, body.linear_velocity + cross(body.angular_velocity, rotate(a.rotation, arm)));
  };
  const Real of_a = speed_of(a, patch.offset + patch.arm), of_b = speed_of(b, patch.arm);
  const Real closing = a_is_heavy ? of_a - of_b : of_b - of_a;
  // Once the impact has begun, the light body moves at some of the heavy one's speed.
  const Real speed = min(a_is_heavy ? of_a : of_b, 4 * closing);
  const bool arrives = closing + gravity_ / tick_rate_hz_ > least_gap_of(patch) * tick_rate_hz_;
  if (!(speed > least_heavy_impact_m_per_s && arrives)) return 0;
  const Body& light = a_is_heavy ? b : a;
  const bool jointed = light.first_joint != no_index;
  if (!(jointed ? is_backed_by_hinge(world_, light, push) : is_backed(light, push))) return 0;
  const Real ratio = max(a.inverse_mass, b.inverse_mass) / min(a.inverse_mass, b.inverse_mass);
  patch.shedding = min((jointed ? hinged_shedding : impact_shedding) / sqrt(ratio), most_shedding);
  const Real depth = speed * step_.h / (impact_slacks * slack);
  return depth * depth * ratio;
}

// It errs toward no, and takes no root and no division, since most joints are at ease.
REPRISE_INLINE bool StrainGauge::is_at_ease(const Body& a, const Body& b, const Joint& joint,
                                            Real allowed_m, const IslandDemand& island) const {
  const Real load = sum_of_magnitudes(joint.linear_impulse) * step_.inverse_h;
  const auto swing = [](const Body& body, Vec3 anchor) {
    const Sym3& m = body.inverse_inertia;
    return sum_of_magnitudes(anchor - body.local_centre) * (m.xx + m.yy + m.zz);
  };
  return load * (a.inverse_mass + b.inverse_mass) * joint_compliance_ <
             island.noticed * allowed_m &&
         load * (step_.h * step_.h / 2) *
                 max(swing(a, joint.frame_a.position), swing(b, joint.frame_b.position)) <
             min(island.noticed * link_swing_limit, steady_swing);
}

inline bool StrainGauge::may_be_strained(const ActiveJoint& entry) const {
  const IslandDemand& island = island_of(entry);
  const Joint& joint = world_.joints[entry.slot].joint;
  const Body &a = world_.bodies[entry.body_a], &b = world_.bodies[entry.body_b];
  const Real most_gap_m = sum_of_magnitudes(joint.linear_impulse) *
                          (a.inverse_mass + b.inverse_mass) * (step_.inverse_h * joint_compliance_);
  // Most joints of a large net end here.
  if (!island.is_small && most_gap_m < island.noticed * least_link_gap_m) return false;
  // And most of a skeleton's here, as they would in `measure_joint`.
  const bool loaded =
      max(a.inverse_mass, b.inverse_mass) > loaded_link_ratio * min(a.inverse_mass, b.inverse_mass);
  const bool limb = !loaded && island.anchors == 0 && (joint.limit_swing || joint.limit_twist);
  return !limb || joint.solved_whole || !is_at_ease(a, b, joint, limb_gap_m, island);
}

void StrainGauge::add_joints() const {
  for (const ActiveJoint& entry : world_.active_joints.entries) {
    IslandDemand& island = island_of(entry);
    ++island.joints;
    if (islands_.island_of_slot(entry.body_a) != islands_.island_of_slot(entry.body_b) &&
        world_.bodies[entry.body_a].type != world_.bodies[entry.body_b].type &&
        bears_load(world_.joints[entry.slot].joint)) {
      ++island.anchors;
    }
  }
  const auto fetch = [&](const ActiveJoint& entry) {
    const Joint& joint = world_.joints[entry.slot].joint;
    prefetch(&joint.linear_impulse);
    prefetch(&joint.frame_b.position);
    prefetch(&world_.bodies[entry.body_b].inverse_mass);
  };
  sift<ActiveJoint>(
      world_.active_joints.entries, world_.workers, fetch,
      [&](const ActiveJoint& entry) { return may_be_strained(entry); },
      [&](const ActiveJoint& entry) { add_joint(entry); });
}

void StrainGauge::add_joint(const ActiveJoint& entry) const {
  const Joint& joint = world_.joints[entry.slot].joint;
  if (!bears_load(joint)) return;
  measure_joint(world_.bodies[entry.body_a], world_.bodies[entry.body_b], joint, island_of(entry));
}

void StrainGauge::measure_joint(const Body& a, const Body& b, const Joint& joint,
                                IslandDemand& island) const {
  const bool a_is_lighter = a.inverse_mass > b.inverse_mass;
  const Body &light = a_is_lighter ? a : b, &heavy = a_is_lighter ? b : a;
  const bool anchor = heavy.inverse_mass == 0;
  const bool loaded = !anchor && light.inverse_mass > loaded_link_ratio * heavy.inverse_mass;
  const bool limb = !loaded && island.anchors == 0 && (joint.limit_swing || joint.limit_twist);
  const bool hangs = !anchor && island.anchors > 0 && island.is_small;
  const Real allowed_m =
      limb ? limb_gap_m : clamp(link_gap_share * light.reach, least_link_gap_m, most_link_gap_m);
  if (joint.solved_whole) {
    // Alone it is exact.
    if (island.constraints == 1) return;
    raise_to(island.swing, motor_strain(joint, island));
    if (joint.limit_twist && has_hinge(joint))
      raise_to(island.yielding, limit_strain(a, b, joint, island));
  }
  if (!loaded && !hangs && is_at_ease(a, b, joint, allowed_m, island)) return;

  Real load = min(length(joint.linear_impulse) * step_.inverse_h, island.explained_load());
  // A slack rope bears nothing until the moment when it bears all, and so does a bridge.
  if (loaded) load = max(load, swing_weights * gravity_ / heavy.inverse_mass);
  if (hangs) {
    load = max(load, (island.anchors > 1 ? span_tension : 1) * island.greatest_load);
    add_link(light, heavy, allowed_m, island);
  }
  const Real gap_m = load * (a.inverse_mass + b.inverse_mass) * joint_compliance_;
  raise_to(island.yielding, gap_m / allowed_m);
  const Real swing = max(swing_strain(a, joint.frame_a.position, load),
                         swing_strain(b, joint.frame_b.position, load));
  raise_to(island.fastest_swing, swing);
  raise_to(island.yielding, swing * (limb ? 1 / limb_swing_limit : 1 / link_swing_limit));
}

// When one joint of an arm reaches its limit, the rest of the arm carries it on for a few substeps.
Real StrainGauge::motor_strain(const Joint& joint, const IslandDemand& island) const {
  if (island.joints < 2) return 0;
  Real speed = 0;
  for (const JointTerm& term : joint.extras.get().terms) {
    const bool turns =
        term.coordinate >= Coordinate::AboutX && term.coordinate != Coordinate::Origin;
    if (turns && term.role == TermRole::Motor && term.is_on()) raise_to(speed, length(term.goal));
  }
  const Real overshoot = min(speed, fastest_arm_rad_per_s) * step_.h *
                         min(Real(island.joints), most_arm_joints) / limit_overshoot_rad;
  return overshoot * overshoot;
}

// The hinge cancels its own drive exactly, but it yields to the rest of an arm that it holds out.
Real StrainGauge::limit_strain(const Body& a, const Body& b, const Joint& joint,
                               const IslandDemand& island) const {
  const Real angle =
      hinge_angle(joint, a.rotation, b.rotation) + Real(whole_turn_rad * double(joint.turns));
  const Real past = max(angle - joint.twist_high, joint.twist_low - angle);
  if (!(past > 0)) return 0;
  const Vec3 axis = to_matrix(b.rotation * joint.frame_b.rotation).z;
  const auto mobility = [&](const Body& body) {
    const Vec3 own = unrotate(body.rotation, axis);
    return dot(own, body.inverse_inertia * own);
  };
  const Real lever = 2 * Real(island.bodies) * (a.inverse_mass > 0 ? a.reach : b.reach);
  const Real torque =
      min(abs(dot(axis, joint.angular_impulse)) * step_.inverse_h, lever * island.explained_load());
  const Real by_load = torque * (mobility(a) + mobility(b)) * joint_compliance_;
  const Real ratio = max(Real(island.had) / Real(step_.substeps), 1);
  return min(by_load, past * ratio * ratio) / limit_overshoot_rad;
}

// Stiffening a chain under load lifts the load, as pumping a swing does. So a hanging chain takes
// from the start what its swing will need.
void StrainGauge::add_link(const Body& light, const Body& heavy, Real allowed_m,
                           IslandDemand& island) const {
  const Real per_speed_squared = joint_compliance_ / (allowed_m * allowed_m);
  const Real jerk = jerk_share * per_speed_squared * light.inverse_mass / heavy.inverse_mass;
  const Real speed_squared = length_squared(heavy.linear_velocity);
  raise_to(island.jerk, jerk * speed_squared);
  // Falling by a link's length, which is twice its reach, adds this to the square of a speed.
  const Real link_fall = 4 * gravity_ * light.reach;
  if (light.inverse_mass > 2 * heavy.inverse_mass) raise_to(island.swing, jerk * link_fall);
  raise_to(island.swing, whip_share * per_speed_squared * speed_squared);
  raise_to(island.link_weight, 2 * swing_weights * gravity_ * joint_compliance_ / allowed_m);
}

Real StrainGauge::inertia_lack(Index slot, Vec3 anchor, const Joint& joint) const {
  const IslandDemand& island = island_of(slot);
  if (!bears_load(joint) || !island.is_unsteady) return 0;
  const Real load = min(length(joint.linear_impulse) * step_.inverse_h, island.explained_load());
  const Real ratio = Real(island.substeps) / Real(step_.substeps);
  return swing_strain(world_.bodies[slot], anchor, load) / (steady_swing * ratio * ratio);
}

Real StrainGauge::swing_strain(const Body& body, Vec3 anchor, Real load) const {
  const Vec3 arm = anchor - body.local_centre;
  const Sym3& m = body.inverse_inertia;
  const Real arm_squared = length_squared(arm);
  // The mean of the inverse inertia across the arm, times the arm's square.
  const Real mobility = ((m.xx + m.yy + m.zz) * arm_squared - dot(arm, m * arm)) / 2;
  return mobility > 0 ? step_.h * step_.h * load * mobility / sqrt(arm_squared) : 0;
}

}  // namespace reprise
