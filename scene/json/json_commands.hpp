#pragma once

#include <functional>
#include <string_view>

#include "reprise/world_options.hpp"

namespace reprise {

/// Reads commands as `apply_json` does, and gives `apply` their size-prefixed Batch. An Error of
/// its about `commands[i]` gains its position in the text.
void with_json_commands(std::string_view text, const std::function<void(const Bytes&)>& apply);

}  // namespace reprise
