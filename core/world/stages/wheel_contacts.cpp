#include "world/stages/wheel_contacts.hpp"

#include "math/trigonometry.hpp"
#include "world/operations/wheel_layout.hpp"
#include "world/stages/wheel_casts.hpp"
#include "world/state/vehicle_fields.hpp"

namespace reprise {
namespace {

/// A wheel presses on a body with at most this many times the body's weight, which contacts and
/// joints still bear well.
/// Contacts soften as substeps lengthen, so below this many a second it presses less, in
/// proportion.
constexpr Real max_pressing_ratio = 40, least_pressing_ratio = 8,
               full_pressing_substeps_per_s = 240;
/// It drags a body by far less, so friction with what lies under a loose body holds it.
constexpr Real max_dragging_ratio = 4;

/// As multiples of a wheel's load at rest. A damper has a blow-off valve, so a sharp bump jolts
/// little. The bump stop takes a landing from about 3 m, and less on a body that is light.
constexpr Real max_damper_loads = Real(2.5), max_stop_loads = 15, least_stop_loads = 2;

/// In a tick, a prop may raise a wheel by this much more than their motion accounts for.
constexpr Real prop_catch_up_m = Real(0.005);
/// A wheel that is slower than this pays less for a climb, so that a tremor does not stall it.
constexpr Real least_climbing_m_per_s = Real(0.2);

/// With stability control, the leading tyres slip this much further than the trailing ones, and can
/// turn the vehicle with only this share of the moment that the trailing ones can resist. They keep
/// some grip even while those are in the air.
constexpr Real leading_slip_factor = Real(1.4), leading_moment_share = Real(0.85),
               least_leading_grip = Real(0.3);
/// Once the fixed wheels slide by more than their grip accounts for, the leading tyres let go over
/// this further angle, and the vehicle straightens.
constexpr Real slide_recovery_rad = Real(0.15);
/// Slower than this, no wheel counts as leading.
constexpr Real stability_speed_m_per_s = 2;
/// Keeps the inner wheel of a short, wide vehicle from steering past a right angle.
constexpr Real least_inner_radius_share = Real(0.2);
/// No force that the solver starts from is more than this many times the wheel's mass.
constexpr double max_warm_force_m_per_s2 = 1e9;

/// The share of a wheel's reaction that the ground takes. A body that is far lighter than the
/// wheel's load takes less, as if the rest went through it to what it lies on. It then moves under
/// the wheel as a heavier body would, and is neither crushed into the floor nor shot out.
Real reaction_share(const Body& ground, Real wheel_mass, Real max_ratio) {
  return max_ratio / max(ground.inverse_mass * wheel_mass, max_ratio);
}

Vec3 ground_arm_of(const Body& chassis, const Body& ground, const WheelHit& hit) {
  return convert<Real>(chassis.position - ground.position) + (hit.point - ground.centre_offset);
}

/// Of the chassis over the ground at a wheel, leaving out a conveyor.
Vec3 velocity_at_wheel(const Body& chassis, const Body& ground, const WheelHit& hit) {
  return chassis.linear_velocity - ground.linear_velocity +
         cross(chassis.angular_velocity, hit.point - chassis.centre_offset) -
         cross(ground.angular_velocity, ground_arm_of(chassis, ground, hit));
}

/// One vehicle in one tick.
class WheelContactMaker {
 public:
  WheelContactMaker(const WorldState& world, const ActiveVehicle& active,
                    std::span<const WheelHit> hits)
      : world_(world),
        vehicle_(*active.vehicle),
        tuning_(vehicle_.tuning),
        chassis_(world.bodies[active.slot]),
        hits_(hits.first(vehicle_.wheels.size())),
        props_(hits.subspan(vehicle_.wheels.size())),
        layout_(wheel_layout(vehicle_, chassis_)),
        axes_(to_matrix(chassis_.rotation)),
        tick_s_(Real(1 / world.settings.tick_rate)),
        gravity_(gravity_on(world, chassis_)),
        speed_(speed_over_ground(world, chassis_, hits_)) {}

  void make(std::span<WheelContact> contacts) {
    const Real most = tuning_.steer_rate * tick_s_;
    vehicle_.steering =
        clamp(vehicle_.controls.steer, vehicle_.steering - most, vehicle_.steering + most);
    const Real curvature = vehicle_.steering * max_curvature();
    const Real roll = suspension_roll(), leading_grip = leading_side_grip();
    for (std::size_t i = 0; i < hits_.size(); ++i) {
      Wheel& wheel = vehicle_.wheels[i];
      WheelContact& contact = contacts[i] = {};
      contact.mass = layout_.shares[i] / chassis_.inverse_mass;
      const Vec3 heading = steer(wheel, curvature);
      set_pedals(contact, wheel);
      if (hits_[i].ground == no_index) continue;
      set_suspension(contact, wheel, hits_[i], roll);
      set_tyre(contact, wheel, hits_[i], heading, leading_grip);
      if (tuning_.balance > 0) set_balance(contact);
      set_warm_start(contact, wheel);
      if (props_[i].ground == no_index) continue;
      contacts[hits_.size() + i] = prop_contact(i, contact.mass);
      contact.rolling_resistance += climbing_resistance(i);
    }
  }

 private:
  bool stabilises() const { return tuning_.stability_control && vehicle_.controls.handbrake == 0; }

  /// Of the path at full lock.
  Real max_curvature() const {
    if (layout_.wheelbase == 0) return 0;
    const SineCosine lock = sine_cosine_of_turns(double(tuning_.max_steer) / (2 * double(pi)));
    const Real understeer =
        tuning_.stability_control ? (leading_slip_factor - 1) * tuning_.slip / standard_gravity : 0;
    return min(Real(lock.sine / lock.cosine) / layout_.wheelbase,
               tuning_.cornering *
                   (1 / max(speed_ * speed_, Real(1e-6)) + understeer / layout_.wheelbase));
  }

  /// Ackermann steering: each wheel heads round one centre. Gives the heading in the world's axes.
  Vec3 steer(Wheel& wheel, Real curvature) const {
    if (!wheel.steers) return axes_.z;
    const Real right = curvature * (wheel.position.z - layout_.pivot);
    const Real ahead =
        max(1 + curvature * (wheel.position.x - layout_.across.middle), least_inner_radius_share);
    wheel.steer_angle = angle_of(right, ahead);
    return ahead * axes_.z - right * axes_.x;
  }

  /// The slope of the wheels' compressions across the chassis, by least squares.
  Real suspension_roll() const {
    if (layout_.across.variance == 0) return 0;
    Real moment = 0;
    for (std::size_t i = 0; i < hits_.size(); ++i) {
      const Wheel& wheel = vehicle_.wheels[i];
      const Real slack = -wheel_spring(tuning_, wheel, gravity_).droop;
      const Real compression = hits_[i].ground == no_index
                                   ? slack
                                   : clamp(hits_[i].compression, slack, tuning_.suspension_travel);
      moment += layout_.shares[i] * compression * (wheel.position.x - layout_.across.middle);
    }
    return moment / layout_.across.variance;
  }

  bool leads(const Wheel& wheel) const {
    return abs(speed_) > stability_speed_m_per_s && layout_.along.variance > 0 &&
           (wheel.position.z - layout_.along.middle) * speed_ > 0;
  }

  /// By the loads of the last tick.
  Real leading_side_grip() const {
    double leading = 0, trailing = 0;
    for (std::size_t i = 0; i < hits_.size(); ++i) {
      const Wheel& wheel = vehicle_.wheels[i];
      (leads(wheel) ? leading : trailing) += double(wheel.spring_force) * hits_[i].friction *
                                             wheel.grip *
                                             abs(wheel.position.z - layout_.along.middle);
    }
    if (leading == 0) return 1;
    const double balanced = min(leading_moment_share * trailing / leading, 1);
    return Real(max(balanced * (1 - excess_slide() / slide_recovery_rad), least_leading_grip));
  }

  /// The angle by which the wheels that do not steer slid in the last tick, past a gripping tyre's.
  double excess_slide() const {
    double load = 0, slip = 0, friction = 0;
    for (std::size_t i = 0; i < hits_.size(); ++i) {
      const Wheel& wheel = vehicle_.wheels[i];
      if (wheel.steers) continue;
      load += wheel.spring_force;
      slip += double(wheel.spring_force) * wheel.side_slip;
      friction += double(wheel.spring_force) * tuning_.grip * wheel.grip * hits_[i].friction;
    }
    return load > 0 ? max(abs(slip / speed_) - tuning_.slip * friction, 0) / load : 0;
  }

  void set_pedals(WheelContact& contact, const Wheel& wheel) const {
    const VehicleControls& controls = vehicle_.controls;
    if (wheel.drives && controls.throttle != 0) {
      const Real top = controls.throttle > 0 ? tuning_.top_speed : tuning_.reverse_speed;
      contact.engine = controls.throttle * tuning_.acceleration / layout_.driven_share;
      contact.fade = 1 / max(abs(controls.throttle) * top * top, Real(1e-12));
    }
    contact.brake = controls.brake * tuning_.braking;
    if (wheel.handbrake)
      contact.handbrake = controls.handbrake * tuning_.handbraking / layout_.handbrake_share;
    contact.traction_control = tuning_.traction_control ? 1 : 0;
    contact.anti_lock = tuning_.anti_lock ? 1 : 0;
    contact.tread_speed = wheel.tread_speed;
  }

  /// The plane at a kerb's edge is steep, and a fast wheel would follow it far above the kerb. This
  /// gives the share of its slope that takes the wheel just to the top in this tick.
  Real share_of_slope(const WheelHit& hit, Vec3 slope) const {
    const Vec3 travel = tick_s_ * velocity_at_wheel(chassis_, world_.bodies[hit.ground], hit);
    const Real rise = -dot(travel, slope);
    // A chassis that is pitched over level ground rises by as much as the plane does.
    const Real excess = min(rise, rise - dot(travel, axes_.y)) - hit.max_rise;
    return excess > 0 ? 1 - excess / rise : 1;
  }

  void set_suspension(WheelContact& contact, const Wheel& wheel, const WheelHit& hit,
                      Real roll) const {
    const Body& ground = world_.bodies[hit.ground];
    const Vec3 slope = hit.normal / dot(hit.normal, axes_.y) - axes_.y;
    const Real kept = share_of_slope(hit, slope);
    const Vec3 normal = kept < 1 ? normalize(axes_.y + kept * slope) : hit.normal;
    const Real pressing_ratio = clamp(max_pressing_ratio * Real(world_.settings.substeps) /
                                          (tick_s_ * full_pressing_substeps_per_s),
                                      least_pressing_ratio, max_pressing_ratio);
    contact.ground_arm = ground_arm_of(chassis_, ground, hit);
    contact.normal = {.direction = normal,
                      .moment = cross(hit.point - chassis_.centre_offset, normal),
                      .ground_share = reaction_share(ground, contact.mass, pressing_ratio)};

    // The wheel moves along the chassis's y, which levers what acts along the normal.
    const Real cosine = contact.cosine = dot(normal, axes_.y);
    const auto [frequency, droop] = wheel_spring(tuning_, wheel, gravity_);
    contact.depth = cosine * (hit.compression + droop);
    contact.stiffness = frequency * frequency / (cosine * cosine);
    contact.damping = 2 * tuning_.suspension_damping * frequency / (cosine * cosine);
    // The bars' force is a tick old, which undoes damping. This bound leaves three quarters of it.
    const Real bars = min(tuning_.anti_roll, tuning_.suspension_damping / (frequency * tick_s_));
    contact.anti_roll =
        bars * frequency * frequency * roll * (wheel.position.x - layout_.across.middle) / cosine;
    // A wheel that clears an edge within the tick is not thrown by it, but is pushed back later.
    contact.stop_depth =
        cosine * (droop + tuning_.suspension_travel + (kept < 1 ? hit.max_rise : 0));
    const Real load = max(gravity_, standard_gravity);
    contact.max_damper_force = max_damper_loads * load;
    contact.max_stop_force =
        load * max(max_stop_loads * reaction_share(ground, contact.mass, max_dragging_ratio),
                   least_stop_loads);
  }

  /// A prop has no grip, and takes only what it adds to the spring's force.
  WheelContact prop_contact(std::size_t i, Real mass) const {
    const Wheel& wheel = vehicle_.wheels[i];
    WheelContact contact;
    contact.mass = mass;
    WheelHit hit = props_[i];
    // A tall prop is first seen high on the wheel. It lifts the wheel only from where that was.
    hit.compression =
        min(hit.compression, max(wheel.compression, hits_[i].compression) + prop_catch_up_m);
    set_suspension(contact, wheel, hit, 0);
    const Real borne =
        contact.cosine * (hits_[i].compression + wheel_spring(tuning_, wheel, gravity_).droop);
    contact.depth -= borne;
    contact.stop_depth -= borne;
    return contact;
  }

  /// A prop lifts the wheel against the ground's part of the spring too. The tyre pays for that
  /// work as it would on a hill, by the rise for each metre that it rolls.
  Real climbing_resistance(std::size_t i) const {
    const WheelHit &hit = hits_[i], &prop = props_[i];
    const Vec3 slope = prop.normal / dot(prop.normal, axes_.y) - axes_.y;
    const Real rise = -dot(velocity_at_wheel(chassis_, world_.bodies[prop.ground], prop), slope);
    const Real speed = length(velocity_at_wheel(chassis_, world_.bodies[hit.ground], hit));
    return clamp(rise / max(speed, least_climbing_m_per_s), 0, length(slope));
  }

  /// The solver takes the ground to go straight on through the tick. This is what it gains by the
  /// middle of the tick if it turns, without which a parked vehicle would creep off a turntable.
  Vec3 turning_of(const Body& ground) const {
    if (ground.inverse_mass > chassis_.inverse_mass) return {};
    const Vec3 spin = ground.angular_velocity;
    return (tick_s_ / 2) * cross(spin, cross(spin, centre_to_centre(ground, chassis_)));
  }

  void set_tyre(WheelContact& contact, const Wheel& wheel, const WheelHit& hit, Vec3 heading,
                Real leading_grip) const {
    const Body& ground = world_.bodies[hit.ground];
    contact.friction = tuning_.grip * wheel.grip * hit.friction;
    contact.rolling_resistance = max(tuning_.rolling_resistance, hit.rolling_resistance);

    // The tyre's force acts high enough that all of its grip moves no more load than is allowed.
    const Vec3 arm = hit.point - chassis_.centre_offset;
    const Real height = -dot(arm, axes_.y);
    const Real lever = tuning_.weight_transfer / max(contact.friction, Real(1e-3));
    const Real roll_lift = max(height - lever * layout_.across.tipping_arm, 0);
    const Real pitch_lift = max(height - lever * layout_.along.tipping_arm, 0);
    const Vec3 belt = hit.belt_velocity + turning_of(ground);
    const auto axis_along = [&](Vec3 direction) {
      return WheelContact::Axis{direction, dot(direction, belt),
                                cross(arm, direction) +
                                    (pitch_lift * dot(direction, axes_.z)) * axes_.x -
                                    (roll_lift * dot(direction, axes_.x)) * axes_.z,
                                reaction_share(ground, contact.mass, max_dragging_ratio)};
    };
    const Vec3 normal = contact.normal.direction;
    const Vec3 rolling = normalize(cross(cross(axes_.y, heading), normal));
    contact.forward = axis_along(rolling);
    contact.side = axis_along(cross(normal, rolling));

    const Real speed = dot(rolling, velocity_at_wheel(chassis_, ground, hit) - hit.belt_velocity);
    contact.forward_compliance = contact.side_compliance =
        tuning_.slip * abs(speed) / standard_gravity;
    if (!stabilises() || !leads(wheel)) return;
    contact.side_compliance *= leading_slip_factor;
    contact.side_grip = leading_grip;
  }

  /// About the chassis's length, and about its width too unless the wheels hold it that way.
  void set_balance(WheelContact& contact) const {
    const Vec3 pull = chassis_.gravity_factor * world_.settings.gravity;
    const Vec3 upright = gravity_ > 0 ? -pull / gravity_ : contact.normal.direction;
    const Real frequency = 2 * pi * tuning_.balance;
    for (int i = 0; i < (layout_.along.variance > 0 ? 1 : 2); ++i) {
      const Vec3 axis = i == 0 ? axes_.z : axes_.x;
      const Real inverse_inertia =
          i == 0 ? chassis_.inverse_inertia.zz : chassis_.inverse_inertia.xx;
      const Real inertia = chassis_.inverse_mass / max(inverse_inertia, Real(1e-30));
      // The second term outdoes the weight, which topples the chassis about its wheels.
      const Real stiffness =
          inertia * frequency * frequency + 4 * gravity_ * max(layout_.height, 0);
      contact.balance[i] = {axis, dot(cross(upright, axes_.y), axis)};
      contact.balance_stiffness[i] = stiffness;
      contact.balance_damping[i] = 2 * sqrt(stiffness * inertia);
    }
  }

  static void set_warm_start(WheelContact& contact, const Wheel& wheel) {
    const auto per_mass = [&](double force) {
      return Real(clamp(force / contact.mass, -max_warm_force_m_per_s2, max_warm_force_m_per_s2));
    };
    contact.spring_force = per_mass(wheel.spring_force);
    contact.stop_force = per_mass(wheel.stop_force);
    contact.forward_force = per_mass(wheel.forward_force);
    contact.side_force = per_mass(wheel.side_force);
  }

  const WorldState& world_;
  Vehicle& vehicle_;
  const VehicleTuning& tuning_;
  const Body& chassis_;
  std::span<const WheelHit> hits_, props_;
  WheelLayout layout_;
  Mat3 axes_;
  Real tick_s_, gravity_, speed_;
};

}  // namespace

Real speed_over_ground(const WorldState& world, const Body& chassis,
                       std::span<const WheelHit> hits) {
  Vec3 sum{};
  Real count = 0;
  for (const WheelHit& hit : hits) {
    if (hit.ground == no_index) continue;
    const Body& ground = world.bodies[hit.ground];
    sum += ground.linear_velocity + hit.belt_velocity +
           cross(ground.angular_velocity, ground_arm_of(chassis, ground, hit));
    ++count;
  }
  const Vec3 velocity = chassis.linear_velocity - sum / max(count, 1);
  constexpr auto most = Real(bounds::max_wheel_speed_m_per_s);
  return clamp(unrotate(chassis.rotation, velocity).z, -most, most) + Real(0);
}

void make_wheel_contacts(const WorldState& world, const ActiveVehicle& active,
                         std::span<const WheelHit> hits, std::span<WheelContact> contacts) {
  WheelContactMaker(world, active, hits).make(contacts);
}

}  // namespace reprise
