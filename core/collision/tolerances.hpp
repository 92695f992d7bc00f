// The lengths that collision is tuned by, for objects from about 5 cm to 50 m.
#pragma once

#include "math/real.hpp"

namespace reprise {

/// Shapes this close are in contact, so that the solver meets them before they overlap. Wide
/// enough for a resting or slowly moving pair never to lose its contact within a tick.
inline constexpr Real contact_margin_m = Real(0.02);

/// A distance too small to see. Sweeps stop this far short, and features this close are tied.
inline constexpr Real linear_slop_m = Real(0.005);

}  // namespace reprise
