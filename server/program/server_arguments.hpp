#pragma once

#include <optional>

#include "program/settings.hpp"

namespace reprise {

/// Returns the defaults, overridden by the config file and then by the flags. If the help or the
/// version was asked for, it prints that and returns nothing. Throws Error.
std::optional<ServerSettings> read_server_arguments(int argc, const char* const* argv);

}  // namespace reprise
