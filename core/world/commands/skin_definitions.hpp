// Reads a skin from outside, and writes it back.
#pragma once

#include "figure/skin.hpp"
#include "reprise/protocol/figures_generated.h"

namespace reprise {

/// Checks every value.
SharedSkin read_skin(const protocol::SkinDef& definition);
/// With the weights as they were given, so that `read_skin` makes the same again.
protocol::SkinDefT write_skin(const Skin& skin);

}  // namespace reprise
