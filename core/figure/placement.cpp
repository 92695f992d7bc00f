#include "figure/placement.hpp"

#include "figure/pose_math.hpp"
#include "figure/rig.hpp"

namespace reprise {
namespace {

// Lengths are for a figure of 1.8 m.
/// A seat's top is looked for within this of the point, and counts as level within the next.
constexpr Real seat_search_m = Real(0.15), seat_flatness_m = Real(0.06);
constexpr Real least_seat_uprightness = Real(0.9);
constexpr Real edge_search_step_m = Real(0.04);
constexpr int edge_search_steps = 30;
/// From the ankles back to the seat: room for the heels, and for turning round.
constexpr Real heel_room_m = Real(0.17);
/// Shares of the legs' length. Below the first the hips cannot bend enough, and above the second a
/// figure leans more than it sits.
constexpr Real lowest_seat = Real(0.28), highest_seat = Real(0.88);
/// How far the ground may stray from one plane under a lying figure.
constexpr Real bed_flatness_m = Real(0.12);
/// Half the width and the height of the room that it needs to itself there.
constexpr Real half_bed_room_m = Real(0.27);
/// The cost of working out one pose on a seat.
constexpr std::uint64_t seated_pose_cost_ns = 1500;

/// How far the seat's top goes on along a direction. None if it has no edge within reach.
std::optional<Real> find_edge(const Ground& ground, Real scale, Position top, Vec3 ahead) {
  const auto is_seat = [&](Real distance) {
    return ground.near(moved(top, distance * ahead), seat_flatness_m * scale).has_value();
  };
  Real step = edge_search_step_m * scale, edge = 0;
  for (int steps = 1; is_seat(edge + step); ++steps) {
    if (steps == edge_search_steps) return std::nullopt;
    edge += step;
  }
  for (int i = 0; i < 6; ++i) {
    step /= 2;
    if (is_seat(edge + step)) edge += step;
  }
  return edge;
}

/// The z of the rearmost place where the pelvis or a thigh is drawn below a height.
Real rearmost_skin_below(const FigureRig& rig, const FigurePose& pose, Real height,
                         WorkMeter meter) {
  meter.spend(3 * skipped_vertex_cost_ns * rig.skin->triangles.size());
  Real rearmost = 0;
  for (const auto& corners : rig.skin->triangles) {
    for (std::size_t i = 0; i < 3; ++i) {
      const SkinVertex &from = rig.skin->vertices[corners[i]],
                       &to = rig.skin->vertices[corners[(i + 1) % 3]];
      if (!seat_bones[from.bones[0]] && !seat_bones[to.bones[0]]) continue;
      meter.spend(2 * skinned_vertex_cost_ns);
      const Vec3 a = skinned(rig, pose, from), b = skinned(rig, pose, to);
      if ((a.y < height) == (b.y < height)) continue;
      rearmost = min(rearmost, lerp(a.z, b.z, (height - a.y) / (b.y - a.y)));
    }
  }
  return rearmost;
}

/// Sets the buttocks down on a seat of this height, with the shins upright. Gives how far behind
/// the hips' joints its edge may be from, before the thighs would cut into it.
Real set_down_on_seat(const FigureRig& rig, Real height, SeatFit& fit, WorkMeter meter) {
  const Stance stance = level_stance(rig);
  const Real knee = rig.ankle_height + rig.shin, most_drop = Real(0.9) * rig.thigh;
  const auto place_hips = [&](Real y) {
    const Real drop = clamp(y - knee, -most_drop, most_drop);
    fit.hips = {0, knee + drop, -sqrt(rig.thigh * rig.thigh - drop * drop)};
  };
  const auto pose_at = [&](std::size_t key) {
    meter.spend(seated_pose_cost_ns);
    const Clip clip = seat_clip(rig, fit.hips, fit.flexed_hip_height);
    return pose_of_key(rig, clip, clip.keys[key], stance);
  };
  const auto gap_at = [&](std::size_t key) {
    const auto lowest = farthest_skin_vertex(
        rig, pose_at(key), seat_bones, -y_axis, [&](Vec3 point) { return point.z <= fit.hips.z; },
        meter);
    return lowest ? lowest->y - height : 0;
  };
  place_hips(height + Real(0.07) * rig.scale);
  for (int i = 0; i < 3; ++i) place_hips(fit.hips.y - gap_at(0));
  fit.flexed_hip_height = fit.hips.y;
  for (int i = 0; i < 2; ++i)
    fit.flexed_hip_height = clamp(fit.flexed_hip_height - gap_at(1), 0, rig.leg() + knee);
  constexpr Real dent_m = Real(0.0005);
  return max(rearmost_skin_below(rig, pose_at(0), height - dent_m, meter) - fit.hips.z, 0);
}

}  // namespace

SeatFit fit_seat(const Ground& ground, const FigureRig& rig, Position seat, Real heading) {
  const Ground seats = ground.for_seats();
  const Real s = rig.scale;
  const auto top = seats.near(seat, seat_search_m * s);
  if (!top || top->normal.y < least_seat_uprightness) return {FigureFailure::NoSeat};
  const Vec3 ahead = direction_of(heading);
  const auto edge = find_edge(seats, s, top->point, ahead);
  if (!edge) return {FigureFailure::NoRoom};
  const Position front = moved(top->point, *edge * ahead);
  auto floor = ground.ray(moved(front, (heel_room_m * s) * ahead), -rig.leg() * y_axis);

  SeatFit fit{.body = top->body};
  // The floor may slope and the top may dip, so both are felt again where the first fit puts
  // things.
  Position under_hips = top->point;
  for (int pass = 0; pass < 2; ++pass) {
    const Real height = floor ? Real(under_hips.y - floor->point.y) : rig.leg();
    if (height > highest_seat * rig.leg()) return {FigureFailure::SeatTooHigh};
    if (height < lowest_seat * rig.leg()) return {FigureFailure::SeatTooLow};
    const Real deepest = set_down_on_seat(rig, height, fit, ground.surroundings().meter());
    const Real depth = max(min(min(*edge, deepest), -fit.hips.z - heel_room_m * s), 0);
    const Position hips = moved(front, -depth * ahead);
    fit.spot = {moved(hips, -fit.hips.z * ahead), yawed(heading)};
    fit.spot.position.y = floor->point.y;
    floor = ground.near(fit.spot.position, rig.step_height());
    if (!floor || floor->normal.y < least_ground_uprightness) return {FigureFailure::NoRoom};
    under_hips = seats.near(hips, seat_flatness_m * s).value_or(*top).point;
  }
  const Position lap = to_world(fit.spot, fit.hips + (Real(0.1) * s) * y_axis);
  if (ground.ray(lap, (rig.toe - fit.hips.z) * ahead)) return {FigureFailure::NoRoom};
  return fit;
}

FloorFit fit_floor(const Ground& ground, const FigureRig& rig, const WorldFrame& spot,
                   Real hips_z) {
  const Real reach = 2 * rig.step_height();
  const Ground beds = ground.for_seats();
  const auto hips = beds.near(to_world(spot, hips_z * z_axis), reach);
  if (!hips) return {};
  const Vec3 normal =
      hips->normal.y < least_ground_uprightness ? y_axis : unrotate(spot.rotation, hips->normal);
  const Real height = dot(to_frame(spot, hips->point), normal) / max(normal.y, Real(0.5));
  FloorFit fit{hips->body, {height * y_axis, shortest_arc(y_axis, normal)}, true};

  const WorldFrame floor = to_world(spot, fit.floor);
  const Real flatness = bed_flatness_m * rig.scale;
  for (int i = 0; i <= 4; ++i) {
    const Real z = lerp(rig.lying_crown, rig.lying_soles, Real(0.05) + Real(i) * Real(0.22));
    fit.fits = fit.fits && beds.near(to_world(floor, z * z_axis), flatness);
  }
  for (const Real z : {rig.lying_crown, rig.lying_soles}) {
    fit.fits = fit.fits && !ground.ray(to_world(floor, (Real(1.5) * flatness) * y_axis),
                                       rotate(floor.rotation, z * z_axis));
  }
  const Real half = half_bed_room_m * rig.scale;
  const Vec3 middle{0, half, (rig.lying_crown + rig.lying_soles) / 2};
  fit.fits =
      fit.fits && abs(height) < rig.step_height() &&
      !ground.surroundings().overlaps_walker(
          {to_world(floor, Transform{middle}), {half, half, abs(rig.lying_crown - middle.z)}});
  return fit;
}

std::optional<WorldFrame> bedroll_spot(const Ground& ground, const FigureRig& rig, Position middle,
                                       Real heading) {
  const Real back = (rig.lying_crown + rig.lying_soles) / 2;
  const auto surface =
      ground.for_seats().near(moved(middle, -back * direction_of(heading)), rig.step_height());
  if (!surface) return std::nullopt;
  return WorldFrame{surface->point, yawed(heading)};
}

}  // namespace reprise
