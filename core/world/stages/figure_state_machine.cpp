#include "world/stages/figure_state_machine.hpp"

#include "figure/gait.hpp"
#include "figure/orders.hpp"
#include "figure/placement.hpp"
#include "figure/pose_math.hpp"
#include "figure/rig.hpp"
#include "figure/steering.hpp"
#include "world/operations/figure_bindings.hpp"
#include "world/operations/world_ground.hpp"

namespace reprise {
namespace {

// Lengths are for a figure of 1.8 m.
constexpr std::uint8_t ticks_per_look = 6;
/// A fallen figure lies at least this long, and until it is slower than the first speed. Later the
/// second will do.
constexpr Real shortest_fall_s = 1, settled_m_per_s = Real(0.15), landed_m_per_s = 2;
/// A pose drive could not stop a limb that flails faster.
constexpr Real settled_rad_per_s = 2;
constexpr Real patience_s = 10, progress_m = Real(0.1);
/// Winning back this much after a fall is no progress, or it would try for ever at what trips it.
constexpr Real setback_m = 2;
/// Pushed this far from its pose, it steps that way, by so many times as far.
constexpr Real shoved_m = Real(0.05), shove_overshoot = Real(1.7), longest_yield_m = Real(0.4);
/// Ground that jumps farther in a tick goes without the figure.
constexpr Real longest_carry_m = Real(0.2);
/// The cosines of the tilts at which it slips off a seat or a bed, and at which a trunk is upright.
constexpr Real least_bed_uprightness = Real(0.85), least_trunk_uprightness = Real(0.85);

const Body* find_enabled(const WorldState& world, Id id) {
  const Index slot = id == 0 ? no_index : world.order.find(id);
  return slot != no_index && world.bodies[slot].enabled ? &world.bodies[slot] : nullptr;
}

/// One figure's decisions in one tick.
class FigureStateMachine {
 public:
  FigureStateMachine(const WorldState& world, const ActiveFigure& active)
      : world_(world),
        figure_(*active.figure),
        rig_(*figure_.rig),
        pelvis_(world.bodies[active.bones[pelvis_index]]),
        ground_(world, figure_),
        dt_(Real(1 / world.settings.tick_rate)),
        look_(figure_.beat == 0) {
    figure_.beat = std::uint8_t((figure_.beat + 1) % ticks_per_look);
  }

  void limp(const ActiveFigure& active, Vec3 velocity) {
    figure_.frame.position = pelvis_.position;
    figure_.clock = min(figure_.clock + dt_, longest_fall_s);
    if (!figure_.recovering || !look_ || figure_.clock < shortest_fall_s) return;
    for (std::size_t i = 0; i < rig_.bones() && figure_.clock < longest_fall_s; ++i) {
      if (length(world_.bodies[active.bones[i]].angular_velocity) > settled_rad_per_s) return;
    }
    const auto below = ground_.ray(pelvis_.position, (Real(-1.4) * rig_.leg()) * y_axis);
    if (!below) return;
    const Real speed = length(velocity - velocity_at(world_, below->body, below->point));
    if (speed < (figure_.clock < longest_fall_s ? settled_m_per_s : landed_m_per_s))
      start_getting_up(below->point);
  }

  void afoot() {
    Footstep& footstep = figure_.footstep;
    Goal& goal = figure_.goal;
    if (!follow_support()) figure_.support = 0;
    if ((look_ || figure_.support == 0) && !probe_ground()) {
      fall(figure_, rig_.traits.gets_up);
      return;
    }
    if (goal.kind != GoalKind::None || goal.lying_down) goal.stalled += dt_;
    if (goal.stalled > patience_s) give_up(FigureFailure::Blocked);
    if (footstep.stepping ? figure_.clock + dt_ <= footstep.time : !look_ || figure_.blend < 1)
      return;
    if (footstep.stepping) {
      land(figure_);
      figure_.clock -= footstep.time;
      rest_on(footstep.landing_body);
    }
    const std::optional<WalkTarget> aside = target_after_shove();
    if (aside) footstep.closing = 0;
    const StepOutcome outcome = plan_step(ground_, figure_, aside ? *aside : target_of_goal());
    if (outcome == StepOutcome::Stepping) return;
    footstep = {.swing = footstep.swing};
    figure_.clock = 0;
    if (outcome == StepOutcome::Arrived && !aside) arrive();
  }

  void acting(const Clip& clip) {
    const bool seat = figure_.activity == FigureActivity::Seat;
    const bool held = follow_support() && is_still_bound_to_seat(world_, figure_) &&
                      uprightness(figure_.frame.rotation) >= least_bed_uprightness &&
                      (!look_ || is_supported(clip));
    if (!held && seat && figure_.clock > seat_off_s) {
      if (figure_.descending) figure_.failure = FigureFailure::NoSeat;
      figure_.descending = false;
      figure_.support = 0;
    } else if (!held) {
      fall(figure_, rig_.traits.gets_up);
      return;
    }
    if (figure_.descending || figure_.clock < clip.duration()) return;
    figure_.activity = FigureActivity::Afoot;
    figure_.clock = 0;
    figure_.support = 0;
    figure_.beat = 0;
    figure_.floor = {};
    if (uprightness(figure_.frame.rotation) < 1 - Real(1e-4)) start_blend();
  }

 private:
  void rest_on(Id id) {
    const Body* body = find_enabled(world_, id);
    figure_.support = body == nullptr ? 0 : id;
    figure_.support_frame = body == nullptr ? WorldFrame{} : frame_of(*body);
  }

  /// False if it is gone.
  bool follow_support() {
    const Body* body = find_enabled(world_, figure_.support);
    if (body == nullptr) return false;
    const WorldFrame was = std::exchange(figure_.support_frame, frame_of(*body));
    if (was.position == body->position && was.rotation.vector() == body->rotation.vector() &&
        was.rotation.w == body->rotation.w) {
      return true;
    }
    // In double, since the origin of a large body may be far away.
    const Quat turn = body->rotation * conjugate(was.rotation);
    const auto exact = normalize(Quaternion<double>{turn.x, turn.y, turn.z, turn.w});
    const auto carried = [&](const WorldFrame& frame) {
      return WorldFrame{body->position + rotate(exact, frame.position - was.position),
                        normalize(turn * frame.rotation)};
    };
    const Position here = figure_.frame.position;
    const Vec3 jump = offset_between(here, carried(figure_.frame).position) -
                      dt_ * velocity_at(world_, figure_.support, here);
    if (length(jump) > longest_carry_m * rig_.scale * Real(figure_.passing == 0 ? 1 : 2))
      return false;
    for (WorldFrame* frame : {&figure_.frame, &figure_.feet.front(), &figure_.feet.back()})
      *frame = carried(*frame);
    Goal& goal = figure_.goal;
    if (figure_.footstep.stepping) figure_.footstep.landing = carried(figure_.footstep.landing);
    if (goal.lying_down) goal.bed = carried(goal.bed);
    if (goal.kind == GoalKind::Sit) goal.target = carried(goal.target);
    return true;
  }

  /// Whether the seat or the floor is still under where the hips rest.
  bool is_supported(const Clip& clip) const {
    const KeyPose& rest = clip.keys[0];
    const Real depth = Real(0.1) * rig_.scale;
    const Vec3 under = figure_.activity == FigureActivity::Seat
                           ? Vec3{rest.hips_x, rest.hips_y - depth, rest.hips_z - depth / 4}
                           : to_outer(figure_.floor, rest.hips_z * z_axis);
    return ground_.for_seats().near(to_world(figure_.frame, under), Real(1.5) * depth).has_value();
  }

  /// False if neither foot has ground. At rest, it sets its feet on ground that has changed.
  bool probe_ground() {
    const Real slack = Real(0.005) * rig_.scale;
    const bool afresh = figure_.support == 0;
    std::array<WorldFrame, 2> feet = figure_.feet;
    Id found = 0;
    bool changed = false;
    for (WorldFrame& foot : feet) {
      const auto under =
          ground_.near(to_world(foot, (rig_.heel + rig_.toe) / 2 * z_axis), rig_.step_height());
      if (!under) continue;
      const bool tipped = uprightness(foot.rotation) < Real(0.97) * least_ground_uprightness;
      if (!tipped && (found == 0 || under->body == figure_.support)) found = under->body;
      if (figure_.footstep.stepping || (!afresh && abs(to_frame(foot, under->point).y) < slack))
        continue;
      const auto hold = ground_.foothold(foot.position, heading_of(foot.rotation));
      if (!hold) continue;
      const Transform change = to_frame(foot, hold->sole);
      if (length(change.position) + rig_.toe * length(change.rotation.vector()) < slack) continue;
      foot = hold->sole;
      changed = true;
    }
    if (found == 0) return false;
    if (afresh || !figure_.footstep.stepping) rest_on(found);
    if (changed) {
      plant(feet);
      start_blend();
    }
    return true;
  }

  void plant(const std::array<WorldFrame, 2>& feet) {
    figure_.feet = feet;
    figure_.hip_height = hip_height_over(rig_, feet);
  }

  void start_blend() {
    reframe(frame_between(figure_.feet));
    figure_.given = figure_.pose;
    figure_.blend = 0;
  }

  void reframe(const WorldFrame& frame) {
    for (Transform& bone : figure_.pose) bone = to_frame(frame, to_world(figure_.frame, bone));
    figure_.frame = frame;
  }

  std::optional<WalkTarget> target_after_shove() const {
    const Position wanted = to_world(figure_.frame, figure_.pose[pelvis_index].position);
    const Vec3 shove = horizontal(offset_between(wanted, pelvis_.position));
    if (length(shove) < shoved_m * rig_.scale) return std::nullopt;
    const WorldFrame frame = frame_between(figure_.feet);
    return WalkTarget{moved(frame.position, clamp_length(shove_overshoot * shove,
                                                         longest_yield_m * rig_.leg_scale)),
                      heading_of(frame.rotation), Real(1.5) * preferred_speed(rig_)};
  }

  Real distance_to_goal() const {
    return length(horizontal(offset_between(figure_.frame.position, figure_.goal.target.position)));
  }

  WalkTarget target_of_goal() {
    Goal& goal = figure_.goal;
    const Footstep& footstep = figure_.footstep;
    if (goal.lying_down)
      return {goal.bed.position, heading_of(goal.bed.rotation), preferred_speed(rig_)};
    if (goal.kind == GoalKind::None) {
      // It brings the other foot alongside, if it has just taken a step.
      if (!footstep.stepping) figure_.footstep.closing = 2;
      return {
          beside(rig_, figure_.feet[footstep.swing], footstep.swing), {}, preferred_speed(rig_)};
    }
    const Real distance = distance_to_goal();
    if (distance < goal.nearest - progress_m * rig_.scale) {
      goal.nearest = distance;
      goal.stalled = 0;
    }
    WalkTarget target{goal.target.position, {}, goal.speed};
    if (goal.kind != GoalKind::Walk) target.heading = heading_of(goal.target.rotation);
    return target;
  }

  void give_up(FigureFailure failure) {
    figure_.goal = {};
    figure_.failure = failure;
  }

  void arrive() {
    if (figure_.goal.lying_down) {
      start_lying_down();
    } else if (figure_.goal.kind == GoalKind::Sit) {
      start_sitting_down();
    } else {
      figure_.goal = {};
    }
  }

  void start_descent(FigureActivity activity, Id body, const Clip& clip) {
    figure_.activity = activity;
    figure_.descending = true;
    figure_.clock = clip.duration();
    rest_on(body);
  }

  void start_lying_down() {
    figure_.goal.lying_down = false;
    figure_.goal.stalled = 0;
    reframe(frame_between(figure_.feet));
    const FloorFit fit = fit_floor(ground_, rig_, figure_.frame, rig_.face_up.keys[0].hips_z);
    if (!fit.fits) {
      figure_.failure = FigureFailure::NoRoom;
      return;
    }
    figure_.floor = fit.floor;
    start_descent(FigureActivity::FaceUp, fit.body, rig_.face_up);
  }

  void start_sitting_down() {
    Goal& goal = figure_.goal;
    const Body* body = find_enabled(world_, goal.seat);
    SeatFit fit{FigureFailure::NoSeat};
    if (body != nullptr) {
      const WorldFrame seat = to_world(
          frame_of(*body), {convert<Real>(goal.seat_frame.position), goal.seat_frame.rotation});
      fit = fit_seat(ground_, rig_, seat.position, heading_of(seat.rotation));
    }
    if (fit.failure != FigureFailure::None) {
      give_up(fit.failure);
      return;
    }
    const Transform change = to_frame(goal.target, fit.spot);
    if (length(horizontal(change.position)) + rig_.thigh * abs(change.rotation.y) >
        Real(0.02) * rig_.scale) {
      goal.target = fit.spot;
      goal.nearest = length(change.position);
      return;
    }
    goal = {};
    reframe(frame_between(figure_.feet));
    figure_.floor = {};
    figure_.seated_hips = to_frame(figure_.frame, to_world(fit.spot, fit.hips));
    figure_.flexed_hip_height = figure_.seated_hips.y + (fit.flexed_hip_height - fit.hips.y);
    start_descent(FigureActivity::Seat, fit.body,
                  seat_clip(rig_, figure_.seated_hips, figure_.flexed_hip_height));
  }

  /// Blends from where the bones lie into the action that suits that.
  void start_getting_up(Position below) {
    const Vec3 spine = horizontal(rotate(pelvis_.rotation, y_axis));
    const Vec3 ahead = cross(rotate(pelvis_.rotation, x_axis), y_axis);
    const bool on_feet = uprightness(pelvis_.rotation) > least_trunk_uprightness &&
                         pelvis_.position.y - below.y > 0.8 * rig_.leg();
    const bool face_down = dot(spine, ahead) > 0;
    const Real heading = heading_of(on_feet ? ahead : face_down ? ahead + spine : ahead - spine);
    const Real hips_z = on_feet ? 0 : (face_down ? rig_.face_down : rig_.face_up).keys[0].hips_z;
    WorldFrame spot{moved(below, -hips_z * direction_of(heading)), yawed(heading)};
    const FloorFit fit = fit_floor(ground_, rig_, spot, hips_z);
    if (fit.body == 0) return;
    const WorldFrame floor = to_world(spot, fit.floor);
    std::array<WorldFrame, 2> feet;
    for (const std::size_t side : {0U, 1U}) {
      feet[side] = to_world(floor, level_stance(rig_).feet[side]);
      if (const auto hold = ground_.foothold(feet[side].position, heading)) feet[side] = hold->sole;
    }
    plant(feet);
    figure_.frame = frame_between(feet);
    figure_.floor = on_feet ? Transform{} : to_frame(figure_.frame, floor);
    figure_.given = figure_.pose = pose_of_bodies(world_, figure_, figure_.frame);
    figure_.blend = figure_.clock = 0;
    figure_.activity = on_feet     ? FigureActivity::Afoot
                       : face_down ? FigureActivity::FaceDown
                                   : FigureActivity::FaceUp;
    Goal& goal = figure_.goal;
    goal.nearest = max(goal.nearest, distance_to_goal() - setback_m * rig_.scale);
    rest_on(fit.body);
  }

  const WorldState& world_;
  Figure& figure_;
  const FigureRig& rig_;
  const Body& pelvis_;
  const WorldGround ground_;
  const Real dt_;
  const bool look_;
};

}  // namespace

void update_activity(const WorldState& world, const ActiveFigure& active, Vec3 velocity) {
  const Figure& figure = *active.figure;
  if (figure.activity == FigureActivity::Posed) return;
  FigureStateMachine machine(world, active);
  if (figure.activity == FigureActivity::Limp) {
    machine.limp(active, velocity);
  } else if (figure.activity == FigureActivity::Afoot) {
    machine.afoot();
  } else {
    machine.acting(clip_of(figure));
  }
}

Vec3 velocity_at(const WorldState& world, Id id, Position point) {
  const Body* body = find_enabled(world, id);
  if (body == nullptr || !body->awake) return {};
  const Vec3 arm = offset_between(body->position, point) - body->centre_offset;
  return body->linear_velocity + cross(body->angular_velocity, arm);
}

}  // namespace reprise
