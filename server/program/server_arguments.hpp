#pragma once

#include <optional>

#include "program/settings.hpp"

namespace reprise {

/// The defaults, overridden by the config file, overridden by the flags. None if only the help or
/// the version was asked for, which it has printed. Throws Error.
std::optional<ServerSettings> read_server_arguments(int argc, const char* const* argv);

}  // namespace reprise
