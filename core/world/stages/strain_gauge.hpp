// Measures where an island is too soft at its world's substeps.
//
// Contacts and joints are springs whose stiffness is the mass of their own two bodies times the
// square of the substep rate. That is too little where light bodies bear a large load: at the foot
// of a stack, under a heavy box, or along a loaded rope. A *strain* says how many times stiffer an
// island ought to be, judged by the loads of the last tick and by the impacts that are coming.
#pragma once

#include "world/state/world_state.hpp"

namespace reprise {

/// The most that the square of the angle may be by which a link's oscillation turns in a substep.
/// At 4 it explodes, and the load may double before the next tick.
inline constexpr Real steady_swing = 2;

/// Adds to `world.island_demands`. The first three functions are called in their order.
class StrainGauge {
 public:
  StrainGauge(WorldState& world, const StepParameters& step);

  void add_bodies() const;
  void add_joints() const;
  /// It also sets Patch::shedding.
  void add_contacts() const;

  /// Once its island's substeps are chosen: how many times more inertia a dynamic body needs, so
  /// that the tension in one of its joints does not make it oscillate faster than they can follow.
  Real inertia_lack(Index slot, Vec3 anchor, const Joint& joint) const;

 private:
  /// The body must be dynamic and awake.
  IslandDemand& island_of(Index slot) const;
  IslandDemand& island_of(const ActiveJoint& entry) const;
  void add_body(const Body& body, IslandDemand& island) const;
  bool may_be_strained(const ActiveJoint& entry) const;
  void add_joint(const ActiveJoint& entry) const;
  bool is_light(const ActivePair& entry, const Patch& patch, Real allowed_m,
                const IslandDemand& island) const;
  bool may_be_strained(const ActivePair& entry) const;
  void add_contact(const ActivePair& entry) const;
  double height_of(const Body& body) const;
  Real buckling_strain(const Body& a, const Body& b, const Patch& patch, Real load,
                       const IslandDemand& island) const;
  bool is_backed(const Body& body, Vec3 push) const;
  Real cushion_impact(const Body& a, const Body& b, Patch& patch, Real slack) const;
  void measure_joint(const Body& a, const Body& b, const Joint& joint, IslandDemand& island) const;
  bool is_at_ease(const Body& a, const Body& b, const Joint& joint, Real allowed_m,
                  const IslandDemand& island) const;
  Real motor_strain(const Joint& joint, const IslandDemand& island) const;
  Real swing_strain(const Body& body, Vec3 anchor, Real load) const;
  Real limit_strain(const Body& a, const Body& b, const Joint& joint,
                    const IslandDemand& island) const;
  void add_link(const Body& light, const Body& heavy, Real allowed_m, IslandDemand& island) const;

  WorldState& world_;
  const Islands& islands_;
  const StepParameters& step_;
  Real tick_rate_hz_, gravity_;
  Vec3 up_;
  /// How far a unit of force strains each kind of spring between bodies of unit mobility.
  Real contact_compliance_, ground_compliance_, joint_compliance_;
};

}  // namespace reprise
