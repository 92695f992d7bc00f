#pragma once

#include "worlds/executor.hpp"
#include "worlds/host_metrics.hpp"
#include "worlds/server_options.hpp"

namespace reprise {

/// The services that all the worlds of a server share. Any thread may use them.
struct HostContext {
  const ServerOptions& options;
  Executor& executor;
  HostMetrics& metrics;
};

}  // namespace reprise
