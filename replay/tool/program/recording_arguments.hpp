// The command line of the subcommands that write, copy or read recordings.
#pragma once

#include <CLI/CLI.hpp>
#include <functional>
#include <optional>
#include <vector>

#include "tool/shared/subcommands.hpp"

namespace reprise::cli {

/// The options that go with `record`.
void add_recorder_options(CLI::App& app, CLI::Option* record, RecorderOptions& options,
                          std::vector<protocol::MarkerT>& markers);

/// Adds `repair`, `extract`, `cut` and `export`. After parsing, the result runs the one that was
/// asked for, if any was.
std::function<std::optional<ExitStatus>()> declare_recording_subcommands(CLI::App& app,
                                                                         unsigned default_threads);

}  // namespace reprise::cli
