// This process's environment, and the starting of other programs.
#pragma once

#include <string>
#include <string_view>

namespace reprise {

/// Returns the value of an environment variable, or an empty string if it is not set.
std::string_view environment_variable(const char* name);

/// Starts the user's browser on `url`, if there is a desktop or $BROWSER names one. Returns a
/// message if the browser cannot be started, and otherwise an empty string.
std::string open_browser(std::string url);

}  // namespace reprise
