// This process's environment, limits and signals, and the starting of other programs.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace reprise {

/// Returns the value of an environment variable, or an empty string if it is not set.
std::string_view environment_variable(const char* name);

/// Starts the user's browser on `url`, if there is a desktop or $BROWSER names one. Returns a
/// message if the browser cannot be started, and otherwise an empty string.
std::string open_browser(std::string url);

/// Limits the number of heaps that malloc keeps for threads, unless the environment does.
void limit_malloc_arenas(unsigned count);
/// Makes malloc give each block of this size or more back to the system when it is freed, unless
/// the environment sets that size.
void return_large_blocks(std::size_t bytes);
/// Raises the limit on open files to `wanted`. If it cannot, it returns the hard limit.
std::optional<std::uint64_t> raise_open_file_limit(std::uint64_t wanted);

/// Lets SIGINT and SIGTERM end a run between two ticks, with its files in order. The first signal
/// only sets `stop_requested` and interrupts a blocked write. A second ends the process at once.
void catch_stop_signals();
bool stop_requested();

/// Ends the process by the signal that was caught, if any, so that a calling script stops too.
void exit_if_signalled();

}  // namespace reprise
