// A body as the world keeps it, and the list of its state.
#pragma once

#include "dynamics/locks.hpp"
#include "dynamics/rigid_body.hpp"
#include "reprise/protocol/definitions_generated.h"
#include "world/state/field_bounds.hpp"

namespace reprise {

/// Fields that are marked derived are rebuilt on load. `body_fields` must list all the others.
struct alignas(64) Body : RigidBody {
  bool enabled = true;
  bool allow_sleep = true;
  /// Set within a tick if the body is so deep in a mesh that even a slow move could take it
  /// through.
  bool deep_in_mesh = false;
  /// Set within a tick if a sweep has met something, and so may have changed the body's motion.
  bool deflected = false;
  /// Derived: whether the world has a Character under the body's id.
  bool character = false;
  /// Derived: whether the body is the chassis of a Vehicle.
  bool vehicle = false;
  /// Derived: whether the body is the first bone of `figure`, and whether that figure is not limp.
  bool pelvis = false, powered = false;
  /// Set if the body changed while it was not awake, so the next step checks its sensor overlaps.
  bool needs_sensor_update = false;
  /// The number of ticks for which the body has been slow enough to sleep.
  std::uint32_t still_ticks = 0;
  /// If this is not 0, a kinematic body stops when the step this many from now begins.
  std::uint32_t stop_in = 0;

  /// Derived: half the thickness of the thinnest shape, and how far any shape reaches from the
  /// centre of mass.
  Real inner_radius = 0;
  Real reach = 0;
  /// Derived: the heads of the world's lists of what belongs to this body.
  Index first_shape = no_index;
  Index first_pair = no_index;
  Index first_joint = no_index;
  /// Derived: the body's place in the world's list of awake bodies.
  Index awake_place = no_index;
  /// Derived: the number of sensor overlaps that the body has a part in.
  Index overlap_count = 0;
  /// Derived: the figure that the body is a bone of, or 0.
  Id figure = 0;
  std::uint64_t user_value = 0;
  /// The number of past ticks at which a query can meet the body.
  std::uint32_t pose_history_ticks = 0;
};

/// What a user has given in place of what the shapes would give.
struct MassOverride {
  /// 0 if not given.
  Real mass = 0;
  bool has_centre = false;
  Vec3 centre{};
  /// Zero if not given.
  Sym3 inertia{};
};

/// Lists an option, which is a number or a flag that `create_body` and `set_body` take as it is. It
/// has one name in Body, BodyDef, SetBody and BodyRecord. A value outside the range is refused.
#define REPRISE_BODY_OPTION(name, ...)                                                       \
  io.option(                                                                                 \
      #name, body, &Body::name, record.name, [](const auto& table) { return table.name(); }, \
      __VA_ARGS__)

/// The body's part of the list of state, which fields.hpp explains.
void body_fields(auto& io, auto& body, auto& name, auto& given, protocol::BodyRecordT& record) {
  io("id", body.id, record.id, bounds::id);
  io("name", name, record.name);
  io("type", body.type, record.type);
  io("awake", body.awake, record.awake);
  io("position", body.position, record.position, bounds::around_zero(limits::max_position_m));
  io("rotation", body.rotation, record.rotation);
  io("linear_velocity", body.linear_velocity, record.linear_velocity,
     bounds::around_zero(limits::max_speed_m_per_s));
  io("angular_velocity", body.angular_velocity, record.angular_velocity,
     bounds::around_zero(limits::max_spin_rad_per_s));
  io("force", body.force, record.force, bounds::around_zero(2 * limits::max_load));
  io("torque", body.torque, record.torque, bounds::around_zero(2 * limits::max_load));
  REPRISE_BODY_OPTION(linear_damping, bounds::up_to(limits::max_damping_per_s));
  REPRISE_BODY_OPTION(angular_damping, bounds::up_to(limits::max_damping_per_s));
  REPRISE_BODY_OPTION(gravity_factor, {-limits::max_gravity_factor, limits::max_gravity_factor});
  REPRISE_BODY_OPTION(bullet, bounds::any);
  io("locks", body.locks, record.locks, bounds::up_to(all_locked));
  io("enabled", body.enabled, record.enabled);
  REPRISE_BODY_OPTION(allow_sleep, bounds::any);
  io("unsensed", body.needs_sensor_update, record.unsensed);
  REPRISE_BODY_OPTION(user_value, bounds::any);
  io("stop_in", body.stop_in, record.stop_in);
  io("given_mass", given.mass, record.given_mass, bounds::up_to(2 * limits::max_mass_kg));
  io("has_given_centre", given.has_centre, record.has_given_centre);
  io("given_centre", given.centre, record.given_centre, bounds::local);
  io("given_inertia", given.inertia, record.given_inertia, bounds::finite);
  REPRISE_BODY_OPTION(gyroscopic, bounds::any);
  io("still_ticks", body.still_ticks, record.still_ticks);
  io("inverse_mass", body.inverse_mass, record.inverse_mass,
     bounds::up_to(2 / limits::min_mass_kg));
  io("local_centre", body.local_centre, record.local_centre, bounds::nearby);
  io("inverse_inertia", body.inverse_inertia, record.inverse_inertia, bounds::finite);
  REPRISE_BODY_OPTION(min_substeps, bounds::up_to(limits::max_substeps));
  io("needed_substeps", body.needed_substeps, record.needed_substeps,
     bounds::up_to(limits::max_substeps));
  REPRISE_BODY_OPTION(pose_history_ticks, bounds::up_to(limits::max_pose_history_ticks));
}

#undef REPRISE_BODY_OPTION

}  // namespace reprise
