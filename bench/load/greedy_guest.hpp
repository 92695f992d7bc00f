#pragma once

#include "greedy_workloads.hpp"

namespace reprise {

/// Prints "ready", and then obeys standard input: the first byte starts the workloads, and the
/// second also fills the server's connections. At its end, it prints what they achieved as JSON.
void run_greedy_guest(std::uint16_t port, const GuestAccess& access);

}  // namespace reprise
