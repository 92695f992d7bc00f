// What the commands do to a figure's state. An order only says what the figure is to do, and the
// step does it. One that fails changes nothing.
#pragma once

#include <optional>

#include "figure/ground.hpp"

namespace reprise {

FigureFailure order_walk(Figure& figure, Position target, std::optional<Real> heading,
                         std::optional<Real> speed);
// Without the ground, these two take the place to be fit.
FigureFailure order_sit(Figure& figure, const Ground* ground, Position seat,
                        std::optional<Real> heading);
FigureFailure order_lie_down(Figure& figure, const Ground* ground, std::optional<Real> heading);
FigureFailure order_stand_up(Figure& figure);
FigureFailure order_get_up(Figure& figure);
/// Limp or standing.
FigureFailure order_mode(Figure& figure, FigureMode mode);
FigureFailure order_pose(Figure& figure, Position origin, const FigurePose& pose);

/// That of one who sits facing the figure.
Real heading_from_seat(const Figure& figure, Position seat);

/// After this long, a figure that is to get up no longer waits until it lies still.
inline constexpr Real longest_fall_s = 4;

/// Keeps its goal, unless that was to lie down.
void fall(Figure& figure, bool recovers);

}  // namespace reprise
