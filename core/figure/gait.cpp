#include "figure/gait.hpp"

#include "figure/pose_math.hpp"
#include "figure/rig.hpp"
#include "figure/steering.hpp"

namespace reprise {
namespace {

// Lengths are for the legs of a figure of 1.8 m.
constexpr Real easy_step_m = Real(0.54), easy_step_s = Real(0.6), longest_step_m = Real(0.66);
constexpr Real backward_step_m = Real(0.22), side_step_m = Real(0.16), inward_step_m = Real(0.04);
/// A step on the spot takes this share of the time.
constexpr Real shuffle_fraction = Real(0.75);
/// A foot may turn out from the other by the first, or the second in a full stride, and in by the
/// third. The hips and the ankles take half each.
constexpr Real widest_turn = 50 * degree, striding_turn = 28 * degree, inward_turn = 12 * degree;
/// Within this it takes the goal's heading, and steps backward or aside for the rest.
constexpr Real final_approach_m = Real(0.45);
constexpr Real arrived_m = Real(0.02), arrived_turn = 2 * degree;
constexpr Real foot_lift_m = Real(0.035), sway_m = Real(0.018), bob_m = Real(0.03);
/// Over an edge the foot rises before it goes forward, and is there before it comes down, each by
/// this share of its time in the air.
constexpr Real stepping_over_delay = Real(0.22), stepping_over_slowness = Real(1.3);
/// Shares of a step: the foot leaves the ground, and the other heel starts to rise.
constexpr Real toe_off = Real(0.12), heel_off = Real(0.55);
constexpr Real trailing_heel = 15 * degree, arm_swing = 16 * degree, chest_twist = 6 * degree;
/// The knees are bent a little more in a stride than when standing.
constexpr Real striding_reach = Real(0.986);

Position middle_of(Position a, Position b) { return a + 0.5 * (b - a); }

/// From 0 for a foot beside the other to 1 for one that is a whole step behind.
Real trail_of(const FigureRig& rig, const WorldFrame& foot, const WorldFrame& other) {
  return ramp(to_frame(foot, other.position).z / rig.leg_scale, Real(0.2), easy_step_m);
}

/// The height in the frame at which a leg of this length reaches a flat foot.
Real reach_height(const FigureRig& rig, const Transform& sole, std::size_t side, Real hips_x,
                  Real leg) {
  const Vec3 ankle = ankle_of(rig, {sole});
  const Vec3 gap = horizontal(ankle) - (hips_x + outward(side) * rig.half_stance) * x_axis;
  return ankle.y + sqrt(max(leg * leg - length_squared(gap), leg * leg / 4));
}

bool is_at(const Figure& figure, std::size_t side, const WalkTarget& target, Real heading) {
  const FigureRig& rig = *figure.rig;
  const WorldFrame& foot = figure.feet[side];
  return length(horizontal(offset_between(beside(rig, foot, side), target.place))) <
             arrived_m * rig.leg_scale &&
         abs(wrap_angle(heading_of(foot.rotation) - heading)) < arrived_turn;
}

/// What of a step the legs can take, from a foot with one heading onto the other with another.
Vec3 within_reach(const FigureRig& rig, Vec3 step, Real planted_heading, Real heading,
                  std::size_t side, bool close) {
  const Real u = rig.leg_scale, size = length(step);
  Vec3 local = unrotate(yawed(heading), step);
  // Far from the goal it turns first, and does not walk sideways.
  if (!close && size > 0) local = ramp(local.z / size, Real(0.45), Real(0.9)) * local;
  local.x = outward(side) * clamp(outward(side) * local.x, -inward_step_m * u, side_step_m * u);
  local.z = max(local.z, -backward_step_m * u);
  const Vec3 reached = rotate(yawed(heading), local);
  const Real aside = abs(unrotate(yawed(planted_heading), reached).x);
  return (side_step_m * u / max(aside, side_step_m * u)) * reached;
}

/// Shifts the landing along the foot until it is well on one tread, and on one that is near enough.
std::optional<Foothold> find_landing(const Ground& ground, const Figure& figure, Position wanted,
                                     Real heading, bool exact) {
  const FigureRig& rig = *figure.rig;
  const Position planted = figure.feet[1U - figure.footstep.swing].position;
  const Vec3 ahead = (Real(0.03) * rig.leg_scale) * direction_of(heading);
  std::optional<Foothold> fallback;
  for (const int shift : {0, -1, 1, -2, 2, -3, -4, -5, -6, -7, -8, -9, -10, -12, -14}) {
    const Position place = moved(wanted, Real(shift) * ahead);
    const auto hold = ground.foothold(place, heading);
    if (!hold || abs(Real(hold->sole.position.y - planted.y)) > Real(1.05) * rig.step_height())
      continue;
    if (hold->even) return hold;
    if (!fallback) fallback = hold;
    if (exact && shift < -4) break;
  }
  return fallback;
}

/// See Footstep::lift.
Real lift_between(const Ground& ground, const FigureRig& rig, const WorldFrame& from,
                  const WorldFrame& to) {
  const Position start = to_world(from, rig.toe * z_axis), end = to_world(to, rig.heel * z_axis);
  const Real least = Real(0.012) * rig.scale, rise = abs(Real(to.position.y - from.position.y));
  const Vec3 path = offset_between(start, end);
  Real lift = abs(to_frame(from, to.position).y) > least ? least + Real(0.1) * rise : 0;
  for (const Real fraction : {Real(0.15), Real(0.5), Real(0.85)}) {
    const Position along = moved(start, fraction * path);
    const auto under = ground.near(along, rig.step_height());
    if (under && under->point.y > along.y + least)
      lift = max(lift, least + max(Real(under->point.y - max(start.y, end.y)), 0));
  }
  return lift;
}

}  // namespace

Real preferred_speed(const FigureRig& rig) { return easy_step_m * rig.leg_scale / easy_step_s; }

WorldFrame frame_between(const std::array<WorldFrame, 2>& feet) {
  const Vec3 ahead = rotate(feet[0].rotation, z_axis) + rotate(feet[1].rotation, z_axis);
  return {middle_of(feet[0].position, feet[1].position),
          rotation_by_ratio(y_axis, ahead.x, ahead.z)};
}

Real hip_height_over(const FigureRig& rig, const std::array<WorldFrame, 2>& feet) {
  const WorldFrame frame = frame_between(feet);
  const Real standing = level_stance(rig).hip_height - rig.ankle_height;
  const Real apart = max(trail_of(rig, feet[0], feet[1]), trail_of(rig, feet[1], feet[0]));
  const Real leg = lerp(standing, striding_reach * rig.leg(), apart);
  return min(reach_height(rig, to_frame(frame, feet[0]), 0, 0, leg),
             reach_height(rig, to_frame(frame, feet[1]), 1, 0, leg));
}

StepOutcome plan_step(const Ground& ground, Figure& figure, const WalkTarget& target) {
  const FigureRig& rig = *figure.rig;
  Footstep& footstep = figure.footstep;
  const WorldFrame frame = frame_between(figure.feet);
  const Real u = rig.leg_scale, heading = heading_of(frame.rotation);
  const Real last_heading =
      target.heading.value_or(heading_of(figure.feet[footstep.swing].rotation));
  const std::array<bool, 2> placed{is_at(figure, 0, target, last_heading),
                                   is_at(figure, 1, target, last_heading)};
  if (footstep.closing >= 2 || (placed[0] && placed[1])) return StepOutcome::Arrived;

  const Vec3 left_to_go = horizontal(offset_between(frame.position, target.place));
  const bool close = length(left_to_go) < final_approach_m * u;
  const bool from_rest =
      footstep.end_velocity == Vec3{} && footstep.closing == 0 && !footstep.stepping;
  std::size_t side = 1U - footstep.swing;
  if (from_rest) {
    // The foot on the side that it turns or moves to goes first.
    const Real turn = wrap_angle((close ? last_heading : heading_of(left_to_go)) - heading);
    const Real aside = unrotate(frame.rotation, left_to_go).x;
    side = (abs(turn) > inward_turn ? turn : aside) < 0 ? 1 : 0;
  }
  if (placed[side]) side = 1 - side;
  const WorldFrame& planted = figure.feet[1 - side];
  const Position from = beside(rig, planted, 1 - side);
  const Vec3 to_goal = horizontal(offset_between(from, target.place));

  // People lengthen and quicken their steps in about equal parts.
  const Real haste = target.speed / preferred_speed(rig);
  const Real longest = min(easy_step_m * sqrt(haste), longest_step_m) * u;
  const Real full_time = longest / target.speed;
  const Crowd crowd(ground.surroundings(), figure);
  const Vec3 way = choose_way(ground, crowd, figure, from, to_goal, longest, full_time);

  const bool arriving = close || (way == to_goal && length(way) < final_approach_m * u);
  const Real wanted_heading = arriving ? last_heading : way == Vec3{} ? heading : heading_of(way);
  const Real planted_heading = heading_of(planted.rotation);
  const Real turn = wrap_angle(wanted_heading - heading) + wrap_angle(heading - planted_heading);
  const Real pace = min(length(footstep.end_velocity) / target.speed, 1);
  const Real taken = outward(side) * clamp(outward(side) * turn, -inward_turn,
                                           lerp(widest_turn, striding_turn, pace));
  const Real foot_heading = wrap_angle(planted_heading + taken);
  const Vec3 reachable = within_reach(rig, way, planted_heading, foot_heading, side, arriving);
  Vec3 step = reachable;
  if (crowd.blocks(from, step)) step = Real(0.5) * step;
  if (crowd.blocks(from, step)) step = {};
  const bool onto_goal = taken == turn && length(step - to_goal) < arrived_m * u / 2;

  footstep.swing = std::uint8_t(side);
  const Vec3 aside = rotate(yawed(foot_heading), (outward(side) * rig.half_stance) * x_axis);
  const auto hold =
      find_landing(ground, figure, moved(from, step + aside), foot_heading, onto_goal);
  const WorldFrame& lifted = figure.feet[side];
  const bool moves =
      hold && (length(offset_between(lifted.position, hold->sole.position)) > arrived_m * u ||
               abs(wrap_angle(foot_heading - heading_of(lifted.rotation))) > arrived_turn);
  // The other foot may have use for a step even if this one has none.
  if (!moves && !onto_goal && !(hold && footstep.stepping && way != Vec3{}))
    return StepOutcome::Waiting;
  if (!hold) return StepOutcome::Waiting;

  std::array<WorldFrame, 2> after = figure.feet;
  after[side] = hold->sole;
  const Real climb = abs(Real(hold->sole.position.y - lifted.position.y)) / rig.step_height();
  const Real travel = length(offset_between(lifted.position, hold->sole.position)) / longest;
  footstep.stepping = true;
  footstep.closing = onto_goal ? std::uint8_t(footstep.closing + 1) : 0;
  footstep.time = lerp(shuffle_fraction * min(full_time, easy_step_s), full_time, min(travel, 1)) *
                  (1 + Real(0.15) * min(climb, 2));
  footstep.lift = lift_between(ground, rig, lifted, hold->sole);
  if (footstep.lift > 0) footstep.time *= stepping_over_slowness;
  footstep.landing = hold->sole;
  footstep.landing_body = hold->body;
  footstep.landing_hip_height = hip_height_over(rig, after);
  footstep.start_velocity = footstep.end_velocity;
  // The hips pass on at the pace of this step, or more slowly if the next will be shorter.
  const Vec3 made = horizontal(offset_between(from, beside(rig, hold->sole, side)));
  const Real going_on = ramp(length(to_goal - made), 0, longest);
  footstep.end_velocity = (lerp(Real(0.7), Real(1), going_on) / footstep.time) * made;
  return StepOutcome::Stepping;
}

void land(Figure& figure) {
  figure.feet[figure.footstep.swing] = figure.footstep.landing;
  figure.hip_height = figure.footstep.landing_hip_height;
}

GaitPose pose_of_gait(const Figure& figure, Real clock) {
  const FigureRig& rig = *figure.rig;
  const Footstep& footstep = figure.footstep;
  const KeyPose rest = standing_key(rig);
  WorldFrame frame = frame_between(figure.feet);
  Posture posture{.hips = figure.hip_height * y_axis};
  Real swing = 0;
  if (!footstep.stepping) {
    for (const std::size_t side : {0U, 1U})
      posture.legs[side].sole = to_frame(frame, figure.feet[side]);
  } else {
    const std::size_t moving = footstep.swing, planted = 1 - moving;
    const Real t = ramp(clock, 0, footstep.time), u = rig.leg_scale;
    const Real hump = 16 * t * t * (1 - t) * (1 - t);
    std::array<WorldFrame, 2> after = figure.feet;
    after[moving] = footstep.landing;
    const WorldFrame end = frame_between(after);
    const Vec3 path = offset_between(frame.position, end.position);
    const Vec3 level = cubic(Vec3{}, footstep.time * footstep.start_velocity, horizontal(path),
                             footstep.time * footstep.end_velocity, t);
    frame = {moved(frame.position, level + (smoothstep(t) * path.y) * y_axis),
             blend(frame.rotation, end.rotation, smoothstep(t))};

    const Transform from = to_frame(frame, figure.feet[moving]),
                    to = to_frame(frame, footstep.landing);
    const Real air = ramp(t, toe_off, 1), delay = footstep.lift > 0 ? stepping_over_delay : 0;
    const Real along = smoothstep(air, delay, 1 - delay);
    Vec3 sole = lerp(from.position, to.position, along);
    if (footstep.lift > 0) {
      const Real half = Real(0.5), first = to.position.y > from.position.y ? 0 : half;
      sole.y = lerp(from.position.y, to.position.y, smoothstep(air, first, first + half));
    }
    sole.y += (foot_lift_m * u + footstep.lift) * 4 * air * (1 - air);
    const Real pushing = trail_of(rig, figure.feet[moving], figure.feet[planted]);
    posture.legs[moving] = {
        {sole, blend(from.rotation, to.rotation, along)},
        trailing_heel * pushing * (1 + 4 * t) * (1 - smoothstep(t, 0, Real(0.9)))};
    const Real rolled = ramp(t, heel_off, 1);
    posture.legs[planted] = {
        to_frame(frame, figure.feet[planted]),
        trailing_heel * trail_of(rig, figure.feet[planted], footstep.landing) * rolled * rolled};

    posture.hips.x = outward(planted) * sway_m * u * hump;
    const Real room = rest.hips_y - max(figure.hip_height, footstep.landing_hip_height);
    posture.hips.y = lerp(figure.hip_height, footstep.landing_hip_height, smoothstep(t)) +
                     clamp(Real(0.7) * room, 0, bob_m * u) * hump;
    const Real pace = min(
        length(lerp(footstep.start_velocity, footstep.end_velocity, t)) / preferred_speed(rig), 1);
    const Real lead = posture.legs[1].sole.position.z - posture.legs[0].sole.position.z;
    swing = pace * clamp(lead / (easy_step_m * u), Real(-1.3), Real(1.3));
    posture.pitch = 3 * degree * pace;
    posture.twist = -chest_twist * swing;
  }
  for (const std::size_t side : {0U, 1U}) {
    posture.arms[side] = {.swing = rest.swing + outward(side) * arm_swing * swing,
                          .reach = rest.reach - Real(0.015) * max(outward(side) * swing, 0),
                          .flare = rest.flare};
  }
  return {frame, solve_posture(rig, posture)};
}

Real plant_weight(const Figure& figure, std::size_t side) {
  if (figure.activity == FigureActivity::Limp || figure.activity == FigureActivity::Posed) return 0;
  const Real settled = ramp(figure.blend, Real(0.7), 1);
  if (figure.activity == FigureActivity::FaceUp)
    return settled * ramp(figure.clock / figure.rig->face_up.keys[1].time, Real(0.6), 1);
  const Footstep& footstep = figure.footstep;
  if (!footstep.stepping || side != footstep.swing) return settled;
  const Real t = figure.clock / footstep.time;
  return 1 - ramp(t, toe_off, 3 * toe_off) + ramp(t, Real(0.65), Real(0.9));
}

bool is_planted(const Figure& figure, std::size_t side) {
  const Footstep& footstep = figure.footstep;
  return plant_weight(figure, side) == 1 &&
         (!footstep.stepping || side != footstep.swing || figure.clock < toe_off * footstep.time);
}

}  // namespace reprise
