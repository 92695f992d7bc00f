// Lets SIGINT and SIGTERM end a run between two ticks, with its files in order.
#pragma once

namespace reprise {

/// Installs handlers for SIGINT and SIGTERM. The first signal only sets `stop_requested` and
/// interrupts a blocked write. A second ends the process at once.
void catch_stop_signals();
bool stop_requested();

/// Ends the process by the signal that was caught, if any, so that a calling script stops too.
void exit_if_signalled();

}  // namespace reprise
