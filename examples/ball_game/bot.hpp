#pragma once

#include "reprise/predicting_session.hpp"

namespace ball_game {

/// Looks at the predicted world, as a person looks at the screen, and gives the session its input.
/// Unlike the rules it need not be deterministic, since only its input is shared.
void think(reprise::PredictingSession& session);

}  // namespace ball_game
