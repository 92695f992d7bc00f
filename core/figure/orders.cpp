#include "figure/orders.hpp"

#include "figure/build.hpp"
#include "figure/conduct.hpp"
#include "figure/gait.hpp"
#include "figure/places.hpp"
#include "figure/steering.hpp"
#include "figure/turns.hpp"

namespace reprise {
namespace {

using Mode = protocol::FigureMode;

bool is_on_floor(const Figure& figure) {
  return figure.activity == FigureActivity::FaceUp || figure.activity == FigureActivity::FaceDown;
}

/// It is on its feet, or will be without being told.
bool takes_errands(const Figure& figure) {
  if (figure.activity == FigureActivity::Limp) return figure.recovering;
  return figure.activity != FigureActivity::Posed && !figure.descending;
}

FigureFailure accept(Figure& figure) {
  figure.failure = FigureFailure::None;
  figure.beat = 0;
  figure.stride.closing = 0;
  if (figure.activity != FigureActivity::Limp) figure.recovering = false;
  return FigureFailure::None;
}

/// A game may repeat an order on every tick, and that is no progress.
void start_errand(Figure& figure, Errand errand) {
  const Errand& old = figure.errand;
  const bool repeated = old.kind == errand.kind && old.goal.position == errand.goal.position;
  const std::uint8_t closing = figure.stride.closing;
  errand.nearest = repeated ? old.nearest : Real(4 * limits::max_position_m);
  errand.stalled = repeated ? old.stalled : 0;
  errand.detour = old.detour;
  figure.errand = errand;
  accept(figure);
  if (repeated) figure.stride.closing = closing;
}

void rise_from_limp(Figure& figure) {
  figure.activity = FigureActivity::Limp;
  figure.recovering = true;
  figure.clock = longest_fall_s;
}

}  // namespace

protocol::FigureMode mode_of(const Figure& figure) {
  switch (figure.activity) {
    case FigureActivity::Limp:
      return Mode::Limp;
    case FigureActivity::Posed:
      return Mode::Posed;
    case FigureActivity::Afoot:
      if (figure.errand.lying_down) return Mode::Acting;
      return figure.errand.kind == FigureErrand::None ? Mode::Standing : Mode::Walking;
    case FigureActivity::Seat:
      return figure.descending && figure.clock == 0 ? Mode::Seated : Mode::Acting;
    case FigureActivity::FaceUp:
    case FigureActivity::FaceDown:
      break;
  }
  if (!figure.descending) return Mode::GettingUp;
  return figure.clock == 0 ? Mode::Lying : Mode::Acting;
}

Real heading_from_seat(const Figure& figure, Position seat) {
  return heading_of(offset_between(seat, figure.frame.position));
}

FigureFailure order_walk(Figure& figure, Position target, std::optional<Real> heading,
                         std::optional<Real> speed) {
  if (!takes_errands(figure)) return FigureFailure::WrongMode;
  start_errand(figure, {.kind = heading ? FigureErrand::WalkAndFace : FigureErrand::Walk,
                        .goal = {target, yawed(heading.value_or(0))},
                        .speed = speed.value_or(easy_pace(*figure.build))});
  return FigureFailure::None;
}

FigureFailure order_sit(Figure& figure, const Ground* ground, Position seat,
                        std::optional<Real> heading) {
  if (!takes_errands(figure)) return FigureFailure::WrongMode;
  const Real facing = heading.value_or(heading_from_seat(figure, seat));
  Errand errand{.kind = FigureErrand::Sit, .speed = easy_pace(*figure.build)};
  if (ground != nullptr) {
    const SeatFit fit = fit_seat(*ground, *figure.build, seat, facing);
    if (fit.failure != FigureFailure::None) return fit.failure;
    const Transform on_seat = to_frame(ground->frame_of_body(fit.body), {seat, yawed(facing)});
    errand.goal = fit.spot;
    errand.seat = fit.body;
    errand.seat_frame = {convert<double>(on_seat.position), on_seat.rotation};
  }
  start_errand(figure, errand);
  return FigureFailure::None;
}

FigureFailure order_lie_down(Figure& figure, const Ground* ground, std::optional<Real> heading) {
  if (!takes_errands(figure) || figure.activity == FigureActivity::Limp)
    return FigureFailure::WrongMode;
  const FigureBuild& build = *figure.build;
  const Stride& stride = figure.stride;
  const WorldFrame bed{stride.stepping ? beside(build, stride.landing, stride.swing)
                                       : frame_between(figure.feet).position,
                       yawed(heading.value_or(heading_of(figure.frame.rotation)))};
  if (ground != nullptr && !fit_floor(*ground, build, bed, build.face_up.keys[0].hips_z).roomy)
    return FigureFailure::NoRoom;
  figure.errand.lying_down = true;
  figure.errand.bed = bed;
  figure.errand.stalled = 0;
  return accept(figure);
}

FigureFailure order_stand_up(Figure& figure) {
  if (figure.activity == FigureActivity::Seat) {
    figure.descending = false;
  } else if (figure.errand.kind == FigureErrand::Sit) {
    figure.errand = {};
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
  } else if (figure.errand.lying_down) {
    figure.errand.lying_down = false;
  } else {
    // A game's order may come just after the figure has got up by itself.
    return figure.recovering ? FigureFailure::None : FigureFailure::WrongMode;
  }
  return accept(figure);
}

FigureFailure order_mode(Figure& figure, protocol::FigureMode mode) {
  figure.errand = {};
  figure.descending = false;
  if (mode == Mode::Limp) {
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
  figure.errand = {};
  figure.given = pose;
  // The step takes the bones' velocities from the way between the two poses.
  for (std::size_t i = 0; i < bone_count; ++i) {
    figure.pose[i] = goes_on ? to_frame({origin}, to_world(figure.frame, figure.pose[i])) : pose[i];
  }
  figure.frame = {origin};
  return accept(figure);
}

}  // namespace reprise
