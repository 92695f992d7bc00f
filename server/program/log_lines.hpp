#pragma once

#include <cstdint>

#include "worlds/server_options.hpp"

namespace reprise {

enum class LogFormat : std::uint8_t { Text, Json };

/// Writes each event from `least` up as one line, of `key=value` pairs or of JSON. It never waits
/// for a reader that has stopped reading: lines are then dropped, and counted in the next one.
Log log_to_standard_error(LogFormat format, LogLevel least);

}  // namespace reprise
