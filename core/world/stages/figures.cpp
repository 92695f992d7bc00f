// The step's stages for figures. They visit only those whose pelvis is awake, in id order.

#include <algorithm>

#include "figure/gait.hpp"
#include "figure/orders.hpp"
#include "figure/pose_math.hpp"
#include "figure/rig.hpp"
#include "world/operations/figure_bindings.hpp"
#include "world/operations/forces.hpp"
#include "world/operations/pair_search.hpp"
#include "world/operations/waking.hpp"
#include "world/stages/figure_state_machine.hpp"
#include "world/stages/stages.hpp"

namespace reprise {
namespace {

constexpr Real soft_drive_hz = 5, planted_drive_hz = 30;
/// The most that a pose drive accelerates its bone by, beyond bearing its weight. A planted foot
/// holds as if the second share of the whole body stood on it.
constexpr Real most_acceleration_m_per_s2 = 30, planted_mass_fraction = Real(0.3);
/// A share of a bone's reach. See PoseDrive::radius.
constexpr Real turning_radius_fraction = Real(0.8);
/// A pose that leaps is followed no faster.
constexpr Real fastest_pose_m_per_s = 30, fastest_pose_rad_per_s = 30;
/// The pose slows down as a whole rather than turn a bone faster: 4.5 degrees in a tick of 60 Hz. A
/// walker in haste is allowed more in proportion.
constexpr Real fastest_turn_rad_per_s = 270 * degree, least_time_fraction = Real(0.15);
constexpr Real fall_blend_s = Real(0.85), stance_blend_s = Real(0.4);
/// A figure of 1.8 m falls when its pelvis is held this far from its pose. One that is getting up
/// may have to struggle free.
constexpr Real toppled_m = Real(0.35), toppled_rising_m = Real(0.7);

bool is_afoot(const Figure& figure) { return figure.activity == FigureActivity::Afoot; }

/// Adds the awake figures that have no turn yet, and gives them.
std::span<ActiveFigure> gather_active_figures(WorldState& world) {
  Figures& figures = world.figures;
  const std::size_t first = figures.active.size();
  figures.found.clear();
  for (; figures.seen < world.awake.size(); ++figures.seen) {
    const Body& body = world.bodies[world.awake[figures.seen]];
    if (body.pelvis) figures.found.push_back(body.figure);
  }
  std::sort(figures.found.begin(), figures.found.end());
  for (const Id id : figures.found) {
    ActiveFigure& active = figures.active.emplace_back();
    active.figure = &figures.by_id.at(id);
    for (std::size_t i = 0; i < active.figure->rig->bones(); ++i)
      active.bones[i] = world.order.find(active.figure->first_body + i);
  }
  return std::span(figures.active).subspan(first);
}

std::span<const Index> bones_of(const ActiveFigure& active) {
  return std::span(active.bones).first(active.figure->rig->bones());
}

struct FigureTotals {
  double mass = 0;
  Vec3 velocity{};
  /// Every bone is dynamic and enabled, and the figure is in one piece.
  bool intact = true;
};

FigureTotals totals_of(const WorldState& world, const ActiveFigure& active) {
  FigureTotals totals;
  Position momentum{};
  const Position middle = world.bodies[active.bones[pelvis_index]].position;
  for (const Index slot : bones_of(active)) {
    const Body& body = world.bodies[slot];
    if (body.inverse_mass == 0 || !body.enabled ||
        length_squared(body.position - middle) >
            limits::max_figure_extent_m * limits::max_figure_extent_m) {
      totals.intact = false;
      continue;
    }
    const double mass = 1 / double(body.inverse_mass);
    totals.mass += mass;
    momentum += mass * convert<double>(body.linear_velocity);
  }
  if (totals.mass > 0) totals.velocity = convert<Real>(momentum / totals.mass);
  return totals;
}

/// The vector part of the shorter turn, doubled: the rotation vector of a small one.
Vec3 rotation_between(Quat from, Quat to) {
  const Quat turn = to * conjugate(from);
  return (turn.w < 0 ? Real(-2) : Real(2)) * turn.vector();
}

struct PoseSample {
  Real clock, blend;
  GaitPose placed;
};

PoseSample sample_after(const Figure& figure, Real time) {
  const FigureRig& rig = *figure.rig;
  PoseSample sample{
      figure.clock,
      min(figure.blend + time / (is_afoot(figure) ? stance_blend_s : fall_blend_s), 1),
      {figure.frame, {}}};
  if (is_afoot(figure)) {
    if (figure.footstep.stepping) sample.clock = min(sample.clock + time, figure.footstep.time);
    sample.placed = pose_of_gait(figure, sample.clock);
  } else {
    const Clip clip = clip_of(figure);
    const Stance stance{
        {to_frame(figure.frame, figure.feet[0]), to_frame(figure.frame, figure.feet[1])},
        figure.hip_height,
        figure.floor};
    sample.clock = clamp(sample.clock + (figure.descending ? -time : time), 0, clip.duration());
    sample.placed.pose =
        pose_of_key(rig, clip, sample_clip(clip, sample.clock, stance.hip_height), stance);
  }
  if (sample.blend < 1) {
    sample.placed.pose =
        blend_poses(rig, figure.given, sample.placed.pose, smoothstep(sample.blend), figure.floor);
  }
  return sample;
}

void advance_pose(Figure& figure, Real dt) {
  if (figure.activity == FigureActivity::Posed) {
    figure.pose = figure.given;
    return;
  }
  const Real haste =
      figure.footstep.stepping ? figure.goal.speed / preferred_speed(*figure.rig) : 1;
  const Real most = fastest_turn_rad_per_s * dt * max(haste * haste, 1);
  Real time = dt;
  PoseSample sample = sample_after(figure, time);
  for (int tries = 0; tries < 2; ++tries) {
    const Quat change = conjugate(figure.frame.rotation) * sample.placed.frame.rotation;
    Real greatest = 0;
    for (std::size_t i = 0; i < bone_count; ++i) {
      greatest =
          max(greatest, length_squared(rotation_between(figure.pose[i].rotation,
                                                        change * sample.placed.pose[i].rotation)));
    }
    if (greatest <= Real(1.1) * most * most) break;
    time = max(time * most / sqrt(greatest), least_time_fraction * dt);
    sample = sample_after(figure, time);
  }
  figure.clock = sample.clock;
  figure.blend = sample.blend;
  figure.frame = sample.placed.frame;
  figure.pose = sample.placed.pose;
}

/// `before` is the pose at the start of the tick, and the figure's own that at its end.
void set_pose_drives(const WorldState& world, ActiveFigure& active, const GaitPose& before,
                     double mass) {
  const Figure& figure = *active.figure;
  const auto rate = Real(world.settings.tick_rate);
  const Position origin = before.frame.position;
  const Transform was{{}, before.frame.rotation};
  const Transform now{offset_between(origin, figure.frame.position), figure.frame.rotation};
  const Index support = figure.support == 0 ? no_index : world.order.find(figure.support);
  const Vec3 carry = velocity_at(world, figure.support, origin);
  const Vec3 carried_spin = support == no_index ? Vec3{} : world.bodies[support].angular_velocity;
  const std::size_t count = figure.rig->bones();
  for (std::size_t i = 0; i < count; ++i) {
    const Body& body = world.bodies[active.bones[i]];
    const Transform from = was * before.pose[i], to = now * figure.pose[i];
    const Vec3 centre = to_outer(from, body.local_centre);
    Real grip = 0;
    for (const std::size_t side : {0U, 1U}) {
      if (i == (count == bone_count ? foot_index(side) : calf_index(side)))
        grip = plant_weight(figure, side);
    }
    const Real force = most_acceleration_m_per_s2 *
                       max(1 / body.inverse_mass, grip * planted_mass_fraction * Real(mass));
    const Real radius = max(turning_radius_fraction * body.reach, Real(limits::min_size_m));
    active.pose_drives[i] = {
        .offset = (offset_between(origin, body.position) + body.centre_offset) - centre,
        .frequency = 2 * pi * lerp(soft_drive_hz, planted_drive_hz, grip),
        .velocity =
            clamp_length(rate * (to_outer(to, body.local_centre) - centre), fastest_pose_m_per_s) +
            (carry + cross(carried_spin, centre)),
        .max_force = force,
        .turn = rotation_between(from.rotation, body.rotation),
        .max_torque = force * radius,
        .spin = clamp_length(rate * rotation_between(from.rotation, to.rotation),
                             fastest_pose_rad_per_s) +
                carried_spin,
        .radius = radius};
  }
  active.driven = true;
}

/// A hit is a sudden change of velocity that the pose did not ask for.
bool is_knocked_down(const ActiveFigure& active, Vec3 velocity) {
  const Figure& figure = *active.figure;
  const PoseDrive& pelvis = active.pose_drives[pelvis_index];
  const Real jolt = min(length(velocity - figure.velocity), length(velocity - pelvis.velocity));
  if (jolt > figure.rig->traits.knockdown_speed) return true;
  if (figure.activity == FigureActivity::Posed) return false;
  const bool rising = mode_of(figure) == FigureMode::GettingUp;
  return !(length(pelvis.offset) < (rising ? toppled_rising_m : toppled_m) * figure.rig->scale);
}

/// Whether it has something to do, however still it is.
bool is_busy(const Figure& figure) {
  const FigureMode mode = mode_of(figure);
  if (mode == FigureMode::Limp) return figure.recovering && figure.clock < longest_fall_s;
  return mode == FigureMode::Walking || mode == FigureMode::Acting ||
         mode == FigureMode::GettingUp || figure.footstep.stepping || figure.blend < 1;
}

void drive_figure(WorldState& world, ActiveFigure& active) {
  Figure& figure = *active.figure;
  const FigureTotals totals = totals_of(world, active);
  const auto topple = [&] {
    if (figure.activity != FigureActivity::Limp) fall(figure, figure.rig->traits.gets_up);
    figure.clock = totals.intact ? figure.clock : longest_fall_s;
    active.driven = false;
  };
  world.broad_phase.refresh();
  if (totals.intact) {
    update_activity(world, active, totals.velocity);
  } else {
    topple();
  }
  if (figure.activity != FigureActivity::Limp) {
    const GaitPose before{figure.frame, figure.pose};
    advance_pose(figure, Real(1 / world.settings.tick_rate));
    set_pose_drives(world, active, before, totals.mass);
    if (is_knocked_down(active, totals.velocity)) topple();
  }
  figure.velocity = totals.velocity;
  active.mass = totals.mass;
  update_powered(world, figure);
  update_seat_filters(world, figure);
  if (!is_busy(figure)) return;
  for (const Index slot : bones_of(active)) wake(world, slot);
}

/// The pose drives bear the bones, so the support is given their weight.
void weigh_on_support(WorldState& world, const ActiveFigure& active) {
  const Figure& figure = *active.figure;
  const Index slot = figure.support == 0 ? no_index : world.order.find(figure.support);
  if (slot == no_index) return;
  Body& support = world.bodies[slot];
  if (support.type != BodyType::Dynamic || !support.awake) return;
  const bool seat = figure.activity == FigureActivity::Seat;
  const Real fraction = seat ? 1 - ramp(figure.clock, seat_off_s / 2, seat_off_s) : 1;
  const Position weight = (fraction * active.mass) * convert<double>(world.settings.gravity);
  const Position point =
      to_world(figure.frame, seat ? figure.seated_hips : figure.pose[pelvis_index].position);
  add_force(support, weight, moment_of(support, weight, point));
}

}  // namespace

void drive_figures(WorldState& world) {
  world.figures.active.clear();
  world.figures.seen = world.figures.driven = 0;
  if (world.figures.by_id.empty()) return;
  for (ActiveFigure& active : gather_active_figures(world)) drive_figure(world, active);
  world.figures.driven = world.figures.active.size();
  if (!world.search_queue.empty()) find_pairs(world);
}

void hold_woken_figures(WorldState& world) {
  if (world.figures.by_id.empty()) return;
  for (ActiveFigure& active : gather_active_figures(world)) {
    const Figure& figure = *active.figure;
    const FigureTotals totals = totals_of(world, active);
    active.mass = totals.mass;
    if (totals.intact && figure.activity != FigureActivity::Limp)
      set_pose_drives(world, active, {figure.frame, figure.pose}, totals.mass);
  }
}

void attach_pose_drives(WorldState& world) {
  Figures& figures = world.figures;
  if (figures.by_id.empty()) return;
  figures.pose_drives.resize(max(figures.pose_drives.size(), world.bodies.slots().size()));
  const Position gravity = convert<double>(world.settings.gravity);
  for (const ActiveFigure& active : figures.active) {
    if (!active.driven) continue;
    for (std::size_t i = 0; i < active.figure->rig->bones(); ++i) {
      Body& body = world.bodies[active.bones[i]];
      if (!body.awake) continue;
      figures.pose_drives[active.bones[i]] = &active.pose_drives[i];
      // A spring this soft would sag by a centimetre under the bone's weight.
      add_force(body, -(double(body.gravity_factor) / body.inverse_mass) * gravity, {});
    }
    weigh_on_support(world, active);
  }
}

void detach_pose_drives(WorldState& world) {
  for (const ActiveFigure& active : world.figures.active) {
    for (const Index slot : bones_of(active)) world.figures.pose_drives[slot] = nullptr;
  }
}

}  // namespace reprise
