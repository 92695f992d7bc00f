#include "figure/orders.hpp"

#include "figure/gait.hpp"
#include "figure/placement.hpp"
#include "figure/pose_math.hpp"
#include "figure/rig.hpp"
#include "figure/steering.hpp"

namespace reprise {
namespace {

bool is_on_floor(const Figure& figure) {
  return figure.activity == FigureActivity::FaceUp || figure.activity == FigureActivity::FaceDown;
}

/// It is on its feet, or will be without being told.
bool accepts_goals(const Figure& figure) {
  if (figure.activity == FigureActivity::Limp) return figure.recovering;
  return figure.activity != FigureActivity::Posed && !figure.descending;
}

FigureFailure accept(Figure& figure) {
  figure.failure = FigureFailure::None;
  figure.beat = 0;
  figure.footstep.closing = 0;
  if (figure.activity != FigureActivity::Limp) figure.recovering = false;
  return FigureFailure::None;
}

/// A game may repeat an order on every tick, and that is no progress.
void start_goal(Figure& figure, Goal goal) {
  const Goal& old = figure.goal;
  const bool repeated = old.kind == goal.kind && old.target.position == goal.target.position;
  const std::uint8_t closing = figure.footstep.closing;
  goal.nearest = repeated ? old.nearest : Real(4 * limits::max_position_m);
  goal.stalled = repeated ? old.stalled : 0;
  goal.detour = old.detour;
  figure.goal = goal;
  accept(figure);
  if (repeated) figure.footstep.closing = closing;
}

void rise_from_limp(Figure& figure) {
  figure.activity = FigureActivity::Limp;
  figure.recovering = true;
  figure.clock = longest_fall_s;
}

}  // namespace

FigureMode mode_of(const Figure& figure) {
  switch (figure.activity) {
    case FigureActivity::Limp:
      return FigureMode::Limp;
    case FigureActivity::Posed:
      return FigureMode::Posed;
    case FigureActivity::Afoot:
      if (figure.goal.lying_down) return FigureMode::Acting;
      return figure.goal.kind == GoalKind::None ? FigureMode::Standing : FigureMode::Walking;
    case FigureActivity::Seat:
      return figure.descending && figure.clock == 0 ? FigureMode::Seated : FigureMode::Acting;
    case FigureActivity::FaceUp:
    case FigureActivity::FaceDown:
      break;
  }
  if (!figure.descending) return FigureMode::GettingUp;
  return figure.clock == 0 ? FigureMode::Lying : FigureMode::Acting;
}

Real heading_from_seat(const Figure& figure, Position seat) {
  return heading_of(offset_between(seat, figure.frame.position));
}

FigureFailure order_walk(Figure& figure, Position target, std::optional<Real> heading,
                         std::optional<Real> speed) {
  if (!accepts_goals(figure)) return FigureFailure::WrongMode;
  start_goal(figure, {.kind = heading ? GoalKind::WalkAndFace : GoalKind::Walk,
                      .target = {target, yawed(heading.value_or(0))},
                      .speed = speed.value_or(preferred_speed(*figure.rig))});
  return FigureFailure::None;
}

FigureFailure order_sit(Figure& figure, const Ground* ground, Position seat,
                        std::optional<Real> heading) {
  if (!accepts_goals(figure)) return FigureFailure::WrongMode;
  const Real facing = heading.value_or(heading_from_seat(figure, seat));
  Goal goal{.kind = GoalKind::Sit, .speed = preferred_speed(*figure.rig)};
  if (ground != nullptr) {
    const SeatFit fit = fit_seat(*ground, *figure.rig, seat, facing);
    if (fit.failure != FigureFailure::None) return fit.failure;
    const Transform on_seat =
        to_frame(ground->surroundings().frame_of_body(fit.body), {seat, yawed(facing)});
    goal.target = fit.spot;
    goal.seat = fit.body;
    goal.seat_frame = {convert<double>(on_seat.position), on_seat.rotation};
  }
  start_goal(figure, goal);
  return FigureFailure::None;
}

FigureFailure order_lie_down(Figure& figure, const Ground* ground, std::optional<Real> heading) {
  if (!accepts_goals(figure) || figure.activity == FigureActivity::Limp)
    return FigureFailure::WrongMode;
  const FigureRig& rig = *figure.rig;
  const Footstep& footstep = figure.footstep;
  const WorldFrame bed{footstep.stepping ? beside(rig, footstep.landing, footstep.swing)
                                         : frame_between(figure.feet).position,
                       yawed(heading.value_or(heading_of(figure.frame.rotation)))};
  if (ground != nullptr && !fit_floor(*ground, rig, bed, rig.face_up.keys[0].hips_z).fits)
    return FigureFailure::NoRoom;
  figure.goal.lying_down = true;
  figure.goal.bed = bed;
  figure.goal.stalled = 0;
  return accept(figure);
}

FigureFailure order_stand_up(Figure& figure) {
  if (figure.activity == FigureActivity::Seat) {
    figure.descending = false;
  } else if (figure.goal.kind == GoalKind::Sit) {
    figure.goal = {};
  } else {
    return FigureFailure::WrongMode;
  }
  return accept(figure);
}

FigureFailure order_get_up(Figure& figure) {
  if (figure.activity == FigureActivity::Limp) {
    rise_from_limp(figure);
  } else if (is_on_floor(figure)) {
    figure.descending = false;
  } else if (figure.goal.lying_down) {
    figure.goal.lying_down = false;
  } else {
    // A game's order may come just after the figure has got up by itself.
    return figure.recovering ? FigureFailure::None : FigureFailure::WrongMode;
  }
  return accept(figure);
}

FigureFailure order_mode(Figure& figure, FigureMode mode) {
  figure.goal = {};
  figure.descending = false;
  if (mode == FigureMode::Limp) {
    fall(figure, false);
  } else if (figure.activity == FigureActivity::Limp || figure.activity == FigureActivity::Posed) {
    rise_from_limp(figure);
  }
  return accept(figure);
}

FigureFailure order_pose(Figure& figure, Position origin, const FigurePose& pose) {
  const bool goes_on = figure.activity == FigureActivity::Posed &&
                       length(origin - to_world(figure.frame, figure.pose[pelvis_index].position)) <
                           limits::max_figure_extent_m;
  fall(figure, false);
  figure.activity = FigureActivity::Posed;
  figure.goal = {};
  figure.given = pose;
  // The step takes the bones' velocities from the way between the two poses.
  for (std::size_t i = 0; i < bone_count; ++i) {
    figure.pose[i] = goes_on ? to_frame({origin}, to_world(figure.frame, figure.pose[i])) : pose[i];
  }
  figure.frame = {origin};
  return accept(figure);
}

void fall(Figure& figure, bool recovers) {
  figure.activity = FigureActivity::Limp;
  figure.descending = figure.goal.lying_down = false;
  figure.recovering = recovers;
  figure.clock = 0;
  figure.blend = 1;
  figure.support = 0;
  figure.footstep = {};
}

}  // namespace reprise
