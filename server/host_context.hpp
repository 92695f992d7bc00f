#pragma once

#include "data_folder.hpp"
#include "executor.hpp"
#include "host_metrics.hpp"
#include "server_options.hpp"

namespace reprise {

/// What all the worlds of a server share. Any thread may use it.
struct HostContext {
  const ServerOptions& options;
  Executor& executor;
  const DataFolder& folder;
  HostMetrics& metrics;
};

}  // namespace reprise
